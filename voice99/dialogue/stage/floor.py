"""Who may speak now.

The game has the floor unless the player takes it, by speaking or by hushing the game. They keep it
until they have finished or its time runs out. Meanwhile the game's sentences wait in the queue.
"""

from voice99.dialogue.stage.speech import Announcer
from voice99.dialogue.stage.timers import Timer, Timers

HUSH_SECONDS = 1.5  # the game stays quiet this long, since another key or word may follow
LONGEST_WAIT = 6  # seconds that the game waits for someone to finish speaking


class Floor:
    def __init__(self, say: Announcer, timers: Timers) -> None:
        self._say, self._timers = say, timers
        self._talked_over: int | None = None

    @property
    def is_taken(self) -> bool:
        return self._timers.running(Timer.HUSH)

    @property
    def is_free(self) -> bool:
        """Whether the game could speak, and has nothing to say."""
        return not self.is_taken and self._say.queue.idle

    def hush(self) -> None:
        """The player has silenced the game and moved on."""
        if self._say.has_voice:
            self._say.overtake()
            self._timers.start(Timer.HUSH, HUSH_SECONDS)

    def give_back(self) -> None:
        """A key or an utterance has been dealt with, or there is urgent news."""
        self._timers.cancel(Timer.HUSH)

    def voice_began(self, *, over_game: bool) -> None:
        """While the game talks, it gives way only to a voice that is surely not its own echo.

        Each sentence gives way only once, or in a noisy room none would ever end.
        """
        queue = self._say.queue
        if over_game and queue.current and queue.current.number != self._talked_over:
            self._talked_over = queue.current.number
        elif not (self.is_taken or queue.idle):
            return
        if self._say.has_voice:
            queue.break_off()  # it may be only a cough, so the sentence is said again
            self._timers.start(Timer.HUSH, LONGEST_WAIT)
