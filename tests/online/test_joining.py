"""Hosting and joining as a player does, with every way in which it can fail."""

import asyncio
import contextlib
import json
import shutil
import ssl
import stat
import subprocess
import sys
from http import HTTPStatus

import ifaddr
import pytest
from websockets.asyncio.server import serve

from tests.online.people import in_step, play_to_the_end, until
from tests.online.puppet import PATIENT
from tests.online.stage import LOOPBACK, free_port, hello, staged
from voice99.errors import UserError
from voice99.game import PRESETS
from voice99.language import vocabulary
from voice99.language.commands import Talking
from voice99.language.grammar import parse
from voice99.language.grammar.sentence import known_words
from voice99.language.phrasing import rooms
from voice99.online import client
from voice99.online.wire import addresses, discovery
from voice99.table import room_codes
from voice99.table.room_messages import Change, Leave, RemovePlayer, Start

SOME_CODE = "lemon tiger piano"


@pytest.fixture(autouse=True)
def no_multicast(monkeypatch):
    def forbidden(_):
        pytest.fail("mDNS was used on loopback, or with --server")

    monkeypatch.setattr(discovery, "AsyncZeroconf", forbidden)


def port_of(server):
    return server.sockets[0].getsockname()[1]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
@pytest.mark.parametrize("on_a_server", [False, True], ids=["hosted", "served"])
@staged
async def test_a_whole_game(stage, rules, on_a_server):
    where = {"server": await stage.worker()} if on_a_server else {}
    ann = await stage.host(rules=rules, **where)
    code = ann.code.upper().replace(" ", "-")
    bob = await stage.join("Bob", code, f"ws://{ann.address}/")
    await ann.ask(Start())
    late = await stage.join("Cy", code, ann.address)
    await play_to_the_end([ann, bob, late])
    assert ann.plays() == bob.plays() == late.plays()
    assert (late.room.seat, late.view.hand, bob.room.rules) == (None, (), rules)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"port": 70_000}, "no port 70000"),
        ({"bind": "my computer"}, "can't listen"),
        ({"turn_seconds": 0}, "from 1 to 3600"),
        ({"server": "127.0.0.1:1", "port": 5}, "no --bind or --port"),
        ({"server": "ftp://127.0.0.1"}, "not a server's address"),
    ],
)
@staged
async def test_bad_options_get_a_sentence(stage, options, cause):
    with pytest.raises(UserError, match=cause):
        await stage.host(**options)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" example.org ", "ws://example.org:9999"),
        ("[::1]:80", "ws://[::1]:80"),
        ("HTTPS://example.org/game", "wss://example.org/game"),
        *[(bad, None) for bad in ("", ":9", "a:b", "a:0", "a:99999", "a b", "[::1", "a..b", "u@a")],
    ],
)
def test_addresses_as_people_type_them(typed, url):
    if url is None:
        with pytest.raises(UserError):
            addresses.server_url(typed)
    else:
        assert addresses.server_url(typed) == url


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("http://192.0.2.7:9999/#lemon-tiger", "http://192.0.2.7:9999/"),
        (" Link: <HTTPS://example.org/99/#Lemon-Tiger>. ", "HTTPS://example.org/99/"),
        ("http://[::1]:80/#lemon-tiger/00ff", "http://[::1]:80/"),
        ("192.0.2.7:9999/%23lemon-tiger", "192.0.2.7:9999/"),
    ],
)
def test_a_link_as_people_paste_it(pasted, address):
    assert room_codes.read_link(pasted) == (address, "lemon tiger")
    assert client.checked_code(pasted) == "lemon tiger"


@staged
async def test_a_link_serves_as_both_code_and_address(stage):
    ann = await stage.host()
    bob = await stage.join("Bob", rooms.link(ann.address, ann.code), None)
    assert [seat.name for seat in bob.room.seats] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("default_route", "first"),
    [("172.16.0.9", "172.16.0.9"), (None, "10.0.0.5"), ("10.8.0.2", "10.0.0.5")],
    ids=["the default route", "no route", "a VPN"],
)
def test_the_link_names_the_adapter_that_phones_can_reach(monkeypatch, default_route, first):
    names = {
        "192.168.56.1": "VirtualBox Host-Only Ethernet Adapter",
        "169.254.3.4": "Bluetooth Device (Personal Area Network)",
        "10.8.0.2": "WireGuard Tunnel",
        "10.0.0.5": "Intel(R) Wi-Fi 6 AX201 160MHz",
        "172.16.0.9": "Hyper-V Virtual Ethernet Adapter",
    }
    adapters = [ifaddr.Adapter(ip, name, [ifaddr.IP(ip, 24, name)]) for ip, name in names.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_default_routes_ip", lambda: default_route)
    assert addresses.reachable_ips(addresses.EVERY_INTERFACE)[0] == first


@staged
async def test_each_failure_to_get_in_is_named(stage):
    ann, *_ = await stage.friends("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    code, address = ann.code, ann.address
    other_code = " ".join(reversed(code.split()))
    for attempt, cause in [
        (stage.host(port=int(address.split(":")[1])), "is in use"),
        (stage.host(server=address), "not a server"),
        (stage.join("Gus", code, address), "room is full"),
        (stage.join("Gus", other_code, address), "no room with that code"),
        (stage.join("Gus", "lemon xyzzy piano", address), "the word xyzzy"),
        (stage.join("Gus", "lemon", address), "three words"),
        (stage.join("Gus", code, f"{LOOPBACK}:{free_port()}"), "nothing is listening"),
        (stage.join("Gus", code, f"wss://{address}"), "can't reach"),
    ]:
        with pytest.raises(UserError, match=cause):
            await attempt


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ('{"type":"goodbye","reason":"other version","protocol":3}', "newer version"),
        ('{"type":"goodbye","reason":"other version","protocol":1}', "older version"),
        ("hello?", "does not understand"),
        (None, "did not answer"),
    ],
)
@staged
async def test_a_stranger_at_the_address_gets_a_sentence_and_not_a_hang(stage, reply, cause):
    async def stranger(connection):
        await connection.recv()
        await (connection.send(reply) if reply else connection.wait_closed())

    timings = PATIENT if reply else PATIENT._replace(opening=1)
    async with serve(stranger, LOOPBACK, 0) as server:
        with pytest.raises(UserError, match=cause if reply else "answer"):
            await stage.join("Bob", SOME_CODE, f"{LOOPBACK}:{port_of(server)}", timings=timings)


