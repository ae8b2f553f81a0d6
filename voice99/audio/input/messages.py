"""The orders that the listener's child takes, and the news that it sends back.

The first order is `LoadRecogniser`, and the first news says how that went.
"""

from voice99.audio.child_process import ChildMessage, Program
from voice99.audio.recognisers import Driver, Guesses, Phrases
from voice99.audio.reports import Finding, Heard, SpeechStarted
from voice99.player.voiceprint import Voiceprint


class LoadRecogniser(ChildMessage):
    driver: Driver
    phrases: Phrases


class ListenSettings(ChildMessage):
    on: bool
    microphone: str
    talk_over: bool


class KnowVoice(ChildMessage):
    voiceprint: Voiceprint


class CheckLevel(ChildMessage): ...


class PauseLength(ChildMessage):
    seconds: float


class RecogniserLoaded(ChildMessage):
    learns: bool
    shortcoming: str


class RecogniserUnusable(ChildMessage):
    problem: str
    cause: str


class InputOpened(ChildMessage):
    devices: list[str]
    missing: str  # the microphone that was asked for, if the default had to be opened instead
    cancels_echo: bool


class InputFailed(ChildMessage):
    problem: str | None  # why it won't open, or None for a stream that has stalled


class InputSilent(ChildMessage):
    advice: str


class LevelChecked(ChildMessage):
    result: str


class SpeechPaused(ChildMessage):
    guesses: Guesses  # the child waits to be told the `PauseLength` that they need


ListenOrder = LoadRecogniser | ListenSettings | KnowVoice | CheckLevel | PauseLength
DeviceNews = InputOpened | InputFailed | InputSilent | LevelChecked
SpeechNews = SpeechStarted | SpeechPaused | Heard
ListenNews = RecogniserLoaded | RecogniserUnusable | DeviceNews | SpeechNews
LISTEN = Program[ListenOrder, ListenNews]("voice99.audio.input.listen_child")
PROBE = Program[None, Finding](LISTEN.module)
