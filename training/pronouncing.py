"""Pronunciations: the game's lexicon first, and then CMUdict as PocketSphinx ships it."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import pocketsphinx

from training.sentences import NAMES
from voice99.audio.recognisers.moonshine import ear
from voice99.audio.recognisers.moonshine.phonemes import (
    Sounds,
    read_lexicon,
    run_together,
    sounds_of,
)
from voice99.language import vocabulary
from voice99.paths import bundled

LEXICON = bundled("models") / ear.LEXICON


@cache
def cmudict() -> dict[str, str]:
    """A word's other pronunciations are under "word(2)" and so on."""
    file = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict"))
    return dict(line.split(" ", 1) for line in file.read_text("utf-8").splitlines())


def update_lexicon() -> None:
    """Rewrite the lexicon to hold the grammar's words and common names. Entries are unchanged."""
    lines = LEXICON.read_text("utf-8").splitlines()
    heading = [line for line in lines if line.startswith("#")]
    known = cmudict() | dict(line.split(" ", 1) for line in lines if line not in heading)
    phrases = (*vocabulary.phrases(), *vocabulary.about_players(NAMES))
    words = sorted({word for phrase in phrases for word in phrase.split()})
    if missing := [word for word in words if word not in known]:
        raise SystemExit(f"CMUdict lacks {', '.join(missing)}. Add each to {LEXICON} by hand.")
    entries = (f"{word} {known[word]}" for word in words)
    LEXICON.write_text("\n".join([*heading, *entries, ""]), "utf-8", newline="\n")


@cache
def _lexicon() -> dict[str, Sounds]:
    return read_lexicon(LEXICON)


def pronounce(words: Iterable[str]) -> Sounds:
    return run_together(_lexicon().get(word) or sounds_of(cmudict()[word]) for word in words)
