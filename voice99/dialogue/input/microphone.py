"""Decide when the game listens: always, after a key, after the wake word, or not at all."""

from functools import partial

from voice99.dialogue.effects import CheckMicrophone, Listen
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.scenes import everywhere
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.timers import Timer
from voice99.language.commands import Adjust, Command, Do
from voice99.language.phrasing import listening
from voice99.language.vocabulary import about_players
from voice99.player.settings import Listening

ATTENTION_SECONDS = 8  # how long the game listens after the talk key or the wake word
_LOCKS_OUT: dict[Command, str] = {
    Do.MIC_OFF: listening.SURE_TO_STOP,
    Adjust("listening", value=Listening.PUSH_TO_TALK): listening.SURE_TO_PUSH,
}


class MicrophoneSwitch:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._switched_on = True
        self._told: Listen | None = None

    @property
    def attending(self) -> bool:
        """Whether the player has just pressed the talk key or said the wake word."""
        return self._stage.timers.running(Timer.ATTENTION)

    @property
    def listening(self) -> bool:
        by_key = self._stage.settings.listening is Listening.PUSH_TO_TALK
        return self.attending or (self._switched_on and not by_key)

    @property
    def needs_wake_word(self) -> bool:
        return self._stage.settings.listening is Listening.WAKE_WORD and not self.attending

    def status(self) -> tuple[str, str]:
        """A label for the screen, and a sentence on how to be heard if speaking is not enough."""
        if not self._stage.equipment.has_microphone:
            return "", ""
        if not self._switched_on and not self.attending:
            return listening.OFF_LABEL, listening.IS_OFF
        if not self.listening:
            return listening.PUSH_LABEL, listening.PUSH
        if self.needs_wake_word:
            return listening.WAKE_WORD_LABEL, listening.BEGIN_WITH_WAKE_WORD
        return "on", ""

    def handle(self, command: Command) -> bool:
        """Act on a command about the microphone, and return False for any other.

        A player who speaks may have no keyboard, so the game asks before any change that only a
        keyboard could undo.
        """
        stage = self._stage
        changes_device = isinstance(command, Adjust) and command.setting == "microphone"
        warning = listening.SURE_TO_CHANGE if changes_device else _LOCKS_OUT.get(command)
        has_keyboard = not stage.by_voice or stage.settings.listening is Listening.PUSH_TO_TALK
        if warning is None or (has_keyboard and not stage.said.guessed):
            return self._obey(command)

        def go_ahead() -> None:
            if not self._obey(command):
                everywhere.handle(stage, command)

        declined = partial(stage.say.answer, listening.STILL_LISTENING)
        YesOrNo(stage, warning, go_ahead, declined).ask_briefly()
        return True

    def _obey(self, command: Command) -> bool:
        stage = self._stage
        if command not in (Do.MIC_ON, Do.MIC_OFF, Do.MIC_CHECK):
            return False
        if not stage.equipment.has_microphone:
            stage.say.answer(listening.NO_MICROPHONE)
        elif command is Do.MIC_OFF:
            self._switched_on = False
            stage.timers.cancel(Timer.ATTENTION)
            stage.say.answer(listening.TURNED_OFF)
        elif command is Do.MIC_CHECK:
            stage.say.answer(listening.CHECKING)
            beep = partial(stage.say.unwritten, sound="listening")
            stage.when_quiet += [beep, partial(stage.emit, CheckMicrophone())]
        elif stage.by_voice and self._switched_on:
            self.attend()
        else:
            self._switched_on = True
            by_key = stage.settings.listening is Listening.PUSH_TO_TALK
            reply = listening.PUSH_THEN_SPEAK if by_key else listening.LISTENING
            stage.say.answer(reply, "listening")
        return True

    def toggle(self) -> None:
        self._stage.floor.give_back()
        self._stage.by_voice = False
        self._obey(Do.MIC_OFF if self._switched_on else Do.MIC_ON)

    def attend(self) -> None:
        self._stage.floor.give_back()
        if self._stage.equipment.has_microphone:
            self._stage.timers.start(Timer.ATTENTION, ATTENTION_SECONDS)
            self._stage.say.unwritten(sound="listening")

    def keep_attending(self, seconds: float = 2 * ATTENTION_SECONDS) -> None:
        """Go on listening, because the player has begun to speak or has an answer to give."""
        self._stage.timers.start(Timer.ATTENTION, seconds)

    def sync(self) -> None:
        """Tell the session whether to listen, and for whose names, if that has changed."""
        names = self._stage.known if self._stage.equipment.has_microphone else ()
        if self._told != (wish := Listen(self.listening, about_players(names))):
            self._told = wish
            self._stage.emit(wish)
