"""The messages between a browser's page and its seat. `page/messages.d.ts` is the page's copy.

They can change freely, because a page talks only to the release that served it. The exception is
`Deposit`, which goes to another player's program.
"""

from enum import StrEnum

from msgspec import Struct

from voice99.console.board import Board, Choice


class SentLine(Struct):
    number: int
    text: str


class TakeSeat(Struct):
    """Asks for a seat in a room, or returns to the one that this token holds."""

    token: str
    run: str  # A random id that is new with each load of the page.
    site: str  # The page's own address, from which the link for friends is made.
    name: str = ""
    code: str | None = None  # None opens a new room.
    paced: bool = False  # See `Pace`.
    # The page returns these two as it last got them, in `Whereabouts` and `Preferences`.
    place: str = ""
    settings: str = ""
    unanswered: tuple[SentLine, ...] = ()  # Typed lines that have had no `Receipt`.


class Spell(Struct):
    """Asks which code these words stand for, since the page stores a seat under its code."""

    words: str


class Browse(Struct):
    """Asks which tables are open."""


class Deposit(Struct):
    """Leaves the page's saved seat with a new host, after a takeover.

    A browser keeps each address's storage apart. The page that the new host serves can't read what
    the old page stored, so it fetches this parcel with `Collect`.
    """

    room_id: str
    ticket: str
    parcel: str


class Collect(Struct):
    ticket: str


Opening = TakeSeat | Spell | Browse | Collect | Deposit


class Command(Struct):
    text: str
    moment: int  # The `Table.moment` that was on show when the player began the command.
    number: int = 0  # A typed line has a number, and gets a `Receipt`. A tap has none.


class Chat(Struct):
    text: str
    number: int = 0


class Pace(Struct):
    """Says whether the browser's own voice speaks. If so, the page sends `Spoken`."""

    paced: bool


class Spoken(Struct):
    utterance: int


class Copied(Struct):
    worked: bool


class Ping(Struct):
    """Checks the connection. A page's script can't see the websocket's own pings."""


Input = Command | Chat | Pace | Spoken | Copied | Ping


class Table(Struct):
    """All that the page shows."""

    moment: int  # This changes with the turn or the question, so that a late request is refused.
    board: Board
    code: str
    last_card: tuple[str, str]  # its face, as in a `Choice`
    winner: str
    my_turn: bool
    asking: bool  # The board's options are the answers to a question.
    actions: tuple[Choice, ...]


class SpokenLine(Struct):
    utterance: int
    text: str
    sound: str | None
    pan: float
    urgent: bool


class Whereabouts(Struct):
    """What the page stores, so that it can return to its seat after a reload or a takeover."""

    place: str
    room_id: str
    heirs: tuple[str, ...] | None  # Addresses that may take the room over. None on a server.
    seated: bool  # False for someone who only watches.


class Receipt(Struct):
    """What became of a typed line. The room is asked under the line's own number, and remembers
    the last one that it answered, so even after a takeover no line is lost or sent twice."""

    number: int
    taken: bool  # If so, the page takes the line out of its field.


class Preferences(Struct):
    settings: str
    name: str
    rate: float  # 1 is the usual speed.
    speech_volume: float
    sound_volume: float


class News(Struct):
    """All that has happened since the last news. A field that is None has not changed."""

    table: Table | None = None
    seconds_left: float | None = None  # This is always sent. None means that no clock runs.
    lines: tuple[str, ...] = ()
    answers: bool = False  # These lines are the reply to a tap or a typed line.
    hush: bool = False  # Stop speaking before starting on `speech`.
    speech: tuple[SpokenLine, ...] = ()
    whereabouts: Whereabouts | None = None
    preferences: Preferences | None = None
    receipts: tuple[Receipt, ...] = ()
    copy: str | None = None  # Text for the clipboard. The page answers with `Copied`.


class Spelling(Struct):
    code: str


class OpenTables(Struct):
    tables: dict[str, str]  # Each one's description, by its code.


class Parcel(Struct):
    parcel: str  # An empty parcel is the receipt for a `Deposit`.


class Then(StrEnum):
    """What the page should do once its connection has been ended."""

    RETRY = "retry"
    SEARCH = "search"  # The room is not here. Look for a new host, and stop if there is none.
    STOP = "stop"
    FORGET = "forget"  # Stop, and forget the stored seat too.


class Ended(Struct):
    sentence: str
    then: Then = Then.STOP


class Pong(Struct):
    pass


Output = News | Spelling | OpenTables | Parcel | Ended | Pong
