"""How long the microphone stays shut for a screen reader that reads the terminal by itself."""

from types import SimpleNamespace

import pytest

from voice99.audio import loopback, reader_watch
from voice99.audio.reader_watch import ReaderWatch
from voice99.player.settings import Settings

LINE = "Your turn at 28, with five, seven, nine."  # about four seconds


@pytest.fixture
def watch(monkeypatch):
    monkeypatch.setattr(loopback, "time", SimpleNamespace(perf_counter=lambda: 1000.0))
    monkeypatch.setattr(reader_watch, "reader_is_running", lambda: True)
    monkeypatch.setattr(reader_watch, "sys", SimpleNamespace(platform="win32"))
    return ReaderWatch(Settings(), None)


def is_shut_for(watch, seconds):
    return watch.loopback.reader_talking(tail=-seconds)


def test_lines_add_up_until_a_key_stops_the_reader_and_its_echo_is_not_heard(watch):
    for _ in range(3):
        watch.shown(LINE)
    assert is_shut_for(watch, 12)
    watch.key_pressed()
    assert not is_shut_for(watch, 0.5)
    watch.typed()
    assert is_shut_for(watch, 0.5)


@pytest.mark.parametrize(("system", "stays_shut"), [("win32", False), ("darwin", True)])
def test_a_key_ends_the_text_that_was_handed_over_except_to_voiceover(watch, system, stays_shut):
    reader_watch.sys.platform = system
    watch.loopback.reader_talks_for(11)
    watch.key_pressed()
    assert is_shut_for(watch, 0.5) == stays_shut


def test_with_no_reader_the_microphone_stays_open(watch, monkeypatch):
    monkeypatch.setattr(reader_watch, "reader_is_running", lambda: False)
    watch = ReaderWatch(Settings(), None)
    watch.shown(LINE)
    watch.typed()
    assert not is_shut_for(watch, 0)
