"""The questions that take a yes or a no."""

from collections.abc import Callable

from voice99.console.board import Choice, option
from voice99.dialogue.effects import Timer
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.open_questions import Question
from voice99.language.commands import AboutCards, Command, Do
from voice99.language.phrasing import general

LAPSE_SECONDS = 12  # after this, a "yes" in the room is more likely meant for someone else
_ANSWERS = (Do.YES, Do.NO, Do.BACK, Do.UNDO)


class YesOrNo(Question):
    """Calls `yes` only for a clear yes. "Back" and "oops" count as a no."""

    wants_yes_or_no = True

    def __init__(
        self,
        stage: Stage,
        text: str,
        yes: Callable[[], None],
        no: Callable[[], None] | None = None,
        *,
        reminder: str = "",
        about_turn: bool = False,
        rank: str | None = None,
    ) -> None:
        self.text, self.reminder, self.about_turn = text, reminder or text, about_turn
        self.help = general.yes_or_no(self.reminder)
        self._stage, self._yes, self.rank = stage, yes, rank
        self._no = no or (lambda: stage.say.answer(general.ALL_RIGHT))

    def options(self) -> list[Choice]:
        return [option("No"), option("Yes")]

    def take(self, command: Command) -> bool:
        if command not in _ANSWERS:
            return False
        self._stage.questions.close(self)
        (self._yes if command is Do.YES else self._no)()
        return True

    def outlives(self, command: Command) -> bool:
        """Once the player has turned to another card, a "yes" can't be about this."""
        return not isinstance(command, AboutCards) and command is not Do.PASS

    def ask_briefly(self, sound: str | None = None) -> None:
        """Ask. If speech led to the question, it closes after a while: it may be a mishearing."""
        stage = self._stage
        stage.questions.ask(self, sound)
        if stage.by_voice:
            stage.timers.start(Timer.LAPSE, LAPSE_SECONDS, self._lapse)

    def _lapse(self) -> None:
        """Close, and repeat any earlier open question, because a "yes" would now answer that."""
        questions = self._stage.questions
        was_latest = questions.latest is self
        questions.close(self)
        if was_latest:
            questions.remind()


class Doubt(YesOrNo):
    """A check on words that may have been misheard."""

    about: Command | None = None  # the doubted command; repeating it closes this and is obeyed
    expected = frozenset((Do.YES, Do.NO))

    def outlives(self, command: Command) -> bool:
        """A doubt about a play stays open while the player asks things. Other doubts close."""
        answers = command in (*_ANSWERS, Do.REPEAT)
        return command != self.about and (
            answers or (self.about_turn and super().outlives(command))
        )

    def open(self) -> None:
        self._stage.questions.close_all(lambda question: isinstance(question, Doubt))
        self.ask_briefly("unclear")
