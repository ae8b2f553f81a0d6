"""What a player can ask of an online room, and what the room tells them.

Notices refer to people by name, because seats are renumbered between games. No two people in a
room have the same name.
"""

import random
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, field

from voice99.game import Move, Rules, View
from voice99.game.events import Event
from voice99.table.messages import DrawCard, PlayCard, Refusal, Seat

ONLINE_TOKENS = 9
TURN_SECONDS = range(1, 3601)
WARNING_SECONDS = 10
LONGEST_CHAT = 200
CHAT_KEPT = 30  # messages, for those who were away and for reading again

ChatId = Annotated[int, Meta(ge=0, lt=2**53)]


class RoomOptions(Struct, frozen=True):
    """Who is about to host or join a room, and where and how they want to do it."""

    server: str | None = None  # None for a room on the local network
    bind: str | None = None
    port: int | None = None
    turn_seconds: int | None = None
    spectator: bool = False
    name: str = ""
    hurried: bool = False  # the player needs no pauses for narration


class Start(Struct, frozen=True):
    """Deal a new game. Players who are away lose their seats."""


class SeatBot(Struct, frozen=True):
    level: str = "careful"


class RemovePlayer(Struct, frozen=True):
    name: str  # of a person, a bot or a spectator


class ChooseRules(Struct, frozen=True):
    rules: Rules


class ChooseTimer(Struct, frozen=True):
    seconds: int | None


class AllowHints(Struct, frozen=True):
    on: bool


class ListRoom(Struct, frozen=True):
    on: bool  # whether strangers may find the room among the open tables


class Ready(Struct, frozen=True):
    """Tell the others that this player is ready for the next game."""


class PlayForMe(Struct, frozen=True):
    turn_id: int


class SendChat(Struct, frozen=True):
    text: str
    # A message keeps its id however often it is sent, so nobody hears it twice.
    id: ChatId = field(default_factory=partial(random.SystemRandom().getrandbits, 53))


class Rename(Struct, frozen=True):
    name: str  # the room changes it if it breaks the rule for names, or is taken


class AskForSeat(Struct, frozen=True):
    """Ask the leader for the seat of someone who is away. It is for a player with a new token."""

    owner: str


class AnswerAsker(Struct, frozen=True):
    """The leader's answer to an `AskForSeat`."""

    asker: str
    owner: str
    give: bool | None  # None if the leader was asked and said nothing


class SkipToTheEnd(Struct, frozen=True):
    """Finish a game in which only bots are left."""


class Leave(Struct, frozen=True):
    """Give up the seat for good. In mid-game this is a loss."""


PlayRequest = PlayCard | DrawCard | PlayForMe
RationedRequest = SendChat | Rename | Ready | AskForSeat  # these are read out to the others
OptionRequest = ChooseTimer | AllowHints | ListRoom
LeadersRequest = Start | SeatBot | ChooseRules | RemovePlayer | AnswerAsker | OptionRequest
RoomRequest = PlayRequest | RationedRequest | LeadersRequest | SkipToTheEnd | Leave


class RoomRefusal(StrEnum):
    NOT_LEADER = "not leader"
    NOT_SEATED = "not seated"
    NO_GAME = "no game"
    GAME_UNDER_WAY = "game under way"
    TOO_FEW = "too few players"
    TOO_MANY = "too many players"  # the deck is too small to deal everyone a hand
    ROOM_FULL = "room full"
    NO_SUCH_PLAYER = "no such player"
    NOT_YOURSELF = "not yourself"  # the leader can leave, but can't remove themselves
    NO_SUCH_BOT = "no such bot"
    BAD_RULES = "bad rules"
    BAD_TIMER = "bad timer"
    CHAT_EMPTY = "chat empty"
    CHAT_TOO_LONG = "chat too long"
    TOO_FAST = "too fast"
    HAS_A_SEAT = "has a seat"
    SEAT_NOT_FREE = "seat not free"
    NOT_ASKED = "not asked"
    PEOPLE_PLAYING = "people playing"
    UNKNOWN = "unknown"  # for a request, or a refusal, that a later release has added


class Reason(StrEnum):
    """Why a room turns someone away, or says goodbye."""

    OTHER_VERSION = "other version"
    MALFORMED = "malformed"
    TOO_FAST = "too fast"
    TOO_MANY_TRIES = "too many tries"
    BUSY = "busy"
    NOT_A_SERVER = "not a server"
    NO_SUCH_ROOM = "no such room"
    FULL = "room full"
    LEFT = "left"
    REMOVED = "removed"
    REPLACED = "replaced"
    SEAT_GIVEN = "seat given"
    CLOSED = "closed"
    HOST_LEFT = "host left"
    SHUTTING_DOWN = "shutting down"


class Change(StrEnum):
    JOINED = "joined"  # a newcomer or a spectator has been given a seat
    WATCHING = "watching"
    READY = "ready"
    BOT_ADDED = "bot added"
    LEFT = "left"
    REMOVED = "removed"
    AWAY = "away"
    BACK = "back"
    LEADS = "leads"
    HOSTS = "hosts"  # their program has taken the room over


class Changed(Struct, frozen=True):
    name: str
    change: Change


class Renamed(Struct, frozen=True):
    old: str
    new: str


