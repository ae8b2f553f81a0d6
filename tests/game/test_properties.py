"""What holds at every step of seeded games, under every preset and a set of house rules."""

import random
from itertools import islice

import pytest

from tests.game.positions import (
    ACTIONS,
    ALL_RULES,
    TWO_PACKS,
    only,
    random_game,
    with_secrets_shuffled,
)
from voice99.game import apply, preview, view_of
from voice99.game.events import Dealt, Drew, Played, RoundBegan, seen_by

TOKENS = 3


@pytest.fixture(
    scope="module",
    params=[
        (rules, players) for rules in (*ALL_RULES, ACTIONS, TWO_PACKS) for players in range(2, 7)
    ],
    ids=lambda table: f"{table[0].name}-{table[1]}",
)
def games(request):
    rules, players = request.param
    # Each round costs a token and has no more plays than there are cards.
    longest = players * TOKENS * len(rules.deck)
    return [list(islice(random_game(rules, players, seed, TOKENS), longest)) for seed in range(8)]


@pytest.fixture
def steps(games):
    return [step for game in games for step in game]


def test_every_game_ends_with_one_player_left(games):
    for *_, (_, _, last, _) in games:
        assert [seat for seat, held in enumerate(last.tokens) if held] == [last.winner]


def test_no_card_is_ever_lost_or_copied(steps):
    deck = sorted(steps[0][0].rules.deck)
    for _, _, state, _ in steps:
        assert sorted(sum(state.hands, state.draw_pile + state.played)) == deck


def test_tokens_only_move_to_the_pot(steps):
    for before, _, after, _ in steps:
        assert sum(after.tokens) + after.pot == TOKENS * len(after.tokens)
        assert all(0 <= now <= then for now, then in zip(after.tokens, before.tokens, strict=True))


def test_the_turn_is_new_and_belongs_to_a_player_who_can_play(steps):
    for before, _, after, _ in steps:
        assert after.turn_id > before.turn_id
        assert after.winner is not None or (after.tokens[after.turn] and after.hands[after.turn])


def test_a_preview_equals_the_play(steps):
    for before, move, after, events in steps:
        outcome, played = preview(before.rules, before.total, move), only(Played, events)
        assert played.outcome == outcome
        assert played.tokens == tuple(
            max(held - (outcome.own_cost if seat == before.turn else outcome.others_cost), 0)
            for seat, held in enumerate(before.tokens)
        )
        if after.round == before.round:
            assert after.total == outcome.total
            assert after.winner is not None or not outcome.ends_round


def test_a_view_does_not_depend_on_hidden_cards(steps):
    rng = random.Random(1)
    for state, *_ in steps[::3]:
        seat = rng.choice([None, *range(len(state.tokens))])
        assert view_of(with_secrets_shuffled(state, seat, rng), seat) == view_of(state, seat)


def test_a_seats_events_do_not_depend_on_hidden_cards(steps):
    rng = random.Random(2)
    for state, move, _, events in steps[::3]:
        seat = rng.choice([None, *(s for s in range(len(state.tokens)) if s != state.turn)])
        other = with_secrets_shuffled(state, seat, rng)._replace(seed=state.seed)
        # The card played is public, so it goes back to the hand that it came from.
        stand_in = other.hands[state.turn][0]
        swap = {move.card: stand_in, stand_in: move.card}
        other = other._replace(
            hands=tuple(tuple(swap.get(card, card) for card in hand) for hand in other.hands),
            draw_pile=tuple(swap.get(card, card) for card in other.draw_pile),
        )
        # In the open, a player who can't play is stuck: that alone shows what a hand holds.
        if state.rules.must_play or only(Played, events).outcome.total < 90:
            assert seen_by(seat, apply(other, move)[1]) == seen_by(seat, events)


def test_a_seat_hears_of_its_own_cards_and_no_others(steps):
    for _, _, after, events in steps:
        heard = [event for event in seen_by(0, events) if isinstance(event, Dealt | Drew)]
        assert {event.seat for event in heard} <= {0}
        if after.tokens[0] and any(isinstance(event, RoundBegan) for event in events):
            assert heard[-1] == Dealt(0, after.hands[0])
