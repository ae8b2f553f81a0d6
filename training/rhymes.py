"""The words that must never be misheard, and the sounds that are most like them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from training.pronouncing import pronounce
from voice99.audio.recognisers.moonshine.phonemes import VOWELS, Sounds
from voice99.game.cards import ALL_RANK_NAMES

CARDS = [name.replace("-", " ") for name in ALL_RANK_NAMES.values()]


@cache
def guarded() -> frozenset[Sounds]:
    """The sounds of each card's name, and of "yes", which can play a card too."""
    return frozenset(pronounce(name.split()) for name in (*CARDS, "yes"))


def rhymes(candidates: Iterable[Sounds]) -> list[list[Sounds]]:
    """Those that are a guarded word with another beginning, vowel or ending, grouped by which.

    The groups with another beginning are listed twice, as they are the easiest to mishear.
    """
    groups = defaultdict(list)
    for sounds in candidates:
        for likeness in _likenesses(sounds):
            groups[likeness].append(sounds)
    return [group for (_, part), group in sorted(groups.items()) for _ in range(1 if part else 2)]


def rhymes_of(candidates: Iterable[Sounds]) -> dict[Sounds, list[Sounds]]:
    """For each guarded word, the candidates that are like it."""
    near = defaultdict(list)
    for sounds in sorted(candidates):
        for word, _ in _likenesses(sounds):
            near[word].append(sounds)
    return dict(near)


@cache
def _likenesses(sounds: Sounds) -> list[tuple[Sounds, int]]:
    """Each guarded word that differs from these sounds in one part, with the place of that part."""
    found = []
    for word in () if sounds in guarded() else guarded():
        pairs = zip(_parts(sounds), _parts(word), strict=True)
        changed = [place for place, (ours, theirs) in enumerate(pairs) if ours != theirs]
        if len(changed) == 1 and len(sounds) <= len(word) + (1 if changed[0] else 2):
            found.append((word, changed[0]))
    return found


@cache
def _parts(sounds: Sounds) -> tuple[Sounds, Sounds, Sounds]:
    """What comes before the first vowel, that vowel, and what comes after it."""
    at = next((place for place, sound in enumerate(sounds) if sound in VOWELS), len(sounds))
    return sounds[:at], sounds[at : at + 1], sounds[at + 1 :]
