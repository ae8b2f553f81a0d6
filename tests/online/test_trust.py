"""What a room keeps from its clients, and what it will not take from them."""

import asyncio
import json
import random
import re
import socket

import pytest
from websockets import ConnectionClosed

from tests.online import lan, virtual
from tests.online.people import play_to_the_end, until
from tests.online.puppet import PATIENT
from tests.online.stage import hello, staged
from voice99.errors import UserError
from voice99.game import PRESETS
from voice99.game.events import Dealt, Drew, Played
from voice99.online.server.store import MemoryStore
from voice99.online.wire import sockets
from voice99.online.wire.addresses import origin
from voice99.online.wire.protocol import LARGEST_REQUEST
from voice99.table.room_messages import Change, ChooseRules, SeatBot, SendChat, Start

CARD = re.compile(rb'"([2-9ATJQK][CDHS])"')
WHOLE_DECK = re.compile(rb'"deck":\[.*?\]')  # the rules list every card, in a fixed order
CHAT = {"type": "send_chat", "text": "hi"}


def goodbye(reason):
    return {"type": "goodbye", "reason": reason, "protocol": 2}


async def last_message(connection):
    return json.loads([message async for message in connection][-1])


def test_no_message_holds_another_hand_the_pile_a_seed_or_a_token(monkeypatch):
    """Each message is checked against all that its reader had a right to know by then."""
    rng, known, secrets, checked = random.Random(3), {}, set(), []
    lan.seed_everything(monkeypatch, rng)
    commit = MemoryStore.commit

    async def noting_commit(store, room, news):
        secrets.update(
            str(number).encode() for number in (room.secret, room.game and room.game.seed)
        )
        for seat, member in enumerate(room.roster.seats + room.roster.spectators):
            cards = known.setdefault(member.name, set())
            for event in news.events:
                if isinstance(event, Played):
                    cards.add(event.move.card)
                elif isinstance(event, Dealt | Drew) and event.seat == seat:
                    cards.update(event.hand if isinstance(event, Dealt) else [event.card])
        return await commit(store, room, news)

    async def scenario(world):
        friends = await lan.lobby(world, 3, hurried=True)
        host = friends[0]
        friends.append(await lan.Friend(world, "Wes", spectator=True).join(host.url, host.code))
        readers = {friend.computer: friend.name for friend in friends}
        secrets.update(friend.seat_file.token.encode() for friend in friends)

        def check(end, message):
            if end.computer is host.computer and message.startswith(b'{"type":"snapshot"'):
                name = readers[end.peer.computer]
                sent = CARD.findall(WHOLE_DECK.sub(b"", message))
                assert {card.decode() for card in sent} <= known[name]
                assert not any(secret in message for secret in secrets)
                checked.append(message)
            return True

        world.tap = check
        await host.ask(SeatBot())
        await host.ask(Start())
        friends[1].computer.reset_connections()
        for friend in friends:
            friend.autoplay()
        await until(lambda: host.view.round > 1)
        friends[2].computer.reset_connections()
        await until(lambda: friends[2].room.recap or friends[2].over)

    monkeypatch.setattr(MemoryStore, "commit", noting_commit)
    for _ in range(10):  # short games, or everyone would have seen most of the deck
        known.clear()
        virtual.run(scenario, rng)
    assert sum(b'"recap"' in message for message in checked) >= 10


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("", "malformed"),
        (b"\xff\x00", "malformed"),
        ("[" * 10_000, "malformed"),
        ('{"protocol": 2}', "malformed"),
        (hello(token="short"), "malformed"),
        (hello(name=5), "malformed"),
        (hello(run="a/b"), "malformed"),
        (hello(new_room={"rules": {"name": "x", "effects": {}, "tokens": 1}}), "malformed"),
        ('{"protocol": 3, "type": "something new"}', "other version"),
        (hello(code="no such room"), "no such room"),
        ('{"type": "probe", "protocol": 2, "room_id": "x"}', "no such room"),
    ],
    ids=range(11),
)
@staged
async def test_a_bad_first_message_gets_a_goodbye(stage, message, reason):
    assert await stage.reply(await stage.worker(), message) == goodbye(reason)


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        (['{"number": 1, "request": {"type": "send_chat"}}'], "malformed"),
        ([json.dumps({"number": 10**30, "request": CHAT})], "malformed"),
        ([json.dumps({"number": 1, "request": CHAT})] * 30, "too fast"),
        (["x" * (LARGEST_REQUEST + 1)], None),
    ],
    ids=["no text", "huge number", "flood", "oversized"],
)
@staged
async def test_a_broken_client_is_cut_off_and_the_table_goes_on(stage, messages, reason):
    address = await stage.worker(message_burst=25, messages_per_second=0)
    ann = await stage.host(server=address)
    broken = await stage.socket(address, hello(code=ann.code, name="Bob"), *messages)
    if reason is None:
        with pytest.raises(ConnectionClosed, match="too big"):
            await last_message(broken)
    else:
        assert await last_message(broken) == goodbye(reason)
    await until(lambda: ann.changes(Change.AWAY) == ["Bob"])
    assert (await ann.ask(SendChat("still here"))).refusal is None


