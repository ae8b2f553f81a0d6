"""Ninety-Nine itself: cards, rules as data, and an immutable engine with no I/O."""

from voice99.game.cards import DECK, Card
from voice99.game.engine import IllegalMoveError, Position, apply, draw, forfeit, new_game
from voice99.game.moves import Move, Outcome, moves_of, preview
from voice99.game.presets import PRESETS
from voice99.game.rules import Effect, Rules
from voice99.game.state import State, View, view_of

__all__ = [
    "DECK",
    "PRESETS",
    "Card",
    "Effect",
    "IllegalMoveError",
    "Move",
    "Outcome",
    "Position",
    "Rules",
    "State",
    "View",
    "apply",
    "draw",
    "forfeit",
    "moves_of",
    "new_game",
    "preview",
    "view_of",
]
