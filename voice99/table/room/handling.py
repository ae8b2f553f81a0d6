"""The one way in which a room changes."""

from dataclasses import replace

from voice99.game.events import Drew, Played, RoundBegan
from voice99.table.messages import DrawCard, PlayCard, Refusal
from voice99.table.room import options, seating, takeover, timing
from voice99.table.room.happenings import Arrive, Barred, Depart, Happening, Submit, Tick
from voice99.table.room.state import Member, Policy, Room, Step
from voice99.table.room.text import clean
from voice99.table.room_messages import (
    LONGEST_CHAT,
    AllowHints,
    Change,
    Changed,
    Chatted,
    ChooseRules,
    ChooseTimer,
    Leave,
    ListRoom,
    PlayForMe,
    Ready,
    RemovePlayer,
    Rename,
    RoomRefusal,
    RoomRequest,
    SeatBot,
    SendChat,
    Start,
    Why,
)
from voice99.table.turns import take

CHAT_BURST = 5
CHAT_SECONDS = 10

_Play = PlayCard | DrawCard | PlayForMe
_Answer = Step | Refusal | RoomRefusal


def handle(room: Room, happening: Happening, now: float, policy: Policy) -> Step | Barred | None:
    """The room's next version and what happened on the way, or None if nothing changes."""
    step: Step | Barred | None
    match happening:
        case _ if room.closed:
            return None
        case Submit():
            step = _ask(room, happening, now, policy)
        case Tick():
            step = _tick(room, now)
        case Arrive():
            step = seating.arrive(room, happening)
            if isinstance(step, Step):
                step = step._replace(
                    room=takeover.honour(step.room, happening.key, happening.claim)
                )
        case Depart(connections):
            step = seating.depart(room, connections, now + policy.away_grace)
    if not isinstance(step, Step):
        return step
    if room.gathering is not None:
        step = takeover.gather(step.room, room.gathering, now)
    elif step.room.roster is not room.roster:
        step = _mind_the_roster(room, step)
    return Step(_scheduled(room, step, now, policy), step.events, step.notices)


def _ask(room: Room, ask: Submit, now: float, policy: Policy) -> Step | None:
    before = room.attendance.get(ask.key)
    if before is None or before.connection != ask.connection or room.gathering is not None:
        return None
    if ask.number <= before.answered:
        return None
    answer = _carry_out(room, ask.key, ask.request, now, policy)
    step, refusal = (answer, None) if isinstance(answer, Step) else (Step(room), answer.value)
    attendance = step.room.attendance.get(ask.key)
    if attendance is None:
        return step
    room = step.room.attending(ask.key, replace(attendance, answered=ask.number, refusal=refusal))
    return Step(room, step.events, step.notices)


def _carry_out(room: Room, key: str, request: RoomRequest, now: float, policy: Policy) -> _Answer:
    seat = room.roster.seat_of(key)
    if isinstance(request, _Play):
        return RoomRefusal.NOT_SEATED if seat is None else _play(room, seat, request)
    member = room.roster.member(key)
    assert member is not None  # everyone who attends is on the roster
    match request:
        case Leave():
            return seating.dismiss(room, member, Change.LEFT)
        case SendChat(text) if len(text) > LONGEST_CHAT:
            return RoomRefusal.CHAT_TOO_LONG
        case SendChat() | Rename() | Ready():
            return _speak_up(room, member, request, now)
        case _ if seat is None or seat != room.roster.leader:
            return RoomRefusal.NOT_LEADER
        case RemovePlayer(name):
            return seating.remove(room, seat, name)
        case ChooseTimer() | AllowHints() | ListRoom():
            return options.choose(room, request)
        case _ if room.playing:
            return RoomRefusal.GAME_UNDER_WAY
        case SeatBot(level):
            return seating.seat_bot(room, level)
        case ChooseRules(rules):
            return seating.choose_rules(room, key, rules)
        case Start():
            return seating.start(room, policy)


def _play(room: Room, seat: int, request: _Play) -> _Answer:
    game = room.game
    if game is None:
        return RoomRefusal.NO_GAME
    if isinstance(request, PlayForMe):
        if request.turn_id != game.turn_id or game.winner is not None:
            return Refusal.TOO_LATE
        return (
            timing.play_for(room, game, Why.ASKED) if seat == game.turn else Refusal.NOT_YOUR_TURN
        )
    step = take(game, seat, request)
    if isinstance(step, Refusal):
        return step
    return Step(room._replace(game=step[0]), tuple(step[1]))


def _speak_up(
    room: Room, member: Member, request: SendChat | Rename | Ready, now: float
) -> _Answer:
    """Everyone must listen to these, so they are rationed."""
    attendance = room.attendance[member.key]
    recent = tuple(at for at in attendance.chats if now - at < CHAT_SECONDS)
    if len(recent) >= CHAT_BURST:
        return RoomRefusal.TOO_FAST
    room = room.attending(member.key, replace(attendance, chats=(*recent, now)))
    if isinstance(request, Rename):
        return seating.rename(room, member, request.name)
    if isinstance(request, Ready):
        return options.be_ready(room, member)
    text = clean(request.text)[:LONGEST_CHAT].strip()
    return Step(room, notices=(Chatted(member.name, text),)) if text else RoomRefusal.CHAT_EMPTY


def _tick(room: Room, now: float) -> Step | None:
    if room.due is None or now < room.due:
        return None
    if room.gathering is not None:
        return Step(room)
    if room.closes_at is not None or room.game is None:
        return Step(room._replace(closed=True))
    return timing.act(room, room.game, now)


def _mind_the_roster(before: Room, step: Step) -> Step:
    """Close a room that its last player has left, and announce a new leader."""
    roster = step.room.roster
    if all(member.gone or not member.key for member in roster.seats):
        return step._replace(room=step.room._replace(closed=True))
    old, new = before.roster.leader, roster.leader
    if old is None or new is None or before.roster.seats[old].key == roster.seats[new].key:
        return step
    return step._replace(notices=(*step.notices, Changed(roster.seats[new].name, Change.LEADS)))


def _scheduled(before: Room, step: Step, now: float, policy: Policy) -> Room:
    """The next version of the room, with its clock and the time when it is next due."""
    room, game = step.room, step.room.game
    clock, due, closes_at = room.clock, None, None
    if room.closed:
        pass
    elif room.gathering is not None:
        due = room.gathering.until
    elif room.roster.leader is None:
        due = closes_at = now + policy.vacancy if room.closes_at is None else room.closes_at
    elif game is not None and game.winner is None:
        resumed = before.closes_at is not None or before.gathering is not None
        if resumed or before.game is None or before.game.turn_id != game.turn_id:
            clock = timing.start_turn(room, step.events, now, policy)
        due = timing.next_due(room, game, clock)
    return room._replace(
        version=before.version + 1,
        clock=clock,
        due=due,
        closes_at=closes_at,
        unclaimed=room.unclaimed and _still_unclaimed(step),
    )


def _still_unclaimed(step: Step) -> tuple[int, ...]:
    """A made-up hand becomes real once it is played from."""
    if any(isinstance(event, RoundBegan) for event in step.events):
        return ()
    used = {event.seat for event in step.events if isinstance(event, Played | Drew)}
    return tuple(seat for seat in step.room.unclaimed if seat not in used)
