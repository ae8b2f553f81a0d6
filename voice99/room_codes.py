"""Room codes: three words that are easy to say, to hear and to spell.

No word is a number, a card or a command, or sounds like one of those or like another word here.
"""

import random
import re

LENGTH = 3
WORDS = tuple(
    """
    acorn airplane alligator almond apple apricot avocado bacon badger balloon bamboo banana
    banjo basket beaver bicycle biscuit blanket blossom broccoli bubble buffalo butterfly cabbage
    cactus camel candle canyon carpet castle cherry chimney chocolate cinnamon coconut compass
    cookie cowboy crocodile crystal cucumber cupcake dinosaur dolphin donkey dragon eagle elbow
    elephant engine envelope falcon feather flamingo forest garden garlic giraffe gorilla guitar
    hammer hamster harbor helicopter helmet honey igloo island jelly jungle kangaroo koala ladder
    lemon leopard library lion lizard lobster magnet mango meadow mirror monkey mountain muffin
    mushroom napkin noodle ocean octopus onion orange ostrich oyster pancake panda peacock peanut
    pelican pencil penguin pepper piano pillow pirate pizza planet popcorn potato pumpkin puppy
    pyramid rabbit rainbow river salad sandwich spider squirrel strawberry tiger trumpet tulip
    turtle umbrella violin volcano waffle walrus window wizard zebra
    """.split()  # noqa: SIM905
)


def new_code(rng: random.Random) -> str:
    return " ".join(rng.sample(WORDS, LENGTH))


def tidy(text: str) -> str:
    """A code as the room knows it, whatever its letter case and punctuation."""
    words = re.findall(r"[^\W_]+", text.casefold())
    # A recogniser may write "rain bow".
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
    return " ".join((get_close_matches(word, WORDS, 1, 0.75) or [word])[0] for word in words)


def is_code(code: str) -> bool:
    words = code.split(" ")
    return len(words) == LENGTH and all(word in WORDS for word in words)
