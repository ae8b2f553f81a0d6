"""Rooms in Valkey or Redis, shared by any number of workers.

No worker owns a room. One script checks the version, writes the room, files its deadline and
publishes. Publishing is only a wake-up: each worker also compares versions on a timer.
"""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import valkey.asyncio as valkey
from valkey.exceptions import ValkeyError

from voice99.errors import UserError
from voice99.game.rules import NEWEST_FORMAT, format_for
from voice99.online.server.hub import Hub
from voice99.online.server.store import NEWS_KEPT, RoomNews, StoreError
from voice99.online.wire.channels import Tasks
from voice99.online.wire.protocol import MOST_LISTED
from voice99.table import codec
from voice99.table.room.state import Room
from voice99.table.room_messages import ListedTable

T = TypeVar("T")

_PREFIX = "voice99:1:"
_ROOM = f"{_PREFIX}room:"  # followed by a code; also the channel for that room's changes
_NEWS = f"{_PREFIX}news:"  # followed by a code
_WATCHED_BY = f"{_PREFIX}worker:"  # followed by a worker's name
_VERSIONS = f"{_PREFIX}versions"  # code -> version, for every open room
_DEADLINES = f"{_PREFIX}deadlines"
_LISTED = f"{_PREFIX}listed"  # code -> listing
_LEASES = f"{_PREFIX}leases"
_CLOSED_KEPT_SECONDS = 60  # a closed room is kept this long, so that no worker restores it
_MOST_CONNECTIONS = 32
_BATCH = 500

# KEYS: room, news, versions, deadlines, listed.
# ARGV: code, expected, version, room, due, closed, listing, news...
# With an empty `expected` it restores the room, which overwrites any lower version.
_WRITE = f"""
local stored = tonumber(redis.call('HGET', KEYS[1], 'version') or 0)
if ARGV[2] == '' then
    if stored >= tonumber(ARGV[3]) then return 0 end
    redis.call('DEL', KEYS[2])
elseif stored ~= tonumber(ARGV[2]) then return 0 end
redis.call('HSET', KEYS[1], 'version', ARGV[3], 'room', ARGV[4])
for at = 8, #ARGV, 2 do redis.call('ZADD', KEYS[2], ARGV[at], ARGV[at + 1]) end
redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -{NEWS_KEPT + 1})
if ARGV[5] == '' then redis.call('ZREM', KEYS[4], ARGV[1])
else redis.call('ZADD', KEYS[4], ARGV[5], ARGV[1]) end
if ARGV[6] == '' then redis.call('HSET', KEYS[3], ARGV[1], ARGV[3])
else
    redis.call('HDEL', KEYS[3], ARGV[1])
    redis.call('EXPIRE', KEYS[1], {_CLOSED_KEPT_SECONDS})
    redis.call('EXPIRE', KEYS[2], {_CLOSED_KEPT_SECONDS})
end
if ARGV[7] == '' then redis.call('HDEL', KEYS[5], ARGV[1])
else redis.call('HSET', KEYS[5], ARGV[1], ARGV[7]) end
redis.call('PUBLISH', KEYS[1], ARGV[3])
return 1
"""

# KEYS: room, news. ARGV: the lowest version wanted.
_READ = """
return {redis.call('HGET', KEYS[1], 'room'), redis.call('ZRANGEBYSCORE', KEYS[2], ARGV[1], '+inf')}
"""

# KEYS: deadlines. ARGV: now, when to offer the rooms again if this worker does nothing about them.
_TAKE_DUE = f"""
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, {_BATCH})
for _, code in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], code) end
return due
"""

log = logging.getLogger(__name__)


class Rhythm(NamedTuple):
    """How often the store does its background work, and how long it waits, in seconds."""

    deadlines: float = 0.05  # between looks for rooms that are due
    upkeep: float = 1.0  # renews the lease, and catches up after a lost publish
    lease: float = 10.0  # a worker that does not renew its lease for this long is taken for dead
    patience: float = 5.0  # the timeout for one command


