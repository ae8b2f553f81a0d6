"""Players' names are found in what is said or typed, and are never mixed up with cards."""

import pytest

from tests.dialogue.rig import Rig
from voice99.dialogue.effects import Listen
from voice99.dialogue.scenes.players import WhoIsPlaying
from voice99.dialogue.stage import Equipment
from voice99.language.commands import Talking
from voice99.language.hearing import Situation, Trust, judge
from voice99.language.reader import overhear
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


@pytest.mark.parametrize("guesses", [{"ten": 0.6, "ben": 0.1}, {"then": 0.7, "ben": 0.1}])
def test_a_name_that_was_asked_for_beats_the_words_that_sound_like_it(guesses):
    (rig := asked_who()).say(guesses)
    assert rig.settings.name == "Ben"


def test_an_order_that_is_a_little_like_a_name_is_still_obeyed():
    (rig := asked_who()).say({"start": 0.98, "kate": 0.001})
    assert (rig.settings.name, rig.table is None) == ("Leo", False)


def test_the_recogniser_is_told_of_the_known_names():
    rig = with_family(Rig.at_menu(name="Leo", equipment=Equipment(has_microphone=True)))
    rig.settle()
    assert {"zoe", "i'm leo", "how is ben doing"} <= set(rig.of_kind(Listen)[-1].also)


@pytest.mark.parametrize("words", ["switch to ben", "play as ben", "ben here", "ben is playing"])
def test_a_known_player_can_take_over_in_other_words(words):
    for enter in (Rig.type, Rig.say):
        enter(rig := with_family(Rig.at_menu(name="Leo")), words)
        assert rig.settings.name == "Ben"


def test_a_player_who_is_called_for_plays_no_card():
    rig = with_family(Rig.playing("JH 8S 5D", name="Leo"))
    rig.say("jack")
    assert rig.plays == []
    rig.say("play jack")
    assert rig.plays == ["JH"]


def test_its_leo_may_be_about_a_caller_unless_it_is_typed():
    rig = with_family(Rig.at_menu(name="Kate"))
    rig.say("its leo")
    assert rig.settings.name == "Kate"
    rig.type("it's Leo")
    assert rig.settings.name == "Leo"


@pytest.mark.parametrize(("words", "card"), [("play jack", "JH"), ("eight", "8S")])
def test_a_card_changes_no_player(words, card):
    rig = with_family(Rig.playing("JH 8S 5D", name="Leo"))
    rig.say({words: 0.95}, written=[("im jack", -3.0), ("kate", -3.0)], apart=True)
    assert (rig.plays, rig.settings.name) == ([card], "Leo")


@pytest.mark.parametrize("words", ["i'm leo", "it's jack", "i'm six", "level three"])
def test_a_name_an_age_or_a_level_neither_plays_nor_changes_the_player(words):
    for enter in (Rig.type, Rig.say):
        enter(rig := with_family(Rig.playing("JH 6S 3D", name="Leo")), words)
        assert (rig.plays, rig.settings.name) == ([], "Leo")


@pytest.mark.parametrize("words", ["i'm eight", "i'm ben"])
def test_an_age_or_a_name_is_asked_about_if_other_words_were_clearly_written(words):
    situation = Situation(known=FAMILY)
    heard = judge([(words, -0.05)], situation)
    for written, trust in (
        ((words, -0.1), Trust.ACT),
        (("im done", -2.0), Trust.ACT if "ben" in words else Trust.ASK),
        (("im done", -0.3), Trust.ASK),
    ):
        verdict = overhear(heard, [written], situation)
        assert (verdict.trust, verdict.command) == (trust, heard.command)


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
    "words",
    ["I'm tired", "i'm bored", "I'm Back", "i'm done", "I'm winning", "I'm lucky", "it's monday"],
)
def test_a_remark_is_no_name(words):
    for enter in (Rig.type, Rig.say):
        assert "name" not in enter(rig := with_family(Rig.at_menu(name="Leo")), words)
        assert rig.settings.name == "Leo"


@pytest.mark.parametrize("words", ["i'm here", "i'm good", "i'm next", "i'm safe"])
def test_a_remark_about_oneself_is_no_order(words):
    rig = Rig.playing("JH 8S 5D")
    assert rig.dialogue.keyboard.meaning(words).command == Talking()
