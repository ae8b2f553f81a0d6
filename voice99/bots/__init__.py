"""Computer players. Each chooses from one seat's view, so none can see another hand."""

import random

from voice99.bots import expert
from voice99.bots.chart import chart_of
from voice99.game import Move, View, moves_of, preview

__all__ = ["LEVELS", "choose"]


def _random(view: View) -> list[Move]:
    return moves_of(view.rules, view.hand)


def _careful(view: View) -> list[Move]:
    """The plays with the best immediate result."""
    return _best({move: preview(view.rules, view.total, move).gain for move in _random(view)})


def _sharp(view: View) -> list[Move]:
    """Of the careful plays, those that keep the best cards and leave a rival the worst total."""
    chart, moves = chart_of(view.rules), _careful(view)
    rules, total, twice = view.rules, view.total, view.plays_twice
    return _best({move: chart.appeal(move, preview(rules, total, move), twice) for move in moves})


def _expert(view: View) -> list[Move]:
    return _best(expert.rate(view))


def _best(scores: dict[Move, float]) -> list[Move]:
    top = max(scores.values())
    return [move for move, score in scores.items() if score == top]


_SHORTLISTS = {"random": _random, "careful": _careful, "sharp": _sharp, "expert": _expert}
LEVELS = tuple(_SHORTLISTS)
"""The names that `choose` takes, from the weakest bot to the strongest."""


def choose(level: str, view: View, rng: random.Random) -> Move:
    """The move of a bot of `level`, whose turn it is in `view`."""
    return rng.choice(_SHORTLISTS[level](view))
