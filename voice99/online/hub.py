"""Runs rooms for the people connected to this process.

Every change is the same: handle it, commit it only if the room's version is still the one that
was handled, and send each person their own snapshot. So any number of hubs can share a store.
"""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, field

from voice99.online.channels import Channel, Tasks
from voice99.online.frames import Frames, goodbye, parting_point, recap_for, resume_point
from voice99.online.protocol import Reason, Request
from voice99.online.store import News, Store, StoreError
from voice99.table.room.handling import handle
from voice99.table.room.happenings import Arrive, Ask, Barred, Depart, Happening, Tick
from voice99.table.room.state import Bookmark, Policy, Room, Roster, Step
from voice99.table.room_messages import Leave, Recap

_STORE_RETRY = 0.2
_STORE_PATIENCE = 60.0

log = logging.getLogger(__name__)


class TurnedAwayError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(eq=False, slots=True)
class Sitting:
    """A room as this process last saw it, and who is connected to it here."""

    code: str
    room: Room | None = None
    visitors: list["Visitor"] = field(default_factory=list)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    watched: bool = False


@dataclass(eq=False, slots=True)
class Visitor:
    channel: Channel
    sitting: Sitting
    key: str
    connection: str
    recap: Recap | None = None  # waiting for the first snapshot
    roster: Roster | None = None  # as last sent
    answered: int = 0
    leaving: bool = False


