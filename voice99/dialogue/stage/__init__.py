"""What every part of the dialogue shares: speech, timers, open questions and the current scene."""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from voice99.console.board import Board
from voice99.dialogue.effects import Effect, Store, Timer
from voice99.dialogue.stage.floor import Floor
from voice99.dialogue.stage.open_questions import OpenQuestions
from voice99.dialogue.stage.speech import Announcer
from voice99.dialogue.stage.timers import Timers
from voice99.game import Rules
from voice99.game.presets import MILESTONES
from voice99.language.commands import Command
from voice99.language.grammar import Said
from voice99.language.hearing import Situation
from voice99.language.reader import Bearing
from voice99.player.progress import Progress
from voice99.player.settings import Settings

if TYPE_CHECKING:
    from voice99.session.storage import Storage

T = TypeVar("T")


class Equipment(Struct, frozen=True):
    """What the dialogue may know of the devices."""

    has_voice: bool = True  # without a voice, the game makes no pauses either
    has_microphone: bool = True
    in_browser: bool = False  # a browser has none of the game's files, devices or keys
    voices: Callable[[], Sequence[str]] = tuple
    speakers: Callable[[], Sequence[str]] = tuple
    microphones: Callable[[], Sequence[str]] = tuple
    has_own_voice: Callable[[], bool] = lambda: True  # false if a screen reader speaks for it
    learns_voices: Callable[[], bool] = lambda: True
    # Calls a pure function that may be slow. A server has another process do it.
    think: Callable[..., Any] = operator.call


class Scene:
    """A place where the player can be: the menu, a game, a room or the tutorial."""

    rules: Rules = MILESTONES
    takes_room_codes = False
    only_watching = False  # the player is a spectator
    hides_hands = False  # a hand stays hidden until its player says "ready"
    can_wait = True  # no other player is held up if this one takes their time

    @property
    def game(self) -> "Scene | None":
        """The match that is played here, if any. By default, most methods pass on to it."""
        return None

    @property
    def my_turn(self) -> bool:
        return self.game is not None and self.game.my_turn

    @property
    def waits_for_player(self) -> bool:
        return True

    @property
    def resting(self) -> bool:
        """Whether the player has paused, and so wants to be left alone."""
        return False

    def begin(self) -> None:
        """Called when the player arrives here."""

    def end(self) -> None:
        """Called when the player goes to another scene."""

    def handle(self, command: Command) -> bool:
        """Act on `command` if it means something here, and say whether it did."""
        return False

    def bearing(self, command: Command) -> Bearing:
        """Say whether a guess that the player meant `command` fits here, and if it needs a yes."""
        return self.game.bearing(command) if self.game else Bearing.NONE

    def correct(self, command: Command) -> bool:
        """Put `command` in place of the play just made, and say whether that could be done."""
        return False

    def quit_question(self, opening: str) -> str | None:
        """What to ask before quitting, if anything is at stake. It may begin with `opening`."""
        return None

    def parting_note(self) -> str | None:
        """What to leave on the screen for a player who ends the program without quitting."""
        return None

    def quit(self) -> None:
        """Called when the player has chosen to quit."""

    def help(self) -> str:
        return ""

    def reminder(self) -> str:
        """In a few words, what the player might say now. Empty if nothing is wanted of them."""
        return self.game.reminder() if self.game else ""

    def board(self) -> Board:
        return self.game.board() if self.game else Board()

    def situation(self) -> Situation:
        return self.game.situation() if self.game else Situation(held=frozenset())

    def setting_changed(self, setting: str) -> None:
        """Called when the player has changed the field of `Settings` with this name."""
        if self.game:
            self.game.setting_changed(setting)

    def level_moved(self, before: Progress, after: Progress) -> None:
        """Called when the level that the player chose for the kids game has been stored."""

    def quiet(self) -> None:
        """Called when nothing is being said or asked, so that the game may move on."""

    def too_late(self) -> bool:
        """Refuse a play that was begun before the turn changed. False where there are no turns."""
        return self.game is not None and self.game.too_late()


class Stage:
    def __init__(self, settings: Settings, equipment: Equipment) -> None:
        self.settings, self.equipment = settings, equipment
        self.now = 0.0  # in seconds. Whoever drives the dialogue sets it before each report
        self.timers = Timers(lambda: self.now)
        self.say = Announcer(self.emit, has_voice=equipment.has_voice)
        self.floor = Floor(self.say, self.timers)
        self.questions = OpenQuestions(self.say)
        self.scene = Scene()
        self.effects: list[Effect] = []
        self.when_quiet: list[Callable[[], None]] = []
        self.browsing_settings = False  # Up and Down go through the settings
        self.turn = 0  # goes up whenever an input begun earlier could now mean something else
        self.by_voice = False  # the current command was spoken, not typed
        self.said = Said()  # the words of the current command
        self.inputs = 0  # the number of commands and keys so far
        self.may_offer_lesson = False  # the player has never had or been offered a voice lesson
        self.room_address = ""  # what a friend gives to --server
        self.exit_status: int | None = None  # set once the game is saying goodbye

    @property
    def awaited(self) -> str:
        """What the player might say now, in a few words. Empty if nothing is wanted of them."""
        return self.questions.latest.help if self.questions.latest else self.scene.reminder()

    def help(self) -> str:
        return self.questions.latest.help if self.questions.latest else self.scene.help()

    def asks_sums(self, rules: Rules) -> bool:
        return rules.learning and self.settings.say_totals

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def store(
        self, job: "Callable[[Storage], T]", then: Callable[[T], None] = lambda _: None
    ) -> None:
        """Have `job` run on the storage's thread, and `then` called here with its result.

        Jobs run in order. The player may be in another scene by the time that one has finished.
        """
        self.emit(Store(job, then))

    def move_level(self, step: int) -> None:
        self.store(lambda s: s.move_level(step), lambda change: self.scene.level_moved(*change))

    def enter(self, scene: Scene) -> None:
        self.scene.end()
        self.scene = scene
        self.next_turn()
        self.questions.close_all()
        self.say.queue.make_chat_wait(False)
        self.timers.cancel(Timer.DRAW, Timer.HOW_TO_PLAY, Timer.LESSON, Timer.BOT_PAUSE)
        scene.begin()

    def next_turn(self) -> None:
        """Drop the last turn's prompt and questions, and make any input in progress late."""
        self.turn += 1
        self.say.queue.expire()
        self.questions.close_all(lambda question: question.about_turn)

    def note_input(self) -> None:
        self.inputs += 1
        self.timers.cancel(Timer.REMINDER)

    def leave(self, farewell: str, status: int = 0) -> None:
        self.questions.close_all()
        self.say.notify(farewell)
        self.exit_status = status
