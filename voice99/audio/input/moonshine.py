"""Moonshine tiny-en, from its makers' wheel.

The model was trained on running speech, so it expects "it" far more than "eight". An utterance
that is not clear is therefore heard twice. After a recorded cue that sounds like a list of
commands, the model readily hears one more. With no cue, it readily hears that something else was
said.
"""

import importlib.util
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile

from voice99.audio.input.decoder import Network
from voice99.audio.input.phrasebook import Phrasebook
from voice99.audio.input.recognisers import Engine, Guesses, UnusableError
from voice99.audio.input.samples import Samples, at_level, silence
from voice99.audio.input.search import search

# The tokens of each cue. Its recording is made by:
#   flite -voice slt -t "Ace, queen, twelve," -o raw.wav
#   sox raw.wav cues/word.flac silence 1 0.01 0.5% reverse silence 1 0.01 0.5% reverse
_CUES = {
    "word": (" A", "ce", ",", " queen", ",", " twelve", ","),
    "phrase": (" Play", " a", "ce", ",", " play", " queen", ",", " twelve", ","),
}
_LONGEST_WORD = 6  # letters; more may be a phrase run together
_LEVEL = -22.0
_MOST_GUESSES = 8
_CLEAR_PHRASE, _CLEAR_WORD = 0.3, 0.75
_UNRIVALLED = 0.97  # its share of all that the search found
_NOTHING_FOLLOWED = 0.4  # the cue, with this probability or more: it was a noise

# A log-linear model of which text was said, fitted by maximum likelihood on the tuning speakers.
_CUED, _PLAIN = 0.65, 0.25  # the weights of the two searches' log-probabilities
_UNHEARD = 1e-4  # the probability of a text that a search did not reach
_NONE_OF_THESE = -2.2
_OUTSIDE_BOOK = 0.45  # it stands for its near misses too, which no search follows
_PLAINLY_SAID = 2.0  # with no cue, the model invents "it" or "a" but seldom "fine" or "thing"
_WHOLE_WORD = 4  # letters
_BY_LENGTH = (0.0, 0.0, 2.0, 3.5, 5.0, 6.0)  # in words: chance rarely spells out a whole phrase


class Moonshine:
    def __init__(self, model: Path | None, phrases: Sequence[str]) -> None:
        if model and not (model / "tokenizer.bin").is_file():
            raise UnusableError(f"there is no Moonshine model in {model}, so check that folder")
        folder = model or _bundled_model()
        try:
            self._network = Network(folder)
        except Exception as error:  # onnxruntime's errors share no other base
            raise UnusableError(Engine("moonshine").damaged()) from error
        self._book = Phrasebook(phrases)
        self._cues = {
            name: (_recording(name), self._network.tokenise(pieces))
            for name, pieces in _CUES.items()
        }

    def recognise(self, samples: Samples) -> Guesses:
        speech = at_level(samples, _LEVEL)
        alone = np.concatenate([silence(0.1), speech, silence(0.4)])
        plain = search(self._network, [self._book], alone)
        best = max(plain, key=plain.__getitem__, default="")
        if self._is_beyond_doubt(best, plain):
            return self._pooled(plain, plain)
        is_phrase = " " in best or best.startswith("pl") or len(best) > _LONGEST_WORD
        cue, said = self._cues["phrase" if is_phrase else "word"]
        after_cue = np.concatenate([silence(0.05), cue, silence(0.1), speech, silence(0.3)])
        books = [self._book, Phrasebook(plain)]  # whatever else was heard gets its chance too
        return self._pooled(search(self._network, books, after_cue, said), plain)

    def _is_beyond_doubt(self, best: str, plain: dict[str, float]) -> bool:
        """Clear words with no rival need no cue, which halves the wait."""
        if not best or not self._book.holds(best):
            return False
        clear = _CLEAR_PHRASE if " " in best else _CLEAR_WORD
        return plain[best] > max(clear, _UNRIVALLED * sum(plain.values()))

    def _pooled(self, cued: dict[str, float], plain: dict[str, float]) -> Guesses:
        """One opinion from the two, in which "none of these" competes like a text."""
        if cued.get("", 0) > _NOTHING_FOLLOWED:
            return ()
        phrases = [text for text in cued | plain if self._book.holds(text)]
        weights = {}
        for text in cued | plain:
            if text in phrases:
                bonus = _by_length(text)
            else:  # "play the king next time" must not lose to the phrase within it
                within = (phrase for phrase in phrases if f" {phrase} " in f" {text} ")
                bonus = _OUTSIDE_BOOK + max(map(_by_length, within), default=0.0)
            if len(text) >= _WHOLE_WORD and " " not in text and plain.get(text, 0) > 0.5:
                bonus += _PLAINLY_SAID
            weights[text] = _weight(cued.get(text, 0), plain.get(text, 0), bonus)
        rest = _weight(1 - sum(cued.values()), 1 - sum(plain.values()), _NONE_OF_THESE)
        total = rest + sum(weights.values())
        best = sorted(filter(None, weights), key=lambda text: -weights[text])[:_MOST_GUESSES]
        return tuple((text, math.log(weights[text] / total)) for text in best)


def _by_length(phrase: str) -> float:
    return _BY_LENGTH[min(len(phrase.split()), len(_BY_LENGTH) - 1)]


def _weight(cued: float, plain: float, bonus: float) -> float:
    cued, plain = (math.log(max(probability, 0) + _UNHEARD) for probability in (cued, plain))
    return math.exp(_CUED * cued + _PLAIN * plain + bonus)


def _recording(cue: str) -> Samples:
    file = Path(__file__).with_name("cues") / f"{cue}.flac"
    return at_level(soundfile.read(file, dtype="float32")[0], _LEVEL)


def _bundled_model() -> Path:
    """Found without importing the package, whose own native library is large and not needed."""
    package = importlib.util.find_spec("moonshine_voice")
    folder = Path(package.origin).parent / "assets/tiny-en" if package and package.origin else None
    if not folder or not folder.is_dir():
        raise UnusableError(
            "the Moonshine model is not installed, so fetch Vosk with: voice99 models download vosk"
        )
    return folder
