"""The game for those who do look."""

from collections.abc import Sequence
from functools import lru_cache

from voice99.console.board import Board, Choice, PlayerRow
from voice99.dialogue.playing.choosing import play_of
from voice99.game import Card, Move, View, moves_of, preview
from voice99.game.events import Event, Played, RoundBegan, Stuck
from voice99.language.phrasing import answers, previews
from voice99.language.phrasing.sums import sum_of
from voice99.language.phrasing.words import Audience
from voice99.language.typed import typed
from voice99.table.messages import Seat
from voice99.text.english import capital

PLAYS_SHOWN = 8
_SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def board_of(to: Audience, seats: Sequence[Seat], view: View, history: Sequence[Event]) -> Board:
    facts = [("Round", str(view.round)), ("Direction", answers.direction_name(view))]
    if view.winner is None:
        facts.insert(1, ("Turn", capital(to.name(view.turn))))
    if view.rules.learning:
        facts.append(("Pot", f"{view.pot} gold"))
    recent = history[-4 * PLAYS_SHOWN :]
    last = next((event for event in reversed(recent) if isinstance(event, Played)), None)
    logged = [event for event in recent if isinstance(event, (Played, Stuck, RoundBegan))]
    shows_sum = last is not None and view.rules.learning
    return Board(
        title=f"Ninety-Nine: {view.rules.name}",
        total=str(view.total),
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
    return PlayerRow(capital(to.name(number)), to.tokens(held) if held else "out", note, on_turn)


def _choice(to: Audience, view: View, move: Move) -> Choice:
    outcome = preview(view.rules, view.total, move)
    result, spoken = str(outcome.total), previews.what_it_does(to, view, move)
    if to.hides_totals:
        asked = sum_of(view.rules, view.total, move).written.partition("=")[0] + "= ?"
        result = asked if view.rules.effect(move.card).sets is None else "?"
    if outcome.own_cost:
        result += f", you lose {outcome.own_cost}"
    if outcome.others_cost:
        result += f", others lose {outcome.others_cost}"
    label = _face(move.card) + ("" if move.choice is None else f" {move.choice:+}")
    command = _command_for(move)
    return Choice(label, result, spoken, command, costly=outcome.own_cost > 0, card=move.card)


@lru_cache(maxsize=512)
def _command_for(move: Move) -> str:
    return typed(play_of(move))


def _log_line(to: Audience, event: Event) -> str:
    match event:
        case Played(seat, move, before, outcome):
            result = sum_of(to.rules, before, move).written if to.rules.learning else outcome.total
            return f"{capital(to.name(seat))}: {_face(move.card)}, {result}"
        case Stuck(seat):
            return f"{capital(to.name(seat))}: stuck"
        case RoundBegan(round=number):
            return f"Round {number}"
    return ""


def _face(card: Card) -> str:
    return card.rank.replace("T", "10") + _SUIT_SYMBOLS[card.suit]
