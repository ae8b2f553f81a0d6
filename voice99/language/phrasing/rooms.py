"""What is said in online play: a room, its link, the open tables, and a browser's limits."""

import re
from collections.abc import Sequence

from voice99.game.rules import crowding
from voice99.language.commands import Arrange, Command, Do
from voice99.language.phrasing.words import move_name
from voice99.player.names import alike, fault_of
from voice99.table import room_messages as messages
from voice99.table.messages import Seat
from voice99.table.room_messages import LONGEST_CHAT, Asking, Change, Phase, RoomRefusal, RoomUpdate
from voice99.text.english import amount, an, capital, joined, listed

REFUSALS = {
    RoomRefusal.NOT_LEADER: "Only the leader can do that.",
    RoomRefusal.NOT_SEATED: "You are watching this game.",
    RoomRefusal.NO_GAME: "No game has begun.",
    RoomRefusal.GAME_UNDER_WAY: "That has to wait until this game is over.",
    RoomRefusal.TOO_FEW: 'A game needs two players. Wait for a friend, or say "add a bot".',
    RoomRefusal.TOO_MANY: "There are too many players for these rules.",
    RoomRefusal.ROOM_FULL: "The table is full, with six players.",
    RoomRefusal.NO_SUCH_PLAYER: 'Nobody here has that name. Say "players" to hear who is here.',
    RoomRefusal.NOT_YOURSELF: 'You can\'t remove yourself. Say "leave".',
    RoomRefusal.NO_SUCH_BOT: "This room has no bot of that level.",
    RoomRefusal.BAD_RULES: "This room can't play by those rules.",
    RoomRefusal.BAD_TIMER: f"A turn can last from 1 to {messages.TURN_SECONDS[-1]} seconds.",
    RoomRefusal.CHAT_EMPTY: 'Type "chat" and then your message.',
    RoomRefusal.CHAT_TOO_LONG: f"Not sent. A message has at most {LONGEST_CHAT} characters.",
    RoomRefusal.HAS_A_SEAT: "You have a seat in this game already.",
    RoomRefusal.SEAT_NOT_FREE: (
        "That is for the seat of someone who is away. A lost connection shows within 15 seconds."
    ),
    RoomRefusal.NOT_ASKED: "That request is over, so nothing was done.",
    RoomRefusal.PEOPLE_PLAYING: "You can skip to the end once only bots are left.",
    RoomRefusal.UNKNOWN: "This room can't do that.",
    RoomRefusal.TOO_FAST: "Not sent. Wait a moment, then try again.",
}
NOT_ONLINE: dict[Command, str] = {
    Do.UNDO: "Online, a play can't be taken back: the others have heard it.",
    Do.PAUSE: "An online game can't be paused, and any timer keeps running.",
    Do.SAVE: "The room keeps your seat if you lose connection. Join again with the same code.",
    Do.HOST: "You are already in a room.",
    Do.PLAY_ONLINE: "You are already in a room.",
    **dict.fromkeys(
        (Do.PLAY_OFFLINE, Do.LEARN, Do.TUTORIAL, Do.LADDER, Do.TODAYS_DEAL, Do.SWITCH_PLAYER),
        'Say "leave" first.',
    ),
}
CONNECTION_LOST = "Connection lost. Trying again."
CONNECTED_AGAIN = "Connected again."
NOT_CONNECTED = "Not connected yet, so nothing was sent."
SURE_TO_LEAVE = "Leave the game? It counts as a loss."
STRANDS_THE_PAGES = "Your computer runs this room, so it ends for those who play in a browser."
LEAVE_ANYWAY = "Leave anyway?"
HELP_IN_A_GAME = 'Also "play for me" and "how long have I got".'
HELP_FOR_THE_LEADER = (
    'You can name the rules, or say "timer thirty seconds", "hints off", "open the room"'
    ' or "remove player two".'
)
HELP_FOR_A_GUEST = 'Say "ready" to tell them that you are.'
HELP = 'Say "players", "room code" or "leave". Type "chat" and a message, or say "read the chat".'
PARTING_NOTE = (
    "Your turns will be played for you. Join {code} again to go on, or the game counts as a loss."
)
CUT_OFF = "The game went on without you. Any play since you were cut off is void."
MEANWHILE = "Meanwhile:"
NO_LEVELS = 'A room has no levels. For easier sums, say "leave", and play the "kids game".'
TIME_WARNING = f"{messages.WARNING_SECONDS} seconds left."
WHAT_CAN_CHANGE = (
    f"Online, everyone has {messages.ONLINE_TOKENS} tokens. Between games, the leader"
    ' can name the rules or say "add a bot".'
)
MISSED_THE_START = (
    "The game began while you were away, so you are watching. You can play in the next one."
)
NEW_HAND = "Your cards changed while you were away."
CHAT_WAITS = "Not connected yet. Your message will go when the connection is back."
SEND_AGAIN = {
    RoomRefusal.TOO_FAST: 'Typing "chat" alone sends it again.',
    RoomRefusal.CHAT_TOO_LONG: 'Typing "chat" alone sends it in parts.',
}
NO_CHAT = "There are no messages."
NO_CHAT_FROM = "There is no message from {name}."
CHAT_AGAIN = "{name} said: {text}"
WILL_ASK = "{asker} wants {owner}'s seat. I will ask you when you pause."
_ONLY_THE_ABSENT_ARE_IN = "Someone who is away is still in. The leader can remove them."
_ASK_FOR_IT = 'say "that\'s my seat"'
# Each change has two wordings: for the player it happened to, and for everyone else.
_CHANGES = {
    Change.JOINED: ("You have a seat.", "{} joined."),
    Change.WATCHING: ("You are watching.", "{} is watching."),
    Change.BOT_ADDED: ("", "{} joined, a bot."),
    Change.LEFT: ("{} left.", "{} left."),  # a player who hears these has got the leaver's name
    Change.REMOVED: ("{} was removed.", "{} was removed."),
    Change.AWAY: ("", "{} lost connection."),
    Change.BACK: ("", "{} is back."),
    Change.LEADS: ("You are the leader now.", "{} is the leader now."),
    Change.HOSTS: ("You are hosting now, so keep your game open.", "{} is hosting now."),
}
_PLAYED_FOR = {messages.Why.TIME_UP: "Time is up.", messages.Why.AWAY: "You were away."}

