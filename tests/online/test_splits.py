"""Lost replies, freezes and splits, at the real timeouts, on virtual time."""

import asyncio
import re

import pytest

from tests.online import lan, virtual
from tests.online.people import assert_unbroken, in_step, play_to_the_end, play_turns, until
from voice99.game import PRESETS
from voice99.game.events import Forfeited, Won
from voice99.online.client.standby import should_take_over
from voice99.online.wire.protocol import NewRoom, Role, Standing
from voice99.table.messages import Refusal
from voice99.table.room.state import Policy
from voice99.table.room_messages import (
    Change,
    Chatted,
    Leave,
    LinkBack,
    LinkLost,
    Phase,
    RemovePlayer,
    SendChat,
    Start,
    TimeWarning,
)


async def turn_of(person, friends):
    while not person.view.my_turn:
        await play_turns(friends, 1)


@pytest.mark.parametrize("count", [2, 4])
def test_a_killed_host_is_replaced_within_five_seconds(simulate, count):
    async def scenario(world):
        host, *guests = await lan.game(world, count)
        host.computer.kill()
        await until(lambda: all(guest.changes(Change.HOSTS) for guest in guests), 5)

    simulate(scenario)


@pytest.mark.parametrize("count", [2, 4])
def test_a_frozen_host_is_replaced_in_time_and_yields_when_it_wakes(simulate, count):
    async def scenario(world):
        host, *guests = friends = await lan.game(world, count, NewRoom(PRESETS["milestones"], 60))
        await turn_of(guests[0], friends)
        host.computer.freeze()
        guests[0].send(guests[0].any_play())  # the frozen host will find this when it wakes
        await until(lambda: all(guest.changes(Change.HOSTS) for guest in guests), 45)
        await asyncio.sleep(200)
        seen = guests[0].plays()
        host.computer.thaw()
        await until(lambda: not host.hosts, 5)
        await in_step(friends)
        assert guests[0].hosts
        assert guests[0].plays()[: len(seen)] == seen
        recap = next(update.recap for update in host.updates if update.recap)
        assert seen[-1] in recap.missed
        await play_to_the_end(friends)
        assert_unbroken(guests[0].plays())

    simulate(scenario)


@pytest.mark.parametrize("count", [2, 4])
def test_a_laptop_that_wakes_does_not_count_the_people_it_remembers(simulate, count):
    async def scenario(world):
        host, *guests = friends = await lan.game(world, count)
        await turn_of(guests[0], friends)  # so that neither side makes any progress
        for end in host.computer.ends():  # its connections will look as good as ever
            end.give_up = end.peer.flow = lambda: None
        host.computer.freeze()
        await until(lambda: all(guest.changes(Change.HOSTS) for guest in guests), 45)
        host.computer.thaw()
        await until(lambda: not host.hosts, 5)
        await in_step(friends)
        assert [friend.changes(Change.HOSTS) for friend in friends] == [["Bob"]] * count

    simulate(scenario)


def test_a_guest_who_is_cut_off_briefly_misses_nothing(simulate):
    async def scenario(world):
        host, guest, third = friends = await lan.game(world, 3)
        host.autoplay()
        third.autoplay()
        world.split(guest.computer)
        await asyncio.sleep(20)
        world.heal()
        await until(lambda: LinkBack() in guest.reports)
        await play_to_the_end(friends)
        assert [each for each in guest.reports if each == LinkLost()] == [LinkLost()]
        assert [update.recap.whole for update in guest.updates if update.recap] == [True]
        assert any(update.recap and update.recap.missed for update in guest.updates)
        assert (guest.plays(), guest.changes(Change.HOSTS)) == (host.plays(), [])

    simulate(scenario)


@pytest.mark.parametrize(
    ("count", "cut_off", "busier", "winner"),
    [(4, [3], 3, 0), (4, [0], 0, 1), (2, [1], 0, 0), (2, [1], 1, 1), (4, [2, 3], 2, 2)],
    ids=["one guest", "the host", "1|1", "1|1, guest ahead", "2|2"],
)
def test_a_split_heals_toward_more_people_then_more_progress(
    simulate, count, cut_off, busier, winner
):
    async def scenario(world):
        friends = await lan.game(world, count)
        island = [friends[seat] for seat in cut_off]
        world.split(*(friend.computer for friend in island))
        await asyncio.sleep(60)
        assert sum(friend.hosts for friend in friends) == 2
        side = [each for each in friends if (each in island) == (friends[busier] in island)]
        await play_turns(side, 8)
        ahead = friends[winner].plays()
        world.heal()
        await until(lambda: sum(friend.hosts for friend in friends) == 1, 10)
        await in_step(friends)
        assert friends[winner].hosts
        assert friends[winner].plays()[: len(ahead)] == ahead
        await play_to_the_end(friends)

    simulate(scenario)


