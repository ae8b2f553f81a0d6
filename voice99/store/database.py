"""The SQLite file of games and statistics: its layout, its transactions, and its faults.

`archive` decides what goes into the tables. A file of version 1 is used as it is, and never
upgraded: an earlier release that was still running, or was run again, would move an upgraded file
aside. Version 1 also has running totals, which are ignored, and may lack the newer tables.
"""

import itertools
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import TypeVar

from voice99 import paths
from voice99.store.locks import locked
from voice99.store.text_file import reason

VERSION = 2
APPLICATION_ID = int.from_bytes(b"V099")

_LAYOUT = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE flags (name TEXT PRIMARY KEY);
CREATE TABLE players (player TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE saves (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, player TEXT NOT NULL,
    game BLOB NOT NULL, checksum INTEGER NOT NULL
);
CREATE TABLE results (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, player TEXT NOT NULL,
    rules TEXT NOT NULL, opponents TEXT NOT NULL, won INTEGER NOT NULL,
    milestones INTEGER NOT NULL, sums_asked INTEGER NOT NULL, sums_right INTEGER NOT NULL,
    online INTEGER NOT NULL, day TEXT NOT NULL DEFAULT CURRENT_DATE,
    UNIQUE (id, player)
);
COMMIT;
"""

_OUTSIDE_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program is using it",
}
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # a table or a column has gone
    sqlite3.SQLITE_CONSTRAINT,
)

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]


class UnavailableError(Exception):
    """The file is out of reach for now. The text is a clause: "the disk is full"."""


class UnreadableError(Exception):
    """The file is not one that we can use. The text is "damaged" or "from a newer version"."""


def path() -> Path:
    return paths.data_dir() / "games.sqlite3"


def transact(work: Work[T], tell: Callable[[str], None]) -> T:
    """Do `work` in one durable transaction, or raise `UnavailableError`.

    Copies of the game take turns, and none holds the file open between turns. So any of them
    may move an unreadable file aside, `tell` the player, and start another.
    """
    try:
        path().parent.mkdir(parents=True, exist_ok=True)
        with locked(path().with_suffix(".lock")):
            try:
                return _attempt(work)
            except UnreadableError as error:
                kept = _keep_aside()
                tell(f"The file of games and statistics is {error}. It is kept as {kept}.")
            return _attempt(work)
    except OSError as error:
        raise UnavailableError(reason(error)) from None
    except UnreadableError:  # even the new file
        raise UnavailableError("the disk is failing") from None


def examine() -> None:
    """Check the whole file, and raise any fault that `transact` would meet. Nothing is moved."""

    def check(db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise UnreadableError("damaged")

    if path().exists():
        _attempt(check)


def has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


def unused_name(stem: str, suffix: str) -> Path:
    """A dated name in the data folder, for something unreadable that is to be kept."""
    names = (f"{stem}-{date.today()}-{number}{suffix}" for number in itertools.count(1))
    return next(place for name in names if not (place := paths.data_dir() / name).exists())


def _attempt(work: Work[T]) -> T:
    try:
        with closing(sqlite3.connect(path(), isolation_level=None)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the cache
            _check_layout(db)
            db.execute("BEGIN")
            outcome = work(db)
            db.execute("COMMIT")
            return outcome
    except UnicodeDecodeError:  # raised when SQLite's error message quotes damaged bytes
        raise UnreadableError("damaged") from None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE:
            raise UnreadableError("damaged") from None
        raise UnavailableError(_OUTSIDE_CAUSES.get(code, str(error))) from None


def _check_layout(db: sqlite3.Connection) -> None:
    """Make the tables in an empty file, and refuse a file that is newer or not ours."""
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise UnreadableError("from a newer version")
    if (owner, version) == (0, 0) and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        db.executescript(_LAYOUT)
    elif owner != APPLICATION_ID or version < 1:
        raise UnreadableError("damaged")


def _keep_aside() -> Path:
    kept = unused_name("games-kept", path().suffix)
    for companion in ("-journal", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path()}{companion}").rename(f"{kept}{companion}")
    return path().rename(kept)
