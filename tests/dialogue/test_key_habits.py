"""Menus for Up, Down and Enter, and the settings that regulars of audio games expect."""

import pytest

from tests.dialogue.outcomes import open_question
from tests.dialogue.rig import Rig
from voice99.dialogue.effects import Say
from voice99.dialogue.stage import Equipment
from voice99.language.commands import Talking
from voice99.language.grammar import parse
from voice99.language.phrasing import general


def items(rig):
    return {option.label: option for option in rig.dialogue.board().options}


def choose(rig, *labels):
    return [rig.type(items(rig)[label].command) for label in labels][-1]


def test_a_game_is_set_up_and_started_by_its_menus_alone():
    rig = Rig.at_menu()
    choose(rig, "Set up", "Classic", "1 opponent", "Sharp", "7 tokens", "Start")
    assert (rig.table.game.rules.name, rig.table.game.tokens) == ("classic", (7, 7))
    assert rig.table.seats[1].bot == "sharp"


@pytest.mark.parametrize("lines", [[], ["set up"], ["guide"], ["settings"], ["two players"]])
def test_every_item_is_a_command(lines):
    rig = Rig.at_menu()
    if lines:
        rig.type(*lines)
    commands = [c for o in items(rig).values() for c in (o.command, o.less, o.more) if c]
    assert commands
    assert [each for each in commands if parse(each, spoken=False).command == Talking()] == []


def test_a_question_offers_its_answers_with_no_first():
    rig = Rig.playing("KH AC 9S", 95)
    rig.type("king")
    assert list(items(rig)) == ["No", "Yes"]
    choose(rig, "No")
    rig.type("ace")
    assert list(items(rig)) == ["A♣ +1", "A♣ +11", "Back"]
    choose(rig, "A♣ +1")
    assert rig.plays == ["AC 1"]


def test_settings_are_browsed_and_changed_until_escape():
    rig = Rig.playing()
    rig.type("settings")
    rig.type(items(rig)["Rate"].less)
    choose(rig, "Warnings")
    assert (items(rig)["Rate"].spoken, items(rig)["Warnings"].spoken) == (
        "Rate: 165",
        "Warnings: off",
    )
    rig.dialogue.keyboard.escape()
    assert not items(rig)


def test_warnings_off_still_asks_before_going_over():
    rig = Rig.playing("KH 9C 8S", 95, warnings=False)
    assert "Warning" not in rig.since(0)
    rig.type("king")
    assert (rig.plays, open_question(rig)) == ([], "confirm K")


def test_muted_the_game_goes_on_in_writing():
    rig = Rig.playing("5H 9C 8S", speaks=True)
    rig.type("mute")
    assert rig.listen()[-1] == general.MUTED
    assert "Your turn" in rig.type("five")
    assert rig.listen() == []
    rig.type("unmute")
    assert rig.listen() == [general.UNMUTED]


def test_slow_bots_wait_and_fast_ones_are_told_in_fewer_words():
    def lap(speed):
        rig = Rig.playing("5H 9C 8S", speaks=True, seed=2, bot_speed=speed)
        rig.listen()
        rig.type("five")
        return rig, " ".join(rig.listen())

    slow, told = lap(1)
    assert "Ada" not in told
    slow.fire("bot pause")
    assert "Ada" in slow.listen()[0]
    assert len(lap(3)[1]) > len(lap(4)[1]) > len(lap(5)[1])


@pytest.mark.parametrize(
    ("own_voice", "key_echo", "heard"),
    [(True, True, ["A", "space", "5, erased"]), (True, False, []), (False, True, [])],
)
def test_letters_are_spoken_by_the_games_own_voice_alone(own_voice, key_echo, heard):
    equipment = Equipment(has_own_voice=lambda: own_voice)
    rig = Rig.playing(speaks=True, equipment=equipment, key_echo=key_echo)
    rig.listen()
    rig.effects.clear()
    for text, erased in (("a", False), (" ", False), ("5", True)):
        rig.dialogue.keyboard.echo(text, erased=erased)
        rig.settle()
    assert [say.text for say in rig.of_kind(Say)] == heard
