"""Writes the game record, which has one JSON event on each line. `record_reader` reads it back.

A record only grows, with two exceptions. A play that is taken back is cut from the end, and a
resumed game is moved to the end so that it can go on there.
"""

import json
import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from voice99.errors import UserError
from voice99.game import DECK, PRESETS, Rules
from voice99.game.events import Dealt, Drew, Event, Forfeited, Played, RoundBegan, Stuck, Won
from voice99.game.rules import format_for
from voice99.store.locks import Claims
from voice99.store.text_file import KILOBYTE, MEGABYTE, PADDING, reason, replace_bytes

SIZE_LIMIT = 256 * MEGABYTE  # a larger record can be added to, but is never read

_STOPPED = '{"event": "end", "winner": null}\n'
_ENCODINGS = ("utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be")
_GLANCE = 64 * KILOBYTE  # how much of each end of an existing record is looked at
_RECORD_START = re.compile(r'\ufeff?\s*(\{.*"event"\s*:\s*"game"|\Z)', re.IGNORECASE)
_LINE_WITHIN_A_GAME = r'(?!.*(?i:"event"\s*:\s*"(?:game|end)")).*\n?'
_REST_OF_A_GAME = rf'(?:{_LINE_WITHIN_A_GAME})*(?:\{{"event": "end".*\n?)?'


class RecordedGame(NamedTuple):
    rules: Rules
    names: tuple[str, ...]
    tokens: int  # what each player started with
    events: tuple[Event, ...] = ()  # the last is `Won`, if the game was played to its end
    team: int = 0  # this many of the first seats share their tokens and their result


