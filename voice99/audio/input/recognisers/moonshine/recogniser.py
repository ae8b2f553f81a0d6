"""The phoneme network and Moonshine's decoder, as one recogniser.

Moonshine's decoder was trained on running speech, so it expects "it" far more than "eight". The
phoneme network has no such habit, and takes a fraction of the time. Only when that leaves a doubt
is the sound heard a second time, and the decoder asked. It alone can write words that the game
does not list, such as a name.
"""

import math
from pathlib import Path

from voice99.audio.input.recognisers.interface import (
    Guesses,
    Phrases,
    Recogniser,
    Recognition,
    UnusableError,
)
from voice99.audio.input.recognisers.moonshine import phoneme_model
from voice99.audio.input.recognisers.moonshine.decoder import (
    Frames,
    MoonshineNetwork,
    bundled_model,
)
from voice99.audio.input.recognisers.moonshine.decoder_search import search, write_freely
from voice99.audio.input.recognisers.moonshine.likeness import KnownVoice, imprint_of
from voice99.audio.input.recognisers.moonshine.phoneme_model import phoneme_scores
from voice99.audio.input.recognisers.moonshine.phoneme_search import SoundBook
from voice99.audio.input.recognisers.moonshine.pooling import Look, Weigher, pool
from voice99.audio.input.recognisers.phrasebook import Phrasebook
from voice99.audio.input.samples import Samples, at_speed
from voice99.player.voiceprint import Voiceprint

SECOND_LOOK_SPEED = 0.875  # slower and deeper, which helps most with children
_SURE = math.log(0.97)


def best_available(model: Path | None, phrases: Phrases) -> Recogniser:
    network = load_network(model)
    try:
        commonest = (
            word for phrase, tier in phrases.items() if not tier for word in phrase.split()
        )
        return Moonshine(network, phrases, phoneme_model.load(commonest))
    except phoneme_model.PhonemeModelError as error:
        return DecoderAlone(network, phrases, str(error))


def load_network(model: Path | None = None) -> MoonshineNetwork:
    if model and not (model / "tokenizer.bin").is_file():
        raise UnusableError(f"there is no Moonshine model in {model}, so check that folder")
    if not (folder := model or bundled_model()):
        raise UnusableError(
            "the Moonshine model is not installed, so fetch Vosk with: voice99 models download vosk"
        )
    return MoonshineNetwork(folder)


class Moonshine(Recogniser):
    learns = True

    def __init__(
        self, network: MoonshineNetwork, phrases: Phrases, model: phoneme_model.PhonemeModel
    ) -> None:
        self._network, self._model = network, model
        self._spellings = Phrasebook(phrases)
        self._weigher = Weigher(SoundBook(phrases, model.lexicon), phrases)
        self._voice = KnownVoice(())

    def know(self, voiceprint: Voiceprint) -> None:
        self._voice = KnownVoice(voiceprint)

    def glance(self, samples: Samples) -> Recognition:
        return self.recognise(samples, may_linger=False)

    def write(self, samples: Samples) -> Guesses:
        return write_freely(self._network, self._network.encode(samples))

    def recognise(self, samples: Samples, *, may_linger: bool = True) -> Recognition:
        frames = self._network.encode(samples)
        imprint = imprint_of(frames, samples)
        looks, likeness = [self._look(frames)], self._voice.likeness(imprint)
        guesses = pool(self._weigher.clues(looks, likeness), self._model.pooling["alone"])
        if may_linger and not (guesses and guesses[0][1] > _SURE):
            looks.append(self._look(self._network.encode(at_speed(samples, SECOND_LOOK_SPEED))))
            clues = self._weigher.clues(
                looks, likeness, search(self._network, self._spellings, frames)
            )
            guesses = pool(clues, self._model.pooling["pooled"])
        return Recognition(guesses, imprint)

    def _look(self, frames: Frames) -> Look:
        return Look(self._weigher.book, phoneme_scores(self._model.network, frames))


class DecoderAlone(Recogniser):
    """What is left without the game's own weights."""

    def __init__(self, network: MoonshineNetwork, phrases: Phrases, shortcoming: str) -> None:
        self._network, self._spellings, self.shortcoming = network, Phrasebook(phrases), shortcoming

    def write(self, samples: Samples) -> Guesses:
        return write_freely(self._network, self._network.encode(samples))

    def recognise(self, samples: Samples) -> Recognition:
        found = search(self._network, self._spellings, self._network.encode(samples))
        # It spreads its probability over many spellings, so what it did not find counts for half.
        total = (1 + sum(found.values())) / 2
        ranked = sorted(filter(None, found), key=lambda text: -found[text])
        return Recognition(tuple((text, math.log(found[text] / total)) for text in ranked))
