"""Who is in a room: arrivals, departures, removals, and the seats for each new game."""

import hashlib
from collections.abc import Sequence

from voice99 import bots
from voice99.game import Rules, forfeit, new_game
from voice99.game.rules import PLAYER_COUNTS
from voice99.game.validation import BadRulesError, check_rules
from voice99.player.names import alike
from voice99.table import room_messages as messages
from voice99.table.room import state
from voice99.table.room.naming import named, unique_name
from voice99.table.room.state import MOST_SEATS, Arrive, Member, Policy, Room, Step
from voice99.table.room_messages import Change, Changed, CountsAs, Reason, RoomRefusal
from voice99.table.turns import BOT_NAMES

KEYS_REMEMBERED = 20  # of those who were removed, and of those whose seats were given away


def arrive(room: Room, arrival: Arrive) -> Step | Reason:
    roster, key = room.roster, arrival.member.key
    known = roster.member(key)
    if key in roster.removed:
        return Reason.REMOVED
    if key in roster.retired:
        return Reason.SEAT_GIVEN
    if known is None:
        step = _admit(room, arrival.member)
        if isinstance(step, Reason):
            return step
    elif known.gone:
        return Reason.LEFT
    else:
        back = known._replace(present=True, standby=arrival.member.standby or known.standby)
        notices = () if known.present else (Changed(known.name, Change.BACK),)
        step = Step(room.changing(known, back), notices=notices)
    room = step.room.attending(key, connection=arrival.connection, hurried=arrival.hurried)
    return step._replace(room=room)


def depart(room: Room, connections: str, excused_until: float) -> Step | None:
    """Mark the players on `connections` as away. Spectators have no seat, so they just leave."""
    notices = []
    for member in room.roster.members:
        attendance = room.attendance.get(member.key)
        if attendance is None or not attendance.connection.startswith(connections):
            continue
        if member in room.roster.spectators:
            room = without(room, member)
            notices.append(Changed(member.name, Change.LEFT))
            continue
        room = room.changing(member, member._replace(present=False, asks_for=""))
        room = room.attending(
            member.key, connection="", excused_until=excused_until, last_version=room.version
        )
        notices.append(Changed(member.name, Change.AWAY))
    return Step(room, notices=tuple(notices)) if notices else None


def dismiss(room: Room, member: Member, change: Change) -> Step:
    """Take `member` out of the room for good. They lose any game that they are still in."""
    notices, game = (Changed(member.name, change),), room.game
    if game is None or member in room.roster.spectators:
        return Step(without(room, member), notices=notices)
    seat = room.roster.seats.index(member)
    gone = member._replace(present=False, gone=True, standby=None, asks_for="")
    room = _forgetting(room, member).changing(member, gone)
    if not room.playing or not game.tokens[seat]:
        return Step(room, notices=notices)
    game, events = forfeit(game, seat)
    return Step(room._replace(game=game), tuple(events), notices)


def remove(room: Room, leader: int, name: str) -> Step | RoomRefusal:
    roster, wanted = room.roster, name.strip().casefold()
    member = next((m for m in roster.members if m.name.casefold() == wanted and not m.gone), None)
    if member is None:
        return RoomRefusal.NO_SUCH_PLAYER
    if member == roster.seats[leader]:
        return RoomRefusal.NOT_YOURSELF
    if member.key:
        roster = roster._replace(removed=(*roster.removed, member.key)[-KEYS_REMEMBERED:])
    if room.game is not None and room.playing and member in roster.seats:
        seat, tokens = roster.seats.index(member), room.game.tokens
        if tokens[seat]:
            removal = state.Removal(seat, leader, tokens)
            roster = roster._replace(removals=(*roster.removals, removal))
    return dismiss(room._replace(roster=roster), member, Change.REMOVED)


def rename(room: Room, member: Member, wanted: str) -> Step:
    renamed = named(member, wanted, room.roster)
    notices = () if renamed.name == member.name else (messages.Renamed(member.name, renamed.name),)
    return Step(room.changing(member, renamed), notices=notices)


def seat_bot(room: Room, level: str) -> Step | RoomRefusal:
    if level not in bots.LEVELS:
        return RoomRefusal.NO_SUCH_BOT
    room, _, notices = _seat_the_waiting(_cleared(room))
    roster = room.roster
    if len(roster.seats) == MOST_SEATS:
        return RoomRefusal.ROOM_FULL
    taken = [member.name for member in roster.members]
    free = (name for name in BOT_NAMES if not any(alike(name, each) for each in taken))
    bot = Member(unique_name(next(free, BOT_NAMES[0]), taken), bot=level)
    room = room._replace(roster=roster._replace(seats=(*roster.seats, bot)))
    return Step(room, notices=(*notices, Changed(bot.name, Change.BOT_ADDED)))


