"""A program in a real pseudo-terminal, with an emulator to read its screen. POSIX only."""

import os
import select
import signal
import subprocess
import time
from pathlib import Path

import pyte
import pytest

fcntl = pytest.importorskip("fcntl", reason="pseudo-terminals need POSIX")
termios = pytest.importorskip("termios", reason="pseudo-terminals need POSIX")

ROOT = Path(__file__).parents[2]
DEADLINE = 30
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "page up": "\x1b[5~",
    "page down": "\x1b[6~",
    "f1": "\x1bOP",
    "f2": "\x1bOQ",
    "f5": "\x1b[15~",
    "f6": "\x1b[17~",
    "f7": "\x1b[18~",
    "f8": "\x1b[19~",
    "keypad 5": "\x1bOu",
    "keypad enter": "\x1bOM",
} | {f"ctrl-{letter}": chr(ord(letter) - 96) for letter in "acdelnpuwz"}


class Terminal:
    """`with Terminal(argv) as terminal`: the program is killed on the way out if it still runs."""

    def __init__(self, argv, columns=80, rows=24, env=None):
        self._master, self._slave = os.openpty()
        self.emulator = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.emulator)
        self._received = bytearray()
        termios.tcsetwinsize(self._master, (rows, columns))
        self._first_mode = termios.tcgetattr(self._slave)
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.process = subprocess.Popen(
            argv,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            cwd=ROOT,
            env=inherited | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    @property
    def screen(self):
        """What a person would see now."""
        return "\n".join(line.rstrip() for line in self.emulator.display)

    @property
    def output(self):
        """Everything that the program has written, escape sequences and all."""
        return self._received.decode(errors="replace")

    @property
    def foreground_job(self):
        return os.tcgetpgrp(self._master)

    @property
    def mode_is_unchanged(self):
        return termios.tcgetattr(self._slave) == self._first_mode

    def type(self, text):
        """Send the text, and keep reading the output meanwhile, as a real terminal does."""
        data = text.encode()
        while data := data[os.write(self._master, data[:1024]) :]:
            self.wait_until(lambda: select.select([], [self._master], [], 0)[1], "room to type")

    def press(self, *keys):
        self.type("".join(KEYS[key] for key in keys))

    def enter(self, line):
        self.type(line + "\r")

    def click(self, text):
        """Press and release the left button on the first place where `text` is shown."""
        self.wait_for(text)
        row, line = next(each for each in enumerate(self.emulator.display) if text in each[1])
        self.type("".join(f"\x1b[<0;{line.index(text) + 1};{row + 1}{way}" for way in "Mm"))

    def resize(self, columns, rows):
        self.emulator.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))

    def reset_mode(self):
        termios.tcsetattr(self._slave, termios.TCSANOW, self._first_mode)

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def read(self, seconds=0.0):
        """Take in what comes within this time, and say whether anything did."""
        if self._master is None or not select.select([self._master], [], [], seconds)[0]:
            return False
        data = os.read(self._master, 65536)
        self._received += data
        self._stream.feed(data)
        return bool(data)

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + DEADLINE
        while not (result := condition()):
            assert time.monotonic() < deadline, f"Gave up waiting for {what}:\n{self.screen}"
            if not self.read(0.01) and self._master is None:
                time.sleep(0.01)
        return result

    def wait_for(self, text):
        """Wait until `text` is on the screen."""
        self.wait_until(lambda: text in self.screen, repr(text))

    def wait_for_keyboard(self, text):
        """The first lines may come before the program takes keys one by one."""
        self.wait_for(text)
        self.wait_until(lambda: not self.mode_is_unchanged, "the program to take the keyboard")

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "the program to end")
        while self.read():
            pass
        return self.process.returncode
