"""Answers to questions about the game as it stands."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from voice99.bots import LEVELS
from voice99.game import Card, View, moves_of, preview
from voice99.game.cards import ALL_RANK_NAMES
from voice99.game.events import Event, Played, RoundBegan, Stuck
from voice99.game.state import next_seat
from voice99.language.commands import Ask, Command
from voice99.language.phrasing.narration import narrate, reason, turned_up
from voice99.language.phrasing.previews import NOT_DRAWN, all_previews
from voice99.language.phrasing.sums import sum_of
from voice99.language.phrasing.words import Audience, card_name, move_name, number, result
from voice99.player.settings import Talk
from voice99.table.messages import Seat
from voice99.text.english import amount, an, capital, joined, listed, plural
from voice99.text.numbers import spell

MOST_RECAPPED = 8  # sentences; a longer recap is no help
USUAL_PLAYS, MOST_PLAYS = 5, 20
NOTHING_YET = "Nothing has been played yet."


def how_far(to: Audience, view: View, goal: int | None) -> str:
    """Say how far the total is from `goal`, by default the next milestone or else the limit."""
    rules, total = view.rules, view.total
    if goal is None:
        goal = min((mark for mark in rules.milestones if mark > total), default=rules.highest_total)
    if goal == total:
        return f"The total is {number(goal)} now."
    if to.hides_totals:  # the distance would give away the answer to a sum
        return f"The total is {number(total)}. The way to {number(goal)} is yours to work out."
    way = f"{goal - total} more" if goal > total else f"{total - goal} less"
    gap = f"From {number(total)}, it takes {way} to make {number(goal)}."
    if goal > rules.highest_total:
        return f"{gap} That is too high, and would cost you."
    moves = (m for m in moves_of(rules, view.hand) if preview(rules, total, m).total == goal)
    names = list(dict.fromkeys(move_name(rules, move) for move in moves))
    cards = f"Your {listed(names, 'or')} does it." if names else "No card of yours does it."
    return joined(gap, cards if view.hand else "")


def last_play(to: Audience, history: Sequence[Event], seat: int | None) -> str:
    new_round = False
    for event in reversed(history):
        if isinstance(event, RoundBegan) and event.turned_up and seat is None:
            return turned_up(to, event)
        new_round |= isinstance(event, RoundBegan)
        if isinstance(event, Played) and seat in (None, event.seat):
            card, total = an(card_name(to.rules, event.move.card)), number(event.outcome.total)
            making = "keeping" if event.before == event.outcome.total else "making"
            when = ", in an earlier round" if new_round else ""
            return f"{to.does(event.seat, 'played', 'played')} {card}, {making} {total}{when}."
    return NOTHING_YET if seat is None else f"{to.does(seat, 'have', 'has')} not played yet."


def last_plays(to: Audience, history: Sequence[Event], count: int | None) -> str:
    wanted = min(count or USUAL_PLAYS, MOST_PLAYS)
    plays = [event for event in history if isinstance(event, Played)][-wanted:]
    told = (
        f"{capital(to.name(play.seat))}, {card_name(to.rules, play.move.card)}"
        f" {result(play.move.card, play.before, play.outcome.total)}."
        for play in plays
    )
    return joined(f"The last {amount(len(plays), 'play')}:", *told) if plays else NOTHING_YET


def opening(to: Audience, tokens_each: int) -> str:
    names = capital(listed([to.name(seat) for seat in _from_listener(to)]))
    return f"{names}, with {to.tokens(tokens_each)} each."


def status(to: Audience, view: View, *, with_hand: bool) -> str:
    return joined(
        total(view),
        turn(to, view),
        tokens(to, view),
        pot(to, view) if to.rules.learning else "",
        hand(to, view) if with_hand and view.seat is not None else "",
    )


def ended(to: Audience, view: View) -> str:
    winner = "" if view.winner is None else f"{to.side_does(view.winner, 'won', 'won')}."
    return joined(to.ending or joined("The game is over.", winner), tokens(to, view))


def total(view: View) -> str:
    return f"The total is {number(view.total)}."


def hand(to: Audience, view: View) -> str:
    if view.seat is None:
        return "You are watching, so you have no cards."
    return f"Your hand: {to.hand(view.hand)}."


def turn(to: Audience, view: View) -> str:
    if view.winner is not None:
        return to.ending or f"The game is over. {to.side_does(view.winner, 'won', 'won')}."
    return "It's your turn." if view.my_turn else f"It's {to.names[view.turn]}'s turn."


def tokens(to: Audience, view: View) -> str:
    first, *others = (0, *range(to.team, len(to.names))) if to.team else _from_listener(to)
    parts = [f"{to.side_does(first, 'have', 'has')} {to.tokens(view.tokens[first])}"]
    for seat in others:
        held = view.tokens[seat]
        parts.append(f"{to.names[seat]} has {held}" if held else f"{to.names[seat]} is out")
    return f"{', '.join(parts)}."


def pot(to: Audience, view: View) -> str:
    return f"The pot holds {to.tokens(view.pot)}."


def direction_name(view: View) -> str:
    return "clockwise" if view.direction == 1 else "counterclockwise"


def direction(to: Audience, view: View) -> str:
    order = [view.turn]
    while len(order) < len(view.tokens) - view.tokens.count(0):
        order.append(next_seat(view.tokens, order[-1], view.direction))
    return f"Play goes {direction_name(view)}: {', then '.join(map(to.name, order))}."


def why(to: Audience, history: Sequence[Event], seat: int | None) -> str:
    """Explain the latest loss of `seat`, by default the listener. For a spectator, anyone's."""
    seat = to.seat if seat is None else seat
    for event in (each for each in reversed(history) if isinstance(each, Played | Stuck)):
        for loser, lost in enumerate(event.lost):
            if not lost or seat not in (None, loser):
                continue
            text = f"{to.does(loser, 'lost', 'lost')} {to.tokens(lost)} because {reason(to, event)}"
            if isinstance(event, Stuck):
                return f"{text}, at {number(event.total)}."
            card = an(card_name(to.rules, event.move.card))
            before, after = number(event.before), number(event.outcome.total)
            return f"{text}: {card} took the total from {before} to {after}."
    nobody = "Nobody has" if seat is None else f"{to.does(seat, 'have', 'has')} not"
    return f"{nobody} lost {an(to.rules.token_name)} in this game."


