"""Reads keys, pastes and the mouse from the terminal.

prompt_toolkit does the reading, on every system. `Sequences` turns what it read into strokes, and
`Bursts` keeps pasted text from being taken as typed commands.
"""

import asyncio
import math
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from prompt_toolkit.input import create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from voice99.console.editor import Click, Editor, Mouse, Paste, Press, Stroke
from voice99.console.streams import in_background
from voice99.text.printable import LONGEST_LINE

# Input that follows within this time may be the rest of an escape sequence or of a paste.
PAUSE_SECONDS = 0.03
# An Enter that follows a pause is held this long, in case it is the first character of a paste.
_LONE_ENTER_SECONDS = 0.003
# A slow link can deliver two typed lines at once. Two lines longer than this are a paste.
_LONGEST_PAIR = 20
_LINE = re.compile(r".*\n\n?|.+")  # A carriage return and its line feed arrive as two Enters.
_AS_TEXT: dict[Stroke, str] = {Press.ENTER: "\n", Press.TAB: "\t"}

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_KEY = re.compile(r"\x1b(?:\[\[[A-E]|\[M...|\[[0-?]*[@-~]|O[@-~])|.", re.DOTALL)
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(\d{1,4});(\d{1,4})([Mm])")
_WHEEL = {"64": Mouse.WHEEL_UP, "65": Mouse.WHEEL_DOWN}
_PRESSES: dict[object, Press] = {
    **{Keys(press.value): press for press in Press if isinstance(press.value, str)},
    Keys.ControlJ: Press.ENTER,
    Keys.ControlA: Press.HOME,
    Keys.ControlE: Press.END,
}
_STROKES: dict[str, Stroke] = {
    **{sent: _PRESSES[key] for sent, key in ANSI_SEQUENCES.items() if key in _PRESSES},
    "\x1b[I": Mouse.FOCUS,
    "\x1b[O": Mouse.FOCUS,
    # The keypad sends these if another program has left it in application mode.
    "\x1bOM": Press.ENTER,
    **{f"\x1bO{chr(ord(key) + 64)}": key for key in "*+,-./0123456789"},
}


@contextmanager
def reading_keys(
    editor: Editor, on_stroke: Callable[[Stroke], None], on_end: Callable[[], None]
) -> Iterator[None]:
    """Pass each stroke to `on_stroke`, and call `on_end` if the terminal goes away."""
    if sys.platform == "win32":
        from voice99.console import windows_keys

        keyboard = windows_keys.create_input()
    else:
        keyboard = create_input()
    sequences, bursts = Sequences(), Bursts(editor, on_stroke)
    # A lone Escape could be the start of a sequence, so the toolkit holds it until it is flushed.
    flush = _Timer(lambda: pass_on(keyboard.flush_keys()))

    def pass_on(presses: list[KeyPress]) -> None:
        # The toolkit splits a sequence that it does not know into Escape and typed characters, so
        # its keys are joined up again.
        text = "".join(press.data for press in presses)
        # Bytes that it could not decode arrive as surrogates. Mark them, so that they are seen.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        bursts.add(sequences.strokes(text))

    def read() -> None:
        flush.restart(PAUSE_SECONDS)
        pass_on(presses := keyboard.read_keys())
        # Every read fails once a shell has taken the terminal back from a game whose parent was
        # killed. The toolkit hides the error, and would try again for ever.
        if keyboard.closed or (not presses and in_background()):
            on_end()

    with ExitStack() as undo:
        # Left to itself, the toolkit would swallow everything until a paste ends, even Ctrl-C. It
        # has no option for that, so the mark is taken out of its table for as long as we read.
        undo.callback(ANSI_SEQUENCES.update, {_PASTE_START: ANSI_SEQUENCES.pop(_PASTE_START)})
        undo.callback(flush.cancel)
        undo.callback(bursts.timer.cancel)
        if sys.platform == "win32":  # On other systems, `terminal` has set the mode already.
            undo.enter_context(keyboard.raw_mode())
        undo.enter_context(keyboard.attach(read))
        yield


class _Timer:
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action
        self._handle: asyncio.TimerHandle | None = None

    def restart(self, seconds: float) -> None:
        self.cancel()
        self._handle = asyncio.get_running_loop().call_later(seconds, self._action)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()


