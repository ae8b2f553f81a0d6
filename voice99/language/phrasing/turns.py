"""What is said on a player's turn: the prompt, previews, questions, and why nothing was played."""

from collections.abc import Sequence
from typing import NamedTuple

from voice99.game import Card, Move, Outcome, View, moves_of, preview
from voice99.game.moves import Cause, safe_moves
from voice99.game.state import handover_in
from voice99.language.commands import CardRef, Wish
from voice99.language.phrasing import answers
from voice99.language.phrasing.sums import unsolved
from voice99.language.phrasing.words import (
    Audience,
    card_name,
    going_over,
    loss,
    makes,
    move_name,
    number,
    overstep,
    rank_name,
    value_name,
)
from voice99.player.settings import Talk
from voice99.table.messages import Refusal
from voice99.text.english import capital, joined, listed

KEPT = "Kept."
NOTHING_PLAYED = "Nothing was played."
NOT_DRAWN = "You have not drawn a card in this round."

NO_HINTS = "Hints are off in this room."
NO_HINT_YET = "A hint needs your turn. {whose_turn}"
NOBODY_CALLED = 'Nobody here is called {name}. Say "players" to hear who is.'
TURN_CHANGED = "The turn changed before you finished, so nothing was played."
HELP_OFF_TURN = 'Say "status" or "what did I miss".'
REMINDER = 'It is your turn. Name a card, or say "hand" or "help".'
WHICH_CARD = "Which card?"
AFTER_THE_GAME = 'Say "play again", "review" or "quit".'
CHANGE_THE_GAME = 'Say "set up" to change the rules or the opponents.'
NEXT_GAME = 'The next game is against {bots}. Say "play again" to start it.'
SKIP_TO_THE_END = 'Say "skip" to hear who wins.'
DRAW_NOW = 'You have no cards. Say "draw".'
PAUSED = 'Paused. Say "continue" when you are ready.'
GOING_ON = "Going on."
GAME_IS_ON = "The game is on."
SURE_TO_RESTART = "Give up this game and start a new one?"
CONTINUE_FIRST = 'The game is paused. Say "continue" first.'
PAUSED_HELP = 'The game is paused. Say "continue" to go on.'
PAUSED_REMINDER = 'Say "continue" to go on.'
PAUSED_PROMPT = "Paused."
DRAW_BY_HAND = 'Say "draw" after each play.'
WELCOME_BACK = "Welcome back to round {round}."
LAST_TIME = "Last time:"
TAKEN_BACK = "Taken back."
WAITING_FOR = "It's {name}'s turn. {name}, say \"ready\" for your cards."
CARDS_HIDDEN = 'The cards are hidden, so nothing was done. {name}, say "ready" first.'
DRAWS = "{name} draws a card."
REFUSALS = {
    Refusal.NOT_YOUR_TURN: "It is not your turn, so nothing was played.",
    Refusal.TOO_LATE: "That turn had passed, so nothing was played.",
    Refusal.ILLEGAL: "You can't play that card, so nothing was played.",
    Refusal.NOTHING_TO_DRAW: "There is no card for you to draw.",
    Refusal.NOTHING_TO_UNDO: "There is no play to take back.",
}


def prompt(to: Audience, view: View, *, with_total: bool, drawn: Card | None) -> str:
    """Announce the player's turn. `drawn` is a new card that they have not been told of yet."""
    costs = warning(view) if to.warns else ""
    if to.overheard:
        caution = 'Warning: not every card is free. Say "cards".' if costs else ""
        return joined(f"Your turn at {number(view.total)}.", caution)
    hand = ", ".join("drew " * (card == drawn) + to.card(card) for card in view.hand)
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
            costly.setdefault(_harm(view, outcome), []).append(move)
    clauses = []
    for harm, culprits in costly.items():
        names = ["all"] if len(culprits) == len(moves) > 1 else _names_of(view, culprits)
        verb, rest = harm.split(" ", 1)
        ending = "es" if len(names) == 1 and names != ["all"] else ""
        clauses.append(f"{listed(names)} {verb}{ending} {rest}")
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
    return joined(question, f"It costs you {to.tokens(cost)}." if cost else ""), question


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
        caution = f"Warning: {listed(over)} would {_too_far(view)}." if over else ""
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


def not_held(card: CardRef) -> str:
    if card.rank is not None and card.slot is None and not card.drawn:
        return f"You have no {rank_name(card.rank, card.suits)}."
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
        text = makes(view.total, outcome.total)
        if outcome.cause in (Cause.PASSED, Cause.OVER):
            text += f", {overstep(outcome)}"
    if outcome.own_cost:
        text += f", and costs you {loss(to.rules, outcome.own_cost)}"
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


class Keeping(NamedTuple):
    """The replies to "quit", to leaving for the menu and to "save", for one state of saving."""

    quit: str
    leave: str
    on_save: str


SAVED = Keeping(
    "The game is saved for next time.",
    "Leave this game for the menu? It is saved.",
    "The game saves itself after every play.",
)
UNSAVED = Keeping(
    "The game could not be saved, so you would lose your place.",
    "Leave this game for the menu? It could not be saved, so it is kept only until you quit.",
    'The game could not be saved. It tries again after every play. Run "voice99 doctor" for why.',
)
DECIDED = Keeping(
    "You are out of this game, so it is not kept.",
    "Leave this game for the menu? You are out, so it is not kept.",
    "Your part in this game is over, so there is nothing to save.",
)


def help_on_turn(to: Audience, view: View) -> str:
    first = "five" if to.overheard else card_name(view.rules, view.hand[0])
    return (
        f'Name a card to play it, like "play {first}".'
        ' Say "cards" to hear what each one does, "hint" for advice, or "status".'
    )


def cannot_play(to: Audience, view: View, *, over: bool) -> str:
    """Say why the player can't play a card. Call this only when it is not their turn."""
    if over:
        return "The game is over."
    if view.seat is None:
        return "You are watching this game."
    if not view.tokens[view.seat]:
        return "You are out of this game."
    return f"Not your turn. {answers.turn(to, view)}"


def cannot_draw(view: View) -> str:
    if not view.rules.manual_draw:
        return "No need: a card is drawn for you after each play."
    if not view.draw_pile_size:
        return "The draw pile is empty until the next round."
    return "You can draw once, after you play a card."


def cannot_pass(to: Audience, view: View) -> str:
    moves = () if to.overheard else moves_of(view.rules, view.hand)
    holds = [m.card for m in moves if preview(view.rules, view.total, m).total == view.total]
    offer = f", but your {card_name(view.rules, holds[0])} keeps the total" if holds else ""
    return f"You can't pass{offer}. Which card?"


def nothing_does_it(at: int | Wish) -> str:
    if isinstance(at, int):
        return f"No card of yours makes {number(at)}. Which card?"
    return f"No card of yours {'scores' if at is Wish.SCORING else 'is safe'}. Which card?"


def no_card_called(value: int) -> str:
    return f"There is no card called {number(value)}. Which card?"


def call_to_play(name: str, total: int) -> str:
    return f'{name}, your turn at {number(total)}. Say "ready" for your cards.'


def addressed(name: str, prompt: str) -> str:
    """Put `name` in front of `prompt`, unless the name is empty."""
    return f"{name}, {prompt[0].lower()}{prompt[1:]}" if name else prompt
