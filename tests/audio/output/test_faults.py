"""Each fault is announced once, costs the game nothing, and mends itself where it can."""

import os
import shutil
import signal
import time

import pytest

from tests.audio.output.listening import energy, seconds_of_sound
from tests.support.sound_card import wait_until
from voice99 import paths
from voice99.audio.child_process import ChildState
from voice99.audio.output import text
from voice99.cli.doctor import output_findings
from voice99.player.settings import Settings

LONG = "This goes on for a good while, and is cut off by a fault. " * 60
STOPPED = "The sound has stopped working. The game goes on as text while I try to bring it back."
NO_SYSTEM_ESPEAK = """
    import ctypes
    load = ctypes.cdll.LoadLibrary

    def load_only_if_in_memory(name):
        if "espeak" in name and "libespeak" not in open("/proc/self/maps").read():
            raise OSError(name)
        return load(name)

    ctypes.cdll.LoadLibrary = load_only_if_in_memory
"""


@pytest.mark.parametrize(("fault", "cure"), [("kill", "restart"), ("freeze", "thaw")])
def test_the_sound_server_fails_and_comes_back(card, start, fault, cure):
    rig, recording = start(), card.record()
    number = rig.begin(LONG)
    recording.wait_for_sound(0)
    getattr(card, fault)()
    rig.finish(number)
    rig.say(LONG)
    assert not rig.speaker.loopback.talking()
    getattr(card, cure)()
    rig.wait_for_notice("is back")
    rig.hear(card.record(), "One.")
    assert rig.notices == [STOPPED, "The sound is back."]


def test_the_voice_loads_without_waiting_for_a_frozen_sound_server(card, start):
    card.freeze()
    try:
        rig = start()
        wait_until(rig.speaker.voices, timeout=25)  # PulseAudio's own patience is 30 seconds
    finally:
        card.thaw()


def test_the_playing_process_crashes(card, start):
    rig, recording = start(), card.record()
    rig.say("")
    os.kill(rig.speaker.loudspeaker.child.pid, signal.SIGKILL)
    rig.wait_for_notice("is back")
    rig.hear(recording, "Your turn.")
    assert rig.notices == [STOPPED, "The sound is back."]


def test_a_speaker_that_is_plugged_in_late_is_found(card, start):
    card.kill()
    rig = start()
    rig.say(LONG, "win")
    card.restart()
    rig.wait_for_notice("is back")
    rig.hear(card.record(), "One.")
    assert len(rig.notices) == 2
    assert "Plug one in" in rig.notices[0]


def test_a_named_speaker_goes_away_and_comes_back(card, new_card, start):
    headset = new_card()
    with card.alsa_config.open("a") as config:
        server = headset.variables["PULSE_SERVER"]
        config.write(f'pcm.usb_headset {{ type pulse server "{server}" }}\n')
    rig, default = start(speaker="USB Headset"), card.record()
    rig.hear(headset.record(), "One.")
    assert default.sounds() == []
    assert sorted(rig.speaker.devices()) == ["default", "usb_headset"]

    headset.kill()
    rig.wait_for_notice("the speaker called USB Headset")
    rig.hear(default, "Two.")

    headset.restart()
    rig.wait_for_notice("is back")
    rig.hear(headset.record(), "Three.")


def test_the_sound_server_moves_a_game_to_its_new_default_speaker(card, start):
    rig = start()
    rig.hear(card.record(), "One.")
    card.pactl("load-module", "module-null-sink", "sink_name=headphones", "norewinds=1")
    card.pactl("set-default-sink", "headphones")
    rig.hear(card.record("headphones"), "Two.")
    assert rig.notices == []


def test_headphones_take_over_between_sentences_and_one_that_they_cut_is_said_again(
    card, new_card, start
):
    headphones, without = new_card(), card.alsa_config.read_text()
    server = headphones.variables["PULSE_SERVER"]
    rig, default, worn = start(), card.record(), headphones.record()
    sentence = "This goes on for a good while, and the headphones come or go in the middle of it."
    whole = pytest.approx(seconds_of_sound(rig.hear(default, sentence)), rel=0.2)

    began, number = time.perf_counter(), rig.begin(sentence)
    default.wait_for_sound(began)
    card.alsa_config.write_text(f'pcm.default {{ type pulse server "{server}" }}\n')
    rig.finish(number)
    assert seconds_of_sound(default.samples(began)) == whole
    assert worn.sounds() == []

    number = rig.begin(sentence)
    began = worn.wait_for_sound(0)
    card.alsa_config.write_text(without)
    headphones.kill()
    rig.finish(number)
    assert seconds_of_sound(default.samples(began + 0.1)) == whole
    assert rig.notices == []


def test_a_speaker_that_keeps_failing_is_not_announced_each_time(start):
    rig = start()
    for _ in range(4):
        wait_until(lambda: rig.speaker.loudspeaker.state is ChildState.READY)
        os.kill((child := rig.speaker.loudspeaker.child).pid, signal.SIGKILL)
        wait_until(lambda child=child: rig.speaker.loudspeaker.child not in (None, child))
        rig.say("")
    assert rig.notices == [STOPPED, "The sound is back.", STOPPED]


def test_a_speaker_can_be_changed_during_a_game(card, start):
    card.pactl("load-module", "module-null-sink", "sink_name=other", "norewinds=1")
    with card.alsa_config.open("a") as config:
        config.write('pcm.other { type pulse device "other" }\n')
    rig, default, other = start(), card.record(), card.record("other")
    rig.hear(default, "One.")
    rig.configure(speaker="other")
    rig.hear(other, "Two.")
    assert rig.notices == []


