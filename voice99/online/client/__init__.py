"""Hosting a room, joining one, and listing the open tables. Any failure raises `UserError`."""

import asyncio
import contextlib
import errno
from collections.abc import AsyncIterator

from voice99.errors import UserError
from voice99.game import Rules
from voice99.online.client.connection import Connection, Participant
from voice99.online.client.link import NONSENSE, Link, Report
from voice99.online.client.standby import Surroundings
from voice99.online.client.tickets import FileTicket
from voice99.online.client.vetting import vetted_tables
from voice99.online.wire import discovery, protocol
from voice99.online.wire.addresses import EVERY_INTERFACE, listening_address, server_url, shown
from voice99.online.wire.channels import Channel, ChannelClosedError, DialError
from voice99.online.wire.limits import Timings
from voice99.online.wire.protocol import DEFAULT_PORT, MOST_LISTED, GoodbyeError, NewRoom, Reason
from voice99.online.wire.sockets import Site, Sockets, cannot_listen
from voice99.player.names import LONGEST_NAME
from voice99.table import codec, room_codes
from voice99.table.codec import MalformedError
from voice99.table.room.state import Address, Policy
from voice99.table.room_messages import TURN_SECONDS, ListedTable

__all__ = ["Link", "Participant", "checked_code", "host", "join", "tables"]

_LONGEST_CODE = 60
_USUAL_TIMINGS, _USUAL_POLICY = Timings(), Policy()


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
    async with _opening(player, FileTicket(), around) as connection:
        if server is None:
            ip = EVERY_INTERFACE if bind is None else bind
            address = listening_address(ip, DEFAULT_PORT if port is None else port)
            await _open_here(connection, address, room, any_port=port is None)
        elif failure := await _try_each(connection, [server_url(server)], room):
            raise failure
    return Link(connection, report)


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
    code = checked_code(code)
    given = [] if server is None else [server_url(server)]
    ticket = FileTicket.for_room(code, player.name)
    saved = ticket.saved
    around = Surroundings(Sockets(timings, site=site), timings, policy, discoverable=server is None)
    async with _opening(player, ticket, around) as connection:
        failure = await _try_each(connection, given, code)
        if (failure or not given) and saved is not None:
            # The room may have moved to another player's program since.
            others = [url for url in saved.urls if url not in given]
            if others and not await _try_each(connection, others, code, saved.room_id):
                return Link(connection, report)
        if not given:
            found = await discovery.find(code)
            failure = await _try_each(connection, found, code) if found else _not_found(code)
        if failure:
            raise failure
    return Link(connection, report)


async def tables(server: str | None = None, timings: Timings = _USUAL_TIMINGS) -> list[ListedTable]:
    """The open tables at `server`, or on the local network."""
    network = Sockets(timings)

    async def at(url: str, seconds: float) -> list[ListedTable] | UserError:
        try:
            async with asyncio.timeout(seconds):
                return await ask_for_tables(await network.dial(url))
        except (DialError, TimeoutError) as error:
            return _unreachable(url, str(error) or "nothing answered")
        except UserError as error:
            return error

    try:
        urls = await discovery.find_all() if server is None else [server_url(server)]
        seconds = timings.probe if server is None else timings.opening
        answers = await asyncio.gather(*(at(url, seconds) for url in urls))
    finally:
        await network.close()
    found = {table.code: table for each in answers if isinstance(each, list) for table in each}
    for each in answers:
        if server is not None and isinstance(each, UserError):
            raise each
        if not found and isinstance(each, GoodbyeError) and each.reason is Reason.OTHER_VERSION:
            raise UserError(f"There is a room on this network. {each}")
    return list(found.values())[:MOST_LISTED]


@contextlib.asynccontextmanager
async def _opening(
    player: Participant, ticket: FileTicket, around: Surroundings
) -> AsyncIterator[Connection]:
    """A new connection, which is closed again if opening it fails."""
    if len(player.name) > LONGEST_NAME:
        raise UserError(f"That name is too long for a room. Keep it to {LONGEST_NAME} letters.")
    connection = Connection(player, ticket, around)
    try:
        yield connection
    except BaseException as error:
        await connection.close()
        if isinstance(error, MalformedError):
            raise UserError(NONSENSE) from None
        raise


async def _open_here(
    connection: Connection, address: Address, room: NewRoom, *, any_port: bool
) -> None:
    try:
        await connection.open_here(address, room)
    except OSError as error:
        if not any_port or error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise cannot_listen(address, error) from None
        await _open_here(connection, address._replace(port=0), room, any_port=False)


async def _try_each(
    connection: Connection, urls: list[str], wish: NewRoom | str, room_id: str | None = None
) -> UserError | None:
    """Stop at the first of `urls` that has the room. If none has, give the first one's failure."""
    failures: list[UserError] = []
    for url in urls:
        try:
            await connection.open_at(url, wish, room_id)
        except DialError as error:
            failures.append(_unreachable(url, str(error)))
        except GoodbyeError as error:
            if error.reason is not Reason.NO_SUCH_ROOM:
                raise
            failures.append(error)
        else:
            return None
    return failures[0] if failures else None


def checked_code(text: str) -> str:
    """`text` as a room code, with its spelling put right."""
    code = room_codes.corrected(text[:_LONGEST_CODE])
    if room_codes.is_code(code):
        return code
    strangers = [word for word in code.split() if word not in room_codes.WORDS]
    if strangers and len(code.split()) in room_codes.LENGTHS:
        raise UserError(f"There is no such room: no code has the word {strangers[0]}. Check it.")
    raise UserError("There is no such room: a room code is two or three words, like lemon tiger.")


def _unreachable(url: str, cause: str) -> UserError:
    return UserError(f"I can't reach {shown(url)}: {cause}. Check the address with your host.")


def _not_found(code: str) -> UserError:
    return UserError(
        f"I can't find the room {code} on this network. Check the words, or ask your host for"
        " the server address and give it with --server."
    )


async def ask_for_tables(channel: Channel) -> list[ListedTable]:
    """Ask for the open tables over `channel`, and then close it."""
    with contextlib.closing(channel), contextlib.suppress(ChannelClosedError, MalformedError):
        channel.send(codec.encode(protocol.ListTables(protocol.PROTOCOL), protocol.Opening))
        if isinstance(reply := await protocol.receive_reply(channel), protocol.Tables):
            return vetted_tables(reply.tables[:MOST_LISTED])
    raise UserError(NONSENSE)
