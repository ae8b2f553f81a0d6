"""The kids game, as a child and a parent meet it."""

import random
import re
from itertools import pairwise
from statistics import median

import pytest

from benchmarks.learners import minutes
from tests.dialogue.rig import Rig, play_safely
from voice99.dialogue import effects
from voice99.dialogue.stage import Equipment
from voice99.game import PRESETS, Card, Position
from voice99.language.phrasing import progress
from voice99.learning.levels import LEVELS
from voice99.player.progress import Progress, Skill, SumKind
from voice99.player.settings import Talk
from voice99.table.solo import Setup, Sums


def nuggets(hand="8H 4C 7D", total=47, **options):
    return Rig.playing(hand, total, "nuggets", tokens=3, **options)


@pytest.mark.parametrize(
    "lines",
    [
        ["kids game", "start"],
        ["nuggets", "this is too hard", "start"],
        ["nuggets", "easier sums", "start"],
        ["start", "kids game", "yes", "start"],
        ["nuggets", "start", "this is too hard", "yes"],
        ["start", "easier sums", "yes"],
    ],
)
def test_the_ways_in(lines):
    rig = Rig.at_menu()
    assert "Level 1" in rig.type(*lines)
    assert (rig.table.adapts, rig.table.game.rules.limit, len(rig.table.seats)) == (True, 20, 2)


@pytest.mark.parametrize("before", [[], ["start"]])
def test_where_no_sums_are_asked_too_hard_eases_the_bots_and_names_the_kids_game(before):
    reply = Rig.at_menu().type(*before, "this is too hard")
    assert "random bots" in reply
    assert reply.endswith('For easier sums, say "kids game".')


def test_naming_other_rules_leaves_it():
    rig = Rig.at_menu()
    rig.type("kids game", "nuggets", "start")
    assert (rig.table.adapts, rig.table.game.rules) == (False, PRESETS["nuggets"])
    assert [seat.name for seat in rig.table.seats] == ["You", "L", "R"]


@pytest.mark.parametrize("lines", [["two players", "kids game"], ["kids game", "two players"]])
def test_two_players_and_the_kids_game_in_either_order(lines):
    rig = Rig.at_menu()
    rig.type(*lines, "start")
    assert (rig.table.team, [seat.bot for seat in rig.table.seats]) == (2, [None, None, "careful"])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("people", [(), ("Sam", "Mum")])
