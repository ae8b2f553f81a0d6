"""A player's copy of the room, and their requests that are still waiting for an answer.

It does no I/O, and it lasts through any number of connections.
"""

from collections import deque
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from voice99.game import Card, View
from voice99.online.client.vetting import HostText, vet_roster, vet_snapshot
from voice99.online.server.store import RoomNews
from voice99.online.wire.protocol import Request, Snapshot
from voice99.table import room_messages as messages
from voice99.table.codec import MalformedError
from voice99.table.messages import PlayCard, Refusal, Seat
from voice99.table.room import reclaiming
from voice99.table.room.naming import is_namesake
from voice99.table.room.seating import counts_as
from voice99.table.room.state import Bookmark, HeldHand, Member, Roster
from voice99.table.room.takeover import PublicGame, Shared
from voice99.table.room_messages import CHAT_KEPT, Chatted, Notice, Phase, RoomUpdate, SeatAsked

_NEWS_KEPT = 16  # so that after a takeover, this program can tell others what they missed
_REFUSALS: dict[str, Refusal | messages.RoomRefusal] = {each: each for each in Refusal}
_REFUSALS |= {each: each for each in messages.RoomRefusal}


class Place(NamedTuple):
    """How far a player has followed a room. A page or a seat file keeps it for their return."""

    room_id: str | None = None  # None until the room has welcomed the player
    bookmark: Bookmark | None = None
    claim: HeldHand | None = None
    game_id: str = ""
    joined: int | None = None  # the room's version when they first came
    heard: tuple[int, ...] = ()  # the ids of the chat that they have been given
    asking: str = ""  # the name of the seat for which they await the leader's answer


class _Pending(Struct):
    request: messages.RoomRequest
    position: object  # the state of the game when the player made the request
    at_least: int
    number: int | None = None
    sent: bool = False  # whether it has been sent on the present connection


