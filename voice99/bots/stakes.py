"""What tokens are worth: a player's last one matters more than their ninth."""

from functools import lru_cache
from math import exp, sqrt

_STEEPNESS = 2.0  # at this, nine tokens against eight win 58% of games


@lru_cache(4096)
def win_chance(tokens: tuple[int, ...], player: int = 0, pays: int = 0, charges: int = 0) -> float:
    """A rough chance that the first of `tokens` wins, once `player` pays or charges the others."""
    strengths = [
        _strength(held - (pays if other == player else charges))
        for other, held in enumerate(tokens)
    ]
    return strengths[0] / sum(strengths) if strengths[0] else 0.0


def token_value(tokens: tuple[int, ...]) -> float:
    """The chance of winning that hangs on one token, won from everyone or lost."""
    return (win_chance(tokens, charges=1) - win_chance(tokens, pays=1)) / 2


def _strength(tokens: int) -> float:
    return exp(_STEEPNESS * sqrt(tokens)) if tokens > 0 else 0.0
