"""A card is played only when the player surely meant it."""

import pytest

from tests.dialogue.outcomes import mentions, open_question
from tests.dialogue.rig import Rig
from voice99.language.phrasing import general, previews, turns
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
    ("hand", "lines", "question", "key_words"),
    [
        ("3H 7C KD", ["2"], None, ["no two", "three", "seven", "king"]),
        ("3H 7C KD", ["seven of hearts"], None, ["no seven of hearts"]),
        ("3H 7C KD", ["play"], None, [turns.WHICH_CARD, "three", "seven", "king"]),
        ("3H 7C KD", ["three seven"], None, [turns.WHICH_CARD]),
        ("3H 7C KD", ["play fifteen"], None, ["no card", 15]),
        ("3H 7C KD", ["king minus"], None, ["king", "adds 10"]),
        ("3H 7C KD", ["don't play the three"], None, [general.NOT_UNDERSTOOD]),
        ("3H 7C KD", ["yes"], None, [general.NO_QUESTION]),
        ("3H 7C KD", ["it's three"], None, [general.NOT_UNDERSTOOD]),
        ("3H 7C KD", ["play the one i just drew"], None, [previews.NOT_DRAWN]),
        ("3H 7C KD", ["seven makes 47"], "doubt 7", ["seven"]),
        ("3H 9C KD", ["pass"], None, ["can't pass", "nine"]),
        ("3H 7C KD", ["draw"], None, ["drawn for you"]),
        ("AH 5C KD", ["ace as five"], None, [previews.NOTHING_PLAYED]),
        ("AH 5C KD", ["1"], "value A", ["one", 41, "eleven", 51]),
        ("AH 5C KD", ["ace", "yes"], "value A", ["one", "eleven", "back"]),
        ("AH 5C KD", ["ace", "the second one"], "value A", ["one", "eleven", "back"]),
        ("AH 5C KD", ["ace", "back"], None, [previews.KEPT, "ace", "five", "king"]),
        ("AH 5C KD", ["ace", "back", "high"], None, [general.DOES_NOTHING]),
        ("AH 5C KD", ["ace", "total"], "value A", [40, "one", "eleven"]),
        ("TH AC KD", ["ten"], "value T", ["plus", 50, "minus", 30]),
        ("TH AC KD", ["ten", "ten"], "value T", ["plus", "minus", "back"]),
        ("TH AC KD", ["ten", "one"], "value T", ["plus", "minus", "back"]),
        ("QH 5C KD", ["play qeen", "no"], None, [previews.KEPT]),
    ],
)
def test_explains_and_plays_nothing(hand, lines, question, key_words):
    rig = Rig.playing(hand, 40)
    assert mentions(rig.type(*lines), *key_words)
    assert open_question(rig) == question
    assert rig.plays == []


def test_a_number_that_is_both_a_total_and_another_card_is_asked_again():
    rig = Rig.playing("AH 5C KD", 4)
    assert mentions(rig.type("ace", "five"), "one", "eleven")
    assert (rig.plays, open_question(rig)) == ([], "value A")


def test_the_card_just_drawn_can_be_named_that_way():
    rig = Rig.playing("5H 7C KD", 0, bots=1)
    rig.type("five")
    drawn = rig.table.game.hands[0][-1]
    rig.type("play the one i just drew")
    assert rig.plays == ["5H", drawn]


class TestGoingOver:
    def test_is_flagged_before_the_choice_and_asked_after_it(self):
        rig = Rig.playing("KH 9C 8S", 95)
        assert mentions(rig.lines[-1], "warning", "king and eight", "over")
        assert mentions(rig.type("king"), 105, "2 tokens", "nine", "safe")
        assert (rig.plays, open_question(rig)) == ([], "confirm K")
        rig.type("status", "what does the jack do", "yes")
        assert rig.plays == ["KH"]

    @pytest.mark.parametrize("line", ["", "no", "yes no wait", "king", "maybe", "go on", "oops"])
    def test_nothing_but_a_yes_confirms(self, line):
        rig = Rig.playing("KH 9C 8S", 95)
        assert rig.type("king", line)
        assert rig.plays == []

    def test_is_not_asked_when_no_play_is_safe(self):
        rig = Rig.playing("KH QC 8S", 95)
        assert mentions(rig.lines[-1], "warning", "all", "over")
        rig.type("king")
        assert rig.plays == ["KH"]

    def test_the_same_cards_other_value_counts_as_safe(self):
        rig = Rig.playing("AH QC 8S", 95)
        assert mentions(rig.type("ace", "eleven"), "ace as one", "safe")
        assert open_question(rig) == "confirm A"

    def test_a_yes_to_a_later_question_is_not_a_yes_to_this_one(self):
        rig = Rig.playing("KH 9C 8S", 95)
        rig.type("king", "quit", "yes")
        assert (rig.plays, rig.exit_status) == ([], 0)

    def test_it_comes_back_after_a_later_question(self):
        rig = Rig.playing("KH 9C 8S", 95)
        assert mentions(rig.type("king", "quit", "no"), "king")
        assert open_question(rig) == "confirm K"


@pytest.mark.parametrize("talk", ["brief", "normal", "full"])
def test_a_costly_card_is_flagged_at_every_level(talk):
    prompt = Rig.playing("5H 6C 3S", 28, talk=Talk(talk)).lines[-1]
    assert mentions(prompt, "six passes 33") or mentions(prompt, "six", "past 33", "costs")


def test_kings_that_differ_are_never_guessed_between():
    rig = Rig.playing("KH KS 5C", 40, "nuggets", say_totals=False)
    assert mentions(rig.type("king"), "red king", "black king")
    assert open_question(rig) == "colour K"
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
