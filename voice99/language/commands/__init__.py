"""What a player can mean. The grammar makes these; the dialogue decides what they do.

A command depends on the words alone, never on the game: whether a card is held, or what a
bare number answers, is for the dialogue to work out.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from voice99.language.commands.asking import Ask as Ask
from voice99.language.commands.declaring import Risk as Risk
from voice99.language.commands.declaring import Topic as Topic
from voice99.language.commands.doing import Do as Do


class _WithArguments:
    """A command whose phrases have slots, and so stand in `grammar` with what fills them."""

    __slots__ = ()
    risk: ClassVar = Risk.USUAL


class Side(StrEnum):
    """One of a card's two values or colours, named without a number."""

    HIGH = "high"
    LOW = "low"
    PLUS = "plus"
    MINUS = "minus"
    RED = "red"
    BLACK = "black"


@dataclass(frozen=True, slots=True)
class CardRef:
    """A way of pointing at a card: by rank, by place in the hand, or as the one just drawn."""

    rank: str | None = None  # one of A23456789TJQK
    suits: str = ""  # the suits allowed: "H" for hearts, "CS" for black, "" for any
    slot: int | None = None  # 1 is the first card, -1 the last
    drawn: bool = False


@dataclass(frozen=True, slots=True)
class Play(_WithArguments):
    card: CardRef
    value: int | Side | None = None
    total: int | None = None  # the new total, when it came in the same breath
    sure: bool = True  # false after a typo or an unknown word: it needs a yes


@dataclass(frozen=True, slots=True)
class Number(_WithArguments):
    """A number alone: a card, a card's value, a total or a count, as the moment decides."""

    risk: ClassVar = Risk.NUMBER
    value: int

    def as_play(self) -> Play | None:
        """The play that this number names when no question asks for a number."""
        if self.value in (1, 11):
            return Play(CardRef("A"), self.value)
        if self.value == -10:
            return Play(CardRef("T"), Side.MINUS)
        if 2 <= self.value <= 10:
            return Play(CardRef("23456789T"[self.value - 2]))
        return None


@dataclass(frozen=True, slots=True)
class Choose(_WithArguments):
    """An answer to "which value?" that is no number, such as "down" or "the big one"."""

    risk: ClassVar = Risk.NUMBER
    side: Side


@dataclass(frozen=True, slots=True)
class WhatIf(_WithArguments):
    risk: ClassVar = Risk.NONE
    card: CardRef
    value: int | Side | None = None


@dataclass(frozen=True, slots=True)
class Explain(_WithArguments):
    """What does this card do?"""

    risk: ClassVar = Risk.NONE
    card: CardRef


@dataclass(frozen=True, slots=True)
class AskAbout(_WithArguments):
    """A question that is narrowed to one player or one rank, or that holds a number."""

    risk: ClassVar = Risk.NONE
    ask: Ask
    who: str = ""  # in lower case; "i" is the player
    number: int | None = None
    rank: str | None = None


@dataclass(frozen=True, slots=True)
class Several(_WithArguments):
    """Questions that were asked in one breath."""

    risk: ClassVar = Risk.NONE
    questions: tuple["Command", ...]


class Wish(StrEnum):
    LOWEST = "lowest"
    HIGHEST = "highest"
    SAFE = "safe"
    BEST = "best"
    SCORING = "scoring"


@dataclass(frozen=True, slots=True)
class Aim(_WithArguments):
    """A play that is named by what it does: the total that it makes, or a wish."""

    risk: ClassVar = Risk.CONSENT
    at: int | Wish
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Difficulty(_WithArguments):
    step: int  # +1 is harder
    of: str = ""  # "bots" or "sums". If it is not said, the game in hand decides


@dataclass(frozen=True, slots=True)
class TurnTimer(_WithArguments):
    seconds: int | None  # None turns it off


@dataclass(frozen=True, slots=True)
class Adjust(_WithArguments):
    """Change the field of `Settings` called `setting`, by a step or to a value."""

    setting: str
    step: int = 0  # +1 or -1: faster, quieter, next voice, less talk
    value: int | bool | str | None = None
    by: int | None = None  # the size of the step, if the player gave one


@dataclass(frozen=True, slots=True)
class Arrange(_WithArguments):
    """Part of the set-up. Only what the player named is filled in."""

    rules: str | None = None
    tokens: int | None = None
    count: int | None = None  # of opponents
    levels: tuple[str, ...] = ()  # with a count, one level stands for all of them
    people: int | None = None  # at this computer
    names: tuple[str, ...] = ()  # of some or all of them
    limit: int | None = None


@dataclass(frozen=True, slots=True)
class Join(_WithArguments):
    code: str  # lower-case words with spaces between; empty when none was given


@dataclass(frozen=True, slots=True)
class AddBot(_WithArguments):
    level: str | None = None


@dataclass(frozen=True, slots=True)
class Remove(_WithArguments):
    who: str  # a name, or a player's number as digits


@dataclass(frozen=True, slots=True)
class Chat(_WithArguments):
    text: str


@dataclass(frozen=True, slots=True)
class WhichCard(_WithArguments):
    """A play that named no card, or several."""

    risk: ClassVar = Risk.NONE
    named: tuple[CardRef, ...] = ()


@dataclass(frozen=True, slots=True)
class NoSuchCard(_WithArguments):
    """A play of a number that no card has, such as fifteen."""

    risk: ClassVar = Risk.NONE
    number: int


@dataclass(frozen=True, slots=True)
class Talking(_WithArguments):
    """Words that were not meant as a command."""


Command = (
    Play
    | Number
    | Choose
    | WhatIf
    | Explain
    | Ask
    | Do
    | AskAbout
    | Several
    | Aim
    | Difficulty
    | TurnTimer
    | Adjust
    | Arrange
    | Join
    | AddBot
    | Remove
    | Chat
    | WhichCard
    | NoSuchCard
    | Talking
)


Questions = Ask | AskAbout | Several | WhatIf | Explain
AboutCards = Play | Aim | Number | Choose | WhichCard | NoSuchCard


def play_in(command: Command | None) -> Play | None:
    """The play that `command` names, as it stands or as a bare number."""
    play = command.as_play() if isinstance(command, Number) else command
    return play if isinstance(play, Play) else None
