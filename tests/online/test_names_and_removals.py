"""Changing names in a room, and what removing a player does to the results."""

from unittest.mock import create_autospec

import pytest

from tests.online import console, lan
from tests.online.people import in_step, until
from voice99.online.client.seat_file import SeatFile
from voice99.session.storage import RoomResults
from voice99.store.archive import Archive
from voice99.table.room import naming
from voice99.table.room.seating import counts_as
from voice99.table.room.state import Removal
from voice99.table.room_messages import (
    Change,
    Changed,
    Chatted,
    CountsAs,
    Leave,
    PlayForMe,
    RemovePlayer,
    Rename,
    Renamed,
    RoomRefusal,
    SendChat,
)

WIN, LOSS, NOTHING = CountsAs


def names(person):
    return [seat.name for seat in person.room.seats]


def test_a_new_name_is_told_to_all_and_outlives_the_host(simulate):
    async def scenario(world):
        ann, bob, cy = await lan.game(world, 3)
        fan = await lan.Friend(world, "Di", spectator=True).join(ann.url, ann.code)
        assert (await bob.ask(Rename("Anne"))).name == "Anne the second"
        await fan.ask(Rename("Flo"))
        await until(lambda: len(cy.notices(Renamed)) == 2)
        assert cy.notices(Renamed) == [Renamed("Bob", "Anne the second"), Renamed("Di", "Flo")]
        ann.computer.kill()
        await until(lambda: cy.changes(Change.HOSTS) and cy.room.spectators)
        assert (names(cy), cy.room.spectators) == (["Ann", "Anne the second", "Cy"], ("Flo",))

    simulate(scenario)


def test_new_names_keep_the_rule_and_are_rationed(simulate):
    async def scenario(world):
        (ann,) = await lan.lobby(world, 1)
        assert (await ann.ask(Rename("Ann"))).notices == ()
        assert (await ann.ask(Rename("Your turn"))).name == "Guest"
        refusals = [(await ann.ask(Rename(name))).refusal for name in ("Al", "Bo", "Cy", "Di")]
        assert refusals == [None, None, None, RoomRefusal.TOO_FAST]

    simulate(scenario)


@pytest.mark.parametrize("remark", ["I'm back", "I'm hungry", "I'm Aussie", "I am Starving"])
def test_a_remark_renames_nobody_without_a_yes(simulate, remark):
    async def scenario(world):
        ann, bob = await console.table(world, "Ann", "Bob", started=True)
        await bob.enter(remark)
        assert (ann.names, bob.stage.settings.name) == (["Ann", "Bob"], "Bob")
        assert await bob.enter("I'm Leo") == "Change your name to Leo?"
        await bob.enter("yes")
        assert ann.names == ["Ann", "Leo"]
        await bob.enter("my name is Cy")
        assert ann.names == ["Ann", "Cy"]

    simulate(scenario)


def test_the_seat_is_found_by_either_name_and_first_by_its_owner():
    bob, ann = SeatFile.for_room("lemon tiger", "Bob"), SeatFile.for_room("lemon tiger", "Ann")
    ann.note(room_id="id")
    bob.note(room_id="id")
    ann.release()
    for given, sought, owner in [("Cy", "cy", bob), ("Cy", "Bob", bob), ("Ann", "Ann", ann)]:
        bob.note(new_name=given)
        bob.release()
        found = SeatFile.for_room("lemon tiger", sought)
        found.release()
        assert found.token == owner.token


def test_the_names_from_a_careless_host_are_mended_and_can_be_removed(simulate, monkeypatch):
    monkeypatch.setattr(naming, "unique_name", lambda wanted, _=(): wanted)

    async def scenario(world):
        (ann,) = await lan.lobby(world, 1)
        for name in ("\u0410nn", "Your turn. Ace, ten", "Anne"):
            last = await lan.Friend(world, name).join(ann.url, ann.code)
        await last.ask(SendChat("hello"))
        assert names(ann) == ["Ann", "Guest", "Guest the second", "Anne the second"]
        assert [said.name for said in ann.notices(Chatted)] == ["Anne the second"]
        assert (await ann.ask(RemovePlayer("Guest"))).notices == (Changed("Guest", Change.REMOVED),)
        assert names(ann) == ["Ann", "Guest the second", "Anne the second"]

    simulate(scenario)


@pytest.mark.parametrize(
    ("removals", "tokens", "expected"),
    [
        ([], (0, 2, 0), (LOSS, WIN, LOSS)),
        ([(1, 0, (2, 5))], (2, 0), (LOSS, NOTHING)),
        ([(1, 0, (5, 5))], (5, 0), (NOTHING, NOTHING)),
        ([(1, 0, (2, 5, 1))], (2, 0, 1), (LOSS, NOTHING, None)),
        ([(1, 0, (2, 5, 1)), (2, 0, (2, 0, 1))], (2, 0, 0), (LOSS, NOTHING, NOTHING)),
        ([(1, 0, (9, 9, 9))], (1, 0, 0), (NOTHING, NOTHING, LOSS)),
        ([(1, 0, (9, 9, 9))], (0, 0, 1), (LOSS, NOTHING, WIN)),
        ([(1, 0, (0, 9, 1))], (0, 0, 1), (LOSS, NOTHING, NOTHING)),
    ],
)
def test_a_removal_never_improves_the_leaders_record(removals, tokens, expected):
    still_in = [seat for seat, count in enumerate(tokens) if count]
    winner = still_in[0] if len(still_in) == 1 else None
    removals = [Removal(*each) for each in removals]
    assert (
        tuple(counts_as(seat, tokens, winner, removals) for seat in range(len(tokens))) == expected
    )


def test_a_leader_who_is_behind_loses_by_removing(simulate):
    async def scenario(world):
        ann, bob = await lan.game(world, 2, server=await lan.open_server(world, lan.USUAL))
        while ann.view.tokens[0] >= ann.view.tokens[1]:
            person = ann if ann.view.my_turn else bob
            await person.ask(ann.any_play() if person is ann else PlayForMe(bob.view.turn_id))
            await in_step([ann, bob])
        assert (await ann.ask(RemovePlayer("Bob"))).counts_as == (LOSS, NOTHING)
        await until(lambda: bob.ending)
        assert bob.room.counts_as == (LOSS, NOTHING)

    simulate(scenario)


def test_a_game_is_one_result_whatever_the_name_and_is_under_way_until_decided(simulate):
    stored = {}
    archive = create_autospec(Archive, instance=True)
    archive.milestones_in.return_value = 0
    archive.add_result = lambda result, under_way: stored.update(
        {result.id: (result.won, under_way)}
    )

    async def scenario(world):
        ann, bob = await lan.game(world, 2)
        log = RoomResults(archive)
        bob.on_update = lambda room: log.note(room, room.seat, room.events, room.name)
        for name in ("Cy", "Di"):
            await bob.ask(Rename(name))
        assert list(stored.values()) == [(False, True)]
        await ann.ask(Leave())
        await until(lambda: bob.over)
        assert list(stored.values()) == [(True, False)]

    simulate(scenario)
