"""Takes one utterance at a time to whichever parts work, and tells the player of those that don't.

Everything here runs on one thread, which calls `advance` after each thing that happens.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voice99.audio.loopback import SpeakerLoopback
from voice99.audio.output import text as texts
from voice99.audio.output.loudspeaker import Loudspeaker, damaged_sounds
from voice99.audio.output.reader import ScreenReader
from voice99.audio.output.voice import OwnVoice, PiperVoice, SystemVoice, piper_models
from voice99.audio.reports import Notice, SpeakerReport, Spoken
from voice99.audio.supervisor import ChildState, Post, Supervisor
from voice99.player.settings import Settings, Speech
from voice99.text.english import best_name


@dataclass
class PendingSpeech:
    number: int
    text: str
    sound: str | None
    pan: float
    unsaid: list[str] = field(default_factory=list)
    begun: bool = False
    ended: bool = False  # the loudspeaker has been given all of it
    with_reader: bool = False


class Narrator:
    def __init__(
        self,
        settings: Settings,
        loopback: SpeakerLoopback,
        post: Post,
        report: Callable[[SpeakerReport], None],
    ) -> None:
        self._settings = settings
        self._loopback = loopback
        self._post = post
        self._report = report
        self._current: PendingSpeech | None = None
        self._told: dict[Supervisor[Any, Any], str] = {}
        self._told_once: set[str] = set()
        self._piper_models: dict[str, Path] = {}
        self.loudspeaker = Loudspeaker(post, loopback, settings.speaker)
        self.system_voice = SystemVoice(post)
        self.piper: PiperVoice | None = None
        self.reader: ScreenReader | None = None
        self.configure(settings)

    @property
    def voices(self) -> list[str]:
        return [*self.system_voice.names, *self._piper_models]

    @property
    def working_reader(self) -> ScreenReader | None:
        reader = self.reader
        return reader if reader and reader.state is ChildState.READY else None

    @property
    def seconds_to_wait(self) -> float | None:
        """How soon `advance` is due even if nothing happens."""
        if self._current and self._current.with_reader and (reader := self.working_reader):
            return reader.seconds_left or (None if self.loudspeaker.playing else 0.0)
        return None

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        self.loudspeaker.choose(settings.speaker)
        self._choose_reader(settings.speech)
        self._piper_models = piper_models()
        name = best_name(settings.voice, list(self._piper_models)) or ""
        model = self._piper_models.get(name)
        if self.piper and self.piper.model != model:
            self.piper.close()
            self.piper = None
        if model:
            self.piper = self.piper or PiperVoice(self._post, model)
            self.piper.choose(model.stem, settings.rate)
        self.system_voice.choose("" if model else settings.voice, settings.rate)

    def say(self, utterance: PendingSpeech) -> None:
        if self._current:
            self.stop()
        self._current = utterance
        utterance.unsaid = texts.pieces(utterance.text)

    def prepare(self, expected: Sequence[str]) -> None:
        if not self.working_reader:
            self._voice().expect([piece for text in expected for piece in texts.pieces(text)])

    def stop(self) -> None:
        self._current = None
        self.loudspeaker.stop()
        if self.reader:
            self.reader.stop()

    def advance(self) -> None:
        self._tell_problems()
        if self._current and self._has_been_said(self._current):
            self._report(Spoken(self._current.number))
            self._current = None
        self._voice().need(self._current.unsaid if self._current else [])

    def recover(self) -> None:
        """After an exception: the game waits for the utterance's end, so it is given up."""
        current = self._current
        self.stop()
        if current:
            self._report(Spoken(current.number))
        self._tell_once("Something went wrong with my speech, so I may have left words out.")

    def close(self) -> None:
        for part in (self.loudspeaker, self.system_voice, self.piper, self.reader):
            if part:
                part.close()

    def _choose_reader(self, speech: Speech) -> None:
        insist = speech is Speech.SCREEN_READER
        if self.reader and (speech is Speech.OWN or self.reader.insist != insist):
            self.reader.close()
            self.reader = None
        if speech is not Speech.OWN:
            self.reader = self.reader or ScreenReader(self._post, self._loopback, insist=insist)

    def _voice(self) -> OwnVoice:
        if self.piper and self.piper.state is not ChildState.BROKEN:
            return self.piper
        return self.system_voice

    def _has_been_said(self, utterance: PendingSpeech) -> bool:
        """Send on as much of it as can go now."""
        parts = (self.loudspeaker, self.reader)
        if any(part and part.state is ChildState.STARTING for part in parts):
            return False
        reader = self.working_reader
        if utterance.with_reader and not reader:
            # The reader failed, perhaps before its first word: our own voice starts afresh.
            utterance.unsaid = texts.pieces(utterance.text)
            utterance.begun = utterance.ended = utterance.with_reader = False
        if not utterance.begun:
            self._begin(utterance, reader)
        self._send_speech(utterance)
        return not self.loudspeaker.playing and not (reader and reader.seconds_left)

    def _begin(self, utterance: PendingSpeech, reader: ScreenReader | None) -> None:
        utterance.begun = True
        pan = 0.0 if self._settings.mono else utterance.pan
        self.loudspeaker.begin(utterance.sound, self._settings.sound_volume, pan)
        if reader and utterance.unsaid:
            reader.say(utterance.text, self._settings.rate)
            utterance.unsaid, utterance.with_reader = [], True

    def _send_speech(self, utterance: PendingSpeech) -> None:
        voice, unsaid = self._voice(), utterance.unsaid
        if voice.state is ChildState.BROKEN:
            unsaid.clear()
        while unsaid and (clip := voice.clip(unsaid[0])) is not None:
            pause = texts.pause_after(unsaid.pop(0), self._settings.rate)
            # The way to the next utterance is itself half a pause long.
            pause /= 1 if unsaid else 2
            self.loudspeaker.add_speech(clip, self._settings.speech_volume, pause)
        if not unsaid and not utterance.ended:
            utterance.ended = True
            self.loudspeaker.end()

    def _tell_problems(self) -> None:
        """Each problem of a part that is in use is told once, and so is its end."""
        parts: list[Supervisor[Any, Any] | None] = [self.loudspeaker, self.reader]
        if self.loudspeaker.damaged_sounds:
            self._tell_once(damaged_sounds(self.loudspeaker.damaged_sounds))
        if not self.reader or self.reader.state is ChildState.BROKEN:
            parts += [self.piper, self._voice()]
            self._tell_missing_voice()
        for part in filter(None, parts):
            if part.problem and part.problem != self._told.get(part):
                self._told[part] = part.problem
                self._report(Notice(part.problem))
            elif not part.problem and part in self._told:
                del self._told[part]
                self._report(Notice(part.recovery))

    def _tell_missing_voice(self) -> None:
        wanted = self._settings.voice
        known = self.system_voice.state is ChildState.READY
        if known and wanted.strip() and not best_name(wanted, self.voices):
            self._tell_once(missing_voice(wanted))

    def _tell_once(self, sentence: str) -> None:
        if sentence not in self._told_once:
            self._told_once.add(sentence)
            self._report(Notice(sentence))


def missing_voice(wanted: str) -> str:
    fix = "run voice99 models download piper" if "piper" in wanted.casefold() else "choose another"
    return f"There is no voice called {wanted}, so I use the default one: {fix}."
