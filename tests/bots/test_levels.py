"""Each level plays as it is described, under any rules, from its own seat alone."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice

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
    with_secrets_shuffled,
)
from voice99.bots import EVERY_LEVEL, choose
from voice99.bots.chart import first_held
from voice99.bots.expert import prospect_of, rate
from voice99.game import PRESETS, moves_of, view_of
from voice99.game.events import Played
from voice99.game.state import next_seat
from voice99.simulation import Contest, play, wilson_interval

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)


def choices(level, state, times=30):
    rng, view = random.Random(1), view_of(state, 0)
    return Counter(choose(level, view, rng) for _ in range(times))


@pytest.mark.parametrize(
    ("level", "hand", "total", "expected"),
    [
        ("random", "5H AS KD", 95, ["5H", "AS 1", "AS 11", "KD"]),
        ("careful", "5H 6S 9D", 28, ["5H"]),
        ("careful", "KH TS AD", 23, ["KH", "TS 10"]),
        ("careful", "6H AS 9D", 28, ["AS 1", "9D"]),
        ("careful", "AH KS QD", 10, ["AH 1", "AH 11", "KS", "QD"]),
        ("careful", "2H KS QD", 65, ["KS", "QD"]),
    ],
)
def test_simple_bots_choose_evenly(level, hand, total, expected):
    counts = choices(level, position(hand, total), times=1200)
    assert set(counts) == set(map(move, expected))
    assert all(count == pytest.approx(1200 / len(counts), rel=0.15) for count in counts.values())


@pytest.mark.parametrize("level", ["sharp", "expert"])
@pytest.mark.parametrize(
    ("rules", "hand", "total", "expected"),
    [
        (MILESTONES, "9H TS 7D", 3, "7D"),
        (MILESTONES, "9H AS KD", 36, "KD"),
        (MILESTONES, "5H 6S 9D", 28, "5H"),
        (MILESTONES, "9H AS KD", 88, "AS 11"),
        (MILESTONES, "9H KS KD", 95, "9H"),
        (MILESTONES, "7H 8S 9D", 16, "8S"),  # on 23, any ten-point card lands on 33
        (NUGGETS, "KS KH TD", 20, "KH"),
        (CLASSIC, "4S QH 9D", 20, "QH"),
        (HOUSE, "7S 9H AD QD", 27, "9H"),  # here the seven holds, and the nine adds nine
    ],
)
def test_good_bots_keep_their_good_cards(level, rules, hand, total, expected):
    assert set(choices(level, position(hand, total, rules=rules), 3)) == {move(expected)}


def test_the_expert_never_gives_up_its_last_token_to_keep_a_card():
    assert set(choices("expert", position("9H KS QD", 32, tokens=(1, 9)), 1)) == {move("9H")}


def test_the_expert_uses_a_jack_to_play_twice():
    assert set(choices("expert", position("JH KS 5D", 84, tokens=(5, 5)), 1)) == {move("JH")}


def test_the_expert_counts_the_cards_played():
    def rating_of_leaving_28(played):
        return rate(view_of(position("8H 9S KD", 20, played=cards(played)), 0))[move("8H")]

    assert rating_of_leaving_28("5C 5D 5H 5S") > rating_of_leaving_28("6C 6D 6H 6S") + 0.1


@pytest.mark.parametrize("level", EVERY_LEVEL)
def test_a_last_card_with_no_pile_can_be_played(level):
    state = position("5H", 10, rules=replace(MILESTONES, manual_draw=True), draw_pile=())
    assert set(choices(level, state, 1)) == {move("5H")}


@every_rule_set
@pytest.mark.parametrize("players", range(2, 7))
def test_no_choice_depends_on_hidden_cards(rules, players):
    rng = random.Random(players)
    for state, *_ in islice(random_game(rules, players, seed=players), 0, 60, 5):
        other = with_secrets_shuffled(state, state.turn, rng)
        for level in EVERY_LEVEL:
            chosen = choose(level, view_of(state, state.turn), random.Random(1))
            assert chosen in moves_of(rules, state.hands[state.turn])
            assert chosen == choose(level, view_of(other, state.turn), random.Random(1))


@every_rule_set
def test_a_prospect_is_what_the_engine_goes_on_to_do(rules):
    for seed in range(10):
        for before, chosen, after, events in random_game(rules, 2 + seed % 5, seed):
            prospect, played = prospect_of(view_of(before, before.turn), chosen), events[0]
            assert isinstance(played, Played)
            assert prospect.tokens == played.tokens[before.turn]
            if after.round == before.round and after.winner is None and prospect.tokens:
                seat, order = before.turn, []
                while (seat := next_seat(after.tokens, seat, after.direction)) != before.turn:
                    order.append(seat)
                assert prospect.rivals == tuple(after.tokens[seat] for seat in order)
                assert [*order, before.turn][prospect.steps - 1] == after.turn


def test_the_odds_of_a_hand_match_a_count_of_every_hand():
    groups = [2, 0, 3, 1, 2]
    deck = [group for group, count in enumerate(groups) for _ in range(count)]
    firsts = Counter(map(min, combinations(deck, 3)))
    assert first_held(groups, 3) == pytest.approx([firsts[n] / firsts.total() for n in range(5)])


@pytest.mark.parametrize(
    ("rules", "stronger", "weaker", "games"),
    [
        *((rules, "careful", "random", 40) for rules in ALL_RULES),
        *((rules, "sharp", "careful", 60) for rules in ALL_RULES),
        (MILESTONES, "expert", "careful", 20),
        (PRESETS["actions"], "careful", "random", 40),
        (PRESETS["actions"], "sharp", "careful", 60),
        (PRESETS["actions"], "expert", "careful", 20),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_a_higher_level_wins_more(rules, stronger, weaker, games):
    match = Contest(rules, (stronger, weaker), rules.tokens, seed=1)
    wins = sum(play(match, number).winner == 0 for number in range(games))
    assert wilson_interval(wins, games)[0] > 0.5
