"""The part of a player's program that can host a room, from the start or by taking over.

Programs ask each other for their `Standing` with probes. The functions at the end decide from the
answers who should host, when the host is lost or when a room has two.
"""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Collection, Iterable, Mapping

from voice99.online.client.mirror import RoomMirror
from voice99.online.server.hub import Hub, LiveRoom
from voice99.online.server.reception import Reception
from voice99.online.server.store import MemoryStore
from voice99.online.wire import channels
from voice99.online.wire.channels import Channel, ChannelClosedError, DialError, Tasks
from voice99.online.wire.limits import HOST_LIMITS, Timings
from voice99.online.wire.protocol import PROTOCOL, GoodbyeError, Probe, Role, Standing, ask
from voice99.online.wire.sockets import OpenPort, Sockets
from voice99.table import codec
from voice99.table.room.state import MOST_SEATS, Address, Policy, Roster
from voice99.table.room.takeover import rebuild
from voice99.table.room_messages import Reason

# Answers a probe for a room's id while this program is not hosting.
AsGuest = Callable[[str], Standing | None]
Contacts = Callable[[Roster], dict[str, str]]  # gives the other players' URLs, by key


class WakefulClock:
    """A clock that stops while this process is frozen or asleep, so no timer fires on waking."""

    def __init__(self, timings: Timings) -> None:
        self._loop = asyncio.get_running_loop()
        self._longest_nap = timings.ping_timeout / 2
        self._drowsy_for = 2 * (timings.ping_interval + timings.ping_timeout)
        self._read_at, self._wall_read_at = self._loop.time(), time.time()
        self._now, self._drowsy_until = 0.0, 0.0

    def __call__(self) -> float:
        at, wall_at = self._loop.time(), time.time()
        # The loop's own clock does not run while some systems sleep.
        if max(at - self._read_at, wall_at - self._wall_read_at) > self._longest_nap:
            self._drowsy_until = self._now + self._drowsy_for
        else:
            self._now += at - self._read_at
        self._read_at, self._wall_read_at = at, wall_at
        return self._now

    @property
    def drowsy(self) -> bool:
        return self() < self._drowsy_until

    async def keep_awake(self) -> None:
        """Read the clock often, so that only a real freeze leaves a long gap."""
        while True:
            await asyncio.sleep(self._longest_nap / 4)
            self()


