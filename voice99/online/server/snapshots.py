"""Builds the snapshots that are sent to each person, from only what that person may know.

Nothing else about a game leaves the room, so this is where its secrets are kept.
"""

from collections.abc import Sequence

from voice99.game.events import Event, seen_by
from voice99.online.server.store import RoomNews, Store
from voice99.online.wire.protocol import Hello, Own
from voice99.table import codec
from voice99.table.room.state import Bookmark, Member, Room, Roster
from voice99.table.room.takeover import Shared, public_game
from voice99.table.room_messages import Recap

_SNAPSHOT = b'{"type":"snapshot","shared":%b,"own":%b,"events":[%b]%b}'


class Snapshots:
    """One version of a room as `Snapshot` messages. What they share is encoded only once."""

    def __init__(self, room: Room, news: Sequence[RoomNews], now: float) -> None:
        self._room = room
        self._roster = b""
        notices = tuple([notice for each in news for notice in each.notices])
        game = room.game and public_game(room.game)
        attendances = [room.attendance.get(each.key) for each in room.roster.seats]
        answered = tuple([each.answered if each else 0 for each in attendances])
        shared = Shared(room.version, game, answered, _time_left(room, now), notices)
        self._shared = codec.encode(shared)
        self._events = _events_of_this_game(room, news)
        self._encoded = {id(event): codec.encode(event, Event) for event in self._events}

    def snapshot(self, key: str, known: Roster | None, recap: Recap | None = None) -> bytes:
        """The message for the person `key`. It leaves the roster out if that is still `known`."""
        room, game = self._room, self._room.game
        seat, attendance = room.roster.seat_of(key), room.attendance.get(key)
        hand = game.hands[seat] if game and seat is not None and game.tokens[seat] else ()
        own = Own(hand, attendance.answered, attendance.refusal) if attendance else Own(hand)
        events = b",".join([self._encoded[id(event)] for event in seen_by(seat, self._events)])
        more = b""
        if known is not room.roster and known != room.roster:
            self._roster = self._roster or b',"roster":' + codec.encode(room.roster)
            more += self._roster
        if recap is not None:
            more += b',"recap":' + codec.encode(recap)
        return _SNAPSHOT % (self._shared, codec.encode(own), events, more)


async def recap_for(
    member: Member, hello: Hello, left_at: int | None, room: Room, store: Store
) -> Recap:
    """What a returning person has missed since their bookmark, or else since `left_at`."""
    bookmark, joined = hello.bookmark, hello.joined
    chat = () if joined is None else tuple(each for each in room.chat if each.version > joined)
    since = left_at if bookmark is None else _last_shared_version(room, bookmark)
    if since is None:
        return Recap(chat=chat)
    _, kept = await store.read(room.roster.code, 0 if member.page else since)
    earlier = [each for each in kept if each.version <= since]
    missed = [each for each in kept if since < each.version <= room.version]
    seat = room.roster.seat_of(member.key)
    is_exact = bookmark is not None and bookmark.version == since
    return Recap(
        missed=seen_by(seat, _events_of_this_game(room, missed)),
        whole=is_exact and (not missed or missed[0].after <= since),
        earlier=seen_by(seat, _events_of_this_game(room, earlier)),
        chat=chat,
        since=since,
    )


def _last_shared_version(room: Room, bookmark: Bookmark) -> int | None:
    """The last version of the room that the holder of `bookmark` has seen, if it is known."""
    if bookmark.era == room.roster.era and 0 <= bookmark.version <= room.version:
        return bookmark.version
    if room.fork is None or bookmark.era != room.fork.era:
        return None
    # They may have gone on with the old host after the takeover.
    return bookmark.version if 0 <= bookmark.version <= room.fork.version else room.fork.version


def _events_of_this_game(room: Room, news: Sequence[RoomNews]) -> list[Event]:
    """Seats are renumbered between games, so an earlier game's events could leak a hand."""
    game_id = room.roster.game_id
    return [event for each in news if each.game_id == game_id for event in each.events]


def _time_left(room: Room, now: float) -> float | None:
    ends_at = room.clock.ends_at
    if ends_at is None or not room.playing or room.roster.leader is None:
        return None
    return round(max(ends_at - now, 0.0), 1)
