"""Friends on the virtual network who sit at the real dialogue."""

import asyncio

from tests.dialogue.rig import Rig
from tests.online import lan
from voice99.dialogue.effects import ToRoom


class Player(Rig):
    """Time passes for the dialogue only in `wait`."""

    def __init__(self, world, name, saved=None, speaks=False, **options):
        super().__init__(name=name, speaks=speaks)
        self.friend = lan.Friend(world, name, saved=saved, **options)
        self.computer, hear = self.friend.computer, self.friend.hear

        def hear_too(report):
            hear(report)
            self.dialogue.room_changed(report)
            self.settle()

        self.friend.hear = hear_too

    @property
    def room(self):
        return self.friend.room

    @property
    def names(self):
        return self.room.names

    async def join(self, other):
        await self.friend.join(other.friend.url, other.friend.code)
        await asyncio.sleep(0.5)
        return self

    async def enter(self, line):
        """Type a line, and give all that is written until the room has answered."""
        known = len(self.lines)
        self.type(line)
        await asyncio.sleep(0.5)
        return self.since(known)

    def wait(self, seconds):
        known, timers = len(self.lines), self.stage.timers
        self.stage.now += seconds
        while (due := timers.next_deadline) is not None and due <= self.stage.now:
            timers.fire(due)
            self.settle()
        return self.since(known)

    def heard(self, words):
        return sum(words in line for line in self.lines)

    def perform(self, effect):
        super().perform(effect)
        if isinstance(effect, ToRoom):
            self.friend.send(effect.request)


async def table(world, *names, started=False):
    """The first of them hosts."""
    players = [Player(world, name) for name in names]
    await players[0].friend.host()
    for player in players[1:]:
        await player.join(players[0])
    if started:
        await players[0].enter("start")
    return players


async def vanish(player):
    """The player's program is killed, and the others notice."""
    player.computer.kill()
    await asyncio.sleep(1)
