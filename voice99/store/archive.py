"""Keeps saved games, results and progress at sums in the database.

No fault of the disk or the file stops the game. The player is told once, and whatever could not
be written is tried again with the next write.
"""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from sqlite3 import Connection
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from voice99 import paths
from voice99.bots import LEVELS
from voice99.game.events import Event, Played
from voice99.game.moves import Cause
from voice99.learning.levels import LEVEL_NUMBERS
from voice99.player.names import player_key
from voice99.player.progress import Progress, Result, Statistics, Tally
from voice99.store import database
from voice99.store.database import Work
from voice99.store.locks import Claims
from voice99.table import codec
from voice99.table.solo import SoloTable
from voice99.text.printable import tidy

T = TypeVar("T")
Change = Callable[[Progress], Progress]

_UNDER_WAY = "under way: "  # in the table `flags`, before the id of an undecided online game


class Archive:
    """Reads and writes the database, for one thread at a time. Faults go into `notices`.

    A running copy claims the offline game that it is playing, so that no other copy takes it up.
    It also claims each online game that is under way. Claims change only inside transactions,
    where copies take turns.
    """

    def __init__(self) -> None:
        self._claims = Claims()
        self._playing = ""  # the id of the offline game that was claimed last
        self._notices: list[str] = []
        self.obstacle = ""  # why the file was last out of reach, if it ever was
        self._unwritten: dict[str, Work[object]] = {}  # the latest write about each subject
        self._unlearned: list[tuple[str, Change]] = []  # each with its player's name

    def notices(self) -> list[str]:
        """Sentences for the player. Each is given once."""
        notices, self._notices = self._notices, []
        return notices

    def first_start(self) -> bool:
        """True only once, and only for someone who has not played."""

        def mark(db: Connection) -> bool:
            seen = "SELECT 1 FROM flags UNION SELECT 1 FROM saves UNION SELECT 1 FROM results"
            if is_first := db.execute(seen).fetchone() is None:
                db.execute("INSERT INTO flags VALUES ('started')")
            return is_first

        return self._transact(mark, False)

    def close(self) -> None:
        """Write whatever is waiting, and leave this copy's saved game for another to go on with."""
        if self._unwritten or self._claims.held:
            self._write("close", lambda _: self._claims.close())
        self._claims.close()  # even if the write failed

    # Offline games

    def save(self, table: SoloTable, player: str) -> bool:
        """Keep the game as it stands, and say whether it is on disk to go on with.

        Each person who has won or is out gets a result. An undo takes that result back.
        """

        def put(db: Connection) -> None:
            self._claim(table.id)
            db.execute("DELETE FROM results WHERE id = ?", (table.id,))
            _delete_game(db, table.id)
            for seat in filter(table.is_decided_for, table.people):
                put_result(db, _result_of(table, seat, player))
            if not table.decided:
                row = (table.id, player_key(player), *_GAMES.pack(table))
                db.execute("INSERT INTO saves VALUES (NULL, ?, ?, ?, ?)", row)

        written = self._write(table.id, put)
        return not table.decided and (written or self.holds(table, player))

    def holds(self, table: SoloTable, player: str) -> bool:
        """Whether this very position is on disk."""
        return self._read(lambda db: table in self._free_games(db, player), False)

    def saved_games(self, player: str) -> list[SoloTable]:
        """The player's saved games that no other running copy has, newest first."""
        return self._read(lambda db: list(self._free_games(db, player)), [])

    def unfinished(self, player: str, game_id: str | None = None) -> SoloTable | None:
        """Claim the saved game with this id, or the newest if no id is given."""

        def take(db: Connection) -> SoloTable | None:
            for table in self._free_games(db, player):
                if game_id in (None, table.id):
                    self._claim(table.id)
                    return table
            return None

        return self._read(take, None)

    def discard(self, game_id: str) -> bool:
        """Forget a saved game, as neither a win nor a loss. Say whether it has gone."""

        def delete(db: Connection) -> None:
            if not self._claims.is_elsewhere(_lock_of(game_id)):
                _delete_game(db, game_id)
                self._claims.release(_lock_of(game_id))

        def is_gone(db: Connection) -> bool:
            return not db.execute("SELECT 1 FROM saves WHERE id = ?", (game_id,)).fetchone()

        return self._write(game_id, delete) and self._read(is_gone, False)

    def discard_unplayed(self, player: str, keeping: str) -> None:
        """Forget the player's other saved games in which no person has made a play."""

        def delete(db: Connection) -> None:
            # Nearly every game with a play has an undo point, and so need not be decoded.
            for table in self._free_games(db, player, containing=b'"checkpoint":null'):
                if table.id != keeping and not table.person_has_played:
                    _delete_game(db, table.id)

        self._transact(delete, None)

    def _claim(self, game_id: str) -> None:
        if game_id != self._playing:  # a copy plays one offline game at a time
            self._claims.release(_lock_of(self._playing))
        self._playing = game_id
        self._claims.take(_lock_of(game_id))

    def _free_games(
        self, db: Connection, player: str, containing: bytes = b""
    ) -> Iterator[SoloTable]:
        query = (
            "SELECT number, ifnull(CAST(id AS TEXT), '') FROM saves WHERE player = :player"
            " AND (NOT length(:part) OR instr(game, :part)) ORDER BY number DESC"
        )
        rows = db.execute(query, {"player": player_key(player), "part": containing})
        for number, game_id in rows.fetchall():
            is_free = not self._claims.is_elsewhere(_lock_of(game_id))
            if is_free and (table := _GAMES.load(db, number, self._notices.append)):
                yield table

    # Results

    def add_result(self, result: Result, *, under_way: bool = False) -> None:
        """Count an online game, in place of anything counted for it before.

        One that is `under_way` is left out of the statistics for as long as this copy runs.
        """

        def add(db: Connection) -> None:
            put_result(db, result)
            if under_way:
                self._claims.take(_lock_of(result.id))
                db.execute("INSERT OR IGNORE INTO flags VALUES (?)", (_UNDER_WAY + result.id,))
            else:
                self._no_longer_under_way(db, result.id)

        self._write(f"{result.id} {result.player}", add)

    def remove_result(self, game_id: str) -> None:
        def remove(db: Connection) -> None:
            db.execute("DELETE FROM results WHERE id = ?", (game_id,))
            self._no_longer_under_way(db, game_id)

        self._write(f"remove {game_id}", remove)

    def _no_longer_under_way(self, db: Connection, game_id: str) -> None:
        self._claims.release(_lock_of(game_id))
        db.execute("DELETE FROM flags WHERE name = ?", (_UNDER_WAY + game_id,))

    def milestones_in(self, game_id: str) -> int:
        """How many milestones are counted so far for an online game."""
        query = "SELECT total(milestones) FROM results WHERE id = ?"
        return self._read(lambda db: int(db.execute(query, (game_id,)).fetchone()[0]), 0)

    def stats(self, player: str) -> Statistics:
        return self._read(lambda db: _count(db, player, self._counted(db)), Statistics(player))

    def players(self) -> list[str]:
        """Everyone who has a result or some progress. The unnamed player is ""."""

        def names(db: Connection) -> list[str]:
            learners = "UNION SELECT player FROM progress" if database.has_progress(db) else ""
            query = f"""
                SELECT CAST(name AS TEXT) FROM players WHERE player IN
                (SELECT player FROM {self._counted(db)} {learners}) ORDER BY player"""
            return [name for (name,) in db.execute(query)]

        return self._read(names, [])

    def _counted(self, db: Connection) -> str:
        """SQL for the results that count, which are all but the games that are still going on."""
        ids = f"SELECT replace(name, '{_UNDER_WAY}', '') FROM flags"
        flagged = db.execute(f"SELECT number, id FROM results WHERE id IN ({ids})")
        running = [str(row) for row, game in flagged if self._claims.is_taken(_lock_of(game))]
        return f"(SELECT * FROM results WHERE number NOT IN ({', '.join(running)}))"

    # Progress at sums

    def progress(self, player: str) -> Progress:
        """The player's progress, including any changes that are not on disk yet."""
        progress = self._read(partial(self._stored_progress, player=player), Progress())
        for learner, change in self._unlearned:
            if player_key(learner) == player_key(player):
                progress = change(progress)
        return progress

    def learn(self, player: str, change: Change, *, with_next_save: bool = False) -> None:
        """Apply `change` to whatever is on disk when it is written, so two copies lose nothing."""
        self._unlearned.append((player, change))
        if not with_next_save:
            self._write("progress", lambda _: None)

    def _stored_progress(self, db: Connection, player: str) -> Progress:
        query = "SELECT rowid FROM progress WHERE player = ?"
        row = database.has_progress(db) and db.execute(query, (player_key(player),)).fetchone()
        return (row and _PROGRESS.load(db, row[0], self._notices.append)) or Progress()

    # Transactions

    def _write(self, subject: str, work: Work[object]) -> bool:
        """Do `work`, after every write that is still waiting. Say whether it all succeeded."""

        def write_all(db: Connection) -> bool:
            for unwritten in self._unwritten.values():
                unwritten(db)
            for player, change in self._unlearned:
                db.execute(database.CREATE_PROGRESS)
                progress = change(self._stored_progress(db, player))
                row = (_enrol(db, player), *_PROGRESS.pack(progress))
                db.execute("INSERT OR REPLACE INTO progress VALUES (?, ?, ?)", row)
            return True

        self._unwritten.pop(subject, None)  # so that it goes to the end of the queue
        self._unwritten[subject] = work
        if self._transact(write_all, False):
            self._unwritten.clear()
            self._unlearned.clear()
        return not self._unwritten

    def _read(self, work: Work[T], otherwise: T) -> T:
        """Like `_transact`, but it does not make the file if there is none."""
        with suppress(OSError):
            if not database.path().exists():
                return otherwise
        return self._transact(work, otherwise)

    def _transact(self, work: Work[T], otherwise: T) -> T:
        try:
            return database.transact(work, self._notices.append)
        except database.UnavailableError as error:
            if not self.obstacle:
                place = database.path()
                self._notices.append(f"Games and statistics can't be saved in {place}: {error}.")
            self.obstacle = str(error)
            return otherwise