class ValkeyStore:
    def __init__(self, url: str, rhythm: Rhythm | None = None) -> None:
        self.worker = secrets.token_hex(6)
        self.healthy = False
        self._rhythm = rhythm or Rhythm()
        try:
            pool = valkey.BlockingConnectionPool.from_url(url, max_connections=_MOST_CONNECTIONS)
        except (ValueError, TypeError):
            raise UserError("--store needs a URL such as valkey://127.0.0.1:6379.") from None
        self._client: Any = valkey.Valkey.from_pool(pool)
        self._write = self._client.register_script(_WRITE)
        self._read = self._client.register_script(_READ)
        self._take_due = self._client.register_script(_TAKE_DUE)
        self._pubsub: Any = None
        self._watched: set[str] = set()
        self._tasks = Tasks()
        self._skew = 0.0
        self._healthy_since = 0.0

    def now(self) -> float:
        """The store's own time, on which all workers agree."""
        return time.monotonic() + self._skew

    async def start(self, hub: Hub) -> None:
        self._hub = hub
        try:
            await self._upkeep()
        except StoreError:
            # The URL may hold a password, so it is not repeated.
            raise UserError(
                "I can't use the store. Check that Valkey is running, and the --store URL."
            ) from None
        self._tasks.spawn(self._every(self._rhythm.upkeep, self._upkeep))
        self._tasks.spawn(self._every(self._rhythm.upkeep, self._reap))
        self._tasks.spawn(self._every(self._rhythm.deadlines, self._report_due_rooms))
        self._tasks.spawn(self._every(self._rhythm.deadlines, self._listen))

    async def read(self, code: str, since: int | None) -> tuple[Room | None, list[RoomNews]]:
        lowest = "+inf" if since is None else since + 1
        packed, news = await self._call(self._read([_ROOM + code, _NEWS + code], [lowest]))
        if packed is None:
            return None, []
        room = codec.unpack(packed, Room, newest=NEWEST_FORMAT)
        return room, [codec.unpack(each, RoomNews) for each in news]

    async def commit(self, room: Room, news: RoomNews) -> bool:
        return await self._store(room, news.after, [news])

    async def restore(self, room: Room, news: Iterable[RoomNews] = ()) -> None:
        await self._store(room, "", news)

    async def count(self) -> int:
        return int(await self._call(self._client.hlen(_VERSIONS)))

    async def listed(self) -> list[ListedTable]:
        _, found = await self._call(self._client.hscan(_LISTED, count=4 * MOST_LISTED))
        return [codec.unpack(each, ListedTable) for each in list(found.values())[:MOST_LISTED]]

    async def watch(self, code: str) -> None:
        await self._call(self._client.sadd(_WATCHED_BY + self.worker, code))
        self._watched.add(code)
        if self._pubsub is not None:
            with contextlib.suppress(StoreError):
                await self._call(self._pubsub.subscribe(_ROOM + code))

    async def unwatch(self, code: str) -> None:
        self._watched.discard(code)
        await self._call(self._client.srem(_WATCHED_BY + self.worker, code))
        if self._pubsub is not None:
            await self._call(self._pubsub.unsubscribe(_ROOM + code))

    async def close(self) -> None:
        await self._tasks.cancel()
        if self.healthy:
            with contextlib.suppress(StoreError):  # so that others mark our players as away
                await self._call(self._client.zadd(_LEASES, {self.worker: 0}))
        await self._client.aclose()

    async def _store(self, room: Room, expected: int | str, news: Iterable[RoomNews]) -> bool:
        code, due = room.roster.code, "" if room.due is None else repr(room.due)
        keys = [_ROOM + code, _NEWS + code, _VERSIONS, _DEADLINES, _LISTED]
        packed = codec.pack(room, version=format_for(room.roster.rules))
        values = [code, expected, room.version, packed, due, "yes" if room.closed else ""]
        values.append(codec.pack(listing) if (listing := room.listing) else "")
        for each in news:
            values += [each.version, codec.pack(each)]
        return bool(await self._call(self._write(keys, values)))

    async def _call(self, command: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(self._rhythm.patience):
                return await command
        except (ValkeyError, OSError) as error:
            if self.healthy:
                log.warning("The store is not answering: %s", type(error).__name__)
            self.healthy = False
            raise StoreError from None

    async def _every(self, seconds: float, duty: Callable[[], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(seconds)
            try:
                await duty()
            except StoreError:
                pass
            except Exception:
                log.exception("The store's upkeep failed")

    async def _upkeep(self) -> None:
        """Set the clock, renew this worker's lease, and look for changes that it has missed."""
        seconds, microseconds = await self._call(self._client.time())
        skew = seconds + microseconds / 1e6 - time.monotonic()
        # A busy loop reads the answer late, which makes the store's clock look slow.
        if not self.healthy or skew > self._skew or skew < self._skew - self._rhythm.patience:
            self._skew = skew
        lease = {self.worker: self.now() + self._rhythm.lease}
        lapsed = await self._call(self._client.zadd(_LEASES, lease))
        codes = list(self._watched)
        if codes and lapsed:
            await self._call(self._client.sadd(_WATCHED_BY + self.worker, *codes))
        if not self.healthy:
            log.info("The store is answering")
            self.healthy, self._healthy_since = True, self.now()
        for at in range(0, len(codes), _BATCH):
            batch = codes[at : at + _BATCH]
            versions = await self._call(self._client.hmget(_VERSIONS, batch))
            for code, version in zip(batch, versions, strict=True):
                self._hub.changed(code, int(version or 0))

    async def _reap(self) -> None:
        """Mark the players of dead workers as away. After an outage, wait for new leases first."""
        if not self.healthy or self.now() < self._healthy_since + 2 * self._rhythm.upkeep:
            return
        for name in await self._call(self._client.zrangebyscore(_LEASES, "-inf", self.now())):
            worker = name.decode()
            for code in await self._call(self._client.smembers(_WATCHED_BY + worker)):
                await self._hub.worker_lost(code.decode(), worker)
            forget = self._client.pipeline().delete(_WATCHED_BY + worker).zrem(_LEASES, worker)
            await self._call(forget.execute())

    async def _report_due_rooms(self) -> None:
        now, again = self.now(), self.now() + self._rhythm.upkeep
        for code in await self._call(self._take_due([_DEADLINES], [now, again])):
            self._hub.due(code.decode())

    async def _listen(self) -> None:
        async with self._client.pubsub(ignore_subscribe_messages=True) as pubsub:
            try:
                # Subscribe to a dummy channel, since `listen` ends if there are no subscriptions.
                await self._call(pubsub.subscribe(_WATCHED_BY + self.worker))
                self._pubsub = pubsub
                if self._watched:
                    await self._call(pubsub.subscribe(*(_ROOM + code for code in self._watched)))
                async for message in pubsub.listen():
                    code = message["channel"].decode().removeprefix(_ROOM)
                    self._hub.changed(code, int(message["data"]))
            except (ValkeyError, OSError):
                raise StoreError from None
            finally:
                self._pubsub = None
