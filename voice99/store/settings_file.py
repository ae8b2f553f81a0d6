"""Keeps the settings in a TOML file that people may edit."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from voice99 import paths
from voice99.errors import UserError
from voice99.player.setting_kinds import KINDS, Scale
from voice99.player.settings import Settings
from voice99.store.locks import locked
from voice99.store.text_file import read_text, reason, replace_bytes
from voice99.store.toml_file import SIZE_LIMIT, TRUTHS, TomlError, mended, parse, plain_key
from voice99.text.english import listed

VERSION = 1
TEXT_LIMIT = 200  # characters in a setting that is text
_PROBLEM_LIMIT = 3  # how many mistakes are reported, since each is read aloud

_DEFAULTS = asdict(Settings())
_RANGES = {key: kind.allowed for key, kind in KINDS.items() if isinstance(kind, Scale)}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def path() -> Path:
    return paths.config_dir() / "settings.toml"


def load() -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each problem. Whatever makes sense in the file counts."""
    try:
        text = _read()
    except UserError as error:
        return Settings(), [f"{error} The usual settings apply."]
    problems = []
    try:
        table = parse(text)
    except TomlError as error:
        table = _salvage(text)
        problems.append(f"The settings file {path()} {error}.")
    if mismatch := _version_problem(table):
        problems.append(f"The settings file {path()} {mismatch}, so changes will not be saved.")
    table.pop("version", None)
    values, mistakes = {}, []
    for key, value in table.items():
        try:
            values[key] = _convert(key, value)
        except ValueError as error:
            mistakes.append(f"In the settings file {path()}, {error}.")
    # A damaged or newer file is full of oddities, and one sentence covers them.
    return Settings(**values), problems or mistakes[:_PROBLEM_LIMIT]


def save(changes: Mapping[str, object]) -> None:
    """Change only these settings in the file as it now stands, or raise `UserError`."""
    target = Path(os.path.realpath(path()))  # write through a link, not over it
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with locked(path().with_suffix(".lock")):
            text = _read()
            if mismatch := _version_problem(parse(text)):
                raise TomlError(mismatch)
            text = _edited(text if text.strip() else _first_file(), changes)
            replace_bytes(target, text.replace("\n", os.linesep).encode(errors="replace"))
    except TomlError as error:
        raise UserError(f"The change is not saved. The settings file {path()} {error}.") from None
    except UserError as error:
        raise UserError(f"The change is not saved. {error}") from None
    except OSError as error:
        raise UserError(f"The change is not saved in {path()}: {reason(error)}.") from None


def _read() -> str:
    with suppress(OSError):  # if the file can't be reached, `read_text` says why
        if not path().exists():
            return ""
    return read_text(path(), "settings file", SIZE_LIMIT)


def _salvage(text: str) -> dict[str, Any]:
    """The lines of a damaged file that make sense one by one, up to its first heading."""
    table: dict[str, Any] = {}
    for line in text.split("\n"):
        if line.lstrip().startswith("["):
            break
        with suppress(TomlError):
            table |= parse(line)
    return table


def _version_problem(table: Mapping[str, object]) -> str:
    version = str(table.get("version", VERSION)).strip()
    return "" if version.removesuffix(".0") == str(VERSION) else "is for another version of voice99"


def _convert(key: str, value: object) -> Any:
    """The setting that `value` means. Raises `ValueError` with a clause for the player."""
    if key not in _DEFAULTS:
        raise ValueError(_unknown(key, value))
    default = _DEFAULTS[key]
    if isinstance(value, str | int | float):
        text = str(value).strip()
        with suppress(KeyError, ValueError):
            if isinstance(default, bool):
                return TRUTHS[text.casefold()]
            if isinstance(default, StrEnum):
                return type(default)(plain_key(text.rstrip(".")).replace("_", " "))
            if isinstance(default, int):
                number = float(text.removesuffix("%"))
                if number.is_integer() and int(number) in _RANGES[key]:
                    return int(number)
            elif len(text) <= TEXT_LIMIT and not _CONTROL.search(text := " ".join(text.split())):
                return text
    raise ValueError(f"{key.replace('_', ' ')} must be {_allowed(key)}, so that line is ignored")


def _unknown(key: str, value: object) -> str:
    import difflib  # slow to import

    if isinstance(value, dict):
        return f"settings under the heading {key[:40]!r} are ignored. Remove the heading"
    close = difflib.get_close_matches(key, _DEFAULTS, n=1)
    advice = f"Perhaps you meant {close[0]}" if close else "That line is ignored"
    return f"there is no setting called {key[:40]!r}. {advice}"


def _allowed(key: str) -> str:
    default = _DEFAULTS[key]
    if isinstance(default, bool):
        return "true or false"
    if isinstance(default, StrEnum):
        return listed([f'"{choice}"' for choice in type(default)], "or")
    if key in _RANGES:
        return f"a whole number from {_RANGES[key][0]} to {_RANGES[key][-1]}"
    return f"plain text of up to {TEXT_LIMIT} characters"


def _first_file() -> str:
    lines = ["# Settings for voice99. Edit them here, or change them by command in the game."]
    lines.append(f"version = {VERSION}")
    for key, default in _DEFAULTS.items():
        values = "" if type(default) is str else f": {_allowed(key)}"
        lines += ["", f"# {KINDS[key].note}{values}.", f"{key} = {json.dumps(default)}"]
    return "\n".join(lines) + "\n"


def _edited(text: str, changes: Mapping[str, object]) -> str:
    import tomlkit

    try:
        document = tomlkit.parse(mended(text))
    except tomlkit.exceptions.TOMLKitError:
        raise TomlError("is laid out in a way that the game can't edit") from None
    spellings = {plain_key(key): key for key in document}
    for key, value in changes.items():
        document[spellings.get(key, key)] = value
    return tomlkit.dumps(document)
