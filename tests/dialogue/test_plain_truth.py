"""What the game says is so: of a play's cost, of the set-up, and of what can be done here."""

import re
from dataclasses import replace

import pytest

from tests.dialogue.outcomes import mentions
from tests.dialogue.rig import Rig
from tests.dialogue.test_room import Guest
from voice99.dialogue.effects import HostRoom, JoinRoom
from voice99.dialogue.stage import Equipment
from voice99.game import PRESETS
from voice99.language.phrasing import general, turns

OUT = "so you would be out"


@pytest.mark.parametrize("words", ["cards", "what if I play the queen", "queen"])
@pytest.mark.parametrize(
    ("tokens", "cost"), [(1, f"your last token, {OUT}"), (2, f"your last 2 tokens, {OUT}"), (3, "")]
)
def test_a_play_that_would_put_the_player_out_says_so(words, tokens, cost):
    rig = Rig.playing("QH 9C 8S", 95, replace(PRESETS["classic"], over_cost=2), tokens=tokens)
    told = rig.type(words)
    assert cost in told if cost else "2 tokens" in told and OUT not in told


def test_so_do_the_prompt_a_doubt_and_a_hint():
    rig = Rig.playing("QH 7C 8S", 28, tokens=1)
    assert "Warning: all put you out." in rig.since(0)
    assert OUT in rig.type("hint")
    assert OUT in Rig.playing("QH 2C 8S", 28, tokens=1).type("hint")
    assert mentions(rig.say({"queen": 0.4}), "Did you say queen", OUT)


@pytest.mark.parametrize("rules", ["classic", "nuggets"])
def test_and_the_question_of_a_value(rules):
    assert OUT in Rig.playing("AH 9C 8S", 95, rules, tokens=1).type("ace")


@pytest.mark.parametrize(
    ("lines", "rules", "tokens"),
    [
        (["classic with five tokens"], "classic", 5),
        (["let's play classic with five tokens each"], "classic", 5),
        (["start a classic game but with only five tokens"], "classic", 5),
        (["let's do the classic one with five tokens", "yes"], "classic", 5),
        (["five tokens", "classic"], "classic", 5),
        (["seven tokens", "kids game"], "sums to 20", 7),
        (["classic to 50 with seven tokens"], "classic to 50", 7),
        (["play to fifty with seven tokens"], "milestones to 50", 7),
        (["classic"], "classic", 3),
    ],
)
def test_every_part_of_a_set_up_is_kept(lines, rules, tokens):
    rig = Rig.at_menu()
    rig.type(*lines, "start")
    assert (rig.table.game.rules.name, rig.table.starting_tokens) == (rules, tokens)


@pytest.mark.parametrize(
    ("words", "question"),
    [
        ("kids game with five tokens", "5 tokens?"),
        ("host a classic game", "Classic?"),
        ("tutorial for classic", "Classic?"),
    ],
)
def test_a_guess_never_drops_part_of_a_set_up(words, question):
    rig = Rig.at_menu()
    assert rig.type(words) == question
    assert rig.of_kind(HostRoom) == []


def test_a_number_of_tokens_outlasts_a_game_and_new_rules():
    rig = Rig.playing(tokens=7)
    assert "7 tokens each" in rig.type("set up", "yes", "back", "classic")


def test_a_set_up_that_is_refused_in_part_says_that_none_of_it_was_taken():
    assert mentions(Rig.at_menu().type("classic with four tokens"), "9 tokens", "Nothing")


def test_a_set_up_in_mid_game_is_not_taken_for_a_question():
    rig = Rig.playing(rules="nuggets")
    assert rig.type("nuggets with five tokens") == general.ARRANGE_IN_THE_MENU


def test_a_pasted_link_is_joined_and_only_its_code_is_said():
    rig, link = Rig.at_menu(), "http://192.168.1.4:9099/#lemon-tiger"
    assert rig.type(link) == "Looking for lemon tiger."
    assert rig.of_kind(JoinRoom) == [JoinRoom(link)]


