"""Someone who comes back gets their own seat, or is told plainly why not."""

import asyncio

import pytest
from msgspec.structs import replace

from tests.online import lan
from tests.online.console import Player, table, vanish
from tests.online.people import play_to_the_end, until
from voice99.dialogue.questions.seats import LAPSE_SECONDS, PAUSE_SECONDS
from voice99.errors import UserError
from voice99.game.events import Dealt, Drew
from voice99.language.phrasing import rooms
from voice99.online.client.seat_file import SavedSeat, SeatFile
from voice99.online.wire.protocol import GoodbyeError, new_token
from voice99.table.room_messages import AnswerAsker, AskForSeat, Phase, Reason, RoomRefusal

OFFER, QUESTION = "Cy is away. Is that your seat?", "Give Cy the second the seat?"


async def cy_without_a_token(world, *, started=True):
    """Ann leads, and is on turn in any game. Gives Ann, Bob, the old Cy and the new one."""
    ann, bob, old = await table(world, "Ann", "Bob", "Cy", started=started)
    await vanish(old)
    return ann, bob, old, await Player(world, "Cy").join(ann)


@pytest.mark.parametrize("phase", list(Phase))
def test_the_leader_gives_a_seat_back_and_the_old_token_is_told_why_it_fails(simulate, phase):
    async def scenario(world):
        ann, bob, old = await table(world, "Ann", "Bob", "Cy", started=phase is not Phase.LOBBY)
        if phase is Phase.OVER:
            await play_to_the_end([each.friend for each in (ann, bob, old)])
        await vanish(old)
        cy = await Player(world, "Cy").join(ann)
        assert cy.lines[-1] == OFFER
        assert await cy.enter("yes") == "I have asked Ann. Wait for the answer."
        assert (ann.lines[-1].endswith(QUESTION), bob.heard("seat")) == (True, 0)
        assert not cy.friend.events(Dealt | Drew)
        assert cy.room.view is None or cy.room.view.hand == ()
        await ann.enter("yes")
        assert cy.heard("You have your seat back")
        assert (cy.room.seat, cy.room.phase, bob.names) == (2, phase, ["Ann", "Bob", "Cy"])
        assert cy.room.view == old.room.view
        assert cy.heard("Your hand") == (phase is Phase.PLAYING)
        with pytest.raises(GoodbyeError, match="gave your seat"):
            await Player(world, "Cy", old.friend.seat_file.saved).join(ann)

    simulate(scenario)


def test_a_seat_that_was_given_plays_on_and_outlives_the_host(simulate):
    async def scenario(world):
        ann, bob, old, cy = await cy_without_a_token(world)
        await cy.enter("yes")
        await ann.enter("yes")
        ann.computer.kill()
        await until(lambda: cy.heard("Bob is hosting now"))
        assert cy.room.view.hand == old.room.view.hand
        await play_to_the_end([bob.friend, cy.friend])
        assert cy.room.counts_as[cy.room.seat] is not None

    simulate(scenario)


def test_the_asker_hears_a_no_a_silence_and_the_owners_return(simulate):
    async def scenario(world):
        ann, _, old, cy = await cy_without_a_token(world)
        await cy.enter("yes")
        await ann.enter("no")
        assert cy.lines[-1] == "The leader said no, so Cy keeps the seat."
        await cy.enter(cy.dialogue.board().options[0].command)
        ann.wait(PAUSE_SECONDS)
        ann.wait(LAPSE_SECONDS)
        await ann.enter("yes")
        assert "got no answer" in cy.lines[-1]
        await cy.enter("I want Cy's seat")
        ann.wait(PAUSE_SECONDS)
        await old.friend.restarted()
        await ann.enter("yes")
        assert (cy.lines[-1], cy.room.seat) == ("Cy is back, and keeps the seat.", None)
        assert await cy.enter("that's my seat") == rooms.REFUSALS[RoomRefusal.SEAT_NOT_FREE]

    simulate(scenario)


def test_a_yes_for_a_card_never_gives_a_seat_away(simulate):
    async def scenario(world):
        ann, _, _, cy = await cy_without_a_token(world)
        ann.say(ann.dialogue.board().choices[0].command, stale=True)
        assert ann.stage.questions.latest.about_turn
        await cy.enter("yes")
        assert not ann.heard(QUESTION)
        await ann.enter("yes")
        await ann.enter("yes")
        assert (len(ann.friend.plays()), cy.room.seat) == (1, None)
        assert ann.heard("I will ask you when you pause.") == 1
        assert ann.wait(PAUSE_SECONDS).endswith(QUESTION)

    simulate(scenario)


