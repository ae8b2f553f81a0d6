"""The leader's options, and the open tables."""

import dataclasses

import pytest
from msgspec import structs

from tests.online import console, lan
from tests.online.people import until
from tests.online.stage import advertising, staged
from voice99.errors import UserError
from voice99.game import PRESETS
from voice99.game.presets import with_limit
from voice99.online import client
from voice99.online.client.vetting import vetted_tables
from voice99.online.wire.protocol import NewRoom
from voice99.table.room_messages import (
    AllowHints,
    Change,
    ChooseTimer,
    ListedTable,
    ListRoom,
    Ready,
    RoomRefusal,
    SeatBot,
    Start,
)

HUNDRED = with_limit(PRESETS["classic"], 100)


def test_the_leaders_options_reach_everyone_and_outlive_the_host(simulate):
    async def scenario(world):
        ann, bob, cy = await lan.lobby(world, 3)
        for request in (ChooseTimer(20), AllowHints(False), ListRoom(True)):
            assert (await bob.ask(request)).refusal is RoomRefusal.NOT_LEADER
            assert (await ann.ask(request)).refusal is None
        assert (await ann.ask(ChooseTimer(0))).refusal is RoomRefusal.BAD_TIMER
        assert (await cy.ask(Ready())).ready == (2,)
        started = await ann.ask(Start())
        assert (started.ready, ann.changes(Change.READY)) == ((), ["Cy"])
        assert (await ann.ask(ChooseTimer(1))).refusal is RoomRefusal.GAME_UNDER_WAY
        ann.computer.kill()
        await until(lambda: cy.room.leader == 1)
        assert (cy.room.turn_seconds, cy.room.hints, cy.room.listed) == (20, False, True)

    simulate(scenario)


def test_no_game_starts_with_more_players_than_the_hands_allow(simulate):
    async def scenario(world):
        ann, _ = await lan.lobby(world, 2, NewRoom(dataclasses.replace(HUNDRED, hand_size=20)))
        await ann.ask(SeatBot())
        assert (await ann.ask(Start())).refusal is RoomRefusal.TOO_MANY

    simulate(scenario)


@staged
async def test_the_open_tables_of_a_server_and_of_a_network(stage, monkeypatch):
    server = await stage.worker(listings_per_minute=2)
    ann, bob, cy = await stage.host(server=server), await stage.host("Bob"), await stage.host("Cy")
    assert await client.tables(server) == []
    for leader in (ann, bob):
        await leader.ask(ListRoom(True))
    assert await client.tables(server) == [ListedTable(ann.code, "Ann", "milestones", 1, False)]
    with pytest.raises(UserError, match="Too many tries"):
        await client.tables(server)

    advertising(monkeypatch, bob.address, cy.address, bob.address)
    patient = client.Timings(probe=60)
    assert [table.leader for table in await client.tables(timings=patient)] == ["Bob"]
    for _ in range(5):
        await bob.ask(SeatBot())
    assert await client.tables(timings=patient) == []


def test_a_list_from_a_careless_host_is_mended():
    sly = ListedTable("lemon tiger", "Your turn", "\x1b[2Jclassic", 2, False)
    tables = [sly, structs.replace(sly, code="play the king"), structs.replace(sly, players=10**9)]
    assert vetted_tables(tables) == [structs.replace(sly, leader="Guest", rules="classic")]


@pytest.mark.parametrize("line", ["ladder", "play against Merlin", "level 3", "I'm six"])
def test_a_wish_for_an_offline_game_is_told_the_way_there(simulate, line):
    async def scenario(world):
        (ann,) = await console.table(world, "Ann")
        assert '"leave"' in await ann.enter(line)

    simulate(scenario)
