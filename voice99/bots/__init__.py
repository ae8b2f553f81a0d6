"""Computer players. Each chooses from one seat's view, so none can see another hand."""

import random

from voice99.bots import expert
from voice99.bots.habits import Habit, careful, sharp
from voice99.bots.ladder import RIVALS
from voice99.game import Move, View, moves_of, preview

__all__ = ["EVERY_LEVEL", "LEVELS", "choose"]

LEVELS = ("random", "careful", "sharp", "expert")
"""The usual names that `choose` takes, from the weakest bot to the strongest."""

EVERY_LEVEL = LEVELS + tuple(rival.level for rival in RIVALS)
"""Those, and the ladder's rivals."""

_HABITS: dict[str, tuple[Habit, ...]] = {
    "random": (),
    "careful": (careful,),
    "sharp": (careful, sharp),
}
_HABITS |= {rival.level: rival.habits for rival in RIVALS}


def choose(level: str, view: View, rng: random.Random) -> Move:
    """The move of a bot of `level`, whose turn it is in `view`."""
    if level == "expert":
        return rng.choice(_best(expert.rate(view)))
    moves = moves_of(view.rules, view.hand)
    for habit in _HABITS[level]:
        moves = _best({m: habit(view, m, preview(view.rules, view.total, m)) for m in moves})
    return rng.choice(moves)


def _best(scores: dict[Move, float]) -> list[Move]:
    top = max(scores.values())
    return [move for move, score in scores.items() if score == top]
