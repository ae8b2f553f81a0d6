"""Try each part of the game, and say how to fix any that fails.

Each part is started and used as it would be in a game. The lines are all that a bug report needs.
"""

import argparse
import locale
import os
import platform
import queue
import re
import shutil
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from importlib import metadata
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from voice99 import __version__, paths
from voice99.audio import libraries
from voice99.audio.child_process import ChildLostError, ChildProcess, ChildState, Failure
from voice99.audio.input.listener import HUNG_SECONDS, try_loading
from voice99.audio.input.messages import PROBE, RecogniserLoaded
from voice99.audio.loopback import Loopback
from voice99.audio.models import PIPER_NEEDS_PYTHON
from voice99.audio.output import SOUNDS
from voice99.audio.output.parts import Loudspeaker, ScreenReader, Voice, missing_voice, piper_models
from voice99.audio.recognisers import DRIVERS, Driver, drivers
from voice99.audio.reports import Notice, sentence
from voice99.audio.screen_readers import reader_is_running
from voice99.cli.launch import add_recogniser_arguments
from voice99.console import streams
from voice99.language import network
from voice99.player.settings import Settings, Speech
from voice99.store import database, settings_file
from voice99.store.text_file import reason
from voice99.text.english import best_name

_SENTENCE = "The speaker works."
_SOME_PHRASES = {"play five": 0, "yes": 0, "no": 0}
_SECONDS = 40.0  # for each step; a part that hangs is found out sooner by its own supervisor


class Finding(Struct, frozen=True):
    """One line of the doctor's report."""

    part: str
    works: bool
    detail: str  # what was found, and the fix if it does not work
    optional: bool = False
    cause: str = ""  # a library's own words, for a bug report


add_arguments = add_recogniser_arguments


def run(args: argparse.Namespace) -> int:
    output = streams.Output()
    output.line(f"voice99 {__version__}, Python {platform.python_version()}, {platform.platform()}")
    failed = []
    for finding in _findings(drivers(args.recogniser, args.model)):
        # The verdict comes early, so that a listener can skip the rest of the line.
        verdict = "OK" if finding.works else "optional" if finding.optional else "PROBLEM"
        cause = f" ({finding.cause})" if finding.cause and not finding.works else ""
        output.line(f"{finding.part}: {verdict}. {finding.detail}{cause}")
        if not finding.works and not finding.optional:
            failed.append(finding.part)
    output.line(f"To put right: {', '.join(failed)}." if failed else "Ready to play.")
    return 1 if failed else 0


def _findings(chosen: list[Driver]) -> Iterator[Finding]:
    settings, problems = settings_file.load()
    usual = asdict(Settings(name=settings.name))  # these lines may be posted, so no name is told
    changes = ", ".join(f"{k} {v}" for k, v in asdict(settings).items() if v != usual[k])
    place = f"They are kept in {settings_file.path()}." + (changes and f" Changed: {changes}.")
    yield Finding("Settings", not problems, " ".join(problems) or place)
    yield from (_data_folder(), _terminal(), _installation(), _libraries(), _own_words())
    yield from output_findings(settings)
    yield from input_findings(settings, chosen)


def _data_folder() -> Finding:
    folder = paths.data_dir()
    elsewhere = "Put that right, or set VOICE99_HOME to another folder."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"Is there room?")
        database.examine()
    except OSError as error:
        problem = f"{folder} can't be written: {reason(error)}. {elsewhere}"
    except database.UnavailableError as error:
        problem = f"{database.path()} can't be used: {error}. {elsewhere}"
    except database.UnreadableError as error:
        problem = f"{database.path()} is {error}. Move it aside, and the game will start another."
    else:
        return Finding("Data folder", True, f"Games and statistics are kept in {folder}.")
    return Finding("Data folder", False, problem)


def _terminal() -> Finding:
    if streams.has_keyboard() and streams.has_screen():
        detail = "It can show the table. For a screen reader, use --plain."
    else:
        detail = "It can't show the table, so the game prints plain lines."
    kind = os.environ.get("TERM_PROGRAM") or os.environ.get("TERM") or "of no stated kind"
    kind = "Windows Terminal" if "WT_SESSION" in os.environ else kind
    columns, rows = shutil.get_terminal_size()
    encoding = getattr(sys.stdout, "encoding", None)
    return Finding("Terminal", True, f"{detail} It is {kind}, {columns} by {rows}, in {encoding}.")


def _installation() -> Finding:
    build = sysconfig.get_platform()
    how = "It brings its own Python" if paths.is_packaged() else f"Python is {sys.executable}"
    detail = (
        f"The game is in {Path(paths.__file__).parents[1]}. {how}, built for {build}. "
        f"The machine is {platform.machine()}, and its text is in {locale.getencoding()}."
    )
    if build in ("win32", "win-arm64"):
        fix = "Sound and screen readers need the x64 build of Python, even on an Arm PC."
        return Finding("Installation", False, f"{fix} {detail}")
    return Finding("Installation", True, detail)


