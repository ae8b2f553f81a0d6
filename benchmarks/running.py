"""What the speed benchmarks share: a program in a pseudo-terminal, and how figures are shown."""

import contextlib
import fcntl
import os
import signal
import subprocess
import sys
import tempfile
import termios
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import numpy as np
import psutil

from tests.support.sound_card import SoundCard


class Program:
    """Its screen is read and thrown away, so that drawing it costs what it does in a terminal."""

    def __init__(
        self, arguments: Sequence[str], env: dict[str, str], checkout: Path | None = None
    ) -> None:
        self._terminal, its_end = os.openpty()
        termios.tcsetwinsize(self._terminal, (24, 80))
        self.output = b""  # the last of it
        self.launched = time.perf_counter()
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=checkout,
            stdin=its_end,
            stdout=its_end,
            stderr=its_end,
            env=env | {"TERM": "xterm-256color"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(its_end)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._reader.join()
        os.close(self._terminal)

    def type(self, keys: str) -> float:
        """Gives the moment just before."""
        moment = time.perf_counter()
        os.write(self._terminal, keys.encode())
        return moment

    def enter(self, line: str, pause: float = 0.05) -> float:
        self.type(line)
        time.sleep(pause)
        return self.type("\r")

    def processes(self) -> dict[str, psutil.Process]:
        """It and all its descendants, by the module that each runs."""
        main = psutil.Process(self._process.pid)
        found = {}
        for process in [main, *main.children(recursive=True)]:
            with contextlib.suppress(psutil.Error, IndexError):
                command = process.cmdline()
                name = command[command.index("-m") + 1] if "-m" in command else command[0]
                found[name.removeprefix("voice99.audio.")] = process
        return found

    def cpu_percent(self, seconds: float) -> dict[str, float]:
        processes = self.processes()
        before = {name: sum(process.cpu_times()[:2]) for name, process in processes.items()}
        time.sleep(seconds)
        return {
            name: (sum(process.cpu_times()[:2]) - before[name]) / seconds * 100
            for name, process in processes.items()
        }

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            while data := os.read(self._terminal, 65536):
                self.output = (self.output + data)[-4096:]


class Game(Program):
    record: Path


@contextlib.contextmanager
def home(settings: str = "") -> Iterator[Path]:
    """A player's folder. The sounds are off, so the first thing to be heard is the voice."""
    with tempfile.TemporaryDirectory(prefix="voice99-") as folder:
        # A sound or a spoken letter would be taken for the game's answer.
        Path(folder, "settings.toml").write_text(f"sound_volume = 0\nkey_echo = false\n{settings}")
        yield Path(folder)


def game(card: SoundCard, folder: Path, *options: str, checkout: Path | None = None) -> Game:
    """The game of this checkout, or of another."""
    record = folder / "record.jsonl"
    arguments = ["-m", "voice99", "--record", str(record), *options]
    # An installed game has its bytecode, whatever this shell says.
    env = card.env | {"VOICE99_HOME": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    if checkout:
        env["PYTHONPATH"] = str(checkout)
    started = Game(arguments, env, checkout)
    started.record = record
    return started


def spread(seconds: Sequence[float]) -> str:
    """The median and the 95th percentile, in milliseconds."""
    if not seconds:
        return "no answer"
    median, high = np.percentile(seconds, [50, 95]) * 1000
    return f"{median:.0f} / {high:.0f} ms (n={len(seconds)})"


def shares(parts: dict[str, float], unit: str) -> str:
    each = ", ".join(f"{name} {value:.1f}" for name, value in parts.items())
    return f"{sum(parts.values()):.1f}{unit} ({each})"
