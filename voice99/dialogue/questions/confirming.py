"""The questions that take a yes or a no."""

from collections.abc import Callable

from voice99.dialogue.stage import Question
from voice99.dialogue.stage.timers import Timer
from voice99.language.commands import AboutCards, Command, Do
from voice99.language.phrasing import general

LAPSE_SECONDS = 12  # after this, a "yes" in the room is more likely meant for someone else
_ANSWERS = (Do.YES, Do.NO, Do.BACK, Do.UNDO)


class YesOrNo(Question):
    """Calls `yes` only for a clear yes. "Back" and "oops" count as a no."""

    text: str
    yes: Callable[[], None]
    no: Callable[[], None] | None = None
    reminder: str = ""
    about_turn: bool = False
    rank: str = ""

    wants_yes_or_no = True
    labels = ("No", "Yes")

    def __post_init__(self) -> None:
        self.reminder = self.reminder or self.text
        self.help = general.YES_OR_NO.format(question=self.reminder)

    def take(self, command: Command) -> bool:
        if command not in _ANSWERS:
            return False
        self.close()
        if action := self.yes if command is Do.YES else self.no:
            action()
        else:
            self.stage.say.answer(general.ALL_RIGHT)
        return True

    def outlives(self, command: Command) -> bool:
        """Once the player has turned to another card, a "yes" can't be about this."""
        return not isinstance(command, AboutCards) and command is not Do.PASS

    def ask_briefly(self, sound: str | None = None) -> None:
        """Ask. If speech led to the question, it closes after a while: it may be a mishearing."""
        self.ask(sound)
        if self.stage.by_voice:
            self.stage.timers.start(Timer.LAPSE, LAPSE_SECONDS, self._lapse)

    def _lapse(self) -> None:
        """Close, and repeat any earlier open question, because a "yes" would now answer that."""
        was_latest = self.stage.questions.latest is self
        self.close()
        if was_latest:
            self.stage.ask_again()


class Doubt(YesOrNo):
    """A check on words that may have been misheard."""

    about: Command | None = None  # the doubted command; repeating it closes this and is obeyed
    checks_sum: bool = False
    expected = frozenset((Do.YES, Do.NO))

    def outlives(self, command: Command) -> bool:
        """A doubt about a play stays open while the player asks things. Other doubts close."""
        stays = self.about_turn and not self.checks_sum and super().outlives(command)
        return (stays or command in (*_ANSWERS, Do.REPEAT)) and command != self.about

    def check(self) -> None:
        self.stage.questions.close_all(lambda question: isinstance(question, Doubt))
        self.ask_briefly("unclear")
