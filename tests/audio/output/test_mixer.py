import io
import itertools
import runpy

import numpy as np
import pytest
import soundfile

from tests.audio.output.listening import strongest_pitch
from voice99 import paths
from voice99.audio.output import SOUNDS
from voice99.audio.output.clips import decode, quicken
from voice99.audio.output.playback import Mixer

ONES = np.ones(100, np.float32)


def wav(samples, rate):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format="WAV")
    return file.getvalue()


def test_silence_is_trimmed_from_both_ends():
    samples = np.concatenate([np.zeros(500), np.full(1000, 0.5), np.zeros(2350)])
    assert len(decode(wav(samples, 10_000), 20_000)) == pytest.approx(2000, abs=100)
    assert len(decode(wav(np.zeros(500), 10_000), 20_000)) == 0


def test_speech_queues_with_its_pauses_and_a_sound_does_not_delay_it():
    mixer = Mixer(1000, 1)
    mixer.add_sound(ONES[:50] / 4, 100, 0)
    mixer.add_speech(ONES / 2, 100, 0, pause=0.03)
    mixer.add_speech(ONES, 100, 0, pause=0.02)
    assert mixer.end == 250
    mixed = np.concatenate([mixer.mix(60) for _ in range(4)])[:, 0] / np.sqrt(0.5)
    expected = [0.75] * 50 + [0.5] * 50 + [0] * 30 + [1] * 100 + [0] * 10
    assert mixed == pytest.approx(expected)
    assert mixer.mix(60) is None


def test_a_stop_fades_at_once_and_drops_what_was_queued():
    mixer = Mixer(2000, 2)
    mixer.add_speech(ONES, 100, 0, pause=1)
    mixer.add_speech(ONES, 100, 0, pause=1)
    last = mixer.mix(20)[-1, 0]
    mixer.stop()
    fade = mixer.mix(20)[:, 0]
    assert np.abs(np.diff([last, *fade])).max() < 0.1
    assert not fade[10:].any()
    assert mixer.mix(20) is None


def test_loud_things_together_stay_in_range():
    mixer = Mixer(1000, 2)
    mixer.add_sound(ONES, 100, -5)
    mixer.add_speech(ONES, 100, -5, pause=0)
    assert mixer.mix(10).max() == 1


@pytest.mark.parametrize("speed", [1.05, 1.5, 2.8])
def test_quickened_speech_keeps_its_pitch_and_loudness(speed):
    tone = np.sin(np.arange(22050, dtype=np.float32) * 2 * np.pi * 180 / 22050)
    quick = quicken(tone, 22050, speed)
    assert len(quick) / 22050 == pytest.approx(1 / speed, abs=0.03)
    assert strongest_pitch(quick, 22050) == pytest.approx(180, abs=4)
    assert quick[500:-1000].std() == pytest.approx(tone.std(), rel=0.05)


def test_the_sounds_are_the_ones_that_their_script_makes(tmp_path):
    folder = paths.bundled("sounds")
    runpy.run_path(str(folder / "make.py"))["main"](tmp_path)
    assert {file.stem for file in tmp_path.iterdir()} == set(SOUNDS)
    for file in tmp_path.iterdir():
        made, shipped = soundfile.read(file)[0], soundfile.read(folder / file.name)[0]
        assert np.allclose(made, shipped, atol=1e-4)


def test_the_sounds_are_short_start_at_once_and_differ():
    sounds = {name: soundfile.read(paths.bundled("sounds") / f"{name}.wav") for name in SOUNDS}
    pictures = {}
    for name, (samples, rate) in sounds.items():
        assert len(samples) / rate <= (1.0 if name in ("win", "defeat") else 0.45)
        assert np.abs(samples[: rate // 200]).max() > 0.05
        assert abs(samples[0]) + abs(samples[-1]) < 0.01
        picture = np.abs(np.fft.rfft(np.pad(samples, (0, rate - len(samples))).reshape(50, -1)))
        pictures[name] = picture / np.linalg.norm(picture)
    for one, other in itertools.combinations(SOUNDS, 2):
        assert (pictures[one] * pictures[other]).sum() < 0.6, (one, other)
