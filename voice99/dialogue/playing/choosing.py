"""Turn a command such as "play the five" into a move that the player surely meant.

There are five steps, and each may stop to ask a question: find the card, check it if the words were
doubtful, choose its value, confirm going over the limit, and ask for the sum if the rules want one.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from voice99.bots.coach import advise
from voice99.dialogue.questions.cards import WhatTotal, WhichColour, WhichValue, moves_with_value
from voice99.dialogue.questions.confirming import Doubt, YesOrNo
from voice99.dialogue.stage import Stage
from voice99.game import Card, Move, Outcome, View, moves_of, preview
from voice99.game.moves import safe_moves
from voice99.language.commands import Aim, CardRef, Number, Play, Side, Wish
from voice99.language.phrasing import manual, previews, progress
from voice99.language.phrasing.words import Audience, card_name
from voice99.learning.levels import Level
from voice99.player.progress import Attempt
from voice99.text.english import joined


def cards_meant(hand: Sequence[Card], reference: CardRef, drawn: Card | None) -> list[Card]:
    """The cards of `hand` that fit everything `reference` says."""
    cards = list(hand)
    if reference.slot is not None:
        place = reference.slot - 1 if reference.slot > 0 else len(hand) + reference.slot
        cards = [card for index, card in enumerate(hand) if index == place]
    return [
        card
        for card in cards
        if card.is_called(reference.rank, reference.suits)
        and (card == drawn or not reference.drawn)
    ]


class Chooser(Struct):
    """Takes the player through those steps for one turn, and then calls `commit` with the move."""

    stage: Stage
    to: Callable[[], Audience]
    view: View
    drawn: Card | None
    # It is given the move, the first try at its sum if any, and whether the player got the total.
    commit: Callable[[Move, Attempt | None, bool], None]
    level: Callable[[], Level | None]  # the player's level, or None outside the kids game
    has_guessed: bool = False  # they aimed for a total that no card makes, which counts as a miss
    _sum: WhatTotal | None = None
    _miss: Attempt | None = None  # the first of the turn, which changing cards does not wipe

    def play(self, command: Play) -> None:
        card = self._one_card(command)
        if card is None:
            return
        command = self._with_signed_value(command, card)
        moves = moves_with_value(self.view.rules, card, command.value)
        if not moves:
            does = manual.explain(self.view.rules, card.rank, card.suit)
            self.stage.say.refuse(joined(previews.NOTHING_PLAYED, does))
            return
        self.stage.questions.close_all()
        total = command.total
        fitting = [move for move in moves if self._outcome(move).total == total]
        moves = fitting if len(fitting) == 1 else moves
        # Where the game asks no sums, a stated total makes the play doubtful if the card does not
        # make it, or if it may be an echo of the game saying "five makes 33".
        may_be_an_echo = not self.view.rules.learning and self.stage.said.has("makes", "gives")
        is_unasked = total is not None and not self.stage.asks_sums(self.view.rules)
        odd_total = is_unasked and (not fitting or may_be_an_echo)
        # The question about going over names the card, so it settles any doubt too.
        will_ask = len(moves) == 1 and self._needs_confirming(moves[0])
        if (command.sure and not odd_total) or will_ask:
            self._settle_value(moves, total)
        else:
            self._check_card(moves, total)

    def play_unasked(self, move: Move) -> None:
        """Play `move` without asking its sum. A sum missed earlier in the turn is still counted."""
        self.commit(move, self._miss, False)

    def kept(self) -> None:
        self.stage.say.answer(joined(previews.KEPT, previews.hand_reminder(self.to(), self.view)))

    def _outcome(self, move: Move) -> Outcome:
        return preview(self.view.rules, self.view.total, move)

    def _with_signed_value(self, command: Play, card: Card) -> Play:
        """In "queen minus twenty" the number is the card's value, unless it is the new total."""
        moves, said = moves_with_value(self.view.rules, card, command.value), command.total
        if said is None or any(self._outcome(move).total == said for move in moves):
            return command
        is_signed = command.value in (Side.PLUS, Side.MINUS) or (not command.value and said < 0)
        value = -said if command.value is Side.MINUS else said
        is_value = is_signed and Move(card, value) in moves
        return replace(command, value=value, total=None) if is_value else command

    def _one_card(self, command: Play) -> Card | None:
        view, reference = self.view, command.card
        cards = cards_meant(view.hand, reference, self.drawn)
        # A value may tell them apart: "ten down" is the minus ten.
        cards = [c for c in cards if moves_with_value(view.rules, c, command.value)] or cards
        kinds = list(dict.fromkeys(card_name(view.rules, card) for card in cards))
        if len(kinds) == 1:
            return cards[0]
        if kinds:
            self.stage.questions.close_all()
            WhichColour(self.stage, command, kinds, self.play, self.kept).ask()
        else:
            lack = previews.not_held(reference)
            self.stage.say.refuse(joined(lack, previews.hand_reminder(self.to(), view)))
        return None

    def _check_card(self, moves: list[Move], total: int | None) -> None:
        stage, rank = self.stage, moves[0].card.rank
        text, short = previews.ask_card(self.to(), self.view, moves, total, spoken=stage.by_voice)
        go_on = partial(self._settle_value, moves, total)
        Doubt(stage, text, go_on, self.kept, reminder=short, about_turn=True, rank=rank).check()

    def _settle_value(self, moves: list[Move], total: int | None) -> None:
        if len(moves) == 1:
            self._confirm_if_over(moves[0], total)
        else:
            card, go_on = moves[0].card, self._confirm_if_over
            WhichValue(self.stage, self.to(), self.view, card, go_on, self.kept).ask()

    def _needs_confirming(self, move: Move) -> bool:
        view = self.view
        return not self._outcome(move).safe and bool(safe_moves(view.rules, view.total, view.hand))

    def _confirm_if_over(self, move: Move, total: int | None) -> None:
        if self._needs_confirming(move):
            text, short = previews.ask_over(self.to(), self.view, move)
            play, rank = partial(self.commit, move, None, False), move.card.rank
            question = YesOrNo(self.stage, text, play, self.kept, short, about_turn=True, rank=rank)
            question.ask("warning")
        elif self.stage.asks_sums(self.view.rules):
            self._ask_sum(move, total)
        else:
            self.commit(move, None, False)

    def _ask_sum(self, move: Move, total: int | None) -> None:
        level, view = self.level(), self.view
        start = level.start_of_sum(view.rules, view.total, move) if level else view.total
        if start is None:
            self.stage.say.answer(progress.NOT_ASKED)
            self.play_unasked(move)
            return
        # Naming the same card again reuses its question, so that the hints are not repeated.
        if self._sum is None or self._sum.move != move:
            replies = self._solved, self.kept, self._missed
            self._sum = WhatTotal(self.stage, view, move, *replies, carried=view.total - start)
        if total is None:
            self._sum.ask()
        else:
            self._sum.open()
            self._sum.hear(Number(total))

    def _missed(self, attempt: Attempt) -> None:
        self._miss = self._miss or attempt

    def _solved(self, gave_total: bool) -> None:
        assert self._sum is not None
        attempt = self._miss or self._sum.attempt(right=not self.has_guessed)
        self.commit(self._sum.move, attempt, gave_total)


