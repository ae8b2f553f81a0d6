"""Keeps the players, and their saved games, results and progress at sums, in the database.

No fault of the disk or the file stops the game. The player is told once, and whatever could not
be written is tried again with the next write.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from msgspec.structs import asdict

from voice99 import paths
from voice99.errors import UserError
from voice99.game.events import Event, Played
from voice99.game.moves import Cause
from voice99.player.names import player_key
from voice99.player.progress import Progress, Result, Statistics, Tally
from voice99.store import database
from voice99.store.columns import GAMES, LAST_TABLES, PROGRESS, SCORES, JsonColumn
from voice99.store.database import Work
from voice99.store.locks import Claims
from voice99.table.contests import Score, Standing, score_of, standing_after
from voice99.table.solo import Setup, SoloTable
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
        self.tell = self._notices.append
        self.obstacle = ""  # why the file was last out of reach, if it ever was
        self._unwritten: dict[str, Work[object]] = {}  # the latest write about each subject
        self._unlearned: list[tuple[str, Change]] = []  # each with its player's name

    def notices(self) -> list[str]:
        """Sentences for the player. Each is given once."""
        notices, self._notices[:] = self._notices[:], []
        return notices

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Add the message of any `UserError` to the notices, and go on."""
        try:
            yield
        except UserError as error:
            self.tell(str(error))

    @property
    def is_behind(self) -> bool:
        """Whether a fault keeps something from the disk, so that what is read may be outdated."""
        return bool(self.obstacle and self._unwritten)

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

    # Players

    def meet(self, name: str, table: Setup | None = None, *, with_next_save: bool = False) -> None:
        """Make this the most recent of the known players, and remember any `table` as theirs."""

        def put(db: Connection) -> None:
            key = _enrol(db, name)
            db.execute("REPLACE INTO players SELECT * FROM players WHERE player = ?", (key,))
            if table:
                LAST_TABLES.put(db, table, key)

        self._write(f"{'table' if table else 'player'} {name}", put, later=with_next_save)

    def known_players(self) -> list[str]:
        """Everyone who has played or given their name, the most recent first."""
        # Earlier releases kept no spelling for someone who had only saved a game.
        query = """
            SELECT ifnull(CAST(name AS TEXT), upper(substr(player, 1, 1)) || substr(player, 2))
            FROM (SELECT player FROM players UNION SELECT player FROM saves)
            LEFT JOIN players USING (player) WHERE player NOT NULL ORDER BY players.rowid DESC"""
        return self._read(lambda db: [name for (name,) in db.execute(query)], [])

    def has_record(self, player: str) -> bool:
        """Whether the player has a result, a score, a saved game of their own or some progress."""
        return bool(
            self.stats(player).overall.games
            or self.scores(player, unfinished=True)
            or any(len(table.people) == 1 for table in self.saved_games(player))
            or self.progress(player) != Progress()
        )

    def give_to(self, player: str) -> None:
        """Make all that was played with no name this player's."""

        def move(db: Connection) -> None:
            for table in ("saves", "results", "progress", "last_tables", "scores"):
                if database.has_table(db, table):
                    change = f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ''"
                    db.execute(change, (_enrol(db, player),))
            db.execute("DELETE FROM players WHERE player = ''")

        self._write("give", move)

    def last_table(self, player: str) -> Setup | None:
        return next(iter(self._values(LAST_TABLES, player)), None)

    # Offline games

    def save(self, table: SoloTable, player: str) -> bool:
        """Keep the game as it stands, and say whether it is on disk to go on with.

        Each person who has won or is out gets a result. An undo takes that result back.
        A contest always has a score, which counts once its saved game has gone. So giving it up or
        deleting it dodges no defeat.
        """

        def put(db: Connection) -> None:
            self._claim(table.id)
            db.execute("DELETE FROM results WHERE id = ?", (table.id,))
            _delete_game(db, table.id)
            for seat in filter(table.is_decided_for, table.people):
                put_result(db, _result_of(table, seat, player))
            if not table.decided:
                GAMES.put(db, table, None, table.id, player_key(player))
            if score := score_of(table):
                SCORES.put(db, score, table.id, player_key(player))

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
            if is_free and (table := GAMES.load(db, number, self.tell)):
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

    def scores(self, player: str, *, unfinished: bool = False) -> list[Score]:
        """The scores of contests that are over or given up, or `unfinished` too, oldest first."""
        only = "TRUE" if unfinished else "id NOT IN (SELECT id FROM saves)"
        return [score for score in self._values(SCORES, player, only) if score.plays]

    def standing(self, player: str) -> Standing:
        return standing_after(self.scores(player))

    def run(self, player: str) -> int:
        """How many games in a row the player has won against the same opponents. Losses are < 0."""

        def count(db: Connection) -> int:
            query = "SELECT won, rules, opponents FROM results WHERE player = ? ORDER BY -number"
            for (won, *_), games in groupby(db.execute(query, (player_key(player),))):
                return len(list(games)) * (1 if won else -1)
            return 0

        return 0 if self.is_behind else self._read(count, 0)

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
        self._write("progress", lambda _: None, later=with_next_save)

    def _stored_progress(self, db: Connection, player: str) -> Progress:
        return next(iter(PROGRESS.values(db, player_key(player), self.tell)), Progress())

    # Transactions

    def _write(self, subject: str, work: Work[object], *, later: bool = False) -> bool:
        """Do `work`, after every write that is still waiting. Say whether it all succeeded.

        `later` leaves it for the next write, which spares the player one wait for the disk.
        """

        def write_all(db: Connection) -> bool:
            for unwritten in self._unwritten.values():
                unwritten(db)
            for player, change in self._unlearned:
                PROGRESS.put(db, change(self._stored_progress(db, player)), _enrol(db, player))
            return True

        self._unwritten.pop(subject, None)  # so that it goes to the end of the queue
        self._unwritten[subject] = work
        if not later and self._transact(write_all, False):
            self._unwritten.clear()
            self._unlearned.clear()
        return not self._unwritten

    def _read(self, work: Work[T], otherwise: T) -> T:
        """Like `_transact`, but it does not make the file if there is none."""
        with suppress(OSError):
            if not database.path().exists():
                return otherwise
        return self._transact(work, otherwise)

    def _values(self, column: JsonColumn[T], player: str, only: str = "TRUE") -> list[T]:
        return self._read(lambda db: column.values(db, player_key(player), self.tell, only), [])

    def _transact(self, work: Work[T], otherwise: T) -> T:
        try:
            return database.transact(work, self.tell)
        except database.UnavailableError as error:
            if not self.obstacle:
                self.tell(f"Games and statistics can't be saved in {database.path()}: {error}.")
            self.obstacle = str(error)
            return otherwise


def _lock_of(game_id: str) -> Path:
    return paths.data_dir() / "playing" / hashlib.sha256(game_id.encode()).hexdigest()[:32]


def _delete_game(db: Connection, game_id: str) -> None:
    db.execute("DELETE FROM saves WHERE id = ?", (game_id,))


def milestones_of(seat: int, events: Iterable[Event]) -> int:
    """How many milestones that player hit in `events`. Making the limit exactly counts as one."""
    plays = (event for event in events if isinstance(event, Played) and event.seat == seat)
    return sum(play.outcome.cause in (Cause.LANDED, Cause.EXACT) for play in plays)


def _result_of(table: SoloTable, seat: int, player: str) -> Result:
    seats = enumerate(table.seats)
    others = (each for number, each in seats if number != seat and number >= table.team)
    return Result(
        id=table.id,
        player=table.names_of_people(player)[seat],
        rules=table.game.rules.name,
        opponents=tuple(each.bot or "person" for each in others),
        won=table.has_won(seat),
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
