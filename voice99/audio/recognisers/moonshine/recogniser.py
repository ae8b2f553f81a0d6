"""Joins the phoneme network and Moonshine's decoder into one recogniser.

The decoder was trained on running speech, so it expects "it" far more than "eight". The phoneme
network has no such bias, and takes a fraction of the time, so it goes first. Only if it is unsure
does it hear the sound again more slowly, and is the decoder asked. Only the decoder can write words
that the game does not list, such as a name.

Their opinions, and the likeness to the player's learned voice, are then pooled. Each candidate text
gets some clues, which are numbers, and its score is their weighted sum. "None of these" competes
like a text. `training` fits the weights, on speakers that the phoneme network never heard.
"""

import importlib.util
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from msgspec import Struct

from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers import Guesses, Phrases, Recogniser, Recognition
from voice99.audio.recognisers.moonshine import phonemes
from voice99.audio.recognisers.moonshine.decoder import (
    Frames,
    MoonshineNetwork,
    search,
    write_freely,
)
from voice99.audio.recognisers.moonshine.likeness import KnownVoice, imprint_of
from voice99.audio.recognisers.moonshine.phonemes import Floats, SoundBook, Sounds, phoneme_scores
from voice99.audio.recognisers.phrasebook import Phrasebook
from voice99.audio.reports import sentence
from voice99.audio.samples import Samples, at_speed
from voice99.player.voiceprint import Voiceprint

SECOND_LOOK_SPEED = 0.875  # slower and deeper, which helps most with children
_SURE = math.log(0.97)
_BY_SOUND, _BY_DECODER, _BY_LIKENESS = 8, 4, 2  # how many candidates each opinion may put forward
_ADDED_TIER = 1  # that of phrases which are added later, such as the players' names
_UNHEARD = 1e-4  # added to a probability, so that no one opinion rules a text out
_LEAST_CHANCE = 1e-40
_LONG = 12  # phonemes; beyond this, a text's length is no further evidence

Clues = dict[str, float]
NONE_OF_THESE = "?"


class Look:
    """The phoneme network's opinion of an utterance, as recorded or slowed down."""

    def __init__(self, book: SoundBook, scores: Floats) -> None:
        self._scores = scores
        self.found = phonemes.search(book, scores)
        self.as_heard = phonemes.likeliest_sounds(scores)
        self.rest = 1 - sum(map(math.exp, self.found.values()))  # the chance that it was no phrase

    def score(self, text: str, sounds: Sounds | None) -> float:
        """The log-probability of `text`. If its sounds are unknown, assume those heard."""
        if text in self.found:
            return self.found[text]
        return phonemes.score_of(self.as_heard if sounds is None else sounds, self._scores)


class Weigher(Struct, frozen=True):
    book: SoundBook
    phrases: dict[str, int]
    added_words: list[str] = []  # the search easily misses a name, so these are always weighed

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
        texts += filter(self.book.sounds, self.added_words if decoded else ())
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


def best_available(model: Path | None, phrases: Phrases) -> Recogniser:
    network = load_network(model)
    commonest = (word for phrase, tier in phrases.items() if not tier for word in phrase.split())
    try:
        return Moonshine(network, phrases, phonemes.load(commonest))
    except UnusableError as error:
        shortcoming = sentence(f"{error}, so I will hear less well until you reinstall it")
        return DecoderAlone(network, phrases, shortcoming)


def load_network(model: Path | None = None) -> MoonshineNetwork:
    if model and not (model / "tokenizer.bin").is_file():
        raise UnusableError(f"there is no Moonshine model in {model}, so check that folder")
    # The package is not imported, because its large native library is not needed.
    if not model and (package := importlib.util.find_spec("moonshine_voice")) and package.origin:
        model = Path(package.origin).parent / "assets/tiny-en"
    if not (model and model.is_dir()):
        raise UnusableError(
            "the Moonshine model is not installed, so fetch Vosk with: voice99 models download vosk"
        )
    return MoonshineNetwork(model)


class DecoderAlone(Recogniser):
    """Moonshine with no phoneme network, for when the game's own weights can't be read."""

    def __init__(self, network: MoonshineNetwork, phrases: Phrases, shortcoming: str) -> None:
        self._network, self._spellings, self.shortcoming = network, Phrasebook(phrases), shortcoming

    def add(self, phrases: Sequence[str]) -> None:
        self._spellings.add(phrases)

    def write(self, samples: Samples) -> Guesses:
        return write_freely(self._network, self._network.encode(samples))

    def recognise(self, samples: Samples) -> Recognition:
        found = search(self._network, self._spellings, self._network.encode(samples))
        # The decoder spreads its probability over many spellings, so only half of what the search
        # did not find is left for "none of these".
        total = (1 + sum(found.values())) / 2
        ranked = sorted(filter(None, found), key=lambda text: -found[text])
        return Recognition(tuple((text, math.log(found[text] / total)) for text in ranked))


class Moonshine(DecoderAlone):
    learns = True

    def __init__(
        self, network: MoonshineNetwork, phrases: Phrases, model: phonemes.PhonemeModel
    ) -> None:
        super().__init__(network, phrases, shortcoming="")
        self._model = model
        self._weigher = Weigher(SoundBook(phrases, model.lexicon), dict(phrases))
        self._voice = KnownVoice(())

    def add(self, phrases: Sequence[str]) -> None:
        super().add(phrases)
        self._weigher.book.add(phrases)
        for phrase in phrases:
            self._weigher.phrases.setdefault(phrase, _ADDED_TIER)
        self._weigher.added_words.extend(filter(str.isalpha, phrases))

    def know(self, voiceprint: Voiceprint) -> None:
        self._voice = KnownVoice(voiceprint)

    def glance(self, samples: Samples) -> Recognition:
        return self.recognise(samples, may_linger=False)

    def recognise(self, samples: Samples, *, may_linger: bool = True) -> Recognition:
        frames = self._network.encode(samples)
        imprint = imprint_of(frames, samples)
        looks, likeness = [self._look(frames)], self._voice.likeness(imprint)
        guesses = pool(self._weigher.clues(looks, likeness), self._model.pooling["alone"])
        if may_linger and not (guesses and guesses[0][1] > _SURE):
            looks.append(self._look(self._network.encode(at_speed(samples, SECOND_LOOK_SPEED))))
            decoded = search(self._network, self._spellings, frames)
            clues = self._weigher.clues(looks, likeness, decoded)
            guesses = pool(clues, self._model.pooling["pooled"])
        return Recognition(guesses, imprint)

    def _look(self, frames: Frames) -> Look:
        return Look(self._weigher.book, phoneme_scores(self._model.network, frames))
