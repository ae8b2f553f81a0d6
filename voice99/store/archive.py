"""Saved games, statistics and progress. No fault of the disk or the file stops the game."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from sqlite3 import Connection
from typing import TypeVar

from voice99.game.events import Event, Played
from voice99.game.moves import Cause
from voice99.player.progress import Progress
from voice99.player.statistics import Result, Statistics
from voice99.store import database
from voice99.store.database import packed, results
from voice99.store.locks import GameLocks
from voice99.table.solo import SoloTable

T = TypeVar("T")
_Work = Callable[[Connection], T]
Change = Callable[[Progress], Progress]
_NO_UNDO_POINT = b'"checkpoint":null'  # spares opening nearly every game that has a play


class Archive:
    """Use it from one thread at a time. It never raises: what went wrong is in `notices`."""

    def __init__(self) -> None:
        self._offline, self._online = GameLocks(), GameLocks()
        self._notices: list[str] = []
        self.obstacle = ""  # why the file was last out of reach, if it ever was
        self._unwritten: dict[str, _Work[None]] = {}  # by game; tried again with each write
        self._unlearned: list[tuple[str, Change]] = []  # by player; likewise

    def notices(self) -> list[str]:
        """Sentences for the player. Each is given once."""
        notices, self._notices = self._notices, []
        return notices

    def save(self, table: SoloTable, player: str) -> bool:
        """Keep the game as it stands, and say whether it is on disk to go on with.

        For each person who has won or is out, it is a result.
        """
        written = self._write(table.id, partial(self._save, table, player))
        return not table.decided and (written or self.holds(table, player))

    def holds(self, table: SoloTable, player: str) -> bool:
        """Whether this very position is on disk."""
        return self._read(lambda db: table in self._free_games(db, player), False)

    def saved_games(self, player: str) -> list[SoloTable]:
        """Those that no other running copy has, newest first."""
        return self._read(lambda db: list(self._free_games(db, player)), [])

    def unfinished(self, player: str | None, game_id: str | None = None) -> SoloTable | None:
        """That saved game, or else the newest. This copy now has it, and no other can.

        With None for `player`, it may be anybody's.
        """

        def take(db: Connection) -> SoloTable | None:
            for table in self._free_games(db, player):
                if game_id in (None, table.id):
                    self._turn_to(table.id)
                    return table
            return None

        return self._read(take, None)

    def discard(self, game_id: str) -> bool:
        """Forget a saved game, as neither a win nor a loss. Say whether it has gone."""

        def delete(db: Connection) -> None:
            if not self._offline.is_elsewhere(game_id):
                packed.delete_game(db, game_id)
                self._offline.release(game_id)

        def is_gone(db: Connection) -> bool:
            return all(each != game_id for _, each in packed.games(db, None))

        return self._write(game_id, delete) and self._read(is_gone, False)

    def discard_unplayed(self, player: str, keeping: str) -> None:
        """Forget the other games in which the player has made no play."""

        def delete(db: Connection) -> None:
            for table in self._free_games(db, player, _NO_UNDO_POINT):
                if table.id != keeping and not table.person_has_played:
                    packed.delete_game(db, table.id)

        self._transact(delete, None)

    def add_result(self, result: Result, *, under_way: bool = False) -> None:
        """Count an online game, in place of anything counted for it before.

        One that is `under_way` is left out of the statistics for as long as this copy runs.
        """

        def add(db: Connection) -> None:
            results.put(db, result)
            running = {*self._under_way(db), result.id}
            if under_way:
                self._online.take(result.id)
            else:
                self._online.release(result.id)
                running.remove(result.id)
            results.mark_under_way(db, running)

        self._write(f"{result.id} {result.player}", add)

    def remove_result(self, game_id: str) -> None:
        self._write(f"remove {game_id}", lambda db: results.take_back(db, game_id))

    def milestones_in(self, game_id: str) -> int:
        """How many are counted so far for an online game."""
        query = "SELECT total(milestones) FROM results WHERE id = ?"
        return self._read(lambda db: int(db.execute(query, (game_id,)).fetchone()[0]), 0)

    def stats(self, player: str) -> Statistics:
        nothing = Statistics(player)
        return self._read(lambda db: results.statistics(db, player, self._under_way(db)), nothing)

    def progress(self, player: str) -> Progress:
        """With any changes that are not on disk yet."""
        known = self._read(
            lambda db: packed.load_progress(db, player, self._notices.append), Progress()
        )
        key = results.player_key(player)
        changes = (change for who, change in self._unlearned if results.player_key(who) == key)
        return reduce(lambda so_far, change: change(so_far), changes, known)

    def learn(self, player: str, change: Change, *, with_next_save: bool = False) -> None:
        """Apply `change` to what is on disk by then, so that two copies lose none of it."""
        self._unlearned.append((player, change))
        if not with_next_save:
            self._write("progress", lambda _: None)

    def players(self) -> list[str]:
        """Everyone who has a result or some progress. The unnamed player is ""."""

        def names(db: Connection) -> list[str]:
            found = {*results.players(db, self._under_way(db)), *packed.learners(db)}
            return sorted(found, key=results.player_key)

        return self._read(names, [])

    def first_start(self) -> bool:
        """True once, and only for someone who has not played."""
        return self._transact(_first_start, False)

    def close(self) -> None:
        """Leave this copy's saved game for another to go on with."""

        def release(_: object = None) -> None:
            for locks in (self._offline, self._online):
                locks.release(*locks.held)

        if self._unwritten or self._offline.held or self._online.held:
            self._write("close", release)
        release()

    def _save(self, table: SoloTable, player: str, db: Connection) -> None:
        self._turn_to(table.id)
        results.take_back(db, table.id)
        packed.delete_game(db, table.id)
        for seat in filter(table.is_decided_for, table.people):
            results.put(db, _result_of(table, seat, player))
        if not table.decided:
            packed.put_game(db, table, player)

    def _turn_to(self, game_id: str) -> None:
        self._offline.release(*self._offline.held.keys() - {game_id})
        self._offline.take(game_id)

    def _free_games(
        self, db: Connection, player: str | None, holding: bytes = b""
    ) -> Iterator[SoloTable]:
        for number, game_id in packed.games(db, player, holding):
            if self._offline.is_elsewhere(game_id):
                continue
            if table := packed.load_game(db, number, self._notices.append):
                yield table

    def _under_way(self, db: Connection) -> list[str]:
        locks, marked = self._online, results.marked_under_way(db)
        return [each for each in marked if each in locks.held or locks.is_elsewhere(each)]

    def _write(self, subject: str, work: _Work[None]) -> bool:
        def write_all(db: Connection) -> bool:
            for unwritten in self._unwritten.values():
                unwritten(db)
            for player, change in self._unlearned:
                packed.put_progress(
                    db, player, change(packed.load_progress(db, player, self._notices.append))
                )
            return True

        self._unwritten.pop(subject, None)
        self._unwritten[subject] = work
        if self._transact(write_all, False):
            self._unwritten.clear()
            self._unlearned.clear()
        return not self._unwritten

    def _read(self, work: _Work[T], otherwise: T) -> T:
        with suppress(OSError):
            if not database.path().exists():
                return otherwise
        return self._transact(work, otherwise)

    def _transact(self, work: _Work[T], otherwise: T) -> T:
        try:
            return database.transact(work, self._notices.append)
        except database.UnavailableError as error:
            if not self.obstacle:
                place = database.path()
                self._notices.append(f"Games and statistics can't be saved in {place}: {error}.")
            self.obstacle = str(error)
            return otherwise


def is_milestone_of(seat: int | None, event: Event) -> bool:
    """Whether `event` adds to that player's count of milestones hit."""
    scores = (Cause.LANDED, Cause.EXACT)
    return isinstance(event, Played) and event.seat == seat and event.outcome.cause in scores


def _first_start(db: Connection) -> bool:
    seen = "SELECT 1 FROM flags UNION ALL SELECT 1 FROM saves UNION ALL SELECT 1 FROM results"
    is_first = db.execute(seen).fetchone() is None
    if is_first:
        db.execute("INSERT INTO flags VALUES ('started')")
    return is_first


def _result_of(table: SoloTable, seat: int, player: str) -> Result:
    """Several people are counted under the names of their seats."""
    others = (each for number, each in enumerate(table.seats) if number != seat)
    return Result(
        id=table.id,
        player=table.seats[seat].name if len(table.people) > 1 else player,
        rules=table.game.rules.name,
        opponents=tuple(each.bot or "person" for each in others),
        won=table.game.winner == seat,
        milestones=sum(is_milestone_of(seat, event) for event in table.history),
        sums_asked=table.all_sums[seat].asked,
        sums_right=table.all_sums[seat].right,
    )
