"""The levels of the kids game: the kinds of sum that each brings in, and its rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf

from voice99.game import Effect, Move, Rules, preview
from voice99.game.cards import RANKS
from voice99.game.presets import NUGGETS
from voice99.player.progress import Progress, SumKind

_PLAIN_CARDS = {
    **{rank: Effect((value,)) for value, rank in enumerate("A23456789", start=1)},
    "T": Effect((-10,)),
    **{rank: Effect((10,)) for rank in "JQK"},
}
# Two levels share each of these rule sets, so that a learner can move on in the middle of a game.
TO_20 = replace(NUGGETS, name="sums to 20", effects=_PLAIN_CARDS, limit=20, lowest_total=0)
TO_40 = replace(TO_20, name="sums to 40", limit=40)
TO_99 = replace(NUGGETS, name="sums to 99", effects=_PLAIN_CARDS)

_LARGEST_SMALL_CARD = 5


@dataclass(frozen=True, slots=True)
class Level:
    number: int
    brings: tuple[SumKind, ...]
    rules: Rules
    ranks: str  # the ranks that a learner is dealt

    def asks(self, kind: SumKind, before: int, total: int) -> bool:
        """Whether a learner at this level may be asked that sum."""
        return (
            _LEVEL_BRINGING.get(kind, inf) <= self.number and max(before, total) <= self.rules.limit
        )


LEVELS = (
    Level(1, (SumKind.SMALL,), TO_20, "A2345"),
    Level(2, (SumKind.BIGGER,), TO_20, "A23456789"),
    Level(3, (SumKind.CROSSING,), TO_40, "A23456789"),
    Level(4, (SumKind.PLUS_TEN, SumKind.MINUS_TEN), TO_40, RANKS),
    Level(5, (SumKind.HIGH,), TO_99, RANKS),
    Level(6, (SumKind.BELOW_ZERO,), TO_99, RANKS),
)
LEVEL_NUMBERS = range(1, len(LEVELS) + 1)
_LEVEL_BRINGING = {kind: level.number for level in LEVELS for kind in level.brings}


def level_of(progress: Progress) -> Level:
    return LEVELS[progress.level - 1]


def lowest_level(learners: Iterable[Progress]) -> Level:
    """The level whose rules a shared game is played by, since all its players share one total."""
    return level_of(min(learners, key=lambda progress: progress.level))


def kind_of(rules: Rules, before: int, move: Move) -> SumKind:
    total = preview(rules, before, move).total
    step = total - before
    if not step or step not in rules.effect(move.card).values:
        return SumKind.SPECIAL
    if min(before, total) < 0:
        return SumKind.BELOW_ZERO
    if abs(step) == 10:
        return SumKind.PLUS_TEN if step > 0 else SumKind.MINUS_TEN
    if not 0 < step < 10:
        return SumKind.SPECIAL
    if before % 10 + step > 10:
        return SumKind.CROSSING
    if total > TO_40.limit:
        return SumKind.HIGH
    is_small = step <= _LARGEST_SMALL_CARD and total <= TO_20.limit
    return SumKind.SMALL if is_small else SumKind.BIGGER