class Standby:
    def __init__(
        self, network: Sockets, timings: Timings, policy: Policy, key: str, as_guest: AsGuest
    ) -> None:
        self._network, self._timings, self._policy = network, timings, policy
        self._key, self._as_guest = key, as_guest
        self._listener: OpenPort | None = None
        no_rooms = Hub(MemoryStore(), self._policy)
        self._reception = Reception(no_rooms, HOST_LIMITS, self._timings, self._standing)
        self._duties = Tasks()

    @property
    def address(self) -> Address | None:
        return self._listener.address if self._listener else None

    async def listen(self, address: Address) -> None:
        """Listen here from now on, or raise `UserError`."""
        old = self._listener
        self._listener = await self._network.listen(address, self._reception.meet)
        if old is not None:
            await old.close()

    async def host(self) -> Channel:
        """Get ready to run a room, and give the channel of this program's own player."""
        await self.step_down()
        self._clock = WakefulClock(self._timings)
        hub = self._reception.hub = Hub(MemoryStore(self._clock), self._policy)
        await hub.store.start(hub)
        channel = channels.LocalChannel()
        self._duties.spawn(self._clock.keep_awake())
        self._duties.spawn(self._reception.meet(channel.other, is_host=True))
        return channel

    async def take_over(self, old: Roster, mirror: RoomMirror, awaited: list[str]) -> Channel:
        """Host the room as `mirror` last saw it, and wait for the `awaited` players."""
        channel = await self.host()
        secret, era = secrets.randbits(256), secrets.token_hex(8)
        # A browser answers no probe, so nobody can tell whether it is on its way.
        pages = [m.key for m in old.seats if m.key and m.present and m.page]
        wait = max(self._policy.gathering, self._policy.gathering_pages if pages else 0)
        until = self._clock() + wait
        room = rebuild(old, mirror.shared, self._key, awaited + pages, secret, era, until)
        await self._reception.hub.store.restore(room._replace(chat=mirror.chat), mirror.news)
        return channel

    def start_duties(self, contacts: Contacts, *, advertise: bool) -> None:
        """While hosting, watch for a second host, and perhaps tell the local network."""
        self._duties.spawn(self._watch_for_a_rival(contacts))
        if advertise and self.address and self._live_room():
            from voice99.online.wire import discovery

            self._duties.spawn(discovery.advertise(self.address))

    async def step_down(self) -> None:
        """Stop hosting. The guests see their connections close, and look for the next host."""
        hub, self._reception.hub = self._reception.hub, Hub(MemoryStore(), self._policy)
        for live in hub.live_rooms():
            hub.send_away(live, None)
            live.room = None
        await hub.close()
        await self._duties.cancel()

    async def see_off(self) -> None:
        if self._listener is not None:
            await self._listener.see_off()

    async def close(self) -> None:
        listener, self._listener = self._listener, None
        closing = asyncio.ensure_future(listener.close()) if listener else None
        await asyncio.sleep(0)  # close the port first, so the guests' probes are refused at once
        await self.step_down()
        if closing is not None:
            await closing

    async def survey(
        self, room_id: str, urls: Iterable[str], *, until_a_host: bool
    ) -> tuple[dict[str, Standing], set[str]]:
        """Probe `urls`. Give the answers by URL, and the URLs where the room is certainly not."""
        standings, refused, question = dict[str, Standing](), set[str](), Probe(PROTOCOL, room_id)

        async def probe(url: str) -> None:
            try:
                async with asyncio.timeout(self._timings.probe):
                    standing = await ask(await self._network.dial(url), question, Standing)
                if standing.people <= MOST_SEATS:
                    standings[url] = standing
            except channels.RefusedError:
                refused.add(url)
            except GoodbyeError as error:
                if error.reason is Reason.NO_SUCH_ROOM:
                    refused.add(url)
            except (TimeoutError, DialError, ChannelClosedError, codec.MalformedError):
                pass

        probes = {asyncio.create_task(probe(url)) for url in urls}
        try:
            while probes and not (until_a_host and best_host(standings)):
                _, probes = await asyncio.wait(probes, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for unanswered in probes:
                unanswered.cancel()
        return standings, refused

    async def _watch_for_a_rival(self, contacts: Contacts) -> None:
        """Absent players may be playing on under another host. Give way if it is stronger."""
        while live := self._live_room():
            assert live.room is not None
            roster = live.room.roster
            away = [m.key for m in roster.seats if not m.present or self._clock.drowsy]
            urls = [url for key, url in contacts(roster).items() if key in away] if away else []
            standings, _ = await self.survey(roster.id, urls, until_a_host=False)
            if rival := best_host(standings):
                own = await self._standing(roster.id)
                if own is not None and strength(standings[rival]) > strength(own):
                    self._reception.hub.send_away(live, None)
                    return
            await asyncio.sleep(self._timings.healing)

    def _live_room(self) -> LiveRoom | None:
        """The room that this program hosts. A host always has its own player in it."""
        for live in self._reception.hub.live_rooms():
            if live.room and any(visitor.key == self._key for visitor in live.visitors):
                return live
        return None

    async def _standing(self, room_id: str) -> Standing | None:
        live = self._live_room()
        if live is None or live.room is None or live.room.roster.id != room_id:
            return self._as_guest(room_id)
        room = live.room
        seated = [each for each in live.visitors if room.roster.seat_of(each.key) is not None]
        people = sum(await asyncio.gather(*(self._answers(each.channel) for each in seated)))
        seat = room.roster.seat_of(self._key) or 0
        return Standing(Role.HOSTING, seat, room.progress, room.version, people, self._clock.drowsy)

    async def _answers(self, channel: Channel) -> bool:
        """Ping afresh, or a laptop that has just woken would count players who have moved on."""
        with contextlib.suppress(TimeoutError, ChannelClosedError):
            async with asyncio.timeout(self._timings.census):
                await channel.ping()
            return True
        return False


def best_host(standings: Mapping[str, Standing]) -> str | None:
    """The URL of the strongest program that is hosting, if any is."""
    hosts = [url for url, standing in standings.items() if standing.role is Role.HOSTING]
    return max(hosts, key=lambda url: strength(standings[url]), default=None)


def strength(host: Standing) -> tuple[int, bool, int, int]:
    """People count first, or one guest with bad Wi-Fi could take the room from five others."""
    return host.people, not host.drowsy, host.progress, -host.seat


def should_take_over(own: Standing, others: Collection[Standing], *, trust_silence: bool) -> bool:
    """Whether a guest who has lost the host should host, given the answers to its probes.

    When nobody at all answers, the fault may be the guest's own network. `trust_silence` says
    that the host's program is known to be gone, or that the guest has waited long enough.
    """
    if not others:
        return trust_silence
    return all(
        other.role is Role.SEARCHING and _freshness(own) > _freshness(other) for other in others
    )


def _freshness(guest: Standing) -> tuple[int, int, int]:
    return guest.progress, guest.version, -guest.seat
