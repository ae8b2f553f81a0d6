"""Reads TOML as people write it by hand, and words its mistakes plainly.

A few slips that have only one meaning are mended: curly quotes, `True`, `hand size = 4`, and words
without quotes. No TOML library reads these, but the first release did, and its users' files must
still open. The list does not grow: any other slip gets a message that names its line.
"""

import re
import tomllib
import unicodedata
from typing import Any

from voice99.store.text_file import KILOBYTE

SIZE_LIMIT = 64 * KILOBYTE
NESTING_LIMIT = 8
TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
TRUTHS |= {"false": False, "no": False, "off": False, "0": False}

_TOO_DEEP = f"is nested too deeply. The limit is {NESTING_LIMIT} levels"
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


def parse(text: str) -> dict[str, Any]:
    """The table that `text` holds, with plain keys. Raises `TomlError`."""
    # A key of thousands of dotted parts would keep the parser busy for minutes.
    pieces = re.split(r"[\n=,]", _STRING_OR_COMMENT.sub("", text))
    if any(piece.count(".") > 4 * NESTING_LIMIT for piece in pieces):
        raise TomlError(_TOO_DEEP)
    try:
        table = tomllib.loads(text := mended(text))
    except tomllib.TOMLDecodeError as error:
        raise TomlError(_describe(str(error), text)) from None
    except RecursionError:
        raise TomlError(_TOO_DEEP) from None
    except ValueError:
        raise TomlError("holds a number that is far too long") from None
    return dict(_with_plain_keys(table, depth=1))


def mended(text: str) -> str:
    """`text` with its harmless slips put right, so that any TOML library reads it."""
    return "\n".join(map(_mend, text.split("\n"))) if _table_of(text) is None else text


def plain_key(key: str) -> str:
    """One spelling for "Speech-Volume", "speech volume" and "speech_volume"."""
    return "_".join(re.split(r"[\s_-]+", unicodedata.normalize("NFKC", key).strip().casefold()))


def _mend(line: str) -> str:
    if len(line) > 200 or _table_of(line) is not None:
        return line
    line = line.translate(_ODD_SPACES).translate(_ODD_PUNCTUATION)
    if key := _SPACED_KEY.fullmatch(line):
        line = f'{key[1]}"{key[2]}"{key[3]}'
    line = _TRUTH_WORD.sub(lambda truth: truth[0].lower(), line)
    if _table_of(line) is None and (words := _BARE_WORDS.fullmatch(line)):
        line = f'{words[1]}"{words[2]}"{words[3]}'
    return line


def _table_of(text: str) -> dict[str, Any] | None:
    """The table that `text` holds, or None if it is not correct TOML."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _with_plain_keys(value: object, depth: int) -> Any:
    if not isinstance(value, dict | list):
        return value
    if depth > NESTING_LIMIT:
        raise TomlError(_TOO_DEEP)
    if isinstance(value, list):
        return [_with_plain_keys(item, depth + 1) for item in value]
    table = {}
    for key, item in value.items():
        if plain_key(key) in table:
            raise TomlError(f"sets {plain_key(key)!r} twice. Keep one of them")
        table[plain_key(key)] = _with_plain_keys(item, depth + 1)
    return table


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
