"""Hints during a game, and the review after it.

A hint is the best play from the player's own view, with a reason that a person would give. A review
picks the plays that mattered most, judged by what the player knew at the time.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

from voice99.bots.chart import chart_of
from voice99.bots.expert import Prospect, prospect_of, rate
from voice99.game import Card, Move, Outcome, Rules, State, View, moves_of, preview, view_of
from voice99.game.cards import without
from voice99.game.events import Dealt, Drew, Event, Played, RoundBegan, Stuck

_CLEAR_EDGE = 0.25  # in tokens. For a smaller gain, a hint does not pass up the obvious play
_HARD_ODDS = 0.25  # a total is hard if the next player is this likely to have to pay
_SMALLER_OPENING = 0.1  # the least cut in the next player's likely gain that is worth a mention
_BIG_RISE = 7  # a card that adds this much is a big card
_POOR_ESCAPE = 0.35  # on the scale of `Chart.escape`, where an eight is 0.07 and a nine is 1


class Reason(StrEnum):
    """Why a play is good, in the words that follow "The five makes 33"."""

    WINS_GAME = "and wins the game"
    SCORES = "and everyone else pays"
    NO_ROOM = "which leaves no room for the next player"
    ONLY_PLAY = "and you have no better choice"
    ONLY_SAFE = "and is your only safe play"
    LEAST_LOSS = "and as every card costs you, this is the best way to pay"
    WORTH_THE_COST = "which is worth it for what comes after"
    AVOIDS_LOSS = "and costs you nothing"
    PLAYS_AGAIN = "and you go again"
    PLAYS_TWICE = "and the next player must play twice"
    HARD_TOTAL = "a hard total for the next player"
    SPENDS_BIG_CARD = "and gets rid of a big card while there is room"
    NO_OPENING = "which gives the next player little to score with"
    KEEPS_BETTER = "and it is the card you need least"
    SETS_UP = "which gives you the best chances next turn"


class Purpose(StrEnum):
    ESCAPE = "for when the total is high"
    EXACT = "to land exactly"


class Keep(NamedTuple):
    card: Card
    purpose: Purpose


class Advice(NamedTuple):
    move: Move
    outcome: Outcome
    reason: Reason
    keep: Keep | None = None
    avoided: Prospect | None = None  # the costliest other play, for `Reason.AVOIDS_LOSS`


def advise(view: View) -> Advice:
    """The play for the holder of `view`, who must have a card, as if it were their turn."""
    return _best_play(view, rate(view))


def _best_play(view: View, ratings: Mapping[Move, float]) -> Advice:
    """The best rated play. It leans to an immediate gain, and goes over only if every play does."""

    def merit(move: Move) -> tuple[bool, float, int]:
        outcome = preview(view.rules, view.total, move)
        return outcome.safe, ratings[move] + _CLEAR_EDGE * outcome.gain, outcome.gain

    return explain(view, max(ratings, key=merit))


def explain(view: View, move: Move) -> Advice:
    """Advice to play `move`, with the best reason for it."""
    prospect, others = prospect_of(view, move), _alternatives(view, move)
    reason, avoided = _reason(view, prospect, others), None
    if reason is Reason.AVOIDS_LOSS:
        avoided = max(others, key=lambda other: other.outcome.own_cost)
    return Advice(move, prospect.outcome, reason, _keep(view, prospect), avoided)


def _alternatives(view: View, move: Move) -> list[Prospect]:
    """The other plays held, leaving out any that would do exactly what `move` does."""
    effect = view.rules.effect
    return [
        prospect_of(view, other)
        for other in moves_of(view.rules, view.hand)
        if (effect(other.card), other.choice) != (effect(move.card), move.choice)
    ]


def _reason(view: View, prospect: Prospect, others: list[Prospect]) -> Reason:
    """The best reason for a play. The tokens that it wins or loses at once come first."""
    outcome = prospect.outcome
    if prospect.wins:
        return Reason.WINS_GAME
    if outcome.others_cost:
        return Reason.SCORES
    if not others:
        return Reason.ONLY_PLAY
    if any(other.outcome.gain > outcome.gain for other in others):
        return Reason.WORTH_THE_COST
    if outcome.own_cost or not outcome.safe:
        return Reason.LEAST_LOSS
    if not any(other.outcome.safe for other in others):
        return Reason.ONLY_SAFE
    if view.total < outcome.total == view.rules.highest_total and prospect.steps:
        return Reason.NO_ROOM
    if any(other.outcome.own_cost for other in others):
        return Reason.AVOIDS_LOSS
    return _long_term_reason(view, prospect, others)


def _long_term_reason(view: View, prospect: Prospect, others: list[Prospect]) -> Reason:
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
    chart, players = chart_of(view.rules), len(prospect.rivals) + 1
    keeps: list[tuple[bool, float, Keep]] = []
    for card in prospect.kept:
        kind, effect = chart.kind[card], view.rules.effect(card)
        if kind == chart.kind[prospect.move.card]:
            continue  # "Play the nine, and keep the nine" helps nobody
        sure = any(outcome.safe for outcome in chart.outcomes(view.rules.highest_total)[kind])
        if not sure and len(chart.moves[kind]) > 1 and chart.reach[kind]:
            keeps.append((sure, chart.worth[kind], Keep(card, Purpose.EXACT)))
        # A card that brings the turn straight back, like a skip between two, is no way out.
        elif chart.escape[kind] == 1 and view.rules.handover(effect, players).steps % players:
            keeps.append((sure, chart.worth[kind], Keep(card, Purpose.ESCAPE)))
    return max(keeps)[-1] if keeps else None


_MOST_STUDIED = 24  # only so many plays are rated in full, so that a long game is no slower
_NOTABLE = 0.25  # in tokens. A smaller difference between two plays is not worth a mention
_SAVE = 0.25  # the credit for avoiding a loss, which takes less skill than causing one


class TurningPoint(NamedTuple):
    view: View  # just before the play
    played: Prospect
    better: Advice | None  # None if the play made was a good one
    reason: Reason  # for the better play if there is one, and otherwise for the one made
    weight: float  # how much the play mattered, in tokens


class Turn(NamedTuple):
    view: View  # the reviewed player's, just before `event`
    event: Played | Stuck

    def could_pay_less(self, cards: Iterable[Card]) -> bool:
        """Whether one of `cards` would have cost whoever had this turn less than they paid."""
        rules, paid = self.view.rules, self.event.lost[self.event.seat]
        outcomes = (preview(rules, self.view.total, move) for move in moves_of(rules, cards))
        return any(outcome.own_cost < paid for outcome in outcomes)

    @property
    def forced(self) -> bool:
        """Whether the turn was the reviewed player's, and none of their cards was cheaper."""
        return self.view.my_turn and not self.could_pay_less(self.view.hand)


