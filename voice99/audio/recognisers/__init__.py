"""What a recogniser does, and the list of those that there are. Importing this loads none of them.

Each recogniser is a module in this package with a function `load(model, phrases) -> Recogniser`.
That function is also its check: it raises `UnusableError` with the cause and the fix. Any other
exception is taken to mean that its model is damaged.
"""

import importlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from voice99.audio import libraries, models
from voice99.errors import UserError
from voice99.player.voiceprint import Voiceprint

if TYPE_CHECKING:
    from voice99.audio.samples import Samples

AUTO = "auto"
UNKNOWN = "[unk]"  # stands in a guess for words that were not made out

Guesses = tuple[tuple[str, float], ...]  # words and their log-probability, the likeliest first
Phrases = Mapping[str, int]  # what to listen for, each with its tier: 0 is said most often


class Recognition(NamedTuple):
    guesses: Guesses = ()  # the probability left over is "none of these"
    frames: bytes = b""  # what "learn my voice" would keep of this utterance


class Recogniser:
    learns = False  # it gives frames, and can use a voiceprint made of them
    shortcoming = ""  # a sentence for the player, if it works less well than it should

    def recognise(self, samples: "Samples") -> Recognition:
        """Guess which of the phrases one whole utterance was."""
        raise NotImplementedError

    def write(self, samples: "Samples") -> Guesses:
        """Transcribe an utterance in any words. A recogniser that can't gives no guesses."""
        return ()

    def add(self, phrases: Sequence[str]) -> None:
        """From now on, listen for these phrases too."""

    def know(self, voiceprint: Voiceprint) -> None:
        """From now on, favour this player's way of saying things."""


class Driver(Struct, frozen=True):
    """What is known of a recogniser before it is loaded."""

    name: str  # the name of its module, and its value for `--recogniser`
    repair: str  # the clause that says how to mend its model
    download: models.Kind | None = None  # the kind of model that it needs, if none comes with it
    may_crash: bool = False  # a damaged model can take the whole process down
    model: Path | None = None  # the folder that was named or found

    @property
    def title(self) -> str:
        return self.name.title()

    @property
    def damaged(self) -> str:
        return f"the {self.title} model is damaged or incomplete, so {self.repair}"

    def load(self, phrases: Phrases) -> Recogniser:
        with libraries.on_failure(self.damaged):
            module = importlib.import_module(f"{__package__}.{self.name}")
            recogniser: Recogniser = module.load(self.model, phrases)
        return recogniser


# In order of preference: the default is the first whose model is installed.
DRIVERS = (
    Driver("vosk", "fetch it again with: voice99 models download vosk", "vosk", may_crash=True),
    Driver("moonshine", libraries.reinstall("moonshine-voice")),
)
NAMES = (AUTO, *sorted(each.name for each in DRIVERS))


def driver(name: str, model: Path | None = None) -> Driver:
    for each in DRIVERS:
        if each.name == name:
            return replace(each, model=model)
    raise UserError(f"There is no recogniser called {name!r}. Choose from: {', '.join(NAMES)}.")


def drivers(name: str = AUTO, model: Path | None = None) -> list[Driver]:
    """The driver that `--recogniser` and `--model` ask for, and then those to fall back on."""
    at_hand = {}  # those that need no download, or whose model is installed
    for each in DRIVERS:
        if folders := models.installed(each.download) if each.download else [None]:
            at_hand[each.name] = replace(each, model=folders[0])
    if name == AUTO:
        name = DRIVERS[0].name if model else next(iter(at_hand))
    found = at_hand.pop(name, None)
    return [found if found and not model else driver(name, model), *at_hand.values()]
