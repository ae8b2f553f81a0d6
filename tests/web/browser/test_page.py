"""The page in real Chromium, against the real program on loopback."""

import json

from playwright.sync_api import expect

from tests.playing.program import QUIET
from tests.web.browser.guest import LAPTOP

SHORT_GAME = "[penalties]\nlanding = 9\npassing = 9\nexact = 9\nover = 9\n"
ZOOMED = {"viewport": {"width": 640, "height": 360}, "device_scale_factor": 2}  # a laptop at 200%
STATE = """() => {
  const felt = document.getElementById("felt").classList;
  const isOver = document.querySelector("#options [data-command=ready]");
  return isOver ? "over" : felt.contains("asking") ? "asked" : felt.contains("my-turn") && "turn";
}"""
DOUBLE_TAP_THAT_ENDS_ON_YES = """async () => {
  const find = (selector) => document.querySelector(`#options ${selector}`);
  const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));
  await pause(500);
  const [first, second] = [0, 1].map(() => new MouseEvent("click", { bubbles: true }));
  find(".costly").dispatchEvent(first);
  while (!find("[data-command=yes]")) await pause(10);
  find("[data-command=yes]").dispatchEvent(second);
}"""


def every_card(adds):
    ranks = [*"a23456789jqk", "ten"]
    effect = f"{{ adds = {adds}, skips = false, reverses = false }}"
    return "milestones = []\n[cards]\n" + "".join(f"{rank} = {effect}\n" for rank in ranks)


def bobs_turn(ann, bob):
    ann.wait_for("Bob joined.")
    ann.send("start")
    ann.wait_for("Your turn")
    ann.send("play for me")
    bob.hears("Your turn")


def act(player):
    """Take one step if the game waits for one, and say whether it is over."""
    state = player.page.evaluate(STATE)
    if state in ("asked", "turn"):
        known = player.page.evaluate("heard.live.length")
        choices = player["options"].get_by_role("button") if state == "asked" else player.cards
        yes = choices.filter(has_text="Yes")
        player.press(yes if yes.count() else choices.first)
        player.until("(known) => heard.live.length > known", known)
    assert player.focus != "BODY"
    return state == "over"


def test_a_whole_game_between_a_console_a_finger_and_a_keyboard(host, guest):
    ann = host(SHORT_GAME)
    bob, cy = guest(ann.link), guest(ann.link, **LAPTOP)
    bob.audit("front-phone")
    assert 10_000 < bob.bytes_loaded < 100_000
    bob.join("Bob"), cy.join("Cy")
    bob.press("I'm ready"), cy.press("I'm ready")
    ann.wait_for("Everyone is ready.")
    bob.type("message", "<img src=x onerror=alert(1)> hello")
    cy.hears("Bob says: \u2039img src=x onerror=alert(1)\u203a hello")
    bob.audit("lobby-phone")

    ann.send("start\n" + "play for me\n" * 100)
    bob.hears("Your hand"), cy.hears("Your hand")
    cy.audit("game-laptop")
    while not all([act(bob), act(cy)]):
        pass

    ann.wait_for("win")
    expect(bob["winner"]).to_contain_text("win")
    bob.audit("over-phone")
    bob.until("heard.sounds > 0")
    assert bob.page.evaluate("heard.voice") == []
    site = ann.link.partition("#")[0].removeprefix("http")
    assert [url for url in bob.urls if site not in url] == []
    cy.press("Leave")
    cy.hears("You have left the room.")
    assert cy.focus == "welcome"


def test_a_choice_has_a_way_back_and_going_over_is_asked_about(host, guest):
    ann = host(every_card([1, 99]))
    bob = guest(ann.link).join("Bob")
    ann.wait_for("Bob joined.")
    ann.send("start")
    ann.send("play the first card low")
    bob.hears("Your turn")
    hand = bob.hand
    bob.press(bob.cards.nth(0))
    expect(bob["options"]).to_be_focused()
    bob.audit("choice-phone")
    bob.press("Back")
    bob.hears("Kept.")
    expect(bob.cards.nth(0)).to_be_focused()

    bob.press(bob.cards.nth(1))
    bob.press(bob["options"].get_by_role("button", name="costs you"))
    bob.hears("Play it anyway?")
    bob.audit("over-99-phone")
    bob.press(bob["options"].get_by_role("button", name="No"))
    bob.hears("Kept.")
    bob.press(bob.cards.nth(2))
    expect(bob["options"]).to_be_focused()
    bob.page.evaluate(DOUBLE_TAP_THAT_ENDS_ON_YES)
    bob.hears("A second press so soon does nothing.")
    bob.press("Game status")
    bob.hears("It's your turn.")
    assert bob.hand == hand


