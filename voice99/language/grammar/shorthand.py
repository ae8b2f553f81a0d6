"""What only a text field gives: single keys, card codes such as `7h`, dictation and slips."""

import re
from collections.abc import Iterable

from voice99.language.commands import Ask, Command, Do, Number
from voice99.language.grammar.words import Words

_KEYS: dict[str, Command] = {
    "c": Ask.TOTAL,
    "h": Ask.HAND,
    "t": Ask.TURN,
    "s": Ask.TOKENS,
    "r": Do.REPEAT,
    "y": Do.YES,
    "okay": Do.YES,  # said aloud it is as often a way to begin thinking
    "n": Do.NO,
}

_DICTATED = {"won": 1, "to": 2, "too": 2, "for": 4, "fore": 4, "ate": 8}  # when said alone
_FAINT = (("to",), ("too",), ("for",), ("fore",))
_RANKS = {"a": "ace", "t": "ten", "j": "jack", "q": "queen", "k": "king"}
_SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_AFTER_ACE = frozenset({"", "1", "11", "high", "low", "plus", "minus", "equals", "makes", "do"})
_BEFORE_CARD = frozenset({"p", "play", "the", "my", "no", "help", "explain", "if", "does"})
_CHATTY = frozenset(
    """thanks thank then now okay alright all right fine well so and just yes yeah anyway
    instead good your you it""".split()  # noqa: SIM905
)


def whole_line(words: Words) -> Command | None:
    """A single key, or a number as dictation wrote it."""
    line = " ".join(words)
    if hour := re.fullmatch(r"(\d\d?):00", line):
        return Number(int(hour[1]))
    return Number(_DICTATED[line]) if line in _DICTATED else _KEYS.get(line)


def may_be_no_number(words: Words, text: str) -> bool:
    """Dictation gives "For." a capital. "for" may be a line sent too soon, and "5:00" a time."""
    return words[0].endswith(":00") or (words in _FAINT and text.islower())


def expand(words: Words) -> Words:
    """The words with each short form written out."""
    is_chat = _CHATTY.intersection(words) or words[:2] == ("k", "k")
    if is_chat and {"p", "play"}.isdisjoint(words):
        return words  # "k thanks" and "ah well" name no card
    padded = ("", *words, "")
    return tuple(
        part
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        for part in _expand(before, word, after).split()
    )


def _expand(before: str, word: str, after: str) -> str:
    if word == "p":
        return "play"
    if word[0] == "p" and word[1:] in _RANKS:
        return f"play {_RANKS[word[1:]]}"
    if word in _SUITS and before.isdigit():
        return f"of {_SUITS[word]}"
    if word[0] not in _RANKS or (word[1:] and word[1:] not in _SUITS):
        return word
    if word[0] == "a" and not _is_ace(before, word, after):
        return word
    return _RANKS[word[0]] + (f" of {_SUITS[word[1]]}" if word[1:] else "")


def _is_ace(before: str, word: str, after: str) -> bool:
    """Tell an ace from the words "a", "as" and "ah"."""
    if word == "as":
        return after in _AFTER_ACE and (before in _BEFORE_CARD or not (before or after))
    if before == "as":
        return False
    is_total = after.isdecimal() and int(after) > 10
    return after in _AFTER_ACE or is_total or after in ("as", "of", "for", *_SUITS.values())


def near(word: str, known: Iterable[str]) -> list[str]:
    """The known words that are one slip away: a letter added, lost, changed or swapped."""
    return sorted(other for other in known if len(other) >= 3 and _one_slip(word, other))


def _one_slip(a: str, b: str) -> bool:
    if abs(len(a) - len(b)) > 1:
        return False
    same = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if same is None:
        return a != b
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
