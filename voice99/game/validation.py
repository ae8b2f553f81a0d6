"""Checks rules from a file or the network: their types, their limits, and that games end."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import NamedTuple

from voice99.game.cards import DECK, Card
from voice99.game.moves import Outcome, moves_of, preview
from voice99.game.rules import (
    ARITHMETIC,
    PASSING_ON,
    PLAYER_COUNTS,
    STEPS,
    Effect,
    Limit,
    Rules,
    milestones_below,
    number,
)

_LIMITS: dict[str, Limit] = {f.name: f.metadata["limit"] for f in (*fields(Rules), *fields(Effect))}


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

    @property
    def is_free(self) -> bool:
        return not (self.outcome.own_cost or self.outcome.others_cost)


def check_rules(rules: Rules) -> None:
    """Raise `BadRulesError` unless every game under `rules` can be dealt, played and finished."""
    # Check these first, since the other fields' limits depend on them.
    for field in ("limit", "reaching_loses"):
        check_field(field, getattr(rules, field))
    _check_fields(rules, rules)
    for effect in rules.effects.values():
        _check_fields(effect, rules)
        _check_effect(effect)
    if rules.reaching_loses and rules.exact_cost:
        raise BadRulesError("exact_cost", "must be 0, since reaching the limit loses")
    if rules.most_players not in PLAYER_COUNTS:
        most = rules.cards_to_deal // PLAYER_COUNTS[0]
        raise BadRulesError("hand_size", f"must be {most} or less, to leave a card on the table")
    _check_ending(rules)


def check_field(field: str, value: object, under: Rules | None = None) -> None:
    """Check one field of `Rules` or `Effect`. With `under`, it must also fit those rules' limit."""
    allows, allowed = _LIMITS[field]
    if under and field == "milestones":
        allows, allowed = milestones_below(under.limit)
    elif under and field == "sets":
        safe = range(under.highest_total + 1)
        allows, allowed = number(safe, ", the highest safe total", optional=True)
    if not allows(value):
        raise BadRulesError(field, f"must be {allowed}")


def _check_fields(value: Rules | Effect, under: Rules) -> None:
    for field in fields(value):
        check_field(field.name, getattr(value, field.name), under)


def _check_effect(effect: Effect) -> None:
    first, *others = [key for key in ARITHMETIC[1:] if getattr(effect, key) is not None] or [""]
    if others:
        raise _clash(first, others[0])
    if first and len(effect.adds) > 1:
        raise BadRulesError("adds", "can't offer a choice on a card that does another sum")
    for key in PASSING_ON:
        if effect.plays_again and getattr(effect, key):
            raise _clash("plays_again", key)


def _clash(field: str, other: str) -> BadRulesError:
    return BadRulesError(field, f"can't be on the same card as {other.replace('_', ' ')}")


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
        free_plays = [play for play in _first_plays(rules) if play.is_free]
    free_round = f"is 0, so rounds can end with nobody paying, {for_ever}"
    if not rules.over_cost and any(not play.outcome.safe for play in free_plays):
        raise BadRulesError("over_cost", free_round)
    if not rules.empty_hand_cost and _may_run_out(rules, free_plays):
        raise BadRulesError("empty_hand_cost", free_round)
    # `MOST_RECYCLED` would end such a round at last, but only after hundreds of free plays.
    if rules.reshuffle and all(play.is_free for play in _first_plays(rules)):
        raise BadRulesError(
            "reshuffle",
            "is on, and no play can ever cost a token, so a game might never end."
            " Turn it off, or have a card raise the total",
        )


def _first_plays(rules: Rules) -> Iterator[_Play]:
    """Every play that is possible until a round's first loss, as if cards were never used up."""
    alike: dict[Effect, tuple[Card, ...]] = {}
    for card in DECK:
        alike[rules.effect(card)] = (*alike.get(rules.effect(card), ()), card)
    ways = [(cards, move) for cards in alike.values() for move in moves_of(rules, cards[:1])]
    reached, waiting = {0}, [0]
    while waiting:
        total = waiting.pop()
        for cards, move in ways:
            play = _Play(total, cards, preview(rules, total, move))
            yield play
            new = play.outcome.total
            if play.is_free and play.outcome.safe and max(new, -1) not in reached:
                # Negative totals are endless, but any climb back to 0 passes through these.
                following = range(-STEPS[-1], 0) if new < 0 else [new]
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
    needed = len(DECK) - (rules.most_players - 1) * rules.hand_size
    rises = sorted(rise for cards, rise in least_rise.items() for _ in cards)
    least = sum(rises[:needed]) + sum(rise for rise in rises[needed:] if rise < 0)
    return len(rises) >= needed and least <= highest
