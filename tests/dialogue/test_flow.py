"""From the menu to the next game: set-up, the tutorial, pausing, undoing and settings."""

import random
from dataclasses import replace

import pytest

from tests.dialogue.rig import Rig, play_out
from voice99 import bots
from voice99.dialogue.effects import ChangeSettings, HostRoom, JoinRoom
from voice99.dialogue.stage import Equipment
from voice99.game import PRESETS
from voice99.language.phrasing import menus, turns
from voice99.player.settings import Talk


def set_up_as(rig):
    levels = tuple(seat.bot for seat in rig.table.seats if seat.bot)
    return rig.table.game.rules.name, levels, rig.table.starting_tokens


@pytest.mark.parametrize(
    ("lines", "chosen"),
    [
        ([], ("milestones", ("careful", "careful"), 5)),
        (["three sharp bots", "seven tokens"], ("milestones", ("sharp",) * 3, 7)),
        (["careful and expert", "classic"], ("classic", ("careful", "expert"), 3)),
        (["9", "1", "nuggets"], ("nuggets", ("careful",), 9)),
        (["set up", "classic", "five", "random", "five"], ("classic", ("random",) * 5, 5)),
        (["set up", "next", "1"], ("milestones", ("careful",), 5)),
        (["nine opponents", "four tokens", "3"], ("milestones", ("careful", "careful"), 5)),
    ],
)
def test_the_set_up(lines, chosen):
    rig = Rig.at_menu()
    rig.type(*lines, "start")
    assert set_up_as(rig) == chosen


def test_nuggets_begins_by_itself_after_its_introduction():
    rig = Rig.at_menu()
    assert "must not go over 99" in rig.type("learning game")
    assert (rig.table, rig.timers["how to play"]) == (None, 40)
    rig.fire("how to play")
    assert set_up_as(rig)[0] == "nuggets"


def test_another_limit_keeps_the_milestones_that_fit():
    rig = Rig.at_menu()
    assert "20 to 200" in rig.type("play to 10")
    rig.type("play to 150", "play to 50", "start")
    rules = rig.table.game.rules
    assert (rules.name, rules.limit, rules.milestones) == ("milestones to 50", 50, (33,))


def test_the_guide_is_stepped_through_and_holds_the_game_back():
    rig = Rig.at_menu()
    assert "Part 1 of 7. The goal." in rig.type("nuggets", "guide")
    rig.fire("how to play")
    assert rig.table is None
    assert "The black king sets the total to 99." in rig.type("next", "next")
    assert "Part 2" in rig.type("previous")
    assert "Guide closed." in rig.type("back")
    rig.fire("how to play")
    assert rig.table is not None


def test_online_play_is_in_the_menu():
    rig = Rig.at_menu()
    assert '"host"' in rig.type("play online")
    rig.type("host", "join red otter")
    assert rig.of_kind(HostRoom | JoinRoom) == [
        HostRoom(PRESETS["milestones"]),
        JoinRoom("red otter"),
    ]


def test_a_spoken_code_joins_a_room_only_from_the_menu():
    at_menu, playing = Rig.at_menu(), Rig.playing()
    at_menu.say("lemon tiger")
    assert at_menu.of_kind(JoinRoom) == [JoinRoom("lemon tiger")]
    assert playing.say("lemon tiger") == ""


def test_the_tutorial_is_offered_at_first_start_and_leads_to_a_game():
    rig = Rig.at_menu(first_start=True)
    assert '"tutorial"' in rig.lines[0]
    assert "Lesson 1" in rig.type("yes")
    assert "Five makes 5." in rig.type("play five")
    assert rig.type("three") == "That does not make 33. Count on from 28."
    assert "Five makes 33! Ada and Ben lose a token." in rig.type("five")
    assert "past 33. You lose a token" in rig.type("queen")
    assert "Ace makes 66!" in rig.type("ace", "eleven")
    assert "Two makes 40." in rig.type("two")
    assert "Play it anyway?" in rig.type("king")
    assert "You know the game." in rig.type("no", "nine")
    assert rig.table is None
    rig.type("start")
    assert rig.table is not None


def test_pause_holds_the_bots_and_the_players_cards():
    rig = Rig.playing("5H 7C KD", speaks=True)
    rig.type("five", "hold on")
    rig.listen()
    assert rig.table.game.turn == 1
    assert "paused" in rig.type("seven")
    rig.type("continue")
    assert rig.listen()[-1].startswith("Your turn")


