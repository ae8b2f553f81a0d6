"""The player's screen reader, as the game's process sees it. `reader_child` talks to it."""

import time

from voice99.audio.child_process import ChildProcess, ChildState, Failure, Post, Supervisor
from voice99.audio.loopback import Loopback
from voice99.audio.output import messages, reader_child
from voice99.audio.output.text import plain, seconds_to_say

_LOST = "Your screen reader stopped answering, so I use my own voice."
_START_SECONDS = 0.2  # from sending text to the reader until it can be heard
_SAY_RATE = 175  # words a minute of the Mac's own voice
_DOUBT = 0.25  # a reader may talk for this much longer than estimated, as a share of the estimate


class ScreenReader(Supervisor[messages.ReaderOrder, messages.ReaderNews]):
    """With `insist`, the player is told if none is running, and the search goes on."""

    recovery = "Your screen reader is the voice again."

    def __init__(self, post: Post, loopback: Loopback, *, insist: bool) -> None:
        super().__init__(post, silence=8.0)
        self.name = ""
        self.insist = insist
        self._loopback = loopback
        self._ends = 0.0  # when the reader is expected to finish
        self._take = 0
        if insist or reader_child.may_be_running():
            self.supervise()
        else:  # starting a child only to hear that there is no reader would slow the launch
            self.state = ChildState.BROKEN

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._ends - time.perf_counter())

    def say(self, text: str, rate: int) -> None:
        """Add to the reader's own queue, so that too short an estimate cuts nothing off."""
        self._take += 1
        self._send(messages.ReadAloud(plain(text), rate, self._take))
        seconds = _START_SECONDS + seconds_to_say(text, rate)
        self._ends = time.perf_counter() + seconds
        self._loopback.reader_talks_until(self._ends + seconds * _DOUBT)

    def stop(self) -> None:
        """Stop the reader only if it is still reading our text. Later it may be echoing a key."""
        if self._loopback.reader_talking():
            self._send(messages.FallSilent())
            self._fall_silent()

    def _fall_silent(self) -> None:
        self._ends = 0.0
        if self._loopback.reader_talking():
            self._loopback.reader_talks_until(time.perf_counter() + _START_SECONDS)

    def _spawn(self) -> ChildProcess[messages.ReaderOrder, messages.ReaderNews]:
        return ChildProcess(messages.SCREEN_READER, "insist" if self.insist else "")

    def _received(self, news: messages.ReaderNews) -> None:
        match news:
            case messages.AwaitingConsent() if not self.problem:
                self.problem = messages.CONSENT_NEEDED  # the child is saying this aloud
                seconds = seconds_to_say(self.problem, _SAY_RATE)
                self._loopback.reader_talks_until(time.perf_counter() + seconds)
            case messages.ReaderFound(name):
                self.state, self.problem, self.name = ChildState.READY, None, name
            case Failure(fix):
                self._break(fix)
            case messages.ReaderProgress(take, finished=False) if take == self._take and self._ends:
                self._ends = max(self._ends, time.perf_counter() + 2 * _START_SECONDS)
                self._loopback.reader_talks_until(self._ends)
            case messages.ReaderProgress(take, finished=True) if take == self._take:
                self._fall_silent()

    def _lost(self, reason: str) -> None:
        self._break("")

    def _break(self, fix: str) -> None:
        self._fall_silent()
        if self.state is ChildState.BROKEN:
            return
        self.state = ChildState.BROKEN
        if fix:
            self.problem = f"I can't reach your screen reader, so I use my own voice: {fix}."
        elif self.name or self.problem:  # it had been found, or was waiting for consent
            self.problem = _LOST
        elif self.insist:
            self.problem = "No screen reader is running, so I use my own voice until one is."
        else:
            self.close()
