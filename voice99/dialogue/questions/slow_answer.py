"""A total that comes in several breaths: "ninety … seven", "nine … seven", or counting up to it."""

from dataclasses import dataclass

from voice99.language.commands import Number
from voice99.language.grammar import Said

SPOKEN_PAUSE, TYPED_PAUSE = 2.5, 10  # seconds after which the last number was the answer


def is_tens(number: int) -> bool:
    return abs(number) >= 20 and number % 10 == 0


def joined(first: int | None, second: int) -> int:
    """The number of which these are the halves, as 90 and 7 are. Otherwise `second`."""
    if first is None or not is_tens(first) or not 0 < second < (10 if first % 100 else 100):
        return second
    return first + second if first > 0 else first - second


@dataclass
class SlowAnswer:
    """Follows the numbers said for the sum that goes from `start` to `total`."""

    start: int
    total: int
    last: int | None = None  # the newest number, while more may follow it
    _counting: bool = False
    _marked: int | None = None  # the last wrong answer, from which a count may go on

    def whole(self, number: int, said: Said) -> int:
        """What `number` comes to, with its digits or the number before it."""
        # "Four five" may count or spell 45, and "four four" may be a stammer.
        if said.digits is not None and said.answer == Number(number):
            last, is_run = said.numbers[-1], said.is_count or len(set(said.numbers)) == 1
            is_on_the_way = last == self.total or (said.is_count and self._is_step(last, said))
            return last if is_run and is_on_the_way else said.digits
        if self.last is not None and self._opens(self.last) and not self._counting and number < 10:
            return 10 * self.last + number
        return joined(self.last, number)

    def may_go_on(self, number: int, said: Said) -> bool:
        """Whether this number may be only on the way to an answer."""
        if number == self.total or (number == self.last and not self._counting):
            return False
        is_half = self._opens(number) or (is_tens(number) and not said.in_digits)
        return is_half or self._is_step(number, said)

    def hold(self, number: int, said: Said) -> None:
        self._counting |= self._is_step(number, said)
        self.last = number

    def end(self, marked: int | None = None) -> None:
        self.last, self._counting, self._marked = None, False, marked

    def _opens(self, number: int) -> bool:
        """Whether the total's digits begin with this number's."""
        return number > 0 and number in (self.total // 10, self.total // 100)

    def _is_step(self, number: int, said: Said) -> bool:
        way = 1 if self.total > self.start else -1
        if not 0 <= (number - self.start) * way < (self.total - self.start) * way:
            return False
        # A spoken step may go unheard, and a spoken count may begin with the total as it stands.
        next_steps = (1,) if said.in_digits else (0, 1, 2)
        origins = (self.start,) if self._marked in (None, number) else (self.start, self._marked)
        follows = any((number - origin) * way in next_steps for origin in origins)
        return follows or self._counting or said.is_count
