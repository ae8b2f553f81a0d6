"""The events of a game.

Deals and draws are events of their own, so a secret is kept by leaving a whole event out.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from voice99.game.cards import Card
from voice99.game.moves import Move, Outcome


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int
    total: int
    first: int
    direction: int
    tokens: tuple[int, ...]
    turned_up: Card | None = None  # the card that set `total`, under `turn_up`


@dataclass(frozen=True, slots=True)
class Dealt:
    """A seat's new hand. One follows `RoundBegan` for each seat that is still in."""

    seat: int
    hand: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    move: Move
    before: int  # the total that the card was played on
    outcome: Outcome
    lost: tuple[int, ...]  # by seat; less than the cost for a player who had no more
    tokens: tuple[int, ...]
    reversed: bool = False
    skipped: int | None = None
    again: bool = False  # the same player has another play to make, and nobody was skipped
    twice: int | None = None  # the seat that has two plays to make
    reshuffled: bool = False  # the discards before this card have gone into the draw pile


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    card: Card
    asked: bool = False  # true for a manual draw; an automatic one follows its `Played`


@dataclass(frozen=True, slots=True)
class Stuck:
    """A player could not play. The round ends, unless they hold cards under `play_on`."""

    seat: int
    total: int
    empty_hand: bool
    lost: tuple[int, ...]
    tokens: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Forfeited:
    seat: int
    tokens: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Won:
    seat: int


Public = RoundBegan | Played | Stuck | Forfeited | Won
Event = Public | Dealt | Drew


def seen_by(seat: int | None, events: Iterable[Event]) -> tuple[Event, ...]:
    """The events that `seat` may know of. A spectator has no seat."""
    return tuple(event for event in events if isinstance(event, Public) or event.seat == seat)
