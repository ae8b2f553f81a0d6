"""The mix of clips that the network learns from, varied and run through Moonshine's encoder."""

import pickle
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from training import corpus, synthetic
from training.alignment import Span
from training.augment import Surroundings, vary
from training.clips import Clip
from voice99.audio.recognisers.moonshine.phonemes import Sounds
from voice99.audio.recordings import Split, read, split_of
from voice99.text.numbers import NUMBER_WORDS

BATCH = 2000  # examples in one file, about 45 minutes of sound
GAME_WORDS = (NUMBER_WORDS - {"a"}) | {"ace", "jack", "queen", "king", "yes", "no", "play"}


@dataclass(frozen=True, slots=True)
class Example:
    frames: NDArray[np.float16]
    sounds: Sounds


class Mix:
    """Draws random clips from the speakers of one `Split`."""

    def __init__(self, data: Path, work: Path, part: Split) -> None:
        def own(speaker: str) -> bool:
            return split_of(speaker) is part

        self.sentences = [each for each in corpus.sentences(data, work) if own(each.speaker)]
        self.words = [clip for clip in corpus.single_words(data) if own(clip.speaker)]
        self._noises = [clip for clip in corpus.noises(data) if own(clip.speaker)]
        self.around = Surroundings(
            # One room is kept back, to measure with.
            rooms=[read(file) for file in sorted(data.glob("rooms/*"))[:-1]],
            noises=[clip.samples for clip in self._noises],
            voices=[each.cut(each.alignment.words).samples for each in self.sentences],
        )
        self._by_word = defaultdict(list)
        for clip in self.words:
            self._by_word[clip.words].append(clip)
        self._single = [word for word, clips in self._by_word.items() for _ in _share(clips)]
        self._spans: dict[tuple[str, bool], list[tuple[corpus.Sentence, Span]]] = defaultdict(list)
        for sentence in self.sentences:
            for span in sentence.alignment.words + sentence.alignment.inner:
                if span.word in GAME_WORDS or span in sentence.alignment.inner:
                    self._spans[span.word, sentence.child].append((sentence, span))
        self._cut = [key for key, spans in self._spans.items() for _ in _share(spans)]
        self._numbers = [
            (sentence, words[at : at + 2])
            for sentence in self.sentences
            for words in [sentence.alignment.words]
            for at, span in enumerate(words[:-1])
            if span.word.endswith("ty") and {span.word, words[at + 1].word} <= GAME_WORDS
        ]

    def real(self, chance: random.Random) -> Clip:
        kinds: dict[Callable[[random.Random], Clip], int] = {
            self.single_word: 23,
            self.game_word: 18,
            self.total: 3,
            self.few_words: 20,
            self.many_words: 9,
            self.noise: 2,
        }
        return chance.choices(list(kinds), list(kinds.values()))[0](chance)

    def noise(self, chance: random.Random) -> Clip:
        return chance.choice(self._noises)

    def single_word(self, chance: random.Random) -> Clip:
        return chance.choice(self._by_word[chance.choice(self._single)])

    def game_word(self, chance: random.Random) -> Clip:
        sentence, span = chance.choice(self._spans[chance.choice(self._cut)])
        return _loosely(sentence, [span], chance)

    def total(self, chance: random.Random) -> Clip:
        return _loosely(*chance.choice(self._numbers), chance)

    def few_words(self, chance: random.Random) -> Clip:
        return self._run_of(chance.choice((1, 1, 1, 2, 2, 3)), chance)

    def some_words(self, chance: random.Random) -> Clip:
        return self._run_of(chance.randint(3, 5), chance)

    def many_words(self, chance: random.Random) -> Clip:
        return self._run_of(chance.randint(4, 8), chance)

    def _run_of(self, count: int, chance: random.Random) -> Clip:
        sentence = chance.choice(self.sentences)
        words = sentence.alignment.words
        start = chance.randrange(max(1, len(words) - count + 1))
        return _loosely(sentence, words[start : start + count], chance)


def _share(clips: Sequence[object]) -> range:
    """A word with four times the clips is drawn twice as often."""
    return range(round(len(clips) ** 0.5))


def _loosely(sentence: corpus.Sentence, spans: list[Span], chance: random.Random) -> Clip:
    inner = spans[0] in sentence.alignment.inner
    return sentence.cut(spans, 0 if inner else chance.uniform(0, 0.06), chance.uniform(0, 0.07))


def batch(data: Path, work: Path, number: int) -> Path:
    """Make the file of this batch's examples, unless it exists, and return its path."""
    file = work / f"examples-{number}.pickle"
    if not file.exists():
        mix, chance = _training_mix(data, work), random.Random(number)
        # Making speech takes longer than varying it, so each synthetic clip serves twice.
        clips = [synthetic.clip(chance, Split.TRAINING) for _ in range(BATCH // 6)] * 2
        clips += [mix.real(chance) for _ in range(BATCH - len(clips))]
        examples = []
        for clip in clips:
            frames = corpus.moonshine().encode(vary(clip, mix.around, chance))
            examples.append(Example(frames.astype(np.float16), clip.sounds))
        file.write_bytes(pickle.dumps(examples))
    return file


@cache
def _training_mix(data: Path, work: Path) -> Mix:
    return Mix(data, work, Split.TRAINING)
