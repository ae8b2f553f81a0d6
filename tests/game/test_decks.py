"""The action deck's rules, and hands that hold equal cards."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from tests.game.positions import ACTIONS, MILESTONES, TWO_PACKS, cards, move, only
from voice99 import bots
from voice99.bots.chart import chart_of
from voice99.game import DECK, Card, Position, apply, new_game, preview, view_of
from voice99.game.cards import ALL_RANK_NAMES
from voice99.game.events import Played, Stuck
from voice99.game.validation import BadRulesError, check_rules


def dealt(hand, total=0, players=3, rules=ACTIONS):
    return new_game(rules, players, 3, 1, Position(cards(hand), total))


def test_there_are_four_each_of_fifteen_cards_with_no_suit():
    assert list(Counter(ACTIONS.deck).values()) == [4] * 15
    assert not any(card.suit for card in ACTIONS.deck)


@pytest.mark.parametrize(
    ("card", "before", "after"),
    [
        *((str(number), 50, 50 + number) for number in range(1, 10)),
        *(("+", 89, 99), ("-", 54, 44), ("-", 4, 0), ("N", 12, 99), ("N", 99, 99), ("3", 30, 33)),
        *((card, 99, 99) for card in "PRS"),
    ],
)
def test_what_each_card_makes_at_no_cost(card, before, after):
    outcome = preview(ACTIONS, before, move(card))
    assert (outcome.total, outcome.cause) == (after, None)


@pytest.mark.parametrize(
    ("card", "players", "turn", "direction"),
    [("P", 3, 1, 1), ("R", 3, 2, -1), ("R", 2, 1, 1), ("S", 3, 2, 1), ("S", 2, 0, 1)],
)
def test_who_plays_next(card, players, turn, direction):
    game, _ = apply(dealt("P R S", players=players)[0], move(card))
    assert (game.turn, game.direction) == (turn, direction)


def test_going_over_and_being_stuck_each_cost_a_token_and_end_the_round():
    over, _ = apply(dealt("5 P 9", 95)[0], move("5"))
    stuck, events = dealt("5 5 9", 95)
    assert only(Stuck, events).seat == 0
    assert (over.tokens, over.round) == (stuck.tokens, stuck.round) == ((2, 3, 3), 2)


def test_the_discards_refill_an_empty_pile():
    game, _ = dealt("5 5 5")
    game, events = apply(game._replace(draw_pile=(), played=game.draw_pile), move("5"))
    assert only(Played, events).reshuffled
    assert (len(game.hands[0]), len(game.draw_pile), game.played) == (3, 50, ("5",))


@pytest.mark.parametrize(("rules", "card"), [(ACTIONS, "5"), (TWO_PACKS, "5H"), (TWO_PACKS, "X")])
def test_only_one_of_two_equal_cards_is_played(rules, card):
    game, _ = dealt(f"{card} {card}", rules=rules)
    after, _ = apply(game, move(card), draws=False)
    assert after.hands[0] == (card,)
    assert Counter(sum(game.hands, game.draw_pile)) == Counter(rules.deck)


def test_a_bot_counts_each_equal_card():
    chart = chart_of(ACTIONS)
    unseen = chart.unseen(cards("N N N 5"))
    assert [unseen[chart.kind[card]] for card in cards("N 5 P")] == [1, 3, 4]


@pytest.mark.parametrize("rules", [ACTIONS, TWO_PACKS], ids=lambda rules: rules.name)
@pytest.mark.parametrize("level", bots.LEVELS)
def test_bots_finish_a_game(rules, level):
    game, rng = new_game(rules, 3, 2, 5)[0], random.Random(1)
    for _ in range(1000):
        if game.winner is None:
            game, _ = apply(game, bots.choose(level, view_of(game, game.turn), rng))
    assert game.winner is not None


def test_a_hand_can_be_heard_in_only_one_way():
    """No name begins another, so a list of them needs no pauses to be told apart."""
    names = [name.replace("-", " ") + " " for name in ALL_RANK_NAMES.values()]
    assert [pair for pair in permutations(names, 2) if pair[0].startswith(pair[1])] == []


@pytest.mark.parametrize(
    ("text", "card"),
    [("Minus-Ten", "-"), ("+10", "+"), ("99", "N"), ("five", "5"), ("s", "S"), ("10s", "TS")],
)
def test_a_card_is_read_by_its_name(text, card):
    assert Card.read(text) == card


@pytest.mark.parametrize(
    ("deck", "field"),
    [(DECK[:19], "deck"), (DECK * 3, "deck"), (list(DECK), "deck"), (ACTIONS.deck, "effects")],
    ids=["small", "large", "list", "no effects"],
)
def test_a_deck_that_cannot_be_played_is_refused(deck, field):
    with pytest.raises(BadRulesError) as refusal:
        check_rules(replace(MILESTONES, deck=deck))
    assert refusal.value.field == field
