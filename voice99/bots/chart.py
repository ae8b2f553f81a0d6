"""Rules of thumb that are worked out from a rule set: what each card and each total is worth."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import comb

from voice99.game import Card, Move, Outcome, Rules, moves_of, preview
from voice99.game.rules import PLAYER_COUNTS, Handover

_HIGH_TOTALS = 10  # how many of the highest totals a card's safety is judged on

# What it is worth to hold a card, in tokens. Both were tuned on simulated games.
_ESCAPE_WORTH = 0.4  # for a card that is safe on every high total
_REACH_WORTH = 2.0  # for each token that the card takes from opponents on an average total


class Chart:
    """Cards with the same effect are one kind, and kinds are numbered in the deck's order.

    `moves`, `escape`, `reach` and `worth` each have one entry for each kind.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        effects = tuple(dict.fromkeys(map(rules.effect, rules.deck)))
        self.kind = {card: effects.index(rules.effect(card)) for card in rules.deck}
        kinds = [self.kind[card] for card in rules.deck]
        self._counts = tuple(map(kinds.count, range(len(effects))))
        samples = {kind: card for card, kind in self.kind.items()}
        self.moves = tuple(moves_of(rules, [samples[kind]]) for kind in range(len(effects)))
        self.outcomes = lru_cache(512)(self._outcomes)
        self.opening = lru_cache(512)(self._opening)
        self.favourites = lru_cache(512)(self._favourites)
        self.escape = tuple(map(self._escape, range(len(effects))))
        self.reach = tuple(map(self._reach, range(len(effects))))
        self.worth = tuple(
            _ESCAPE_WORTH * escape + _REACH_WORTH * reach
            for escape, reach in zip(self.escape, self.reach, strict=True)
        )
        self.usual_worth = sum(self.worth[kind] for kind in kinds) / len(kinds)

    def unseen(self, seen: Iterable[Card]) -> list[int]:
        """How many cards of each kind are left when those `seen` are taken from the deck."""
        counts = list(self._counts)
        for card in seen:
            counts[self.kind[card]] -= 1
        return counts

    def appeal(self, move: Move, outcome: Outcome, first_of_two: bool = False) -> float:
        """How good a play is apart from its immediate result, in tokens, by rule of thumb."""
        if outcome.ends_round:
            return 0.0
        rules, kind = self.rules, self.kind[move.card]
        if outcome.resumes_at is not None and not outcome.safe:
            return -self.worth[kind] - self.opening(outcome.resumes_at)
        handover = rules.handover(rules.effect(move.card), PLAYER_COUNTS[-1], first_of_two)
        return -self.worth[kind] - exposure(handover) * self.opening(outcome.total)

    def gain_odds(
        self, total: int, counts: Sequence[int], hand_size: int
    ) -> Iterator[tuple[int, float]]:
        """The best immediate results that a hand dealt from `counts` may have, with their odds."""
        gains = (max(outcome.gain for outcome in ways) for ways in self.outcomes(total))
        ranked = sorted(zip(gains, counts, strict=True), reverse=True)
        chances = first_held([count for _, count in ranked], hand_size)
        return zip((gain for gain, _ in ranked), chances, strict=True)

    def _outcomes(self, total: int) -> tuple[tuple[Outcome, ...], ...]:
        """For each kind, what each of its `moves` does on `total`."""
        return tuple(tuple(preview(self.rules, total, way) for way in ways) for ways in self.moves)

    def _opening(self, total: int) -> float:
        """What a player with a fresh hand can expect to gain on `total`."""
        odds = self.gain_odds(total, self.unseen(()), self.rules.hand_size)
        return sum(gain * chance for gain, chance in odds)

    def _favourites(self, total: int) -> list[tuple[int, Outcome]]:
        """Every kind with its best play on `total`, in the order that a sharp player prefers."""
        ways = [
            way
            for moves, outcomes in zip(self.moves, self.outcomes(total), strict=True)
            for way in zip(moves, outcomes, strict=True)
        ]
        ways.sort(key=lambda way: (way[1].gain, self.appeal(*way)), reverse=True)
        best: dict[int, Outcome] = {}
        for move, outcome in ways:
            best.setdefault(self.kind[move.card], outcome)
        return list(best.items())

    def _escape(self, kind: int) -> float:
        """How often the kind is safe on a high total, from 0 to 1. Higher totals weigh more."""
        rules = self.rules
        high = range(rules.highest_total + 1)[-_HIGH_TOTALS:]
        totals = [t for t in high if t < rules.limit or rules.play_on or not rules.exact_cost]
        weights = {total: total - totals[0] + 1 for total in totals}
        safe = [t for t in totals if any(outcome.safe for outcome in self.outcomes(t)[kind])]
        return sum(weights[total] for total in safe) / sum(weights.values())

    def _reach(self, kind: int) -> float:
        """The tokens that the kind takes from each opponent, on average over all totals."""
        totals = range(self.rules.limit)
        takings = (max(way.others_cost for way in self.outcomes(t)[kind]) for t in totals)
        return sum(takings) / len(totals)


def exposure(handover: Handover) -> int:
    """How many plays a rival gets to make next. It is negative if the same player goes on."""
    plays = 2 if handover.twice else 1
    return plays if handover.steps else -plays


@lru_cache(16)
def chart_of(rules: Rules) -> Chart:
    return Chart(rules)


def first_held(counts: Sequence[int], hand_size: int) -> list[float]:
    """For each group of cards, the chance that a random hand has one and none of earlier groups."""
    left = sum(counts)
    hand_size = min(hand_size, left)
    hands = without = comb(left, hand_size)
    chances = []
    for count in counts:
        left -= count
        before, without = without, comb(left, hand_size)
        chances.append((before - without) / hands)
    return chances
