"""Finds where each word of a transcript lies in its recording, so that words can be cut out."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import pocketsphinx

from training.pronouncing import cmudict
from voice99.audio.samples import RATE, Samples, to_pcm

# These words are rarely recorded alone, so they are cut out of longer ones. For example,
# "face" holds an "ace" and "looking" a "king".
_RARE = ("ace", "jack", "king", "queen", "ten", "play", "yes", "eight", "oops", "undo")
# Only these words keep the pronunciation that was heard. Others get their usual one.
_SAID_TWO_WAYS = ("a", "to", "for", "read", "live", "lives", "use", "close")
_STEP = RATE // 100


@dataclass(frozen=True, slots=True)
class Span:
    word: str
    start: int  # in samples
    end: int


@dataclass(frozen=True, slots=True)
class Alignment:
    words: list[Span]
    inner: list[Span]  # the rare words that lie within others


def align(samples: Samples, transcript: str) -> Alignment | None:
    """Returns None if a word is unknown, or the recording does not fit its transcript."""
    said, decoder = transcript.split(), _decoder()
    if not said or not all(word in cmudict() for word in said):
        return None
    decoder.set_align_text(transcript)
    _decode(samples)
    words = [
        Span(_label(found.word), found.start_frame * _STEP, (found.end_frame + 1) * _STEP)
        for found in decoder.seg() or ()
        if found.word[0].isalpha()
    ]
    if len(words) != len(said):
        return None
    hiding = any(_holds(word, rare) for word in said for rare in _RARE)
    return Alignment(words, _inner_words(samples) if hiding else [])


def _holds(word: str, rare: str) -> bool:
    return word != rare and f" {cmudict()[rare]} " in f" {cmudict()[word]} "


def _inner_words(samples: Samples) -> list[Span]:
    try:
        _decoder().set_alignment()
        _decode(samples)
    except RuntimeError:
        return []
    found = []
    for word in _decoder().get_alignment():
        phones = [(phone.name, phone.start, phone.start + phone.duration) for phone in word]
        for rare in _RARE:
            wanted = cmudict()[rare].split()
            for at in range(len(phones)):
                piece = phones[at : at + len(wanted)]
                if [name for name, _, _ in piece] == wanted and len(phones) > len(wanted):
                    found.append(Span(rare, piece[0][1] * _STEP, piece[-1][2] * _STEP))
    return found


def _label(variant: str) -> str:
    word = re.sub(r"\(\d+\)", "", variant)
    return variant if word in _SAID_TWO_WAYS else word


def _decode(samples: Samples) -> None:
    decoder = _decoder()
    decoder.start_utt()
    decoder.process_raw(to_pcm(samples), full_utt=True)
    decoder.end_utt()


@cache
def _decoder() -> Any:
    return pocketsphinx.Decoder(
        lm=None, bestpath=False, loglevel="FATAL", beam=1e-80, wbeam=1e-60, pbeam=1e-80
    )
