"""No message is lost: not for someone who is away, and not for its sender."""

import asyncio

import pytest

from tests.online.console import Player, table, vanish
from tests.online.people import until
from voice99.language.phrasing import rooms
from voice99.table.room_messages import CHAT_KEPT


@pytest.mark.parametrize("seconds", [2, 300])
@pytest.mark.parametrize("watches", [False, True])
def test_chat_reaches_someone_who_was_away_once(simulate, seconds, watches):
    async def scenario(world):
        ann, _ = await table(world, "Ann", "Bob")
        await ann.enter("chat before you came")
        cy = await Player(world, "Cy", spectator=watches).join(ann)
        await ann.enter("chat one")
        for text in ("two", "three"):
            cy.computer.freeze()
            cy.computer.reset_connections()
            await ann.enter(f"chat {text}")
            await asyncio.sleep(seconds)
            cy.computer.thaw()
            await asyncio.sleep(20)
        heard = [line for line in cy.lines if " says: " in line]
        assert heard == ["Ann says: one", "Ann says: two", "Ann says: three"]

    simulate(scenario)


def test_chat_reaches_a_restarted_program_through_a_takeover(simulate):
    async def scenario(world):
        ann, bob, cy = await table(world, "Ann", "Bob", "Cy", started=True)
        await ann.enter("chat one")
        await vanish(cy)
        await ann.enter("chat two")
        ann.computer.kill()
        await until(lambda: bob.heard("You are hosting"))
        await bob.enter("chat three")
        cy = await Player(world, "Cy", cy.friend.seat_file.saved).join(bob)
        assert [line for line in cy.lines if " says: " in line] == [
            "Ann says: two",
            "Bob says: three",
        ]
        assert await cy.enter("chat history") == "Ann said: one Ann said: two Bob said: three"
        assert bob.heard("says: two") == 1

    simulate(scenario)


def test_a_seat_that_is_given_back_brings_the_chat_that_was_missed(simulate):
    async def scenario(world):
        ann, old = await table(world, "Ann", "Cy", started=True)
        await ann.enter("chat one")
        await vanish(old)
        await ann.enter("chat two")
        cy, di = [await Player(world, name).join(ann) for name in ("Cy", "Di")]
        await cy.enter("yes")
        await ann.enter("yes")
        assert [line for line in cy.lines if " says: " in line] == ["Ann says: two"]
        assert (di.heard("two"), ann.heard("Sent: two")) == (0, 1)

    simulate(scenario)


def test_missed_chat_is_not_spoken_over_the_players_turn(simulate):
    async def scenario(world):
        ann, bob = await table(world, "Ann", "Bob", started=True)
        await vanish(bob)
        await ann.enter("chat hello")
        await ann.enter("play for me")
        bob = await Player(world, "Bob", bob.friend.seat_file.saved, speaks=True).join(ann)
        assert bob.room.view.my_turn
        assert "Ann says: hello" not in bob.listen()
        await bob.enter("play for me")
        assert "Ann says: hello" in bob.listen()

    simulate(scenario)


def test_chat_can_be_read_again_even_when_it_is_muted(simulate):
    async def scenario(world):
        ann, bob, james = await table(world, "Ann", "Bob", "James")
        assert await ann.enter("read the chat") == rooms.NO_CHAT
        await ann.enter("mute chat")
        for player, text in [(bob, "one"), (james, "two"), (bob, "three"), (ann, "four")]:
            await player.enter(f"chat {text}")
        for line, reply in {
            "what did Bob say": "Bob said: one Bob said: three",
            "what was the last message from Bob": "Bob said: three",
            "read James's messages": "James said: two",
            "last message": "Ann said: four",
            "what did Zed say": "There is no message from Zed.",
        }.items():
            assert await ann.enter(line) == reply

    simulate(scenario)


def test_chat_that_is_refused_need_not_be_typed_again(simulate):
    async def scenario(world):
        ann, bob = await table(world, "Ann", "Bob")
        replies = [await ann.enter(f"chat {number}") for number in range(7)]
        assert replies[-1].endswith('"chat" alone sends it again.')
        await asyncio.sleep(10)
        await ann.enter("chat")
        assert (await ann.enter("chat " + "word " * 50)).endswith("alone sends it in parts.")
        await ann.enter("chat")
        assert [said.text for said in bob.room.chat[:7]] == list("0123456")
        assert " ".join(said.text for said in bob.room.chat[7:]).split() == ["word"] * 50

    simulate(scenario)


def test_chat_typed_while_the_line_is_down_goes_when_it_is_back(simulate):
    async def scenario(world):
        ann, bob, cy = await table(world, "Ann", "Bob", "Cy")
        ann.computer.freeze()
        await bob.enter("chat to a frozen host")
        await until(lambda: bob.heard(rooms.CONNECTION_LOST))
        assert bob.type("chat anyone there") == rooms.CHAT_WAITS
        await asyncio.sleep(60)
        assert [said.text for said in cy.room.chat] == ["to a frozen host", "anyone there"]
        assert bob.heard("Sent: ") == 2

    simulate(scenario)


@pytest.mark.parametrize("cut_off", [0, 2], ids=["the host", "a guest"])
def test_chat_from_the_losing_side_of_a_split_arrives_when_it_heals(simulate, cut_off):
    async def scenario(world):
        players = await table(world, "Ann", "Bob", "Cy")
        loner, bob = players[cut_off], players[1]
        await loner.enter("chat before")
        world.split(loner.computer)
        await asyncio.sleep(60)
        assert await loner.enter("chat hello?") == "Sent: hello?"
        await bob.enter("chat where are you")
        world.heal()
        await asyncio.sleep(30)
        for player in players:
            assert [said.text for said in player.room.chat] == ["before", "where are you", "hello?"]

    simulate(scenario)


def test_a_message_that_the_room_has_dropped_is_not_sent_again_after_a_split(simulate):
    async def scenario(world):
        ann, bob, cy = await table(world, "Ann", "Bob", "Cy")
        await cy.enter("chat long ago")
        world.split(cy.computer)
        for number in range(CHAT_KEPT):
            await bob.enter(f"chat {number}")
            await asyncio.sleep(3)
        world.heal()
        await asyncio.sleep(30)
        assert cy.room.chat[-1].text == ann.room.chat[-1].text == str(CHAT_KEPT - 1)

    simulate(scenario)


def test_a_frozen_host_that_wakes_after_a_takeover_hears_a_message_once(simulate):
    async def scenario(world):
        (ann,) = await table(world, "Ann")
        await ann.enter("chat before they came")
        bob, cy = [await Player(world, name).join(ann) for name in ("Bob", "Cy")]
        ann.computer.freeze()
        await cy.enter("chat hello")
        await until(lambda: bob.heard("Cy says: hello"))
        ann.computer.thaw()
        await until(lambda: ann.heard("Bob is hosting now."))
        await asyncio.sleep(1)
        assert (ann.heard("Cy says: hello"), bob.heard("before they came")) == (1, 0)

    simulate(scenario)


def test_a_spectators_message_is_not_sent_twice_when_its_answer_is_lost(simulate):
    async def scenario(world):
        (ann,) = await table(world, "Ann")
        cy = await Player(world, "Cy", spectator=True).join(ann)
        world.tap = lambda end, _: end.computer is cy.computer
        await cy.enter("chat hello")
        world.tap = lambda *_: True
        cy.computer.reset_connections()
        await asyncio.sleep(20)
        assert (ann.heard("Cy says: hello"), cy.heard("Sent: hello")) == (1, 1)

    simulate(scenario)
