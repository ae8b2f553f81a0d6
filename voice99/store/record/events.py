"""Works out the engine's events from the lines of one recorded game, and checks them."""

from collections.abc import Mapping
from contextlib import suppress

from voice99.game import Card, Move, Rules, moves_of, preview
from voice99.game.engine import opening_total
from voice99.game.events import Dealt, Drew, Event, Forfeited, Played, RoundBegan, Stuck, Won
from voice99.game.moves import charge, handover_of
from voice99.game.state import hand_on

_TOTALS = range(-(2**63), 2**63)  # house rules can double a negative total with nearly every card


class NonsenseError(Exception):
    """A line that can't be right. The text is a clause about it."""


class RecordLine:
    """One line's fields, in any letter case, with checks on what they hold."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self._fields = {key.strip().casefold(): value for key, value in fields.items()}
        self.kind = str(self.get("event")).strip().casefold()

    def get(self, key: str) -> object:
        return self._fields.get(key)

    def number(self, key: str, allowed: range = _TOTALS, default: int | None = None) -> int:
        value = self.get(key)
        return _number(default if value is None else value, key, allowed)

    def by_seat(self, key: str, seats: int) -> list[object]:
        values = self.get(key)
        if not isinstance(values, list) or len(values) != seats:
            raise NonsenseError(f'"{key}" must have an entry for each of the {seats} players')
        return values


class Replay:
    """A record that shows every hand must follow the rules from line to line.

    One seat's view of an online game has gaps where that player was away, so there a play need
    only agree with itself.
    """

    KINDS = ("deal", "play", "draw", "stuck", "forfeit", "end")

    def __init__(self, rules: Rules, players: int, tokens: int) -> None:
        self.rules = rules
        self.starting_tokens = tokens
        self.events: list[Event] = []
        self._seats = range(players)
        self._tokens = (tokens,) * players
        self._hands: dict[int, list[Card]] = {}  # those that the record shows
        self._shows_all = False
        self._total = 0
        self._round = 0
        self._direction = 1
        self._ended = False

    def add(self, line: RecordLine) -> None:
        if line.kind not in self.KINDS:
            return
        if self._ended:
            raise NonsenseError("it comes after the end of its game")
        handlers = (self._deal, self._play, self._draw, self._stuck, self._forfeit, self._end)
        handlers[self.KINDS.index(line.kind)](line)

    def _deal(self, line: RecordLine) -> None:
        self._hands = {}
        for seat, hand in enumerate(line.by_seat("hands", len(self._seats))):
            if hand is not None and not isinstance(hand, list):
                raise NonsenseError("a hand must be a list of cards")
            if hand and None not in hand:
                self._hands[seat] = [_card(card) for card in hand]
        if line.get("tokens") is not None:
            self._tokens = self._read_tokens(line)
        self._shows_all = all(seat in self._hands for seat in self._seats if self._tokens[seat])
        self._round = line.number("round", default=self._round + 1)
        self._total = line.number("total", default=0)
        self._direction = -1 if line.number("direction", default=self._direction) < 0 else 1
        first = line.number("first", self._seats)
        card = None if line.get("turned_up") is None else _card(line.get("turned_up"))
        if card and opening_total(self.rules, card) != self._total:
            raise NonsenseError(f"turning up {card} does not start a round at {self._total}")
        self.events.append(
            RoundBegan(self._round, self._total, first, self._direction, self._tokens, card)
        )
        self.events += [Dealt(seat, tuple(hand)) for seat, hand in self._hands.items()]

    def _play(self, line: RecordLine) -> None:
        seat, card, total = self._seat(line), _card(line.get("card")), line.number("total")
        if card in self._hands.get(seat, ()):
            self._hands[seat].remove(card)
        elif self._shows_all:
            raise NonsenseError(f"seat {seat} does not hold {card}")
        move = self._move(line, card)
        before = self._total_before(line, move, total)
        outcome = preview(self.rules, before, move)
        tokens, lost = self._pay(line, seat, outcome.own_cost, outcome.others_cost)

        handover = handover_of(self.rules, move, outcome, tokens)
        if not any(tokens):
            raise NonsenseError("nobody has a token left")
        self._direction, skipped, _ = hand_on(tokens, seat, self._direction, handover)
        self._total = outcome.standing
        twice = None if line.get("twice") is None else line.number("twice", self._seats)
        turns = (handover.reverses, skipped, line.get("again") is True, twice)
        reshuffled = line.get("reshuffled") is True
        self.events.append(Played(seat, move, before, outcome, lost, tokens, *turns, reshuffled))
        if line.get("drew"):
            self._give(Drew(seat, _card(line.get("drew"))))

    def _move(self, line: RecordLine, card: Card) -> Move:
        moves = moves_of(self.rules, [card])
        if len(moves) == 1:
            return moves[0]
        move = Move(card, None if line.get("choice") is None else line.number("choice"))
        if move not in moves:
            values = " or ".join(str(move.choice) for move in moves)
            raise NonsenseError(f'the "choice" for {card} must be {values}')
        return move

    def _total_before(self, line: RecordLine, move: Move, total: int) -> int:
        before = line.number("before", default=self._total)
        made = preview(self.rules, before, move).total
        if made == total:
            return before
        if not self._shows_all and line.get("before") is None:
            for possible in range(self.rules.highest_total, -200, -1):
                if preview(self.rules, possible, move).total == total:
                    return possible
        raise NonsenseError(f"{move.card} on {before} makes {made}, not {total}")

    def _draw(self, line: RecordLine) -> None:
        if line.get("card") is not None:
            self._give(Drew(self._seat(line), _card(line.get("card")), asked=True))

    def _give(self, drew: Drew) -> None:
        if drew.seat in self._hands:
            self._hands[drew.seat].append(drew.card)
        self.events.append(drew)

    def _stuck(self, line: RecordLine) -> None:
        seat = self._seat(line)
        seen_empty = self._hands.get(seat) == [] or line.get("empty_hand") is True
        empty_hand = self.rules.must_play or seen_empty
        cost = self.rules.empty_hand_cost if empty_hand else self.rules.over_cost
        tokens, lost = self._pay(line, seat, cost, 0)
        self.events.append(Stuck(seat, self._total, empty_hand, lost, tokens))

    def _forfeit(self, line: RecordLine) -> None:
        seat = self._seat(line)
        tokens, _ = self._pay(line, seat, self._tokens[seat], 0)
        self.events.append(Forfeited(seat, tokens))

    def _end(self, line: RecordLine) -> None:
        self._ended = True
        if line.get("winner") is not None:
            winner = line.number("winner", self._seats)
            if not self._tokens[winner]:
                raise NonsenseError(f"seat {winner} is out, and can't be the winner")
            self.events.append(Won(winner))

    def _pay(
        self, line: RecordLine, seat: int, own_cost: int, others_cost: int
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Everyone's tokens after this line, and what it cost each of them."""
        tokens = self._read_tokens(line)
        due, lost = charge(self._tokens, seat, own_cost, others_cost)
        if self._shows_all and tokens != due:
            raise NonsenseError(f"the tokens should be {list(due)}, not {list(tokens)}")
        self._tokens = tokens
        return tokens, lost

    def _read_tokens(self, line: RecordLine) -> tuple[int, ...]:
        allowed = range(self.starting_tokens + 1)
        held = line.by_seat("tokens", len(self._seats))
        return tuple(_number(count, "tokens", allowed) for count in held)

    def _seat(self, line: RecordLine) -> int:
        return line.number("seat", self._seats)


def _number(value: object, key: str, allowed: range) -> int:
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            exact = value if isinstance(value, int) else float(value)
            if exact == int(exact) and int(exact) in allowed:
                return int(exact)
    span = "" if allowed is _TOTALS else f" from {allowed[0]} to {allowed[-1]}"
    raise NonsenseError(f'"{key}" must be a whole number{span}')


def _card(value: object) -> Card:
    try:
        return Card.read(str(value))
    except ValueError:
        raise NonsenseError(f"{str(value)[:20]!r} is not a card, such as 5H or TD") from None