def choose_rules(room: Room, rules: Rules) -> Step | RoomRefusal:
    try:
        check_rules(rules)
    except BadRulesError:
        return RoomRefusal.BAD_RULES
    room, _, seated = _seat_the_waiting(_cleared(room))
    room = room._replace(roster=room.roster._replace(rules=rules))
    return Step(room, notices=(*seated, messages.OptionChosen(messages.Option.RULES)))


def start(room: Room, policy: Policy) -> Step | RoomRefusal:
    room = _cleared(room)
    absent = [member for member in room.roster.seats if not member.present]
    for member in absent:
        room = without(room, member)
    room, _, seated = _seat_the_waiting(room)
    roster = room.roster
    if len(roster.seats) not in PLAYER_COUNTS:
        return RoomRefusal.TOO_FEW
    if len(roster.seats) > roster.rules.most_players:
        return RoomRefusal.TOO_MANY
    digest = hashlib.sha512(f"{room.secret}/{room.version}".encode()).digest()
    seed, game_id = int.from_bytes(digest[:32]), digest[32:44].hex()
    game, events = new_game(roster.rules, len(roster.seats), policy.tokens, seed)
    game = game._replace(turn_id=game.turn_id + roster.first_turn_id)
    seats = tuple(member._replace(ready=False) for member in roster.seats)
    room = room._replace(roster=roster._replace(game_id=game_id, seats=seats), game=game)
    dropped = (Changed(member.name, Change.LEFT) for member in absent)
    return Step(room, tuple(events), (*dropped, *seated))


def counts_as(
    seat: int, tokens: Sequence[int], winner: int | None, removals: Sequence[state.Removal]
) -> CountsAs | None:
    """What the game counts as for `seat`, or None while that is undecided.

    Removing a player never improves the leader's record.
    """
    made = [each for each in removals if each.by == seat]
    if any(messages.concedes(each.tokens, seat, each.seat) for each in made):
        return CountsAs.LOSS
    if any(each.seat == seat for each in removals):
        return CountsAs.NOTHING
    if seat != winner:
        return None if tokens[seat] else CountsAs.LOSS
    called_off = any(sum(map(bool, each.tokens)) == 2 for each in removals)
    return CountsAs.NOTHING if made or called_off else CountsAs.WIN


def _admit(room: Room, newcomer: Member) -> Step | Reason:
    roster = room.roster
    member = named(newcomer, newcomer.name, roster)
    is_full = len(roster.seats) == MOST_SEATS
    # At a full table, an absent player's seat may be the newcomer's own, so let them in to ask.
    if room.game is None and member.wants_seat and not (is_full and roster.free_seats(member)):
        if is_full:
            return Reason.FULL
        roster, change = roster._replace(seats=(*roster.seats, member)), Change.JOINED
    else:
        if len(roster.spectators) == state.MOST_SPECTATORS:
            return Reason.FULL
        roster, change = roster._replace(spectators=(*roster.spectators, member)), Change.WATCHING
    return Step(room._replace(roster=roster), notices=(Changed(member.name, change),))


def _cleared(room: Room) -> Room:
    """The room back in its lobby, with the finished game and its empty seats cleared away."""
    if room.game is None:
        return room
    roster = room.roster._replace(
        seats=tuple(member for member in room.roster.seats if not member.gone),
        game_id="",
        removals=(),
        first_turn_id=room.game.turn_id + 1,
    )
    return room._replace(roster=roster, game=None, unclaimed=())


def _seat_the_waiting(room: Room) -> Step:
    roster = room.roster
    waiting = [member for member in roster.spectators if member.wants_seat]
    seated = waiting[: MOST_SEATS - len(roster.seats)]
    roster = roster._replace(
        seats=(*roster.seats, *seated),
        spectators=tuple(member for member in roster.spectators if member not in seated),
    )
    notices = tuple(Changed(member.name, Change.JOINED) for member in seated)
    return Step(room._replace(roster=roster), notices=notices)


def without(room: Room, member: Member) -> Room:
    roster = room.roster._replace(
        seats=tuple(each for each in room.roster.seats if each != member),
        spectators=tuple(each for each in room.roster.spectators if each != member),
    )
    return _forgetting(room, member)._replace(roster=roster)


def _forgetting(room: Room, member: Member) -> Room:
    attendance = {key: each for key, each in room.attendance.items() if key != member.key}
    return room._replace(attendance=attendance)
