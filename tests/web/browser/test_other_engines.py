"""The page in Firefox, and in WebKitGTK, which is the nearest thing to Safari on Linux."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.playing.program import QUIET
from tests.web.browser.guest import DOUBLE_TAP_SECONDS, PATIENCE_MS, PICTURES
from tests.web.browser.test_page import SHORT_GAME, STATE, every_card

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")

# Anything but loopback goes to a proxy that is not there.
NO_CALLS_HOME = {"type": 1, "http": "127.0.0.1", "http_port": 1, "ssl": "127.0.0.1", "ssl_port": 1}
LISTEN_IN = """
if (window.heard) return;
window.heard = { live: [], faults: [] };
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes)
    if (target.getAttribute("aria-live"))
      for (const node of addedNodes) heard.live.push(node.textContent);
}).observe(document, { childList: true, subtree: true });
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (fault) =>
    heard.faults.push(`${fault.message ?? fault.reason ?? fault.violatedDirective}`));
"""


def firefox(_display):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    for name, value in NO_CALLS_HOME.items():
        options.set_preference(f"network.proxy.{name}", value)
    return webdriver.Firefox(options, webdriver.FirefoxService(os.environ["VOICE99_GECKODRIVER"]))


def webkit(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    driver, env = shutil.which("WebKitWebDriver"), os.environ | {"DISPLAY": display}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env))


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(params=[firefox, webkit])
def bob(request, display):
    with request.param(display) as driver:
        driver.set_window_size(500, 800)
        visitor = Visitor(driver, request.param.__name__)
        yield visitor
        assert visitor.run("return heard.faults") == []


class Visitor:
    def __init__(self, driver, engine):
        self.driver, self.run, self._engine = driver, driver.execute_script, engine

    def __getitem__(self, id_):
        return self.driver.find_element(By.ID, id_)

    def join(self, link):
        self.driver.get(link)
        self.until(self["front"].is_displayed)
        self["name"].send_keys("Bob")
        self.press("#join [type=submit]")
        self.until(self["game"].is_displayed)

    def press(self, selector):
        time.sleep(DOUBLE_TAP_SECONDS)
        self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector).click() or True)

    def type(self, id_, text):
        self[id_].send_keys(text, Keys.ENTER)

    def hears(self, text):
        self.until(lambda: any(text in line for line in self.run("return heard.live")))
        self.run("heard.live = []")

    def until(self, condition):
        def listening(_):
            self.run(LISTEN_IN)
            return condition()

        stale = [StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, stale).until(listening)

    @property
    def hand(self):
        cards = self["cards"].find_elements(By.TAG_NAME, "button")
        return [card.get_attribute("data-command") for card in cards]

    def look(self, screen):
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), screen
        if PICTURES:
            self.driver.save_screenshot(f"{PICTURES}/{screen}-{self._engine}.png")


def test_a_whole_game(host, bob):
    ann = host(SHORT_GAME)
    bob.join(ann.link)
    bob.type("message", f"see https://example.org/{'long' * 30}")
    ann.wait_for("Bob says: see")
    bob.press("#options [data-command*=copy]")
    bob.hears("The link is copied.")
    bob.look("lobby")
    ann.send("start\n" + "play for me\n" * 100)
    bob.hears("Your hand")
    bob.look("game")
    while (state := bob.until(lambda: bob.run(f"return ({STATE})()"))) != "over":
        bob.run("heard.live = []")
        yes = bob.driver.find_elements(By.CSS_SELECTOR, "#options [data-command=yes]")
        answer = "#options [data-command=yes]" if yes else "#options button"
        bob.press("#cards button" if state == "turn" else answer)
        bob.hears("")
        assert bob.run("return document.activeElement.tagName") != "BODY"
    assert "win" in bob["winner"].text
    bob.look("over")


def test_a_sum_a_reload_and_a_takeover(host, bob, program):
    ann = host(f"learning = true\n{every_card(7)}")
    bob.join(ann.link)
    cy = program("join", ann.link, *QUIET, "--name", "Cy")
    bob.hears("Cy joined.")
    ann.send("start\nplay for me")
    bob.hears("Your turn")
    hand = bob.hand
    bob.driver.refresh()
    bob.until(lambda: bob.hand == hand)

    ann.process.kill()
    new_link = cy.wait_for("Link: ").removeprefix("Link: ")
    bob.until(lambda: bob.driver.current_url == new_link)
    bob.until(lambda: bob.hand == hand)
    bob.press("#cards button")
    bob.until(bob["number"].is_displayed)
    bob.type("number", "15")
    bob.hears("Not quite")
    bob.look("sum")
    bob.type("number", "14")
    cy.wait_for("14")
