"""Reads TOML as people write it by hand, and words its mistakes plainly.

A few slips that have only one meaning are mended: curly quotes, `True`, `hand size = 4`, and words
without quotes. No TOML library reads these, but the first release did, and its users' files must
still open. The list does not grow: any other slip gets a message that names its line.
"""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from voice99.errors import UserError
from voice99.store.text_file import KILOBYTE, read_text

SIZE_LIMIT = 64 * KILOBYTE
NESTING_LIMIT = 8
TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
TRUTHS |= {"false": False, "no": False, "off": False, "0": False}

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*""")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_ODD_SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u3000": " ", "\u200b": None})
_ODD_PUNCTUATION = str.maketrans("\u201c\u201d\u2018\u2019\u2212\u2013", "\"\"''--")
_SPACED_KEY = re.compile(r"(\s*\[?\s*)([A-Za-z][\w-]*(?: +[\w-]+)+)(\s*[=\]].*)")
_BARE_WORDS = re.compile(
    r"([^=#]*=\s*)([^\W\d_](?:[^\"=#\[\]{}\\]*[^\s\"=#\[\]{}\\])?)(\s*(?:#.*)?)"
)
_TRUTH_WORD = re.compile(r"(=\s*)(true|false)\b", re.IGNORECASE)


class TomlError(ValueError):
    """Its text finishes a sentence about the file: "has a mistake on line 3: ..."."""


def read_toml(path: Path, what: str) -> dict[str, Any]:
    """The contents of `path`, with plain keys. `what` names it in errors: "rules file"."""
    try:
        return parse(read_text(path, what, SIZE_LIMIT))
    except TomlError as error:
        raise UserError(f"The {what} {path} {error}.") from None


def parse(text: str) -> dict[str, Any]:
    """The table that `text` holds, with plain keys. Raises `TomlError`."""
    table: dict[str, Any] = _with_plain_keys(_load(text)[1], depth=1)
    return table


def strict_toml(text: str) -> str:
    """`text` with its harmless slips put right, so that any TOML library reads it."""
    return _load(text)[0]


def plain_key(key: str) -> str:
    """One spelling for "Speech-Volume", "speech volume" and "speech_volume"."""
    return "_".join(re.split(r"[\s_-]+", unicodedata.normalize("NFKC", key).strip().casefold()))


def _load(text: str) -> tuple[str, dict[str, Any]]:
    """The text, mended if it needs to be, and its table."""
    _check_nesting(text)
    try:
        return text, tomllib.loads(text)
    except (ValueError, RecursionError):
        text = "\n".join(map(_mend, text.split("\n")))
    try:
        return text, tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise TomlError(_describe(str(error), text)) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise TomlError("holds a number that is far too long") from None


def _mend(line: str) -> str:
    if len(line) > 200 or _is_toml(line):
        return line
    line = line.translate(_ODD_SPACES).translate(_ODD_PUNCTUATION)
    if key := _SPACED_KEY.fullmatch(line):
        line = f'{key[1]}"{key[2]}"{key[3]}'
    line = _TRUTH_WORD.sub(lambda truth: truth[0].lower(), line)
    if not _is_toml(line) and (words := _BARE_WORDS.fullmatch(line)):
        line = f'{words[1]}"{words[2]}"{words[3]}'
    return line


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _check_nesting(text: str) -> None:
    # A key of thousands of dotted parts would keep the parser busy for minutes.
    for piece in re.split(r"[\n=,]", _STRING_OR_COMMENT.sub("", text)):
        if piece.count(".") > 4 * NESTING_LIMIT:
            raise _too_deep()


def _with_plain_keys(value: object, depth: int) -> Any:
    if not isinstance(value, dict | list):
        return value
    if depth > NESTING_LIMIT:
        raise _too_deep()
    if isinstance(value, list):
        return [_with_plain_keys(item, depth + 1) for item in value]
    table = {}
    for key, item in value.items():
        if plain_key(key) in table:
            raise TomlError(f"sets {plain_key(key)!r} twice. Keep one of them")
        table[plain_key(key)] = _with_plain_keys(item, depth + 1)
    return table


def _too_deep() -> TomlError:
    return TomlError(f"is nested too deeply. The limit is {NESTING_LIMIT} levels")


def _describe(message: str, text: str) -> str:
    place = _PLACE.search(message)
    line = place[1] if place and place[1] else text.rstrip("\n").count("\n") + 1
    cause = _PLACE.sub("", message)
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause = "this is set twice. Keep one of them"
    elif cause.startswith(("Illegal character '\\n'", "Unterminated string", 'Expected "\'"')):
        cause = "a closing quotation mark is missing"
    elif cause.startswith(("Expected '='", "Invalid statement")):
        cause = "write a name, an equals sign and a value"
    return f"has a mistake on line {line}: {cause[:1].lower()}{cause[1:]}"
