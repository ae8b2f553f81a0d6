"""Where a play leaves the table, as far as its player can tell before drawing."""

from typing import NamedTuple

from voice99.game import Card, Move, Outcome, View, preview


class Prospect(NamedTuple):
    move: Move
    outcome: Outcome
    kept: tuple[Card, ...]
    tokens: int
    rivals: tuple[int, ...]  # the tokens of the others still in, in the order that they play
    skips: bool  # the first of them

    @property
    def wins(self) -> bool:
        return not self.rivals

    @property
    def plays_again(self) -> bool:
        return self.skips and len(self.rivals) == 1


def prospect_of(view: View, move: Move) -> Prospect:
    assert view.seat is not None, "a spectator has no move"
    rules, seats = view.rules, len(view.tokens)
    outcome, effect = preview(rules, view.total, move), rules.effect(move.card)
    tokens = max(view.tokens[view.seat] - outcome.own_cost, 0)
    others = (view.tokens[(view.seat + step * view.direction) % seats] for step in range(1, seats))
    rivals = [held - outcome.others_cost for held in others if held > outcome.others_cost]
    goes_on = not outcome.ends_round
    if goes_on and effect.reverses and len(rivals) + 1 >= rules.reverse_needs:
        rivals.reverse()
    kept = tuple(card for card in view.hand if card != move.card)
    return Prospect(move, outcome, kept, tokens, tuple(rivals), goes_on and effect.skips)
