"""What a console reports to the session. It always does so on the event loop."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto


class Key(Enum):
    ANY = auto()  # Every key reports this first, so that the speech can stop at once.
    LINE_STARTED = auto()  # The player began a line, recalled or completed one, or selected.
    BACK = auto()  # Escape
    OLDER = auto()  # Page Up: step back through what was said
    NEWER = auto()  # Page Down
    TALK = auto()  # Space on an empty line: push to talk
    MICROPHONE = auto()  # F2: microphone on or off
    HELP = auto()  # F1
    INTERRUPT = auto()  # Ctrl-C
    END_OF_INPUT = auto()


@dataclass(frozen=True, slots=True)
class Line:
    text: str


@dataclass(frozen=True, slots=True)
class Announce:
    """Words to say at once: the preview of a card under Up or Down, or a recalled line."""

    text: str


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A key that stands for a command, such as "total". What is being typed stays on the line."""

    command: str


@dataclass(frozen=True, slots=True)
class Typed:
    """What one key added to the line, or took from it."""

    text: str
    erased: bool = False


ConsoleReport = Key | Line | Announce | Shortcut | Typed
Report = Callable[[ConsoleReport], None]