def test_the_leader_plays_on_with_the_question_open_and_is_asked_again(simulate):
    async def scenario(world):
        ann, _, _, cy = await cy_without_a_token(world)
        await cy.enter("yes")
        board = ann.dialogue.board()
        assert (ann.heard(QUESTION), board.offered) == (1, board.choices)
        await ann.enter("hint")
        await ann.enter("okay")
        ann.wait(PAUSE_SECONDS)
        await ann.enter(board.choices[0].command)
        await ann.enter("yes")
        assert (len(ann.friend.plays()), cy.room.seat) == (1, None)
        ann.wait(PAUSE_SECONDS)
        await ann.enter("yes")
        assert cy.room.seat == 2

    simulate(scenario)


def test_a_yes_to_a_chat_message_gives_no_seat_away(simulate):
    async def scenario(world):
        ann, bob, _, cy = await cy_without_a_token(world)
        await cy.enter("yes")
        await bob.enter("chat are you there, Ann?")
        await ann.enter("yes")
        assert cy.room.seat is None
        assert ann.wait(PAUSE_SECONDS).endswith(QUESTION)

    simulate(scenario)


@pytest.mark.parametrize(
    "line", ["that's me", "I am Cy", "yes, I'm cy", "my name is Cy", "I want Cy's seat"]
)
def test_the_offer_takes_other_words_for_yes(simulate, line):
    async def scenario(world):
        *_, cy = await cy_without_a_token(world)
        assert await cy.enter(line) == "I have asked Ann. Wait for the answer."
        assert (cy.wait(PAUSE_SECONDS), cy.stage.questions) == ("", [])

    simulate(scenario)


def test_nobody_is_asked_about_a_seat_while_the_connection_is_lost(simulate):
    async def scenario(world):
        ann, _, _, cy = await cy_without_a_token(world)
        ann.computer.freeze()
        await until(lambda: cy.heard(rooms.CONNECTION_LOST))
        assert (cy.wait(PAUSE_SECONDS), cy.stage.questions) == ("", [])
        await until(lambda: cy.heard(rooms.CONNECTED_AGAIN))
        await asyncio.sleep(1)
        assert cy.heard(OFFER) == 2

    simulate(scenario)


def test_a_given_hand_keeps_its_cards_when_another_is_claimed_after_a_takeover(simulate):
    async def scenario(world):
        ann, bob, old, di = await table(world, "Ann", "Bob", "Cy", "Di", started=True)
        await vanish(old)
        di.computer.freeze()
        ann.computer.kill()
        await until(lambda: bob.heard("You are hosting"))
        cy = await Player(world, "Cy").join(bob)
        await cy.enter("yes")
        await bob.enter("yes")
        hand, mirror = cy.room.view.hand, di.friend.connection.mirror
        saved = di.friend.seat_file.saved
        place = mirror.place._replace(claim=mirror.place.claim._replace(hand=hand))
        await Player(world, "Di", replace(saved, place=place)).join(bob)
        assert cy.room.view.hand == hand

    simulate(scenario)


def test_the_second_cy_hears_of_the_seat_and_the_name_that_a_deal_gives_them(simulate):
    async def scenario(world):
        ann, bob, old = await table(world, "Ann", "Bob", "Cy", started=True)
        await play_to_the_end([each.friend for each in (ann, bob, old)])
        await vanish(old)
        cy = await Player(world, "Cy").join(ann)
        known = len(cy.lines)
        await ann.enter("play again")
        assert cy.since(known).startswith("Cy left. You have a seat. In this room")

    simulate(scenario)


def test_a_real_namesake_is_not_asked_again_after_a_no(simulate):
    async def scenario(world):
        ann, _, old, cy = await cy_without_a_token(world, started=False)
        await cy.enter("I am Di")
        await cy.enter("no")  # to the new name, after which the offer comes back
        cy.wait(PAUSE_SECONDS)
        await cy.enter("no")
        await vanish(await old.friend.restarted())
        cy.wait(PAUSE_SECONDS)
        assert (cy.heard("Cy lost connection."), cy.heard(OFFER), ann.room.asks) == (1, 1, ())

    simulate(scenario)


def test_a_leader_takes_a_friends_seat_only_by_naming_it(simulate):
    async def scenario(world):
        ann, bob = await table(world, "Ann", "Bob")
        await vanish(bob)
        assert "I want Bob's seat" in await ann.enter("that's me")
        assert ann.names == ["Ann", "Bob"]
        assert "You have your seat back" in await ann.enter("I want Bob's seat")

    simulate(scenario)


def test_one_yes_answers_only_the_first_of_two_who_ask(simulate):
    async def scenario(world):
        ann, _, _, cy = await cy_without_a_token(world)
        di = await Player(world, "Di").join(ann)
        await cy.enter("yes")
        await di.enter("that's my seat")
        await ann.enter("no")
        await ann.enter("yes")
        assert ann.wait(PAUSE_SECONDS).endswith("Give Di the seat?")
        await cy.enter("that's my seat")
        await ann.enter("yes")
        assert (di.room.seat, cy.room.seat) == (2, None)
        assert cy.lines[-1] == "Cy is back, and keeps the seat."

    simulate(scenario)


