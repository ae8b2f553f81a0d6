"""Checks rules from a file or the network: their types, their limits, and that games end."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields
from typing import NamedTuple

from voice99.game.cards import ALL_RANK_NAMES, DECK, Card
from voice99.game.moves import Outcome, moves_of, preview
from voice99.game.rules import (
    ARITHMETIC,
    LIMITS,
    NAME_LENGTH,
    PASSING_ON,
    PLAYER_COUNTS,
    STARTING_TOKENS,
    Effect,
    Rules,
)

NAME_PUNCTUATION = " '\u2019-_."

_STEPS = range(-99, 100)  # the values that a card may add
_HAND_SIZES = range(1, 27)
_DECK_SIZES = range(20, 129)  # up to two packs of action cards, and eight jokers

# A test of a value, and what the value "must be" if it fails.
_Limit = tuple[Callable[[object], bool], str]


class BadRulesError(ValueError):
    """`problem` finishes a sentence that begins with the name of the `field`."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field.replace('_', ' ')} {problem}")
        self.field = field
        self.problem = problem


class _Play(NamedTuple):
    total: int
    cards: tuple[Card, ...]  # all the cards that have this outcome
    outcome: Outcome


def check_rules(rules: Rules) -> None:
    """Raise `BadRulesError` unless every game under `rules` can be dealt, played and finished."""
    # The limit is checked first, because what other fields may hold depends on it.
    for name in ("limit", "reaching_loses", *(field.name for field in fields(Rules))):
        check_field(name, getattr(rules, name), rules)
    if not rules.effects.keys() >= {card.rank for card in rules.deck}:
        raise BadRulesError("effects", "must be given for every rank in the deck")
    for effect in rules.effects.values():
        _check_effect(effect, rules)
    if rules.reaching_loses and rules.exact_cost:
        raise BadRulesError("exact_cost", "must be 0, since reaching the limit loses")
    if rules.most_players not in PLAYER_COUNTS:
        most = rules.cards_to_deal // PLAYER_COUNTS[0]
        raise BadRulesError("hand_size", f"must be {most} or less, to leave a card on the table")
    _check_ending(rules)


def check_field(field: str, value: object, under: Rules) -> None:
    """Check one field of `Rules` or `Effect`. Some must fit the limit of the rules `under`.

    A field that has no limit of its own must be true or false.
    """
    if field == "milestones":
        allows, wording = _numbers(range(1, under.limit), range(10), "up to 9")
    elif field == "sets":
        safe = range(under.highest_total + 1)
        allows, wording = _number(safe, ", the highest safe total", optional=True)
    else:
        allows, wording = _LIMITS.get(field, _TRUTH)
    if not allows(value):
        raise BadRulesError(field, f"must be {wording}")


def fits_a_name(letter: str) -> bool:
    """Allow letters and digits of any script, but no markup for a terminal or speech engine."""
    return unicodedata.category(letter)[0] in "LMN" or letter in NAME_PUNCTUATION


def _number(allowed: range, why: str = "", *, optional: bool = False) -> _Limit:
    return (
        lambda value: (type(value) is int and value in allowed) or (optional and value is None),
        f"a whole number from {allowed[0]} to {allowed[-1]}{why}",
    )


def _numbers(allowed: range, counts: range, how_many: str) -> _Limit:
    def allows(value: object) -> bool:
        return (
            isinstance(value, tuple)
            and len(value) in counts
            and all(type(each) is int and each in allowed for each in value)
            and len(set(value)) == len(value)
        )

    return allows, f"{how_many} whole numbers from {allowed[0]} to {allowed[-1]}, all different"


def _is_name(value: object) -> bool:
    if not isinstance(value, str) or len(value) > NAME_LENGTH:
        return False
    return any(map(str.isalnum, value)) and all(map(fits_a_name, value))


def _is_deck(value: object) -> bool:
    if not isinstance(value, tuple) or len(value) not in _DECK_SIZES:
        return False
    return all(isinstance(card, Card) for card in value)


def _are_effects(value: object) -> bool:
    return (
        isinstance(value, Mapping)
        and value.keys() <= {*ALL_RANK_NAMES, *DECK}
        and all(isinstance(effect, Effect) for effect in value.values())
    )


_TRUTH: _Limit = (lambda value: isinstance(value, bool), "true or false")
_NAME = (_is_name, f"1 to {NAME_LENGTH} letters, digits, spaces, hyphens and apostrophes")
_LIMITS: dict[str, _Limit] = {
    "name": _NAME,
    "token_name": _NAME,
    "effects": (_are_effects, "given only for ranks and cards"),
    "deck": (_is_deck, f"{_DECK_SIZES[0]} to {_DECK_SIZES[-1]} cards"),
    "tokens": _number(STARTING_TOKENS),
    "hand_size": _number(_HAND_SIZES),
    "packs": _number(range(1, 3)),
    "jokers": _number(range(9)),
    "lowest_total": _number(range(1), optional=True),
    "reverse_needs": _number(PLAYER_COUNTS),
    "limit": _number(LIMITS),
    "adds": _numbers(_STEPS, range(1, 3), "one or two"),
    "halves_from": _number(range(LIMITS.stop + 1), optional=True),
    **{each.name: _number(range(100)) for each in fields(Rules) if each.name.endswith("_cost")},
}


