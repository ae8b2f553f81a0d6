"""A room's code stays a secret: from other hosts, from impostors, and from those who guess."""

import asyncio
import json
import sys

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.online.stage import LOOPBACK, advertising, hello, staged
from voice99.errors import UserError
from voice99.online.wire.limits import GUESSES_AT_A_ROOM, GUESSES_FROM_AN_ADDRESS
from voice99.table import room_codes

many_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="has only 127.0.0.1")


def wrong_codes(room):
    return (code for code in room_codes.short_codes() if code != room.code)


async def guess(stage, room, source, **fields):
    reply = await stage.reply(room.address, hello(**fields), local_addr=(source, 0))
    return reply.get("reason", "welcome")


async def impostor(stage, handler, ip=LOOPBACK):
    server = await stage.stack.enter_async_context(serve(handler, ip, 0))
    return f"{ip}:{server.sockets[0].getsockname()[1]}"


@staged
async def test_the_code_finds_its_own_room_among_several(stage, monkeypatch):
    rooms = [await stage.host(name) for name in ("Ann", "Bob", "Cy")]
    advertising(monkeypatch, "127.0.0.1:1", *(room.address for room in rooms))
    for room in rooms:
        assert (await stage.join("Di", room.code, None)).code == room.code
    unused = next(code for code in wrong_codes(rooms[0]) if code not in {r.code for r in rooms})
    with pytest.raises(UserError, match=f"can't find the room {unused} on this network. Check"):
        await stage.join("Di", unused, None)


@pytest.mark.parametrize(
    "replies",
    [
        [{"type": "proof", "proof": "AQ=="}],
        [{"type": "challenge", "public": "AA==", "salt": "AQ=="}],
        [{"type": "challenge", "public": "Ag==", "salt": ""}, {"type": "proof", "proof": "AQ=="}],
        [{"type": "challenge", "public": 2, "salt": None}],
    ],
)
@staged
async def test_an_impostor_is_told_neither_the_code_nor_the_name(stage, monkeypatch, replies):
    heard = []

    async def pretend(guest):
        for reply in replies:
            heard.append(await guest.recv())
            await guest.send(json.dumps(reply))
        heard.extend([message async for message in guest])

    advertising(monkeypatch, await impostor(stage, pretend))
    with pytest.raises(UserError, match="can't find the room"):
        await stage.join("Bob", "lemon tiger", None)
    assert heard
    assert {json.loads(each)["type"] for each in heard} <= {"knock", "proof"}
    assert not any(word in each for each in heard for word in ("lemon", "tiger", '"Bob"'))


@many_addresses
@staged
async def test_an_impostor_gains_nothing_by_passing_the_knock_on(stage, monkeypatch):
    ann, heard = await stage.host(), []

    async def pass_on(guest):
        async with connect(f"ws://{ann.address}", proxy=None) as room:
            async for message in guest:
                heard.append(json.loads(message)["type"])
                await room.send(message)
                await guest.send(await room.recv())

    advertising(monkeypatch, await impostor(stage, pass_on, "127.0.0.2"))
    with pytest.raises(UserError, match="can't find the room"):
        await stage.join("Bob", ann.code, None)
    assert heard == ["knock", "proof"]


@pytest.mark.parametrize("public", ["", "AA==", 5])
@staged
async def test_a_knock_with_no_real_key_is_refused(stage, public):
    knock = json.dumps({"type": "knock", "protocol": 2, "public": public})
    assert (await stage.reply((await stage.host()).address, knock))["reason"] == "malformed"


@many_addresses
@staged
async def test_guessing_is_slow_for_the_room_as_a_whole(stage):
    ann = await stage.host()
    room_id = (await stage.reply(ann.address, hello(code=ann.code)))["roster"]["id"]
    codes, allowed = wrong_codes(ann), GUESSES_AT_A_ROOM[0]
    sources = [f"127.0.0.{number}" for number in range(10, 30 + allowed)]
    answers = await asyncio.gather(*(guess(stage, ann, ip, code=next(codes)) for ip in sources))
    assert allowed <= answers.count("no such room") <= allowed + 3
    assert set(answers) == {"no such room", "too many tries"}
    assert await guess(stage, ann, "127.0.0.2", code=ann.code, room_id=room_id) == "welcome"


@many_addresses
@staged
async def test_a_class_that_looks_for_other_rooms_keeps_no_friend_out(stage):
    ann = await stage.host()
    for pupil, code in zip(range(10, 50), wrong_codes(ann), strict=False):
        await guess(stage, ann, f"127.0.0.{pupil}", code=code)
    assert await guess(stage, ann, "127.0.0.2", code=ann.code) == "welcome"


@many_addresses
@staged
async def test_one_guesser_is_stopped_without_keeping_friends_out(stage, monkeypatch):
    ann = await stage.host()
    advertising(monkeypatch, ann.address)
    codes = wrong_codes(ann)
    for _ in range(GUESSES_FROM_AN_ADDRESS[0]):
        with pytest.raises(UserError, match="Check the words"):
            await stage.join("Eve", next(codes), None)
    for _ in range(GUESSES_AT_A_ROOM[0]):
        await guess(stage, ann, LOOPBACK, code=next(codes))
    with pytest.raises(UserError, match="Too many tries"):
        await stage.join("Eve", ann.code, None)
    assert await guess(stage, ann, "127.0.0.2", code=ann.code) == "welcome"
