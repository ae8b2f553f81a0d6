"""The game's side of listening: keeps `listen_child` running, and reports what it hears."""

import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from voice99.audio.child_process import (
    HUNG,
    OWN_FAULT,
    ChildLostError,
    ChildProcess,
    ChildState,
    Failure,
    Supervisor,
    Trouble,
)
from voice99.audio.input import messages
from voice99.audio.input.messages import ListenNews, ListenOrder
from voice99.audio.loopback import Loopback
from voice99.audio.recognisers import Driver, Guesses, Phrases
from voice99.audio.reports import Heard, ListenerReport, Notice, SpeechStarted
from voice99.player.settings import Listening, Settings
from voice99.player.voiceprint import Voiceprint

# The game's first words need the CPU first. So the child starts after a short delay, opens the
# microphone, and waits a little longer before it loads the recogniser.
START_DELAY, LOAD_DELAY = 0.1, 0.5
SLOW_SECONDS = 10.0  # if loading takes longer, the player is told why voice is not on yet
LOAD_SECONDS = 60.0
HUNG_SECONDS = 6.0

_NOTHING = Heard(())
_STALLED = "The microphone has stopped. You can type until it is back."
_CRASHED = "The speech recogniser stopped, and is starting again. You can type meanwhile."
_MISSING = "There is no microphone {}. Using the default one."
_SLOW = "Voice commands are still loading. You can type meanwhile."


