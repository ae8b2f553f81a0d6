"""Joins the phoneme network and Moonshine's decoder into one recogniser.

The decoder was trained on running speech, so it expects "it" far more than "eight". The phoneme
network has no such bias, and takes a fraction of the time, so it goes first. Only if it is unsure
does it hear the sound again more slowly, and is the decoder asked. Only the decoder can write words
that the game does not list, such as a name.
"""

import importlib.util
import math
from pathlib import Path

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
from voice99.audio.recognisers.moonshine.phonemes import SoundBook, phoneme_scores
from voice99.audio.recognisers.moonshine.pooling import Look, Weigher, pool
from voice99.audio.recognisers.phrasebook import Phrasebook
from voice99.audio.reports import sentence
from voice99.audio.samples import Samples, at_speed
from voice99.player.voiceprint import Voiceprint

SECOND_LOOK_SPEED = 0.875  # slower and deeper, which helps most with children
_SURE = math.log(0.97)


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
        self._weigher = Weigher(SoundBook(phrases, model.lexicon), phrases)
        self._voice = KnownVoice(())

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