def test_a_play_chosen_for_another_total_is_refused_even_if_its_turn_id_fits(simulate):
    """As when the two sides of a split have played as many cards, but different ones."""

    async def scenario(world):
        host, guest = friends = await lan.game(world, 2)
        await turn_of(guest, friends)
        world.tap = lambda end, _: end.computer is not guest.computer
        guest.send(play := guest.any_play())
        await asyncio.sleep(0.5)
        world.tap = lambda end, message: end.peer.inbox.put_nowait(at_98(message))
        guest.computer.reset_connections()
        answer = await until(lambda: next((u for u in guest.updates if u.answers is play), None))
        await asyncio.sleep(1)
        assert (answer.view.turn_id, answer.refusal) == (play.turn_id, Refusal.TOO_LATE)
        assert host.view.turn_id == play.turn_id

    def at_98(message):
        return re.sub(rb'"total":\d+,"turn"', b'"total":98,"turn"', message)

    simulate(scenario)


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_a_request_is_carried_out_once_whatever_is_lost(simulate, lost):
    async def scenario(world):
        host, guest = friends = await lan.game(world, 2)
        await turn_of(guest, friends)
        played = len(host.plays())
        for request in (guest.any_play(), SendChat("hello")):
            loser = guest if lost == "request" else host
            world.tap = lambda end, _, loser=loser: end.computer is not loser.computer
            guest.send(request)
            await asyncio.sleep(0.5)
            world.tap = lambda *_: True
            guest.computer.reset_connections()
            await asyncio.sleep(2)
            assert [u.refusal for u in guest.updates if u.answers is request] == [None]
        assert len(host.plays()) == len(guest.plays()) == played + 1
        assert [(said.name, said.text) for said in host.notices(Chatted)] == [("Bob", "hello")]

    simulate(scenario)


def test_the_warning_reaches_the_seat_on_turn_alone(simulate):
    async def scenario(world):
        host, guest = await lan.game(world, 2, NewRoom(PRESETS["milestones"], 30), hurried=True)
        assert host.room.seconds_left == 30
        await until(host.plays)
        assert (host.notices(TimeWarning), guest.notices(TimeWarning)) == ([TimeWarning(0)], [])

    simulate(scenario)


def test_a_host_who_leaves_loses_once_and_the_others_play_on_and_again(simulate):
    async def scenario(world):
        host, *guests = await lan.game(world, 3)
        watcher = await lan.Friend(world, "Wes", spectator=True).join(host.url, host.code)
        host.send(Leave())
        await host.quit()
        assert host.room.answers == Leave()
        await until(lambda: watcher.changes(Change.HOSTS) == ["Bob"], 5)
        await play_to_the_end(guests)
        assert [event.seat for event in guests[1].events(Forfeited)] == [0]
        assert guests[1].changes(Change.LEADS) == ["Bob"]
        again = await guests[0].ask(Start())
        assert (again.phase, [seat.name for seat in again.seats]) == (Phase.PLAYING, ["Bob", "Cy"])
        await until(lambda: len(guests[1].events(Won)) == len(watcher.events(Won)) == 2, 600)

    simulate(scenario)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_winner_and_the_loser_can_each_leave_after_the_game(simulate, seat):
    async def scenario(world):
        friends = await lan.game(world, 2, policy=Policy(tokens=1))
        await play_to_the_end(friends)
        assert (await friends[seat].ask(Leave())).events == ()
        assert await until(lambda: friends[seat].ending) == "You have left the room."

    simulate(scenario)


def test_a_host_who_is_removed_hands_the_room_over(simulate):
    async def scenario(world):
        first, second, third = await lan.lobby(world, 3)
        first.computer.kill()
        await until(lambda: second.hosts)
        leader = await first.restarted()
        await leader.ask(RemovePlayer("Bob"))
        await until(lambda: second.ending and (leader.hosts or third.hosts), 5)
        await in_step([leader, third])
        assert "removed" in second.ending

    simulate(scenario)


def test_a_spectator_gives_up_when_every_player_has_gone(simulate):
    async def scenario(world):
        (host,) = await lan.lobby(world, 1)
        watcher = await lan.Friend(world, "Wes", spectator=True).join(host.url, host.code)
        host.computer.kill()
        await asyncio.sleep(virtual.TIMINGS.give_up + 1)
        assert "could not get back" in watcher.ending

    simulate(scenario)


def test_a_guest_waits_while_anyone_still_hears_the_host():
    own, other = Standing(Role.SEARCHING, 1, 9, 9), Standing(Role.FOLLOWING, 2, 0, 0)
    assert not should_take_over(own, [other], trust_silence=True)
