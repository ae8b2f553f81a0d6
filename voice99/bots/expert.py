"""How the expert rates a play: by its chance of winning, averaged over the cards it has not seen.

It looks one lap of the table ahead. That is each rival's reply from a random hand until the turn
comes back, and then its own draw and best play. What lies beyond is valued by the `chart`.
"""

from collections import defaultdict
from contextlib import closing
from functools import cache, lru_cache
from math import exp, inf, sqrt
from typing import NamedTuple

from voice99.bots.chart import chart_of, exposure, first_held
from voice99.game import Card, Move, Outcome, View, moves_of, preview
from voice99.game.cards import without
from voice99.game.moves import charge, handover_of
from voice99.game.state import handover_in

_UNLIKELY = 0.003  # a total with a smaller chance is not followed
_DETOURS = 3  # extra turns to follow, as skips and reverses can keep play among the rivals
_WHIM = 0.5  # how often a rival picks at random among the plays that cost nobody anything
_STEEPNESS = 2.0  # how much tokens matter. At this value, nine against eight win 58% of games

_Tokens = tuple[int, ...]  # the player's, then each rival's in the order that they play
# The seat to play (as in _Tokens), the direction, the total, and whether that seat plays twice.
_Turn = tuple[int, int, int, bool]


class Prospect(NamedTuple):
    """Where a play leaves the table, as far as its player can tell before drawing."""

    move: Move
    outcome: Outcome
    kept: tuple[Card, ...]
    tokens: int
    rivals: tuple[int, ...]  # the tokens of the others still in, in the order that they play
    steps: int  # how many seats the turn moves on
    twice: bool  # whether the next player has two plays to make

    @property
    def wins(self) -> bool:
        return not self.rivals

    @property
    def plays_again(self) -> bool:
        return self.steps % (len(self.rivals) + 1) == 0


def prospect_of(view: View, move: Move) -> Prospect:
    assert view.seat is not None, "a spectator has no move"
    rules, seats = view.rules, len(view.tokens)
    outcome = preview(rules, view.total, move)
    tokens, _ = charge(view.tokens, view.seat, outcome.own_cost, outcome.others_cost)
    reverses, steps, twice = handover_in(view, move)
    way = -view.direction if reverses else view.direction
    rivals = filter(None, (tokens[(view.seat + step * way) % seats] for step in range(1, seats)))
    kept = tuple(without(view.hand, [move.card]))
    return Prospect(move, outcome, kept, tokens[view.seat], tuple(rivals), steps, twice)


def rate(view: View) -> dict[Move, float]:
    """Each play's worth in tokens, to compare with the others. Infinite if it wins or loses."""
    moves = moves_of(view.rules, view.hand)
    with closing(_Lap(view)) as lap:
        return {move: lap.rating(prospect_of(view, move)) for move in moves}


@lru_cache(4096)
def _win_chance(tokens: _Tokens, player: int = 0, pays: int = 0, charges: int = 0) -> float:
    """A rough chance that the first of `tokens` wins, once `player` pays or charges the others.

    The square root makes a player's last token matter more than their ninth.
    """
    left = (held - (pays if seat == player else charges) for seat, held in enumerate(tokens))
    strengths = [exp(_STEEPNESS * sqrt(held)) if held > 0 else 0.0 for held in left]
    return strengths[0] / sum(strengths) if strengths[0] else 0.0


def _token_value(tokens: _Tokens) -> float:
    """How much the chance of winning changes when one token is taken from everyone, or lost."""
    return (_win_chance(tokens, charges=1) - _win_chance(tokens, pays=1)) / 2