def _lock_of(game_id: str) -> Path:
    return paths.data_dir() / "playing" / hashlib.sha256(game_id.encode()).hexdigest()[:32]


def _delete_game(db: Connection, game_id: str) -> None:
    db.execute("DELETE FROM saves WHERE id = ?", (game_id,))


class _JsonColumn(Struct, Generic[T], frozen=True):
    """A column that holds a value as JSON, with its CRC-32 in the column `checksum`."""

    table: str
    column: str
    kind: type[T]
    format: int
    is_known: Callable[[T], bool]  # false if it needs a bot or a level of a later version
    kept_as: str  # a value that can't be read is moved to a file whose name begins with this
    notice: str  # what the player is then told, with a slot for the fault

    def pack(self, value: T) -> tuple[bytes, int]:
        data = codec.pack(value, version=self.format)
        return data, zlib.crc32(data)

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


_GAMES = _JsonColumn(
    table="saves",
    column="game",
    kind=SoloTable,
    format=2,
    is_known=lambda table: all(seat.bot in (None, *LEVELS) for seat in table.seats),
    kept_as="game-kept",
    notice="A saved game is {}.",
)
_PROGRESS = _JsonColumn(
    table="progress",
    column="learned",
    kind=Progress,
    format=1,
    is_known=lambda progress: progress.level in LEVEL_NUMBERS,
    kept_as="progress-kept",
    notice="The progress at sums is {}, so it starts afresh.",
)


