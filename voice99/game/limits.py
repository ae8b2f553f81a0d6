"""The values that each field of the rules may hold. `validation` enforces them."""

import unicodedata
from collections.abc import Callable
from dataclasses import field
from typing import Any, NamedTuple

NAME_LENGTH = 40
NAME_PUNCTUATION = " '\u2019-_."


class Limit(NamedTuple):
    allows: Callable[[object], bool]
    wording: str  # for an error message, after the words "must be"


def limited(limit: Limit, **options: Any) -> Any:
    """Declare a dataclass field together with the `limit` on its values."""
    return field(metadata={"limit": limit}, **options)


def number(allowed: range, why: str = "", *, optional: bool = False) -> Limit:
    return Limit(
        lambda value: _within(value, allowed) or (optional and value is None),
        f"a whole number from {allowed[0]} to {allowed[-1]}{why}",
    )


def numbers(allowed: range, counts: range, how_many: str) -> Limit:
    def allows(value: object) -> bool:
        return (
            isinstance(value, tuple)
            and len(value) in counts
            and all(_within(each, allowed) for each in value)
            and len(set(value)) == len(value)
        )

    wording = f"{how_many} whole numbers from {allowed[0]} to {allowed[-1]}, all different"
    return Limit(allows, wording)


def fits_a_name(letter: str) -> bool:
    """Allow letters and digits of any script, but no markup for a terminal or speech engine."""
    return unicodedata.category(letter)[0] in "LMN" or letter in NAME_PUNCTUATION


def _within(value: object, allowed: range) -> bool:
    return type(value) is int and value in allowed


def _is_name(value: object) -> bool:
    return (
        isinstance(value, str)
        and len(value) <= NAME_LENGTH
        and any(letter.isalnum() for letter in value)
        and all(map(fits_a_name, value))
    )


TRUTH = Limit(lambda value: isinstance(value, bool), "true or false")
NAME = Limit(_is_name, f"1 to {NAME_LENGTH} letters, digits, spaces, hyphens and apostrophes")
