"""Draws a `Board` as rows of styled text: a card table, or a few lines where there is little room.

The functions at the top measure, cut and arrange rows, in the terminal's columns. All is drawn in
Unicode, and `screen` puts in stand-ins for what the terminal lacks.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil

import wcwidth
from prompt_toolkit.utils import get_cwidth

from voice99.console.board import Board, Choice, PlayerRow
from voice99.console.editor import Click, Press, Target
from voice99.text.printable import clean, showable

# A piece is a style and its text. `clickable` adds what a click means to the style, after an "@".
Piece = tuple[str, str]
Row = list[Piece]

CURSOR: Piece = ("[SetCursorPosition]", "")  # prompt_toolkit puts the cursor at this style.
HALF_BLOCKS = " ▀▄█"

# These sizes are in columns.
_NARROWEST_FOR_PICTURES = 36
_SHORTEST_TRACK = 12
_NARROWEST_SEAT, _WIDEST_SEAT = 13, 24
_CARD_WIDTH = 7
_NARROWEST_IN_FAN = 3  # Enough for a card's left edge and "10". "+10" needs one more.
_NARROWEST_WITH_WORDS, _WIDEST_WITH_WORDS = 26, 34
_OPTION_GAP = 2

# A frame's characters: the top row's three, the side, and the bottom row's two corners.
_FRAME, _DOUBLE_FRAME = "╭─╮│╰╯", "╔═╗║╚╝"
_LINE = ("frame", "─")

_FIGURES, _FIGURE_WIDTH = "0123456789-", 4
_BLOCK_FONT = (
    "█▀█ ▀█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█     ",
    "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ▀▀▀ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀     ",
)
_ASCII_FONT = (
    " _       _   _       _   _   _   _   _      ",
    "| |   |  _|  _| |_| |_  |_    | |_| |_|  _  ",
    "|_|   | |_   _|   |  _| |_|   | |_|  _|     ",
)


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


def table_forms(
    board: Board, selected: int | None, width: int, encoding: str
) -> Iterator[list[Row]]:
    """Yield each way to draw the table, from the fullest down to no rows at all.

    The options are the last thing to shrink, because they are what the player has to pick from.
    """
    hand, summary = _Hand(board, selected, width, encoding), _summary(board, width)
    players, cards = _players_in_short(board.players, width), hand.in_short(with_totals=False)
    lines = [
        summary + players + hand.in_short(with_totals=True),
        summary + players + cards,
        summary[:1] + cards,
        summary[:1],
    ]
    pictures = _pictures(board, hand, width, encoding) if width >= _NARROWEST_FOR_PICTURES else []
    for options in (
        _option_grid(board.options, selected, width),
        _option_line(board.options, selected, width),
    ):
        for form in pictures + (lines if options else []):
            yield [*form, *options, fitted([], width, _LINE)]
        for form in (*lines, []):
            yield form + options
    yield []


def _pictures(board: Board, hand: "_Hand", width: int, encoding: str) -> list[list[Row]]:
    summary, seats = _summary(board, width), _seats(board.players, width)
    if board.total is None:
        logo: list[list[Row]] = [[[]], _large("99", "total", encoding), _facts(board)]
        return [summary + seats] if seats else [[[], *side_by_side(logo, gap=2), []]]
    cards = hand.pictured()
    if board.choices and not cards:
        return []
    gauge = _gauge(board, board.total, width, encoding)
    players = _players_in_short(board.players, width)
    below = [_heading_and_plays(board, width), *cards]
    return [summary + middle + below for middle in (gauge + seats, gauge + players, players)]


def _facts(board: Board) -> list[Row]:
    return [[("heading", f"{name} "), ("", value)] for name, value in board.facts]


def _summary(board: Board, width: int) -> list[Row]:
    """Draw the total and the facts, on one row if they fit."""
    left: Row = [] if board.total is None else [("", " Total "), ("total", str(board.total))]
    if board.equation:
        left.append(("", f"    {board.equation}"))
    facts = flowed(_facts(board), width, gap=3)
    if left and len(facts) == 1 and (gap := width - width_of(left + facts[0]) - 1) >= 2:
        return [[*left, ("", " " * gap), *facts[0]]]
    return [row for row in (left, *facts) if row]


def _heading_and_plays(board: Board, width: int) -> Row:
    """Draw the line above the hand, with as many of the latest plays as fit on it."""
    plays = list(board.plays)
    while plays and width_of(" · ".join(plays)) > width - len("- Your cards --- Plays  -"):
        del plays[0]
    left: Row = [_LINE, ("heading", " Your cards " if board.choices else "")]
    right: Row = [("heading", " Plays "), ("", f"{' · '.join(plays)} ")] if plays else []
    return [*fitted(left, width - width_of(right) - 1, _LINE), *right, _LINE]


def _large(number: str, style: str, encoding: str) -> list[Row]:
    font = _BLOCK_FONT if showable(HALF_BLOCKS, encoding) == HALF_BLOCKS else _ASCII_FONT
    starts = [_FIGURES.index(figure) * _FIGURE_WIDTH for figure in number]
    return [[(style, "".join(line[at : at + _FIGURE_WIDTH] for at in starts))] for line in font]


def _gauge(board: Board, total: int, width: int, encoding: str) -> list[Row]:
    """Draw the total in large figures, its track towards the limit, and the draw pile."""
    style = "costly" if total > board.limit else "total"
    # There is always room for three figures, so that the track does not move as the total grows.
    room = _FIGURE_WIDTH * max(len(str(total)), 3) + 1
    figures = [centred(row, room) for row in _large(str(total), style, encoding)]
    pile: list[Row] = [
        [("", " ╭───╮ Draw")],
        [("", " │"), ("card-back", "▒▒▒" if board.draw_pile else "   "), ("", "│ pile")],
        [("", " ╰───╯ "), ("strong", str(board.draw_pile))],
    ]
    length = width - room - widest(pile) - 4
    track = [_track(board, total, length)] if length >= _SHORTEST_TRACK else []
    return side_by_side([[[]], figures, *track, pile], gap=1)


def _track(board: Board, total: int, length: int) -> list[Row]:
    def place(value: int) -> int:
        return min(max(value, 0), board.limit) * (length - 1) // board.limit

    pointer = "◄" if total < 0 else "►" if total > board.limit else "▼"
    filled = place(total) + 1 if total > 0 else 0
    marks = {place(value): str(value) for value in board.milestones if 0 < value < board.limit}
    end = f"{board.limit}▲"
    scale = "".join("▲" if at in marks else " " for at in range(length - len(end))) + end
    # Each mark gets its number after it, unless that would run into the next mark.
    for at, label in ((-1, "0"), *marks.items()):
        if scale[at + 1 : at + len(label) + 2] == " " * (len(label) + 1):
            scale = scale[: at + 1] + label + scale[at + 1 + len(label) :]
    return [
        [("strong", " " * place(total) + pointer)],
        [("track", "█" * filled), ("frame", "░" * (length - filled))],
        [("", scale)],
    ]


def _seats(players: Sequence[PlayerRow], width: int) -> list[Row]:
    across = max(min(len(players), width // _NARROWEST_SEAT), 1)
    inside = min(width // across, _WIDEST_SEAT) - 2
    return tiled([_seat(player, inside) for player in players], across, width)


def _seat(player: PlayerRow, inside: int) -> list[Row]:
    edge, frame = ("turn", _DOUBLE_FRAME) if player.on_turn else ("frame", _FRAME)
    top_left, line, top_right, side, bottom_left, bottom_right = ((edge, char) for char in frame)

    def label(style: str, text: str) -> Row:
        return centred([(style, f" {text} " if 0 < len(text) < inside - 1 else text)], inside, line)

    return [
        [top_left, *label("turn" if player.on_turn else "strong", _name(player)), top_right],
        [side, *centred([("", player.tokens)], inside), side],
        [bottom_left, *label("", player.note), bottom_right],
    ]


def _players_in_short(players: Sequence[PlayerRow], width: int) -> list[Row]:
    items: list[Row] = [
        [("turn" * row.on_turn, f"{_name(row)} {row.token_count or row.tokens or row.note}")]
        for row in players
    ]
    return flowed(items, width, gap=2)


def _name(player: PlayerRow) -> str:
    return "> " * player.on_turn + player.name


class _Hand:
    """Draws the player's cards. A card here is the indices of its choices, one for each value."""

    def __init__(self, board: Board, selected: int | None, width: int, encoding: str) -> None:
        self._choices, self._width, self._arrow = board.choices, width, showable("→", encoding)
        # While there are options, the keys and the mouse pick those instead of the cards.
        self._is_offered = not board.options
        self._selected = selected if self._is_offered else None

    def pictured(self) -> list[Row]:
        """Draw the cards with words beside them, or as a fan if that would take three rows.

        Return no rows if even a fan is too wide.
        """
        cards, room = _cards_of(self._choices), self._width - 1
        if not cards:
            return []
        across = min(len(cards), room // _NARROWEST_WITH_WORDS)
        if len(cards) <= 2 * across:
            place = min(room // across, _WIDEST_WITH_WORDS)
            height = 5 if len(cards) == across else 4
            blocks = [self._with_words(card, place, height) for card in cards]
            return tiled(blocks, across, self._width)
        step = min((room - 2) // len(cards), _CARD_WIDTH + 1)
        if step < _NARROWEST_IN_FAN + any(len(each.face[0]) > 2 for each in self._choices):
            return []
        fan = [self._in_fan(card, step, is_covered=card is not cards[-1]) for card in cards]
        return tiled(fan, len(fan), self._width)

    def in_short(self, *, with_totals: bool) -> list[Row]:
        items = []
        for index, choice in enumerate(self._choices):
            text = f"[{choice.label}{f' {self._makes(choice)}' * with_totals}{'!' * choice.costly}]"
            items.append(self._clickable(index, [(self._label_style(index), text)]))
        return flowed(items, self._width, gap=1)

    def _with_words(self, card: list[int], width: int, height: int) -> list[Row]:
        owners, room = _owners(card, height), width - _CARD_WIDTH - 2
        words: list[Row] = [[]] if len(card) == 1 and height > 4 else []
        for index in card:
            words += self._words(index, room, owners.count(index))
        return side_by_side([self._face(card, _CARD_WIDTH - 2, height), words[:height]], gap=1)

    def _words(self, index: int, width: int, height: int) -> list[Row]:
        """Say what a choice does in exactly `height` rows, in the first arrangement that fits."""
        choice = self._choices[index]
        label = "> " * (index == self._selected) + choice.label
        head = [(self._label_style(index), label), ("costly", " !" * choice.costly)]
        style, makes = "costly" if choice.costly else "", self._makes(choice)
        costs = [[(style, cost)] for cost in choice.costs]
        ways: list[list[Row]] = [
            [head, [(style, ", ".join([makes, *choice.costs]))]],
            [head, [(style, makes)], *costs],
            [[*head, (style, f" {makes}")], *costs],
        ]
        rows = next((way for way in ways if len(way) <= height and widest(way) <= width), ways[-1])
        rows = [self._clickable(index, fitted(row, width)) for row in rows]
        return (rows + [[]] * height)[:height]

    def _in_fan(self, card: list[int], step: int, *, is_covered: bool) -> list[Row]:
        """Draw the part of a card that the next one leaves in view, with its totals below."""
        rows = self._face(card, min(step - 1, _CARD_WIDTH - 2), 4, step + (not is_covered))
        for index in card:
            choice, is_selected = self._choices[index], index == self._selected
            marks = ">" * is_selected + "!" * choice.costly
            text = marks + choice.result if len(marks + choice.result) < step else marks
            style = "selected" if is_selected else "costly" if choice.costly else ""
            rows.append(self._clickable(index, centred([(style, text)], step)))
        return rows

    def _face(
        self, card: list[int], inside: int, height: int, shown: int = _CARD_WIDTH
    ) -> list[Row]:
        choice, is_picked = self._choices[card[0]], self._selected in card
        rank, suit = choice.face
        rank = rank if len(rank) <= inside else rank[:3]  # "Rev"
        top_left, line, top_right, side, *bottom = list(_DOUBLE_FRAME if is_picked else _FRAME)
        middle = [rank.ljust(inside), suit.center(inside), rank.rjust(inside)][: height - 2]
        lines = [
            top_left + line * inside + top_right,
            *(side + text + side for text in middle),
            (line * inside).join(bottom),
        ]
        style = ("red-card" if _is_red(choice) else "card") + ",picked-card" * is_picked
        owned = zip(_owners(card, height), lines, strict=True)
        return [self._clickable(index, [(style, text[:shown])]) for index, text in owned]

    def _makes(self, choice: Choice) -> str:
        return f"{choice.sum} = {choice.result}" if choice.sum else f"{self._arrow} {choice.result}"

    def _label_style(self, index: int) -> str:
        if index == self._selected:
            return "selected"
        return "strong,red-suit" if _is_red(self._choices[index]) else "strong"

    def _clickable(self, index: int, row: Row) -> Row:
        return clickable(row, index) if self._is_offered else row


def _cards_of(choices: Sequence[Choice]) -> list[list[int]]:
    """Group the choices by card. A choice that comes again belongs to a second copy of the card."""
    cards: list[list[int]] = []
    for index, choice in enumerate(choices):
        last = [choices[each] for each in cards[-1]] if cards else []
        if last and choice.card == last[0].card and choice not in last:
            cards[-1].append(index)
        else:
            cards.append([index])
    return cards


def _owners(card: list[int], height: int) -> list[int]:
    """Return the choice that each row of a card stands for. The upper half is the first value."""
    return [card[y * len(card) // height] for y in range(height)]


def _is_red(choice: Choice) -> bool:
    return choice.face[1] in ("♥", "♦")


def _option_grid(options: Sequence[Choice], selected: int | None, width: int) -> list[Row]:
    """Draw the options in as few rows as the width allows, to be read down each column."""
    labels = widest(option.label for option in options)
    cells = [_option(each, index, selected, labels) for index, each in enumerate(options)]
    across = max(width // (widest(cells) + _OPTION_GAP), 1)
    down = ceil(len(cells) / across) or 1
    columns = [cells[start : start + down] for start in range(0, len(cells), down)]
    return [centred(row, width) for row in side_by_side(columns, _OPTION_GAP * (across > 1))]


def _option_line(options: Sequence[Choice], selected: int | None, width: int) -> list[Row]:
    """Draw the options on one row, scrolled so that the selected one is in view."""
    cells = [_option(each, index, selected, 0) for index, each in enumerate(options)]
    first, last = 0, selected or 0
    while first < last and sum(map(width_of, cells[first : last + 1])) + 2 > width:
        first += 1
    return [[piece for cell in cells[first:] for piece in cell]] if cells else []


def _option(option: Choice, index: int, selected: int | None, label_width: int) -> Row:
    label = option.label + " " * (label_width - width_of(option.label))
    mark = "> " if index == selected else "  "
    style, edge = ("selected", "selected") if index == selected else ("strong", "heading")
    if not option.more:
        return [("strong", mark), *clickable([(edge, "[ "), (style, label), (edge, " ]")], index)]
    return [
        ("strong", mark),
        *clickable([(style, label)], index),
        *clickable([("heading", " ◄ ")], index, Press.LEFT),
        ("", option.result),
        *clickable([("heading", " ► ")], index, Press.RIGHT),
    ]
