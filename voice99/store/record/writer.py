"""Adds games to a record. It takes out only an undone play, or a game that is to go on."""

import os
import re
import stat
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, Self

from voice99.errors import UserError
from voice99.game import Rules
from voice99.game.events import Event, Won
from voice99.store.locks import try_lock
from voice99.store.record.lines import SIZE_LIMIT, STOPPED, event_lines, game_line
from voice99.store.text_file import KILOBYTE, PADDING, WIDE_ENCODINGS, reason, replace_bytes

_RECORD_START = re.compile(r'\ufeff?\s*(\{.*"event"\s*:\s*"game"|\Z)', re.IGNORECASE)
_GLANCE = 64 * KILOBYTE
_LINE_WITHIN_A_GAME = r'(?!.*(?i:"event"\s*:\s*"(?:game|end)")).*\n?'
_UP_TO_ITS_END = rf'(?:{_LINE_WITHIN_A_GAME})*(?:\{{"event": "end".*\n?)?'
_OWN_PLAY = '{"event": "play", "seat": 0,'
_OPENING = 2  # lines: the game, and its first deal


def game_lines(rules: Rules, names: Sequence[str], tokens: int, history: Iterable[Event]) -> str:
    """A whole game's lines, for `Recorder.add`."""
    events = tuple(history)
    ending = "" if _ends_game(events) else STOPPED
    return game_line(rules, names, tokens) + event_lines(events, None)[0] + ending


class _Mark(NamedTuple):
    size: int
    text: str
    total: int | None


