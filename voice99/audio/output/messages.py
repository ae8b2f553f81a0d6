"""The orders that the speaker's children take, and the news that they send back.

A `take` numbers an utterance, so that late news of an earlier one can be ignored.
"""

from voice99.audio.child_process import ChildMessage, Program

SOUND_STOPPED = (
    "The sound has stopped working. The game goes on as text while I try to bring it back."
)
CONSENT_NEEDED = (
    "To speak through VoiceOver I need your consent. macOS asks for it in a window, "
    "and I wait until you have answered."
)


class UseDevice(ChildMessage):
    name: str


class BeginPlayback(ChildMessage):
    sound: str | None
    volume: int
    pan: float


class AddSpeech(ChildMessage):
    clip: bytes
    volume: int
    pause: float


class EndPlayback(ChildMessage):
    take: int


class FallSilent(ChildMessage): ...


class SoundsRead(ChildMessage):
    damaged: list[str]


class OutputOpened(ChildMessage):
    name: str
    devices: list[str]
    missing: str  # the device that was asked for, if the default had to be opened instead


class PlaybackDone(ChildMessage):
    take: int


class OutputFailed(ChildMessage):
    problem: str


PlaybackOrder = UseDevice | BeginPlayback | AddSpeech | EndPlayback | FallSilent
PlaybackNews = SoundsRead | OutputOpened | PlaybackDone | OutputFailed
PLAYBACK = Program[PlaybackOrder, PlaybackNews]("voice99.audio.output.playback_child")


class RenderText(ChildMessage):
    text: str
    voice: str
    rate: int


class EngineReady(ChildMessage):
    voices: list[str]


class TextRendered(ChildMessage):
    clip: bytes


class EngineBroken(ChildMessage):
    fix: str
    cause: str


VoiceNews = EngineReady | TextRendered | EngineBroken
VOICE = Program[RenderText, VoiceNews]("voice99.audio.output.voice_child")


class ReadAloud(ChildMessage):
    text: str
    rate: int
    take: int


class SeekingReader(ChildMessage): ...


class AwaitingConsent(ChildMessage): ...


class ReaderFound(ChildMessage):
    name: str


class NoReader(ChildMessage):
    fix: str | None  # what to do, if a reader is running but can't be reached


class ReaderProgress(ChildMessage):
    take: int
    finished: bool


ReaderOrder = ReadAloud | FallSilent
ReaderNews = SeekingReader | AwaitingConsent | ReaderFound | NoReader | ReaderProgress
SCREEN_READER = Program[ReaderOrder, ReaderNews]("voice99.audio.output.reader_child")
