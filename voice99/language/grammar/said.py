"""All that the grammar can tell from some words, so that nobody has to read them again."""

from dataclasses import dataclass, field
from itertools import pairwise

from voice99.language.commands import Command, Number, Talking
from voice99.language.grammar.words import Words


@dataclass(frozen=True, slots=True)
class Said:
    command: Command = field(default_factory=Talking)
    text: str = ""  # as it came, for names
    words: Words = ()  # in standard form, without the wake word
    answer: Number | None = None  # what it comes to where a number is asked for
    numbers: tuple[int, ...] = ()  # if it is nothing but several: a count, or one number's digits
    has_wake_word: bool = False
    corrects: bool = False  # it begins by taking something back, as in "no, the six"
    may_refuse: bool = False  # its card may be the one turned down, as in "no queen"
    asks: bool = False  # it is put as a question, as in "is it eleven"
    sounds_like: frozenset[str] = frozenset()  # the other ranks that its card might have been
    guessed: bool = False  # the command is the reader's, and not the grammar's

    def meaning(self, *, wants_number: bool) -> Command:
        return self.answer if wants_number and self.answer else self.command

    def has(self, *words: str) -> bool:
        """Whether any of these was said."""
        return any(word in self.words for word in words)

    @property
    def in_digits(self) -> bool:
        """Whoever types "90" has finished the number."""
        return any(map(str.isdigit, self.words))

    @property
    def is_count(self) -> bool:
        """Whether it goes by ones, as in "forty eight, forty nine, fifty"."""
        return {after - before for before, after in pairwise(self.numbers)} - {0} in ({1}, {-1})

    @property
    def digits(self) -> int | None:
        """45 for "four five", which may as well be a count."""
        are_digits = 0 < len(self.numbers) <= 3 and all(0 <= each <= 9 for each in self.numbers)
        return int("".join(map(str, self.numbers))) if are_digits else None
