"""The whole of a game, secrets included, and the part of it that one seat may see."""

from typing import NamedTuple

from voice99.game.cards import Card
from voice99.game.moves import Move, charge, handover_of, preview
from voice99.game.rules import Handover, Rules


class State(NamedTuple):
    """A game at one moment, with every hand and the draw pile. Give players a `View` instead."""

    rules: Rules
    seed: int  # decides every shuffle
    tokens: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    played: tuple[Card, ...] = ()  # the cards played in this round, since any reshuffle
    total: int = 0
    turn: int = 0  # the seat to play
    turn_id: int = 0  # never repeats, even when a Jack gives one seat two turns running
    direction: int = 1  # 1 is clockwise
    round: int = 0
    pot: int = 0
    owed_draw: tuple[int, ...] = ()  # seats that have played and not yet asked for their card
    winner: int | None = None
    plays_twice: bool = False  # the seat on turn has another play to make after this one
    recycled: int = 0  # cards shuffled back since the deal, or since anyone last paid


class View(NamedTuple):
    """All that one seat may know of a game: its own hand, and what is public."""

    rules: Rules
    seat: int | None  # None for a spectator
    hand: tuple[Card, ...]
    tokens: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    draw_pile_size: int
    played: tuple[Card, ...]
    total: int
    turn: int
    turn_id: int
    direction: int
    round: int
    pot: int
    may_draw: bool
    winner: int | None
    plays_twice: bool = False  # the seat on turn has another play to make after this one

    @property
    def my_turn(self) -> bool:
        """Whether this seat is to play, in a game that is not over."""
        return self.winner is None and self.turn == self.seat

    def is_put_out_by(self, cost: int) -> bool:
        """Whether this seat is still in, and would lose its last token to `cost`."""
        return self.seat is not None and 0 < self.tokens[self.seat] <= cost


def view_of(state: State, seat: int | None) -> View:
    """What `seat` may see of `state`. None gives a spectator's view."""
    playing = seat is not None and state.tokens[seat] > 0
    return View(
        rules=state.rules,
        seat=seat,
        hand=state.hands[seat] if seat is not None and playing else (),
        tokens=state.tokens,
        hand_sizes=tuple(map(len, state.hands)),
        draw_pile_size=len(state.draw_pile),
        played=state.played,
        total=state.total,
        turn=state.turn,
        turn_id=state.turn_id,
        direction=state.direction,
        round=state.round,
        pot=state.pot,
        may_draw=playing and seat in state.owed_draw and bool(state.draw_pile),
        winner=state.winner,
        plays_twice=state.plays_twice,
    )


def handover_in(view: View, move: Move) -> Handover:
    """How the turn would move on if the holder of `view` played `move`."""
    seat, outcome = view.seat or 0, preview(view.rules, view.total, move)
    tokens, _ = charge(view.tokens, seat, outcome.own_cost, outcome.others_cost)
    first_of_two = view.my_turn and view.plays_twice and tokens[seat] > 0
    return handover_of(view.rules, move, outcome, tokens, first_of_two)


def hand_on(
    tokens: tuple[int, ...], seat: int, direction: int, handover: Handover
) -> tuple[int, int | None, int]:
    """The direction after a play by `seat`, any seat that is skipped, and the seat to play."""
    direction, skipped = -direction if handover.reverses else direction, None
    # A player who is out can't keep the turn.
    for step in range(handover.steps or not tokens[seat]):
        skipped, seat = seat if step else None, next_seat(tokens, seat, direction)
    return direction, skipped, seat


def next_seat(tokens: tuple[int, ...], seat: int, direction: int) -> int:
    """The first player still in after `seat`."""
    while True:
        seat = (seat + direction) % len(tokens)
        if tokens[seat]:
            return seat
