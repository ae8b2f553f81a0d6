"""The child process that finds the player's screen reader, on any system, and hands it our text."""

import contextlib
import functools
import shutil
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from voice99.audio import libraries
from voice99.audio.child_process import Failure, Parent
from voice99.audio.libraries import UnusableError, on_failure
from voice99.audio.output import messages
from voice99.audio.screen_readers import reader_is_running

# prismatoid also offers plain speech engines. They are left out, because every PC has one.
_WINDOWS_READERS = (
    *("NVDA", "JAWS", "ZOOM_TEXT", "SYSTEM_ACCESS", "WINDOW_EYES"),
    *("ZDSR", "BOY_PC_READER", "PC_TALKER", "SENSE_READER"),  # from China, Japan and Korea
)

_LOOK_SECONDS = 2.0
_POLL_SECONDS = 0.1


class PrismReader:
    def __init__(self, context: Any, backend: Any) -> None:
        self.name: str = backend.name
        self._context = context  # kept because the backend stops working without it
        self._backend = backend
        self._features = backend.features
        self.stops = bool(self._features.supports_stop)

    def say(self, text: str, rate: int) -> None:
        if self._features.supports_set_rate:  # only Speech Dispatcher; readers keep their rate
            self._backend.rate = _dispatcher_rate(rate)
        self._backend.output(text)

    def stop(self) -> None:
        if self.stops:
            self._backend.stop()

    def talking(self) -> bool:
        return bool(self._features.supports_is_speaking and self._backend.speaking)


class VoiceOver:
    """VoiceOver through AppleScript, since prismatoid would need a window, and we have none."""

    name = "VoiceOver"
    stops = False  # AppleScript has no command for it, and a blank text may only join the queue
    _SCRIPT = 'on run words_\ntell application "VoiceOver" to output (item 1 of words_)\nend run'

    _PROMPT_SECONDS = 3.0  # if the first call takes longer, macOS is asking for consent
    _CONSENT_SECONDS = 120.0  # as long as AppleScript itself waits

    def __init__(self, waiting: Callable[[], None]) -> None:
        """The first call ever makes macOS ask for consent, and lasts until the player answers."""
        from concurrent.futures import ThreadPoolExecutor, wait

        with ThreadPoolExecutor(1) as pool:
            first = pool.submit(self.say, "", 0, self._CONSENT_SECONDS)
            while not wait([first], self._PROMPT_SECONDS).done:
                waiting()
        with on_failure(
            "in VoiceOver Utility, allow VoiceOver to be controlled with AppleScript, and in "
            "System Settings, under Privacy and Security, Automation, let your terminal do so"
        ):
            first.result()

    def say(self, text: str, rate: int, timeout: float = 5) -> None:
        if not reader_is_running():  # AppleScript would turn VoiceOver back on
            raise ProcessLookupError
        subprocess.run(["osascript", "-e", self._SCRIPT, f" {text}"], check=True, timeout=timeout)

    def stop(self) -> None:
        self.say("", 0)

    def talking(self) -> bool:
        return False  # it can't tell, so the game estimates when it has finished


class SpdSay:
    """Speech Dispatcher through its own command, which tells when it has finished.

    prismatoid can't tell that, and takes seconds to connect, as it first lists thousands of voices.
    """

    name = "Speech Dispatcher"
    stops = True

    def __init__(self) -> None:
        self._saying: subprocess.Popen[bytes] | None = None
        with on_failure("install or restart speech-dispatcher"):
            subprocess.run(["spd-say", "--list-output-modules"], check=True, timeout=5)

    def say(self, text: str, rate: int) -> None:
        speed = round(_dispatcher_rate(rate) * 200 - 100)
        self._saying = subprocess.Popen(["spd-say", "--wait", f"--rate={speed}", "--", text])

    def stop(self) -> None:
        if self._saying and self._saying.poll() is None:
            self._saying.kill()
            self._saying.wait()
            subprocess.run(["spd-say", "--cancel"], check=True, timeout=5)
        self._saying = None

    def talking(self) -> bool:
        if self._saying and self._saying.poll():
            raise ConnectionError
        return self._saying is not None and self._saying.returncode is None