@staged
async def test_a_client_that_stops_reading_delays_nobody(stage, monkeypatch):
    monkeypatch.setattr(sockets, "LARGEST_BACKLOG", 20_000)
    accept = sockets.SocketChannel.__init__

    def with_a_small_buffer(channel, connection, *rest):
        raw = connection.transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        accept(channel, connection, *rest)

    monkeypatch.setattr(sockets.SocketChannel, "__init__", with_a_small_buffer)
    address = await stage.worker(message_burst=10_000)
    ann, bob = await stage.friends("Ann", "Bob", server=address)
    slow = await stage.socket(address, hello(code=ann.code, name="Wes", spectator=True))
    slow.transport.pause_reading()
    for rules in list(PRESETS.values()) * 1000:
        await ann.ask(ChooseRules(rules))
        if ann.changes(Change.LEFT):
            break
    assert ann.changes(Change.LEFT) == ["Wes"]
    await ann.ask(Start())
    await play_to_the_end([ann, bob])


@staged
async def test_a_client_that_says_nothing_is_shown_out(stage):
    silent = await stage.socket(await stage.worker(timings=PATIENT._replace(opening=1)))
    await asyncio.wait_for(silent.wait_closed(), 30)
    assert silent.close_code == 1000


@staged
async def test_guessing_codes_is_stopped_but_players_still_get_back_in(stage):
    address = await stage.worker(behind_proxy=True, guesses_per_minute=2)
    ann = await stage.host(server=address)
    room_id = (await stage.reply(address, hello(code=ann.code)))["roster"]["id"]

    async def knock(source, **fields):
        headers = {"X-Forwarded-For": f"{random.random()}, {source}"}
        reply = await stage.reply(address, hello(**fields), additional_headers=headers)
        return reply.get("reason", "welcome")

    assert [await knock("192.0.2.1", code="a b c") for _ in range(2)] == ["no such room"] * 2
    assert await knock("192.0.2.1", code=ann.code) == "too many tries"
    assert await knock("192.0.2.1", code=ann.code, room_id="wrong") == "no such room"
    assert await knock("192.0.2.1", code=ann.code, room_id=room_id) == "welcome"
    assert await knock("192.0.2.2", code=ann.code) == "welcome"


def test_one_household_is_one_address():
    assert origin("2001:db8::1") == origin("2001:db8::2") != origin("2001:db8:0:1::1")
    assert origin("::ffff:192.0.2.1") == origin("192.0.2.1")


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("connections", "too busy"),
        ("connections_per_address", "too busy"),
        ("rooms", "too busy"),
        ("rooms_per_minute", "Too many tries"),
    ],
)
@staged
async def test_limits_refuse_at_once(stage, limit, cause):
    address = await stage.worker(**{limit: 2})
    for name in ("Ann", "Bob"):
        await stage.host(name, server=address)
    with pytest.raises(UserError, match=cause):
        await stage.host("Cy", server=address)


@staged
async def test_a_guest_chooses_only_the_port_of_its_standby_address(stage):
    ann = await stage.host()
    for port, standby in [(4000, {"ip": "127.0.0.1", "port": 4000}), (22, None)]:
        welcome = await stage.reply(ann.address, hello(code=ann.code, standby_port=port))
        assert welcome["roster"]["seats"][-1]["standby"] == standby
