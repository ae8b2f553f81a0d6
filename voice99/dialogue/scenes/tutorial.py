"""The tutorial: a series of set positions, each played with the ordinary commands."""

from collections.abc import Callable

from msgspec.structs import replace

from voice99.console.board import Board
from voice99.dialogue.playing.match import Match, PlayerMove
from voice99.dialogue.stage import Scene, Stage
from voice99.game import Rules, State, apply, view_of
from voice99.game.events import Played
from voice99.language.commands import Ask, Command, Do
from voice99.language.phrasing import tutorial
from voice99.language.reader import Bearing
from voice99.learning.lessons import lessons_for
from voice99.table.messages import PlayCard, Seat, Update
from voice99.table.solo import SolvedPlay
from voice99.text.english import joined

_SEATS = (Seat("You"), Seat("Ada", "careful"), Seat("Ben", "careful"))
_WAYS_OUT = (Do.START, Do.SET_UP, Do.PLAY_ONLINE, Do.LEARN)


class Tutorial(Scene):
    match: Match

    def __init__(self, stage: Stage, rules: Rules, finished: Callable[[Command], None]) -> None:
        self._stage, self._finished = stage, finished
        self.rules = rules
        self._lessons = lessons_for(rules, asks_sums=stage.asks_sums(rules))

    def begin(self) -> None:
        self._stage.say.answer(tutorial.begins(len(self._lessons)))
        self._lesson(0)

    def handle(self, command: Command) -> bool:
        match command:
            case Do.SKIP | Do.TO_THE_END:
                self._finished(Do.BACK)
            case _ if command in _WAYS_OUT:
                self._finished(command)
            case Do.NEXT:
                self._lesson(self._place + 1)
            case Do.PREVIOUS:
                self._lesson(max(self._place - 1, 0))
            case Do.UNDO | Do.CONTINUE:
                self._lesson(self._place)
            case Do.PAUSE:
                self._stage.say.answer(tutorial.WAITS)
            case Ask.HINT | Do.TELL_ME | Do.TUTORIAL:
                self._stage.say.answer(self._words.task)
            case _:
                return self.match.handle(command)
        return True

    def bearing(self, command: Command) -> Bearing:
        if command in (*_WAYS_OUT, Do.SKIP, Do.READY):
            return Bearing.WEIGHTY
        steers = command in (Do.NEXT, Do.PREVIOUS, Do.UNDO, Do.CONTINUE, Do.PAUSE)
        return Bearing.HARMLESS if steers else self.match.bearing(command)

    def help(self) -> str:
        return joined(self._words.task, tutorial.HELP)

    def board(self) -> Board:
        title = tutorial.TITLE.format(number=self._place + 1, count=len(self._lessons))
        return replace(self.match.board(), title=title)

    def _lesson(self, place: int) -> None:
        stage, rules = self._stage, self.rules
        if place == len(self._lessons):
            stage.say.notify(tutorial.the_rest(rules, self._lessons))
            stage.say.notify(tutorial.FINISHED, "win")
            self._finished(Do.BACK)
            return
        self._place, lesson = place, self._lessons[place]
        self._words = tutorial.WORDS[lesson.topic](rules, lesson)
        seats = min(len(_SEATS), rules.most_players)
        tokens, hands = (rules.tokens,) * seats, (lesson.hand,) * seats
        self._game = State(rules, place, tokens, hands, rules.deck, total=lesson.total, round=1)
        self._deal()
        stage.say.prompt(tutorial.TASK.format(number=place + 1, task=self._words.task))
        self.match.prompt()

    def _play(self, request: PlayerMove) -> None:
        if isinstance(request, SolvedPlay):
            request = request.play  # a lesson's sum does not count towards the player's progress
        assert isinstance(request, PlayCard)
        if request.move not in self._lessons[self._place].answers:
            self._deal()
            self._stage.say.answer(self._words.nudge)
            return
        _, events = apply(self._game, request.move)
        self.match.narrate(tuple(event for event in events if isinstance(event, Played)))
        if self._words.moral:
            self._stage.say.notify(self._words.moral)
        self._lesson(self._place + 1)

    def _deal(self) -> None:
        update = Update(_SEATS[: len(self._game.tokens)], view_of(self._game, 0))
        self.match = Match(self._stage, update, self._play)
