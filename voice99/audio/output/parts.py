"""The speaker's parts, as the game's process sees them. Each keeps a child process running.

A `Voice` turns text into clips, which the `Loudspeaker` plays. A `ScreenReader` is given the text
itself. Clips are cached in memory, and since Piper is slow, its clips are also cached on disk.
"""

import contextlib
import os
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from cachetools import LRUCache

from voice99 import paths
from voice99.audio import models
from voice99.audio.child_process import ChildProcess, ChildState, Failure, Post, Supervisor
from voice99.audio.loopback import Loopback
from voice99.audio.output import messages, reader_child
from voice99.audio.output.messages import PLAYBACK, PlaybackNews, PlaybackOrder, RenderText
from voice99.audio.output.text import READER_DOUBT, READER_START, plain, seconds_to_say
from voice99.text.english import best_name

_SOUND_HUNG = (
    "The sound system doesn't answer, so the game goes on as text. "
    "Restart it, or check the system's sound settings."
)
_STAND_IN = "I can't use the speaker called {}, so I use the default one until it is there."
_READER_LOST = "Your screen reader stopped answering, so I use my own voice."
_NO_VOICE = "I have no voice, so the game goes on as text"
_NO_PIPER = "The Piper voice doesn't work, so I use the system's"

_SAY_RATE = 175  # words a minute of the Mac's own voice

_MOST_AHEAD = 40  # pieces; more would push one another out of the cache
_MEMORY_BYTES = 4_000_000  # about a minute and a half of speech
_DISK_BYTES = 60_000_000
_DISK_FORMAT = "1"


class Loudspeaker(Supervisor[PlaybackOrder, PlaybackNews]):
    """To play an utterance, call `begin`, then `add_speech` for each clip, then `end`."""

    recovery = "The sound is back."

    def __init__(self, post: Post, loopback: Loopback, device: str) -> None:
        super().__init__(post, silence=4.0)
        self.devices: list[str] = []
        self.device_in_use = ""
        self.sounds_problem: str | None = None  # empty once they have all been found whole
        self.playing = False
        self._loopback = loopback
        self._device = device
        self._take = 0
        self.supervise()

    def choose(self, device: str) -> None:
        if device != self._device:
            self._device = device
            self._send(messages.UseDevice(device))

    def begin(self, sound: str | None, volume: int, pan: float) -> None:
        self._take += 1
        self.playing = self.state is ChildState.READY
        self._play(messages.BeginPlayback(sound, volume, pan))

    def add_speech(self, clip: bytes, volume: int, pause: float) -> None:
        self._play(messages.AddSpeech(clip, volume, pause))

    def end(self) -> None:
        self._play(messages.EndPlayback(self._take))

    def stop(self) -> None:
        self._play(messages.FallSilent())
        self.playing = False

    def _play(self, order: PlaybackOrder) -> None:
        if self.playing:
            self._send(order)

    def _spawn(self) -> ChildProcess[PlaybackOrder, PlaybackNews]:
        loopback = self._loopback
        return ChildProcess(PLAYBACK, loopback.address, self._device, inherit=loopback.handles)

    def _received(self, news: PlaybackNews) -> None:
        match news:
            case messages.SoundsRead(problem):
                self.sounds_problem = problem
                self._send(messages.UseDevice(self._device))  # it may have changed since `_spawn`
            case messages.OutputOpened(name, devices, missing):
                self.state, self.device_in_use, self.devices = ChildState.READY, name, devices
                self.problem = _STAND_IN.format(missing) if missing else None
            case messages.EndPlayback(take) if take == self._take:
                self.playing = False
            case Failure(problem):
                self._break(problem)

    def _lost(self, reason: str) -> None:
        self._break(_SOUND_HUNG if self.state is ChildState.STARTING else messages.SOUND_STOPPED)

    def _break(self, problem: str) -> None:
        if self.state is not ChildState.BROKEN:
            self.state, self.problem, self.playing = ChildState.BROKEN, problem, False
            self._loopback.mixer_talks_until(0.0)


