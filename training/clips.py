"""What the network learns from: a piece of sound, and what is said in it."""

from dataclasses import dataclass

from voice99.audio.recognisers.moonshine.phonemes import Sounds
from voice99.audio.samples import Samples


@dataclass(frozen=True, slots=True)
class Clip:
    samples: Samples
    words: str  # empty for a noise
    sounds: Sounds
    speaker: str
    child: bool = False
