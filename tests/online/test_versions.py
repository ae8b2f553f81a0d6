"""Peers of another version are told who has to update. Within a version, additions are safe."""

import json

import pytest
from websockets.asyncio.server import serve

from tests.online.puppet import PATIENT
from tests.online.stage import LOOPBACK, advertising, hello, staged
from voice99.errors import UserError
from voice99.online import client
from voice99.table.room_messages import Chatted, ListRoom, RoomRefusal, SendChat

LIST_TABLES_1 = '{"type": "list_tables", "protocol": 1}'


async def host_of(stage, converse):
    server = await stage.stack.enter_async_context(serve(converse, LOOPBACK, 0))
    return f"ws://{LOOPBACK}:{server.sockets[0].getsockname()[1]}"


@staged
async def test_a_client_of_version_1_gets_the_goodbye_at_which_it_says_to_update(stage):
    ann, server = await stage.host(), await stage.worker()
    await ann.ask(ListRoom(True))
    for address, message in [
        (ann.address, hello(protocol=1, code=ann.code)),
        (server, hello(protocol=1, code=ann.code)),
        (server, LIST_TABLES_1),
    ]:
        goodbye = await stage.reply(address, message)
        assert goodbye == {"type": "goodbye", "reason": "other version", "protocol": 2}
    (table,) = (await stage.reply(ann.address, LIST_TABLES_1))["tables"]
    assert table["code"] == ann.code


@pytest.mark.parametrize(
    ("version", "who"), [(1, "they have to update"), (3, "you have to update")]
)
@staged
async def test_our_client_says_who_has_to_update(stage, monkeypatch, version, who):
    async def turn_away(guest):
        await guest.recv()
        goodbye = {"type": "goodbye", "reason": "other version", "protocol": version}
        await guest.send(json.dumps(goodbye))

    url = await host_of(stage, turn_away)
    advertising(monkeypatch, url.removeprefix("ws://"))
    for attempt in (
        stage.join("Bob", "lemon tiger", url),
        stage.join("Bob", "lemon tiger", None),
        stage.host(server=url),
        client.tables(url, PATIENT),
        client.tables(timings=PATIENT),
    ):
        with pytest.raises(UserError, match=who):
            await attempt


@staged
async def test_an_unknown_request_is_refused_and_the_client_keeps_its_seat(stage):
    ann = await stage.host()
    request = '{"number": 1, "request": {"type": "wave"}}'
    bob = await stage.socket(ann.address, hello(code=ann.code, hat="red"), request)
    _, answer = [json.loads(await bob.recv()) for _ in range(2)]
    assert answer["own"] == {"hand": [], "answered": 1, "refusal": "unknown"}


@staged
async def test_unknown_messages_notices_and_refusals_do_not_end_a_seat(stage):
    ann = await stage.host()

    async def later_host(guest):
        room = await stage.socket(ann.address)
        async for message in guest:
            await room.send(message)
            snapshot = json.loads(await room.recv())
            snapshot["shared"]["notices"].append({"type": "waved", "name": "Ann"})
            snapshot["own"] |= {"refusal": "not today", "hat": "red"}
            await guest.send('{"type": "weather"}')
            await guest.send(json.dumps(snapshot))

    bob = await stage.join("Bob", ann.code, await host_of(stage, later_host))
    answer = await bob.ask(SendChat("hi", 7))
    assert (answer.notices, answer.refusal) == ((Chatted("Bob", "hi", 7, 4),), RoomRefusal.UNKNOWN)
