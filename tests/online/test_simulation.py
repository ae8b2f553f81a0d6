"""A thousand seeded games under drops, delays, freezes, splits and kills, on the real code."""

import asyncio
import contextlib
import os
import random
from collections import Counter

import pytest

from tests.online import lan, virtual
from tests.online.people import assert_unbroken
from voice99.game import PRESETS, moves_of
from voice99.game.cards import fits_in
from voice99.game.events import Played
from voice99.online.server.store import MemoryStore
from voice99.online.wire.channels import DialError
from voice99.online.wire.protocol import GoodbyeError, NewRoom
from voice99.table.messages import PlayCard
from voice99.table.room.state import Policy
from voice99.table.room_messages import AnswerAsker, AskForSeat, PlayedFor, SeatBot, Start

BATCHES = 4
GAMES_IN_A_BATCH = int(os.environ.get("VOICE99_SIMULATED_GAMES", 400)) // BATCHES


class Referee:
    """Checks every version of the room that any host commits."""

    def __init__(self):
        self.intended = Counter()
        self.played = {}  # by era: the turn ids played in it and in its past
        self.eras = set()

    def check(self, before, room, news):
        game, era = room.game, room.roster.era
        self.eras.add(era)
        if game is None:
            return
        held = [card for hand in game.hands for card in hand]
        assert sorted([*held, *game.draw_pile, *game.played]) == sorted(game.rules.deck)
        for event in news.events:
            if isinstance(event, Played):
                self._check_play(before.game, room, event, news.notices)

    def _check_play(self, before, room, play, notices):
        turns = self.played.setdefault(room.roster.era, set())
        assert before.turn_id not in turns
        turns.add(before.turn_id)
        assert fits_in((play.move.card, *before.played), before.rules.deck)
        member = room.roster.seats[play.seat]
        if member.key and not any(isinstance(notice, PlayedFor) for notice in notices):
            assert self.intended[member.name, before.turn_id, before.total, play.move]


def play_along(friend, referee, rng):
    def decide(turn_id):
        view = friend.view
        if view.my_turn and view.turn_id == turn_id:
            move = rng.choice(moves_of(view.rules, view.hand))
            referee.intended[friend.name, turn_id, view.total, move] += 1
            friend.send(PlayCard(turn_id, move))

    def think(update):
        if update.leads and update.asks and update.notices:
            friend.send(AnswerAsker(update.asks[0].asker, update.asks[0].owner, True))
        if update.view is not None and update.view.my_turn:
            friend.world.loop.call_later(rng.uniform(0, 2.5), decide, update.view.turn_id)

    friend.on_update = think
    friend.computer.context.copy().run(think, friend.room)


async def kill_in_mid_sentence(world, victim, rng):
    """A host dies with only some of its guests told, and a guest with its request half made."""
    messages = rng.randrange(4)

    def count_down(end, _):
        nonlocal messages
        if end.computer is victim.computer and (messages := messages - 1) < 0:
            victim.computer.kill()
        return not end.computer.dead

    world.tap = count_down
    await asyncio.sleep(rng.uniform(0, 4))
    victim.computer.kill()


async def come_back_with_no_token(world, name, guide, referee, rng):
    """Gives the new program, or nothing if it did not get the seat."""
    friend = lan.Friend(world, name, guide.policy, hurried=True)
    with contextlib.suppress(DialError, GoodbyeError):
        await friend.join(guide.url, guide.code)
        play_along(friend, referee, rng)
        await asyncio.sleep(rng.uniform(0, 15))
        friend.send(AskForSeat(name))
        await asyncio.sleep(5)
        if friend.room.seat is not None:
            return [friend]
    friend.computer.kill()
    return []


