"""The player's cards, each with what it would do."""

from collections.abc import Sequence

from voice99.console.board import Choice
from voice99.console.rows import (
    Row,
    Show,
    centred,
    clickable,
    fitted,
    flowed,
    frame_of,
    padded,
    side_by_side,
    widest,
    width_of,
)

_CARD_WIDTH = 7
_NARROWEST_PLACE, _WIDEST_PLACE = 26, 34  # columns for a card and the words beside it
_MOST_SPREAD_ROWS = 2
_NARROWEST_IN_FAN = 3  # an edge and "10"

_Card = list[int]  # the indices of its choices, one for each value


class Hand:
    """A form that does not suit the width has no rows."""

    def __init__(
        self,
        choices: Sequence[Choice],
        selected: int | None,
        width: int,
        show: Show,
        *,
        is_offered: bool,
    ) -> None:
        self._choices, self._width, self._show = choices, width, show
        self._is_offered, self._selected = is_offered, selected if is_offered else None
        self._cards = _cards_of(choices)

    def spread(self) -> list[Row]:
        """Whole cards, with words beside each."""
        cards, across = self._cards, min(len(self._cards), (self._width - 1) // _NARROWEST_PLACE)
        if not cards or len(cards) > across * _MOST_SPREAD_ROWS:
            return []
        height = 5 if len(cards) == across else 4
        place = min((self._width - 1) // across, _WIDEST_PLACE)
        room, margin = (
            place - _CARD_WIDTH - 2,
            ("", " " * ((self._width - place * across + 1) // 2)),
        )
        places = [
            side_by_side(
                [self._face(card, _CARD_WIDTH, height), self._words(card, room, height)], 1
            )
            for card in cards
        ]
        return [
            [margin, *row]
            for start in range(0, len(cards), across)
            for row in side_by_side(places[start : start + across])
        ]

    def fanned(self) -> list[Row]:
        """Cards that overlap as they must, with the totals that they make below."""
        cards = self._cards
        step = min((self._width - 3) // max(len(cards), 1), _CARD_WIDTH + 1)
        if step < _NARROWEST_IN_FAN:
            return []
        last = min(self._width - 1 - step * (len(cards) - 1), _CARD_WIDTH)
        blocks = []
        for card in cards:
            shown = last if card is cards[-1] else step
            face = self._face(
                card,
                min(shown, _CARD_WIDTH),
                4,
                is_covered=card is not cards[-1] and step < _CARD_WIDTH,
            )
            blocks.append(face + [self._caption(index, shown) for index in card])
        return [centred(row, self._width) for row in side_by_side(blocks)]

    def listed(self) -> list[Row]:
        labels = widest(self._show(choice.label) for choice in self._choices)
        rows = []
        for index, choice in enumerate(self._choices):
            row = [
                ("", " > " if index == self._selected else "   "),
                (self._label_style(index), padded(self._show(choice.label), labels)),
                ("costly", " ! ") if choice.costly else ("", "   "),
                ("costly" if choice.costly else "", self._show(choice.result)),
            ]
            rows.append(self._standing_for(index, row))
        return rows

    def in_short(self) -> list[Row]:
        row: Row = []
        for index, choice in enumerate(self._choices):
            text = f"[{self._show(choice.label)}{'!' * choice.costly}]"
            row += self._standing_for(index, [(self._label_style(index), text)])
        return flowed(row, self._width)

    def _face(self, card: _Card, width: int, height: int, *, is_covered: bool = False) -> list[Row]:
        """Of a card with two values, the upper half stands for the first."""
        choice, is_picked = self._choices[card[0]], self._selected in card
        name = choice.label.partition(" ")[0]
        rank, suit = self._show(name[:-1]), self._show(name[-1:])
        frame, inside = frame_of(is_picked, self._show), width - 2 + is_covered
        if height > 4:
            middle = [rank.ljust(inside), suit.center(inside), rank.rjust(inside)]
        else:
            middle = [rank.ljust(inside), suit.center(inside)]
        lines = [
            frame.top[0] + frame.line * inside + frame.top[1],
            *(frame.side + line + frame.side for line in middle),
            frame.bottom[0] + frame.line * inside + frame.bottom[1],
        ]
        style = ("red-card" if _is_red(choice) else "card") + ",picked-card" * is_picked
        return [
            self._standing_for(card[y * len(card) // height], [(style, line[:width])])
            for y, line in enumerate(lines)
        ]

    def _words(self, card: _Card, width: int, height: int) -> list[Row]:
        """Each value's words lie beside its part of the face."""
        if len(card) == 1:
            return [fitted([], width)] * (height > 4) + self._told(card[0], width, 4)
        rows: list[Row] = []
        for index in card:
            share = sum(card[y * len(card) // height] == index for y in range(height))
            rows += (self._told(index, width, share) + [[]] * share)[:share]
        return rows

    def _told(self, index: int, width: int, height: int) -> list[Row]:
        choice, show = self._choices[index], self._show
        makes, *costs = show(choice.result if "=" in choice.result else f"→ {choice.result}").split(
            ", "
        )
        label = "> " * (index == self._selected) + show(choice.label)
        head = [(self._label_style(index), label), ("costly", " !" * choice.costly)]
        style = "costly" if choice.costly else ""
        ways: list[list[Row]] = [
            [head, [(style, ", ".join([makes, *costs]))]],
            [head, *([(style, part)] for part in (makes, *costs))],
            [[*head, (style, f" {makes}")], *([(style, cost)] for cost in costs)],
        ]
        rows = next((way for way in ways if len(way) <= height and widest(way) <= width), ways[-1])
        return [self._standing_for(index, fitted(row, width)) for row in rows[:height]]

    def _caption(self, index: int, width: int) -> Row:
        choice = self._choices[index]
        mark = ">" * (index == self._selected) + "!" * choice.costly
        text = mark + self._show(choice.result.partition(",")[0].rpartition("= ")[2])
        style = "selected" if index == self._selected else "costly" if choice.costly else ""
        return self._standing_for(
            index, centred([(style, text if width_of(text) < width else mark)], width)
        )

    def _label_style(self, index: int) -> str:
        if index == self._selected:
            return "selected"
        return "strong,red-suit" if _is_red(self._choices[index]) else "strong"

    def _standing_for(self, index: int, row: Row) -> Row:
        return clickable(row, index) if self._is_offered else row


def _cards_of(choices: Sequence[Choice]) -> list[_Card]:
    cards: list[_Card] = []
    for index, choice in enumerate(choices):
        last = [choices[each] for each in cards[-1]] if cards else []
        if last and choice.card and choice.card == last[0].card and choice not in last:
            cards[-1].append(index)
        else:
            cards.append([index])
    return cards


def _is_red(choice: Choice) -> bool:
    return "♥" in choice.label or "♦" in choice.label