def test_a_reload_in_mid_turn_and_words_begun_on_an_earlier_turn(host, guest):
    ann = host(every_card(5))
    bob = guest(ann.link).join("Bob")
    bobs_turn(ann, bob)
    hand = bob.hand
    bob.page.reload()
    bob.hears("Connected again."), bob.hears("Your turn")
    assert bob.hand == hand
    expect(bob["log"]).to_contain_text("with 9 tokens each")

    bob.type("command", "play the first card", submit=False)
    bob.press(bob.cards.first)
    ann.wait_for("Your turn", since=ann.lines.index(ann.wait_for("makes 10")))
    ann.send("play for me")
    bob.hears("Your turn")
    bob.press("Go")
    bob.hears("The turn changed before you finished")
    expect(bob["total"]).to_have_text("15")

    bob.press(bob.cards.first)
    bob.hears("makes 20")
    known = len(ann.lines)
    bob.page.goto("about:blank")
    ann.wait_for("Bob lost connection.", since=known)
    ann.ask("play for me", "makes 25")
    bob.page.goto(ann.link)
    bob.hears("Meanwhile:")
    expect(bob["total"]).to_have_text("25")


def test_the_page_follows_a_killed_host_and_says_when_nobody_is_left(host, guest, program):
    ann = host(every_card(5))
    bob = guest(ann.link).join("Bob")
    address, _, code = ann.link.removeprefix("http://").partition("/#")
    cy = program("join", code, "--server", address, *QUIET, "--name", "Cy")
    bob.hears("Cy joined.")
    bobs_turn(ann, bob)
    hand = bob.hand
    token = bob.page.evaluate("(code) => localStorage[`voice99.1.seat.${code}`]", code)

    ann.process.kill()
    new_link = cy.wait_for("Link: ").removeprefix("Link: ")
    expect(bob.page).to_have_url(new_link)
    bob.hears("Connected again.")
    bob.page.reload()
    bob.hears("Connected again.")
    bob.type("command", "players")
    bob.hears("At the table: Ann (away), you and Cy.")
    assert bob.hand == hand
    assert [url for url in bob.urls if json.loads(token)["token"] in url] == []

    bob.type("command", "remove Ann"), bob.hears("Remove Ann?"), bob.press("Yes")
    bob.hears("Ann was removed.")
    cy.process.kill()
    bob.hears("can't reach the host")
    bob.audit("nobody-phone")
    bob.press("Stop trying")
    expect(bob["front"]).to_be_visible()


def test_the_learning_game_aloud_with_a_timer(host, guest):
    ann = host(f"learning = true\n{every_card(7)}", "--turn-seconds", "3600")
    bob = guest(ann.link).join("Bob")
    bob.hears("Waiting for Ann")
    bob.press(bob["speak"])
    bob.hears("Reading aloud.", by="voice")
    ann.wait_for("Bob joined.")
    ann.send("start\nplay for me")
    bob.hears("Your turn", by="voice")
    expect(bob["clock"]).to_contain_text("seconds left")
    expect(bob["equation"]).to_contain_text("=")
    expect(bob["facts"]).to_contain_text("Pot")
    bob.press(bob.cards.first)
    expect(bob["number"]).to_be_focused()
    bob.audit("sum-phone")
    bob.type("number", "14")
    expect(bob["equation"]).to_have_text("7 + 7 = 14")
    expect(bob.cards.first).to_be_focused()
    assert bob.page.evaluate("heard.live") == []


def test_a_phone_alone_starts_a_room_on_a_server_and_a_stranger_finds_it(server, guest):
    ann = guest(server).join("Ann", "Start a new room")
    ann.press("Add a bot"), ann.hears("Ada joined, a bot.")
    ann.press("Copy the link"), ann.hears("The link is copied.")
    ann.press("Open the room"), ann.hears("The room is open")
    ann.type("command", "timer 11 seconds"), ann.hears("Each turn lasts 11 seconds.")
    ann.audit("leader-phone")

    bob = guest(server, **ZOOMED)
    expect(bob["tables"]).to_contain_text("Ann's table, milestones, 2 players, waiting")
    bob.audit("front-zoomed")
    bob.join("Bob", "Ann's table")
    ann.press("Start")
    ann.hears("10 seconds left.")
    ann.until("() => document.querySelector('#clock.short')")
    bob.audit("game-zoomed")
    ann.audit("game-phone")


def test_each_action_card_has_a_button_even_beside_its_equal(host, guest):
    harmless = "[cards]\nskip = { skips = false }\nninety_nine = 0\n"
    ann = host(f'preset = "actions"\nhand_size = 16\n{harmless}')  # more cards than there are kinds
    bob = guest(ann.link).join("Bob")
    bobs_turn(ann, bob)
    expect(bob.cards).to_have_count(16)
    bob.audit("actions-phone")
    commands = bob.hand  # the longest is that of a card with a word on it
    bob.press(bob.cards.nth(commands.index(max(commands, key=len))))
    bob.hears("Drew")
