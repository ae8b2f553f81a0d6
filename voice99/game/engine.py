"""Plays the game. Each function takes a state, and gives the next state and what happened."""

import random
from typing import NamedTuple

from voice99.game.cards import Card, without
from voice99.game.events import Dealt, Drew, Event, Forfeited, Played, RoundBegan, Stuck, Won
from voice99.game.moves import Move, charge, handover_of, moves_of, preview, safe_moves
from voice99.game.rules import MOST_RECYCLED, PLAYER_COUNTS, Rules, crowding
from voice99.game.state import State, hand_on, next_seat

Step = tuple[State, list[Event]]


class IllegalMoveError(ValueError):
    """The rules do not allow this move now."""


class Position(NamedTuple):
    """A chosen start for the first round. Everything else is dealt as usual."""

    hand: tuple[Card, ...] = ()  # seat 0's hand
    total: int = 0  # if this is not 0, no card is turned up


def new_game(
    rules: Rules, players: int, tokens: int, seed: int, position: Position | None = None
) -> Step:
    """Deal a game in which seat 0 starts. The same `seed` gives the same deals."""
    if players not in PLAYER_COUNTS or tokens < 1:
        raise ValueError("a game needs 2 to 6 players, each with a token")
    if problem := crowding(rules, players):
        raise ValueError(problem)
    events: list[Event] = []
    state = State(rules, seed, (tokens,) * players, hands=(), draw_pile=())
    state = _deal(state, 0, events, position or Position())
    return _settle(state, events), events


def apply(state: State, move: Move, *, draws: bool = True) -> Step:
    """Play `move` for the seat on turn, or raise `IllegalMoveError`.

    If `draws` is false, the player gets no new card until `draw`, unless they play again at once.
    """
    rules, seat = state.rules, state.turn
    if state.winner is not None:
        raise IllegalMoveError("the game is over")
    if move.card not in state.hands[seat] or move not in moves_of(rules, (move.card,)):
        raise IllegalMoveError(f"seat {seat} cannot play {move}")

    outcome = preview(rules, state.total, move)
    tokens, lost = charge(state.tokens, seat, outcome.own_cost, outcome.others_cost)
    goes_on = tokens.count(0) < len(tokens) - 1 and not outcome.ends_round
    stays_in, paid = tokens[seat] > 0, sum(lost)
    handover = handover_of(rules, move, outcome, tokens, state.plays_twice and stays_in)
    direction, skipped, turn = hand_on(tokens, seat, state.direction, handover)
    again, twice = stays_in and not handover.steps, turn if handover.twice else None

    hand = tuple(without(state.hands[seat], [move.card]))
    draw_pile, played, recycled = state.draw_pile, state.played, 0 if paid else state.recycled
    owed_draw = tuple([other for other in state.owed_draw if other != seat])
    # The pile must hold a card for this player, and one for each who has yet to ask for theirs.
    reshuffled = False
    if rules.reshuffle and goes_on and len(draw_pile) <= len(owed_draw):
        reshuffled = bool(played) and recycled < MOST_RECYCLED
    if reshuffled:
        discards = list(played)
        random.Random(f"{state.seed}/{state.round}/{state.pot}/{state.recycled}").shuffle(discards)
        draw_pile, played, recycled = (*draw_pile, *discards), (), recycled + len(played)

    turns = (handover.reverses, skipped, again, twice)
    events: list[Event] = [
        Played(seat, move, state.total, outcome, lost, tokens, *turns, reshuffled)
    ]
    if goes_on and stays_in and draw_pile:
        if draws or again:
            events.append(Drew(seat, draw_pile[0]))
            hand, draw_pile = (*hand, draw_pile[0]), draw_pile[1:]
        else:
            owed_draw += (seat,)

    state = state._replace(
        tokens=tokens,
        hands=hands_with(state, seat, hand),
        draw_pile=draw_pile,
        played=(*played, move.card),
        total=outcome.standing,
        turn=turn,
        turn_id=state.turn_id + 1,
        direction=direction,
        pot=state.pot + paid,
        owed_draw=owed_draw,
        plays_twice=handover.twice,
        recycled=recycled,
    )
    if not goes_on:
        state = _end_round(state, seat, events)
    return _settle(state, events), events