def play_for(aim: Aim, view: View) -> Play | None:
    """The play for a wish such as "make it 33" or "play the lowest", or None if no card fits.

    It is marked as unsure, and so is asked about, whenever another card could have been meant.
    """
    rules = view.rules
    outcomes = {move: preview(rules, view.total, move) for move in moves_of(rules, view.hand)}
    if isinstance(aim.at, int):
        moves = [move for move, outcome in outcomes.items() if outcome.total == aim.at]
        named = Number(aim.at).as_play()  # "make it ten" could also mean the card
        doubtful = bool(named and named.value is None and cards_meant(view.hand, named.card, None))
    elif aim.at is Wish.SAFE:
        free = [move for move, outcome in outcomes.items() if outcome.safe and not outcome.own_cost]
        moves, doubtful = free or [move for move in outcomes if outcomes[move].safe], not free
    elif aim.at is Wish.SCORING:
        moves, doubtful = [move for move in outcomes if outcomes[move].others_cost], False
    elif aim.at is Wish.BEST:
        moves, doubtful = [advise(view).move], True
    else:
        extreme = min if aim.at is Wish.LOWEST else max
        total = extreme(outcome.total for outcome in outcomes.values())
        moves = [move for move, outcome in outcomes.items() if outcome.total == total]
        by_face = extreme(view.hand, key=rules.deck.index).rank
        doubtful = moves[0].card.rank != by_face or outcomes[moves[0]].own_cost > 0
    if not moves:
        return None
    doubtful |= len({(rules.effect(move.card), move.choice) for move in moves}) > 1
    return play_of(max(moves, key=lambda move: outcomes[move].gain), sure=aim.sure and not doubtful)


def play_of(move: Move, *, sure: bool = True) -> Play:
    return Play(CardRef(move.card.rank, move.card.suit), move.choice, sure=sure)
