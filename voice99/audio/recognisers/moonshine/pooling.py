"""Pools the opinions of the phoneme network, the decoder and the player's learned voice.

Each candidate text gets some clues, which are numbers, and its score is their weighted sum. "None
of these" competes like a text. `training` fits the weights, on speakers that the phoneme network
never heard.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec import Struct

from voice99.audio.recognisers import Guesses, Phrases
from voice99.audio.recognisers.moonshine.phonemes import (
    Floats,
    SoundBook,
    Sounds,
    likeliest_sounds,
    score_of,
    search,
)

_BY_SOUND, _BY_DECODER, _BY_LIKENESS = 8, 4, 2  # how many candidates each opinion may put forward
_UNHEARD = 1e-4  # added to a probability, so that no one opinion rules a text out
_LEAST_CHANCE = 1e-40
_LONG = 12  # phonemes; beyond this, a text's length is no further evidence

Clues = dict[str, float]
NONE_OF_THESE = "?"


class Look:
    """The phoneme network's opinion of an utterance, as recorded or slowed down."""

    def __init__(self, book: SoundBook, scores: Floats) -> None:
        self._scores = scores
        self.found = search(book, scores)
        self.as_heard = likeliest_sounds(scores)
        self.rest = 1 - sum(map(math.exp, self.found.values()))  # the chance that it was no phrase

    def score(self, text: str, sounds: Sounds | None) -> float:
        """The log-probability of `text`. If its sounds are unknown, assume those heard."""
        if text in self.found:
            return self.found[text]
        return score_of(self.as_heard if sounds is None else sounds, self._scores)


class Weigher(Struct, frozen=True):
    book: SoundBook
    phrases: Phrases

    def clues(
        self,
        looks: Sequence[Look],
        likeness: Mapping[str, float],
        decoded: Mapping[str, float] | None = None,
    ) -> dict[str, Clues]:
        """The clues for each candidate that the looks, the likeness or the decoder put forward."""
        written: dict[str, float] = {}
        for text, probability in (decoded or {}).items():
            name = self.book.phrase(self.book.sounds(text)) or text
            written[name] = written.get(name, 0.0) + probability
        texts = [text for look in looks for text in _best(look.found, _BY_SOUND)]
        texts += [*_best(written, _BY_DECODER), *_best(likeness, _BY_LIKENESS)]
        table = {text: self._by_sound(text, looks) for text in dict.fromkeys(texts)}
        for text, clues in table.items():
            clues["likeness"] = likeness.get(text, 0.0)
            if text in written:
                clues["decoder"] = _log(written[text]) - _log(0)
                if text not in self.phrases:  # the search followed it only because it is likely
                    clues["decoder on other words"] = written[text]
        unlisted = sum(math.exp(clues["sound"]) for clues in table.values() if "unlisted" in clues)
        table[NONE_OF_THESE] = {
            "none": 1,
            "none by sound": _log(fmean(look.rest for look in looks) - unlisted),
            "phonemes heard": min(fmean(len(look.as_heard) for look in looks), _LONG),
        }
        return table

    def _by_sound(self, text: str, looks: Sequence[Look]) -> Clues:
        sounds = self.book.sounds(text)
        chance = fmean(math.exp(look.score(text, sounds)) for look in looks)
        score = math.log(max(chance, _LEAST_CHANCE))
        length = len(looks[0].as_heard if sounds is None else sounds)
        if text in self.phrases:
            kind = f"tier {self.phrases[text]}"
        else:
            kind = "no words" if not text else "unlisted" if sounds else "unknown words"
        return {
            kind: 1,
            "sound": score,
            "sound for each phoneme": score / max(length, 2),
            "phonemes": min(length, _LONG),
        }


def pool(table: Mapping[str, Clues], weights: Mapping[str, float]) -> Guesses:
    """Rank the candidates by their weighted clues. Give none if it was most likely a noise."""
    scores = {
        text: sum(weights.get(name, 0.0) * value for name, value in clues.items())
        for text, clues in table.items()
    }
    top = max(scores.values())
    total = top + math.log(sum(math.exp(score - top) for score in scores.values()))
    if scores.get("") == top:
        return ()
    ranked = _best(scores, len(scores))
    return tuple((text, scores[text] - total) for text in ranked if text not in ("", NONE_OF_THESE))


def _best(scores: Mapping[str, float], count: int) -> list[str]:
    return sorted(scores, key=lambda text: -scores[text])[:count]


def _log(probability: float) -> float:
    return math.log(max(probability, 0) + _UNHEARD)