class RoomMirror:
    def __init__(self, key: str, place: Place | None = None) -> None:
        self.key, self.place = key, place or Place()
        self.roster: Roster | None = None  # None until the room has welcomed the player
        self.shared = Shared(0, None, (), None, ())
        self.news: deque[RoomNews] = deque(maxlen=_NEWS_KEPT)
        self._hand: tuple[Card, ...] = ()
        self.name = ""  # the player's own name in the room
        self.wanted_name = ""  # for a host that has forgotten the player, as it does a spectator
        self.chat: tuple[Chatted, ...] = ()
        self._text = HostText()
        self._pending: deque[_Pending] = deque()
        self._last_number = 0

    @property
    def waiting(self) -> bool:
        return bool(self._pending)

    @property
    def parting(self) -> messages.Reason | None:
        """Why the player is no longer in the room, or None if they still are."""
        if (roster := self.roster) is None:
            return None
        if (member := roster.member(self.key)) and not member.gone:
            return messages.Reason.HOST_LEFT if roster.is_hostless else None
        return messages.Reason.REMOVED if self.key in roster.removed else messages.Reason.LEFT

    def queue(self, request: messages.RoomRequest, *, at_least: int = 0) -> None:
        """The request gets a number from `at_least` up, so that a page can number its own lines."""
        self._pending.append(_Pending(request, self._position(), at_least))

    def next_request(self) -> Request | None:
        """The request to send now, if any. Only one is unanswered at a time."""
        if not self._pending or self._pending[0].sent:
            return None
        head = self._pending[0]
        if head.number is None:
            head.number = self._last_number = max(self._last_number + 1, head.at_least)
        head.sent = True
        return Request(head.number, self._text.for_host(head.request))

    def take(self, snapshot: Snapshot, *, first: bool) -> list[RoomUpdate]:
        """Check `snapshot` and turn it into updates. `first` is true if it opens a connection."""
        known, shared, own = self.roster, snapshot.shared, snapshot.own
        roster = snapshot.roster or (None if first else known)
        if roster is None:
            raise MalformedError("a snapshot with no roster")
        if roster is not known:
            vet_roster(roster, known)
            roster = self._text.learn_names(roster)
        notices = vet_snapshot(snapshot, roster, self.key)
        member = roster.member(self.key)
        gone = member is None or member.gone
        if first and gone:
            raise MalformedError("a welcome to a room that does not list this player")

        if self.place.room_id != roster.id:  # a new room can have an old one's code
            self.place = Place()
        if first:
            self.news.clear()
        else:
            versions = self.shared.version, shared.version
            self.news.append(RoomNews(*versions, roster.game_id, snapshot.events, ()))
        self.roster, self.shared = roster, shared
        self._hand, self._last_number = own.hand, max(self._last_number, own.answered)
        if member is not None:
            self.name, self.wanted_name = member.name, member.wanted

        if recap := snapshot.recap:
            self._resend_lost_chat(recap)
            notices = (*recap.chat[-CHAT_KEPT:], *notices)
        for given in [n for n in notices if isinstance(n, SeatAsked) and n.owner == self.name]:
            notices += given.chat[-CHAT_KEPT:]
        told = self._unheard(tuple(map(self._text.for_player, notices)))
        plain = self._update(roster, member)
        news = replace(plain, notices=told)
        if first:
            news = self._with_what_was_missed(news, roster)
        self._note_place(roster, plain)
        answers = self._answered(own.answered, gone=gone)
        refusal = _REFUSALS.get(own.refusal, messages.RoomRefusal.UNKNOWN) if own.refusal else None
        update = replace(
            news,
            events=snapshot.events,
            answers=answers,
            refusal=refusal if answers else None,
            recap=snapshot.recap,
        )
        stale = self._drop_stale_plays() if first else []
        return [update, *(replace(plain, answers=each, refusal=Refusal.TOO_LATE) for each in stale)]

    def _resend_lost_chat(self, recap: messages.Recap) -> None:
        """What the player said on the losing side of a split has not reached the others."""
        if len(recap.chat) >= CHAT_KEPT:
            return  # the room may have had a message, and dropped it since
        arrived = {said.id for said in recap.chat}
        for said in self.chat:
            if said.name == self.name and said.version > recap.since and said.id not in arrived:
                self.chat = tuple(each for each in self.chat if each != said)
                self.queue(messages.SendChat(said.text, said.id))

    def _unheard(self, notices: tuple[Notice, ...]) -> tuple[Notice, ...]:
        """Keep the chat among `notices`, and leave out any that the player has had before."""
        by_id = {each.id: each for each in (*self.chat, *notices) if isinstance(each, Chatted)}
        self.chat = tuple(by_id.values())[-2 * CHAT_KEPT :]  # enough for both sides of a split
        heard = self.place.heard
        return tuple(n for n in notices if not (isinstance(n, Chatted) and n.id in heard))

    def _with_what_was_missed(self, update: RoomUpdate, roster: Roster) -> RoomUpdate:
        """Add what has changed for the player since their last place, and was never announced."""
        was, missed = self.place, list[Notice]()
        has_moved = was.bookmark is not None and was.bookmark.era != roster.era
        if has_moved and (host := roster.member(roster.host or "")):
            missed.append(messages.Changed(host.name, messages.Change.HOSTS))
        still_asks = any(each.asker == self.name for each in update.asks)
        if was.asking not in ("", self.name) and not still_asks:
            missed.append(SeatAsked(self.name, was.asking, messages.Asking.UNANSWERED))
        held = was.claim.hand if was.claim and was.claim.game_id == roster.game_id else ()
        missed_a_deal = was.room_id is not None and roster.game_id not in ("", was.game_id)
        return replace(
            update,
            missed_the_start=missed_a_deal and self.name in update.waiting,
            notices=(*(each for each in missed if each not in update.notices), *update.notices),
            new_hand=has_moved and bool(held and self._hand) and sorted(held) != sorted(self._hand),
        )

    def _note_place(self, roster: Roster, update: RoomUpdate) -> None:
        game, version, joined = self.shared.game, self.shared.version, self.place.joined
        self.place = self.place._replace(
            room_id=roster.id,
            bookmark=Bookmark(roster.era, version),
            claim=HeldHand(roster.game_id, game.round, self._hand) if game else None,
            game_id=roster.game_id,
            joined=version if joined is None else min(joined, version),
            heard=tuple(said.id for said in self.chat),
            asking=next((each.owner for each in update.asks if each.asker == self.name), ""),
        )

    def _answered(self, number: int, *, gone: bool) -> messages.RoomRequest | None:
        """Give the oldest request, and stop waiting for it, if the room has now answered it."""
        if not self._pending or (head := self._pending[0]).number is None:
            return None
        is_answered = head.number <= number or (gone and isinstance(head.request, messages.Leave))
        return self._pending.popleft().request if is_answered else None

    def _drop_stale_plays(self) -> list[messages.RoomRequest]:
        """After a reconnection, drop and give back the plays chosen for another position.

        The turn id alone can't tell: when a room splits in two, both halves use the same ids.
        """
        now, waiting = self._position(), self._pending
        stale: list[messages.RoomRequest] = []
        self._pending = deque()
        for each in waiting:
            each.sent = False
            if isinstance(each.request, PlayCard | messages.PlayForMe) and each.position != now:
                stale.append(each.request)
            else:
                self._pending.append(each)
        return stale

    def _position(self) -> object:
        """A value that is equal only for the same moment of the same game."""
        game = self.shared.game
        return game and self.roster and (self.roster.game_id, game.turn_id, game.total, game.played)

    def _update(self, roster: Roster, me: Member | None) -> RoomUpdate:
        """The room as it is now, with no news."""
        seat, game = roster.seat_of(self.key), self.shared.game
        tokens, winner = (game.tokens, game.winner) if game else ((), None)
        free, removals = roster.free_seats(me) if me else [], roster.removals
        return RoomUpdate(
            code=roster.code,
            name=self.name,
            seats=tuple([Seat(each.name, each.bot, each.present) for each in roster.seats]),
            seat=seat,
            leader=roster.leader,
            rules=roster.rules,
            phase=Phase.OVER if winner is not None else Phase.PLAYING if game else Phase.LOBBY,
            spectators=tuple([member.name for member in roster.spectators]),
            waiting=tuple([each.name for each in roster.spectators if each.wants_seat]),
            gone=tuple([seat for seat, member in enumerate(roster.seats) if member.gone]),
            game_id=roster.game_id,
            view=self._view(roster, game, seat) if game else None,
            counts_as=tuple([counts_as(at, tokens, winner, removals) for at in range(len(tokens))]),
            ready=tuple([seat for seat, member in enumerate(roster.seats) if member.ready]),
            hints=roster.hints,
            listed=roster.listed,
            leaving_strands_pages=roster.host == self.key and roster.strands_pages,
            turn_seconds=roster.turn_seconds,
            seconds_left=self.shared.seconds_left,
            chat=self.chat,
            free_seats=tuple([each.name for each in free]),
            namesake=next((each.name for each in free if me and is_namesake(me, each)), ""),
            asks=tuple([SeatAsked(a.name, b.name) for a, b in reclaiming.waiting(roster)]),
            parting=self.parting,
        )

    def _view(self, roster: Roster, game: PublicGame, seat: int | None) -> View:
        pile = len(roster.rules.deck) - len(game.played) - sum(game.hand_sizes)
        facts = asdict(game)
        del facts["recycled"]
        owed = seat in facts.pop("owed_draw")
        may_draw = seat is not None and owed and game.tokens[seat] > 0 and pile > 0
        return View(roster.rules, seat, self._hand, draw_pile_size=pile, may_draw=may_draw, **facts)
