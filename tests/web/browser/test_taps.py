"""A tap belongs to the screen that was shown when it began, on a slow line too."""

from playwright.sync_api import expect

from tests.web.browser.guest import SMALL_PHONE


def test_a_tap_waits_on_a_frozen_line_and_a_cut_line_is_mended(host, guest, slow_line):
    ann = host()
    line = slow_line(ann.link)
    bob = guest(line.link, **SMALL_PHONE).join("Bob")
    line.freeze()
    bob.press("I'm ready")
    line.mend()
    ann.wait_for("ready")
    line.cut()
    expect(bob["trouble"]).to_be_visible()
    line.mend()
    bob.hears("Connected again.")
