"""Synthetic speech, since no real recording holds a whole command."""

import random
import subprocess
import tempfile
import wave
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from training.clips import Clip
from training.pronouncing import cmudict, pronounce
from training.rhymes import CARDS, rhymes
from training.sentences import NAMES
from voice99.audio.recognisers.moonshine.decoder import Decoder, find_model
from voice99.audio.recognisers.moonshine.ear import session
from voice99.audio.recordings import read
from voice99.language import vocabulary
from voice99.language.commands import Do, Join, Number, Play
from voice99.language.grammar import parse

# The voices that `benchmarks.hearing_voices` calls unseen must stay out of these.
_FLITE = ("awb", "slt")
_ACCENTS = "en-us en-us en-us-nyc en-gb-x-rp en-gb-x-gbclan"
_TIMBRES = """m1 m2 m3 m4 m5 m6 m7 m8 f1 f2 f4 f5 klatt klatt2 klatt3 klatt4
    Annie Andy linda steph belinda anika Michael robert"""
PIPER_VOICE = "en/en_US/john/medium/en_US-john-medium.onnx"
_SHORT = 4  # phonemes


@cache
def moonshine() -> Decoder:
    return Decoder(find_model())


def clip(seed: int) -> Clip:
    chance = random.Random(seed)
    kinds, weights = zip(*_texts(), strict=True)
    words = chance.choice(chance.choice(chance.choices(kinds, weights)[0]))
    text = words.replace(" no ", chance.choice((", no, ", ", no "))) + chance.choice("..?!")
    say = chance.choices((_espeak, _flite, _piper), (3, 3, 4))[0]
    with tempfile.TemporaryDirectory() as folder:
        say(text, file := Path(folder, "said.wav"), chance)
        return Clip(read(file), pronounce(words.split()), "synthetic")


def _flite(text: str, file: Path, chance: random.Random) -> None:
    stretch = f"duration_stretch={chance.uniform(0.8, 1.5):.2f}"
    options = ["-voice", chance.choice(_FLITE), "--setf", stretch]
    subprocess.run(["flite", *options, "-t", text, "-o", file], check=True)


def _espeak(text: str, file: Path, chance: random.Random) -> None:
    voice = f"{chance.choice(_ACCENTS.split())}+{chance.choice(_TIMBRES.split())}"
    options = ["-v", voice, f"-s{chance.randint(110, 200)}", f"-p{chance.randint(25, 80)}"]
    subprocess.run(["espeak-ng", *options, "-w", file, text], check=True)


def _piper(text: str, file: Path, chance: random.Random) -> None:
    from piper import SynthesisConfig

    with wave.open(str(file), "wb") as output:
        manner = SynthesisConfig(length_scale=chance.uniform(0.85, 1.4))
        _piper_voice().synthesize_wav(text, output, manner)


@cache
def _piper_voice() -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    model, settings = (
        hf_hub_download("rhasspy/piper-voices", PIPER_VOICE + ending) for ending in ("", ".json")
    )
    voice = PiperVoice.load(model, settings)
    voice.session = session(Path(model))  # Piper's own session would spin on every core
    return voice


@cache
def _texts() -> list[tuple[list[list[str]], int]]:
    """Each kind of text, as groups that are equally likely, and the kind's share."""
    by_meaning = defaultdict(list)
    for sentence in vocabulary.sentences():
        by_meaning[parse(sentence, spoken=True).command].append(sentence)

    def meaning(*kinds: type) -> list[list[str]]:
        return [texts for command, texts in by_meaning.items() if type(command) in kinds]

    unrecorded = ["ace", "queen", "king", "jack", "ten", "oops", "undo"]
    others = {type(command) for command in by_meaning} - {Play, Number, Join}
    often = [text for text, tier in vocabulary.phrases().items() if tier == 1]
    often = [text for text in often if type(parse(text, spoken=True).command) is not Number]
    common = _common_words()
    short = [word for word in common if len(pronounce([word])) <= _SHORT]
    return [
        ([CARDS, CARDS, unrecorded], 12),
        ([[f"{verb} {card}" for card in CARDS] for verb in ("play", "play the")], 7),
        ([["play ace", "play eight", "play the ace", "play the eight"]], 1),
        ([[f"{verb} {word}" for word in short] for verb in ("play", "play the", "let's play")], 2),
        ([by_meaning[Do.YES], by_meaning[Do.NO], by_meaning[Do.UNDO], ["yes", "no"]], 4),
        (meaning(Play), 8),
        ([vocabulary.rare_card_sentences()], 2),
        (meaning(Number), 8),
        (meaning(*others), 15),
        ([often], 12),
        ([list(vocabulary.phrases()), list(vocabulary.words())], 6),
        ([list(vocabulary.about_players(NAMES)), [name.lower() for name in NAMES]], 5),
        (_rhymes(common), 13),
        (_rhymes([*common, *filter(str.isalpha, cmudict())]), 13),
        ([short, common], 6),
        ([[" ".join(random.Random(n).sample(common, 2)) for n in range(5000)]], 4),
    ]


def _rhymes(words: list[str]) -> list[list[str]]:
    """The `rhymes` among these words. Of two that sound the same, the first is kept."""
    by_sound = {pronounce([word]): word for word in reversed(words)}
    return [[by_sound[sounds] for sounds in group] for group in rhymes(by_sound)]


def _common_words() -> list[str]:
    """The English words that are common enough for Moonshine to have a token of their own."""
    words = (token[1:] for token in moonshine().tokens if token.startswith(" "))
    return [word for word in words if len(word) > 2 and word.isalpha() and word in cmudict()]
