"""No click plays a card that was not meant."""

import pytest
from msgspec.structs import replace

from tests.console.demo import CROWDED, MENU
from voice99.console.editor import Click, Editor, Mouse, Press
from voice99.console.full import Pointer
from voice99.console.keyboard import Sequences
from voice99.console.reports import Line, Shortcut

FIRST, SECOND, ARROW, NOTHING = (Click(column, 0) for column in range(4))
TARGETS = {FIRST: (0, Press.ENTER), SECOND: (1, Press.ENTER), ARROW: (1, Press.LEFT)}
NEXT_TURN = replace(CROWDED, choices=CROWDED.choices[::-1])
QUICKLY = 0.2


class Desk:
    def __init__(self, board=CROWDED):
        self.now, self.editor, self.sent = 0.0, Editor(()), []
        self.pointer = Pointer(self.editor, lambda: self.now)
        self.show(board)

    def show(self, board, is_drawn=True):
        self.board = board
        self.editor.offer(board.offered, board.prompt)
        if is_drawn:
            self.pointer.drawn(board, TARGETS)

    def click(self, *clicks, after=1):
        for click in clicks:
            self.now += after
            reports = self.pointer.click(click, self.board)
            self.sent += [each for each in reports if isinstance(each, Line | Shortcut)]
        return self.sent


def test_one_click_selects_and_another_on_the_same_card_plays():
    assert Desk().click(FIRST, SECOND, NOTHING, SECOND) == []
    assert Desk().click(FIRST, SECOND, SECOND) == [Line("pick 1")]


def test_one_click_does_not_play_at_a_total_of_zero():
    assert Desk(replace(CROWDED, total=0)).click(FIRST) == []


def test_no_run_of_quick_clicks_plays():
    assert Desk().click(*[FIRST] * 20, after=QUICKLY) == []


def test_a_card_that_keys_selected_is_not_played_by_one_click():
    desk = Desk()
    desk.editor.press(Press.DOWN)
    assert desk.click(FIRST) == []


def test_the_click_that_brings_the_window_forward_does_nothing():
    desk = Desk()
    desk.click(FIRST)
    desk.now += 2
    desk.pointer.unsettle()
    assert desk.click(FIRST, after=0) == []
    assert desk.click(FIRST) == []


def test_a_click_long_after_the_first_only_selects():
    assert Desk().click(FIRST, FIRST, after=60) == []


def test_the_rest_of_a_double_click_does_not_reach_the_next_turn():
    desk = Desk()
    desk.click(FIRST, FIRST)
    desk.show(NEXT_TURN)
    desk.click(FIRST, after=QUICKLY)
    assert desk.editor.choice is None
    assert desk.click(FIRST) == [Line("pick 0")]


@pytest.mark.parametrize("is_drawn", [True, False])
@pytest.mark.parametrize("board", [NEXT_TURN, replace(CROWDED, prompt="Another turn"), MENU])
def test_a_board_that_changes_under_the_pointer_takes_no_click(board, is_drawn):
    desk = Desk()
    desk.click(FIRST)
    desk.now += 1
    desk.show(board, is_drawn)
    assert desk.click(FIRST, after=QUICKLY) == []


def test_a_menu_takes_one_click_and_a_double_click_counts_once():
    desk = Desk(MENU)
    desk.click(FIRST)
    assert desk.click(FIRST, after=QUICKLY) == [Line("start")]


def test_a_click_is_not_sent_again_until_its_answer_has_been_seen():
    desk = Desk(MENU)
    desk.click(FIRST, FIRST)
    desk.now += 1
    desk.pointer.answered()
    assert desk.click(FIRST, after=QUICKLY) == [Line("start")]
    assert desk.click(FIRST) == [Line("start")] * 2


def test_a_setting_is_changed_by_its_arrows_and_not_by_its_name():
    desk = Desk(MENU)
    desk.click(SECOND)
    assert desk.click(ARROW, ARROW, after=QUICKLY) == [Shortcut("slower")] * 2


@pytest.mark.parametrize(
    ("sent", "strokes"),
    [
        ("\x1b[<0;5;3M\x1b[<0;5;3m", [Click(4, 2)]),
        ("\x1b[<2;5;3M\x1b[<2;5;3m", []),  # the right button
        ("\x1b[M 55\x1b[M#55", []),  # an old terminal's, which must not be taken as typing
        ("\x1b[<64;1;1M\x1b[<65;1;1M\x1b[O", [Mouse.WHEEL_UP, Mouse.WHEEL_DOWN, Mouse.FOCUS]),
    ],
)
def test_what_the_terminal_sends(sent, strokes):
    assert Sequences().strokes(sent) == strokes