def test_the_room_checks_who_asks_who_answers_and_how_often(simulate):
    async def scenario(world):
        ann, bob, _, cy = (each.friend for each in await cy_without_a_token(world))
        yes = AnswerAsker("Cy the second", "Cy", True)
        assert (await ann.ask(yes)).refusal is RoomRefusal.NOT_ASKED
        assert (await bob.ask(AskForSeat("Cy"))).refusal is RoomRefusal.HAS_A_SEAT
        assert (await cy.ask(AskForSeat("Bob"))).refusal is RoomRefusal.SEAT_NOT_FREE
        refusals = [(await cy.ask(AskForSeat("Cy"))).refusal for _ in range(6)]
        assert (refusals[0], refusals[-1]) == (None, RoomRefusal.TOO_FAST)
        for other in (bob, cy):
            assert (await other.ask(yes)).refusal is RoomRefusal.NOT_LEADER

    simulate(scenario)


def test_a_removed_players_seat_cannot_be_had(simulate):
    async def scenario(world):
        ann, _, _, cy = await cy_without_a_token(world)
        await cy.enter("yes")
        await ann.enter("remove Cy")
        await ann.enter("yes")
        assert cy.heard("That seat is gone.")
        assert (await cy.friend.ask(AskForSeat(cy.names[2]))).refusal is RoomRefusal.SEAT_NOT_FREE
        assert (cy.room.seat, cy.dialogue.board().options) == (None, ())

    simulate(scenario)


def test_a_request_waits_for_a_leader_and_another_name_can_ask(simulate):
    async def scenario(world):
        ann, bob = await lan.game(world, 2, server=await lan.open_server(world, lan.USUAL))
        for friend in (ann, bob):
            friend.computer.kill()
        await asyncio.sleep(1)
        robert = Player(world, "Robert")
        await robert.friend.join(ann.url, ann.code)
        assert robert.lines[-1].startswith("Ann and Bob are away.")
        assert "I want Ann" in await robert.enter("that's my seat")
        assert (await robert.enter("I want Bob's seat")).startswith("No leader is here")
        ann = await ann.restarted()
        await ann.ask(AnswerAsker("Robert", "Bob", True))
        await until(lambda: robert.room.name == "Bob")

    simulate(scenario)


def test_a_request_that_a_takeover_drops_is_said_to_be_over(simulate):
    async def scenario(world):
        ann, bob, _, cy = await cy_without_a_token(world)
        await cy.enter("yes")
        ann.computer.kill()
        await until(lambda: cy.heard("got no answer"))
        await cy.enter("that's my seat")
        await bob.enter("yes")
        assert cy.room.seat == 2

    simulate(scenario)


def test_a_seat_at_a_full_table_can_be_asked_for(simulate):
    async def scenario(world):
        ann, *_, old = await table(world, "Ann", "Bob", "Di", "Ed", "Flo", "Cy")
        await vanish(old)
        cy = await Player(world, "Cy").join(ann)
        await cy.enter("yes")
        await ann.enter("yes")
        assert cy.room.seat == 5

    simulate(scenario)


def test_the_offer_comes_once_the_old_connection_is_seen_to_be_lost(simulate):
    async def scenario(world):
        ann, old = await table(world, "Ann", "Cy", started=True)
        old.computer.freeze()
        cy = await Player(world, "Cy").join(ann)
        assert cy.heard("There is already someone called Cy.")
        await until(lambda: cy.heard(OFFER))

    simulate(scenario)


@pytest.mark.parametrize("restarts", [False, True])
def test_someone_asleep_at_the_start_hears_why_they_are_watching(simulate, restarts):
    async def scenario(world):
        ann, _, cy = await table(world, "Ann", "Bob", "Cy")
        cy.computer.freeze()
        await asyncio.sleep(20)
        await ann.enter("start")
        if restarts:
            cy = await Player(world, "Cy", cy.friend.seat_file.saved).join(ann)
        else:
            cy.computer.thaw()
        await asyncio.sleep(20)
        assert (cy.heard("watching."), cy.heard(rooms.MISSED_THE_START)) == (1, 1)

    simulate(scenario)


def test_a_latecomer_who_sleeps_through_the_next_deal_is_told_once(simulate):
    async def nap(player):
        player.computer.freeze()
        await asyncio.sleep(20)

    async def scenario(world):
        ann, bob = await table(world, "Ann", "Bob", started=True)
        cy = await Player(world, "Cy").join(ann)
        await play_to_the_end([ann.friend, bob.friend])
        for line in ("play again", "players"):
            await nap(cy)
            await ann.enter(line)
            cy.computer.thaw()
            await asyncio.sleep(20)
            assert cy.heard(rooms.MISSED_THE_START) == 1

    simulate(scenario)


