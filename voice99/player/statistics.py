"""How a player's games have gone, as values. `store.archive` keeps them."""

from collections.abc import Mapping

from msgspec import Struct, field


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
        return Tally(
            self.games + other.games,
            self.wins + other.wins,
            self.milestones + other.milestones,
            self.sums_asked + other.sums_asked,
            self.sums_right + other.sums_right,
        )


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
