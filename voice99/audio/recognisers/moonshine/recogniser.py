"""Weighs the game's phrases by what the ear heard, and keeps Moonshine's decoder for other words.

The decoder is no judge of a single word: it was trained on running speech, so it expects "it" far
more than "eight". It is also large, so it is loaded only when something must be written down.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voice99.audio import libraries
from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers import UNKNOWN, Guesses, Phrases, Recogniser, Recognition, driver
from voice99.audio.recognisers.moonshine.decoder import Decoder, find_model
from voice99.audio.recognisers.moonshine.ear import Ear
from voice99.audio.recognisers.moonshine.likeness import KnownVoice, imprint_of
from voice99.audio.recognisers.moonshine.phonemes import Floats, SoundBook, search
from voice99.audio.recognisers.spelling import spelled
from voice99.audio.reports import sentence
from voice99.audio.samples import Samples, at_speed
from voice99.player.voiceprint import Voiceprint

# A phrase's score is the ear's log-probability of it, with the changes below. They were fitted to
# speakers whom the ear had not met, as `docs/contributors/hearing.md` tells.
_TRUST, _TRUST_LOST = 0.88, 0.05  # the weight of that probability, and its fall with each phoneme
_FOR_EACH_PHONEME = 0.52  # a long phrase is seldom heard perfectly, but is seldom heard by chance
_LONG = 12  # phonemes; more of them change nothing
_FOR_TIER = {0: 1.9, 1: 0.4}  # cards are said most often, and then the plainest commands
_FOR_LIKENESS = 13.0  # for each unit of likeness to the player's own example
_UNLISTED = -1.0  # the whole score of `UNKNOWN`, which stands for all other words
_UNHEARD = -12.0  # a learned word counts as no less likely than this
# Words with a log-probability below this for each phoneme may be others that are like them, as
# "play fair" is like "play four". `UNKNOWN` then leads by a little, and so the decoder is asked.
_ROUGH, _DOUBT = -0.5, 0.1
_SURE = math.log(0.95)
_SECOND_LOOK = 0.875  # its speed; slower and deeper sound helps most with children
_MOST_GUESSES = 12


def best_available(model: Path | None, phrases: Phrases) -> Recogniser:
    folder = find_model(model)
    commonest = (word for phrase, tier in phrases.items() if not tier for word in phrase.split())
    try:
        return Moonshine(folder, phrases, Ear(commonest))
    except UnusableError as error:
        shortcoming = sentence(f"{error}, so I will hear less well until you reinstall it")
        return DecoderAlone(Decoder(folder), shortcoming)


class DecoderAlone(Recogniser):
    """Moonshine with no ear, for when the game's own weights can't be read."""

    def __init__(self, decoder: Decoder, shortcoming: str) -> None:
        self._decoder, self.shortcoming = decoder, shortcoming

    def recognise(self, samples: Samples) -> Recognition:
        return Recognition(tuple((spelled(text), p) for text, p in self.write(samples) if text))

    def write(self, samples: Samples) -> Guesses:
        return self._decoder.write(samples)


class Moonshine(Recogniser):
    learns = True

    def __init__(self, folder: Path, phrases: Phrases, ear: Ear) -> None:
        self._folder, self._ear = folder, ear
        self._decoder: Decoder | None = None
        self._favour = {
            text: _FOR_TIER[tier] for text, tier in phrases.items() if tier in _FOR_TIER
        }
        self._favour[""] = _FOR_TIER[0]  # noises are common too
        self._book = SoundBook(phrases, ear.lexicon)
        self._voice = KnownVoice(())

    def add(self, phrases: Sequence[str]) -> None:
        self._book.add(phrases)

    def know(self, voiceprint: Voiceprint) -> None:
        self._voice = KnownVoice(voiceprint)

    def recognise(self, samples: Samples) -> Recognition:
        phonemes, frames = self._ear.hear(samples)
        imprint = imprint_of(frames, samples)
        found, likeness = self._look(phonemes, samples), self._voice.likeness(imprint)
        found |= {word: max(found.get(word, _UNHEARD), _UNHEARD) for word in likeness}
        scores = {UNKNOWN: _UNLISTED}
        for phrase, chance in found.items():
            scores[phrase] = self._score(phrase, chance) + likeness.get(phrase, 0) * _FOR_LIKENESS
        best = max(scores, key=lambda phrase: scores[phrase])
        if " " in best and found[best] < _ROUGH * self._length(best):
            scores[UNKNOWN] = max(scores[UNKNOWN], scores[best] + _DOUBT)
        return Recognition(_ranked(scores) if best else (), imprint)

    def write(self, samples: Samples) -> Guesses:
        try:
            if not self.shortcoming:
                with libraries.on_failure(driver("moonshine").damaged):
                    self._decoder = self._decoder or Decoder(self._folder)
                    return self._decoder.write(samples)
        except UnusableError as error:
            self.shortcoming = sentence(f"I can't follow your own words, because {error}")
        return ()

    def _look(self, phonemes: Floats, samples: Samples) -> dict[str, float]:
        """Each phrase's log-probability. In doubt, it is averaged with that of a second look."""
        first = search(self._book, phonemes)
        if max(first.values()) > _SURE:
            return first
        second = search(self._book, self._ear.hear(at_speed(samples, _SECOND_LOOK))[0])
        return {
            phrase: float(np.logaddexp(first.get(phrase, -np.inf), second.get(phrase, -np.inf)))
            - math.log(2)
            for phrase in first | second
        }

    def _score(self, phrase: str, chance: float) -> float:
        length = min(self._length(phrase), _LONG)
        score = chance * (_TRUST - length * _TRUST_LOST) + length * _FOR_EACH_PHONEME
        return score + self._favour.get(phrase, 0.0)

    def _length(self, phrase: str) -> int:
        return len(next(self._book.ways_to_say(phrase), b""))


def _ranked(scores: dict[str, float]) -> Guesses:
    """The best guesses, with log-probabilities. "" is a noise, and so no guess."""
    best = sorted(filter(None, scores), key=lambda phrase: -scores[phrase])[:_MOST_GUESSES]
    total = float(np.logaddexp.reduce([*scores.values()]))
    return tuple((phrase, scores[phrase] - total) for phrase in best)
