"""Runs rooms. `reception` admits people, `hub` applies their requests, and a `store` keeps it all.

A hosting player's program uses those parts directly. This module puts them together as a worker
for `voice99 serve`, which has no player of its own.
"""

import asyncio
import gc
import itertools

from voice99.online.server.hub import Hub
from voice99.online.server.reception import Reception
from voice99.online.server.store import MemoryStore, Store
from voice99.online.wire.limits import Limits, Timings
from voice99.online.wire.sockets import OpenPort, Site, Sockets
from voice99.table.room.state import Address, Policy
from voice99.table.room_messages import Reason

_DRAIN_POLL = 0.1
_YOUNG_COLLECTION_SECONDS = 0.05
_YOUNG_COLLECTIONS_TO_A_FULL_ONE = 6000


async def collect_garbage_by_the_clock() -> None:
    """Collect young objects often, and all objects every five minutes.

    Python collects when the number of objects has grown. In a busy worker new objects mostly take
    the place of old ones, so each collection comes late, has much to do, and stops every table.
    """
    gc.disable()
    try:
        for count in itertools.count(1):
            await asyncio.sleep(_YOUNG_COLLECTION_SECONDS)
            gc.collect(1 if count % _YOUNG_COLLECTIONS_TO_A_FULL_ONE else 2)
    finally:
        gc.enable()


class ServerWorker:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        timings: Timings,
        policy: Policy,
        *,
        behind_proxy: bool,
        site: Site | None = None,
    ) -> None:
        self._hub = Hub(store, policy)
        self._reception = Reception(self._hub, limits, timings)
        self._network = Sockets(
            timings, healthy=self._healthy, behind_proxy=behind_proxy, site=site
        )
        self._listener: OpenPort | None = None

    async def start(self, address: Address) -> Address:
        """Listen, and give the address with its port filled in. Raises `UserError`."""
        await self._hub.store.start(self._hub)
        self._listener = await self._network.listen(address, self._reception.meet)
        return self._listener.address

    async def drain(self) -> None:
        """Open no more rooms, and return once no game would be lost with this process."""
        self._reception.draining = True
        # With a shared store there is nothing to wait for, since other workers carry the games on.
        while isinstance(self._hub.store, MemoryStore):
            rooms = self._hub.live_rooms()
            idle = [live for live in rooms if not (live.room and live.room.playing)]
            for live in idle:
                self._hub.send_away(live, Reason.SHUTTING_DOWN)
            if len(idle) == len(rooms):
                return
            await asyncio.sleep(_DRAIN_POLL)

    async def close(self) -> None:
        self._reception.draining = self._hub.stopping = True
        rooms_end_here = isinstance(self._hub.store, MemoryStore)
        for live in self._hub.live_rooms():
            self._hub.send_away(live, Reason.SHUTTING_DOWN if rooms_end_here else None)
        if self._listener is not None:
            await self._listener.close()
        await self._network.close()
        await self._hub.close()

    def _healthy(self) -> bool:
        return self._hub.store.healthy and not self._reception.draining
