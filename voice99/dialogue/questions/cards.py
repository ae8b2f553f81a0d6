"""The questions that hold up the play of a card: which colour, which value, and what total."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct, field
from msgspec.structs import replace

from voice99.console.board import Choice, option
from voice99.dialogue.questions.confirming import Doubt
from voice99.dialogue.stage import Question
from voice99.dialogue.stage.timers import Timer
from voice99.game import Card, Move, Rules, View, moves_of, preview
from voice99.game.cards import COLOURS
from voice99.language.commands import Aim, Ask, CardRef, Choose, Command, Do, Number, Play, Side
from voice99.language.grammar import Said
from voice99.language.phrasing import general, previews, sums
from voice99.language.phrasing.words import Audience
from voice99.learning.levels import kind_of
from voice99.player.progress import Attempt
from voice99.text.english import capital

SPOKEN_PAUSE, TYPED_PAUSE = 2.5, 10  # seconds without a further number, after which a count is over
_CANCELS = (Do.BACK, Do.NO, Do.UNDO)


def moves_with_value(rules: Rules, card: Card, value: int | Side | None) -> list[Move]:
    """The ways to play `card` that fit `value`, such as 11 or "low". With None, all of them."""
    moves, effect = moves_of(rules, [card]), rules.effect(card)
    if value is None:
        return moves
    if not (values := effect.values):
        return moves if value == effect.sets else []
    fitting = {
        Side.HIGH: [max(values)] if len(values) > 1 else [],
        Side.LOW: [min(values)] if len(values) > 1 else [],
        Side.PLUS: [each for each in values if each > 0],
        Side.MINUS: [each for each in values if each < 0],
    }
    wanted = fitting.get(value, []) if isinstance(value, Side) else [value]
    return [move for move, each in zip(moves, values, strict=True) if each in wanted]


class WhichColour(Question):
    """Asked when the player holds two cards of the named rank that do different things."""

    play: Play
    names: Sequence[str]
    chosen: Callable[[Play], None]
    cancelled: Callable[[], None]

    about_turn = True

    def __post_init__(self) -> None:
        self.text = self.reminder = self.help = previews.ask_colour(self.names)
        self.rank = self.play.card.rank or ""
        self.labels = (*map(capital, self.names), "Back")

    def take(self, command: Command) -> bool:
        if command in _CANCELS:
            self.close()
            self.cancelled()
        elif isinstance(command, Choose) and command.side in COLOURS:
            self.close()
            card = replace(self.play.card, suits=COLOURS[command.side])
            self.chosen(replace(self.play, card=card))
        elif isinstance(command, Choose) and command.side in (Side.PLUS, Side.MINUS):
            self.close()
            self.chosen(replace(self.play, value=command.side))
        else:
            return False
        return True


class WhichValue(Question):
    """Asked for a card with two values. The player may name the value or the total it makes."""

    to: Audience
    view: View
    card: Card
    chosen: Callable[[Move, int | None], None]
    cancelled: Callable[[], None]
    _tens: int | None = None  # the last answer, if it may be the first half of a number

    about_turn = wants_number = True

    def __post_init__(self) -> None:
        rules, card = self.view.rules, self.card
        self._moves, self.rank = moves_of(rules, [card]), card.rank
        self.text, self.reminder, self.help = previews.ask_value(self.to, self.view, card)
        sides = (side for side in Side if len(moves_with_value(rules, card, side)) == 1)
        choices = (move.choice for move in self._moves if move.choice is not None)
        self.expected = frozenset((*map(Choose, sides), *map(Number, choices)))

    def options(self) -> list[Choice]:
        ways = (each for each in self.stage.scene.board().choices if each.card == self.card)
        return [*dict.fromkeys(ways), option("Back")]

    def take(self, command: Command) -> bool:
        """Go on only if the answer leaves exactly one move. Otherwise the help is said."""
        total, tens, self._tens = None, self._tens, None
        if isinstance(command, Number):  # "ninety … eight" is 98, and must not play an eight
            command = Number(_add_halves(tens, command.value))
            self._tens = command.value if _is_tens(command.value) else None
        match command:
            case _ if command in _CANCELS:
                self.close()
                self.cancelled()
                return True
            case Number() | Choose() if self.stage.said.asks:
                moves = []  # "is it eleven?" chooses nothing
            case Choose(side):
                moves = moves_with_value(self.view.rules, self.card, side)
            case Number() if self.stage.said.digits is not None:
                moves = []  # "one one" may be eleven, or a stammer
            case Number(value) if self._may_be_either(value):
                moves = []
            case Number(value):
                moves = self._by_value(value)
                if not moves:
                    moves, total = self._by_total(value), value
                    if self._names_another_card(command):
                        if not moves:
                            return False
                        moves = []  # it could be the total or the other card, so ask again
            case Do.YES | Play(card=CardRef(rank=None, drawn=False)):
                moves = []  # "the first one" could be a value or a place in the hand
            case _:
                return False
        if len(moves) == 1:
            self.close()
            self.chosen(moves[0], total)
        else:
            self.stage.say.refuse(self.help, expires=True)
        return True

    def _by_value(self, value: int) -> list[Move]:
        moves = [move for move in self._moves if move.choice == value]
        # For a ten that adds or takes away, "ten" only repeats its name and chooses neither.
        signed = value > 0 and any(move.choice == -value for move in self._moves)
        return self._moves if moves and signed else moves

    def _by_total(self, total: int) -> list[Move]:
        view = self.view
        return [m for m in self._moves if preview(view.rules, view.total, m).total == total]

    def _may_be_either(self, number: int) -> bool:
        """With an ace at 10, "make it 11" could name its value or the total."""
        is_aim = isinstance(self.stage.said.command, Aim)
        return is_aim and len({*self._by_value(number), *self._by_total(number)}) > 1

    def _names_another_card(self, number: Number) -> bool:
        play = number.as_play()
        others = {card.rank for card in self.view.hand} - {self.card.rank}
        return play is not None and play.value is None and play.card.rank in others


class WhatTotal(Question):
    """Asks for the new total before the card is played. A wrong answer only brings a hint."""

    view: View
    move: Move
    solved: Callable[[bool], None]  # is given False if the game had to tell the total
    cancelled: Callable[[], None]
    missed: Callable[[Attempt], None]  # is given each failed try
    carried: int = 0  # the tens that are left out of the sum, for a child who can't yet do them
    _doubted: set[int] = field(default_factory=set)  # answers that were read back and not denied

    about_turn = wants_number = checks_sum = True
    help = sums.HELP
    labels = ("Hint", "Count with me", "Tell me", "Back")

    def __post_init__(self) -> None:
        rules, start = self.view.rules, self.view.total - self.carried
        self._tutor = sums.Tutor(rules, start, self.move)
        self._total, self.rank = self._tutor.sum.total, self.move.card.rank
        self._slow = SlowAnswer(start, self._total)
        self.text = sums.ask_total(rules, start, self.move, is_part=self.carried > 0)
        self.reminder = self.text
        self.expected = frozenset((Number(self._total), Number(self._total + self.carried)))
        tens, ones = divmod(abs(self._total), 10)  # a slow answer comes in such pieces
        self.right = frozenset(map(Number, (tens, int(self._total / 10) * 10, ones)))

    def attempt(self, *, right: bool, answer: int | None = None) -> Attempt:
        kind = kind_of(self.view.rules, self._tutor.sum.before, self.move)
        return Attempt(kind, *self._tutor.sum, right, answer)

    def take(self, command: Command) -> bool:
        stage = self.stage
        if not isinstance(command, Number):
            self._slow.end()
        if command in _CANCELS:
            self.close()
            self.cancelled()
        elif command is Do.TELL_ME:
            self.close()
            self.missed(self.attempt(right=False))
            self.solved(False)
        elif isinstance(command, Number):
            self.hear(command)
        elif command in (Ask.HINT, Ask.HELP):
            stage.say.answer(self._tutor.method() if command is Ask.HINT else self._tutor.help())
        elif command is Do.COUNT_WITH_ME:
            self.missed(self.attempt(right=False))
            stage.say.answer(self._tutor.counting(), expires=True)
        elif command is Do.PAUSE and not stage.said.has("pause"):  # as in "let me think"
            stage.say.answer(general.TAKE_YOUR_TIME)
        elif command is Do.YES or isinstance(command, Choose):
            stage.say.answer(self.text, expires=True)
        else:
            return False
        return True

    def hear(self, number: Number) -> None:
        """Check `number` as the answer, or wait for more if it may be only a step towards one."""
        if self.view.total < number.value < self._total + self.carried and number.value % 10:
            number = Number(number.value - self.carried)  # a count may go on from the whole total
        stage, whole = self.stage, self._slow.whole(number.value, self.stage.said)
        self._slow.in_doubt |= stage.in_doubt
        may_go_on = self._slow.may_go_on(whole, stage.said) and not _sound_alike(whole, self._total)
        # In a browser, the number was sent with a button named "Answer".
        if not may_go_on or (stage.equipment.in_browser and not stage.said.is_count):
            self._check(whole)
            return
        self._slow.hold(whole, stage.said)
        if not stage.by_voice:  # spoken words would break into the counting
            stage.say.aside(sums.GO_ON)
        pause = SPOKEN_PAUSE if stage.by_voice else TYPED_PAUSE
        stage.timers.start(Timer.SLOW_ANSWER, pause, self._stopped)

    def _stopped(self) -> None:
        if self.stage.questions.latest is self and self._slow.last is not None:
            self._check(self._slow.last)

    def _check(self, answer: int, *, confirmed: bool = False) -> None:
        stage, is_right = self.stage, Number(answer) in self.expected
        is_unclear = self._slow.in_doubt or (stage.by_voice and _sound_alike(answer, self._total))
        is_repeated = answer in self._doubted and not (stage.may_be_echo or stage.said.corrects)
        self._slow.end(answer)
        stage.timers.cancel(Timer.SLOW_ANSWER)
        # A right answer plays the card, so saying it twice in doubt is not enough.
        if not confirmed and (stage.in_doubt if is_right else is_unclear and not is_repeated):
            self._doubted.add(answer)
            yes, no = partial(self._check, answer, confirmed=True), self._doubted.clear
            Doubt(stage, sums.ask_heard(answer), yes, no, about_turn=True, checks_sum=True).check()
        elif is_right:
            self.close()
            self.solved(True)
        else:
            self.missed(self.attempt(right=False, answer=answer))
            stage.say.answer(self._tutor.hint(answer), expires=True)


class SlowAnswer(Struct):
    """Pieces together a total that is said with pauses, for the sum from `start` to `total`.

    A child may say "ninety … seven" or "nine … seven", or count all the way up to it.
    """

    start: int
    total: int
    last: int | None = None  # the newest number, while more may follow it
    in_doubt: bool = False  # some piece of it may have been misheard
    _counting: bool = False
    _marked: int | None = None  # the last wrong answer, from which a count may go on

    def whole(self, number: int, said: Said) -> int:
        """The number that the player means, allowing for single digits and for the last number."""
        # "Four five" may be a count or the digits of 45, and "four four" may be a stammer.
        if said.digits is not None and said.answer == Number(number):
            last, is_run = said.numbers[-1], said.is_count or len(set(said.numbers)) == 1
            is_on_the_way = last == self.total or (said.is_count and self._is_step(last, said))
            return last if is_run and is_on_the_way else said.digits
        if self.last and self._starts_total(self.last) and not self._counting and number < 10:
            return 10 * self.last + number
        return _add_halves(self.last, number)

    def may_go_on(self, number: int, said: Said) -> bool:
        """Whether `number` may be the first half of an answer, or a step in a count towards it."""
        if number == self.total or (number == self.last and not self._counting):
            return False
        is_half = self._starts_total(number) or (_is_tens(number) and not said.in_digits)
        return is_half or self._is_step(number, said)

    def hold(self, number: int, said: Said) -> None:
        self._counting |= self._is_step(number, said)
        self.last = number

    def end(self, marked: int | None = None) -> None:
        self.last, self.in_doubt, self._counting, self._marked = None, False, False, marked

    def _starts_total(self, number: int) -> bool:
        """Whether `number` is the leading digits of the total, as 9 is of 97."""
        return number > 0 and number in (self.total // 10, self.total // 100)

    def _is_step(self, number: int, said: Said) -> bool:
        way = 1 if self.total > self.start else -1
        if not 0 <= (number - self.start) * way < (self.total - self.start) * way:
            return False
        # A spoken step may go unheard, and a spoken count may begin with the total as it stands.
        next_steps = (1,) if said.in_digits else (0, 1, 2)
        origins = (self.start,) if self._marked in (None, number) else (self.start, self._marked)
        follows = any((number - origin) * way in next_steps for origin in origins)
        return follows or self._counting or said.is_count


def _is_tens(number: int) -> bool:
    return abs(number) >= 20 and number % 10 == 0


def _add_halves(first: int | None, second: int) -> int:
    """Make 97 of 90 and 7. If the two are not halves of one number, return `second`."""
    if first is None or not _is_tens(first) or not 0 < second < (10 if first % 100 else 100):
        return second
    return first + second if first > 0 else first - second


def _sound_alike(one: int, other: int) -> bool:
    """Whether the two are easily misheard for each other, as thirteen and thirty are."""
    teen, tens = sorted((abs(one) % 100, abs(other) % 100))
    return one * other > 0 and 13 <= teen <= 19 and tens == (teen - 10) * 10
