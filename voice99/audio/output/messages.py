"""The orders that the speaker's children take, and the news that they send back.

A `take` numbers an utterance, so that late news of an earlier one can be ignored. These are named
tuples, because importing msgspec in the children would delay the first words.
"""

from typing import NamedTuple

from voice99.audio.child_process import Failure, Program

SOUND_STOPPED = (
    "The sound has stopped working. The game goes on as text while I try to bring it back."
)
CONSENT_NEEDED = (
    "To speak through VoiceOver I need your consent. macOS asks for it in a window, "
    "and I wait until you have answered."
)


class UseDevice(NamedTuple):
    name: str


class BeginPlayback(NamedTuple):
    sound: str | None
    volume: int
    pan: float


class AddSpeech(NamedTuple):
    clip: bytes
    volume: int
    pause: float


class EndPlayback(NamedTuple):
    take: int  # the child sends this order back once the whole utterance has been heard


class FallSilent(NamedTuple): ...


class SoundsRead(NamedTuple):
    problem: str  # empty if they can all be played


class OutputOpened(NamedTuple):
    name: str
    devices: list[str]
    missing: str  # the device that was asked for, if the default had to be opened instead


PlaybackOrder = UseDevice | BeginPlayback | AddSpeech | EndPlayback | FallSilent
PlaybackNews = SoundsRead | OutputOpened | EndPlayback | Failure
PLAYBACK = Program[PlaybackOrder, PlaybackNews]("voice99.audio.output.playback_child")


class RenderText(NamedTuple):
    text: str
    voice: str
    rate: int


class EngineReady(NamedTuple):
    voices: dict[str, str]  # each name, the default one first, with the engine's description


VoiceNews = EngineReady | bytes | Failure  # the bytes are the sound file of the last `RenderText`
VOICE = Program[RenderText, VoiceNews]("voice99.audio.output.voice_child")


class ReadAloud(NamedTuple):
    text: str
    rate: int
    take: int


class SeekingReader(NamedTuple): ...


class AwaitingConsent(NamedTuple): ...


class ReaderFound(NamedTuple):
    name: str
    stops: bool  # it surely falls silent when it is told to


class ReaderProgress(NamedTuple):  # the first one tells that the reader has taken the text
    take: int
    finished: bool


ReaderOrder = ReadAloud | FallSilent
ReaderNews = SeekingReader | AwaitingConsent | ReaderFound | ReaderProgress | Failure
SCREEN_READER = Program[ReaderOrder, ReaderNews]("voice99.audio.output.reader_child")
