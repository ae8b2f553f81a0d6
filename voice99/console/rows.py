"""Measures, cuts and arranges rows of styled text. Every width is in the terminal's columns."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import wcwidth
from prompt_toolkit.utils import get_cwidth

from voice99.console.editor import Click, Press, Target
from voice99.text.printable import clean, showable

# A piece is a style and its text. `clickable` adds what a click means to the style, after an "@".
Piece = tuple[str, str]
Row = list[Piece]

CURSOR: Piece = ("[SetCursorPosition]", "")  # prompt_toolkit puts the cursor at this style.
HALF_BLOCKS = " ▀▄█"


def width_of(row: Row | str) -> int:
    text = row if isinstance(row, str) else "".join(text for _, text in row)
    return len(text) if text.isascii() else sum(map(get_cwidth, text))


def widest(rows: Iterable[Row | str]) -> int:
    return max(map(width_of, rows), default=0)


def start_of(text: str, width: int) -> str:
    """Return as much of the start of `text` as fits."""
    for length, char in enumerate(text):
        width -= get_cwidth(char)
        if width < 0:
            return text[:length]
    return text


def end_of(text: str, width: int) -> str:
    return start_of(text[::-1], width)[::-1]


def with_stand_ins(text: str, encoding: str) -> str:
    """Like `showable`, but each stand-in is as wide as the character that it replaces."""
    if showable(text, encoding) == text:
        return text
    widths = ((showable(char, encoding), get_cwidth(char)) for char in clean(text))
    return "".join(wcwidth.ljust(start_of(char, width), width) for char, width in widths)


def fitted(row: Row, width: int, fill: Piece = ("", " ")) -> Row:
    """Pad or cut the row to exactly this width. Two dots show where it was cut."""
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


def centred(row: Row, width: int, fill: Piece = ("", " ")) -> Row:
    margin = max(width - width_of(row), 0) // 2
    return fitted([(fill[0], fill[1] * margin), *row], width, fill)


def side_by_side(blocks: Sequence[list[Row]], gap: int = 0) -> list[Row]:
    """Put blocks of rows next to each other, each as wide as its widest row."""
    rows: list[Row] = [[] for _ in range(max(map(len, blocks), default=0))]
    for block in blocks:
        width = widest(block) + gap
        for y, row in enumerate(rows):
            row += fitted(block[y] if y < len(block) else [], width)
    return rows


def tiled(blocks: Sequence[list[Row]], across: int, width: int) -> list[Row]:
    """Put blocks in centred lines, `across` to a line."""
    lines = (blocks[start : start + across] for start in range(0, len(blocks), across))
    return [centred(row, width) for line in lines for row in side_by_side(line)]


def flowed(items: Iterable[Row], width: int, gap: int) -> list[Row]:
    """Put items one after another, like words, on as many rows as they need."""
    rows: list[Row] = []
    for item in items:
        if rows and width_of(rows[-1] + item) + gap < width:
            rows[-1] += [("", " " * gap), *item]
        else:
            rows.append([("", " "), *item])
    return rows


def clickable(row: Row, index: int, press: Press = Press.ENTER) -> Row:
    """Make a click on the row stand for pressing a key on the offered choice with this index."""
    return [(f"{style}@{index}@{press.name}", text) for style, text in row]


def targets_in(rows: list[Row]) -> dict[Click, Target]:
    targets: dict[Click, Target] = {}
    for y, row in enumerate(rows):
        end = 0
        for style, text in row:
            start, end = end, end + width_of(text)
            if "@" in style:
                _, index, press = style.split("@")
                targets |= {Click(x, y): (int(index), Press[press]) for x in range(start, end)}
    return targets


@lru_cache(maxsize=1024)
def wrapped(text: str, width: int) -> list[str]:
    """Break lines only at spaces, so that a link stays whole, and indent all but the first."""
    return wcwidth.wrap(
        text, max(width, 4), subsequent_indent="  ", line_break="ascii", break_on_hyphens=False
    ) or [""]
