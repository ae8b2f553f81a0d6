"""An online room as an immutable value. `handle` makes each version of it from the last.

This module carries out requests and keeps time: the turn timer, the bots' pace, and the cards
that the room plays for people. `state` has the types, `seating` has who is in the room, `naming`
what they are called, and `reclaiming` how they get a lost seat back. `takeover` rebuilds a room
under a new host.
"""

from collections.abc import Iterable

from voice99.game import Move, State, apply, draw, moves_of, preview
from voice99.game.events import Drew, Event, Played, RoundBegan, Stuck
from voice99.table import room_messages as messages
from voice99.table.messages import Refusal
from voice99.table.room import naming, reclaiming, seating, takeover
from voice99.table.room.state import (
    Arrive,
    Clock,
    Depart,
    Happening,
    Member,
    Policy,
    Room,
    Step,
    Submit,
    Tick,
)
from voice99.table.room_messages import Change, Changed, Option, Reason, RoomRefusal, Why
from voice99.table.turns import bot_move, take

CHAT_BURST = 5
CHAT_SECONDS = 10
_MOST_SKIPPED = 1000  # events that are sent after a skip, so that they fit in one message

_Answer = Step | Refusal | RoomRefusal


def handle(room: Room, happening: Happening, now: float, policy: Policy) -> Step | Reason | None:
    """The room's next version and what happened on the way, or None if nothing changes."""
    step: Step | Reason | None
    match happening:
        case _ if room.closed:
            return None
        case Submit():
            step = _ask(room, happening, now, policy)
        case Tick():
            step = _tick(room, now)
        case Arrive(member, claim=claim):
            step = seating.arrive(room, happening)
            if isinstance(step, Step):
                step = step._replace(room=takeover.restore_hand(step.room, member.key, claim))
        case Depart(connections):
            step = seating.depart(room, connections, now + policy.away_grace)
    if not isinstance(step, Step):
        return step
    if room.gathering is not None:
        step = takeover.gather(step.room, room.gathering, now)
        if step.room.gathering is None:
            step = _tidied(room, step)
    elif step.room.roster is not room.roster:
        step = _after_roster_change(room, step)
    return Step(_scheduled(room, step, now, policy), step.events, step.notices)


def _ask(room: Room, ask: Submit, now: float, policy: Policy) -> Step | None:
    before = room.attendance.get(ask.key)
    if before is None or before.connection != ask.connection or room.gathering is not None:
        return None
    if ask.number <= before.answered:
        return None  # a repeat, sent again after a lost connection
    answer = _carry_out(room, ask.key, ask.request, now, policy)
    step, refusal = (answer, None) if isinstance(answer, Step) else (Step(room), answer.value)
    if ask.key not in step.room.attendance:
        return step  # they have left
    return step._replace(room=step.room.attending(ask.key, answered=ask.number, refusal=refusal))


def _carry_out(
    room: Room, key: str, request: messages.RoomRequest | None, now: float, policy: Policy
) -> _Answer:
    seat = room.roster.seat_of(key)
    if isinstance(request, messages.PlayRequest):
        return RoomRefusal.NOT_SEATED if seat is None else _play(room, seat, request)
    member = room.roster.member(key)
    assert member is not None  # everyone who attends is on the roster
    match request:
        case None:
            return RoomRefusal.UNKNOWN
        case messages.Leave():
            return seating.dismiss(room, member, Change.LEFT)
        case messages.SendChat(text) if len(text) > messages.LONGEST_CHAT:
            return RoomRefusal.CHAT_TOO_LONG
        case messages.SendChat() | messages.Rename() | messages.Ready() | messages.AskForSeat():
            return _rationed(room, member, request, now)
        case messages.SkipToTheEnd():
            return RoomRefusal.NOT_SEATED if seat is None else _skip(room)
    if seat is None or seat != room.roster.leader:
        return RoomRefusal.NOT_LEADER
    return _lead(room, seat, request, policy)


def _lead(room: Room, seat: int, request: messages.LeadersRequest, policy: Policy) -> _Answer:
    match request:
        case messages.RemovePlayer(name):
            return seating.remove(room, seat, name)
        case messages.AnswerAsker():
            return reclaiming.answer(room, request)
        case messages.ChooseTimer() | messages.AllowHints() | messages.ListRoom():
            return _choose_option(room, request)
        case _ if room.playing:
            return RoomRefusal.GAME_UNDER_WAY
        case messages.SeatBot(level):
            return seating.seat_bot(room, level)
        case messages.ChooseRules(rules):
            return seating.choose_rules(room, rules)
        case messages.Start():
            return seating.start(room, policy)


