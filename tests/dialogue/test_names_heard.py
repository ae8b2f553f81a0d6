"""Players' names are found in what is said or typed, and are never mixed up with cards."""

import pytest

from tests.dialogue.rig import Rig
from voice99.dialogue.scenes.players import WhoIsPlaying
from voice99.language.commands import Ask, AskAbout, Place
from voice99.language.grammar import parse
from voice99.language.hearing import Situation, Trust, judge
from voice99.language.reader import known_player
from voice99.player.settings import Listening

FAMILY = ("Leo", "Jack", "Ben", "Kate", "Mike", "Sofia", "Zoë")


def with_family(rig):
    rig.stage.known = FAMILY
    return rig


def asked_who():
    rig = with_family(Rig.at_menu(name="Leo"))
    WhoIsPlaying(rig.stage).ask()
    return rig


@pytest.mark.parametrize(
    ("words", "name"),
    [("im jack", "Jack"), ("i am mike", "Mike"), ("im sophia", "Sofia"), ("hi im zoe", "Zoë")],
)
def test_a_known_player_is_known_at_once(words, name):
    for enter in (Rig.type, Rig.say):
        enter(rig := with_family(Rig.at_menu(name="Leo")), words)
        assert rig.settings.name == name


def test_one_word_answers_who_is_playing_even_if_it_is_a_card():
    for enter in (Rig.type, Rig.say):
        enter(rig := asked_who(), "jack")
        assert rig.settings.name == "Jack"


def test_a_word_that_is_only_like_a_name_is_asked_about():
    rig = asked_who()
    assert "Ben" in rig.say({"ten": 0.9})
    assert rig.settings.name == "Leo"
    rig.say("yes")
    assert rig.settings.name == "Ben"


def test_its_leo_may_be_about_a_caller_unless_it_is_typed():
    rig = with_family(Rig.at_menu(name="Kate"))
    rig.say("its leo")
    assert rig.settings.name == "Kate"
    rig.type("it's Leo")
    assert rig.settings.name == "Leo"


@pytest.mark.parametrize(("words", "card"), [("jack", "JH"), ("eight", "8S")])
def test_a_card_changes_no_player(words, card):
    rig = with_family(Rig.playing("JH 8S 5D", name="Leo"))
    rig.say({words: 0.95}, written=[("im jack", -3.0), ("kate", -3.0)], apart=True)
    assert (rig.plays, rig.settings.name) == ([card], "Leo")


@pytest.mark.parametrize("words", ["i'm leo", "it's jack", "i'm six", "level three"])
def test_a_name_an_age_or_a_level_neither_plays_nor_changes_the_player(words):
    for enter in (Rig.type, Rig.say):
        enter(rig := with_family(Rig.playing("JH 6S 3D", name="Leo")), words)
        assert (rig.plays, rig.settings.name) == ([], "Leo")


@pytest.mark.parametrize(
    ("written", "trust", "command"),
    [
        ([("im eight", -0.1)], Trust.ACT, "i'm eight"),
        ([("im kate", -0.3), ("im eight", -2.0)], Trust.ACT, "my name is Kate"),
        ([("im eight", -0.3), ("im kate", -2.0)], Trust.ASK, "my name is Kate"),
        ([("im done", -0.3)], Trust.ASK, "i'm eight"),
    ],
)
def test_an_age_must_also_be_written_as_one(written, trust, command):
    situation = Situation(known=FAMILY)
    heard = judge([("i'm eight", -0.05)], situation)
    assert (heard.trust, heard.command) == (Trust.ACT, Place(age=8))
    verdict = known_player(heard, written, situation, spoken=True)
    assert (verdict.trust, verdict.command) == (trust, parse(command, spoken=False).command)


def test_a_misheard_name_in_a_question_is_mended():
    situation, guesses = Situation(known=FAMILY), [("how is kade doing", -0.1)]
    verdict = known_player(judge(guesses, situation), guesses, situation, spoken=True)
    assert verdict.command == AskAbout(Ask.PROGRESS, "kate")


def test_the_wake_word_is_needed_for_a_name_too():
    rig = with_family(Rig.at_menu(name="Leo", listening=Listening.WAKE_WORD))
    rig.say("im kate")
    assert rig.settings.name == "Leo"
    rig.say("hey dealer im kate")
    assert rig.settings.name == "Kate"


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["I'm Xiomara"], "Xiomara"),
        (["i'm sam", "yes"], "Sam"),
        (["I'm Jack", "yes"], "Jack"),
        (["this is Mary Ann", "yes"], "Mary Ann"),
        (["I'm Leon"], "Leon"),
        (["I'm Nina"], "Nina"),
        (["I'm McKenzie"], "McKenzie"),
        (["i'm ben", "yes"], "Ben"),
        (["I'm Drew", "yes"], "Drew"),
    ],
)
def test_a_new_player_can_introduce_themselves(lines, name):
    rig = Rig.at_menu(name="Leo")
    rig.stage.known = ("Leo",)
    rig.type(*lines)
    assert rig.settings.name == name


@pytest.mark.parametrize(
    "words", ["I'm tired", "i'm bored", "I'm Back", "i'm done", "I'm winning", "it's monday"]
)
def test_a_remark_is_no_name(words):
    for enter in (Rig.type, Rig.say):
        assert "name" not in enter(rig := with_family(Rig.at_menu(name="Leo")), words)
        assert rig.settings.name == "Leo"
