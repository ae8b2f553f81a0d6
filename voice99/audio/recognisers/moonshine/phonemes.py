"""Recognition by sound: a small network turns the encoder's frames into phonemes, and a search
finds the phrases that those could spell. `training` makes the weights and the lexicon.

The search is a CTC prefix search. The probability that the sound begins with some phonemes bounds
that of every phrase with that beginning. So it follows only the likeliest beginnings, one phoneme
at a time, and sums over all frames at once in each step.
"""

import re
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers.moonshine.decoder import Frames
from voice99.paths import bundled

_VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"
_CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
PHONEMES = ("", *_VOWELS.split(), *_CONSONANTS.split())  # the first is CTC's blank: no new phoneme

Sounds = bytes  # each byte is an index into `PHONEMES`
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

_PLACES = {name: place for place, name in enumerate(PHONEMES)}
_DOUBLED = re.compile(rb"([\x%02x-\xff])\1" % (len(_VOWELS.split()) + 1))

FORMAT = 1
WEIGHTS, LEXICON = "ear.npz", "lexicon.txt"
STAGES = ("alone", "pooled")  # without the decoder's opinion, and with it
DILATIONS = (1, 2, 4, 1, 2)  # of the network's convolutions, which are each three frames wide
_READING_ERRORS = OSError, EOFError, KeyError, TypeError, ValueError, BadZipFile, zlib.error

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


class PhonemeModel(Struct, frozen=True):
    network: dict[str, Floats]
    pooling: dict[str, dict[str, float]]  # for each of `STAGES`, the weight of each clue
    lexicon: dict[str, Sounds]

    def save(self, file: Path) -> None:
        arrays = {f"network/{name}": each.astype(np.float16) for name, each in self.network.items()}
        for stage, weights in self.pooling.items():
            arrays |= {f"{stage}/{clue}": np.array(weight) for clue, weight in weights.items()}
        np.savez_compressed(file, allow_pickle=False, format=np.array(FORMAT), **arrays)


def load(needed: Iterable[str] = ()) -> PhonemeModel:
    """Read the weights and the lexicon. A lexicon that lacks a `needed` word has been cut short."""
    folder = bundled("models")
    file = folder / WEIGHTS
    try:
        with np.load(file) as archive:
            if archive["format"] != FORMAT:
                raise ValueError(archive["format"])
            parts: dict[str, dict[str, Floats]] = {"network": {}} | {stage: {} for stage in STAGES}
            for key in archive.keys() - {"format"}:
                part, name = key.split("/")
                parts[part][name] = archive[key].astype(np.float32)
        file = folder / LEXICON
        lexicon = read_lexicon(file)
        if not lexicon.keys() >= set(needed):
            raise EOFError
    except _READING_ERRORS as error:
        fault = "missing" if isinstance(error, FileNotFoundError) else "damaged"
        raise UnusableError(f"the game's file {file.name} is {fault}") from None
    pooling = {stage: {clue: float(w) for clue, w in parts[stage].items()} for stage in STAGES}
    return PhonemeModel(parts["network"], pooling, lexicon)


def phoneme_scores(weights: Mapping[str, Floats], frames: Frames) -> Floats:
    """For each frame, the log-probability of each of `PHONEMES`."""

    def layer(name: str, rows: Floats) -> Floats:
        return rows @ weights[name] + weights[f"{name} bias"]

    hidden = layer("first", _normalised(frames))
    for number, step in enumerate(DILATIONS):
        rows = np.pad(_normalised(hidden), ((step, step), (0, 0)))
        window = np.hstack([rows[: -2 * step], rows[step:-step], rows[2 * step :]])
        hidden = hidden + np.maximum(layer(f"convolution {number}", window), 0)
    scores = layer("last", _normalised(hidden))
    scores -= np.logaddexp.reduce(scores, axis=1, keepdims=True)
    return scores


def _normalised(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    scaled: Floats = centred / np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5)
    return scaled


class SoundBook:
    """Looks phrases up by their sound. Of two that sound the same, the first is kept."""

    def __init__(self, phrases: Iterable[str], lexicon: Mapping[str, Sounds]) -> None:
        self._lexicon = {word.replace("'", ""): sounds for word, sounds in lexicon.items()}
        self._phrases: dict[Sounds, str] = {}
        self.add(phrases)

    def add(self, phrases: Iterable[str]) -> None:
        for phrase in phrases:
            if sounds := self.sounds(phrase):
                self._phrases.setdefault(sounds, phrase)
        self._sorted = sorted(self._phrases)

    def sounds(self, text: str) -> Sounds | None:
        """The phonemes of `text`, or None if one of its words is not in the lexicon."""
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
