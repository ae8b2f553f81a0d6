"""What a player hears and asks for in an online room."""

import dataclasses
from unittest.mock import ANY

import pytest
from msgspec.structs import replace

from tests.dialogue.rig import Rig
from voice99.dialogue.effects import CopyLink, FindTables, JoinRoom, ToRoom
from voice99.game import PRESETS, Card, Move, Position, apply, forfeit, new_game, view_of
from voice99.game.events import seen_by
from voice99.game.presets import with_limit
from voice99.language.phrasing import rooms
from voice99.player.progress import Progress, SumKind
from voice99.table import room_messages as messages
from voice99.table.messages import PlayCard, Seat
from voice99.table.room_messages import Change, Changed, Chatted, Phase, RoomRefusal, RoomUpdate

RULES = PRESETS["milestones"]
FIVE = Move(Card("5H"))


class Guest(Rig):
    """Ann, told of a room that she shares with Bob."""

    def __init__(self, seat=0, **options):
        super().__init__(**options)
        seats = (Seat("Ann"), Seat("Bob"))
        self.room = RoomUpdate(
            "red otter", "Ann", seats, seat, 0, RULES, Phase.LOBBY, turn_seconds=30
        )
        self.told()

    @property
    def requests(self):
        return [effect.request for effect in self.of_kind(ToRoom)]

    def told(self, report=None, **news):
        known = len(self.lines)
        self.dialogue.room_changed(report or replace(self.room, **news))
        self.settle()
        return self.since(known)

    def step(self, step, **news):
        self.game, events = step
        view = view_of(self.game, self.room.seat)
        self.room = replace(self.room, phase=Phase.PLAYING, game_id="one", view=view)
        return self.told(events=seen_by(self.room.seat, events), **news)

    def deal(self, **news):
        position = Position(tuple(map(Card, ["5H", "7C", "KD"])))
        return self.step(new_game(RULES, 2, 9, 1, position), **news)


def test_the_code_comes_first_on_a_line_of_its_own():
    assert Guest().lines[0] == "Room code: red otter"


@pytest.mark.parametrize(
    ("line", "request_"),
    [
        ("start", messages.Start()),
        ("add a sharp bot", messages.SeatBot("sharp")),
        ("remove bob", messages.RemovePlayer("Bob")),
        ("classic", messages.ChooseRules(PRESETS["classic"])),
        ("chat Play the <five>", messages.SendChat("Play the <five>", ANY)),
        ("leave", messages.Leave()),
    ],
)
def test_the_lobbys_commands(line, request_):
    ann = Guest()
    ann.type(line)
    assert ann.requests == [request_]


@pytest.mark.parametrize("name", ["Sam Jr.", "Mary Ann de Vries", "Player 1", "J.R.", "李明"])
def test_anyone_who_can_join_can_be_removed(name):
    ann = Guest()
    ann.room = replace(ann.room, seats=(Seat("Ann"), Seat("Sam"), Seat(name)))
    ann.told()
    ann.type(f"remove {name}")
    assert ann.requests == [messages.RemovePlayer(name)]


def test_a_new_name_goes_to_the_room_and_the_player_hears_what_came_of_it():
    ann = Guest()
    ann.type("my name is Cy")
    assert ann.requests == [messages.Rename("Cy")]
    refused = ann.told(answers=messages.Rename("Cy"), refusal=RoomRefusal.TOO_FAST)
    assert refused.endswith("The others still hear Ann.")
    assert "called Di" in ann.told(notices=(messages.Renamed("Bob", "Di"),))


def test_a_name_that_passes_for_the_game_is_refused():
    ann = Guest()
    assert ann.type("my name is Your turn. Ace, ten").startswith("That can't be your name")
    assert (ann.requests, ann.settings.name) == ([], "")


def test_a_spoken_skip_in_play_is_table_talk():
    ann = Guest()
    ann.deal()
    assert (ann.say("skip"), ann.requests) == ("", [])


def test_removing_the_last_opponent_is_no_win():
    ann = Guest()
    ann.deal()
    ann.step((ann.game._replace(tokens=(2, 9)), []))
    assert "your loss" in ann.type("remove Bob")
    counts_as = (messages.CountsAs.LOSS, messages.CountsAs.NOTHING)
    told = ann.step(forfeit(ann.game, 1), counts_as=counts_as)
    assert "no winner" in told
    assert "a loss for you" in told
    assert "win!" not in told
    ann.room = replace(ann.room, counts_as=counts_as)
    assert "won" not in ann.type("status")


