"""The questions about a lost seat: a newcomer's "Is that your seat?" and the leader's "Give it?"

They come unasked, so a "yes" that was meant for something else must never reach them. They give
way to cards, hints, chat and other questions, and come back after a pause.
"""

from collections.abc import Sequence
from functools import partial

from voice99.console.board import Choice
from voice99.dialogue.effects import ToRoom
from voice99.dialogue.input.routing import is_about_a_card
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.timers import Timer
from voice99.language.commands import Ask, Command, Do, Reclaim, Remove, WhatIf
from voice99.language.grammar.free_text import introduced_as
from voice99.language.phrasing import general, rooms
from voice99.player.names import alike
from voice99.table.room_messages import AnswerAsker, AskForSeat, Chatted, RoomUpdate, SeatAsked

PAUSE_SECONDS = 3
LAPSE_SECONDS = 60


def invites_a_yes(command: Command) -> bool:
    """Whether a "yes" or an "okay" just after `command` may be meant for it, as after a hint."""
    is_advice = command in (Ask.HINT, Ask.CARDS, Do.TELL_ME) or isinstance(command, WhatIf)
    return is_advice or is_about_a_card(command) or isinstance(command, Remove)


class _AboutASeat(YesOrNo):
    offered: str = ""  # the owner's name, if the player is being asked whether that is them

    def take(self, command: Command) -> bool:
        name = introduced_as(self.stage.said.text)
        is_me = command == Reclaim() or (name and alike(name, self.offered))
        return super().take(Do.YES if self.offered and is_me else command)

    def outlives(self, command: Command) -> bool:
        return super().outlives(command) and not invites_a_yes(command)

    def options(self) -> Sequence[Choice]:
        """On the player's turn, Up and Down must still go through the hand."""
        keeps_the_keys = self.stage.scene.my_turn and not self.stage.equipment.in_browser
        return () if keeps_the_keys else super().options()


class SeatQuestions:
    """Asks the leader about each request, and anyone else once about an absent namesake."""

    def __init__(self, stage: Stage, room: RoomUpdate, *, returning: bool) -> None:
        self._stage, self._room = stage, room
        # These are not asked again. A returning player has had any offer before.
        self._answered = {SeatAsked(room.name, room.namesake)} if returning else set()
        self._due: SeatAsked | None = None
        self._question: YesOrNo | None = None
        self._needs_a_pause = False  # it begins at the next silence
        self._pause_ends = 0.0

    def follow(self, room: RoomUpdate, *, connected: bool) -> None:
        """Call this before the update can close the other open questions."""
        self._room = room
        match room.answers:
            case AskForSeat(owner):
                self._answered.add(SeatAsked(room.name, owner))
            case AnswerAsker(asker, owner):  # they may ask again
                self._answered.discard(SeatAsked(asker, owner))
        offers = [SeatAsked(room.name, room.namesake)] if room.namesake else []
        asks = [*(room.asks if room.leads else ()), *offers] if connected else []
        unanswered = [each for each in asks if each not in self._answered]
        if self._due not in unanswered:
            self._move_on(unanswered[0] if unanswered else None)
        has_chat = self._question and any(isinstance(each, Chatted) for each in room.notices)
        if has_chat or any(each is not self._question for each in self._stage.questions):
            self.give_way()

    def give_way(self) -> None:
        if self._question is not None:
            self._question.close()
        self._question, self._needs_a_pause = None, True

    def quiet(self) -> None:
        stage, room, ask = self._stage, self._room, self._due
        if self._needs_a_pause or self._question:  # a command has closed the question
            self._pause_ends = stage.now + PAUSE_SECONDS
            self._question, self._needs_a_pause = None, False
        if ask is None:
            return
        is_own, is_new = ask.asker == room.name, not stage.timers.running(Timer.SEAT_LAPSE)
        if is_new:
            stage.timers.start(Timer.SEAT_LAPSE, LAPSE_SECONDS, partial(self._answer, ask, None))
        if stage.now < self._pause_ends:
            stage.timers.start(Timer.SEAT_PAUSE, self._pause_ends - stage.now)
            if is_new and not is_own:  # a quick player might never pause, and so never know
                stage.say.notify(rooms.WILL_ASK.format(asker=ask.asker, owner=ask.owner))
            return
        text, reminder = rooms.seat_question(room, ask)
        yes, no = partial(self._answer, ask, True), partial(self._answer, ask, False)
        offered = ask.owner if is_own else ""
        self._question = _AboutASeat(stage, text, yes, no, reminder, offered=offered)
        self._question.ask("chat")

    def _answer(self, ask: SeatAsked, yes: bool | None) -> None:
        """`yes` is None if the question has lapsed."""
        self._move_on(None)
        self._answered.add(ask)
        if ask in self._room.asks:
            self._stage.emit(ToRoom(AnswerAsker(ask.asker, ask.owner, yes)))
        elif yes:
            self._stage.emit(ToRoom(AskForSeat(ask.owner)))
        elif yes is False:
            self._stage.say.answer(general.ALL_RIGHT)

    def _move_on(self, due: SeatAsked | None) -> None:
        if self._question is not None:
            self.give_way()
        self._due = due
        self._stage.timers.cancel(Timer.SEAT_LAPSE)