def missed(to: Audience, history: Sequence[Event]) -> str:
    """Retell the game from the listener's last play onwards."""
    plays = [i for i, e in enumerate(history) if isinstance(e, Played) and e.seat == to.seat]
    return recap(to, history[plays[-1] if plays else 0 :]) or NOTHING_YET


def recap(to: Audience, events: Sequence[Event]) -> str:
    sentences = narrate(replace(to, talk=Talk.NORMAL), events)
    return joined(*(sentence.text for sentence in sentences[-MOST_RECAPPED:]))


def equation(to: Audience, history: Sequence[Event]) -> str:
    for event in reversed(history):
        if isinstance(event, Played):
            return f"{capital(sum_of(to.rules, event.before, event.move).spoken)}."
    return NOTHING_YET


def _from_listener(to: Audience) -> list[int]:
    """The seats clockwise, starting with the listener's own."""
    count = len(to.names)
    return [((to.seat or 0) + step) % count for step in range(count)]


def players(to: Audience, seats: Sequence[Seat], view: View) -> str:
    others = (seats[seat] for seat in _from_listener(to) if seat != to.seat)
    names = [f"{s.name}, {an(s.bot)} bot" if s.bot in LEVELS else s.name for s in others]
    return joined(
        f"{'Playing:' if to.seat is None else 'You are playing'} {'; '.join(names)}.",
        tokens(to, view),
    )


def draw_pile(view: View) -> str:
    if view.draw_pile_size:
        return f"The draw pile has {amount(view.draw_pile_size, 'card')}."
    if view.rules.reshuffle:
        return "The draw pile is empty, and the played cards will be shuffled into a new one."
    cost = view.rules.empty_hand_cost
    price = f"An empty hand costs {amount(cost, view.rules.token_name)}."
    return joined("The draw pile is empty.", price if cost else "")


