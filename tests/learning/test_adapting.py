"""Simulated learners at the real table, and the rules that move them."""

from itertools import product

import pytest
from msgspec.structs import replace

from tests.learning import learners
from voice99.game import DECK, PRESETS, Card, Move
from voice99.game.events import RoundBegan
from voice99.game.validation import check_rules
from voice99.learning.levels import LEVEL_NUMBERS, LEVELS, after_sum, kind_of, level_for_age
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
    weak, strong = (learners.career(learners.knows_up_to(n), 5, seed=1) for n in (0, 6))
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
        careers = [learners.career(chances, 4, seed, level=4) for seed in range(6)]
        return learners.share_crossing([game for each in careers for game in each])

    assert met(SumKind.CROSSING) > 1.5 * max(met(), met(SumKind.PLUS_TEN))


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


@pytest.mark.parametrize("levels", list(product(LEVEL_NUMBERS, repeat=2)), ids=str)
def test_any_two_children_share_the_result_and_get_sums_of_their_own(levels):
    games = learners.team_games(levels, 4, short_by=1)
    assert all(game.table.has_won(0) == game.table.has_won(1) for game in games)
    assert min(learners.share_fitting(games, seat) for seat in (0, 1)) >= 0.5
    assert not any(a.before == 0 < a.total for game in games for a in game.attempts)


def test_a_team_wins_most_games_but_not_all():
    games = [game for levels in ((1, 5), (2, 2), (3, 4)) for game in learners.team_games(levels, 8)]
    assert 0.5 < sum(game.table.has_won(1) for game in games) / len(games) < 0.95


@pytest.mark.parametrize("levels", [(1, 5), (6, 1, 3), (1, 1, 2, 4, 4)], ids=str)
def test_nobody_in_a_team_sits_out_and_its_record_replays(levels, tmp_path):
    for game in learners.team_games(levels, 3):
        table, record = game.table, tmp_path / "game.jsonl"
        assert all(all(e.tokens) for e in table.history if isinstance(e, RoundBegan))
        names = [seat.name for seat in table.seats]
        record.write_text(game_lines(table.game.rules, names, 3, table.history))
        assert next(read_record(record)).events == table.history


@pytest.mark.parametrize(
    ("level", "total", "card", "start"),
    [
        (1, 62, "3H", 2),
        (1, 60, "3H", 10),
        (1, 68, "3H", None),
        (1, 12, "3H", 12),
        (2, 0, "8H", None),
        (3, 68, "5H", 8),
        (4, 62, "TH", 12),
        (4, 60, "JH", 10),
        (5, 62, "3H", 62),
        (6, 62, "3H", 62),
        (6, 0, "TH", 0),
    ],
)
def test_a_level_is_asked_its_own_part_of_a_sum(level, total, card, start):
    assert LEVELS[level - 1].start_of_sum(LEVELS[4].rules, total, Move(Card(card))) == start


def test_the_level_for_each_age():
    assert [level_for_age(age) for age in (3, 5, 6, 7, 9, 10, 40)] == [1, 1, 2, 3, 5, 6, 6]


@pytest.mark.parametrize(
    ("start", "marks", "level"),
    [
        (Progress(3, 3), "++++", 3),
        (Progress(3, 3), "+++++", 4),
        (Progress(3, 3), "+-+-+++++", 3),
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
