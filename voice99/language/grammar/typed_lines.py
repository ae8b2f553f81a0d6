"""Reads a line that was typed, or dictated into a text field.

Unlike speech, it can hold single keys, card codes such as `7h`, typos and question marks.
"""

import re
import unicodedata
from string import ascii_lowercase

from voice99.game.cards import RANK_NAMES, SUIT_NAMES
from voice99.language.commands import (
    Aim,
    Ask,
    AskAbout,
    Changes,
    Command,
    Do,
    Number,
    Play,
    Risk,
    WhatIf,
    WhichCard,
    play_in,
    unsure,
)
from voice99.language.grammar.free_text import read_named
from voice99.language.grammar.plays import states_total
from voice99.language.grammar.sentence import known_words, read_sentence
from voice99.language.grammar.words import DECOYS, NEGATIONS, Words
from voice99.language.network import is_a_word

_KEYS: dict[str, Command] = {
    "c": Ask.TOTAL,
    "h": Ask.HAND,
    "t": Ask.TURN,
    "s": Ask.TOKENS,
    "r": Do.REPEAT,
    "y": Do.YES,
    "okay": Do.YES,  # only when typed, because people say it aloud as they start to think
    "n": Do.NO,
}

_DICTATED = {"won": 1, "to": 2, "too": 2, "for": 4, "fore": 4, "ate": 8}  # as a whole line
_FAINT = (("to",), ("too",), ("for",), ("fore",))
_RANKS = {rank.lower(): name for rank, name in RANK_NAMES.items() if rank.isalpha()}
_SUITS = {suit.lower(): name for suit, name in SUIT_NAMES.items()}
# The words around "a" or "as" that show it to be an ace. "" stands for the end of the line.
_AFTER_ACE = frozenset({"", "1", "11", "high", "low", "plus", "minus", "equals", "makes", "do"})
_BEFORE_CARD = frozenset({"p", "play", "the", "my", "no", "help", "explain", "if", "does"})
_CHATTY = frozenset(
    """thanks thank then now okay alright all right fine well so and just yes yeah anyway
    instead good your you it""".split()  # noqa: SIM905
)
_HARMLESS_TYPOS = ("play", "please", "the")  # mending one of these leaves the card in no doubt
_SHORT_MENDS = ("the", "ace", "two", "six", "ten")  # other short words are too like people's names


def read_typed(words: Words, text: str) -> Command | None:
    """What a typed line means. A question mark turns a play into a question about that play."""
    command = _whole_line(words)
    words = _written_out(words)
    command = (
        command
        or read_sentence(words)
        or read_named(text, spoken=False)
        or _with_typo_mended(words)
    )
    if not has_question_mark(text) or (isinstance(command, Number) and states_total(words)):
        return command  # "is it five?" answers a sum
    if words[0] in ("can", "could", "would", "will") and words[1:2] == ("you",):
        return command if "please" in words else unsure(command) or command
    return _as_question(command)


def has_question_mark(text: str) -> bool:
    """Whether the text holds a question mark of any script or width."""
    return any(re.search("QUESTION|INTERROBANG", unicodedata.name(mark, "")) for mark in text)


def _as_question(command: Command | None) -> Command | None:
    if play := play_in(command):
        return WhatIf(play.card, play.value)
    if isinstance(command, Aim):
        at = command.at
        return AskAbout(Ask.DISTANCE, number=at) if isinstance(at, int) else Ask.CARDS
    return command if command and (isinstance(command, Number) or _is_harmless(command)) else None


def _is_harmless(command: Command) -> bool:
    """Whether it can neither play a card, confirm a play, nor pass on the player's own words."""
    is_order = isinstance(command, Changes | Do)
    return (is_order and command.risk is not Risk.CONSENT) or command.risk.harmless


def _with_typo_mended(words: Words) -> Command | None:
    """The meaning with one mistyped word mended, if every way of mending it agrees.

    A mended card needs a yes. No play comes of a word that may be a mistyped "not".
    """
    strange = [
        at
        for at, word in enumerate(words)
        if word.isalpha() and not (word in known_words() or word in DECOYS or is_a_word(word))
    ]
    if len(strange) != 1 or len(words[strange[0]]) < 3:
        return None
    at = strange[0]
    near = _one_typo_from(words[at])
    meanings = {
        word: command
        for word in sorted(near & known_words())
        if len(word) > 3 or word in _SHORT_MENDS
        if (command := read_sentence((*words[:at], word, *words[at + 1 :])))
    }
    could_refuse = near & NEGATIONS
    for word in _HARMLESS_TYPOS:
        if word in meanings and not could_refuse and meanings[word].risk is not Risk.CONSENT:
            return meanings[word]
    mended = {each if _is_harmless(each) else unsure(each) for each in meanings.values()} - {None}
    ranked = {play for play in mended if isinstance(play, Play) and play.card.rank}
    mended = {*ranked} or mended  # "eigth" more likely means the eight than the eighth card
    if len(mended) == 1 and not could_refuse:
        return mended.pop()
    if meanings and all(isinstance(command, Ask) for command in meanings.values()):
        return meanings[max(meanings, key=len)]  # a lost letter is the likeliest typo
    return WhichCard() if words[0] == "play" and at == len(words) - 1 <= 2 else None


def _whole_line(words: Words) -> Command | None:
    """Read a line that is a single key, or a number that dictation wrote as a word or a time."""
    line = " ".join(words)
    if hour := re.fullmatch(r"(\d\d?):00", line):
        return Number(int(hour[1]))
    return Number(_DICTATED[line]) if line in _DICTATED else _KEYS.get(line)


def may_be_no_number(words: Words, text: str) -> bool:
    """Whether a line that reads as a number may have been meant as something else.

    "5:00" may be a time. Dictation writes "For." with a capital, so "for" may be unfinished typing.
    """
    return words[0].endswith(":00") or (words in _FAINT and text.islower())


def _written_out(words: Words) -> Words:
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


def _one_typo_from(word: str) -> set[str]:
    """Every spelling with one letter added, lost or changed, or with two neighbours swapped."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    added = {start + letter + end for start, end in cuts for letter in ascii_lowercase}
    changed = {start + letter + end[1:] for start, end in cuts for letter in ("", *ascii_lowercase)}
    swapped = {start + end[1::-1] + end[2:] for start, end in cuts}
    return (added | changed | swapped) - {word}
