"""Locks between running copies. The system lets go of them when a process ends, however it ends.

`filelock` would not do. Every start takes a lock, and importing it costs 40 ms. On Windows it
locks a file's first byte, which would keep readers out of a record, and would not keep out a copy
of the first release, which locks the byte that we do.
"""

import errno
import hashlib
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from voice99 import paths

_PATIENCE = 5.0  # seconds

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        # Windows keeps readers out of locked bytes, so lock one far past the end.
        position = os.lseek(descriptor, 0, os.SEEK_CUR)
        os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        finally:
            os.lseek(descriptor, position, os.SEEK_SET)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def try_lock(descriptor: int) -> bool:
    """Lock an open file until it is closed. False if another copy holds it."""
    try:
        _lock(descriptor)
    except OSError as error:
        # Any other error is a file system without locks, which must not stop the game.
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns with other copies at a short job. `path` is an empty file kept for the purpose."""
    deadline = time.monotonic() + _PATIENCE
    with path.open("ab") as file:
        while not try_lock(file.fileno()):
            if time.monotonic() > deadline:
                raise TimeoutError("another copy of the game is using it")
            time.sleep(0.005)
        yield


class GameLocks:
    """The games that this copy has. Use it inside transactions, where copies take turns."""

    def __init__(self) -> None:
        self.held: dict[str, BinaryIO] = {}

    def take(self, game_id: str) -> bool:
        """False if another running copy has the game."""
        if game_id in self.held:
            return True
        path = paths.data_dir() / "playing" / hashlib.sha256(game_id.encode()).hexdigest()[:32]
        try:
            path.parent.mkdir(exist_ok=True)
            file = path.open("ab")
        except OSError:
            return True  # where nothing can be written, nobody's game can be harmed
        if not try_lock(file.fileno()):
            file.close()
            return False
        self.held[game_id] = file
        return True

    def is_elsewhere(self, game_id: str) -> bool:
        """Whether another running copy has the game."""
        if game_id in self.held:
            return False
        is_free = self.take(game_id)
        self.release(game_id)
        return not is_free

    def release(self, *game_ids: str) -> None:
        for game_id in game_ids:
            if file := self.held.pop(game_id, None):
                file.close()
                with suppress(OSError):
                    Path(file.name).unlink()