def milestones_of(seat: int, events: Iterable[Event]) -> int:
    """How many milestones that player hit in `events`. Making the limit exactly counts as one."""
    plays = (event for event in events if isinstance(event, Played) and event.seat == seat)
    return sum(play.outcome.cause in (Cause.LANDED, Cause.EXACT) for play in plays)


def _result_of(table: SoloTable, seat: int, player: str) -> Result:
    others = (each for number, each in enumerate(table.seats) if number != seat)
    return Result(
        id=table.id,
        player=table.names_of_people(player)[seat],
        rules=table.game.rules.name,
        opponents=tuple(each.bot or "person" for each in others),
        won=table.game.winner == seat,
        milestones=milestones_of(seat, table.history),
        sums_asked=table.all_sums[seat].asked,
        sums_right=table.all_sums[seat].right,
    )


def _enrol(db: Connection, name: str) -> str:
    """Give the player's key. If the player is new, remember how their name is spelled."""
    db.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (player_key(name), tidy(name)))
    return player_key(name)


def put_result(db: Connection, result: Result) -> None:
    """Store a result. If it replaces one, it keeps its number, and so its place in a streak."""
    row = asdict(result) | {"player": _enrol(db, result.player), "rules": tidy(result.rules)}
    row["opponents"] = " ".join(sorted(result.opponents))
    number = "(SELECT number FROM results WHERE id = :id AND player = :player)"
    columns, values = ", ".join(row), ", ".join(f":{column}" for column in row)
    db.execute(f"REPLACE INTO results (number, {columns}) VALUES ({number}, {values})", row)


def _count(db: Connection, name: str, results: str) -> Statistics:
    """Work out one player's statistics. `results` is the SQL for the rows that count."""
    player = (player_key(name),)
    by_rules: dict[str, Tally] = defaultdict(Tally)
    by_opponents: dict[str, Tally] = defaultdict(Tally)
    sums = f"""
        SELECT CAST(rules AS TEXT), CAST(opponents AS TEXT),
            count(), total(won), total(milestones), total(sums_asked), total(sums_right)
        FROM {results} WHERE player = ? GROUP BY rules, opponents"""
    for rules, opponents, *counts in db.execute(sums, player):
        tally = Tally(*map(int, counts))
        by_rules[rules] += tally
        for kind in set((opponents or "").split()):
            by_opponents[kind] += tally
    wins = db.execute(f"SELECT won FROM {results} WHERE player = ? ORDER BY number", player)
    streaks = [0] + [len(list(run)) if won else 0 for (won,), run in groupby(wins)]
    known = db.execute("SELECT name FROM players WHERE player = ?", player).fetchone()
    return Statistics(
        known[0] if known else tidy(name),
        overall=sum(by_rules.values(), Tally()),
        streak=streaks[-1],
        best_streak=max(streaks),
        by_rules=_most_played_first(by_rules),
        by_opponents=_most_played_first(by_opponents),
    )


def _most_played_first(tallies: dict[str, Tally]) -> dict[str, Tally]:
    return dict(sorted(tallies.items(), key=lambda item: (-item[1].games, str(item[0]))))
