"""Runs rooms for the people connected to this process.

Every change takes three steps: work out the room's next version, commit it only if nobody else
has changed the room meanwhile, and send each person their own snapshot. So any number of hubs can
share a store.
"""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import AsyncIterator, Sequence

from msgspec import Struct, field

from voice99.online.server.snapshots import Snapshots, recap_for
from voice99.online.server.store import RoomNews, Store, StoreError
from voice99.online.wire.channels import Channel, Tasks
from voice99.online.wire.protocol import Goodbye, GoodbyeError, Hello, Reply, Request
from voice99.table import codec
from voice99.table.room import handle, state
from voice99.table.room.state import Arrive, Happening, Policy, Room, Roster, Step
from voice99.table.room_messages import Leave, Reason, Recap

_STORE_RETRY = 0.2
_STORE_PATIENCE = 60.0

log = logging.getLogger(__name__)


class LiveRoom(Struct, eq=False):
    """A room as this process last saw it, and who is connected to it here."""

    code: str
    room: Room | None = None
    visitors: list["Visitor"] = field(default_factory=list)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0  # tasks that are using it; it is forgotten when none is
    watched: bool = False  # the store has been asked to report its changes


class Visitor(Struct, eq=False):
    """A person who is connected to a room through this process."""

    channel: Channel
    live: LiveRoom
    key: str
    connection: str
    recap: Recap | None = None  # to be sent with their first snapshot
    roster: Roster | None = None  # the last one that they were sent
    answered: int = 0
    leaving: bool = False


