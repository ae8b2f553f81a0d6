"""Multicast and real partitions, on a network of namespaces that nothing else can reach."""

import ast
import secrets
import shutil
import signal
import subprocess
import sys

import pytest

from tests.online.people import until
from tests.online.stage import staged

KEEP_LOOKING = """
import asyncio
from voice99.online import client
while not (tables := asyncio.run(client.tables())):
    pass
print(tables[0].code)
"""
READ_THE_ADVERTISEMENT = """
import queue, zeroconf
from voice99.online.wire.discovery import SERVICE
names, own = queue.Queue(), zeroconf.Zeroconf()
zeroconf.ServiceBrowser(own, SERVICE, [lambda name, **_: names.put(name)])
name = names.get()
while not (info := own.get_service_info(SERVICE, name)):
    pass
print((info.name, info.server, info.text), flush=True)
"""


def ip(*words):
    subprocess.run(["ip", *words], check=True, capture_output=True)


class Lan:
    def __init__(self):
        self.name, self.namespaces = f"voice99-{secrets.token_hex(4)}", []
        self.switch = self._namespace("switch")

    def wire(self, computers):
        for bridge in ("main", "island"):
            ip("-n", self.switch, "link", "add", "name", bridge, "up", "type", "bridge")
        for number in range(computers):
            computer, port = self._namespace(number), f"port{number}"
            far_end = ("type", "veth", "peer", "eth0", "netns", computer)
            ip("-n", self.switch, "link", "add", port, "up", "master", "main", *far_end)
            ip("-n", computer, "address", "add", f"192.0.2.{number + 1}/24", "dev", "eth0")
            ip("-n", computer, "link", "set", "eth0", "up")
            ip("-n", computer, "link", "set", "lo", "up")

    def on(self, number):
        return "ip", "netns", "exec", f"{self.name}-{number}"

    def plug(self, numbers, bridge):
        for number in numbers:
            ip("-n", self.switch, "link", "set", f"port{number}", "master", bridge)

    def block_multicast(self, number):
        flooding = ("type", "bridge_slave", "mcast_flood", "off", "mcast_router", "0")
        ip("-n", self.switch, "link", "set", f"port{number}", *flooding)

    def _namespace(self, label):
        ip("netns", "add", f"{self.name}-{label}")
        self.namespaces.append(f"{self.name}-{label}")
        return self.namespaces[-1]


@pytest.fixture
def lan():
    if shutil.which("ip") is None:
        pytest.skip("needs Linux and iproute2")
    try:
        network = Lan()
    except subprocess.CalledProcessError:
        pytest.skip("this user may not make network namespaces")
    try:
        network.wire(4)
        yield network
    finally:
        for namespace in network.namespaces:
            ip("netns", "delete", namespace)


@staged
async def test_the_code_alone_finds_the_room_even_after_a_takeover(stage, lan):
    ann = await stage.puppet(*lan.on(0), name="Ann")
    code = ann.state["code"]
    bob = await stage.puppet(*lan.on(1), name="Bob", code=code)
    assert bob.state["address"] == ann.state["address"] == "192.0.2.1:9999"
    ann.signal(signal.SIGKILL)
    await until(lambda: bob.state["address"].startswith("192.0.2.2:"))
    same_computer = await stage.puppet(*lan.on(1), name="Cy", code=code)
    assert same_computer.state["address"] == bob.state["address"]


@staged
async def test_each_code_finds_its_own_room(stage, lan):
    hosts = [await stage.puppet(*lan.on(number), name="Ann") for number in range(2)]
    for host in hosts:
        guest = await stage.puppet(*lan.on(2), name="Bob", code=host.state["code"])
        assert guest.state["code"] == host.state["code"]


@staged
async def test_what_is_advertised_does_not_follow_from_the_code(stage, lan):
    async def advertised():
        reader = await stage.process(*lan.on(3), sys.executable, "-c", READ_THE_ADVERTISEMENT)
        return ast.literal_eval((await reader.stdout.readline()).decode())

    ann = await stage.puppet(*lan.on(0), name="Ann")
    bob = await stage.puppet(*lan.on(1), name="Bob", code=ann.state["code"])
    name, server, text = await advertised()
    ann.signal(signal.SIGKILL)
    await until(lambda: bob.state["address"].startswith("192.0.2.2:"))
    assert {name, server}.isdisjoint(await advertised())
    assert text.strip(b"\0") == b""


@staged
async def test_the_address_is_the_default_routes(stage, lan):
    computer = ("-n", lan.on(0)[-1])
    ip(*computer, "link", "add", "name", "other", "up", "type", "bridge")
    ip(*computer, "address", "add", "192.168.56.1/24", "dev", "other")
    ip(*computer, "route", "add", "default", "via", "192.0.2.254")
    assert (await stage.puppet(*lan.on(0), name="Ann")).state["address"] == "192.0.2.1:9999"


@staged
async def test_an_open_table_is_found_with_no_code(stage, lan):
    ann = await stage.puppet(*lan.on(0), name="Ann")
    ann.tell("list")
    await until(lambda: ann.state["listed"])
    bob = await stage.process(*lan.on(1), sys.executable, "-c", KEEP_LOOKING)
    assert (await bob.stdout.readline()).decode().strip() == ann.state["code"]


@staged
async def test_without_multicast_an_address_still_works(stage, lan):
    for computer in (0, 1):  # both ways, since a new room also announces itself unasked
        lan.block_multicast(computer)
    ann = await stage.puppet(*lan.on(0), name="Ann")
    lost = await stage.puppet(*lan.on(1), name="Bob", code=ann.state["code"])
    assert "--server" in lost.state["error"]
    bob = await stage.puppet(*lan.on(1), name="Bob", code=ann.state["code"], server="192.0.2.1")
    assert bob.state["present"] == 2


@pytest.mark.parametrize(("count", "island"), [(2, [1]), (4, [2, 3])], ids=["1|1", "2|2"])
@staged
async def test_a_partition_heals(stage, lan, count, island):
    players = [await stage.puppet(*lan.on(0), name="P0", quick=True)]
    where = {"code": players[0].state["code"], "server": "192.0.2.1", "quick": True}
    players += [await stage.puppet(*lan.on(n), name=f"P{n}", **where) for n in range(1, count)]
    players[0].tell("start")
    await until(lambda: all(player.state["game"] for player in players))

    def sides():
        return {(player.state["address"], player.state["present"]) for player in players}

    lan.plug(island, "island")
    await until(lambda: len(sides()) == 2 and all(present == count / 2 for _, present in sides()))
    ahead = await until(lambda: players[-1].state["game"][0])  # the stand-in has played
    lan.plug(island, "main")
    await until(lambda: len(sides()) == 1 and players[0].state["present"] == count)
    assert players[0].state["game"][0] >= ahead
    for player in players:
        player.tell("autoplay")
    await until(lambda: all(player.state["game"][3] is not None for player in players))
    assert len({str(player.state["game"]) for player in players}) == 1
