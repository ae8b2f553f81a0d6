"""An offline game of people at one computer. Hands are secret, but not in the kids game."""

from collections.abc import Callable

from msgspec.structs import replace

from voice99.console.board import Board, option
from voice99.dialogue.effects import Privacy
from voice99.dialogue.playing.match import Match
from voice99.dialogue.questions.confirming import Doubt
from voice99.dialogue.questions.voice_lesson import recall_voice
from voice99.dialogue.scenes import players
from voice99.dialogue.scenes.solo import SoloGame
from voice99.game import View
from voice99.game.events import Drew, Played
from voice99.language.commands import AboutCards, Ask, Command, Do, WhatIf
from voice99.language.phrasing import answers, coaching, turns
from voice99.language.phrasing.words import Audience
from voice99.language.reader import Bearing
from voice99.table.messages import Update
from voice99.table.solo import DrawFor, Occasion, SoloUpdate

_NEED_THE_HAND = (Ask.HAND, Ask.CARDS, Ask.HINT, Ask.DREW, Ask.REVIEW, Do.TELL_ME, Do.PASS)


class SharedMatch(Match):
    """A match that has only a spectator's view until the person on turn says "ready"."""

    _ready: int | None = None  # the seat whose hand is uncovered
    _private_from = 0  # how many lines had been said when that hand was uncovered
    open_hands = False

    @property
    def view(self) -> View:
        view = super().view
        is_open = not self.over and (self.open_hands or self._ready == view.seat)
        return view if is_open else view._replace(seat=None, hand=(), may_draw=False)

    @property
    def listeners(self) -> Audience:
        return replace(self.audience, seat=None)

    @property
    def awaited(self) -> str | None:
        """The name of the person whose "ready" the game waits for."""
        hidden = self._view.my_turn and not self.over and not self.my_turn
        return self.seats[self._view.turn].name if hidden else None

    def _uncover(self) -> None:
        self._ready, self._private_from = self._view.seat, self._stage.say.lines_said
        self._stage.next_turn()  # a card that was named before this is not played
        self._stage.emit(Privacy(True))
        self.prompt()

    def cover(self) -> None:
        """Hide the hand again, and wipe all that was said while it was uncovered."""
        if self._ready is not None:
            self._ready = None
            self._stage.say.forget(self._private_from)
            self._stage.emit(Privacy(False))

    def follow(self, update: Update, *, quietly: bool = False, over: bool = False) -> None:
        if update.view.turn_id != self._view.turn_id:
            self.cover()
        super().follow(update, quietly=quietly, over=over)

    def prompt(self, *, with_total: bool = True) -> None:
        if self.awaited:
            self._stage.say.prompt(turns.call_to_play(self.awaited, self._view.total), "turn")
        else:
            super().prompt()

    def handle(self, command: Command) -> bool:
        needs_the_hand = isinstance(command, AboutCards | WhatIf) or command in _NEED_THE_HAND
        if command is Do.READY and self.awaited and self._stage.said.guessed:
            question = turns.ARE_YOU_READY.format(name=self.awaited)
            Doubt(self._stage, question, self._uncover, about_turn=True, about=command).check()
        elif command is Do.READY and self.awaited:
            self._uncover()
        elif command is Do.READY:
            self._stage.say.answer(answers.turn(self.listeners, self.view._replace(seat=None)))
        elif command is Ask.REVIEW and self.over:
            for seat in (seat for seat, each in enumerate(self.seats) if not each.bot):
                review = coaching.review(replace(self.audience, seat=seat), self.history)
                self._stage.say.answer(turns.addressed(self.seats[seat].name, review))
        elif needs_the_hand and self.view.seat is None:
            self._may_play()  # this tells the player why they can't
        else:
            return super().handle(command)
        return True

    def bearing(self, command: Command) -> Bearing:
        return Bearing.GUARDED if command is Do.READY and self.awaited else super().bearing(command)

    def help(self) -> str:
        return turns.WAITING_FOR.format(name=self.awaited) if self.awaited else super().help()

    def reminder(self) -> str:
        return self.help() if self.awaited else super().reminder()

    def _may_play(self) -> bool:
        if self.awaited:
            self._stage.say.refuse(turns.CARDS_HIDDEN.format(name=self.awaited))
        elif self.view.seat is None and not self.over:  # a bot is on turn
            self._stage.say.refuse(answers.turn(self.audience, self.view))
        else:
            return super()._may_play()
        return False

    def _addressed(self, prompt: str) -> str:
        return turns.addressed(self.seats[self._view.turn].name, prompt)


