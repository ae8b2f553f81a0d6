"""How many cards are where: in the draw pile, in each hand, and played."""

from collections import Counter

from voice99.game import View
from voice99.game.cards import RANK_NAMES
from voice99.language.phrasing.words import Audience
from voice99.text.english import amount, an, joined, listed, plural
from voice99.text.numbers import spell


def draw_pile(view: View) -> str:
    if not view.draw_pile_size:
        return _empty(view)
    return f"The draw pile has {amount(view.draw_pile_size, 'card')}."


def running_out(before: View, view: View) -> str:
    """Warn once when the draw pile is down to a card for each player, and once when it is empty."""
    lap = sum(map(bool, view.tokens))
    if view.rules.reshuffle or before.round != view.round or view.winner is not None:
        return ""
    if before.draw_pile_size and not view.draw_pile_size:
        return _empty(view)
    if view.draw_pile_size <= lap < before.draw_pile_size:
        return "The draw pile is running low."
    return ""


def hand_sizes(to: Audience, view: View, seat: int | None) -> str:
    seats = [each for each, held in enumerate(view.tokens) if held] if seat is None else [seat]
    if len(seats) > 1 and len({view.hand_sizes[each] for each in seats}) == 1:
        return f"Everyone has {amount(view.hand_sizes[seats[0]], 'card')}."
    return joined(*(_hand_size(to, view, each) for each in seats))


def played(view: View, rank: str | None = None) -> str:
    counts = Counter(card.rank for card in view.played)
    if rank is not None:
        count = spell(counts[rank]) if counts[rank] else "none"
        has = "has" if counts[rank] == 1 else "have"
        return f"Of the four {plural(RANK_NAMES[rank])}, {count} {has} been played."
    groups = [
        an(name) if counts[rank] == 1 else f"{spell(counts[rank])} {plural(name)}"
        for rank, name in RANK_NAMES.items()
        if rank in counts
    ]
    return (
        f"Played so far: {listed(groups)}." if groups else "No card has been played in this round."
    )


def _hand_size(to: Audience, view: View, seat: int) -> str:
    if not view.tokens[seat]:
        return f"{to.does(seat, 'are', 'is')} out."
    return f"{to.does(seat, 'have', 'has')} {amount(view.hand_sizes[seat], 'card')}."


def _empty(view: View) -> str:
    if view.rules.reshuffle:
        return "The draw pile is empty, and the played cards will be shuffled into a new one."
    cost = view.rules.empty_hand_cost
    price = f"An empty hand costs {amount(cost, view.rules.token_name)}."
    return joined("The draw pile is empty.", price if cost else "")
