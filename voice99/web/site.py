"""What a room's port offers to a browser: the page, and a websocket for it."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from voice99.errors import UserError
from voice99.language.grammar import parse
from voice99.language.phrasing import browser as wording
from voice99.language.phrasing import inviting
from voice99.language.reader.requests import read
from voice99.online.client import ask_for_tables
from voice99.online.client.endings import GoodbyeError
from voice99.online.wire import protocol
from voice99.online.wire.channels import Channel, ChannelClosedError, Handler, LocalChannel
from voice99.online.wire.protocol import Goodbye, GoodbyeReason, Probe, Role, Standing
from voice99.table import codec
from voice99.table.room_messages import ListedTable
from voice99.web import files
from voice99.web.messages import (
    Browse,
    Collect,
    Deposit,
    Ended,
    Opening,
    OpenTables,
    Parcel,
    Sit,
    TableOffer,
    Then,
    read_opening,
)
from voice99.web.seat import PageSeat, tell
from voice99.web.thinking import Thinkers

PAGE = "voice99.page"  # from this site's own page
FOLLOW = "voice99.follow"  # from the page of a host that is gone, which may only deposit

_THEN = {
    GoodbyeReason.BUSY: Then.RETRY,
    GoodbyeReason.TOO_FAST: Then.RETRY,
    GoodbyeReason.LEFT: Then.FORGET,
    GoodbyeReason.CLOSED: Then.FORGET,
}
_KEPT_SECONDS = 60
_MOST_KEPT = 64


class WebSite:
    subprotocols: Sequence[str] = (PAGE, FOLLOW)

    def __init__(self, *, on_a_server: bool, thinkers: Thinkers | None = None) -> None:
        self._on_a_server = on_a_server
        self._parcels, self._thinkers = Parcels(), thinkers or Thinkers(in_processes=False)

    def warm_up(self) -> None:
        """The grammar and the reader load at their first use, which would hold up every room."""
        for words in ("play the five of hearts", "statsu"):
            read(parse(words, spoken=False))

    def respond(self, request: Request) -> Response | None:
        headers = request.headers
        if "Upgrade" not in headers:
            return files.file_at(request.path, on_a_server=self._on_a_server)
        offered = ",".join(headers.get_all("Sec-WebSocket-Protocol"))
        own_page_only = PAGE in offered or (FOLLOW in offered and self._on_a_server)
        if own_page_only and not _is_from_here(headers):
            return files.refusal(HTTPStatus.FORBIDDEN, "Only this room's own page may connect.")
        return None

    async def meet(self, browser: Channel, subprotocol: str, rooms: Handler) -> None:
        opening = None
        # The relay is opened first, so that a browser that says nothing meets the limits too.
        with contextlib.closing(browser), contextlib.suppress(ChannelClosedError):
            async with relay(browser, rooms) as room:
                try:
                    opening = await _opening(browser, room)
                    if isinstance(opening, Deposit) != (subprotocol == FOLLOW):
                        raise codec.MalformedError("not for this subprotocol")
                    await self._serve(opening, browser, room, rooms)
                except GoodbyeError as error:
                    tell(browser, self._ending(error, opening))
                except UserError as error:
                    tell(browser, Ended(str(error)))
                except codec.MalformedError:
                    tell(browser, Ended(wording.MALFORMED))

    async def _serve(
        self, opening: Opening, browser: Channel, room: Channel, rooms: Handler
    ) -> None:
        match opening:
            case Sit():
                tables = partial(_tables, browser, rooms)
                await PageSeat(browser, room, opening, self._thinkers, tables).serve()
            case Browse():
                found = await ask_for_tables(room)
                tell(
                    browser, OpenTables(tuple(TableOffer(t.code, inviting.table(t)) for t in found))
                )
            case Deposit(room_id, ticket, parcel):
                if await _is_hosted_here(room, room_id):
                    if parcel:  # an empty one only asks who hosts
                        self._parcels.keep(ticket, parcel)
                    tell(browser, Parcel(""))
            case Collect(ticket):
                kept = self._parcels.hand_over(ticket)
                tell(browser, Ended(wording.NO_PARCEL) if kept is None else Parcel(kept))

    def _ending(self, error: GoodbyeError, opening: Opening | None) -> Ended:
        was_seated = isinstance(opening, Sit) and bool(opening.place)
        if error.reason is GoodbyeReason.NO_SUCH_ROOM and was_seated:
            # A player's program that has stepped down is still there to say so.
            return Ended(wording.ROOM_IS_GONE, Then.STOP if self._on_a_server else Then.RETRY)
        sentence = {
            GoodbyeReason.FULL: wording.FULL,
            GoodbyeReason.MALFORMED: wording.MALFORMED,
        }.get(error.reason, str(error))
        return Ended(sentence, _THEN.get(error.reason, Then.STOP))


def _is_from_here(headers: Headers) -> bool:
    hosts = [host.lower() for host in headers.get_all("Host") + headers.get_all("X-Forwarded-Host")]
    origins = headers.get_all("Origin")
    with contextlib.suppress(ValueError):
        return len(origins) == 1 and urlsplit(origins[0]).netloc.lower() in filter(None, hosts)
    return False


async def _opening(browser: Channel, room: Channel) -> Opening:
    """The browser's first message, unless the rooms turn it away or tire of waiting first."""
    refusal, first = asyncio.ensure_future(room.receive()), asyncio.ensure_future(browser.receive())
    try:
        await asyncio.wait([refusal, first], return_when=asyncio.FIRST_COMPLETED)
    finally:
        refusal.cancel()
        first.cancel()
        await asyncio.gather(refusal, first, return_exceptions=True)
    if not refusal.cancelled():
        raise GoodbyeError(codec.decode(refusal.result(), Goodbye))
    return read_opening(first.result())


async def _is_hosted_here(room: Channel, room_id: str) -> bool:
    room.send(codec.encode(Probe(protocol.PROTOCOL, room_id), protocol.Opening))
    reply = codec.decode(await room.receive(), protocol.Reply)
    return isinstance(reply, Standing) and reply.role is Role.HOSTING


async def _tables(browser: Channel, rooms: Handler) -> list[ListedTable]:
    async with relay(browser, rooms) as room:
        return await ask_for_tables(room)


class Parcels:
    """Seats on their way from an old host's page to this one's, so that no link holds a token."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[float, str]] = {}

    def keep(self, ticket: str, parcel: str) -> None:
        self._kept[ticket] = time.monotonic() + _KEPT_SECONDS, parcel
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]

    def hand_over(self, ticket: str) -> str | None:
        """A ticket works once."""
        until, parcel = self._kept.pop(ticket, (0.0, None))
        return parcel if time.monotonic() < until else None


class _RoomsEnd(LocalChannel):
    """It stands for the browser, so the limits count its address and a census pings it."""

    def __init__(self, browser: Channel) -> None:
        super().__init__()
        self._browser, self.remote = browser, browser.remote

    async def ping(self) -> None:
        await self._browser.ping()


@contextlib.asynccontextmanager
async def relay(browser: Channel, rooms: Handler) -> AsyncIterator[Channel]:
    """A channel that speaks the protocol, and so is told no more than any client would be."""
    far = _RoomsEnd(browser)
    meeting = asyncio.ensure_future(rooms(far))
    try:
        yield far.other
    finally:
        far.close()
        await meeting
