"""The coach's advice, a game's review and the player's statistics, in words."""

from collections import Counter
from collections.abc import Sequence

from voice99.bots.coach import Advice, Reason, Turn, TurningPoint, defeat, turning_points
from voice99.bots.ladder import RIVALS
from voice99.game import View
from voice99.game.events import Event, Played
from voice99.game.moves import Cause
from voice99.language.phrasing.narration import reason
from voice99.language.phrasing.previews import price
from voice99.language.phrasing.sums import unsolved
from voice99.language.phrasing.words import Audience, card_name, move_name, number, result
from voice99.player.progress import Statistics
from voice99.table.solo import Sums
from voice99.text.english import amount, capital, joined, listed

_MOST_TOLD = 3  # plays in a review
# A review counts these losses together, whoever and whichever milestone it was.
_GROUPED: dict[Cause | None, str] = {
    Cause.LANDED: "someone landed on a milestone",
    Cause.PASSED: "you passed a milestone",
}


def hint(to: Audience, view: View, advice: Advice) -> str:
    rules, move, outcome = view.rules, advice.move, advice.outcome
    does, why = result(move.card, view.total, outcome.total), advice.reason
    if to.hides_totals:
        does = unsolved(rules, view.total, move)
        if why is Reason.NO_ROOM:  # "leaves no room" would give the total away
            why = Reason.HARD_TOTAL
    text = f"{capital(move_name(rules, move))} {does}, {why}."
    if view.is_put_out_by(outcome.own_cost):
        text += f" It costs you {price(view, outcome.own_cost)}."
    if advice.avoided is not None:
        name, cost = move_name(rules, advice.avoided.move), advice.avoided.outcome.own_cost
        text += f" Count before you play: the {name} would cost {price(view, cost)}."
    if advice.keep is not None:
        text += f" Keep the {card_name(rules, advice.keep.card)} {advice.keep.purpose}."
    return text


def review(to: Audience, history: Sequence[Event]) -> str:
    if to.seat is None:
        return "You were watching, so you have no plays to review."
    points = turning_points(to.rules, to.seat, history)
    side = range(to.team) or range(to.seat, to.seat + 1)
    # A team hears all its reviews in a row, so each is short, and only the first tells of the loss.
    if to.seat == side[0] and (losses := defeat(to.rules, to.seat, side, history)):
        return _defeat(to, side, points, losses)
    told = sorted(points[: 1 if to.team else _MOST_TOLD], key=lambda point: point.view.turn_id)
    return joined(*(_turning_point(to, point) for point in told)) or "No play stands out."


def learning_result(to: Audience, view: View, sums: Sequence[Sums]) -> str:
    """The end of a game with sums. `sums` is by seat, and the people sit before the bots."""
    pot = amount(view.pot, f"gold {to.rules.token_name}")
    if view.winner is not None and view.winner < len(sums):
        takes = to.side_does(view.winner, "take", "takes")
        ending = f"Hooray, well done! {takes} the pot, with {pot} in it."
    else:
        ending = f"Better luck next time. The pot ended with {pot}."
    scores = (
        f"{to.does(seat, 'got', 'got')} {each.right} of {amount(each.asked, 'sum')}"
        " right on the first try."
        for seat, each in enumerate(sums)
        if each.asked
    )
    return joined(ending, *scores)


def statistics(stats: Statistics) -> str:
    overall, who = stats.overall, f"{stats.player}, you" if stats.player else "You"
    if not overall.games:
        return f"{who} have not finished a game yet."
    sums = f"You got {overall.sums_right} of {amount(overall.sums_asked, 'sum')} right."
    by_rules = (f"In {name}, you won {t.wins} of {t.games}." for name, t in stats.by_rules.items())
    # Of the ladder's rivals, only the strongest that has been met is told.
    met = [rival for rival in RIVALS if rival.level in stats.by_opponents]
    names = {"person": "people"} | {r.level: r.name if r is met[-1] else "" for r in met}
    by_opponents = (
        f"Against {name}, you won {t.wins} of {t.games}."
        for level, t in stats.by_opponents.items()
        if (name := names.get(level, level))
    )
    return joined(
        f"{who} have won {overall.wins} of {amount(overall.games, 'game')}.",
        f"Your winning streak is {stats.streak}, and your best is {stats.best_streak}.",
        f"You have hit {amount(overall.milestones, 'milestone')}." if overall.milestones else "",
        sums if overall.sums_asked else "",
        *by_rules,
        *by_opponents,
    )


def _defeat(to: Audience, side: range, points: list[TurningPoint], losses: list[Turn]) -> str:
    """Where the tokens went, and then the worst slip, or the last turn if there was no slip."""
    causes: Counter[str] = Counter()
    for _, event in losses:
        grouped = isinstance(event, Played) and _GROUPED.get(event.outcome.cause)
        causes[grouped or reason(to, event)] += sum(event.lost[seat] for seat in side)
    shares = listed([f"{to.tokens(count)} when {cause}" for cause, count in causes.most_common()])
    ledger = f"{to.side_does(side[0], 'lost', 'lost')} {shares}."
    if points and points[0].better:
        return joined(ledger, _turning_point(to, points[0], losses))
    view, event = last = losses[-1]
    ending = f"{_when(view)}, {reason(to, event)}, and you were out."
    if last.forced and view.hand:
        ending += f" None of your cards could save you: {to.hand(view.hand)}."
    return joined(ledger, "None of your plays stands out as a mistake.", ending)


def _when(view: View) -> str:
    return f"In round {view.round}, at {number(view.total)}"


def _turning_point(to: Audience, point: TurningPoint, losses: Sequence[Turn] = ()) -> str:
    view, move, best = point.view, point.played.move, point.better or point.played
    does = result(best.move.card, view.total, best.outcome.total)
    why = f"it {does}, {point.reason}"
    played = f"{_when(view)}, you played the {move_name(to.rules, move)}"
    if cost := view.tokens[view.seat or 0] - point.played.tokens:
        played += f", which cost you {to.tokens(cost)}"
    if point.better is None:
        return f"{played}. Well played: {why}."
    text = f"{played}. Better was the {move_name(to.rules, best.move)}: {why}."
    for loss in losses:
        is_later = loss.view.round == view.round and loss.view.turn_id > view.turn_id
        if is_later and loss.forced and loss.could_pay_less([move.card]):
            card = card_name(to.rules, move.card)
            return f"{text} Later, at {number(loss.view.total)}, you needed that {card}."
    return text