@staged
async def test_a_redirect_is_not_followed(stage):
    ann = await stage.host()

    def redirect(connection, _):
        response = connection.respond(HTTPStatus.FOUND, "")
        response.headers["Location"] = f"ws://{ann.address}"
        return response

    async with serve(None, LOOPBACK, 0, process_request=redirect) as server:
        with pytest.raises(UserError, match="not a Ninety-Nine room"):
            await stage.join("Bob", ann.code, f"{LOOPBACK}:{port_of(server)}")


@pytest.mark.skipif(shutil.which("openssl") is None, reason="needs openssl to make a certificate")
@staged
async def test_tls_at_a_proxy(stage, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", f"subjectAltName=IP:{LOOPBACK}", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    worker = await stage.worker()

    async def pump(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)

    async def proxy(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(*worker.split(":"))
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    server = await asyncio.start_server(proxy, LOOPBACK, 0, ssl=context)
    stage.stack.callback(server.close)
    url = f"wss://{LOOPBACK}:{port_of(server)}"
    with pytest.raises(UserError, match="certificate is not trusted"):
        await stage.host(server=url)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    ann, bob = await stage.friends("Ann", "Bob", server=url)
    await ann.ask(Start())
    await play_to_the_end([ann, bob])


@staged
async def test_a_restart_gets_the_seat_back_and_a_namesake_does_not(stage, home):
    ann, bob = await stage.friends("Ann", "Bob")
    code, address = ann.code, ann.address
    await ann.ask(Start())
    await in_step([ann, bob])
    namesake = await stage.join("Bob", code, address)
    assert (namesake.room.seat, namesake.room.name) == (None, "Bob the second")
    await bob.link.close()
    assert (await stage.join("Cy", code, address)).room.seat is None
    again = await stage.join("bob", code, server=None)
    assert (again.room.seat, again.view.hand, again.room.name) == (1, bob.view.hand, "Bob")
    assert again.room.recap is not None
    files = list((home / "seats").glob("*.json"))
    if sys.platform != "win32":
        assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    await again.ask(Leave())
    await until(lambda: len(list((home / "seats").glob("*.json"))) == len(files) - 1)
    assert again.ending == "You have left the room."


@staged
async def test_a_removed_player_cannot_simply_join_again(stage):
    ann, bob = await stage.friends("Ann", "Bob")
    await ann.ask(RemovePlayer("Bob"))
    await until(lambda: bob.ending)
    await bob.link.close()
    with pytest.raises(UserError, match="removed you"):
        await stage.join("Bob", ann.code, ann.address)


@staged
async def test_a_second_connection_on_one_token_replaces_the_first(stage, home):
    ann, bob = await stage.friends("Ann", "Bob")
    await ann.ask(Start())
    seats = [json.loads(file.read_text())["value"] for file in (home / "seats").glob("*.json")]
    token = next(seat["token"] for seat in seats if seat["name"] == "Bob")
    wrong = await stage.reply(ann.address, hello(code=ann.code, name="Bob"))
    assert (wrong["own"]["hand"], bob.ending) == ([], None)
    right = await stage.reply(ann.address, hello(code=ann.code, token=token))
    assert "another window" in await until(lambda: bob.ending)
    assert right["own"]["hand"] == list(bob.view.hand)
    assert not ann.changes(Change.AWAY)


@pytest.mark.parametrize(
    "damage", [b"", b"\xff", b'{"format":2}', b'{"format":1,"value":[]}', None]
)
@staged
async def test_a_damaged_or_unwritable_seat_folder_stops_nobody(stage, home, damage):
    (home / "seats").mkdir(parents=True)
    if damage is None:
        (home / "seats").rmdir()
        (home / "seats").write_text("a file where the folder belongs")
    else:
        (home / "seats" / "old.json").write_bytes(damage)
    assert [person.room.seat for person in await stage.friends("Ann", "Bob")] == [0, 1]


def test_no_code_word_means_anything_else_and_every_short_code_can_be_heard():
    assert not set(room_codes.WORDS) & set(known_words())
    assert all(parse(word, spoken=True).command == Talking() for word in room_codes.WORDS)
    assert set(room_codes.WORDS) <= set(vocabulary.words())
    assert {f"join {code}" for code in room_codes.short_codes()} <= set(vocabulary.sentences())


def test_codes_survive_spelling_slips():
    assert room_codes.corrected("Rain bow, TIGRE-harbour.") == "rainbow tiger harbor"
    assert all(room_codes.corrected(word) == word for word in room_codes.WORDS)
    assert len(set(room_codes.WORDS)) == len(room_codes.WORDS)


def test_a_code_from_the_last_release_is_still_a_code():
    assert client.checked_code("Ladder walrus badgr") == "ladder walrus badger"
