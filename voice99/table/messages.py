"""What passes between a player and a table, in an offline game or an online one."""

from enum import StrEnum

from msgspec import Struct

from voice99.game import Move, View
from voice99.game.events import Event


class Seat(Struct, frozen=True):
    name: str
    bot: str | None = None  # a bot's level; None for a person
    present: bool = True


class PlayCard(Struct, frozen=True):
    turn_id: int  # the turn that the player had in mind; the card is refused on any other
    move: Move


class DrawCard(Struct, frozen=True):
    """Take the card that the seat is owed under manual draw."""


class Refusal(StrEnum):
    NOT_YOUR_TURN = "not your turn"
    TOO_LATE = "too late"
    ILLEGAL = "illegal"
    NOTHING_TO_DRAW = "nothing to draw"
    NOTHING_TO_UNDO = "nothing to undo"


class Update(Struct, frozen=True):
    """All that a seat may know now, and the events that led to it since its last update."""

    seats: tuple[Seat, ...]
    view: View
    events: tuple[Event, ...] = ()
    refusal: Refusal | None = None
