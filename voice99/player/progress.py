"""How a player's sums and games have gone, as values. `store.archive` keeps them."""

from collections.abc import Mapping
from enum import StrEnum
from operator import add

from msgspec import Struct, field
from msgspec.structs import astuple


class SumKind(StrEnum):
    """The kinds of sum, in the order in which the levels introduce them."""

    SMALL = "small"  # 12 + 3
    BIGGER = "bigger"  # 2 + 7, 31 + 4
    CROSSING = "crossing"  # 8 + 5, 47 + 8
    PLUS_TEN = "plus_ten"
    MINUS_TEN = "minus_ten"
    HIGH = "high"  # 72 + 6
    BELOW_ZERO = "below_zero"
    SPECIAL = "special"  # a card that holds, jumps, doubles or adds eleven


class Badge(StrEnum):
    STAR = "star"
    ROCKET = "rocket"
    BRIDGE = "bridge"
    DIVER = "diver"
    CROWN = "crown"


class Attempt(Struct, frozen=True):
    """One sum, as it was asked and answered."""

    kind: SumKind
    before: int
    operation: str  # "plus", "minus", "times" or "divided by"
    operand: int
    total: int
    right: bool  # true only at the first try, and without "count with me"
    answer: int | None = None  # the first wrong answer, if any was given


class Mark(Struct, frozen=True):
    """A short note of one sum, with the level that the player was at."""

    kind: SumKind
    right: bool
    level: int


class Skill(Struct, frozen=True):
    """How one kind of sum has gone."""

    kind: SumKind
    asked: int = 0
    right: int = 0
    latest: tuple[bool, ...] = ()  # whether each of the last few was right


class Progress(Struct, frozen=True):
    """All that is known of one player's sums. In each history, the newest comes last."""

    level: int = 1
    best_level: int = 1
    at_level: int = 0  # how many sums have been asked since the level last changed
    skills: tuple[Skill, ...] = ()
    recent: tuple[Mark, ...] = ()
    missed: tuple[Attempt, ...] = ()
    streak: int = 0
    best_streak: int = 0
    badges: tuple[Badge, ...] = ()

    @property
    def asked(self) -> int:
        return sum(skill.asked for skill in self.skills)

    @property
    def right(self) -> int:
        return sum(skill.right for skill in self.skills)

    def skill(self, kind: SumKind) -> Skill:
        return next((skill for skill in self.skills if skill.kind is kind), Skill(kind))


class Result(Struct, frozen=True):
    """One player's side of one game."""

    id: str  # the id of the game
    player: str
    rules: str
    opponents: tuple[str, ...]  # each is a bot's level, or "person"
    won: bool
    milestones: int = 0  # how many this player landed on, counting an exact 99
    sums_asked: int = 0
    sums_right: int = 0
    online: bool = False


class Tally(Struct, frozen=True):
    games: int = 0
    wins: int = 0
    milestones: int = 0
    sums_asked: int = 0
    sums_right: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))


class Statistics(Struct, frozen=True):
    """One player's results, summed up.

    The breakdowns put the most played first. A game counts once against each kind of opponent.
    """

    player: str
    overall: Tally = Tally()
    streak: int = 0  # wins in a row, up to the latest game
    best_streak: int = 0
    by_rules: Mapping[str, Tally] = field(default_factory=dict)
    by_opponents: Mapping[str, Tally] = field(default_factory=dict)
