"""What a player asks of an online room, and what they are told.

Notices name people, because seats are renumbered between games. No two names in a room are alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from voice99.game import Move, Rules, View
from voice99.game.events import Event
from voice99.table.messages import DrawCard, PlayCard, Refusal, Seat

ONLINE_TOKENS = 9
TURN_SECONDS = range(1, 3601)
WARNING_SECONDS = 10
LONGEST_CHAT = 200


class _OfTheLobby:
    """Only for a peer that has this feature."""

    __slots__ = ()
    feature = "lobby"


@dataclass(frozen=True, slots=True)
class Start:
    """Deal a game, from the lobby or after the last one. Those who are away lose their seats."""


@dataclass(frozen=True, slots=True)
class SeatBot:
    level: str = "careful"


@dataclass(frozen=True, slots=True)
class RemovePlayer:
    name: str  # of a person, a bot or a spectator


@dataclass(frozen=True, slots=True)
class ChooseRules:
    rules: Rules


@dataclass(frozen=True, slots=True)
class ChooseTimer(_OfTheLobby):
    seconds: int | None


@dataclass(frozen=True, slots=True)
class AllowHints(_OfTheLobby):
    on: bool


@dataclass(frozen=True, slots=True)
class ListRoom(_OfTheLobby):
    """Whether strangers may find the room among the open tables."""

    on: bool


@dataclass(frozen=True, slots=True)
class Ready(_OfTheLobby):
    pass


@dataclass(frozen=True, slots=True)
class PlayForMe:
    turn_id: int


@dataclass(frozen=True, slots=True)
class SendChat:
    text: str


@dataclass(frozen=True, slots=True)
class Rename:
    name: str  # the room treats it as it does a newcomer's


@dataclass(frozen=True, slots=True)
class Leave:
    """Give up the seat for good. In mid-game this is a loss."""


RoomRequest = (
    PlayCard
    | DrawCard
    | PlayForMe
    | Start
    | SeatBot
    | RemovePlayer
    | ChooseRules
    | ChooseTimer
    | AllowHints
    | ListRoom
    | Ready
    | SendChat
    | Rename
    | Leave
)


class RoomRefusal(StrEnum):
    NOT_LEADER = "not leader"
    NOT_SEATED = "not seated"
    NO_GAME = "no game"
    GAME_UNDER_WAY = "game under way"
    TOO_FEW = "too few players"
    TOO_MANY = "too many players"  # for the deck, with hands of more than 8
    ROOM_FULL = "room full"
    NO_SUCH_PLAYER = "no such player"
    NOT_YOURSELF = "not yourself"  # the leader goes by leaving
    NO_SUCH_BOT = "no such bot"
    BAD_RULES = "bad rules"
    BAD_TIMER = "bad timer"
    CHAT_EMPTY = "chat empty"
    CHAT_TOO_LONG = "chat too long"
    TOO_FAST = "too fast"
    UNKNOWN = "unknown"  # the room does not know the request, or this program the refusal
    HOST_TOO_OLD = "host too old"  # from the player's own program, which sent nothing


class Change(StrEnum):
    JOINED = "joined"  # with a seat; also a spectator who has now been given one
    WATCHING = "watching"
    BOT_ADDED = "bot added"
    LEFT = "left"
    REMOVED = "removed"
    AWAY = "away"
    BACK = "back"
    LEADS = "leads"
    HOSTS = "hosts"  # after a takeover


@dataclass(frozen=True, slots=True)
class Changed:
    name: str
    change: Change


@dataclass(frozen=True, slots=True)
class Renamed:
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class RulesChosen:
    pass


class Option(StrEnum):
    TIMER = "timer"
    HINTS = "hints"
    LISTED = "listed"


@dataclass(frozen=True, slots=True)
class OptionChosen(_OfTheLobby):
    option: Option  # its value is in the roster


@dataclass(frozen=True, slots=True)
class Readied(_OfTheLobby):
    name: str


@dataclass(frozen=True, slots=True)
class Outdated(_OfTheLobby):
    """They had to leave, as their program can't play the rules just chosen."""

    name: str


@dataclass(frozen=True, slots=True)
class Chatted:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class TimeWarning:
    """`WARNING_SECONDS` are left. It is reported only to the seat on turn."""

    seat: int


class Why(StrEnum):
    TIME_UP = "time up"
    ASKED = "asked"
    AWAY = "away"


@dataclass(frozen=True, slots=True)
class PlayedFor:
    """The table chose the card of a `Played` in the same update."""

    seat: int
    move: Move
    why: Why


Notice = (
    Changed
    | Renamed
    | RulesChosen
    | OptionChosen
    | Readied
    | Outdated
    | Chatted
    | TimeWarning
    | PlayedFor
)


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class CountsAs(StrEnum):
    """What a game is in a player's statistics. After a removal, the last one in may have no win."""

    WIN = "win"
    LOSS = "loss"
    NOTHING = "nothing"


def concedes(tokens: Sequence[int], leader: int, seat: int) -> bool:
    """Whether removing `seat` in mid-game counts as a loss for the leader."""
    return tokens[seat] > tokens[leader]


@dataclass(frozen=True, slots=True)
class Recap:
    """What this game has seen since the player was last here: to record, and to sum up."""

    missed: tuple[Event, ...] = ()
    whole: bool = False  # whether `missed` follows on from the last update, with no gap
    earlier: tuple[Event, ...] = ()  # what came before `missed`, for a page, which keeps none


@dataclass(frozen=True, slots=True)
class RoomUpdate:
    """All that this player may know now, and what led to it since their last update."""

    code: str
    name: str  # the player's own, as the room knows it
    seats: tuple[Seat, ...]
    seat: int | None  # None for a spectator
    leader: int | None
    rules: Rules
    phase: Phase
    spectators: tuple[str, ...] = ()
    gone: tuple[int, ...] = ()  # seats whose players have left or were removed
    game_id: str = ""  # empty in the lobby; the same after a takeover
    view: View | None = None  # None in the lobby
    counts_as: tuple[CountsAs | None, ...] = ()  # by seat, with a view; None while undecided
    ready: tuple[int, ...] = ()  # seats whose players have said so, for the next game
    hints: bool = True
    listed: bool = False
    has_page: bool = False  # whether a browser can join, which it can't under an older host
    has_no_heir: bool = False  # this program hosts browsers, and no other could take them over
    turn_seconds: int | None = None
    seconds_left: float | None = None  # for the person on turn, as of this update
    events: tuple[Event, ...] = ()
    notices: tuple[Notice, ...] = ()
    answers: RoomRequest | None = None  # every request is answered by one update
    refusal: Refusal | RoomRefusal | None = None  # of `answers`
    recap: Recap | None = None  # on a return to a seat; it comes before `events`

    @property
    def leads(self) -> bool:
        return self.seat is not None and self.seat == self.leader


@dataclass(frozen=True, slots=True)
class ListedTable:
    """All that a stranger learns of a room that its leader has listed."""

    code: str
    leader: str
    rules: str
    players: int
    playing: bool


@dataclass(frozen=True, slots=True)
class LinkLost:
    """The link is finding its way back. Requests wait, and stale plays are then refused."""


@dataclass(frozen=True, slots=True)
class LinkBack:
    """An update with a recap follows."""


@dataclass(frozen=True, slots=True)
class LinkEnded:
    """The last report of all."""

    sentence: str


LinkReport = RoomUpdate | LinkLost | LinkBack | LinkEnded
