"""What every part of the dialogue shares: speech, timers, the scene and the open questions.

`Scene` and `Question` are the base classes of the two things that take the player's commands.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from voice99.console.board import Board, Choice, option
from voice99.dialogue.effects import ChangeSettings, Effect, Store
from voice99.dialogue.stage.floor import Floor
from voice99.dialogue.stage.speech import Announcer
from voice99.dialogue.stage.timers import Timer, Timers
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
    has_keys: bool = True  # piped input has whole lines only
    in_browser: bool = False  # a browser has none of the game's files, devices or keys
    voices: Callable[[], Mapping[str, str]] = dict  # each with its engine's description
    natural_voice_megabytes: Callable[[], int] = int  # raises `UserError` if it can't be had
    speakers: Callable[[], Sequence[str]] = tuple
    microphones: Callable[[], Sequence[str]] = tuple
    has_own_voice: Callable[[], bool] = lambda: True  # false if a screen reader speaks for it
    learns_voices: Callable[[], bool] = lambda: True
    # Calls a pure function that may be slow. A server has another process do it.
    think: Callable[..., Any] = operator.call


class Scene:
    """A place where the player can be: the menu, a game, a room or the tutorial."""

    rules: Rules = MILESTONES
    match: "Scene | None" = None  # the game that is played here. Most methods pass on to it
    paused = False  # the player wants to be left alone
    takes_room_codes = False
    only_watching = False  # the player is a spectator
    hides_hands = False  # a hand stays hidden until its player says "ready"
    company: tuple[str, ...] = ()  # the people whom "progress" covers, if it is more than one
    team = 0  # how many people share their tokens, in a match of the kids game
    can_wait = True  # no other player is held up if this one takes their time

    @property
    def my_turn(self) -> bool:
        return self.match is not None and self.match.my_turn

    @property
    def plays_as_a_team(self) -> bool:
        return bool(self.match and self.match.team)

    @property
    def waits_for_player(self) -> bool:
        return True

    def begin(self) -> None:
        """Called when the player arrives here."""

    def end(self) -> None:
        """Called when the player goes to another scene."""

    def handle(self, command: Command) -> bool:
        """Act on `command` if it means something here, and return whether it did."""
        return False

    def bearing(self, command: Command) -> Bearing:
        """Judge whether a guess that the player meant `command` fits here, and needs a yes."""
        return self.match.bearing(command) if self.match else Bearing.NONE

    def correct(self, command: Command) -> bool:
        """Put `command` in place of the play just made, and return whether that could be done."""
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
        return self.match.reminder() if self.match else ""

    def board(self) -> Board:
        return self.match.board() if self.match else Board()

    def situation(self) -> Situation:
        return self.match.situation() if self.match else Situation(held=frozenset())

    def rename(self, name: str, change: Callable[[], None]) -> None:
        """Call `change`, which gives the player this name, once nothing would be lost by it."""
        change()

    def setting_changed(self, setting: str) -> None:
        """Called when the player has changed the field of `Settings` with this name."""
        if self.match:
            self.match.setting_changed(setting)

    def level_moved(self, before: Progress, after: Progress) -> None:
        """Called when the level that the player chose for the kids game has been stored."""

    def quiet(self) -> None:
        """Called when nothing is being said or asked, so that the game may move on."""

    def too_late(self) -> bool:
        """Refuse a play that was begun before the turn changed. False where there are no turns."""
        return self.match is not None and self.match.too_late()


class Question(Struct, eq=False, dict=True):
    """Something the game has asked. It stays open while the player asks other things."""

    stage: "Stage"

    text = ""
    reminder = ""  # the short form, for asking again
    help = ""
    about_turn = False  # the question closes when the turn passes
    rank = ""  # the rank of the card that the question is about
    wants_number = False
    checks_sum = False  # it takes a doubtful number too, and asks about it where that matters
    wants_yes_or_no = False
    wants_names = False  # typed words that are no command are taken as names
    expected = frozenset[Command]()  # the answers that the recogniser should favour
    right = frozenset[Command]()  # parts of a right answer, which are not favoured
    # The answers for Up and Down. A harmless one is first or last, so that one key reaches it.
    labels = tuple[str, ...]()

    def ask(self, sound: str | None = None) -> None:
        self.open()
        self.stage.say.answer(self.text, sound, expires=self.about_turn)

    def open(self) -> None:
        """Begin to wait for the answer, in place of any earlier question in the same words."""
        self.stage.questions.close_all(lambda each: each.text == self.text)
        self.stage.questions.append(self)

    def close(self) -> None:
        self.stage.questions.close_all(lambda each: each is self)

    def options(self) -> Sequence[Choice]:
        return [option(label) for label in self.labels]

    def take(self, command: Command) -> bool:
        """Act on `command` if it answers this question, and return whether it did."""
        return False

    def outlives(self, command: Command) -> bool:
        """Whether the question is still open once the player has said `command`."""
        return True


class OpenQuestions(list[Question]):
    """The questions that wait for an answer. The latest one hears each command first."""

    @property
    def latest(self) -> Question | None:
        return self[-1] if self else None

    @property
    def want_number(self) -> bool:
        """Whether a number is awaited, even while a "did you say" question is open as well."""
        return any(question.wants_number for question in self[-2:])

    def close_all(self, which: Callable[[Question], bool] = lambda _: True) -> None:
        self[:] = [each for each in self if not which(each)]


class Stage:
    def __init__(self, settings: Settings, equipment: Equipment) -> None:
        self.settings, self.equipment = settings, equipment
        self.now = 0.0  # in seconds. Whoever drives the dialogue sets it before each report
        self.timers = Timers(lambda: self.now)
        self.say = Announcer(self.emit, has_voice=equipment.has_voice)
        self.floor = Floor(self.say, self.timers)
        self.questions = OpenQuestions()
        self.scene = Scene()
        self.effects: list[Effect] = []
        self.when_quiet: list[Callable[[], None]] = []  # one is called at each silence
        self.in_a_lull: Callable[[], None] | None = None  # called at silences with no question
        self.is_fetching_voice = False
        self.browsing_settings = False  # Up and Down go through the settings
        self.turn = 0  # goes up whenever an input begun earlier could now mean something else
        self.by_voice = False  # the current command was spoken, not typed
        self.in_doubt = False  # it may have been misheard
        self.may_be_echo = False  # it may have been said by the game or a screen reader
        self.said = Said()  # the words of the current command
        self.reminded = False  # a reminder has been given since the last input, in this turn
        self.may_offer_lesson = False  # the player has never had or been offered a voice lesson
        self.known: tuple[str, ...] = ()  # the names of the players known on this computer
        self.room_address = ""  # what a friend gives to --server
        self.exit_status: int | None = None  # set once the game is saying goodbye

    @property
    def awaited(self) -> str:
        """What the player might say now, in a few words. Empty if nothing is wanted of them."""
        return self.questions.latest.help if self.questions.latest else self.scene.reminder()

    def help(self) -> str:
        return self.questions.latest.help if self.questions.latest else self.scene.help()

    def ask_again(self) -> None:
        """Repeat the open question, unless it is the last thing that was said."""
        question, say = self.questions.latest, self.say
        if question and question.reminder and say.lines[-1] not in (question.text, question.help):
            say.answer(question.reminder, expires=question.about_turn)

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

    def change_setting(self, setting: str, value: object, confirmation: str) -> None:
        if getattr(self.settings, setting) != value:
            changes: dict[str, Any] = {setting: value}
            self.settings = replace(self.settings, **changes)
            self.emit(ChangeSettings(self.settings, changes))
        self.say.answer(confirmation)
        self.scene.setting_changed(setting)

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
        self.reminded = False
        self.say.queue.expire()
        self.questions.close_all(lambda question: question.about_turn)

    def note_input(self) -> None:
        self.reminded = False
        self.timers.cancel(Timer.REMINDER)

    def leave(self, farewell: str, status: int = 0) -> None:
        self.questions.close_all()
        self.say.notify(farewell)
        self.exit_status = status
