"""Simulated learners at the real table, and the rules that move them."""

import pytest
from msgspec.structs import replace

from tests.learning import learners
from voice99.game import DECK, PRESETS, Card, Move
from voice99.game.validation import check_rules
from voice99.learning.levels import LEVELS, after_sum, kind_of
from voice99.player.progress import Attempt, Badge, Progress, SumKind
from voice99.store.record import game_lines
from voice99.store.record_reader import read_record


def after(progress, kind, marks, *, moves_level=True):
    for mark in marks:
        attempt = Attempt(kind, 8, "plus", 5, 13, mark == "+")
        progress = after_sum(progress, attempt, moves_level=moves_level)
    return progress


@pytest.mark.parametrize(
    ("total", "card", "kind"),
    [
        (7, "3H", SumKind.SMALL),
        (10, "5H", SumKind.SMALL),
        (2, "7H", SumKind.BIGGER),
        (20, "2H", SumKind.BIGGER),
        (9, "2H", SumKind.CROSSING),
        (47, "8H", SumKind.CROSSING),
        (47, "JH", SumKind.PLUS_TEN),
        (10, "TH", SumKind.MINUS_TEN),
        (72, "6H", SumKind.HIGH),
        (9, "TH", SumKind.BELOW_ZERO),
        (-10, "2H", SumKind.BELOW_ZERO),
        (40, "9H", SumKind.SPECIAL),
        (89, "KS", SumKind.SPECIAL),
    ],
)
def test_the_kind_of_a_sum(total, card, kind):
    assert kind_of(PRESETS["nuggets"], total, Move(Card(card))) is kind


def test_a_strong_and_a_weak_learner_end_at_different_levels():
    weak, strong = (learners.career(learners.knows_up_to(n), 3, seed=1) for n in (0, 6))
    assert learners.last_level(weak) <= 2
    assert learners.last_level(strong) >= 5


@pytest.mark.parametrize("known", [1, 2, 3, 4])
def test_a_learner_settles_at_70_to_90_percent_within_three_games(known):
    games = learners.career(learners.knows_up_to(known), 7, seed=known)
    assert 0.7 <= learners.share_right(games[3:]) <= 0.9
    assert known <= learners.last_level(games) <= known + 2


def test_one_who_fails_only_at_crossing_a_ten_meets_more_of_those():
    def met(*kinds):
        chances = learners.fails_only_at(*kinds)
        careers = [learners.career(chances, 2, seed, level=4) for seed in range(4)]
        return learners.share_crossing([game for each in careers for game in each])

    assert met(SumKind.CROSSING) > 1.3 * max(met(), met(SumKind.PLUS_TEN))


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: str(level.number))
def test_a_stacked_game_has_one_deck_repeats_by_seed_and_replays(level, tmp_path):
    check_rules(level.rules)
    start, chances = Progress(level.number), learners.knows_up_to(level.number - 1)
    table = learners.play(chances, start, 5).table
    assert table == learners.play(chances, start, 5).table
    game = table.game
    cards = [*game.draw_pile, *game.played, *(card for hand in game.hands for card in hand)]
    assert sorted(cards) == sorted(DECK)
    record = tmp_path / "game.jsonl"
    record.write_text(game_lines(game.rules, ["You", "Ada"], 3, table.history))
    assert next(read_record(record)).events == table.history


@pytest.mark.parametrize(
    ("start", "marks", "level"),
    [
        (Progress(3, 3), "+++", 3),
        (Progress(3, 3), "++++", 4),
        (Progress(3, 3), "+-+-++++", 3),
        (Progress(3, 4), "++++++++", 3),  # after a step back, it takes longer
        (Progress(3, 4), "++++-+++++", 4),
        (Progress(3, 3), "-----", 3),
        (Progress(3, 3), "------", 2),
        (Progress(3, 3), "--+--+--+-", 2),
    ],
)
def test_moving_up_and_down(start, marks, level):
    assert after(start, SumKind.CROSSING, marks).level == level


def test_only_a_levels_own_sums_in_the_kids_game_lead_up():
    assert after(Progress(3, 3), SumKind.SMALL, "+" * 20).level == 3
    assert after(Progress(), SumKind.SMALL, "+" * 20, moves_level=False).level == 1


def test_there_is_a_bottom_and_a_top():
    assert after(Progress(), SumKind.SMALL, "-" * 20).level == 1
    assert after(Progress(6, 6), SumKind.BELOW_ZERO, "+" * 20).level == 6


def test_badges_are_won_once_and_kept():
    progress = after(Progress(), SumKind.CROSSING, "+" * 9)
    assert progress.badges == ()
    progress = after(progress, SumKind.CROSSING, "+-+")
    assert replace(progress, badges=(Badge.STAR, Badge.BRIDGE)) == progress
    assert (progress.streak, progress.best_streak) == (1, 10)
