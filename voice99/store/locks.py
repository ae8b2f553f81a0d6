"""Keeps running copies of the game out of each other's way.

The system frees a lock when its process ends, however it ends. Where no lock can be made, as in
a read-only folder, the game goes on without one. `filelock` is slow to import, so it is loaded
only when the first lock is needed.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import FileLock

_SECONDS_TO_WAIT = 5.0


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns with other copies at a short job. Raises `TimeoutError` if no turn comes."""
    lock = _acquire(path, _SECONDS_TO_WAIT)
    try:
        yield
    finally:
        lock.release()


class Claims:
    """The things that this copy has to itself for a long time. Each is named by a lock file."""

    def __init__(self) -> None:
        self.held: dict[Path, FileLock] = {}

    def take(self, path: Path) -> bool:
        """Claim `path`. Returns False if another running copy has it."""
        try:
            if path not in self.held and (lock := _acquire(path, 0)).is_locked:
                self.held[path] = lock
        except TimeoutError:
            return False
        return True

    def is_elsewhere(self, path: Path) -> bool:
        """Whether another running copy has `path`."""
        return path not in self.held and self.is_taken(path)

    def is_taken(self, path: Path) -> bool:
        """Whether any running copy has `path`, this one included."""
        if path in self.held or not self.take(path):
            return True
        self.release(path)
        return False

    def release(self, path: Path) -> None:
        if lock := self.held.pop(path, None):
            with suppress(OSError):
                path.unlink()  # while we hold it, or it might be another copy's by then
            lock.release()

    def close(self) -> None:
        for path in list(self.held):
            self.release(path)


def _acquire(path: Path, seconds: float) -> "FileLock":
    from filelock import FileLock, Timeout

    # The fallback is a lock that lasts as long as its file, and so could outlive a crash.
    lock = FileLock(path, thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire(seconds, poll_interval=0.005)
    except Timeout:
        raise TimeoutError("another copy of the game is using it") from None
    except OSError:
        pass  # no lock can be made here
    return lock
