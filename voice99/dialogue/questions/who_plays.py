"""The names of several people at one computer. They are typed, since the ear knows no names."""

from collections.abc import Callable, Sequence

from voice99.console.board import Choice, option
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.open_questions import Question
from voice99.language.commands import AboutCards, Arrange, Command, Risk, Talking
from voice99.language.grammar.free_text import names_in
from voice99.language.phrasing import sharing
from voice99.text.english import listed


class WhoPlays(Question):
    reminder = ""
    wants_names = True

    def __init__(
        self, stage: Stage, people: Sequence[str], named: Callable[[Arrange], bool]
    ) -> None:
        self._stage, self._named, self._count = stage, named, len(people)
        self._names: tuple[str, ...] = ()
        self.text = self.help = sharing.who_plays(listed(people))

    def options(self) -> list[Choice]:
        return [option("Start"), option("Back")]

    def take(self, command: Command) -> bool:
        names = () if self._stage.by_voice else names_in(self._stage.said.text)
        if names and _may_be_names(command):
            self._names = (*self._names, *names) if len(names) < self._count else names
            if self._named(Arrange(people=max(self._count, len(self._names)), names=self._names)):
                self._ask_for_more()
            else:
                self._names = ()
            return True
        return False

    def _ask_for_more(self) -> None:
        if len(self._names) < self._count:
            self._stage.questions.open(self)
            self._stage.say.answer(sharing.who_else(", ".join(self._names)))

    def outlives(self, command: Command) -> bool:
        return _may_be_names(command) or command.risk is Risk.NONE


def _may_be_names(command: Command) -> bool:
    return isinstance(command, Talking | AboutCards)  # such as "Jack"
