"""Real sockets and processes on loopback, all cleared away when a test ends."""

import asyncio
import contextlib
import functools
import inspect
import json
import shutil
import socket
import sys

import pytest
from websockets.asyncio.client import connect

from tests.online.people import Person, until
from tests.online.puppet import PATIENT, SHORT_GAMES, Puppet
from voice99.game import PRESETS
from voice99.online import client
from voice99.online.server import ServerWorker
from voice99.online.server.store import MemoryStore
from voice99.online.wire import discovery
from voice99.online.wire.limits import Limits
from voice99.online.wire.protocol import PROTOCOL, new_token
from voice99.table.room.state import Address
from voice99.table.room_messages import RoomOptions
from voice99.web.site import WebSite

LOOPBACK = "127.0.0.1"
VALKEY = shutil.which("valkey-server") or shutil.which("redis-server")
needs_valkey = pytest.mark.skipif(VALKEY is None, reason="needs valkey-server or redis-server")
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def staged(test):
    """Run an async test, with a `Stage` as its first argument."""

    @functools.wraps(test)
    def run(**fixtures):
        async def main():
            async with contextlib.AsyncExitStack() as stack:
                await test(Stage(stack), **fixtures)

        asyncio.run(main())

    run.__signature__ = inspect.Signature(list(inspect.signature(test).parameters.values())[1:])
    return run


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def hello(**fields):
    return json.dumps({"type": "hello", "protocol": PROTOCOL, "token": new_token(), **fields})


def advertising(monkeypatch, *addresses):
    """Make a search of the local network find these addresses, with no multicast."""

    async def visit_rooms(visit, _seconds):
        await asyncio.gather(*(visit(f"ws://{address}") for address in addresses))

    monkeypatch.setattr(discovery, "visit_rooms", visit_rooms)


class Stage:
    def __init__(self, stack):
        self.stack = stack

    async def host(self, name="Ann", rules=PRESETS["milestones"], **options):
        where = {} if "server" in options else {"bind": LOOPBACK, "port": 0}
        return await self._person(name, rules, **(where | options))

    async def join(self, name, code, server, **options):
        return await self._person(name, code, server=server, **options)

    async def friends(self, *names, server=None):
        """The first of them hosts."""
        first = await (self.host(names[0], server=server) if server else self.host(names[0]))
        code, address = first.code, first.address
        return [first] + [await self.join(name, code, address) for name in names[1:]]

    async def puppet(self, *prefix, **orders):
        puppet = Puppet()
        self.stack.push_async_callback(puppet.end)
        return await puppet.start(*prefix, **orders)

    async def worker(self, store=None, behind_proxy=False, timings=PATIENT, port=0, **limits):
        """A worker in this process, and its address."""
        store = store or MemoryStore()
        worker = ServerWorker(
            store,
            Limits(**limits),
            timings,
            SHORT_GAMES,
            behind_proxy=behind_proxy,
            site=WebSite(on_a_server=True),
        )
        self.stack.push_async_callback(worker.close)
        return f"{LOOPBACK}:{(await worker.start(Address(LOOPBACK, port))).port}"

    async def process(self, *command):
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
        process = await asyncio.create_subprocess_exec(*command, **pipes)

        async def end():
            if process.returncode is None:
                process.kill()
            await process.communicate()

        self.stack.push_async_callback(end)
        return process

    async def python_server(self, *arguments):
        """A Python program that says where it listens, and that address."""
        process = await self.process(sys.executable, *arguments)
        line = (await process.stdout.readline()).decode()
        assert line.startswith(f"Listening on ws://{LOOPBACK}:"), await process.stderr.read()
        return process, line.strip().removeprefix("Listening on ws://")

    async def valkey(self, port, *options):
        process = await self.process(
            VALKEY, "--bind", LOOPBACK, "--port", str(port), "--save", "", *options
        )
        while b"Ready to accept" not in (line := await process.stdout.readline()):
            assert line, "the store did not start"
        return process

    async def socket(self, address, *messages, **options):
        """A bare websocket that has sent `messages`."""
        connection = await connect(f"ws://{address}", proxy=None, close_timeout=0, **options)
        self.stack.callback(connection.transport.abort)
        for message in messages:
            await connection.send(message)
        return connection

    async def reply(self, address, *messages, **options):
        return json.loads(await (await self.socket(address, *messages, **options)).recv())

    async def _person(self, name, room, timings=PATIENT, policy=SHORT_GAMES, **options):
        person, site = Person(name), options.pop("site", WebSite(on_a_server=False))
        player = RoomOptions(name=name, hurried=True, **options)
        person.link = await client.enter(room, player, person.hear, site, timings, policy)
        assert not person.reports
        self.stack.push_async_callback(person.link.close)
        await until(lambda: person.room)
        return person
