"""Takes each new connection, checks its version, its limits and its hello, and then serves it."""

import asyncio
import contextlib
import logging
import random
import re
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator

from voice99.game.validation import BadRulesError, check_rules
from voice99.online.server.hub import Hub
from voice99.online.server.store import StoreError
from voice99.online.wire import knocking, protocol
from voice99.online.wire.addresses import STANDBY_PORTS, origin
from voice99.online.wire.channels import Channel, ChannelClosedError
from voice99.online.wire.limits import (
    GUESSES_AT_A_ROOM,
    GUESSES_FROM_AN_ADDRESS,
    Bucket,
    Limits,
    Timings,
    buckets_by_address,
)
from voice99.online.wire.protocol import Goodbye, GoodbyeError, Hello, Reply, Standing
from voice99.table import codec, room_codes
from voice99.table.room.state import Address, Arrive, Member, Room, Roster
from voice99.table.room_messages import TURN_SECONDS, Reason

REQUEST_NUMBERS = range(1, 2**53)
_TOKEN = re.compile(r"[0-9a-f]{32}")
_RUN = re.compile(r"[0-9a-f]{0,32}")

log = logging.getLogger(__name__)

AnswerProbe = Callable[[str], Awaitable[Standing | None]]


class Reception:
    """Serves connections. Only a player's program has `answer_probe`, which takes a room's id."""

    def __init__(
        self, hub: Hub, limits: Limits, timings: Timings, answer_probe: AnswerProbe | None = None
    ) -> None:
        self.hub = hub
        self.draining = False
        self._limits, self._timings, self._answer_probe = limits, timings, answer_probe
        self._is_server = answer_probe is None
        self._open: Counter[str] = Counter()
        self._connections = 0
        if self._is_server:
            self._guesses = buckets_by_address(limits.guesses_per_minute)
            self._guesses_at_the_room: list[Bucket] = []  # a wrong code names no room there
        else:
            self._guesses = buckets_by_address(*GUESSES_FROM_AN_ADDRESS)
            self._guesses_at_the_room = [Bucket(*GUESSES_AT_A_ROOM)]
        self._openings = buckets_by_address(limits.rooms_per_minute)
        self._listings = buckets_by_address(limits.listings_per_minute)

    async def meet(self, channel: Channel, *, is_host: bool = False) -> None:
        """Serve `channel` until it closes. `is_host` is true for this program's own player."""
        source, limits = origin(channel.remote.ip), self._limits
        self._connections += 1
        self._open[source] += 1
        try:
            crowded = self._connections > limits.connections and not is_host
            if crowded or self._open[source] > limits.connections_per_address:
                raise GoodbyeError(Reason.BUSY)
            match await self._opening(channel):
                case Hello() as hello:
                    await self._serve(channel, hello, source, is_host)
                case protocol.Knock() as knock:
                    await self._answer_knock(channel, knock, source)
                case protocol.ListTables():
                    if not self._listings(source).take():
                        raise GoodbyeError(Reason.TOO_MANY_TRIES)
                    tables = protocol.Tables(tuple(await self.hub.store.listed()))
                    channel.send(codec.encode(tables, Reply))
                case protocol.Probe(room_id=room_id):
                    standing = await self._answer_probe(room_id) if self._answer_probe else None
                    channel.send(codec.encode(standing or Goodbye(Reason.NO_SUCH_ROOM), Reply))
        except GoodbyeError as refusal:
            log.debug("Turned away %s: %s", source, refusal.reason)
            channel.send(codec.encode(Goodbye(refusal.reason), Reply))
        except (codec.MalformedError, BadRulesError):
            channel.send(codec.encode(Goodbye(Reason.MALFORMED), Reply))
        except StoreError:
            channel.send(codec.encode(Goodbye(Reason.BUSY), Reply))
        except (ChannelClosedError, TimeoutError):
            pass
        finally:
            channel.close()
            self._connections -= 1
            self._open[source] -= 1
            if not self._open[source]:
                del self._open[source]

    async def _opening(self, channel: Channel) -> protocol.Opening:
        async with asyncio.timeout(self._timings.opening):
            message = await channel.receive()
        first = codec.decode(message, protocol.Versioned)
        # Version 1's search ignores goodbyes, so its player would never learn of this room.
        is_a_search = first.type == codec.tag(protocol.ListTables) and not self._is_server
        if first.protocol != protocol.PROTOCOL and not is_a_search:
            raise GoodbyeError(Reason.OTHER_VERSION)
        opening: protocol.Opening = codec.decode(message, protocol.Opening)
        return opening

    async def _answer_knock(self, channel: Channel, knock: protocol.Knock, source: str) -> None:
        # Only a player's room takes knocks, so a server's many rooms are not gone through.
        live_rooms = () if self._is_server else self.hub.live_rooms()
        code = next((live.code for live in live_rooms if live.room and not live.room.closed), None)
        if code is None:
            raise GoodbyeError(Reason.NO_SUCH_ROOM)
        async with asyncio.timeout(self._timings.opening):
            proof = await knocking.challenge(channel, knock, code)
        with self._guessing(source):
            if proof is None:
                raise GoodbyeError(Reason.NO_SUCH_ROOM)
        channel.send(codec.encode(proof, Reply))

    @contextlib.contextmanager
    def _guessing(self, source: str) -> Iterator[None]:
        """Count a wrong code. After too many, refuse the right one too, or it would stand out."""
        buckets = [self._guesses(source), *self._guesses_at_the_room]
        if not all(bucket.has_room() for bucket in buckets):
            raise GoodbyeError(Reason.TOO_MANY_TRIES)
        try:
            yield
        except GoodbyeError as refusal:
            if refusal.reason is Reason.NO_SUCH_ROOM:
                for bucket in buckets:
                    bucket.charge()
            raise

    async def _serve(self, channel: Channel, hello: Hello, source: str, is_host: bool) -> None:
        arrival = self._arrival(channel, hello)
        if hello.new_room is None:
            code = room_codes.tidy(hello.code[:100])
        else:
            host = arrival.member.key if is_host else None
            code = await self._open_room(hello.new_room, source, host)
        pace = Bucket(self._limits.message_burst, self._limits.messages_per_second)
        # Only someone who has been in a room knows its id, so they are not guessing codes.
        is_a_guess = hello.new_room is None and hello.room_id is None
        with self._guessing(source) if is_a_guess else contextlib.nullcontext():
            async with self.hub.visit(channel, code, arrival, hello) as visitor:
                while True:
                    request = codec.decode(await channel.receive(), protocol.Request)
                    if request.number not in REQUEST_NUMBERS:
                        raise GoodbyeError(Reason.MALFORMED)
                    if not pace.take():
                        raise GoodbyeError(Reason.TOO_FAST)
                    await self.hub.ask(visitor, request)

    def _arrival(self, channel: Channel, hello: Hello) -> Arrive:
        if not _TOKEN.fullmatch(hello.token) or not _RUN.fullmatch(hello.run):
            raise GoodbyeError(Reason.MALFORMED)
        # The guest gives only a port, so that it can't point the others at a third computer.
        standby, port = None, hello.standby_port
        if not self._is_server and port is not None and port in STANDBY_PORTS:
            standby = Address(channel.remote.ip, port) if channel.remote.ip else None
        wants_seat = not hello.spectator or hello.new_room is not None
        key = protocol.key_of(hello.token)
        member = Member(hello.name, key, wants_seat=wants_seat, standby=standby, page=hello.page)
        return Arrive(member, self.hub.name_connection(hello.run), hello.hurried, hello.claim)

    async def _open_room(self, wish: protocol.NewRoom, source: str, host: str | None) -> str:
        if not self._is_server and host is None:
            raise GoodbyeError(Reason.NOT_A_SERVER)
        if self.draining:
            raise GoodbyeError(Reason.SHUTTING_DOWN)
        if not self._openings(source).take():
            raise GoodbyeError(Reason.TOO_MANY_TRIES)
        if await self.hub.store.count() >= self._limits.rooms:
            raise GoodbyeError(Reason.BUSY)
        check_rules(wish.rules)
        if wish.turn_seconds is not None and wish.turn_seconds not in TURN_SECONDS:
            raise GoodbyeError(Reason.MALFORMED)
        while True:
            code = room_codes.new_code(random.SystemRandom(), short=host is not None)
            roster = Roster(code, secrets.token_hex(16), wish.rules, wish.turn_seconds, host)
            if await self.hub.create(Room(roster, secrets.randbits(256), attendance={})):
                log.info("Room %s opened", roster.id[:8])
                return code
