"""The two questions about a lost seat: "Is that your seat?" and the leader's "Give it?"

The leader's question comes unasked, so a "yes" that was meant for something else must never reach
it. It waits for a pause after each card and each other question, and it gives way to them.
"""

from collections.abc import Sequence
from functools import partial

from voice99.console.board import Choice
from voice99.dialogue.effects import ToRoom
from voice99.dialogue.input.routing import is_about_a_card
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.timers import Timer
from voice99.language.commands import Ask, Command, Do, Remove, WhatIf
from voice99.language.phrasing import rooms
from voice99.table.room_messages import AnswerAsker, AskForSeat, RoomUpdate, SeatAsked

PAUSE_SECONDS = 3
LAPSE_SECONDS = 60


def invites_a_yes(command: Command) -> bool:
    """Whether a "yes" or an "okay" just after `command` may be meant for it, as after a hint."""
    is_advice = command in (Ask.HINT, Ask.CARDS, Do.TELL_ME) or isinstance(command, WhatIf)
    return is_advice or is_about_a_card(command) or isinstance(command, Remove)


class _AboutASeat(YesOrNo):
    def outlives(self, command: Command) -> bool:
        return super().outlives(command) and not invites_a_yes(command)

    def options(self) -> Sequence[Choice]:
        """On the player's turn, Up and Down must still go through the hand."""
        keeps_the_keys = self.stage.scene.my_turn and not self.stage.equipment.in_browser
        return () if keeps_the_keys else super().options()


class SeatOffer:
    """Asks a newcomer, once, whether the seat of an absent namesake is theirs."""

    def __init__(self, stage: Stage, already_offered: str) -> None:
        self._stage, self._offered = stage, already_offered
        self._question: YesOrNo | None = None

    def follow(self, room: RoomUpdate) -> None:
        stage, owner = self._stage, room.namesake
        if owner == self._offered:
            return
        self.close()
        self._offered = "" if stage.questions else owner  # another question goes first
        if self._offered:
            ask = partial(stage.emit, ToRoom(AskForSeat(owner)))
            self._question = _AboutASeat(stage, rooms.IS_THAT_YOUR_SEAT.format(owner=owner), ask)
            self._question.open()
            stage.say.notify(self._question.text)  # after the news that explains it

    def close(self) -> None:
        if self._question is not None:
            self._question.close()


class LeadersSay:
    """Puts the room's requests for seats to the leader, one at a time."""

    def __init__(self, stage: Stage, room: RoomUpdate) -> None:
        self._stage, self._room = stage, room
        self._ask: SeatAsked | None = None
        self._question: YesOrNo | None = None
        self._is_answered = False
        self._was_busy = False  # with something else that takes a yes
        self._calm_from = 0.0

    def follow(self, room: RoomUpdate, *, connected: bool) -> None:
        """Call this before the update can close the other open questions."""
        self._room, asks = room, room.asks if room.leads and connected else ()
        if any(each is not self._question for each in self._stage.questions):
            self.give_way()
        if self._ask not in asks or isinstance(room.answers, AnswerAsker):
            self._withdraw()
            self._ask, self._is_answered = asks[0] if asks else None, False
            self._stage.timers.cancel(Timer.SEAT_LAPSE)

    def give_way(self) -> None:
        self._withdraw()
        self._was_busy = True

    def quiet(self) -> None:
        stage, timers = self._stage, self._stage.timers
        if self._was_busy or self._question is not None:
            self._calm_from = stage.now + PAUSE_SECONDS
            self._was_busy, self._question = False, None
        if (ask := self._ask) is None or self._is_answered:
            return
        if is_new := not timers.running(Timer.SEAT_LAPSE):
            timers.start(Timer.SEAT_LAPSE, LAPSE_SECONDS, partial(self._answer, None))
        if stage.now < self._calm_from:
            timers.start(Timer.SEAT_PAUSE, self._calm_from - stage.now)
            if is_new:  # a quick player might never pause, and so never know
                stage.say.notify(rooms.WILL_ASK.format(asker=ask.asker, owner=ask.owner))
            return
        yes, no = partial(self._answer, True), partial(self._answer, False)
        text = rooms.give_the_seat(self._room, ask)
        self._question = _AboutASeat(stage, text, yes, no, reminder=rooms.give_it(ask))
        self._question.ask("chat")

    def _answer(self, give: bool | None) -> None:
        self._withdraw()
        self._stage.timers.cancel(Timer.SEAT_LAPSE)
        if (ask := self._ask) is not None:
            self._is_answered = True
            self._stage.emit(ToRoom(AnswerAsker(ask.asker, ask.owner, give)))

    def _withdraw(self) -> None:
        if self._question is not None:
            self._question.close()
