"""Brings a recogniser's text to one spelling, whatever its case, punctuation and numerals."""

import re

from voice99.audio.recognisers import UNKNOWN
from voice99.text.numbers import spell

_MINUS_SIGN = re.compile(r"(?<!\w)-(?=\d)")
_PUNCTUATION = re.compile(r"[^\w]+")
_NUMERAL = re.compile(r"(?<!\d)(\d|(?!0)\d{2,3})(?!\d)")  # 0 to 999, with no leading zero
# These sound exactly like numbers, and when said alone they can only mean the number.
_SAME_SOUND = {"to": "two", "too": "two", "for": "four", "fore": "four", "ate": "eight"}


def plain(text: str) -> str:
    """Reduce to lower-case words. A final space is kept, as it shows that the last is whole."""
    text = _MINUS_SIGN.sub(" minus ", text.lower().replace("'", "").replace("+", " plus "))
    return _PUNCTUATION.sub(" ", text).lstrip()


def spelled(text: str) -> str:
    """The standard spelling of an utterance, under which all its spellings are counted."""
    if UNKNOWN in text:
        return text
    words = _NUMERAL.sub(lambda numeral: spell(int(numeral[0])), plain(text)).strip()
    return _SAME_SOUND.get(words, words)