CODE = "Room code: {code}"
SURE_TO_RENAME = "Change your name to {name}?"
CALLED = "In this room you are called {name}."
SERVER = "Server: {address}"
LINK = "Link: {url}"
NOT_COPIED = "I can't reach the clipboard. The link is {url}"
LINK_COPIED = "The link is copied."
LOOKING_FOR_TABLES = "Looking for open tables."
NO_TABLES = 'No table is open. A leader can say "open the room" to list theirs.'
WHICH_TABLE = 'Say a code to join, or "back".'
FIREWALL = (
    "Windows may ask, in a window of its own, whether to allow access to the network."
    " Find it with Alt and Tab, and choose Allow."
)

# The rest is for a browser. What a page says while it can reach nobody is in its own scripts.
LONGEST_COMMAND = 300
COMMAND_TOO_LONG = (
    f"Too long, so nothing was done. A command has up to {LONGEST_COMMAND} characters."
)
MALFORMED = "The game could not read what this page sent, so nothing was done. Reload the page."
NO_STATISTICS = "Statistics are kept by the installed game, and not in a browser."
NOT_IN_A_BROWSER = (
    "That is for the installed game. Here, the switch called Read aloud chooses who speaks,"
    ' and "faster", "louder" and "brief" change how.'
)
BROWSER_SPEECH_HELP = 'For my speed or volume, say "slower" or "louder".'
ROOM_IS_FULL = "That room is full. Try again when someone has left."
ROOM_IS_GONE = "That room has closed."
ROOM_IS_NOT_HERE = "That room is no longer here. If its game goes on, ask for a new link."
OTHER_WINDOW = 'Your seat is now in another window. To play here, choose "Join the room".'
NO_PARCEL = "That link has been used, or is too old. Give your name to join."
NOT_ANSWERED = "What you last typed got no answer, so it is still in its field."
KEPT = "It is still in its field."
RELOAD = "This page is from another version of voice99, so you have to reload it."


def chat(room: RoomUpdate, notice: messages.Chatted) -> str:
    opening = "Sent" if notice.name == room.name else f"{notice.name} says"
    return f"{opening}: {notice.text}"


def bad_name(name: str) -> str:
    return f"That can't be your name, because {fault_of(name)}. Choose another."


def called(room: RoomUpdate, wanted: str) -> str:
    """Give the room's name for the player. If it is not the `wanted` one, say why and what next."""
    twin = next((each for each in room.names if each != room.name and alike(each, wanted)), "")
    reason, way_out = "", "To change that, type my name is, and then a name."
    if wanted and (fault := fault_of(wanted)):
        reason = f"You can't be called {wanted} here, because {fault}."
    elif twin:
        reason = f"There is already someone called {twin}."
        if room.answers is None and room.seat is None:
            way_out = f"If {twin} is you on another device, close it there, and ask for the seat."
    has_a_way_out = reason and not room.namesake  # otherwise a question about the seat follows
    return joined(reason, CALLED.format(name=room.name), way_out if has_a_way_out else "")


def seats_to_ask_for(room: RoomUpdate) -> str:
    owner, *others = room.free_seats
    ask = f'say "I want {owner}\'s seat"' if others or room.leads else _ASK_FOR_IT
    if others:
        return f"{listed(room.free_seats)} are away. If one of them is you, {ask}."
    return f"{owner} is away. If that is you, {ask}."


