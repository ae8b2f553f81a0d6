"""Channels carry messages: over the network in `sockets`, or inside this process."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Protocol

from voice99.errors import UserError
from voice99.online.wire.addresses import shown
from voice99.table.room.state import Address


class ChannelClosedError(Exception):
    """Either end has closed the channel, or the connection is lost."""


class DialError(UserError):
    def __init__(self, url: str, cause: str = "nothing answered") -> None:
        super().__init__(f"I can't reach {shown(url)}: {cause}. Check the address with your host.")


class RefusedError(DialError):
    """The machine is there, but no program listens on that port."""


class Channel(Protocol):
    """A connection that carries whole messages both ways, in order."""

    remote: Address
    local_ip: str

    def send(self, message: bytes) -> None:
        """Send without waiting or raising. A peer that has stopped reading is cut off."""

    async def receive(self) -> bytes:
        """Wait for the next message, or raise `ChannelClosedError`."""

    async def ping(self) -> None:
        """Return when the peer has answered, or raise `ChannelClosedError`."""

    def close(self) -> None:
        """Close the channel, after delivering what has already been sent."""


Handler = Callable[[Channel], Awaitable[None]]


class LocalChannel:
    """One end of a channel inside this process: the host's own seat needs no socket.

    The room's end of a `relay` has the `browser`'s address, and passes pings on to it.
    """

    local_ip = ""

    def __init__(self, browser: Channel | None = None, other: "LocalChannel | None" = None) -> None:
        self._browser, self.remote = browser, browser.remote if browser else Address("", 0)
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.other: LocalChannel = other or LocalChannel(other=self)

    def send(self, message: bytes) -> None:
        self.other._inbox.put_nowait(message)

    async def receive(self) -> bytes:
        message = await self._inbox.get()
        if message is None:
            raise ChannelClosedError
        return message

    async def ping(self) -> None:
        if self._browser:
            await self._browser.ping()

    def close(self) -> None:
        self._inbox.put_nowait(None)
        self.other._inbox.put_nowait(None)


@asynccontextmanager
async def relay(browser: Channel, rooms: Handler) -> AsyncIterator[Channel]:
    """A channel to the rooms for a browser. It is told no more than any client would be."""
    far = LocalChannel(browser)
    meeting = asyncio.ensure_future(rooms(far))
    try:
        yield far.other
    finally:
        far.close()
        await meeting


class Tasks:
    """A set of background tasks, which can be awaited or cancelled together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def wait(self) -> None:
        while self._running:
            await asyncio.wait(self._running)
            await asyncio.sleep(0)

    async def cancel(self) -> None:
        # Until Python 3.12, a library's `wait_for` can swallow a cancellation.
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.5)
