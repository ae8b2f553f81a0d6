"""The games whose results are compared: those on the ladder, and each day's deal.

Only each game's `Score` is stored. The rating and the place on the ladder follow from the scores.
"""

import zlib
from collections.abc import Iterable

from msgspec import Struct

from voice99.bots.ladder import RIVAL_BY_LEVEL, RIVALS, TOKENS, Rival
from voice99.game.events import Played
from voice99.game.presets import MILESTONES
from voice99.table.solo import Contest, Setup, SoloTable

_MOST_CHANGE = 32  # the most that one game can move a rating


class Score(Struct, frozen=True):
    """How a contest went for the player. A loss with tokens left was given up."""

    day: str  # the date of the deal; empty on the ladder
    rival: str  # the level of the first opponent
    won: bool
    tokens: int
    plays: int  # a game with none has not begun, and does not count


class Standing(Struct, frozen=True):
    """A player's place on the ladder."""

    rating: int = RIVALS[1].rating
    change: int = 0  # what the latest game did to the rating
    games: int = 0
    beaten: int = 0  # how many rivals have been beaten, counting from the weakest

    @property
    def opened(self) -> tuple[Rival, ...]:
        """The rivals who may be played. The last of them is the next to beat."""
        return RIVALS[: self.beaten + 1]


def standing_after(scores: Iterable[Score]) -> Standing:
    """Work out an Elo rating from the ladder's games, oldest first. Rivals' ratings are fixed."""
    now = Standing()
    for score in (each for each in scores if not each.day):
        rival = RIVAL_BY_LEVEL[score.rival]
        chance = 1 / (1 + 10 ** ((rival.rating - now.rating) / 400))
        change = round(_MOST_CHANGE * (score.won - chance))
        beaten = max(now.beaten, RIVALS.index(rival) + 1 if score.won else 0)
        now = Standing(now.rating + change, change, now.games + 1, beaten)
    return now


def ladder_game(rival: Rival) -> Setup:
    return Setup(MILESTONES, (rival.level,), TOKENS, contest=Contest())


def deal_of(day: str) -> Setup:
    """The table that everyone gets on `day`: one of the easier rivals, and one of the harder."""
    seed = seed_from(day)
    rivals = RIVALS[1 + seed % 3], RIVALS[4 + seed % 4]
    levels = tuple(rival.level for rival in rivals)
    return Setup(MILESTONES, levels, MILESTONES.tokens, contest=Contest(day))


def seed_from(text: str) -> int:
    """A seed that is the same on every computer."""
    return zlib.crc32(text.encode())


def score_of(table: SoloTable) -> Score | None:
    """The score if the game stopped now, or None if it does not count."""
    if table.contest is None or table.contest.practice:
        return None
    plays = sum(isinstance(event, Played) and event.seat == 0 for event in table.history)
    rival = table.seats[1].bot or ""
    return Score(table.contest.day, rival, table.has_won(0), table.tokens[0], plays)
