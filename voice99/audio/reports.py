"""What the speaker and the listener tell their owner. Reports may come from any thread."""

from msgspec import Struct

from voice99.text.english import capital

HALT_SECONDS = 1.5  # after a longer delay, the player may no longer mean what they said


class Spoken(Struct, frozen=True):
    """The speaker has finished an utterance, or could not say it. A stopped one is not reported."""

    utterance: int


class SpeechStarted(Struct, frozen=True):
    """Someone began to speak. Exactly one `Heard` follows, before anyone begins again."""

    over_game: bool = False  # it began while the game was talking, and is not its echo
    at: float | None = None  # by `time.time()`, if it is known


class Heard(Struct, frozen=True):
    """Someone has finished speaking, and this is what the recogniser made of it."""

    guesses: tuple[tuple[str, float], ...]  # words and log-probability; empty for a noise
    near: bool = False  # it was short, close by and alone, so most likely meant for the game
    frames: bytes = b""  # what "learn my voice" would keep of it, if the recogniser can learn
    written: tuple[tuple[str, float], ...] = ()  # free transcriptions, if no listed phrase fits
    apart: bool = False  # it was close by, and not part of a conversation or a broadcast
    at: float | None = None  # when it ended


class Notice(Struct, frozen=True):
    """A sentence for the player: a fault and its fix, a recovery, or a check's result."""

    text: str


class VoiceDownload(Struct, frozen=True):
    """How far the natural voice has come. At 100 percent, it is among the speaker's voices."""

    percent: int = 0
    problem: str = ""


def sentence(clause: str) -> str:
    return f"{capital(clause)}."


SpeakerReport = Spoken | Notice | VoiceDownload
ListenerReport = SpeechStarted | Heard | Notice
Report = SpeakerReport | ListenerReport
