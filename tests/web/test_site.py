"""What a room's port gives to a browser, and what it refuses."""

import asyncio
import http.client
import json
import re
from pathlib import Path

import pytest
from websockets import InvalidStatus

import voice99.web
from tests.online.people import until
from tests.online.stage import hello, staged
from tests.web.pages import Page, ask, dial
from voice99.console.board import PlayerRow
from voice99.table import codec
from voice99.web import messages, site
from voice99.web.site import FOLLOW, PAGE

FOLDER = Path(voice99.web.__file__).parent / "page"


async def get(address, path):
    def fetch():
        connection = http.client.HTTPConnection(address)
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read()

    return await asyncio.to_thread(fetch)


@staged
async def test_only_the_pages_own_files_are_served(stage):
    address = await stage.worker()
    status, headers, body = await get(address, "/?from=a-friend")
    assert (status, b'data-host="server"' in body) == (200, True)
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none';")
    assert not re.search(r"unsafe|\*|ws:|http", policy)
    assert (await get(address, "/sounds/turn.wav"))[2].startswith(b"RIFF")
    others = "/../site.py /%2e%2e/site.py /sounds/make.py /messages.d.ts /page/main.js //main.js"
    assert {(await get(address, path))[0] for path in others.split()} == {404}


def test_the_first_load_is_small_and_all_from_here():
    served = [file for file in FOLDER.iterdir() if file.suffix not in (".ts", ".svg")]
    assert sum(file.stat().st_size for file in served) < 100_000
    assert [file for file in served if re.search(rb"https?://|innerHTML", file.read_bytes())] == []


def test_the_pages_types_are_the_servers():
    text = (FOLDER / "messages.d.ts").read_text(encoding="utf-8")
    bodies = dict(re.findall(r"interface (\w+) \{(.*?)\}", text, re.DOTALL))
    kinds = {
        name: kind.__struct_fields__
        for name, kind in vars(messages).items()
        if hasattr(kind, "__struct_fields__") and name != "Struct"
    }
    kinds["PlayerRow"] = PlayerRow.__struct_fields__
    assert set(bodies) == set(kinds)
    for name, body in bodies.items():
        fields = dict(re.findall(r"(\w+)\??: (.*);", body))
        if tag := fields.pop("type", None):
            assert tag == f'"{codec.tag(getattr(messages, name))}"'
        assert set(fields) == set(kinds[name])


@staged
async def test_another_sites_page_is_refused_and_a_program_is_not(stage):
    address = await stage.worker()
    for origin in ("http://cards.example", "null", f"http://{address}.example", "http://["):
        for subprotocol in (PAGE, FOLLOW):
            with pytest.raises(InvalidStatus, match="403"):
                await dial(stage, address, None, subprotocol, origin)
    reply = await stage.reply(address, hello(code="lemon tiger"), origin="http://cards.example")
    assert reply["reason"] == "no such room"


@staged
async def test_a_page_counts_towards_the_limits_even_before_it_speaks(stage):
    address = await stage.worker(connections_per_address=2, guesses_per_minute=1)
    ann = await Page(stage, "Ann").open(address)
    assert "two or three words" in (await Page(stage, "Bob", "").open(address)).ended["sentence"]
    for sentence in ("no room with that code", "Too many tries"):
        page = await Page(stage, "Bob", "lemon tiger").open(address)
        assert sentence in page.ended["sentence"]
        await page.reading
    await (await (await dial(stage, address, None)).ping())
    assert "too busy" in (await ask(stage, address, None))["sentence"]
    assert ann.ended is None


@pytest.mark.parametrize(
    "opening", [{"type": "nonsense"}, {"type": "take_seat", "token": "1"}, [1]]
)
@staged
async def test_a_malformed_opening_is_told_so(stage, opening):
    assert "Reload the page" in (await ask(stage, await stage.worker(), opening))["sentence"]


@staged
async def test_a_page_left_open_from_version_1_is_told_to_reload(stage):
    address = await stage.worker()
    line = await dial(stage, address, None)
    await line.send('{"type": "sit", "token": "", "run": "", "site": ""}')
    ended = json.loads(await line.recv())
    assert (ended["then"], "you have to reload it" in ended["sentence"]) == ("stop", True)


@staged
async def test_a_table_is_listed_only_while_it_is_open(stage):
    async def listed():
        return (await ask(stage, address, {"type": "browse"}))["tables"]

    address = await stage.worker()
    ann = await Page(stage, "Ann").open(address)
    assert await listed() == {}
    await ann.say("open the room", "The room is open")
    about = "Ann's table, milestones, 1 player, waiting"
    assert await listed() == {ann.table["code"]: about}
    await ann.say("list tables", about)
    await ann.say("hide the room", "The room is hidden")
    assert await listed() == {}


@staged
async def test_a_seat_is_handed_over_once_and_only_by_the_rooms_host(stage):
    ann, cy = await stage.friends("Ann", "Cy")
    bob = await Page(stage, "Bob", ann.code).open(ann.address)
    (heir,) = [url.removeprefix("ws://") for url in bob.whereabouts["heirs"]]
    room_id, old = bob.whereabouts["room_id"], f"http://{ann.address}"
    deposit = {"type": "deposit", "room_id": room_id, "ticket": "once", "parcel": "the seat"}
    follow = {"subprotocol": FOLLOW, "origin": old}
    assert await ask(stage, heir, deposit, **follow) is None
    assert (await ask(stage, heir, {**bob.sit, "site": ""}, **follow))["type"] == "ended"

    await ann.link.close()
    while not await ask(stage, heir, deposit, **follow):
        await asyncio.sleep(0.02)
    assert await ask(stage, heir, {**deposit, "room_id": "another"}, **follow) is None
    collect = {"type": "collect", "ticket": "once"}
    assert (await ask(stage, heir, collect))["parcel"] == "the seat"
    assert (await ask(stage, heir, collect))["type"] == "ended"
    assert cy.address != heir  # the new host is still waiting for the page
    await bob.open(heir)
    await until(lambda: cy.address == heir and cy.room.leaving_strands_pages)
    assert not any(update.leaving_strands_pages for update in ann.updates)


def test_parcels_are_few_and_do_not_keep(monkeypatch):
    kept = site.Parcels()
    for ticket in range(100):
        kept.keep(str(ticket), "seat")
    assert (kept.hand_over("0"), kept.hand_over("99")) == (None, "seat")
    monkeypatch.setattr(site, "_KEPT_SECONDS", -1)
    kept.keep("late", "seat")
    assert kept.hand_over("late") is None
