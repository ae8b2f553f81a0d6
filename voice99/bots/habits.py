"""What a bot may care about. Each habit scores a play, and a bot prefers the higher score."""

from collections.abc import Callable

from voice99.bots.chart import chart_of
from voice99.game import Move, Outcome, View

Habit = Callable[[View, Move, Outcome], float]


def careful(view: View, move: Move, outcome: Outcome) -> float:
    """Get the best immediate result."""
    return outcome.gain


def sharp(view: View, move: Move, outcome: Outcome) -> float:
    """Keep the best cards, and leave the next player the worst total."""
    return chart_of(view.rules).appeal(move, outcome, view.plays_twice)