def test_a_stream_that_rested_wakes_even_on_a_new_server(card, start, plant):
    plant(
        "sitecustomize",
        "from voice99.audio.output import playback\nplayback.AWAKE_SECONDS = 0",
    )
    rig = start()
    for between in (lambda: None, card.restart):
        rig.say("")
        wait_until(lambda: not card.pactl("list", "short", "sink-inputs"))
        between()
        rig.hear(card.record(), "One.")
    assert rig.notices == []


def test_a_mono_speaker_that_takes_only_its_own_rate_works(card, start, plant):
    plant(
        "sitecustomize",
        """
        import sys
        if "voice99.audio.output.playback_child" in sys.orig_argv:
            import sounddevice as sd
            query, Stream = sd.query_devices, sd.RawOutputStream
            own = {"default_samplerate": 22050, "max_output_channels": 1}
            sd.query_devices = lambda *which: query(*which) | own if which else query()

            def fussy(**how):
                if (how["samplerate"], how["channels"]) != (22050, 1):
                    raise sd.PortAudioError("Invalid sample rate", -9997)
                return Stream(**how)

            sd.RawOutputStream = fussy
        """,
    )
    left, right = energy(start().hear(card.record(), "One.", "card", pan=1))
    assert left == pytest.approx(right)


@pytest.mark.parametrize("fault", ["SIGKILL", "SIGSTOP"], ids=["crashes", "hangs"])
def test_the_speech_process_fails_and_the_sentence_is_still_heard(card, start, fault):
    rig, recording = start(), card.record()
    rig.say("One.")
    recording.wait_for_silence(0, quiet=0.1)
    os.kill(rig.speaker.system_voice.child.pid, getattr(signal, fault))
    assert seconds_of_sound(rig.hear(recording, "You lose a token.")) > 0.2
    assert rig.notices == ["The voice stopped. I am restarting it.", "The voice is back."]


def test_a_sentence_that_always_crashes_the_engine_is_given_up(card, start, plant):
    plant(
        "sitecustomize",
        """
        import os, pyttsx3
        save = pyttsx3.Engine.save_to_file
        pyttsx3.Engine.save_to_file = lambda s, t, f: os._exit(9) if "Boom" in t else save(s, t, f)
        """,
    )
    rig = start()
    rig.say("Boom.")
    wait_until(lambda: rig.speaker.is_audible())
    assert "The voice is back." not in rig.notices
    rig.hear(card.record(), "One.")
    assert rig.notices[2:] == ["The voice is back."]


@pytest.mark.parametrize(
    ("modules", "part", "fix"),
    [
        ({"sounddevice": "raise OSError('not found')"}, "Speaker", "libportaudio2"),
        ({"sounddevice": "import os; os._exit(134)"}, "Speaker", "Restart it"),
        ({"soundfile": "raise OSError('no libsndfile')"}, "Speaker", "soundfile"),
        ({"pyttsx3": "raise ImportError"}, "Voice", "pyttsx3"),
        ({"sitecustomize": NO_SYSTEM_ESPEAK, "espeakng_loader": "1 / 0"}, "Voice", "espeak-ng"),
    ],
)
def test_a_broken_library_is_one_sentence_with_the_fix(start, plant, modules, part, fix):
    for name, source in modules.items():
        plant(name, source)
    rig = start()
    rig.say(LONG)
    rig.say(LONG)
    [notice] = rig.notices
    assert fix in notice
    assert "goes on as text" in notice
    [finding] = [f for f in output_findings(rig.settings) if not f.works and not f.optional]
    assert (finding.part, finding.detail) == (part, notice)


@pytest.mark.parametrize("step", ["pieces", "pause_after"])
def test_an_exception_ends_one_utterance_and_the_next_is_heard(card, start, monkeypatch, step):
    rig = start()
    with monkeypatch.context() as broken:
        broken.setattr(text, step, None)
        rig.say("One.")
    rig.hear(card.record(), "Two.")
    assert rig.spoken == [0, 1]
    assert ["went wrong with my speech" in notice for notice in rig.notices] == [True]


def test_with_no_voice_the_sounds_still_play(card, start, plant):
    plant("pyttsx3", "raise ImportError")
    assert seconds_of_sound(start().hear(card.record(), "Your turn.", "turn")) > 0.1


def test_without_the_systems_espeak_the_bundled_one_speaks(card, start, plant, tmp_path):
    import espeakng_loader

    deep = tmp_path / ("long" * 50)  # espeak can't bear the whole of such a path
    shutil.copytree(espeakng_loader.__path__[0], deep)
    plant("sitecustomize", NO_SYSTEM_ESPEAK)
    plant("espeakng_loader", f"__file__ = '{deep}/__init__.py'\nexec(open(__file__).read())")
    rig = start()
    assert seconds_of_sound(rig.hear(card.record(), "Your turn at ten.")) > 0.2
    assert rig.notices == []


def test_damaged_sounds_are_named_once_and_the_rest_play(card, start, plant, tmp_path):
    sounds = shutil.copytree(paths.bundled("sounds"), tmp_path / "sounds")
    (sounds / "win.wav").write_bytes(b"RIFF")
    plant("sitecustomize", f"from voice99 import paths\npaths._PACKAGE = paths.Path('{sounds}')")
    rig, recording = start(), card.record()
    rig.hear(recording, "You win.", "win")
    rig.hear(recording, "", "card")
    [notice] = rig.notices
    assert notice.startswith("The win sound is missing or damaged")


def test_the_doctor_plays_a_sentence_and_finds_all_well(card):
    recording = card.record()
    found = output_findings(Settings(rate=450))
    assert [f.part for f in found if not f.optional and f.works] == ["Speaker", "Sounds", "Voice"]
    assert seconds_of_sound(recording.samples()) > 0.3
