"""The real network, which is websockets.

The functions at the end work round two ways in which sockets on Windows would slow or end a game.
They are untested on a real PC.
"""

import asyncio
import contextlib
import errno
import ipaddress
import logging
import socket
import ssl
import struct
import sys
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from typing import Any, Protocol
from urllib.parse import urlsplit

from websockets import ConnectionClosed, InvalidHandshake, InvalidStatus, WebSocketException
from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from voice99.errors import UserError
from voice99.online.wire import channels
from voice99.online.wire.addresses import is_loopback
from voice99.online.wire.channels import Channel, ChannelClosedError, Handler, Tasks
from voice99.online.wire.limits import Timings
from voice99.online.wire.protocol import LARGEST_REQUEST, LARGEST_SNAPSHOT
from voice99.table.room.state import Address

HEALTH_PATH = "/healthz"
LARGEST_BACKLOG = 256 * 1024  # unsent bytes, beyond what the system buffers
_CLOSE_SECONDS = 1
_ON_WINDOWS = sys.platform == "win32"
_FIRST_TRY_SECONDS = 1.0  # how long other systems wait before they retry a connection
_SIO_TCP_INITIAL_RTO = 0x98000011
_USUAL_DELAY_AND_NO_RETRIES = struct.pack("HBx", 0xFFFF, 0xFE)

# The library's debug log holds whole messages, tokens included, and its errors are tracebacks
# about other people's broken clients.
_SILENT = logging.Logger("websockets", logging.CRITICAL + 1)


class Site(Protocol):
    """What a port offers to browsers."""

    subprotocols: Sequence[str]  # a websocket with one of these is a browser's

    def respond(self, request: Request) -> Response | None:
        """Answer an HTTP request, or give None to let a websocket's handshake go on."""

    async def meet(self, browser: Channel, subprotocol: str, rooms: Handler) -> None:
        """Serve a browser's websocket. To reach a room, pass `rooms` a channel of your own."""


class SocketChannel:
    __slots__ = ("_closing", "_connection", "_tasks", "local_ip", "remote")

    def __init__(self, connection: Connection, tasks: Tasks) -> None:
        self._connection, self._tasks = connection, tasks
        self._closing = False
        self.remote = Address(*(connection.remote_address or ("", 0))[:2])
        self.local_ip: str = (connection.local_address or ("",))[0]

    def send(self, message: bytes) -> None:
        # Write on the event loop's next pass. Under load, handling many moves and then making many
        # system calls takes much less processor time than going back and forth between the two.
        self._connection.loop.call_soon(self._write, message)

    def _write(self, message: bytes) -> None:
        transport = self._connection.transport
        if transport.get_write_buffer_size() > LARGEST_BACKLOG:
            transport.abort()
        elif not transport.is_closing():
            broadcast((self._connection,), message.decode())  # unlike `send`, it never waits

    async def receive(self) -> bytes:
        try:
            return await self._connection.recv(decode=False)
        except ConnectionClosed:
            raise ChannelClosedError from None

    async def ping(self) -> None:
        try:
            await (await self._connection.ping())
        except ConnectionClosed:
            raise ChannelClosedError from None

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self._tasks.spawn(self._close())

    async def _close(self) -> None:
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._connection.close()
        except TimeoutError:
            self._connection.transport.abort()


class OpenPort:
    def __init__(self, server: Server, listen: Callable[[str, int], Awaitable[Server]]) -> None:
        self._servers, self._listen = [server], listen  # only the last server is listening
        self._reopening = Tasks()
        self._closed = False
        self.address = Address(*next(iter(server.sockets)).getsockname()[:2])
        if _ON_WINDOWS:
            _on_failed_accept(lambda: self._reopening.spawn(self._listen_again()))

    async def _listen_again(self) -> None:
        while not self._closed and all(each.fileno() < 0 for each in self._servers[-1].sockets):
            try:
                server = await self._listen(*self.address)
            except OSError:
                await asyncio.sleep(_CLOSE_SECONDS)
            else:
                self._servers.append(server)

    async def see_off(self) -> None:
        """Wait a moment for the channels to close by themselves, once each has had its goodbye."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                for connection in [each for server in self._servers for each in server.connections]:
                    await connection.wait_closed()

    async def close(self) -> None:
        """Stop listening, then close every channel."""
        self._closed = True
        await self._reopening.cancel()
        for server in self._servers:
            server.close()
        # A peer that has stalled in mid-handshake must not hold up the exit.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(2 * _CLOSE_SECONDS):
                for server in self._servers:
                    await server.wait_closed()


class _ConnectWithoutRedirects(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A host must not send its guests to an address of its choosing."""
        return exc


