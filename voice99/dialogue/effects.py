"""What the dialogue asks of the world. The session carries these out, in order."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from voice99.game import Rules
from voice99.player.progress import Attempt
from voice99.player.settings import Settings
from voice99.player.voiceprint import Voiceprint
from voice99.table.room_messages import RoomRequest
from voice99.table.solo import Setup, SoloRequest


@dataclass(frozen=True, slots=True)
class Write:
    line: str


@dataclass(frozen=True, slots=True)
class Privacy:
    """What is written and typed from `on` until off is one player's, and then leaves the screen."""

    on: bool


@dataclass(frozen=True, slots=True)
class TurnTo:
    """This person's voice and statistics are meant from now on. None is the settings' player."""

    name: str | None


@dataclass(frozen=True, slots=True)
class Say:
    utterance: int
    text: str
    sound: str | None
    pan: float


@dataclass(frozen=True, slots=True)
class StopSpeech:
    pass


@dataclass(frozen=True, slots=True)
class Prepare:
    texts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Listen:
    on: bool


@dataclass(frozen=True, slots=True)
class CheckMicrophone:
    pass


class Timer(StrEnum):
    HUSH = "hush"  # the game keeps quiet while the player types or speaks
    ATTENTION = "attention"  # the microphone is open, after a key or the wake word
    LAPSE = "lapse"  # of a question that a misheard word may have raised
    CORRECTION = "correction"  # "no, six" still replaces the last play
    WARY = "wary"  # a card named now may be the end of "don't play the…"
    DRAW = "draw"  # the bots wait for a player with no cards to draw one
    HOW_TO_PLAY = "how to play"
    SLOW_ANSWER = "slow answer"  # "seven" may still follow "ninety"
    LESSON = "lesson"  # for the next word of "learn my voice"
    REMINDER = "reminder"
    BOT_PAUSE = "bot pause"


@dataclass(frozen=True, slots=True)
class SetTimer:
    """Call `Dialogue.timer(name)` later, in place of any earlier timer of that name."""

    name: Timer
    seconds: float


@dataclass(frozen=True, slots=True)
class ChangeSettings:
    settings: Settings
    changes: Mapping[str, object]


class Chore(Enum):
    """What storage is asked to fetch or do, with no argument."""

    STATISTICS = auto()
    PROGRESS = auto()
    FIND_SAVED = auto()
    LIST_SAVED = auto()
    SAVE = auto()
    ABANDON = auto()
    FORGET_VOICE = auto()
    NOTE_VOICE_OFFER = auto()  # "learn my voice" is offered only once


@dataclass(frozen=True, slots=True)
class NoteSum:
    """A sum done in a room. Offline, the table counts it with its play."""

    attempt: Attempt


@dataclass(frozen=True, slots=True)
class MoveLevel:
    step: int


@dataclass(frozen=True, slots=True)
class KeepVoice:
    voiceprint: Voiceprint


@dataclass(frozen=True, slots=True)
class OpenTable:
    setup: Setup


@dataclass(frozen=True, slots=True)
class ResumeTable:
    place: int = 0  # among the saved games, as they were last listed


@dataclass(frozen=True, slots=True)
class DeleteSavedTable:
    place: int


@dataclass(frozen=True, slots=True)
class ToTable:
    request: SoloRequest


@dataclass(frozen=True, slots=True)
class HostRoom:
    rules: Rules


@dataclass(frozen=True, slots=True)
class JoinRoom:
    code: str


@dataclass(frozen=True, slots=True)
class FindTables:
    pass


@dataclass(frozen=True, slots=True)
class CopyLink:
    link: str


@dataclass(frozen=True, slots=True)
class ToRoom:
    request: RoomRequest


@dataclass(frozen=True, slots=True)
class Exit:
    status: int = 0


AudioEffect = Say | StopSpeech | Prepare | Listen | CheckMicrophone
TableEffect = OpenTable | ResumeTable | DeleteSavedTable | ToTable
StorageEffect = Chore | TableEffect | NoteSum | MoveLevel | KeepVoice | TurnTo
Effect = (
    AudioEffect
    | StorageEffect
    | Write
    | Privacy
    | SetTimer
    | ChangeSettings
    | HostRoom
    | JoinRoom
    | FindTables
    | CopyLink
    | ToRoom
    | Exit
)
