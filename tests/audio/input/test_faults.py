"""Each fault is announced once and survived, and where it passes, voice comes back by itself."""

import os
import signal
import subprocess
import threading

import pytest
from msgspec.structs import replace

from tests.audio.input.conftest import VOICE
from tests.support.sound_card import SoundCard, synthesize, wait_until
from voice99.audio import child_process
from voice99.audio.input import listener
from voice99.audio.reports import Heard, SpeechStarted
from voice99.cli import doctor
from voice99.language import hearing

BACK = "Voice commands are on."


def test_the_sound_server_dies_and_comes_back(listen, card):
    rig = listen().ready()
    card.kill()
    rig.wait_for_notice("microphone has stopped")
    card.restart()
    assert rig.understands()
    assert rig.notices[1:] == [BACK]


def test_the_sound_server_freezes_and_thaws(listen, card):
    rig = listen().ready()
    card.freeze()
    rig.wait_for_notice("microphone has stopped")
    card.thaw()
    assert rig.understands()
    assert rig.notices[1:] == [BACK]


def test_a_microphone_is_plugged_in_late(listen, card):
    card.kill()
    rig = listen()
    rig.wait_for_notice("no microphone was found, so plug one in")
    rig.listener.check()
    assert rig.notices == [rig.notices[0]] * 2
    card.restart()
    assert rig.understands()
    assert rig.notices[2:] == [BACK]


def test_the_chosen_microphone_goes_away_and_comes_back(listen, card):
    without = card.alsa_config.read_text()
    with_headset = without + "pcm.Headset { type pulse }\n"
    card.alsa_config.write_text(with_headset)
    rig = listen(microphone="Headset").ready()
    card.alsa_config.write_text(without)
    card.restart()  # which ends the stream, as unplugging does
    rig.wait_for_notice("There is no microphone Headset. Using the default one.")
    assert rig.understands()
    card.alsa_config.write_text(with_headset)
    rig.wait_for_notice("Using the microphone Headset again.")


def test_a_new_default_microphone_is_followed_and_so_is_its_removal(listen, card):
    rig, without = listen().ready(), card.alsa_config.read_text()
    with SoundCard() as headset:
        server = headset.variables["PULSE_SERVER"]
        card.alsa_config.write_text(f'pcm.default {{ type pulse server "{server}" }}\n')
        wait_until(lambda: headset.pactl("list", "short", "source-outputs"))
        rig.card = headset
        assert rig.understands()
        card.alsa_config.write_text(without)
    rig.card = card
    assert rig.understands()
    assert rig.notices == []


def test_a_second_recovery_is_told_once_it_has_lasted(listen, shadow, monkeypatch):
    shadow("sitecustomize", "import voice99.audio.child_process as it; it.PROBATION_SECONDS = 1")
    rig = listen().ready()
    for _ in range(2):
        os.kill((child := rig.listener.child).pid, signal.SIGKILL)
        wait_until(lambda child=child: rig.listener.child not in (None, child))
        wait_until(lambda: rig.listener.problem is None, 90)
    assert rig.notices[1:] == ["Voice commands are on.", rig.notices[0]]
    monkeypatch.setattr(child_process, "PROBATION_SECONDS", 0)
    wait_until(lambda: rig.notices[3:] == ["Voice commands are on."])


def test_a_microphone_that_opens_and_gives_nothing_has_not_come_back(listen, shadow, tmp_path):
    opened = tmp_path / "opened"
    opened.touch()
    shadow(
        "sitecustomize",
        f"""
        import sounddevice
        from voice99.audio import portaudio

        portaudio._STALL_SECONDS = 0.2
        sounddevice.RawInputStream.start = lambda _: open({str(opened)!r}, "a").write("x")
        """,
    )
    rig = listen()
    wait_until(lambda: len(opened.read_text()) >= 3, 90)
    assert rig.notices == ["The microphone has stopped. You can type until it is back."]


def test_a_microphone_that_takes_only_48_kilohertz_stereo(listen, shadow):
    shadow(
        "sitecustomize",
        """
        import sounddevice

        class Fussy(sounddevice.RawInputStream):
            def __init__(self, samplerate, **options):
                if (samplerate, options["channels"]) != (48_000, 2):
                    raise sounddevice.PortAudioError("Invalid sample rate", -9997)
                super().__init__(samplerate, **options)

        sounddevice.RawInputStream = Fussy
        """,
    )
    rig = listen()
    assert rig.understands()
    assert rig.notices == []


