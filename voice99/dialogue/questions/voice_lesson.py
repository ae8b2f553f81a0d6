"""The voice lesson: the player repeats the cards, "yes" and "no", and their sound is kept."""

from functools import partial

from msgspec import field

from voice99.dialogue.effects import KnowVoice
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.stage import Question, Stage
from voice99.dialogue.stage.timers import Timer
from voice99.language.commands import Adjust, Ask, Command, Do
from voice99.language.hearing import Guesses, Verdict
from voice99.language.phrasing import general, listening
from voice99.language.vocabulary import LESSON_ROUNDS, TAUGHT_WORDS
from voice99.player.voiceprint import Imprint, Voiceprint
from voice99.text.english import joined

LAPSE_SECONDS = 30  # after this much silence, the lesson is given up
_WORDS = TAUGHT_WORDS * LESSON_ROUNDS
_STOPS = (Do.BACK, Do.HUSH, Do.QUIT)
_MOVES = (Do.PAUSE, Do.SKIP, Do.NEXT, Do.UNDO)
_STEERING = (*_STOPS, *_MOVES, Do.REPEAT, Do.HELLO, Do.MIC_OFF, Ask.HELP)  # obeyed when spoken
_ASIDES = (Do.REPEAT, Do.HELLO, Do.MIC_OFF, Do.MIC_ON)  # these work as they do elsewhere
_SURE, _CERTAIN = 0.9, 0.99
_WARY_SECONDS = 8  # this soon after a lesson, a spoken card may still be meant for the lesson


def recall_voice(stage: Stage) -> None:
    """Load the learned voice of the person who is playing now."""

    def take_up(found: tuple[Voiceprint, bool]) -> None:
        voiceprint, stage.may_offer_lesson = found
        stage.emit(KnowVoice(voiceprint))

    if stage.equipment.has_microphone:
        stage.store(lambda storage: storage.voice(), take_up)


def handle(stage: Stage, command: Command) -> bool:
    """Act on a command to learn or forget a voice, and return False for any other."""
    if command is Do.LEARN_VOICE:
        _begin(stage)
    elif command is Do.FORGET_VOICE and (stage.by_voice or stage.said.guessed):
        YesOrNo(stage, listening.SURE_TO_FORGET, partial(_forget, stage)).ask_briefly()
    elif command is Do.FORGET_VOICE:
        _forget(stage)
    return command in (Do.LEARN_VOICE, Do.FORGET_VOICE)


def offer_lesson(stage: Stage) -> bool:
    """Offer a lesson and return True, unless this is a bad moment or one was offered before."""
    if not stage.may_offer_lesson or stage.questions or _obstacle(stage):
        return False
    stage.may_offer_lesson = False
    stage.by_voice = True  # so that the question closes by itself, as after a spoken command
    stage.store(lambda storage: storage.note_voice_offer())
    yes, no = partial(_begin, stage), partial(stage.say.answer, listening.OFFER_DECLINED)
    YesOrNo(stage, listening.OFFER, yes, no, listening.OFFER_IN_SHORT).ask_briefly()
    return True


def _begin(stage: Stage) -> None:
    if obstacle := _obstacle(stage):
        stage.say.answer(obstacle)
        return
    stage.may_offer_lesson = False
    stage.questions.close_all()
    stage.say.queue.expire()
    stage.say.answer(listening.LESSON_BEGINS)
    VoiceLesson(stage).begin()


def _forget(stage: Stage) -> None:
    def tell(was_known: bool) -> None:
        stage.say.answer(listening.FORGOTTEN if was_known else listening.NOTHING_TO_FORGET)

    if stage.equipment.in_browser:
        tell(False)
    else:
        stage.emit(KnowVoice(()))
        stage.store(lambda storage: storage.forget_voice(), tell)


def _obstacle(stage: Stage) -> str:
    """The reason why a lesson can't start now, or an empty string."""
    if not stage.equipment.has_microphone:
        return listening.NO_MICROPHONE
    if not stage.scene.can_wait:
        return listening.NOT_ONLINE
    return "" if stage.equipment.learns_voices() else listening.NEEDS_MOONSHINE


