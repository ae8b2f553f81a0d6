"""Whose turn it is, who is out, and how rounds and games begin and end."""

from dataclasses import replace

import pytest

from tests.game.positions import CLASSIC, MILESTONES, NUGGETS, cards, move, only, position
from voice99.game import DECK, IllegalMoveError, Position, apply, draw, forfeit, new_game, view_of
from voice99.game.events import Dealt, Drew, Played, RoundBegan, Stuck, Won


def after(state, *plays, draws=True):
    for play in plays:
        state, _ = apply(state, move(play), draws=draws)
    return state


def test_a_game_starts_at_0_with_seat_0_clockwise():
    state, _ = new_game(MILESTONES, 4, 7, seed=1)
    assert (state.total, state.turn, state.direction, state.round) == (0, 0, 1, 1)
    assert state.tokens == (7, 7, 7, 7)
    assert [len(hand) for hand in state.hands] == [3, 3, 3, 3]


@pytest.mark.parametrize(("players", "tokens"), [(1, 5), (7, 5), (2, 0)])
def test_an_impossible_table_is_refused(players, tokens):
    with pytest.raises(ValueError, match="2 to 6"):
        new_game(MILESTONES, players, tokens, seed=1)


def test_a_chosen_start_is_dealt_from_the_one_deck():
    state, _ = new_game(MILESTONES, 3, 5, 1, Position(cards("5H AS TD"), 28))
    assert (state.hands[0], state.total) == (cards("5H AS TD"), 28)
    assert sorted(sum(state.hands, state.draw_pile)) == sorted(DECK)


def test_a_turn_plays_one_card_and_draws_one():
    before = position("5H 6H 7H")
    state = after(before, "6H")
    assert state.hands[0] == (*cards("5H 7H"), before.draw_pile[0])
    assert (state.draw_pile, state.played, state.turn) == (before.draw_pile[1:], cards("6H"), 1)


def test_an_empty_pile_is_not_refilled():
    state = after(position("5H 6H 7H", draw_pile=(), played=cards("3C 3D")), "6H")
    assert (state.hands[0], state.draw_pile) == (cards("5H 7H"), ())


@pytest.mark.parametrize("play", ["6H", "5S", "AS", "AS 10", "5H 5", "TD 1"])
def test_a_card_not_held_or_a_wrong_choice_is_illegal(play):
    with pytest.raises(IllegalMoveError):
        after(position("5H AS TD"), play)


@pytest.mark.parametrize(
    ("rules", "total", "play", "tokens", "turn", "direction"),
    [
        (MILESTONES, 0, "4H", (5, 5, 5), 2, -1),
        (MILESTONES, 0, "4H", (5, 5), 1, 1),
        (MILESTONES, 0, "4H", (5, 0, 5), 2, 1),
        (NUGGETS, 0, "4H", (3, 3, 3), 2, -1),
        (NUGGETS, 0, "4H", (3, 3), 1, -1),
        (CLASSIC, 0, "4H", (3, 3, 3), 2, -1),
        (MILESTONES, 0, "JH", (5, 5, 5), 2, 1),
        (MILESTONES, 0, "JH", (5, 5), 0, 1),
        (MILESTONES, 0, "JH", (5, 0, 5, 5), 3, 1),
        (NUGGETS, 0, "JH", (3, 3, 3), 1, 1),
        # Who is out is settled before the reverse or the skip.
        (MILESTONES, 29, "4H", (5, 1, 5), 2, 1),
        (MILESTONES, 30, "4H", (1, 5, 5), 1, 1),
        (MILESTONES, 30, "4H", (1, 5, 5, 5), 3, -1),
        (MILESTONES, 23, "JH", (5, 1, 5, 5), 3, 1),
        (MILESTONES, 25, "JH", (1, 5, 5), 2, 1),
        # A card that ends the round does neither.
        (MILESTONES, 95, "4H", (5, 5, 5), 1, 1),
        (MILESTONES, 96, "4H", (5, 5, 5), 1, 1),
        (MILESTONES, 89, "JH", (5, 5, 5), 1, 1),
        (MILESTONES, 90, "JH", (5, 5, 5), 1, 1),
        (MILESTONES, 89, "JH", (5, 2, 5), 2, 1),
    ],
)
def test_who_plays_next(rules, total, play, tokens, turn, direction):
    state = after(position(play, total, rules=rules, tokens=tokens), play)
    assert (state.turn, state.direction) == (turn, direction)


def test_two_turns_running_have_different_ids():
    before = position("JH 5H", tokens=(5, 5))
    assert after(before, "JH").turn_id != before.turn_id


def test_the_direction_carries_over_to_a_fresh_round():
    state = after(position("KH", 95, tokens=(5, 5, 5, 5), direction=-1), "KH")
    assert (state.round, state.turn, state.direction) == (2, 3, -1)
    assert (state.total, state.played, len(state.draw_pile)) == (0, (), 40)


def test_each_round_is_shuffled_afresh():
    first, _ = new_game(MILESTONES, 2, 5, 1, Position(total=98))
    second = after(first._replace(hands=(cards("KH"), ())), "KH")
    assert second.hands != first.hands


