"""A rule set is a value. The engine, the previews, the bots and the help all read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voice99.game.cards import Card

LIMIT = 99
PLAYER_COUNTS = range(2, 7)
TOKEN_CHOICES = (3, 5, 7, 9)


@dataclass(frozen=True, slots=True)
class Effect:
    """What a card does. `sets` and `halves_from` each take the place of `adds`."""

    adds: tuple[int, ...] = (0,)  # two values give the player a choice
    sets: int | None = None
    halves_from: int | None = None  # an even total from here up is halved; any other is doubled
    reverses: bool = False
    skips: bool = False


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    effects: Mapping[str, Effect] = field(hash=False)  # by rank; a card's own entry wins
    tokens: int  # what each player starts with, unless they choose otherwise
    token_name: str = "token"
    hand_size: int = 3
    lowest_total: int | None = 0
    milestones: tuple[int, ...] = ()
    landing_cost: int = 1  # to everyone else, for reaching a milestone from below
    passing_cost: int = 1  # to the player, for jumping over one
    exact_cost: int = 0  # to everyone else, for making 99; at 0 it is an ordinary total
    over_cost: int = 1
    empty_hand_cost: int = 3
    must_play: bool = True  # if not, a player with no safe play pays `over_cost` without playing
    reverse_needs: int = 2  # players still in, for a reverse to count
    manual_draw: bool = False
    learning: bool = False  # sums, equations and a pot; offline it ends when the person is out

    def effect(self, card: Card) -> Effect:
        return self.effects.get(card) or self.effects[card[0]]
