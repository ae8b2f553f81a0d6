import pytest
from msgspec.structs import replace

from tests.console.demo import MENU, RATE
from voice99.console.board import Choice, option
from voice99.console.editor import Editor, Paste, Press
from voice99.console.reports import Announce, Key, Line, Shortcut, Typed
from voice99.text.printable import LONGEST_LINE

HAND = tuple(Choice(rank, "", f"Card {rank}.", f"play {rank}") for rank in "579")


@pytest.fixture
def editor():
    editor = Editor(("status", "stats", "help"))
    editor.offer(HAND)
    return editor


def press(editor, *strokes):
    """What the last of the strokes reports, after the `Key.ANY` that each must begin with."""
    for stroke in strokes:
        first, *rest = editor.press(stroke)
        assert first is Key.ANY
    return rest


def test_every_key_stops_the_speech_first(editor):
    for stroke in (*Press, "x", " ", Paste("")):
        assert editor.press(stroke)[0] is Key.ANY


def test_only_the_first_character_starts_a_line(editor):
    assert press(editor, "h") == [Key.LINE_STARTED, Typed("h")]
    assert press(editor, "i") == [Typed("i")]
    assert press(editor, Press.ENTER) == [Line("hi")]
    assert press(editor, "x", Press.BACKSPACE, "y") == [Key.LINE_STARTED, Typed("y")]


def test_space_is_push_to_talk_only_on_an_empty_line(editor):
    assert press(editor, " ") == [Key.TALK]
    assert press(editor, *"a b", Press.ENTER) == [Line("a b")]


def test_up_and_down_go_round_the_hand(editor):
    assert press(editor, Press.DOWN) == [Key.LINE_STARTED, Announce("Card 5.")]
    assert press(editor, Press.UP) == [Key.LINE_STARTED, Announce("Card 9.")]
    assert press(editor, Press.ENTER) == [Line("play 9")]
    assert press(editor, Press.ENTER) == [Line("")]


def test_a_selection_does_not_outlive_its_choices(editor):
    press(editor, Press.DOWN)
    editor.offer(HAND[::-1])
    assert press(editor, Press.ENTER) == [Line("")]


def test_a_selection_survives_the_same_choices(editor):
    press(editor, Press.DOWN)
    editor.offer(tuple(HAND))
    assert press(editor, Press.ENTER) == [Line("play 5")]


@pytest.mark.parametrize("strokes", [["x", Press.BACKSPACE], [Press.ESCAPE], [" "], [Paste("")]])
def test_other_input_drops_the_selection(editor, strokes):
    assert press(editor, Press.DOWN, *strokes, Press.ENTER) == [Line("")]


def test_yes_does_not_carry_over_to_another_question(editor):
    answers = (option("No"), option("Yes"))
    editor.offer(answers, "Quit?")
    press(editor, Press.UP)
    editor.offer(answers, "Play it anyway?")
    assert press(editor, Press.ENTER) == [Line("")]


def test_a_setting_stays_selected_through_its_changes(editor):
    editor.offer(MENU.options)
    assert press(editor, Press.DOWN, Press.DOWN, Press.LEFT) == [Shortcut("slower")]
    editor.offer((replace(RATE, result="165"), option("Back")), "Another prompt")
    assert press(editor, Press.RIGHT) == press(editor, Press.ENTER) == [Shortcut("faster")]
    assert press(editor, Press.ESCAPE, Press.RIGHT) == []


@pytest.mark.parametrize("then", [HAND, (option("Rate", "yes"),)])
def test_a_setting_hands_its_selection_to_nothing_else(editor, then):
    editor.offer((RATE,))
    press(editor, Press.DOWN)
    editor.offer(then)
    assert press(editor, Press.ENTER) == [Line("")]


def test_a_shortcut_disturbs_neither_the_line_nor_the_selection(editor):
    assert press(editor, *"fve", Press.HOME, Press.RIGHT, Press.F5) == [Shortcut("total")]
    assert press(editor, "i", Press.ENTER) == [Line("five")]
    assert press(editor, Press.DOWN, Press.F6, Press.ENTER) == [Line("play 5")]


@pytest.mark.parametrize(
    ("strokes", "erased"),
    [
        ([Press.BACKSPACE], "e"),
        ([Press.HOME, Press.DELETE], "p"),
        ([Press.CONTROL_W], "ace"),
        ([Press.LEFT, Press.CONTROL_U], "play ac"),
    ],
)
def test_what_is_erased_is_reported(editor, strokes, erased):
    assert press(editor, *"play ace", *strokes) == [Typed(erased, erased=True)]


def test_a_key_that_changes_nothing_is_not_reported_as_typed(editor):
    assert press(editor, Press.BACKSPACE) == []
    assert press(editor, Paste("x" * LONGEST_LINE), "y") == []


def test_private_lines_cannot_be_recalled(editor):
    press(editor, *"ready", Press.ENTER)
    editor.privacy(True)
    press(editor, *"what if king", Press.ENTER, *"que")
    editor.privacy(True)
    editor.privacy(False)
    assert editor.text == ""
    assert press(editor, Press.CONTROL_P)[-1] == Announce("ready")


def test_no_choices_is_said():
    assert press(Editor(()), Press.UP) == [Announce("Nothing to choose now.")]


def test_history_goes_back_and_forth(editor):
    press(editor, *"one", Press.ENTER, *"two", Press.ENTER, Press.ENTER)
    assert press(editor, Press.CONTROL_P)[-1] == Announce("two")
    assert press(editor, Press.CONTROL_P, Press.CONTROL_P)[-1] == Announce("one")
    assert press(editor, Press.CONTROL_N)[-1] == Announce("two")
    assert press(editor, Press.CONTROL_N, Press.ENTER) == [Line("")]


def test_tab_goes_through_the_matches(editor):
    assert press(editor, *"St", Press.TAB)[-1] == Announce("status")
    assert press(editor, Press.TAB)[-1] == Announce("stats")
    assert press(editor, "x", Press.TAB) == [Announce("No command starts like that.")]


def test_tab_offers_the_action_cards_that_are_held(editor):
    editor.offer((Choice("Skip", "5", "", "play skip", card="S", face=("Skip", "")), *HAND))
    assert press(editor, *"pl", Press.TAB)[-1] == Announce("play skip")
    assert press(editor, Press.TAB)[-1] == Announce("play skip")


def test_editing_in_the_middle(editor):
    press(editor, *"ply 55", Press.BACKSPACE, Press.HOME, Press.RIGHT, Press.RIGHT, "a")
    assert editor.text == "play 5"
    press(editor, Press.END, Press.CONTROL_W)
    assert editor.text == "play "


def test_control_d_ends_the_input_only_on_an_empty_line(editor):
    assert press(editor, "x", Press.CONTROL_D) == []
    assert press(editor, Press.CONTROL_U, Press.CONTROL_D) == [Key.END_OF_INPUT]


def test_a_paste_is_cleaned_bounded_and_never_sent(editor):
    assert Line not in map(type, press(editor, Paste("5\r\n\x1b[31m7\n")))
    assert editor.text == "5 7"
    press(editor, Paste("x" * 10**6))
    assert len(editor.text) == LONGEST_LINE
