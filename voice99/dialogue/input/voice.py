"""What the dialogue does with speech: act if it is clear, ask if it is doubtful, or ignore it.

It also helps a player whose words are not understood, or who has fallen silent.
"""

from collections import deque

from msgspec.structs import replace

from voice99.dialogue.input.microphone import MicrophoneSwitch
from voice99.dialogue.input.routing import Router, Stamp, is_about_a_card
from voice99.dialogue.questions.cards import SPOKEN_PAUSE
from voice99.dialogue.questions.voice_lesson import VoiceLesson, offer_lesson
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.floor import LONGEST_WAIT
from voice99.dialogue.stage.timers import Timer
from voice99.language.commands import Do, Join, Number, play_in
from voice99.language.hearing import (
    Guesses,
    Trust,
    Verdict,
    bare,
    best_words,
    hangs_in_the_air,
    is_table_talk,
    judge,
)
from voice99.language.phrasing import general, listening
from voice99.language.reader import overhear
from voice99.player.settings import Listening
from voice99.text.english import joined

# After "don't play the" and a pause, the next card may be the end of that sentence. So for this
# long, a spoken card needs a yes.
WARY_SECONDS = 3
_MOMENTS_KEPT = 20
_LINES_ECHOED = 4
REMINDER_SECONDS = 45
_HELP_AT, _HELP_EVERY = 2, 4  # help is spoken at the second miss in a row, then at every fourth
_OFFER_AT = 4  # the count of recent trouble at which a voice lesson is offered


def watch_for_silence(stage: Stage, microphone: MicrophoneSwitch) -> None:
    """Remind a silent player what to say. That is done once, until the next input or turn."""

    def remind() -> None:
        stage.reminded = True
        if text := stage.awaited:
            stage.say.aside(joined(listening.STILL_HERE, text, microphone.status()[1]))

    is_wanted = stage.settings.reminders and stage.exit_status is None and not stage.scene.paused
    if not (is_wanted and not stage.reminded and stage.say.queue.idle and stage.awaited):
        stage.timers.cancel(Timer.REMINDER)
    elif not stage.timers.running(Timer.REMINDER):
        stage.timers.start(Timer.REMINDER, REMINDER_SECONDS, remind)


