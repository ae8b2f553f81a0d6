"""What the player hears while choosing a card: the prompt, previews, warnings and questions."""

from collections.abc import Sequence

from voice99.game import Card, Move, Outcome, View, moves_of, preview
from voice99.game.moves import Cause, safe_moves
from voice99.game.state import handover_in
from voice99.language.commands import CardRef
from voice99.language.phrasing.sums import unsolved
from voice99.language.phrasing.words import (
    Audience,
    card_name,
    going_over,
    loss,
    move_name,
    number,
    overstep,
    rank_name,
    result,
    value_name,
)
from voice99.player.settings import Talk
from voice99.text.english import amount, capital, joined, listed

KEPT = "Kept."
NOTHING_PLAYED = "Nothing was played."
NOT_DRAWN = "You have not drawn a card in this round."
_SO_OUT = ", so you would be out"


def prompt(to: Audience, view: View, *, with_total: bool, drawn: Card | None) -> str:
    """Announce the player's turn. `drawn` is a new card that they have not been told of yet."""
    costs = warning(view) if to.warns else ""
    if to.overheard:
        caution = 'Warning: not every card is free. Say "cards".' if costs else ""
        return joined(f"Your turn at {number(view.total)}.", caution)
    names = [to.card(card) for card in view.hand]
    if drawn is not None and drawn in view.hand:  # of two equal cards, the new one is the later
        names[-1 - view.hand[::-1].index(drawn)] = f"drew {to.card(drawn)}"
    hand = ", ".join(names)
    if with_total or to.talk is Talk.FULL:
        opening = f"Your turn at {number(view.total)}, with {hand}."
    elif to.talk is Talk.BRIEF:
        opening = f"You: {hand}."
    else:
        opening = f"Your turn. {capital(hand)}."
    if to.talk is Talk.FULL and not to.rules.learning:
        return joined(opening, all_previews(to, view))
    return joined(opening, costs)


def warning(view: View) -> str:
    """Name the cards that would cost the player tokens. Empty if none would."""
    moves = moves_of(view.rules, view.hand)
    costly: dict[str, list[Move]] = {}
    for move in moves:
        outcome = preview(view.rules, view.total, move)
        if outcome.own_cost:
            # A card that goes over is asked about before it is played, and its cost is told then.
            is_fatal = outcome.safe and view.is_put_out_by(outcome.own_cost)
            costly.setdefault("put you out" if is_fatal else _harm(view, outcome), []).append(move)
    clauses = []
    for harm, culprits in costly.items():
        names = ["all"] if len(culprits) == len(moves) > 1 else _names_of(view, culprits)
        verb, rest = harm.split(" ", 1)
        if len(names) == 1 and names != ["all"]:
            verb += "s" if verb == "put" else "es"
        clauses.append(f"{listed(names)} {verb} {rest}")
    return f"Warning: {', and '.join(clauses)}." if clauses else ""


def what_it_does(to: Audience, view: View, move: Move) -> str:
    """A whole preview: "The five makes 33, everyone else loses a token." """
    handover = handover_in(view, move)
    extras = " and reverses" * handover.reverses + " and skips a player" * (handover.steps == 2)
    if not handover.steps:
        extras += f", and you play {'twice more' if handover.twice else 'again'}"
    elif handover.twice:
        extras += ", and the next player plays twice"
    return f"The {move_name(view.rules, move)} {_result(to, view, move)}{extras}."


def all_previews(to: Audience, view: View) -> str:
    moves = moves_of(view.rules, view.hand)
    return joined(*dict.fromkeys(what_it_does(to, view, move) for move in moves))


def ask_card(
    to: Audience, view: View, moves: Sequence[Move], total: int | None, *, spoken: bool
) -> tuple[str, str]:
    """Ask whether a doubtful card was meant: in full, with its cost, and in short."""
    name = move_name(to.rules, moves[0]) if len(moves) == 1 else card_name(to.rules, moves[0].card)
    the_sum = f" makes {number(total)}" if total is not None and to.hides_totals else ""
    question = f"Did you {'say' if spoken else 'mean'} {name}{the_sum}?"
    cost = min(preview(view.rules, view.total, move).own_cost for move in moves)
    return joined(question, f"It costs you {price(view, cost)}." if cost else ""), question


