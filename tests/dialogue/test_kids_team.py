"""The kids game for several children, who are a team against a bot."""

import random

import pytest
from msgspec.structs import replace

from tests.dialogue.rig import Rig, play_safely
from tests.learning.learners import NAMES
from voice99.game import Card
from voice99.game.engine import hands_with
from voice99.player.progress import SumKind
from voice99.table.solo import KIDS_SETUP, Sums


def siblings(*levels, **options):
    return Rig.learning(*levels, people=NAMES[: len(levels)], **options)


def holding(rig, total, *hands):
    """Go on from this total, with these hands in the first seats."""
    game = rig.table.game._replace(total=total)
    for seat, hand in enumerate(hands):
        game = game._replace(hands=hands_with(game, seat, tuple(map(Card, hand.split()))))
    rig.table = replace(rig.table, game=game)
    rig.resume()
    return rig


def finished(rig):
    rng = random.Random(1)
    while not rig.table.over:
        play_safely(rig, rng)
    return rig.replies[-1]


@pytest.mark.parametrize("answer", ["5", "65"])
def test_the_younger_child_is_asked_only_the_ones_and_the_elder_the_whole_sum(answer):
    rig = holding(siblings(1, 5), 62, "3H", "4H")
    assert rig.type("three") == "Your part is 2 plus 3. What's the total?"
    assert rig.type(answer).startswith("Right! Mia, three makes 65. Leo, your turn at 65, with")
    assert rig.type("four") == "65 plus 4. What's the total?"
    assert (rig.table.sums, rig.progress["Mia"].skill(SumKind.SMALL).right) == (Sums(1, 1), 1)


@pytest.mark.parametrize("count", ["three|four|five", "sixty three|sixty four|sixty five"])
def test_the_younger_child_may_count_on_from_the_ones_or_the_whole_total(count):
    rig = holding(siblings(1, 5), 62, "3H", "4H")
    for words in ("three", *count.split("|")):
        rig.say(words)
    assert rig.table.sums == Sums(1, 1)


def test_a_stuck_child_costs_the_team_a_nugget_and_the_last_ends_the_game_for_both():
    rig = siblings(5, 5)
    for ending in (", leaving 2. New round.", ", leaving 1. New round.", ". Ada wins! Better luck"):
        rig.table = replace(rig.table, game=rig.table.game._replace(turn=0))
        reply = holding(rig, 98, "AH", "5H").type("ace", "99")
        assert f"Leo is stuck, with no safe card. You both lose a nugget{ending}" in reply
    assert (rig.table.over, rig.table.has_won(0), rig.dialogue.board().total) == (True, False, 99)
    assert "Taken back." in rig.type("oops")


@pytest.mark.parametrize(("levels", "all_of_you"), [((1, 5), "both"), ((4, 4, 4), "all")])
def test_the_team_wins_together(levels, all_of_you):
    rig = siblings(*levels)
    rig.table = replace(rig.table, game=rig.table.game._replace(tokens=(3,) * len(levels) + (1,)))
    rig.resume()
    ending = finished(rig)
    assert f"You {all_of_you} win! Hooray, well done! You {all_of_you} take the pot" in ending
    assert all(map(rig.table.has_won, rig.table.people))


def test_the_rules_say_how_a_team_wins():
    rig = siblings(1, 5)
    questions = ("rules", "how do I play", "what are nuggets", "guide")
    for told in (rig.since(0), *map(rig.type, questions)):
        assert "win together" in told
        assert "last player" not in told


def test_hands_are_open_until_they_are_closed_even_across_an_undo():
    rig, rng = siblings(1, 1), random.Random(1)
    assert "Mia, your turn at" in rig.since(0)
    assert "ready" not in rig.since(0)
    assert 'Say "ready"' in rig.type("closed hands")
    play_safely(rig, rng)
    assert rig.type("oops").endswith('Say "ready" for your cards.')


def test_an_age_is_that_of_the_child_on_turn():
    rig = siblings(1, 1)
    play_safely(rig, random.Random(1))
    rig.type("I'm nine", "yes")
    assert [rig.progress[name].level for name in ("Mia", "Leo")] == [1, 5]
    assert (rig.table.team, rig.table.game.rules.limit) == (2, 99)


def test_with_no_seat_left_for_a_bot_each_plays_for_themselves():
    rig = Rig.learning(1, people=(*NAMES, "Zoe"))
    assert "team" not in rig.since(0)
    finished(rig)
    assert sum(map(rig.table.has_won, rig.table.people)) == 1


def test_nobody_is_prompted_once_a_team_is_out_against_two_bots():
    rig = Rig()
    rig.open(replace(KIDS_SETUP, people=NAMES[:2], opponents=("careful",) * 2))
    rig.table = replace(rig.table, game=rig.table.game._replace(tokens=(1, 3, 3, 3), turn=3))
    holding(rig, 19, "5H", "AH", "AS", "AD")
    assert rig.table.over
    assert "your turn" not in rig.since(0).partition("is stuck")[2]
