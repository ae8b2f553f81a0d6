"""What the speaker and the listener tell their owner. Reports may come from any thread."""

from dataclasses import dataclass, field

HALT_SECONDS = 1.5  # speech that is held up for longer may no longer be meant


@dataclass(frozen=True, slots=True)
class Spoken:
    """An utterance has been heard to its end, or could not be. A stopped one is not reported."""

    utterance: int


@dataclass(frozen=True, slots=True)
class SpeechStarted:
    """Someone began to speak. Exactly one `Heard` with the same number follows."""

    utterance: int
    over_game: bool = False  # it began while the game was talking, and is not its echo
    at: float | None = field(default=None, compare=False)  # by `time.time()`, if it is known


@dataclass(frozen=True, slots=True)
class Heard:
    utterance: int
    guesses: tuple[tuple[str, float], ...]  # words and log-probability; empty for a noise
    near: bool = False  # it was short, close by and alone, so most likely meant for the game
    frames: bytes = b""  # for an `Imprint`, if the recogniser can learn from these words
    written: tuple[tuple[str, float], ...] = ()  # the same in any words, if no listed phrase fits
    apart: bool = False  # it was close by, and no part of a run of talk
    at: float | None = field(default=None, compare=False)  # when it was over


@dataclass(frozen=True, slots=True)
class Notice:
    """A sentence for the player: a fault and its fix, a recovery, or a check's result."""

    text: str


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of `voice99 doctor`."""

    part: str
    works: bool
    detail: str  # what was found, and the fix if it does not work
    optional: bool = False
    cause: str = ""  # a library's own words, for a bug report


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


SpeakerReport = Spoken | Notice
ListenerReport = SpeechStarted | Heard | Notice
