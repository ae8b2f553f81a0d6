"""A room between games: what may be chosen there, and how it looks."""

from dataclasses import replace

from voice99.console.board import Board, Choice, PlayerRow, option
from voice99.dialogue.scenes.arranging import played_to
from voice99.game import PRESETS
from voice99.language.commands import AddBot, Arrange, Command, Do, Remove, TurnTimer
from voice99.language.typed import typed
from voice99.table.room_messages import (
    AllowHints,
    ChooseRules,
    ChooseTimer,
    ListRoom,
    Phase,
    Ready,
    RoomRequest,
    RoomUpdate,
    SeatBot,
    Start,
)

_USUAL_TURN_SECONDS = 30


def request_for(command: Command, room: RoomUpdate) -> RoomRequest | None:
    """The room decides whether this player may ask it. An impossible limit raises `UserError`."""
    between_games = room.phase is not Phase.PLAYING
    match command:
        case Do.START | Do.PLAY_AGAIN:
            return Start()
        case Do.READY if between_games and not room.leads:  # the leader's means "start"
            return Ready()
        case AddBot(level):
            return SeatBot(level) if level else SeatBot()
        case Arrange(rules=name, limit=limit) if between_games and (name or limit is not None):
            rules = PRESETS[name] if name else room.rules
            return ChooseRules(rules if limit is None else played_to(rules, limit))
        case TurnTimer(seconds):
            return ChooseTimer(seconds)
        case Do.HINTS_ON | Do.HINTS_OFF:
            return AllowHints(command is Do.HINTS_ON)
        case Do.OPEN_ROOM | Do.UNLIST_ROOM:
            return ListRoom(command is Do.OPEN_ROOM)
    return None


def board(room: RoomUpdate, last_game: Board | None) -> Board:
    if last_game is not None:
        rows = [
            replace(row, note=_note(room, number)) for number, row in enumerate(last_game.players)
        ]
        return replace(last_game, players=tuple(rows), options=_options(room))
    facts = (
        ("Rules", room.rules.name),
        ("Timer", f"{room.turn_seconds} seconds" if room.turn_seconds else "off"),
        ("Hints", "on" if room.hints else "off"),
        ("Room", "open to all" if room.listed else "by invitation"),
    )
    rows = [PlayerRow(seat.name, "", _note(room, at)) for at, seat in enumerate(room.seats)]
    return Board(facts=facts, players=tuple(rows), options=_options(room))


def _note(room: RoomUpdate, number: int) -> str:
    seat = room.seats[number]
    if number in room.gone:
        return "left"
    if seat.bot:
        return f"{seat.bot} bot"
    if not seat.present:
        return "away"
    return "leader" if number == room.leader else "ready" if number in room.ready else ""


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
