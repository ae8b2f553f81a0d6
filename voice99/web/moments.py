"""Ties each of a page's requests to what was on its screen when the player began it."""

import secrets

from voice99.dialogue.input.routing import UNSEEN, Stamp
from voice99.dialogue.stage import Stage

_MOMENTS_KEPT = 64  # a line may be typed over a whole lap of the table


class Moments:
    """Numbers each turn and question shown, so that a late tap can't act on the next one."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._latest = secrets.randbits(48)  # random, so an earlier connection's can't match
        self._stamps: dict[int, Stamp] = {}

    def now(self) -> int:
        stamp = Stamp.of(self._stage)
        if self._stamps.get(self._latest) != stamp:
            self._latest += 1
            self._stamps[self._latest] = stamp
            self._stamps.pop(self._latest - _MOMENTS_KEPT, None)
        return self._latest

    def stamp(self, moment: int) -> Stamp:
        """What was shown at `moment`. The page sends 0 for a tap aimed at another button."""
        return self._stamps.get(moment, UNSEEN)
