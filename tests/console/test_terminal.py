"""Both keyboard consoles, in a real pseudo-terminal."""

import re
import signal
import sys
from contextlib import ExitStack

import pytest

from tests.support.terminal import Terminal

DEMO = "import runpy; runpy.run_module('tests.console.demo', run_name='__main__')"
# This holds the import of prompt_toolkit back until the file GATE exists.
SLOW_TOOLKIT = """
import os, sys, time
def wait(event, arguments):
    while event == "import" and arguments[0] == "prompt_toolkit" and not os.path.exists(GATE):
        time.sleep(0.01)
sys.addaudithook(wait)
"""
# On SIGUSR1 the terminal passes to another job, as it does when the game's parent is killed.
LOSING_THE_FOREGROUND = """
import os, signal, subprocess
def give_it_away(*_):
    with subprocess.Popen("cat", stdin=subprocess.PIPE, process_group=0) as other:
        os.tcsetpgrp(0, other.pid)
    os.write(1, b"Taken.")
signal.signal(signal.SIGUSR1, give_it_away)
"""
# Keys that come together are held for a second, where they would be for 30 ms.
SLOW_BURSTS = "from voice99.console import keyboard; keyboard.PAUSE_SECONDS = 1; "
both = pytest.mark.parametrize("kind", ["full", "plain"])


class Demo(Terminal):
    def __init__(self, log, kind, prelude="", **options):
        self.log = log
        log.touch()
        code = prelude + DEMO
        super().__init__([sys.executable, "-c", code, log, "plain" * (kind != "full")], **options)

    def reports_for(self, send, last):
        """What the console reports from now until `last`."""
        seen = len(self.log.read_text().splitlines())
        send()
        self.wait_until(lambda: last in self.log.read_text().splitlines()[seen:], last)
        return self.log.read_text().splitlines()[seen:]


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(kind, **options):
            demo = stack.enter_context(Demo(tmp_path / "log", kind, **options))
            demo.wait_for_keyboard("Welcome.")
            return demo

        yield start


@both
def test_each_key_is_reported_at_once(start, kind):
    demo = start(kind)
    for key, *expected in [
        ("f1", "Shortcut(command='help')"),
        ("f2", "MICROPHONE"),
        ("page up", "OLDER"),
        ("page down", "NEWER"),
        ("space", "TALK"),
        ("escape", "BACK"),
        ("up", "LINE_STARTED", "Announce(text='Choice 9.')"),
        ("enter", "Line(text='pick 9')"),
        ("tab", "LINE_STARTED", "Announce(text='status')"),
        ("backspace", "Typed(text='s', erased=True)"),
        ("enter", "Line(text='statu')"),
        ("ctrl-p", "LINE_STARTED", "Announce(text='statu')"),
        ("ctrl-u", "Typed(text='statu', erased=True)"),
        ("keypad 5", "LINE_STARTED", "Typed(text='5', erased=False)"),
        ("f5", "Shortcut(command='total')"),
        ("f6", "Shortcut(command='hand')"),
        ("f7", "Shortcut(command='turn')"),
        ("f8", "Shortcut(command='tokens')"),
        ("keypad enter", "Line(text='5')"),
        ("ctrl-d", "END_OF_INPUT"),
    ]:
        expected = ["ANY", *expected]
        assert demo.reports_for(lambda key=key: demo.press(key), expected[-1]) == expected
    assert demo.wait_for_exit() == 0
    assert demo.mode_is_unchanged


@both
def test_a_line_on_its_way_outlives_a_change_to_a_still_terminal_and_back(start, kind):
    demo = start(kind, prelude=SLOW_BURSTS)
    for line in ("still", "total", "move", "hand"):
        sent = f"Line(text={line!r})"
        assert demo.reports_for(lambda line=line: demo.enter(line), sent)[-1] == sent
    assert demo.output.count("Kept still.") == 1


