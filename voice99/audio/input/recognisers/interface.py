"""What every recogniser takes and gives."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from voice99.player.voiceprint import Voiceprint

if TYPE_CHECKING:
    from voice99.audio.input.samples import Samples

UNKNOWN = "[unk]"  # in a guess, for words that were not made out

Guesses = tuple[tuple[str, float], ...]  # words and their log-probability, the likeliest first
Phrases = Mapping[str, int]  # what to listen for, each with its tier: 0 is said most often


class Recognition(NamedTuple):
    guesses: Guesses = ()  # the probability left over is "none of these"
    frames: bytes = b""  # for an `Imprint`


class Recogniser:
    learns = False  # it gives frames, and can use a voiceprint made of them
    shortcoming = ""  # a sentence for the player, if it works less well than it should

    def recognise(self, samples: "Samples") -> Recognition:
        """What one whole utterance may have been."""
        raise NotImplementedError

    def glance(self, samples: "Samples") -> Recognition:
        """The same in much less time, or with no guesses if it would take longer."""
        return Recognition()

    def write(self, samples: "Samples") -> Guesses:
        """The same utterance in any words at all. None, if it can give only listed ones."""
        return ()

    def know(self, voiceprint: Voiceprint) -> None:
        """From now on, the player may be the one who left this."""


class UnusableError(Exception):
    """A recogniser can't work. The message is a clause for the ear, with the cause and the fix."""
