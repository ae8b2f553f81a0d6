"""Taking a turn, for a person or a bot. Offline tables and online rooms both use this."""

import random

from voice99 import bots
from voice99.game import IllegalMoveError, Move, State, apply, draw, view_of
from voice99.game.engine import Step
from voice99.table.messages import DrawCard, PlayCard, Refusal

BOT_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eva")


def take(game: State, seat: int, request: PlayCard | DrawCard) -> Step | Refusal:
    """Carry out a person's request, or say why not."""
    if isinstance(request, DrawCard):
        try:
            return draw(game, seat)
        except IllegalMoveError:
            return Refusal.NOTHING_TO_DRAW
    if request.turn_id != game.turn_id or game.winner is not None:
        return Refusal.TOO_LATE
    if seat != game.turn:
        return Refusal.NOT_YOUR_TURN
    try:
        return apply(game, request.move, draws=not game.rules.manual_draw)
    except IllegalMoveError:
        return Refusal.ILLEGAL


def bot_move(game: State, level: str) -> Move:
    """A bot's move for the seat on turn. The same position always gets the same one."""
    rng = random.Random(f"{game.seed}/{game.round}/{len(game.played) + game.recycled}")
    return bots.choose(level, view_of(game, game.turn), rng)
