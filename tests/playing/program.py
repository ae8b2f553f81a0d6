"""The real `voice99` program, run as a user's script would run it."""

import json
import subprocess
import sys
import threading

from tests.support.sound_card import wait_until
from voice99.game import PRESETS, Card, moves_of, preview

VOICE99 = [sys.executable, "-m", "voice99"]
QUIET = ["--silent", "--no-mic"]


def run(*arguments, lines=(), **options):
    return subprocess.run(
        [*VOICE99, *map(str, arguments)],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )


class Running:
    """The program on pipes that stay open."""

    def __init__(self, *arguments, env=None):
        self.process = subprocess.Popen(
            [*VOICE99, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=env,
        )
        self.lines = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()
        self.process.stdin.close()

    def send(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()

    def wait_for(self, text, since=0, timeout=60):
        """The first line from number `since` on that holds `text`."""

        def found():
            return next((line for line in self.lines[since:] if text in line), None)

        try:
            return wait_until(found, timeout)
        except TimeoutError:
            raise AssertionError(f"No {text!r} in:\n" + "\n".join(self.lines)) from None

    def ask(self, line, expecting):
        """The reply. First wait for any line like it that the program prints unasked."""
        known = len(self.lines)
        self.send(line)
        return self.wait_for(expecting, known)

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line.rstrip("\n"))


def events_in(record):
    lines = record.read_text().splitlines(keepends=True) if record.exists() else []
    return [json.loads(line) for line in lines if line.endswith("\n")]


def own_plays(record, seat=0):
    return [e for e in events_in(record) if e["event"] == "play" and e["seat"] == seat]


def position(record, seat=0):
    """The seat's hand and the total, as the record has them."""
    hand, total = [], 0
    for event in events_in(record):
        total = event.get("total", total)
        if event["event"] == "deal":
            hand = list(event["hands"][seat])
        elif event["event"] == "play" and event["seat"] == seat:
            hand.remove(event["card"])
            hand += [event["drew"]] if event["drew"] else []
    return hand, total


def best_move(record, seat=0):
    """A milestones move that will not be questioned, and the words for it."""
    rules, (hand, total) = PRESETS["milestones"], position(record, seat)
    move = max(moves_of(rules, map(Card, hand)), key=lambda m: preview(rules, total, m).gain)
    names = "ace two three four five six seven eight nine ten jack queen king"
    name = dict(zip("A23456789TJQK", names.split(), strict=True))[move.card.rank]
    value = {None: "", 1: " as one", 11: " as eleven", 10: " up", -10: " down"}[move.choice]
    return move, f"play {name}{value}"
