"""The keys, and the input line that they edit. Strokes go in and reports come out, with no I/O."""

from collections import deque
from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from voice99.console.board import Choice
from voice99.console.reports import Announce, ConsoleReport, Key, Line, Shortcut, Typed
from voice99.text.printable import LONGEST_LINE, clean


class Press(Enum):
    """A key that is not a character. A value that is a string is prompt_toolkit's name for it."""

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
    F5 = "f5"
    F6 = "f6"
    F7 = "f7"
    F8 = "f8"
    CONTROL_C = "c-c"
    CONTROL_D = "c-d"
    CONTROL_L = "c-l"
    CONTROL_N = "c-n"
    CONTROL_P = "c-p"
    CONTROL_U = "c-u"
    CONTROL_W = "c-w"
    CONTROL_Z = "c-z"
    FIRST_ENTER = 1  # An Enter that arrived together with a second line, which was dropped.
    OTHER = 2  # A key that only stops the speech.


class Paste(Struct, frozen=True):
    text: str


class Mouse(Enum):
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()
    FOCUS = auto()  # The window has gained or lost the focus.


class Click(Struct, frozen=True):
    column: int  # Both count from 0.
    row: int


Keystroke = Press | Paste | str  # A string is one typed character.
Stroke = Keystroke | Mouse | Click
Target = tuple[int, Press]  # What a click means: the index of a choice, and a key to press on it.

# F5 to F8 are one group, easy to find by touch. Screen readers use them only with a modifier.
SHORTCUTS = {Press.F5: "total", Press.F6: "hand", Press.F7: "turn", Press.F8: "tokens"}
_HISTORY_LINES = 100
_TWO_LINES = "Two lines came at once, so nothing was played for the second. Type it again."
_PASSED_ON: dict[Press, ConsoleReport] = {
    Press.PAGE_UP: Key.OLDER,
    Press.PAGE_DOWN: Key.NEWER,
    Press.F1: Shortcut("help"),
    Press.F2: Key.MICROPHONE,
    Press.CONTROL_C: Key.INTERRUPT,
    Press.CONTROL_L: Key.SCREEN,
    **{press: Shortcut(command) for press, command in SHORTCUTS.items()},
}


