"""Checks everything that a host sends, since a host is not trusted.

A snapshot that passes can be narrated, shown and taken over safely. Names and chat are cleaned
again, in case the host has not done it.
"""

import math
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from voice99 import bots
from voice99.game import Rules, moves_of, preview
from voice99.game.cards import fits_in
from voice99.game.engine import opening_total
from voice99.game.events import Dealt, Drew, Event, Forfeited, Played, RoundBegan, Stuck, Won
from voice99.game.rules import NAME_LENGTH, PLAYER_COUNTS, STARTING_TOKENS
from voice99.game.validation import BadRulesError, check_rules
from voice99.online.wire.protocol import Snapshot
from voice99.player.names import LONGEST_NAME
from voice99.table import room_codes
from voice99.table import room_messages as messages
from voice99.table.codec import MalformedError
from voice99.table.room.naming import clean, unique_name
from voice99.table.room.state import MOST_SEATS, MOST_SPECTATORS, Roster
from voice99.table.room.takeover import PublicGame
from voice99.table.room_messages import LONGEST_CHAT, TURN_SECONDS, ListedTable, Notice

Message = TypeVar("Message", bound=Struct)

_NAME_FIELDS = ("name", "old", "new", "asker", "owner")  # in notices and requests
_COUNTS = range(2**53)
_TOKENS = range(STARTING_TOKENS[-1] + 1)
_TOTALS = range(-(2**60), 1000)  # house rules can double a negative total many times
_DIRECTIONS = (1, -1)
_MOST_EVENTS = 5000
_MOST_NOTICES = 400


def vet_roster(roster: Roster, known: Roster | None) -> None:
    """Raise `MalformedError` unless `roster` makes sense, and could follow the `known` one."""
    _require(known is None or (roster.id, roster.code) == (known.id, known.code))
    _require(room_codes.is_code(roster.code) and roster.first_turn_id in _COUNTS)
    _require(len(roster.seats) <= MOST_SEATS and len(roster.spectators) <= MOST_SPECTATORS)
    _require(roster.turn_seconds is None or roster.turn_seconds in TURN_SECONDS)
    members, seats = roster.members, range(len(roster.seats))
    keys = [member.key for member in members if member.key]
    _require(_distinct([member.name for member in members]) and len(roster.removals) <= len(seats))
    for seat, by, tokens in roster.removals:
        _require(seat in seats and by in seats and _are_tokens(tokens, seats))
    former = (*roster.removed, *roster.retired)
    labels = (roster.id, roster.era, roster.game_id, roster.host or "", *keys, *former)
    _require(len(labels) < 100 and all(map(_is_label, labels)) and _distinct(keys))
    for member in members:
        _require(member.bot is None if member.key else member.bot in bots.LEVELS)
        _require(not (member.gone and member.present) and len(member.wanted) <= LONGEST_NAME)
    if known is not None and known.game_id and roster.game_id == known.game_id:
        # A seat changes hands when it is given away. The other side of a split may undo that.
        _require(len(roster.seats) == len(known.seats))
        for old, new in zip(known.seats, roster.seats, strict=True):
            was_given = old.key in roster.retired or roster.era != known.era
            _require(old.key == new.key or (was_given and old.bot == new.bot))
        _require(roster.rules == known.rules)
    if known is None or roster.rules != known.rules:
        try:
            check_rules(roster.rules)
        except BadRulesError as error:
            raise MalformedError(str(error)) from None


def vet_snapshot(snapshot: Snapshot, roster: Roster, key: str) -> tuple[Notice, ...]:
    """Raise `MalformedError` unless the snapshot makes sense. Give the notices that fit it."""
    shared, own, seat = snapshot.shared, snapshot.own, roster.seat_of(key)
    game, seats = shared.game, range(len(roster.seats))
    _require(len(shared.answered) == len(seats) and len(shared.notices) <= _MOST_NOTICES)
    _require(all(count in _COUNTS for count in (shared.version, own.answered, *shared.answered)))
    left = shared.seconds_left
    _require(left is None or (math.isfinite(left) and 0 <= left <= 2 * TURN_SECONDS[-1]))
    events = (*(snapshot.recap.missed if snapshot.recap else ()), *snapshot.events)
    if game is None:
        _require(not own.hand and not events and not roster.game_id)
    else:
        _vet_game(game, roster)
        held = game.hand_sizes[seat] if seat is not None and game.tokens[seat] else 0
        _require(len(own.hand) == held and fits_in((*own.hand, *game.played), roster.rules.deck))
        _require(len(events) <= _MOST_EVENTS)
        _require(all(_is_sound(event, roster.rules, seats, seat) for event in events))
    return tuple(each for each in shared.notices if each and _fits(each, snapshot, seat))


