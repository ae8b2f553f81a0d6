"""The audio lines of `voice99 doctor`. Each part is started and used as it would be in a game."""

import contextlib
import queue
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from voice99 import paths
from voice99.audio import libraries
from voice99.audio.child_process import ChildLostError, ChildProcess, ChildState, Supervisor
from voice99.audio.input.listener import HUNG_SECONDS, try_loading
from voice99.audio.input.messages import PROBE, RecogniserLoaded, RecogniserUnusable
from voice99.audio.loopback import Loopback
from voice99.audio.models import PIPER_NEEDS_PYTHON
from voice99.audio.output import SOUNDS
from voice99.audio.output.loudspeaker import Loudspeaker, damaged_sounds
from voice99.audio.output.screen_reader import ScreenReader
from voice99.audio.output.voice import Voice, missing_voice, piper_models
from voice99.audio.recognisers import DRIVERS, Driver
from voice99.audio.reports import Finding, sentence
from voice99.player.settings import Settings, Speech
from voice99.text.english import best_name

_SENTENCE = "The speaker works."
_SOME_PHRASES = {"play five": 0, "yes": 0, "no": 0}
_SECONDS = 40.0  # for each step; a part that hangs is found out sooner by its own supervisor

_Part = TypeVar("_Part", bound=Supervisor[Any, Any])


def output_findings(settings: Settings) -> list[Finding]:
    """Try the voices, the speaker and the screen reader. The player hears a short sentence."""
    check = _OutputCheck(settings)
    voices = [check.system_voice(), check.piper_voice()]  # first, as they render the sentence
    return [*check.speaker_and_sounds(), *voices, check.screen_reader()]


def input_findings(settings: Settings, chosen: Sequence[Driver]) -> list[Finding]:
    """Try each recogniser, the microphone and echo cancellation."""
    others = [each for each in DRIVERS if all(each.name != one.name for one in chosen)]
    found: list[Finding] = []
    for driver in (*chosen, *others):
        match try_loading(driver, _SOME_PHRASES):
            case RecogniserLoaded(shortcoming=problem):
                cause = ""
            case RecogniserUnusable(clause, cause):
                problem = sentence(clause)
        use = "Ready as a fallback." if any(each.works for each in found) else "In use."
        found.append(Finding(driver.title, not problem, problem or use, bool(found), cause))
    return [*found, _microphone(settings.microphone), _echo_cancellation()]


class _OutputCheck:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._work: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._loopback = Loopback()
        self._clip: bytes | None = None  # the sentence that the speaker will play

    def system_voice(self) -> Finding:
        wanted = self._settings.voice
        with self._started(Voice(self._work.put)) as voice:
            self._clip, problem = self._render(voice, wanted)
        problem = problem or missing_voice(wanted, [*voice.names, *piper_models()])
        detail = problem or f"{best_name(wanted, voice.names) or 'The default voice'} speaks."
        return Finding("Voice", not problem, detail, cause=voice.cause)

    def piper_voice(self) -> Finding:
        finding = partial(Finding, "Piper voice")
        models = piper_models()
        chosen = best_name(self._settings.voice, models)
        name = chosen or next(iter(models), None)
        if paths.is_packaged():
            return finding(False, PIPER_NEEDS_PYTHON, optional=True)
        if not name:
            fix = "For a natural voice, run: voice99 models download piper"
            return finding(False, f"None is installed. {fix}", optional=True)
        with self._started(Voice(self._work.put, models[name])) as voice:
            clip, problem = self._render(voice, models[name].stem)
        if clip and (chosen or not self._clip):
            self._clip = clip
        return finding(not problem, problem or f"{name} speaks.", not chosen, voice.cause)

    def speaker_and_sounds(self) -> Iterator[Finding]:
        settings = self._settings
        speaker = Loudspeaker(self._work.put, self._loopback, settings.speaker)
        with self._started(speaker):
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
        detail = problem or f"A test was played on {speaker.device_in_use}."
        if speaker.devices:
            detail += f" The choices are: {', '.join(speaker.devices)}."
        yield Finding("Speaker", not problem, detail)
        if speaker.damaged_sounds:
            yield Finding("Sounds", False, damaged_sounds(speaker.damaged_sounds))
        elif speaker.damaged_sounds is not None:
            yield Finding("Sounds", True, f"All {len(SOUNDS)} can be played.")

    def screen_reader(self) -> Finding:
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

    def _render(self, voice: Voice, name: str) -> tuple[bytes | None, str | None]:
        """The test sentence in this voice, and what went wrong, if anything did."""
        voice.choose(name, self._settings.rate)
        if not voice.problem:
            voice.need([_SENTENCE])
            self._wait(lambda: voice.problem or voice.clip(_SENTENCE))
        if voice.last_failure:
            return None, f"The speech engine failed, because {voice.last_failure}. Reinstall it."
        if clip := voice.clip(_SENTENCE):
            return clip, voice.problem
        return None, voice.problem or "The speech engine is silent. Reinstall it."

    @contextlib.contextmanager
    def _started(self, part: _Part) -> Iterator[_Part]:
        with contextlib.closing(part):
            self._wait(lambda: part.problem or part.state is not ChildState.STARTING)
            yield part

    def _wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _SECONDS
        with contextlib.suppress(queue.Empty):
            while not condition():
                self._work.get(timeout=max(0.0, deadline - time.monotonic()))()


def _microphone(name: str) -> Finding:
    try:
        with contextlib.closing(ChildProcess(PROBE, "probe", name)) as child:
            return child.receive(2 * HUNG_SECONDS)
    except ChildLostError:
        return Finding("Microphone", False, "The sound system does not answer, so restart it.")


def _echo_cancellation() -> Finding:
    try:
        from voice99.audio.input.echo import Canceller

        Canceller()
    except ImportError:
        fix = f"To talk over the game, {libraries.reinstall('pywebrtc-audio')}."
        return Finding("Echo cancellation", False, fix, optional=True)
    return Finding("Echo cancellation", True, "You can talk over the game.", optional=True)
