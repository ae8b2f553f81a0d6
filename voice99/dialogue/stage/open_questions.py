"""The questions that wait for an answer. The latest one hears each command first."""

from collections.abc import Callable, Sequence

from voice99.console.board import Choice
from voice99.dialogue.stage.speech import Announcer
from voice99.language.commands import Command, Number
from voice99.language.grammar import Said


class Question:
    """Something the game has asked. It stays open while the player asks other things."""

    text: str
    reminder: str  # the short form, for asking again
    help: str
    about_turn = False  # the question closes when the turn passes
    rank: str | None = None  # the rank of the card that the question is about
    wants_number = False
    wants_yes_or_no = False
    wants_names = False  # typed words that are no command are taken as names
    expected: frozenset[Command] = frozenset()  # the answers that the recogniser should favour

    def options(self) -> Sequence[Choice]:
        """List the answers for Up and Down. The one that changes nothing comes first or last."""
        return ()

    def is_a_step(self, number: Number, said: Said) -> bool:
        """Say whether `number` is only part of counting aloud, so that a mishearing is harmless."""
        return False

    def take(self, command: Command) -> bool:
        """Act on `command` if it answers this question, and say whether it did."""
        raise NotImplementedError

    def outlives(self, command: Command) -> bool:
        """Whether the question is still open once the player has said `command`."""
        return True


class OpenQuestions:
    def __init__(self, say: Announcer) -> None:
        self._say = say
        self._open: list[Question] = []

    @property
    def latest(self) -> Question | None:
        return self._open[-1] if self._open else None

    @property
    def want_number(self) -> bool:
        """Whether a number is awaited, even if a "did you say" has been asked on top of that."""
        return any(question.wants_number for question in self._open[-2:])

    @property
    def expected(self) -> frozenset[Command]:
        return frozenset().union(*(question.expected for question in self._open[-2:]))

    def ask(self, question: Question, sound: str | None = None) -> None:
        self.open(question)
        self._say.answer(question.text, sound, expires=question.about_turn)

    def open(self, question: Question) -> None:
        self.close_all(lambda each: each.text == question.text)
        self._open.append(question)

    def remind(self) -> None:
        """Ask the latest question again, unless it is the last thing that was said."""
        question, say = self.latest, self._say
        if question and question.reminder and say.lines[-1] not in (question.text, question.help):
            say.answer(question.reminder, expires=question.about_turn)

    def close(self, question: Question) -> None:
        self.close_all(lambda each: each is question)

    def close_all(self, which: Callable[[Question], bool] = lambda _: True) -> None:
        self._open = [each for each in self._open if not which(each)]