def ask_colour(names: Sequence[str]) -> str:
    options = listed([f'"{name}"' for name in names], "or")
    return f"Which one? Say {options}."


def ask_value(to: Audience, view: View, card: Card) -> tuple[str, str, str]:
    """Ask which of a card's two values to play: in full, in short, and as help."""
    moves = moves_of(view.rules, [card])
    names = [value_name(view.rules, move) for move in moves]
    values = listed(names, "or")
    if to.hides_totals:
        safe = safe_moves(view.rules, view.total, [card])
        over = [name for name, move in zip(names, moves, strict=True) if move not in safe]
        so_out = _SO_OUT * view.is_put_out_by(view.rules.over_cost)
        caution = f"Warning: {listed(over)} would {_too_far(view)}{so_out}." if over else ""
        question = joined(caution, f"{capital(card_name(view.rules, card))} as {values}?")
    else:
        first, second = (_result(to, view, move) for move in moves)
        question = f"{capital(names[0])} {first}, or {names[1]} {second}. Which?"
    return question, f"{capital(values)}?", f'Say {values}, or "back" to keep the card.'


def ask_over(to: Audience, view: View, move: Move) -> tuple[str, str]:
    """Ask whether to go over the limit although another play is safe: in full, and in short."""
    safe = _names_of(view, safe_moves(view.rules, view.total, view.hand))
    way_out = f"Your {listed(safe)} {'is' if len(safe) == 1 else 'are'} safe."
    if to.overheard:
        way_out = "You have a safe play."
    name = move_name(view.rules, move)
    question = f"{capital(name)} {_result(to, view, move)}. {way_out} Play it anyway?"
    return question, f"Play the {name} anyway?"


def price(view: View, cost: int) -> str:
    """What a play would take from the player, who can't lose more than they hold."""
    name = view.rules.token_name
    if not view.is_put_out_by(cost):
        return loss(view.rules, cost)
    held = view.tokens[view.seat or 0]
    return f"your last {name if held == 1 else amount(held, name)}{_SO_OUT}"


def not_held(card: CardRef) -> str:
    if card.rank is not None and card.slot is None and not card.drawn:
        return f"You have no {'ones' if card.rank == '1' else rank_name(card.rank, card.suits)}."
    return NOT_DRAWN if card.rank is None and card.drawn else "You have no such card."


def hand_reminder(to: Audience, view: View) -> str:
    return "" if to.overheard or not view.hand else f"{capital(to.hand(view.hand))}."


def _too_far(view: View) -> str:
    """A warning is kept short, so it says "go over" without the limit."""
    return going_over(view.rules) if view.rules.reaching_loses else "go over"


def _harm(view: View, outcome: Outcome) -> str:
    return f"pass {outcome.mark}" if outcome.safe else _too_far(view)


def _result(to: Audience, view: View, move: Move) -> str:
    outcome = preview(view.rules, view.total, move)
    if to.hides_totals:
        text = unsolved(view.rules, view.total, move)
        if outcome.own_cost or not outcome.safe:
            text += f", which would {_harm(view, outcome)}"
    else:
        text = result(move.card, view.total, outcome.total)
        if outcome.cause in (Cause.PASSED, Cause.OVER):
            text += f", {overstep(outcome)}"
    if outcome.own_cost:
        text += f", and costs you {price(view, outcome.own_cost)}"
    if outcome.others_cost:
        text += f", everyone else loses {loss(to.rules, outcome.others_cost)}"
    return text


def _names_of(view: View, moves: Sequence[Move]) -> list[str]:
    """Name each move. If both values of a card are among `moves`, the card's name covers them."""
    names = (
        card_name(view.rules, move.card)
        if all(way in moves for way in moves_of(view.rules, [move.card]))
        else move_name(view.rules, move)
        for move in moves
    )
    return list(dict.fromkeys(names))
