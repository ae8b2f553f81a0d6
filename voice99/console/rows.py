"""Rows of styled text, measured in the terminal's columns."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from voice99.console.keys import Click, Press, Target

Piece = tuple[str, str]  # a style's name, with what a click on it means after an @, and text
Row = list[Piece]
Show = Callable[[str], str]  # makes text fit for the terminal's encoding

CURSOR: Piece = ("cursor", "")
HALF_BLOCKS = " ▀▄█"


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


def centred(row: Row, width: int, fill: Piece = ("", " ")) -> Row:
    margin = max(width - width_of(row), 0) // 2
    return fitted([(fill[0], fill[1] * margin), *row], width, fill)


def side_by_side(blocks: Sequence[list[Row]], gap: int = 0) -> list[Row]:
    """Blocks of rows, each as wide as its widest."""
    widths = [widest(block) + gap for block in blocks]
    return [
        [
            piece
            for row, width in zip(rows, widths, strict=True)
            for piece in fitted(row or [], width)
        ]
        for rows in zip_longest(*blocks)
    ]


def clickable(row: Row, index: int | None, press: Press = Press.ENTER) -> Row:
    """The row, standing for the offered choice with this index, if it has one."""
    return row if index is None else [(f"{look}@{index}@{press.name}", text) for look, text in row]


def look_of(style: str) -> str:
    return style.partition("@")[0]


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


def in_half_blocks(dots: Sequence[Sequence[bool]]) -> list[str]:
    """A picture, with two of its rows to a line, so that its dots are square."""
    return [
        "".join(HALF_BLOCKS[bool(top) + 2 * bool(bottom)] for top, bottom in zip_longest(*pair))
        for pair in zip_longest(dots[::2], dots[1::2], fillvalue=())
    ]


class Frame(NamedTuple):
    top: str  # the left corner and the right
    bottom: str
    line: str
    side: str


def frame_of(stands_out: bool, show: Show) -> Frame:
    return Frame(*map(show, ("╔╗", "╚╝", "═", "║") if stands_out else ("╭╮", "╰╯", "─", "│")))