class Option(StrEnum):
    RULES = "rules"
    TIMER = "timer"
    HINTS = "hints"
    LISTED = "listed"


class OptionChosen(Struct, frozen=True):
    option: Option  # the roster has its new value


class Chatted(Struct, frozen=True):
    name: str
    text: str
    id: ChatId = 0
    version: int = 0  # the room's version once it was said


class Asking(StrEnum):
    """How far a request for a seat has come."""

    WAITING = "waiting"
    GIVEN = "given"
    REFUSED = "refused"
    UNANSWERED = "unanswered"
    NOT_FREE = "not free"  # the owner has come back, or the seat has gone


class SeatAsked(Struct, frozen=True):
    asker: str
    owner: str
    state: Asking = Asking.WAITING
    chat: tuple[Chatted, ...] = ()  # with a seat comes what was said while its owner was away


class Skipped(Struct, frozen=True):
    """The bots have finished the game at once. The same update has their plays."""


class TimeWarning(Struct, frozen=True):
    """The turn has `WARNING_SECONDS` left. Only the player on turn is told."""

    seat: int


class Why(StrEnum):
    TIME_UP = "time up"
    ASKED = "asked"
    AWAY = "away"


class PlayedFor(Struct, frozen=True):
    """The room played this card for a person. The same update has its `Played` event."""

    seat: int
    move: Move
    why: Why


Notice = Changed | Renamed | OptionChosen | Chatted | SeatAsked | Skipped | TimeWarning | PlayedFor


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class CountsAs(StrEnum):
    """How a game goes into a player's statistics. A removal can stop a win from counting."""

    WIN = "win"
    LOSS = "loss"
    NOTHING = "nothing"


def concedes(tokens: Sequence[int], leader: int, seat: int) -> bool:
    """Whether removing `seat` in mid-game counts as a loss for the leader."""
    return tokens[seat] > tokens[leader]


class Recap(Struct, frozen=True):
    """What happened in this game while the player was away, for the record and for a summary."""

    missed: tuple[Event, ...] = ()
    whole: bool = False  # whether `missed` follows on from the last update, with no gap
    earlier: tuple[Event, ...] = ()  # the events before `missed`, sent only to a browser
    chat: tuple[Chatted, ...] = ()  # the recent chat since they first joined, heard or not
    since: int = 0  # the last version that both they and this host have seen, or 0 if none


class RoomUpdate(Struct, frozen=True):
    """All that this player may know now, and what led to it since their last update."""

    code: str
    name: str  # the player's own, as the room knows it
    seats: tuple[Seat, ...]
    seat: int | None  # None for a spectator
    leader: int | None
    rules: Rules
    phase: Phase
    spectators: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()  # the spectators who want a seat in the next game
    gone: tuple[int, ...] = ()  # seats whose players have left or were removed
    game_id: str = ""  # empty in the lobby; the same after a takeover
    view: View | None = None  # None in the lobby
    counts_as: tuple[CountsAs | None, ...] = ()  # by seat, with a view; None while undecided
    ready: tuple[int, ...] = ()  # seats whose players are ready for the next game
    hints: bool = True
    listed: bool = False
    leaving_strands_pages: bool = False  # this player hosts browsers, and nobody could take over
    turn_seconds: int | None = None
    seconds_left: float | None = None  # for the person on turn, as of this update
    events: tuple[Event, ...] = ()
    notices: tuple[Notice, ...] = ()
    answers: RoomRequest | None = None  # the request that this update answers, if any
    refusal: Refusal | RoomRefusal | None = None  # why that request was refused
    recap: Recap | None = None  # after an absence; it happened before `events`
    chat: tuple[Chatted, ...] = ()  # the recent chat, oldest first
    free_seats: tuple[str, ...] = ()  # the absent people whose seats this player may ask for
    namesake: str = ""  # the one of those whose name is like this player's, if any
    asks: tuple[SeatAsked, ...] = ()  # the requests for seats that wait for the leader
    missed_the_start: bool = False  # they are back to watch, as they were away at the deal
    new_hand: bool = False  # their cards changed while they were away and another host took over
    parting: Reason | None = None  # why this is the player's last update, if it is

    @property
    def leads(self) -> bool:
        return self.seat is not None and self.seat == self.leader

    @property
    def names(self) -> list[str]:
        return [*(seat.name for seat in self.seats), *self.spectators]

    @property
    def people_in(self) -> list[Seat]:
        """The people who still have tokens in this game."""
        tokens = self.view.tokens if self.view else ()
        return [self.seats[at] for at, held in enumerate(tokens) if held and not self.seats[at].bot]

    @property
    def may_skip(self) -> bool:
        return self.phase is Phase.PLAYING and self.seat is not None and not self.people_in


class ListedTable(Struct, frozen=True):
    """All that a stranger learns of a room that its leader has listed."""

    code: str
    leader: str
    rules: str
    players: int
    playing: bool


class LinkLost(Struct, frozen=True):
    """The connection is lost, and the link is reconnecting. Requests wait until it is back."""


class LinkBack(Struct, frozen=True):
    """The connection is back. An update with a recap comes next."""


class LinkEnded(Struct, frozen=True):
    sentence: str  # tells the player why; no report follows this one


LinkReport = RoomUpdate | LinkLost | LinkBack | LinkEnded
