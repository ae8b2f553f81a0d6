"""Getting a seat back without its token: the player asks for it, and the leader decides."""

from voice99.table.room.seating import KEYS_REMEMBERED, without
from voice99.table.room.state import Member, Room, Roster, Step
from voice99.table.room_messages import AnswerAsker, Asking, RoomRefusal, SeatAsked


def ask(room: Room, asker: Member, name: str) -> Step | RoomRefusal:
    roster = room.roster
    owner = next((each for each in roster.free_seats(asker) if each.name == name), None)
    if owner is None:
        is_playing = roster.game_id and asker in roster.seats
        return RoomRefusal.HAS_A_SEAT if is_playing else RoomRefusal.SEAT_NOT_FREE
    if roster.leader is not None and roster.seats[roster.leader] == asker:
        return _give(room, asker, owner)
    room = room.changing(asker, asker._replace(asks_for=owner.key))
    return Step(room, notices=(SeatAsked(asker.name, owner.name),))


def answer(room: Room, reply: AnswerAsker) -> Step | RoomRefusal:
    for asker, owner in waiting(room.roster):
        if (asker.name, owner.name) != (reply.asker, reply.owner):
            continue
        if reply.give:
            return _give(room, asker, owner)
        state = Asking.UNANSWERED if reply.give is None else Asking.REFUSED
        room = room.changing(asker, asker._replace(asks_for=""))
        return Step(room, notices=(SeatAsked(asker.name, owner.name, state),))
    return RoomRefusal.NOT_ASKED


def waiting(roster: Roster) -> list[tuple[Member, Member]]:
    """Each person who waits for the leader's answer, with the owner of the seat."""
    askers = (each for each in roster.members if each.asks_for)
    return [(a, owner) for a in askers for owner in roster.free_seats(a) if owner.key == a.asks_for]


def end_vain_requests(before: Roster, step: Step) -> Step:
    """Tell each asker whose seat has just gone, or has got its owner back."""
    room, notices = step.room, step.notices
    hopeful = [asker for asker, _ in waiting(room.roster)]
    for asker in room.roster.members:
        if asker.asks_for and asker not in hopeful:
            room = room.changing(asker, asker._replace(asks_for=""))
            owner = before.member(asker.asks_for) or asker
            notices += (SeatAsked(asker.name, owner.name, Asking.NOT_FREE),)
    return Step(room, step.events, notices)


def _give(room: Room, asker: Member, owner: Member) -> Step:
    """The seat keeps its name, hand and tokens, and only the asker's token opens it from now."""
    attendance = dict(room.attendance)
    left_at = attendance.pop(owner.key).last_version or 0
    missed = tuple(said for said in room.chat if said.version > left_at)
    seated = asker._replace(name=owner.name, wanted=owner.wanted, wants_seat=True, asks_for="")
    roster = without(room, asker).roster.changing(owner, seated)
    roster = roster._replace(retired=(*roster.retired, owner.key)[-KEYS_REMEMBERED:])
    # This hand is about to be seen, so nobody who is back after a takeover may claim from it.
    unclaimed = tuple(seat for seat in room.unclaimed if seat != roster.seat_of(asker.key))
    room = room._replace(roster=roster, attendance=attendance, unclaimed=unclaimed)
    return Step(room, notices=(SeatAsked(asker.name, owner.name, Asking.GIVEN, missed),))
