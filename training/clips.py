"""What the network learns from: pieces of sound, and what is said in them."""

from dataclasses import dataclass
from typing import NamedTuple

from voice99.audio.recognisers.moonshine.phonemes import Sounds, run_together
from voice99.audio.samples import RATE, Samples


@dataclass(frozen=True, slots=True)
class Clip:
    samples: Samples
    sounds: Sounds  # empty for a noise
    speaker: str
    child: bool = False


class Word(NamedTuple):
    text: str
    sounds: Sounds  # its usual pronunciation
    start: int  # in samples
    end: int
    phones: tuple[tuple[int, int, int], ...]  # each phoneme as it was said, with its start and end


@dataclass(frozen=True, slots=True)
class Sentence:
    samples: Samples
    speaker: str
    child: bool
    words: list[Word]

    def cut(self, words: list[Word], before: float = 0.0, after: float = 0.0) -> Clip:
        """A clip of these words, with `before` and `after` seconds of sound around them."""
        start = max(0, words[0].start - round(before * RATE))
        samples = self.samples[start : words[-1].end + round(after * RATE)]
        return Clip(samples, run_together(word.sounds for word in words), self.speaker, self.child)


@dataclass(frozen=True, slots=True)
class Corpus:
    sentences: list[Sentence]
    words: list[Clip]  # said alone
    synthetic: list[Clip]
    noises: list[Clip]
    rooms: list[Samples]  # impulse responses
    unsaid: frozenset[Sounds] = frozenset()  # words that must not be spliced
