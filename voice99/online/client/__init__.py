"""How a player finds, hosts or joins a room. Each way gives a result, or raises `UserError`."""

import asyncio
import contextlib
import errno
from collections.abc import AsyncIterator, Callable

from voice99.errors import UserError
from voice99.game import Rules
from voice99.online.client import endings
from voice99.online.client.endings import GoodbyeError
from voice99.online.client.host_text import fit_to_tell
from voice99.online.client.link import Link, Participant, Surroundings
from voice99.online.client.tickets import FileTicket
from voice99.online.wire import discovery
from voice99.online.wire.addresses import EVERY_INTERFACE, listening_address, server_url, shown
from voice99.online.wire.channels import Channel, ChannelClosedError, DialError
from voice99.online.wire.limits import Timings
from voice99.online.wire.protocol import (
    DEFAULT_PORT,
    MOST_LISTED,
    PROTOCOL,
    Goodbye,
    GoodbyeReason,
    ListTables,
    NewRoom,
    Opening,
    Reply,
    Tables,
)
from voice99.online.wire.sockets import Site, Sockets, cannot_listen
from voice99.player.names import LONGEST_NAME
from voice99.table import codec, room_codes
from voice99.table.codec import MalformedError
from voice99.table.room.state import Address, Policy
from voice99.table.room_messages import TURN_SECONDS, LinkReport, ListedTable

__all__ = ["Link", "Participant", "checked_code", "host", "join", "tables"]

_LONGEST_CODE = 60

Report = Callable[[LinkReport], None]
_USUAL_TIMINGS, _USUAL_POLICY = Timings(), Policy()
_NO_LIST = "That server runs an older voice99, which lists no tables. Ask a friend for a room code."


async def host(
    player: Participant,
    report: Report,
    *,
    rules: Rules,
    turn_seconds: int | None = None,
    bind: str | None = None,
    port: int | None = None,
    server: str | None = None,
    site: Site | None = None,
    timings: Timings = _USUAL_TIMINGS,
    policy: Policy = _USUAL_POLICY,
) -> Link:
    """Open a room in this process, or on `server`."""
    if turn_seconds is not None and turn_seconds not in TURN_SECONDS:
        raise UserError(f"A turn can last from {TURN_SECONDS[0]} to {TURN_SECONDS[-1]} seconds.")
    if server is not None and (bind, port) != (None, None):
        raise UserError("A room on a server needs no --bind or --port. Leave them out.")
    room = NewRoom(rules, turn_seconds)
    around = Surroundings(Sockets(timings, site=site), timings, policy, discoverable=server is None)
    async with _opening(Link(_checked(player), report, FileTicket(), around)) as link:
        if server is not None:
            url = server_url(server)
            try:
                await link.open_at(url, room)
            except DialError as error:
                raise _unreachable(url, error) from None
        else:
            ip = EVERY_INTERFACE if bind is None else bind
            address = listening_address(ip, DEFAULT_PORT if port is None else port)
            await _open_here(link, address, room, any_port=port is None)
    return link


async def join(
    player: Participant,
    report: Report,
    code: str,
    *,
    server: str | None = None,
    site: Site | None = None,
    timings: Timings = _USUAL_TIMINGS,
    policy: Policy = _USUAL_POLICY,
) -> Link:
    """Join a room at `server`, where this player last sat in it, or on the local network."""
    player, code = _checked(player), checked_code(code)
    given = [] if server is None else [server_url(server)]
    ticket = FileTicket.for_room(code, player.name)
    saved = ticket.saved
    around = Surroundings(Sockets(timings, site=site), timings, policy, discoverable=server is None)
    async with _opening(Link(player, report, ticket, around)) as link:
        failure = await _try_each(link, given, code)
        if (failure or not given) and saved is not None:
            # The room may have moved to another player's program since.
            others = [url for url in saved.urls if url not in given]
            if others and not await _try_each(link, others, code, saved.room_id):
                return link
        if not given:
            found = await discovery.find(code)
            failure = await _try_each(link, found, code) if found else _not_found(code)
        if failure:
            raise failure
    return link


