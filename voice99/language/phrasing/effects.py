"""Each card effect in words: in the rules, in a preview, after a play, and to a learner."""

from voice99.game import Effect, Outcome, Rules
from voice99.game.effects import Handover
from voice99.game.events import Played
from voice99.language.phrasing.words import Audience, number
from voice99.text.english import joined, listed


def does(rules: Rules, effect: Effect) -> str:
    """An effect in the words of a rule: "adds 10 and skips the next player"."""
    if effect.sets is not None:
        parts = [f"sets the total to {number(effect.sets)}"]
    elif effect.halves_from is not None and not effect.halves(rules.highest_total // 2 * 2):
        parts = ["doubles the total"]
    elif effect.halves_from is not None:
        parts = [f"halves an even total of {effect.halves_from} or more, and doubles any other"]
    elif len(effect.adds) > 1:
        parts = [f"{listed([_adds(value) for value in effect.adds], 'or')}, as you choose"]
    else:
        parts = [_adds(effect.adds[0])]
    if effect.reverses:
        when = f", if {rules.reverse_needs} or more are playing" if rules.reverse_needs > 2 else ""
        parts.append(f"reverses the direction{when}")
    if effect.skips:
        parts.append("skips the next player")
    if effect.next_plays_twice:
        parts.append(f"makes the {'one after' if effect.skips else 'next player'} play twice")
    if effect.plays_again:
        parts.append("gives you another turn")
    return listed(parts)


def going_over(rules: Rules) -> str:
    """What a player must not do under these rules: "go over 99" or "reach 99"."""
    return f"{'reach' if rules.reaching_loses else 'go over'} {rules.limit}"


def too_far(rules: Rules) -> str:
    """A shorter `going_over` for warnings, which says "go over" without the limit."""
    return going_over(rules) if rules.reaching_loses else "go over"


def overstep(outcome: Outcome) -> str:
    """Where a costly play ends up: "past 33", "over 99" or "the limit"."""
    if outcome.total == outcome.mark:
        return "the limit"
    return f"{'past' if outcome.safe else 'over'} {outcome.mark}"


def turn_order_preview(handover: Handover) -> str:
    """The end of a preview, for a card that changes whose turn is next: " and reverses"."""
    text = " and reverses" * handover.reverses + " and skips a player" * (handover.steps == 2)
    if not handover.steps:
        return f"{text}, and you play {'twice more' if handover.twice else 'again'}"
    return text + ", and the next player plays twice" * handover.twice


def turn_order_news(to: Audience, play: Played) -> str:
    """What a play did to the order of turns: "Reverse.", "Skips Ada."."""
    skip = "" if play.skipped is None else f"Skips {to.name(play.skipped)}."
    if play.twice is not None:
        more = " more" if play.twice == play.seat else ""
        extra = f"{to.does(play.twice, 'play', 'plays')} twice{more}."
    else:
        extra = f"{to.does(play.seat, 'play', 'plays')} again." if play.again else ""
    return joined("Reverse." if play.reversed else "", skip, extra)


def to_a_learner(effect: Effect, play: Played) -> str:
    """A clause that explains a special card before its sum is read out: ", which doubles"."""
    if effect.sets is not None:
        return f", which jumps straight to {number(effect.sets)}"
    if effect.halves_from is not None:
        return ", which halves" if effect.halves(play.before) else ", which doubles"
    if play.move.choice is not None:
        return f", counted as {number(play.move.choice)}"
    if effect.adds[0] == 0:
        return ", which adds nothing" if effect.reverses else ", which holds"
    return ", which takes away" if effect.adds[0] < 0 else ""


def operation(effect: Effect, before: int, total: int) -> tuple[str, int]:
    """The operation and operand that lead from `before` to `total`, such as ("plus", 8).

    They come from the two totals, since a card may set the total or be stopped by the lowest one.
    """
    if effect.halves_from is not None and total == effect.new_total(before, None):
        return "divided by" if effect.halves(before) else "times", 2
    return "minus" if total < before else "plus", abs(total - before)


def _adds(value: int) -> str:
    if value == 0:
        return "leaves the total as it is"
    return f"adds {value}" if value > 0 else f"takes away {-value}"
