"""Someone at a real browser."""

import os
import time
from pathlib import Path

from playwright.sync_api import expect

PATIENCE_MS = 60_000
DOUBLE_TAP_SECONDS = 0.87  # a press sooner after the last may be its repeat
REACTION_MS = 450  # a press sooner after a change may be meant for what was there before
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
USUAL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 740, "height": 360}}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
AXE = Path(os.environ["VOICE99_AXE"]).read_text(encoding="utf-8")
PICTURES = os.environ.get("VOICE99_PICTURES")  # a folder, for those who want to look

# Notes all that a screen reader, the browser's voice and the loudspeaker are given.
LISTEN_IN = """
window.heard = { live: [], voice: [], sounds: 0, clicks: [] };
const noteClick = ({ target }) => heard.clicks.push(target.closest("button")?.dataset.command);
addEventListener("click", noteClick, true);
new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.id !== "clock")) window.changedAt = performance.now();
  for (const { target, addedNodes } of changes)
    if (target.ariaLive) for (const node of addedNodes) heard.live.push(node.textContent);
}).observe(document, { childList: true, subtree: true });
speechSynthesis.speak = (utterance) => {
  heard.voice.push(utterance.text);
  setTimeout(() => utterance.onend());
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (at) {
  heard.sounds += 1;
  start.call(this, at);
};
"""
IS_IN_SIGHT = """(id) => {
  const it = document.getElementById(id);
  const { left, right, top, bottom } = it.getBoundingClientRect();
  const { width, height, offsetTop } = visualViewport;
  const isInside = left >= 0 && right <= width && top >= offsetTop && bottom <= offsetTop + height;
  const isOnTop = (y) => it.contains(document.elementFromPoint((left + right) / 2, y));
  return isInside && isOnTop(top + 2) && isOnTop(bottom - 2);
}"""


class Guest:
    def __init__(self, chromium, link, **device):
        context = chromium.new_context(**(device or PHONE), reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(LISTEN_IN)
        self.page, self.touch = context.new_page(), (device or PHONE).get("has_touch")
        self.faults, self.urls, self.bytes_loaded, self._pressed_at = [], [], 0, 0.0
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_breach)
        self.page.on("response", self._note_response)
        self.page.on("framenavigated", lambda frame: self.urls.append(frame.url))
        self.page.on("websocket", lambda socket: self.urls.append(socket.url))
        self.page.goto(link)
        self.cards = self.page.get_by_role("group", name="Your cards").get_by_role("button")

    def __getitem__(self, id_):
        return self.page.locator(f"#{id_}")

    def join(self, name, button="Join the room"):
        self.type("name", name, submit=False)
        self.press(button)
        expect(self["game"]).to_be_visible()
        return self

    def press(self, button):
        """Press it by touch, or with the keyboard if this guest uses nothing else."""
        if isinstance(button, str):
            button = self.page.get_by_role("button", name=button).first
        expect(button).to_be_visible()
        self.take_in()
        if self.touch:
            button.tap()
        else:
            self._tab_to(button)
            self.page.keyboard.press("Enter")
        self._pressed_at = time.monotonic()

    def aim(self, button):
        """Give the point on the screen at which a finger would come down on this button."""
        if isinstance(button, str):
            button = self.page.get_by_role("button", name=button).first
        button.scroll_into_view_if_needed()
        self.take_in()
        box = button.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch_at(self, point, after_the_change=None, at=None):
        """Touch now. Whatever the load, it can count as `at` a time, or as some milliseconds after
        the page last changed.

        Gives the command of the button that was hit, if any.
        """
        if after_the_change is not None:
            changed_at = self.page.evaluate("performance.timeOrigin + changedAt")
            at = (changed_at + after_the_change) / 1000
        when = {"timestamp": at} if at else {}
        time.sleep(max((at or 0) - time.time(), 0))
        clicks = self.page.evaluate("heard.clicks.length")
        devtools = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **when})
        self.until("(clicks) => heard.clicks.length > clicks", clicks)
        self._pressed_at = time.monotonic()
        return self.page.evaluate("heard.clicks.pop()")

    def is_answered(self, button):
        """Press it, and check that a new reply is in sight."""
        before = self["reply"].text_content()
        self.press(button)
        expect(self["reply"]).not_to_have_text(before)
        self.sees("reply")

    def sees(self, id_, text=""):
        """Check that the element has these words, is wholly on the screen, and is not covered."""
        expect(self[id_]).to_contain_text(text)
        self.until(IS_IN_SIGHT, id_)
        if PICTURES:
            size = "{width}x{height}".format(**self.page.viewport_size)
            self.page.screenshot(path=f"{PICTURES}/sees-{size}-{id_}-{time.monotonic():.1f}.png")

    def take_in(self):
        """Look at the page for long enough that the next press is a deliberate one."""
        time.sleep(max(self._pressed_at + DOUBLE_TAP_SECONDS - time.monotonic(), 0))
        self.until("(ms) => performance.now() - changedAt > ms", REACTION_MS)

    def type(self, id_, text, submit=True):
        self[id_].tap() if self.touch else self._tab_to(self[id_])
        self.page.keyboard.insert_text(text)
        if submit:
            self.page.keyboard.press("Enter")
            self._pressed_at = time.monotonic()

    def hears(self, text, by="live"):
        """Wait for these words to be spoken, later than the words last waited for."""
        self.until(
            """([by, text]) => {
              const place = heard[by].findIndex((line) => line.includes(text));
              return place >= 0 && heard[by].splice(0, place + 1);
            }""",
            [by, text],
        )

    def until(self, condition, argument=None):
        """Playwright's own waiting needs `eval`, which the page's policy forbids."""
        for _ in range(PATIENCE_MS // 20):
            if self.page.evaluate(condition, argument):
                return
            self.page.wait_for_timeout(20)
        raise AssertionError((argument, self["log"].inner_text(), self["trouble"].inner_text()))

    @property
    def hand(self):
        return self.cards.evaluate_all("(cards) => cards.map((card) => card.dataset.command)")

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.id || document.activeElement.tagName")

    def audit(self, screen):
        """Check the page with axe-core, in light and dark, and check that nothing sticks out."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE)
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            faults = self.page.evaluate(
                """async () => (await axe.run({
                  preload: false,
                  resultTypes: ["violations"],
                  rules: { "target-size": { enabled: true } },
                })).violations.map((each) => [each.id, each.nodes.map((node) => node.html)])"""
            )
            assert faults == [], (screen, scheme)
            if PICTURES:
                self.page.screenshot(path=f"{PICTURES}/{screen}-{scheme}.png", full_page=True)
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], screen

    def _tab_to(self, target):
        expect(target).to_be_visible()
        is_before = "(it) => document.activeElement.compareDocumentPosition(it) & 2"
        for _ in range(40):
            if target.evaluate("(it) => it === document.activeElement"):
                return
            self.page.keyboard.press("Shift+Tab" if target.evaluate(is_before) else "Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_response(self, response):
        self.urls.append(response.url)
        if "/sounds/" not in response.url:
            self.bytes_loaded += int(response.headers["content-length"])