class Editor:
    """Holds either typed text or a selected choice, and sends it on Enter."""

    def __init__(self, completions: Sequence[str]) -> None:
        self.text = ""
        self.cursor = 0
        self.selected: int | None = None  # The index of the choice that Enter would send.
        self.holds_paste = False  # The line holds a paste that the player has been told about.
        self._choices: tuple[Choice, ...] = ()
        self._prompt = ""
        self._completions = completions
        self._matches: deque[str] = deque()  # The completions that Tab is stepping through.
        self._history: deque[str] = deque(maxlen=_HISTORY_LINES)
        self._public_history: deque[str] | None = None  # Kept aside during privacy.
        self._recalled = 0  # How many lines back in the history Ctrl-P has gone.

    @property
    def choice(self) -> Choice | None:
        return None if self.selected is None else self._choices[self.selected]

    @property
    def setting(self) -> Choice | None:
        """The selected choice if it is a setting, which Left and Right change."""
        return self.choice if self.choice and self.choice.more else None

    def offer(self, choices: tuple[Choice, ...], prompt: str = "") -> None:
        """Replace the choices. If they or the prompt have changed, only a setting stays selected.

        Otherwise Enter could play a card, or give an answer, that was picked for an earlier turn.
        """
        if (choices, prompt) != (self._choices, self._prompt):
            label = self.setting and self.setting.label
            same = (n for n, choice in enumerate(choices) if choice.more and choice.label == label)
            self._choices, self._prompt, self.selected = choices, prompt, next(same, None)

    def privacy(self, on: bool) -> None:
        """When privacy goes off, forget all that was typed while it was on."""
        if on and self._public_history is None:
            self._public_history = self._history.copy()
        elif not on and self._public_history is not None:
            self._history, self._public_history = self._public_history, None
            self._matches.clear()
            self._replace("")

    def select(self, index: int) -> list[ConsoleReport]:
        self._matches.clear()
        self._replace("")
        self.selected = index
        return [Key.LINE_STARTED, Announce(self._choices[index].spoken)]

    def press(self, stroke: Keystroke) -> list[ConsoleReport]:
        if stroke is not Press.TAB:
            self._matches.clear()
        if isinstance(stroke, Paste):
            return [Key.ANY, *self._paste(stroke.text)]
        if isinstance(stroke, str):
            before = self.text
            reports = self._type(stroke)
            return [Key.ANY, *reports, *[Typed(stroke)] * (self.text != before)]
        return [Key.ANY, *self._command(stroke)]

    def _command(self, press: Press) -> list[ConsoleReport]:
        match press:
            case Press.ENTER | Press.LEFT | Press.RIGHT if setting := self.setting:
                return [Shortcut(setting.less if press is Press.LEFT else setting.more)]
            case Press.ENTER:
                return [self._enter()]
            case Press.FIRST_ENTER:
                return [self._enter(), Announce(_TWO_LINES)]
            case Press.ESCAPE:
                self._replace("")
                return [Key.BACK]
            case Press.UP | Press.DOWN:
                return self._step(1 if press is Press.DOWN else -1)
            case Press.CONTROL_P | Press.CONTROL_N:
                return self._recall(1 if press is Press.CONTROL_P else -1)
            case Press.TAB:
                return self._complete()
            case Press.CONTROL_D if not self.text:
                return [Key.END_OF_INPUT]
            case _ if press in _PASSED_ON:
                return [_PASSED_ON[press]]
        return self._edit(press)

    def _edit(self, press: Press) -> list[ConsoleReport]:
        """Move the cursor, or cut a span out of the line."""
        text, at = self.text, self.cursor
        moves = {Press.LEFT: at - 1, Press.RIGHT: at + 1, Press.HOME: 0, Press.END: len(text)}
        spans = {
            Press.BACKSPACE: (max(at - 1, 0), at),
            Press.DELETE: (at, at + 1),
            Press.CONTROL_D: (at, at + 1),
            Press.CONTROL_W: (text[:at].rstrip().rfind(" ") + 1, at),
            Press.CONTROL_U: (0, at),
        }
        if press not in spans:
            self.cursor = min(max(moves.get(press, at), 0), len(text))
            return []
        start, end = spans[press]
        self._replace(text[:start], text[end:])
        return [Typed(text[start:end], erased=True)] if text[start:end] else []

    def _replace(self, before: str, after: str = "") -> None:
        self.text, self.cursor = before + after, len(before)
        self.selected, self._recalled = None, 0
        self.holds_paste &= bool(self.text)

    def _type(self, text: str) -> list[ConsoleReport]:
        if text == " " and not self.text:
            self.selected = None
            return [Key.TALK]
        was_empty = not self.text
        text = clean(text)[: max(LONGEST_LINE - len(self.text), 0)]
        self._replace(self.text[: self.cursor] + text, self.text[self.cursor :])
        return [Key.LINE_STARTED] if was_empty and self.text else []

    def _paste(self, text: str) -> list[ConsoleReport]:
        """Put the text on the line. A line break in a paste never sends it."""
        was_told = self.holds_paste
        reports = self._type(text[: LONGEST_LINE * 2].rstrip("\r\n"))
        if not was_told and ("\n" in text or "\r" in text or len(text) > LONGEST_LINE):
            self.holds_paste = True
            reports.append(Announce("Pasted as one line. Enter sends it, Escape clears it."))
        return reports

    def _enter(self) -> Line:
        line = self.choice.command if self.choice else self.text
        if self.text.strip() and (not self._history or self._history[-1] != line):
            self._history.append(line)
        self._replace("")
        return Line(line)

    def _step(self, step: int) -> list[ConsoleReport]:
        if not self._choices:
            return [Announce("Nothing to choose now.")]
        first = 0 if step > 0 else -1
        index = (first if self.selected is None else self.selected + step) % len(self._choices)
        return self.select(index)

    def _recall(self, step: int) -> list[ConsoleReport]:
        back = min(self._recalled + step, len(self._history))
        if back > 0:
            self._replace(self._history[-back])
            self._recalled = back
            return [Key.LINE_STARTED, Announce(self.text)]
        if self._recalled:
            self._replace("")
        return [Announce("No earlier line." if step > 0 else "No later line.")]

    def _complete(self) -> list[ConsoleReport]:
        if self._matches:
            self._matches.rotate(-1)
        else:
            start = self.text.lstrip().lower()
            # Cards with no suit are only in some decks, so they are offered only from the hand.
            held = (each.command for each in self._choices if each.card and not each.face[1])
            lines = dict.fromkeys((*self._completions, *held))
            self._matches.extend(str(line) for line in lines if line.startswith(start))
        if not self._matches:
            return [Announce("No command starts like that.")]
        self._replace(self._matches[0])
        return [Key.LINE_STARTED, Announce(self.text)]
