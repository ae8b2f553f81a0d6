import random

from tests.game.positions import TWO_PACKS, wild_tables
from tests.table.test_room import POLICY, Table
from voice99.game import PRESETS, view_of
from voice99.online.client.mirror import RoomMirror
from voice99.online.server.snapshots import Snapshots
from voice99.online.server.store import RoomNews
from voice99.online.wire.protocol import Reply
from voice99.table import codec
from voice99.table.room.state import HeldHand, Submit
from voice99.table.room.takeover import public_game, rebuild
from voice99.table.room_messages import Change, Changed, PlayForMe

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def taken_over(table, host, awaited, secret=1):
    room = table.room
    shared = codec.decode(Snapshots(room, (), 0).snapshot(host, None), Reply).shared
    until = table.now + POLICY.gathering
    table.room = rebuild(room.roster, shared, host, awaited, secret, "next", until)
    return room


def claim(room, seat):
    return HeldHand(room.roster.game_id, room.game.round, room.game.hands[seat])


def whole_deck(game):
    held = [card for hand in game.hands for card in hand]
    return sorted([*held, *game.draw_pile, *game.played]) == sorted(game.rules.deck)


def test_any_position_is_rebuilt_with_the_survivors_hands():
    rng = random.Random(1)
    for secret in range(200):
        names = NAMES[: rng.randint(2, 6)]
        table = Table(*names, rules=rng.choice([*PRESETS.values(), TWO_PACKS])).started()
        for _ in range(rng.randrange(30)):
            table.ask(names[table.room.game.turn], table.any_play())
        survivors = rng.sample(names, rng.randint(1, len(names)))
        old = taken_over(table, survivors[0], survivors[1:], secret)
        for name in survivors:
            table.arrive(name, claim=claim(old, names.index(name)))
        game = table.room.game
        assert whole_deck(game)
        assert public_game(game) == public_game(old.game)
        assert all(game.hands[at] == old.game.hands[at] for at in map(names.index, survivors))
        assert table.room.gathering is None


def test_nothing_is_played_until_the_survivors_are_back_or_the_wait_is_over():
    table = Table("Ann", "Bob", "Cy", turn_seconds=5).started()
    table.now = 4
    old = taken_over(table, "Ann", ["Bob"])
    table.arrive("Ann", claim=claim(old, 0))
    assert table.do(Submit("Ann", "Ann/", 9, table.any_play())) is None
    assert table.wait().notices == (
        Changed("Ann", Change.HOSTS),
        Changed("Bob", Change.AWAY),
        Changed("Cy", Change.AWAY),
    )
    assert table.room.due == 4 + POLICY.gathering + 5


def test_a_claim_never_takes_a_card_that_someone_has_seen():
    table = Table("Ann", "Bob", "Cy").started()
    table.ask("Ann", table.any_play())
    old = taken_over(table, "Ann", ["Bob"])
    anns, played = old.game.hands[0], old.game.played[0]
    table.arrive("Ann", claim=claim(old, 0))
    kept = old.game.hands[1][0]
    greedy = (played, *anns, kept, kept)
    table.arrive("Bob", claim=HeldHand(old.roster.game_id, old.game.round, greedy))
    game = table.room.game
    assert whole_deck(game)
    assert (game.hands[0], game.hands[1][0], len(game.hands[1])) == (anns, kept, 3)
    table.arrive("Bob", claim=HeldHand(old.roster.game_id, old.game.round, game.draw_pile[:3]))
    assert table.room.game == game


def guests_view(table, name):
    """What a guest's program makes of the room's last change, once it has vetted it."""
    room = table.room
    news = RoomNews(room.version - 1, room.version, room.roster.game_id, table.last.events, ())
    room = room._replace(roster=room.roster._replace(code="lemon tiger"))
    snapshot = codec.decode(Snapshots(room, [news], table.now).snapshot(name, None), Reply)
    return RoomMirror(name).take(snapshot, first=True)[0].view


def test_under_wild_rules_a_guest_sees_the_game_and_can_take_it_over():
    carried = set()
    for secret, (rules, players) in enumerate(wild_tables(14, seed=4)):
        names = NAMES[:players]
        table = Table(*names, rules=rules).started()
        for turn in range(40):
            game = table.room.game
            if turn % 13 == 0:
                assert guests_view(table, "Bob") == view_of(game, 1)
                old = taken_over(table, "Ann", names[1:], secret)
                for seat, name in enumerate(names):
                    table.arrive(name, claim=claim(old, seat))
                new = table.room.game
                assert whole_deck(new)
                assert new._replace(seed=game.seed, draw_pile=game.draw_pile) == game
                carried |= {fact for fact in ("plays_twice", "recycled") if getattr(game, fact)}
            if game.winner is not None:
                break
            assert table.ask(names[game.turn], PlayForMe(game.turn_id)) is None
    assert carried == {"plays_twice", "recycled"}
