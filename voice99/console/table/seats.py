"""The players, and whose turn it is."""

from collections.abc import Sequence

from voice99.console.board import PlayerRow
from voice99.console.rows import Row, Show, centred, flowed, frame_of, side_by_side

_NARROWEST, _WIDEST = 13, 24  # columns of a seat


def framed(players: Sequence[PlayerRow], width: int, show: Show) -> list[Row]:
    across = max(min(len(players), width // _NARROWEST), 1)
    seats = [_seat(player, min(width // across, _WIDEST) - 2, show) for player in players]
    return [
        centred(row, width)
        for start in range(0, len(seats), across)
        for row in side_by_side(seats[start : start + across])
    ]


def in_short(players: Sequence[PlayerRow], width: int, show: Show) -> list[Row]:
    row: Row = []
    for player in players:
        tokens = show(player.tokens).partition(" ")[0]
        row.append(("turn" if player.on_turn else "", f"{_name(player, show)} {tokens} "))
    return flowed(row, width)


def _seat(player: PlayerRow, inside: int, show: Show) -> list[Row]:
    frame, edge = frame_of(player.on_turn, show), "turn" if player.on_turn else "frame"

    def rim(corners: str, style: str, text: str) -> Row:
        text = f" {text} " if 0 < len(text) < inside - 1 else text
        middle = centred([(style, text)], inside, (edge, frame.line))
        return [(edge, corners[0]), *middle, (edge, corners[1])]

    side = (edge, frame.side)
    return [
        rim(frame.top, "turn" if player.on_turn else "strong", _name(player, show)),
        [side, *centred([("", show(player.tokens))], inside), side],
        rim(frame.bottom, "", show(player.note)),
    ]


def _name(player: PlayerRow, show: Show) -> str:
    return "> " * player.on_turn + show(player.name)
