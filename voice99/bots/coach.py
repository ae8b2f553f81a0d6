"""Hints: the best play from the player's own view, with a reason that a person would give."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from voice99.bots.chart import chart_of
from voice99.bots.expert import Prospect, prospect_of, rate
from voice99.game import Card, Move, Outcome, View, moves_of, preview
from voice99.game.moves import Cause

_CLEAR_EDGE = 0.25  # in tokens. For a smaller gain, a hint does not pass up the obvious play
_HARD_ODDS = 0.25  # a total is hard if the next player is this likely to have to pay
_SMALLER_OPENING = 0.1  # the least cut in the next player's likely gain that is worth a mention
_BIG_RISE = 7  # a card that adds this much is a big card
_POOR_ESCAPE = 0.35  # on the scale of `Chart.escape`, where an eight is 0.07 and a nine is 1


class Reason(StrEnum):
    WINS_GAME = "wins the game"
    MAKES_99 = "makes 99"  # or whichever safe total is the highest
    LANDS = "lands on a milestone"
    ONLY_PLAY = "the only play"
    ONLY_SAFE = "the only safe play"
    LEAST_LOSS = "every play costs, and none less"
    WORTH_THE_COST = "gives up a token now for better chances later"
    AVOIDS_LOSS = "avoids what another card would cost"
    PLAYS_AGAIN = "brings another turn"
    PLAYS_TWICE = "makes the next player play twice"
    HARD_TOTAL = "the next player may well have to pay"
    SPENDS_BIG_CARD = "spends a big card while there is room"
    NO_OPENING = "leaves the next player less to score with"
    KEEPS_BETTER = "spends the least useful card"
    SETS_UP = "gives the best chances on the next turn"


class Purpose(StrEnum):
    ESCAPE = "escape"  # safe on every high total
    EXACT = "exact"  # to land on a milestone or on the limit


class PlayOption(NamedTuple):
    move: Move
    outcome: Outcome


class Keep(NamedTuple):
    card: Card
    purpose: Purpose


class Advice(NamedTuple):
    move: Move
    outcome: Outcome
    reason: Reason
    keep: Keep | None = None
    avoided: PlayOption | None = None  # the costliest other play, for `Reason.AVOIDS_LOSS`


def advise(view: View) -> Advice:
    """The play for the holder of `view`, who must have a card, as if it were their turn."""
    return explain(view, recommend(view, rate(view)))


def recommend(view: View, ratings: Mapping[Move, float]) -> Move:
    """The best rated play. It leans to an immediate gain, and goes over only if every play does."""

    def merit(move: Move) -> tuple[bool, float, int]:
        outcome = preview(view.rules, view.total, move)
        return outcome.safe, ratings[move] + _CLEAR_EDGE * outcome.gain, outcome.gain

    return max(ratings, key=merit)


def explain(view: View, move: Move) -> Advice:
    """Advice to play `move`, with the best reason for it."""
    prospect = prospect_of(view, move)
    others = alternatives(view, move)
    reason = _immediate_reason(view, prospect, others) or _long_term_reason(view, prospect, others)
    avoided = None
    if reason is Reason.AVOIDS_LOSS:
        avoided = max(others, key=lambda other: other.outcome.own_cost)
    return Advice(move, prospect.outcome, reason, _keep(view, prospect), avoided)


def option_of(view: View, move: Move) -> PlayOption:
    return PlayOption(move, preview(view.rules, view.total, move))


def alternatives(view: View, move: Move) -> list[PlayOption]:
    """The other plays held, leaving out any that would do exactly what `move` does."""
    effect = view.rules.effect
    return [
        option_of(view, other)
        for other in moves_of(view.rules, view.hand)
        if (effect(other.card), other.choice) != (effect(move.card), move.choice)
    ]


def _immediate_reason(view: View, prospect: Prospect, others: list[PlayOption]) -> Reason | None:
    """A reason that comes from the tokens that are won or lost by this play."""
    outcome = prospect.outcome
    if prospect.wins:
        return Reason.WINS_GAME
    if outcome.others_cost:
        return Reason.MAKES_99 if outcome.cause is Cause.EXACT else Reason.LANDS
    if not others:
        return Reason.ONLY_PLAY
    if any(other.outcome.gain > outcome.gain for other in others):
        return Reason.WORTH_THE_COST
    if outcome.own_cost or not outcome.safe:
        return Reason.LEAST_LOSS
    if not any(other.outcome.safe for other in others):
        return Reason.ONLY_SAFE
    if view.total < outcome.total == view.rules.highest_total and prospect.steps:
        return Reason.MAKES_99
    if any(other.outcome.own_cost for other in others):
        return Reason.AVOIDS_LOSS
    return None


def _long_term_reason(view: View, prospect: Prospect, others: list[PlayOption]) -> Reason:
    """A reason to prefer one of several plays that cost nobody anything."""
    if prospect.plays_again:
        return Reason.PLAYS_AGAIN
    if prospect.twice:
        return Reason.PLAYS_TWICE
    chart, total = chart_of(view.rules), prospect.outcome.total
    unseen = chart.unseen(view.hand + view.played)
    odds = chart.gain_odds(total, unseen, view.rules.hand_size)
    if sum(chance for gain, chance in odds if gain < 0) >= _HARD_ODDS:
        return Reason.HARD_TOTAL
    kind = chart.kind[prospect.move.card]
    if total - view.total >= _BIG_RISE and chart.escape[kind] < _POOR_ESCAPE:
        return Reason.SPENDS_BIG_CARD
    widest = max(chart.opening(other.outcome.standing) for other in others)
    if widest - max(chart.opening(total), 0) >= _SMALLER_OPENING:
        return Reason.NO_OPENING
    worths = [chart.worth[chart.kind[card]] for card in prospect.kept]
    if worths and chart.worth[kind] <= min(worths):
        return Reason.KEEPS_BETTER
    return Reason.SETS_UP


def _keep(view: View, prospect: Prospect) -> Keep | None:
    """The card left in the hand that is most worth saving. One that is always safe comes first."""
    if prospect.outcome.ends_round or prospect.wins or not prospect.tokens:
        return None
    chart = chart_of(view.rules)
    keeps: list[tuple[bool, float, Keep]] = []
    for card in prospect.kept:
        kind = chart.kind[card]
        if kind == chart.kind[prospect.move.card]:
            continue  # "Play the nine, and keep the nine" helps nobody
        sure = any(outcome.safe for outcome in chart.outcomes(view.rules.highest_total)[kind])
        if not sure and len(chart.moves[kind]) > 1 and chart.reach[kind]:
            keeps.append((sure, chart.worth[kind], Keep(card, Purpose.EXACT)))
        elif chart.escape[kind] == 1:
            keeps.append((sure, chart.worth[kind], Keep(card, Purpose.ESCAPE)))
    return max(keeps)[-1] if keeps else None
