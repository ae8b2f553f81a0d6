"""The mix of clips that the network learns from, drawn afresh for each batch."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sized
from typing import NamedTuple, TypeVar

import numpy as np

from training.clips import Clip, Corpus, Sentence, Word
from training.rhymes import guarded, rhymes, rhymes_of
from training.splicing import spliced, splices
from voice99.audio.recognisers.moonshine.ear import LEVEL
from voice99.audio.recognisers.moonshine.phonemes import Sounds
from voice99.audio.recordings import is_held_out
from voice99.audio.samples import FRAME, RATE, Samples, at_level, at_speed
from voice99.text.numbers import NUMBER_WORDS

BATCH_SECONDS = 30
_GAME_WORDS = (NUMBER_WORDS - {"a"}) | {"ace", "jack", "queen", "king", "yes", "no", "play"}
_LENGTHS = [FRAME * round(28 * 1.14**step) for step in range(18)]  # of a batch's rows, up to 5 s
_QUIET = 10 ** (-38 / 10)  # a frame with less than this share of the peak power is trimmed off
_ONE_WORD = 6  # phonemes
_RHYMES_A_CARD = 24
# How often each of `Mix`'s kinds of clip is drawn.
_SHARES = {
    "single_word": 15,
    "game_word": 16,
    "total": 3,
    "spliced_card": 4,
    "spliced_rhyme": 5,
    "few_words": 10,
    "many_words": 3,
    "synthetic_word": 30,
    "synthetic": 13,
    "noise": 1,
}

_Key = TypeVar("_Key")


class Batch(NamedTuple):
    rows: Samples  # one clip in each
    sounds: list[Sounds]
    rivals: dict[int, list[Sounds]]  # for each row with a short word, what it could be taken for


def held_in(corpus: Corpus) -> Corpus:
    """The corpus without the speakers and the rhymes that are kept for measuring."""
    groups = rhymes({clip.sounds for clip in corpus.synthetic})
    unsaid = frozenset(each for group in groups for each in group if is_held_out(each.hex()))
    return Corpus(
        [each for each in corpus.sentences if not is_held_out(each.speaker)],
        [each for each in corpus.words if not is_held_out(each.speaker)],
        [each for each in corpus.synthetic if each.sounds not in unsaid],
        [each for each in corpus.noises if not is_held_out(each.speaker)],
        corpus.rooms,
        unsaid,
    )


class Mix:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._single = defaultdict(list)
        for clip in corpus.words:
            self._single[clip.sounds].append(clip)
        self._cuts: dict[tuple[str, bool], list[tuple[Sentence, Word]]] = defaultdict(list)
        self._totals = []
        for sentence in corpus.sentences:
            for at, word in enumerate(sentence.words):
                pair = sentence.words[at : at + 2]
                if word.text in _GAME_WORDS:
                    self._cuts[word.text, sentence.child].append((sentence, word))
                    if word.text.endswith("ty") and pair[-1].text in _GAME_WORDS:
                        self._totals.append((sentence, pair))
        made = splices(corpus.sentences)
        self._splices = {sounds: made[sounds] for sounds in made if sounds not in corpus.unsaid}
        cards = {sounds: pairs for sounds, pairs in self._splices.items() if sounds in guarded()}
        self._rhymes = [
            _lottery({sounds: self._splices[sounds] for sounds in group})
            for group in rhymes(self._splices)
        ]
        self._near = rhymes_of({clip.sounds for clip in corpus.synthetic})
        self._single_words, self._game_words = _lottery(self._single), _lottery(self._cuts)
        self._cards = _lottery(cards)
        self._synthetic_words = [c for c in corpus.synthetic if len(c.sounds) <= _ONE_WORD]

    def batches(self, seed: int) -> Iterator[Batch]:
        """Endless batches. Clips of like length go together, each with about the usual margins."""
        chance = random.Random(seed)
        kinds: list[Callable[[random.Random], Clip]] = [getattr(self, name) for name in _SHARES]
        waiting = defaultdict(list)
        while True:
            clip = chance.choices(kinds, [*_SHARES.values()])[0](chance)
            sound = _trimmed(at_speed(clip.samples, _speed(clip, chance)))
            before, after = (round(chance.uniform(*s) * RATE) for s in ((0.06, 0.22), (0.03, 0.22)))
            if length := next((n for n in _LENGTHS if n >= before + len(sound) + after), 0):
                before += chance.randrange(length - before - len(sound) - after + 1)
                row = np.pad(at_level(sound, LEVEL), (before, length - before - len(sound)))
                waiting[length].append((row, clip.sounds))
                if len(waiting[length]) * length >= BATCH_SECONDS * RATE:
                    rows, sounds = zip(*waiting.pop(length), strict=True)
                    short = (at for at, each in enumerate(sounds) if 0 < len(each) <= _ONE_WORD)
                    rivals = {at: self._rivals(sounds[at], chance) for at in short}
                    yield Batch(np.stack(rows), list(sounds), rivals)

    def _rivals(self, sounds: Sounds, chance: random.Random) -> list[Sounds]:
        """Every other card, and for a card some of its rhymes too."""
        near = self._near.get(sounds, [])
        return sorted(
            {*self._near, *chance.sample(near, min(len(near), _RHYMES_A_CARD))} - {sounds}
        )

    def single_word(self, chance: random.Random) -> Clip:
        return chance.choice(self._single[chance.choice(self._single_words)])

    def game_word(self, chance: random.Random) -> Clip:
        sentence, word = chance.choice(self._cuts[chance.choice(self._game_words)])
        return _loosely(sentence, [word], chance)

    def total(self, chance: random.Random) -> Clip:
        return _loosely(*chance.choice(self._totals), chance)

    def spliced_card(self, chance: random.Random) -> Clip:
        return self._spliced(self._cards, chance)

    def spliced_rhyme(self, chance: random.Random) -> Clip:
        return self._spliced(chance.choice(self._rhymes), chance)

    def few_words(self, chance: random.Random) -> Clip:
        return _run_of(chance.choice((1, 1, 1, 2, 2, 3)), self._corpus.sentences, chance)

    def many_words(self, chance: random.Random) -> Clip:
        return _run_of(chance.randint(4, 8), self._corpus.sentences, chance)

    def synthetic_word(self, chance: random.Random) -> Clip:
        return chance.choice(self._synthetic_words)

    def synthetic(self, chance: random.Random) -> Clip:
        return chance.choice(self._corpus.synthetic)

    def noise(self, chance: random.Random) -> Clip:
        return chance.choice(self._corpus.noises)

    def _spliced(self, words: list[Sounds], chance: random.Random) -> Clip:
        return spliced(chance.choice(self._splices[chance.choice(words)]), chance)


def _lottery(examples: Mapping[_Key, Sized]) -> list[_Key]:
    """The keys to draw from. One with four times the examples is drawn twice as often."""
    return [key for key, each in examples.items() for _ in range(round(len(each) ** 0.5))]


def _run_of(count: int, sentences: list[Sentence], chance: random.Random) -> Clip:
    sentence = chance.choice(sentences)
    start = chance.randrange(max(1, len(sentence.words) - count + 1))
    return _loosely(sentence, sentence.words[start : start + count], chance)


def _loosely(sentence: Sentence, words: list[Word], chance: random.Random) -> Clip:
    return sentence.cut(words, chance.uniform(0, 0.06), chance.uniform(0, 0.07))


def _speed(clip: Clip, chance: random.Random) -> float:
    """When played faster, an adult's voice has a child's pitch and resonances."""
    if clip.child:
        return chance.uniform(0.78, 1.15)
    return chance.uniform(1.12, 1.35) if chance.random() < 0.22 else chance.uniform(0.8, 1.12)


def _trimmed(sound: Samples) -> Samples:
    power = np.square(np.pad(sound, (0, -len(sound) % FRAME))).reshape(-1, FRAME).mean(axis=1)
    loud = np.flatnonzero(power >= power.max() * _QUIET)
    return sound[max(loud[0] - 1, 0) * FRAME : (loud[-1] + 2) * FRAME]
