"""The orders that the listener's child takes, and the news that it sends back.

The first order is `LoadRecogniser`, and the first news is `RecogniserLoaded` or a `Failure`. A
later `Failure` is about the microphone. Its `problem` is empty if the stream has only stalled.
"""

from collections.abc import Sequence

from msgspec import Struct

from voice99.audio.child_process import Failure, Program
from voice99.audio.recognisers import Driver, Guesses, Phrases
from voice99.audio.reports import Heard, Notice, SpeechStarted
from voice99.player.voiceprint import Voiceprint


class LoadRecogniser(Struct):
    driver: Driver
    phrases: Phrases
    wholly: bool = False  # with the parts that would otherwise wait until they are needed


class ListenSettings(Struct):
    on: bool
    microphone: str
    talk_over: bool
    also: Sequence[str] = ()  # what to listen for besides the phrases that were loaded


class KnowVoice(Struct):
    voiceprint: Voiceprint


class CheckLevel(Struct): ...


class PauseLength(Struct):
    seconds: float


class RecogniserLoaded(Struct):
    learns: bool
    shortcoming: str


class InputOpened(Struct):
    devices: list[str]
    missing: str  # the microphone that was asked for, if the default had to be opened instead


class LevelChecked(Struct):
    result: str


class SpeechPaused(Struct):
    guesses: Guesses  # the child waits to be told the `PauseLength` that they need


ListenOrder = LoadRecogniser | ListenSettings | KnowVoice | CheckLevel | PauseLength
SpeechNews = SpeechStarted | SpeechPaused | Heard
ListenNews = RecogniserLoaded | InputOpened | LevelChecked | SpeechNews | Notice | Failure
LISTEN = Program[ListenOrder, ListenNews]("voice99.audio.input.listen_child")
PROBE = Program[None, Notice | Failure](LISTEN.module)
