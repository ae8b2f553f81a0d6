"""A card is played only when the player surely meant it."""

import pytest

from tests.dialogue.rig import Rig
from voice99.player.settings import Talk


@pytest.mark.parametrize(
    ("hand", "lines", "played"),
    [
        ("5H 7C KD", ["play five"], "5H"),
        ("5H 5C KD", ["five five"], "5H"),
        ("5H 5C KD", ["five of clubs"], "5C"),
        ("7C KD 3H", ["3"], "3H"),
        ("5H 7C KD", ["the last one"], "KD"),
        ("5H 7C KD", ["play the second card"], "7C"),
        ("5H 6C KD", ["five no six"], "6C"),
        ("AS 7C KD", ["eleven"], "AS 11"),
        ("AS 7C KD", ["ace low"], "AS 1"),
        ("AS 7C KD", ["ace", "one"], "AS 1"),
        ("AS 7C KD", ["ace", "the big one"], "AS 11"),
        ("AS 7C KD", ["ace", "fifty one"], "AS 11"),
        ("AS 7C KD", ["ace", "seven"], "7C"),
        ("AS 7C KD", ["ace", "status", "hand", "11"], "AS 11"),
        ("AS 7C KD", ["ace", "play the queen", "1"], "AS 1"),
        ("TS 7C KD", ["-10"], "TS -10"),
        ("TS 7C KD", ["add ten"], "TS 10"),
        ("TS 7C KD", ["ten", "down"], "TS -10"),
        ("TS 7C KD", ["ten", "thirty"], "TS -10"),
        ("TS 7C KD", ["ten", "minus ten"], "TS -10"),
        ("QS 7C KD", ["play qeen", "yes"], "QS"),
        ("8S 7C KD", ["ate"], "8S"),
        ("8S AC KD", ["ate", "yes"], "8S"),
    ],
)
def test_plays_the_card_that_was_named_and_only_at_the_last_word(hand, lines, played):
    rig = Rig.playing(hand, 40)
    for line in lines:
        assert rig.plays == []
        rig.type(line)
    assert rig.plays == [played]


@pytest.mark.parametrize(
    ("hand", "lines", "reply"),
    [
        ("3H 7C KD", ["2"], "You have no two. Three, seven, king."),
        ("3H 7C KD", ["seven of hearts"], "You have no seven of hearts."),
        ("3H 7C KD", ["play"], "Which card? Three, seven, king."),
        ("3H 7C KD", ["three seven"], "Which card?"),
        ("3H 7C KD", ["play fifteen"], "There is no card called 15."),
        ("3H 7C KD", ["king minus"], "The king adds 10."),
        ("3H 7C KD", ["don't play the three"], "I didn't understand"),
        ("3H 7C KD", ["yes"], "No question is open"),
        ("3H 7C KD", ["it's three"], "didn't understand"),
        ("3H 7C KD", ["play the one i just drew"], "You have not drawn a card"),
        ("3H 7C KD", ["seven makes 47"], "Did you mean seven?"),
        ("3H 9C KD", ["pass"], "You can't pass, but your nine keeps the total."),
        ("3H 7C KD", ["draw"], "a card is drawn for you"),
        ("AH 5C KD", ["ace as five"], "Nothing was played."),
        ("AH 5C KD", ["1"], "One makes 41, or eleven makes 51. Which?"),
        ("AH 5C KD", ["ace", "yes"], "Say one or eleven"),
        ("AH 5C KD", ["ace", "the second one"], "Say one or eleven"),
        ("AH 5C KD", ["ace", "back"], "Kept. Ace, five, king."),
        ("AH 5C KD", ["ace", "back", "high"], "does nothing"),
        ("AH 5C KD", ["ace", "total"], "The total is 40. One or eleven?"),
        ("TH AC KD", ["ten"], "Plus makes 50, or minus makes 30. Which?"),
        ("TH AC KD", ["ten", "ten"], "Say plus or minus"),
        ("TH AC KD", ["ten", "one"], "Say plus or minus"),
        ("QH 5C KD", ["play qeen", "no"], "Kept."),
    ],
)
def test_explains_and_plays_nothing(hand, lines, reply):
    rig = Rig.playing(hand, 40)
    assert reply in rig.type(*lines)
    assert rig.plays == []


