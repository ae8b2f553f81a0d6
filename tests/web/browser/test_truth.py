"""What the page says about its connection is true."""

from playwright.sync_api import expect

from tests.playing.program import QUIET
from tests.web.browser.test_seats import parts

# As in Safari, copying works only while the browser is still handling the tap.
COPIES_ONLY_IN_A_GESTURE = """() => {
  const execCommand = document.execCommand.bind(document);
  document.execCommand = (name) => ["click", "submit"].includes(event?.type) && execCommand(name);
}"""


def test_with_no_network_the_list_does_not_say_that_no_table_is_open(server, guest, slow_line):
    line = slow_line(server)
    bob = guest(line.link)
    expect(bob["no-tables"]).to_have_text("No table is open just now.")
    line.freeze()
    bob.press("Look again")
    expect(bob["no-tables"]).to_have_text("Looking for open tables.")
    line.cut()
    bob.hears("I can't reach the server")
    expect(bob["no-tables"]).to_contain_text("I can't reach the server")


def test_a_listed_table_that_has_closed_leaves_the_list(server, guest):
    ann = guest(server).join("Ann", "Start a new room")
    ann.press("Open the room"), ann.hears("The room is open")
    bob = guest(server)
    expect(bob["tables"]).to_contain_text("Ann's table")
    ann.press("Leave"), ann.hears("You have left the room.")
    bob.type("name", "Bob", submit=False)
    bob.press("Ann's table"), bob.hears("no room with that code")
    bob.press("Look again"), bob.hears("No table is open just now.")
    expect(bob["trouble"]).to_be_hidden()
    bob.join("Bob", "Start a new room")


def test_when_the_only_host_leaves_the_room_has_closed(host, guest):
    ann = host()
    bob = guest(ann.link).join("Bob")
    ann.wait_for("Bob joined.")
    ann.ask("leave", "Leave anyway?"), ann.send("yes")
    expect(bob["trouble"]).to_contain_text("closed")
    expect(bob["front"]).to_be_visible()
    assert "leader" not in " ".join(bob.page.evaluate("heard.live"))


def test_a_host_who_has_opened_another_room_is_not_called_unreachable(host, guest, program):
    ann = host()
    bob = guest(ann.link).join("Bob")
    ann.process.kill()
    bob.hears("can't reach the host")
    port = parts(ann.link)[0].rpartition(":")[2].strip("/")
    program("host", "--bind", "127.0.0.1", "--port", port, *QUIET, "--name", "Ann")
    bob.hears("That room is no longer here.")
    expect(bob["front"]).to_be_visible()


def test_the_link_is_copied_inside_the_tap_or_else_read_out(host, guest):
    ann = host()
    bob = guest(ann.link).join("Bob")
    bob.page.evaluate(COPIES_ONLY_IN_A_GESTURE)
    bob.press("Copy the link"), bob.hears("The link is copied.")
    bob["message"].press("ControlOrMeta+V")
    expect(bob["message"]).to_have_value(ann.link)
    bob.type("command", "copy the link please")
    bob.hears(f"I can't reach the clipboard. The link is {ann.link}")
