"""How well each phrase explains the phoneme network's scores: a CTC prefix search.

A beginning's probability is that of the sound starting with those phonemes, and bounds that of
every phrase that goes on from it. So the search follows only the likeliest beginnings, a phoneme
at a time, and all the frames of a step are summed at once.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from voice99.audio.input.recognisers.moonshine.lexicon import Sounds, run_together
from voice99.audio.input.recognisers.moonshine.phoneme_model import Floats

_BEAM = 24
_BEHIND = 1e-5  # a beginning this much less likely than a whole phrase is dropped
_HOPELESS = 1e-14
_NEVER = -700.0  # a log-probability

Doubles = NDArray[np.float64]


class SoundBook:
    """Phrases by their sound. Of two that sound the same, the first is kept."""

    def __init__(self, phrases: Iterable[str], lexicon: Mapping[str, Sounds]) -> None:
        self._lexicon = {word.replace("'", ""): sounds for word, sounds in lexicon.items()}
        self._phrases: dict[Sounds, str] = {}
        for phrase in phrases:
            if sounds := self.sounds(phrase):
                self._phrases.setdefault(sounds, phrase)
        self._sorted = sorted(self._phrases)

    def sounds(self, text: str) -> Sounds | None:
        """None if a word is not in the lexicon."""
        try:
            return run_together([self._lexicon[word] for word in text.replace("'", "").split()])
        except KeyError:
            return None

    def phrase(self, sounds: Sounds | None) -> str | None:
        return self._phrases.get(sounds or b"")

    def begins(self, sounds: Sounds) -> bool:
        place = bisect_left(self._sorted, sounds)
        return place < len(self._sorted) and self._sorted[place].startswith(sounds)


class _Beginnings:
    """For each beginning and each count of frames, its log-probability of being just complete."""

    def __init__(
        self, scores: Doubles, sounds: list[Sounds], sounding: Doubles, resting: Doubles
    ) -> None:
        self._scores, self.sounds = scores, sounds
        self._resting = resting  # with nothing new in the last frame
        self._either = np.logaddexp(sounding, resting)

    @classmethod
    def empty(cls, scores: Floats) -> "_Beginnings":
        doubles = scores.astype(np.float64)
        resting = np.concatenate([[0.0], np.cumsum(doubles[:, 0])])[None]
        return cls(doubles, [b""], np.full_like(resting, _NEVER), resting)

    @property
    def as_wholes(self) -> list[float]:
        """The log-probability that the sound holds each one, and no more."""
        wholes: list[float] = self._either[:, -1].tolist()
        return wholes

    def likeliest_next(self, least: float) -> Iterator[tuple[int, int]]:
        """Each beginning's row with a phoneme that may follow it, the likeliest first."""
        chances = np.exp(self._either[:, :-1]) @ np.exp(self._scores[:, 1:])
        order = np.argsort(-chances, axis=None)[: np.count_nonzero(chances > least)]
        rows, phonemes = np.divmod(order, chances.shape[1])
        return zip(rows.tolist(), (phonemes + 1).tolist(), strict=True)

    def extended(self, steps: list[tuple[int, int]]) -> "_Beginnings":
        rows, phonemes = (list(column) for column in zip(*steps, strict=True))
        sounds = [self.sounds[row] + bytes([phoneme]) for row, phoneme in steps]
        # The same phoneme twice needs a rest between.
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
                found[phrase] = score


def score_of(sounds: Sounds, scores: Floats) -> float:
    """The log-probability of exactly these phonemes."""
    beam = _Beginnings.empty(scores)
    for phoneme in sounds:
        beam = beam.extended([(0, phoneme)])
    return beam.as_wholes[0]


def likeliest_sounds(scores: Floats) -> Sounds:
    """The phonemes as they were heard, whether or not they make a word."""
    best = scores.argmax(axis=1)
    return bytes(best[(best > 0) & (best != np.append(0, best[:-1]))].tolist())


def _held(entering: Doubles, staying: Doubles) -> Doubles:
    """Solves held[t + 1] = (held[t] + entering[t]) * staying[t] for all t, in logarithms."""
    stayed = np.cumsum(staying, axis=1)
    held = stayed + np.logaddexp.accumulate(entering[:, :-1] - stayed + staying, axis=1)
    return np.hstack([np.full((len(held), 1), _NEVER), held])
