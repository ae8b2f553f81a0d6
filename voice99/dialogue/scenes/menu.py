"""The menu, with the set-up and the saved games, and the ways from it into every other scene."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from voice99.console.board import Board, option
from voice99.dialogue.effects import FindTables, HostRoom, JoinRoom
from voice99.dialogue.questions import voices
from voice99.dialogue.questions.menu import SavedGames, SetUpStep, WhoPlays
from voice99.dialogue.scenes import arranging, contest, players
from voice99.dialogue.scenes.arranging import arranged, for_kids, is_about_sums, with_stronger_bots
from voice99.dialogue.scenes.everywhere import is_for_a_room
from voice99.dialogue.scenes.shared import SharedGame
from voice99.dialogue.scenes.solo import SoloGame
from voice99.dialogue.scenes.tutorial import Tutorial
from voice99.dialogue.stage import Scene, Stage
from voice99.dialogue.stage.timers import Timer
from voice99.errors import UserError
from voice99.game.presets import NUGGETS
from voice99.game.rules import TOKEN_CHOICES
from voice99.language.commands import (
    Aim,
    Arrange,
    Ask,
    AskAbout,
    Challenge,
    Command,
    Difficulty,
    Do,
    Join,
    Number,
    Place,
    Play,
    WhatIf,
)
from voice99.language.hearing import Situation
from voice99.language.phrasing import manual, menus, progress, rooms
from voice99.language.reader import Bearing, usual_bearing
from voice99.learning.levels import level_of
from voice99.player.progress import Progress
from voice99.table import room_codes
from voice99.table.solo import DEFAULT_SETUP, KIDS_SETUP, OPPONENT_COUNTS, Setup, SoloUpdate
from voice99.text.english import capital, joined, plural

HOW_TO_PLAY_SECONDS = 40  # a game with sums starts by itself, this long after it is explained
_COMMANDS = (*arranging.MENU_COMMANDS, Do.START, Do.DELETE, Ask.TABLES, Ask.PLAYERS)


def welcome(stage: Stage, *, asks_who: bool = True, game: Setup | None = None) -> None:
    """Begin at the menu, or with `game`. First ask who is playing, if others are known."""

    def arrive(found: tuple[bool, Setup | None, SoloUpdate | None]) -> None:
        first_start, table, saved = found
        menu = Menu(stage, game or table or DEFAULT_SETUP, saved)
        if asks_who and players.is_in_doubt(stage):
            menu.ask_who(starts_then=game is not None)
        elif game:
            if stage.settings.name:
                stage.say.answer(menus.hello(stage.settings.name))
            new_game(stage, game)
        else:
            menu.welcome(first_start=first_start)

    players.recall_names(stage)
    stage.store(lambda s: (not game and s.archive.first_start(), *s.games.find_own()), arrive)


def begin_with(stage: Stage, command: Command, setup: Setup = DEFAULT_SETUP) -> None:
    """Begin at the menu, and carry out `command` in place of the welcome."""
    if command is Do.TUTORIAL:
        stage.store(lambda storage: storage.archive.first_start())  # it is offered only once
    stage.store(lambda storage: storage.games.find_saved(), partial(to_menu, stage, setup, command))


def to_menu(stage: Stage, setup: Setup, command: Command | None, saved: SoloUpdate | None) -> None:
    stage.enter(Menu(stage, setup, saved))
    if command is not None:
        stage.scene.handle(command)


def new_game(stage: Stage, setup: Setup, *, says_who: bool = False) -> None:
    stage.questions.close_all()  # a slow disk must not leave them open to be answered
    enter = _enter_as_last_player if says_who else _enter_game
    stage.store(lambda storage: storage.games.open(setup), partial(enter, stage))


def resume_game(stage: Stage, place: int = 0, *, says_who: bool = False) -> None:
    """`place` counts from 0 among the saved games, as they were last listed."""
    enter = _enter_as_last_player if says_who else _enter_game
    stage.store(lambda storage: storage.games.resume(place), partial(enter, stage))


def _enter_as_last_player(stage: Stage, first: SoloUpdate) -> None:
    """Nobody was asked who is playing, so if others are known, say whose game this is."""

    def enter(_: None) -> None:
        if players.is_in_doubt(stage) and not first.setup.people:
            players.say_who_plays(stage)
        _enter_game(stage, first)

    stage.store(lambda _: None, enter)  # this waits for the names, which every launch reads


def _enter_game(stage: Stage, first: SoloUpdate) -> None:
    setup = first.setup
    kind = SharedGame if setup.people else contest.ContestGame if setup.contest else SoloGame
    stage.enter(kind(stage, first, partial(new_game, stage), partial(to_menu, stage)))


class Menu(Scene):
    takes_room_codes = True

    def __init__(self, stage: Stage, setup: Setup, saved: SoloUpdate | None) -> None:
        self._stage, self._saved = stage, saved
        self._starts_when_named = False
        self._owner = stage.settings.name  # whose table and saved game these are
        self._offer: Do | None = None  # what a plain "yes" would mean
        self._sit_at(setup)

    def _sit_at(self, setup: Setup) -> None:
        self._setup, self.rules, self.company = setup, setup.rules, setup.people
        # New rules bring their own number of tokens, unless the player has chosen one.
        self._tokens = None if setup.tokens == setup.rules.tokens else setup.tokens
        self._tokens_are_old = True

    def welcome(self, *, first_start: bool) -> None:
        def offer(greeting: str = "") -> None:
            if self._saved is not None:
                self._offer, text = Do.CONTINUE, menus.saved_game(self._saved)
            elif first_start:
                self._offer, text = Do.TUTORIAL, menus.FIRST_START
            else:
                text = menus.start(self._setup)
            stage.say.answer(joined(greeting, text, menus.ALSO))

        stage = self._stage
        stage.enter(self)
        greeting = joined(menus.TITLE, menus.hello(stage.settings.name))
        if first_start and stage.equipment.has_voice:
            stage.say.answer(greeting)
            voices.check_comfort(stage, offer)
        else:
            offer(greeting)

    def ask_who(self, *, starts_then: bool) -> None:
        self._stage.enter(self)
        self._starts_when_named = starts_then
        question = players.WhoIsPlaying(self._stage)
        question.open()
        self._stage.say.answer(joined(menus.TITLE, question.text))

    def setting_changed(self, setting: str) -> None:
        if setting != "name":
            return
        self._stage.questions.close_all()  # they may be about the last player's saved games
        if self._starts_when_named:
            new_game(self._stage, self._setup)
        else:
            self._stage.store(lambda storage: storage.games.find_own(), self._found_own)

    def level_moved(self, before: Progress, after: Progress) -> None:
        self._choose(replace(self._setup, rules=level_of(after).rules))
        self._stage.say.answer(joined(progress.chosen(after), self._summary()))

    def handle(self, command: Command) -> bool:
        stage = self._stage
        if command is Do.YES and self._offer is not None:
            command = self._offer
        match command:
            case Do.START | Do.PLAY_AGAIN | Do.SKIP:
                new_game(stage, self._setup)
            case Do.CONTINUE if self._saved is not None:
                resume_game(stage)
            case Do.LADDER | Do.TODAYS_DEAL | Challenge():
                contest.enter(stage, command, partial(new_game, stage))
            case Do.SET_UP:
                self._ask_steps(list(menus.STEPS))
            case Do.SWITCH_PLAYER:
                players.WhoIsPlaying(stage).ask()
            case Do.SAVED_GAMES | Do.DELETE:
                stage.store(lambda storage: storage.games.saved_games(), self._browse)
            case Do.PAUSE | Do.BACK | Do.NO | Do.CONTINUE | Ask.STATUS | Ask.PLAYERS:
                self._offer = None
                stage.say.answer(self._summary())
            case Do.TUTORIAL:
                stage.enter(Tutorial(stage, self.rules, finished=self._come_back))
            case Do.PLAY_ONLINE:
                stage.say.answer(menus.ONLINE)
            case Do.HOST | Ask.TABLES | Join():
                self._go_online(command)
            case _:
                return self._set_up(command)
        stage.timers.cancel(Timer.HOW_TO_PLAY)  # the player has turned to something else
        return True

    def bearing(self, command: Command) -> Bearing:
        if command in (Do.READY, Do.PLAY_AGAIN):  # both only mean "start" here
            return Bearing.HARMLESS
        is_set_up = isinstance(command, Arrange | Difficulty | Join) or command in _COMMANDS
        fits = is_set_up or (command is Do.CONTINUE and self._saved is not None)
        return usual_bearing(command) if fits else Bearing.NONE

    def help(self) -> str:
        return joined(self._summary(), menus.HELP)

    def reminder(self) -> str:
        return menus.REMINDER

    def board(self) -> Board:
        people, opponents = self._setup.people, self._setup.opponents
        facts = (
            ("Rules", menus.KIDS_GAME if self._setup.adapts else self.rules.name),
            ("Players" if people else "Opponents", ", ".join((*people, *opponents))),
            (capital(plural(self.rules.token_name)), str(self._setup.tokens)),
        )
        items = ("Continue", *menus.ITEMS) if self._saved else menus.ITEMS
        return Board(facts=facts, prompt=menus.PROMPT, options=tuple(map(option, items)))

    def situation(self) -> Situation:
        return Situation(held=frozenset(), wants_yes_or_no=self._offer is not None)

    def _set_up(self, command: Command) -> bool:
        match command:
            case Play() | Aim() | Ask() | AskAbout() | WhatIf() if not is_for_a_room(command):
                self._stage.say.answer(menus.NO_GAME)
            case Arrange():
                self._arrange_and_tell(command)
            case Do.LEARN:
                self._choose_the_kids_game()
                together = "" if self._setup.people else menus.PLAY_TOGETHER
                self._stage.say.answer(joined(self._summary(), together))
            case Place():
                self._change_level(partial(players.place, self._stage, command))
            case Difficulty(step) if is_about_sums(command, self._setup):
                # Changing to the kids game already makes the sums easier, so its level stays put.
                step = step if self._setup.adapts else max(step, 0)
                self._change_level(partial(self._stage.move_level, step))
            case Difficulty(step):
                self._choose(with_stronger_bots(self._setup, step))
                self._stage.say.answer(joined(self._summary(), progress.other_way_out(command)))
            case Do.PLAY_OFFLINE:
                self._arrange_and_tell(Arrange(people=1))
            case Number(value):
                return self._number(value)
            case _:
                return False
        return True

    def _choose(self, setup: Setup) -> None:
        chosen = self._setup = replace(setup, tokens=self._tokens or setup.tokens)
        self.rules, self.company = setup.rules, setup.people
        self._offer, self._starts_when_named = None, False
        self._stage.store(lambda storage: storage.games.remember(chosen))

    def _choose_the_kids_game(self) -> None:
        self._stage.timers.cancel(Timer.HOW_TO_PLAY)
        self._stage.questions.close_all(lambda question: isinstance(question, SetUpStep))
        if self._tokens_are_old and not self._setup.adapts:
            self._tokens = None  # nine, left from another game, would make it three times as long
        self._choose(for_kids(self._setup))

    def _change_level(self, move: Callable[[], None]) -> None:
        self._choose_the_kids_game()
        if self._setup.people:
            self._stage.say.answer(joined(progress.ON_THEIR_OWN_TURN, self._summary()))
        else:
            move()

    def _found_own(self, found: tuple[Setup | None, SoloUpdate | None]) -> None:
        """Take up a player's last table and saved game. A new player gets nobody else's."""
        table, saved = found
        self._saved, self._offer = saved, None
        is_anyones = not self._owner or self._setup == KIDS_SETUP
        self._owner = self._stage.settings.name
        may_stay = is_anyones or self._owner in self._setup.people
        self._sit_at(table or (self._setup if may_stay else DEFAULT_SETUP))
        if self._stage.scene is self:
            self._stage.say.notify(menus.saved_game(saved) if saved else self._summary())

    def _browse(self, games: Sequence[SoloUpdate]) -> None:
        stage = self._stage
        self._saved, self._offer = next(iter(games), None), None
        if stage.scene is not self:
            return
        if games:
            resume = partial(resume_game, stage)
            SavedGames(stage, games, resume, self._delete).ask()
        else:
            stage.say.answer(joined(menus.NONE_SAVED, self._summary()))

    def _delete(self, place: int) -> None:
        self._stage.store(lambda storage: storage.games.discard(place), self._browse)

    def _summary(self) -> str:
        go_on = menus.go_on_with(self._saved) if self._saved else ""
        return joined(menus.start(self._setup), go_on)

    def _come_back(self, command: Command) -> None:
        """Return from the tutorial, which the player left with `command`."""
        self._offer = None
        self._stage.enter(self)
        if self._owner != self._stage.settings.name:
            self._saved = None
            self.setting_changed("name")
        elif command is Do.BACK:
            self._stage.say.notify(self._summary())
        if command is not Do.BACK:
            self.handle(command)

    def _go_online(self, command: Command) -> None:
        stage = self._stage
        if command is Ask.TABLES:
            stage.say.answer(rooms.LOOKING_FOR_TABLES)
            stage.emit(FindTables())
        elif not isinstance(command, Join):
            stage.say.answer(menus.OPENING_A_ROOM)
            stage.emit(HostRoom(NUGGETS if self._setup.adapts else self.rules))
        elif command.code:
            _, code = room_codes.read_link(command.code) or ("", command.code)
            stage.say.answer(menus.LOOKING_FOR.format(code=code))
            stage.emit(JoinRoom(command.code))
        else:
            stage.say.answer(menus.WHICH_CODE)

    def _number(self, value: int) -> bool:
        could_be = [Arrange(tokens=value)] if value in TOKEN_CHOICES else []
        could_be += [Arrange(count=value)] if value in OPPONENT_COUNTS else []
        if len(could_be) == 1:
            self._arrange_and_tell(could_be[0])
        elif could_be:
            self._stage.say.answer(menus.OPPONENTS_OR_TOKENS.format(count=value))
        return bool(could_be)

    def _arrange_and_tell(self, change: Arrange) -> bool:
        if not self._arrange(change):
            return False
        stage = self._stage
        stage.questions.close_all(lambda question: isinstance(question, WhoPlays))
        self._tell_setup(chose_rules=change.rules is not None)
        if change.people and self._setup.people and not change.names:
            WhoPlays(stage, self._setup.people, self._arrange_and_tell).ask()
        return True

    def _tell_setup(self, *, chose_rules: bool) -> None:
        stage = self._stage
        chose_rules &= not self._setup.adapts  # the kids game explains itself when it starts
        if self.rules.learning and chose_rules:
            stage.say.answer(manual.how_to_play(self.rules, says_totals=stage.settings.say_totals))
            stage.say.answer(menus.STARTING_SOON)
        else:
            stage.say.answer(self._summary())
        if self.rules.learning and (chose_rules or stage.timers.running(Timer.HOW_TO_PLAY)):
            stage.timers.start(Timer.HOW_TO_PLAY, HOW_TO_PLAY_SECONDS, self._start_unasked)
        else:
            stage.timers.cancel(Timer.HOW_TO_PLAY)

    def _start_unasked(self) -> None:
        if self._stage.questions:  # the player is busy, for example with the guide
            self._stage.timers.start(Timer.HOW_TO_PLAY, HOW_TO_PLAY_SECONDS, self._start_unasked)
        else:
            new_game(self._stage, self._setup)

    def _arrange(self, change: Arrange) -> bool:
        """Apply `change` to the set-up and return True, or tell the player why it is impossible."""
        try:
            setup = arranged(self._setup, change, self._stage.settings.name)
        except UserError as error:
            self._stage.say.refuse(joined(str(error), menus.UNCHANGED))
            return False
        if change.tokens:
            self._tokens, self._tokens_are_old = change.tokens, False
        self._choose(setup)
        return True

    def _ask_steps(self, steps: Sequence[str]) -> None:
        if steps[:1] == ["levels"] and not self._setup.opponents:
            steps = steps[1:]
        if not steps:
            self._tell_setup(chose_rules=True)
            return

        def answered(change: Arrange) -> None:
            if self._arrange(change):
                step.close()
                self._ask_steps(steps[1:])

        step = SetUpStep(self._stage, steps[0], answered)
        step.ask()
