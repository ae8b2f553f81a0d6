"""What the dialogue asks of the world. The session carries these effects out, in order."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from voice99.game import Rules
from voice99.player.settings import Settings
from voice99.player.voiceprint import Voiceprint

if TYPE_CHECKING:
    from voice99.session.storage import Storage
    from voice99.table.room_messages import RoomRequest


class Write(Struct, frozen=True):
    line: str
    is_spoken: bool = True  # if not, it is shown even on a terminal that is kept still


class Privacy(Struct, frozen=True):
    """Begin or end a part of the transcript that is for one player, and is wiped at its end."""

    on: bool


class Say(Struct, frozen=True):
    utterance: int
    text: str
    sound: str | None
    pan: float


class StopSpeech(Struct, frozen=True): ...


class Prepare(Struct, frozen=True):
    """Get the voice ready for sentences that are likely to be said next."""

    texts: tuple[str, ...]


class FetchVoice(Struct, frozen=True):
    """Begin to download the natural voice."""


class Listen(Struct, frozen=True):
    on: bool
    also: tuple[str, ...] = ()  # phrases to listen for besides the usual ones


class CheckMicrophone(Struct, frozen=True): ...


class KnowVoice(Struct, frozen=True):
    """Have the recogniser favour this way of speaking. An empty voiceprint undoes that."""

    voiceprint: Voiceprint


class ChangeSettings(Struct, frozen=True):
    settings: Settings
    changes: Mapping[str, object]


class Store(Struct, frozen=True):
    """Run `job` where it may wait for the disk, then call `then` with its result."""

    job: "Callable[[Storage], Any]"
    then: Callable[[Any], None]


class HostRoom(Struct, frozen=True):
    rules: Rules


class JoinRoom(Struct, frozen=True):
    code: str


class FindTables(Struct, frozen=True): ...


class CopyLink(Struct, frozen=True):
    link: str


class ToRoom(Struct, frozen=True):
    request: "RoomRequest"


class Exit(Struct, frozen=True):
    status: int


AudioEffect = Say | StopSpeech | Prepare | FetchVoice | Listen | CheckMicrophone | KnowVoice
RoomEffect = HostRoom | JoinRoom | FindTables | CopyLink | ToRoom
Effect = Write | Privacy | AudioEffect | ChangeSettings | Store | RoomEffect | Exit