def test_a_number_that_is_both_a_total_and_another_card_is_asked_again():
    rig = Rig.playing("AH 5C KD", 4)
    assert "Say one or eleven" in rig.type("ace", "five")
    assert rig.plays == []


def test_the_card_just_drawn_can_be_named_that_way():
    rig = Rig.playing("5H 7C KD", 0, bots=1)
    rig.type("five")
    drawn = rig.table.game.hands[0][-1]
    rig.type("play the one i just drew")
    assert rig.plays == ["5H", drawn]


class TestGoingOver:
    def test_is_flagged_before_the_choice_and_asked_after_it(self):
        rig = Rig.playing("KH 9C 8S", 95)
        assert rig.lines[-1].endswith("Warning: king and eight go over.")
        assert rig.type("king") == (
            "King makes 105, over 99, and costs you 2 tokens. Your nine is safe. Play it anyway?"
        )
        assert rig.plays == []
        rig.type("status", "what does the jack do", "yes")
        assert rig.plays == ["KH"]

    @pytest.mark.parametrize("line", ["", "no", "yes no wait", "king", "maybe", "go on", "oops"])
    def test_nothing_but_a_yes_confirms(self, line):
        rig = Rig.playing("KH 9C 8S", 95)
        assert rig.type("king", line)
        assert rig.plays == []

    def test_is_not_asked_when_no_play_is_safe(self):
        rig = Rig.playing("KH QC 8S", 95)
        assert rig.lines[-1].endswith("Warning: all go over.")
        rig.type("king")
        assert rig.plays == ["KH"]

    def test_the_same_cards_other_value_counts_as_safe(self):
        rig = Rig.playing("AH QC 8S", 95)
        assert "Your ace as one is safe. Play it anyway?" in rig.type("ace", "eleven")

    def test_a_yes_to_a_later_question_is_not_a_yes_to_this_one(self):
        rig = Rig.playing("KH 9C 8S", 95)
        rig.type("king", "quit", "yes")
        assert (rig.plays, rig.exit_status) == ([], 0)

    def test_it_comes_back_after_a_later_question(self):
        rig = Rig.playing("KH 9C 8S", 95)
        assert rig.type("king", "quit", "no") == "All right. Play the king anyway?"


@pytest.mark.parametrize("talk", ["brief", "normal", "full"])
def test_a_costly_card_is_flagged_at_every_level(talk):
    prompt = Rig.playing("5H 6C 3S", 28, talk=Talk(talk)).lines[-1]
    assert "six passes 33" in prompt or "six makes 34, past 33, and costs you a token" in prompt


def test_kings_that_differ_are_never_guessed_between():
    rig = Rig.playing("KH KS 5C", 40, "nuggets", say_totals=False)
    assert rig.type("king") == 'Which one? Say "red king" or "black king".'
    rig.type("black king")
    assert rig.plays == ["KS"]


def test_a_play_closes_the_question_about_quitting():
    rig = Rig.playing("5H 7C KD")
    rig.type("quit", "five", "yes")
    assert rig.exit_status is None


@pytest.mark.parametrize("move_on", ["play seven", "nine six", "play", "pass", "hold on"])
def test_a_yes_cannot_reach_back_to_a_question_that_the_player_has_left(move_on):
    rig = Rig.playing("KH 9C 8S", 95)
    rig.type("king", move_on, "go ahead")
    assert rig.plays == []


def test_no_answer_plays_a_card_in_a_paused_game():
    rig = Rig.playing("AH 9C 8S", 40)
    rig.type("ace", "pause", "eleven", "high")
    assert rig.plays == []


@pytest.mark.parametrize(("answer", "played"), [("red", "KH"), ("the black one", "KS")])
def test_a_colour_answers_which_king(answer, played):
    rig = Rig.playing("KH KS 5C", 40, "nuggets", say_totals=False)
    rig.type(answer)
    assert rig.plays == []
    rig.type("king", answer)
    assert rig.plays == [played]
