"""The database's columns that hold a whole value, as JSON with a version and a checksum."""

import zlib
from collections.abc import Callable
from sqlite3 import Connection
from typing import Generic, TypeVar

from msgspec import Struct

from voice99.bots import EVERY_LEVEL
from voice99.bots.ladder import RIVAL_BY_LEVEL
from voice99.game.rules import NEWEST_FORMAT
from voice99.learning.levels import LEVEL_NUMBERS
from voice99.player.progress import Progress
from voice99.store import database
from voice99.table import codec
from voice99.table.contests import Score
from voice99.table.solo import Setup, SoloTable

T = TypeVar("T")


class JsonColumn(Struct, Generic[T], frozen=True):
    """A column that holds a value as JSON, with its CRC-32 in the column `checksum`."""

    table: str
    column: str
    kind: type[T]
    format: int
    is_known: Callable[[T], bool]  # false if it needs a bot or a level of a later version
    kept_as: str  # a value that can't be read is moved to a file whose name begins with this
    notice: str  # what the player is then told, with a slot for the fault
    keys: str = "player TEXT PRIMARY KEY"  # the table's other columns, in case it must be made

    def put(self, db: Connection, value: T, *keys: str | None) -> None:
        """Store the value in place of any with the same key, as the newest row."""
        columns = f"{self.keys}, {self.column} BLOB NOT NULL, checksum INTEGER NOT NULL"
        db.execute(f"CREATE TABLE IF NOT EXISTS {self.table} ({columns})")
        data = codec.pack(value, version=self.format)
        row = (*keys, data, zlib.crc32(data))
        db.execute(f"REPLACE INTO {self.table} VALUES ({', '.join('?' * len(row))})", row)

    def values(
        self, db: Connection, player: str, tell: Callable[[str], None], only: str = "TRUE"
    ) -> list[T]:
        """The values stored for the player with this key, oldest first. `only` is SQL."""
        query = f"SELECT rowid FROM {self.table} WHERE player = ? AND {only} ORDER BY rowid"
        rows = db.execute(query, (player,)).fetchall() if database.has_table(db, self.table) else []
        return [value for (rowid,) in rows if (value := self.load(db, rowid, tell))]

    def load(self, db: Connection, rowid: int, tell: Callable[[str], None]) -> T | None:
        """The value in that row. One that can't be used is moved to a file of its own."""
        row = f"FROM {self.table} WHERE rowid = {rowid}"
        query = f"SELECT ifnull(CAST({self.column} AS BLOB), x''), checksum {row}"
        data, checksum = db.execute(query).fetchone() or (b"", 0)
        try:
            value = codec.unpack(data, self.kind, newest=self.format)
            is_intact = zlib.crc32(data) == checksum
            if is_intact and self.is_known(value):
                return value
        except codec.MalformedError as error:
            is_intact = isinstance(error, codec.NewerFormatError)
        (kept := database.unused_name(self.kept_as, ".json")).write_bytes(data)
        db.execute(f"DELETE {row}")
        fault = "from a newer version" if is_intact else "damaged"
        tell(f"{self.notice.format(fault)} It is kept as {kept}.")
        return None


GAMES = JsonColumn(
    table="saves",
    column="game",
    kind=SoloTable,
    format=NEWEST_FORMAT,
    is_known=lambda table: all(seat.bot in (None, *EVERY_LEVEL) for seat in table.seats),
    kept_as="game-kept",
    notice="A saved game is {}.",
)
PROGRESS = JsonColumn(
    table="progress",
    column="learned",
    kind=Progress,
    format=1,
    is_known=lambda progress: progress.level in LEVEL_NUMBERS,
    kept_as="progress-kept",
    notice="The progress at sums is {}, so it starts afresh.",
)
LAST_TABLES = JsonColumn(
    table="last_tables",
    column="setup",
    kind=Setup,
    format=1,
    is_known=lambda setup: set(setup.opponents) <= set(EVERY_LEVEL),
    kept_as="table-kept",
    notice="Your last table is {}.",
)
SCORES = JsonColumn(
    table="scores",
    column="score",
    kind=Score,
    format=1,
    is_known=lambda score: score.rival in RIVAL_BY_LEVEL,
    kept_as="score-kept",
    notice="The score of one game is {}, so it is left out.",
    keys="id TEXT PRIMARY KEY, player TEXT NOT NULL",
)
