"""Pronunciations, and a search for the phrases that the ear's phonemes could spell.

The search is a CTC prefix search. The probability that the sound begins with some phonemes bounds
that of every phrase with that beginning. So it follows only the likeliest beginnings, one phoneme
at a time, and sums over all frames at once in each step.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"
_CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
PHONEMES = ("", *_VOWELS.split(), *_CONSONANTS.split())  # the first is CTC's blank: no new phoneme

VOWELS = range(1, len(_VOWELS.split()) + 1)

Sounds = bytes  # each byte is an index into `PHONEMES`
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

_PLACES = {name: place for place, name in enumerate(PHONEMES)}
_DOUBLED = re.compile(rb"([\x%02x-\xff])\1" % VOWELS.stop)

# The sounds that these letters may have in a name. Any other letter is the phoneme of that name.
_SPELLINGS = dict(
    entry.strip().split(" ", 1)
    for entry in """a AH|AA|AE|EY, e EH|IY|AH|EY|, i IY|IH|AY|AH, o OW|AA|AH|AO, u UW|AH|Y UW|UH,
    y IY|Y|IH|AY, ai EY|AY, au AO|AW, ay EY|AY, ee IY, ei EY|AY|IY, ey IY|EY, ie IY|AY|IY EH,
    oo UW|UH, ou UW|AW, ar AA R|EH R|ER, er ER|EH R, ir ER|IH R, or AO R|ER, ur ER|UH R,
    c K|S, ch CH|K|SH, ck K, g G|JH, h HH|, j JH|Y|HH, ng NG|NG G|N JH, ph F, q K, qu K W|K,
    s S|Z, sh SH, th TH|T|DH, x K S|Z""".split(",")  # noqa: SIM905
)
_PIECE = re.compile("|".join([*sorted(_SPELLINGS, key=len, reverse=True), "[a-z]"]))
_MOST_WAYS = 400  # of saying one phrase

_BEAM = 24
_BEHIND = 1e-5  # a beginning this much less likely than a whole phrase is dropped
_HOPELESS = 1e-14
_NEVER = -700.0  # the log-probability that stands for impossible


def sounds_of(phonemes: str) -> Sounds:
    return bytes(_PLACES[name] for name in phonemes.split())


def run_together(words: Iterable[Sounds]) -> Sounds:
    """Join words. A consonant that ends one and begins the next is said once, as in "ten no"."""
    return _DOUBLED.sub(rb"\1", b"".join(words))


def read_lexicon(file: Path) -> dict[str, Sounds]:
    """Each line is a word and then its phonemes. Raises `KeyError` for an unknown phoneme."""
    lines = (line.partition(" ") for line in file.read_text("utf-8-sig").splitlines())
    return {word: sounds_of(rest) for word, _, rest in lines if rest and word != "#"}


class SoundBook:
    """Looks phrases up by their sound. Of two that sound the same, the first is kept."""

    def __init__(self, phrases: Iterable[str], lexicon: Mapping[str, Sounds]) -> None:
        self._lexicon = {word.replace("'", ""): [sounds] for word, sounds in lexicon.items()}
        self._phrases: dict[Sounds, str] = {}
        self.add(phrases)

    def add(self, phrases: Iterable[str]) -> None:
        for phrase in phrases:
            for sounds in self.ways_to_say(phrase):
                self._phrases.setdefault(sounds, phrase)
        self._sorted = sorted(self._phrases)

    def ways_to_say(self, text: str) -> Iterator[Sounds]:
        words = (self._lexicon.get(w) or _guessed(w) for w in text.replace("'", "").split())
        return filter(None, map(run_together, islice(product(*words), _MOST_WAYS)))

    def phrase(self, sounds: Sounds) -> str | None:
        return self._phrases.get(sounds)

    def begins(self, sounds: Sounds) -> bool:
        place = bisect_left(self._sorted, sounds)
        return place < len(self._sorted) and self._sorted[place].startswith(sounds)


def _guessed(name: str) -> list[Sounds]:
    """The ways in which a word that the lexicon lacks might be said, going by its spelling."""
    pieces = _PIECE.findall(re.sub(r"([^aeiou])\1", r"\1", name))
    ways = [map(sounds_of, _SPELLINGS.get(each, each.upper()).split("|")) for each in pieces]
    return [b"".join(sounds) for sounds in islice(product(*ways), _MOST_WAYS)]


class _Beginnings:
    """The beam: for each beginning and each n, the log-probability that n frames spell it."""

    def __init__(
        self, scores: Doubles, sounds: list[Sounds], sounding: Doubles, resting: Doubles
    ) -> None:
        self._scores, self.sounds = scores, sounds
        self._resting = resting  # the part in which the last of those frames is a blank
        self._either = np.logaddexp(sounding, resting)
        self.as_wholes: list[float] = self._either[:, -1].tolist()  # with n at the last frame

    @classmethod
    def empty(cls, scores: Floats) -> "_Beginnings":
        doubles = scores.astype(np.float64)
        resting = np.concatenate([[0.0], np.cumsum(doubles[:, 0])])[None]
        return cls(doubles, [b""], np.full_like(resting, _NEVER), resting)

    def likeliest_next(self, least: float) -> Iterator[tuple[int, int]]:
        """Each beginning's row with a phoneme that may follow it, the likeliest first."""
        chances = np.exp(self._either[:, :-1]) @ np.exp(self._scores[:, 1:])
        order = np.argsort(-chances, axis=None)[: np.count_nonzero(chances > least)]
        rows, phonemes = np.divmod(order, chances.shape[1])
        return zip(rows.tolist(), (phonemes + 1).tolist(), strict=True)

    def extended(self, steps: list[tuple[int, int]]) -> "_Beginnings":
        rows, phonemes = (list(column) for column in zip(*steps, strict=True))
        sounds = [self.sounds[row] + bytes([phoneme]) for row, phoneme in steps]
        # A phoneme can only be repeated after a blank.
        repeats = np.array([each[-1:] == each[-2:-1] for each in sounds])[:, None]
        before = np.where(repeats, self._resting[rows], self._either[rows])
        sounding = _held(before, self._scores[:, phonemes].T)
        return _Beginnings(
            self._scores, sounds, sounding, _held(sounding, self._scores[None, :, 0])
        )


def search(book: SoundBook, scores: Floats) -> dict[str, float]:
    """The log-probability of each phrase that was found, and under "" that of no words at all."""
    beam = _Beginnings.empty(scores)
    found = {"": beam.as_wholes[0]}
    while True:
        least = max(_HOPELESS, _BEHIND * np.exp(max(found.values())))
        allowed = (
            (row, phoneme)
            for row, phoneme in beam.likeliest_next(least)
            if book.begins(beam.sounds[row] + bytes([phoneme]))
        )
        if not (steps := list(islice(allowed, _BEAM))):
            return found
        beam = beam.extended(steps)
        for sounds, score in zip(beam.sounds, beam.as_wholes, strict=True):
            if phrase := book.phrase(sounds):
                found[phrase] = float(np.logaddexp(found.get(phrase, _NEVER), score))


def _held(entering: Doubles, staying: Doubles) -> Doubles:
    """Solves held[t + 1] = (held[t] + entering[t]) * staying[t] for all t, in logarithms."""
    stayed = np.cumsum(staying, axis=1)
    held = stayed + np.logaddexp.accumulate(entering[:, :-1] - stayed + staying, axis=1)
    return np.hstack([np.full((len(held), 1), _NEVER), held])
