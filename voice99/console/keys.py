"""Key presses, by the names that prompt_toolkit gives them, and pastes told from typing."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

ESCAPE_SECONDS = 0.03  # how long a lone Escape may still be the start of another key
_PASTE_SECONDS = 0.1  # a long paste arrives in pieces, closer together than this


class Press(Enum):
    ENTER = "c-m"
    ESCAPE = "escape"
    TAB = "c-i"
    BACKSPACE = "c-h"
    DELETE = "delete"
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    HOME = "home"
    END = "end"
    PAGE_UP = "pageup"
    PAGE_DOWN = "pagedown"
    F1 = "f1"
    F2 = "f2"
    CONTROL_C = "c-c"
    CONTROL_D = "c-d"
    CONTROL_L = "c-l"
    CONTROL_N = "c-n"
    CONTROL_P = "c-p"
    CONTROL_U = "c-u"
    CONTROL_W = "c-w"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Paste:
    text: str


Stroke = Press | Paste | str  # a string is one typed character

_NAMED = {press.value: press for press in Press}
_NAMED |= {"c-j": Press.ENTER, "c-a": Press.HOME, "c-e": Press.END}


def named(name: str) -> Press:
    return _NAMED.get(name, Press.OTHER)


class PasteFinder:
    """Finds the pastes that a terminal has not marked: several whole lines arriving at once."""

    def __init__(self) -> None:
        self._pasting_until = 0.0

    def sort(self, strokes: Sequence[Stroke]) -> list[Stroke]:
        """Strokes that arrived together, with a paste among them made one stroke."""
        # Nobody presses Enter twice in an instant: this is a carriage return and its line feed.
        strokes = [
            stroke
            for before, stroke in zip([None, *strokes], strokes, strict=False)
            if not (stroke is Press.ENTER and before is Press.ENTER)
        ]
        now = time.monotonic()
        if not strokes or (strokes.count(Press.ENTER) < 2 and now >= self._pasting_until):
            return strokes
        self._pasting_until = now + _PASTE_SECONDS
        text = "".join(map(_pasted_text, strokes))
        return [Paste(text), *(stroke for stroke in strokes if stroke is Press.CONTROL_C)]


def _pasted_text(stroke: Stroke) -> str:
    if isinstance(stroke, Press):
        return "\n" if stroke in (Press.ENTER, Press.TAB) else ""
    return stroke.text if isinstance(stroke, Paste) else stroke
