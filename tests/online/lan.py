"""Friends on the virtual network."""

import random
import secrets

from tests.online import virtual
from tests.online.people import Person, in_step, until
from voice99.game import PRESETS
from voice99.online.client import Link
from voice99.online.client.connection import Connection
from voice99.online.client.seat_file import SavedSeat, SeatFile
from voice99.online.server.hub import Hub
from voice99.online.server.reception import Reception
from voice99.online.server.store import MemoryStore
from voice99.online.wire.addresses import url_of
from voice99.online.wire.channels import DialError
from voice99.online.wire.limits import Limits
from voice99.online.wire.protocol import GoodbyeError, NewRoom, new_token
from voice99.table.room.state import Address, Policy
from voice99.table.room_messages import RoomOptions, Start

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")
MILESTONES = NewRoom(PRESETS["milestones"])
USUAL = Policy()


def seed_everything(monkeypatch, rng):
    """Tokens, deals and jitter all come from `rng`, so that a failure can be run again."""
    monkeypatch.setattr(secrets, "randbits", rng.getrandbits)
    monkeypatch.setattr(secrets, "token_hex", lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr(random, "SystemRandom", lambda: rng)
    monkeypatch.setattr(random, "uniform", rng.uniform)


class SeatInMemory(SeatFile):
    def __init__(self, saved):
        self.saved, self.token = saved, saved.token

    def _write(self):
        pass

    def release(self, *, for_good):
        pass


class Friend(Person):
    def __init__(self, world, name, policy=USUAL, ip=None, saved=None, **player):
        super().__init__(name)
        self.world, self.policy = world, policy
        self.computer = world.computer(ip)
        world.people.append(self)
        # Naming a server keeps the room from being advertised on the real network.
        self.player = RoomOptions(server="virtual", name=name, **player)
        self.seat_file = SeatInMemory(saved or SavedSeat(new_token(), "", name))

    @property
    def url(self):
        return f"ws://{self.connection.address}"

    @property
    def hosts(self):
        return not self.computer.dead and self.connection.address.startswith(f"{self.computer.ip}:")

    async def host(self, room=MILESTONES):
        return await self._open(
            lambda: self.connection.open_here(Address(self.computer.ip, 9999), room)
        )

    async def join(self, url, wish, room_id=None):
        return await self._open(lambda: self.connection.open_at(url, wish, room_id))

    async def restarted(self):
        """The same person in a new program, with only what the last one saved."""
        saved = self.seat_file.saved
        again = Friend(self.world, self.name, self.policy, self.computer.ip, saved)
        again.player = self.player

        async def try_each():
            for url in saved.urls:
                try:
                    return await again.connection.open_at(url, saved.code, saved.room_id)
                except (DialError, GoodbyeError):
                    continue
            await again.connection.close()
            raise DialError(saved.urls[0])

        return await again._open(try_each)

    async def quit(self):
        await self.computer.spawn(self.link.close())

    async def _open(self, opening):
        async def open_link():
            around = self.computer, virtual.TIMINGS, self.policy
            self.connection = Connection(self.player, self.seat_file, *around)
            await opening()
            self.link = Link(self.connection, self.hear)

        await self.computer.spawn(open_link())
        await until(lambda: self.room)
        return self


async def open_server(world, policy):
    computer = world.computer()

    async def start():
        hub = Hub(MemoryStore(), policy)
        await hub.store.start(hub)
        door = Reception(hub, Limits(), virtual.TIMINGS)
        return (await computer.listen(Address(computer.ip, 9999), door.meet)).address

    return await computer.spawn(start())


async def lobby(world, count, room=MILESTONES, policy=USUAL, server=None, **player):
    first = Friend(world, NAMES[0], policy, **player)
    friends = [await (first.join(url_of(server), room) if server else first.host(room))]
    for name in NAMES[1:count]:
        friends.append(await Friend(world, name, policy, **player).join(first.url, first.code))
    await in_step(friends)
    return friends


async def game(world, count, *arguments, **options):
    friends = await lobby(world, count, *arguments, **options)
    await friends[0].ask(Start())
    await in_step(friends)
    return friends