class _Lap:
    """The look-ahead from one view. Its values are chances of winning, or changes to them."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._chart = chart_of(view.rules)
        self._unseen = self._chart.unseen(view.hand + view.played)
        self._drawn_from = self._unseen if view.draw_pile_size else []
        if view.rules.reshuffle and not view.draw_pile_size and view.played:
            self._drawn_from = self._chart.unseen(without(view.rules.deck, view.played))
        self._can_draw = any(self._drawn_from)
        tokens = view.tokens[view.seat :] + view.tokens[: view.seat]
        self._chance, self._token = _win_chance(tokens), _token_value(tokens)
        self._replies = cache(self._find_replies)
        self._rival_turn = cache(self._follow)
        self._plays = cache(self._value_plays)

    def close(self) -> None:
        """Free the caches now. Left to the cycle collector, they make later moves stall."""
        del self._replies, self._rival_turn, self._plays

    def rating(self, prospect: Prospect) -> float:
        if prospect.wins or not prospect.tokens:
            return inf if prospect.wins else -inf
        tokens = (prospect.tokens, *prospect.rivals)
        chance = _win_chance(tokens)
        if not prospect.outcome.ends_round:
            change, totals = self._rivals_turns(prospect, tokens)
            kept = [self._chart.kind[card] for card in prospect.kept]
            chance += change
            chance += sum(odds * self._own_turn(t, kept, tokens) for t, odds in totals.items())
        return (chance - self._chance) / self._token

    def _rivals_turns(self, prospect: Prospect, tokens: _Tokens) -> tuple[float, dict[int, float]]:
        """What the rivals' plays will change, and the odds of each total that comes back."""
        change = 0.0
        back: dict[int, float] = defaultdict(float)
        turns = {(prospect.steps % len(tokens), 1, prospect.outcome.standing, prospect.twice): 1.0}
        for _ in range(len(tokens) + _DETOURS):
            following: dict[_Turn, float] = defaultdict(float)
            for turn, reached in turns.items():
                seat, _, total, twice = turn
                if seat == 0:
                    back[total] += reached
                    if twice:  # the second play is valued as if it came from a fresh hand
                        change += reached * _token_value(tokens) * self._chart.opening(total)
                elif reached > _UNLIKELY:
                    expected, sequels = self._rival_turn(turn, tokens)
                    change += reached * expected
                    for sequel, odds in sequels:
                        following[sequel] += reached * odds
            turns = following
        return change, {total: odds for total, odds in back.items() if odds > _UNLIKELY}

    def _follow(self, turn: _Turn, tokens: _Tokens) -> tuple[float, list[tuple[_Turn, float]]]:
        """What one rival's play will change, and the odds of each turn that may come next."""
        seat, direction, total, first_of_two = turn
        rules, players, change, sequels = self._chart.rules, len(tokens), 0.0, []
        for move, reply, odds in self._replies(total):
            if reply.cause:
                after = _win_chance(tokens, seat, reply.own_cost, reply.others_cost)
                change += odds * (after - _win_chance(tokens))
                if reply.ends_round or not after:
                    continue
            reverses, steps, twice = handover_of(rules, move, reply, tokens, first_of_two)
            way = -direction if reverses else direction
            sequels.append((((seat + way * steps) % players, way, reply.standing, twice), odds))
        return change, sequels

    def _find_replies(self, total: int) -> list[tuple[Move, Outcome, float]]:
        """Each play that a rival may make on `total`, with its odds."""
        chart, unseen = self._chart, self._unseen
        ranked = [(kind, reply) for kind, reply in chart.favourites(total) if unseen[kind]]
        odds = first_held([unseen[kind] for kind, _ in ranked], chart.rules.hand_size)
        free = [place for place, (_, reply) in enumerate(ranked) if not reply.gain]
        free_odds = sum(odds[place] for place in free)
        free_cards = sum(unseen[ranked[place][0]] for place in free)
        for place in free:
            at_random = free_odds * unseen[ranked[place][0]] / free_cards
            odds[place] += _WHIM * (at_random - odds[place])
        return [
            (chart.moves[kind][0], reply, chance)
            for (kind, reply), chance in zip(ranked, odds, strict=True)
            if chance
        ]

    def _own_turn(self, total: int, kept: list[int], tokens: _Tokens) -> float:
        """The value of the best play on `total`, on average over the card drawn."""
        chart, token = self._chart, _token_value(tokens)
        if not kept and not self._can_draw:
            return _win_chance(tokens, pays=chart.rules.empty_hand_cost) - _win_chance(tokens)
        going_on, ending = self._plays(total, tokens)
        kept_going_on = max((going_on[kind] for kind in kept), default=-inf)
        kept_ending = max((ending[kind] for kind in kept), default=-inf)
        # A new round would bring average cards, so a card counts for what it is worth above those.
        held = sum(chart.worth[kind] - chart.usual_worth for kind in kept)
        if not self._can_draw:
            return max(kept_going_on + token * (held + chart.usual_worth), kept_ending)
        value = 0.0
        drawn = self._drawn_from
        for count, worth, on, end in zip(drawn, chart.worth, going_on, ending, strict=True):
            value += count * max(max(kept_going_on, on) + token * (held + worth), kept_ending, end)
        return value / sum(drawn)

    def _value_plays(self, total: int, tokens: _Tokens) -> tuple[list[float], list[float]]:
        """By kind, the values of the best play that keeps the round going and that ends it."""
        chart, now = self._chart, _win_chance(tokens)
        token = _token_value(tokens)
        going_on, ending = [-inf] * len(chart.worth), [-inf] * len(chart.worth)
        for kind, ways in enumerate(chart.outcomes(total)):
            for way in ways:
                after = _win_chance(tokens, 0, way.own_cost, way.others_cost) if way.cause else now
                if way.cause and (way.ends_round or after in (0, 1)):
                    ending[kind] = max(ending[kind], after - now)
                    continue
                # What the next player gains is shared among all their rivals, of whom we are one.
                opening = chart.opening(way.standing) / (len(tokens) - 1)
                handover = handover_of(chart.rules, chart.moves[kind][0], way, tokens)
                comes_back = handover.steps % len(tokens) == 0
                to_come = opening * (1 if comes_back else -exposure(handover)) - chart.worth[kind]
                going_on[kind] = max(going_on[kind], after - now + token * to_come)
        return going_on, ending
