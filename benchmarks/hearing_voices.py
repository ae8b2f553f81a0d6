"""Synthesize phrases, cards, their rhymes and talk, for which there are no real recordings.

Usage: python -m benchmarks.hearing_voices FOLDER [--piper DIR]
Then:  voice99 measure FOLDER

It needs flite and espeak-ng. DIR holds Piper voices (en_US-john-medium.onnx and so on), which
need the `piper` extra. Each voice says its own seeded sample.
The ear was trained on the voices whose names begin with "known".
"""

import argparse
import random
import subprocess
import wave
from collections.abc import Callable
from pathlib import Path

from voice99.language.vocabulary import TOTALS
from voice99.text.numbers import spell

Voice = Callable[[str, Path], object]

_FLITE = {"knownAwb": "awb", "knownSlt": "slt", "unseenKal": "kal16", "unseenRms": "rms"}
_ESPEAK = {"knownEspeak": "en-us", "unseenEspeak": "en-gb+f3"}
_PIPER = {
    "knownJohn": "en_US-john-medium",
    "unseenLinda": "en_US-ljspeech-medium",
    "unseenCori": "en_GB-cori-high",
}
_CARDS = ("ace", *map(spell, range(2, 11)), "jack", "queen", "king")
_PLAYS = """play {card}, play the {card}, please play the {card}, I'll play the {card},
    play my {card}, {card} of hearts, what if I play the {card}, what does the {card} do,
    {other} no {card}, let's go with the {card}"""
_OTHERS = """ace, jack, queen, king, ten, ace as one, ace as eleven, play ace as eleven, ten down,
    minus ten, plus ten, play the first card, status, what's the total, whose turn is it,
    read my cards, how many tokens do I have, say that again, what did I miss, help, hint, oops,
    why did I lose a token, stop listening, talk faster, slower, never mind, play again, start,
    what should I play, yes please, pause, quit, the rules, cards, direction, repeat"""
_TABLE_TALK = """don't play the {card}, I had a {card} earlier, I wish I had a {card},
    she played a {card}, I'll play the {card} next time, give me five minutes, I already ate,
    me too, nice one, hi Jack, Alexa play Queen, that's quite good, Ada {card} makes thirty,
    pass the salt, is that the door, come here, good morning, see you later, not bad"""
_RHYMES = """face base case race lace pace chase place ice ache aim
    do shoe true blue new who you zoo chew tooth toe tea
    free tree he see me she throw through thief
    door more pour sore floor war fork fort far fall
    hive dive drive alive fire fight file fine
    fix mix sticks kicks picks sick sit socks sips
    heaven kevin devon eleventh several
    late wait gate date hate great eat aid ape
    mine line wine sign shine night nice none noon name
    pen when then hen men den tan tin tent tell
    back black pack sack track jam jab joke check
    green clean keen mean seen screen quick queer cream
    thing sing ring wing bring kick kid kin kiss
    guess mess less chess yet yell"""
_EACH = {"phrases": 60, "totals": 30, "table-talk": 15}


def texts(group: str, chance: random.Random) -> list[str]:
    if group not in _EACH:
        return _RHYMES.split() if group == "rhymes" else list(_CARDS)
    count = _EACH[group]
    if group == "totals":
        return [spell(total) for total in chance.sample(TOTALS, count)]
    if group == "phrases":
        forms = chance.choices(_listed(_PLAYS), k=count // 2)
        forms += chance.sample(_listed(_OTHERS), count // 2)
    else:
        forms = chance.sample(_listed(_TABLE_TALK), count)
    pairs = (chance.sample(_CARDS, 2) for _ in forms)
    return [form.format(card=a, other=b) for form, (a, b) in zip(forms, pairs, strict=True)]


def _listed(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]


def _program(*command: str) -> Voice:
    def say(text: str, file: Path) -> None:
        subprocess.run([part.format(text=text, file=file) for part in command], check=True)

    return say


def _piper(model: Path) -> Voice:
    from piper import PiperVoice

    voice = PiperVoice.load(model)

    def say(text: str, file: Path) -> None:
        with wave.open(str(file), "wb") as output:
            voice.synthesize_wav(text, output)

    return say


def voices(piper: Path | None) -> dict[str, Voice]:
    found: dict[str, Voice] = {}
    for name, voice in _FLITE.items():
        found[name] = _program("flite", "-voice", voice, "-t", "{text}", "-o", "{file}")
    for name, voice in _ESPEAK.items():
        found[name] = _program("espeak-ng", "-v", voice, "-s", "160", "-w", "{file}", "{text}")
    for name, voice in _PIPER.items():
        if piper and (model := next(piper.rglob(f"{voice}.onnx"), None)):
            found[name] = _piper(model)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--piper", type=Path, metavar="DIR")
    args = parser.parse_args()
    for name, say in voices(args.piper).items():
        for group in (*_EACH, "card-words", "rhymes"):
            for number, text in enumerate(texts(group, random.Random(f"{name} {group}"))):
                folder = args.folder / group / text.lower().replace(" ", "-")
                folder.mkdir(parents=True, exist_ok=True)
                say(text.replace(" no ", ", no, ") + ".", folder / f"{name}_{number}.wav")


if __name__ == "__main__":
    main()
