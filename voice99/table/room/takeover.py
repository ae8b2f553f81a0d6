"""Rebuilding a room from public facts alone, when the process that ran it has gone.

No secret needs copying: each hand is known to its owner, and nobody has seen the draw pile.
"""

import random

from msgspec import Struct
from msgspec.structs import asdict

from voice99.game import Card, State
from voice99.game.cards import without
from voice99.table.room.state import Attendance, Bookmark, Gathering, HeldHand, Room, Roster, Step
from voice99.table.room_messages import Change, Changed, Notice


class PublicGame(Struct, frozen=True):
    """What anyone at the table can see of a game."""

    tokens: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    played: tuple[Card, ...]
    total: int
    turn: int
    turn_id: int
    direction: int
    round: int
    pot: int
    owed_draw: tuple[int, ...]
    winner: int | None
    plays_twice: bool = False
    recycled: int = 0


class Shared(Struct, frozen=True):
    """The part of a snapshot that everyone gets. With the roster, it is enough to take over."""

    version: int
    game: PublicGame | None
    answered: tuple[int, ...]  # each seat's last request, so that a new host can spot repeats
    seconds_left: float | None
    notices: tuple[Notice | None, ...]  # None for a type that is unknown here


def public_game(game: State) -> PublicGame:
    facts = {key: getattr(game, key) for key in PublicGame.__struct_fields__ if key != "hand_sizes"}
    return PublicGame(hand_sizes=tuple(map(len, game.hands)), **facts)


def rebuild(
    old: Roster, last: Shared, host: str, awaited: list[str], secret: int, era: str, until: float
) -> Room:
    """The room under a new `host`, with everyone away until they come back with their hands."""
    seats = tuple(each._replace(present=False) if each.key else each for each in old.seats)
    roster = old._replace(host=host, era=era, seats=seats, spectators=())
    attendance = {
        member.key: Attendance(answered=answered, last_version=last.version)
        for member, answered in zip(seats, last.answered, strict=True)
        if member.key and not member.gone
    }
    game = _dealt_afresh(last.game, roster, secret) if last.game else None
    were_present = tuple(member.key for member in old.seats if member.key and member.present)
    return Room(
        roster,
        secret,
        attendance,
        last.version,
        game,
        due=until,
        fork=Bookmark(old.era, last.version),
        gathering=Gathering(until, (host, *awaited), were_present),
        unclaimed=tuple(range(len(seats))) if game else (),
    )


def restore_hand(room: Room, key: str, claim: HeldHand | None) -> Room:
    """Give a returning player back those of their old cards that nobody else has seen since."""
    seat, game = room.roster.seat_of(key), room.game
    if game is None or seat is None or seat not in room.unclaimed:
        return room
    unclaimed = tuple(other for other in room.unclaimed if other != seat)
    if claim is None or (claim.game_id, claim.round) != (room.roster.game_id, game.round):
        return room._replace(unclaimed=unclaimed)

    # The unseen cards lie in a row, this seat's first. Each old card is swapped to the front.
    seats, hands, kept = (seat, *unclaimed), list(game.hands), 0
    unseen = [card for each in seats for card in hands[each]] + list(game.draw_pile)
    for card in claim.hand:
        if kept < len(hands[seat]) and card in unseen[kept:]:
            place = unseen.index(card, kept)
            unseen[kept], unseen[place] = card, unseen[kept]
            kept += 1
    for each in seats:
        size = len(hands[each])
        hands[each], unseen = tuple(unseen[:size]), unseen[size:]
    game = game._replace(hands=tuple(hands), draw_pile=tuple(unseen))
    return room._replace(game=game, unclaimed=unclaimed)


def gather(room: Room, gathering: Gathering, now: float) -> Step:
    """End a new host's wait if everyone is back or the time is up, and say what has changed."""
    seats = room.roster.seats
    if now < gathering.until and any(m.key in gathering.awaited and not m.present for m in seats):
        return Step(room)
    notices = [Changed(m.name, Change.HOSTS) for m in seats if m.key == room.roster.host]
    for member in seats:
        if member.key and member.present != (member.key in gathering.were_present):
            notices.append(Changed(member.name, Change.BACK if member.present else Change.AWAY))
    leader = room.roster.leader
    if leader is not None and (seats[leader].key,) != gathering.were_present[:1]:
        notices.append(Changed(seats[leader].name, Change.LEADS))
    return Step(room._replace(gathering=None), notices=tuple(notices))


def _dealt_afresh(public: PublicGame, roster: Roster, seed: int) -> State:
    deck = without(roster.rules.deck, public.played)
    random.Random(seed).shuffle(deck)
    hands = tuple(tuple(deck.pop() for _ in range(size)) for size in public.hand_sizes)
    facts = asdict(public)
    del facts["hand_sizes"]
    return State(roster.rules, seed, hands=hands, draw_pile=tuple(deck), **facts)
