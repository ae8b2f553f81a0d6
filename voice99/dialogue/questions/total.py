"""The learning game's question: what is the new total?"""

from collections.abc import Callable

from voice99.console.board import Choice, option
from voice99.dialogue.effects import Timer
from voice99.dialogue.questions.cards import CANCELS
from voice99.dialogue.questions.slow_answer import SPOKEN_PAUSE, TYPED_PAUSE, SlowAnswer
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.open_questions import Question
from voice99.game import Move, View, preview
from voice99.language.commands import Ask, Choose, Command, Do, Number
from voice99.language.grammar import Said
from voice99.language.phrasing import general, sums
from voice99.learning.levels import kind_of
from voice99.player.progress import Attempt


class WhatTotal(Question):
    """A wrong answer costs nothing."""

    about_turn = True
    wants_number = True
    help = sums.HELP

    def __init__(
        self,
        stage: Stage,
        view: View,
        move: Move,
        solved: Callable[[bool], None],
        cancelled: Callable[[], None],
        missed: Callable[[Attempt], None],
    ) -> None:
        """`solved` is told whether the player gave the total. `missed` hears of each slip."""
        self._stage, self._view, self.move = stage, view, move
        self._solved, self._cancelled, self.rank = solved, cancelled, move.card.rank
        self._total = preview(view.rules, view.total, move).total
        self._missed = missed
        self._hints: list[str] = []
        self._doubted: int | None = None
        self._slow = SlowAnswer(view.total, self._total)
        self.text = self.reminder = sums.ask_total(view.rules, view.total, move)
        self.expected = frozenset((Number(self._total),))

    def attempt(self, *, right: bool, answer: int | None = None) -> Attempt:
        rules, before = self._view.rules, self._view.total
        the_sum = sums.sum_of(rules, before, self.move)
        return Attempt(kind_of(rules, before, self.move), *the_sum, right, answer)

    def options(self) -> list[Choice]:
        return [option("Hint"), option("Count with me"), option("Tell me"), option("Back")]

    def is_a_step(self, number: Number, said: Said) -> bool:
        whole = self._slow.whole(number.value, said)
        return self._slow.may_go_on(whole, said) and not _sound_alike(whole, self._total)

    def take(self, command: Command) -> bool:
        stage, view = self._stage, self._view
        if not isinstance(command, Number):
            self._slow.end()
        if command in CANCELS:
            stage.questions.close(self)
            self._cancelled()
        elif command is Do.TELL_ME:
            stage.questions.close(self)
            self._missed(self.attempt(right=False))
            self._solved(False)
        elif isinstance(command, Number):
            self.hear(command)
        elif command in (Ask.HINT, Ask.HELP):
            way = sums.method if command is Ask.HINT else sums.help_with
            stage.say.answer(way(view.rules, view.total, self.move))
        elif command is Do.COUNT_WITH_ME:
            self._missed(self.attempt(right=False))
            stage.say.answer(sums.counting(view.rules, view.total, self.move), expires=True)
        elif command is Do.PAUSE and not stage.said.has("pause"):  # "let me think"
            stage.say.answer(general.TAKE_YOUR_TIME)
        elif command is Do.YES or isinstance(command, Choose):
            stage.say.answer(self.text, expires=True)
        else:
            return False
        return True

    def hear(self, number: Number) -> None:
        stage, whole = self._stage, self._slow.whole(number.value, self._stage.said)
        if not self.is_a_step(number, stage.said):
            self._check(whole)
            return
        self._slow.hold(whole, stage.said)
        if not stage.by_voice:  # spoken words would break into the counting
            stage.say.aside(sums.GO_ON)
        pause = SPOKEN_PAUSE if stage.by_voice else TYPED_PAUSE
        stage.timers.start(Timer.SLOW_ANSWER, pause, self._stopped)

    def _stopped(self) -> None:
        if self._stage.questions.latest is self and self._slow.last is not None:
            self._check(self._slow.last)

    def _check(self, answer: int) -> None:
        stage, view = self._stage, self._view
        self._slow.end(answer)
        stage.timers.cancel(Timer.SLOW_ANSWER)
        if answer == self._total:
            stage.questions.close(self)
            self._solved(True)
        elif stage.by_voice and _sound_alike(answer, self._total) and answer != self._doubted:
            self._doubted = answer
            stage.say.refuse(sums.misheard(self.text), expires=True)
        else:
            hint = sums.hint(view.rules, view.total, self.move, answer, self._hints)
            self._hints.append(hint)
            self._missed(self.attempt(right=False, answer=answer))
            stage.say.answer(hint, expires=True)


def _sound_alike(one: int, other: int) -> bool:
    """Thirteen and thirty, and the rest of their kind."""
    teen, tens = sorted((abs(one) % 100, abs(other) % 100))
    return one * other > 0 and 13 <= teen <= 19 and tens == (teen - 10) * 10
