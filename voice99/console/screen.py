"""The full console's screen. `Layout` arranges its rows, and `Screen` paints them."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from itertools import islice, zip_longest

from msgspec.structs import replace
from prompt_toolkit import layout
from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import DummyInput, create_input
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from voice99.console.board import Board
from voice99.console.drawing import (
    CURSOR,
    HALF_BLOCKS,
    Row,
    centred,
    end_of,
    fitted,
    start_of,
    table_forms,
    widest,
    width_of,
    with_stand_ins,
    wrapped,
)
from voice99.console.editor import SHORTCUTS, Editor
from voice99.console.streams import send_escape_codes
from voice99.console.transcript import Entry, Transcript
from voice99.text.printable import showable

_KEYS = (
    *("F1 help", "F2 mic"),
    *(f"{press.name} {command}" for press, command in SHORTCUTS.items()),
    *("Up/Down pick", "Esc back", "Enter send", "Tab complete", "PgUp repeat", "Space talk"),
)
_FEWEST_ROWS_FOR_BARS = 12  # A lower screen has no title and no list of keys.
_FEWEST_TRANSCRIPT_ROWS = 3
_SHORT_TABLE_ROWS = 3  # The table keeps this many, however long the latest passage is.
_NARROWEST_BESIDE_CODE = 30

# Colour only ever repeats what a word or a mark says. The terminal's own colours are used,
# because they suit its background.
_STYLE = {
    "bar": "reverse",
    "strong": "bold",
    "frame": "ansibrightblack",
    "heading": "ansicyan",
    "total": "bold ansicyan",
    "turn": "bold ansigreen",
    "red-suit": "ansired",
    "costly": "ansiyellow",
    "selected": "reverse bold",
    "typed": "ansicyan",
    "track": "ansicyan",
    "card-back": "ansiblue",
    # These set their own background, so they can use exact colours.
    "card": "#000000 bg:#ffffff",
    "red-card": "#d70000 bg:#ffffff",
    "picked-card": "bg:#ffffaf",
    # "reverse" survives NO_COLOR, so a QR code stays dark on light in a dark terminal.
    "code": "reverse #ffffff bg:#000000",
}
# These ask the terminal to report the buttons, to do so in decimal, and to report the focus.
# prompt_toolkit's own mouse support would also wake the game at every movement.
_MOUSE_MODES = [1000, 1006, 1004]


class Layout:
    """From the top: the title, the table, the transcript, the prompt, the input line, the keys."""

    def __init__(self, width: int, height: int, encoding: str) -> None:
        self._width, self._height, self._encoding = width, height, encoding

    def draw(self, board: Board, transcript: Transcript, editor: Editor, note: str) -> list[Row]:
        if board.link:
            return self._with_code(board, transcript, editor, note)
        has_bars = self._height >= _FEWEST_ROWS_FOR_BARS
        top = [self._title(board)] * has_bars
        bottom = [self._input(editor), *[self._keys(note)] * has_bars]
        room = max(self._height - len(top) - len(bottom) - 1, 0)
        table = self._table(board, transcript, editor.selected, room)
        said, more = self._page(transcript, room - len(table))
        rows = [*top, *table, *said, self._prompt(board.prompt, more), *bottom]
        return [self._finished(row) for row in rows[-self._height :]]

    def _with_code(
        self, board: Board, transcript: Transcript, editor: Editor, note: str
    ) -> list[Row]:
        """Draw the link's QR code to the right of the rest, or write the link if that fails."""
        code = _qr_code(board.link) if self._show(HALF_BLOCKS) == HALF_BLOCKS else []
        rest = replace(board, link="")
        width, spare = self._width - widest(code), self._height - 1 - len(code)
        if not code or width < _NARROWEST_BESIDE_CODE or spare < 0:
            rest = replace(rest, facts=(*board.facts, ("Join", board.link)))
            return self.draw(rest, transcript, editor, note)
        rows = Layout(width, self._height, self._encoding).draw(rest, transcript, editor, note)
        top = [self._title(board)] if spare else []
        beside = [*code, centred([("heading", "Scan to join")], widest(code)), *[[]] * spare]
        body = [left + right for left, right in zip(rows[len(top) : -1], beside, strict=False)]
        return [self._finished(row) for row in (*top, *body, self._keys(note))]

    def _finished(self, row: Row) -> Row:
        """Make a row as wide as the screen, and safe to send to this terminal."""
        pieces = [(style, with_stand_ins(text, self._encoding)) for style, text in row]
        return fitted(pieces, self._width)

    def _show(self, text: str) -> str:
        return showable(text, self._encoding)

    def _title(self, board: Board) -> Row:
        state = f" Microphone: {board.microphone} " if board.microphone else ""
        title: Row = [("bar,strong", f" {board.title}")]
        return [*fitted(title, max(self._width - width_of(state), 0), ("bar", " ")), ("bar", state)]

    def _table(
        self, board: Board, transcript: Transcript, selected: int | None, room: int
    ) -> list[Row]:
        """Return the fullest form of the table that leaves room to read the latest passage."""
        # The table shows the plays too, so only the last line of a passage about them needs room.
        entries = 1 if transcript.is_news else transcript.passage
        passage = islice(reversed(transcript.entries), min(entries, transcript.passage))
        wanted = room if transcript.pages_back else sum(len(self._rows(e)) for e in passage)
        fewest = max(_FEWEST_TRANSCRIPT_ROWS, room // 4)
        most = min(max(room - wanted, _SHORT_TABLE_ROWS), max(room - fewest, 0))
        forms = table_forms(board, selected, self._width, self._encoding)
        return next(form for form in forms if len(form) <= most)

    def _rows(self, entry: Entry) -> list[Row]:
        style, text = entry
        return [[(style, f" {line}")] for line in wrapped(self._show(text), self._width - 2)]

    def _page(self, transcript: Transcript, height: int) -> tuple[list[Row], str]:
        """Return one page of the transcript, and a hint of the keys that reach the others."""
        if height <= 0:
            return [], ""
        rows: list[Row] = []
        passage = 0
        for age, entry in enumerate(reversed(transcript.entries)):
            rows[:0] = self._rows(entry)
            passage = len(rows) if age < transcript.passage else passage
            if len(rows) > height * (transcript.pages_back + 1):
                break
        # Stop at the oldest page. The number of pages depends on the height, so only this knows it.
        transcript.pages_back = min(transcript.pages_back, max(len(rows) - 1, 0) // height)
        start = max(len(rows) - height * (transcript.pages_back + 1), 0)
        page = rows[start : start + height]
        hints = ["Left: earlier"] if start and (transcript.pages_back or passage > height) else []
        hints += ["Right: later"] if transcript.pages_back else []
        return page + [[]] * (height - len(page)), ", ".join(hints)

    def _prompt(self, prompt: str, more: str) -> Row:
        line = ("frame", "─")
        left: Row = [line, ("strong", f" {self._show(prompt)} " if prompt else "")]
        right: Row = [("heading", f" {more} "), line] if more else []
        return [*fitted(left, max(self._width - width_of(right), 0), line), *right]

    def _input(self, editor: Editor) -> Row:
        if editor.choice:
            return [("strong", " > "), CURSOR, ("selected", self._show(editor.choice.spoken))]
        room = max(self._width - 4, 0)
        before = end_of(self._show(editor.text[: editor.cursor]), room)
        after = start_of(self._show(editor.text[editor.cursor :]), room + 1 - width_of(before))
        return [("strong", " > "), ("", before), CURSOR, ("", after)]

    def _keys(self, note: str) -> Row:
        keys = list(_KEYS)
        while keys and len("  ".join(keys)) + 1 > self._width:
            keys.pop()
        return fitted([("bar", f" {note or '  '.join(keys)}")], self._width, ("bar", " "))


@lru_cache(maxsize=1)
def _qr_code(link: str) -> list[Row]:
    import segno

    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        return []
    # Each line of text holds two rows of dots, which makes the dots square.
    dots = list(code.matrix_iter())  # This includes the blank margin that scanners need.
    pairs = zip_longest(dots[::2], dots[1::2], fillvalue=dots[0])
    lines = (zip(*pair, strict=True) for pair in pairs)
    return [[("code", "".join(HALF_BLOCKS[top + 2 * low] for top, low in line))] for line in lines]


class _NoKeys(DummyInput):
    """Gives the application no keys, because `keyboard` reads them."""

    closed = False


class Screen(Application[None]):
    def __init__(self, draw: Callable[[int, int], list[Row]]) -> None:
        self._draw_rows = draw
        super().__init__(
            layout.Layout(layout.Window(layout.FormattedTextControl(self._text, focusable=True))),
            style=Style.from_dict(_STYLE),
            include_default_pygments_style=False,
            input=_NoKeys(),
            full_screen=True,
            erase_when_done=True,  # A terminal with no second screen would keep showing the hand.
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
            # Only Windows has no signal for a change of size.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )

    async def show(self) -> None:
        with ExitStack() as undo:
            if sys.platform == "win32":  # It reports the mouse only in the toolkit's usual mode.
                undo.enter_context(create_input().raw_mode())
            undo.callback(send_escape_codes, "".join(f"\x1b[?{mode}l" for mode in _MOUSE_MODES))
            send_escape_codes("".join(f"\x1b[?{mode}h" for mode in _MOUSE_MODES))
            await self.run_async(set_exception_handler=False, handle_sigint=False)

    def _text(self) -> StyleAndTextTuples:
        size = self.output.get_size()
        rows = self._draw_rows(size.columns, size.rows)
        pieces = [piece for row in rows for piece in (*row, ("", "\n"))]
        return [(f"class:{style.partition('@')[0]}", text) for style, text in pieces[:-1]]