def pile_running_out(before: View, view: View) -> str:
    """Warn once when the draw pile is down to a card for each player, and once when it is empty."""
    lap = sum(map(bool, view.tokens))
    if view.rules.reshuffle or before.round != view.round or view.winner is not None:
        return ""
    if before.draw_pile_size and not view.draw_pile_size:
        return draw_pile(view)
    if view.draw_pile_size <= lap < before.draw_pile_size:
        return "The draw pile is running low."
    return ""


def hand_sizes(to: Audience, view: View, seat: int | None) -> str:
    if seat is not None and not view.tokens[seat]:
        return f"{to.does(seat, 'are', 'is')} out."
    seats = [each for each, held in enumerate(view.tokens) if held] if seat is None else [seat]
    if len(seats) > 1 and len({view.hand_sizes[each] for each in seats}) == 1:
        return f"Everyone has {amount(view.hand_sizes[seats[0]], 'card')}."
    sizes = ((to.does(each, "have", "has"), view.hand_sizes[each]) for each in seats)
    return joined(*(f"{has} {amount(size, 'card')}." for has, size in sizes))


def cards_played(view: View, rank: str | None) -> str:
    if rank is not None:
        name = ALL_RANK_NAMES[rank]
        there_are = sum(card.is_called(rank) for card in view.rules.deck)
        gone = sum(card.is_called(rank) for card in view.played)
        if there_are < 2:
            return f"{'The' if gone else 'No'} {name} has been played."
        count, has = spell(gone) if gone else "none", "has" if gone == 1 else "have"
        return f"Of the {spell(there_are)} {plural(name)}, {count} {has} been played."
    counts = Counter(card.rank for card in view.played)
    groups = [
        an(name) if counts[rank] == 1 else f"{spell(counts[rank])} {plural(name)}"
        for rank, name in ALL_RANK_NAMES.items()
        if rank in counts
    ]
    if not groups:
        return "No card has been played in this round."
    return f"Played so far: {listed(groups)}."


class Asked(NamedTuple):
    """Everything that the answer to a question can draw on."""

    to: Audience
    view: View
    seats: Sequence[Seat]
    history: Sequence[Event]
    drawn: Card | None  # the card that the listener drew last in this round
    # The player, number and rank that the question names, if it does.
    seat: int | None = None
    number: int | None = None
    rank: str | None = None


# The answer to each question that needs only the state and the history of the game.
BY_QUESTION: dict[Command, Callable[[Asked], str]] = {
    Ask.STATUS: lambda q: status(q.to, q.view, with_hand=not q.to.overheard),
    Ask.TOTAL: lambda q: total(q.view),
    Ask.HAND: lambda q: hand(q.to, q.view),
    Ask.CARDS: lambda q: all_previews(q.to, q.view) or hand(q.to, q.view),
    Ask.TOKENS: lambda q: tokens(q.to, q.view),
    Ask.PLAYERS: lambda q: players(q.to, q.seats, q.view),
    Ask.TURN: lambda q: turn(q.to, q.view),
    Ask.DIRECTION: lambda q: direction(q.to, q.view),
    Ask.ROUND: lambda q: f"This is round {q.view.round}.",
    Ask.POT: lambda q: pot(q.to, q.view),
    Ask.EQUATION: lambda q: equation(q.to, q.history),
    Ask.WHY: lambda q: why(q.to, q.history, q.seat),
    Ask.MISSED: lambda q: joined(missed(q.to, q.history), turn(q.to, q.view)),
    Ask.DECK: lambda q: draw_pile(q.view),
    Ask.HAND_SIZES: lambda q: hand_sizes(q.to, q.view, q.seat),
    Ask.PLAYED: lambda q: cards_played(q.view, q.rank),
    Ask.LAST_PLAY: lambda q: last_play(q.to, q.history, q.seat),
    Ask.RECENT: lambda q: last_plays(q.to, q.history, q.number),
    Ask.DREW: lambda q: f"You drew {an(q.to.card(q.drawn))}." if q.drawn else NOT_DRAWN,
    Ask.ROOM_LEFT: lambda q: how_far(q.to, q.view, q.view.rules.highest_total),
    Ask.DISTANCE: lambda q: how_far(q.to, q.view, q.number),
}
