"""The Vosk recogniser. It listens for the game's phrases, and gives other words as "[unk]"."""

import json
import math
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from voice99.audio import libraries
from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers import UNKNOWN, Guesses, Phrases, Recogniser, Recognition
from voice99.audio.recognisers.spelling import spelled
from voice99.audio.samples import RATE, Samples, at_level, silence, to_pcm

_LEVEL = -22.0
_ALTERNATIVES = 8
# Vosk often returns other speech as one of the game's phrases, with no rival guess. Holding back
# this share keeps a lone guess too unsure to play a costly card, but sure enough to be a "yes".
_NONE_OF_THESE = 0.18


def load(model: Path | None, phrases: Phrases) -> Recogniser:
    if model is None:
        raise UnusableError(
            "the Vosk model is not installed, so fetch it with: voice99 models download vosk"
        )
    if not model.is_dir():
        raise UnusableError(f"there is no folder {model}, so check the model's path")
    with libraries.on_failure(f"the Vosk library won't load, so {libraries.reinstall('vosk')}"):
        import vosk
    vosk.SetLogLevel(-1)
    return Vosk(vosk, model, phrases)


class Vosk(Recogniser):
    def __init__(self, vosk: Any, model: Path, phrases: Phrases) -> None:
        with libraries.ascii_path(model) as folder:
            self._model = vosk.Model(folder)
        self._find = cache(self._model.vosk_model_find_word)
        wanted = {word for phrase in phrases for word in phrase.split()}
        self._usable = list(filter(self._knows, phrases))
        # An empty grammar would crash the process.
        if sum(map(self._knows, wanted)) <= len(wanted) / 2 or not self._usable:
            raise UnusableError(
                "this Vosk model does not know the game's words, "
                "so fetch the English one with: voice99 models download vosk"
            )
        self._listening = partial(vosk.KaldiRecognizer, self._model, RATE)
        self.add([UNKNOWN])
        self._writer = self._listening()  # with the model's whole vocabulary
        self._writer.SetMaxAlternatives(_ALTERNATIVES)

    def add(self, phrases: Sequence[str]) -> None:
        """Vosk is given whole phrases, so that it learns which words follow which."""
        self._usable += filter(self._knows, phrases)
        self._recogniser = self._listening(json.dumps(self._usable, ensure_ascii=False))
        self._recogniser.SetMaxAlternatives(_ALTERNATIVES)

    def recognise(self, samples: Samples) -> Recognition:
        return Recognition(_guesses(self._recogniser, samples))

    def write(self, samples: Samples) -> Guesses:
        return _guesses(self._writer, samples)

    def _knows(self, phrase: str) -> bool:
        return all(self._find(word) >= 0 for word in phrase.split())


def _guesses(recogniser: Any, samples: Samples) -> Guesses:
    padded = np.concatenate([silence(0.2), at_level(samples, _LEVEL), silence(0.3)])
    # Vosk only ends an utterance when asked for a result, so all of this is one utterance.
    recogniser.AcceptWaveform(to_pcm(padded))
    return weigh(json.loads(recogniser.FinalResult()).get("alternatives", []))


def weigh(alternatives: Sequence[dict[str, Any]]) -> Guesses:
    """Turn Vosk's alternatives into guesses. What it calls "confidence" is a log-likelihood."""
    best = max((entry["confidence"] for entry in alternatives), default=0.0)
    weights: dict[str, float] = {}
    for entry in alternatives:
        text = spelled(entry["text"].strip())
        weights[text] = weights.get(text, 0.0) + math.exp(max(entry["confidence"] - best, -50))
    total = sum(weights.values()) / (1 - _NONE_OF_THESE)
    ranked = sorted(filter(None, weights), key=lambda text: -weights[text])
    return tuple((text, math.log(weights[text] / total)) for text in ranked)
