"""Reads a game record, whichever program wrote it, back into the engine's events.

A record says only what was played. The rest of each event is worked out from the rules, which
also checks that the record makes sense.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from voice99.errors import UserError
from voice99.game import PRESETS, Card, Move, Rules, moves_of, preview
from voice99.game.engine import opening_total
from voice99.game.events import Dealt, Drew, Event, Forfeited, Played, RoundBegan, Stuck, Won
from voice99.game.moves import charge, handover_of
from voice99.game.rules import NEWEST_FORMAT, PLAYER_COUNTS
from voice99.game.state import hand_on
from voice99.game.validation import BadRulesError, check_rules
from voice99.store.record import SIZE_LIMIT, RecordedGame
from voice99.store.text_file import KILOBYTE, read_text
from voice99.table import codec
from voice99.text.printable import clean

LINE_LIMIT = 64 * KILOBYTE
NAME_LIMIT = 40

_TOTALS = range(-(2**63), 2**63)  # house rules can double a negative total with nearly every card
_KINDS = ("deal", "play", "draw", "stuck", "forfeit", "end")  # the events within a game


class _NonsenseError(Exception):
    """A line can't be right. The text is a clause that says why."""


def read_record(path: Path) -> Iterator[RecordedGame]:
    """Each game in turn. Raises `UserError` on reaching a line that makes no sense."""
    replay: _Replay | None = None
    for number, line in _lines(path):
        try:
            if (kind := line.kind) == "game":
                if replay:
                    yield replay.game()
                replay = _Replay(line)
            elif kind in _KINDS:
                if replay is None:
                    raise _NonsenseError('it comes before any "game" line')
                replay.add(kind, line)
        except _NonsenseError as error:
            raise _mistake(path, number, str(error)) from None
    if replay is None:
        raise UserError(f"The record {path} holds no game.")
    yield replay.game()


class _Line(dict[str, object]):
    """The fields of one line that are not null, with their keys in lower case."""

    @property
    def kind(self) -> str:
        return str(self.get("event")).strip().casefold()

    def number(self, key: str, allowed: range = _TOTALS, default: int | None = None) -> int:
        return _number(self.get(key, default), key, allowed)

    def by_seat(self, key: str, seats: int) -> list[object]:
        values = self.get(key)
        if not isinstance(values, list) or len(values) != seats:
            raise _NonsenseError(f'"{key}" must have an entry for each of the {seats} players')
        return values


