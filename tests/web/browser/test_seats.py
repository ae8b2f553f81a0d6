"""Someone who comes back in a browser gets their own seat, or is told why not."""

import json
import time

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.playing.program import QUIET, VOICE99
from tests.web.browser.guest import SMALL_PHONE
from tests.web.browser.test_page import bobs_turn, every_card

REFUSES_TO_STORE = 'Object.defineProperty(window, "localStorage", { get() { throw Error(); } })'
# Playwright can't look into a page while it reloads, so the page reports on its banner's button.
REPORT_THE_WAY_ON = """() => setInterval(() => {
  const button = document.getElementById("give-up");
  button.focus();
  console.log(button.textContent);
}, 200)"""


def parts(link):
    """A link's site, and its code as it is said."""
    site, _, code = link.partition("#")
    return site, code.replace("-", " ")


def with_a_slip(code):
    first, second = code.split()
    return f"{first}{first[-1]} {second}"


def stored_tokens(player):
    stored = player.page.evaluate("({ ...localStorage })")
    return {key: json.loads(seat)["token"] for key, seat in stored.items() if ".seat." in key}


def packed(value):
    return json.dumps({"format": 1, "value": value})


def visit(player, link):
    player.page.goto("about:blank")
    player.page.goto(link)


def join_by_code(player, site, typed):
    visit(player, site)
    player.type("code", typed)


def people(host):
    return host.ask("players", "At the table")


def heir_of(host, program, name="Cy"):
    site, code = parts(host.link)
    heir = program("join", code, "--server", site, *QUIET, "--name", name)
    host.wait_for(f"{name} joined.")
    return heir


def test_every_spelling_of_the_code_finds_the_seat_and_keeps_a_removed_player_out(host, guest):
    ann = host()
    site, code = parts(ann.link)
    cy = guest(ann.link).join("Cy")
    tokens, slip = stored_tokens(cy), with_a_slip(code)
    slipped_link = f"{site}#{slip.replace(' ', '-')}"
    for typed in (slip, f" {slip.upper()}!", f"Link: {slipped_link}"):
        join_by_code(cy, site, typed)
        cy.hears("Connected again.")
    visit(cy, slipped_link)
    cy.hears("Connected again.")
    assert (people(ann), stored_tokens(cy)) == ("At the table: you and Cy.", tokens)

    ann.send("remove Cy")
    cy.hears("The leader has removed you")
    join_by_code(cy, site, slip)
    cy.hears("The leader has removed you")
    assert people(ann) == "At the table: you."


def test_a_seat_and_settings_that_the_release_stored_still_open(host, guest):
    ann = host()
    cy = guest(ann.link).join("Cy")
    ((key, token),) = stored_tokens(cy).items()
    room_id = json.loads(cy.page.evaluate("(key) => localStorage[key]", key))["whereabouts"][
        "room_id"
    ]
    place = {"room_id": room_id, "bookmark": {"era": "", "version": 1}, "claim": None}
    whereabouts = {"place": packed(place), "room_id": room_id, "heirs": []}
    seat = {"token": token, "code": parts(ann.link)[1], "whereabouts": whereabouts}
    volumes = {"rate": 1.13, "speech_volume": 0.9, "sound_volume": 0.6}
    preferences = {"settings": packed({"name": "Cy", "rate": 215}), **volumes}
    stored = {
        key: {**seat, "log": ["An old line."], "savedAt": time.time() * 1000},
        "voice99.1.seat.long-ago": {"savedAt": 1},
        "voice99.1.player": {"name": "Cy", "speaks": False, "preferences": preferences},
    }
    visit(cy, parts(ann.link)[0])
    for name, value in stored.items():
        cy.page.evaluate("([name, json]) => (localStorage[name] = json)", [name, json.dumps(value)])
    visit(cy, ann.link)
    cy.hears("Connected again.")
    cy.type("command", "faster"), cy.hears("Rate 240.")
    assert (people(ann), stored_tokens(cy)) == ("At the table: you and Cy.", {key: token})
    expect(cy["log"]).to_contain_text("An old line.")


