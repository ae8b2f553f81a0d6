"""Real speech through the real mixer, heard at a virtual speaker."""

import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
import soundfile

from tests.audio.output.listening import energy, seconds_of_sound
from tests.support.sound_card import RATE, wait_until
from voice99 import paths
from voice99.audio import loopback

HELP = "Say the name of a card to play it, or ask for the status at any time. " * 40


def test_twenty_sentences_two_the_same_are_all_heard(card, start):
    rig, recording = start(), card.record()
    for sentence in "ABCDEFGHIJKLMNOPQRSS":
        began = time.perf_counter()
        rig.say(sentence)
        recording.wait_for_sound(began)
    assert rig.spoken == list(range(20))
    assert rig.notices == []


def test_a_move_a_warning_and_a_question_together_are_all_heard(card, start):
    rig, recording = start(), card.record()
    sentences = ["Ada, six.", "Over.", "Play it?"]
    apart = sum(energy(rig.hear(recording, sentence)).sum() for sentence in sentences)
    together = energy(rig.hear(recording, " ".join(sentences))).sum()
    assert together == pytest.approx(apart, rel=0.1)


def test_stop_the_help_and_ask_the_total_ten_times_running(card, start):
    rig, recording = start(), card.record()
    answers = []
    for _ in range(10):
        began = time.perf_counter()
        rig.begin(HELP)
        recording.wait_for_sound(began)
        rig.speaker.stop()
        recording.wait_for_silence(time.perf_counter(), quiet=0.12, timeout=15)
        began = time.perf_counter()
        answers.append(rig.begin("Two"))
        recording.wait_for_sound(began)
        rig.finish(answers[-1])
    assert rig.spoken == answers


def test_the_answer_replaces_older_talk_and_none_of_it_follows(card, start):
    rig, recording = start(), card.record()
    rig.begin(HELP)
    recording.wait_for_sound(0)
    for total in range(30):
        rig.begin(f"The total is {total}. {HELP}")
    rig.say("Forty.")
    recording.wait_for_silence(time.perf_counter(), quiet=0.3, timeout=15)
    assert rig.spoken == [31]
    assert seconds_of_sound(recording.samples()) < 10


def test_pan_places_both_the_voice_and_the_sound(card, start):
    rig, recording = start(), card.record()
    left, right = energy(rig.hear(recording, "Ada.", pan=-1))
    assert left > 10 * right > 0
    left, right = energy(rig.hear(recording, "", "card", pan=1))
    assert right > 10 * left > 0


def test_mono_puts_the_voice_and_the_sounds_equally_in_both_ears(card, start, plant, tmp_path):
    sounds = shutil.copytree(paths.bundled("sounds"), tmp_path / "sounds")
    snap, rate = soundfile.read(sounds / "card.wav")
    soundfile.write(sounds / "win.wav", np.column_stack([snap, 0 * snap]), rate)
    plant("sitecustomize", f"from voice99 import paths\npaths._PACKAGE = paths.Path('{sounds}')")
    rig, recording = start(), card.record()
    rig.configure(mono=True)
    for text, sound, pan in [("Ada.", None, -1), ("", "card", 1), ("", "win", 0.5)]:
        left, right = energy(rig.hear(recording, text, sound, pan))
        assert left == pytest.approx(right, rel=0.01)


def test_rate_volumes_and_voice_follow_the_settings(card, start):
    rig, recording = start(), card.record()
    quick = rig.hear(recording, "Your turn.")
    rig.configure(speech_volume=45)
    quiet = rig.hear(recording, "Your turn.")
    assert energy(quiet).sum() == pytest.approx(energy(quick).sum() / 16, rel=0.2)

    rig.configure(rate=170, speech_volume=90)
    british = rig.hear(recording, "Your turn.")
    assert seconds_of_sound(british) > 1.8 * seconds_of_sound(quick)

    assert "English (Scotland)" in rig.speaker.voices()
    rig.configure(voice="scotland")
    scottish = rig.hear(recording, "Your turn.")
    assert energy(scottish).sum() != pytest.approx(energy(british).sum(), rel=0.02)

    rig.configure(sound_volume=0)
    began = time.perf_counter()
    rig.say("", "card")
    assert recording.sounds(began) == []
    assert rig.notices == []


def test_an_unknown_voice_is_named_once_and_the_default_speaks(card, start):
    rig, recording = start(voice="Zarquon"), card.record()
    rig.hear(recording, "One.")
    rig.hear(recording, "Two.")
    assert rig.notices == [
        "There is no voice called Zarquon, so I use the default one: choose another."
    ]


def test_nothing_to_say_is_still_reported(start):
    rig = start()
    for text, sound in [("", None), (" \n", "no such sound"), ("... <> \x00", None)]:
        rig.say(text, sound)
    assert rig.spoken == [0, 1, 2]
    assert rig.notices == []


def test_a_command_in_the_text_does_not_reach_the_engine(card, start):
    rig, recording = start(), card.record()
    # To espeak, this sets the volume to nothing.
    assert seconds_of_sound(rig.hear(recording, "\x010A Hello there, Ada.")) > 0.2


def test_the_loopback_holds_what_the_speaker_played(card, start):
    rig, recording = start(), card.record()
    speaker_loopback = rig.speaker.loopback
    rig.say("")
    assert not speaker_loopback.talking()
    began = time.perf_counter()
    number = rig.begin("Ada, five makes thirty.", "card")
    wait_until(speaker_loopback.talking)
    rig.finish(number)
    wait_until(lambda: not speaker_loopback.talking())
    tapped = np.frombuffer(
        speaker_loopback.read(round((began - 1) * loopback.RATE), 7 * loopback.RATE), "<i2"
    )
    recording.wait_for_silence(began, quiet=0.1)
    played = energy(recording.samples(began)).mean() / RATE
    assert energy(tapped / 32768) / loopback.RATE == pytest.approx(played, rel=0.2)
    assert not speaker_loopback.reader_talking(tail=60)


def test_the_games_own_process_loads_no_audio_library(card):
    script = """
import queue, sys
from voice99.audio.output.speaker import Speaker
from voice99.player.settings import Settings
reports, speaker = queue.Queue(), Speaker(Settings(rate=450))
speaker.start(reports.put)
speaker.say(7, "Hi.", "turn")
print(reports.get(timeout=30), {"numpy", "sounddevice", "pyttsx3", "prism"} & set(sys.modules))
speaker.close()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("Spoken(utterance=7) set()\n", "")