class Recorder:
    """Adds games to one record, with nothing held back in a buffer.

    The first write that fails raises `UserError`. After that, the recorder does nothing.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._encoding = "utf_8"
        self._claims = Claims()
        self._lines: list[str] = []  # what has been written of the current game
        self._open()

    def follow(
        self, game: RecordedGame, game_id: str = "", *, over: bool = False, resumed: bool = False
    ) -> None:
        """Make the record end with `game` as it now stands.

        Only an offline game has an id. If it is `resumed`, it may be in the record already.
        """
        lines = _lines_of(game, game_id, over=over)
        if lines[:1] != self._lines[:1]:
            self.leave_game()
            if resumed:
                self._take_out(lines)
        kept = _common_length(self._lines, lines)
        taken_back = "".join(self._lines[kept:])
        if taken_back and self._is_file:
            self._cut(self._size - len(taken_back.encode(self._encoding)))
        elif taken_back:  # a pipe can't be cut, so the game is stopped and sent again
            self.leave_game()
            kept = 0
        self._lines = lines
        self.add("".join(lines[kept:]))

    def leave_game(self) -> None:
        """Stop following the current game. If it has not ended, it ends with no winner."""
        lines, self._lines = self._lines, []
        if lines and not _has_ended(lines):
            self.add(_STOPPED)

    def add(self, text: str) -> None:
        """Write `text` at the end of the record. It may be whole games, from `game_lines`."""
        data, sent = text.encode(self._encoding), 0
        with self._writing():
            while sent < len(data) and not self._file.closed:
                sent += self._file.write(data[sent:])
        self._size += sent

    def close(self) -> None:
        with closing(self._claims), closing(self._file):
            self.leave_game()

    def _take_out(self, lines: list[str]) -> None:
        """Remove the earlier entry of the game that has these lines, if the file has one."""
        if not self._is_file or self._file.closed or self._size > SIZE_LIMIT:
            return
        lossless = self._encoding, "surrogateescape"
        with self._writing(), suppress(UnicodeError):  # what can't be copied exactly is left alone
            text = self._path.read_bytes().decode(*lossless)
            start, end = _find_entry(lines, text) or (len(text), len(text))
            before, after = text[:start].encode(*lossless), text[end:].encode(*lossless)
            if after:
                self._file.close()  # Windows can't replace an open file
                replace_bytes(self._path.resolve(), before + after)
                self._open()
            else:
                self._cut(len(before))

    def _open(self) -> None:
        try:
            with ExitStack() as on_failure:
                on_failure.callback(self._claims.close)
                self._file = on_failure.enter_context(self._path.open("ab", buffering=0))
                status = os.fstat(self._file.fileno())
                self._is_file, self._size = stat.S_ISREG(status.st_mode), status.st_size
                # The lock is a file of its own, since Windows keeps readers out of a locked file.
                lock = Path(f"{self._path.resolve()}.voice99-lock")
                if self._is_file and not self._claims.take(lock):
                    cause = f"Another copy of the game is recording to {self._path}"
                    raise UserError(f"{cause}. Choose another name.")
                if self._is_file and self._size:
                    self._adopt()
                on_failure.pop_all()
        except OSError as error:
            missing = isinstance(error, FileNotFoundError)
            cause = "its folder does not exist" if missing else reason(error)
            raise UserError(
                f"The record {self._path} can't be written: {cause}. Choose another place."
            ) from None

    def _adopt(self) -> None:
        """Check that an existing file is a record, match its encoding, and finish its last line."""
        with self._path.open("rb") as file:
            head = file.read(_GLANCE)
            file.seek(max(0, self._size - _GLANCE))
            tail = file.read()
        for encoding in _ENCODINGS:
            if _RECORD_START.match(head.decode(encoding, "replace")):
                self._encoding = encoding
                break
        else:
            cause = f"The file {self._path} is not a game record, so it was left alone"
            raise UserError(f"{cause}. Choose another name.")
        ending = tail.decode(self._encoding, "replace")
        text = ending.rstrip(PADDING)
        if padding := ending[len(text) :].encode(self._encoding):
            self._cut(self._size - len(padding))
        if not text.endswith("\n"):
            self.add("\n")

    def _cut(self, size: int) -> None:
        if not self._file.closed:
            with self._writing():
                self._size = self._file.truncate(size)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """If the disk fails, close the file for good, and raise `UserError`."""
        try:
            yield
        except OSError as error:
            with suppress(OSError, ValueError), self._file:  # it may be closed already
                if self._is_file:
                    self._file.truncate(self._size)  # leave no half line
            raise UserError(f"The record {self._path} stops here: {reason(error)}.") from None


# Finding a resumed game


def _find_entry(lines: list[str], record: str) -> tuple[int, int] | None:
    """Where the game with these lines begins and ends in `record`, if it may be removed.

    The entry need not stop at the same play as the saved game. A kill can fall between the two
    writes, or the game may have gone on for a while with no record.
    """
    game, saved = json.loads(lines[0]), _whole_lines(lines[1:])
    first_line = rf'\{{"event": "game", .*"id": {re.escape(json.dumps(game["id"]))}.*\n?'
    if not re.search(first_line, record):
        # Earlier releases wrote no ids. Among their entries, the most similar one is taken.
        setup = json.dumps({key: game[key] for key in ("rules", "players", "tokens")})[1:-1]
        first_line = rf'\{{"event": "game", "format": \d+, {re.escape(setup)}(?!, "id")[,}}].*\n?'
    found = []
    for entry in re.finditer(first_line + _REST_OF_A_GAME, record):
        written = _whole_lines(entry[0].split("\n")[1:])
        shared = _common_length(written, saved)
        surplus = written[shared:]
        if not surplus or (shared and _is_one_turn(surplus)):
            found.append((shared, -len(surplus), entry.span()))
    return max(found)[-1] if found else None


def _whole_lines(lines: Iterable[str]) -> list[str]:
    """The lines that tell of play, without blank ones, cut ones, or the end of a stopped game."""
    stripped = (line.strip() for line in lines if line.strip() not in ("", _STOPPED.strip()))
    return [line for line in stripped if line.count("{") <= line.count("}")]


def _is_one_turn(lines: list[str]) -> bool:
    """Whether an undo could take all this back. More plays, or a person's note, must be kept."""
    own_plays = sum(line.startswith('{"event": "play", "seat": 0,') for line in lines)
    return own_plays <= 1 and all(line.startswith("{") for line in lines)