def test_someone_who_slept_through_a_takeover_hears_their_new_hand(simulate):
    async def scenario(world):
        ann, bob, cy = await table(world, "Ann", "Bob", "Cy", started=True)
        cy.computer.freeze()
        ann.computer.kill()
        await until(lambda: bob.heard("You are hosting"))
        while len(bob.friend.plays()) < 6:
            if bob.room.view.my_turn:
                await bob.enter("play for me")
            await asyncio.sleep(1)
        cy.computer.thaw()
        await until(lambda: cy.heard("Bob is hosting now."))
        assert (cy.heard(rooms.NEW_HAND), bob.heard(rooms.NEW_HAND)) == (1, 0)

    simulate(scenario)


@pytest.mark.parametrize(
    ("started", "who", "lines", "names"),
    [
        (False, "Cy", ["leave"], ["Ann", "Bob", "Cy"]),
        (False, "Cy", ["my name is Di"], ["Ann", "Bob", "Di", "Cy"]),
        (False, "Ann", ["remove Cy"], ["Ann", "Bob", "Cy"]),
        (True, "Cy", ["leave", "yes"], ["Ann", "Bob", "Cy the first", "Cy"]),
        (True, "Ann", ["remove Cy", "yes"], ["Ann", "Bob", "Cy the first", "Cy"]),
    ],
)
def test_the_second_cy_is_plain_cy_once_the_first_has_gone(simulate, started, who, lines, names):
    async def scenario(world):
        ann, _, first = await table(world, "Ann", "Bob", "Cy", started=started)
        second = await Player(world, "Cy").join(ann)
        for line in lines:
            await {"Ann": ann, "Cy": first}[who].enter(line)
        assert (ann.names, second.room.name) == (names, "Cy")
        assert second.heard("In this room you are called Cy.") == 1
        assert second.friend.ending is None

    simulate(scenario)


def test_cy_is_plain_cy_after_leaving_a_game_or_being_dropped_from_one(simulate):
    async def scenario(world):
        ann, _, _, cy = await cy_without_a_token(world, started=False)
        await ann.enter("start")
        assert (ann.names, cy.stage.questions) == (["Ann", "Bob", "Cy"], [])
        await cy.enter("leave")
        await cy.enter("yes")
        again = await Player(world, "Cy").join(ann)
        assert (again.room.name, ann.lines[-1]) == ("Cy", "Cy is watching.")

    simulate(scenario)


@pytest.mark.parametrize(
    ("name", "reason"), [("Ace", "a card"), ("Cy!", "letters"), ("Anne", "Ann.")]
)
def test_a_changed_name_comes_with_its_reason_and_the_way_out(simulate, name, reason):
    async def scenario(world):
        _, guest = await table(world, "Ann", name)
        (line,) = (each for each in guest.lines if "you are called" in each)
        assert (reason in line, "my name is" in line) == (True, True)
        for _ in range(2):
            assert "already someone called Ann" in await guest.enter("my name is Ann")

    simulate(scenario)


@pytest.mark.parametrize("leaves", [True, False])
def test_when_the_only_host_goes_the_rest_are_told_that_the_room_has_closed(simulate, leaves):
    async def scenario(world):
        (ann,) = await table(world, "Ann")
        bob = Player(world, "Bob")
        bob.computer.listen = cannot_listen
        await bob.join(ann)
        await (ann.enter("leave") if leaves else ann.friend.quit())
        await until(lambda: bob.friend.ending)
        assert bob.lines[-1] == str(GoodbyeError(Reason.HOST_LEFT))
        assert not bob.heard("leader")

    async def cannot_listen(*_):
        raise UserError("I can't listen.")

    simulate(scenario)


def seat_file(name, **facts):
    file = SeatFile(SavedSeat(new_token(), "lemon tiger", name))
    file.note(room_id="id", **{"called": name, **facts})
    file.release()
    return file.token


def token_for(name):
    found = SeatFile.for_room("lemon tiger", name)
    found.release()
    return found.token


def test_a_slip_in_the_name_finds_the_seat_but_a_sister_does_not():
    own = seat_file("Zoë")
    assert {token_for(name) for name in ("ZOË", "Zoe\u0308", "")} == {own}
    assert token_for("Zoe") != own
    seat_file("Zoë", called="Zoë the second")
    assert token_for("zoë") == own != token_for("")


def test_a_removed_player_stays_barred_through_a_slip():
    own = seat_file("Anne", removed=True)
    assert {token_for(name) for name in ("ann", "Ánne", "")} == {own}
    assert token_for("Bob") != own
