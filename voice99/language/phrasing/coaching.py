"""The coach's advice, a game's review and the player's statistics, in words."""

from collections.abc import Sequence

from voice99.bots.coach import Advice, Purpose, Reason, TurningPoint, turning_points
from voice99.game import Outcome, View
from voice99.game.events import Event
from voice99.language.phrasing.previews import price
from voice99.language.phrasing.sums import unsolved
from voice99.language.phrasing.words import Audience, card_name, makes, move_name, number
from voice99.player.progress import Statistics
from voice99.table.solo import Sums
from voice99.text.english import amount, capital, joined

_REASONS = {
    Reason.WINS_GAME: "and wins the game",
    Reason.MAKES_99: "which leaves no room for the next player",
    Reason.LANDS: "and everyone else pays",
    Reason.ONLY_PLAY: "and you have no better choice",
    Reason.ONLY_SAFE: "and is your only safe play",
    Reason.LEAST_LOSS: "and as every card costs you, this is the best way to pay",
    Reason.WORTH_THE_COST: "which is worth it for what comes after",
    Reason.AVOIDS_LOSS: "and costs you nothing",
    Reason.PLAYS_AGAIN: "and you go again",
    Reason.PLAYS_TWICE: "and the next player must play twice",
    Reason.HARD_TOTAL: "a hard total for the next player",
    Reason.SPENDS_BIG_CARD: "and gets rid of a big card while there is room",
    Reason.NO_OPENING: "which gives the next player little to score with",
    Reason.KEEPS_BETTER: "and it is the card you need least",
    Reason.SETS_UP: "which gives you the best chances next turn",
}
_PURPOSES = {Purpose.ESCAPE: "for when the total is high", Purpose.EXACT: "to land exactly"}


def hint(to: Audience, view: View, advice: Advice) -> str:
    rules, move, outcome = view.rules, advice.move, advice.outcome
    result, reason = makes(view.total, outcome.total), _main_reason(advice.reason, outcome)
    if to.hides_totals:
        result = unsolved(rules, view.total, move)
        if reason is Reason.MAKES_99:  # "leaves no room" would give the total away
            reason = Reason.HARD_TOTAL
    text = f"{capital(move_name(rules, move))} {result}, {_REASONS[reason]}."
    if view.is_put_out_by(outcome.own_cost):
        text += f" It costs you {price(view, outcome.own_cost)}."
    if advice.avoided is not None:
        name, cost = move_name(rules, advice.avoided.move), advice.avoided.outcome.own_cost
        text += f" Count before you play: the {name} would cost {price(view, cost)}."
    if advice.keep is not None:
        purpose = _PURPOSES[advice.keep.purpose]
        text += f" Keep the {card_name(rules, advice.keep.card)} {purpose}."
    return text


def review(to: Audience, history: Sequence[Event]) -> str:
    if to.seat is None:
        return "You were watching, so you have no plays to review."
    points = turning_points(to.rules, to.seat, history)
    return joined(*(_turning_point(to, point) for point in points)) or "No play stands out yet."


def learning_result(to: Audience, view: View, sums: Sequence[Sums]) -> str:
    """The end of a game with sums. `sums` is by seat, and the people sit before the bots."""
    pot = amount(view.pot, f"gold {to.rules.token_name}")
    if view.winner is not None and view.winner < len(sums):
        takes = to.does(view.winner, "take", "takes")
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
    by_opponents = (
        f"Against {'people' if name == 'person' else name}, you won {t.wins} of {t.games}."
        for name, t in stats.by_opponents.items()
    )
    return joined(
        f"{who} have won {overall.wins} of {amount(overall.games, 'game')}.",
        f"Your winning streak is {stats.streak}, and your best is {stats.best_streak}.",
        f"You have hit {amount(overall.milestones, 'milestone')}." if overall.milestones else "",
        sums if overall.sums_asked else "",
        *by_rules,
        *by_opponents,
    )


def _main_reason(reason: Reason, outcome: Outcome) -> Reason:
    """If making 99 costs the others tokens, that matters more than leaving them no room."""
    return Reason.LANDS if outcome.others_cost and reason is Reason.MAKES_99 else reason


def _turning_point(to: Audience, point: TurningPoint) -> str:
    best, cost = point.better or point.played, point.played.outcome.own_cost
    why = f"{number(best.outcome.total)}, {_REASONS[_main_reason(point.reason, best.outcome)]}"
    when = f"In round {point.round}, at {number(point.total)}"
    played = f"{when}, you played the {move_name(to.rules, point.played.move)}"
    if cost:
        played += f", which cost you {to.tokens(cost)}"
    if point.better is not None:
        return f"{played}. Better was the {move_name(to.rules, best.move)}: it makes {why}."
    verdict = "There was no better way." if cost else f"Well played: it makes {why}."
    return f"{played}. {verdict}"
