"""The messages on the wire. docs/contributors/protocol.md describes them for other clients."""

import hashlib
import secrets
from contextlib import closing
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct

from voice99.errors import UserError
from voice99.game import Card, Rules
from voice99.game.events import Event
from voice99.online.wire.channels import Channel
from voice99.table import codec
from voice99.table.room.state import Bookmark, HeldHand, Roster
from voice99.table.room.takeover import Shared
from voice99.table.room_messages import ListedTable, Reason, Recap, RoomRequest

PROTOCOL = 2
LARGEST_REQUEST = 16 * 1024
LARGEST_SNAPSHOT = 512 * 1024
MOST_LISTED = 20


class Versioned(Struct, frozen=True):
    """The keys of a first message that are read before its version is known."""

    protocol: int = 1  # the page did not send it in version 1
    type: str = ""


class NewRoom(Struct, frozen=True):
    rules: Rules
    turn_seconds: int | None = None


class Hello(Struct, frozen=True):
    protocol: int
    token: str  # the client chooses it, so a hello that is sent twice takes only one seat
    code: str = ""
    new_room: NewRoom | None = None
    name: str = ""
    hurried: bool = False
    spectator: bool = False
    run: str = ""  # tells a reconnection from a second program with the same token
    standby_port: int | None = None
    room_id: str | None = None
    bookmark: Bookmark | None = None
    claim: HeldHand | None = None
    joined: int | None = None  # the room's version at their first welcome; earlier chat is not sent
    page: bool = False  # a browser, which answers no probes, so a new host must wait for it


class Probe(Struct, frozen=True):
    """Asks another player's program for its `Standing`, to find or choose a host."""

    protocol: int
    room_id: str


class Knock(Struct, frozen=True):
    """Asks a player's room whether it has a certain code. `knocking` has the whole exchange."""

    protocol: int
    public: bytes


class Challenge(Struct, frozen=True):
    public: bytes
    salt: bytes


class Proof(Struct, frozen=True):
    proof: bytes


class ListTables(Struct, frozen=True):
    protocol: int


class Tables(Struct, frozen=True):
    tables: tuple[ListedTable, ...]


class Request(Struct, frozen=True):
    number: int  # each is higher than the last
    request: RoomRequest | None  # None if a later release sent a type that is unknown here


class Own(Struct, frozen=True):
    """The part of a snapshot that only its reader may see."""

    hand: tuple[Card, ...]
    answered: int = 0
    refusal: str | None = None


class Snapshot(Struct, frozen=True):
    shared: Shared
    own: Own
    events: tuple[Event, ...]
    roster: Roster | None = None  # in the first snapshot, and whenever it changes
    recap: Recap | None = None


class Goodbye(Struct, frozen=True):
    """The last message on a connection. Its shape is the same in every version."""

    reason: Reason
    protocol: int = PROTOCOL


TEMPORARY = (Reason.BUSY, Reason.TOO_FAST)  # the client should try again by itself
# After these the client deletes its token. A removed player keeps theirs, so that they stay barred.
SEAT_IS_GONE = (Reason.LEFT, Reason.SEAT_GIVEN, Reason.CLOSED, Reason.HOST_LEFT)
_SENTENCES = {
    Reason.MALFORMED: "The room could not understand this program. Update voice99 on both sides.",
    Reason.TOO_FAST: "That was too much at once for the room. Wait a moment, then join again.",
    Reason.TOO_MANY_TRIES: "Too many tries have been made there. Wait a minute, then try again.",
    Reason.BUSY: "The server is too busy just now. Try again in a minute.",
    Reason.NOT_A_SERVER: "That address is a player's own room, not a server. Use join instead.",
    Reason.NO_SUCH_ROOM: "There is no room with that code there. Check the words with your host.",
    Reason.FULL: "That room is full. If it has space for spectators, you can join with --watch.",
    Reason.LEFT: "You have left the room.",
    Reason.REMOVED: "The leader has removed you from the room.",
    Reason.REPLACED: "You have joined this room from another window, so this one is closing.",
    Reason.SEAT_GIVEN: (
        "While you were away, the leader gave your seat to someone who asked for it."
        " You can join again as a newcomer."
    ),
    Reason.CLOSED: "The room has closed.",
    Reason.HOST_LEFT: "The host has left. Their computer ran the room, so it has closed.",
    Reason.SHUTTING_DOWN: "The server is shutting down. Try again in a few minutes.",
}
_HOST_IS_OLDER = "The host has an older version of voice99, so they have to update theirs."
_HOST_IS_NEWER = "The host has a newer version of voice99, so you have to update yours."


class GoodbyeError(UserError):
    """A server raises this to send a `Goodbye`, and a client raises it on receiving one."""

    def __init__(self, reason: Reason, protocol: int = PROTOCOL) -> None:
        who_must_update = _HOST_IS_OLDER if protocol < PROTOCOL else _HOST_IS_NEWER
        super().__init__(who_must_update if reason is Reason.OTHER_VERSION else _SENTENCES[reason])
        self.reason = reason


class Role(StrEnum):
    HOSTING = "hosting"
    FOLLOWING = "following"  # it is still connected to a host
    SEARCHING = "searching"


class Standing(Struct, frozen=True):
    """The answer to a `Probe`: what a program is doing, and how up to date it is."""

    role: Role
    seat: int
    progress: int
    version: int
    people: int = 0  # how many players have just answered this host's ping
    drowsy: bool = False  # this host was frozen or asleep a moment ago


Opening = Hello | Probe | Knock | ListTables
Reply = Snapshot | Standing | Challenge | Proof | Tables | Goodbye
Answer = TypeVar("Answer", bound=Reply)


async def receive(channel: Channel, kind: type[Answer]) -> Answer:
    """The room's next message, which must be a `kind`. A goodbye is raised."""
    reply = None
    while reply is None:  # skip the types that a later release has added
        reply = codec.decode(await channel.receive(), Reply | None)
    if isinstance(reply, Goodbye):
        raise GoodbyeError(reply.reason, reply.protocol)
    if not isinstance(reply, kind):
        raise codec.MalformedError("an answer to a question that was not asked")
    return reply


async def ask(channel: Channel, question: Probe | ListTables, kind: type[Answer]) -> Answer:
    """Open `channel` with a question, and close it after the answer. A goodbye is raised."""
    with closing(channel):
        channel.send(codec.encode(question, Opening))
        return await receive(channel, kind)


def new_token() -> str:
    return secrets.token_hex(16)


def key_of(token: str) -> str:
    """A hash of the secret token. The roster knows people by it, so no token is given away."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]
