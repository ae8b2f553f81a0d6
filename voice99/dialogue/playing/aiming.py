"""Which card "make it 33" or "play the lowest" means, and whether there is any doubt."""

from voice99.bots.coach import advise
from voice99.game import Move, View, moves_of, preview
from voice99.game.cards import RANKS
from voice99.language.commands import Aim, CardRef, Number, Play, Wish


def play_for(aim: Aim, view: View) -> Play | None:
    """None if no card does it."""
    rules = view.rules
    outcomes = {move: preview(rules, view.total, move) for move in moves_of(rules, view.hand)}
    if isinstance(aim.at, int):
        moves = [move for move, outcome in outcomes.items() if outcome.total == aim.at]
        named = Number(aim.at).as_play()  # "make it ten" may as well mean the ten
        rank = named.card.rank if named and named.value is None else None
        doubtful = any(card.rank == rank for card in view.hand)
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
        by_face = extreme((card.rank for card in view.hand), key=RANKS.index)
        doubtful = moves[0].card.rank != by_face or outcomes[moves[0]].own_cost > 0
    if not moves:
        return None
    doubtful |= len({(rules.effect(move.card), move.choice) for move in moves}) > 1
    return play_of(max(moves, key=lambda move: outcomes[move].gain), sure=aim.sure and not doubtful)


def play_of(move: Move, *, sure: bool = True) -> Play:
    return Play(CardRef(move.card.rank, move.card.suit), move.choice, sure=sure)