def test_a_milestone_counts_again_once_the_total_has_dropped():
    state = after(position("5H", 28, "TH", "KH"), "5H", "TH -10", "KH")
    assert (state.total, state.tokens) == (33, (4, 3, 4))


def test_a_player_is_out_at_once_and_the_round_goes_on():
    state = after(position("5H", 28, tokens=(5, 1, 5)), "5H")
    assert (state.tokens, state.round, state.total, state.turn) == ((5, 0, 4), 1, 33, 2)
    assert view_of(state, 1).hand == ()


def test_tokens_stop_at_0_and_a_seat_that_is_out_is_dealt_nothing():
    state, events = apply(position("KH", 95, tokens=(1, 5, 5)), move("KH"))
    assert (state.tokens, state.pot, only(Played, events).lost) == ((0, 5, 5), 1, (1, 0, 0))
    assert [event.seat for event in events if isinstance(event, Dealt)] == [1, 2]


@pytest.mark.parametrize(
    ("play", "tokens", "winner"), [("5H", (1, 1, 1), 0), ("6H", (1, 0, 4), 2), ("6H", (1, 1), 1)]
)
def test_the_last_player_with_tokens_wins_even_in_mid_round(play, tokens, winner):
    state, events = apply(position("5H 6H 7H", 28, tokens=tokens), move(play))
    assert (state.winner, events[-1]) == (winner, Won(winner))
    with pytest.raises(IllegalMoveError, match="over"):
        after(state, "7H")


def test_in_milestones_a_player_with_no_safe_play_must_still_play():
    state = after(position("9H", 95, "KH QH"), "9H")
    assert (state.turn, state.round, state.tokens) == (1, 1, (5, 5, 5))


def test_in_nuggets_a_player_with_no_safe_play_is_stuck():
    before = position("KS", 10, "KH AH 2H", rules=NUGGETS, tokens=(3, 3, 3))
    state, events = apply(before, move("KS"))
    assert only(Stuck, events) == Stuck(1, 99, False, (0, 1, 0), (3, 2, 3))
    assert (state.round, state.turn, state.pot) == (2, 2, 1)


def test_an_aces_low_value_saves_a_player_from_being_stuck():
    state = after(position("9H", 98, "KH AH", rules=NUGGETS), "9H")
    assert (state.turn, state.round) == (1, 1)


def test_no_cards_on_ones_turn_costs_three_and_ends_the_round():
    state, events = apply(position("5H", 0, "", draw_pile=()), move("5H"))
    assert only(Stuck, events).empty_hand
    assert (state.tokens, only(RoundBegan, events).first) == ((5, 2, 5), 2)


class TestManualDraw:
    START = position("3H 5H 6H", 0, "9C 9D 9H", rules=replace(MILESTONES, manual_draw=True))
    START = START._replace(tokens=(5, 5, 0))

    def test_the_card_comes_when_asked_for_and_only_once(self):
        state = after(self.START, "3H", draws=False)
        assert (len(state.hands[0]), view_of(state, 0).may_draw) == (2, True)
        state, events = draw(state, 0)
        assert events == [Drew(0, self.START.draw_pile[0], asked=True)]
        assert (len(state.hands[0]), view_of(state, 0).may_draw) == (3, False)
        with pytest.raises(IllegalMoveError):
            draw(state, 0)

    def test_a_missed_card_is_gone_for_the_round(self):
        state, _ = draw(after(self.START, "3H", "9C", "5H", draws=False), 0)
        assert (len(state.hands[0]), view_of(state, 0).may_draw) == (2, False)

    def test_never_drawing_ends_in_the_empty_hand_penalty(self):
        state = after(self.START, "3H", "9C", "5H", "9D", "6H", "9H", draws=False)
        assert (state.tokens, state.round, len(state.hands[0])) == ((2, 5, 0), 2, 3)
        assert not view_of(state, 0).may_draw

    def test_the_last_card_of_the_pile_goes_to_whoever_asks_first(self):
        state = self.START._replace(draw_pile=cards("KH"))
        state, _ = draw(after(state, "3H", "9C", draws=False), 1)
        with pytest.raises(IllegalMoveError):
            draw(state, 0)


class TestForfeit:
    def test_on_turn_the_next_player_carries_on(self):
        before = position("5H", 40)
        state, _ = forfeit(before, 0)
        assert (state.tokens, state.pot, state.total, state.turn) == ((0, 5, 5), 5, 40, 1)
        assert state.turn_id != before.turn_id

    def test_off_turn_the_turn_stands(self):
        before = position("5H", 40)
        state, _ = forfeit(before, 1)
        assert (state.turn, state.turn_id) == (0, before.turn_id)
        assert after(state, "5H").turn == 2

    @pytest.mark.parametrize("seat", [0, 1])
    def test_the_last_one_left_wins(self, seat):
        state, events = forfeit(position("5H", tokens=(5, 5)), seat)
        assert (state.winner, events[-1]) == (1 - seat, Won(1 - seat))

    def test_the_next_player_may_be_stuck(self):
        _, events = forfeit(position("9H", 99, "KH", rules=NUGGETS), 0)
        assert only(Stuck, events).seat == 1

    def test_a_seat_that_is_out_cannot_forfeit(self):
        with pytest.raises(IllegalMoveError):
            forfeit(position("5H", tokens=(5, 0, 5)), 1)
