import contextlib
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.playing.program import QUIET, Running
from tests.web.browser.guest import PATIENCE_MS, Guest
from tests.web.browser.slow_line import SlowLine

PATIENT = [sys.executable, "-m", "tests.web.browser.patient"]
NO_CALLS_HOME = ["--disable-background-networking", "--disable-quic", "--no-proxy-server"]

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path, args=NO_CALLS_HOME)


@pytest.fixture
def guest(chromium):
    """Opens a link in a browser of its own. Any error in a page fails the test."""
    guests = []

    def open_link(link, **device):
        guests.append(Guest(chromium, link, **device))
        return guests[-1]

    yield open_link
    for each in guests:
        each.page.context.close()
    assert [fault for each in guests for fault in each.faults] == []


@pytest.fixture
def slow_line():
    """Puts a line with a 120 ms round trip in front of a link: `guest(slow_line(link).link)`."""
    with contextlib.ExitStack() as stack:
        yield lambda link: stack.enter_context(contextlib.closing(SlowLine(link)))


@pytest.fixture
def program(monkeypatch):
    monkeypatch.setattr("tests.playing.program.VOICE99", PATIENT)
    with contextlib.ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(Running(*arguments))


@pytest.fixture
def server(program):
    """The address of a dedicated server's page."""
    said = program("serve", "--port", "0").wait_for("Listening on ws")
    return said.replace("Listening on ws", "http")


@pytest.fixture
def host(program, tmp_path):
    """Ann's console, hosting by a rule set or by the text of a rules file."""

    def start(rules="milestones", *options):
        if "\n" in rules:
            (tmp_path / "house.toml").write_text(rules)
            rules = tmp_path / "house.toml"
        where = ("--bind", "127.0.0.1", "--port", "0")
        ann = program("host", *where, *QUIET, "--name", "Ann", "--rules", rules, *options)
        ann.link = ann.wait_for("Link: ").removeprefix("Link: ")
        return ann

    return start
