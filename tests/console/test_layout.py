import numpy as np
import pytest
import zxingcpp
from msgspec.structs import replace

from tests.console.demo import CARDS, CROWDED, MENU, RATE, play
from voice99.console.board import Board, PlayerRow, option
from voice99.console.drawing import CURSOR, targets_in, width_of
from voice99.console.editor import Editor, Paste, Press
from voice99.console.screen import Layout
from voice99.console.transcript import Transcript

LINK = "http://192.168.100.200:54321/#tiger-lemon"
LOBBY = Board(players=CROWDED.players, options=(option("Start"), option("Quit")), link=LINK)
SETTINGS = replace(CROWDED, options=tuple(replace(RATE, label=f"Setting {n}") for n in range(22)))


def holding(count):
    names = [rank + suit for suit in "♠♥♦" for rank in ("10", *"23456789")][:count]
    return replace(
        CROWDED,
        choices=tuple(
            play(name + value, 104, costly=True)
            for name in names
            for value in ((" +10", " -10") if name.startswith("10") else ("",))
        ),
    )


def draw(board=CROWDED, said=(), strokes=(), size=(80, 24), encoding="utf-8", pages_back=0):
    transcript, editor = Transcript(), Editor(())
    for line in said:
        transcript.add(line)
    transcript.pages_back = pages_back
    editor.offer(board.offered)
    for stroke in strokes:
        editor.press(stroke)
    return Layout(*size, encoding).draw(board, transcript, editor, "")


def text(rows):
    return "\n".join("".join(piece for _, piece in row) for row in rows)


def test_the_fullest_table_fits_a_standard_terminal():
    screen = text(draw(said=["Your turn at 28."]))
    for player in CROWDED.players:
        assert player.name in screen
    for choice in CROWDED.choices:
        assert choice.label in screen
        assert f"{choice.result}, you lose 1" in screen
    for part in ("Total 28", "Round 2", "21 + 7 = 28", "Zoë 7, 28", "listening", "turn at 28."):
        assert part in screen


def test_turn_cost_and_selection_are_marked_without_colour():
    screen = text(draw(strokes=[Press.DOWN]))
    for mark in ("> You", "> 5♥", "A♠ 11 !"):
        assert mark in screen


def test_a_narrow_terminal_still_shows_every_card():
    screen = text(draw(size=(40, 14)))
    assert all(card in screen for card in CARDS)


def test_a_low_terminal_still_shows_what_each_card_makes():
    assert "[10♠ +10 → 104!]" in text(draw(holding(3), size=(80, 12)))


def test_a_total_of_zero_is_drawn_as_a_game():
    assert "Total 0" in text(draw(replace(CROWDED, total=0)))


def test_a_link_is_not_broken_where_it_fits_on_a_line():
    assert LINK in text(draw(said=[f"{'Friends can join. ' * 3}{LINK}"]))


def test_nothing_on_the_board_can_act_on_the_terminal():
    nasty = "Eve\x1b[2J\r\x07"
    board = replace(CROWDED, title=nasty, plays=(nasty,), players=(PlayerRow(nasty, nasty),))
    assert text(draw(board)).replace("\n", "").isprintable()


@pytest.mark.parametrize("width", [1, 2, 5, 12, 30, 59, 80, 200])
def test_every_size_is_filled_exactly_and_keeps_the_input_line(width):
    wide_names = replace(CROWDED, players=(PlayerRow("山田" * 20, "out"),), prompt="Why? " * 40)
    for height in (1, 2, 3, 7, 12, 24, 60):
        for board in (Board(), CROWDED, wide_names, MENU, LOBBY, SETTINGS, holding(25)):
            rows = draw(board, ["語" * 90, "word " * 60], [Paste("語x" * 99)], (width, height))
            assert [width_of(row) for row in rows] == [width] * height
            assert width < 12 or any(CURSOR in row for row in rows)


def test_long_help_takes_room_from_the_table():
    words = [f"word{number}" for number in range(140)]
    screen = text(draw(said=[" ".join(words)]))
    assert set(words) <= set(screen.split())
    assert "Total 28" in screen