def test_oops_takes_back_the_play_and_the_bots_replies():
    rig = Rig.playing("6H 7C 9D", 28)
    before = rig.table.game
    assert rig.type("six", "oops").startswith(turns.TAKEN_BACK)
    assert rig.table.game._replace(turn_id=0) == before
    assert "not lost" in rig.type("why")
    assert "no play" in rig.type("oops")


def test_a_play_that_lost_the_game_can_be_taken_back():
    rig = Rig.playing("6H 7C 9D", 28, bots=1, tokens=1)
    assert "Ada wins!" in rig.type("six")
    rig.type("oops", "nine")
    assert rig.plays == ["9D"]


def test_a_player_who_is_out_can_skip_to_the_winner():
    rig = Rig.playing("6H 7C 9D", 28, bots=4, tokens=1, speaks=True)
    assert 'Say "skip"' in rig.type("six")
    rig.type("skip")
    *before, winner, _ = rig.listen()
    assert winner.endswith(" wins!")
    assert not any("makes" in text for text in before)


def test_play_again_asks_first_only_in_mid_game():
    rig = Rig.playing(bots=1, tokens=3)
    assert "Give up this game" in rig.type("play again")
    rig.type("no")
    play_out(rig, lambda view: bots.choose("random", view, random.Random(1)))
    rig.type("play again")
    assert (rig.table.over, rig.table.game.tokens) == (False, (3, 3))
    assert rig.archive.discarded == []


def test_a_game_left_for_the_menu_can_be_continued():
    rig = Rig.playing("5H 7C KD")
    assert '"continue"' in rig.type("five", "set up", "yes", "back")
    assert "Welcome back" in rig.type("continue")
    assert rig.plays == ["5H"]


def test_a_spoken_quit_is_always_confirmed():
    rig = Rig.at_menu()
    assert (rig.say("quit"), rig.exit_status) == ("Quit?", None)


def test_a_card_that_is_not_drawn_in_time_is_lost():
    rig = Rig.playing("3H 9C 9D", rules=replace(PRESETS["milestones"], manual_draw=True), bots=1)
    assert "Drew" not in rig.type("three")
    assert rig.type("draw").startswith("Drew")
    assert "You can draw once" in rig.type("draw")
    rig.type("9c", "9d")
    assert len(rig.table.game.hands[0]) == 1


@pytest.mark.parametrize(
    ("lines", "setting", "value", "reply"),
    [
        (["faster"], "rate", 215, "Rate 215."),
        (["rate 440", "faster"], "rate", 450, "Rate 450, the highest."),
        (["rate 100", "rate 900"], "rate", 100, "Rate goes from 80 to 450."),
        (["volume 10", "quieter"], "speech_volume", 10, "Volume 10, the lowest."),
        (["sounds off", "sounds on"], "sound_volume", 60, "Sound volume 60."),
        (["less talking", "less talking"], "talk", Talk.BRIEF, "Brief talk."),
        (["voice bo"], "voice", "Bob", "Voice: Bob."),
        (["voice bob", "next voice"], "voice", "Alice", "Voice: Alice."),
        (
            ["voice bob", "voice zed"],
            "voice",
            "Bob",
            "There is no voice of that name. Voices: Alice",
        ),
        (["my name is Zoë"], "name", "Zoë", "Hello, Zoë."),
    ],
)
def test_settings_change_by_command(lines, setting, value, reply):
    rig = Rig.at_menu(equipment=Equipment(voices=lambda: {"Alice": "", "Bob": ""}))
    assert rig.type(*lines).startswith(reply)
    assert rig.of_kind(ChangeSettings)[-1].changes == {setting: value}


def test_a_misheard_quit_lapses_and_the_bots_go_on():
    rig = Rig.playing("5H 7C KD", speaks=True)
    rig.type("five")
    rig.say("quit", over_game=True)
    rig.listen()
    assert rig.table.game.turn == 1
    rig.fire("lapse")
    assert rig.listen()[-1].startswith("Your turn")


@pytest.mark.parametrize("line", ["quit", "save", "set up"])
def test_a_game_that_could_not_be_saved_is_never_called_saved(line):
    rig = Rig.playing()
    assert "not be saved" not in rig.type(line)
    rig.type("no")
    rig.archive.can_save = False
    rig.resume()
    assert "could not be saved" in rig.type(line)


def test_a_late_answer_from_storage_does_not_reach_a_scene_that_has_been_left():
    rig = Rig.at_menu()
    rig.dialogue.keyboard.line("saved games")
    rig.dialogue.keyboard.line("tutorial")
    rig.settle()
    assert "Lesson 1" in rig.since(0)
    assert menus.NONE_SAVED not in rig.since(0)
