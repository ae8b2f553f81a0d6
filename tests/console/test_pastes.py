"""From the bytes that a terminal sends to what the editor reports, however the reads fall."""

import asyncio
import os
import select
import sys
from types import SimpleNamespace

import pytest

from voice99.console.board import Choice
from voice99.console.editor import Editor
from voice99.console.keyboard import PAUSE_SECONDS, reading_keys
from voice99.console.reports import Announce, Key, Line, Typed

pytestmark = pytest.mark.skipif(os.name != "posix", reason="reads a POSIX terminal's bytes")

PAUSE = 1
DOWN, START, END = "\x1b[B", "\x1b[200~", "\x1b[201~"
TOLD = Announce("Pasted as one line. Enter sends it, Escape clears it.")


class SteppedLoop(asyncio.SelectorEventLoop):
    now = 0.0

    def time(self):
        return self.now


@pytest.fixture
def send(monkeypatch):
    """Each string is one read. Time passes only at a number, of seconds, and at the end."""
    reading, writing = os.pipe()
    stdin = SimpleNamespace(fileno=lambda: reading, isatty=lambda: True, encoding="utf-8")
    monkeypatch.setattr(sys, "stdin", stdin)

    async def run(pieces):
        editor, reports = Editor(()), []
        editor.offer((Choice("5", "", "Five.", "play 5"),))
        with reading_keys(editor, lambda key: reports.extend(editor.press(key)), pytest.fail):
            for piece in (*pieces, PAUSE, PAUSE):
                if isinstance(piece, str):
                    os.write(writing, piece.encode(errors="surrogateescape"))
                    while select.select([reading], [], [], 0)[0]:
                        await asyncio.sleep(0)
                else:
                    asyncio.get_running_loop().now += piece
                await asyncio.sleep(0)
                await asyncio.sleep(0)
        return reports

    with asyncio.Runner(loop_factory=SteppedLoop) as runner:
        yield lambda *pieces: runner.run(run(pieces))
    os.close(reading)
    os.close(writing)


def lines(reports):
    return [report.text for report in reports if isinstance(report, Line)]


@pytest.mark.parametrize("size", [1, 2, 7, 4096])
@pytest.mark.parametrize("marks", [("", ""), (START, END)])
@pytest.mark.parametrize(
    "text",
    [
        "5\r7\r9",
        "king\r\nyes\r\n5\r\n",
        "\r" * 9,
        "5\nis what the second line is about\n",
        "5\r\x1b[B\r\x04\x1a\x1bno\r" * 150,
    ],
    ids=range(5),
)
def test_a_paste_sends_nothing_and_is_told_once(send, text, marks, size):
    text = text.join(marks)
    reports = send(DOWN, PAUSE, *(text[at : at + size] for at in range(0, len(text), size)))
    assert lines(reports) == []
    assert reports.count(TOLD) == 1
    assert reports[-1] == TOLD  # no key comes after it, to cut its speech short


@pytest.mark.parametrize(
    "pieces",
    [
        ("5\r7\r9\r", PAUSE, "3\r", PAUSE, "4\r6\r"),
        ("x" * 2000, PAUSE, "\r5\r"),
        (START + "5", PAUSE, "\r", PAUSE, END),
    ],
)
def test_a_paste_that_stalls_is_still_one_paste(send, pieces):
    reports = send(*pieces)
    assert (lines(reports), reports.count(TOLD)) == ([], 1)


@pytest.mark.parametrize(
    ("pieces", "sent"),
    [
        (("five\r", PAUSE, "yes\r\n", PAUSE, "hand\n"), ["five", "yes", "hand"]),
        (("chat " + "a" * 300 + "\r",), ["chat " + "a" * 300]),
        (("king\r", "yes\r", PAUSE, "no\r"), ["king", "no"]),
        (("5\r\n7",), ["5"]),
        (("5\x1b[99~7\r",), ["57"]),  # An unknown key is neither Escape nor typing.
        (("play \udcff5\r",), ["play \ufffd5"]),
        ((DOWN + "\r",), ["play 5"]),
        ((START + "five" + END + "\r",), ["five"]),
        (("5\r7\r9\r", PAUSE, "\r", PAUSE, "hand\r"), ["5 7 9", "hand"]),
        (("5\r7\r9\r", PAUSE, "\x1b", PAUSE, PAUSE, "hand\r"), ["hand"]),
        (("5\r7\r9\r", PAUSE, "\x15hand\r"), ["hand"]),
    ],
)
def test_typing_is_sent(send, pieces, sent):
    assert lines(send(*pieces)) == sent


@pytest.mark.parametrize(
    ("pieces", "typed"), [(("a", "c", "e"), "ace"), (("ace",), ""), ((START + "a" + END,), "")]
)
def test_only_typing_is_spelled_out(send, pieces, typed):
    reports = send(*pieces)
    assert "".join(report.text for report in reports if isinstance(report, Typed)) == typed


def test_an_enter_by_itself_does_not_wait_for_a_whole_pause(send):
    assert lines(send("5", PAUSE, "\r", PAUSE_SECONDS / 5, "7\r9\r4\r")) == ["5"]
    assert lines(send("5", "\r", PAUSE_SECONDS / 5, "7\r9\r")) == []


@pytest.mark.parametrize("start", ["", START])
def test_control_c_is_heard_in_a_paste(send, start):
    assert send(start + "5\r" * 1500 + "\x03")[-1] is Key.INTERRUPT
