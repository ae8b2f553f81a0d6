"""Watches for a screen reader that reads the terminal, and shuts the microphone while it does.

Such a reader speaks new text and typed keys of its own accord, and tells nobody. Its voice can't
be cancelled from the microphone either, so the time that it takes is estimated.
"""

import asyncio
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from voice99.audio.loopback import Loopback
from voice99.audio.output.text import READER_DOUBT, READER_START, seconds_to_say
from voice99.audio.screen_readers import reader_is_running
from voice99.player.settings import Settings, Speech

if TYPE_CHECKING:
    from voice99.audio.output.speaker import Speaker

_LOOK_SECONDS, _EAGER_SECONDS = 3.0, 0.02
_KEY_SECONDS = 1.0  # the echo of a typed 5 must not be heard as a card


class ReaderWatch:
    def __init__(self, settings: Settings, speaker: "Speaker | None") -> None:
        self.loopback = speaker.loopback if speaker else Loopback()
        self.game_was_active = asyncio.Event()
        self._speaker = speaker
        self._is_running = reader_is_running()
        self._is_declared = settings.speech is Speech.SCREEN_READER

    @property
    def present(self) -> bool | None:
        """Whether there is such a reader. None while the speaker is still looking for one."""
        if not self._speaker:  # only a speaker can find the rarer ones, so believe the player
            return self._is_running or self._is_declared
        return self._is_running or self._speaker.found_reader()

    @property
    def game_speaks(self) -> bool:
        return self._speaker is not None and self._speaker.is_audible()

    async def run(self, changed: Callable[[], None]) -> None:
        while True:
            before = self.present
            await asyncio.sleep(_EAGER_SECONDS if before is None else _LOOK_SECONDS)
            if before is False:  # an idle game with no reader should cost nothing
                await self.game_was_active.wait()
                self.game_was_active.clear()
            if before is not None:
                self._is_running = await asyncio.to_thread(reader_is_running)
            if self.present != before:
                changed()

    def shown(self, text: str, rate: int) -> None:
        if self.present:
            readings = 2 if self.game_speaks else 1  # it may wait behind the game's own reading
            seconds = READER_START + seconds_to_say(text, rate) * readings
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
