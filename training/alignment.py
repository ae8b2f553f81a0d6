"""Finds where each word and phoneme of a transcript lies in its recording, to cut them out."""

import re
from functools import cache
from typing import Any

import pocketsphinx

from training.clips import Word
from training.pronouncing import cmudict, pronounce
from voice99.audio.recognisers.moonshine.phonemes import PHONEMES
from voice99.audio.samples import RATE, Samples, to_pcm

# Only these words keep the pronunciation that was heard. Others get their usual one.
_SAID_TWO_WAYS = ("a", "to", "for", "read", "live", "lives", "use", "close")
_STEP = RATE // 100


def align(samples: Samples, transcript: str) -> list[Word]:
    """Returns no words if one is unknown, or the recording does not fit its transcript."""
    said, decoder = transcript.split(), _decoder()
    if not said or not all(word in cmudict() for word in said):
        return []
    decoder.set_align_text(transcript)
    _decode(samples)
    spans = [
        (_label(found.word), found.start_frame * _STEP, (found.end_frame + 1) * _STEP)
        for found in decoder.seg() or ()
        if found.word[0].isalpha()
    ]
    if len(spans) != len(said):
        return []
    return [
        Word(text, pronounce([text]), start, end, phones)
        for (text, start, end), phones in zip(spans, _phones(samples, len(said)), strict=True)
    ]


def _phones(samples: Samples, words: int) -> list[tuple[tuple[int, int, int], ...]]:
    """The phonemes of each word that was just aligned. This second pass sometimes fails."""
    try:
        _decoder().set_alignment()
        _decode(samples)
    except RuntimeError:
        return [()] * words
    return [
        tuple(
            (PHONEMES.index(each.name), each.start * _STEP, (each.start + each.duration) * _STEP)
            for each in word
        )
        for word in _decoder().get_alignment()
        if word.name[0].isalpha()
    ]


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
