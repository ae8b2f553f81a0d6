"""What a console reports to the session. It always does so on the event loop."""

from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct


class Key(Enum):
    ANY = auto()  # Every key reports this first, so that the speech can stop at once.
    LINE_STARTED = auto()  # The player began a line, recalled or completed one, or selected.
    BACK = auto()  # Escape
    OLDER = auto()  # Page Up: step back through what was said
    NEWER = auto()  # Page Down
    TALK = auto()  # Space on an empty line: push to talk
    MICROPHONE = auto()  # F2: microphone on or off
    SCREEN = auto()  # Ctrl-L: beside a screen reader, show the text or keep the terminal still
    INTERRUPT = auto()  # Ctrl-C
    END_OF_INPUT = auto()


class Line(Struct, frozen=True):
    text: str


class Announce(Struct, frozen=True):
    """Words to say at once: the preview of a card under Up or Down, or a recalled line."""

    text: str


class Shortcut(Struct, frozen=True):
    """A key that stands for a command, such as "total". What is being typed stays on the line."""

    command: str


class Typed(Struct, frozen=True):
    """What one key added to the line, or took from it."""

    text: str
    erased: bool = False


ConsoleReport = Key | Line | Announce | Shortcut | Typed
Report = Callable[[ConsoleReport], None]
