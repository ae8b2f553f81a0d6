"""A move and what it would do. A preview and the real play share this arithmetic."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from voice99.game.cards import Card
from voice99.game.rules import Handover, Rules

# With reshuffles, a negative total could be doubled without end. This keeps it within 64 bits.
DEEPEST_TOTAL = -(2**59)


class Move(NamedTuple):
    """One way to play a card."""

    card: Card
    choice: int | None = None  # the value chosen, for a card that has two


class Cause(StrEnum):
    """Why tokens are lost."""

    LANDED = "landed"  # the total landed on a milestone
    PASSED = "passed"  # it jumped over a milestone
    EXACT = "exact"  # it made the limit exactly
    OVER = "over"  # it went over the limit


class Outcome(NamedTuple):
    """The total that a move makes, and what it costs whom."""

    total: int
    cause: Cause | None = None
    mark: int | None = None  # the milestone or limit that `cause` refers to
    own_cost: int = 0
    others_cost: int = 0  # to each other player
    resumes_at: int | None = None  # under `play_on`, the total to go on from after the limit

    @property
    def standing(self) -> int:
        """The total that the next card is played on, if the round goes on."""
        return self.total if self.resumes_at is None else self.resumes_at

    @property
    def safe(self) -> bool:
        """Whether the total has stayed within the limit."""
        return self.cause is not Cause.OVER

    @property
    def ends_round(self) -> bool:
        """Whether the round ends with this move."""
        return self.cause in (Cause.OVER, Cause.EXACT) and self.resumes_at is None

    @property
    def gain(self) -> int:
        """The immediate result for the player: what each opponent loses, less their own loss."""
        return self.others_cost - self.own_cost


def moves_of(rules: Rules, cards: Iterable[Card]) -> list[Move]:
    """Every way to play one of `cards`, in their order."""
    moves = []
    for card in cards:
        values = rules.effect(card).adds
        if len(values) == 1:
            moves.append(Move(card))
        else:
            moves += [Move(card, value) for value in values]
    return moves


def preview(rules: Rules, total: int, move: Move) -> Outcome:
    """What `move` does when it is played on `total`."""
    floor = DEEPEST_TOTAL if rules.lowest_total is None else rules.lowest_total
    new = max(rules.effect(move.card).new_total(total, move.choice), floor)
    if new >= rules.limit:
        limit, play_on = rules.limit, rules.play_on
        if new > rules.highest_total:
            return Outcome(new, Cause.OVER, limit, rules.over_cost, 0, total if play_on else None)
        # As with a milestone, staying on the limit is not making it.
        if rules.exact_cost and not (play_on and new == total):
            return Outcome(new, Cause.EXACT, limit, 0, rules.exact_cost, new if play_on else None)
    if total < new and new in rules.milestones:
        return Outcome(new, Cause.LANDED, new, others_cost=rules.landing_cost)
    for milestone in rules.milestones:
        if total < milestone < new and rules.passing_cost:
            return Outcome(new, Cause.PASSED, milestone, own_cost=rules.passing_cost)
    return Outcome(new)


def charge(
    tokens: Sequence[int], seat: int, own_cost: int, others_cost: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Everyone's tokens after a cost, and what each of them lost."""
    if not own_cost and not others_cost:
        return tuple(tokens), (0,) * len(tokens)
    lost = tuple(
        min(held, own_cost if other == seat else others_cost) for other, held in enumerate(tokens)
    )
    return tuple(held - loss for held, loss in zip(tokens, lost, strict=True)), lost


def handover_of(
    rules: Rules, move: Move, outcome: Outcome, tokens: Sequence[int], first_of_two: bool = False
) -> Handover:
    """How the turn moves on after `move`, which has left the players with `tokens`."""
    still_in = len(tokens) - tokens.count(0)
    if still_in < 2 or (outcome.cause and (outcome.ends_round or not outcome.safe)):
        return Handover()
    return rules.handover(rules.effect(move.card), still_in, first_of_two)


def safe_moves(rules: Rules, total: int, cards: Iterable[Card]) -> list[Move]:
    return [move for move in moves_of(rules, cards) if preview(rules, total, move).safe]
