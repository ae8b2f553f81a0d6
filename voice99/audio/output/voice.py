"""The game's own voices, as its process sees them: text goes in, and sound files come back.

Finished clips are cached in memory. Piper is slow, so its clips are also cached on disk.
"""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from voice99 import paths
from voice99.audio import models
from voice99.audio.child_process import ChildProcess, ChildState, Failure, Post, Supervisor
from voice99.audio.output import messages
from voice99.audio.output.messages import RenderText, VoiceNews
from voice99.text.english import best_name

_MOST_AHEAD = 40  # pieces; more would push one another out of the cache
_MEMORY_BYTES = 4_000_000  # about a minute and a half of speech
_DISK_BYTES = 60_000_000
_DISK_FORMAT = "1"

_NO_VOICE = "I have no voice, so the game goes on as text"
_NO_PIPER = "The Piper voice doesn't work, so I use the system's"


class Voice(Supervisor[RenderText, VoiceNews]):
    """The system's voice or, given a model, Piper's.

    It renders one piece of text at a time: first those needed now, then those expected soon.
    """

    recovery = "The voice is back."

    def __init__(self, post: Post, piper_model: Path | None = None) -> None:
        super().__init__(post, silence=15.0 if piper_model else 4.0)
        self.piper_model = piper_model
        self.names: list[str] = []
        self.last_failure = ""  # why the last child was lost
        self.cause = ""  # why the engine can't work, in its library's words
        self._name, self._rate = "", 0
        self._memory = MemoryCache()
        self._disk = DiskCache(paths.data_dir() / "speech-cache") if piper_model else None
        self._needed: list[str] = []
        self._expected: list[str] = []
        self._greeting: set[str] = set()  # the pieces that were needed before the engine was ready
        self._rendering: str | None = None  # the key of the clip that the child is making
        self._store_on_disk = False
        self._failures = 0  # in a row
        self.supervise()

    def choose(self, name: str, rate: int) -> None:
        self._name, self._rate = name, rate

    def clip(self, piece: str) -> bytes | None:
        """The piece as a sound file, or None if it has not been rendered yet."""
        key = self._key(piece)
        clip = self._memory.get(key)
        if clip is None and self._disk and (clip := self._disk.get(key)):
            self._memory.put(key, clip)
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
                self._rendering = self._key(piece)
                self._send(RenderText(piece, self._name, self._rate))

    def _key(self, piece: str) -> str:
        return f"{self._name}\n{self._rate}\n{piece}"

    def _spawn(self) -> ChildProcess[RenderText, VoiceNews]:
        return ChildProcess(messages.VOICE, str(self.piper_model or ""))

    def _received(self, news: VoiceNews) -> None:
        match news:
            case messages.EngineReady(voices):
                self.state, self.problem, self.names = ChildState.READY, None, voices
            case Failure(fix, cause):
                self.cause = cause
                self._break(fix)
            case bytes(clip) if self._rendering:
                self._memory.put(self._rendering, clip)
                if self._disk and self._store_on_disk:
                    self._disk.put(self._rendering, clip)
                self._rendering, self._failures = None, 0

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


def missing_voice(wanted: str, names: Sequence[str]) -> str | None:
    """What to tell the player if the voice setting matches none of `names`."""
    if not wanted.strip() or best_name(wanted, names):
        return None
    fix = "run voice99 models download piper" if "piper" in wanted.casefold() else "choose another"
    return f"There is no voice called {wanted}, so I use the default one: {fix}."


class MemoryCache:
    """Clips up to `limit` bytes in all. The one that was used longest ago is dropped first."""

    def __init__(self, limit: int = _MEMORY_BYTES) -> None:
        self._limit = limit
        self._clips: dict[str, bytes] = {}  # in the order of their last use

    def get(self, key: str) -> bytes | None:
        if key in self._clips:
            self._clips[key] = self._clips.pop(key)
        return self._clips.get(key)

    def put(self, key: str, clip: bytes) -> None:
        self._clips[key] = clip
        while sum(map(len, self._clips.values())) > self._limit and len(self._clips) > 1:
            del self._clips[next(iter(self._clips))]


class DiskCache:
    """WAV files that outlast a game. A full disk or a damaged file only costs time."""

    def __init__(self, folder: Path, limit: int = _DISK_BYTES) -> None:
        self._folder = folder
        self._limit = limit
        self._room = 0  # bytes that can be added before the folder has to be measured again

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            clip = path.read_bytes()
        except OSError:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        is_whole = clip[:4] == b"RIFF" and int.from_bytes(clip[4:8], "little") == len(clip) - 8
        return clip if is_whole else None

    def put(self, key: str, clip: bytes) -> None:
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
            if kept + status.st_size > self._limit * 0.8:
                path.unlink(missing_ok=True)
            else:
                kept += status.st_size
        self._room = self._limit - kept

    def _path(self, key: str) -> Path:
        import hashlib  # only Piper needs it, and it would slow every launch

        return self._folder / f"{_DISK_FORMAT}-{hashlib.sha256(key.encode()).hexdigest()[:32]}.wav"
