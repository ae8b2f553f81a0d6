"""A tap belongs to the screen that was shown when it began, on a slow line too."""

import time

from playwright.sync_api import expect

from tests.playing.program import QUIET
from tests.web.browser.guest import LAPTOP, PHONE_ON_ITS_SIDE, SMALL_PHONE
from tests.web.browser.test_page import bobs_turn, every_card

TOO_SOON = "A second press so soon does nothing."
# A screen reader's click has no place, and its cursor falls on a neighbour when a button goes.
CLICK_BOTH = """async ([first, second]) => {
  const find = (command) => document.querySelector(`[data-command="${command}" i]`);
  const clicks = [0, 1].map(() => new MouseEvent("click", { bubbles: true }));
  find(first).dispatchEvent(clicks[0]);
  while (find(first)) await new Promise((wake) => setTimeout(wake, 10));
  find(second).dispatchEvent(clicks[1]);
}"""
# Only the words change, as when a keyboard corrects a word or takes dictation.
REPLACE = """(text) => {
  const [box, how] = [document.activeElement, { inputType: "insertReplacementText" }];
  box.select();
  box.dispatchEvent(new InputEvent("beforeinput", how));
  box.value = text;
  box.dispatchEvent(new InputEvent("input", how));
}"""


def tap_twice(player, point, answer, after=80):
    """The second tap lands `after` milliseconds after the answer to the first is shown."""
    player.touch_at(point)
    player.hears(answer)
    return player.touch_at(point, after_the_change=after)


def heard_until_the_code(player):
    """All that is said before the answer to a later question. The line keeps its order."""
    player.type("command", "spell the code")
    spelled = "heard.live.findIndex((line) => /[A-Z], [A-Z]/.test(line))"
    player.until(f"{spelled} >= 0")
    return player.page.evaluate(f"heard.live.splice(0, {spelled} + 1)")[:-1]


def test_a_second_tap_in_the_lobby_does_nothing_but_a_deliberate_one_does(server, guest, slow_line):
    line = slow_line(server)
    ann = guest(line.link, **SMALL_PHONE).join("Ann", "Start a new room")
    tap_twice(ann, ann.aim("Add a bot"), "Ada joined")
    assert heard_until_the_code(ann) == [TOO_SOON]

    point = ann.aim("Add a bot")
    line.freeze()
    ann.touch_at(point), ann.take_in()
    ann.touch_at(point), ann.hears("That is still on its way.")
    line.mend()
    ann.hears("Ben joined")
    ann.touch_at(point, after_the_change=450)
    ann.hears("joined")
    expect(ann["players"].get_by_role("listitem")).to_have_count(4)
    assert abs(ann.aim("Add a bot")["y"] - point["y"]) < 2  # though the players need two rows now

    below = ann.aim("Remove Ben")
    ann.touch_at(ann.aim("Timer: 30")), ann.hears("30 seconds")  # its reply moves the rows below
    assert ann.touch_at(below, after_the_change=100) == "open the room"
    ann.hears("The screen changed before you finished, so nothing was done.")

    for button, answer, after in (
        ("Remove Ada", "Ada", 80),
        ("Hints off", "off", 380),
        ("Rules: classic", "classic", 80),
    ):
        assert tap_twice(ann, ann.aim(button), answer, after), button
        assert heard_until_the_code(ann) == [TOO_SOON], button

    point, began = ann.aim("Hints on"), time.time()
    ann.touch_at(point, at=began), ann.hears("Hints are on.")
    ann.touch_at(point, at=began + 0.8), ann.hears(TOO_SOON)
    ann.sees("reply", f"Hints are on. {TOO_SOON}")

    ann.take_in(), ann.page.evaluate(CLICK_BOTH, ["remove Ben", "remove Cleo"])
    ann.hears("Ben was removed.")
    assert heard_until_the_code(ann) == [TOO_SOON]