class VoiceLesson(Question):
    """One lesson. While it is open, no word plays a card."""

    _place: int = 0
    _asked: int = 0  # the number of the utterance that asks for the current word
    _doubted: bool = False  # this word has been asked for a second time
    _imprints: dict[int, Imprint] = field(default_factory=dict)

    text = listening.SAY_EACH_WORD
    labels = ("Repeat", "Skip", "Cancel")

    def begin(self) -> None:
        self.open()
        self._go_to(0)

    def hear(self, verdict: Verdict, guesses: Guesses, frames: bytes, *, near: bool) -> bool:
        """Take an utterance as the word that was asked for. Return False if it is a command."""
        stage, word, said = self.stage, _WORDS[self._place], verdict.said.text.split()
        if verdict.command in _STEERING and verdict.probability > _SURE and said != ["back"]:
            return False  # except for "back", which may be a misheard "jack"
        if stage.say.queue.is_unsaid(self._asked):
            return True
        stage.say.overtake()
        # This player is often misheard, so a word that sounds wrong is asked for again only once.
        is_other = said != [word] and (verdict.probability > _CERTAIN or not near)
        is_phrase = len(said) > 1 and verdict.probability > _SURE
        if (is_other and not self._doubted) or is_phrase or not frames:
            self._doubted = True
            self._prompt(listening.ONCE_MORE.format(word=word), "unclear")
        else:
            self._imprints[self._place] = Imprint.of(word, frames, guesses)
            self._go_to(self._place + 1)
        return True

    def take(self, command: Command) -> bool:
        if isinstance(command, Ask | Adjust) or command in _ASIDES:
            return False
        if command in _STOPS or command is Do.NO:
            self._end(listening.LESSON_STOPPED)
        elif command in (Do.SKIP, Do.NEXT):
            self._imprints.pop(self._place, None)
            self._go_to(self._place + 1)
        elif command is Do.UNDO:
            self._go_to(max(self._place - 1, 0))
        elif command is Do.PAUSE:
            self._prompt(joined(general.TAKE_YOUR_TIME, self.reminder))
        else:
            self._prompt(joined(listening.LEARNING, self.help))
        return True

    def _go_to(self, place: int) -> None:
        if place < len(_WORDS):
            self._place, self._doubted, word = place, False, _WORDS[place]
            self.reminder = listening.SAY.format(word=word)
            self.help = listening.LESSON_HELP.format(word=word)
            halfway = listening.HALFWAY if place == len(TAUGHT_WORDS) else ""
            self._prompt(joined(halfway, f"{word.capitalize()}."))
        elif self._imprints:
            voiceprint = tuple(self._imprints.values())
            self.stage.emit(KnowVoice(voiceprint))
            self.stage.store(lambda storage: storage.keep_voice(voiceprint))
            self._end(listening.LEARNED, "right")
        else:
            self._end(listening.NONE_HEARD)

    def _prompt(self, text: str, sound: str | None = None) -> None:
        stage = self.stage
        stage.say.end_passage()
        stage.say.answer(text, sound)
        self._asked = stage.say.last_number
        stage.timers.start(Timer.ATTENTION, LAPSE_SECONDS)  # this keeps the microphone open
        stage.timers.start(Timer.LESSON, LAPSE_SECONDS, self._lapse)

    def _lapse(self) -> None:
        if self.stage.questions.latest is self:
            self._end(listening.LESSON_LAPSED)
        self.close()

    def _end(self, text: str, sound: str | None = None) -> None:
        stage = self.stage
        self.close()
        stage.timers.cancel(Timer.LESSON, Timer.ATTENTION)
        stage.next_turn()  # so that a word begun during the lesson can't play a card
        stage.timers.start(Timer.WARY, _WARY_SECONDS)
        stage.say.answer(text, sound)
        if reminder := stage.scene.reminder():
            stage.say.answer(reminder)
