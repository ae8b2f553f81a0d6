"""The questions that a card can raise: which colour, and which value."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voice99.console.board import Choice, option
from voice99.dialogue.questions.slow_answer import is_tens, joined
from voice99.dialogue.stage import Stage
from voice99.dialogue.stage.open_questions import Question
from voice99.game import Card, Move, Rules, View, moves_of, preview
from voice99.game.cards import COLOURS
from voice99.language.commands import Aim, CardRef, Choose, Command, Do, Number, Play, Side
from voice99.language.phrasing import turns
from voice99.text.english import capital

CANCELS = (Do.BACK, Do.NO, Do.UNDO)


def moves_with_value(rules: Rules, card: Card, value: int | Side | None) -> list[Move]:
    """The ways to play `card` that `value` could mean."""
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
    """For a rank whose red and black cards differ, when the player holds both."""

    about_turn = True

    def __init__(
        self, stage: Stage, command: Play, names: Sequence[str], chosen: Callable[[Play], None]
    ) -> None:
        self._stage, self._command, self._chosen = stage, command, chosen
        self.text = self.reminder = self.help = turns.which_colour(names)
        self.rank, self._names = command.card.rank, names

    def options(self) -> list[Choice]:
        return [*(option(capital(name)) for name in self._names), option("Back")]

    def take(self, command: Command) -> bool:
        if command in CANCELS:
            self._stage.questions.close(self)
            self._stage.say.answer(turns.KEPT)
        elif isinstance(command, Choose) and command.side in COLOURS:
            self._stage.questions.close(self)
            card = replace(self._command.card, suits=COLOURS[command.side])
            self._chosen(replace(self._command, card=card))
        else:
            return False
        return True


class WhichValue(Question):
    about_turn = True
    wants_number = True

    def __init__(
        self,
        stage: Stage,
        text: str,
        view: View,
        card: Card,
        chosen: Callable[[Move, int | None], None],
        cancelled: Callable[[], None],
    ) -> None:
        self._stage, self._view, self._card = stage, view, card
        self._chosen, self._cancelled = chosen, cancelled
        self._moves = moves_of(view.rules, [card])
        self._tens: int | None = None
        self.text, self.rank = text, card.rank
        self.reminder, self.help = turns.which_value(view.rules, self._moves)
        sides = (side for side in Side if len(moves_with_value(view.rules, card, side)) == 1)
        choices = (move.choice for move in self._moves if move.choice is not None)
        self.expected = frozenset((*map(Choose, sides), *map(Number, choices)))

    def options(self) -> list[Choice]:
        ways = (each for each in self._stage.scene.board().choices if each.card == self._card)
        return [*ways, option("Back")]

    def take(self, command: Command) -> bool:
        total, tens, self._tens = None, self._tens, None
        if isinstance(command, Number):  # the eight of "ninety … eight" is no card
            command = Number(joined(tens, command.value))
            self._tens = command.value if is_tens(command.value) else None
        match command:
            case _ if command in CANCELS:
                self._stage.questions.close(self)
                self._cancelled()
                return True
            case Number() | Choose() if self._stage.said.asks:
                moves = []
            case Choose(side):
                moves = moves_with_value(self._view.rules, self._card, side)
            case Number() if self._stage.said.digits is not None:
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
                        moves = []  # a total or that card: too close to guess
            case Do.YES | Play(card=CardRef(rank=None, drawn=False)):
                moves = []  # "the first one" could be a value or a place in the hand
            case _:
                return False
        if len(moves) == 1:
            self._stage.questions.close(self)
            self._chosen(moves[0], total)
        else:
            self._stage.say.refuse(self.help, expires=True)
        return True

    def _by_value(self, value: int) -> list[Move]:
        moves = [move for move in self._moves if move.choice == value]
        # "Ten" is only the card's name again, not a choice of plus.
        signed = value > 0 and any(move.choice == -value for move in self._moves)
        return self._moves if moves and signed else moves

    def _by_total(self, total: int) -> list[Move]:
        view = self._view
        return [m for m in self._moves if preview(view.rules, view.total, m).total == total]

    def _may_be_either(self, number: int) -> bool:
        """With an ace at 10, "make it 11" could name its value or the total."""
        is_aim = isinstance(self._stage.said.command, Aim)
        return is_aim and len({*self._by_value(number), *self._by_total(number)}) > 1

    def _names_another_card(self, number: Number) -> bool:
        play = number.as_play()
        others = {card.rank for card in self._view.hand} - {self._card.rank}
        return play is not None and play.value is None and play.card.rank in others