def defeat(rules: Rules, seat: int, side: range, events: Sequence[Event]) -> list[Turn]:
    """The turns that put the seat's `side` out. Empty if it is still in, or some were missed."""
    turns = [turn for turn in _turns(rules, seat, events) if any(turn.event.lost[s] for s in side)]
    lost = sum(turn.event.lost[each] for turn in turns for each in side)
    starts = [e.tokens[seat] for e in events if isinstance(e, RoundBegan) and e.round == 1]
    return turns if starts == [lost] else []


def turning_points(rules: Rules, seat: int, events: Iterable[Event]) -> list[TurningPoint]:
    """Slips and fine plays by turns, the weightiest first. Forced plays are left out."""
    choices = [
        (view, prospect_of(view, event.move), others)
        for view, event in _turns(rules, seat, events)
        if view.my_turn and isinstance(event, Played)
        if (others := _alternatives(view, event.move))
    ]
    choices.sort(key=lambda choice: max(_merit(*choice), _passed_up(*choice)), reverse=True)
    points = [point for choice in choices[:_MOST_STUDIED] if (point := _judge(*choice))]
    # Of the plays that teach the same lesson, only one is kept.
    slips: dict[Reason, TurningPoint] = {}
    fine: dict[Reason, TurningPoint] = {}
    for point in sorted(points, key=lambda point: (point.weight, point.view.turn_id), reverse=True):
        (slips if point.better else fine).setdefault(point.reason, point)
    return [point for pair in zip_longest(slips.values(), fine.values()) for point in pair if point]