class Sequences:
    """Turns what a terminal sends into strokes, and remembers whether a marked paste is open."""

    def __init__(self) -> None:
        self._in_paste = False

    def strokes(self, text: str) -> list[Stroke]:
        """`text` must not end in the middle of an escape sequence."""
        return [stroke for key in _KEY.findall(text) if (stroke := self._stroke(key)) is not None]

    def _stroke(self, key: str) -> Stroke | None:
        if key in (_PASTE_START, _PASTE_END):
            self._in_paste = key == _PASTE_START
            return Paste("")
        stroke = _STROKES.get(key)
        # Ctrl-C works inside a paste, in case the mark that ends the paste never comes.
        if self._in_paste and stroke is not Press.CONTROL_C:
            return Paste(key)
        if stroke is not None:
            return stroke
        if key.startswith(("\x1b[<", "\x1b[M")):
            return _mouse(key)
        return key if len(key) == 1 and key >= " " else Press.OTHER


def _mouse(sequence: str) -> Stroke | None:
    if not (report := _MOUSE.fullmatch(sequence)):
        return None
    button, column, row, way = report.groups()
    # A click counts when the button comes up. If "Quit" acted on the way down, the report of the
    # release would be typed into the shell.
    if (button, way) == ("0", "m"):
        return Click(int(column) - 1, int(row) - 1)
    return _WHEEL.get(button)


class Bursts:
    """Tells typing from a paste that the terminal has not marked as one.

    Keys with no pause between them are a burst. An Enter is held until its burst has ended,
    because only the burst's length shows whether the Enter was typed or pasted.
    """

    def __init__(self, editor: Editor, on_stroke: Callable[[Stroke], None]) -> None:
        self.timer = _Timer(self._release)
        self._editor, self._on_stroke = editor, on_stroke
        self._held: list[Stroke] = []
        self._last_key_at = -math.inf

    def add(self, strokes: Sequence[Stroke]) -> None:
        if not strokes:
            return
        now = asyncio.get_running_loop().time()
        after_pause, self._last_key_at = now - self._last_key_at > PAUSE_SECONDS, now
        is_single = len(strokes) == 1 and not self._held and not isinstance(strokes[0], Paste)
        if is_single and strokes[0] is not Press.ENTER:
            self._on_stroke(strokes[0])
            return
        self.timer.restart(_LONE_ENTER_SECONDS if is_single and after_pause else PAUSE_SECONDS)
        held = self._held
        for stroke in strokes:
            if isinstance(stroke, Paste) and held and isinstance(held[-1], Paste):
                held[-1] = Paste((held[-1].text + stroke.text)[: LONGEST_LINE * 2])
            elif len(held) < LONGEST_LINE * 2 or stroke is Press.CONTROL_C:
                held.append(stroke)

    def _release(self) -> None:
        burst, self._held = self._held, []
        text = "".join(key if isinstance(key, str) else _AS_TEXT.get(key, "") for key in burst)
        # A paste can stall on its way, and then its last piece is short enough to look typed.
        goes_on = self._editor.holds_paste and burst[0] not in (Press.ESCAPE, Press.CONTROL_U)
        if _is_too_much_to_type(text) or (goes_on and "\n" in text and text.strip()):
            burst = [Paste(text), *[Press.CONTROL_C] * (Press.CONTROL_C in burst)]
        elif sum(isinstance(key, str) for key in burst) > 1:
            # Typed letters are spoken one by one, and pasted ones are not.
            burst = [Paste(key) if isinstance(key, str) else key for key in burst]
        for stroke in _one_line_at_most(burst):
            self._on_stroke(stroke)


def _is_too_much_to_type(text: str) -> bool:
    lines = len(_LINE.findall(text))
    return lines > 2 or len(text) > (_LONGEST_PAIR if lines == 2 else LONGEST_LINE)


def _one_line_at_most(burst: list[Stroke]) -> list[Stroke]:
    """Drop a second line, because it would answer a question that the player has not heard."""
    enters = [place for place, stroke in enumerate(burst) if stroke is Press.ENTER]
    if not enters:
        return burst
    first, last = enters[0], enters[-1]
    # Enters with nothing between them, such as a carriage return and its line feed, count as one.
    enter = Press.ENTER if last - first < len(enters) else Press.FIRST_ENTER
    return [*burst[:first], enter, *burst[last + 1 :]]
