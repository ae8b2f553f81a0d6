"""Simulated children, who play the kids game at the real table against the real dealer."""

import random
from dataclasses import dataclass, field
from statistics import fmean

from msgspec.structs import replace

from voice99.game.moves import safe_moves
from voice99.language.phrasing.sums import sum_of
from voice99.learning.levels import kind_of, level_of
from voice99.player.progress import Attempt, Progress, SumKind
from voice99.table import solo
from voice99.table.messages import PlayCard

SURE = 0.96
NAMES = ("Mia", "Leo", "Sam", "Kim", "Tom")
_LEVEL_OF = dict(zip(SumKind, (1, 2, 3, 4, 4, 5, 6, 6), strict=True))


def knows_up_to(level):
    """Sure of that level's sums. The next level's are a toss-up, and later ones mostly missed."""
    chances = {0: SURE, 1: 0.55, 2: 0.3}
    return {kind: chances.get(max(at - level, 0), 0.15) for kind, at in _LEVEL_OF.items()}


def fails_only_at(*kinds):
    return {kind: 0.4 if kind in kinds else SURE for kind in SumKind}


@dataclass
class Game:
    table: solo.SoloTable
    asked: list = field(default_factory=list)  # each sum, with its seat and that child's level
    unasked: int = 0  # plays whose sum was beyond the level, or began at zero

    @property
    def attempts(self):
        return [attempt for _, _, attempt in self.asked]


def play(chances, progress, seed):
    return play_together([chances], [progress], seed)


def play_together(chances, learners, seed):
    """One game, with any safe card chosen at random. Each child has their own chances."""
    rng = random.Random(f"child/{seed}")
    setup = solo.KIDS_SETUP
    if len(learners) > 1:
        setup = replace(setup, people=NAMES[: len(learners)], opponents=())
    game = Game(solo.open_table(setup, seed, "test", tuple(learners)))
    while not game.table.over:
        state = game.table.game
        request, seat, rules = solo.LetBotPlay(state.turn_id), state.turn, state.rules
        if seat in game.table.people:
            move = rng.choice(safe_moves(rules, state.total, state.hands[seat]))
            request, level = PlayCard(state.turn_id, move), level_of(game.table.learners[seat])
            if (start := level.start_of_sum(rules, state.total, move)) is not None:
                kind = kind_of(rules, start, move)
                right = rng.random() < chances[seat][kind]
                attempt = Attempt(kind, *sum_of(rules, start, move), right)
                game.asked.append((seat, level.number, attempt))
                request = solo.SolvedPlay(request, attempt)
            else:
                game.unasked += 1
        game.table = solo.handle(game.table, request)
    return game


def team_games(levels, games, *, short_by=0):
    """Games of children at these levels, who are sure of all but their last `short_by` levels."""
    chances = [knows_up_to(level - short_by) for level in levels]
    learners = [Progress(level, level) for level in levels]
    return [play_together(chances, learners, seed) for seed in range(games)]


def level_needed(attempt):
    """The first level whose description in the manual covers this sum, from its numbers alone."""
    before, step, total = attempt.before, attempt.operand, attempt.total
    if min(before, total) < 0:
        return 6
    if max(before, total) > 40:
        return 5
    if step == 10:
        return 4
    if before % 10 + step > 10 or total > 20:
        return 3
    return 2 if step > 5 else 1


def share_fitting(games, seat):
    """The share of a child's sums that are of their level at the time, or the one below.

    A sum has one level by its numbers, and one by the kind it is filed under. Both must fit.
    """
    sums = [(level, each) for game in games for who, level, each in game.asked if who == seat]
    levels = [(level, {level_needed(each), _LEVEL_OF[each.kind]}) for level, each in sums]
    return fmean(of_sum <= {level, level - 1} for level, of_sum in levels)


def career(chances, games, seed, level=1):
    played, progress = [], Progress(level, level)
    for number in range(games):
        played.append(play(chances, progress, seed * 100 + number))
        progress = played[-1].table.learners[0]
    return played


def last_level(games):
    return games[-1].table.learners[0].level


def share(games, test):
    attempts = [attempt for game in games for attempt in game.attempts]
    return sum(map(test, attempts)) / len(attempts)


def share_right(games):
    return share(games, lambda attempt: attempt.right)


def share_crossing(games):
    return share(games, lambda attempt: attempt.kind is SumKind.CROSSING)
