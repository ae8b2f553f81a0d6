"""What is said around a turn: whose it is, why nothing was played, and what to do instead."""

from typing import NamedTuple

from voice99.game import View, moves_of, preview
from voice99.language.commands import Wish
from voice99.language.phrasing import answers
from voice99.language.phrasing.words import Audience, card_name, number
from voice99.table.messages import Refusal

NO_HINTS = "Hints are off in this room."
NO_HINT_YET = "A hint needs your turn. {whose_turn}"
NOBODY_CALLED = 'Nobody here is called {name}. Say "players" to hear who is.'
TURN_CHANGED = "The turn changed before you finished, so nothing was played."
HELP_OFF_TURN = 'Say "status" or "what did I miss".'
REMINDER = 'It is your turn. Name a card, or say "hand" or "help".'
WHICH_CARD = "Which card?"
AFTER_THE_GAME = 'Say "play again", "review" or "quit".'
AFTER_A_LOSS = 'Say "review" or "play again".'
TRY_THE_LADDER = 'That is {count} wins in a row. Say "ladder" for a rating, or "play again".'
TRY_OTHER_BOTS = 'That is {count} {results} in a row. Say "yes" to play {bots}, or "play again".'
CHANGE_THE_GAME = 'Say "set up" to change the rules or the opponents.'
NEXT_GAME = 'The next game is against {bots}. Say "play again" to start it.'
SKIP_TO_THE_END = 'Only bots are left. Say "skip" to hear who wins.'
DRAW_NOW = 'You have no cards. Say "draw".'
PAUSED = 'Paused. Say "continue" when you are ready.'
GOING_ON = "Going on."
GAME_IS_ON = "The game is on."
SURE_TO_RESTART = "Give up this game and start a new one?"
COUNTS_AS_A_LOSS = "It counts as a loss."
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
ARE_YOU_READY = "{name}, are you ready for your cards?"
HANDS_ARE_OPEN = 'Hands are open, so everyone hears each one. Say "closed hands" to hide them.'
NAMES_ARE_SET = 'This game keeps the names of its players. To change them, say "set up".'
SAVED_FOR = "This game is saved for {name}."
UNSAVED_FOR = "This game could not be saved, so {name} would lose it. Change the name anyway?"
DRAWS = "{name} draws a card."
REFUSALS = {
    Refusal.NOT_YOUR_TURN: "It is not your turn, so nothing was played.",
    Refusal.TOO_LATE: "That turn had passed, so nothing was played.",
    Refusal.ILLEGAL: "You can't play that card, so nothing was played.",
    Refusal.NOTHING_TO_DRAW: "There is no card for you to draw.",
    Refusal.NOTHING_TO_UNDO: "There is no play to take back.",
}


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


def help_on_turn(to: Audience, view: View, *, gives_hints: bool) -> str:
    first = "five" if to.overheard else card_name(view.rules, view.hand[0])
    hint = ' "hint" for advice,' if gives_hints else ""
    return (
        f'Name a card to play it, like "play {first}".'
        f' Say "cards" to hear what each one does,{hint} or "status".'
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
    if "P" in holds:
        return 'Say "pass" to play your pass. Which card?'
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
