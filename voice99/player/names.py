"""Which names players may have, and when two names count as the same.

A name is read out among the game's own words. So a listener must not be able to mistake it for
the game speaking, or for another player.
"""

import functools
import re
import unicodedata
from collections.abc import Callable

from voice99.text.numbers import spell
from voice99.text.printable import tidy

LONGEST_NAME = 24
NAME_RULE = (
    f"A name has 1 to {LONGEST_NAME} letters, digits and spaces, in one alphabet, and must not"
    " sound like a sentence, a card, a number or the game itself."
)

_PUNCTUATION = " .'\u2019-_\u00b7\u30fb"
# A full stop is allowed only in these abbreviations, since any other would end a sentence.
_ABBREVIATION = re.compile(r"\b(?:[^\W\d]|jr|sr|st|dr|mr|mrs|ms|prof)\.", re.IGNORECASE)
# The game's sentences begin with these words, so a name may not.
_OPENINGS = "you ewe warning round time connection room server sent nobody everyone"
_GAME_WORDS = "your turn total token tokens bot says plays played wins loses left joined leader"
_CARD_WORDS = "ace jack queen king clubs diamonds hearts spades plus minus hundred"
# Japanese, Korean and Chinese names mix these with each other and with Latin initials.
_MIXABLE = {"COMMON", "INHERITED", "HAN", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO"}
_SAME_SHAPE = str.maketrans("i10", "llo")
# Each pair is a spelling, and what it sounds like. They are applied in this order.
_SAME_SOUND: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\d", lambda digit: spell(int(digit[0]))),
    (r"ph", "f"),
    (r"(?<=[aeiou])h(?![aeiouy])|(?<=(nn|ll|tt))e\b", ""),
    (r"c(?![eiyh])|q", "k"),
    (r"(?:ie|ey|y)\b|y", "i"),
    (r"[\W_]", ""),
    (r"(.)\1+", r"\1"),
)


def tidy_name(text: str) -> str | None:
    """`text` without control characters or stray spaces, or None if it breaks `NAME_RULE`."""
    return None if fault_of(text) else tidy(text)


def fault_of(text: str) -> str:
    """How `text` breaks `NAME_RULE`, in words that follow "because". Empty if it keeps the rule."""
    name = tidy(text)
    if len(name) > LONGEST_NAME:
        return f"it has more than {LONGEST_NAME} letters"
    words = _words(name)
    if not words or not all(map(fits_in_a_name, name)) or "." in _ABBREVIATION.sub("", name):
        return "a name is made of letters, digits and spaces"
    if _speaks_for_the_game(words):
        return "it sounds like a card, a number or the game's own words"
    return "it mixes alphabets" if any(map(_mixes_scripts, words)) else ""


def player_key(name: str) -> str:
    """What a player's files are stored under. It is the same for "Zoë" and " ZOË "."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def fits_in_a_name(letter: str) -> bool:
    blank = "FILLER" in unicodedata.name(letter, "")  # these are blank, yet count as letters
    return letter in _PUNCTUATION or (unicodedata.category(letter)[0] in "LMN" and not blank)


def alike(one: str, other: str) -> bool:
    """Whether two names look the same or sound the same."""
    return _look(one) == _look(other) or _sound(one) == _sound(other)


def as_said(name: str) -> str:
    """The name as a recogniser would write it: "zoe" for "Zoë"."""
    from anyascii import anyascii

    return " ".join(_words(anyascii(name))).lower()


def _words(name: str) -> list[str]:
    """The words of `name`, without accents, and with wide or ornamental letters made plain."""
    letters = unicodedata.normalize("NFKD", name)
    bare = "".join(each for each in letters if unicodedata.category(each)[0] != "M")
    return re.findall(r"[^\W_]+", bare)


def _speaks_for_the_game(words: list[str]) -> bool:
    """Whether the name could be heard as a card, a number or one of the game's sentences."""
    looks = [_look(word) for word in words]
    card_words = _looks(" ".join([_CARD_WORDS, *map(spell, range(100))]))
    cards = sum(look in card_words for look in looks)
    if cards > 1 or (cards and looks != ["jack"] and not any(map(str.isalpha, words[1:]))):
        return True
    opens = words[0].isnumeric() or looks[0] in _looks(_OPENINGS)
    return opens or not _looks(_GAME_WORDS).isdisjoint(looks)


def _mixes_scripts(word: str) -> bool:
    if word.isascii():
        return False
    from confusable_homoglyphs.categories import unique_aliases  # slow to load

    return len(unique_aliases(word) - _MIXABLE) > 1


@functools.cache
def _looks(words: str) -> frozenset[str]:
    return frozenset(map(_look, words.split()))


@functools.lru_cache(maxsize=1024)
def _look(name: str) -> str:
    """A form of `name` that is the same for all names that look alike."""
    return "".join(map(_latin_twin, "".join(_words(name)))).casefold().translate(_SAME_SHAPE)


def _latin_twin(letter: str) -> str:
    if letter.isascii():
        return letter
    from confusable_homoglyphs.confusables import is_confusable  # slow to load

    twins = (twin["c"] for found in is_confusable(letter) or () for twin in found["homoglyphs"])
    return next(filter(str.isascii, twins), letter)


@functools.lru_cache(maxsize=1024)
def _sound(name: str) -> str:
    """A form of `name` that is the same for all names that sound alike.

    Soundex and similar codes are too coarse for this: they would take Tim for Tom.
    """
    sound = as_said(name)
    for spelling, heard in _SAME_SOUND:
        sound = re.sub(spelling, heard, sound)
    return sound
