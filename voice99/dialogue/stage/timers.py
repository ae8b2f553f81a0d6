"""The dialogue's timers. It has no clock, so whoever drives it fires them when they are due."""

from collections.abc import Callable
from enum import StrEnum


class Timer(StrEnum):
    """Each timer is described by what holds while it runs."""

    HUSH = "hush"  # the game keeps quiet, because the player is typing or speaking
    ATTENTION = "attention"  # the microphone is open, after a key or the wake word
    LAPSE = "lapse"  # a question that was raised by speech can still be answered
    CORRECTION = "correction"  # "no, six" still replaces the last play
    WARY = "wary"  # a spoken card needs a yes, as it may be the end of "don't play the…"
    DRAW = "draw"  # the bots wait for a player with no cards to draw one
    HOW_TO_PLAY = "how to play"  # the menu is about to start the game that it has explained
    SLOW_ANSWER = "slow answer"  # "seven" may still follow "ninety"
    LESSON = "lesson"  # "learn my voice" waits for the next word
    REMINDER = "reminder"  # the game waits in silence before it reminds the player
    BOT_PAUSE = "bot pause"  # a bot waits before it plays, at the slow speeds
    SEAT_PAUSE = "seat pause"  # a "yes" may be meant for a card, so no seat is asked about
    SEAT_LAPSE = "seat lapse"  # a question about a lost seat can still be answered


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