def test_paging_reaches_every_line():
    lines = [f"Line {number}." for number in range(60)]
    pages = [text(draw(said=lines, pages_back=page)) for page in range(6)]
    assert "Left: earlier" in pages[0]
    assert "Left: earlier" not in pages[-1]
    assert all(line in "".join(pages) for line in lines)


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp437"])
@pytest.mark.parametrize("count", [1, 3, 4, 6, 7, 12, 25])
def test_every_way_to_play_can_be_clicked_and_five_lines_can_be_read(count, encoding):
    board = holding(count)
    rows = draw(board, encoding=encoding)
    assert {index for index, _ in targets_in(rows).values()} == set(range(len(board.choices)))
    assert "Your cards" in text(rows)
    assert "Draw" in text(rows)
    assert "?" not in text(rows)
    assert not text(rows[-8:-3]).strip()


def test_a_question_takes_the_clicks_from_the_cards():
    rows = draw(replace(holding(3), options=(option("No"), option("Yes"))))
    lines = text(rows).split("\n")
    under = "".join(lines[click.row][click.column] for click in targets_in(rows))
    assert under == "[ No  ][ Yes ]"


@pytest.mark.parametrize("size", [(80, 24), (40, 10)])
def test_the_selected_setting_is_always_on_show(size):
    for steps in (1, 11, 22):
        assert f"> Setting {steps - 1} " in text(draw(SETTINGS, (), [Press.DOWN] * steps, size))


@pytest.mark.parametrize("limit", [20, 99, 200])
def test_the_track_marks_the_total_and_the_milestones_alike(limit):
    def gauge(total):
        board = replace(CROWDED, total=total, limit=limit, milestones=(limit // 3,))
        return text(draw(board)).split("\n")[2:5]

    pointer, _, scale = gauge(limit // 3)
    assert pointer.index("▼") == scale.index(f"▲{limit // 3}")
    pointer, _, scale = gauge(limit)
    assert pointer.index("▼") == scale.index(f"{limit}▲") + len(str(limit))
    assert scale.endswith("╯ 34   ")
    assert "◄" in gauge(-10)[0]
    assert "►" in gauge(limit + 1)[0]


@pytest.mark.parametrize("link", [LINK, LINK.ljust(78, "x"), LINK.ljust(106, "x")])
def test_the_drawn_code_scans_and_has_its_quiet_zone(link):
    rows = draw(replace(LOBBY, link=link))
    lines = [piece for row in rows for style, piece in row if style == "code"]
    dark = np.array([[cell in half for cell in line] for line in lines for half in ("▀█", "▄█")])
    assert dark[4:-4, 4:-4].sum() == dark.sum()
    picture = np.kron(~dark, np.full((4, 4), 255)).astype(np.uint8)
    assert zxingcpp.read_barcode(picture).text == link
    assert all(player.name in text(rows) for player in LOBBY.players)


@pytest.mark.parametrize("options", [{"encoding": "ascii"}, {"size": (60, 20)}])
def test_the_link_is_written_where_its_code_cannot_be_drawn(options):
    assert LINK in text(draw(LOBBY, **options))


def test_an_ascii_terminal_gets_letters():
    screen = text(draw(encoding="ascii"))
    assert screen.isascii()
    assert "10D +" in screen
    assert "Zoe" in screen
    assert "-> 30" in screen
    assert "?" not in screen


def test_a_crowded_lobby_still_tells_who_only_watches():
    players = (*(PlayerRow(name, "") for name in "ABCDEF"), PlayerRow("Di", "", "watching"))
    assert "Di watching" in text(draw(replace(MENU, players=players), size=(80, 12)))


@pytest.mark.parametrize("width", range(36, 60, 3))
def test_a_fan_never_cuts_plus_ten_to_plus_one(width):
    card = replace(play("+10", 38), face=("+10", ""))
    screen = text(draw(Board(total=28, choices=(card,) * 12), size=(width, 24)))
    assert screen.count("+10") == screen.count("+1") >= 12