def test_the_early_levels_ask_nothing_beyond_them(people, seed):
    rig, rng = Rig.learning(1, 6, people=people, seed=seed), random.Random(seed)
    asked = 0
    while not rig.table.over:
        is_child, level = rig.table.game.turn == 0, rig.table.learners[0].level
        if (the_sum := play_safely(rig, rng, slips=0.3)) and is_child and level < 3:
            before, total = the_sum
            assert 0 <= before < total <= min(20, before // 10 * 10 + 10)
            assert total - before <= (5 if level == 1 else 9)
            asked += 1
    assert asked >= 4


def test_each_person_has_their_own_level_and_progress():
    rig, rng = Rig.learning(6, 1, people=("Mum", "Sam")), random.Random(1)
    assert "Mum is at level 6: totals below zero. Sam is at level 1" in rig.since(0)
    assert rig.table.game.rules.limit == 99
    play_safely(rig, rng, slips=1)
    assert "Sam is at level 2" in rig.type("harder")
    assert rig.type("progress").endswith("No sums yet.")
    kept = (rig.progress["Mum"], rig.progress["Sam"])
    assert [(each.level, each.asked) for each in kept] == [(6, 1), (2, 0)]


def test_praise_outlasts_the_covering_of_a_hand():
    rig = Rig.learning(1, 1, people=("Mum", "Sam"), speaks=True)
    rig.type("closed hands")
    play_safely(rig, random.Random(1))
    assert rig.listen()[0] == "Right!"


def test_harder_and_easier_in_a_game():
    rig = Rig.learning(1)
    assert rig.type("this is too hard").startswith(progress.EASIEST)
    play_safely(rig, random.Random(1))
    assert "Level 2" in rig.type("harder")
    assert rig.type("harder").endswith(progress.SURE_TO_CHANGE)
    assert "Don't go over 40." in rig.type("yes")
    assert "Don't go over 20." in rig.type("easier sums")
    assert "against 1 sharp bot" in rig.type("harder bots")


def test_a_new_level_a_streak_and_a_badge_have_their_sounds():
    rig, rng = Rig.learning(1, speaks=True), random.Random(2)
    rig.progress["You"] = Progress(streak=2)  # or the new level would be told in the streak's place
    while rig.progress["You"].asked < 10:
        rig.listen()
        rig.type("play again") if rig.table.over else play_safely(rig, rng)
    rig.listen()
    told = {say.sound: say.text for say in reversed(rig.said)}
    assert "level 2" in told["level"]
    assert "5 in a row" in told["streak"]
    assert "star badge" in told["star"]


def test_praise_is_never_the_same_twice_running_and_cheers_only_a_first_try():
    rig, rng = Rig.learning(5, speaks=True), random.Random(3)
    praise = []
    while not rig.table.over:
        known, right = len(rig.said), rig.progress["You"].right
        play_safely(rig, rng, slips=0.4)
        rig.listen()
        words = [say.text for say in rig.said[known:] if say.sound == "right"]
        if rig.progress["You"].right == right:
            assert set(words) <= {"Right!", "That's it.", "You got there.", "Now you have it."}
        praise += words
    assert len(set(praise)) > 6
    assert all(one != other for one, other in pairwise(praise))


def test_being_told_earns_no_praise():
    assert nuggets().type("eight", "tell me").startswith("You play an eight")


@pytest.mark.parametrize(
    ("lines", "right"),
    [
        (["eight 55", "oops", "eight 55", "oops", "seven 54"], 1),
        (["eight 56", "55", "oops", "eight 55"], 0),
        (["eight", "tell me", "oops", "eight 55"], 0),
        (["eight 56", "back", "seven 54"], 0),
        (["eight 56", "seven", "eight 55"], 0),
        (["eight", "count with me", "55"], 0),
        (["make it 56", "make it 55"], 0),
        (["eight", "I don't get it", "55"], 1),
    ],
)
def test_a_turn_counts_once_and_by_its_first_answer(lines, right):
    rig = nuggets()
    rig.type(*lines)
    learner = rig.progress["You"]
    assert (len(rig.plays), rig.table.sums) == (1, Sums(1, right))
    assert (learner.asked, learner.right) == (1, right)


@pytest.mark.parametrize(
    ("answer", "hint"),
    [("53", "too low. First add 3"), ("45", "you go past 50"), ("56", "From 47, count on 8")],
)
def test_each_mistake_gets_its_own_hint(answer, hint):
    assert hint in nuggets().type("eight", answer)


def test_two_misses_bring_counting_together_and_three_the_answer():
    rig = nuggets()
    assert rig.type("eight", "56", "56").endswith("53. 54. You say the last one.")
    assert rig.type("56").endswith("47 plus 8 is 55. Now you say it.")
    assert rig.plays == []
    rig.type("55")
    assert (rig.plays, rig.table.sums) == (["8H"], Sums(1, 0))


def test_i_cant_do_it_gets_help():
    assert "count on 8. 48. 49." in nuggets().type("eight", "I can't do it")


@pytest.mark.parametrize(("in_browser", "reply"), [(True, "Not quite."), (False, "Go on.")])
def test_a_total_from_the_page_is_an_answer_and_no_step_of_counting(in_browser, reply):
    rig = nuggets(equipment=Equipment(in_browser=in_browser))
    assert rig.type("eight", "48").startswith(reply)


@pytest.mark.parametrize("level", [2, 4, 5])
def test_a_level_that_is_promised_for_the_next_game_waits_and_any_other_starts(level):
    rig, rng = Rig.learning(level, seed=3), random.Random(1)
    while rig.progress["You"].level == level:
        rig.type("play again") if rig.table.over else play_safely(rig, rng)
    assert ("That starts next game." in rig.since(0)) == (level > 2)
    while not rig.table.over:
        play_safely(rig, rng)
    if level > 2:
        assert rig.progress["You"].skill(LEVELS[level].brings[0]).asked == 0


@pytest.mark.parametrize("levels", [(4,), (5,), (6,), (1, 5), (6, 6)], ids=str)
def test_the_longest_games_take_under_eight_minutes(levels):
    assert median(minutes(levels, seed) for seed in range(7)) < 8


@pytest.mark.parametrize(
    ("words", "level", "limit"), [("I'm six", 2, 20), ("I am 9", 5, 99), ("level 3", 3, 40)]
)
def test_a_new_child_is_placed_at_once(words, level, limit):
    rig = Rig.learning(1)
    assert "say your age" in rig.since(0)
    rig.type(words)
    assert (rig.progress["You"].level, rig.table.game.rules.limit) == (level, limit)


@pytest.mark.parametrize(("answer", "level"), [("no", 5), ("yes", 2)])
def test_an_age_changes_a_real_record_only_after_a_yes(answer, level):
    rig = Rig.learning(5)
    rig.progress["You"] = Progress(5, 5, skills=(Skill(SumKind.HIGH, 30, 28),))
    assert rig.type("I'm six").endswith("at level 5. Change to level 2?")
    rig.type(answer)
    assert rig.progress["You"].level == level


def test_a_level_that_there_is_not_changes_nothing():
    rig = Rig.learning(2)
    assert progress.LEVEL_RANGE in rig.type("level 9")
    assert rig.progress["You"].level == 2


@pytest.mark.parametrize(
    ("card", "total", "count"),
    [
        ("3H", 8, "count on 3. 9. 10. You say the last one."),
        ("JH", 47, "27, then 37, then 47. What comes next?"),
        ("TH", 47, "67, then 57, then 47. What comes next?"),
        ("3H", -2, "Minus 1. 0. You say the last one."),
        ("9H", 47, "The nine adds nothing"),
    ],
)
def test_count_with_me_stops_one_short(card, total, count):
    rig = nuggets(f"{card} 4C 7D", total)
    assert count in rig.type(card, "count with me")
    assert rig.plays == []


@pytest.mark.parametrize(("total", "secrets"), [(47, "55|48|58|99"), (90, "98|91|101")])
def test_nothing_gives_a_sum_away(total, secrets):
    rig = nuggets("8H AC KS", total, talk=Talk.FULL)
    questions = ("cards", "what if I play the eight", "what if I play the ace", "hint", "help")
    shown = []
    for line in (*questions, "what do I need", "ace", "eleven", "back", "eight", "hint", "help"):
        reply = rig.type(line)
        shown += [reply.replace("way to 99", ""), str(rig.dialogue.board().options)]
        shown.append(str(rig.dialogue.board().choices))
    prepared = [each.texts for each in rig.of_kind(effects.Prepare)]
    assert rig.plays == []
    assert re.findall(secrets, f"{rig.replies[0]} {shown} {prepared}") == []
    assert ("Warning: ace as eleven goes over." in rig.replies[0]) == (total == 90)


def test_with_no_sums_asked_the_previews_name_their_totals():
    assert "The eight makes 55." in nuggets(say_totals=False).type("cards")


def test_progress_tells_a_parent_what_is_firm_shaky_and_missed():
    rig, hand = Rig(), tuple(map(Card, ["8H", "4C", "7D"]))
    for answer in (45, 56):
        rig.open(Setup(PRESETS["nuggets"], ("careful",), 3, Position(hand, 47)))
        rig.type(f"eight {answer}", "55")
    report = rig.type("progress")
    assert "0 of 2 sums right on the first try. Shaky: crossing a ten." in report
    assert "Missed lately: 47 plus 8, answered 45; then 47 plus 8, answered 56." in report


def test_progress_tells_the_trend():
    rig, rng = Rig.learning(1), random.Random(1)
    while rig.progress["You"].asked < 30:
        rig.type("play again") if rig.table.over else play_safely(rig, rng)
    report = rig.type("progress")
    assert "20 right of the last 20, after 10 of the 10 before. That is up from level 1." in report
    assert "Firm: small cards" in report
