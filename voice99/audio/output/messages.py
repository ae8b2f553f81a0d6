"""The orders that the speaker's children take, and the news that they send back.

A `take` numbers an utterance, so that late news of an earlier one can be ignored.
"""

from msgspec import Struct

from voice99.audio.child_process import Failure, Program

SOUND_STOPPED = (
    "The sound has stopped working. The game goes on as text while I try to bring it back."
)
CONSENT_NEEDED = (
    "To speak through VoiceOver I need your consent. macOS asks for it in a window, "
    "and I wait until you have answered."
)


class UseDevice(Struct):
    name: str


class BeginPlayback(Struct):
    sound: str | None
    volume: int
    pan: float


class AddSpeech(Struct):
    clip: bytes
    volume: int
    pause: float


class EndPlayback(Struct):
    take: int  # the child sends this order back once the whole utterance has been heard


class FallSilent(Struct): ...


class SoundsRead(Struct):
    problem: str  # empty if they can all be played


class OutputOpened(Struct):
    name: str
    devices: list[str]
    missing: str  # the device that was asked for, if the default had to be opened instead


PlaybackOrder = UseDevice | BeginPlayback | AddSpeech | EndPlayback | FallSilent
PlaybackNews = SoundsRead | OutputOpened | EndPlayback | Failure
PLAYBACK = Program[PlaybackOrder, PlaybackNews]("voice99.audio.output.playback_child")


class RenderText(Struct):
    text: str
    voice: str
    rate: int


class EngineReady(Struct):
    voices: list[str]


VoiceNews = EngineReady | bytes | Failure  # the bytes are the sound file of the last `RenderText`
VOICE = Program[RenderText, VoiceNews]("voice99.audio.output.voice_child")


class ReadAloud(Struct):
    text: str
    rate: int
    take: int


class SeekingReader(Struct): ...


class AwaitingConsent(Struct): ...


class ReaderFound(Struct):
    name: str


class ReaderProgress(Struct):
    take: int
    finished: bool


ReaderOrder = ReadAloud | FallSilent
ReaderNews = SeekingReader | AwaitingConsent | ReaderFound | ReaderProgress | Failure
SCREEN_READER = Program[ReaderOrder, ReaderNews]("voice99.audio.output.reader_child")