class Sockets:
    """All that online play needs from a network. Tests put a simulated one in its place."""

    def __init__(
        self,
        timings: Timings,
        *,
        healthy: Callable[[], bool] = lambda: True,
        behind_proxy: bool = False,
        site: Site | None = None,
    ) -> None:
        self._healthy, self._behind_proxy, self._site = healthy, behind_proxy, site
        self._tasks = Tasks()
        self._options: dict[str, Any] = {
            "compression": None,
            "open_timeout": timings.opening,
            "ping_interval": timings.ping_interval,
            "ping_timeout": timings.ping_timeout,
            "close_timeout": _CLOSE_SECONDS,
            "logger": _SILENT,
        }

    async def dial(self, url: str) -> Channel:
        """Connect, or raise `DialError`."""
        parts = urlsplit(url)
        use_proxy = parts.scheme == "wss" and not is_loopback(parts.hostname or "")
        try:
            port = parts.port if _ON_WINDOWS and parts.scheme == "ws" else None
            sock = await _connect_once(parts.hostname or "", port) if port else None
            connection = await _ConnectWithoutRedirects(
                url, max_size=LARGEST_SNAPSHOT, proxy=use_proxy or None, sock=sock, **self._options
            )
        except ConnectionRefusedError:
            raise channels.RefusedError(url, "nothing is listening there") from None
        except (OSError, EOFError, ValueError, ImportError, WebSocketException) as error:
            raise channels.DialError(url, _cause(error)) from None
        return SocketChannel(connection, self._tasks)

    async def listen(self, address: Address, handler: Handler) -> OpenPort:
        """Serve each channel with `handler`, or raise `UserError`."""

        async def accept(connection: ServerConnection) -> None:
            channel = SocketChannel(connection, self._tasks)
            if self._behind_proxy and connection.request is not None:
                # The proxy adds the last entry. A client could have forged any other.
                forwarded = ",".join(connection.request.headers.get_all("X-Forwarded-For"))
                channel.remote = Address(forwarded.split(",")[-1].strip() or channel.remote.ip, 0)
            try:
                if self._site is not None and connection.subprotocol is not None:
                    await self._site.meet(channel, connection.subprotocol, handler)
                else:
                    await handler(channel)
            except Exception:
                logging.getLogger(__name__).exception("A connection failed")
            await asyncio.sleep(0)  # let the last messages go, since returning closes the socket

        async def listen(ip: str, port: int) -> Server:
            return await serve(
                accept,
                ip,
                port,
                process_request=self._respond,
                select_subprotocol=self._choose_subprotocol,
                max_size=LARGEST_REQUEST,
                server_header=None,
                backlog=1024,
                **self._options,
            )

        try:
            return OpenPort(await listen(*address), listen)
        except OSError as error:
            raise _cannot_listen(address, error) from None

    async def close(self) -> None:
        """Wait for the channels that are still closing."""
        await self._tasks.wait()

    def _choose_subprotocol(
        self, _: ServerConnection, offered: Sequence[Subprotocol]
    ) -> Subprotocol | None:
        known = self._site.subprotocols if self._site else ()
        return next((each for each in offered if each in known), None)

    def _respond(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path != HEALTH_PATH:
            return self._site.respond(request) if self._site else None
        if self._healthy():
            return connection.respond(HTTPStatus.OK, "ok\n")
        return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable\n")


def _cannot_listen(address: Address, error: OSError) -> UserError:
    if error.errno == errno.EADDRINUSE:
        return UserError(f"Port {address.port} is in use. Choose another with --port.")
    if error.errno == errno.EACCES:
        return UserError(f"This user may not use port {address.port}. Choose one above 1023.")
    return UserError(
        f"I can't listen on {address.ip}. Give --bind one of this computer's own addresses."
    )


def _cause(error: Exception) -> str:
    match error:
        case socket.gaierror():
            return "no computer has that name"
        case ssl.SSLCertVerificationError():
            return "its certificate is not trusted"
        case ssl.SSLError():
            return "it does not speak TLS"
        case InvalidStatus() if error.response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return "the server is not ready"
        case InvalidHandshake() | EOFError():
            return "what answered is not a Ninety-Nine room"
    return "nothing answered"


async def _connect_once(host: str, port: int) -> socket.socket | None:
    """Connect with no retries, or give None if the caller should connect in the usual way.

    Windows tries a closed port for 2 seconds. A probe would time out first, and the guests would
    not learn that their host is gone.
    """
    try:
        family = socket.AF_INET6 if ipaddress.ip_address(host).version == 6 else socket.AF_INET
    except ValueError:
        return None
    sock = socket.socket(family)
    try:
        sock.setblocking(False)
        _forbid_retries(sock)
        async with asyncio.timeout(_FIRST_TRY_SECONDS):
            await asyncio.get_running_loop().sock_connect(sock, (host, port))
    except BaseException as error:
        sock.close()
        if isinstance(error, OSError) and not isinstance(error, ConnectionRefusedError):
            return None
        raise
    return sock


def _on_failed_accept(mend: Callable[[], object]) -> None:
    """Call `mend`, and print no traceback, when the event loop closes a listening socket.

    On Windows it does so after any failed accept, as when a caller has just hung up.
    """
    loop = asyncio.get_running_loop()
    earlier = loop.get_exception_handler()

    def handle(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if context["message"] == "Accept failed on a socket":
            loop.call_soon(mend)
            if earlier is not None:  # the socket may be another port's
                earlier(loop, context)
        # Asyncio reports the same failure again, as that of a task. Drop that report too.
        elif "accept_coro" not in repr(context.get("future")):
            (earlier or type(loop).default_exception_handler)(loop, context)

    loop.set_exception_handler(handle)


def _forbid_retries(sock: socket.socket) -> None:
    """Turn off a socket's connection retries. Before Windows 10 version 1709 it has no effect."""
    if sys.platform == "win32":
        import ctypes

        handle, code = ctypes.c_size_t(sock.fileno()), ctypes.c_ulong(_SIO_TCP_INITIAL_RTO)
        wish, returned = _USUAL_DELAY_AND_NO_RETRIES, ctypes.byref(ctypes.c_ulong())
        ctypes.windll.ws2_32.WSAIoctl(handle, code, wish, len(wish), None, 0, returned, None, None)