def _common_length(one: Iterable[str], other: Iterable[str]) -> int:
    """How many lines the two have in common at their start."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


# Events as lines


def game_lines(rules: Rules, names: Sequence[str], tokens: int, history: Iterable[Event]) -> str:
    """A whole game as text, for `Recorder.add`."""
    return "".join(_lines_of(RecordedGame(rules, tuple(names), tokens, tuple(history)), over=True))


def _lines_of(game: RecordedGame, game_id: str = "", *, over: bool) -> list[str]:
    """A game that is `over` gets a last line even if nobody has won."""
    first = {"event": "game", "format": 1, "rules": game.rules.name}
    first |= {"players": game.names, "tokens": game.tokens}
    if game_id:
        first["id"] = game_id
    if game.team:
        first["team"] = game.team
    if PRESETS.get(game.rules.name) != game.rules:
        first["house_rules"] = asdict(game.rules)
    if "house_rules" in first or game.rules.deck != DECK:
        first["format"] = format_for(game.rules)
    lines = [_line(**first), *_event_lines(game.events)]
    return [*lines, _STOPPED] if over and not _has_ended(lines) else lines


def _has_ended(lines: list[str]) -> bool:
    return lines[-1].startswith('{"event": "end"')


def _event_lines(events: Sequence[Event]) -> Iterator[str]:
    total = None
    for index, event in enumerate(events):
        if isinstance(event, Played):
            following = events[index + 1] if index + 1 < len(events) else None
            yield _play_line(event, following, total)
            total = event.outcome.standing
        elif isinstance(event, RoundBegan):
            yield _deal_line(event, events[index + 1 : index + 1 + len(event.tokens)])
            total = event.total
        elif isinstance(event, Drew) and event.asked:
            yield _line(event="draw", seat=event.seat, card=event.card)
        elif isinstance(event, Stuck):
            # One seat's view does not show whose hand is empty.
            more = {"empty_hand": True} if event.empty_hand else {}
            yield _line(event="stuck", seat=event.seat, tokens=event.tokens, **more)
        elif isinstance(event, Forfeited):
            yield _line(event="forfeit", seat=event.seat, tokens=event.tokens)
        elif isinstance(event, Won):
            yield _line(event="end", winner=event.seat)


def _play_line(play: Played, following: Event | None, total: int | None) -> str:
    card, choice = play.move
    drew = following.card if isinstance(following, Drew) and not following.asked else None
    line = {"event": "play", "seat": play.seat, "card": card, "choice": choice, "drew": drew}
    rare = {
        "before": None if play.before == total else play.before,  # after plays missed online
        "again": play.again or None,
        "twice": play.twice,
        "reshuffled": play.reshuffled or None,
    }
    more = {key: value for key, value in rare.items() if value is not None}
    return _line(**line, total=play.outcome.total, tokens=play.tokens, **more)


def _deal_line(deal: RoundBegan, following: Iterable[Event]) -> str:
    hands: list[Sequence[str] | None] = [None if tokens else () for tokens in deal.tokens]
    for event in following:
        if not isinstance(event, Dealt):
            break
        hands[event.seat] = event.hand
    line = {"event": "deal", "hands": hands, "total": deal.total, "first": deal.first}
    if deal.turned_up:
        line["turned_up"] = deal.turned_up
    if None in hands:
        # One seat's view may have gaps, so it can't leave these to be worked out.
        line |= {"round": deal.round, "direction": deal.direction, "tokens": deal.tokens}
    return _line(**line)


def _line(**fields: object) -> str:
    return json.dumps(fields) + "\n"
