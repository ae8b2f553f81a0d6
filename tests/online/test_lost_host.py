"""The hosting player's process really dies, or really freezes."""

import signal
import socket
import sys

import pytest

from tests.online.people import assert_unbroken, in_step, play_to_the_end, until
from tests.online.puppet import PATIENT, QUICK
from tests.online.stage import LOOPBACK, needs_signals, staged
from voice99.table.room_messages import Change, Phase, Start

pytestmark = needs_signals


async def room_with(stage, *names, quick=False):
    host = await stage.puppet(name="Ann", bind=LOOPBACK, port=0, quick=quick)
    code, address, options = host.state["code"], host.state["address"], {}
    if quick:
        options["timings"] = QUICK
    return host, [await stage.join(name, code, address, **options) for name in names]


async def started(host, guests):
    host.tell("start")
    await until(lambda: all(guest.view for guest in guests))


async def takeover(guests):
    """What each guest saw last under the old host, and first under the new one."""
    await until(lambda: all(guest.changes(Change.HOSTS) for guest in guests))
    firsts = [next(at for at, u in enumerate(guest.updates) if u.recap) for guest in guests]
    return [guest.updates[at - 1 : at + 1] for guest, at in zip(guests, firsts, strict=True)]


@staged
async def test_killed_in_the_lobby(stage):
    host, guests = await room_with(stage, "Bob", "Cy")
    await in_step(guests)
    host.signal(signal.SIGKILL)
    await takeover(guests)
    assert guests[1].changes(Change.LEADS) == ["Bob"]
    late = await stage.join("Di", host.state["code"], guests[1].address)
    assert [seat.name for seat in (await guests[0].ask(Start())).seats] == ["Bob", "Cy", "Di"]
    await play_to_the_end([*guests, late])


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@staged
async def test_a_lone_guest_does_not_wait_for_a_host_that_is_certainly_dead(stage, monkeypatch):
    host, _ = await room_with(stage)
    port = int(host.state["address"].split(":")[1])
    both = [
        (socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, port)) for ip in ("127.0.0.2", LOOPBACK)
    ]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: both)
    wary = PATIENT._replace(alone=3600)
    guest = await stage.join("Bob", host.state["code"], f"localhost:{port}", timings=wary)
    host.signal(signal.SIGKILL)
    await takeover([guest])


@staged
async def test_killed_on_its_turn_and_back_after_a_restart(stage):
    host, guests = await room_with(stage, "Bob", "Cy")
    await started(host, guests)
    host.signal(signal.SIGKILL)
    for before, after in await takeover(guests):
        assert after.view == before.view
    await until(guests[0].plays)
    await host.end()
    back = await stage.join("Ann", host.state["code"], host.state["address"])
    assert (back.room.seat, back.room.recap.missed[0]) == (0, guests[0].plays()[0])
    await play_to_the_end([back, *guests])
    assert (await back.ask(Start())).phase is Phase.PLAYING


@pytest.mark.parametrize("told", [0, 1], ids=["before any broadcast", "in mid-broadcast"])
@pytest.mark.parametrize(
    "moment",
    ['"type":"played","seat":2', '"type":"round_began"', '"type":"won"'],
    ids=["on a guest's play", "between rounds", "on the last move"],
)
@staged
async def test_killed_while_telling_a_move(stage, moment, told):
    host, guests = await room_with(stage, "Bob", "Cy")
    await started(host, guests)
    host.tell(f"die {moment} {told}")
    host.tell("autoplay")
    await play_to_the_end(guests)
    for before, after in await takeover(guests):
        assert after.recap.whole
        if before.view.round == after.view.round and after.view.tokens[after.seat]:
            assert set(before.view.hand) - set(after.view.played) <= set(after.view.hand)
    assert await host.process.wait() == -signal.SIGKILL
    assert guests[0].plays() == guests[1].plays()
    assert_unbroken(guests[0].plays())


@staged
async def test_the_host_and_its_successor_are_killed_together(stage):
    host, _ = await room_with(stage)
    code, address = host.state["code"], host.state["address"]
    successor = await stage.puppet(name="Bob", code=code, server=address)
    guests = [await stage.join(name, code, address) for name in ("Cy", "Di")]
    await started(host, guests)
    successor.signal(signal.SIGKILL)
    host.signal(signal.SIGKILL)
    for before, after in await takeover(guests):
        assert after.view == before.view
    await play_to_the_end(guests)


@staged
async def test_a_frozen_host_yields_when_it_wakes_and_nothing_rolls_back(stage):
    host, guests = await room_with(stage, "Bob", "Cy", quick=True)
    await started(host, guests)
    host.signal(signal.SIGSTOP)
    await takeover(guests)
    await until(guests[0].plays)
    host.signal(signal.SIGCONT)
    await until(lambda: host.state["address"] == guests[0].address)
    host.tell("autoplay")
    await play_to_the_end(guests)
    assert_unbroken(guests[0].plays())
    await until(lambda: host.state["game"][3] == guests[0].view.winner)
