"""The questions that need no game: yes or no, "did you say", and the guide's "next"."""

from collections.abc import Callable, Sequence

from voice99.dialogue.stage import Question, Stage
from voice99.language.commands import Choose, Command, Do, Number, Play

DOUBT_SECONDS = 12  # after this, a "yes" in the room is more likely meant for someone else


class YesOrNo(Question):
    """Only a clear yes confirms."""

    wants_yes_or_no = True
    help = 'Say "yes" or "no".'

    def __init__(
        self,
        stage: Stage,
        text: str,
        yes: Callable[[], None],
        no: Callable[[], None] | None = None,
        *,
        reminder: str = "",
        about_turn: bool = False,
    ) -> None:
        self.text, self.reminder, self.about_turn = text, reminder or text, about_turn
        self._stage, self._yes = stage, yes
        self._no = no or (lambda: stage.answer("All right."))

    def take(self, command: Command) -> bool:
        if command not in (Do.YES, Do.NO, Do.BACK, Do.UNDO):
            return False
        self._stage.close(self)
        (self._yes if command is Do.YES else self._no)()
        return True


class Doubt(YesOrNo):
    """A check on words that may have been misheard. Unanswered, it lapses and nothing is done."""

    def outlives(self, command: Command) -> bool:
        """A doubt about a play survives other questions; any other ends when more is said."""
        if command in (Do.YES, Do.NO, Do.BACK, Do.UNDO, Do.REPEAT):
            return True
        return self.about_turn and not isinstance(command, Number | Choose | Play)

    def open(self) -> None:
        stage = self._stage
        if isinstance(stage.question, Doubt):
            stage.close(stage.question)
        stage.ask(self, "unclear")
        if stage.by_voice:
            stage.after("doubt", DOUBT_SECONDS, lambda: stage.close(self))


class Guide(Question):
    """Steps through the sections of the guide."""

    reminder = ""
    help = 'Say "next", "previous" or "repeat", or "back" to close the guide.'

    def __init__(self, stage: Stage, sections: Sequence[tuple[str, str]]) -> None:
        self._stage, self._sections, self._place = stage, sections, 0
        self.text = f"{self._section()} {self.help}"

    def take(self, command: Command) -> bool:
        if command in (Do.NEXT, Do.CONTINUE, Do.SKIP, Do.YES):
            self._place += 1
        elif command is Do.PREVIOUS:
            self._place = max(self._place - 1, 0)
        elif command in (Do.BACK, Do.NO):
            self._place = len(self._sections)
        else:
            return False
        if self._place < len(self._sections):
            self._stage.answer(f'{self._section()} Say "next" or "back".')
        else:
            self._stage.close(self)
            self._stage.answer(f"Guide closed. {self._stage.scene.help()}")
        return True

    def _section(self) -> str:
        title, text = self._sections[self._place]
        return f"Part {self._place + 1} of {len(self._sections)}. {title}. {text}"
