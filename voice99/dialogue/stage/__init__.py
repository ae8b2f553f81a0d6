"""What every part of the dialogue shares: the announcer, the floor, the questions and the scene."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from voice99.dialogue.effects import Effect, Timer
from voice99.dialogue.stage.announcer import Announcer
from voice99.dialogue.stage.floor import Floor
from voice99.dialogue.stage.open_questions import OpenQuestions
from voice99.dialogue.stage.scene import Scene
from voice99.dialogue.stage.timers import Timers
from voice99.game import Rules
from voice99.language.grammar import Said
from voice99.player.settings import Settings


@dataclass(frozen=True, slots=True)
class Equipment:
    """What the dialogue may know of the devices."""

    has_voice: bool = True  # without one there are no pauses either
    has_microphone: bool = True
    in_browser: bool = False  # which has no files, devices or keys of the game's
    voices: Callable[[], Sequence[str]] = tuple
    speakers: Callable[[], Sequence[str]] = tuple
    microphones: Callable[[], Sequence[str]] = tuple
    has_own_voice: Callable[[], bool] = lambda: True  # and not a screen reader's
    learns_voices: Callable[[], bool] = lambda: True
    # Calls a pure function that may be slow. A server has another process do it.
    think: Callable[..., Any] = operator.call


class Stage:
    def __init__(self, settings: Settings, equipment: Equipment) -> None:
        self.settings, self.equipment = settings, equipment
        self.timers = Timers(self.emit)
        self.say = Announcer(self.emit, has_voice=equipment.has_voice)
        self.floor = Floor(self.say, self.timers)
        self.questions = OpenQuestions(self.say)
        self.scene = Scene()
        self.effects: list[Effect] = []
        self.when_quiet: list[Callable[[], None]] = []
        self.browsing_settings = False  # so Up and Down go through them
        self.turn = 0  # goes up whenever an input begun earlier could mean something else
        self.by_voice = False  # how the command in hand arrived
        self.said = Said()  # and how it was put
        self.inputs = 0  # commands and keys so far
        self.room_address = ""  # what a friend gives to --server
        self.now = 0.0  # seconds, on the session's clock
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

    def enter(self, scene: Scene) -> None:
        self.scene.end()
        self.scene = scene
        self.next_turn()
        self.questions.close_all()
        self.say.queue.make_chat_wait(False)
        self.timers.cancel(Timer.DRAW, Timer.HOW_TO_PLAY, Timer.LESSON, Timer.BOT_PAUSE)
        scene.begin()

    def next_turn(self) -> None:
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
