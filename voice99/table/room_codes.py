"""Room codes: words that are easy to say, to hear and to spell.

No word is a number, a card or a command, or sounds like one of those or like another word here.
A player's own room has two words, from lists short enough for a recogniser to know every pair.
A server has many rooms and meets strangers, so its codes have three words.
"""

import random
import re

_FIRST = """
    airplane banjo bicycle blanket butterfly camel canyon castle chocolate coconut cookie
    crocodile cucumber dinosaur dragon engine flamingo garden guitar hamster helmet jelly
    lantern lemon leopard lizard magnet meadow mountain mushroom pancake peacock penguin pizza
    popcorn pumpkin rabbit river sandwich strawberry
"""
_SECOND = """
    apple banana basket biscuit broccoli cactus candle carpet cherry cinnamon compass cowboy
    crystal cupcake donkey elephant falcon forest garlic hammer helicopter honey jungle library
    lobster mango monkey muffin orange panda pencil pepper piano planet potato pyramid rainbow
    salad spider tiger
"""
_OTHERS = """
    acorn alligator almond apricot avocado bacon balloon bamboo beaver blossom bubble buffalo
    cabbage chimney dolphin eagle elbow envelope feather giraffe gorilla harbor igloo island
    kangaroo koala mirror napkin noodle ocean octopus ostrich oyster peanut pelican pillow
    pirate puppy raccoon scooter tractor trumpet tulip turtle umbrella violin volcano waffle
    window wizard zebra
"""

WORDS = tuple(sorted((_FIRST + _SECOND + _OTHERS).split()))
# Release 0.1 also gave out these, and a server's store keeps its rooms through an upgrade.
ACCEPTED = (*WORDS, "badger", "ladder", "squirrel", "walrus")
LENGTHS = (2, 3)
_LINK = re.compile(r"(?i)((?:https?://)?[\w.:\[\]-]+(?:/[^\s#]*)?)(?:#|%23)([a-z]+(?:-[a-z]+)+)")
_LONGEST_LINK = 500


def short_codes() -> list[str]:
    return [f"{first} {second}" for first in _FIRST.split() for second in _SECOND.split()]


def new_code(rng: random.Random, *, short: bool) -> str:
    return rng.choice(short_codes()) if short else " ".join(rng.sample(WORDS, 3))


def read_link(text: str) -> tuple[str, str] | None:
    """The address and the code of a room's link, if `text` holds one."""
    found = _LINK.search(text[:_LONGEST_LINK])
    return (found[1], tidy(found[2])) if found else None


def tidy(text: str) -> str:
    """`text` in the form that rooms use for codes: lower-case words with single spaces."""
    words = re.findall(r"[^\W_]+", text.casefold())
    # Join words that a recogniser has split, such as "rain bow".
    at = 0
    while at < len(words) - 1:
        if words[at] + words[at + 1] in WORDS:
            words[at : at + 2] = [words[at] + words[at + 1]]
        at += 1
    return " ".join(words)


def corrected(text: str) -> str:
    """`text` as a code, with each slightly misspelled word put right."""
    from difflib import get_close_matches

    words = tidy(text).split()
    return " ".join((get_close_matches(word, ACCEPTED, 1, 0.75) or [word])[0] for word in words)


def is_code(code: str) -> bool:
    words = code.split(" ")
    return len(words) in LENGTHS and all(word in ACCEPTED for word in words)
