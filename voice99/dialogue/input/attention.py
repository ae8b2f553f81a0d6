"""Help for a player whose words are not understood, or who has fallen silent."""

from voice99.dialogue.effects import Timer
from voice99.dialogue.input.microphone import MicrophoneSwitch
from voice99.dialogue.questions.voice_lesson import VoiceLessons
from voice99.dialogue.stage import Stage
from voice99.language.phrasing import listening
from voice99.text.english import joined

REMINDER_SECONDS = 45
_HELP_AT, _HELP_EVERY = 2, 4  # help is spoken at the second miss in a row, then at every fourth
_OFFER_AT = 4  # the count of recent trouble at which a voice lesson is offered


class Misses:
    """Responds to speech that was meant for the game but not understood, with a sound or help."""

    def __init__(self, stage: Stage, lessons: VoiceLessons) -> None:
        self._stage, self._lessons = stage, lessons
        self._in_a_row = 0
        self._lately = 0.0  # recent trouble: misses and doubts, less a half for each success

    def understood(self) -> None:
        self._in_a_row, self._lately = 0, max(self._lately - 0.5, 0)

    def doubted(self) -> None:
        self._lately += 1

    def offer_help(self) -> bool:
        return self._lately >= _OFFER_AT and self._lessons.offer()

    def missed(self) -> None:
        stage = self._stage
        self._in_a_row += 1
        self._lately += 1
        if self.offer_help():
            return
        if self._in_a_row % _HELP_EVERY == _HELP_AT:
            stage.say.overtake()
            stage.say.aside(joined(listening.NOT_CAUGHT, stage.awaited), "unclear")
        else:
            stage.say.unwritten(sound="unclear")


class Reminder:
    """Reminds a silent player what to say. It does so once, until the next input or turn."""

    def __init__(self, stage: Stage, microphone: MicrophoneSwitch) -> None:
        self._stage, self._microphone = stage, microphone
        self._given_at: tuple[int, int] | None = None

    def watch(self) -> None:
        stage = self._stage
        is_due = stage.settings.reminders and self._given_at != (stage.turn, stage.inputs)
        is_due &= stage.exit_status is None and not stage.scene.resting
        if not (is_due and stage.say.queue.idle and stage.awaited):
            stage.timers.cancel(Timer.REMINDER)
        elif not stage.timers.running(Timer.REMINDER):
            stage.timers.start(Timer.REMINDER, REMINDER_SECONDS, self._remind)

    def _remind(self) -> None:
        stage = self._stage
        self._given_at = (stage.turn, stage.inputs)
        if text := stage.awaited:
            stage.say.aside(joined(listening.STILL_HERE, text, self._microphone.status()[1]))
