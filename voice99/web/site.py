"""What a room's port offers to a browser: the page's files over HTTP, and a websocket for it."""

import asyncio
import contextlib
import functools
import time
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from voice99 import paths
from voice99.errors import UserError
from voice99.language.grammar import parse
from voice99.language.phrasing import rooms as wording
from voice99.language.reader import read
from voice99.online.client import ask_for_tables, checked_code
from voice99.online.wire import protocol
from voice99.online.wire.channels import Channel, ChannelClosedError, Handler, relay
from voice99.online.wire.protocol import Goodbye, GoodbyeError, Probe, Role, Standing
from voice99.table import codec
from voice99.table.room_messages import Reason
from voice99.web import messages
from voice99.web.messages import Ended, Opening, Then
from voice99.web.seat import PageSeat, tell
from voice99.web.thinking import Thinkers

PAGE = "voice99.page"  # the subprotocol of this site's own page
FOLLOW = "voice99.follow"  # that of a lost host's page, which may only hand its seat over

_THEN = dict.fromkeys(protocol.TEMPORARY, Then.RETRY)
_THEN |= dict.fromkeys(protocol.SEAT_IS_GONE, Then.FORGET)
_WORDED_FOR_A_PAGE = {
    Reason.FULL: wording.ROOM_IS_FULL,
    Reason.MALFORMED: wording.MALFORMED,
    Reason.REPLACED: wording.OTHER_WINDOW,
}
_KEPT_SECONDS = 600  # a page may have to wait for its player's tap
_MOST_KEPT = 64
_FOLDER = Path(__file__).parent / "page"
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".wav": "audio/wav",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src {};"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'"
)


class WebSite:
    subprotocols: Sequence[str] = (PAGE, FOLLOW)

    def __init__(self, *, on_a_server: bool, thinkers: Thinkers | None = None) -> None:
        self._on_a_server = on_a_server
        self._parcels, self._thinkers = Parcels(), thinkers or Thinkers(in_processes=False)

    def warm_up(self) -> None:
        """Load the grammar and the reader now. Loading at first use would hold up every room."""
        for words in ("play the five of hearts", "statsu"):
            read(parse(words, spoken=False))

    def respond(self, request: Request) -> Response | None:
        headers = request.headers
        if "Upgrade" not in headers:
            return _file_at(request.path, on_a_server=self._on_a_server)
        offered = ",".join(headers.get_all("Sec-WebSocket-Protocol"))
        own_page_only = PAGE in offered or (FOLLOW in offered and self._on_a_server)
        if own_page_only and not _is_from_here(headers):
            return _refusal(HTTPStatus.FORBIDDEN, "Only this room's own page may connect.")
        return None

    async def meet(self, browser: Channel, subprotocol: str, rooms: Handler) -> None:
        opening = None
        # Open the relay first, so that the limits also count a browser that says nothing.
        with contextlib.closing(browser), contextlib.suppress(ChannelClosedError):
            async with relay(browser, rooms) as room:
                try:
                    opening = await _opening(browser, room)
                    if isinstance(opening, messages.Deposit) != (subprotocol == FOLLOW):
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
            case messages.TakeSeat():
                await PageSeat(browser, room, opening, self._thinkers, rooms).serve()
            case messages.Spell(words):
                tell(browser, messages.Spelling(checked_code(words)))
            case messages.Browse():
                tables = {each.code: wording.table(each) for each in await ask_for_tables(room)}
                tell(browser, messages.OpenTables(tables))
            case messages.Deposit(room_id, ticket, parcel):
                if await _is_hosted_here(room, room_id):
                    if parcel:  # an empty parcel only asks whether this is the host
                        self._parcels.keep(ticket, parcel)
                    tell(browser, messages.Parcel(""))
            case messages.Collect(ticket):
                kept = self._parcels.hand_over(ticket)
                tell(browser, Ended(wording.NO_PARCEL) if kept is None else messages.Parcel(kept))

    def _ending(self, error: GoodbyeError, opening: Opening | None) -> Ended:
        was_seated = isinstance(opening, messages.TakeSeat) and bool(opening.place)
        if error.reason is Reason.NO_SUCH_ROOM and was_seated:
            # A player's program may just have stopped hosting, and passed the room on.
            gone = wording.ROOM_IS_GONE if self._on_a_server else wording.ROOM_IS_NOT_HERE
            return Ended(gone, Then.SEARCH)
        sentence = _WORDED_FOR_A_PAGE.get(error.reason, str(error))
        return Ended(sentence, _THEN.get(error.reason, Then.STOP))


