"""Decides when to tell the player that a part has failed, and that it works again."""

import math
import time

STEADY_SECONDS = 30.0


class Trouble:
    """Each fault is told once. A part that fails again soon after a recovery is not believed the
    next time until it has worked for `STEADY_SECONDS`, or the news could go on for ever.
    """

    def __init__(self) -> None:
        self._told: set[str] = set()  # the faults told since the last recovery
        self._has_relapsed = False
        self._works_since = -math.inf

    def news(self, problem: str | None, recovery: str) -> str | None:
        """What to say now, if anything, of a part that has this problem or none."""
        now = time.monotonic()
        if problem:
            if not self._told:
                self._has_relapsed = now - self._works_since < STEADY_SECONDS
            is_new, self._works_since = problem not in self._told, math.inf
            self._told.add(problem)
            return problem if is_new else None
        if not self._told:
            return None
        self._works_since = min(self._works_since, now)
        if self._has_relapsed and now - self._works_since < STEADY_SECONDS:
            return None
        self._told, self._works_since = set(), now
        return recovery