class Hub:
    def __init__(self, store: Store, policy: Policy) -> None:
        self.store, self._policy = store, policy
        self._live_rooms: dict[str, LiveRoom] = {}
        self._serials = itertools.count()
        self._ticking: set[str] = set()
        self._tasks = Tasks()
        self.stopping = False  # once true, nothing waits for a store that is down

    def live_rooms(self) -> list[LiveRoom]:
        return list(self._live_rooms.values())

    def name_connection(self, run: str) -> str:
        """A new name, which also tells which worker and which run of a client it belongs to."""
        return f"{self.store.worker}/{next(self._serials)}/{run}"

    async def create(self, room: Room) -> bool:
        """Open an empty room, unless its code is taken."""
        room = room._replace(version=1, due=self.store.now() + self._policy.vacancy)
        return await self.store.commit(room, RoomNews(0, 1, "", (), ()))

    @contextlib.asynccontextmanager
    async def visit(
        self, channel: Channel, code: str, arrival: Arrive, hello: Hello
    ) -> AsyncIterator[Visitor]:
        """Keep someone present in a room, or raise `GoodbyeError` or `StoreError`."""
        async with self._live_room(code) as live:
            visitor = Visitor(channel, live, arrival.member.key, arrival.connection)
            async with live.lock:
                before = await self._refresh(live)
                if before is None or before.closed or hello.room_id not in (None, before.roster.id):
                    raise GoodbyeError(Reason.NO_SUCH_ROOM)
            try:
                async with live.lock:
                    await self._admit(visitor, arrival, hello)
                yield visitor
            finally:
                self._drop(visitor)
                with contextlib.suppress(StoreError):
                    await self._change_patiently(live, state.Depart(visitor.connection))

    async def ask(self, visitor: Visitor, request: Request) -> None:
        """Carry out a request. A repeated one changes nothing, but still gets a snapshot."""
        visitor.leaving |= isinstance(request.request, Leave)
        ask = state.Submit(visitor.key, visitor.connection, request.number, request.request)
        repeated = await self._change_patiently(visitor.live, ask) is None
        room = visitor.live.room
        if repeated and room is not None and visitor.roster is not None:
            self._tell(visitor, room, Snapshots(room, (), self.store.now()))

    def send_away(self, live: LiveRoom, reason: Reason | None) -> None:
        """Disconnect everyone. With no `reason`, they take it for a lost connection and return."""
        for visitor in list(live.visitors):
            self._show_out(visitor, reason)

    async def close(self) -> None:
        self.stopping = True
        await self.store.close()
        await self._tasks.cancel()

    def changed(self, code: str, version: int) -> None:
        """The store says that it holds this version of a watched room, or 0 if it has lost it."""
        live = self._live_rooms.get(code)
        if live is not None and live.room is not None and live.room.version != version:
            self._tasks.spawn(self._catch_up(live, version))

    def due(self, code: str) -> None:
        """The store says that the room's `due` time has passed. It may tell several workers."""
        if code not in self._ticking:
            self._ticking.add(code)
            self._tasks.spawn(self._tick(code))

    async def worker_lost(self, code: str, worker: str) -> None:
        """The store says that a worker with players in this room has stopped answering."""
        async with self._live_room(code) as live, live.lock:
            await self._change(live, state.Depart(f"{worker}/"))

    @contextlib.asynccontextmanager
    async def _live_room(self, code: str) -> AsyncIterator[LiveRoom]:
        live = self._live_rooms.get(code) or self._live_rooms.setdefault(code, LiveRoom(code))
        live.users += 1
        try:
            yield live
        finally:
            if live.users == 1 and live.watched:
                async with live.lock:
                    live.watched = False
                    with contextlib.suppress(StoreError):
                        await self.store.unwatch(code)
            live.users -= 1
            if not live.users:
                del self._live_rooms[code]

    async def _admit(self, visitor: Visitor, arrival: Arrive, hello: Hello) -> None:
        live = visitor.live
        if not live.watched:
            await self.store.watch(live.code)
            live.watched = True
        before = live.room
        news = await self._change(live, arrival)
        if news is None or before is None or (room := live.room) is None:
            raise GoodbyeError(Reason.NO_SUCH_ROOM)
        known = before.attendance.get(visitor.key)
        if known is not None or hello.joined is not None or hello.bookmark is not None:
            left_at = known.last_version if known else None
            visitor.recap = await recap_for(arrival.member, hello, left_at, room, self.store)
        live.visitors.append(visitor)
        if room.gathering is None:
            self._tell(visitor, room, Snapshots(room, [news], self.store.now()))

    async def _change_patiently(self, live: LiveRoom, happening: Happening) -> RoomNews | None:
        """Keep trying while the store is down. That is safe, since requests are numbered."""
        waited = 0.0
        while True:
            try:
                async with live.lock:
                    return await self._change(live, happening)
            except StoreError:
                if self.stopping or waited > _STORE_PATIENCE:
                    raise
            await asyncio.sleep(_STORE_RETRY)
            waited += _STORE_RETRY

    async def _change(self, live: LiveRoom, happening: Happening) -> RoomNews | None:
        """Apply `happening` to the cached room. If that fails or does nothing, reload and retry."""
        room, fresh = live.room, False
        while True:
            step = room and handle(room, happening, self.store.now(), self._policy)
            if room is not None and isinstance(step, Step):
                after = step.room
                news = RoomNews(room.version, after.version, after.roster.game_id, *step[1:])
                if await self.store.commit(after, news):
                    self._deliver(live, after, [news])
                    return news
            elif fresh and isinstance(step, Reason):
                raise GoodbyeError(step)
            elif fresh:
                return None
            room, fresh = await self._refresh(live), True

    async def _refresh(self, live: LiveRoom) -> Room | None:
        """Read the room from the store, and pass on what other workers have done to it."""
        seen = live.room
        if seen is not None and seen.closed:
            seen = None
        since = seen.version if seen and live.visitors else None
        room, news = await self.store.read(live.code, since)
        if seen is not None and room is not None and room.roster.id != seen.roster.id:
            self.send_away(live, Reason.CLOSED)
        elif seen and live.visitors and (room is None or room.version < seen.version):
            log.warning("Room %s was lost by the store, and is put back", seen.roster.id[:8])
            await self.store.restore(seen)
            return await self._refresh(live)
        if room is None:
            live.room = None
        elif seen is None or (room.roster.id, room.version) != (seen.roster.id, seen.version):
            self._deliver(live, room, news)
        return live.room

    async def _catch_up(self, live: LiveRoom, version: int) -> None:
        async with live.lock:
            if live.room is not None and live.room.version != version:
                with contextlib.suppress(StoreError):
                    await self._refresh(live)

    async def _tick(self, code: str) -> None:
        try:
            async with self._live_room(code) as live, live.lock:
                await self._change(live, state.Tick())
        except StoreError:
            pass  # the room stays due, so the store will say so again
        finally:
            self._ticking.discard(code)

    def _deliver(self, live: LiveRoom, room: Room, news: Sequence[RoomNews]) -> None:
        live.room = room
        if room.gathering is not None or not live.visitors:
            return
        snapshots = Snapshots(room, news, self.store.now())
        eventful = not news or any(each.events or each.notices for each in news)
        for visitor in list(live.visitors):
            attendance = room.attendance.get(visitor.key)
            ending = _why_gone(visitor, room) if attendance is None or room.closed else None
            connection = attendance.connection if attendance else ""
            if ending is None and connection != visitor.connection:
                self._show_out(visitor, _why_displaced(visitor.connection, connection))
                continue
            answered = attendance is None or attendance.answered != visitor.answered
            if eventful or answered or visitor.roster != room.roster:
                self._tell(visitor, room, snapshots)
            if ending is not None:
                self._show_out(visitor, ending)

    def _tell(self, visitor: Visitor, room: Room, snapshots: Snapshots) -> None:
        visitor.channel.send(snapshots.snapshot(visitor.key, visitor.roster, visitor.recap))
        visitor.roster, visitor.recap = room.roster, None
        if attendance := room.attendance.get(visitor.key):
            visitor.answered = attendance.answered

    def _drop(self, visitor: Visitor) -> None:
        if visitor in visitor.live.visitors:
            visitor.live.visitors.remove(visitor)
        visitor.roster = None

    def _show_out(self, visitor: Visitor, reason: Reason | None) -> None:
        self._drop(visitor)
        if reason is not None:
            visitor.channel.send(codec.encode(Goodbye(reason), Reply))
        visitor.channel.close()


def _why_displaced(connection: str, successor: str) -> Reason | None:
    """`REPLACED` if another program has taken the seat. Otherwise None, so that it reconnects."""
    run, successors_run = connection.split("/", 2)[-1], successor.split("/", 2)[-1]
    return Reason.REPLACED if successor and (not run or run != successors_run) else None


def _why_gone(visitor: Visitor, room: Room) -> Reason | None:
    if visitor.key in room.roster.removed:
        return Reason.REMOVED
    if visitor.leaving:
        return Reason.LEFT
    if not room.closed:
        return None
    return Reason.HOST_LEFT if room.roster.is_hostless else Reason.CLOSED
