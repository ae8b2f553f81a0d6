"""A player's connection to a room: making it, and making it again when it is lost.

If the room is on a server, it simply dials again. If a player was hosting, it probes the other
players' programs, and either joins a new host or becomes the host.
"""

import asyncio
import contextlib
import random
import secrets

from voice99.errors import UserError
from voice99.online.client.mirror import RoomMirror
from voice99.online.client.seat_file import SeatFile
from voice99.online.client.standby import Standby, best_host, should_take_over
from voice99.online.wire import protocol
from voice99.online.wire.addresses import AddressBook, reachable_ips, shown, url_of
from voice99.online.wire.channels import Channel, ChannelClosedError, DialError
from voice99.online.wire.limits import Timings
from voice99.online.wire.protocol import GoodbyeError, Hello, NewRoom, Role, Snapshot, Standing
from voice99.online.wire.sockets import Sockets
from voice99.table import codec
from voice99.table.room.state import Address, Policy, Roster
from voice99.table.room_messages import Reason, RoomOptions, RoomUpdate


class Connection:
    def __init__(
        self, player: RoomOptions, file: SeatFile, net: Sockets, timings: Timings, policy: Policy
    ) -> None:
        self._player, self.seat_file, self._network, self.timings = player, file, net, timings
        self._key, self._run = protocol.key_of(file.token), secrets.token_hex(8)
        self.mirror = RoomMirror(self._key, file.saved.place)
        self.welcome: list[RoomUpdate] = []  # the updates from this channel's first snapshot
        self._standby = Standby(net, timings, policy, self._key, self._as_guest)
        self._book = AddressBook()
        self._channel: Channel | None = None
        self._url = ""  # the host's URL; empty while this program hosts
        self._host_at = Address("", 0)  # where the last host other than this program was

    @property
    def roster(self) -> Roster:
        assert self.mirror.roster is not None, "the room has not welcomed the player"
        return self.mirror.roster

    @property
    def address(self) -> str:
        """The room's address, as a friend would give it to --server."""
        own = self._standby.address
        if self._url or own is None:
            return shown(self._url)
        return shown(url_of(Address(reachable_ips(own.ip)[0], own.port)))

    async def open_here(self, address: Address, room: NewRoom) -> None:
        """Host a new room in this process. Raises `UserError` if it can't listen."""
        await self._standby.listen(address)
        await self._greet(await self._standby.host(), "", self._hello(room))

    async def open_at(self, url: str, wish: NewRoom | str, room_id: str | None = None) -> None:
        """Open a new room on a server, or join the one with this code.

        Raises `DialError`, `GoodbyeError` or `MalformedError`.
        """
        channel = await self._network.dial(url)
        known = self.mirror.roster
        on_a_server = isinstance(wish, NewRoom) or (known and known.host is None)
        if not on_a_server:
            await self._stand_by(channel, url)
        await self._greet(channel, url, self._hello(wish, room_id))

    async def receive(self) -> list[RoomUpdate]:
        """Wait for the next snapshot, and give its updates."""
        assert self._channel is not None
        return self._take(await protocol.receive(self._channel, Snapshot), first=False)

    def send_next_request(self) -> bool:
        """Send the next request if there is one and it can go now, and say whether it went."""
        if self._channel is None or (request := self.mirror.next_request()) is None:
            return False
        self._channel.send(codec.encode(request))
        return True

    def hang_up(self) -> None:
        if self._channel is not None:
            self._channel.close()
            self._channel = None

    async def reconnect(self) -> None:
        """Keep trying until the room welcomes the player back, or raise `TimeoutError`."""
        now, timings = asyncio.get_running_loop().time, self.timings
        lost_at = now()
        await self._standby.step_down()
        async with asyncio.timeout(timings.give_up):
            while self._channel is None:
                waited = now() - lost_at
                pause = min(timings.retry + waited / 20, timings.longest_retry)
                await asyncio.sleep(pause * random.uniform(0.5, 1))
                await self._try_to_reconnect(waited)

    async def close(self, why: Reason | None = None) -> None:
        """Hang up and stop listening. `why` is the room's goodbye, if it gave one."""
        if why is Reason.REMOVED:
            self.seat_file.note(removed=True)
        self.seat_file.release(for_good=why in protocol.SEAT_IS_GONE)
        roster = self.mirror.roster
        if roster is not None and roster.host == self._key and not roster.has_an_heir:
            self.hang_up()  # this closes the room, and the guests need a moment to be told
            await self._standby.see_off()
        await self._standby.close()
        self.hang_up()
        await self._network.close()

    async def _try_to_reconnect(self, waited: float) -> None:
        on_a_server = self.roster.host is None
        try:
            if on_a_server:
                await self.open_at(self._url, self.roster.code, self.roster.id)
            else:
                await self._find_a_host(waited)
        except DialError:
            pass
        except GoodbyeError as error:
            if error.reason is Reason.NO_SUCH_ROOM:
                # A server's store may have just restarted, and gets its rooms back in moments.
                if on_a_server and waited > self.timings.opening:
                    raise GoodbyeError(Reason.CLOSED) from None
            elif error.reason not in protocol.TEMPORARY:
                raise

    async def _find_a_host(self, waited: float) -> None:
        roster = self.roster
        contacts = self._contacts(roster)
        # A host name may have several addresses. Only a refusal at this one shows it has quit.
        direct = url_of(self._host_at) if self._url.startswith("ws:") else ""
        urls = dict.fromkeys(filter(None, [self._url, direct, *contacts.values()]))
        answers, refused = await self._standby.survey(roster.id, urls, until_a_host=True)
        host = roster.member(roster.host or "")
        host_is_gone = host is None or host.gone or direct in refused
        trust_silence = host_is_gone or waited >= self.timings.alone
        own = self._as_guest(roster.id)
        if url := best_host(answers):
            await self.open_at(url, roster.code, roster.id)
        elif own and should_take_over(own, answers.values(), trust_silence=trust_silence):
            awaited = [key for key, url in contacts.items() if url in answers]
            if host is not None and not host.gone and self._url:
                # Give the old host a standby address, so that we can check if it still hosts.
                roster = roster.changing(host, host._replace(standby=self._host_at))
            channel = await self._standby.take_over(roster, self.mirror, awaited)
            await self._greet(channel, "", self._hello(roster.code, roster.id))

    async def _stand_by(self, channel: Channel, url: str) -> None:
        """Get ready to take over, by listening at the address that the host sees us at."""
        own = self._standby.address
        listening = own is not None and channel.local_ip in reachable_ips(own.ip)
        # A wss: address belongs to a server behind a proxy, and a server's room is not taken over.
        if listening or self._player.spectator or url.startswith("wss:"):
            return
        with contextlib.suppress(UserError):  # then this player can't host, but can still play
            await self._standby.listen(Address(channel.local_ip, 0))

    async def _greet(self, channel: Channel, url: str, hello: Hello) -> None:
        """Send `hello` and wait for the welcome. `url` is empty if this program is the host."""
        with contextlib.ExitStack() as unless_welcomed:
            unless_welcomed.callback(channel.close)
            channel.send(codec.encode(hello, protocol.Opening))
            try:
                async with asyncio.timeout(self.timings.opening):
                    snapshot = await protocol.receive(channel, Snapshot)
            except (TimeoutError, ChannelClosedError):
                raise DialError(url, "the room did not answer") from None
            self._url, self._host_at = url, channel.remote if url else self._host_at
            self.welcome = self._take(snapshot, first=True)
            unless_welcomed.pop_all()
        self._channel = channel
        if not url:
            self._standby.start_duties(self._contacts, advertise=self._player.server is None)
        elif self.roster.host is None:
            await self._standby.close()

    def _take(self, snapshot: Snapshot, *, first: bool) -> list[RoomUpdate]:
        updates = self.mirror.take(snapshot, first=first)
        roster, note = self.roster, self.seat_file.note
        urls = tuple(dict.fromkeys(filter(None, [self._url, *self._contacts(roster).values()])))
        # The rest of the place changes with every play, which is too often for the disk.
        place = self.mirror.place._replace(bookmark=None, claim=None)
        note(code=roster.code, room_id=roster.id, urls=urls, called=self.mirror.name, place=place)
        return updates

    def _hello(self, wish: NewRoom | str, room_id: str | None = None) -> Hello:
        player, own = self._player, self._standby.address
        return Hello(
            protocol.PROTOCOL,
            self.seat_file.token,
            code=wish if isinstance(wish, str) else "",
            new_room=wish if isinstance(wish, NewRoom) else None,
            name=self.mirror.wanted_name or player.name,
            hurried=player.hurried,
            spectator=player.spectator,
            run=self._run,
            standby_port=own.port if own else None,
            room_id=room_id,
            bookmark=self.mirror.place.bookmark,
            claim=self.mirror.place.claim,
            joined=self.mirror.place.joined,
        )

    def _as_guest(self, room_id: str) -> Standing | None:
        """This program's answer to a probe, or None if it could not take that room over."""
        roster, shared = self.mirror.roster, self.mirror.shared
        if roster is None or roster.id != room_id or self._standby.address is None:
            return None
        seat = roster.seat_of(self._key)
        if seat is None or self.mirror.parting:
            return None
        role = Role.SEARCHING if self._channel is None else Role.FOLLOWING
        progress = shared.game.turn_id if shared.game else roster.first_turn_id
        return Standing(role, seat, progress, shared.version)

    def _contacts(self, roster: Roster) -> dict[str, str]:
        if roster.host is None:
            return {}
        # The first host has seen each address itself. Everyone else must check the host's list.
        return self._book.contacts(roster, self._key, self._host_at.ip or None)
