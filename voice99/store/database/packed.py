"""Unfinished games and progress at sums, inside a transaction. Each is JSON with a checksum.

The table for progress is made at the first sum, and the file's version stays as it is. Release
0.1.0 would move a file of another version aside, but it passes over a table that it does not know.
"""

import zlib
from collections.abc import Callable
from sqlite3 import Connection
from typing import TypeVar

from voice99.bots import LEVELS
from voice99.game.additions import NEWEST_FORMAT, format_for
from voice99.learning.levels import LEVEL_NUMBERS
from voice99.player.progress import Progress
from voice99.store.database import unused_name
from voice99.store.database.results import enrol, player_key
from voice99.table.solo import SoloTable

T = TypeVar("T")
_PROGRESS_FORMAT = 1
_PROGRESS_LAYOUT = """
CREATE TABLE IF NOT EXISTS progress (
    player TEXT PRIMARY KEY, learned BLOB NOT NULL, checksum INTEGER NOT NULL
)
"""


def put_game(db: Connection, table: SoloTable, player: str) -> None:
    """It becomes the player's newest."""
    db.execute(
        "INSERT INTO saves (id, player, game, checksum) VALUES (?, ?, ?, ?)",
        (table.id, player_key(player), *_packed(table, format_for(table.game.rules))),
    )


def delete_game(db: Connection, game_id: str) -> None:
    db.execute("DELETE FROM saves WHERE id = ?", (game_id,))


def games(db: Connection, player: str | None, holding: bytes = b"") -> list[tuple[int, str]]:
    """Each game's row and id, newest first. With None for `player`, everybody's."""
    return db.execute(
        "SELECT number, ifnull(CAST(id AS TEXT), '') FROM saves"
        " WHERE (:player IS NULL OR player = :player)"
        " AND (NOT length(:part) OR instr(game, :part)) ORDER BY number DESC",
        {"player": None if player is None else player_key(player), "part": holding},
    ).fetchall()


def load_game(db: Connection, number: int, tell: Callable[[str], None]) -> SoloTable | None:
    """A game that can't be played is moved to a file of its own, and the player is told."""
    query = "SELECT ifnull(CAST(game AS BLOB), x''), checksum FROM saves WHERE number = ?"
    row = db.execute(query, (number,)).fetchone() or (b"", 0)
    found = _unpacked(row, SoloTable, NEWEST_FORMAT, _has_known_bots)
    if not isinstance(found, str):
        return found
    (kept := unused_name("game-kept", ".json")).write_bytes(row[0])
    db.execute("DELETE FROM saves WHERE number = ?", (number,))
    tell(f"A saved game is {found}. It is kept as {kept}.")
    return None


def put_progress(db: Connection, name: str, progress: Progress) -> None:
    db.execute(_PROGRESS_LAYOUT)
    row = (enrol(db, name), *_packed(progress, _PROGRESS_FORMAT))
    db.execute("INSERT OR REPLACE INTO progress VALUES (?, ?, ?)", row)


def load_progress(db: Connection, name: str, tell: Callable[[str], None]) -> Progress:
    """Progress that can't be read is moved to a file of its own, and the player is told."""
    query = "SELECT ifnull(CAST(learned AS BLOB), x''), checksum FROM progress WHERE player = ?"
    row = db.execute(query, (player_key(name),)).fetchone() if _has_progress(db) else None
    if row is None:
        return Progress()
    found = _unpacked(row, Progress, _PROGRESS_FORMAT, lambda each: each.level in LEVEL_NUMBERS)
    if not isinstance(found, str):
        return found
    (kept := unused_name("progress-kept", ".json")).write_bytes(row[0])
    db.execute("DELETE FROM progress WHERE player = ?", (player_key(name),))
    tell(f"The progress at sums is {found}, so it starts afresh. It is kept as {kept}.")
    return Progress()


def learners(db: Connection) -> list[str]:
    query = "SELECT CAST(name AS TEXT) FROM players JOIN progress USING (player)"
    return [name for (name,) in db.execute(query)] if _has_progress(db) else []


def _has_progress(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'progress'").fetchone())


def _has_known_bots(table: SoloTable) -> bool:
    return all(seat.bot in (None, *LEVELS) for seat in table.seats)


def _packed(value: object, version: int) -> tuple[bytes, int]:
    from voice99.table import codec  # slow to import, and a first start has no need of it

    data = codec.pack(value, version=version)
    return data, zlib.crc32(data)


def _unpacked(
    row: tuple[bytes, int], kind: type[T], newest: int, is_known: Callable[[T], bool]
) -> T | str:
    """The value, or else what is wrong with it."""
    from voice99.table import codec

    try:
        value = codec.unpack(row[0], kind, newest=newest)
    except codec.NewerFormatError:
        return "from a newer version"
    except codec.MalformedError:
        return "damaged"
    if zlib.crc32(row[0]) != row[1]:
        return "damaged"
    return value if is_known(value) else "from a newer version"
