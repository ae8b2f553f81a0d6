"""The levels of the kids game, and how each sum moves a learner up and down among them."""

import dataclasses
from collections.abc import Callable, Sequence
from enum import StrEnum
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from voice99.game import Effect, Move, Rules, preview
from voice99.game.cards import RANKS
from voice99.game.presets import NUGGETS
from voice99.player.progress import Attempt, Badge, Mark, Progress, Skill, SumKind

_PLAIN_CARDS = {
    **{rank: Effect((value,)) for value, rank in enumerate("A23456789", start=1)},
    "T": Effect((-10,)),
    **{rank: Effect((10,)) for rank in "JQK"},
}
# Two levels share each of the first two rule sets, so a learner can move on in mid-game.
TO_20 = dataclasses.replace(
    NUGGETS, name="sums to 20", effects=_PLAIN_CARDS, limit=20, lowest_total=0
)
TO_40 = dataclasses.replace(TO_20, name="sums to 40", limit=40)
TO_99 = dataclasses.replace(NUGGETS, name="sums to 99", effects=_PLAIN_CARDS)
BELOW_ZERO = dataclasses.replace(TO_20, name="sums below zero", lowest_total=None)
# A round starts at about this total. That keeps it to a few laps, and among the level's own sums.
STARTS = {TO_20.name: 1, TO_40.name: 17, TO_99.name: 74, BELOW_ZERO.name: -17}

_OLDEST_AT_LEVEL_ONE = 5
_LARGEST_SMALL_CARD = 5


class Level(Struct, frozen=True):
    number: int
    brings: tuple[SumKind, ...]
    rules: Rules
    ranks: str  # the ranks that a learner is dealt

    def start_of_sum(self, rules: Rules, before: int, move: Move) -> int | None:
        """The number that this level is asked to play `move` on, or None if no sum is asked.

        Of a total that is too high for the level, only the ones are asked: 2 plus 3 for 62 plus 3.
        """
        total = preview(rules, before, move).total
        if max(before, total) > max(level.rules.limit for level in LEVELS[: self.number]):
            keeps_a_ten = before % 10 == 0 or abs(total - before) == 10
            before = before % 10 + 10 * keeps_a_ten
        is_known = LEVEL_BRINGING.get(kind_of(rules, before, move), inf) <= self.number
        is_trivial = before == 0 and total > 0  # "0 plus 8" only repeats the card
        return before if is_known and not is_trivial else None


LEVELS = (
    Level(1, (SumKind.SMALL,), TO_20, "A2345"),
    Level(2, (SumKind.BIGGER,), TO_20, "A23456789"),
    Level(3, (SumKind.CROSSING,), TO_40, "A23456789"),
    Level(4, (SumKind.PLUS_TEN, SumKind.MINUS_TEN), TO_40, RANKS),
    Level(5, (SumKind.HIGH,), TO_99, RANKS),
    Level(6, (SumKind.BELOW_ZERO,), BELOW_ZERO, RANKS),
)
LEVEL_NUMBERS = range(1, len(LEVELS) + 1)
LEVEL_BRINGING = {kind: level.number for level in LEVELS for kind in level.brings}


def level_of(progress: Progress) -> Level:
    return LEVELS[progress.level - 1]


def level_for_age(age: int) -> int:
    return 1 + min(max(age - _OLDEST_AT_LEVEL_ONE, 0), len(LEVELS) - 1)


def rules_for(learners: Sequence[Progress]) -> Rules:
    """The highest level's rules. A team stays above zero, or its rounds would be too long."""
    rules = LEVELS[max(each.level for each in learners) - 1].rules
    return TO_99 if rules is BELOW_ZERO and learners[1:] else rules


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


STRETCH = 20  # the trend compares this many sums with as many before them
_KEPT_OF_A_KIND, _MISSES_KEPT = 10, 5  # how many of the latest results, and misses, are stored
_FIRM_FROM = 4  # fewer sums of a kind than this show nothing
_QUICK_TRIAL = 5  # this many right in a row pass a new level, if at most one has been missed
_FULL_TRIAL = 10  # otherwise it takes this many of the level's sums with at most one miss
_HOPELESS = 6  # missing this many of the level's own sums in a row moves a learner down
_STRUGGLE = 12  # and so does missing more than half of this many sums of any kind


class Grasp(StrEnum):
    FIRM = "firm"
    GROWING = "growing"
    SHAKY = "shaky"


def grasp_of(skill: Skill) -> Grasp:
    right, asked = sum(skill.latest), len(skill.latest)
    if asked >= _FIRM_FROM and right >= 0.8 * asked:
        return Grasp.FIRM
    return Grasp.SHAKY if asked - right >= 2 and right < 0.7 * asked else Grasp.GROWING


def trend(progress: Progress) -> tuple[list[bool], list[bool]]:
    """Whether each sum was right, in the earlier stretch and in the latest."""
    marks = [mark.right for mark in progress.recent]
    return marks[:-STRETCH], marks[-STRETCH:]


_EARNED: dict[Badge, Callable[[Progress], bool]] = {
    Badge.STAR: lambda progress: progress.right >= 10,
    Badge.ROCKET: lambda progress: progress.streak >= 15,
    Badge.BRIDGE: lambda progress: progress.skill(SumKind.CROSSING).right >= 10,
    Badge.DIVER: lambda progress: progress.skill(SumKind.BELOW_ZERO).right >= 10,
    Badge.CROWN: lambda progress: progress.right >= 100,
}


def after_sum(progress: Progress, attempt: Attempt, *, moves_level: bool) -> Progress:
    kind, right = attempt.kind, attempt.right
    old = progress.skill(kind)
    new = Skill(kind, old.asked + 1, old.right + right, (*old.latest, right)[-_KEPT_OF_A_KIND:])
    skills = (new if each is kind else progress.skill(each) for each in SumKind)
    streak = progress.streak + 1 if right else 0
    progress = replace(
        progress,
        at_level=progress.at_level + 1 if moves_level else 0,
        skills=tuple(skill for skill in skills if skill.asked),
        recent=(*progress.recent, Mark(kind, right, progress.level))[-2 * STRETCH :],
        missed=progress.missed if right else (*progress.missed, attempt)[-_MISSES_KEPT:],
        streak=streak,
        best_streak=max(streak, progress.best_streak),
    )
    won = (each for each in Badge if each not in progress.badges and _EARNED[each](progress))
    progress = replace(progress, badges=(*progress.badges, *won))
    return at_level(progress, progress.level + _step_due(progress)) if moves_level else progress


def at_level(progress: Progress, level: int) -> Progress:
    """The progress moved to `level`, or to the nearest level that exists."""
    level = min(max(level, LEVEL_NUMBERS[0]), LEVEL_NUMBERS[-1])
    if level == progress.level:
        return progress
    return replace(progress, level=level, best_level=max(level, progress.best_level), at_level=0)


def _step_due(progress: Progress) -> int:
    """1 to move up, -1 to move down, or 0. Only the sums since the last move count."""
    marks = progress.recent[-progress.at_level :]
    own = [mark.right for mark in marks if mark.kind in level_of(progress).brings]
    if marks[-1].right:
        is_at_ease = own[-_QUICK_TRIAL:] == [True] * _QUICK_TRIAL and own.count(False) <= 1
        is_quick = is_at_ease and progress.level == progress.best_level
        return int(is_quick or sum(own[-_FULL_TRIAL:]) >= _FULL_TRIAL - 1)
    misses = sum(not mark.right for mark in marks[-_STRUGGLE:])
    return -(own[-_HOPELESS:] == [False] * _HOPELESS or misses > _STRUGGLE / 2)
