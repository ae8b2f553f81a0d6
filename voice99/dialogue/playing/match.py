"""One game from one seat, offline or online: it narrates, prompts, takes plays and answers."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import replace

from voice99.bots.coach import advise
from voice99.console.board import Board
from voice99.dialogue.effects import Prepare
from voice99.dialogue.playing.boards import board_of
from voice99.dialogue.playing.choosing import Chooser, cards_meant, play_for
from voice99.dialogue.questions.cards import moves_with_value
from voice99.dialogue.stage import Scene, Stage
from voice99.game import Card, Move, View, moves_of, preview
from voice99.game.cards import ALL_RANK_NAMES
from voice99.game.events import Drew, Event, Played, RoundBegan
from voice99.language.commands import (
    Aim,
    Arrange,
    Ask,
    AskAbout,
    CardRef,
    Choose,
    Command,
    Do,
    NoSuchCard,
    Number,
    Play,
    Side,
    WhatIf,
    WhichCard,
    Wish,
)
from voice99.language.grammar.words import split
from voice99.language.hearing import Situation, bare
from voice99.language.phrasing import answers, coaching, manual, previews, progress, sums, turns
from voice99.language.phrasing.answers import Asked
from voice99.language.phrasing.narration import Sentence, narrate, own_play_opening
from voice99.language.phrasing.words import Audience, card_name
from voice99.language.reader import Bearing, usual_bearing
from voice99.learning.levels import Level, level_of
from voice99.player.progress import Attempt, Progress
from voice99.player.settings import Talk
from voice99.table.messages import DrawCard, PlayCard, Update
from voice99.table.solo import SolvedPlay
from voice99.text.english import joined, plural

_NUMBERS = {rank: value for value, rank in enumerate("23456789T", start=2)}
_BRISK = 4  # from this bot speed on, a bot's play is told briefly
_WORDLESS = 5  # at this one, a play with no consequences is only a sound
_BY_SIZE = {Side.LOW: Wish.LOWEST, Side.HIGH: Wish.HIGHEST}
_WIDEST_PAN = 0.8

PlayerMove = PlayCard | SolvedPlay | DrawCard


def pan_of(seat: int | None, listener: int | None, seats: int) -> float:
    """Place a seat in stereo: the next player clockwise on the left, the last on the right."""
    if seat is None or seat == listener:
        return 0.0
    place = seat if listener is None else (seat - listener - 1) % seats
    places = seats if listener is None else seats - 1
    return _WIDEST_PAN * (2 * place / (places - 1) - 1 if places > 1 else -0.5)


class Match(Scene):
    def __init__(self, stage: Stage, update: Update, send: Callable[[PlayerMove], None]) -> None:
        """Take up a game whose history so far is `update.events`, and say nothing yet."""
        self._stage, self._send = stage, send
        self.seats, self._view = update.seats, update.view
        self.gives_hints = True
        self.history: list[Event] = list(update.events)
        self.over = update.view.winner is not None
        self.ending = ""  # what is said in place of a winner, if a removal has decided the game
        self.learners: tuple[Progress, ...] = ()  # each person's progress, in the kids game
        self.repeating = False  # the turn was taken back, so its answer may have been heard
        self.news: list[Sentence] = []  # new levels and badges, told straight after the next play
        # Praise for a sum is said with the play that follows. Any sooner, and a shared game would
        # wipe it when it covers the hand.
        self._praise = ""
        self._chooser: Chooser | None = None
        stage.next_turn()

    @property
    def view(self) -> View:
        view = self._view
        if not self._stage.settings.sorted_hand:
            return view
        return view._replace(hand=tuple(sorted(view.hand, key=view.rules.deck.index)))

    @property
    def audience(self) -> Audience:
        """The audience of answers and prompts, which is the player in this seat."""
        settings, view = self._stage.settings, self.view
        return Audience(
            view.rules,
            tuple(seat.name for seat in self.seats),
            view.seat,
            settings.talk,
            overheard=settings.hand_on_request,
            ending=self.ending,
            warns=settings.warnings,
            with_suits=settings.say_suits,
            hides_totals=self._stage.asks_sums(view.rules),
            team=self.team,
        )

    @property
    def listeners(self) -> Audience:
        """The audience of the narration and the board. In a shared game, that is everyone."""
        return self.audience

    @property
    def my_turn(self) -> bool:
        return self.view.my_turn and not self.over

    @property
    def drawn(self) -> Card | None:
        """The card that the player drew last, if they still hold it."""
        for event in reversed(self.history):
            if isinstance(event, Drew) and event.seat == self.view.seat:
                return event.card
            if isinstance(event, RoundBegan):
                break
        return None

    def follow(self, update: Update, *, quietly: bool = False, over: bool = False) -> None:
        """Narrate what has happened, and prompt if the player's turn has come."""
        stage, before = self._stage, self._view
        self.seats, self._view = update.seats, update.view
        self.history += update.events
        self.over = over or update.view.winner is not None
        new_turn = (before.turn_id, before.hand) != (self._view.turn_id, self._view.hand)
        if new_turn:
            stage.next_turn()
            self._chooser = None
        if update.refusal is not None:
            self._praise = ""
            stage.say.refuse(turns.REFUSALS[update.refusal])
        if not quietly:
            self.narrate(update.events)
            if low := answers.pile_running_out(before, self._view):
                stage.say.notify(low)
        if new_turn:
            new_round = any(isinstance(event, RoundBegan) for event in update.events)
            knows_total = any(isinstance(event, Played | Drew) for event in update.events)
            is_wordless = stage.settings.bot_speed >= _WORDLESS
            self.prompt(with_total=new_round or not knows_total or is_wordless)

    def narrate(self, events: tuple[Event, ...]) -> None:
        to = self.listeners
        by_bot = any(isinstance(each, Played) and self.seats[each.seat].bot for each in events)
        speed = self._stage.settings.bot_speed if by_bot else 0
        if self._praise:  # the sum has just been said, so the play is told as in any other game
            to = replace(to, rules=dataclasses.replace(to.rules, learning=False))
        sentences = narrate(replace(to, talk=Talk.BRIEF) if speed >= _BRISK else to, events)
        if sentences:
            self._stage.say.end_passage()
            praise = [Sentence(self._praise, "right", gist=self._praise)] if self._praise else []
            sentences = [*praise, sentences[0], *self.news, *sentences[1:]]
            self._praise, self.news = "", []
        for sentence in sentences:
            pan, is_plain = pan_of(sentence.seat, to.seat, len(self.seats)), not sentence.gist
            self._stage.say.tell(sentence, pan, sound_only=is_plain and speed >= _WORDLESS)

    def prompt(self, *, with_total: bool = True) -> None:
        if not self.my_turn:
            return
        to, view = self.audience, self.view
        untold = to.talk is Talk.BRIEF and not view.rules.manual_draw
        drawn = self.drawn if untold else None
        text = previews.prompt(to, view, with_total=with_total, drawn=drawn)
        alone = previews.prompt(to, view, with_total=True, drawn=drawn)
        self._stage.say.prompt(self._addressed(text), "turn", alone=self._addressed(alone))
        # The voice prepares what each card would make it say, so that the reply is instant.
        replies = [
            sums.ask_total(view.rules, view.total, move)
            if to.hides_totals
            else own_play_opening(self.listeners, view, move)
            for move in moves_of(view.rules, view.hand)
        ]
        self._stage.emit(Prepare((*replies, answers.total(view))))

    def handle(self, command: Command) -> bool:
        stage = self._stage
        if isinstance(command, Number) and (play := command.as_play()) is not None:
            # A lone "one" may be meant as a place in the hand, so the ace asks for its value.
            command = replace(play, value=None) if command.value == 1 else play
        elif isinstance(command, Choose) and command.side in _BY_SIZE and stage.said.has("play"):
            command = Aim(_BY_SIZE[command.side], sure=False)  # "play the big one"
        match command:
            case Ask.HINT | Do.TELL_ME | Aim(Wish.BEST) if not self.gives_hints:
                stage.say.refuse(turns.NO_HINTS)
            case Play():
                if self._may_play():
                    self._choose().play(self._unless_a_name(command))
            case Aim():
                self._aim(command)
            case WhichCard(named):
                self._which_card(named)
            case NoSuchCard(value):
                self._refuse(turns.no_card_called(value))
            case Do.PASS:
                self._refuse(turns.cannot_pass(self.audience, self.view))
            case Do.DRAW if self.view.may_draw:
                self._send(DrawCard())
            case Do.DRAW:
                stage.say.answer(turns.cannot_draw(self.view))
            case _:
                return self._answer(command)
        return True

    def bearing(self, command: Command) -> Bearing:
        is_for_a_turn = command in (Ask.HINT, Do.PASS) and self.my_turn
        is_question = command in answers.BY_QUESTION or command is Ask.REVIEW
        fits = is_question or is_for_a_turn or (command is Do.DRAW and self.view.may_draw)
        return usual_bearing(command) if fits else Bearing.NONE

    def _answer(self, command: Command) -> bool:
        match command:
            case Ask.STATUS | Ask.TURN | Ask.TOTAL | Ask.DIRECTION | Ask.HINT if self.over:
                self._stage.say.answer(answers.ended(self.audience, self.view))
            case Ask.MISSED if self.over:
                self._stage.say.answer(answers.missed(self.audience, self.history))
            case Arrange() if command == Arrange(plural(self.view.rules.token_name)):
                return self.handle(Ask.TOKENS)  # "nuggets" is also the name of the rules
            case _:
                asked = Asked(self.audience, self.view, self.seats, self.history, self.drawn)
                reply = self._stage.equipment.think(_reply_to, command, asked)
                if reply is None:
                    return False
                if command is Ask.STATUS:
                    self._stage.say.queue.expire()
                self._stage.say.answer(reply)
        return True

    def too_late(self) -> bool:
        if self._may_play():
            self._stage.say.answer(turns.TURN_CHANGED)
            self._stage.say.queue.expire()
            self.prompt()
        return True

    def setting_changed(self, setting: str) -> None:
        stage = self._stage
        if setting in ("sorted_hand", "say_suits") and self.view.hand:
            if self._chooser is not None:
                self._chooser.view = self.view  # "the first card" may be another one now
            if not self.audience.overheard:
                stage.say.answer(answers.hand(self.audience, self.view))
        if setting == "say_totals" and stage.questions and self._chooser is not None:
            stage.next_turn()
            self._chooser.kept()

    def help(self) -> str:
        if self.my_turn:
            return turns.help_on_turn(self.audience, self.view, gives_hints=self.gives_hints)
        return joined(answers.turn(self.audience, self.view), turns.HELP_OFF_TURN)

    def reminder(self) -> str:
        return self._addressed(turns.REMINDER) if self.my_turn else ""

    def board(self) -> Board:
        return board_of(self.listeners, self.seats, self.view, self.history)

    def situation(self) -> Situation:
        view = self.view
        moves = moves_of(view.rules, view.hand)
        costly = (m.card.rank for m in moves if preview(view.rules, view.total, m).own_cost)
        two_valued = {"A", "T"} | {move.card.rank for move in moves if move.choice is not None}
        held = frozenset(r for r in ALL_RANK_NAMES if any(card.is_called(r) for card in view.hand))
        right: set[Command] = set()
        for move in moves if self._stage.asks_sums(view.rules) else ():
            card, total = CardRef(move.card.rank), preview(view.rules, view.total, move).total
            right |= {Play(card, None, total), Play(card, move.choice, total), Aim(total)}
        return Situation(held, frozenset(costly), frozenset(two_valued), right=frozenset(right))

    def play_for_the_player(self) -> None:
        """Play the card that a hint would advise. It goes over only if every card does."""
        if self._may_play():
            self._choose().play_unasked(advise(self.view).move)

    def _addressed(self, prompt: str) -> str:
        """A shared game puts the name of the person on turn in front."""
        return prompt

    def _unless_a_name(self, play: Play) -> Play:
        """Doubt a card that is also a player's name, as in "Jack, your turn"."""
        said, name = self._stage.said, ALL_RANK_NAMES.get(play.card.rank or "")
        is_a_player = any(name in bare(seat.name).split() for seat in self.seats)
        is_a_name = is_a_player and self._stage.by_voice and not said.has("play", "the")
        return replace(play, sure=False) if is_a_name else play

    def _aim(self, aim: Aim) -> None:
        if not self._may_play():
            return
        if (play := self._stage.equipment.think(play_for, aim, self.view)) is None:
            self._choose().has_guessed |= aim.sure and isinstance(aim.at, int)
            self._refuse(turns.nothing_does_it(aim.at))
        else:  # a learner who names the total has done the sum
            is_the_sum = isinstance(aim.at, int) and self.audience.hides_totals
            self._choose().play(replace(play, total=int(aim.at)) if is_the_sum else play)

    def _choose(self) -> Chooser:
        if self._chooser is None:
            self._chooser = Chooser(
                self._stage, lambda: self.audience, self.view, self.drawn, self._commit, self._level
            )
        return self._chooser

    def _level(self) -> Level | None:
        return level_of(self.learners[self._view.turn]) if self.learners else None

    def _commit(self, move: Move, attempt: Attempt | None, gave_total: bool) -> None:
        stage, play = self._stage, PlayCard(self.view.turn_id, move)
        stage.next_turn()
        if attempt and gave_total:
            at_once = attempt.right and not self.repeating
            self._praise = progress.praise(attempt.kind, stage.say.lines, at_once=at_once)
        self._send(SolvedPlay(play, attempt) if attempt else play)

    def _may_play(self) -> bool:
        """Return whether it is the player's turn. If it is not, tell them."""
        if not self.my_turn:
            self._stage.say.refuse(turns.cannot_play(self.audience, self.view, over=self.over))
        return self.my_turn

    def _refuse(self, text: str) -> None:
        if self._may_play():
            hand = previews.hand_reminder(self.audience, self.view)
            self._stage.say.refuse(joined(text, hand), expires=True)

    def _which_card(self, named: tuple[CardRef, ...]) -> None:
        """Refuse two cards at once, unless they are a card and its sum: "five, eight" at 3."""
        view = self.view
        if self._stage.asks_sums(view.rules) and len(named) == 2:
            card, total = named[0], _NUMBERS.get(named[1].rank or "")
            moves = moves_of(view.rules, [held for held in view.hand if held.rank == card.rank])
            if any(preview(view.rules, view.total, move).total == total for move in moves):
                self.handle(Play(card, total=total))
                return
        self._refuse(turns.WHICH_CARD)


