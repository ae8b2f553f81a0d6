"""What is typed in a browser stays in its field until the game has taken it, and is sent once."""

import signal

import pytest
from playwright.sync_api import expect

from tests.web.browser.guest import SMALL_PHONE


@pytest.fixture
def room(host, guest, slow_line):
    ann = host()
    line = slow_line(ann.link)
    return ann, line, guest(line.link, **SMALL_PHONE).join("Bob")


def heard_from_bob(ann):
    ann.ask("players", "At the table")
    return [line.removeprefix("Bob says: ") for line in ann.lines if line.startswith("Bob says")]


def test_a_message_that_is_refused_stays_in_its_field(room):
    _, line, bob = room
    long = "so " * 70
    for id_, text in (("message", long), ("command", f"chat {long}")):
        bob.type(id_, text)
        bob.hears("at most 200 characters")
        expect(bob[id_]).to_have_value(text)
        bob[id_].clear()

    line.freeze()
    for number in range(6):
        bob.type("message", f" hello {number}")
    line.mend()
    bob.hears("Wait a moment"), bob.hears("It is still in its field.")
    expect(bob["message"]).to_have_value(" hello 5")

    line.cut()
    expect(bob["trouble"]).to_be_visible()
    bob.press("Send")
    bob.hears("Not connected")
    expect(bob["message"]).to_have_value(" hello 5")


def test_lines_that_never_arrived_can_be_sent_again(room):
    ann, line, bob = room
    line.freeze()
    bob.type("message", "hello"), bob.type("command", "ready")
    line.cut(), line.mend()
    bob.hears("it is still in its field")
    bob.press("Go"), bob.hears("knows that you are ready")
    bob.page.reload()
    bob.hears("Connected again.")
    bob.press("Send"), bob.hears("Sent: hello")
    expect(bob["command"]).to_be_empty(), expect(bob["message"]).to_be_empty()
    assert heard_from_bob(ann) == ["hello"]


def test_a_message_to_a_frozen_host_stays_until_it_arrives_and_arrives_once(room):
    ann, line, bob = room
    line.round_trip = 0
    ann.process.send_signal(signal.SIGSTOP)
    bob.type("message", "hello")
    bob.press("Send")
    bob.hears("still on its way")
    expect(bob["trouble"]).to_be_visible()
    expect(bob["message"]).to_have_value("hello")
    ann.process.send_signal(signal.SIGCONT)
    expect(bob["trouble"]).to_be_hidden()
    bob.press("Send")  # this sends it only if it did not arrive
    expect(bob["message"]).to_be_empty()
    assert heard_from_bob(ann) == ["hello"]


def test_a_half_typed_command_outlives_a_reconnection_unless_the_screen_has_changed(room):
    ann, line, bob = room
    bob.type("command", "read", submit=False)
    line.cut(), line.mend()
    bob.hears("Connected again.")
    bob.page.reload()
    bob.hears("Connected again.")
    bob.page.keyboard.press("End"), bob.page.keyboard.type("y\n")
    bob.hears("knows that you are ready")

    bob.type("command", "leave", submit=False)
    ann.send("start")
    bob.hears("Your hand")
    bob.page.reload()
    bob.hears("Connected again.")
    bob.press("Go"), bob.hears("The screen changed before you finished")
    expect(bob["command"]).to_have_value("leave")