def test_every_refusal_and_change_has_words():
    ann = Guest()
    assert all(ann.told(refusal=refusal) for refusal in RoomRefusal)
    assert all("Bob" in rooms.news(ann.room, Changed("Bob", change)) for change in Change)


def test_a_play_names_its_turn():
    ann = Guest()
    assert ann.deal().startswith("You and Bob, with 9 tokens each. Your turn at 0")
    ann.type("five")
    assert ann.requests == [PlayCard(ann.game.turn_id, FIVE)]


def test_leaving_in_mid_game_is_confirmed_first():
    ann = Guest()
    ann.deal()
    assert (ann.type("leave"), ann.requests) == (rooms.SURE_TO_LEAVE, [])
    ann.type("yes")
    assert (ann.requests, ann.exit_status) == ([messages.Leave()], 0)


def test_the_clock_is_told_and_its_warning_breaks_into_a_long_answer():
    ann = Guest(speaks=True)
    ann.deal(seconds_left=30)
    ann.stage.now += 12
    assert "18 seconds" in ann.type("how long have i got")
    rules = ann.type("rules")
    ann.told(notices=(messages.TimeWarning(0),))
    assert ann.listen()[:2] == [rooms.TIME_WARNING, rules]


def test_when_time_runs_out_the_card_is_named_and_the_open_question_is_void():
    ann = Guest()
    ann.deal()
    ann.type("play sevn")
    timed_out = messages.PlayedFor(0, FIVE, messages.Why.TIME_UP)
    assert "Time is up. Five was played for you." in ann.step(
        apply(ann.game, FIVE), notices=(timed_out,)
    )
    ann.type("yes")
    assert ann.requests == []


def test_chat_waits_for_the_end_of_the_players_turn():
    ann = Guest(speaks=True)
    ann.deal()
    assert ann.told(notices=(Chatted("Bob", "hurry up"),)) == "Bob says: hurry up"
    assert "Bob says: hurry up" not in ann.listen()
    ann.step(apply(ann.game, FIVE))
    assert ann.listen()[-1] == "Bob says: hurry up"


def test_muted_chat_is_neither_spoken_nor_shown_to_a_screen_reader():
    ann = Guest()
    ann.type("mute chat")
    assert ann.told(notices=(Chatted("Bob", "hurry up"),)) == ""


def test_a_return_brings_a_recap():
    ann = Guest()
    ann.deal()
    assert "Connection lost" in ann.told(messages.LinkLost())
    game, events = apply(ann.game, FIVE)
    recap = ann.step((game, []), recap=messages.Recap(seen_by(0, events), whole=True))
    assert recap.startswith("Meanwhile: Five makes 5.")
    assert "It's Bob's turn." in recap


def test_a_spectator_hears_no_hand_and_cannot_play():
    ann = Guest(seat=None)
    assert ann.deal() == "Ann and Bob, with 9 tokens each."
    assert "no cards" in ann.type("hand")
    assert "watching" in ann.type("five")
    assert ann.requests == []


@pytest.mark.parametrize(("line", "reply"), [("oops", "can't be taken back"), ("pause", "timer")])
def test_what_only_works_offline_says_why(line, reply):
    ann = Guest()
    ann.deal()
    assert reply in ann.type(line)


@pytest.mark.parametrize("line", ["five", "play for me", "start"])
def test_nothing_is_kept_for_later_while_the_link_is_down(line):
    ann = Guest()
    ann.deal()
    ann.told(messages.LinkLost())
    assert (ann.type(line), ann.requests) == (rooms.NOT_CONNECTED, [])


def test_plays_on_the_losing_side_of_a_split_are_declared_void():
    ann = Guest()
    ann.deal()
    dealt = ann.game
    ann.step(apply(dealt, FIVE))
    game, events = apply(dealt, Move(Card("7C")))
    assert "void" in ann.step((game, []), recap=messages.Recap(seen_by(0, events), whole=False))
    assert "Five" not in ann.type("what did i miss")


def test_muting_drops_the_chat_that_was_waiting():
    ann = Guest(speaks=True)
    ann.deal()
    ann.told(notices=(Chatted("Bob", "hurry up"),))
    ann.type("mute chat")
    ann.step(apply(ann.game, FIVE))
    assert "Bob says: hurry up" not in ann.listen()


