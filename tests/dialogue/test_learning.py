"""The sums of nuggets: asking for them, hints, and what is counted."""

import random

import pytest

from tests.dialogue.outcomes import mentions, open_question
from tests.dialogue.rig import Rig, play_out
from voice99 import bots
from voice99.language.phrasing import previews
from voice99.table.solo import Sums


def learner(hand="JH 4C AD", total=87, **options):
    return Rig.playing(hand, total, "nuggets", tokens=3, **options)


def test_the_sum_is_asked_and_a_wrong_answer_costs_nothing():
    rig = learner()
    assert mentions(rig.lines[0], "you", "L", "R", "3 nuggets")
    assert mentions(rig.type("jack"), "87 plus 10")
    assert mentions(rig.type("ninety six"), "only the tens")
    assert (rig.plays, open_question(rig)) == ([], "sum J")
    assert rig.type("97").startswith("Right! Jack makes 97.")
    assert (rig.plays, rig.table.sums) == (["JH"], Sums(asked=1, right=0))


@pytest.mark.parametrize(
    ("hand", "total", "lines", "played"),
    [
        ("JH 4C AD", 87, ["jack ninety seven"], "JH"),
        ("JH 4C AD", 87, ["four", "87"], "4C"),
        ("JH 4C AD", 87, ["ace", "eleven", "98"], "AD 11"),
        ("JH 4C AD", 87, ["ace as one makes 88"], "AD 1"),
        ("TH 4C AD", 7, ["ten", "minus three"], "TH"),
        ("TH 4C AD", 7, ["ten", "-3"], "TH"),
        ("TH 4C AD", 0, ["ten", "minus ten"], "TH"),
        ("5H 8C AD", 3, ["five", "eight"], "5H"),
        ("5H 8C AD", 3, ["five eight"], "5H"),
        ("KS 8C AD", 3, ["king", "ninety nine"], "KS"),
    ],
)
def test_a_right_total_plays_the_card(hand, total, lines, played):
    rig = learner(hand, total)
    rig.type(*lines)
    assert (rig.plays, rig.table.sums) == ([played], Sums(asked=1, right=1))


@pytest.mark.parametrize(
    ("card", "total", "answer", "hint"),
    [
        ("TH", 40, 50, ["takes away", "down"]),
        ("TH", 7, 3, ["below zero"]),
        ("TH", 7, 0, [7, "zero", "take away 3"]),
        ("9H", 40, 49, ["adds nothing"]),
        ("KS", 40, 50, ["jumps", 99]),
        ("5H", 40, 40, ["where we are"]),
        ("5H", 40, 54, ["wrong way round"]),
        ("5H", 40, 44, [40, "count on", 41]),
        ("7H", 48, 45, ["check the tens"]),
        ("7H", 48, 58, ["add 2", 50, "5 more"]),
    ],
)
def test_the_hint_fits_the_mistake(card, total, answer, hint):
    rig = learner(f"{card} 2C 3C", total)
    assert mentions(rig.type(card, str(answer)), *hint)


def test_saying_the_card_again_does_not_wipe_a_mistake():
    rig = learner()
    rig.type("jack 96", "jack 97")
    assert rig.table.sums == Sums(asked=1, right=0)


def test_tell_me_gives_the_answer():
    rig = learner()
    assert "87 plus 10 is 97" in rig.type("jack", "tell me")
    assert rig.table.sums == Sums(asked=1, right=0)


def test_nothing_gives_the_sum_away_unasked():
    rig = learner()
    rig.type("ace")
    shown = rig.since(0) + str(rig.dialogue.board())
    assert not any(total in shown for total in ("97", "88", "98"))


def test_the_sums_can_be_turned_off():
    rig = learner()
    rig.type("totals off", "jack")
    assert (rig.plays, rig.table.sums) == (["JH"], Sums())


def test_the_board_shows_the_equation_and_the_pot():
    rig = learner(speaks=True)
    rig.type("jack 97")
    board = rig.dialogue.board()
    assert (board.equation, board.plays[-1]) == ("87 + 10 = 97", "You: J♥, 87 + 10 = 97")
    assert ("Pot", "0 gold") in board.facts


def test_a_stuck_player_pays_without_being_asked_to_play():
    rig = learner("JH QC 8D", 95)
    assert any(mentions(line, "you", "stuck", "a nugget", 2) for line in rig.lines)
    assert rig.plays == []


def test_games_end_in_a_celebration_or_better_luck_with_the_pot_and_the_sums():
    endings = set()
    for seed in range(12):
        rig, rng = learner("", 0, seed=seed), random.Random(seed)
        play_out(rig, lambda view, rng=rng: bots.choose("sharp", view, rng))
        ending, asked = rig.lines[-2], rig.table.sums.asked
        assert ending.startswith(
            "Hooray" if rig.table.game.winner == 0 else "Better luck next time"
        )
        assert f"{rig.table.game.pot} gold nuggets" in ending
        assert f"You got {asked} of {asked} sums right" in ending
        endings.add(ending[0])
    assert endings == {"H", "B"}


def test_an_undone_sum_is_not_counted_twice():
    rig = learner()
    rig.type("jack 97", "oops", "jack 97")
    assert rig.table.sums == Sums(asked=1, right=1)


def test_once_the_child_is_out_nothing_says_that_the_game_goes_on():
    rig = Rig.playing("KH QC 9S", 95, "nuggets", tokens=1)
    assert "New round" not in rig.type("king", "yes")
    assert mentions(rig.type("status"), "game is over")


@pytest.mark.parametrize("stray", ["hard", "set up", "quit", "guide"])
def test_a_stray_word_does_not_get_between_a_sum_and_its_answer(stray):
    rig = learner()
    for words in ("jack", stray, "ninety seven"):
        rig.say(words)
    assert rig.plays == ["JH"]


def test_a_hint_during_a_sum_is_about_the_sum():
    rig = learner()
    assert mentions(rig.type("jack", "hint"), "only the tens")
    assert open_question(rig) == "sum J"


def test_turning_totals_off_ends_an_open_sum():
    rig = learner()
    assert mentions(rig.type("jack", "totals off"), previews.KEPT, "jack", "four", "ace")
    assert (rig.plays, open_question(rig)) == ([], None)


def test_thirty_said_twice_for_thirteen_gets_a_hint():
    rig = learner("JH 4C AD", 3)
    assert mentions([rig.say(words) for words in ("jack", "thirty", "thirty")][-1], "not quite")
