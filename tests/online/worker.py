"""A Valkey worker in a process of its own, which dies between loading a room and committing it."""

import asyncio
import os
import signal
import sys

from tests.online.puppet import PATIENT, SHORT_GAMES
from voice99.game.events import Played
from voice99.online.server import ServerWorker
from voice99.online.server.valkey_store import Rhythm, ValkeyStore
from voice99.online.wire.limits import Limits
from voice99.table.room.state import Address

BRISK = Rhythm(deadlines=0.02, upkeep=0.1, lease=2, patience=30)


class DyingStore(ValkeyStore):
    after_committing = False

    async def commit(self, room, news):
        fatal = any(isinstance(event, Played) for event in news.events)
        committed = (not fatal or self.after_committing) and await super().commit(room, news)
        if fatal and (committed or not self.after_committing):
            os.kill(os.getpid(), signal.SIGKILL)
        return committed


async def main(url, moment):
    store = DyingStore(url, BRISK)
    store.after_committing = moment == "after"
    worker = ServerWorker(store, Limits(), PATIENT, SHORT_GAMES, behind_proxy=False)
    address = await worker.start(Address("127.0.0.1", 0))
    print(f"Listening on ws://{address.ip}:{address.port}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
