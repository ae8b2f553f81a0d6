"""What is said of an online room."""

from voice99.language.phrasing.words import amount, an, capital, joined, listed, move_name
from voice99.table.messages import Seat
from voice99.table.room_messages import (
    LONGEST_CHAT,
    Change,
    Changed,
    Phase,
    PlayedFor,
    RoomRefusal,
    RoomUpdate,
    Why,
)

REFUSALS = {
    RoomRefusal.NOT_LEADER: "Only the leader can do that.",
    RoomRefusal.NOT_SEATED: "You are watching this game.",
    RoomRefusal.NO_GAME: "No game has begun.",
    RoomRefusal.GAME_UNDER_WAY: "That has to wait until this game is over.",
    RoomRefusal.TOO_FEW: 'A game needs two players. Wait for a friend, or say "add a bot".',
    RoomRefusal.ROOM_FULL: "The table is full, with six players.",
    RoomRefusal.NO_SUCH_PLAYER: 'Nobody here has that name. Say "players" to hear who is here.',
    RoomRefusal.NOT_YOURSELF: 'You can\'t remove yourself. Say "leave".',
    RoomRefusal.NO_SUCH_BOT: "This room has no bot of that level.",
    RoomRefusal.BAD_RULES: "This room can't play by those rules.",
    RoomRefusal.CHAT_EMPTY: 'Type "chat" and then your message.',
    RoomRefusal.CHAT_TOO_LONG: f"Not sent. A message has at most {LONGEST_CHAT} characters.",
    RoomRefusal.TOO_FAST: "Not sent. Wait a moment, then try again.",
}
# What the player hears about themselves, and about someone else.
_CHANGES = {
    Change.JOINED: ("You have a seat.", "{} joined."),
    Change.WATCHING: ("You are watching.", "{} is watching."),
    Change.BOT_ADDED: ("", "{} joined, a bot."),
    Change.LEFT: ("", "{} left."),
    Change.REMOVED: ("", "{} was removed."),
    Change.AWAY: ("", "{} lost connection."),
    Change.BACK: ("", "{} is back."),
    Change.LEADS: ("You are the leader now.", "{} is the leader now."),
    Change.HOSTS: ("You are hosting now, so keep your game open.", "{} is hosting now."),
}
_PLAYED_FOR = {Why.TIME_UP: "Time is up.", Why.ASKED: "", Why.AWAY: "You were away."}


def code(room: RoomUpdate) -> str:
    return f"Room code: {room.code}"


def changed(room: RoomUpdate, notice: Changed) -> str:
    own, others = _CHANGES[notice.change]
    return own if notice.name == room.name else others.format(notice.name)


def played_for(room: RoomUpdate, notice: PlayedFor) -> str:
    move = capital(move_name(room.rules, notice.move))
    return joined(_PLAYED_FOR[notice.why], f"{move} was played for you.")


def who_is_here(room: RoomUpdate) -> str:
    seats = ((number, seat) for number, seat in enumerate(room.seats) if number not in room.gone)
    names = [_described(room, number, seat) for number, seat in seats]
    watching = f"Watching: {listed(room.spectators)}." if room.spectators else ""
    return joined(f"At the table: {listed(names) or 'nobody'}.", watching)


def what_next(room: RoomUpdate) -> str:
    """Between games: what the player can do, or whom they wait for."""
    go = "play again" if room.phase is Phase.OVER else "start"
    if room.leader is None:
        return "Waiting for a player."
    if room.leader != room.seat:
        return f"Waiting for {room.seats[room.leader].name} to start the game."
    if sum(seat.present for seat in room.seats) < 2:
        return 'Give your friends the room code, or say "add a bot". Then say "start".'
    return f'Say "{go}" when everyone is ready.'


def set_up(room: RoomUpdate) -> str:
    timer = f", with {amount(room.turn_seconds, 'second')} a turn" if room.turn_seconds else ""
    return f"The rules are {room.rules.name}{timer}."


def _described(room: RoomUpdate, number: int, seat: Seat) -> str:
    if number == room.seat:
        return "you"
    if seat.bot:
        return f"{seat.name} ({an(seat.bot)} bot)"
    return seat.name if seat.present else f"{seat.name} (away)"
