"""A player in a process of its own, which tests can kill, freeze or put in another network."""

import asyncio
import json
import os
import random
import secrets
import signal
import sys
import threading

from tests.online.people import Person, until
from voice99.errors import UserError
from voice99.game import PRESETS
from voice99.online import client
from voice99.online.wire import sockets
from voice99.online.wire.limits import Timings
from voice99.table.room.state import Policy
from voice99.table.room_messages import ListRoom, RoomOptions, Start

# Quick to notice silence, but not so quick that a busy machine is taken for it.
QUICK = Timings(
    ping_interval=0.2, ping_timeout=1.5, probe=1, retry=0.05, alone=0.5, healing=0.2, request_gap=0
)
PATIENT = Timings(ping_timeout=60, opening=60, probe=30, retry=0.05, request_gap=0)
SHORT_GAMES = Policy(tokens=3, gathering=30)


class Puppet:
    """The test's end. `state` is the last thing that the player saw."""

    def __init__(self):
        self.state, self.process = {}, None

    async def start(self, *prefix, **orders):
        self.process = await asyncio.create_subprocess_exec(
            *prefix,
            sys.executable,
            "-m",
            __name__,
            json.dumps(orders),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        self._reading = asyncio.create_task(self._read())
        await until(lambda: self.state)
        return self

    def tell(self, order):
        self.process.stdin.write(f"{order}\n".encode())

    def signal(self, number):
        os.kill(self.process.pid, number)

    async def end(self):
        if self.process is not None:
            if self.process.returncode is None:
                self.process.kill()
            await self.process.wait()

    async def _read(self):
        async for line in self.process.stdout:
            self.state = json.loads(line)


def die_while_telling(marker, told):
    """Kill this process once only `told` guests have been sent a message that holds `marker`."""
    send = sockets.broadcast

    def send_or_die(connections, message):
        nonlocal told
        if marker in message and (told := told - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)
        send(connections, message)

    sockets.broadcast = send_or_die


async def play(name, quick=False, code=None, **where):
    person = Person(name)

    def report(what):
        person.hear(what)
        room, view = person.room, person.view
        state = {
            "code": room.code,
            "address": person.address,
            "listed": room.listed,
            "present": sum(seat.present for seat in room.seats),
            "game": view and [view.turn_id, view.total, view.tokens, view.winner],
        }
        print(json.dumps(state), flush=True)

    def obey(order, *details):
        if order == "start":
            person.send(Start())
        elif order == "play" and person.view.my_turn:
            person.send(person.any_play())
        elif order == "list":
            person.send(ListRoom(True))
        elif order == "autoplay":
            person.autoplay()
        elif order == "die":
            die_while_telling(details[0], int(details[1]))

    def read_orders(loop):
        for line in sys.stdin:
            loop.call_soon_threadsafe(obey, *line.split())
        os._exit(0)

    player = RoomOptions(name=name, hurried=True, **where)
    room, timings = code or PRESETS["milestones"], QUICK if quick else PATIENT
    try:
        person.link = await client.enter(room, player, report, None, timings, SHORT_GAMES)
    except UserError as error:
        print(json.dumps({"error": str(error)}), flush=True)
        return
    threading.Thread(target=read_orders, args=[asyncio.get_running_loop()]).start()
    await asyncio.Event().wait()


if __name__ == "__main__":
    secrets.randbits = random.Random(0).getrandbits  # the same deals in every run
    asyncio.run(play(**json.loads(sys.argv[1])))
