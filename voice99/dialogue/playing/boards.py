"""Builds the `Board` for a game in progress, which the full console and the page draw."""

from collections.abc import Sequence

from voice99.console.board import Board, Choice, PlayerRow
from voice99.dialogue.playing.choosing import play_of
from voice99.game import Card, Move, Outcome, View, moves_of, preview
from voice99.game.events import Event, Played, RoundBegan, Stuck
from voice99.language.phrasing import answers, previews
from voice99.language.phrasing.sums import sum_of
from voice99.language.phrasing.words import Audience
from voice99.language.typed import typed
from voice99.table.messages import Seat
from voice99.text.english import capital

PLAYS_SHOWN = 8
_SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_FACES = {"T": "10", "+": "+10", "-": "-10", "N": "99"}
_FACES |= {"P": "Pass", "R": "Reverse", "S": "Skip", "X": "Joker"}


def board_of(to: Audience, seats: Sequence[Seat], view: View, history: Sequence[Event]) -> Board:
    facts = [("Round", str(view.round)), ("Direction", answers.direction_name(view))]
    if view.winner is None:
        facts.insert(1, ("Turn", capital(to.name(view.turn))))
    if view.rules.learning:
        facts.append(("Pot", f"{view.pot} gold"))
    # Draws and other events lie between the plays, so look back further than the plays shown.
    recent = history[-4 * PLAYS_SHOWN :]
    last = next((event for event in reversed(recent) if isinstance(event, Played)), None)
    logged = [event for event in recent if isinstance(event, (Played, Stuck, RoundBegan))]
    # A sum is shown beside the total only while it is the sum that made that total.
    is_current = last is not None and logged[-1] is last and last.outcome.total == view.total
    shows_sum = is_current and view.rules.learning
    return Board(
        title=f"Ninety-Nine: {view.rules.name}",
        total=view.total,
        facts=tuple(facts),
        players=tuple(_row(to, seat, number, view) for number, seat in enumerate(seats)),
        choices=tuple(
            _choice(to, view, move)
            for move in moves_of(view.rules, view.hand if view.winner is None else ())
        ),
        limit=view.rules.limit,
        milestones=view.rules.milestones,
        draw_pile=view.draw_pile_size,
        equation=sum_of(view.rules, last.before, last.move).written if last and shows_sum else "",
        plays=tuple(_log_line(to, event) for event in logged[-PLAYS_SHOWN:]),
        prompt=answers.turn(to, view),
    )


def _row(to: Audience, seat: Seat, number: int, view: View) -> PlayerRow:
    held = view.tokens[number]
    note = f"{seat.bot} bot" if seat.bot else "" if seat.present else "away"
    on_turn = view.winner is None and view.turn == number
    tokens = to.tokens(held) if held else "out"
    return PlayerRow(capital(to.name(number)), tokens, note, on_turn, token_count=held)


def _choice(to: Audience, view: View, move: Move) -> Choice:
    outcome = preview(view.rules, view.total, move)
    the_sum = ""
    if to.hides_totals and view.rules.effect(move.card).sets is None:
        the_sum = sum_of(view.rules, view.total, move).written.partition(" =")[0]
    return Choice(
        label="".join(face_of(move.card)) + ("" if move.choice is None else f" {move.choice:+}"),
        result="?" if to.hides_totals else str(outcome.total),
        spoken=previews.what_it_does(to, view, move),
        command=typed(play_of(move)),
        costly=outcome.own_cost > 0,
        card=move.card,
        face=face_of(move.card),
        sum=the_sum,
        costs=_costs(view, outcome),
    )


def _costs(view: View, outcome: Outcome) -> tuple[str, ...]:
    own, others = outcome.own_cost, outcome.others_cost
    if own:
        return ("puts you out" if view.is_put_out_by(own) else f"you lose {own}",)
    if not others:
        return ()
    is_last_blow = all(held <= others for at, held in enumerate(view.tokens) if at != view.seat)
    return ("you win" if is_last_blow else f"others lose {others}",)


def _log_line(to: Audience, event: Played | Stuck | RoundBegan) -> str:
    match event:
        case Played(seat, move, before, outcome):
            result = sum_of(to.rules, before, move).written if to.rules.learning else outcome.total
            return f"{capital(to.name(seat))}: {''.join(face_of(move.card))}, {result}"
        case Stuck(seat):
            return f"{capital(to.name(seat))}: stuck"
        case RoundBegan(round=number):
            return f"Round {number}"


def face_of(card: Card) -> tuple[str, str]:
    """What is printed on a card: its rank, and the symbol of its suit if it has one."""
    return _FACES.get(card.rank, card.rank), _SUIT_SYMBOLS.get(card.suit, "")
