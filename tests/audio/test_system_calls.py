"""The questions that the game puts straight to the system that it runs on."""

import ctypes
import sys
from types import SimpleNamespace

import pytest

from voice99.audio import hotplug
from voice99.audio.hotplug import Hotplug
from voice99.audio.screen_readers import reader_is_running


def test_devices_that_stay_as_they_are_have_not_changed():
    assert not Hotplug().has_changed()


@pytest.mark.skipif(sys.platform == "darwin", reason="needs a system with no Core Audio")
def test_a_system_library_that_will_not_load_stops_nothing(monkeypatch):
    monkeypatch.setattr(hotplug, "sys", SimpleNamespace(platform="darwin"))
    assert not Hotplug().is_stale()


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_windows_answers_about_both_speakers_and_microphones():
    assert len(hotplug._devices()) == 4


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_narrator_is_known_by_its_mutex():
    kernel, before = ctypes.windll.kernel32, reader_is_running()
    mutex = kernel.CreateMutexW(None, False, "NarratorRunning")
    assert reader_is_running()
    kernel.CloseHandle(mutex)
    assert reader_is_running() == before
