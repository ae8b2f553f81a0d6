"""Who may speak now.

The game has the floor unless the player takes it, by speaking or by hushing the game. They keep it
until they have finished or its time runs out. Meanwhile the game's sentences wait in the queue.
"""

from enum import Enum, auto

from voice99.dialogue.stage.speech import Announcer
from voice99.dialogue.stage.timers import Timer, Timers

HUSH_SECONDS = 1.5  # the game stays quiet this long, since another key or word may follow
LONGEST_WAIT = 6  # seconds that the game waits for someone to finish speaking


class Holder(Enum):
    NOBODY = auto()  # the game could speak, and has nothing to say
    GAME = auto()
    HUSH = auto()  # the player has silenced the game
    PLAYER = auto()  # the player is speaking


class Cue(Enum):
    KEY = auto()
    STOP = auto()  # the player said "stop"
    VOICE = auto()  # someone began to speak, and it may be the game's own echo
    VOICE_OVER_GAME = auto()  # someone began to speak over the game, and it is no echo
    DONE = auto()  # a key or an utterance has been dealt with, or there is urgent news


NOBODY, GAME, HUSH, PLAYER = Holder
# Who holds the floor after each cue. None means that nothing changes.
# fmt: off
_NEXT = {
    # From:                NOBODY  GAME    HUSH    PLAYER
    Cue.KEY:              (None,   HUSH,   HUSH,   HUSH),
    Cue.STOP:             (HUSH,   HUSH,   HUSH,   HUSH),
    Cue.VOICE:            (PLAYER, None,   PLAYER, PLAYER),
    Cue.VOICE_OVER_GAME:  (PLAYER, PLAYER, PLAYER, PLAYER),
    Cue.DONE:             (None,   None,   GAME,   GAME),
}
# fmt: on


class Floor:
    def __init__(self, say: Announcer, timers: Timers) -> None:
        self._say, self._timers = say, timers
        self._taken_by = HUSH  # who holds the floor while `Timer.HUSH` runs
        self._talked_over: int | None = None

    @property
    def holder(self) -> Holder:
        if self._timers.running(Timer.HUSH):
            return self._taken_by
        return NOBODY if self._say.queue.idle else GAME

    def on(self, cue: Cue) -> None:
        holder = _NEXT[cue][list(Holder).index(self.holder)] if self._say.has_voice else None
        self._taken_by = holder or self._taken_by
        if holder is HUSH:
            self._say.overtake()  # the player has moved on
            self._timers.start(Timer.HUSH, HUSH_SECONDS)
        elif holder is PLAYER:
            self._say.queue.break_off()  # it may be only a cough, so the sentence is said again
            self._timers.start(Timer.HUSH, LONGEST_WAIT)
        elif holder is GAME:
            self._timers.cancel(Timer.HUSH)

    def voice_began(self, *, over_game: bool) -> None:
        """Each sentence gives way to a voice only once, or in a noisy room none would ever end."""
        current = self._say.queue.current
        if over_game and current is not None and current.number != self._talked_over:
            self._talked_over = current.number
            self.on(Cue.VOICE_OVER_GAME)
        else:
            self.on(Cue.VOICE)
