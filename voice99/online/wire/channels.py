"""Channels carry messages: over the network in `sockets`, or inside this process."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Protocol

from voice99.table.room.state import Address


class ChannelClosedError(Exception):
    """Either end has closed the channel, or the connection is lost."""


class DialError(Exception):
    """A connection could not be made. Its text is for the player, such as "nothing answered"."""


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
    """One end of a channel inside this process: the host's own seat needs no socket."""

    remote = Address("", 0)
    local_ip = ""

    def __init__(self, other: "LocalChannel | None" = None) -> None:
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.other: LocalChannel = other or LocalChannel(self)

    def send(self, message: bytes) -> None:
        self.other._inbox.put_nowait(message)

    async def receive(self) -> bytes:
        message = await self._inbox.get()
        if message is None:
            raise ChannelClosedError
        return message

    async def ping(self) -> None:
        pass

    def close(self) -> None:
        self._inbox.put_nowait(None)
        self.other._inbox.put_nowait(None)


class _RoomsEnd(LocalChannel):
    """The room's end of a relay. It has the browser's address, and passes pings on to it."""

    def __init__(self, browser: Channel) -> None:
        super().__init__()
        self._browser, self.remote = browser, browser.remote

    async def ping(self) -> None:
        await self._browser.ping()


@asynccontextmanager
async def relay(browser: Channel, rooms: Handler) -> AsyncIterator[Channel]:
    """A channel to the rooms for a browser. It is told no more than any client would be."""
    far = _RoomsEnd(browser)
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