def draw(state: State, seat: int) -> Step:
    """Give `seat` the card that it is owed under manual draw."""
    owed = seat in state.owed_draw and state.tokens[seat] and state.winner is None
    if not owed or not state.draw_pile:
        raise IllegalMoveError(f"seat {seat} has no card to draw")
    card = state.draw_pile[0]
    state = state._replace(
        hands=hands_with(state, seat, (*state.hands[seat], card)),
        draw_pile=state.draw_pile[1:],
        owed_draw=tuple(other for other in state.owed_draw if other != seat),
    )
    return state, [Drew(seat, card, asked=True)]


def forfeit(state: State, seat: int) -> Step:
    """Put `seat` out at once. The round goes on without it."""
    if state.winner is not None or not state.tokens[seat]:
        raise IllegalMoveError(f"seat {seat} is not playing")
    tokens, lost = charge(state.tokens, seat, state.tokens[seat], 0)
    events: list[Event] = [Forfeited(seat, tokens)]
    state = state._replace(tokens=tokens, pot=state.pot + sum(lost))
    if state.turn == seat:
        turn = next_seat(tokens, seat, state.direction)
        state = state._replace(turn=turn, turn_id=state.turn_id + 1, plays_twice=False)
    if tokens.count(0) == len(tokens) - 1:
        state = _end_round(state, seat, events)
    return _settle(state, events), events


def _settle(state: State, events: list[Event]) -> State:
    """Charge each player in turn who has no play, until someone has one or has won."""
    rules = state.rules
    while state.winner is None:
        seat, hand = state.turn, state.hands[state.turn]
        if hand and (rules.must_play or safe_moves(rules, state.total, hand)):
            break
        cost = rules.over_cost if hand else rules.empty_hand_cost
        tokens, lost = charge(state.tokens, seat, cost, 0)
        events.append(Stuck(seat, state.total, not hand, lost, tokens))
        state = state._replace(tokens=tokens, pot=state.pot + sum(lost), turn_id=state.turn_id + 1)
        if hand and rules.play_on and tokens.count(0) < len(tokens) - 1:
            turn = next_seat(tokens, seat, state.direction)
            state = state._replace(turn=turn, plays_twice=False, recycled=0)
        else:
            state = _end_round(state, seat, events)
    return state


def _end_round(state: State, last_seat: int, events: list[Event]) -> State:
    following = next_seat(state.tokens, last_seat, state.direction)
    if state.tokens.count(0) == len(state.tokens) - 1:
        events.append(Won(following))
        return state._replace(winner=following)
    return _deal(state, following, events, Position())


def _deal(state: State, first: int, events: list[Event], position: Position) -> State:
    number = state.round + 1
    deck = without(state.rules.deck, position.hand)
    random.Random(f"{state.seed}/{number}").shuffle(deck)
    hands = [position.hand] if position.hand else []
    for tokens in state.tokens[len(hands) :]:
        hands.append(tuple(deck.pop() for _ in range(state.rules.hand_size if tokens else 0)))
    total, turned_up = position.total, None
    if state.rules.turn_up and not total:
        total, turned_up = _turn_up(state.rules, deck)
    events.append(RoundBegan(number, total, first, state.direction, state.tokens, turned_up))
    events += [Dealt(seat, hand) for seat, hand in enumerate(hands) if hand]
    return state._replace(
        hands=tuple(hands),
        draw_pile=tuple(deck),
        played=(turned_up,) if turned_up else (),
        total=total,
        turn=first,
        round=number,
        owed_draw=(),
        plays_twice=False,
        recycled=0,
    )


def opening_total(rules: Rules, card: Card) -> int | None:
    """The total when `card` is turned up, or None if it would cost tokens and so is not used."""
    outcome = preview(rules, 0, moves_of(rules, (card,))[0])
    return None if outcome.cause else outcome.total


def _turn_up(rules: Rules, deck: list[Card]) -> tuple[int, Card | None]:
    """Take the first card that may start the round out of `deck`, and give the total with it."""
    for card in reversed(deck):
        if (total := opening_total(rules, card)) is not None:
            deck.remove(card)
            return total, card
    return 0, None


def hands_with(state: State, seat: int, hand: tuple[Card, ...]) -> tuple[tuple[Card, ...], ...]:
    """Everyone's hands, with `hand` in place of that seat's."""
    return (*state.hands[:seat], hand, *state.hands[seat + 1 :])
