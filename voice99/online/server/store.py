"""Keeps rooms in memory, for one process. `ValkeyStore` has the same methods, for many."""

import asyncio
import itertools
from collections import deque
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec import Struct

from voice99.game.events import Event
from voice99.online.wire.protocol import MOST_LISTED
from voice99.table.room.state import Room
from voice99.table.room_messages import ListedTable, Notice

if TYPE_CHECKING:
    from voice99.online.server.hub import Hub
    from voice99.online.server.valkey_store import ValkeyStore

Store: TypeAlias = "MemoryStore | ValkeyStore"

NEWS_KEPT = 200  # how many of a room's changes are kept, for players who have missed some


class StoreError(Exception):
    """The store can't be reached. A commit that raises this may or may not have happened."""


class RoomNews(NamedTuple):
    """What happened between two versions of a room."""

    after: int
    version: int
    game_id: str
    events: tuple[Event, ...]
    notices: tuple[Notice | None, ...]  # None for a stored type that is unknown here


class _Kept(Struct):
    room: Room
    news: deque[RoomNews]
    timer: asyncio.TimerHandle | None = None


class MemoryStore:
    worker = "here"  # the name of this process, among those that share a store
    healthy = True

    def __init__(self, clock: Callable[[], float] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self.now = clock or self._loop.time
        self._rooms: dict[str, _Kept] = {}
        self._listed: dict[str, ListedTable] = {}
        self._hub: Hub | None = None

    async def start(self, hub: "Hub") -> None:
        """From now on, tell `hub` when a room is due."""
        self._hub = hub

    async def read(self, code: str, since: int | None) -> tuple[Room | None, list[RoomNews]]:
        """The room, and what is still kept of its news after version `since`."""
        kept = self._rooms.get(code)
        if kept is None:
            return None, []
        return kept.room, [] if since is None else [n for n in kept.news if n.version > since]

    async def commit(self, room: Room, news: RoomNews) -> bool:
        """Store `room` if the stored version is `news.after`, which is 0 for a new room."""
        kept = self._rooms.get(room.roster.code)
        if (kept.room.version if kept else 0) != news.after:
            return False
        self._keep(room).news.append(news)
        return True

    async def restore(self, room: Room, news: Iterable[RoomNews] = ()) -> None:
        """Store `room`, unless the store has it at that version or a later one."""
        kept = self._rooms.get(room.roster.code)
        if kept is None or kept.room.version < room.version:
            self._keep(room).news = deque(news, maxlen=NEWS_KEPT)

    async def count(self) -> int:
        return len(self._rooms)

    async def listed(self) -> list[ListedTable]:
        return list(itertools.islice(reversed(self._listed.values()), MOST_LISTED))

    async def watch(self, code: str) -> None:
        """A shared store reports other workers' changes to a watched room. Here there are none."""

    unwatch = watch

    async def close(self) -> None:
        for kept in self._rooms.values():
            if kept.timer is not None:
                kept.timer.cancel()
        self._rooms.clear()
        self._listed.clear()

    def _keep(self, room: Room) -> _Kept:
        code = room.roster.code
        kept = self._rooms[code] = self._rooms.get(code) or _Kept(room, deque(maxlen=NEWS_KEPT))
        kept.room = room
        if listing := room.listing:
            self._listed[code] = listing
        else:
            self._listed.pop(code, None)
        if room.closed:
            del self._rooms[code]
        if kept.timer is not None:
            kept.timer.cancel()
        kept.timer = None if room.due is None else self._set_timer(kept, room.due)
        return kept

    def _set_timer(self, kept: _Kept, due: float) -> asyncio.TimerHandle:
        return self._loop.call_later(max(due - self.now(), 0.001), self._ring, kept, due)

    def _ring(self, kept: _Kept, due: float) -> None:
        if self.now() < due:  # the clock may be one that stops while the computer sleeps
            kept.timer = self._set_timer(kept, due)
        elif self._hub is not None:
            self._hub.due(kept.room.roster.code)
