"""Answer the player's questions about the current game. None of them changes anything."""

from voice99.bots.coach import advise
from voice99.dialogue.playing.choosing import cards_meant
from voice99.dialogue.questions.cards import moves_with_value
from voice99.game import DECK, Card, View
from voice99.language.commands import Ask, AskAbout, CardRef, Command, Do, WhatIf
from voice99.language.grammar.words import split
from voice99.language.phrasing import answers, coaching, manual, previews, turns
from voice99.language.phrasing.answers import Asked
from voice99.language.phrasing.words import Audience, card_name
from voice99.text.english import joined


def answer(command: Command, asked: Asked) -> str | None:
    """The reply to `command`, or None if it is no question about the game."""
    to, view = asked.to, asked.view
    if isinstance(command, AskAbout):
        seat = _seat_called(command.who, to)
        if seat is None and command.who not in ("", "i"):
            return turns.NOBODY_CALLED.format(name=command.who.title())
        asked = asked._replace(seat=seat, number=command.number, rank=command.rank)
        command = command.ask
    if isinstance(command, WhatIf):
        return _what_if(to, view, command, asked.drawn)
    if command in (Ask.HINT, Do.TELL_ME):
        not_yet = turns.NO_HINT_YET.format(whose_turn=answers.turn(to, view))
        return coaching.hint(to, view, advise(view)) if view.my_turn else not_yet
    if command is Ask.REVIEW:
        return coaching.review(to, asked.history)
    return answers.BY_QUESTION[command](asked) if command in answers.BY_QUESTION else None


def _seat_called(who: str, to: Audience) -> int | None:
    if who == "i":
        return to.seat
    names = [" ".join(split(name)) for name in to.names]
    whole = [name for name in names if who in (name, f"{name}s")]  # "Ada's" arrives as "adas"
    found = whole or [name for name in names if who in name.split()]
    return names.index(found[0]) if found else None


def _what_if(to: Audience, view: View, command: WhatIf, drawn: Card | None) -> str:
    reference, lack = command.card, ""
    cards = cards_meant(view.hand, reference, drawn)
    if not cards:
        lack = previews.not_held(reference)
        cards = cards_meant(DECK, CardRef(reference.rank, reference.suits), None)
        if reference.rank is None:
            return lack
    kinds = {card_name(view.rules, card): card for card in cards}.values()
    moves = [move for card in kinds for move in moves_with_value(view.rules, card, command.value)]
    if not moves:
        return manual.explain(view.rules, cards[0].rank)
    return joined(lack, *(previews.what_it_does(to, view, move) for move in moves))