class _Replay:
    """Works out the events of one game, line by line.

    A record that shows every hand must follow the rules from each line to the next. One seat's
    view of an online game has gaps where that player was away, so there a play need only agree
    with itself.
    """

    def __init__(self, game_line: _Line) -> None:
        if game_line.number("format", range(1, 10**9), default=1) > NEWEST_FORMAT:
            raise _NonsenseError("it is in a newer format. Update voice99 to read it")
        names, self._rules = _names(game_line), _rules(game_line)
        tokens, self._seats = game_line.number("tokens", range(1, 1000)), range(len(names))
        team = game_line.number("team", self._seats, default=0)
        self._game = RecordedGame(self._rules, names, tokens, team=team)
        self._events: list[Event] = []
        self._tokens = (tokens,) * len(names)
        self._hands: dict[int, list[Card]] = {}  # by seat, but only those that the record shows
        self._shows_all = False
        self._total = 0
        self._round = 0
        self._direction = 1
        self._ended = False

    def game(self) -> RecordedGame:
        return self._game._replace(events=tuple(self._events))

    def add(self, kind: str, line: _Line) -> None:
        if self._ended:
            raise _NonsenseError("it comes after the end of its game")
        handlers = (self._deal, self._play, self._draw, self._stuck, self._forfeit, self._end)
        handlers[_KINDS.index(kind)](line)

    def _deal(self, line: _Line) -> None:
        self._hands = {}
        for seat, hand in enumerate(line.by_seat("hands", len(self._seats))):
            if hand is not None and not isinstance(hand, list):
                raise _NonsenseError("a hand must be a list of cards")
            if hand and None not in hand:
                self._hands[seat] = [self._card(card) for card in hand]
        if "tokens" in line:
            self._tokens = self._read_tokens(line)
        self._shows_all = all(seat in self._hands for seat in self._seats if self._tokens[seat])
        self._round = line.number("round", default=self._round + 1)
        self._total = line.number("total", default=0)
        self._direction = -1 if line.number("direction", default=self._direction) < 0 else 1
        first = line.number("first", self._seats)
        card = self._card(line.get("turned_up")) if "turned_up" in line else None
        if card and opening_total(self._rules, card) != self._total:
            raise _NonsenseError(f"turning up {card} does not start a round at {self._total}")
        self._events.append(
            RoundBegan(self._round, self._total, first, self._direction, self._tokens, card)
        )
        self._events += [Dealt(seat, tuple(hand)) for seat, hand in self._hands.items()]

    def _play(self, line: _Line) -> None:
        seat, card, total = self._seat(line), self._card(line.get("card")), line.number("total")
        if card in self._hands.get(seat, ()):
            self._hands[seat].remove(card)
        elif self._shows_all:
            raise _NonsenseError(f"seat {seat} does not hold {card}")
        move = self._move(line, card)
        before = self._total_before(line, move, total)
        outcome = preview(self._rules, before, move)
        tokens, lost = self._pay(line, seat, outcome.own_cost, outcome.others_cost)

        handover = handover_of(self._rules, move, outcome, tokens)
        if not any(tokens):
            raise _NonsenseError("nobody has a token left")
        self._direction, skipped, _ = hand_on(tokens, seat, self._direction, handover)
        self._total = outcome.standing
        twice = line.number("twice", self._seats) if "twice" in line else None
        turns = (handover.reverses, skipped, line.get("again") is True, twice)
        reshuffled = line.get("reshuffled") is True
        self._events.append(Played(seat, move, before, outcome, lost, tokens, *turns, reshuffled))
        if line.get("drew"):
            self._give(Drew(seat, self._card(line.get("drew"))))

    def _move(self, line: _Line, card: Card) -> Move:
        moves = moves_of(self._rules, [card])
        if len(moves) == 1:
            return moves[0]
        move = Move(card, line.number("choice") if "choice" in line else None)
        if move not in moves:
            values = " or ".join(str(move.choice) for move in moves)
            raise _NonsenseError(f'the "choice" for {card} must be {values}')
        return move

    def _total_before(self, line: _Line, move: Move, total: int) -> int:
        before = line.number("before", default=self._total)
        made = preview(self._rules, before, move).total
        if made == total:
            return before
        if not self._shows_all and "before" not in line:
            # This seat missed some plays, so any total that leads to this one will do.
            for possible in range(self._rules.highest_total, -200, -1):
                if preview(self._rules, possible, move).total == total:
                    return possible
        raise _NonsenseError(f"{move.card} on {before} makes {made}, not {total}")

    def _draw(self, line: _Line) -> None:
        if "card" in line:
            self._give(Drew(self._seat(line), self._card(line.get("card")), asked=True))

    def _give(self, drew: Drew) -> None:
        if drew.seat in self._hands:
            self._hands[drew.seat].append(drew.card)
        self._events.append(drew)

    def _stuck(self, line: _Line) -> None:
        seat = self._seat(line)
        seen_empty = self._hands.get(seat) == [] or line.get("empty_hand") is True
        empty_hand = self._rules.must_play or seen_empty
        cost = self._rules.empty_hand_cost if empty_hand else self._rules.over_cost
        tokens, lost = self._pay(line, seat, cost, 0)
        self._events.append(Stuck(seat, self._total, empty_hand, lost, tokens))

    def _forfeit(self, line: _Line) -> None:
        seat = self._seat(line)
        tokens, _ = self._pay(line, seat, self._tokens[seat], 0)
        self._events.append(Forfeited(seat, tokens))

    def _end(self, line: _Line) -> None:
        self._ended = True
        if "winner" in line:
            winner = line.number("winner", self._seats)
            if not self._tokens[winner]:
                raise _NonsenseError(f"seat {winner} is out, and can't be the winner")
            self._events.append(Won(winner))

    def _pay(
        self, line: _Line, seat: int, own_cost: int, others_cost: int
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Everyone's tokens after this line, and what it cost each of them."""
        tokens = self._read_tokens(line)
        due, lost = charge(self._tokens, seat, own_cost, others_cost)
        if self._shows_all and tokens != due:
            raise _NonsenseError(f"the tokens should be {list(due)}, not {list(tokens)}")
        self._tokens = tokens
        return tokens, lost

    def _read_tokens(self, line: _Line) -> tuple[int, ...]:
        allowed = range(self._game.tokens + 1)
        held = line.by_seat("tokens", len(self._seats))
        return tuple(_number(count, "tokens", allowed) for count in held)

    def _card(self, value: object) -> Card:
        with suppress(ValueError):
            if (card := Card.read(str(value))) in self._rules.deck:
                return card
        example = self._rules.deck[0]
        raise _NonsenseError(f"{str(value)[:20]!r} is not a card of this deck, such as {example}")

    def _seat(self, line: _Line) -> int:
        return line.number("seat", self._seats)


def _number(value: object, key: str, allowed: range) -> int:
    with suppress(ValueError):
        if (number := int(str(value))) in allowed:
            return number
    span = "" if allowed is _TOTALS else f" from {allowed[0]} to {allowed[-1]}"
    raise _NonsenseError(f'"{key}" must be a whole number{span}')


def _lines(path: Path) -> Iterator[tuple[int, _Line]]:
    """Each line that holds an event, with its number.

    A line that is cut short is skipped if no more of its game follows, since its writer died there.
    """
    cut: UserError | None = None
    for number, raw in enumerate(read_text(path, "record", SIZE_LIMIT).split("\n"), start=1):
        text = raw.strip()
        if not text or text.startswith(("#", "//")):
            continue
        if len(text) > LINE_LIMIT:
            raise _mistake(path, number, f"it is longer than {LINE_LIMIT:,} characters")
        line = _parse(text)
        if cut and line and line.kind != "game":
            raise cut
        if line is None:
            cut = cut or _mistake(path, number, "it is not one JSON object on one line")
            is_closed = text.endswith("}") and text.count("}") >= text.count("{")
            if is_closed or not text.startswith("{"):
                raise cut
        else:
            cut = None
            yield number, line


def _parse(text: str) -> _Line | None:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(text, parse_float=_whole_if_possible), dict):
            return _Line({key.strip().casefold(): v for key, v in fields.items() if v is not None})
    return None