Reader = PrismReader | VoiceOver | SpdSay


def may_be_running() -> bool:
    """Rule a screen reader out quickly where that needs no library, which is on Linux."""
    return sys.platform in ("darwin", "win32") or reader_is_running()


def find(*, insist: bool, waiting: Callable[[], None] = lambda: None) -> Reader | None:
    """Find a running screen reader. If the player insists on one, Speech Dispatcher will do.

    `waiting` is called every few seconds while the system asks the player for consent.
    """
    if sys.platform == "darwin":
        return VoiceOver(waiting) if reader_is_running() else None
    if sys.platform == "win32":
        try:
            return _through_prism(_WINDOWS_READERS)
        except (ImportError, OSError) as error:
            raise UnusableError(libraries.reinstall("prismatoid")) from error
    if not insist and not may_be_running():
        return None
    # An Orca too old to take our text speaks through Speech Dispatcher, and so can we.
    has_command = shutil.which("spd-say")
    try:
        reader = _through_prism(("ORCA",) if has_command else ("ORCA", "SPEECH_DISPATCHER"))
    except (ImportError, OSError):
        return SpdSay()
    return reader or (SpdSay() if has_command else None)


def _through_prism(names: tuple[str, ...]) -> Reader | None:
    import prism

    context = prism.Context()
    for name in names:
        with contextlib.suppress(ValueError, prism.PrismError):
            backend = context.create(prism.BackendId[name])
            if backend.features.is_supported_at_runtime:
                return PrismReader(context, backend)
    return None


def _dispatcher_rate(rate: int) -> float:
    """Convert words a minute to Speech Dispatcher's scale: 0 is 80, 0.5 is 170 and 1 is 449."""
    if rate < 170:
        return max(0.0, (rate - 80) / 90 / 2)
    return min(1.0, 0.5 + (rate - 170) / 279 / 2)


def _read_aloud(parent: Parent[messages.ReaderOrder, messages.ReaderNews], reader: Reader) -> None:
    """Pass on each order. After a sentence, ask the reader a few times whether it is talking.

    This raises if the reader has gone or refuses, as NVDA does in its sleep mode.
    """
    take, polls, was_talking = 0, 0, False
    while True:
        order = parent.receive(_POLL_SECONDS if polls else _LOOK_SECONDS)
        if isinstance(order, messages.ReadAloud):
            reader.say(order.text, order.rate)
            parent.send(messages.ReaderProgress(order.take, finished=False))
            take, polls, was_talking = order.take, 10, False
        elif isinstance(order, messages.FallSilent):
            reader.stop()
            polls = 0
        elif polls and reader.talking():
            was_talking = True
            parent.send(messages.ReaderProgress(take, finished=False))
        elif polls and was_talking:
            polls = 0
            parent.send(messages.ReaderProgress(take, finished=True))
        elif polls:
            polls -= 1


@functools.cache
def _explain_once() -> None:
    """Explain with the Mac's `say` command, as the game's speech is waiting for this reader."""
    with contextlib.suppress(OSError):
        subprocess.Popen(["say", messages.CONSENT_NEEDED])


def main(parent: Parent[messages.ReaderOrder, messages.ReaderNews]) -> None:
    def waiting() -> None:
        parent.send(messages.AwaitingConsent())
        _explain_once()

    parent.send(messages.SeekingReader())
    while True:
        fix = ""
        try:
            if reader := find(insist="insist" in sys.argv, waiting=waiting):
                parent.send(messages.ReaderFound(reader.name, reader.stops))
                with contextlib.suppress(Exception):  # each library has errors of its own
                    _read_aloud(parent, reader)
        except UnusableError as error:
            fix = str(error)
        parent.send(Failure(fix))
        parent.receive(_LOOK_SECONDS)


if __name__ == "__main__":
    messages.SCREEN_READER.serve(main)
