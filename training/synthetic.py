"""Synthetic speech, since no real recording holds a whole command."""

import random
import subprocess
import tempfile
import wave
from collections import defaultdict
from functools import cache, partial
from pathlib import Path
from typing import Any

from training.clips import Clip
from training.corpus import moonshine
from training.pronouncing import cmudict, pronounce
from voice99.audio.recognisers.moonshine.decoder import session
from voice99.audio.recordings import Split, read
from voice99.game.cards import ALL_RANK_NAMES
from voice99.language import vocabulary
from voice99.language.commands import Do, Join, Number, Play
from voice99.language.grammar import parse

# The voices that `benchmarks.hearing_voices` calls unseen must stay out of these.
_FLITE = ("awb", "slt")
_ESPEAK = {  # accents and timbres
    Split.TRAINING: (
        "en-us en-gb-x-rp",
        "m1 m2 m3 m4 m5 m6 m7 f1 f2 f4 f5 klatt klatt2 klatt3 Annie Andy linda steph",
    ),
    Split.FITTING: ("en-us-nyc en-gb-x-gbclan", "m8 klatt4 belinda anika Michael robert"),
}
PIPER_VOICE = "en/en_US/john/medium/en_US-john-medium.onnx"


def clip(chance: random.Random, part: Split) -> Clip:
    kinds, weights = zip(*_texts(), strict=True)
    words = chance.choice(chance.choice(chance.choices(kinds, weights)[0]))
    text = words.replace(" no ", chance.choice((", no, ", ", no "))) + chance.choice("..?!")
    speak = partial(_espeak, *_ESPEAK[part])
    voices = (speak, _flite, _piper) if part is Split.TRAINING else (speak,) * 3
    say = chance.choices(voices, (4, 3, 3))[0]
    with tempfile.TemporaryDirectory() as folder:
        say(text, file := Path(folder, "said.wav"), chance)
        return Clip(read(file), words, pronounce(words.split()), "synthetic")


def _flite(text: str, file: Path, chance: random.Random) -> None:
    stretch = f"duration_stretch={chance.uniform(0.8, 1.5):.2f}"
    options = ["-voice", chance.choice(_FLITE), "--setf", stretch]
    subprocess.run(["flite", *options, "-t", text, "-o", file], check=True)


def _espeak(accents: str, timbres: str, text: str, file: Path, chance: random.Random) -> None:
    voice = f"{chance.choice(accents.split())}+{chance.choice(timbres.split())}"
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

    cards = [name.replace("-", " ") for name in ALL_RANK_NAMES.values()]
    unrecorded = ["ace", "queen", "king", "jack", "ten", "oops", "undo"]
    others = {type(command) for command in by_meaning} - {Play, Number, Join}
    common = common_words()
    return [
        ([cards, unrecorded], 10),
        ([[f"{verb} {card}" for card in cards] for verb in ("play", "play the")], 9),
        ([["play ace", "play eight", "play the ace", "play the eight"]], 2),
        ([by_meaning[Do.YES], by_meaning[Do.NO], by_meaning[Do.UNDO]], 4),
        (meaning(Play), 12),
        ([vocabulary.rare_card_sentences()], 3),
        (meaning(Number), 12),
        (meaning(*others), 22),
        ([list(vocabulary.phrases())], 7),
        ([[word for word in common if len(cmudict()[word].split()) <= 4]], 14),
        ([[" ".join(random.Random(n).sample(common, 2)) for n in range(5000)]], 8),
    ]


def common_words() -> list[str]:
    """The English words that are common enough for Moonshine to have a token of their own."""
    words = (token[1:] for token in moonshine().tokens if token.startswith(" "))
    return [word for word in words if len(word) > 2 and word.isalpha() and word in cmudict()]
