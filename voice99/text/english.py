"""Plurals, articles and lists, and which of some names a player means."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

_BEGINS_WITH_A_VOWEL_SOUND = re.compile(r"(?i)(?!uni|eu|us[ei]|one\b)[aeiou]|hour|hono|heir")


@lru_cache(256)
def plural(noun: str) -> str:
    from pluralizer import Pluralizer  # too slow to load in every child process

    return Pluralizer().plural(noun)  # type: ignore[no-untyped-call]


def amount(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def an(noun: str) -> str:
    return f"an {noun}" if _BEGINS_WITH_A_VOWEL_SOUND.match(noun) else f"a {noun}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves names further on alone."""
    return text[:1].upper() + text[1:]


def joined(*sentences: str) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


def best_name(wanted: str, names: Iterable[str]) -> str | None:
    """The shortest name that holds every word of `wanted`, in any order and letter case."""
    words = wanted.casefold().split()
    fitting = (name for name in names if words and all(w in name.casefold() for w in words))
    return min(
        fitting, key=lambda name: (name.casefold().split() != words, len(name)), default=None
    )