class SharedGame(SoloGame):
    match: SharedMatch
    _kind_of_match = SharedMatch
    _open_hands = False  # it outlasts the match, which an undo replaces
    _person = ""  # the person whose voice, statistics and progress are in use
    hides_hands = True

    @property
    def waits_for_player(self) -> bool:
        return super().waits_for_player or self.match.awaited is not None

    def begin(self) -> None:
        self._open_hands = self._stage.settings.open_hands or self._setup.adapts
        if self._open_hands and not self._setup.adapts:
            self._stage.say.notify(turns.HANDS_ARE_OPEN, "warning")
        super().begin()
        players.recall_names(self._stage)  # the game's people are known from now on
        self._turn_to(self._news.update)

    def quit(self) -> None:
        self.match.cover()  # first, or the goodbye would be wiped along with the hand

    def end(self) -> None:
        self.match.cover()
        self._turn_to(None)

    def follow(self, news: SoloUpdate) -> None:
        if news.occasion is not Occasion.MOVED:
            self.match.cover()
        for event in news.update.events if news.occasion is Occasion.MOVED else ():
            if isinstance(event, Drew) and event.asked:
                name = news.update.seats[event.seat].name
                self._stage.say.answer(turns.DRAWS.format(name=name), "card")
        super().follow(news)
        self._turn_to(news.update)

    def handle(self, command: Command) -> bool:
        match = self.match
        is_hurrying = command in (Do.YES, Do.START) and match.awaited and not self.paused
        is_late_draw = self.rules.manual_draw and not (match.view.may_draw or match.over)
        if is_hurrying or (command is Do.READY and match.over):
            self._stage.say.answer(self.help())
        elif command is Do.DRAW and is_late_draw:
            # The turn has passed already, so the card is for the last person who played.
            seats = (event.seat for event in reversed(match.history) if isinstance(event, Played))
            self._ask_table(DrawFor(next((seat for seat in seats if not match.seats[seat].bot), 0)))
        else:
            return super().handle(command)
        return True

    def correct(self, command: Command) -> bool:
        """A "no" just after a play may be the next person's, so only "oops" takes one back."""
        return False

    def rename(self, name: str, change: Callable[[], None]) -> None:
        """Whoever says their name here is one of the players, and not the game's new owner."""
        self._stage.say.refuse(turns.NAMES_ARE_SET)

    def setting_changed(self, setting: str) -> None:
        super().setting_changed(setting)
        if setting == "open_hands":
            self._open_hands = self.match.open_hands = self._stage.settings.open_hands
            self._stage.next_turn()
            self.match.prompt()

    def board(self) -> Board:
        board = super().board()
        if self.match.awaited and not self.paused:
            return replace(board, prompt=self.reminder(), options=(option("Ready"),))
        return board

    def _brief_the_match(self) -> None:
        super()._brief_the_match()
        self.match.team, self.match.open_hands = self._news.team, self._open_hands

    def _turn_to(self, update: Update | None) -> None:
        """Use the voice, statistics and progress of the person whose view this is, if any."""
        name = update.seats[update.view.seat or 0].name if update else ""
        if name != self._person:
            self._person = name
            self._stage.store(lambda storage: setattr(storage, "on_turn", name))
            recall_voice(self._stage)