def _play(room: Room, seat: int, request: messages.PlayRequest) -> _Answer:
    game = room.game
    if game is None:
        return RoomRefusal.NO_GAME
    if isinstance(request, messages.PlayForMe):
        if request.turn_id != game.turn_id or game.winner is not None:
            return Refusal.TOO_LATE
        return _play_for(room, game, Why.ASKED) if seat == game.turn else Refusal.NOT_YOUR_TURN
    step = take(game, seat, request)
    if isinstance(step, Refusal):
        return step
    return Step(room._replace(game=step[0]), tuple(step[1]))


def _skip(room: Room) -> _Answer:
    game, seats = room.game, room.roster.seats
    if game is None or game.winner is not None:
        return RoomRefusal.NO_GAME
    if any(held and seats[seat].key for seat, held in enumerate(game.tokens)):
        return RoomRefusal.PEOPLE_PLAYING
    events: list[Event] = []
    while game.winner is None:  # stronger bots would hold up the other rooms for seconds
        game, more = apply(game, bot_move(game, "careful"))
        events += more
    return Step(room._replace(game=game), tuple(events[-_MOST_SKIPPED:]), (messages.Skipped(),))


def _rationed(room: Room, member: Member, request: messages.RationedRequest, now: float) -> _Answer:
    """Each person may make only a few of these requests at a time."""
    recent = tuple(at for at in room.attendance[member.key].chats if now - at < CHAT_SECONDS)
    if len(recent) >= CHAT_BURST:
        return RoomRefusal.TOO_FAST
    room = room.attending(member.key, chats=(*recent, now))
    match request:
        case messages.Rename(name):
            return seating.rename(room, member, name)
        case messages.Ready():
            return _be_ready(room, member)
        case messages.AskForSeat(owner):
            return reclaiming.ask(room, member, owner)
    return _chat(room, member, request)


def _chat(room: Room, member: Member, message: messages.SendChat) -> _Answer:
    if not (text := naming.clean(message.text)[: messages.LONGEST_CHAT].strip()):
        return RoomRefusal.CHAT_EMPTY
    if any(said.id == message.id for said in room.chat):
        return Step(room)
    said = messages.Chatted(member.name, text, message.id, room.version + 1)
    return Step(room._replace(chat=(*room.chat, said)[-messages.CHAT_KEPT :]), notices=(said,))


def _tick(room: Room, now: float) -> Step | None:
    if room.due is None or now < room.due:
        return None
    if room.gathering is not None:
        return Step(room)
    if room.roster.leader is None or room.game is None:
        return Step(room._replace(closed=True))
    return _move_on(room, room.game, now)


def _after_roster_change(before: Room, step: Step) -> Step:
    """Close a room that its last player or its only host has left, and announce a new leader."""
    roster = step.room.roster
    if roster.is_hostless or all(member.gone or not member.key for member in roster.seats):
        return step._replace(room=step.room._replace(closed=True))
    step = _tidied(before, step)
    roster = step.room.roster
    old, new = before.roster.leader, roster.leader
    if old is None or new is None or before.roster.seats[old].key == roster.seats[new].key:
        return step
    return step._replace(notices=(*step.notices, Changed(roster.seats[new].name, Change.LEADS)))


def _tidied(before: Room, step: Step) -> Step:
    """Bring the names and the requests for seats up to date with who is in the room."""
    return reclaiming.end_vain_requests(before.roster, naming.pass_names_on(step))


def _scheduled(before: Room, step: Step, now: float, policy: Policy) -> Room:
    """The next version of the room, with its clock and the time when it is next due."""
    room, game = step.room, step.room.game
    clock, due = room.clock, None
    was_vacant = before.roster.leader is None and before.gathering is None
    if room.closed:
        pass
    elif room.gathering is not None:
        due = room.gathering.until
    elif room.roster.leader is None:
        due = before.due if was_vacant else now + policy.vacancy  # then it closes
    elif game is not None and game.winner is None:
        resumed = was_vacant or before.gathering is not None
        if resumed or before.game is None or before.game.turn_id != game.turn_id:
            clock = _start_turn(room, step.events, now, policy)
        due = _next_due(room, game, clock)
    unclaimed = room.unclaimed and _still_unclaimed(step)
    return room._replace(version=before.version + 1, clock=clock, due=due, unclaimed=unclaimed)