class Hub:
    def __init__(self, store: Store, policy: Policy) -> None:
        self.store, self._policy = store, policy
        self._sittings: dict[str, Sitting] = {}
        self._serials = itertools.count()
        self._ticking: set[str] = set()
        self._tasks = Tasks()
        self._stopping = False

    def sittings(self) -> Iterator[Sitting]:
        return iter(list(self._sittings.values()))

    def name_connection(self, run: str) -> str:
        return f"{self.store.worker}/{next(self._serials)}/{run}"

    async def create(self, room: Room) -> bool:
        """Open an empty room, unless its code is taken."""
        room = room._replace(version=1, due=self.store.now() + self._policy.vacancy)
        return await self.store.commit(room, News(0, 1, "", (), ()))

    @contextlib.asynccontextmanager
    async def visit(
        self,
        channel: Channel,
        code: str,
        arrival: Arrive,
        room_id: str | None = None,
        bookmark: Bookmark | None = None,
    ) -> AsyncIterator[Visitor]:
        """Keep someone present in a room, or raise `TurnedAwayError` or `StoreError`."""
        async with self._sitting(code) as sitting:
            visitor = Visitor(channel, sitting, arrival.key, arrival.connection)
            async with sitting.lock:
                before = await self._refresh(sitting)
                if before is None or before.closed or room_id not in (None, before.roster.id):
                    raise TurnedAwayError(Reason.NO_SUCH_ROOM)
            try:
                async with sitting.lock:
                    await self._admit(visitor, arrival, bookmark)
                yield visitor
            finally:
                self._drop(visitor)
                with contextlib.suppress(StoreError):
                    await self._insist(sitting, Depart(visitor.connection))

    async def ask(self, visitor: Visitor, request: Request) -> None:
        visitor.leaving |= isinstance(request.request, Leave)
        ask = Ask(visitor.key, visitor.connection, request.number, request.request)
        repeated = await self._insist(visitor.sitting, ask) is None
        room = visitor.sitting.room
        if repeated and room is not None and visitor.roster is not None:
            frames = Frames(room, (), self.store.now())
            visitor.channel.send(frames.snapshot(visitor.key))

    def send_away(self, sitting: Sitting, reason: Reason | None) -> None:
        """Without a reason, the visitors take it for a lost connection and come back."""
        for visitor in list(sitting.visitors):
            self._drop(visitor, reason)
            visitor.channel.close()

    def stop_waiting_for_the_store(self) -> None:
        self._stopping = True

    async def close(self) -> None:
        self._stopping = True
        await self.store.close()
        await self._tasks.cancel()

    def changed(self, code: str, version: int) -> None:
        sitting = self._sittings.get(code)
        if sitting is not None and sitting.room is not None and sitting.room.version != version:
            self._tasks.spawn(self._catch_up(sitting, version))

    def due(self, code: str) -> None:
        if code not in self._ticking:
            self._ticking.add(code)
            self._tasks.spawn(self._tick(code))

    async def worker_lost(self, code: str, worker: str) -> None:
        async with self._sitting(code) as sitting, sitting.lock:
            await self._change(sitting, Depart(f"{worker}/"))

    @contextlib.asynccontextmanager
    async def _sitting(self, code: str) -> AsyncIterator[Sitting]:
        sitting = self._sittings.get(code) or self._sittings.setdefault(code, Sitting(code))
        sitting.users += 1
        try:
            yield sitting
        finally:
            if sitting.users == 1 and sitting.watched:
                async with sitting.lock:
                    sitting.watched = False
                    with contextlib.suppress(StoreError):
                        await self.store.unwatch(code)
            sitting.users -= 1
            if not sitting.users:
                del self._sittings[code]

    async def _admit(self, visitor: Visitor, arrival: Arrive, bookmark: Bookmark | None) -> None:
        sitting = visitor.sitting
        if not sitting.watched:
            await self.store.watch(sitting.code)
            sitting.watched = True
        before = sitting.room
        committed = await self._commit(sitting, arrival)
        if committed is None or before is None:
            raise TurnedAwayError(Reason.NO_SUCH_ROOM)
        room, news = committed
        known = before.attendance.get(visitor.key)
        self._deliver(sitting, room, [news])
        if known is not None or bookmark is not None:
            follows = resume_point(room, bookmark)
            since = known.last_version if known and bookmark is None else follows
            since = parting_point(room, bookmark) if since is None else since
            _, missed = await self.store.read(sitting.code, since)
            missed = [each for each in missed if each.version <= room.version]
            visitor.recap = recap_for(room, visitor.key, missed, follows)
        sitting.visitors.append(visitor)
        if room.gathering is None:
            self._tell(visitor, room, Frames(room, [news], self.store.now()))

    async def _insist(self, sitting: Sitting, happening: Happening) -> News | None:
        """Wait out a store that is down. Trying again is safe, since requests are numbered."""
        waited = 0.0
        while True:
            try:
                async with sitting.lock:
                    return await self._change(sitting, happening)
            except StoreError:
                if self._stopping or waited > _STORE_PATIENCE:
                    raise
            await asyncio.sleep(_STORE_RETRY)
            waited += _STORE_RETRY

    async def _change(self, sitting: Sitting, happening: Happening) -> News | None:
        committed = await self._commit(sitting, happening)
        if committed is None:
            return None
        room, news = committed
        self._deliver(sitting, room, [news])
        return news

    async def _commit(self, sitting: Sitting, happening: Happening) -> tuple[Room, News] | None:
        """Start from the copy at hand, and read the store only if that leads nowhere."""
        room, fresh = sitting.room, False
        while True:
            step = room and handle(room, happening, self.store.now(), self._policy)
            if room is not None and isinstance(step, Step):
                after = step.room
                news = News(room.version, after.version, after.roster.game_id, *step[1:])
                if await self.store.commit(after, news):
                    return after, news
            elif fresh and isinstance(step, Barred):
                raise TurnedAwayError(Reason(step.value))
            elif fresh:
                return None
            room, fresh = await self._refresh(sitting), True

    async def _refresh(self, sitting: Sitting) -> Room | None:
        seen = sitting.room
        if seen is not None and seen.closed:
            seen = None
        since = seen.version if seen and sitting.visitors else None
        room, news = await self.store.read(sitting.code, since)
        if seen is not None and room is not None and room.roster.id != seen.roster.id:
            self.send_away(sitting, Reason.CLOSED)
        elif seen and sitting.visitors and (room is None or room.version < seen.version):
            log.warning("Room %s was lost by the store, and is put back", seen.roster.id[:8])
            await self.store.restore(seen)
            return await self._refresh(sitting)
        if room is None:
            sitting.room = None
        elif seen is None or (room.roster.id, room.version) != (seen.roster.id, seen.version):
            self._deliver(sitting, room, news)
        return sitting.room

    async def _catch_up(self, sitting: Sitting, version: int) -> None:
        async with sitting.lock:
            if sitting.room is not None and sitting.room.version != version:
                with contextlib.suppress(StoreError):
                    await self._refresh(sitting)

    async def _tick(self, code: str) -> None:
        try:
            async with self._sitting(code) as sitting, sitting.lock:
                await self._change(sitting, Tick())
        except StoreError:
            pass  # the room stays due, so the store will say so again
        finally:
            self._ticking.discard(code)

    def _deliver(self, sitting: Sitting, room: Room, news: Sequence[News]) -> None:
        sitting.room = room
        if room.gathering is not None or not sitting.visitors:
            return
        frames = Frames(room, news, self.store.now())
        eventful = not news or any(each.events or each.notices for each in news)
        for visitor in list(sitting.visitors):
            attendance = room.attendance.get(visitor.key)
            ending = _why_gone(visitor, room) if attendance is None or room.closed else None
            connection = attendance.connection if attendance else ""
            if ending is None and connection != visitor.connection:
                self._drop(visitor, _why_displaced(visitor.connection, connection))
                visitor.channel.close()
                continue
            answered = attendance is None or attendance.answered != visitor.answered
            if eventful or answered or visitor.roster != room.roster:
                self._tell(visitor, room, frames)
            if ending is not None:
                self._drop(visitor, ending)
                visitor.channel.close()

    def _tell(self, visitor: Visitor, room: Room, frames: Frames) -> None:
        new_roster = visitor.roster is not room.roster and visitor.roster != room.roster
        visitor.channel.send(
            frames.snapshot(visitor.key, with_roster=new_roster, recap=visitor.recap)
        )
        visitor.roster, visitor.recap = room.roster, None
        if attendance := room.attendance.get(visitor.key):
            visitor.answered = attendance.answered

    def _drop(self, visitor: Visitor, reason: Reason | None = None) -> None:
        if visitor in visitor.sitting.visitors:
            visitor.sitting.visitors.remove(visitor)
        visitor.roster = None
        if reason is not None:
            visitor.channel.send(goodbye(reason))


def _why_displaced(connection: str, successor: str) -> Reason | None:
    """A program that is displaced by itself, or by a lapsed lease, should simply come back."""
    run, successors_run = connection.split("/", 2)[-1], successor.split("/", 2)[-1]
    return Reason.REPLACED if successor and (not run or run != successors_run) else None


def _why_gone(visitor: Visitor, room: Room) -> Reason | None:
    if visitor.key in room.roster.removed:
        return Reason.REMOVED
    if visitor.leaving:
        return Reason.LEFT
    return Reason.CLOSED if room.closed else None