@pytest.mark.parametrize("words", ["oops?", "Take it back?", "can I undo?", "mute?"])
def test_a_question_is_not_obeyed_as_an_order(words):
    rig = Rig.playing("5H 2C 3D", 10)
    rig.type("five")
    before = rig.table, rig.settings, rig.stage.say.muted
    assert rig.type(words).endswith("?")
    assert (rig.table, rig.settings, rig.stage.say.muted) == before
    rig.type("yes")
    assert (rig.table, rig.settings, rig.stage.say.muted) != before


@pytest.mark.parametrize("words", ["can you undo that?", "can I have mono?", "faster?", "draw?"])
def test_a_polite_or_harmless_one_is_answered_as_if_it_had_no_question_mark(words):
    asking, ordering = Rig.playing("5H 2C 3D", 10), Rig.playing("5H 2C 3D", 10)
    assert asking.type("five", words) == ordering.type("five", words.rstrip("?"))
    assert not asking.stage.questions


@pytest.mark.parametrize(
    ("equipment", "absent"),
    [
        (Equipment(), []),
        (Equipment(has_microphone=False), ["wake word", "learn my voice"]),
        (Equipment(has_keys=False), ["Page Up", "keyboard help"]),
    ],
)
def test_all_commands_offers_what_the_equipment_allows(equipment, absent):
    told = Rig.at_menu(equipment=equipment).type("all commands")
    offers = ["wake word", "learn my voice", "Page Up", "keyboard help", "oops", "next voice"]
    assert [each for each in offers if each not in told] == absent


@pytest.mark.parametrize("words", ["all commands", "help", "stop"])
def test_a_page_is_offered_nothing_that_only_the_console_has(words):
    page = Guest(equipment=Equipment(has_microphone=False, in_browser=True))
    page.deal(hints=True)
    told = page.type(words)
    absent = "keyboard|Escape|microphone|voice|stats|settings|saved games|pause|oops|wake word"
    assert re.findall(absent, told) == []


def test_a_room_offers_its_own_commands_and_no_hint_that_it_would_refuse():
    guest = Guest()
    guest.deal(hints=False)
    assert "chat history" in guest.type("all commands")
    assert "chat history" not in Rig.playing().type("all commands")
    assert "hint" not in guest.type("help")


def out_of_the_game():
    rig = Rig.playing("QH 8C 7S", 95, "classic", bots=3, tokens=1, speaks=True)
    rig.listen()
    rig.type("queen")
    return rig


@pytest.mark.parametrize("words", ["skip", "skip to the end", "finish the game"])
def test_a_player_who_is_out_is_offered_the_end_and_it_is_the_same_end(words):
    rig, patient = out_of_the_game(), out_of_the_game()
    assert turns.SKIP_TO_THE_END in rig.lines
    assert rig.type("help").startswith(turns.SKIP_TO_THE_END)
    assert [each.label for each in rig.dialogue.board().options] == ["Skip to the end"]
    rig.type(words)
    heard, heard_in_full = rig.listen(), patient.listen()
    assert len(heard) < 6 < len(heard_in_full)
    assert turns.SKIP_TO_THE_END in heard_in_full
    assert rig.table.over
    assert rig.table.history == patient.table.history


def test_a_player_who_skips_at_once_is_not_then_told_to():
    rig = out_of_the_game()
    rig.type("skip")
    assert turns.SKIP_TO_THE_END not in rig.listen()


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("finish the game", general.NOTHING_TO_SKIP),
        ("what did Bob say", general.ONLY_ONLINE),
        ("chat history", general.ONLY_ONLINE),
        ("I want Cy's seat", general.ONLY_ONLINE),
    ],
)
def test_a_command_out_of_place_says_where_it_works(words, reply):
    assert Rig.at_menu().type(words) == Rig.playing().type(words) == reply


def test_an_unsaved_game_is_not_lost_to_a_new_name_without_a_yes():
    rig = Rig.playing("5H 2C 3D", 10, name="Ann")
    rig.archive.can_save = False
    assert mentions(rig.type("five", "my name is Bob"), "Ann would lose it")
    rig.type("no")
    assert (rig.settings.name, rig.plays) == ("Ann", ["5H"])
