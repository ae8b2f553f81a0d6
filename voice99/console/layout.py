"""The whole screen, row by row: title, table, transcript, prompt, input line and keys."""

from dataclasses import replace
from itertools import islice

from voice99.console.board import Board
from voice99.console.editor import Editor
from voice99.console.keys import SHORTCUTS
from voice99.console.qr_code import qr_code
from voice99.console.rows import (
    CURSOR,
    Row,
    centred,
    end_of,
    fitted,
    start_of,
    widest,
    width_of,
    wrapped,
)
from voice99.console.table import table_forms
from voice99.console.transcript import Entry, Transcript
from voice99.text.printable import showable

_KEYS = (
    *("F1 help", "F2 mic"),
    *(f"{press.name} {command}" for press, command in SHORTCUTS.items()),
    *("Up/Down pick", "Esc back", "Enter send", "Tab complete", "PgUp repeat", "Space talk"),
)
_FEWEST_TRANSCRIPT_ROWS = 3  # or a quarter of the room
_NARROWEST_BESIDE_CODE = 30
_ROOM_FOR_BARS = 12  # rows
_SHORT_TABLE = 3  # rows that the table keeps while a long passage is read


class Layout:
    def __init__(self, width: int, height: int, encoding: str) -> None:
        self._width, self._height, self._encoding = width, height, encoding

    def draw(self, board: Board, transcript: Transcript, editor: Editor, note: str) -> list[Row]:
        if board.link:
            return self._with_code(board, transcript, editor, note)
        has_bars = self._height >= _ROOM_FOR_BARS
        top = [self._title(board)] * has_bars
        bottom = [self._input(editor), *[self._keys(note)] * has_bars]
        room = max(self._height - len(top) - len(bottom) - 1, 0)
        table = self._table(board, transcript, editor.selected, room)
        said, more = self._page(transcript, room - len(table))
        rows = [*top, *table, *said, self._prompt(board.prompt, more), *bottom]
        return [fitted(row, self._width) for row in rows[-self._height :]]

    def _with_code(
        self, board: Board, transcript: Transcript, editor: Editor, note: str
    ) -> list[Row]:
        """The link's QR code on the right of the rest. Where it can't be drawn, the link itself."""
        code, rest = qr_code(board.link, self._show), replace(board, link="")
        width, spare = self._width - widest(code), self._height - 1 - len(code)
        if not code or width < _NARROWEST_BESIDE_CODE or spare < 0:
            rest = replace(rest, facts=(*board.facts, ("Join", board.link)))
            return self.draw(rest, transcript, editor, note)
        rows = Layout(width, self._height, self._encoding).draw(rest, transcript, editor, note)
        top = [self._title(board)] if spare else []
        beside = [*code, centred([("heading", "Scan to join")], widest(code)), *[[]] * spare]
        body = [left + right for left, right in zip(rows[len(top) : -1], beside, strict=False)]
        return [fitted(row, self._width) for row in (*top, *body, self._keys(note))]

    def _show(self, text: str) -> str:
        return showable(text, self._encoding)

    def _title(self, board: Board) -> Row:
        state = f" Microphone: {self._show(board.microphone)} " if board.microphone else ""
        title: Row = [("bar,strong", f" {self._show(board.title)}")]
        return [*fitted(title, max(self._width - width_of(state), 0), ("bar", " ")), ("bar", state)]

    def _table(
        self, board: Board, transcript: Transcript, selected: int | None, room: int
    ) -> list[Row]:
        """The tallest form that leaves room to read the latest passage."""
        entries = 1 if transcript.is_news else transcript.passage
        passage = islice(reversed(transcript.entries), min(entries, transcript.passage))
        wanted = room if transcript.pages_back else sum(len(self._rows(e)) for e in passage)
        fewest = max(_FEWEST_TRANSCRIPT_ROWS, room // 4)
        most = min(max(room - wanted, _SHORT_TABLE), max(room - fewest, 0))
        forms = table_forms(board, selected, self._width, self._show)
        return next(form for form in forms if len(form) <= most)

    def _rows(self, entry: Entry, style: str = "") -> list[Row]:
        text = self._show(f"> {entry.text}" if entry.typed else entry.text)
        style = "typed" if entry.typed else style
        return [[(style, f" {line}")] for line in wrapped(text, self._width - 2)]

    def _page(self, transcript: Transcript, height: int) -> tuple[list[Row], str]:
        """The transcript's rows on show, and how to reach those that are hidden."""
        if height <= 0:
            return [], ""
        rows: list[Row] = []
        passage = 0
        for age, entry in enumerate(reversed(transcript.entries)):
            rows[:0] = self._rows(entry)
            passage = len(rows) if age < transcript.passage else passage
            if len(rows) > height * (transcript.pages_back + 1):
                break
        # Only here is it known how many pages there are.
        transcript.pages_back = min(transcript.pages_back, max(len(rows) - 1, 0) // height)
        start = max(len(rows) - height * (transcript.pages_back + 1), 0)
        page = rows[start : start + height]
        hints = ["Left: earlier"] if start and (transcript.pages_back or passage > height) else []
        hints += ["Right: later"] if transcript.pages_back else []
        return page + [[]] * (height - len(page)), ", ".join(hints)

    def _prompt(self, prompt: str, more: str) -> Row:
        line = ("frame", self._show("─"))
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
        return fitted(
            [("bar", f" {self._show(note) or '  '.join(keys)}")], self._width, ("bar", " ")
        )