async def cause_a_fault(world, friends, referee, rng, tally):
    alive = [friend for friend in friends if not friend.computer.dead]
    hosts = [friend for friend in alive if friend.hosts]
    victim = rng.choice(hosts if hosts and rng.random() < 0.6 else alive)
    fault = rng.choice(["drop", "delay", "freeze", "split", "kill", "kill", "restart", "forget"])
    tally[fault] += not victim.over
    if fault == "drop":
        victim.computer.reset_connections()
    elif fault == "delay":
        world.latency = (0.001, rng.choice([0.02, 0.2, 0.4]))
    elif fault == "freeze":
        victim.computer.freeze()
        await asyncio.sleep(rng.uniform(1, 40))
        victim.computer.thaw()
    elif fault == "split":
        world.split(*(each.computer for each in rng.sample(alive, rng.randint(1, len(alive)))))
        await asyncio.sleep(rng.uniform(1, 40))
        world.heal()
    elif len(alive) > 1:
        await kill_in_mid_sentence(world, victim, rng)
        if fault == "restart":
            await asyncio.sleep(rng.uniform(0, 5))
            with contextlib.suppress(DialError):
                friends.append(await victim.restarted())
                play_along(friends[-1], referee, rng)
        elif fault == "forget":
            await asyncio.sleep(rng.uniform(0, 5))
            guide = next(friend for friend in alive if friend is not victim)
            friends += await come_back_with_no_token(world, victim.name, guide, referee, rng)
            tally["given"] += friends[-1] not in alive and not friends[-1].computer.dead


def settled(survivors):
    """One finished game, under one host, with every survivor at the table."""
    ends = {(each.view.winner, each.view.tokens, each.room.seats) for each in survivors}
    present = sum(seat.present for seat in survivors[0].room.seats if seat.bot is None)
    return survivors[0].over and len(ends) == 1 and present == len(survivors)


async def stormy_game(world, referee, tally):
    rng = world.rng
    room = NewRoom(rng.choice(list(PRESETS.values())), rng.choice([None, None, 2, 15]))
    policy = Policy(tokens=2 if room.rules.milestones else 1)  # for games of about 25 cards
    server = await lan.open_server(world, policy) if rng.random() < 0.15 else None
    friends = await lan.lobby(world, rng.randint(2, 4), room, policy, server, hurried=True)
    if rng.random() < 0.3:
        await friends[0].ask(SeatBot())
    await friends[0].ask(Start())
    await lan.in_step(friends)
    for friend in friends:
        play_along(friend, referee, rng)
    for _ in range(rng.randint(1, 4)):
        await asyncio.sleep(rng.choice([0.01, 0.3, 3, 6]) * rng.random())
        await cause_a_fault(world, friends, referee, rng, tally)
    survivors = [friend for friend in friends if not friend.computer.dead]
    async with asyncio.timeout(1000):
        while not settled(survivors):
            await asyncio.sleep(2)
    for friend in survivors:
        assert friend.ending is None
        if all(update.recap is None or update.recap.whole for update in friend.updates):
            assert_unbroken(friend.plays())


@pytest.mark.parametrize("batch", range(BATCHES))
def test_every_game_ends_and_no_card_is_played_twice(batch, monkeypatch):
    rng, tally, referee = random.Random(), Counter(), Referee()
    lan.seed_everything(monkeypatch, rng)
    commit = MemoryStore.commit

    async def refereed_commit(store, room, news):
        before, _ = await store.read(room.roster.code, None)
        committed = await commit(store, room, news)
        if committed:
            referee.check(before, room, news)
        return committed

    monkeypatch.setattr(MemoryStore, "commit", refereed_commit)
    for seed in range(batch * GAMES_IN_A_BATCH, (batch + 1) * GAMES_IN_A_BATCH):
        rng.seed(seed)
        referee.__init__()
        try:
            virtual.run(lambda world: stormy_game(world, referee, tally), rng)
        except BaseException as error:
            error.add_note(f"seed {seed}")
            raise
        tally["takeover"] += len(referee.eras) - 1
    assert len(tally) == 9
    assert min(tally.values()) > GAMES_IN_A_BATCH / 10
