"""Computer players. Each chooses from one seat's view, so none can see another hand.

A bot is a list of habits. Each in turn scores the plays that are left, and keeps the best of them.
"""

import random
from collections.abc import Callable
from functools import lru_cache

from voice99.bots import expert
from voice99.bots.chart import chart_of
from voice99.bots.ladder import RIVALS
from voice99.game import Move, Outcome, View, moves_of, preview
from voice99.game.moves import safe_moves

__all__ = ["EVERY_LEVEL", "LEVELS", "choose"]

_TRAP = -0.1  # a total is a trap if the next player can expect to gain fewer tokens than this
_ratings = lru_cache(1)(expert.rate)  # one look ahead serves all the plays of a turn

_HABITS: dict[str, Callable[[View, Move, Outcome], float]] = {
    "stay safe": lambda view, move, after: after.safe,
    "land": lambda view, move, after: after.others_cost,
    "gain": lambda view, move, after: after.gain,
    "climb": lambda view, move, after: after.total,
    "creep": lambda view, move, after: -abs(after.total - view.total),
    "skip": lambda view, move, after: view.rules.effect(move.card).skips,
    # This spares the cards that are safe even on the highest total.
    "hoard": lambda view, move, after: (
        not safe_moves(view.rules, view.rules.highest_total, [move.card])
    ),
    "trap": lambda view, move, after: chart_of(view.rules).opening(after.standing) < _TRAP,
    # This keeps the best cards, and leaves the next player the worst total.
    "plan": lambda view, move, after: chart_of(view.rules).appeal(move, after, view.plays_twice),
    "foresee": lambda view, move, after: _ratings(view)[move],
}
_USUAL = {"random": (), "careful": ("gain",), "sharp": ("gain", "plan"), "expert": ("foresee",)}
_BOTS = _USUAL | {rival.level: rival.habits for rival in RIVALS}

LEVELS = tuple(_USUAL)
"""The usual names that `choose` takes, from the weakest bot to the strongest."""
EVERY_LEVEL = tuple(_BOTS)
"""Every name that `choose` takes: `LEVELS`, and then the ladder's rivals."""


def choose(level: str, view: View, rng: random.Random) -> Move:
    """The move of a bot of `level`, whose turn it is in `view`."""
    rules, moves = view.rules, moves_of(view.rules, view.hand)
    for habit in _BOTS[level]:
        scores = [_HABITS[habit](view, move, preview(rules, view.total, move)) for move in moves]
        best = max(scores)
        moves = [move for move, score in zip(moves, scores, strict=True) if score == best]
    return rng.choice(moves)
