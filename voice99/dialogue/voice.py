"""Spoken words: act on what is clear, ask about what is doubtful, and let the rest pass."""

from collections.abc import Sequence
from dataclasses import replace

from voice99.dialogue.effects import Timer
from voice99.dialogue.microphone import Microphone
from voice99.dialogue.questions import Doubt
from voice99.dialogue.routing import Router, Stamp, doubted, is_about_a_card
from voice99.dialogue.stage import Stage
from voice99.language.commands import Command, Do, Join, Number, Play, Talking, WhichCard
from voice99.language.hearing import Situation, Trust, hangs_in_the_air, judge
from voice99.language.phrasing.words import number
from voice99.language.typed import typed
from voice99.settings import Listening

LONGEST_WAIT = 6  # seconds that the game keeps quiet for someone to finish speaking
WARY_SECONDS = 3
_HARMLESS = (Do.NO, Do.BACK, Do.HUSH)


class Voice:
    def __init__(self, stage: Stage, router: Router, microphone: Microphone) -> None:
        self._stage, self._router, self._microphone = stage, router, microphone
        self._stamps: dict[int, Stamp] = {}
        self._talked_over: int | None = None

    def started(self, utterance: int, *, over_game: bool) -> None:
        stage, current = self._stage, self._stage.speech.current
        own_words = [current.text] if current else []
        correcting = stage.running(Timer.CORRECTION)
        stamp = Stamp(stage.turn, stage.question, correcting, own_words, over_game)
        stamp.wary = stage.running(Timer.WARY)
        self._stamps[utterance] = stamp
        if self._microphone.attending:
            self._microphone.keep_attending()
        # In a noisy room no sentence would ever end, so each one gives way only once.
        gives_way = current is None or (over_game and current.number != self._talked_over)
        if gives_way and stage.equipment.has_voice and not self._microphone.needs_wake_word:
            self._talked_over = current.number if current else self._talked_over
            stage.speech.break_off()
            stage.after(Timer.HUSH, LONGEST_WAIT)

    def game_says(self, text: str) -> None:
        for stamp in self._stamps.values():
            stamp.own_words.append(text)

    def heard(self, utterance: int, guesses: Sequence[tuple[str, float]]) -> None:
        stage, microphone = self._stage, self._microphone
        stamp = self._stamps.pop(utterance, None) or Stamp.of(stage)
        stage.cancel(Timer.HUSH)
        if not guesses or not microphone.listening:
            return
        verdict = judge(guesses, self._situation(stamp))
        words = verdict.words
        if stamp.wary and verdict.trust is Trust.ACT and is_about_a_card(verdict.command):
            verdict = replace(verdict, trust=Trust.ASK)
        if hangs_in_the_air(words) or hangs_in_the_air(max(guesses, key=lambda g: g[1])[0]):
            stage.after(Timer.WARY, WARY_SECONDS)
        was_attending, stage.by_voice = microphone.attending, True
        microphone.stop_attending()
        if isinstance(verdict.command, Join) and not stage.scene.takes_room_codes:
            understood = False  # a code being passed on to a friend
        elif verdict.trust is Trust.ACT:
            understood = self._router.obey(verdict.command, words, stamp)
        else:
            understood = verdict.trust is Trust.ASK and self._check(verdict.command, words, stamp)
        if understood and stage.question and stage.settings.listening is Listening.WAKE_WORD:
            microphone.keep_attending()
        elif was_attending and not understood:
            stage.aside("I didn't catch that.", "unclear")

    def _situation(self, stamp: Stamp) -> Situation:
        stage, situation = self._stage, self._stage.scene.situation()
        return replace(
            situation,
            wants_yes_or_no=(stage.question or situation).wants_yes_or_no,
            wants_number=stage.wants_number,
            needs_wake_word=self._microphone.needs_wake_word,
            own_words=tuple(stamp.own_words),
            echo_cancelled=stamp.echo_cancelled,
        )

    def _check(self, command: Command, words: str, stamp: Stamp) -> bool:
        """Turn a doubtful word into a question, unless its answer could change nothing."""
        stage = self._stage
        if command in _HARMLESS:
            return self._router.obey(command, words, replace(stamp, may_correct=False))
        if command is Do.YES:
            return self._ask_again()
        if isinstance(command, Play | WhichCard) or (
            isinstance(command, Number) and not stage.wants_number and command.as_play()
        ):
            could_play = stage.scene.my_turn or stamp.may_correct
            return could_play and self._router.obey(doubted(command), words, stamp)
        is_answer = isinstance(command, Number) or is_about_a_card(command)
        expected = stamp.turn == stage.turn and (stage.wants_number or command is Do.PLAY_FOR_ME)
        if isinstance(command, Talking) or (is_answer and not expected):
            return False
        self._did_you_say(command, about_turn=is_answer)
        return True

    def _ask_again(self) -> bool:
        stage, question = self._stage, self._stage.question
        if question is None or not question.wants_yes_or_no:
            return False
        stage.speech.overtake(stage.last_utterance)
        stage.aside(f"Was that a yes? {question.reminder}", "unclear")
        return True

    def _did_you_say(self, command: Command, *, about_turn: bool) -> None:
        stage = self._stage

        def confirmed() -> None:
            if not self._router.obey(command, "", Stamp.of(stage)):
                self._router.not_understood(command)

        said = number(command.value) if isinstance(command, Number) else typed(command)
        stage.speech.overtake(stage.last_utterance)
        stage.end_passage()
        doubt = Doubt(stage, f"Did you say {said}?", confirmed, about_turn=about_turn)
        doubt.about = command
        doubt.open()
