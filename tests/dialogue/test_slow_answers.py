"""A child's total may come in several breaths, and is still one answer."""

import pytest

from tests.dialogue.outcomes import mentions
from tests.dialogue.rig import Rig
from voice99.language.phrasing import sums
from voice99.player.settings import Listening
from voice99.table.solo import Sums
from voice99.text.numbers import spell

COUNT = [spell(number) for number in range(48, 56)]


def asked(card="8H", total=47, **options):
    rig = Rig.playing(f"{card} 4C AD", total, "nuggets", tokens=3, **options)
    rig.type(card)
    return rig


@pytest.mark.parametrize("how", [Rig.say, Rig.type])
@pytest.mark.parametrize(
    ("card", "total", "breaths"),
    [
        ("JH", 87, ["ninety", "seven"]),
        ("TH", -13, ["minus twenty", "three"]),
        ("8H", 47, COUNT),
        ("8H", 47, ["forty seven", *COUNT]),
        ("8H", 47, [", ".join(COUNT)]),
        ("8H", 47, [" ".join(COUNT[:3]), " ".join(COUNT[3:6]), " ".join(COUNT[6:])]),
        ("8H", 47, [word for step in COUNT for word in step.split()]),
        ("8H", 47, [str(number) for number in range(48, 56)]),
        ("8H", 47, ["48 49 50 51 52 53 54 55"]),
        ("8H", 47, ["forty eight", "fifty one", "fifty five"]),
        ("8H", 47, COUNT[1:]),
        ("JH", 87, ["jack makes ninety", "seven"]),
        ("JH", 87, ["let me think", "ninety seven"]),
        ("8H", 47, ["is it fifty five"]),
        ("8H", 47, ["Is it 55?"]),
        ("3H", 2, ["is it five?"]),
        ("3H", 2, ["three", "four", "five"]),
        ("3H", 2, ["three four five"]),
        ("TH", 4, [spell(number) for number in range(3, -7, -1)]),
    ],
)
def test_it_ends_as_one_right_answer(how, card, total, breaths):
    rig = asked(card, total)
    for words in breaths:
        how(rig, words)
    assert (rig.plays, rig.table.sums) == ([card], Sums(asked=1, right=1))
    assert "Not quite" not in rig.since(0)


def test_the_game_does_not_talk_into_the_counting():
    rig = asked()
    doubtful, lost = {"forty nine": 0.3}, {"fit": 0.9}
    replies = [
        rig.say(step, near=True) for step in ("forty eight", doubtful, lost, lost, "fifty one")
    ]
    assert replies == [""] * 5
    assert not rig.said


@pytest.mark.parametrize("mode", [Listening.PUSH_TO_TALK, Listening.WAKE_WORD])
def test_one_key_or_wake_word_covers_the_whole_count(mode):
    rig = asked(listening=mode)
    rig.dialogue.microphone.attend()
    for words in (COUNT[0], "um", *COUNT[1:]):
        rig.say(words)
    assert rig.table.sums == Sums(asked=1, right=1)


def test_a_count_goes_on_after_a_hint_with_no_more_of_them():
    rig = asked()
    for words in COUNT[:4]:
        rig.say(words)
    rig.fire("slow answer")
    for words in COUNT[4:]:
        rig.say(words)
    assert (rig.since(0).count("Not quite"), rig.plays) == (1, ["8H"])


@pytest.mark.parametrize("breaths", [["is it eight"], ["seven eight"], ["forty", "eight"]])
def test_a_total_that_answers_which_value_plays_no_other_card(breaths):
    rig = Rig.playing("AD 8C 4C", 20)
    for words in ("ace", *breaths):
        rig.say(words)
    assert rig.plays == []


def test_a_card_and_its_sum_in_doubt_are_not_played():
    rig = Rig.playing("5H 7C 4D", 3, "nuggets")
    rig.say("five eight", stale=True)
    assert rig.plays == []


def test_a_typed_step_is_acknowledged():
    assert asked().type("48") == sums.GO_ON


@pytest.mark.parametrize("breaths", [["fifty"], COUNT[:-1]])
def test_whoever_stops_short_gets_one_hint_after_a_pause(breaths):
    rig = asked()
    for words in breaths:
        rig.say(words)
    rig.fire("slow answer")
    assert (rig.since(0).count("Not quite"), rig.plays) == (1, [])


def test_a_slow_wrong_answer_is_marked_once_and_as_a_whole():
    rig = asked("JH", 87)
    assert mentions([rig.say("seventy"), rig.say("nine")][-1], "right digits")
    assert rig.since(0).count("Not quite") == 1


def test_the_pause_does_not_end_while_the_player_is_speaking():
    rig = asked()
    rig.say("fifty")
    before = rig.timers["slow answer"]
    rig.begin_speech()
    assert rig.timers["slow answer"] > before


def test_counting_past_the_total_in_one_breath_is_wrong():
    assert mentions(asked().type("54 55 56"), "not quite")


def test_half_a_number_is_forgotten_once_something_else_is_said():
    rig = asked("JH", 87)
    for words in ("ninety", "hint", "seven"):
        rig.say(words)
    assert rig.plays == []


@pytest.mark.parametrize("words", ["is it five", "is it five?", "three four five"])
def test_with_no_sum_open_these_play_nothing(words):
    rig = Rig.playing("5H 6C 9D", 40)
    rig.say(words)
    rig.type(words)
    assert rig.plays == []
