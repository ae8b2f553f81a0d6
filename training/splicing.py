"""Makes words that nobody recorded, in a real voice, by joining two words at a vowel they share.

The start of "fight" and the end of "nine" make "fine", and "kid" and "thing" make "king". Without
these, the network would learn that only a synthetic voice says a rhyme or a face card.
"""

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from training.clips import Clip, Sentence
from voice99.audio.recognisers.moonshine.phonemes import VOWELS, Sounds
from voice99.audio.samples import RATE, Samples, at_level, speech_level

_LONGEST_END = 4  # phonemes, counting the vowel
_SHORTEST_VOWEL = RATE * 7 // 100  # a shorter one was swallowed, or wrongly aligned
_OVERLAP = RATE // 50


class _Half(NamedTuple):
    sentence: Sentence
    sounds: Sounds  # up to the vowel, or from it on
    edge: int  # the sample at which the word starts, or ends
    vowel: tuple[int, int]


Pair = tuple[list[_Half], list[_Half]]  # one speaker's starts and ends that make one word


def splices(sentences: Iterable[Sentence]) -> dict[Sounds, list[Pair]]:
    """Each word that can be made, with a pair for each speaker who gives both halves."""
    starts: dict[tuple[str, int], dict[Sounds, list[_Half]]] = defaultdict(dict)
    ends: dict[tuple[str, int], dict[Sounds, list[_Half]]] = defaultdict(dict)
    for sentence in sentences:
        for phones in (word.phones for word in sentence.words):
            sounds = bytes(sound for sound, _, _ in phones)
            vowels = [at for at, sound in enumerate(sounds) if sound in VOWELS]
            for at in (at for at in vowels if phones[at][2] - phones[at][1] >= _SHORTEST_VOWEL):
                key, vowel = (sentence.speaker, sounds[at]), phones[at][1:]
                if at == vowels[0]:
                    start = _Half(sentence, sounds[:at], phones[0][1], vowel)
                    starts[key].setdefault(start.sounds, []).append(start)
                if len(sounds) - at <= _LONGEST_END:
                    end = _Half(sentence, sounds[at:], phones[-1][2], vowel)
                    ends[key].setdefault(end.sounds, []).append(end)
    made = defaultdict(list)
    for key, by_sounds in starts.items():
        for first, firsts in by_sounds.items():
            for last, lasts in ends[key].items():
                made[first + last].append((firsts, lasts))
    return dict(made)


def spliced(pair: Pair, chance: random.Random) -> Clip:
    start, end = map(chance.choice, pair)
    share = chance.uniform(0.3, 0.55)  # of the vowel, at which the two are joined
    leave, enter = (round(a + (b - a) * share) - _OVERLAP // 2 for a, b in (start.vowel, end.vowel))
    first = start.sentence.samples[max(0, start.edge - chance.randrange(400)) : leave + _OVERLAP]
    last = end.sentence.samples[enter : end.edge + chance.randrange(800)]
    # The vowel must be about as loud on both sides of the join.
    gain = speech_level(first[-2 * _OVERLAP :]) - speech_level(last[: 2 * _OVERLAP])
    last = at_level(last, speech_level(last) + min(max(gain, -10), 10))
    speaker = start.sentence
    return Clip(_joined(first, last), start.sounds + end.sounds, speaker.speaker, speaker.child)


def _joined(first: Samples, last: Samples) -> Samples:
    """Fade one into the other, shifted so that their waves are in step."""
    fading = first[-_OVERLAP:]
    last = last[np.correlate(last[: _OVERLAP * 3 // 2], fading).argmax() :]
    rising = np.linspace(0, 1, _OVERLAP, dtype=np.float32)
    middle = fading * (1 - rising) + last[:_OVERLAP] * rising
    return np.concatenate([first[:-_OVERLAP], middle, last[_OVERLAP:]])
