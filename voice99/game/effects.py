"""What a card does to the total and to the order of play."""

from dataclasses import dataclass
from typing import NamedTuple

from voice99.game.limits import TRUTH, limited, number, numbers

LIMITS = range(20, 201)  # the limits that rules may put on the total
STEPS = range(-99, 100)  # the values that a card may add

ARITHMETIC = ("adds", "sets", "halves_from")  # a card uses only one of these fields
PASSING_ON = ("skips", "next_plays_twice")  # a card that `plays_again` can't have either of these


class Handover(NamedTuple):
    """How the turn moves on after a card."""

    reverses: bool = False
    steps: int = 1  # how many seats the turn moves: 2 skips a player, and 0 keeps the turn
    twice: bool = False  # whoever gets the turn has two plays to make


@dataclass(frozen=True, slots=True)
class Effect:
    """What a card does. `sets` and `halves_from` each take the place of `adds`.

    Two values in `adds` give the player a choice. With `halves_from`, an even total from there up
    is halved, and any other is doubled.
    """

    adds: tuple[int, ...] = limited(numbers(STEPS, range(1, 3), "one or two"), default=(0,))
    sets: int | None = limited(number(range(LIMITS.stop), optional=True), default=None)
    halves_from: int | None = limited(number(range(LIMITS.stop + 1), optional=True), default=None)
    reverses: bool = limited(TRUTH, default=False)
    skips: bool = limited(TRUTH, default=False)
    plays_again: bool = limited(TRUTH, default=False)
    next_plays_twice: bool = limited(TRUTH, default=False)

    @property
    def values(self) -> tuple[int, ...]:
        """What the card may add. Empty if it changes the total in another way."""
        return self.adds if self.sets is None and self.halves_from is None else ()

    def halves(self, total: int) -> bool:
        """Whether the card halves this total."""
        return self.halves_from is not None and total >= self.halves_from and total % 2 == 0

    def new_total(self, total: int, choice: int | None) -> int:
        """The total after this card, before the rules' lowest total is applied."""
        if self.sets is not None:
            return self.sets
        if self.halves_from is not None:
            return total // 2 if self.halves(total) else total * 2
        return total + (self.adds[0] if choice is None else choice)

    def handover(self, *, may_reverse: bool) -> Handover:
        """How the turn moves on after this card, unless the round ends."""
        steps = 2 if self.skips else 0 if self.plays_again else 1
        return Handover(self.reverses and may_reverse, steps, self.next_plays_twice)
