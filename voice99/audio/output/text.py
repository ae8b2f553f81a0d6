"""Prepares text for a voice: removes markup, cuts it into pieces, and estimates its timing."""

import re
import textwrap
import unicodedata

from voice99.text.printable import tidy

# SSML, SAPI, espeak, Piper, macOS and Eloquence each open a command with one of these.
_MARKUP = re.compile(r"[<>\[\]{}\\`]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][\"”])\s+")
_CLAUSE_END = re.compile(r"(?<=[,;:])\s+")
_SHORTEST_CLAUSE = 20  # characters; a shorter one sounds choppy by itself
_LONGEST_PIECE = 160
_LETTERS_A_WORD = 4.0
_LETTERS_A_DIGIT = 6

READER_START = 0.2  # seconds from giving text to a screen reader until it can be heard
READER_DOUBT = 1.25  # a reader may talk for this many times as long as estimated


def plain(text: str) -> str:
    """`text` with nothing that a speech engine could take for a command."""
    return tidy(_MARKUP.sub(" ", text))


def pieces(text: str) -> list[str]:
    """Split into sentences and long clauses, which render quickly and are often said again."""
    found = []
    for sentence in _SENTENCE_END.split(plain(text)):
        for clause in _clauses(sentence):
            found += textwrap.wrap(clause, _LONGEST_PIECE)
    return [piece for piece in found if _is_speakable(piece)]


def pause_after(piece: str, rate: int) -> float:
    """Seconds of silence before the next piece, at `rate` words a minute."""
    mark = piece.rstrip('"”')[-1:]
    words = 0.8 if mark in ".!?" else 0.4 if mark in ",;:" else 0.1
    return words * 60 / rate


def seconds_to_say(text: str, rate: int) -> float:
    """Estimate how long a screen reader will take to say `text`, erring on the long side."""
    letters = sum(_LETTERS_A_DIGIT if c.isdigit() else c.isalpha() for c in text)
    pauses = sum(text.count(mark) for mark in ".!?,;:")
    return (letters / _LETTERS_A_WORD + pauses) * 60 / rate


def _clauses(sentence: str) -> list[str]:
    clauses = [""]
    for part in _CLAUSE_END.split(sentence):
        if min(len(clauses[-1]), len(part)) >= _SHORTEST_CLAUSE:
            clauses.append(part)
        else:
            clauses[-1] = f"{clauses[-1]} {part}".lstrip()
    return clauses


def _is_speakable(piece: str) -> bool:
    return any(c.isalnum() or unicodedata.category(c) == "So" for c in piece)