def seat_question(room: RoomUpdate, ask: messages.SeatAsked) -> tuple[str, str]:
    """The whole question, and its short form for asking again."""
    if ask.asker == room.name:
        return f"{ask.owner} is away. Is that your seat?", f"Is {ask.owner}'s seat yours?"
    cards = " and cards" if room.phase is Phase.PLAYING else ""
    question = f"Give {ask.asker} the seat?"
    return f"{ask.asker} asks for {ask.owner}'s seat{cards}. {question}", question


def _seat_asked(room: RoomUpdate, ask: messages.SeatAsked) -> str:
    if ask.state is Asking.GIVEN:
        if ask.owner == room.name:
            return f"You have your seat back, as {ask.owner}."
        return f"{ask.asker} has the seat, and is now called {ask.owner}."
    if ask.asker != room.name:
        is_over = ask.state is not Asking.WAITING and room.leads
        return f"{ask.asker} does not get the seat." if is_over else ""
    is_back = any(seat.name == ask.owner != room.name and seat.present for seat in room.seats)
    match ask.state:
        case Asking.WAITING if room.leader is None:
            return "No leader is here to agree. I will ask the first player who comes back."
        case Asking.WAITING:
            return f"I have asked {room.seats[room.leader or 0].name}. Wait for the answer."
        case Asking.REFUSED:
            return f"The leader said no, so {ask.owner} keeps the seat."
        case Asking.UNANSWERED:
            return f"Your request for the seat got no answer. To ask again, {_ASK_FOR_IT}."
    return f"{ask.owner} is back, and keeps the seat." if is_back else "That seat is gone."


def not_arranged(wish: Arrange) -> str:
    """Answer for each part of `wish` that a room can't take."""
    tokens = wish.tokens not in (None, messages.ONLINE_TOKENS)
    bots, people = wish.count is not None or wish.levels, wish.people is not None or wish.names
    return joined(
        f"Online, everyone always has {messages.ONLINE_TOKENS} tokens." if tokens else "",
        'Online, bots come one at a time: say "add a bot" or "add a sharp bot".' if bots else "",
        "Online, each person joins with the room code." if people else "",
    )


def time_left(room: RoomUpdate, seconds: float | None) -> str:
    """`seconds` is None if it is not the player's turn."""
    if room.turn_seconds is None:
        return "This room has no timer. Take your time."
    if seconds is None:
        return f"You get {amount(room.turn_seconds, 'second')} when your turn comes."
    return f"{amount(max(round(seconds), 0), 'second')} left."


def sure_to_remove(room: RoomUpdate, name: str) -> str:
    view, seat = room.view, next((i for i, s in enumerate(room.seats) if s.name == name), None)
    stake = ""
    if view and view.winner is None and view.seat is not None and seat is not None:
        if messages.concedes(view.tokens, view.seat, seat):
            stake = f"{name} is ahead of you, so this counts as your loss."
        elif view.tokens[seat] and view.tokens[view.seat]:
            stake = "You can't win this game if you do."
    return joined(stake, f"Remove {name}?")


def ending(room: RoomUpdate) -> str:
    """What is said in place of a winner if the game ended with none. Otherwise it is empty."""
    winner = room.view.winner if room.view else None
    if winner is None or not room.counts_as or room.counts_as[winner] is messages.CountsAs.WIN:
        return ""
    is_a_loss = room.seat is not None and room.counts_as[room.seat] is messages.CountsAs.LOSS
    counts = "It counts as a loss for you." if is_a_loss else "It does not count."
    return f"The game is over, with no winner. {counts}"


def refusal(room: RoomUpdate, why: RoomRefusal) -> str:
    was_a_name = isinstance(room.answers, messages.Rename)
    still = f"The others still hear {room.name}." if was_a_name else ""
    crowded = crowding(room.rules, len(room.seats)) if why is RoomRefusal.TOO_MANY else ""
    is_held_up = why is RoomRefusal.PEOPLE_PLAYING and not any(s.present for s in room.people_in)
    return joined(REFUSALS[why], crowded, still, _ONLY_THE_ABSENT_ARE_IN if is_held_up else "")


