"""What a room is made of, and what can happen to it.

The roster is sent to everyone in the room. The rest is known only to the program that runs it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from voice99.game import Card, Rules, State
from voice99.game.events import Event
from voice99.game.rules import PLAYER_COUNTS
from voice99.table import room_messages as messages
from voice99.table.room_messages import Chatted, ListedTable, Notice, RoomRequest

MOST_SEATS = PLAYER_COUNTS[-1]
MOST_SPECTATORS = 20


class Policy(NamedTuple):
    """How a room is run. Times are in seconds."""

    tokens: int = messages.ONLINE_TOKENS
    telling_a_play: float = 2.0  # these three are roughly how long the narration takes
    telling_a_loss: float = 2.0
    telling_a_deal: float = 3.5
    warning: float = messages.WARNING_SECONDS
    away_grace: float = 3.0  # before a card is played for someone whose connection has dropped
    gathering: float = 2.0  # how long a new host waits for the other players to reconnect
    gathering_pages: float = 5.0  # longer for a browser, which must load the new host's page
    vacancy: float = 600.0  # a room with no player present closes after this


class Address(NamedTuple):
    ip: str
    port: int


class Member(NamedTuple):
    name: str
    key: str = ""  # the hash of a person's token; empty for a bot
    bot: str | None = None  # a bot's level
    present: bool = True
    gone: bool = False  # left or removed; the seat stays until the game is cleared away
    wants_seat: bool = True
    standby: Address | None = None  # where their program listens, ready to take over as host
    page: bool = False  # they play in a browser
    ready: bool = False  # for the next game
    wanted: str = ""  # the name that they get once nobody else has one like it
    asks_for: str = ""  # the key of the absent player whose seat they have asked for

    @property
    def was_denied_a_name(self) -> bool:
        return self.wanted not in ("", self.name)


class Removal(NamedTuple):
    """A player was removed from a game that they were still in."""

    seat: int
    by: int  # the leader's seat
    tokens: tuple[int, ...]  # everyone's tokens just before the removal


class Roster(NamedTuple):
    """The public facts about a room that seldom change: its people, rules and options."""

    code: str
    id: str
    rules: Rules
    turn_seconds: int | None = None
    host: str | None = None  # the key of the player whose process runs the room; None on a server
    era: str = ""  # a random label that changes with each takeover
    seats: tuple[Member, ...] = ()
    spectators: tuple[Member, ...] = ()
    removed: tuple[str, ...] = ()  # the keys of removed players, who may not come back
    retired: tuple[str, ...] = ()  # the keys whose seats were given to someone who asked
    game_id: str = ""
    first_turn_id: int = 0  # where the next game's turn ids start, so that none is used twice
    removals: tuple[Removal, ...] = ()  # in this game
    hints: bool = True
    listed: bool = False  # whether the room is shown among the open tables

    @property
    def members(self) -> tuple[Member, ...]:
        return self.seats + self.spectators

    @property
    def leader(self) -> int | None:
        """The seat of the first person present. If they go away, the next one leads meanwhile."""
        return next((at for at, each in enumerate(self.seats) if each.key and each.present), None)

    @property
    def strands_pages(self) -> bool:
        """Whether browsers would be left with nobody to host them, if the host went."""
        return not self.has_an_heir and any(each.present and each.page for each in self.seats)

    @property
    def has_an_heir(self) -> bool:
        """Whether someone present could take the room over from its host."""
        return any(each.present and each.standby and each.key != self.host for each in self.seats)

    @property
    def is_hostless(self) -> bool:
        """Whether the host has gone, and nobody here could take the room over."""
        is_hosted = any(each.present and each.key == self.host for each in self.members)
        return self.host is not None and not is_hosted and not self.has_an_heir

    def free_seats(self, asker: Member) -> list[Member]:
        """The absent people whose seats `asker` may ask for. Nobody has two seats in one game."""
        if self.game_id and asker in self.seats:
            return []
        return [each for each in self.seats if not each.present and not each.gone]

    def seat_of(self, key: str) -> int | None:
        return next((at for at, each in enumerate(self.seats) if each.key == key), None)

    def member(self, key: str) -> Member | None:
        return next((each for each in self.members if each.key == key), None)

    def changing(self, old: Member, new: Member) -> "Roster":
        return self._replace(
            seats=tuple(new if each == old else each for each in self.seats),
            spectators=tuple(new if each == old else each for each in self.spectators),
        )


class Attendance(Struct, frozen=True):
    """What the room knows about a person, and does not publish."""

    connection: str = ""  # empty while they are away
    hurried: bool = False  # they need no pauses for narration
    answered: int = 0  # the number of their last request
    refusal: str | None = None  # why that request was refused, if it was
    chats: tuple[float, ...] = ()  # the times of their recent rationed requests
    excused_until: float = 0.0  # while they are away, no card is played for them before this
    last_version: int | None = None  # the room's version when they went away


class Clock(NamedTuple):
    ready_at: float = 0.0  # when the narration will have caught up with the game
    ends_at: float | None = None
    warns_at: float | None = None


class Bookmark(NamedTuple):
    """A place in a room's history."""

    era: str
    version: int


