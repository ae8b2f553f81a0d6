"""The game's speech and sounds. No call here waits, and none needs an audio library."""

import contextlib
import queue
import threading
from collections.abc import Callable, Sequence
from functools import partial

from voice99.audio.output.narrator import Narrator, Utterance
from voice99.audio.output.part import State
from voice99.audio.reports import SpeakerReport
from voice99.audio.tap import Tap
from voice99.settings import Settings


class Speaker:
    """Hands each call to a `Narrator` on a thread of its own. `start` comes first."""

    def __init__(self, settings: Settings, tap: Tap | None = None) -> None:
        self.tap = tap or Tap()
        self.narrator: Narrator | None = None
        self._settings = settings
        self._work: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()

    def start(self, report: Callable[[SpeakerReport], None]) -> None:
        self.narrator = Narrator(self._settings, self.tap, self._work.put, report)
        self._thread = threading.Thread(target=self._run, args=[self.narrator], daemon=True)
        self._thread.start()

    def say(self, utterance: int, text: str, sound: str | None = None, pan: float = 0.0) -> None:
        if self.narrator:
            self._work.put(partial(self.narrator.say, Utterance(utterance, text, sound, pan)))

    def prepare(self, texts: Sequence[str]) -> None:
        if self.narrator:
            self._work.put(partial(self.narrator.prepare, tuple(texts)))

    def stop(self) -> None:
        if self.narrator:
            self._work.put(self.narrator.stop)

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        if self.narrator:
            self._work.put(partial(self.narrator.configure, settings))

    def voices(self) -> Sequence[str]:
        return self.narrator.voices if self.narrator else []

    def devices(self) -> Sequence[str]:
        return self.narrator.player.devices if self.narrator else []

    def reads_for_screen_reader(self) -> bool:
        reader = self.narrator.reader if self.narrator else None
        return reader is not None and reader.state is State.READY

    def close(self) -> None:
        if self.narrator:
            self._work.put(None)
            self._thread.join(2.0)
            self.narrator.close()

    def _run(self, narrator: Narrator) -> None:
        while True:
            with contextlib.suppress(queue.Empty):
                work = self._work.get(timeout=narrator.seconds_to_wait)
                if work is None:
                    return
                work()
            narrator.advance()