def test_someone_who_has_left_is_not_listed_or_waited_for():
    ann = Guest()
    ann.told(seats=(Seat("Ann"), Seat("Bob", present=False)), gone=(1,))
    assert ann.type("status").startswith("At the table: you. The rules")
    assert "add a bot" in ann.lines[-1]


@pytest.mark.parametrize(
    ("seat", "line", "request_"),
    [
        (0, "ready", messages.Start()),
        (1, "I'm ready", messages.Ready()),
        (0, "timer 45 seconds", messages.ChooseTimer(45)),
        (0, "timer off", messages.ChooseTimer(None)),
        (0, "hints off", messages.AllowHints(False)),
        (0, "open the room", messages.ListRoom(True)),
        (
            0,
            "limit 100",
            messages.ChooseRules(
                dataclasses.replace(with_limit(RULES, 100), name="milestones to 100")
            ),
        ),
    ],
)
def test_getting_ready(seat, line, request_):
    player = Guest(seat)
    player.type(line)
    assert player.requests == [request_]


@pytest.mark.parametrize("seat", [0, 1])
def test_each_option_of_the_lobby_does_something(seat):
    player = Guest(seat)
    player.told(seats=(*player.room.seats, Seat("Ada", "sharp")))
    options = player.dialogue.board().options
    for option in options:
        player.type(option.command)
    assert len(player.requests + player.of_kind(CopyLink)) == len(options) > 1


def test_the_leader_hears_who_is_ready_and_when_everyone_is():
    told = Guest().told(ready=(1,), notices=(messages.Changed("Bob", messages.Change.READY),))
    assert "Bob is ready. Everyone is ready" in told


@pytest.mark.parametrize("on_request", [False, True])
def test_a_guest_hears_their_hand_and_whose_turn_it_is(on_request):
    told = Guest(seat=1, hand_on_request=on_request).deal()
    assert (told.endswith("It's Ann's turn."), "Your hand" in told) == (True, not on_request)


def test_hints_can_be_turned_off_in_mid_game():
    ann = Guest()
    ann.deal()
    off = messages.OptionChosen(messages.Option.HINTS)
    assert "are off" in ann.told(hints=False, notices=(off,))
    assert "are off" in ann.type("hint")


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("192.0.2.7:9999", "http://192.0.2.7:9999/#red-otter"),
        ("[::1]:9999", "http://[::1]:9999/#red-otter"),
        ("wss://cards.example/ninety", "https://cards.example/ninety/#red-otter"),
    ],
)
def test_the_link_is_shown_between_games_and_copied(address, link):
    ann = Guest()
    ann.stage.room_address = address
    ann.type("copy the link")
    assert (ann.of_kind(CopyLink), ann.dialogue.board().link) == ([CopyLink(link)], link)
    ann.dialogue.link_copied(False)
    ann.settle()
    assert ann.lines[-1].endswith(link)
    assert ann.type("spell the code") == "Red: R, E, D. Otter: O, T, T, E, R."
    ann.deal()
    assert ann.dialogue.board().link == ""


def test_an_open_table_is_joined_from_the_menu():
    player = Rig.at_menu()
    player.type("list tables")
    assert player.of_kind(FindTables)
    player.dialogue.found_tables([messages.ListedTable("lemon tiger", "Ann", "classic", 2, False)])
    player.settle()
    assert "Lemon tiger: Ann's table, classic, 2 players, waiting." in player.lines[-1]
    player.type(player.dialogue.board().options[0].command)
    assert player.of_kind(JoinRoom) == [JoinRoom("lemon tiger")]
    assert player.stage.questions.latest is None


def test_an_impossible_limit_is_refused_and_not_sent():
    ann = Guest()
    assert ("200" in ann.type("limit 900"), ann.requests) == (True, [])


def test_a_host_is_asked_before_leaving_browsers_with_nobody():
    ann = Guest()
    ann.told(leaving_strands_pages=True)
    assert (ann.type("leave").endswith("browser. Leave anyway?"), ann.requests) == (True, [])


def test_a_sum_in_a_room_counts_on_this_computer():
    ann = Guest()
    ann.progress["You"] = replace(Progress(), streak=4)
    position = Position(tuple(map(Card, ["8H", "4C", "7D"])), 47)
    ann.step(new_game(PRESETS["nuggets"], 2, 3, 1, position))
    assert "5 in a row" in ann.type("eight 55")
    assert [type(request) for request in ann.requests] == [PlayCard]
    assert ann.progress["You"].skill(SumKind.CROSSING).right == 1
