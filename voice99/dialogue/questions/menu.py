"""The menu's questions: the set-up's steps, who plays, which saved game and which open table."""

from collections.abc import Callable, Sequence

from voice99.console.board import Choice, option
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.open_questions import Question
from voice99.language.commands import (
    AboutCards,
    Arrange,
    Command,
    Do,
    Join,
    Number,
    Questions,
    Risk,
    Talking,
)
from voice99.language.grammar.free_text import names_in
from voice99.language.phrasing import menus, rooms
from voice99.language.typed import typed
from voice99.table.room_messages import ListedTable
from voice99.table.solo import SoloUpdate
from voice99.text.english import capital, joined, listed


class SetUpStep(Question):
    def __init__(
        self,
        stage: Stage,
        field: str,
        answered: Callable[[Arrange], None],
        cancelled: Callable[[], object],
    ) -> None:
        self._stage, self._field = stage, field
        self._answered, self._cancelled = answered, cancelled
        self.text = self.reminder = menus.STEPS[field]
        self.help = joined(self.text, menus.STEP_HELP)
        self.wants_number = field in ("count", "tokens")

    def options(self) -> list[Choice]:
        return [option(capital(each)) for each in (*menus.CHOICES[self._field], "next", "back")]

    def take(self, command: Command) -> bool:
        match command:
            case Arrange():
                self._answered(command)
            case Number(value) if self.wants_number:
                by_count = self._field == "count"
                self._answered(Arrange(count=value) if by_count else Arrange(tokens=value))
            case Do.NEXT | Do.SKIP | Do.CONTINUE:
                self._answered(Arrange())
            case Do.BACK | Do.NO:
                self._stage.questions.close(self)
                self._cancelled()
            case _:
                return False
        return True


class WhoPlays(Question):
    """Asks for the players' names. They must be typed, since the recogniser knows no names."""

    reminder = ""
    wants_names = True

    def __init__(
        self, stage: Stage, people: Sequence[str], named: Callable[[Arrange], bool]
    ) -> None:
        self._stage, self._named, self._count = stage, named, len(people)
        self._names: tuple[str, ...] = ()
        self.text = self.help = menus.who_plays(listed(people))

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
            self._stage.say.answer(menus.who_else(", ".join(self._names)))

    def outlives(self, command: Command) -> bool:
        return _may_be_names(command) or command.risk is Risk.NONE


def _may_be_names(command: Command) -> bool:
    return isinstance(command, Talking | AboutCards)  # "Jack" reads as a card


class SavedGames(Question):
    help = menus.SAVED_GAMES_HELP
    wants_number = True

    def __init__(
        self,
        stage: Stage,
        games: Sequence[SoloUpdate],
        resume: Callable[[int], None],
        delete: Callable[[int], None],
        summary: Callable[[], str],
    ) -> None:
        self._resume, self._delete = resume, delete
        self._stage, self._games, self._summary = stage, games, summary
        self._go_to(0)

    def options(self) -> list[Choice]:
        return [option(label) for label in ("Continue", "Next", "Previous", "Delete", "Back")]

    def take(self, command: Command) -> bool:
        stage, place = self._stage, self._place
        if command in (Do.NEXT, Do.SKIP, Do.NO, Do.PREVIOUS) or isinstance(command, Number):
            step = -1 if command is Do.PREVIOUS else 1
            self._go_to(command.value - 1 if isinstance(command, Number) else place + step)
            stage.say.answer(self.reminder)
        elif command in (Do.CONTINUE, Do.YES):
            self._finish(self._resume)
        elif command is Do.DELETE:
            question = menus.sure_to_delete(self._games[place])
            YesOrNo(stage, question, lambda: self._finish(self._delete)).ask_briefly()
        elif command is Do.BACK:
            stage.questions.close(self)
            stage.say.answer(self._summary())
        else:
            return False
        return True

    def outlives(self, command: Command) -> bool:
        return command is not Do.SAVED_GAMES

    def _go_to(self, place: int) -> None:
        self._place = min(max(place, 0), len(self._games) - 1)
        self.reminder = menus.one_of(self._games, self._place)
        self.text = joined(self.reminder, self.help)

    def _finish(self, action: Callable[[int], None]) -> None:
        self._stage.questions.close(self)
        action(self._place)


class WhichTable(Question):
    """Offers the open tables. The answer is a room code, which the menu itself takes."""

    reminder = help = rooms.WHICH_TABLE

    def __init__(self, tables: Sequence[ListedTable]) -> None:
        self._tables = tables
        self.text = joined(rooms.tables(tables), self.help)

    def options(self) -> list[Choice]:
        return [*map(_choice, self._tables), option("Back")]

    def take(self, command: Command) -> bool:
        return False

    def outlives(self, command: Command) -> bool:
        return command is Do.REPEAT or isinstance(command, Questions)


def _choice(table: ListedTable) -> Choice:
    code, about = capital(table.code), rooms.table(table)
    return Choice(code, about, f"{code}: {about}", typed(Join(table.code)))
