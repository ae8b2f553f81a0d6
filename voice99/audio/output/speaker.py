"""The game's speech and sounds.

The speaker takes one utterance at a time to whichever of its parts work: the loudspeaker, a voice,
or a screen reader. It tells the player about any part that fails.
"""

import contextlib
import queue
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from voice99.audio.child_process import ChildState, Supervisor
from voice99.audio.loopback import Loopback
from voice99.audio.output import text as texts
from voice99.audio.output.parts import Loudspeaker, ScreenReader, Voice, missing_voice, piper_models
from voice99.audio.reports import Notice, SpeakerReport, Spoken, VoiceDownload
from voice99.errors import UserError
from voice99.player.settings import Settings, Speech
from voice99.text.english import best_name

_PASSIVE_READERS = ("", "ZoomText", "Speech Dispatcher")  # these say only what they are given


class _Utterance(Struct):
    number: int
    text: str
    sound: str | None
    pan: float
    unsaid: list[str] = field(default_factory=list)  # the pieces that have not been sent yet
    begun: bool = False
    ended: bool = False  # the loudspeaker has been given all of it
    with_reader: bool = False


class Speaker:
    """Only `close` may block. The other methods queue their work for the speaker's own thread.

    The child processes begin to load as soon as a speaker is made, so make it early.
    """

    def __init__(self, settings: Settings) -> None:
        self.loopback = Loopback()
        self._work: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._download = threading.Thread()
        self._is_closed = False
        self._report: Callable[[SpeakerReport], None] = lambda _: None
        self._current: _Utterance | None = None
        self._told_once: set[str] = set()
        self._piper_models: dict[str, Path] = {}
        self.loudspeaker = Loudspeaker(self._work.put, self.loopback, settings.speaker)
        self.system_voice = Voice(self._work.put)
        self._piper: Voice | None = None
        self._reader: ScreenReader | None = None
        self._configure(settings)

    def start(self, report: Callable[[SpeakerReport], None]) -> None:
        # A sentence passes through several threads while the screen is redrawn, and by default
        # each of them would wait 5 ms for its turn.
        sys.setswitchinterval(0.0005)
        self._report = report
        self._thread.start()

    def say(self, utterance: int, text: str, sound: str | None = None, pan: float = 0.0) -> None:
        """Play `sound` and speak `text`, in place of whatever is being said.

        `pan` runs from -1 (left) to 1 (right). `Spoken` follows, even if no voice works.
        """
        self._work.put(partial(self._say, _Utterance(utterance, text, sound, pan)))

    def prepare(self, texts: Sequence[str]) -> None:
        """Render these ahead of time. They are likely to be said next, the first one soonest."""
        self._work.put(partial(self._prepare, tuple(texts)))

    def stop(self) -> None:
        self._work.put(self._stop)

    def configure(self, settings: Settings) -> None:
        self._work.put(partial(self._configure, settings))

    def voices(self) -> dict[str, str]:
        """The names that the `voice` setting can take so far. Those in English are described."""
        files = {name: model.name for name, model in self._piper_models.items()}
        piper = {name: file if file.startswith("en_") else "" for name, file in files.items()}
        return self.system_voice.voices | piper

    def natural_voice_megabytes(self) -> int:
        """The size of its download. Raises `UserError` if it could not speak on this machine."""
        from voice99.audio import download  # it would slow every launch

        return download.usable("piper").megabytes

    def fetch_natural_voice(self) -> None:
        self._download = threading.Thread(target=self._fetch, daemon=True)
        self._download.start()

    def devices(self) -> Sequence[str]:
        return self.loudspeaker.devices

    def reads_for_screen_reader(self) -> bool:
        """Whether a screen reader speaks for the game. If so, it also echoes the keys."""
        reader = self._working_reader()
        return reader is not None and not reader.problem

    def found_reader(self) -> bool | None:
        """Whether a screen reader was found that also reads a terminal. None during the search."""
        if not (reader := self._reader):
            return False
        return None if reader.state is ChildState.STARTING else reader.name not in _PASSIVE_READERS

    def uses_own_voice(self) -> bool:
        works = ChildState.BROKEN not in (self.loudspeaker.state, self._voice().state)
        return works and self._settings.speech_volume > 0 and not self.reads_for_screen_reader()

    def is_audible(self) -> bool:
        return self.uses_own_voice() or self.reads_for_screen_reader()

    def close(self) -> None:
        self._is_closed = True
        self.stop()
        for thread in filter(threading.Thread.is_alive, (self._thread, self._download)):
            thread.join(2.0)
        for part in (self.loudspeaker, self.system_voice, self._piper, self._reader):
            if part:
                part.close()

    def _run(self) -> None:
        while not self._is_closed:
            try:
                with contextlib.suppress(queue.Empty):
                    self._work.get(timeout=self._seconds_to_wait())()
                self._advance()
            except Exception:
                with contextlib.suppress(Exception):  # it may be `report` itself that fails
                    self._give_up_utterance()

    def _fetch(self) -> None:
        from voice99.audio import download

        def progress(percent: int) -> None:
            if self._is_closed:
                raise UserError("The game has ended.")  # so that the unfinished files are removed
            if 0 < percent < 100:
                report_once(VoiceDownload(percent))

        report_once = cache(self._report)
        try:
            download.install(download.find("piper"), progress)
        except UserError as error:
            self._report(VoiceDownload(problem=str(error)))
        else:
            self._work.put(lambda: self._configure(self._settings))  # this finds the new voice
            self._work.put(partial(self._report, VoiceDownload(100)))

    def _seconds_to_wait(self) -> float | None:
        """A screen reader may never say that it has finished, so its speech is timed."""
        if self._current and self._current.with_reader and (reader := self._working_reader()):
            awaits_news = self.loudspeaker.playing or reader.is_busy
            return reader.seconds_left or (None if awaits_news else 0.0)
        return None

    def _advance(self) -> None:
        self._tell_problems()
        if self._current and self._send_on(self._current):
            self._report(Spoken(self._current.number))
            self._current = None
        self._voice().need(self._current.unsaid if self._current else [])

    def _give_up_utterance(self) -> None:
        """Report the utterance as spoken after an exception, or the game would wait for ever."""
        current = self._current
        self._stop()
        if current:
            self._report(Spoken(current.number))
        self._tell_once("Something went wrong with my speech, so I may have left words out.")

    def _say(self, utterance: _Utterance) -> None:
        if self._current:
            self._stop()
        self._current = utterance
        utterance.unsaid = texts.pieces(utterance.text)

    def _prepare(self, expected: Sequence[str]) -> None:
        if not self.reads_for_screen_reader():
            self._voice().expect([piece for text in expected for piece in texts.pieces(text)])

    def _stop(self) -> None:
        self._current = None
        self.loudspeaker.stop()
        if self._reader:
            self._reader.stop()

    def _configure(self, settings: Settings) -> None:
        self._settings = settings
        self.loudspeaker.choose(settings.speaker)
        self._choose_reader(settings.speech)
        self._piper_models = piper_models()
        model = self._piper_models.get(best_name(settings.voice, self._piper_models) or "")
        if self._piper and self._piper.piper_model != model:
            self._piper.close()
            self._piper = None
        if model:
            self._piper = self._piper or Voice(self._work.put, model)
            self._piper.choose(model.stem, settings.rate)
        self.system_voice.choose("" if model else settings.voice, settings.rate)

    def _choose_reader(self, speech: Speech) -> None:
        insist = speech is Speech.SCREEN_READER
        if self._reader and (speech is Speech.OWN or self._reader.insist != insist):
            self._reader.close()
            self._reader = None
        if speech is not Speech.OWN and not self._reader:
            self._reader = ScreenReader(self._work.put, self.loopback, insist=insist)

    def _working_reader(self) -> ScreenReader | None:
        reader = self._reader
        return reader if reader and reader.state is ChildState.READY else None

    def _voice(self) -> Voice:
        if self._piper and self._piper.state is not ChildState.BROKEN:
            return self._piper
        return self.system_voice

    def _send_on(self, utterance: _Utterance) -> bool:
        """Send as much of the utterance as is ready, and say whether all of it has been heard."""
        parts = (self.loudspeaker, self._reader)
        if any(part and part.state is ChildState.STARTING for part in parts):
            return False
        reader = self._working_reader()
        if utterance.with_reader and not reader:
            # The reader failed, perhaps before its first word, so our own voice starts afresh.
            utterance.unsaid, utterance.sound = texts.pieces(utterance.text), None
            utterance.begun = utterance.ended = utterance.with_reader = False
        if not utterance.begun:
            utterance.begun = True
            pan = 0.0 if self._settings.mono else utterance.pan
            self.loudspeaker.begin(utterance.sound, self._settings.sound_volume, pan)
            if reader and utterance.unsaid:
                reader.say(utterance.text, self._settings.rate)
                utterance.unsaid, utterance.with_reader = [], True
        self._send_speech(utterance)
        return not self.loudspeaker.playing and not (reader and reader.is_busy)

    def _send_speech(self, utterance: _Utterance) -> None:
        voice, unsaid = self._voice(), utterance.unsaid
        if voice.state is ChildState.BROKEN:
            unsaid.clear()
        while unsaid and (clip := voice.clip(unsaid[0])) is not None:
            pause = texts.pause_after(unsaid.pop(0), self._settings.rate)
            # The last pause is halved, since starting the next utterance takes the other half.
            pause /= 1 if unsaid else 2
            self.loudspeaker.add_speech(clip, self._settings.speech_volume, pause)
        if not unsaid and not utterance.ended:
            utterance.ended = True
            self.loudspeaker.end()

    def _tell_problems(self) -> None:
        """Announce each problem of a part that is in use, once when it begins and when it ends."""
        parts: list[Supervisor[Any, Any] | None] = [self.loudspeaker, self._reader]
        self._tell_once(self.loudspeaker.sounds_problem)
        if self.found_reader() is not None and not self.reads_for_screen_reader():
            parts += [self._piper, self._voice()]
            if self.system_voice.state is ChildState.READY:
                self._tell_once(missing_voice(self._settings.voice, self.voices()))
        for part in filter(None, parts):
            if news := part.trouble.news(part.problem, part.recovery):
                self._report(Notice(news))

    def _tell_once(self, sentence: str | None) -> None:
        if sentence and sentence not in self._told_once:
            self._told_once.add(sentence)
            self._report(Notice(sentence))