def _whole_if_possible(text: str) -> float:
    """Read 5.0 as 5, since some programs write whole numbers that way."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _names(line: _Line) -> tuple[str, ...]:
    names = line.get("players")
    if not isinstance(names, list) or len(names) not in PLAYER_COUNTS:
        raise _NonsenseError('"players" must list 2 to 6 names')
    return tuple(_plain(name) or f"Player {seat + 1}" for seat, name in enumerate(names))


def _plain(name: object) -> str:
    """The name without control characters, since it will be printed and spoken."""
    text = " ".join(str(name).split()) if isinstance(name, str | int) else ""
    return clean(text)[:NAME_LIMIT]


def _rules(line: _Line) -> Rules:
    if "house_rules" in line:
        try:
            rules = codec.decode(json.dumps(line["house_rules"]), Rules)
            check_rules(rules)
        except (codec.MalformedError, BadRulesError, RecursionError) as error:
            raise _NonsenseError(f"its house rules can't be used: {error}") from None
        return rules
    name = _plain(line.get("rules"))
    if name.casefold() not in PRESETS:
        raise _NonsenseError(f"the rules {name!r} are not one of {', '.join(PRESETS)}")
    return PRESETS[name.casefold()]


def _mistake(path: Path, number: int, cause: str) -> UserError:
    return UserError(f"Line {number} of the record {path} can't be read: {cause}.")
