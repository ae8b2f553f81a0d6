"""A player's side of online play. Any failure to enter a room or list tables raises `UserError`.

`enter` hosts a room or joins one. It gives a `Link`, which sends the player's requests and reports
what happens, over a `Connection` that mends itself.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from voice99.errors import UserError
from voice99.game import Rules
from voice99.online.client.connection import Connection
from voice99.online.client.seat_file import SeatFile
from voice99.online.client.vetting import vetted_tables
from voice99.online.wire import addresses, protocol
from voice99.online.wire.channels import Channel, ChannelClosedError, DialError, Tasks
from voice99.online.wire.knocking import knock
from voice99.online.wire.limits import Timings
from voice99.online.wire.protocol import MOST_LISTED, GoodbyeError, NewRoom
from voice99.online.wire.sockets import Site, Sockets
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

T = TypeVar("T")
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
    wish = checked_code(room) if isinstance(room, str) else NewRoom(room, options.turn_seconds)
    seat_file = SeatFile.for_room(wish if isinstance(wish, str) else "", options.name)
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
    if server is not None:
        return await _ask_at(addresses.server_url(server), ask_for_tables, timings.opening, timings)
    answers, refusals = await _ask_each_room(ask_for_tables, timings, one_is_enough=False)
    found = {table.code: table for listing in answers.values() for table in listing}
    for refusal in refusals:
        if not found and refusal.reason is Reason.OTHER_VERSION:
            raise UserError(f"There is a room on this network. {refusal}")
    return list(found.values())[:MOST_LISTED]


async def _host(connection: Connection, room: NewRoom, options: RoomOptions) -> None:
    """Open a room on the server, or in this process if there is none."""
    if room.turn_seconds is not None and room.turn_seconds not in TURN_SECONDS:
        raise UserError(f"A turn can last from {TURN_SECONDS[0]} to {TURN_SECONDS[-1]} seconds.")
    if options.server is not None:
        if (options.bind, options.port) != (None, None):
            raise UserError("A room on a server needs no --bind or --port. Leave them out.")
        return await connection.open_at(addresses.server_url(options.server), room)
    ip = addresses.EVERY_INTERFACE if options.bind is None else options.bind
    if options.port is None:
        with contextlib.suppress(UserError):  # if the usual port can't be had, any free one will do
            return await connection.open_here(addresses.listening_address(ip), room)
    return await connection.open_here(addresses.listening_address(ip, options.port or 0), room)


async def _join(connection: Connection, code: str, server: str | None) -> None:
    """Look for the room at `server`, where this player last sat in it, and on the local network."""
    saved, failures = connection.seat_file.saved, list[UserError]()
    given = [] if server is None else [addresses.server_url(server)]
    for url in dict.fromkeys([*given, *saved.urls]):  # the room may have moved to another player
        try:
            return await connection.open_at(url, code, None if url in given else saved.room_id)
        except (DialError, GoodbyeError) as error:
            if isinstance(error, GoodbyeError) and error.reason is not Reason.NO_SUCH_ROOM:
                raise
            failures.append(error)
    if given:
        raise failures[0]
    return await connection.open_at(await _search(code, connection.timings), code)


async def _search(code: str, timings: Timings) -> str:
    """The URL of the room on the local network that has this code."""
    matches, refusals = await _ask_each_room(partial(knock, code=code), timings, one_is_enough=True)
    if matches:
        return next(iter(matches))
    advice = "Check the words, or ask your host for the link, or an address to give with --server."
    if obstacles := [each for each in refusals if each.reason is not Reason.NO_SUCH_ROOM]:
        advice = f"One room would not say whether it is that one. {obstacles[0]}"
    raise UserError(f"I can't find the room {code} on this network. {advice}")


async def _ask_each_room(
    ask: Callable[[Channel], Awaitable[T]], timings: Timings, *, one_is_enough: bool
) -> tuple[dict[str, T], list[GoodbyeError]]:
    """Ask the rooms on the local network. Give their answers by URL, and their refusals."""
    from voice99.online.wire import discovery

    seconds = discovery.SEARCH_SECONDS if one_is_enough else discovery.BROWSE_SECONDS
    answers, refusals = dict[str, T](), list[GoodbyeError]()

    async def visit(url: str) -> None:
        try:
            answers[url] = await _ask_at(url, ask, max(seconds, timings.probe), timings)
        except GoodbyeError as refusal:
            refusals.append(refusal)
        except (UserError, ChannelClosedError, MalformedError):
            pass
        if answers and one_is_enough:
            browsing.cancel()

    search = Tasks()
    browsing = search.spawn(discovery.visit_rooms(visit, seconds))
    try:
        await search.wait()
    finally:
        await search.cancel()
    return answers, refusals


async def _ask_at(
    url: str, ask: Callable[[Channel], Awaitable[T]], seconds: float, timings: Timings
) -> T:
    network = Sockets(timings)
    try:
        async with asyncio.timeout(seconds):
            return await ask(await network.dial(url))
    except TimeoutError:
        raise DialError(url) from None
    finally:
        await network.close()


def checked_code(text: str) -> str:
    """The room code that `text` is or links to, with its spelling put right."""
    link = room_codes.read_link(text)
    code = room_codes.corrected((link[1] if link else text)[:_LONGEST_CODE])
    if room_codes.is_code(code):
        return code
    strangers = [word for word in code.split() if word not in room_codes.ACCEPTED]
    if strangers and len(code.split()) in room_codes.LENGTHS:
        raise UserError(f"There is no such room: no code has the word {strangers[0]}. Check it.")
    raise UserError("There is no such room: a room code is two or three words, like lemon tiger.")


async def ask_for_tables(channel: Channel) -> list[ListedTable]:
    """Ask for the open tables over `channel`, and then close it."""
    try:
        reply = await protocol.ask(channel, protocol.ListTables(protocol.PROTOCOL), protocol.Tables)
    except (ChannelClosedError, MalformedError):
        raise UserError(NONSENSE) from None
    return vetted_tables(reply.tables[:MOST_LISTED])