def test_a_second_tap_on_join_takes_no_second_seat(host, guest, slow_line):
    ann = host()
    line = slow_line(ann.link)
    cy = guest(line.link)
    cy.type("name", "Cy", submit=False)
    line.freeze()
    cy.press("Join the room"), cy.press("Join the room")
    cy.type("name", "")
    line.mend()
    cy.hears("At the table: Ann and you.")
    assert people(ann) == "At the table: you and Cy."


def test_a_reload_before_the_first_answer_and_a_second_tab_take_no_second_seat(host, guest):
    def hear_nothing(socket):
        room = socket.connect_to_server()
        room.on_message(lambda message: '"news"' in message or socket.send(message))

    ann = host()
    cy = guest(ann.link)
    deaf = cy.page.context.new_page()
    deaf.route_web_socket("ws://127.0.0.1:*/", hear_nothing)
    deaf.goto(ann.link)
    deaf.fill("#name", "Cy")
    deaf.press("#name", "Enter")
    expect(deaf.locator("#trouble")).to_contain_text("Taking your seat.")
    ann.wait_for("Cy joined.")
    deaf.reload()
    expect(deaf.locator("#trouble")).to_contain_text("Taking your seat.")
    cy.join("Cy")
    expect(deaf.locator("#trouble")).to_contain_text("Your seat is now in another window.")
    assert deaf.url == ann.link
    assert people(ann) == "At the table: you and Cy."


def test_two_taps_start_one_room_and_take_one_seat_at_a_listed_table(server, guest, slow_line):
    line = slow_line(server)
    ann = guest(line.link)
    expect(ann["no-tables"]).to_have_text("No table is open just now.")
    ann.type("name", "Ann", submit=False)
    known = len(ann.urls)
    line.freeze()
    ann.press("Start a new room"), ann.press("Start a new room")
    line.mend()
    ann.press("Open the room"), ann.hears("The room is open")
    assert sum(url.startswith("ws") for url in ann.urls[known:]) == 1

    bob = guest(line.link)
    bob.type("name", "Bob", submit=False)
    expect(bob["tables"]).to_contain_text("Ann's table")
    line.freeze()
    bob.press("Ann's table"), bob.press("Ann's table")
    line.mend()
    bob.hears("At the table: Ann and you.")


@pytest.mark.parametrize("may_store", [True, False])
def test_whoever_stops_trying_can_go_back_to_their_seat(host, guest, slow_line, may_store):
    ann = host(every_card(5))
    line = slow_line(ann.link)
    bob = guest(line.link)
    if not may_store:
        bob.page.add_init_script(REFUSES_TO_STORE)
        bob.page.reload()
    bob.join("Bob")
    bobs_turn(ann, bob)
    hand = bob.hand
    known = len(bob.urls)
    line.cut()
    bob.press("Stop trying")
    bob.hears('To go back to your seat, choose "Join the room".')
    sockets = [url for url in bob.urls[known:] if url.startswith("ws")]
    assert len(sockets) == 1  # Firefox holds a websocket back for longer after each that fails
    line.mend()
    bob.press("Join the room")
    bob.hears("Your turn")
    assert bob.hand == hand


def test_a_pasted_link_leads_to_its_own_host(host, server, guest):
    ann = host()
    bob = guest(server)
    bob.type("name", "Bob", submit=False)
    bob.type("code", ann.link.removeprefix("http://"))
    expect(bob.page).to_have_url(ann.link)
    bob.join("Bob")


