"""A refusal or a question near a card stops the play, unless it is plainly about another."""

import pytest

from tests.dialogue.outcomes import mentions, open_question
from tests.dialogue.rig import Rig
from voice99.language.phrasing import turns

REFUSED = """no queen|nope, the queen|okay no queen|no play queen|play no queen|absolutely no queen
|queen no queen|not th queen|not that queen|not this queen|not to play the queen|not the last queen
|don't actually play the queen|stop the queen|the queen, not the queen of hearts|never queen"""
QUESTION_MARKS = "?\uff1f\ufe56\u2047\u2048\u037e\u061f\u00bf\u203d\u2753"


@pytest.mark.parametrize("words", [words.strip() for words in REFUSED.split("|")])
def test_a_refused_card_is_not_played(words):
    rig = Rig.playing("5S 9D QH", 28)
    assert rig.type(words)
    rig.type("back")
    rig.say(words)
    assert rig.plays == []


@pytest.mark.parametrize("mark", QUESTION_MARKS)
def test_no_question_mark_plays_or_confirms(mark):
    rig = Rig.playing("QH 5S 9D", 95)
    rig.type(f"nine{mark}", f"{mark}nine", "queen", f"yes{mark}")
    assert rig.plays == []


def test_a_card_after_a_no_is_asked_about_and_a_yes_plays_it():
    rig = Rig.playing("QH 5S 9D", 10)
    for words in ("no, the queen", "no queen"):
        assert mentions(rig.type(words), "queen")
        assert (rig.plays, open_question(rig)) == ([], "doubt Q")
    rig.type("yes")
    assert rig.plays == ["QH"]


@pytest.mark.parametrize(
    "lines",
    [["queen", "no, nine"], ["queen, no, nine"], ["not the queen, the nine"], ["no, I mean nine"]],
)
def test_a_no_that_is_about_another_card_still_corrects(lines):
    rig = Rig.playing("QH 5S 9D", 95)
    rig.type(*lines)
    assert rig.plays == ["9D"]


def test_no_with_the_card_just_played_takes_it_back():
    rig = Rig.playing("QH 5S 9D", 10)
    rig.say("five")
    assert turns.TAKEN_BACK in rig.say("no five")
    assert (rig.plays, open_question(rig)) == ([], "doubt 5")


def test_a_new_game_does_not_ask_the_old_games_question():
    rig = Rig.playing("KH 9C 8S", 95)
    assert not mentions(rig.type("king", "play again", "yes"), "anyway")
    assert open_question(rig) is None
