"""The questions that are not about a play: the set-up, saved games, open tables and the guide."""

from collections.abc import Callable, Sequence

from voice99.console.board import Choice, option
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.stage import Question
from voice99.language.commands import (
    AboutCards,
    Adjust,
    Arrange,
    Command,
    Do,
    Join,
    Number,
    Questions,
    Risk,
    Talking,
    is_a_name,
)
from voice99.language.grammar.free_text import names_in
from voice99.language.phrasing import general, menus, rooms
from voice99.language.typed import typed
from voice99.table.room_messages import ListedTable
from voice99.table.solo import SoloUpdate
from voice99.text.english import capital, joined, listed


class SetUpStep(Question):
    field: str  # the field of `Arrange` that answers this step
    answered: Callable[[Arrange], None]

    def __post_init__(self) -> None:
        self.text, choices = menus.STEPS[self.field]
        self.reminder, self.help = self.text, joined(self.text, menus.STEP_HELP)
        self.labels = (*map(capital, choices), "Next", "Back")
        self.wants_number = self.field in ("count", "tokens")

    def take(self, command: Command) -> bool:
        match command:
            case Arrange():
                self.answered(command)
            case Number(value) if self.wants_number:
                by_count = self.field == "count"
                self.answered(Arrange(count=value) if by_count else Arrange(tokens=value))
            case Do.NEXT | Do.SKIP | Do.CONTINUE:
                self.answered(Arrange())
            case Do.BACK | Do.NO:
                self.close()
                self.stage.scene.handle(Do.BACK)
            case _:
                return False
        return True


class WhoPlays(Question):
    """Asks for the players' names. Only those of known players can be spoken."""

    people: Sequence[str]
    named: Callable[[Arrange], bool]  # says whether the names were accepted
    _names: tuple[str, ...] = ()

    wants_names = True
    labels = ("Start", "Back")

    def __post_init__(self) -> None:
        self.text = self.help = menus.WHO_PLAYS.format(names=listed(self.people))

    def take(self, command: Command) -> bool:
        if not (names := self._names_given(command)):
            return False
        count = len(self.people)
        self._names = (*self._names, *names) if len(names) < count else names
        if not self.named(Arrange(people=max(count, len(self._names)), names=self._names)):
            self._names = ()
        elif len(self._names) < count:
            self.open()
            self.stage.say.answer(menus.WHO_ELSE.format(names=", ".join(self._names)))
        return True

    def outlives(self, command: Command) -> bool:
        return isinstance(command, Talking | AboutCards | Adjust) or command.risk is Risk.NONE

    def _names_given(self, command: Command) -> tuple[str, ...]:
        if is_a_name(command) and command.value:
            return (str(command.value),)  # this is how a known player's name is read
        may_be_names = isinstance(command, Talking | AboutCards)  # "Jack" reads as a card
        return names_in(self.stage.said.text) if may_be_names and not self.stage.by_voice else ()


class SavedGames(Question):
    games: Sequence[SoloUpdate]
    resume: Callable[[int], None]
    delete: Callable[[int], None]

    help = menus.SAVED_GAMES_HELP
    wants_number = True
    labels = ("Continue", "Next", "Previous", "Delete", "Back")

    def __post_init__(self) -> None:
        self._go_to(0)

    def take(self, command: Command) -> bool:
        stage, place = self.stage, self._place
        if command in (Do.NEXT, Do.SKIP, Do.NO, Do.PREVIOUS) or isinstance(command, Number):
            step = -1 if command is Do.PREVIOUS else 1
            self._go_to(command.value - 1 if isinstance(command, Number) else place + step)
            stage.say.answer(self.reminder)
        elif command in (Do.CONTINUE, Do.YES):
            self._finish(self.resume)
        elif command is Do.DELETE:
            question = menus.sure_to_delete(self.games[place])
            YesOrNo(stage, question, lambda: self._finish(self.delete)).ask_briefly()
        elif command is Do.BACK:
            self.close()
            stage.scene.handle(Do.BACK)
        else:
            return False
        return True

    def outlives(self, command: Command) -> bool:
        return command is not Do.SAVED_GAMES

    def _go_to(self, place: int) -> None:
        self._place = min(max(place, 0), len(self.games) - 1)
        self.reminder = menus.one_of(self.games, self._place)
        self.text = joined(self.reminder, self.help)

    def _finish(self, action: Callable[[int], None]) -> None:
        self.close()
        action(self._place)


class WhichTable(Question):
    """Offers the open tables. The answer is a room code, which the menu itself takes."""

    tables: Sequence[ListedTable]

    reminder = help = rooms.WHICH_TABLE

    def __post_init__(self) -> None:
        self.text = joined(rooms.tables(self.tables), self.help)

    def options(self) -> list[Choice]:
        return [*map(_choice, self.tables), option("Back")]

    def outlives(self, command: Command) -> bool:
        return command is Do.REPEAT or isinstance(command, Questions)


def _choice(table: ListedTable) -> Choice:
    code, about = capital(table.code), rooms.table(table)
    return Choice(code, about, f"{code}: {about}", typed(Join(table.code)))


class Guide(Question):
    sections: list[tuple[str, str]]
    _place: int = 0

    help = general.GUIDE_HELP
    labels = ("Next", "Previous", "Repeat", "Back")

    def __post_init__(self) -> None:
        self.text = joined(general.guide_part(0, self.sections), self.help)

    def take(self, command: Command) -> bool:
        if command in (Do.NEXT, Do.CONTINUE, Do.SKIP, Do.YES):
            self._place += 1
        elif command is Do.PREVIOUS:
            self._place = max(self._place - 1, 0)
        elif command in (Do.BACK, Do.NO):
            self._place = len(self.sections)
        else:
            return False
        if self._place < len(self.sections):
            part = general.guide_part(self._place, self.sections)
            self.stage.say.answer(joined(part, general.GUIDE_GOES_ON))
        else:
            self.close()
            self.stage.say.answer(joined(general.GUIDE_CLOSED, self.stage.scene.help()))
        return True

    def outlives(self, command: Command) -> bool:
        return not isinstance(command, AboutCards)