@both
def test_the_rest_of_a_paste_is_not_taken_as_typed_once_the_terminal_is_still(start, kind):
    demo = start(kind)
    demo.type("still\r\x1b[200~")
    demo.wait_for("Kept still.")
    reports = demo.reports_for(lambda: demo.type("five\r\x1b[201~\x03"), "INTERRUPT")
    assert "Line(text='five')" not in reports


@both
def test_keys_pressed_while_the_keyboard_loads_are_kept_and_not_echoed(tmp_path, kind):
    gate = tmp_path / "gate"
    with Demo(tmp_path / "log", kind, prelude=f"GATE = {str(gate)!r}{SLOW_TOOLKIT}") as demo:
        demo.wait_for_keyboard("Welcome." if kind == "plain" else "")
        demo.type("early\x1b[15~\r")
        gate.touch()
        demo.wait_for("Got early.")
        assert "Shortcut(command='total')" in demo.log.read_text()
        assert "[15~" not in demo.output


def test_the_line_can_be_edited_on_the_full_screen(start):
    demo = start("full")
    keys = "bxd\x1b[D\x1b[D\x1b[3~c\x1b[Ha\x1b[C\x1b[Fe\r"
    assert demo.reports_for(lambda: demo.type(keys), "Line(text='abcde')")


def test_a_marked_paste_sends_nothing(start):
    demo = start("full")
    demo.type("\x1b[200~5\r7\r9\r\x1b[201~")
    demo.wait_for("5 7 9")
    demo.wait_for("Pasted as one line")
    assert "Line(" not in demo.log.read_text()


@both
def test_text_stays_text_and_control_c_leaves_the_terminal_as_found(start, kind):
    demo = start(kind)
    demo.reports_for(lambda: demo.enter("nasty"), "Line(text='nasty')")
    demo.wait_for("Eve: <b>5♥</b> !")
    assert demo.reports_for(lambda: demo.press("ctrl-c"), "INTERRUPT") == ["ANY", "INTERRUPT"]
    assert demo.wait_for_exit() == 0
    assert demo.mode_is_unchanged
    assert not demo.emulator.cursor.hidden
    assert demo.emulator.title == ""
    for mode in ("1049", "2004", "1000", "1004", "1006"):  # other screen, marked pastes, mouse
        assert demo.output.rfind(f"?{mode}h") <= demo.output.rfind(f"?{mode}l")
    assert demo.output.endswith("Eve: <b>5♥</b> !\r\nGoodbye.\r\n")


@both
def test_an_interrupt_signal_is_reported(start, kind):
    demo = start(kind)
    demo.reports_for(lambda: demo.process.send_signal(signal.SIGINT), "INTERRUPT")
    assert demo.wait_for_exit() == 0
    assert demo.mode_is_unchanged


@both
def test_a_terminal_that_can_no_longer_be_read_ends_the_input(start, kind):
    demo = start(kind, prelude=LOSING_THE_FOREGROUND)
    demo.process.send_signal(signal.SIGUSR1)
    demo.wait_until(lambda: "Taken." in demo.output, "the other job")
    assert demo.reports_for(lambda: demo.type("x"), "END_OF_INPUT") == ["END_OF_INPUT"]
    assert demo.wait_for_exit() == 0


@both
def test_a_lost_terminal_ends_the_input(start, kind):
    demo = start(kind, prelude="import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN);")
    demo.reports_for(demo.hang_up, "END_OF_INPUT")
    assert demo.wait_for_exit() == 0


def test_plain_only_appends(start):
    demo = start("plain")
    demo.press("down")
    demo.wait_for("Choice 0.")
    demo.type("Zoë")
    demo.wait_for("Zoë")
    demo.press("escape")
    demo.wait_until(lambda: "BACK" in demo.log.read_text())
    demo.enter("hello")
    demo.wait_for("Got hello.")
    lines = ["Welcome.", "Choice 0.", "Zoë", "hello", "Got hello."]
    assert demo.output.strip().split("\r\n") == lines


@pytest.mark.parametrize("options", [{"env": {"TERM": "dumb"}}, {"columns": 20, "rows": 5}])
def test_plain_is_automatic_without_a_capable_terminal(start, options):
    demo = start("full", **options)
    demo.enter("hello")
    demo.wait_for("Got hello.")
    assert "\x1b" not in demo.output


