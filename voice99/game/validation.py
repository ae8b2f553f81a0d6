"""Vets a rule set from a file or a stranger: its types, its limits, and that every game ends."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields

from voice99.game.cards import DECK, RANKS, Card
from voice99.game.moves import Cause, Outcome, moves_of, preview
from voice99.game.rules import LIMIT, PLAYER_COUNTS, Effect, Rules

STARTING_TOKENS = range(1, 100)
HAND_SIZES = range(1, len(DECK) // PLAYER_COUNTS[-1] + 1)
COSTS = range(100)
CARD_VALUES = range(-LIMIT, LIMIT + 1)
MOST_MILESTONES = 9
NAME_LENGTH = 40
NAME_PUNCTUATION = " '\u2019-_."


class BadRulesError(ValueError):
    """`problem` finishes a sentence that begins with the name of the `field`."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field.replace('_', ' ')} {problem}")
        self.field = field
        self.problem = problem


def check_rules(rules: Rules) -> None:
    """Raise `BadRulesError` unless every game under `rules` can be dealt, played and finished."""
    _check_fields(rules)
    for effect in rules.effects.values():
        _check_fields(effect)
        if effect.sets is not None and effect.halves_from is not None:
            raise BadRulesError("sets", "can't be on the same card as halves from")
        if len(effect.adds) > 1 and (effect.sets, effect.halves_from) != (None, None):
            raise BadRulesError("adds", "can't offer a choice on a card that sets or halves")
    _check_ending(rules)


def check_field(field: str, value: object) -> None:
    """Check one field of `Rules` or of `Effect` on its own."""
    allows, allowed = _LIMITS[field]
    if not allows(value):
        raise BadRulesError(field, f"must be {allowed}")


def fits_a_name(letter: str) -> bool:
    """Letters, accents and digits of any script, but no terminal or speech engine's markup."""
    return unicodedata.category(letter)[0] in "LMN" or letter in NAME_PUNCTUATION


def _check_fields(value: Rules | Effect) -> None:
    for field in fields(value):
        check_field(field.name, getattr(value, field.name))


def _check_ending(rules: Rules) -> None:
    """Refuse rules that let a round pass with no token lost, as it could then happen for ever.

    Every round ends, since the draw pile is not refilled: on 99, over 99, or with an empty hand.
    The first always costs something, or it would not end the round. That leaves the other two.
    """
    if rules.over_cost and rules.empty_hand_cost:
        return
    free_plays = _free_plays(rules)
    for_ever = "so rounds can end with nobody paying, and a game might never end. Make it 1 or more"
    if not rules.over_cost and any(outcome.cause is Cause.OVER for *_, outcome in free_plays):
        raise BadRulesError("over_cost", f"is 0, {for_ever}")
    if not rules.empty_hand_cost and _may_run_out(rules, free_plays):
        raise BadRulesError("empty_hand_cost", f"is 0, {for_ever}")


def _free_plays(rules: Rules) -> list[tuple[int, Card, Outcome]]:
    """Every play that can come before a round's first loss, as if no card were ever used up."""
    moves = moves_of(rules, DECK)
    reached, waiting, plays = {0}, [0], []
    while waiting:
        total = waiting.pop()
        for move in moves:
            outcome = preview(rules, total, move)
            if outcome.own_cost or outcome.others_cost:
                continue
            plays.append((total, move.card, outcome))
            # There is no bottom to the negative totals, but any way back up leads through these.
            following = range(-LIMIT, 0) if outcome.total < 0 else [outcome.total]
            if outcome.safe:
                waiting += [new for new in following if new not in reached]
                reached.update(following)
    return plays


def _may_run_out(rules: Rules, free_plays: Iterable[tuple[int, Card, Outcome]]) -> bool:
    """Whether a hand might be emptied before anyone has paid. In doubt, it might."""
    if rules.manual_draw:
        return True
    least_rise: dict[Card, int] = {}
    highest = 0
    for total, card, outcome in free_plays:
        if outcome.total < 0:
            return True
        if outcome.safe:
            rise = outcome.total - total
            least_rise[card] = min(rise, least_rise.get(card, rise))
            highest = max(highest, outcome.total)
    # All but the others' hands must be played, without climbing past the highest free total.
    needed = len(DECK) - (PLAYER_COUNTS[-1] - 1) * rules.hand_size
    rises = sorted(least_rise.values())
    least = sum(rises[:needed]) + sum(rise for rise in rises[needed:] if rise < 0)
    return len(rises) >= needed and least <= highest


_Limit = tuple[Callable[[object], bool], str]


def _within(value: object, allowed: range) -> bool:
    return type(value) is int and value in allowed


def _number(allowed: range, why: str = "", *, optional: bool = False) -> _Limit:
    return (
        lambda value: _within(value, allowed) or (optional and value is None),
        f"a whole number from {allowed[0]} to {allowed[-1]}{why}",
    )


def _numbers(allowed: range, counts: range, how_many: str) -> _Limit:
    def allows(value: object) -> bool:
        return (
            isinstance(value, tuple)
            and len(value) in counts
            and all(_within(number, allowed) for number in value)
            and len(set(value)) == len(value)
        )

    return allows, f"{how_many} whole numbers from {allowed[0]} to {allowed[-1]}, all different"


def _is_name(value: object) -> bool:
    return (
        isinstance(value, str)
        and len(value) <= NAME_LENGTH
        and any(letter.isalnum() for letter in value)
        and all(map(fits_a_name, value))
    )


def _covers_the_deck(value: object) -> bool:
    return (
        isinstance(value, Mapping)
        and set(RANKS) <= value.keys() <= {*RANKS, *DECK}
        and all(isinstance(effect, Effect) for effect in value.values())
    )


_TRUTH: _Limit = (lambda value: isinstance(value, bool), "true or false")
_NAME: _Limit = (_is_name, f"1 to {NAME_LENGTH} letters, digits, spaces, hyphens and apostrophes")
_LIMITS: dict[str, _Limit] = {
    "name": _NAME,
    "effects": (_covers_the_deck, "given for every rank, and only for ranks and cards"),
    "tokens": _number(STARTING_TOKENS),
    "token_name": _NAME,
    "hand_size": _number(HAND_SIZES, ", so that one deck is enough for six players"),
    "lowest_total": _number(range(1), optional=True),
    "milestones": _numbers(range(1, LIMIT), range(MOST_MILESTONES + 1), f"up to {MOST_MILESTONES}"),
    "landing_cost": _number(COSTS),
    "passing_cost": _number(COSTS),
    "exact_cost": _number(COSTS),
    "over_cost": _number(COSTS),
    "empty_hand_cost": _number(COSTS),
    "must_play": _TRUTH,
    "reverse_needs": _number(PLAYER_COUNTS),
    "manual_draw": _TRUTH,
    "learning": _TRUTH,
    "adds": _numbers(CARD_VALUES, range(1, 3), "one or two"),
    "sets": _number(range(LIMIT + 1), optional=True),
    "halves_from": _number(range(LIMIT + 1), optional=True),
    "reverses": _TRUTH,
    "skips": _TRUTH,
}