def _merit(view: View, played: Prospect, others: list[Prospect]) -> float:
    """The tokens that a play took, saved, or made the next player likely to lose."""
    outcome = played.outcome
    if outcome.own_cost or not outcome.safe:
        return 0.0
    saved = any(other.outcome.own_cost for other in others)
    passes_on = not outcome.ends_round and played.steps
    pressure = -chart_of(view.rules).opening(outcome.total) if passes_on else 0.0
    return outcome.others_cost + _SAVE * saved + max(pressure, 0)


def _passed_up(view: View, played: Prospect, others: list[Prospect]) -> float:
    """A quick guess at how much better another play would have been."""
    appeal, ways = chart_of(view.rules).appeal, (played, *others)
    worths = [way.outcome.gain + appeal(way.move, way.outcome, view.plays_twice) for way in ways]
    return max(worths) - worths[0]


def _judge(view: View, played: Prospect, others: list[Prospect]) -> TurningPoint | None:
    """Judge a play to be a mistake or a good play. None if it hardly mattered."""
    move, ratings = played.move, rate(view)
    best = _best_play(view, ratings)
    # Two ratings may both be infinite, and then they can't be subtracted.
    regret = 0.0 if ratings[best.move] == ratings[move] else ratings[best.move] - ratings[move]
    # A token thrown away is always mentioned, even if it hardly changed the chance of winning.
    regret = max(regret, best.outcome.gain - played.outcome.gain)
    if regret >= _NOTABLE and (better := prospect_of(view, best.move)).tokens:
        reason = best.reason
        if reason is Reason.AVOIDS_LOSS and not played.outcome.own_cost:  # both plays avoid it
            reason = _long_term_reason(view, better, [played])
        if reason is _long_term_reason(view, played, others):  # it is as true of the play made
            reason = Reason.SETS_UP
        return TurningPoint(view, played, best, reason, regret)
    if (merit := _merit(view, played, others)) >= _NOTABLE:
        return TurningPoint(view, played, None, _reason(view, played, others), merit)
    return None


def _turns(rules: Rules, seat: int, events: Iterable[Event]) -> Iterator[Turn]:
    """Everyone's turns, as the seat saw them.

    A player who was away has missed events. The rest of such a round is left out.
    """
    view: View | None = None
    twice: int | None = None
    for index, event in enumerate(events):
        if isinstance(event, RoundBegan):
            view, twice = _empty_view(rules, seat, event), None
        elif view is None:
            continue
        elif isinstance(event, Dealt) and event.seat == seat:
            view = view._replace(hand=event.hand)
        elif isinstance(event, Drew) and event.seat == seat:
            view = view._replace(hand=(*view.hand, event.card))
        elif isinstance(event, Played | Stuck):
            tokens = tuple(map(sum, zip(event.tokens, event.lost, strict=True)))
            view = view._replace(
                tokens=tokens, turn=event.seat, turn_id=index, plays_twice=twice == event.seat
            )
            if isinstance(event, Stuck):
                yield Turn(view, event)
                twice = None
            elif event.before != view.total or (view.my_turn and event.move.card not in view.hand):
                view = None
            else:
                yield Turn(view, event)
                view, twice = _after(view, event), event.twice


def _after(view: View, play: Played) -> View:
    pile, played = view.draw_pile_size, view.played
    if play.reshuffled:
        pile, played = pile + len(played), ()
    return view._replace(
        total=play.outcome.standing,
        hand=tuple(without(view.hand, [play.move.card])) if view.my_turn else view.hand,
        played=(*played, play.move.card),
        draw_pile_size=max(pile - 1, 0),
        direction=-view.direction if play.reversed else view.direction,
    )


def _empty_view(rules: Rules, seat: int, deal: RoundBegan) -> View:
    """The seat's view of a round before its cards arrive. Any cards will do for the draw pile."""
    dealt = rules.hand_size * sum(map(bool, deal.tokens))
    hands, played = ((),) * len(deal.tokens), (deal.turned_up,) if deal.turned_up else ()
    pile = rules.deck[dealt + len(played) :]
    state = State(rules, 0, deal.tokens, hands, pile, played, deal.total)
    return view_of(state._replace(round=deal.round, direction=deal.direction), seat)
