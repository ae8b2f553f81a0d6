"""Matches a recogniser's text against the game's phrases, ignoring case and punctuation."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from voice99.text.numbers import spell

_MINUS_SIGN = re.compile(r"(?<!\w)-(?=\d)")
_PUNCTUATION = re.compile(r"[^\w]+")
_NUMERAL = re.compile(r"(?<!\d)(\d|(?!0)\d{2,3})(?!\d)")  # 0 to 999, with no leading zero
_NUMERALS = tuple(map(str, range(10, 140)))
_OPEN_NUMERAL = re.compile(r"(?<!\d)\d\d?$")
# These sound exactly like numbers, and when said alone they can only mean the number.
_SAME_SOUND = {"to": "two", "too": "two", "for": "four", "fore": "four", "ate": "eight"}


def plain(text: str) -> str:
    """Reduce to lower-case words. A final space is kept, as it shows that the last is whole."""
    text = _MINUS_SIGN.sub(" minus ", text.lower().replace("'", "").replace("+", " plus "))
    return _PUNCTUATION.sub(" ", text).lstrip()


def spelled(text: str) -> str:
    """The standard spelling of an utterance, under which all its spellings are counted."""
    words = _in_words(plain(text)).strip()
    return _SAME_SOUND.get(words, words)


class Phrasebook:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases: list[str] = []
        self.add(phrases)

    def add(self, phrases: Iterable[str]) -> None:
        self._phrases += (_in_words(plain(phrase)).strip() + " " for phrase in phrases)
        self._phrases.sort()

    def holds(self, text: str) -> bool:
        """Whether `text`, as returned by `plain`, is a whole phrase."""
        whole = spelled(text) + " "
        return self._following(whole) == whole

    def continues(self, text: str) -> bool:
        """Whether some phrase begins with `text`, as returned by `plain`."""
        if self._begins(text):
            return True
        # Numbers come digit by digit: "4" may become "45".
        numeral = _OPEN_NUMERAL.search(text)
        longer = (n for n in _NUMERALS if numeral and n.startswith(numeral[0]))
        return any(self._begins(_OPEN_NUMERAL.sub(whole, text)) for whole in longer)

    def _begins(self, text: str) -> bool:
        start = _in_words(text)
        return self._following(start).startswith(start)

    def _following(self, text: str) -> str:
        place = bisect_left(self._phrases, text)
        return self._phrases[place] if place < len(self._phrases) else ""


def _in_words(text: str) -> str:
    return _NUMERAL.sub(lambda numeral: spell(int(numeral[0])), text)