def _check_effect(effect: Effect, under: Rules) -> None:
    for field in fields(Effect):
        check_field(field.name, getattr(effect, field.name), under)
    sums = [key for key in ARITHMETIC[1:] if getattr(effect, key) is not None]
    turns = [key for key in ("plays_again", *PASSING_ON) if getattr(effect, key)]
    for rivals in (sums, turns if effect.plays_again else []):
        if len(rivals) > 1:
            other = rivals[1].replace("_", " ")
            raise BadRulesError(rivals[0], f"can't be on the same card as {other}")
    if sums and len(effect.adds) > 1:
        raise BadRulesError("adds", "can't offer a choice on a card that does another sum")


def _check_ending(rules: Rules) -> None:
    """Refuse rules under which play can go on for ever with no token lost.

    Tokens are never won back, so it is enough that the next loss always comes. Until it does,
    each turn is one of three kinds:

    - A play, which uses up a card, whoever makes it and however many turns in a row they have.
      The cards run out, since reshuffles bring back a bounded number between one loss and the next.
    - Being stuck under `play_on`, which uses up nothing. So that must cost.
    - The end of a round, which brings fresh cards. So a round with no loss in it must not end:
      on the limit (which ends a round only if it costs), over it, or with an empty hand.

    A turned-up card is a free play from 0, so it opens no total that a player could not.
    """
    for_ever = "and a game might never end. Make it 1 or more"
    if rules.play_on and not rules.over_cost:
        raise BadRulesError("over_cost", f"is 0, so play goes on with nobody paying, {for_ever}")
    free_plays = []
    if not rules.over_cost or not rules.empty_hand_cost:
        free_plays = [play for play in _first_plays(rules) if not play.outcome.gain]
    free_round = f"is 0, so rounds can end with nobody paying, {for_ever}"
    if not rules.over_cost and any(not play.outcome.safe for play in free_plays):
        raise BadRulesError("over_cost", free_round)
    if not rules.empty_hand_cost and _may_run_out(rules, free_plays):
        raise BadRulesError("empty_hand_cost", free_round)
    # `MOST_RECYCLED` would end such a round at last, but only after hundreds of free plays.
    if rules.reshuffle and not any(play.outcome.gain for play in _first_plays(rules)):
        raise BadRulesError(
            "reshuffle",
            "is on, and no play can ever cost a token, so a game might never end."
            " Turn it off, or have a card raise the total",
        )


def _first_plays(rules: Rules) -> Iterator[_Play]:
    """Every play that is possible until a round's first loss, as if cards were never used up."""
    alike: dict[Effect, tuple[Card, ...]] = {}
    for card in rules.deck:
        alike[rules.effect(card)] = (*alike.get(rules.effect(card), ()), card)
    ways = [(cards, move) for cards in alike.values() for move in moves_of(rules, cards[:1])]
    reached, waiting = {0}, [0]
    while waiting:
        total = waiting.pop()
        for cards, move in ways:
            outcome = preview(rules, total, move)
            yield _Play(total, cards, outcome)
            if outcome.safe and not outcome.gain and max(new := outcome.total, -1) not in reached:
                # Negative totals are endless, but any climb back to 0 passes through these.
                following = range(-_STEPS[-1], 0) if new < 0 else [new]
                waiting += following
                reached.update(following)


def _may_run_out(rules: Rules, free_plays: Iterable[_Play]) -> bool:
    """Whether a hand might be emptied before anyone has paid. When in doubt, this says yes."""
    if rules.manual_draw or rules.reshuffle:
        return True
    least_rise: dict[tuple[Card, ...], int] = {}
    highest = 0
    for total, cards, outcome in free_plays:
        if outcome.total < 0:
            return True
        if outcome.safe:
            rise = outcome.total - total
            least_rise[cards] = min(rise, least_rise.get(cards, rise))
            highest = max(highest, outcome.total)
    # For that, every card outside the other hands must be played without passing `highest`.
    needed = len(rules.deck) - (rules.most_players - 1) * rules.hand_size
    rises = sorted(rise for cards, rise in least_rise.items() for _ in cards)
    least = sum(rises[:needed]) + sum(rise for rise in rises[needed:] if rise < 0)
    return len(rises) >= needed and least <= highest
