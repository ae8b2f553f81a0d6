import asyncio
import codecs
import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from voice99.console.reports import Key
from voice99.console.scripted import ScriptedConsole, read_lines
from voice99.text.printable import LONGEST_LINE

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and descriptors")
TEXT = "play 5\r\n\r\nchat Zoë\rstatus\nlast"


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")),
        TEXT.encode("utf-16-be"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
)
@pytest.mark.parametrize("size", [1, 3, 4096])
def test_files_as_people_save_them(data, size):
    chunks = (data[at : at + size] for at in range(0, len(data), size))
    assert list(read_lines(chunks)) == ["play 5", "", "chat Zoë", "status", "last"]


def test_invalid_bytes_are_marked_rather_than_dropped():
    assert list(read_lines([b"play \xff5\nyes\n"])) == ["play \ufffd5", "yes"]


def test_a_short_line_does_not_wait_for_more():
    def chunks():
        yield b"5\r"
        pytest.fail("read on, which would block")

    assert next(read_lines(chunks())) == "5"


def test_an_endless_line_is_cut():
    assert next(read_lines(itertools.repeat(b"x" * 4096))) == "x" * LONGEST_LINE


def test_the_rest_of_a_cut_line_is_no_command():
    assert list(read_lines([b"x" * 4096, b" play 5\nyes\n"]))[1:] == ["yes"]


@pytest.fixture
def start(tmp_path):
    log = tmp_path / "log"
    log.touch()
    started = []

    def start(encoding="utf-8", **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [sys.executable, "-m", "tests.console.demo", log],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONIOENCODING": encoding},
            **pipes | options,
        )
        started.append(process)
        return process, lambda: log.read_text().splitlines()

    yield start
    for process in started:
        with process:
            process.kill()


def send(process, data):
    process.stdin.write(data)
    process.stdin.flush()


def test_piped_lines_are_reported_and_not_echoed(start):
    process, reports = start(encoding="ascii")
    out, errors = process.communicate(b"nasty\nmodules", timeout=30)
    assert out.splitlines() == [
        b"Welcome.",
        b"Eve: <b>5H</b> !",
        b"Toolkit loaded: False",
        b"Goodbye.",
    ]
    assert reports()[0] == "Line(text='nasty')"
    assert reports()[-1] == "END_OF_INPUT"
    assert (process.returncode, errors) == (0, b"")


@posix_only
def test_no_line_is_read_unless_it_is_wanted(start):
    process, reports = start()
    send(process, b"enough\nmore\n")
    assert [process.stdout.readline() for _ in range(2)] == [b"Welcome.\n", b"Got enough.\n"]
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 0
    assert reports() == ["Line(text='enough')", "INTERRUPT"]


@posix_only
def test_a_silent_pipe_does_not_delay_the_exit(start):
    process, _ = start()
    send(process, b"hello\n")
    assert [process.stdout.readline() for _ in range(2)] == [b"Welcome.\n", b"Got hello.\n"]
    process.send_signal(signal.SIGINT)
    assert (process.wait(30), process.stderr.read()) == (0, b"")


@posix_only
def test_a_closed_input_has_ended(start):
    process, reports = start(stdin=None, preexec_fn=lambda: os.close(0))
    assert process.wait(30) == 0
    assert reports() == ["END_OF_INPUT"]


def test_a_closed_output_ends_the_input(start):
    process, reports = start()
    process.stdout.readline()
    process.stdout.close()
    send(process, b"hello\n")
    assert (process.wait(30), process.stderr.read()) == (0, b"")
    assert reports()[-1] == "END_OF_INPUT"


def test_a_line_on_its_way_does_not_undo_the_loss_of_the_output(monkeypatch):
    reading, writing = os.pipe()
    reports = []

    async def play():
        console = ScriptedConsole()
        running = asyncio.create_task(console.run(reports.append))
        console.want_line()
        console.write("Nobody reads this.")
        while not reports:
            await asyncio.sleep(0)
        os.write(writing, b"hand\n")
        for thread in set(threading.enumerate()) - others:
            thread.join(30)
        await asyncio.sleep(0)
        running.cancel()

    others = set(threading.enumerate())
    with os.fdopen(reading) as stdin, os.fdopen(writing, "w"):
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(sys, "stdout", None)
        asyncio.run(play())
    assert reports == [Key.END_OF_INPUT]
