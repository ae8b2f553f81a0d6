"""The seat file, which keeps a player's token so that they can rejoin after a restart."""

import contextlib
import os
import time
from pathlib import Path

from filelock import FileLock
from msgspec import Struct
from msgspec.structs import replace

from voice99 import paths
from voice99.online.client.mirror import Place
from voice99.online.wire.protocol import key_of, new_token
from voice99.player.names import alike, player_key
from voice99.table import codec

_KEPT_SECONDS = 24 * 3600
_LARGEST_FILE = 16 * 1024


class SavedSeat(Struct, frozen=True):
    token: str
    code: str
    name: str  # as the player gave it
    room_id: str = ""  # empty until the room has welcomed them; nothing is written before that
    urls: tuple[str, ...] = ()  # the host's address, then those of the players who could take over
    new_name: str | None = None  # if they changed it in the room; either name finds the seat
    called: str = ""  # the room's name for them
    removed: bool = False
    place: Place | None = None  # so that they get the chat that they missed, and no other

    def is_for(self, name: str) -> bool:
        """Only the same name opens a seat, as Anne may be Ann's sister. A ban covers like names."""
        names = [self.name, *filter(None, (self.new_name, self.called))]
        if self.removed:
            return any(alike(name, each) for each in names)
        return player_key(name) in map(player_key, names)


class SeatFile:
    """A token and its file. The file is locked while in use, so players can share a data folder.

    Disk errors are ignored. They only stop the player from rejoining after a restart.
    """

    def __init__(self, saved: SavedSeat) -> None:
        self.saved, self.token = saved, saved.token
        self._path = _folder() / f"{key_of(self.token)}.json"
        self._lock = FileLock(self._path.with_suffix(".lock"), blocking=False, mode=0o600)

    @classmethod
    def for_room(cls, code: str, name: str) -> "SeatFile":
        """The seat file for this name and room, or a new one if it is missing or in use.

        A player who gives no name gets this computer's seat in the room, if it has only one.
        """
        seats = [saved for saved in _saved_seats() if saved.code == code]
        if name or len(seats) > 1:
            seats = [saved for saved in seats if saved.is_for(name)]
        # Cy's own seat comes before that of "Cy the second", which Cy took from a second window.
        key = player_key(name)
        seats.sort(key=lambda each: (player_key(each.name) != key, player_key(each.called) != key))
        for saved in seats:
            found = cls(saved)
            with contextlib.suppress(OSError):
                found._lock.acquire()
                return found
        return cls(SavedSeat(new_token(), code, name))

    def note(self, **facts: object) -> None:
        """Change some fields of the `SavedSeat`."""
        before, self.saved = self.saved, replace(self.saved, **facts)
        if self.saved != before and self.saved.room_id:
            self._write()

    def _write(self) -> None:
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            draft = self._path.with_suffix(".new")
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(codec.pack(self.saved))
            draft.replace(self._path)

    def release(self, *, for_good: bool = False) -> None:
        with contextlib.suppress(OSError):
            if for_good:
                self._path.unlink(missing_ok=True)
            self._lock.release()
            if for_good:
                self._path.with_suffix(".lock").unlink(missing_ok=True)


def _folder() -> Path:
    return paths.data_dir() / "seats"


def _saved_seats() -> list[SavedSeat]:
    """The saved seats, newest first. Files that are more than a day old are deleted."""
    found = []
    for path in _folder().glob("*.json"):
        with contextlib.suppress(OSError, codec.MalformedError):
            status = path.stat()
            if status.st_size > _LARGEST_FILE or not path.is_file():
                continue
            saved = codec.unpack(path.read_bytes(), SavedSeat)
            if time.time() - status.st_mtime > _KEPT_SECONDS:
                path.unlink()
                path.with_suffix(".lock").unlink(missing_ok=True)
            elif path.stem == key_of(saved.token):
                found.append((status.st_mtime, saved))
    return [saved for _, saved in sorted(found, key=lambda pair: -pair[0])]
