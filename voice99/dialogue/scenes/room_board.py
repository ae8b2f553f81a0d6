"""Builds the `Board` of an online room: its people, its settings and its buttons."""

from msgspec.structs import replace

from voice99.console.board import Board, Choice, PlayerRow, option
from voice99.game import PRESETS
from voice99.language.commands import AddBot, Arrange, Command, Do, Reclaim, Remove, TurnTimer
from voice99.language.phrasing import rooms
from voice99.language.typed import typed
from voice99.table.room_messages import ONLINE_TOKENS, Phase, RoomUpdate

_USUAL_TURN_SECONDS = 30


def room_board(room: RoomUpdate, game: Board | None, link: str) -> Board:
    """Between games, show the room. The last position of a finished `game` stays on view."""
    board = game or Board(players=tuple(PlayerRow(seat.name, "") for seat in room.seats))
    board = replace(board, title=f"{board.title}, room {room.code}")
    if room.phase is Phase.PLAYING:
        skip = [_offer("Skip to the end", Do.TO_THE_END)] if room.may_skip else []
        return replace(board, options=(*skip, *_seat_options(room)))
    seated = (replace(row, note=_note(room, at)) for at, row in enumerate(board.players))
    others = (
        PlayerRow(name, "", "next game" if name in room.waiting else "watching")
        for name in room.spectators
    )
    return replace(
        board,
        facts=_settings(room),
        players=(*seated, *others),
        options=(*_options(room), *_seat_options(room)),
        prompt=rooms.what_next(room),
        link=link,
    )


def _settings(room: RoomUpdate) -> tuple[tuple[str, str], ...]:
    return (
        ("Rules", room.rules.name),
        ("Tokens", str(ONLINE_TOKENS)),
        ("Timer", f"{room.turn_seconds} seconds" if room.turn_seconds else "off"),
        ("Hints", "on" if room.hints else "off"),
        ("Room", "open to all" if room.listed else "by invitation"),
    )


def _note(room: RoomUpdate, number: int) -> str:
    seat = room.seats[number]
    if number in room.gone:
        return "left"
    if seat.bot:
        return f"{seat.bot} bot"
    if not seat.present:
        return "away"
    return "leader" if number == room.leader else "ready" if number in room.ready else ""


def _seat_options(room: RoomUpdate) -> list[Choice]:
    """Someone with a seat of their own is offered only that of a namesake."""
    owners = [each for each in room.free_seats if room.seat is None or each == room.namesake]
    return [_offer(f"Ask for {owner}'s seat", Reclaim(owner)) for owner in owners]


def _options(room: RoomUpdate) -> tuple[Choice, ...]:
    sharing = _offer("Copy the link", Do.COPY_LINK)
    review = [option("Review")] if room.phase is Phase.OVER and room.seat is not None else []
    if not room.leads:
        return (_offer("I'm ready", Do.READY), *review, sharing)
    bots = [seat.name for at, seat in enumerate(room.seats) if seat.bot and at not in room.gone]
    seconds = None if room.turn_seconds else _USUAL_TURN_SECONDS
    return (
        option("Play again" if room.phase is Phase.OVER else "Start"),
        *review,
        _offer("Add a bot", AddBot()),
        sharing,
        *(_offer(f"Rules: {name}", Arrange(name)) for name in PRESETS if name != room.rules.name),
        _offer(f"Timer: {seconds} seconds" if seconds else "Timer off", TurnTimer(seconds)),
        option("Hints off" if room.hints else "Hints on"),
        option("Hide the room" if room.listed else "Open the room"),
        *(_offer(f"Remove {name}", Remove(name)) for name in bots),
    )


def _offer(label: str, command: Command) -> Choice:
    return option(label, typed(command))
