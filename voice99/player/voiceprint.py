"""What "learn my voice" keeps, as a value. `store.voice_file` has it on disk."""

import math
from collections.abc import Iterable

from msgspec import Struct

FRAME_WIDTH = 288
MOST_FRAMES = 80  # in one word, which allows about two seconds
MOST_SURPRISE = 8.0


class Imprint(Struct, frozen=True):
    """One spoken word, as numbers from the recogniser's encoder. It holds no sound."""

    word: str
    frames: bytes  # a signed byte for each of `FRAME_WIDTH` numbers, frame after frame
    surprise: float = 0.0  # how badly it was heard: minus the recogniser's log-probability

    @classmethod
    def of(cls, word: str, frames: bytes, guesses: Iterable[tuple[str, float]]) -> "Imprint":
        """`guesses` are what the recogniser made of the word, with their log-probabilities."""
        return cls(word, frames, round(min(-dict(guesses).get(word, -math.inf), MOST_SURPRISE), 2))


Voiceprint = tuple[Imprint, ...]
