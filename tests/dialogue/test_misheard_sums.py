"""A right answer that is misheard is asked about, and never goes on the child's record."""

import pytest

from tests.dialogue.rig import Rig
from voice99.table.solo import Sums

RIGHT, MISSED = Sums(asked=1, right=1), Sums(asked=1, right=0)
CLOSE = {"fifty nine": 0.96, "fifty five": 0.03}
ASKED = "Did you say 59?"


def at(total=47, **options):
    return Rig.playing("8H 4C AD", total, "nuggets", tokens=3, **options)


def asked(total=47, **options):
    rig = at(total, **options)
    rig.say("eight")
    return rig


def record(rig, total=55):
    """What the sum counts as, once the child has given its total."""
    assert rig.plays == []
    rig.type(f"eight makes {total}")
    assert rig.plays == ["8H"]
    return rig.table.sums


@pytest.mark.parametrize(
    "replies",
    [[], ["no"], ["hint"], ["no", CLOSE], ["no", CLOSE, "no", CLOSE], [{"no fifty nine": 0.4}]],
)
def test_a_close_second_is_asked_about_and_is_no_miss(replies):
    rig = asked()
    assert rig.say(CLOSE) == ASKED
    for words in replies:
        rig.say(words)
    rig.say("fifty five")
    assert (rig.plays, rig.table.sums) == (["8H"], RIGHT)


def test_no_or_silence_brings_the_sum_back():
    rig = asked()
    rig.say(CLOSE)
    assert rig.say("no") == "47 plus 8. What's the total?"
    rig.say(CLOSE)
    rig.fire("lapse")
    assert rig.lines[-1] == "47 plus 8. What's the total?"
    assert record(rig) == RIGHT


@pytest.mark.parametrize("reply", ["yes", "fifty nine", CLOSE])
def test_a_wrong_answer_that_is_confirmed_or_repeated_is_a_miss(reply):
    rig = asked()
    rig.say(CLOSE)
    assert rig.say(reply).startswith("Not quite")
    assert record(rig) == MISSED


def test_help_with_the_sum_can_be_had_while_the_question_is_open():
    rig = asked()
    rig.say(CLOSE)
    assert rig.say("hint").startswith("First add 3")


def test_a_clear_mistake_and_a_clear_right_answer_are_not_asked_about():
    rig = asked()
    assert rig.say({"fifty nine": 0.98, "fifty five": 0.01}).startswith("Not quite")
    rig.say({"fifty five": 0.9, "fifty": 0.05, "fifty nine": 0.04})
    assert rig.plays == ["8H"]


def test_the_question_does_not_give_the_total_away():
    assert asked().say({"fifty nine": 0.55, "fifty five": 0.4}) == ASKED


def test_a_doubtful_right_answer_plays_the_card_only_after_a_yes():
    rig = asked()
    for _ in range(2):
        assert rig.say({"fifty five": 0.5, "fifty nine": 0.45}) == "Did you say 55?"
    rig.say("yes")
    assert (rig.plays, rig.table.sums) == (["8H"], RIGHT)


@pytest.mark.parametrize(("reply", "counted"), [("thirteen", RIGHT), ("thirty", MISSED)])
def test_thirty_for_thirteen_is_read_back_in_digits_however_clear(reply, counted):
    rig = asked(5)
    assert rig.say("thirty") == "Did you say 30, as in 3 0?"
    rig.say(reply)
    assert (rig.table.sums if rig.plays else record(rig, 13)) == counted


def test_an_echo_of_the_question_does_not_confirm_it():
    rig = asked(5, speaks=True)
    rig.listen()
    rig.say("thirty")
    rig.say({"thirty": 0.99})
    assert record(rig, 13) == RIGHT


def test_a_screen_reader_that_reads_the_question_does_not_confirm_it():
    rig = asked()
    rig.dialogue.voice.readable = rig.say(CLOSE)
    rig.say("fifty nine")
    assert record(rig) == RIGHT


@pytest.mark.parametrize(
    ("breaths", "heard"),
    [
        ([{"fifty": 0.96, "fifty five": 0.03}], "50, as in 5 0"),
        (["forty eight", "fifty one", {"fifty four": 0.96, "fifty five": 0.03}], "54"),
        (["fifty", {"nine": 0.96, "five": 0.03}], "59"),
        ([{"sixty": 0.96, "fifty": 0.03}, "five"], "65"),
    ],
)
def test_a_slow_answer_with_a_doubtful_piece_is_read_back_whole(breaths, heard):
    rig = asked()
    known = len(rig.lines)
    for words in breaths:
        rig.say(words)
    if "slow answer" in rig.timers:
        rig.fire("slow answer")
    assert rig.since(known) == f"Did you say {heard}?"
    for words in ("no", "fifty", "five"):
        rig.say(words)
    assert (rig.plays, rig.table.sums) == (["8H"], RIGHT)


@pytest.mark.parametrize(("reply", "counted"), [("no", RIGHT), ("yes", MISSED)])
def test_a_card_with_its_total_is_asked_about_too(reply, counted):
    rig = at()
    heard = {"eight makes fifty nine": 0.96, "eight makes fifty five": 0.03}
    assert rig.say(heard) == "Did you say eight makes 59?"
    rig.say(reply)
    assert record(rig) == counted


def test_so_is_an_ace_with_its_value_and_total():
    rig = at()
    reply = rig.say({"ace as one makes forty nine": 0.96, "ace as one makes forty eight": 0.03})
    assert reply.startswith("Did you say ace")


def test_a_card_with_its_right_total_is_played_at_once():
    rig = at()
    rig.say({"eight makes fifty five": 0.96, "eight makes fifty nine": 0.03})
    assert (rig.plays, rig.table.sums) == (["8H"], RIGHT)


def test_a_misheard_aim_is_no_miss():
    rig = at()
    rig.say({"make it fifty nine": 0.96, "make it fifty five": 0.03})
    assert record(rig) == RIGHT


def test_an_answer_that_is_misheard_as_giving_up_is_no_miss():
    rig = asked(12)
    assert rig.say({"tell me": 0.9, "twenty": 0.05}) == "Did you say tell me?"
    assert record(rig, 20) == RIGHT