def _vet_game(game: PublicGame, roster: Roster) -> None:
    seats = range(len(roster.seats))
    _require(bool(roster.game_id) and len(seats) in PLAYER_COUNTS)
    _require(len(seats) <= roster.rules.most_players)
    _require(_are_tokens(game.tokens, seats) and len(game.hand_sizes) == len(seats))
    _require(all(0 <= size <= roster.rules.hand_size for size in game.hand_sizes))
    _require(len(game.played) + sum(game.hand_sizes) <= len(roster.rules.deck))
    _require(game.turn in seats and game.direction in _DIRECTIONS and game.total in _TOTALS)
    _require(all(count in _COUNTS for count in (game.turn_id, game.round, game.pot, game.recycled)))
    _require(_distinct(game.owed_draw) and all(seat in seats for seat in game.owed_draw))
    _require(all(game.hand_sizes[seat] < roster.rules.hand_size for seat in game.owed_draw))
    still_in = [seat for seat in seats if game.tokens[seat]]
    if game.winner is None:
        _require(len(still_in) > 1 and game.turn in still_in and game.hand_sizes[game.turn] > 0)
        _require(not any(roster.seats[seat].gone for seat in still_in))
    else:
        _require(still_in == [game.winner])


def _is_sound(event: Event, rules: Rules, seats: range, own_seat: int | None) -> bool:
    match event:
        case Played():
            return (
                event.seat in seats
                and all(seat is None or seat in seats for seat in (event.skipped, event.twice))
                and event.before in _TOTALS
                and event.move.card in rules.deck
                and event.move in moves_of(rules, [event.move.card])
                and event.outcome == preview(rules, event.before, event.move)
                and _are_tokens(event.tokens, seats)
                and _are_losses(event, seats)
            )
        case Drew():
            return event.seat == own_seat and event.card in rules.deck
        case Dealt():
            is_a_hand = 0 < len(event.hand) <= rules.hand_size and fits_in(event.hand, rules.deck)
            return event.seat == own_seat and is_a_hand
        case RoundBegan():
            numbers = event.round in _COUNTS and event.total in _TOTALS
            order = event.first in seats and event.direction in _DIRECTIONS
            card = event.turned_up
            opening = not card or (card in rules.deck and event.total == opening_total(rules, card))
            return numbers and order and opening and _are_tokens(event.tokens, seats)
        case Stuck():
            charged = _are_tokens(event.tokens, seats) and _are_tokens(event.lost, seats)
            return event.seat in seats and event.total in _TOTALS and charged
        case Forfeited():
            return event.seat in seats and _are_tokens(event.tokens, seats)
        case Won():
            return event.seat in seats


def _are_losses(played: Played, seats: range) -> bool:
    own, others = played.outcome.own_cost, played.outcome.others_cost
    return len(played.lost) == len(seats) and all(
        0 <= lost <= (own if seat == played.seat else others)
        for seat, lost in enumerate(played.lost)
    )


def _fits(notice: Notice, snapshot: Snapshot, own_seat: int | None) -> bool:
    """Whether a notice about a turn agrees with the snapshot. Any other notice fits."""
    plays = [(event.seat, event.move) for event in snapshot.events if isinstance(event, Played)]
    if isinstance(notice, messages.PlayedFor):
        return (notice.seat, notice.move) in plays
    if isinstance(notice, messages.TimeWarning):
        # A worker that has fallen behind may send a warning together with the end of its turn.
        return snapshot.shared.game is not None and notice.seat == own_seat and not plays
    return True


def _is_label(text: str) -> bool:
    return len(text) <= 64 and text.isascii() and (text.isalnum() or not text)


def _are_tokens(tokens: tuple[int, ...], seats: range) -> bool:
    return len(tokens) == len(seats) and all(count in _TOKENS for count in tokens)


def _distinct(items: Collection[str | int]) -> bool:
    return len(set(items)) == len(items)


def _require(condition: bool) -> None:
    if not condition:
        raise MalformedError("the snapshot makes no sense")


def vetted_tables(tables: Iterable[ListedTable]) -> list[ListedTable]:
    """The listings that make sense, with their text cleaned."""
    return [
        replace(each, leader=unique_name(each.leader), rules=clean(each.rules[:NAME_LENGTH]))
        for each in tables
        if room_codes.is_code(each.code) and each.players in range(MOST_SEATS)
    ]


class HostText:
    """Gives each name in the roster a safe form, which stays the same while that person stays."""

    def __init__(self) -> None:
        self._present: dict[str, str] = {}
        self._before: dict[str, str] = {}  # the last roster's names, for notices of who has left

    def learn_names(self, roster: Roster) -> Roster:
        """Note who is in `roster`, and give it with their safe names."""
        names, self._before = [member.name for member in roster.members], self._present
        self._present = {name: self._before[name] for name in names if name in self._before}
        for name in names:
            if name not in self._present:
                self._present[name] = unique_name(name, self._present.values())
        safe = tuple(each._replace(name=self._present[each.name]) for each in roster.members)
        count = len(roster.seats)
        return roster._replace(seats=safe[:count], spectators=safe[count:])

    def for_player(self, notice: Notice) -> Notice:
        if isinstance(notice, messages.Chatted):
            notice = replace(notice, text=clean(notice.text[:LONGEST_CHAT]))
        known = self._before | self._present
        return _with_names(notice, lambda name: known.get(name) or unique_name(name))

    def for_host(self, request: messages.RoomRequest) -> messages.RoomRequest:
        """`request` with any name changed back to the host's own form of it."""
        forms = {safe: name for name, safe in self._present.items()}
        return _with_names(request, lambda name: forms.get(name, name))


def _with_names(message: Message, form: Callable[[str], str]) -> Message:
    names = {field: form(name) for field, name in asdict(message).items() if field in _NAME_FIELDS}
    return replace(message, **names)