def news(room: RoomUpdate, notice: messages.Notice) -> str:
    """Tell of a change in the room. It is empty if this player need not hear of it."""
    match notice:
        case messages.Changed(room.name, Change.WATCHING) if room.missed_the_start:
            return ""  # they are told why instead
        case messages.Changed(name, Change.READY):
            return _ready(room, name) if name == room.name or room.leads else ""
        case messages.Changed(name, change):
            own, others = _CHANGES[change]
            is_own = name == room.name or messages.Renamed(name, room.name) in room.notices
            return (own if is_own else others).format(name)
        case messages.Renamed(new=room.name) if isinstance(room.answers, messages.Rename):
            return ""  # they asked for it, so `called` tells them
        case messages.Renamed(new=room.name):
            return CALLED.format(name=room.name)
        case messages.Renamed(old, new):
            return f"{old} is now called {new}."
        case messages.SeatAsked():
            return _seat_asked(room, notice)
        case messages.Skipped():
            return "The bots play on to the end."
        case messages.OptionChosen(option):
            return _option(room, option)
        case messages.PlayedFor(seat, move, why) if seat == room.seat:
            card = capital(move_name(room.rules, move))
            return joined(_PLAYED_FOR.get(why, ""), f"{card} was played for you.")
    return ""


def _option(room: RoomUpdate, option: messages.Option) -> str:
    match option:
        case messages.Option.RULES:
            return set_up(room)
        case messages.Option.TIMER if room.turn_seconds is not None:
            return f"Each turn lasts {amount(room.turn_seconds, 'second')}."
        case messages.Option.TIMER:
            return "The timer is off."
        case messages.Option.HINTS:
            return f"Hints are {'on' if room.hints else 'off'}."
    if room.listed:
        return "The room is open: anyone who lists the tables can join."
    return "The room is hidden. Only those with its code can join."


def who_is_here(room: RoomUpdate) -> str:
    seats = ((number, seat) for number, seat in enumerate(room.seats) if number not in room.gone)
    names = [_described(room, number, seat) for number, seat in seats]
    others = ["you" if name == room.name else name for name in room.spectators]
    watching = f"Watching: {listed(others)}." if others else ""
    return joined(f"At the table: {listed(names) or 'nobody'}.", watching)


def what_next(room: RoomUpdate) -> str:
    """Between games, say what the player can do next or whom they are waiting for."""
    go = "play again" if room.phase is Phase.OVER else "start"
    if room.leader is None:
        return "Waiting for a player."
    if room.leader != room.seat:
        return f"Waiting for {room.seats[room.leader].name} to start the game."
    if sum(seat.present for seat in room.seats) + len(room.waiting) < 2:
        return 'Give your friends the room code, or say "add a bot". Then say "start".'
    return f'Say "{go}" when everyone is ready.'


def set_up(room: RoomUpdate) -> str:
    timer = f", with {amount(room.turn_seconds, 'second')} a turn" if room.turn_seconds else ""
    tokens = f"Everyone starts with {amount(messages.ONLINE_TOKENS, room.rules.token_name)}."
    hints = "" if room.hints else "Hints are off."
    return joined(f"The rules are {room.rules.name}{timer}.", tokens, hints)


def _described(room: RoomUpdate, number: int, seat: Seat) -> str:
    if number == room.seat:
        return "you"
    if seat.bot:
        return f"{seat.name} ({an(seat.bot)} bot)"
    if not seat.present:
        return f"{seat.name} (away)"
    return f"{seat.name} (ready)" if number in room.ready else seat.name


def link(address: str, code: str) -> str:
    """The web address of a room on the server at `address`, which is written as for --server.

    The code comes after the #. Browsers don't send that part, so it stays out of server logs.
    """
    site = re.sub("^ws", "http", address) if "://" in address else f"http://{address}"
    return f"{site.rstrip('/')}/#{code.replace(' ', '-')}"


def spelled(code: str) -> str:
    return joined(*(f"{capital(word)}: {', '.join(word.upper())}." for word in code.split()))


def _ready(room: RoomUpdate, name: str) -> str:
    """Answer a player who is ready, or tell the leader of it, and whether everyone now is."""
    if name == room.name:
        leader = "" if room.leader is None else room.seats[room.leader].name
        return f"{leader or 'The leader'} knows that you are ready."
    awaited = [
        number
        for number, seat in enumerate(room.seats)
        if seat.present and not seat.bot and number not in (*room.ready, room.leader)
    ]
    return joined(f"{name} is ready.", "" if awaited else 'Everyone is ready. Say "start".')


def table(found: messages.ListedTable) -> str:
    state = "in a game" if found.playing else "waiting"
    return f"{found.leader}'s table, {found.rules}, {amount(found.players, 'player')}, {state}"


def tables(found: Sequence[messages.ListedTable]) -> str:
    if not found:
        return NO_TABLES
    entries = (f"{capital(each.code)}: {table(each)}." for each in found)
    return joined(f"{amount(len(found), 'open table')}.", *entries)


def winner(room: RoomUpdate) -> str:
    """Announce the winner. Empty while nobody has won."""
    if messages.CountsAs.WIN not in room.counts_as:
        return ""
    seat = room.counts_as.index(messages.CountsAs.WIN)
    return "You win!" if seat == room.seat else f"{room.seats[seat].name} wins!"