class Gathering(NamedTuple):
    """A new host's wait for the other players. Nothing is played or sent until it ends."""

    until: float
    awaited: tuple[str, ...]  # the keys of those who are expected
    were_present: tuple[str, ...]  # the keys of those who were present under the old host


class Room(NamedTuple):
    roster: Roster
    secret: int  # the random seed from which every deal is made
    attendance: Mapping[str, Attendance]  # by key
    version: int = 0
    game: State | None = None
    clock: Clock = Clock()
    due: float | None = None  # when the room next needs a `Tick`
    closed: bool = False
    fork: Bookmark | None = None  # the old host's last version, after a takeover
    gathering: Gathering | None = None
    unclaimed: tuple[int, ...] = ()  # seats that may still claim their hand after a takeover
    chat: tuple[Chatted, ...] = ()  # the latest messages, oldest first

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.winner is None

    @property
    def progress(self) -> int:
        """How far play has come. It never falls, even between games."""
        return self.roster.first_turn_id if self.game is None else self.game.turn_id

    @property
    def listing(self) -> ListedTable | None:
        """The room as an open table, if it is listed and has a free seat and someone present."""
        roster = self.roster
        if not roster.listed or self.closed or (leader := roster.leader) is None:
            return None
        players = sum(not member.gone for member in roster.seats)
        if players >= roster.rules.most_players:
            return None
        name = roster.seats[leader].name
        return ListedTable(roster.code, name, roster.rules.name, players, self.playing)

    def changing(self, old: Member, new: Member) -> "Room":
        return self._replace(roster=self.roster.changing(old, new))

    def attending(self, key: str, **facts: object) -> "Room":
        attendance = replace(self.attendance.get(key, Attendance()), **facts)
        return self._replace(attendance={**self.attendance, key: attendance})


class Step(NamedTuple):
    room: Room
    events: tuple[Event, ...] = ()  # including every seat's secret ones
    notices: tuple[Notice, ...] = ()


class HeldHand(NamedTuple):
    """The hand that a player held under the old host, and claims from the new one."""

    game_id: str
    round: int
    hand: tuple[Card, ...]


class Arrive(Struct, frozen=True):
    member: Member  # as they would like to be on the roster, if they are new
    connection: str
    hurried: bool = False
    claim: HeldHand | None = None


class Depart(Struct, frozen=True):
    connections: str  # a closed connection's name, or the prefix of all those of a lost worker


class Submit(Struct, frozen=True):
    key: str
    connection: str
    number: int
    request: RoomRequest | None  # None for a request that this release does not know


class Tick(Struct, frozen=True):
    """The time in `Room.due` has come."""


Happening = Arrive | Depart | Submit | Tick
