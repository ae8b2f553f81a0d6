"""Hints and reviews: the right play, for a reason that is true."""

from dataclasses import replace
from itertools import islice

import pytest

from tests.game.positions import (
    ALL_RULES,
    CLASSIC,
    HOUSE,
    MILESTONES,
    NUGGETS,
    cards,
    move,
    position,
    random_game,
)
from voice99.bots.coach import Keep, Purpose, Reason, advise, turning_points
from voice99.bots.expert import prospect_of
from voice99.game import DECK, PRESETS, Position, apply, moves_of, new_game, preview, view_of
from voice99.game.events import Dealt, Drew, Played, seen_by

ACTIONS = PRESETS["actions"]
OTHER_DECKS = (ACTIONS, replace(MILESTONES, name="two packs", deck=DECK * 2))


def advice_for(hand, total, **table):
    return advise(view_of(position(hand, total, **table), 0))


@pytest.mark.parametrize(
    ("hand", "total", "table", "best", "reason"),
    [
        ("5H 9S KD", 28, {}, "5H", Reason.SCORES),
        ("5H 9S KD", 28, {"tokens": (5, 1, 1)}, "5H", Reason.WINS_GAME),
        ("AH 9S KD", 88, {}, "AH 11", Reason.SCORES),
        ("QH KS KD", 10, {}, "QH", Reason.ONLY_PLAY),
        ("TH KS QD", 95, {}, "TH -10", Reason.ONLY_SAFE),
        ("2H KS QD", 65, {}, "KS", Reason.LEAST_LOSS),
        ("3H KS 8D", 29, {}, "3H", Reason.AVOIDS_LOSS),
        ("JH KS 5D", 84, {"tokens": (5, 5)}, "JH", Reason.PLAYS_AGAIN),
        ("9H TS QD", 5, {}, "QD", Reason.SPENDS_BIG_CARD),
        ("9H TS QD", 89, {"rules": NUGGETS}, "QD", Reason.NO_ROOM),
        ("9H 3S 8D", 24, {}, "8D", Reason.HARD_TOTAL),
        ("9H TS 3D", 2, {}, "3D", Reason.KEEPS_BETTER),
    ],
)
def test_the_best_play_and_why(hand, total, table, best, reason):
    advice = advice_for(hand, total, **table)
    assert (advice.move, advice.reason) == (move(best), reason)


@pytest.mark.parametrize(
    ("hand", "total", "rules", "card", "purpose"),
    [
        ("5H 9S KD", 28, MILESTONES, "9S", Purpose.ESCAPE),
        ("5H AS KD", 28, MILESTONES, "AS", Purpose.EXACT),
        ("5H AS TD", 28, MILESTONES, "TD", Purpose.ESCAPE),
        ("QH KS 5D", 10, NUGGETS, "KS", Purpose.ESCAPE),
        ("5H 7S 9D 8C", 20, HOUSE, "7S", Purpose.ESCAPE),
    ],
)
def test_the_card_to_keep(hand, total, rules, card, purpose):
    assert advice_for(hand, total, rules=rules).keep == Keep(card, purpose)


@pytest.mark.parametrize(("hand", "total"), [("5H KS QD", 28), ("5H 9S TD", 94), ("9H 9S KD", 95)])
def test_nothing_is_kept_for_no_reason(hand, total):
    assert advice_for(hand, total).keep is None


@pytest.mark.parametrize(("players", "keep"), [(2, None), (3, Keep("S", Purpose.ESCAPE))])
def test_a_skip_is_an_escape_only_if_the_turn_goes_to_someone_else(players, keep):
    assert advice_for("S + 7", 20, rules=ACTIONS, tokens=(3,) * players).keep == keep


def test_one_of_two_equal_cards_is_played_and_the_other_is_kept():
    view = view_of(position("P P 7", 99, rules=ACTIONS), 0)
    assert (advise(view).move, advise(view).reason) == (move("P"), Reason.ONLY_SAFE)
    assert prospect_of(view, move("P")).kept == cards("P 7")


def test_an_ace_is_no_escape_where_the_total_can_stand_at_99():
    assert advice_for("QH JS AD", 89, rules=CLASSIC).keep is None


