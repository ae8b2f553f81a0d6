"""Computers and a network on virtual time, for the real links, hubs and elections to run on.

A frozen or killed computer runs no code at all, not even its clean-up.
"""

import asyncio
import collections
import contextvars
import itertools
import selectors

from voice99.online.wire.addresses import url_of
from voice99.online.wire.channels import ChannelClosedError, DialError, RefusedError
from voice99.online.wire.limits import Timings
from voice99.table.room.state import Address

TIMINGS = Timings()
_COMPUTER = contextvars.ContextVar("computer", default=None)


class _Ready(collections.deque):
    def append(self, handle):
        computer = handle._context.get(_COMPUTER)
        if computer is not None and computer.stopped:
            computer.backlog.append(handle)
        else:
            super().append(handle)


class _Skipping(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything is waiting, and no timer is set"
        self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _Skipping()
        super().__init__(self._clock)
        self._ready = _Ready()
        self._clock_resolution = 1e-9  # not Windows' 16 ms, by which timers would fire early

    def time(self):
        return self._clock.now


def run(scenario, rng):
    """Run `scenario(world)`. An exception in any task or callback fails the test."""
    failures = []

    async def main():
        asyncio.get_running_loop().set_exception_handler(lambda _, what: failures.append(what))
        try:
            return await scenario(world)
        finally:
            world.end()

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        world = World(rng, runner.get_loop())  # made here, to outlive the tasks that are left
        try:
            return runner.run(main())
        finally:
            for failure in failures:
                raise failure.get("exception") or AssertionError(failure)


class World:
    def __init__(self, rng, loop):
        self.rng, self.loop = rng, loop
        self.latency = (0.001, 0.02)
        self.computers, self.ends, self.listeners = [], [], {}
        self.people = []  # or the garbage collector might take one whose link is still open
        self.island = set()  # cut off from the rest
        self.ports = itertools.count(20_000)
        self.tap = lambda end, message: True  # sees each message, and says whether it is sent

    def computer(self, ip=None):
        self.computers.append(Computer(self, ip or f"192.0.2.{len(self.computers) + 1}"))
        return self.computers[-1]

    def later(self, seconds, action, *arguments):
        self.loop.call_later(seconds, action, *arguments, context=contextvars.Context())

    def delay(self):
        return self.rng.uniform(*self.latency)

    def joined(self, one, other):
        return (one in self.island) == (other in self.island)

    def split(self, *island):
        self.island = set(island)
        self.notice_silence()

    def heal(self):
        self.island = set()
        for end in list(self.ends):
            end.flow()

    def notice_silence(self):
        """What the websockets' pings do."""
        for end in self.ends:
            if not end.hears_peer():
                wait = TIMINGS.ping_timeout + self.rng.uniform(0, TIMINGS.ping_interval)
                self.later(wait, lambda end=end: end.hears_peer() or end.give_up())

    def end(self):
        self.listeners.clear()
        for computer in self.computers:
            computer.dead = True
            computer.thaw()


class Computer:
    """One run of a program. It also stands in for that program's `Sockets`."""

    def __init__(self, world, ip):
        self.world, self.ip = world, ip
        self.stopped = self.dead = False
        self.backlog, self.tasks = [], []
        self.context = contextvars.Context()
        self.context.run(_COMPUTER.set, self)

    def spawn(self, work):
        task = self.world.loop.create_task(work, context=self.context.copy())
        self.tasks.append(task)
        return task

    def freeze(self):
        self.stopped = True
        self.world.notice_silence()

    def thaw(self):
        self.stopped = False
        self.world.loop._ready.extend(self.backlog)
        self.backlog = []

    def kill(self):
        for end in self.ends():
            end.close()
        self.stopped = self.dead = True

    def reset_connections(self):
        """Whatever was on its way is lost."""
        for end in self.ends():
            end.give_up()
            end.peer.give_up()

    def ends(self):
        return [end for end in self.world.ends if end.computer is self]

    async def dial(self, url):
        world = self.world
        await asyncio.sleep(2 * world.delay())
        listener = world.listeners.get(url)
        there = next((each for each in world.computers if f"//{each.ip}:" in url), None)
        other = listener.computer if listener else there
        if world.joined(self, other) and (listener is None or other.dead):
            raise RefusedError(url, "nothing is listening there")
        if not world.joined(self, other) or other.stopped or self.dead:
            await asyncio.sleep(TIMINGS.opening)
            raise DialError(url)
        near, far = End(self, listener.address), End(other, Address(self.ip, next(world.ports)))
        near.peer, far.peer = far, near
        listener.accepted.append(far)
        other.spawn(listener.handler(far)).add_done_callback(_raise_its_failure)
        return near

    async def listen(self, address, handler):
        return OpenPort(self, Address(address.ip, address.port or next(self.world.ports)), handler)

    async def close(self):
        pass


class OpenPort:
    def __init__(self, computer, address, handler):
        self.computer, self.address, self.handler, self.accepted = computer, address, handler, []
        computer.world.listeners[url_of(address)] = self

    async def see_off(self):
        await asyncio.sleep(1)

    async def close(self):
        self.computer.world.listeners.pop(url_of(self.address), None)
        for end in self.accepted:
            end.close()


class End:
    def __init__(self, computer, remote):
        self.computer, self.world = computer, computer.world
        self.remote, self.local_ip = remote, computer.ip
        self.peer, self.closed = None, False
        self.outgoing, self.inbox = collections.deque(), asyncio.Queue()
        self.world.ends.append(self)

    def hears_peer(self):
        other = self.peer.computer
        return self.world.joined(self.computer, other) and not other.stopped

    def send(self, message):
        if not self.closed and not self.computer.dead and self.world.tap(self, message):
            self._post(message)

    async def receive(self):
        message = await self.inbox.get()
        if message is None:
            self.inbox.put_nowait(None)
            raise ChannelClosedError
        return message

    async def ping(self):
        await asyncio.sleep(2 * self.world.delay())
        while not self.hears_peer() and not self.closed:
            await asyncio.sleep(0.1)
        if self.closed or self.peer.closed:
            raise ChannelClosedError

    def close(self):
        if not self.closed:
            self.closed = True
            self.inbox.put_nowait(None)
            self._post(None)

    def give_up(self):
        self.outgoing.clear()
        self.closed = False
        self.close()

    def flow(self):
        """Deliver what is due, in order. Across a split it waits, as TCP would."""
        now = self.world.loop.time() + 1e-6
        while self.outgoing and self.outgoing[0][0] <= now:
            if not self.world.joined(self.computer, self.peer.computer):
                return
            message = self.outgoing.popleft()[1]
            if not self.peer.closed:
                self.peer.inbox.put_nowait(message)
            if message is None and self in self.world.ends:
                self.world.ends.remove(self)

    def _post(self, message):
        delay = self.world.delay()
        self.outgoing.append((self.world.loop.time() + delay, message))
        self.world.later(delay, self.flow)


def _raise_its_failure(task):
    if not task.cancelled():
        task.result()
