"""Picks the plays of a finished game that mattered most, judged by what the player knew then."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from voice99.bots.chart import chart_of
from voice99.bots.coach import PlayOption, Reason, alternatives, explain, option_of, recommend
from voice99.bots.expert import rate
from voice99.game import DECK, Move, Rules, State, View, moves_of, preview, view_of
from voice99.game.events import Dealt, Drew, Event, Played, RoundBegan, Stuck
from voice99.game.state import handover_in

_MOST_POINTS = 3
_FEWEST_POINTS = 2
_MOST_STUDIED = 24  # only so many plays are rated in full, so that a long game is no slower
_NOTABLE = 0.25  # in tokens. A smaller difference between two plays is not worth a mention
_SAVE = 0.25  # the credit for avoiding a loss, which takes less skill than causing one


class TurningPoint(NamedTuple):
    round: int
    total: int  # before the play
    played: PlayOption
    better: PlayOption | None  # None if the play made was a good one
    reason: Reason  # for the better play if there is one, and otherwise for the one made


class _Judged(NamedTuple):
    weight: float
    turn_id: int
    point: TurningPoint


def turning_points(rules: Rules, seat: int, events: Iterable[Event]) -> list[TurningPoint]:
    """The worst mistakes and the best play, in the game's order. Forced plays are left out."""
    choices = [turn for turn in _turns(rules, seat, events) if alternatives(*turn)]
    choices.sort(key=lambda turn: max(_merit(*turn), _passed_up(*turn)), reverse=True)
    judged = sorted(filter(None, (_judge(*turn) for turn in choices[:_MOST_STUDIED])), reverse=True)
    # A position is never told twice. A reason is repeated only if there are too few points.
    judged = _first_of_each(judged, lambda point: (point.total, point.played.outcome.total))
    lessons = _first_of_each(judged, lambda point: (point.reason, point.better is None))
    slips = [play for play in lessons if play.point.better]
    fine = [play for play in lessons if not play.point.better]
    chosen = (slips[: _MOST_POINTS - bool(fine)] + fine)[:_MOST_POINTS]
    spare = [play for play in judged if play not in chosen]
    chosen += spare[: max(_FEWEST_POINTS - len(chosen), 0)]
    return [play.point for play in sorted(chosen, key=lambda play: play.turn_id)]


def _first_of_each(plays: list[_Judged], key: Callable[[TurningPoint], object]) -> list[_Judged]:
    firsts: dict[object, _Judged] = {}
    for play in plays:
        firsts.setdefault(key(play.point), play)
    return list(firsts.values())


def _merit(view: View, move: Move) -> float:
    """The tokens that a play took, saved, or made the next player likely to lose."""
    outcome = preview(view.rules, view.total, move)
    if outcome.own_cost or not outcome.safe:
        return 0.0
    saved = any(other.outcome.own_cost for other in alternatives(view, move))
    passes_on = not outcome.ends_round and handover_in(view, move).steps
    pressure = -chart_of(view.rules).opening(outcome.total) if passes_on else 0.0
    return outcome.others_cost + _SAVE * saved + max(pressure, 0)


def _passed_up(view: View, move: Move) -> float:
    """A quick guess at how much better another play would have been."""
    chart, played = chart_of(view.rules), option_of(view, move)
    ways = (played, *alternatives(view, move))
    worths = [way.outcome.gain + chart.appeal(*way, view.plays_twice) for way in ways]
    return max(worths) - worths[0]


def _judge(view: View, move: Move) -> _Judged | None:
    """Judge a play to be a mistake or a good play. None if it hardly mattered."""
    played = option_of(view, move)
    ratings = rate(view)
    best = explain(view, recommend(view, ratings))
    # Two ratings may both be infinite, and then they can't be subtracted.
    regret = 0.0 if ratings[best.move] == ratings[move] else ratings[best.move] - ratings[move]
    # A token thrown away is always mentioned, even if it hardly changed the chance of winning.
    regret = max(regret, best.outcome.gain - played.outcome.gain)
    if regret >= _NOTABLE:
        better = PlayOption(best.move, best.outcome)
        point = TurningPoint(view.round, view.total, played, better, best.reason)
        return _Judged(regret, view.turn_id, point)
    if (merit := _merit(view, move)) >= _NOTABLE:
        point = TurningPoint(view.round, view.total, played, None, explain(view, move).reason)
        return _Judged(merit, view.turn_id, point)
    return None


def _turns(rules: Rules, seat: int, events: Iterable[Event]) -> Iterator[tuple[View, Move]]:
    """Each of the seat's plays with its view at the time.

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
        elif isinstance(event, Stuck):
            twice = None
        elif isinstance(event, Played):
            tokens = tuple(map(sum, zip(event.tokens, event.lost, strict=True)))
            view = view._replace(
                tokens=tokens, turn=event.seat, turn_id=index, plays_twice=twice == event.seat
            )
            unheld = view.my_turn and event.move not in moves_of(rules, view.hand)
            if unheld or event.before != view.total:
                view = None
                continue
            if view.my_turn:
                yield view, event.move
            view, twice = _after(view, event), event.twice


def _after(view: View, play: Played) -> View:
    pile, played = view.draw_pile_size, view.played
    if play.reshuffled:
        pile, played = pile + len(played), ()
    return view._replace(
        total=play.outcome.standing,
        hand=tuple(card for card in view.hand if card != play.move.card),
        played=(*played, play.move.card),
        draw_pile_size=max(pile - 1, 0),
        direction=-view.direction if play.reversed else view.direction,
    )


def _empty_view(rules: Rules, seat: int, deal: RoundBegan) -> View:
    """The seat's view of a round before its cards arrive. Only the draw pile's size is real."""
    dealt = rules.hand_size * sum(map(bool, deal.tokens))
    hands, played = ((),) * len(deal.tokens), (deal.turned_up,) if deal.turned_up else ()
    state = State(rules, 0, deal.tokens, hands, DECK[dealt + len(played) :], played, deal.total)
    return view_of(state._replace(round=deal.round, direction=deal.direction), seat)
