"""The ways round Windows' sockets, as far as any system can run them."""

import asyncio
import sys
from asyncio import proactor_events
from unittest.mock import Mock

import pytest

from tests.online.people import until
from tests.online.stage import LOOPBACK, free_port, staged
from voice99.dialogue.effects import HostRoom, JoinRoom
from voice99.errors import UserError
from voice99.game import PRESETS
from voice99.language.phrasing.rooms import FIREWALL
from voice99.online.wire import sockets
from voice99.player.settings import Settings
from voice99.session.loop import Session
from voice99.table.room_messages import RoomOptions


@pytest.fixture(autouse=True)
def _as_on_windows(monkeypatch):
    monkeypatch.setattr(sockets, "_ON_WINDOWS", True)


@staged
async def test_a_first_try_connects_or_is_refused(stage):
    ann, bob = await stage.friends("Ann", "Bob")
    with pytest.raises(UserError, match="nothing is listening"):
        await stage.join("Cy", ann.code, f"{LOOPBACK}:{free_port()}")
    await ann.link.close()
    await until(lambda: bob.room.leads)


@staged
async def test_a_first_try_that_is_lost_is_made_again(stage, monkeypatch):
    monkeypatch.setattr(sockets, "_forbid_retries", Mock(side_effect=TimeoutError))
    assert (await stage.friends("Ann", "Bob"))[1].room.seat == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it stands in for the proactor")
@staged
async def test_a_host_keeps_accepting_after_a_failed_accept(stage, caplog):
    ann, bob = await stage.friends("Ann", "Bob")
    port, loop = ann.link.connection._standby._listener, asyncio.get_running_loop()
    (listening,) = port._servers[0].server._sockets
    loop.remove_reader(listening)
    proactor = Mock(call_soon=loop.call_soon, call_exception_handler=loop.call_exception_handler)
    proactor.is_closed.return_value = False
    proactor._proactor.accept.side_effect = ConnectionResetError
    proactor_events.BaseProactorEventLoop._start_serving(proactor, None, listening)
    await until(lambda: len(port._servers) == 2)
    port._servers[0].server._sockets = []  # which this system's loop would not close twice
    await stage.join("Cy", ann.code, ann.address)
    await until(lambda: len(bob.room.seats) == 3)
    assert (bob.updates[-1].recap, caplog.text) == (None, "")


@pytest.mark.parametrize(
    ("wish", "options", "warns"),
    [
        (HostRoom(PRESETS["classic"]), RoomOptions(), True),
        (HostRoom(PRESETS["classic"]), RoomOptions(server="cards.example"), False),
        (JoinRoom("lemon tiger"), RoomOptions(server="192.0.2.7"), True),
        (JoinRoom("lemon tiger"), RoomOptions(server="192.0.2.7", spectator=True), False),
    ],
)
@staged
async def test_the_firewall_is_foretold_once_to_whoever_will_listen(
    stage, monkeypatch, wish, options, warns
):
    session = Session(Settings(), Mock(), None, None, Mock(), options, Mock())
    session._post, session._spawn = Mock(), lambda work: work.close()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        for _ in range(2):
            session._perform(wish)
    assert [call.args[1] for call in session._post.call_args_list] == [FIREWALL] * warns
