"""The dialogue's timers. It has no clock, so whoever drives it fires them when they are due."""

from collections.abc import Callable

from voice99.dialogue.effects import Timer as Timer


class Timers:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.deadlines: dict[Timer, float] = {}
        self._actions: dict[Timer, Callable[[], None]] = {}

    def start(self, name: Timer, seconds: float, then: Callable[[], None] = lambda: None) -> None:
        """Start a timer, in place of any that runs under the same name."""
        self.deadlines[name], self._actions[name] = self._now() + seconds, then

    def prolong(self, name: Timer, seconds: float) -> None:
        if self.running(name):
            self.deadlines[name] = self._now() + seconds

    def running(self, name: Timer) -> bool:
        return name in self.deadlines

    def cancel(self, *names: Timer) -> None:
        for name in names:
            self.deadlines.pop(name, None)

    @property
    def next_deadline(self) -> float | None:
        return min(self.deadlines.values(), default=None)

    def fire(self, deadline: float | None) -> None:
        """Fire the timer that has this deadline, unless it has since been cancelled or put off."""
        if name := next((each for each, due in self.deadlines.items() if due == deadline), None):
            self.cancel(name)
            self._actions.pop(name)()
