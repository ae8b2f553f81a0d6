"""What a room is made of. The roster is public; the rest stays with whoever runs the room."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from voice99.game import Rules, State
from voice99.game.events import Event
from voice99.game.rules import PLAYER_COUNTS
from voice99.table.room_messages import ONLINE_TOKENS, WARNING_SECONDS, ListedTable, Notice

MOST_SEATS = PLAYER_COUNTS[-1]
MOST_SPECTATORS = 20


class Policy(NamedTuple):
    """How a room is run. Times are in seconds."""

    tokens: int = ONLINE_TOKENS
    telling_a_play: float = 2.0  # how long the narration takes, roughly
    telling_a_loss: float = 2.0
    telling_a_deal: float = 3.5
    warning: float = WARNING_SECONDS
    away_grace: float = 3.0  # a hiccup in the network should not cost a card
    gathering: float = 2.0  # for the survivors to bring their hands to a new host
    gathering_pages: float = 5.0  # a browser must first load the new host's page
    vacancy: float = 600.0  # a room with no player present closes after this


class Address(NamedTuple):
    ip: str
    port: int


class Member(NamedTuple):
    name: str
    key: str = ""  # the hash of a person's token
    bot: str | None = None
    present: bool = True
    gone: bool = False  # left or removed; the seat stays until the game is cleared away
    wants_seat: bool = True
    standby: Address | None = None
    page: bool = False  # they sit at a browser
    ready: bool = False  # for the next game


class Removal(NamedTuple):
    """A player was removed from a game that they were still in."""

    seat: int
    by: int | None
    tokens: tuple[int, ...]  # everyone's, just before


class Roster(NamedTuple):
    """The public facts that seldom change."""

    code: str
    id: str
    rules: Rules
    turn_seconds: int | None = None
    host: str | None = None  # the key of the player whose process runs the room; None on a server
    era: str = ""  # new with each takeover
    seats: tuple[Member, ...] = ()
    spectators: tuple[Member, ...] = ()
    removed: tuple[str, ...] = ()  # keys
    game_id: str = ""
    first_turn_id: int = 0  # of the next game, so that no turn id comes twice in a room
    removals: tuple[Removal, ...] = ()  # in this game
    hints: bool = True
    listed: bool = False  # among the open tables

    @property
    def members(self) -> tuple[Member, ...]:
        return self.seats + self.spectators

    @property
    def leader(self) -> int | None:
        """The first person present, so that the lead passes on and comes back by itself."""
        return next((at for at, each in enumerate(self.seats) if each.key and each.present), None)

    @property
    def strands_pages(self) -> bool:
        """Whether browsers would be left with nobody to host them, if the host went."""
        others = [each for each in self.seats if each.present and each.key != self.host]
        return any(each.page for each in others) and not any(each.standby for each in others)

    def seat_of(self, key: str) -> int | None:
        for seat, member in enumerate(self.seats):
            if member.key == key:
                return seat
        return None

    def member(self, key: str) -> Member | None:
        return next((each for each in self.members if each.key == key), None)

    def changing(self, old: Member, new: Member) -> "Roster":
        return self._replace(
            seats=tuple(new if each == old else each for each in self.seats),
            spectators=tuple(new if each == old else each for each in self.spectators),
        )


@dataclass(frozen=True, slots=True)
class Attendance:
    """What the room keeps to itself about a person."""

    connection: str = ""  # empty while they are away
    hurried: bool = False
    features: tuple[str, ...] = ()  # of their program
    answered: int = 0  # the number of their last request
    refusal: str | None = None  # and its answer
    chats: tuple[float, ...] = ()  # when they last chatted or took a new name
    excused_until: float = 0.0
    last_version: int | None = None  # when they went away


class Clock(NamedTuple):
    ready_at: float = 0.0  # when the narration will have caught up with the game
    ends_at: float | None = None
    warns_at: float | None = None


class Bookmark(NamedTuple):
    """A place in a room's history."""

    era: str
    version: int


class Gathering(NamedTuple):
    """A new host waits for the survivors before anything is played or told."""

    until: float
    awaited: tuple[str, ...]
    were_present: tuple[str, ...]


class Room(NamedTuple):
    roster: Roster
    secret: int  # decides every deal
    attendance: Mapping[str, Attendance]  # by key
    version: int = 0
    game: State | None = None
    clock: Clock = Clock()
    due: float | None = None  # when the room next needs a `Tick`
    closes_at: float | None = None  # set while no player is present, which pauses the game
    closed: bool = False
    fork: Bookmark | None = None  # where this era took over
    gathering: Gathering | None = None
    unclaimed: tuple[int, ...] = ()  # seats whose hands were made up at the takeover

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.winner is None

    @property
    def progress(self) -> int:
        return self.roster.first_turn_id if self.game is None else self.game.turn_id

    @property
    def listing(self) -> ListedTable | None:
        """None unless strangers are welcome, and would find a seat and someone to play with."""
        roster = self.roster
        if not roster.listed or self.closed or (leader := roster.leader) is None:
            return None
        players = sum(not member.gone for member in roster.seats)
        if players >= roster.rules.most_players:
            return None
        name = roster.seats[leader].name
        return ListedTable(roster.code, name, roster.rules.name, players, self.playing)

    def attending(self, key: str, attendance: Attendance) -> "Room":
        return self._replace(attendance={**self.attendance, key: attendance})


class Step(NamedTuple):
    room: Room
    events: tuple[Event, ...] = ()  # secrets included
    notices: tuple[Notice, ...] = ()
