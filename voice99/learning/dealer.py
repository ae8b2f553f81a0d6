"""Stacks the deck and steers the bots, so that each learner meets the sums that they need.

It only chooses among unseen cards and legal plays. So the engine and the record see an ordinary
game, and the same seed with the same progress and answers gives the same game.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from voice99.game import Card, Move, State, preview
from voice99.game.cards import RANKS, SUITS, without
from voice99.game.engine import hands_with
from voice99.game.events import Dealt, Event, RoundBegan
from voice99.game.moves import safe_moves
from voice99.game.state import next_seat
from voice99.learning.levels import LEVEL_BRINGING, STARTS, kind_of, level_of
from voice99.player.progress import Progress, SumKind

Learners = Sequence[Progress]  # by seat. The bots sit after the learners

# A learner who has missed more than 2 of the last 12 sums is given easy ones for a while.
_WINDOW, _MISSES_ALLOWED = 12, 2
# A sum is worth from 0 to 1 to a learner. These are added to that worth.
_NEW_TO_THE_LEVEL = 0.5
_NEAR_THE_LEVEL = 0.5  # new to this level or the last, if several others move the total
_WEAK = 1  # missed more than once lately, which matters more than being new
_NOT_ASKED = -1.5
_RANK_HELD_ALREADY = -0.15
_CHANCE = 0.1  # at most this much is added at random, for variety
_MOST_HEAD_START = 9  # more learners may start a round higher, but any first card must be safe
# A team has several players who may get stuck, so its opponent is dealt cards that are hard to fit.
_AGAINST_A_TEAM = "789"


def redealt(game: State, events: Iterable[Event], learners: Learners) -> tuple[State, list[Event]]:
    """The round that has just been dealt, and its events, with a total and hands that suit."""
    pile, chance = without(game.rules.deck, game.played), _chance(game)
    chance.shuffle(pile)
    total = STARTS[game.rules.name] + chance.randint(0, min(3 * len(learners), _MOST_HEAD_START))
    sizes = [len(hand) for hand in game.hands]
    game = game._replace(hands=((),) * len(sizes), draw_pile=tuple(pile), total=total)
    for place in range(max(sizes)):
        for seat in (seat for seat, size in enumerate(sizes) if size > place):
            card = _card_for(game, seat, learners)
            hands = hands_with(game, seat, (*game.hands[seat], card))
            game = game._replace(hands=hands, draw_pile=_without(game.draw_pile, card))
    events = [replace(e, total=total) if isinstance(e, RoundBegan) else e for e in events]
    return game, [
        replace(e, hand=game.hands[e.seat]) if isinstance(e, Dealt) else e for e in events
    ]


def stacked(game: State, move: Move, learners: Learners) -> State:
    """`game` with the card on top that the seat on turn should draw after `move`."""
    if not game.draw_pile:
        return game
    seat, total = game.turn, preview(game.rules, game.total, move).total
    hands = hands_with(game, seat, _without(game.hands[seat], move.card))
    after = game._replace(hands=hands, total=total, turn=_after(game, seat))
    card = _card_for(after, seat, learners)
    return game._replace(draw_pile=(card, *_without(game.draw_pile, card)))


def steered(game: State, learners: Learners) -> Move | None:
    """The play for the bot on turn that leaves the next learner the best sums.

    None once a nugget is at stake, because then the bot must choose without seeing anyone's hand.
    """
    seat, rules = _after(game, game.turn), game.rules
    moves = safe_moves(rules, game.total, game.hands[game.turn])
    totals = {move: preview(rules, game.total, move).total for move in moves}
    if seat >= len(learners) or not moves:
        return None
    hand, chance = game.hands[seat], _chance(game)
    if not all(safe_moves(rules, total, hand) for total in totals.values()):
        return None
    worths = {move: _mean(_worths(game, totals[move], hand, learners[seat])) for move in moves}
    return max(moves, key=lambda move: worths[move] + chance.random() * _CHANCE)


def _worth(progress: Progress, kind: SumKind) -> float:
    """Sums that the learner gets wrong are worth most, unless they have missed too many lately."""
    latest = progress.skill(kind).latest
    chance_right = (sum(latest) + 1) / (len(latest) + 1.5)
    if sum(not mark.right for mark in progress.recent[-_WINDOW:]) > _MISSES_ALLOWED:
        return chance_right
    is_new, is_weak = kind in level_of(progress).brings, latest.count(False) > 1
    return 1 - chance_right + _NEW_TO_THE_LEVEL * is_new + _WEAK * is_weak


def _card_for(game: State, seat: int, learners: Learners) -> Card:
    """The card in the draw pile that `seat` should get. For a learner, it makes the best sums."""
    hand, chance, is_learner = game.hands[seat], _chance(game), seat < len(learners)
    bots_ranks = _AGAINST_A_TEAM if learners[1:] else level_of(learners[0]).ranks.replace("T", "")
    ranks = level_of(learners[seat]).ranks if is_learner else bots_ranks
    if sum(card.rank == "T" for card in game.draw_pile) < len(SUITS):
        ranks = ranks.replace("T", "")  # tens take away, so a second would make the round drag
    one_of_each = {card.rank: card for card in game.draw_pile if card.rank in ranks}
    if not one_of_each:
        return min(game.draw_pile, key=lambda card: RANKS.index(card.rank))
    follows_a_bot = next_seat(game.tokens, seat, -game.direction) >= len(learners)
    is_steered = game.turn != seat and follows_a_bot
    totals = _totals_met(game, seat) if is_learner else []
    held = {total: _worths(game, total, hand, learners[seat]) for total in totals}

    def merit(card: Card) -> float:
        worths = [_mean(held[t] + _worths(game, t, [card], learners[seat])) for t in totals]
        expected = max(worths) if is_steered and worths else _mean(worths)
        is_held = any(each.rank == card.rank for each in hand)
        return expected + _RANK_HELD_ALREADY * is_held + chance.random() * _CHANCE

    return max(one_of_each.values(), key=merit)


def _totals_met(game: State, seat: int) -> list[int]:
    """The totals that `seat` may have to play on at its next turn."""
    totals, turn, rules = {game.total}, game.turn, game.rules
    while turn != seat:
        plays = ((t, move) for t in totals for move in safe_moves(rules, t, game.hands[turn]))
        totals = {preview(rules, total, move).total for total, move in plays} or totals
        turn = _after(game, turn)
    return sorted(totals)


def _worths(game: State, total: int, cards: Sequence[Card], progress: Progress) -> list[float]:
    """The worth of each sum that the learner could safely choose."""
    rules, level, worths = game.rules, level_of(progress), []
    for move in safe_moves(rules, total, cards):
        if (start := level.start_of_sum(rules, total, move)) is None:
            worths.append(_NOT_ASKED)
            continue
        kind = kind_of(rules, start, move)
        is_near = len(game.tokens) > 2 and LEVEL_BRINGING[kind] >= level.number - 1
        worths.append(_worth(progress, kind) + _NEAR_THE_LEVEL * is_near)
    return worths


def _mean(worths: Sequence[float]) -> float:
    return sum(worths) / len(worths) if worths else 0.0


def _chance(game: State) -> random.Random:
    return random.Random(f"dealer/{game.seed}/{game.round}/{len(game.draw_pile)}")


def _after(game: State, seat: int) -> int:
    return next_seat(game.tokens, seat, game.direction)


def _without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    return tuple(without(cards, [card]))