class Listener(Supervisor[ListenOrder, ListenNews]):
    """Listens with the first of `drivers` that works.

    `phrases` gives what to listen for, and `patience` is as for `Segmenter`. They are called on
    another thread, and so is `report`. The microphone opens on `start`, and what is said while the
    recogniser loads is reported afterwards. Only `close` may block.
    """

    recovery = "Voice commands are on."

    def __init__(
        self,
        settings: Settings,
        drivers: Sequence[Driver],
        *,
        phrases: Callable[[], Phrases],
        patience: Callable[[Guesses], float],
        loopback: Loopback | None = None,
    ) -> None:
        super().__init__(silence=HUNG_SECONDS, patience=LOAD_SECONDS)
        self._settings = settings
        self._drivers = list(drivers)  # those not yet found unusable
        self._problems: list[str] = []  # what was wrong with the unusable ones
        self._phrases = phrases
        self._pause_after = patience
        self._loopback = loopback or Loopback()
        self._report: Callable[[ListenerReport], None] = lambda report: None
        self._slow = threading.Timer(SLOW_SECONDS, self._guarded, [partial(self._fault, _SLOW)])
        self._slow.daemon = True
        self._sending = threading.Lock()
        self._unusable = ""  # why the child now running gave up
        self._loaded = False  # this child has loaded the recogniser
        self._proven = False  # some child has, so the driver is known to work
        self._children = 0  # how many have been started
        self._on = True
        self._also: Sequence[str] = ()
        self._devices: Sequence[str] = ()
        self._in_utterance = False
        self._missing = ""  # the chosen microphone, while the default is used instead
        self._checking = False
        self._voiceprint: Voiceprint = ()
        self._learns = True  # assumed until a recogniser has loaded
        self._told: set[str] = set()
        self._absence = Trouble()  # that of the chosen microphone

    def start(self, report: Callable[[ListenerReport], None]) -> None:
        self._report = report
        self._slow.start()
        self.supervise(START_DELAY)

    def listen(self, on: bool, also: Sequence[str] = ()) -> None:
        """While listening is off, nothing is recognised. `also` has more phrases to listen for."""
        self._on, self._also = on, also
        self._send_settings()

    def configure(self, settings: Settings) -> None:
        if settings.microphone != self._settings.microphone:
            self._missing, self._absence = "", Trouble()
        self._settings = settings
        self._send_settings()

    def know(self, voiceprint: Voiceprint) -> None:
        """Favour this player's way of saying things. An empty voiceprint undoes that."""
        self._voiceprint = voiceprint
        self._send_settings(with_voiceprint=True)

    def learns_voices(self) -> bool:
        return self._learns and bool(self._drivers)

    def check(self) -> None:
        """Measure the next few seconds instead of recognising them, and report a `Notice`."""
        if self.state is ChildState.READY:
            self._checking = True
            self._send(messages.CheckLevel())
        else:
            self._report(Notice(self.problem or _SLOW))

    def devices(self) -> Sequence[str]:
        return self._devices

    def close(self) -> None:
        self._slow.cancel()
        super().close()

    def _spawn(self) -> ChildProcess[ListenOrder, ListenNews]:
        self._loaded, self._unusable = False, ""
        # Only the first child listens while it loads. After a restart, the game may have moved on
        # before the words are recognised.
        self._children += 1
        is_early = self._children == 1 and self._settings.listening is not Listening.PUSH_TO_TALK
        return _start_child(self._loopback, [self._settings.microphone] if is_early else [])

    def _greet(self) -> None:
        if self._children == 1:
            time.sleep(LOAD_DELAY)
        self._send(messages.LoadRecogniser(self._drivers[0], self._phrases()))
        self._pause_after((("play five", 0.0),))  # its first call is slow, so get that over with

    def _send_settings(self, *, with_voiceprint: bool = False) -> None:
        with self._sending:  # so that an older state can't overtake a newer one
            if not self._loaded:
                return
            if with_voiceprint:
                self._send(messages.KnowVoice(self._voiceprint))
            microphone, talk_over = self._settings.microphone, self._settings.talk_over
            self._send(messages.ListenSettings(self._on, microphone, talk_over, self._also))

    def _received(self, news: ListenNews) -> None:
        match news:
            case messages.RecogniserLoaded(learns, shortcoming):
                self._slow.cancel()
                self._loaded = self._proven = True
                self._learns = learns
                self._send_settings(with_voiceprint=True)
                self._tell_once(shortcoming)
            case Failure(problem) if not self._loaded:
                self._unusable = problem
            case messages.InputOpened():
                self._opened(news)
            case Failure(problem):
                self.state = ChildState.BROKEN
                self._devices = () if problem else self._devices
                self._fault(_off(problem) if problem else _STALLED)
            case Notice(advice):
                self._tell_once(advice)
            case messages.LevelChecked(result):
                self._checking = False
                self._report(Notice(result))
            case SpeechStarted():
                self._in_utterance = True
                self._report(news)
            case messages.SpeechPaused(guesses):
                self._send(messages.PauseLength(self._pause_after(guesses)))
            case Heard():
                self._end_utterance(news if self._on else _NOTHING)
            case _:
                assert_never(news)

    def _opened(self, news: messages.InputOpened) -> None:
        self._devices = news.devices
        if self._problems:
            self._report(Notice(fallback_notice(self._drivers[0], self._problems)))
            self._problems.clear()
            self.trouble = Trouble()  # that notice has told of the recovery too
        self.problem, self._missing = None, news.missing
        self._tell_news()
        if self._checking and self.state is not ChildState.READY:  # a failure cut the check short
            self._send(messages.CheckLevel())
        self.state = ChildState.READY

    def _lost(self, reason: str) -> None:
        was_ready = self.state is ChildState.READY
        self.state = ChildState.BROKEN
        self._end_utterance()
        # The first child opens the microphone while it loads, so its crash may not be the model's.
        may_be_microphone = self._children == 1 and reason not in (HUNG, OWN_FAULT)
        if self._unusable or not (self._proven or may_be_microphone):
            self._give_up_driver(reason)
        elif was_ready:
            self._fault(_CRASHED)
        elif self._loaded:  # opening a device hangs while the sound server is frozen
            self._fault(_STALLED)

    def _give_up_driver(self, reason: str) -> None:
        failed = self._drivers.pop(0)
        self._problems.append(self._unusable or _loading_problem(failed, reason))
        self._proven = False
        if not self._drivers:
            self.close()
            self.problem = _off(self._problems[0])
            self._report(Notice(self.problem))

    def _tell_once(self, text: str) -> None:
        if text and text not in self._told:
            self._told.add(text)
            self._report(Notice(text))

    def _fault(self, text: str) -> None:
        """Announce only the first fault until voice is back, as each retry may fail differently."""
        if self.problem in (None, _SLOW):
            self.problem = text
            self._tell_news()

    def _tell_news(self) -> None:
        missing = self._missing and _MISSING.format(self._missing)
        is_back = f"Using the microphone {self._settings.microphone} again."
        told = self.trouble.news(self.problem, self.recovery), self._absence.news(missing, is_back)
        for text in filter(None, told):
            self._report(Notice(text))

    def _end_utterance(self, heard: Heard = _NOTHING) -> None:
        if self._in_utterance:
            self._in_utterance = False
            self._report(heard)


def try_loading(driver: Driver, phrases: Phrases) -> messages.RecogniserLoaded | Failure:
    """Load a recogniser in a child process, to learn whether it works without risking a crash."""
    try:
        with contextlib.closing(_start_child(Loopback(), [])) as child:
            child.send(messages.LoadRecogniser(driver, phrases, wholly=True))
            news = child.receive(LOAD_SECONDS)
    except ChildLostError as error:
        return Failure(_loading_problem(driver, str(error)), str(error))
    assert isinstance(news, messages.RecogniserLoaded | Failure)
    return news


def fallback_notice(driver: Driver, problems: Sequence[str]) -> str:
    return f"Listening with {driver.title}, because {problems[0]}."


def _start_child(loopback: Loopback, arguments: list[str]) -> ChildProcess[ListenOrder, ListenNews]:
    return ChildProcess(messages.LISTEN, loopback.address, *arguments, inherit=loopback.handles)


def _loading_problem(driver: Driver, reason: str) -> str:
    """What to say of a child that was lost for `reason` before its model had loaded."""
    return {
        HUNG: f"the {driver.title} model took too long to load, so check its disk",
        OWN_FAULT: f"{OWN_FAULT}, so reinstall it",
    }.get(reason, driver.damaged)


def _off(problem: str) -> str:
    return f"Voice commands are off: {problem}. You can type."