async def tables(server: str | None = None, timings: Timings = _USUAL_TIMINGS) -> list[ListedTable]:
    """The open tables at `server`, or on the local network."""
    network = Sockets(timings)

    async def at(url: str, seconds: float) -> list[ListedTable]:
        try:
            async with asyncio.timeout(seconds):
                return await ask_for_tables(await network.dial(url))
        except (DialError, TimeoutError) as error:
            raise _unreachable(url, DialError(str(error) or "nothing answered")) from None

    async def if_any_at(url: str) -> list[ListedTable]:
        with contextlib.suppress(UserError):
            return await at(url, timings.probe)
        return []

    try:
        if server is not None:
            return await at(server_url(server), timings.opening)
        found = await asyncio.gather(*map(if_any_at, await discovery.find_all()))
        return list({table.code: table for each in found for table in each}.values())[:MOST_LISTED]
    finally:
        await network.close()


@contextlib.asynccontextmanager
async def _opening(link: Link) -> AsyncIterator[Link]:
    try:
        yield link
    except BaseException as error:
        await link.close()
        if isinstance(error, GoodbyeError):
            raise UserError(str(error)) from None
        if isinstance(error, MalformedError):
            raise UserError(endings.NONSENSE) from None
        raise
    link.start()


async def _open_here(link: Link, address: Address, room: NewRoom, *, any_port: bool) -> None:
    try:
        await link.open_here(address, room)
    except OSError as error:
        if not any_port or error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise cannot_listen(address, error) from None
        await _open_here(link, address._replace(port=0), room, any_port=False)


async def _try_each(
    link: Link, urls: list[str], code: str, room_id: str | None = None
) -> UserError | None:
    """Stop at the first of `urls` that has the room. If none has, give the first one's failure."""
    failures = []
    for url in urls:
        try:
            await link.open_at(url, code, room_id)
        except DialError as error:
            failures.append(_unreachable(url, error))
        except GoodbyeError as error:
            if error.reason is not GoodbyeReason.NO_SUCH_ROOM:
                raise
            failures.append(UserError(str(error)))
        else:
            return None
    return failures[0] if failures else None


def _checked(player: Participant) -> Participant:
    if len(player.name) > LONGEST_NAME:
        raise UserError(f"That name is too long for a room. Keep it to {LONGEST_NAME} letters.")
    return player


def checked_code(text: str) -> str:
    code = room_codes.corrected(text[:_LONGEST_CODE])
    if room_codes.is_code(code):
        return code
    strangers = [word for word in code.split() if word not in room_codes.WORDS]
    if strangers and len(code.split()) in room_codes.LENGTHS:
        raise UserError(f"There is no such room: no code has the word {strangers[0]}. Check it.")
    raise UserError("There is no such room: a room code is two or three words, like lemon tiger.")


def _unreachable(url: str, error: DialError) -> UserError:
    return UserError(f"I can't reach {shown(url)}: {error}. Check the address with your host.")


def _not_found(code: str) -> UserError:
    return UserError(
        f"I can't find the room {code} on this network. Check the words, or ask your host for"
        " the server address and give it with --server."
    )


async def ask_for_tables(channel: Channel) -> list[ListedTable]:
    """Raises `UserError`."""
    with contextlib.closing(channel), contextlib.suppress(ChannelClosedError, MalformedError):
        channel.send(codec.encode(ListTables(PROTOCOL), Opening))
        match codec.decode(await channel.receive(), Reply):
            case Tables(tables):
                return fit_to_tell(tables[:MOST_LISTED])
            case Goodbye(GoodbyeReason.MALFORMED):
                raise UserError(_NO_LIST)
            case Goodbye() as goodbye:
                raise UserError(str(endings.GoodbyeError(goodbye)))
    raise UserError(endings.NONSENSE)