@pytest.mark.parametrize("rules", ALL_RULES + OTHER_DECKS, ids=lambda rules: rules.name)
def test_advice_is_safe_repeatable_and_true(rules):
    for seed in range(4):
        for state, *_ in islice(random_game(rules, 2 + seed, seed), 0, 60, 3):
            view = view_of(state, state.turn)
            advice = advise(view)
            outcomes = [preview(rules, view.total, way) for way in moves_of(rules, view.hand)]
            assert advice == advise(view)
            assert advice.outcome == apply(state, advice.move)[1][0].outcome
            assert advice.outcome.safe == any(outcome.safe for outcome in outcomes)
            if advice.outcome.gain < max(outcome.gain for outcome in outcomes):
                assert advice.reason is Reason.WORTH_THE_COST
            if advice.reason is Reason.AVOIDS_LOSS:
                assert advice.avoided.outcome.own_cost > advice.outcome.own_cost == 0
            if advice.keep:
                assert advice.keep.card in set(view.hand) - {advice.move.card}


def review_of(hand, total, play, rules=MILESTONES):
    state, history = new_game(rules, 3, 5, 1, Position(cards(hand), total))
    return turning_points(rules, 0, seen_by(0, history + apply(state, move(play))[1]))


def test_a_review_names_the_better_play():
    (point,) = review_of("5H 6S 9D", 28, "6S")
    assert (point.view.round, point.view.total, point.played.outcome.own_cost) == (1, 28, 1)
    assert (point.better.move, point.reason) == (move("5H"), Reason.SCORES)


def test_a_better_play_is_not_said_to_avoid_a_loss_that_the_play_made_avoided_too():
    assert advice_for("TH 2S KD", 71).reason is Reason.AVOIDS_LOSS
    (point,) = review_of("TH 2S KD", 71, "TH 10")
    assert (point.better.move, point.reason) == (move("KD"), Reason.SPENDS_BIG_CARD)


def test_one_big_card_is_not_better_than_another_for_being_big():
    assert advice_for("QH JS 3D", 72).reason is Reason.SPENDS_BIG_CARD
    (point,) = review_of("QH JS 3D", 72, "QH")
    assert (point.better.move, point.reason) == (move("JS"), Reason.SETS_UP)


def test_a_review_praises_a_fine_play():
    (point,) = review_of("5H 6S 9D", 28, "5H")
    assert (point.played.move, point.better, point.reason) == (move("5H"), None, Reason.SCORES)


@pytest.mark.parametrize(
    ("rules", "hand", "total", "play"),
    [
        (MILESTONES, "QH KS KD", 95, "KS"),
        (CLASSIC, "QH 8S 7D", 95, "7D"),
        (NUGGETS, "QH 9S TD", 0, "QH"),
    ],
)
def test_a_forced_or_idle_play_is_neither_blamed_nor_praised(rules, hand, total, play):
    assert review_of(hand, total, play, rules) == []


def test_the_same_position_is_told_once():
    state, history = new_game(MILESTONES, 3, 5, 1, Position(cards("5H 6S 9D"), 28))
    assert len(turning_points(MILESTONES, 0, 3 * (history + apply(state, move("6S"))[1]))) == 1


@pytest.mark.parametrize(
    "rules",
    [*ALL_RULES, *OTHER_DECKS, replace(MILESTONES, hand_size=8)],
    ids=lambda rules: rules.name,
)
def test_a_whole_game_gives_several_of_the_seats_own_plays_with_the_worst_slip_first(rules):
    history = new_game(rules, 3, 5, 4)[1]
    plays = []
    for before, chosen, _, events in random_game(rules, 3, 4, tokens=5):
        history += events
        if before.turn == 1:
            plays.append((before.round, before.total, chosen, view_of(before, 1)))
    points = turning_points(rules, 1, seen_by(1, history))
    assert len({(point.reason, point.better is None) for point in points}) == len(points) > 1
    assert all(point.weight <= points[0].weight for point in points if point.better)
    for point in points:
        turn = (point.view.round, point.view.total, point.played.move)
        view = next(p[3] for p in plays if p[:3] == turn and p[3].played == point.view.played)
        assert point.better is None or point.better.move == advise(view).move

    # A player who was away online has missed some events.
    assert turning_points(rules, 1, [e for e in history if isinstance(e, Played | Drew)]) == []
    assert len(turning_points(rules, 1, [e for e in history if not isinstance(e, Dealt)])) == 0
