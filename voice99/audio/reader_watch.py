"""Watches for a screen reader that reads the terminal, and shuts the microphone while it does.

Such a reader speaks new text and typed keys of its own accord, and tells nobody. Its voice can't
be cancelled from the microphone either, so the time that it takes is estimated.
"""

import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from voice99.audio.loopback import Loopback
from voice99.audio.output.text import READER_DOUBT, READER_START, seconds_to_say
from voice99.audio.reports import ReaderChanged
from voice99.audio.screen_readers import reader_is_running
from voice99.player.settings import Settings

if TYPE_CHECKING:
    from voice99.audio.output.speaker import Speaker

_LOOK_SECONDS, _EAGER_SECONDS = 3.0, 0.02
_KEY_SECONDS = 1.0  # the echo of a typed 5 must not be heard as a card
_NOT_FOLLOWING = ("", "ZoomText", "Speech Dispatcher")  # these say only what they are given


class ReaderWatch:
    def __init__(self, settings: Settings, speaker: "Speaker | None") -> None:
        self.loopback = speaker.loopback if speaker else Loopback()
        self._speaker, self._rate = speaker, settings.rate
        self._is_running = reader_is_running()
        self._closed = threading.Event()

    @property
    def present(self) -> bool | None:
        """Whether there is such a reader. None while the speaker is still looking for one."""
        if self._is_running or not self._speaker:
            return self._is_running
        name = self._speaker.reader_found()
        return None if name is None else name not in _NOT_FOLLOWING

    @property
    def game_speaks(self) -> bool:
        return self._speaker is not None and self._speaker.is_audible()

    def start(self, report: Callable[[ReaderChanged], None]) -> None:
        threading.Thread(target=self._watch, args=[report], daemon=True).start()

    def configure(self, settings: Settings) -> None:
        self._rate = settings.rate

    def close(self) -> None:
        self._closed.set()

    def shown(self, text: str) -> None:
        if self.present:
            readings = 2 if self.game_speaks else 1  # it may wait behind the game's own reading
            seconds = READER_START + seconds_to_say(text, self._rate) * readings
            self.loopback.reader_follows_for(seconds * READER_DOUBT, queued=True)

    def typed(self) -> None:
        if self.present:
            self.loopback.reader_follows_for(_KEY_SECONDS)

    def key_pressed(self) -> None:
        """A key silences a reader. But VoiceOver may go on with the text that it was handed."""
        if self.present and self.loopback.reader_talking():
            self.loopback.reader_follows_for(READER_START)
            if sys.platform != "darwin":
                self.loopback.reader_talks_for(READER_START)

    def _watch(self, report: Callable[[ReaderChanged], None]) -> None:
        known = None
        while True:
            if (present := self.present) != known:
                report(ReaderChanged())
            known = present
            if self._closed.wait(_EAGER_SECONDS if known is None else _LOOK_SECONDS):
                return
            if known is not None:
                self._is_running = reader_is_running()
