"""A player's side of online play. Any failure to enter a room or list tables raises `UserError`.

`enter` hosts a room or joins one. It gives a `Link`, which sends the player's requests and reports
what happens, over a `Connection` that mends itself.
"""

import asyncio
import contextlib
import errno
from collections.abc import Callable

from voice99.errors import UserError
from voice99.game import Rules
from voice99.online.client.connection import Connection
from voice99.online.client.seat_file import SeatFile
from voice99.online.client.vetting import vetted_tables
from voice99.online.wire import protocol
from voice99.online.wire.addresses import EVERY_INTERFACE, listening_address, server_url, shown
from voice99.online.wire.channels import Channel, ChannelClosedError, DialError, Tasks
from voice99.online.wire.knocking import knock
from voice99.online.wire.limits import Timings
from voice99.online.wire.protocol import MOST_LISTED, GoodbyeError, NewRoom
from voice99.online.wire.sockets import Site, Sockets, cannot_listen
from voice99.player.names import LONGEST_NAME
from voice99.table import room_codes
from voice99.table import room_messages as messages
from voice99.table.codec import MalformedError
from voice99.table.room.state import Policy
from voice99.table.room_messages import TURN_SECONDS, ListedTable, Reason, RoomOptions

_LONGEST_CODE = 60
_USUAL_TIMINGS, _USUAL_POLICY = Timings(), Policy()

NONSENSE = "The other side sent something that this game does not understand, so I have hung up."
_GAVE_UP = (
    "I could not get back to the room. Check your network, then join again with the same code."
)
_LAST_REQUESTS_SECONDS = 2.0

Report = Callable[[messages.LinkReport], None]


class Link:
    """Takes a connection that is open, and reports on its room until the player leaves it."""

    def __init__(self, connection: Connection, report: Report) -> None:
        self.connection, self._report = connection, report
        self._mirror, self._timings = connection.mirror, connection.timings
        self._may_send, self._all_answered = asyncio.Event(), asyncio.Event()
        self._ended = False
        self._tasks = Tasks()
        self._tasks.spawn(self._stay_in_the_room())
        self._tasks.spawn(self._send_requests())

    def send(self, request: messages.RoomRequest) -> None:
        if not self._ended:
            if isinstance(request, messages.Rename):
                self.connection.seat_file.note(new_name=request.name)
            self._mirror.queue(request)
            self._all_answered.clear()
            self._may_send.set()

    async def close(self) -> None:
        """Hang up, once the last requests have had a moment to get through."""
        if self._mirror.waiting and not self._ended:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._all_answered.wait(), _LAST_REQUESTS_SECONDS)
        self._ended = True
        await self._tasks.cancel()
        await self.connection.close(self._mirror.parting)

    async def _stay_in_the_room(self) -> None:
        sentence, goodbye = _GAVE_UP, None
        try:
            while True:
                await self._report_updates()
                if reason := self._mirror.parting:
                    raise GoodbyeError(reason)
                await self._reconnect()
        except GoodbyeError as error:
            sentence, goodbye = str(error), error.reason
        except MalformedError:
            sentence = NONSENSE
        except TimeoutError:
            pass
        self._ended = True
        self._all_answered.set()
        self._report(messages.LinkEnded(sentence))
        await self.connection.close(goodbye)

    async def _report_updates(self) -> None:
        """Report what the room sends, until the connection is lost."""
        updates = self.connection.welcome
        try:
            while True:
                for update in updates:
                    self._report(update)
                (self._may_send if self._mirror.waiting else self._all_answered).set()
                updates = await self.connection.receive()
        except (ChannelClosedError, GoodbyeError) as error:
            if isinstance(error, GoodbyeError) and error.reason not in protocol.TEMPORARY:
                raise
        finally:
            self.connection.hang_up()

    async def _send_requests(self) -> None:
        while await self._may_send.wait():
            self._may_send.clear()
            if self.connection.send_next_request():
                await asyncio.sleep(self._timings.request_gap)

    async def _reconnect(self) -> None:
        """The player hears of a lost connection only if it is not back within a moment."""
        reconnecting = self._tasks.spawn(self.connection.reconnect())
        back_at_once, _ = await asyncio.wait([reconnecting], timeout=self._timings.hiccup)
        if not back_at_once:
            self._report(messages.LinkLost())
        await reconnecting
        if not back_at_once:
            self._report(messages.LinkBack())


async def enter(
    room: Rules | str,
    options: RoomOptions,
    report: Report,
    site: Site | None = None,
    timings: Timings = _USUAL_TIMINGS,
    policy: Policy = _USUAL_POLICY,
) -> Link:
    """Open a new room if `room` is a set of rules, or join the room whose code or link it is."""
    if len(options.name) > LONGEST_NAME:
        raise UserError(f"That name is too long for a room. Keep it to {LONGEST_NAME} letters.")
    wish = checked_code(room) if isinstance(room, str) else NewRoom(room, options.turn_seconds)
    seat_file = SeatFile.for_room(wish, options.name) if isinstance(wish, str) else SeatFile()
    connection = Connection(options, seat_file, Sockets(timings, site=site), timings, policy)
    try:
        if isinstance(wish, NewRoom):
            await _host(connection, wish, options)
        else:
            link = room_codes.read_link(str(room))
            await _join(connection, wish, link[0] if link else options.server)
    except BaseException as error:
        await connection.close(error.reason if isinstance(error, GoodbyeError) else None)
        if isinstance(error, MalformedError):
            raise UserError(NONSENSE) from None
        raise
    return Link(connection, report)


