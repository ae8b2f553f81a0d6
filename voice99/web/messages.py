"""What passes between a page and its seat. `page/messages.d.ts` is the page's copy.

A page only ever talks to the release that served it, except with `Deposit`.
"""

import re
from enum import StrEnum
from types import UnionType
from typing import cast

from msgspec import DecodeError, Struct, json

from voice99.console.board import PlayerRow
from voice99.table.codec import MalformedError


class Message(Struct, tag=lambda name: re.sub(r"\B(?=[A-Z])", "_", name).lower()):
    """Its "type" is its name in snake case. Structs, since a worker makes thousands a second."""


class Sit(Message):
    token: str
    run: str  # new with each load of the page
    site: str  # the page's own address, for the link
    name: str = ""
    code: str | None = None  # None opens a room
    paced: bool = False
    place: str = ""  # these two are as they were last sent
    settings: str = ""


class Browse(Message):
    """Which tables are open?"""


class Deposit(Message):
    """To a new host. A browser keeps each address's storage apart, so the seat goes by hand."""

    room_id: str
    ticket: str
    parcel: str


class Collect(Message):
    ticket: str


Opening = Sit | Browse | Collect | Deposit


class Command(Message):
    text: str
    moment: int  # of the view that was shown when the player began


class PageChat(Message, tag="chat"):
    text: str


class Pace(Message):
    """Whether the browser speaks, and so can tell when each utterance ends."""

    paced: bool


class SpeechDone(Message, tag="spoken"):
    utterance: int


class Copied(Message):
    worked: bool


class Ping(Message):
    """A script can't see the websocket's own pings."""


Input = Command | PageChat | Pace | SpeechDone | Copied | Ping


class Button(Struct):
    label: str
    command: str
    result: str = ""
    costly: bool = False


class CardResult(Struct):
    text: str
    costly: bool


class CardButton(Struct):
    card: str
    spoken: str
    command: str
    results: tuple[CardResult, ...]  # one for each of its values


class Table(Struct):
    """All that the page shows."""

    moment: int
    code: str
    total: str | None
    limit: int
    milestones: tuple[int, ...]
    last_card: str
    facts: tuple[tuple[str, str], ...]
    players: tuple[PlayerRow, ...]
    equation: str
    winner: str
    prompt: str
    my_turn: bool
    cards: tuple[CardButton, ...]
    asking: bool  # the options answer a question
    wants_number: bool
    options: tuple[Button, ...]
    actions: tuple[Button, ...]
    link: str


class SpokenLine(Struct):
    utterance: int
    text: str
    sound: str | None
    pan: float
    urgent: bool


class Whereabouts(Struct):
    """What the page keeps, to find its way back."""

    place: str
    room_id: str
    heirs: tuple[str, ...] | None  # where the room may be taken over. None on a server


class Preferences(Struct):
    settings: str
    rate: float  # 1 is the usual one
    speech_volume: float
    sound_volume: float


class News(Message):
    """What is None has not changed."""

    table: Table | None
    seconds_left: float | None  # None here means that no clock is running
    lines: tuple[str, ...]
    hush: bool  # before the speech
    speech: tuple[SpokenLine, ...]
    whereabouts: Whereabouts | None
    preferences: Preferences | None
    copy: str | None


class TableOffer(Struct):
    code: str
    about: str


class OpenTables(Message):
    tables: tuple[TableOffer, ...]


class Parcel(Message):
    parcel: str  # empty as the receipt for a deposit


class Then(StrEnum):
    RETRY = "retry"
    STOP = "stop"
    FORGET = "forget"  # the seat


class Ended(Message):
    sentence: str
    then: Then = Then.STOP


class Pong(Message):
    pass


Output = News | OpenTables | Parcel | Ended | Pong


encode = json.Encoder(enc_hook=str).encode  # the hook takes cards


def read_opening(data: bytes) -> Opening:
    """Raises `MalformedError`."""
    return cast(Opening, _read(data, Opening))


def read_input(data: bytes) -> Input:
    """Raises `MalformedError`."""
    return cast(Input, _read(data, Input))


def _read(data: bytes, kind: UnionType) -> object:
    try:
        return json.decode(data, type=kind)
    except (DecodeError, ValueError, RecursionError) as error:
        raise MalformedError("not a page's message") from error