def _is_from_here(headers: Headers) -> bool:
    hosts = [host.lower() for host in headers.get_all("Host") + headers.get_all("X-Forwarded-Host")]
    origins = headers.get_all("Origin")
    with contextlib.suppress(ValueError):
        return len(origins) == 1 and urlsplit(origins[0]).netloc.lower() in filter(None, hosts)
    return False


async def _opening(browser: Channel, room: Channel) -> Opening:
    """The browser's first message. Raises if the rooms refuse it or time out before that."""
    refusal, first = asyncio.ensure_future(room.receive()), asyncio.ensure_future(browser.receive())
    try:
        await asyncio.wait([refusal, first], return_when=asyncio.FIRST_COMPLETED)
    finally:
        refusal.cancel()
        first.cancel()
        await asyncio.gather(refusal, first, return_exceptions=True)
    if not refusal.cancelled():
        raise GoodbyeError(codec.decode(refusal.result(), Goodbye).reason)
    if codec.decode(first.result(), protocol.Versioned).protocol != protocol.PROTOCOL:
        raise UserError(wording.RELOAD)
    opening: Opening = codec.decode(first.result(), Opening)
    return opening


async def _is_hosted_here(room: Channel, room_id: str) -> bool:
    with contextlib.suppress(GoodbyeError):
        standing = await protocol.ask(room, Probe(protocol.PROTOCOL, room_id), Standing)
        return standing.role is Role.HOSTING
    return False


class Parcels:
    """Seats that pages have sent ahead after a takeover, so that no link need hold a token."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[float, str]] = {}

    def keep(self, ticket: str, parcel: str) -> None:
        self._kept[ticket] = time.monotonic() + _KEPT_SECONDS, parcel
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]

    def hand_over(self, ticket: str) -> str | None:
        """The parcel for `ticket`, which works only once and only for some minutes."""
        until, parcel = self._kept.pop(ticket, (0.0, None))
        return parcel if time.monotonic() < until else None


def _file_at(path: str, *, on_a_server: bool) -> Response:
    """The path is only used as a key among the known files, so it can't reach any other."""
    file = _files().get(path.partition("?")[0])
    if file is None:
        return _refusal(HTTPStatus.NOT_FOUND, "There is no such page. Check the link.")
    body = _read(file)
    if on_a_server and file.suffix == ".html":
        body = body.replace(b'data-host="player"', b'data-host="server"')
    response = _response(HTTPStatus.OK, _TYPES[file.suffix], body)
    # A player's room may move to any guest's address, and those are not known yet. The page asks
    # there over HTTP before it retries a websocket: see `isUp` in line.js.
    hosts = "'self'" if on_a_server else "'self' ws: http:"
    response.headers["Content-Security-Policy"] = _POLICY.format(hosts)
    response.headers["Cache-Control"] = "max-age=86400" if file.suffix == ".wav" else "no-cache"
    return response


def _refusal(status: HTTPStatus, sentence: str) -> Response:
    return _response(status, "text/plain; charset=utf-8", f"{sentence}\n".encode())


def _response(status: HTTPStatus, kind: str, body: bytes) -> Response:
    headers = {
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Type": kind,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status, status.phrase, Headers(headers), body)


@functools.cache
def _files() -> dict[str, Path]:
    files = {f"/{file.name}": file for file in _FOLDER.iterdir() if file.suffix in _TYPES}
    sounds = {f"/sounds/{file.name}": file for file in paths.bundled("sounds").glob("*.wav")}
    return {"/": files["/index.html"], **files, **sounds}


_read = functools.cache(Path.read_bytes)
