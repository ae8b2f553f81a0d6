"""The protocol's page is enough to write a client from."""

import dataclasses
import json
import re
from pathlib import Path
from typing import get_args

import pytest

from tests.online.stage import staged
from voice99 import bots
from voice99.game import DECK, PRESETS, Rules
from voice99.game.events import Event
from voice99.game.rules import Effect
from voice99.online.wire.protocol import Hello, Opening, Reply, Request, Role, Snapshot
from voice99.table import codec
from voice99.table.room.state import Member, Removal, Roster
from voice99.table.room_messages import (
    ONLINE_TOKENS,
    Change,
    Notice,
    Reason,
    RoomRefusal,
    RoomRequest,
    SeatBot,
    Why,
)

PAGE = (Path(__file__).parents[2] / "docs/contributors/protocol.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)


def test_every_tag_and_word_on_the_wire_is_named():
    unions = (Opening, Reply, RoomRequest, Event, Notice)
    tags = [codec.tag(member) for union in unions for member in get_args(union)]
    words = [*tags, *Reason, *Role, *RoomRefusal, *Change, *Why, *bots.LEVELS]
    assert [word for word in words if not re.search(f'[`"]{word}[`"]', PAGE)] == []


def test_the_examples_are_valid():
    kinds = [Opening | Reply if "type" in json.loads(each) else Request for each in EXAMPLES]
    assert len({type(codec.decode(*pair)) for pair in zip(EXAMPLES, kinds, strict=True)}) == 6


def section(heading):
    return re.search(rf"^#+ {heading}\n(.*?)^#", PAGE, re.DOTALL | re.MULTILINE)[1]


def test_every_key_of_a_hello_a_snapshot_and_a_roster_is_named():
    keys = [*Hello.__struct_fields__, *Snapshot.__struct_fields__]
    keys += [*Roster._fields, *Member._fields, *Removal._fields]
    assert [key for key in keys if not re.search(f'[`"]{key}[`"]', PAGE)] == []


@pytest.mark.parametrize(("heading", "kind"), [("Rules", Rules), ("Effects", Effect)])
def test_every_field_is_given_with_its_default(heading, kind):
    rows = re.findall(r"^- `(\w+)` \((?:`(.*?)`|required)\)", section(heading), re.MULTILINE)
    usual = [("deck", json.dumps(DECK))] if kind is Rules else []  # too long for the page to list
    assert dict(rows + usual) == {
        field.name: "" if field.default is dataclasses.MISSING else json.dumps(field.default)
        for field in dataclasses.fields(kind)
    }


def test_the_presets_are_given_whole():
    blocks = re.findall(r"```rules\n(.*?)```", PAGE, re.DOTALL)
    assert [codec.decode(each, Rules) for each in blocks] == list(PRESETS.values())


def test_the_rooms_own_defaults_are_given():
    assert f"A room ignores `tokens`, and deals {ONLINE_TOKENS} to everyone" in PAGE
    assert f"the default is `{SeatBot().level}`" in PAGE


@staged
async def test_the_example_opens_a_room(stage):
    opening = next(each for each in EXAMPLES if "new_room" in each)
    assert (await stage.reply(await stage.worker(), opening))["roster"]["rules"]["name"] == "plain"
