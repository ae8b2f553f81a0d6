"""Who may speak now.

The game has the floor unless the player takes it, by speaking or by hushing the game. They keep it
until they have finished or its time runs out. Meanwhile the game's sentences wait in the queue.

Apart from that, the floor can be in doubt: after "don't play the" and a pause, the next card may
be the end of that sentence, so for a while a card is asked about and not played.
"""

from enum import Enum, auto

from voice99.dialogue.effects import Timer
from voice99.dialogue.stage.speech import Announcer
from voice99.dialogue.stage.timers import Timers

HUSH_SECONDS = 1.5  # for the key or the word that may follow
LONGEST_WAIT = 6  # seconds for someone to finish speaking


class Holder(Enum):
    NOBODY = auto()  # the game could speak, and has nothing to say
    GAME = auto()
    HUSH = auto()
    PLAYER = auto()


class Cue(Enum):
    KEY = auto()
    STOP = auto()  # the command
    VOICE = auto()  # someone began to speak, and it may be the game's own echo
    VOICE_OVER_GAME = auto()  # and it is not
    DONE = auto()  # a key or an utterance has been dealt with, or there is urgent news


NOBODY, GAME, HUSH, PLAYER = Holder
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
        self._taken_by = HUSH
        self._talked_over: int | None = None

    @property
    def holder(self) -> Holder:
        if self._timers.running(Timer.HUSH):
            return self._taken_by
        return NOBODY if self._say.queue.idle else GAME

    @property
    def in_doubt(self) -> bool:
        return self._timers.running(Timer.WARY)

    def on(self, cue: Cue) -> None:
        holder = _NEXT[cue][list(Holder).index(self.holder)] if self._say.has_voice else None
        if holder is HUSH:
            self._say.overtake()  # the player has moved on
            self._take(HUSH, HUSH_SECONDS)
        elif holder is PLAYER:
            self._say.queue.break_off()  # it may be only a cough, so the sentence is said again
            self._take(PLAYER, LONGEST_WAIT)
        elif holder is GAME:
            self._timers.cancel(Timer.HUSH)

    def voice_began(self, *, over_game: bool) -> None:
        """In a noisy room no sentence would ever end, so each one gives way only once."""
        current = self._say.queue.current
        if over_game and current is not None and current.number != self._talked_over:
            self._talked_over = current.number
            self.on(Cue.VOICE_OVER_GAME)
        else:
            self.on(Cue.VOICE)

    def doubt(self, seconds: float) -> None:
        self._timers.start(Timer.WARY, seconds)

    def _take(self, holder: Holder, seconds: float) -> None:
        self._taken_by = holder
        self._timers.start(Timer.HUSH, seconds)