class ScreenReader(Supervisor[messages.ReaderOrder, messages.ReaderNews]):
    """With `insist`, the player is told if none is running, and the search goes on.

    A reader that is found may still refuse all text. So once it has failed, it is offered each
    sentence, but its `problem` stays until it has taken one.
    """

    recovery = "Your screen reader is the voice again."

    def __init__(self, post: Post, loopback: Loopback, *, insist: bool) -> None:
        super().__init__(post, silence=8.0)
        self.name = ""
        self.insist = insist
        self._loopback = loopback
        self._take = 0
        self._is_offered = False  # the reader has yet to take the latest text
        self._ends = 0.0  # when the game stops waiting for that text
        self._queue_ends = 0.0  # this is later if the reader may have ignored a stop
        self._stops = True
        if insist or reader_child.may_be_running():
            self.supervise()
        else:  # starting a child only to hear that there is no reader would slow the launch
            self.state = ChildState.BROKEN

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._ends - time.perf_counter())

    @property
    def is_busy(self) -> bool:
        return self._is_offered or self.seconds_left > 0

    def say(self, text: str, rate: int) -> None:
        """Add to the reader's own queue, so that too short an estimate cuts nothing off."""
        self._take += 1
        self._send(messages.ReadAloud(plain(text), rate, self._take))
        now, seconds = time.perf_counter(), READER_START + seconds_to_say(text, rate)
        backlog = max(0.0, self._queue_ends - now)
        self._is_offered, self._ends = True, now + seconds
        self._queue_ends = self._ends + backlog
        self._loopback.reader_talks_for(backlog + seconds * READER_DOUBT)

    def stop(self) -> None:
        """Stop the reader only if it is still reading our text. Later it may be echoing a key."""
        if self.is_busy or self._loopback.reader_talking():
            self._send(messages.FallSilent())
            self._fall_silent(surely=self._stops)

    def _goes_on(self) -> None:
        """The reader has taken the text or is still saying it, perhaps later than estimated."""
        self._is_offered = False
        if self.seconds_left < 2 * READER_START:
            self._ends = time.perf_counter() + 2 * READER_START
            self._loopback.reader_talks_for(max(self._ends, self._queue_ends) - time.perf_counter())

    def _fall_silent(self, *, surely: bool) -> None:
        """The game goes on at once, but the microphone opens only if the reader has stopped."""
        self._is_offered, self._ends = False, 0.0
        if surely and self._loopback.reader_talking():
            self._queue_ends = 0.0
            self._loopback.reader_talks_for(READER_START)

    def _spawn(self) -> ChildProcess[messages.ReaderOrder, messages.ReaderNews]:
        return ChildProcess(messages.SCREEN_READER, "insist" if self.insist else "")

    def _received(self, news: messages.ReaderNews) -> None:
        match news:
            case messages.AwaitingConsent() if not self.problem:
                self.problem = messages.CONSENT_NEEDED  # the child is saying this aloud
                self._loopback.reader_talks_for(seconds_to_say(self.problem, _SAY_RATE))
            case messages.ReaderFound(name, stops):
                self.state, self.name, self._stops = ChildState.READY, name, stops
            case Failure(fix):
                self._fall_silent(surely=self._stops and self._is_offered)  # the text was refused
                self._break(fix)
            case messages.ReaderProgress(take, finished=False):
                self.problem = None
                if take == self._take and self._ends:
                    self._goes_on()
            case messages.ReaderProgress(take, finished=True) if take == self._take:
                self._fall_silent(surely=True)

    def _lost(self, reason: str) -> None:
        self._fall_silent(surely=False)
        self._break("")

    def _break(self, fix: str) -> None:
        if self.state is ChildState.BROKEN:
            self.name = ""  # it has not been found again, so it has gone
            return
        self.state = ChildState.BROKEN
        if fix:
            self.problem = f"I can't reach your screen reader, so I use my own voice: {fix}."
        elif self.name or self.problem:  # it had been found, or was waiting for consent
            self.problem = _READER_LOST
        elif self.insist:
            self.problem = "No screen reader is running, so I use my own voice until one is."
        else:
            self.close()


