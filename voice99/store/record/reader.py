"""Reads a game record, whichever program wrote it, back into the engine's events."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voice99.errors import UserError
from voice99.game import PRESETS, Rules
from voice99.game.additions import NEWEST_FORMAT
from voice99.game.events import Event
from voice99.game.rules import PLAYER_COUNTS
from voice99.game.validation import BadRulesError, check_rules
from voice99.store.record.events import NonsenseError, RecordLine, Replay
from voice99.store.record.lines import SIZE_LIMIT
from voice99.store.text_file import KILOBYTE, read_text
from voice99.text.printable import clean

LINE_LIMIT = 64 * KILOBYTE
NAME_LIMIT = 40


def _whole_if_possible(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(parse_float=_whole_if_possible)  # some tools write 5 as 5.0


@dataclass(frozen=True, slots=True)
class RecordedGame:
    rules: Rules
    names: tuple[str, ...]
    tokens: int  # what each player started with
    events: tuple[Event, ...]  # ending in `Won`, unless the game stopped early


def read_record(path: Path) -> Iterator[RecordedGame]:
    """Each game in turn. `UserError` comes when a line that makes no sense is reached."""
    replay: Replay | None = None
    names: tuple[str, ...] = ()
    for number, line in _lines(path):
        try:
            if line.kind == "game":
                if replay:
                    yield _finish(replay, names)
                names = _names(line)
                replay = Replay(_rules(line), len(names), line.number("tokens", range(1, 1000)))
            elif replay:
                replay.add(line)
            elif line.kind in Replay.KINDS:
                raise NonsenseError('it comes before any "game" line')
        except NonsenseError as error:
            raise _mistake(path, number, str(error)) from None
    if replay is None:
        raise UserError(f"The record {path} holds no game.")
    yield _finish(replay, names)


def _finish(replay: Replay, names: tuple[str, ...]) -> RecordedGame:
    return RecordedGame(replay.rules, names, replay.starting_tokens, tuple(replay.events))


def _lines(path: Path) -> Iterator[tuple[int, RecordLine]]:
    """A line may be cut short where its writer died: at the end, or before the next game."""
    cut: UserError | None = None
    for number, raw in enumerate(read_text(path, "record", SIZE_LIMIT).split("\n"), start=1):
        text = raw.strip()
        if not text or text.startswith(("#", "//")):
            continue
        if len(text) > LINE_LIMIT:
            raise _mistake(path, number, f"it is longer than {LINE_LIMIT:,} characters")
        line = _parse(text)
        if cut and line and line.kind != "game":
            raise cut
        if line is None:
            cut = cut or _mistake(path, number, "it is not one JSON object on one line")
            if not text.startswith("{") or _is_closed(text):
                raise cut
        else:
            cut = None
            yield number, line


def _parse(text: str) -> RecordLine | None:
    try:
        fields = _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    return RecordLine(fields) if isinstance(fields, dict) else None


def _is_closed(text: str) -> bool:
    return text.endswith("}") and text.count("}") >= text.count("{")


def _names(line: RecordLine) -> tuple[str, ...]:
    if line.number("format", range(1, 10**9), default=1) > NEWEST_FORMAT:
        raise NonsenseError("it is in a newer format. Update voice99 to read it")
    names = line.get("players")
    if not isinstance(names, list) or len(names) not in PLAYER_COUNTS:
        raise NonsenseError('"players" must list 2 to 6 names')
    return tuple(_plain(name) or f"Player {seat + 1}" for seat, name in enumerate(names))


def _plain(name: object) -> str:
    """Names are printed and spoken, so they lose their control characters."""
    text = " ".join(str(name).split()) if isinstance(name, str | int) else ""
    return clean(text)[:NAME_LIMIT]


def _rules(line: RecordLine) -> Rules:
    if (house_rules := line.get("house_rules")) is not None:
        from voice99.table import codec

        try:
            rules = codec.decode(json.dumps(house_rules), Rules)
            check_rules(rules)
        except (codec.MalformedError, BadRulesError, RecursionError) as error:
            raise NonsenseError(f"its house rules can't be used: {error}") from None
        return rules
    name = _plain(line.get("rules"))
    if name.casefold() not in PRESETS:
        raise NonsenseError(f"the rules {name!r} are not one of {', '.join(PRESETS)}")
    return PRESETS[name.casefold()]


def _mistake(path: Path, number: int, cause: str) -> UserError:
    return UserError(f"Line {number} of the record {path} can't be read: {cause}.")