async def tables(server: str | None = None, timings: Timings = _USUAL_TIMINGS) -> list[ListedTable]:
    """The open tables at `server`, or on the local network."""
    from voice99.online.wire import discovery

    network = Sockets(timings)
    answers: list[list[ListedTable] | UserError] = []

    async def ask(url: str, seconds: float = timings.probe) -> None:
        try:
            async with asyncio.timeout(seconds):
                answers.append(await ask_for_tables(await network.dial(url)))
        except (DialError, TimeoutError) as error:
            answers.append(_unreachable(url, str(error) or "nothing answered"))
        except UserError as error:
            answers.append(error)

    try:
        if server is None:
            await discovery.visit_rooms(ask, discovery.BROWSE_SECONDS)
        else:
            await ask(server_url(server), timings.opening)
    finally:
        await network.close()
    found = {table.code: table for each in answers if isinstance(each, list) for table in each}
    for each in answers:
        if server is not None and isinstance(each, UserError):
            raise each
        if not found and isinstance(each, GoodbyeError) and each.reason is Reason.OTHER_VERSION:
            raise UserError(f"There is a room on this network. {each}")
    return list(found.values())[:MOST_LISTED]


async def _host(connection: Connection, room: NewRoom, options: RoomOptions) -> None:
    """Open a room on the server, or in this process if there is none."""
    if room.turn_seconds is not None and room.turn_seconds not in TURN_SECONDS:
        raise UserError(f"A turn can last from {TURN_SECONDS[0]} to {TURN_SECONDS[-1]} seconds.")
    if options.server is not None:
        if (options.bind, options.port) != (None, None):
            raise UserError("A room on a server needs no --bind or --port. Leave them out.")
        if failure := await _try_each(connection, [server_url(options.server)], room):
            raise failure
        return
    ip = EVERY_INTERFACE if options.bind is None else options.bind
    for port in (protocol.DEFAULT_PORT, 0) if options.port is None else (options.port,):
        address = listening_address(ip, port)
        try:
            await connection.open_here(address, room)
            return
        except OSError as error:
            # If nobody chose the port and it can't be had, go on to take any free one.
            if port in (options.port, 0) or error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise cannot_listen(address, error) from None


async def _join(connection: Connection, code: str, server: str | None) -> None:
    """Look for the room at `server`, where this player last sat in it, and on the local network."""
    given = [] if server is None else [server_url(server)]
    failure = await _try_each(connection, given, code)
    if (failure or not given) and (saved := connection.seat_file.saved):
        # The room may have moved to another player's program since.
        others = [url for url in saved.urls if url not in given]
        if others and not await _try_each(connection, others, code, saved.room_id):
            return
    if not given:
        failure = await _try_each(connection, [await _search(code, connection.timings)], code)
    if failure:
        raise failure


async def _search(code: str, timings: Timings) -> str:
    """The URL of the room on the local network that has this code."""
    from voice99.online.wire import discovery

    network, search = Sockets(timings), Tasks()
    matches: list[str] = []
    obstacles: list[GoodbyeError] = []

    async def try_at(url: str) -> None:
        try:
            async with asyncio.timeout(discovery.SEARCH_SECONDS):
                await knock(await network.dial(url), code)
        except GoodbyeError as error:
            if error.reason is not Reason.NO_SUCH_ROOM:
                obstacles.append(error)
        except (DialError, TimeoutError, ChannelClosedError, MalformedError):
            pass
        else:
            matches.append(url)
            browsing.cancel()

    browsing = search.spawn(discovery.visit_rooms(try_at, discovery.SEARCH_SECONDS))
    try:
        await search.wait()
    finally:
        await search.cancel()
        await network.close()
    if matches:
        return matches[0]
    advice = "Check the words, or ask your host for the link, or an address to give with --server."
    if obstacles:
        advice = f"One room would not say whether it is that one. {obstacles[0]}"
    raise UserError(f"I can't find the room {code} on this network. {advice}")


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
    """The room code that `text` is or links to, with its spelling put right."""
    link = room_codes.read_link(text)
    code = room_codes.corrected((link[1] if link else text)[:_LONGEST_CODE])
    if room_codes.is_code(code):
        return code
    strangers = [word for word in code.split() if word not in room_codes.WORDS]
    if strangers and len(code.split()) in room_codes.LENGTHS:
        raise UserError(f"There is no such room: no code has the word {strangers[0]}. Check it.")
    raise UserError("There is no such room: a room code is two or three words, like lemon tiger.")


def _unreachable(url: str, cause: str) -> UserError:
    return UserError(f"I can't reach {shown(url)}: {cause}. Check the address with your host.")


async def ask_for_tables(channel: Channel) -> list[ListedTable]:
    """Ask for the open tables over `channel`, and then close it."""
    with contextlib.suppress(ChannelClosedError, MalformedError):
        reply = await protocol.ask(channel, protocol.ListTables(protocol.PROTOCOL))
        if isinstance(reply, protocol.Tables):
            return vetted_tables(reply.tables[:MOST_LISTED])
    raise UserError(NONSENSE)