@pytest.mark.parametrize("fault", ["SIGKILL", "SIGSTOP"])
def test_the_recogniser_crashes_or_hangs_in_mid_utterance(listen, monkeypatch, fault):
    monkeypatch.setattr(listener, "HUNG_SECONDS", 4.0)
    rig = listen().ready()
    sentence = synthesize("what was that you said", VOICE)
    talking = threading.Thread(target=rig.card.speak, args=[sentence])
    talking.start()
    wait_until(lambda: rig.reports)
    os.kill(rig.listener.child.pid, getattr(signal, fault))
    talking.join()
    rig.wait_for_notice("recogniser stopped")
    assert [replace(each, at=None) for each in rig.reports[:2]] == [SpeechStarted(), Heard(())]
    rig.ready()  # and the new process may have caught the sentence's end
    wait_until(lambda: not isinstance(rig.reports[-1], SpeechStarted))
    assert rig.understands()
    assert rig.notices[1:] == [BACK]
    assert sum(isinstance(each, SpeechStarted) for each in rig.reports) == len(rig.heard)


def test_a_sound_library_that_crashes_once_at_launch_is_not_blamed_on_the_model(
    listen, shadow, tmp_path
):
    shadow(
        "sitecustomize",
        f"""
        import os, pathlib, sounddevice

        if not (mark := pathlib.Path({str(tmp_path / "crashed")!r})).exists():
            mark.touch()
            sounddevice.RawInputStream = lambda *_, **__: os.abort()
        """,
    )
    rig = listen()
    assert rig.understands()
    assert rig.notices == []


def test_a_microphone_that_macos_withholds_is_named_with_its_permission(listen, shadow, card):
    shadow(
        "sitecustomize",
        """
        from voice99.audio.input import microphone

        microphone.REFUSES_WITH_ZEROS, microphone._REFUSAL_BLOCKS = True, 25
        """,
    )
    rig = listen()
    notice = rig.wait_for_notice("Privacy and Security, Microphone")
    finding = doctor._microphone("")
    assert (finding.works, finding.detail) == (False, notice)
    assert rig.understands()
    assert rig.notices == [notice]
    with subprocess.Popen(["pacat", "-d", "mouth", "--latency-msec=50", "/dev/urandom"]) as noise:
        try:
            wait_until(lambda: doctor._microphone("").works)
        finally:
            noise.kill()


def test_no_portaudio(listen, shadow):
    shadow("sounddevice", "raise OSError('PortAudio library not found')")
    assert "libportaudio2" in listen().wait_for_notice("Voice commands are off")


def test_a_cut_vosk_model_falls_back_to_moonshine(listen, cut_model):
    rig = listen("auto", cut_model)
    assert rig.understands()
    (notice,) = rig.notices
    assert notice.startswith("Listening with Moonshine, because the Vosk model is damaged")


@pytest.mark.parametrize(
    ("source", "cause"),
    [("raise OSError", "reinstall the Python package vosk"), ("import os; os.abort()", "damaged")],
)
def test_a_broken_vosk_falls_back_to_moonshine(listen, shadow, tmp_path, source, cause):
    shadow("vosk", source)
    assert cause in listen("vosk", tmp_path).wait_for_notice("Listening with Moonshine")


def test_with_no_recogniser_at_all_one_sentence_gives_the_fix(listen, shadow):
    shadow("moonshine_voice", "")
    rig = listen("auto")
    assert "voice99 models download vosk" in rig.wait_for_notice("Voice commands are off")
    rig.listener.listen(True)
    rig.listener.check()
    assert rig.notices == [rig.notices[0]] * 2


def test_a_slow_model_is_announced_and_then_given_up(listen, shadow, monkeypatch, tmp_path):
    shadow("vosk", "import time; time.sleep(600)")
    shadow("moonshine_voice", "")
    monkeypatch.setattr(listener, "SLOW_SECONDS", 0.1)
    monkeypatch.setattr(listener, "LOAD_SECONDS", 1.5)
    rig = listen("vosk", tmp_path)
    rig.wait_for_notice("took too long to load")
    assert "still loading" in rig.notices[0]


def test_an_exception_in_a_callback_costs_one_utterance_and_not_the_microphone(listen, monkeypatch):
    faults, real = [ValueError()], hearing.patience

    def patience(guesses):
        if guesses and guesses[0][0] == "yes" and faults:
            raise faults.pop()
        return real(guesses)

    monkeypatch.setattr(hearing, "patience", patience)
    rig = listen().ready()
    wait_until(lambda: rig.say("yes") or not faults)
    rig.wait_for_notice(BACK)
    assert rig.understands()
    assert "recogniser stopped" in rig.notices[0]


def test_phrases_that_fail_are_not_blamed_on_the_model(listen):
    notice = listen(phrases=lambda: 1 / 0).wait_for_notice("Voice commands are off")
    assert "the game itself went wrong" in notice