class Voice(Supervisor[RenderText, messages.VoiceNews]):
    """The system's voice or, given a model, Piper's.

    It renders one piece of text at a time: first those needed now, then those expected soon.
    """

    recovery = "The voice is back."

    def __init__(self, post: Post, piper_model: Path | None = None) -> None:
        super().__init__(post, silence=15.0 if piper_model else 4.0)
        self.piper_model = piper_model
        self.voices: dict[str, str] = {}
        self.last_failure = ""  # why the last child was lost
        self.cause = ""  # why the engine can't work, in its library's words
        self._name, self._rate = "", 0
        self._memory = LRUCache[RenderText, bytes](_MEMORY_BYTES, getsizeof=len)
        self._disk = DiskCache(paths.data_dir() / "speech-cache") if piper_model else None
        self._needed: list[str] = []
        self._expected: list[str] = []
        self._greeting: set[str] = set()  # the pieces that were needed before the engine was ready
        self._rendering: RenderText | None = None
        self._store_on_disk = False
        self._failures = 0  # in a row
        self.supervise()

    def choose(self, name: str, rate: int) -> None:
        self._name, self._rate = name, rate

    def clip(self, piece: str) -> bytes | None:
        """The piece as a sound file, or None if it has not been rendered yet."""
        key = RenderText(piece, self._name, self._rate)
        clip = self._memory.get(key)
        if clip is None and self._disk and (clip := self._disk.get(key)):
            self._memory[key] = clip
        return clip

    def need(self, pieces: Sequence[str]) -> None:
        self._needed = list(pieces)
        if self.state is ChildState.STARTING and not self._failures:
            self._greeting.update(pieces)
        self._render_next()

    def expect(self, pieces: Sequence[str]) -> None:
        self._expected = list(dict.fromkeys([*pieces, *self._expected]))[:_MOST_AHEAD]
        self._render_next()

    def _render_next(self) -> None:
        while self.state is ChildState.READY and self._rendering is None:
            if not (waiting := self._needed or self._expected):
                return
            # Only the greeting and expected pieces go to disk, so that chat never does.
            self._store_on_disk = waiting[0] in self._greeting or waiting[0] in self._expected
            if self.clip(piece := waiting.pop(0)) is None:
                self._rendering = RenderText(piece, self._name, self._rate)
                self._send(self._rendering)

    def _spawn(self) -> ChildProcess[RenderText, messages.VoiceNews]:
        return ChildProcess(messages.VOICE, str(self.piper_model or ""))

    def _received(self, news: messages.VoiceNews) -> None:
        match news:
            case messages.EngineReady(voices):
                self.state, self.voices = ChildState.READY, voices
            case Failure(fix, cause):
                self.cause = cause
                self._break(fix)
            case bytes(clip) if self._rendering:
                self._memory[self._rendering] = clip
                if self._disk and self._store_on_disk:
                    self._disk.put(self._rendering, clip)
                self._rendering, self._failures, self.problem = None, 0, None

    def _lost(self, reason: str) -> None:
        self._rendering, self._expected, self.last_failure = None, [], reason
        self._failures += 1
        if self._failures == 1:
            self.state, self.problem = ChildState.STARTING, "The voice stopped. I am restarting it."
        else:
            self._break("it keeps failing. Run voice99 doctor to see why")

    def _break(self, fix: str) -> None:
        self.state = ChildState.BROKEN
        self.problem = f"{_NO_PIPER if self.piper_model else _NO_VOICE}: {fix}."


def piper_models() -> dict[str, Path]:
    """The installed Piper voices, each under a name that can be said, such as "Piper ljspeech"."""
    found = {}
    for model in models.installed("piper"):
        _, *rest = model.stem.split("-")  # language, name, quality
        found[f"Piper {rest[0] if rest else model.stem}"] = model
    return found


def missing_voice(wanted: str, names: Iterable[str]) -> str | None:
    """What to tell the player if the voice setting matches none of `names`."""
    if not wanted.strip() or best_name(wanted, names):
        return None
    fix = 'ask the game for "a nicer voice"' if "piper" in wanted.casefold() else "choose another"
    return f"There is no voice called {wanted}, so I use the default one: {fix}."


class DiskCache:
    """WAV files that outlast a game. A full disk or a damaged file only costs time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._room = 0  # bytes that can be added before the folder has to be measured again

    def get(self, key: RenderText) -> bytes | None:
        path = self._path(key)
        try:
            clip = path.read_bytes()
        except OSError:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        is_whole = clip[:4] == b"RIFF" and int.from_bytes(clip[4:8], "little") == len(clip) - 8
        return clip if is_whole else None

    def put(self, key: RenderText, clip: bytes) -> None:
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if len(clip) > self._room:
                self._make_room()
            self._path(key).write_bytes(clip)
            self._room -= len(clip)

    def _make_room(self) -> None:
        files = [(path.stat(), path) for path in self._folder.glob("*.wav")]
        kept = 0
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            if kept + status.st_size > _DISK_BYTES * 0.8:
                path.unlink(missing_ok=True)
            else:
                kept += status.st_size
        self._room = _DISK_BYTES - kept

    def _path(self, key: RenderText) -> Path:
        import hashlib  # only Piper needs it, and it would slow every launch

        digest = hashlib.sha256(f"{key.voice}\n{key.rate}\n{key.text}".encode()).hexdigest()
        return self._folder / f"{_DISK_FORMAT}-{digest[:32]}.wav"
