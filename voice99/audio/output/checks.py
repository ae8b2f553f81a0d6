"""The speaker's lines of `voice99 doctor`. Each part is started and used as in a game."""

import contextlib
import queue
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from voice99 import paths
from voice99.audio.loopback import SpeakerLoopback
from voice99.audio.models import PIPER_NEEDS_PYTHON
from voice99.audio.output import SOUNDS
from voice99.audio.output.loudspeaker import Loudspeaker, damaged_sounds
from voice99.audio.output.narrator import missing_voice
from voice99.audio.output.reader import ScreenReader
from voice99.audio.output.voice import OwnVoice, PiperVoice, SystemVoice, piper_models
from voice99.audio.reports import Finding
from voice99.audio.supervisor import ChildState, Supervisor
from voice99.player.settings import Settings, Speech
from voice99.text.english import best_name

_SENTENCE = "The speaker works."
_SECONDS = 40.0  # for each step; a part that hangs is found out sooner by its own supervisor

_P = TypeVar("_P", bound=Supervisor[Any, Any])


def findings(settings: Settings) -> list[Finding]:
    """If all is well, the player hears a sound and a short sentence."""
    return _Examination(settings).findings()


class _Examination:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._work: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._loopback = SpeakerLoopback()
        self._clip: bytes | None = None

    def findings(self) -> list[Finding]:
        voices = [self._system_voice(), self._piper_voice()]
        return [*self._speaker_and_sounds(), *voices, self._screen_reader()]

    def _system_voice(self) -> Finding:
        wanted = self._settings.voice
        with self._started(SystemVoice(self._work.put)) as voice:
            problem = self._try_voice(voice, wanted)
        name = best_name(wanted, voice.names)
        if (
            not problem
            and wanted.strip()
            and not best_name(wanted, [*voice.names, *piper_models()])
        ):
            problem = missing_voice(wanted)
        detail = problem or f"{name or 'The default voice'} speaks."
        return Finding("Voice", not problem, detail, cause=voice.cause)

    def _piper_voice(self) -> Finding:
        finding = partial(Finding, "Piper voice")
        models = piper_models()
        chosen = best_name(self._settings.voice, list(models))
        name = chosen or next(iter(models), None)
        if paths.is_packaged():
            return finding(False, PIPER_NEEDS_PYTHON, optional=True)
        if not name:
            fix = "For a natural voice, run: voice99 models download piper"
            return finding(False, f"None is installed. {fix}", optional=True)
        system_clip = self._clip
        with self._started(PiperVoice(self._work.put, models[name])) as voice:
            problem = self._try_voice(voice, models[name].stem)
        if not chosen:
            self._clip = system_clip or self._clip
        return finding(not problem, problem or f"{name} speaks.", not chosen, voice.cause)

    def _try_voice(self, voice: OwnVoice, name: str) -> str | None:
        voice.choose(name, self._settings.rate)
        if not voice.problem:
            voice.need([_SENTENCE])
            self._wait(lambda: voice.problem or voice.clip(_SENTENCE))
        if voice.last_failure:
            return f"The speech engine failed, because {voice.last_failure}. Reinstall it."
        clip = voice.clip(_SENTENCE)
        self._clip = clip or self._clip
        return voice.problem or (None if clip else "The speech engine is silent. Reinstall it.")

    def _speaker_and_sounds(self) -> list[Finding]:
        settings = self._settings
        with self._started(
            Loudspeaker(self._work.put, self._loopback, settings.speaker)
        ) as speaker:
            speaker.begin("turn", settings.sound_volume, 0.0)
            if self._clip:
                speaker.add_speech(self._clip, settings.speech_volume, 0.0)
            speaker.end()
            self._wait(lambda: not speaker.playing)
        problem = speaker.problem
        if not problem and (speaker.playing or speaker.state is not ChildState.READY):
            problem = "It doesn't answer. Check the system's sound settings."
        if not problem and not settings.speech_volume:
            problem = "The speech volume is 0. Raise it in the settings file."
        choices = f"The choices are: {', '.join(speaker.devices)}."
        detail = problem or f"A test was played on {speaker.device_in_use}."
        found = [
            Finding("Speaker", not problem, f"{detail} {choices}" if speaker.devices else detail)
        ]
        if speaker.damaged_sounds:
            found.append(Finding("Sounds", False, damaged_sounds(speaker.damaged_sounds)))
        elif speaker.damaged_sounds is not None:
            found.append(Finding("Sounds", True, f"All {len(SOUNDS)} can be played."))
        return found

    def _screen_reader(self) -> Finding:
        speech = self._settings.speech
        insist = speech is Speech.SCREEN_READER
        with self._started(ScreenReader(self._work.put, self._loopback, insist=insist)) as reader:
            works = reader.state is ChildState.READY
        if works and speech is Speech.OWN:
            detail = f"{reader.name} is running, but the speech setting asks for the game's voice."
        elif works:
            detail = f"{reader.name} will be the game's voice."
        else:
            detail = reader.problem or "None is running, so the game uses its own voice."
        return Finding("Screen reader", works, detail, optional=not insist)

    @contextlib.contextmanager
    def _started(self, part: _P) -> Iterator[_P]:
        with contextlib.closing(part):
            self._wait(lambda: part.problem or part.state is not ChildState.STARTING)
            yield part

    def _wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _SECONDS
        with contextlib.suppress(queue.Empty):
            while not condition():
                self._work.get(timeout=max(0.0, deadline - time.monotonic()))()
