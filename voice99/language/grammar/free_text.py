"""Commands that end in the player's own words: chat, names, devices and room codes.

They are read from the text and not from its words, so that spelling and capitals are kept.
"""

import re

from voice99.language.commands import Adjust, Arrange, Chat, Command, Join, Remove
from voice99.language.grammar.words import NO_NAME, split
from voice99.table import room_codes
from voice99.text.numbers import read_number

_LONGEST_SPOKEN = 4  # words in a name or a code. Anything longer is taken to be a sentence
_LONGEST_TYPED = 12

_CHAT = r"(?is)\s*chat(?:[:,]\s*|\s+|$)(.*)"
_POLITELY = r"(?is)\s*(?:(?:please|okay|ok|can you|let's|i want to)[,\s]+)*"
_DEVICE = r"(?:(?:use|set|change|switch)(?: to)?(?: the)? )?(voice|microphone|mic|speaker)(?: to)?"
_NAME = r"my name is|my name's|(?:set|change) (?:my )?name to"
_INTRODUCTION = rf"(?:(?:yes|no|hi|hello)[,!.]? )?(?:i am|i.?m|it is|it.?s|this is|{_NAME})"
_AFTERTHOUGHT = r"(?i),? (?:please|(?:and )?(?:i am|i\Wm) \w+(?: years old)?)$"
_PLAYERS = r"(?:the )?players(?: are)?|(?:our |the )?names are"
_JOIN = r"join(?: (?:a |the )?(?:room|game)\b)?(?: code\b)?"
_REMOVE = r"(?:remove|kick out|kick)(?: player\b)?(?: number\b)?"


def read_chat(text: str) -> Chat | None:
    found = re.fullmatch(_CHAT, text)
    return Chat(found[1].strip()) if found else None


def read_named(text: str, *, spoken: bool) -> Command | None:
    """Read a command that names a voice, a device, a person or a room."""
    text = " ".join(text.split())
    longest = _LONGEST_SPOKEN if spoken else _LONGEST_TYPED
    if link := next(filter(room_codes.read_link, text.split()), None):
        return Join(link)
    if found := _after(_DEVICE, text, _LONGEST_TYPED):
        setting, name = found[1].lower(), _tidy(found[2])
        value = "" if name.lower() == "default" else name
        return Adjust("microphone" if setting == "mic" else setting, value=value)
    if found := _after(_NAME, text, longest):
        return Adjust("name", value=_tidy(found[1]))
    if not spoken and (found := _after(_PLAYERS, text, longest)):
        return Arrange(names=names_in(found[1]))
    # Only the capital tells "play with Sam" from "play with jokers" and "call me later".
    if (found := _after("(call me|we are|play with)", text, longest)) and not spoken:
        opening, names = found[1].lower(), names_in(found[2])
        if not all(name[0].isupper() for name in names):
            return None
        if opening == "call me":
            return Adjust("name", value=_tidy(found[2]))
        return Arrange(people=len(names) + 1 if opening == "play with" else None, names=names)
    if found := re.fullmatch(rf"{_POLITELY}{_JOIN}\b(.*)", text):
        code = re.findall(r"[^\W_]+", _tidy(found[1]).lower())
        is_a_code = len(code) <= _LONGEST_SPOKEN and NO_NAME.isdisjoint(code)
        return Join(" ".join(code)) if is_a_code else None
    if room_codes.is_code(bare := room_codes.tidy(text)):
        return Join(bare)  # a code alone is enough, because "join" is often misheard
    if found := _after(_REMOVE, text, longest):
        name = _tidy(found[1])
        return None if name.islower() and name.count(" ") > 1 else Remove(_player(name))
    return None


def introduced_as(text: str) -> str:
    """The name in a sentence such as "I am Cy". Empty if it is no such sentence."""
    found = _after(_INTRODUCTION, text, _LONGEST_SPOKEN)
    return _tidy(found[1]) if found else ""


def names_in(text: str) -> tuple[str, ...]:
    """The names in a list such as "Ann, Bob and Cy". Empty if the text is a sentence."""
    parts = re.split(r"(?i),|&|\band\b", introduced_as(text) or text)
    names = tuple(filter(None, map(_tidy, parts)))
    return names if NO_NAME.isdisjoint(" ".join(names).split()) else ()


def _after(opening: str, text: str, longest: int) -> re.Match[str] | None:
    """Match `opening` and then a name of at most `longest` words, which is the last group."""
    found = re.fullmatch(rf"{_POLITELY}(?:{opening})[:,]? (.*\w.*)", text)
    name = _tidy(found.groups()[-1]).split() if found else []
    return found if len(name) <= longest and NO_NAME.isdisjoint(name) else None


def _tidy(name: str) -> str:
    return re.sub(_AFTERTHOUGHT, "", name.strip(' .!?"'))


def _player(name: str) -> str:
    """The name as it is, or in digits if it is a player's number."""
    words = split(name)
    return next((str(number) for end, number in read_number(words, 0) if end == len(words)), name)
