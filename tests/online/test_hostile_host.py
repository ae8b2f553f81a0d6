"""Whatever a host sends, a guest either refuses it or can use it."""

import copy
import json
import random

import pytest

from tests.online import lan, virtual
from tests.online.people import play_to_the_end
from voice99.game import apply
from voice99.online.client.mirror import RoomMirror
from voice99.online.wire.addresses import AddressBook
from voice99.online.wire.protocol import Reply, key_of
from voice99.table import codec
from voice99.table.room import cheapest_move
from voice99.table.room.state import Address, Member, Policy, Roster
from voice99.table.room.takeover import rebuild
from voice99.table.room_messages import Chatted, PlayForMe, SeatBot, SendChat, Start

ODDITIES = [None, True, -1, 0, 1, 7, 10**30, -(10**30), "", "AS", "P", "\x1b[2J<b>", [], [0], {}]


@pytest.fixture(scope="module")
def overheard():
    """A guest's key, and every message of a game, each made whole with its roster."""
    messages = []

    async def scenario(world):
        host, guest = await lan.lobby(world, 2, policy=Policy(tokens=2), hurried=True)
        world.tap = lambda end, data: end.computer is guest.computer or not messages.append(data)
        for request in (SeatBot(), SendChat("hello"), Start()):
            await host.ask(request)
        await host.ask(PlayForMe(0))
        await play_to_the_end([host, guest])
        return key_of(guest.seat_file.token)

    with pytest.MonkeyPatch.context() as patch:
        rng = random.Random(2)
        lan.seed_everything(patch, rng)
        key = virtual.run(scenario, rng)
    snapshots, roster = [json.loads(message) for message in messages], None
    for snapshot in snapshots:
        roster = snapshot.setdefault("roster", roster)
    return key, snapshots


def places(node):
    for step, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, step
        if isinstance(value, dict | list) and step != "effects":
            yield from places(value)


def taken(key, snapshot):
    mirror = RoomMirror(key)
    (update,) = mirror.take(codec.decode(json.dumps(snapshot), Reply), first=True)
    return mirror, update


def use(mirror, update):
    """Index everything by seat, as the dialogue does, and take the game over."""
    seats, view = update.seats, update.view
    assert all(seat.name.isprintable() and "<" not in seat.name for seat in seats)
    for event in (*update.events, *update.notices):
        assert 0 <= getattr(event, "seat", 0) < len(seats)
        assert len(getattr(event, "tokens", seats)) == len(seats)
    if view is not None:
        assert 0 <= view.turn < len(seats) == len(view.tokens)
        game = rebuild(mirror.roster, mirror.shared, mirror.key, [], 1, "era", 0).game
        held = [card for hand in game.hands for card in hand]
        assert sorted([*held, *game.draw_pile, *game.played]) == sorted(game.rules.deck)
        if game.winner is None:
            apply(game, cheapest_move(game))


def test_damage_anywhere_is_refused_or_harmless(overheard):
    key, snapshots = overheard
    rng, refused = random.Random(1), 0
    for snapshot in snapshots:
        use(*taken(key, snapshot))
    targets = [(snapshot, list(places(snapshot))) for snapshot in copy.deepcopy(snapshots)]
    for _ in range(2500):
        snapshot, its_places = rng.choice(targets)
        node, step = rng.choice(its_places)
        sound = node[step]
        alike = [each for each in ODDITIES if type(each) is type(node[step])]
        node[step] = rng.choice(alike if alike and rng.random() < 0.8 else ODDITIES)
        try:
            mirror, update = taken(key, snapshot)
        except codec.MalformedError:
            refused += 1
        else:
            use(mirror, update)
        node[step] = sound
    assert 500 < refused < 2400


def test_a_hosts_text_is_cleaned_again(overheard):
    key, snapshots = overheard
    snapshot = copy.deepcopy(snapshots[0])
    snapshot["shared"]["notices"] = [
        {"type": "chatted", "name": "\x1b[2JAnn", "text": "a\x07" * 999}
    ]
    assert taken(key, snapshot)[1].notices == (Chatted("Ann", "a" * 100),)


def test_a_hosts_rules_are_vetted(overheard):
    key, snapshots = overheard
    snapshot = copy.deepcopy(snapshots[0])
    snapshot["roster"]["rules"] |= {"hand_size": 40}
    with pytest.raises(codec.MalformedError, match="hand size"):
        taken(key, snapshot)


def test_a_game_keeps_its_seats(overheard):
    key, snapshots = overheard
    mirror, _ = taken(key, snapshots[-1])
    snapshot = copy.deepcopy(snapshots[-1])
    snapshot["roster"]["seats"][0]["key"] = "another"
    with pytest.raises(codec.MalformedError):
        mirror.take(codec.decode(json.dumps(snapshot), Reply), first=False)


def naming(ip, port=5000):
    return Roster("", "", None, seats=(Member("Bob", "bob", standby=Address(ip, port)),))


@pytest.mark.parametrize(
    ("host", "named", "dialled"),
    [
        ("192.0.2.1", naming("192.0.2.2"), True),
        ("127.0.0.1", naming("127.0.0.1"), True),
        ("192.0.2.1", naming("192.0.2.2", 22), False),
        ("192.0.2.1", naming("127.0.0.1"), False),
        ("192.0.2.1", naming("::ffff:127.0.0.1"), False),
        ("192.0.2.1", naming("0.0.0.0"), False),
        ("192.0.2.1", naming("169.254.1.1"), False),
        ("192.0.2.1", naming("224.0.0.1"), False),
        ("192.0.2.1", naming("example.org"), False),
        ("127.0.0.1", naming("192.0.2.2"), False),
    ],
)
def test_only_addresses_like_the_hosts_own_are_kept(host, named, dialled):
    assert bool(AddressBook().contacts(named, "me", host)) is dialled


def test_a_host_cannot_name_address_after_address():
    book = AddressBook()
    kept = [
        book.contacts(naming("127.0.0.1", port), "me", "127.0.0.1") for port in range(2000, 3000)
    ]
    assert sum(map(len, kept)) == 64


@pytest.mark.parametrize("kind", ["played", "drew"])
def test_a_card_from_another_deck_is_refused(overheard, kind):
    key, snapshots = overheard
    snapshot, event = next(
        (snapshot, event)
        for snapshot in copy.deepcopy(snapshots)
        for event in snapshot["events"]
        if event["type"] == kind
    )
    event.get("move", event)["card"] = "P"
    with pytest.raises(codec.MalformedError):
        taken(key, snapshot)