def test_a_new_board_brings_its_own_choices(start):
    demo = start("full")
    demo.enter("next turn")
    demo.wait_for("A new turn")
    demo.press("down")
    demo.wait_for("> Choice 1.")
    assert demo.reports_for(lambda: demo.press("enter"), "Line(text='pick 1')")


@both
def test_a_menu_and_its_setting_are_worked_by_arrow_keys(start, kind):
    demo = start(kind)
    demo.reports_for(lambda: demo.enter("menu"), "Line(text='menu')")
    for keys, last in [
        (["down", "down"], "Announce(text='Rate: 190')"),
        (["left"], "Shortcut(command='slower')"),
        (["right"], "Shortcut(command='faster')"),
        (["up", "enter"], "Line(text='start')"),
    ]:
        demo.reports_for(lambda keys=keys: demo.press(*keys), last)
    demo.wait_for("Got start.")
    if kind == "plain":
        assert demo.screen.split("\n")[2:6] == ["Start", "Rate: 190", "Start", "Got start."]


def test_a_card_is_selected_and_played_by_clicks(start):
    no_waiting = "from voice99.console import full; full._SETTLING_SECONDS = 0;"
    demo = start("full", prelude=no_waiting + "full._ARMED_SECONDS = 999;")
    assert demo.reports_for(lambda: demo.click("A♥ 11"), "Announce(text='Choice 6.')")
    demo.wait_for("Click it once more")
    assert "?1000h" in demo.output
    assert "Line(" not in demo.log.read_text()
    assert demo.reports_for(lambda: demo.click("A♥ 11"), "Line(text='pick 6')")


@both
@pytest.mark.parametrize("is_handed_on", [True, False], ids=["handed on", "left early"])
def test_what_was_private_leaves_the_screen(start, kind, is_handed_on):
    demo = start(kind)
    demo.enter("ready")
    demo.wait_for("A secret.")
    demo.enter("my secret")
    demo.wait_for("Got my secret.")
    if is_handed_on:
        demo.enter("done")
        demo.wait_until(lambda: "Next player." in demo.screen and "secret" not in demo.screen)
        demo.reports_for(lambda: demo.press("left", "ctrl-p"), "Announce(text='ready')")
    demo.press("ctrl-c")
    assert demo.wait_for_exit() == 0
    assert "Goodbye." in demo.screen
    assert not any(secret in demo.screen for secret in ("secret", "5♥"))


@pytest.mark.parametrize("way_out", ["done", "ctrl-c"])
def test_private_lines_are_written_only_where_there_is_no_scrollback(start, way_out):
    demo = start("plain")
    for line, reply in (("ready", "A secret."), ("long", "line 29."), ("secret", "Got secret.")):
        demo.enter(line)
        demo.wait_for(reply)
    if way_out == "done":
        demo.enter("done")
        demo.wait_for("Next player.")
    demo.press("ctrl-c")
    assert demo.wait_for_exit() == 0
    first_screen = re.sub(r"(?s)\x1b\[\?1049h.*?\x1b\[\?1049l", "", demo.output)
    assert "Goodbye." in first_screen
    assert "secret" not in first_screen


def test_the_screen_follows_the_size_and_rests_when_idle(start):
    demo = start("full")
    demo.wait_for("Your cards")
    demo.resize(4, 2)
    demo.enter("long")
    demo.wait_until(lambda: "long" in demo.log.read_text())
    demo.resize(40, 14)
    demo.wait_for("Help line 29.")
    demo.press("left")
    demo.wait_for("Right: later")
    demo.wait_until(lambda: not demo.read(0.6), "the screen to rest")


@pytest.mark.parametrize(("env", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_no_color_is_respected(start, env, has_colour):
    demo = start("full", env=env)
    demo.wait_for("F1 help")
    codes = {c for codes in re.findall(r"\x1b\[([\d;]*)m", demo.output) for c in codes.split(";")}
    assert bool(codes - {"0", "1", "7"}) == has_colour
