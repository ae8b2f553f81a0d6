"""The reply to a control is in sight, on small screens and with the keyboard open."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.guest import LAPTOP, PHONE_ON_ITS_SIDE, SMALL_PHONE, USUAL_PHONE
from tests.web.browser.test_page import bobs_turn, every_card

SCREENS = {"320x568": SMALL_PHONE, "360x640": USUAL_PHONE, "740x360": PHONE_ON_ITS_SIDE}
LONG_LINK = f"https://example.org/{'w' * 170}"
on_each_screen = pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)


def open_the_keyboard(player):
    """It takes about half of the screen."""
    size = player.page.viewport_size
    player.page.set_viewport_size({**size, "height": size["height"] // 2})
    return lambda: player.page.set_viewport_size(size)


def fits(player):
    width = player.page.evaluate("document.documentElement.scrollWidth")
    return width <= player.page.viewport_size["width"]


@on_each_screen
def test_each_reply_in_a_game_is_in_sight(host, guest, slow_line, screen):
    rules = f'name = "{"W" * 24}"\nlearning = true\n{every_card(40)}[penalties]\nover = 9\n'
    ann = host(rules)
    line = slow_line(ann.link)
    bob = guest(line.link, **screen).join("Bob")
    bobs_turn(ann, bob)
    ann.send(f"chat {LONG_LINK}")
    expect(bob["latest"]).to_contain_text("www")
    assert fits(bob)
    bob.sees("cards")
    bob.is_answered("Help"), bob.is_answered("Hint")
    (
        bob.is_answered("Leave"),
        bob.sees("options", "Yes"),
        bob.is_answered(bob["options"].get_by_text("No")),
    )

    bob.press(bob.cards.first), bob.sees("reply", "total?"), bob.sees("number")
    close_the_keyboard = open_the_keyboard(bob)
    bob.page.keyboard.type("71\n")
    bob.sees("reply", "Not quite"), bob.sees("number")
    bob.type("message", "long " * 50)
    bob.sees("reply", "at most 200")
    expect(bob["message"]).not_to_be_empty()
    line.cut()
    bob.sees("trouble", "can't reach the host"), bob.sees("message")
    bob.page.keyboard.press("Enter")
    bob.sees("reply", "Not connected"), bob.sees("message")
    close_the_keyboard()
    line.mend()
    bob.hears("Connected again.")

    bob.press(bob.cards.first), bob.hears("total?"), bob.type("number", "80")
    bob.hears("makes 80")
    ann.send("play for me")
    bob.hears("You win")
    bob.is_answered("Review")
    bob.audit("review-{width}".format(**screen["viewport"]))


@on_each_screen
def test_a_failed_join_from_the_list_is_in_sight(server, guest, screen):
    ann = guest(server, **screen).join("W" * 24, "Start a new room")
    ann.press("Open the room"), ann.sees("reply", "The room is open")
    bob = guest(server, **screen)
    expect(bob["tables"]).to_contain_text("WWW")
    bob.is_answered("Look again")
    assert all(map(fits, (ann, bob)))
    ann.press("Leave"), ann.hears("You have left")
    bob.type("name", "Bob", submit=False)
    bob.press("WWW")
    bob.sees("trouble", "room")


def test_the_banner_leaves_the_field_in_sight_on_the_lowest_screen(host, guest, slow_line):
    line = slow_line(host().link)
    bob = guest(line.link, **PHONE_ON_ITS_SIDE).join("Bob")
    bob.type("message", "hello", submit=False)
    bob.page.set_viewport_size({"width": 740, "height": 130})
    line.cut()
    bob.sees("trouble", "can't reach the host"), bob.sees("message")
    bob.page.keyboard.press("Enter")
    bob.hears("Not connected"), bob.sees("message")


def test_long_names_leave_the_hand_in_sight(host, guest):
    ann = host("milestones", "--name", "W" * 24)
    bob = guest(ann.link, **SMALL_PHONE).join("M" * 24)
    ann.wait_for("joined.")
    ann.send("add a bot\n" * 4 + "start")
    bob.hears("Your hand")
    bob.sees("cards")
    assert fits(bob)


def test_a_setting_keeps_the_focus_and_a_reply_outlasts_other_news(server, guest):
    ann = guest(server, **LAPTOP).join("Ann", "Start a new room")
    for before, after in (
        ("Hints off", "Hints on"),
        ("Timer: 30 seconds", "Timer off"),
        ("Rules: nuggets", "Rules: milestones"),
        ("Open the room", "Hide the room"),
    ):
        ann.press(before)
        expect(ann.page.get_by_role("button", name=after)).to_be_focused()
    ann.page.clock.install()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000 + 1"))
    guest(ann.page.url).join("Bob")
    expect(ann["latest"]).to_contain_text("Bob joined.")
    ann.page.clock.run_for(1000)
    expect(ann["reply"]).to_contain_text("The room is open")
    ann.page.clock.run_for(60_000)
    expect(ann["reply"]).to_be_empty()


def test_a_question_that_somebody_else_raises_leaves_the_focus_in_the_hand(server, guest):
    ann = guest(server, **LAPTOP).join("Ann", "Start a new room")
    link = ann.page.url
    old = guest(link).join("Bob")
    ann.hears("Bob joined."), ann.press("Start"), old.hears("Your hand")
    old.page.goto("about:blank")
    ann.hears("Bob lost connection.")
    ann.cards.first.focus()
    bob = guest(link).join("Bob")
    bob.hears("your seat?"), bob.press("Yes")
    ann.hears("Bob's seat")
    expect(ann.cards.first).to_be_focused()


def test_a_total_below_zero_needs_no_minus_key(host, guest):
    ann = host(f'preset = "nuggets"\n{every_card(-10)}')
    bob = guest(ann.link).join("Bob")
    bobs_turn(ann, bob)
    bob.press(bob.cards.first)
    bob.type("number", "20", submit=False)
    bob.press("Minus sign"), bob.press("Answer")
    bob.hears("makes minus 20")


@on_each_screen
def test_a_question_that_comes_unasked_is_in_sight_with_its_answers(server, guest, screen):
    ann = guest(server, **screen).join("Ann", "Start a new room")
    old = guest(ann.page.url).join("Bob")
    ann.hears("Bob joined."), ann.press("Start"), ann.hears("Your turn")
    ann.is_answered("Help")
    old.page.close()
    ann.hears("Bob lost connection.")

    bob = guest(ann.page.url, **screen).join("Bob")
    bob.sees("reply", "Is that your seat?"), bob.sees("options", "Yes")
    bob.press("Yes")
    ann.sees("reply", "asks for Bob's seat"), ann.sees("options", "Yes")