class Recorder:
    """Nothing is buffered. After a write has failed, with one `UserError`, it does nothing more."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._encoding = "utf-8"
        self._text = ""  # of the current game
        self._total: int | None = None
        self._playing = False
        self._mark: _Mark | None = None
        self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def take_up(
        self, rules: Rules, names: Sequence[str], tokens: int, history: Iterable[Event]
    ) -> None:
        """If the file holds this saved game, take it out, to be written afresh at the end."""
        self.stop()
        self._mark = None
        if not self._is_file or self._file.closed or self._size > SIZE_LIMIT:
            return
        lossless = self._encoding, "surrogateescape"
        try:
            text = self._path.read_bytes().decode(*lossless)
            if place := place_of(game_lines(rules, names, tokens, history), text):
                self._keep_only(
                    text[: place[0]].encode(*lossless), text[place[1] :].encode(*lossless)
                )
        except UnicodeError:
            pass  # what can't be copied exactly is left alone
        except OSError as error:
            raise self._give_up(error) from None

    def begin(self, rules: Rules, names: Sequence[str], tokens: int) -> None:
        self.stop()
        self._text, self._total, self._mark = game_line(rules, names, tokens), None, None
        self._playing = True
        self._send(self._text)

    def write(self, events: Iterable[Event]) -> None:
        """Record whole steps: a play must come in the same batch as its draw."""
        events = tuple(events)
        text, self._total = event_lines(events, self._total)
        self._text += text
        if _ends_game(events):
            self._playing = False
        self._send(text)

    def add(self, games: str) -> None:
        """Record whole games, from `game_lines`."""
        self.stop()
        self._mark = None
        self._send(games)

    def stop(self) -> None:
        """End the game with no winner, if it has not ended."""
        if self._playing:
            self._playing = False
            self._send(STOPPED)

    def mark(self) -> None:
        """Note the place that `rewind` goes back to."""
        self._mark = _Mark(self._size, self._text, self._total)

    def rewind(self) -> None:
        """Cut the file back to the mark.

        A pipe can't be cut: there the game is stopped, and sent again as far as the mark.
        """
        if self._mark is None or self._file.closed:
            return
        size, self._text, self._total = self._mark
        if self._is_file:
            self._cut(size)
        else:
            self.stop()
            self._send(self._text)
        self._playing = True

    def close(self) -> None:
        try:
            self.stop()
        finally:
            self._file.close()

    def _open(self) -> None:
        try:
            with ExitStack() as unless_ours:
                self._file = unless_ours.enter_context(self._path.open("ab", buffering=0))
                status = os.fstat(self._file.fileno())
                self._is_file, self._size = stat.S_ISREG(status.st_mode), status.st_size
                if self._is_file and not try_lock(self._file.fileno()):
                    raise _refusal(f"Another copy of the game is recording to {self._path}")
                if self._is_file and self._size:
                    self._adopt()
                unless_ours.pop_all()
        except OSError as error:
            missing = isinstance(error, FileNotFoundError)
            cause = "its folder does not exist" if missing else reason(error)
            raise UserError(
                f"The record {self._path} can't be written: {cause}. Choose another place."
            ) from None

    def _adopt(self) -> None:
        """Check that the file is a record, match its encoding, and finish its last line."""
        with self._path.open("rb") as file:
            head = file.read(_GLANCE)
            file.seek(max(0, self._size - _GLANCE))
            tail = file.read()
        for encoding in ("utf-8", *WIDE_ENCODINGS):
            if _RECORD_START.match(head.decode(encoding, "replace")):
                self._encoding = encoding
                break
        else:
            raise _refusal(f"The file {self._path} is not a game record, so it was left alone")
        ending = tail.decode(self._encoding, "replace")
        text = ending.rstrip(PADDING)
        if padding := ending[len(text) :].encode(self._encoding):
            self._cut(self._size - len(padding))
        if not text.endswith("\n"):
            self._send("\n")

    def _keep_only(self, before: bytes, after: bytes) -> None:
        if after:
            self._file.close()  # Windows can't replace an open file
            replace_bytes(self._path.resolve(), before + after)
            self._open()
        else:
            self._cut(len(before))

    def _cut(self, size: int) -> None:
        try:
            self._file.truncate(size)
        except OSError as error:
            raise self._give_up(error) from None
        self._size = size

    def _send(self, text: str) -> None:
        if self._file.closed or not text:
            return
        data = text.encode(self._encoding)
        try:
            sent = self._file.write(data)
            while sent < len(data):
                sent += self._file.write(data[sent:])
        except OSError as error:
            raise self._give_up(error) from None
        self._size += sent

    def _give_up(self, error: OSError) -> UserError:
        with suppress(OSError, ValueError), self._file:  # it may be closed already
            if self._is_file:
                self._file.truncate(self._size)  # leave no half line
        return UserError(f"The record {self._path} stops here: {reason(error)}.")


def _refusal(cause: str) -> UserError:
    return UserError(f"{cause}. Choose another name.")


def _ends_game(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[-1], Won)


def place_of(game: str, record: str) -> tuple[int, int] | None:
    """Where in `record` the game with these lines begins and ends.

    The record may be at another step than the save: a kill can fall between the two writes, and
    the game may have gone on for a while with no record. One seed deals alike every time, so of
    several games that could be this one, the closest is taken.
    """
    saved = _whole_lines(game)
    found = []
    for entry in re.finditer(re.escape(saved[0]) + _UP_TO_ITS_END, record):
        lines = _whole_lines(entry[0])
        pairs = zip(lines, saved, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        surplus = lines[shared:]
        if not surplus or (shared >= _OPENING and _is_one_turn(surplus)):
            found.append((shared, -len(surplus), entry.span()))
    return max(found)[-1] if found else None


def _whole_lines(text: str) -> list[str]:
    lines = map(str.strip, text.replace(STOPPED.strip(), "").split("\n"))
    return [line for line in lines if line and line.count("{") <= line.count("}")]


def _is_one_turn(lines: list[str]) -> bool:
    """No more than an undo takes back. Anything longer is worth keeping, as is a person's note."""
    own_plays = sum(line.startswith(_OWN_PLAY) for line in lines)
    return own_plays <= 1 and all(line.startswith("{") for line in lines)