def test_a_takeover_is_told_and_the_log_and_what_was_typed_come_along(host, guest, program):
    ann = host(f"learning = true\n{every_card(7)}")
    bob = guest(ann.link).join("Bob")
    cy = heir_of(ann, program)
    bobs_turn(ann, bob)
    for _ in range(12):  # more than fits in one message
        bob.type("command", "all commands")
        expect(bob["command"]).to_be_empty()
    bob.type("command", "room code"), bob.hears("Room code")
    bob.press(bob.cards.first)
    typed = {"number": "1", "command": "what is the", "message": "is Ann still"}
    for id_, text in typed.items():
        bob.type(id_, text, submit=False)
    ann.process.kill()
    expect(bob.page).to_have_url(cy.wait_for("Link: ").removeprefix("Link: "))
    bob.hears("Cy is hosting now.")
    expect(bob["log"]).to_contain_text("Room code")
    expect(bob["message"]).to_be_focused()
    bob.press(bob.cards.first)
    expect(bob["number"]).to_be_visible()
    assert {id_: bob[id_].input_value() for id_ in typed} == typed


def test_a_page_reloaded_at_a_frozen_host_follows_the_room(host, guest, program, slow_line):
    ann = host(every_card(5))
    line = slow_line(ann.link)
    bob = guest(line.link).join("Bob")
    cy = heir_of(ann, program)
    bobs_turn(ann, bob)
    hand = bob.hand
    bob.page.evaluate(REPORT_THE_WAY_ON)
    line.freeze()
    with pytest.raises(PlaywrightTimeout):
        bob.page.reload(timeout=1000)
    ann.process.kill()  # only Cy can tell, since Bob's line stays frozen
    with bob.page.expect_console_message(lambda message: message.text == "Go to the new host"):
        pass
    time.sleep(1)  # a button that has only just changed takes no press
    bob.page.keyboard.press("Enter")
    bob.page.wait_for_url(cy.wait_for("Link: ").removeprefix("Link: "))
    bob.hears("Your turn")
    assert bob.hand == hand


def test_a_page_that_slept_through_a_takeover_is_told_of_its_new_hand(
    host, guest, program, monkeypatch
):
    ann = host(every_card(5))
    bob = guest(ann.link).join("Bob")
    monkeypatch.setattr("tests.playing.program.VOICE99", VOICE99)  # it plays for those who are away
    cy = heir_of(ann, program)
    bobs_turn(ann, bob)
    bob.page.goto("about:blank")  # as when a phone drops a page that is out of sight
    cy.wait_for("Bob lost connection.")
    ann.process.kill()
    new_link = cy.wait_for("Link: ").removeprefix("Link: ")
    cy.wait_for("Your turn")
    bob.page.go_back()
    expect(bob.page).to_have_url(new_link)
    bob.hears("Cy is hosting now."), bob.hears("Your cards changed while you were away.")


def test_a_page_that_slept_through_the_start_is_told_that_it_watches(host, guest, slow_line):
    ann = host()
    line = slow_line(ann.link)
    bob = guest(line.link).join("Bob")
    line.cut()
    ann.wait_for("Bob lost connection.")
    ann.ask("add a bot", "a bot."), ann.ask("start", "Your turn"), ann.ask("chat hello", "Sent")
    line.mend()
    bob.hears("so you are watching")
    expect(bob["log"]).to_contain_text("Ann says: hello")


def test_someone_whose_token_is_gone_asks_a_leader_who_is_in_a_browser(server, guest, slow_line):
    ann = guest(server).join("Ann", "Start a new room")
    line = slow_line(ann.page.url)
    old = guest(line.link).join("Bob")
    ann.hears("Bob joined."), ann.press("Start"), old.hears("Your hand")
    hand = old.hand
    line.cut()
    ann.hears("Bob lost connection.")

    bob = guest(slow_line(ann.page.url).link, **SMALL_PHONE).join("Bob")
    bob.hears("your seat?"), bob.press("Yes")
    ann.hears("Bob's seat"), ann.press(ann["options"].get_by_role("button", name="No"))
    bob.press("Ask for Bob's seat")
    ann.hears("Bob's seat"), ann.press("Yes")
    bob.hears("Your hand")
    bob.page.reload()
    bob.hears("Connected again.")
    assert bob.hand == hand
    line.mend()
    old.hears("the leader gave your seat to someone")
    assert stored_tokens(old) == {}