def _own_words() -> Finding:
    if network.trained():
        return Finding("Own words", True, "Requests are understood in your own words.")
    fault = f"models/{network.WEIGHTS} is missing or damaged, so only listed commands work."
    return Finding("Own words", False, f"{fault} Install the game again.")


def _libraries() -> Finding:
    versions = {}
    with suppress(metadata.PackageNotFoundError):  # a checkout that pip has not installed
        for requirement in metadata.requires("voice99") or ():
            name = re.split(r"[^\w-]", requirement)[0]
            if not re.search(r"extra == .(dev|package|train)", requirement):
                with suppress(metadata.PackageNotFoundError):
                    versions[name] = metadata.version(name)
    listed = ", ".join(f"{name} {version}" for name, version in versions.items())
    return Finding("Libraries", True, f"{listed or 'Their versions are not known'}.")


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
            case Failure(clause, cause):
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
        with closing(Voice(self._work.put)) as voice:
            self._clip, problem = self._render(voice, wanted)
        problem = problem or missing_voice(wanted, [*voice.voices, *piper_models()])
        detail = problem or f"{best_name(wanted, voice.voices) or 'The default voice'} speaks."
        return Finding("Voice", not problem, detail, cause=voice.cause)

    def piper_voice(self) -> Finding:
        finding = partial(Finding, "Piper voice")
        models = piper_models()
        chosen = best_name(self._settings.voice, models)
        name = chosen or next(iter(models), None)
        if paths.is_packaged():
            return finding(False, PIPER_NEEDS_PYTHON, optional=True)
        if not name:
            fix = 'For a natural voice, say "a nicer voice" in the game.'
            return finding(False, f"None is installed. {fix}", optional=True)
        with closing(Voice(self._work.put, models[name])) as voice:
            clip, problem = self._render(voice, models[name].stem)
        if clip and (chosen or not self._clip):
            self._clip = clip
        return finding(not problem, problem or f"{name} speaks.", not chosen, voice.cause)

    def speaker_and_sounds(self) -> Iterator[Finding]:
        settings = self._settings
        with closing(Loudspeaker(self._work.put, self._loopback, settings.speaker)) as speaker:
            self._await_start(speaker)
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
        if (problem := speaker.sounds_problem) is not None:
            yield Finding("Sounds", not problem, problem or f"All {len(SOUNDS)} can be played.")

    def screen_reader(self) -> Finding:
        speech = self._settings.speech
        insist = speech is Speech.SCREEN_READER
        with closing(ScreenReader(self._work.put, self._loopback, insist=insist)) as reader:
            self._await_start(reader)
        works = reader.state is ChildState.READY
        if works and speech is Speech.OWN:
            detail = f"{reader.name} is running, but the speech setting asks for the game's voice."
        elif works:
            detail = f"{reader.name} will be the game's voice."
        elif not reader.problem and reader_is_running():
            detail = "This one takes no text from the game, so the game uses its own voice."
        else:
            detail = reader.problem or "None is running, so the game uses its own voice."
        return Finding("Screen reader", works, detail, optional=not insist)

    def _render(self, voice: Voice, name: str) -> tuple[bytes | None, str | None]:
        """The test sentence in this voice, and what went wrong, if anything did."""
        self._await_start(voice)
        voice.choose(name, self._settings.rate)
        if not voice.problem:
            voice.need([_SENTENCE])
            self._wait(lambda: voice.problem or voice.clip(_SENTENCE))
        if voice.last_failure:
            return None, f"The speech engine failed, because {voice.last_failure}. Reinstall it."
        if clip := voice.clip(_SENTENCE):
            return clip, voice.problem
        return None, voice.problem or "The speech engine is silent. Reinstall it."

    def _await_start(self, part: Voice | Loudspeaker | ScreenReader) -> None:
        self._wait(lambda: part.problem or part.state is not ChildState.STARTING)

    def _wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _SECONDS
        with suppress(queue.Empty):
            while not condition():
                self._work.get(timeout=max(0.0, deadline - time.monotonic()))()


def _microphone(name: str) -> Finding:
    try:
        with closing(ChildProcess(PROBE, "probe", name)) as child:
            news = child.receive(2 * HUNG_SECONDS)
    except ChildLostError:
        news = Failure("The sound system does not answer, so restart it.")
    if isinstance(news, Notice):
        return Finding("Microphone", True, news.text)
    return Finding("Microphone", False, news.problem)


def _echo_cancellation() -> Finding:
    try:
        from voice99.audio.input.echo import Canceller

        Canceller()
    except ImportError:
        fix = f"To talk over the game, {libraries.reinstall('pywebrtc-audio')}."
        return Finding("Echo cancellation", False, fix, optional=True)
    return Finding("Echo cancellation", True, "You can talk over the game.", optional=True)