def _still_unclaimed(step: Step) -> tuple[int, ...]:
    """After a takeover, a seat can claim its old hand until it plays, draws or is dealt anew."""
    if any(isinstance(event, RoundBegan) for event in step.events):
        return ()
    used = {event.seat for event in step.events if isinstance(event, Played | Drew)}
    return tuple(seat for seat in step.room.unclaimed if seat not in used)


def _choose_option(room: Room, request: messages.OptionRequest) -> Step | RoomRefusal:
    roster = room.roster
    match request:
        case messages.ChooseTimer() if room.playing:  # a shorter turn could cost someone a card
            return RoomRefusal.GAME_UNDER_WAY
        case messages.ChooseTimer(int(seconds)) if seconds not in messages.TURN_SECONDS:
            return RoomRefusal.BAD_TIMER
        case messages.ChooseTimer(seconds):
            roster, option = roster._replace(turn_seconds=seconds), Option.TIMER
        case messages.AllowHints(on):
            roster, option = roster._replace(hints=on), Option.HINTS
        case messages.ListRoom(on):
            roster, option = roster._replace(listed=on), Option.LISTED
    return Step(room._replace(roster=roster), notices=(messages.OptionChosen(option),))


def _be_ready(room: Room, member: Member) -> Step | RoomRefusal:
    if room.playing:
        return RoomRefusal.GAME_UNDER_WAY
    if not member.wants_seat:
        return RoomRefusal.NOT_SEATED
    room = room.changing(member, member._replace(ready=True))
    return Step(room, notices=(Changed(member.name, Change.READY),))


def _start_turn(room: Room, events: Iterable[Event], now: float, policy: Policy) -> Clock:
    """The clock for a new turn. It starts once the players have had time to hear `events`."""
    ready_at = now
    if any(each.connection and not each.hurried for each in room.attendance.values()):
        ready_at += _narration_seconds(events, policy)
    seconds = room.roster.turn_seconds
    if seconds is None:
        return Clock(ready_at)
    ends_at = ready_at + seconds
    return Clock(ready_at, ends_at, ends_at - policy.warning if seconds > policy.warning else None)


def _next_due(room: Room, game: State, clock: Clock) -> float | None:
    """When the room must next act by itself in this turn, if ever."""
    member = room.roster.seats[game.turn]
    if member.bot is not None:
        return clock.ready_at
    if not member.present:
        return max(clock.ready_at, room.attendance[member.key].excused_until)
    return clock.ends_at if clock.warns_at is None else clock.warns_at


def _move_on(room: Room, game: State, now: float) -> Step:
    """Play for a bot or an absent player, warn that time is short, or end a turn that is over."""
    member, clock = room.roster.seats[game.turn], room.clock
    if member.bot is not None:
        game, events = apply(game, bot_move(game, member.bot))
        return Step(room._replace(game=game), tuple(events))
    if not member.present:
        return _play_for(room, game, Why.AWAY)
    if clock.ends_at is not None and now < clock.ends_at:
        room = room._replace(clock=clock._replace(warns_at=None))
        return Step(room, notices=(messages.TimeWarning(game.turn),))
    return _play_for(room, game, Why.TIME_UP)


def _play_for(room: Room, game: State, why: Why) -> Step:
    """Draw any card that the person on turn is owed, then play their cheapest safe card."""
    seat = game.turn
    drawn: list[Event] = []
    if seat in game.owed_draw and game.draw_pile:
        game, drawn = draw(game, seat)
    move = cheapest_move(game)
    game, events = apply(game, move)
    return Step(room._replace(game=game), (*drawn, *events), (messages.PlayedFor(seat, move, why),))


def cheapest_move(game: State) -> Move:
    def cost(move: Move) -> tuple[bool, int, int]:
        outcome = preview(game.rules, game.total, move)
        return not outcome.safe, outcome.own_cost, -outcome.others_cost

    return min(moves_of(game.rules, game.hands[game.turn]), key=cost)


def _narration_seconds(events: Iterable[Event], policy: Policy) -> float:
    seconds = 0.0
    for event in events:
        if isinstance(event, Played | Stuck):
            seconds += policy.telling_a_play + any(event.lost) * policy.telling_a_loss
        elif isinstance(event, RoundBegan):
            seconds += policy.telling_a_deal + bool(event.turned_up) * policy.telling_a_play
        if isinstance(event, Played):
            # Each of these remarks takes about as long to say as the play itself.
            remarks = (event.again or event.twice is not None) + event.reshuffled
            seconds += (remarks + (event.outcome.resumes_at is not None)) * policy.telling_a_play
    return seconds