def test_a_double_tap_on_the_last_play_keeps_the_result(
    server, program, guest, slow_line, tmp_path
):
    rules = tmp_path / "house.toml"
    rules.write_text(f"limit = 50\n{every_card(60)}[penalties]\nover = 9\n")
    ann = program("host", "--server", server, *QUIET, "--name", "Ann", "--rules", rules)
    link = ann.wait_for("Link: ").removeprefix("Link: ")
    bob = guest(slow_line(link).link, **PHONE_ON_ITS_SIDE).join("Bob")
    ann.send("quit")
    bob.press("Add a bot"), bob.press("Start"), bob.hears("Your turn")
    point = bob.aim(bob.cards.first)
    point["y"] += 50
    assert tap_twice(bob, point, "play again"), "The second tap should land on a button."
    assert heard_until_the_code(bob) == [TOO_SOON]
    expect(bob["winner"]).to_contain_text("Ada wins")
    expect(bob["facts"]).to_contain_text("house")


def test_a_finger_that_is_coming_down_as_another_player_acts(host, guest, slow_line):
    ann = host()
    bob = guest(slow_line(ann.link).link, **PHONE_ON_ITS_SIDE).join("Bob")
    ann.wait_for("Bob joined.")
    point = bob.aim("I'm ready")
    ann.send("start")
    bob.hears("Your hand")
    assert bob.touch_at(point, after_the_change=100).startswith("play")
    bob.hears("Something changed before you finished, so nothing was played.")


def test_two_taps_on_a_value_that_goes_over_ask_once(host, guest, slow_line):
    ann = host(every_card([1, 99]))
    bob = guest(slow_line(ann.link).link, **SMALL_PHONE).join("Bob")
    ann.wait_for("Bob joined.")
    ann.send("start\nplay the first card low")
    bob.hears("Your turn")
    bob.press(bob.cards.first)
    point = bob.aim(bob["options"].get_by_role("button", name="high makes 100"))
    assert tap_twice(bob, point, "Play it anyway?") in ("yes", "no")
    assert heard_until_the_code(bob) == [TOO_SOON]
    expect(bob["total"]).to_have_text("1")


def test_quick_play_is_not_taken_for_a_double_tap(host, guest, slow_line):
    ann = host(every_card([1, 5]))
    bob = guest(slow_line(ann.link).link, **LAPTOP).join("Bob")
    for text in ("one", "two"):
        bob["message"].fill(text), bob.page.get_by_role("button", name="Send").click()
        bob.hears(f"Sent: {text}")
    ann.send("start\nplay the first card low")
    bob.hears("Your turn"), bob.take_in()
    bob.cards.first.press("Enter"), bob.hears("Which?")
    bob.page.keyboard.press("Tab"), bob.page.keyboard.press("Enter")
    bob.hears("makes 2")


def test_a_screen_readers_click_does_not_begin_at_an_earlier_key(host, guest):
    ann = host(every_card(5))
    bob = guest(ann.link, **LAPTOP).join("Bob")
    ann.wait_for("Bob joined."), ann.send("start")
    bob.hears("Your hand")
    bob.cards.first.press("Control")  # this stops a screen reader's speech
    ann.send("play for me")
    bob.hears("Your turn"), bob.take_in()
    bob.cards.first.dispatch_event("click")
    bob.hears("makes 10")


def test_typing_over_old_text_begins_a_new_line_but_a_correction_does_not(host, guest):
    ann = host(every_card(1))
    bob = guest(ann.link, **LAPTOP).join("Bob")
    keys = bob.page.keyboard
    bobs_turn(ann, bob)
    bob.type("command", "play for me")
    for old, edit, reply in (
        ("play the last card", lambda: bob["command"].fill("play the first card"), "makes"),
        ("statu", lambda: (keys.press("Control+a"), keys.type("play for me")), "makes"),
        ("hint", lambda: bob.page.evaluate(REPLACE, "play for me"), "makes"),
        ("play for mw", lambda: bob.page.evaluate(REPLACE, "play for me"), "The turn changed"),
    ):
        expect(bob["prompt"]).to_contain_text("Ann's turn")
        bob.type("command", old, submit=False)
        ann.send("play for me")
        bob.hears("Your turn")
        edit()
        keys.press("Enter")
        bob.hears(reply)
