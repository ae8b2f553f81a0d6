"""The real listener, on the virtual sound card."""

import subprocess
import sys
import threading
import time
from unittest.mock import ANY

import numpy as np
import psutil

from tests.audio.input.conftest import VOICE, few_phrases
from tests.support.sound_card import synthesize, wait_until
from voice99.audio.recognisers import drivers
from voice99.audio.reports import HALT_SECONDS, Heard, SpeechStarted
from voice99.audio.samples import at_level
from voice99.cli.doctor import input_findings
from voice99.language import vocabulary
from voice99.player.settings import Settings


def test_starting_waits_for_nothing_and_then_commands_are_heard(listen):
    started = threading.Event()

    def phrases():
        assert started.wait(30)
        return vocabulary.phrases()

    rig = listen(phrases=phrases)
    started.set()
    assert rig.understands()
    assert rig.reports[0] == SpeechStarted(over_game=False, at=ANY)
    assert isinstance(rig.reports[1], Heard)
    assert rig.notices == []


def test_a_name_is_heard_once_it_is_listened_for(listen):
    rig = listen(phrases=few_phrases).ready()
    rig.listener.listen(True, ["noah"])
    rig.say("Noah")
    assert "noah" in dict(wait_until(lambda: rig.heard)[0].guesses)


def test_what_is_said_while_the_recogniser_loads_is_kept(listen, card):
    said = threading.Event()

    def phrases():
        assert said.wait(30)
        return few_phrases()

    rig = listen(phrases=phrases)
    wait_until(lambda: card.pactl("list", "short", "source-outputs"))
    time.sleep(0.3)
    rig.say("play the king")
    said.set()
    assert wait_until(lambda: rig.commands, 60) == ["play king"]


def test_a_card_spoken_as_the_listener_was_suspended_is_not_heard_afterwards(listen):
    rig = listen().ready()
    child = psutil.Process(rig.listener.child.pid)
    child.suspend()
    suspended = time.monotonic()
    rig.say("play the seven")
    time.sleep(max(0, suspended + HALT_SECONDS + 0.5 - time.monotonic()))
    child.resume()
    time.sleep(1)
    assert rig.understands()
    assert (rig.commands, rig.notices) == (["play king"], [])


def test_the_game_process_loads_no_audio_library():
    code = (
        "import sys, voice99.audio.input.listener, voice99.cli.hear;"
        "print(*{'numpy', 'sounddevice', 'onnxruntime', 'vosk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_nothing_is_heard_while_off_or_while_echo_cannot_be_cancelled(listen):
    rig = listen().ready()
    rig.listener.listen(False)
    rig.say("play two")
    time.sleep(0.3)
    rig.loopback.reader_talks_for(60)
    rig.listener.listen(True)
    rig.say("play three")
    rig.configure(talk_over=False)
    rig.loopback.mixer_talks_until(time.perf_counter() + 60)
    rig.loopback.reader_talks_for(0)
    rig.say("play four")
    rig.loopback.mixer_talks_until(time.perf_counter())
    time.sleep(0.3)
    assert rig.understands()
    assert rig.commands == ["play king"]


def test_without_the_canceller_it_says_so_and_waits_for_the_game_to_finish(listen, shadow):
    shadow("pywebrtc_audio", "raise ImportError")
    rig = listen().ready()
    rig.loopback.mixer_talks_until(time.perf_counter() + 60)
    rig.say("play four")
    rig.loopback.mixer_talks_until(time.perf_counter())
    time.sleep(0.3)
    assert rig.understands()
    assert rig.commands == ["play king"]
    assert ["pywebrtc-audio" in notice for notice in rig.notices] == [True]


def test_the_check_measures_and_does_not_recognise(listen):
    rig = listen().ready()
    rig.listener.check()
    rig.card.speak(np.tile(at_level(synthesize("play five", VOICE), -22), 2))
    assert rig.wait_for_notice("Your voice") == "Your voice is clear on the default microphone."
    assert rig.commands == []


def test_a_microphone_is_chosen_by_part_of_its_name(listen, card):
    card.pactl("load-module", "module-null-sink", "sink_name=unplugged", "norewinds=1")
    with card.alsa_config.open("a") as config:
        config.write('pcm.Blue_Headset { type pulse device "unplugged.monitor" }\n')
    rig = listen(microphone="headset").ready()
    assert "Blue_Headset" in rig.listener.devices()
    rig.listener.check()
    assert "Blue_Headset" in rig.wait_for_notice("No sound at all")
    on_headset = card.pactl("list", "short", "source-outputs")
    rig.configure(microphone="")
    wait_until(lambda: card.pactl("list", "short", "source-outputs") not in ("", on_headset))
    assert rig.understands()


def test_closing_ends_the_process(listen):
    rig = listen().ready()
    pid = rig.listener.child.pid
    rig.listener.close()
    wait_until(lambda: not psutil.pid_exists(pid))
    assert rig.notices == []


def test_the_doctor_checks_each_part(card):
    found = {finding.part: finding for finding in input_findings(Settings(), drivers())}
    assert {part for part in found if found[part].works} == {
        "Moonshine",
        "Microphone",
        "Echo cancellation",
    }
    assert found["Vosk"].optional
    assert "voice99 models download vosk" in found["Vosk"].detail


def test_the_doctor_names_what_is_wrong(card, cut_model):
    found = input_findings(Settings(microphone="Yeti"), drivers(model=cut_model))
    broken = {f.part: f.detail for f in found if not f.works and not f.optional}
    assert set(broken) == {"Vosk", "Microphone"}
    assert "damaged" in broken["Vosk"]
    assert "no microphone Yeti" in broken["Microphone"]
