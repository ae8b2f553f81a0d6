"""Speech that has been made already, as the bytes of sound files. Both stores are bounded."""

import contextlib
import os
from collections import OrderedDict
from pathlib import Path

_MEMORY_BYTES = 4_000_000  # about a minute and a half of speech
_DISK_BYTES = 60_000_000
_FORMAT = "1"


class MemoryCache:
    """Drops what was used longest ago."""

    def __init__(self, limit: int = _MEMORY_BYTES) -> None:
        self._limit = limit
        self._size = 0
        self._clips: OrderedDict[str, bytes] = OrderedDict()

    def get(self, key: str) -> bytes | None:
        if key in self._clips:
            self._clips.move_to_end(key)
        return self._clips.get(key)

    def put(self, key: str, clip: bytes) -> None:
        self._size += len(clip) - len(self._clips.pop(key, b""))
        self._clips[key] = clip
        while self._size > self._limit and len(self._clips) > 1:
            self._size -= len(self._clips.popitem(last=False)[1])


class DiskCache:
    """WAV files that outlast a game. A full disk or a damaged file only costs time."""

    def __init__(self, folder: Path, limit: int = _DISK_BYTES) -> None:
        self._folder = folder
        self._limit = limit
        self._room = 0  # bytes that can be added before the folder needs another look

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            clip = path.read_bytes()
        except OSError:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return clip if _is_whole_wav(clip) else None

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
        import hashlib

        return self._folder / f"{_FORMAT}-{hashlib.sha256(key.encode()).hexdigest()[:32]}.wav"


def _is_whole_wav(clip: bytes) -> bool:
    return clip.startswith(b"RIFF") and int.from_bytes(clip[4:8], "little") == len(clip) - 8