def _reply_to(command: Command, asked: Asked) -> str | None:
    """The reply, or None if this is no question about the game. It may run in another process."""
    to, view = asked.to, asked.view
    if isinstance(command, AskAbout) and command.ask in answers.BY_QUESTION:
        seat = _seat_called(command.who, to)
        if seat is None and command.who not in ("", "i"):
            return turns.NOBODY_CALLED.format(name=command.who.title())
        asked = asked._replace(seat=seat, number=command.number, rank=command.rank)
        command = command.ask
    if isinstance(command, WhatIf):
        return _what_if(to, view, command, asked.drawn)
    if command in (Ask.HINT, Do.TELL_ME):
        not_yet = turns.NO_HINT_YET.format(whose_turn=answers.turn(to, view))
        return coaching.hint(to, view, advise(view)) if view.my_turn else not_yet
    if command is Ask.REVIEW:
        return coaching.review(to, asked.history)
    return answers.BY_QUESTION[command](asked) if command in answers.BY_QUESTION else None


def _seat_called(who: str, to: Audience) -> int | None:
    if who == "i":
        return to.seat
    names = [" ".join(split(name)) for name in to.names]
    whole = [name for name in names if who in (name, f"{name}s")]  # "Ada's" arrives as "adas"
    found = whole or [name for name in names if who in name.split()]
    return names.index(found[0]) if found else None


def _what_if(to: Audience, view: View, command: WhatIf, drawn: Card | None) -> str:
    reference, lack = command.card, ""
    cards = cards_meant(view.hand, reference, drawn)
    if not cards:
        lack = previews.not_held(reference)
        cards = cards_meant(view.rules.deck, CardRef(reference.rank, reference.suits), None)
        if reference.rank is None:
            return lack
    kinds = {card_name(view.rules, card): card for card in cards}.values()
    moves = [move for card in kinds for move in moves_with_value(view.rules, card, command.value)]
    if not moves:
        return manual.explain(view.rules, reference.rank or cards[0].rank)
    return joined(lack, *(previews.what_it_does(to, view, move) for move in moves))
