import contextlib
import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice99.game import PRESETS, Card, Move, Rules, State, View, moves_of, view_of
from voice99.game.events import Event, Won
from voice99.table import codec, solo
from voice99.table.codec import MalformedError, NewerFormatError
from voice99.table.messages import PlayCard, Seat, Update


def played_table(rules, plays=30):
    table = solo.open_table(solo.Setup(rules, ("careful", "random"), 9), 2**127 + 1, "id")
    for _ in range(plays):
        game = table.game
        request = solo.LetBotPlay(game.turn_id)
        if game.turn in table.people:
            request = PlayCard(game.turn_id, moves_of(rules, game.hands[0])[0])
        table = solo.handle(table, request)
    return table


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
def test_values_come_back_as_they_were(rules):
    table = played_table(rules)
    for value, kind in [
        (table, solo.SoloTable),
        (table.game, State),
        (view_of(table.game, None), View),
        (Update(table.seats, view_of(table.game, 0), table.history), Update),
        (table.history, tuple[Event, ...]),
        (rules, Rules),
    ]:
        back = codec.decode(codec.encode(value, kind), kind)
        assert back == value
        assert repr(back) == repr(value)
    assert type(codec.decode(codec.encode(table.game), State).draw_pile[0]) is Card


def test_fields_have_names_and_choices_have_tags():
    assert codec.encode(PlayCard(3, Move(Card("AS"), 11))) == (
        b'{"turn_id":3,"move":{"card":"AS","choice":11}}'
    )
    assert codec.encode(Won(1), Event) == b'{"type":"won","seat":1}'
    assert codec.pack(Won(1)) == b'{"format":1,"value":{"seat":1}}'


def test_the_events_tags_are_part_of_the_format():
    tags = {codec.tag(event) for event in get_args(Event)}
    assert tags >= {"round_began", "dealt", "played", "drew", "stuck", "forfeited", "won"}


def test_unknown_keys_are_ignored_and_missing_ones_take_their_defaults():
    assert codec.decode('{"name": "Ada", "hat": [1]}', Seat) == Seat("Ada")


def test_an_unknown_type_is_none_where_none_is_allowed():
    data = '[{"type": "danced"}, {"type": "won", "seat": 1}]'
    assert codec.decode(data, tuple[Event | None, ...]) == (None, Won(1))


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"", Seat),
        (b"\xff", Seat),
        (b'{"name": "\xff"}', Seat),
        (b"[" * 100_000, Seat),
        ("{}", Seat),
        ('["name"]', Seat),
        ('{"name": 5}', Seat),
        ('{"name": "\\ud800"}', Seat),
        ('{"name": "Ada", "present": 1}', Seat),
        ('{"name": "Ada", "bot": 1}', Seat),
        ('{"seat": true}', Won),
        ('{"seat": "1"}', Won),
        ('{"seat": 1.0}', Won),
        ('{"seat": ' + "9" * 9000 + "}", Won),
        ('{"type": "danced", "seat": 1}', Event),
        ('{"type": [], "seat": 1}', Event),
        ("null", Event),
        ('["AS", 11]', Move),
        ('{"card": "1Z"}', Move),
        ('{"card": ["A", "S"]}', Move),
        ('"AS"', tuple[str, ...]),
        ("[]", solo.Sums),
        ("NaN", float),
        ('{"name": "x", "effects": [], "tokens": 1}', Rules),
    ],
    ids=lambda value: str(value)[:30],
)
def test_anything_malformed_raises_the_one_exception(data, kind):
    with pytest.raises(MalformedError):
        codec.decode(data, kind)


def test_a_newer_format_is_told_from_damage():
    with pytest.raises(NewerFormatError):
        codec.unpack('{"format": 2, "other": 1}', Seat)
    with pytest.raises(MalformedError, match="no format"):
        codec.unpack('{"name": "Ada"}', Seat)


SAVED = codec.encode(played_table(PRESETS["milestones"], plays=4))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.data())
def test_damage_anywhere_raises_nothing_else(data):
    node = root = json.loads(SAVED)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 3))):
            break
        node = node[key]
    node[key] = data.draw(JSON)
    with contextlib.suppress(MalformedError):
        table = codec.decode(json.dumps(root), solo.SoloTable)
        assert codec.decode(codec.encode(table), solo.SoloTable) == table
