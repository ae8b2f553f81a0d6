"""Rows of styled text, measured in the terminal's columns."""

from collections.abc import Iterable
from functools import lru_cache

from prompt_toolkit.utils import get_cwidth

Piece = tuple[str, str]  # a style's name, and text
Row = list[Piece]

CURSOR: Piece = ("cursor", "")


def width_of(row: Row | str) -> int:
    text = row if isinstance(row, str) else "".join(text for _, text in row)
    return len(text) if text.isascii() else sum(map(get_cwidth, text))


def widest(rows: Iterable[Row | str]) -> int:
    return max(map(width_of, rows), default=0)


def start_of(text: str, width: int) -> str:
    """As much of the start of `text` as fits."""
    for length, char in enumerate(text):
        width -= get_cwidth(char)
        if width < 0:
            return text[:length]
    return text


def end_of(text: str, width: int) -> str:
    return start_of(text[::-1], width)[::-1]


def padded(text: str, width: int) -> str:
    text = start_of(text, width)
    return text + " " * (width - width_of(text))


def fitted(row: Row, width: int, fill: Piece = ("", " ")) -> Row:
    """The row made just this wide. Two dots show where it was cut."""
    is_cut = width_of(row) > width > 2
    room = width - 2 * is_cut
    pieces: Row = []
    for style, text in row:
        part = start_of(text, room)
        pieces.append((style, part))
        room -= width_of(part)
        if part != text:
            break
    return [*pieces, (fill[0], ".." * is_cut + fill[1] * room)]


def flowed(pieces: Iterable[Piece], width: int) -> list[Row]:
    """The pieces with a space before each, on as many rows as they need."""
    rows: list[Row] = []
    for piece in pieces:
        if not rows or width_of([*rows[-1], piece]) >= width:
            rows.append([])
        rows[-1] += [("", " "), piece]
    return rows


@lru_cache(maxsize=1024)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """Lines broken between words where they can be; all but the first are indented."""
    lines: list[str] = []
    indent = ""
    while width_of(indent + text) > width > 4:
        line = start_of(text, width - len(indent))
        if (space := text.rfind(" ", 0, len(line) + 1)) > 0:
            line = text[:space]
        lines.append(indent + line)
        text, indent = text[len(line) :].lstrip(), "  "
    return (*lines, indent + text) if text or not lines else tuple(lines)