class SpokenInput:
    def __init__(self, stage: Stage, router: Router, microphone: MicrophoneSwitch) -> None:
        self._stage, self._router, self._microphone = stage, router, microphone
        self._moments: deque[tuple[float, Stamp]] = deque(maxlen=_MOMENTS_KEPT)
        self._stamp: Stamp | None = None  # that of the utterance in progress
        self.readable = ""  # the text on the terminal, if a screen reader may read it aloud
        self._misses_in_a_row = 0
        self._trouble = 0.0  # recent misses and doubts, less a half for each success

    def note_moment(self) -> None:
        """Record when the turn or question changes, as speech may be reported after a delay."""
        stamp = Stamp.of(self._stage)
        if stamp.turn and (not self._moments or self._moments[-1][1] != stamp):
            self._moments.append((self._stage.now, stamp))

    def started(self, *, over_game: bool, seconds_ago: float = 0.0) -> None:
        stage, current = self._stage, self._stage.say.queue.current
        self._stamp = replace(
            self._stamp_at(stage.now - seconds_ago),
            by_voice=True,
            may_correct=stage.timers.running(Timer.CORRECTION),
            own_words=[current.text] if current else [],
            echo_cancelled=over_game,
            wary=stage.timers.running(Timer.WARY),
        )
        stage.timers.prolong(Timer.SLOW_ANSWER, LONGEST_WAIT)
        if self._microphone.attending:
            self._microphone.keep_attending()
        if not self._microphone.needs_wake_word:
            stage.floor.voice_began(over_game=over_game)

    def game_says(self, text: str) -> None:
        if self._stamp:
            self._stamp.own_words.append(text)

    def heard(
        self,
        guesses: Guesses,
        written: Guesses = (),
        *,
        near: bool = False,
        apart: bool = False,
        stale: bool = False,
        frames: bytes = b"",
    ) -> None:
        """Handle a finished utterance. `audio.reports.Heard` explains the arguments.

        `stale` words were delayed, as by a suspended computer, so they are only asked about.
        """
        stage = self._stage
        stamp, self._stamp = self._stamp or Stamp.of(stage, by_voice=True), None
        stage.floor.give_back()
        stage.timers.prolong(Timer.SLOW_ANSWER, SPOKEN_PAUSE)
        if not guesses or not self._microphone.listening:
            return
        situation = replace(
            self._router.situation(),
            needs_wake_word=self._microphone.needs_wake_word,
            own_words=() if stamp.echo_cancelled else tuple(stamp.own_words),
        )
        verdict = judge(guesses, situation)
        question = stage.questions.latest
        lesson = next((q for q in (question, stamp.question) if isinstance(q, VoiceLesson)), None)
        if lesson is None:
            likeliest, _ = best_words(guesses)
            if any(hangs_in_the_air(t, situation.deck) for t in (verdict.said.text, likeliest)):
                stage.timers.start(Timer.WARY, WARY_SECONDS)
            if apart or self._microphone.attending or situation.needs_wake_word:
                if not stage.equipment.has_own_voice():
                    # Nothing tells when a screen reader has finished, so any recent line may echo.
                    situation = replace(situation, own_words=(*stage.say.lines,)[-_LINES_ECHOED:])
                verdict = overhear(verdict, written, situation, self._router.bearing)
            is_doubtful = stale or (stamp.wary and is_about_a_card(verdict.command))
            is_read_out = self._may_be_read_out(verdict)
            stamp.may_be_echo = is_read_out or bool(situation.own_words)
            if (is_doubtful or is_read_out) and verdict.trust is Trust.ACT:
                verdict = replace(verdict, trust=Trust.ASK)
            self._respond(verdict, stamp, near=near and not is_table_talk(guesses))
        elif question is not stamp.question:
            return  # the lesson began or ended while these words were being said
        elif not lesson.hear(verdict, guesses, frames, near=near):
            self._router.obey(verdict.command, verdict.said, stamp)

    def _respond(self, verdict: Verdict, stamp: Stamp, *, near: bool) -> None:
        stage, microphone = self._stage, self._microphone
        was_attending, was_addressed = microphone.attending, not microphone.needs_wake_word
        stage.timers.cancel(Timer.ATTENTION)
        if isinstance(verdict.command, Join) and not stage.scene.takes_room_codes:
            understood = near = False  # the player is only telling a friend the room code
        elif understood := self._router.follow(verdict, stamp):
            if verdict.trust is Trust.ACT:
                self._misses_in_a_row, self._trouble = 0, max(self._trouble - 0.5, 0)
            elif not verdict.said.guessed:  # a voice lesson would not help with unusual wording
                self._trouble += 1
        mode = stage.settings.listening
        if stage.timers.running(Timer.SLOW_ANSWER):  # the player is counting
            if mode is not Listening.OPEN:
                microphone.keep_attending(2 * SPOKEN_PAUSE)
        elif understood:
            if stage.questions.latest and mode is Listening.WAKE_WORD:
                microphone.keep_attending()
        elif was_attending:
            stage.say.aside(listening.NOT_CAUGHT, "unclear")
        elif near and was_addressed and stamp.turn == stage.turn:
            self._missed()

    def _missed(self) -> None:
        """Respond to speech that was not understood, if the game is waiting for the player."""
        stage = self._stage
        if stage.scene.paused or not (stage.questions or stage.scene.reminder()):
            return
        self._misses_in_a_row += 1
        self._trouble += 1
        if self.offer_help():
            return
        if self._misses_in_a_row % _HELP_EVERY == _HELP_AT:
            stage.say.overtake()
            stage.say.aside(joined(listening.NOT_CAUGHT, stage.awaited), "unclear")
        else:
            stage.say.unwritten(sound="unclear")

    def offer_help(self) -> bool:
        return self._trouble >= _OFFER_AT and offer_lesson(self._stage)

    def _may_be_read_out(self, verdict: Verdict) -> bool:
        """Whether a screen reader may have said these words, and they could play a card.

        The player can have it read any part of the terminal, with keys that never reach the game.
        """
        if not self.readable:
            return False
        command, words = verdict.command, bare(verdict.said.text)
        if play_in(command) and "play" not in words.split():
            return True  # a card's name may be read out from its symbol
        if f" {words} " not in f" {bare(self.readable)} ":
            return False
        asks_about_a_card = any(question.rank for question in self._stage.questions)
        if command is Do.YES:  # a second yes counts, or the player could never agree
            return asks_about_a_card and general.WAS_THAT_A_YES not in self.readable.split("\n")[-1]
        return is_about_a_card(command) or (asks_about_a_card and isinstance(command, Number))

    def _stamp_at(self, moment: float) -> Stamp:
        if not self._moments or moment >= self._moments[-1][0]:
            return Stamp.of(self._stage)
        earlier = [stamp for since, stamp in self._moments if since <= moment]
        return earlier[-1] if earlier else self._moments[0][1]
