"""A voice is heard whichever channels carry it, and whichever way up they are."""

from unittest.mock import MagicMock

import numpy as np
import pytest
import soundfile

from tests.audio.input.conftest import VOICE
from tests.support.sound_card import synthesize
from voice99.audio import portaudio
from voice99.audio.input.microphone import Microphone
from voice99.audio.recordings import frames_of, utterances
from voice99.audio.samples import FRAME, RATE, Downmix, decibels, silence
from voice99.cli.hear import as_typed, verdicts
from voice99.language.hearing import Trust, patience


def said(*words):
    """Each after a second's pause, and in whole frames."""
    voice = np.concatenate(
        [part for each in words for part in (silence(1), synthesize(each, VOICE))]
    )
    return np.pad(voice, (0, -len(voice) % FRAME))


def hiss(voice, level, seed=0):
    return np.random.default_rng(seed).normal(0, 10 ** (level / 20), len(voice))


def pop(voice, seconds):
    sound = np.zeros_like(voice)
    sound[round(seconds * RATE) :][:50] = 0.9
    return sound


def mixed(*channels):
    stream = np.column_stack(channels).astype(np.float32)
    return np.concatenate(Downmix(RATE, len(channels)).frames(stream))


def error(sound, voice):
    """How far `sound` is from `voice` or its inverse, in decibels."""
    return decibels(min((sound - voice).var(), (sound + voice).var()) / voice.var())


FAULTS = {
    "right inverted": lambda voice: [voice, -voice],
    "left inverted": lambda voice: [-voice, voice],
    "inverted and quieter": lambda voice: [voice, -0.9 * voice],
    "inverted in noise": lambda voice: [voice + hiss(voice, -55), hiss(voice, -55, 1) - voice],
    "left silent": lambda voice: [0 * voice, voice],
    "left stuck": lambda voice: [0 * voice + 0.1, voice],
    "left hisses": lambda voice: [hiss(voice, -30), voice],
    "left pops first": lambda voice: [hiss(voice, -70) + pop(voice, 0.3), voice],
    "third of four": lambda voice: [voice * (at == 2) for at in range(4)],
    "last of eight": lambda voice: [voice * (at == 7) + hiss(voice, -55, at) for at in range(8)],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_first_word_is_kept_at_its_own_level(fault):
    voice = said("six")
    assert error(mixed(*FAULTS[fault](voice))[RATE:], voice[RATE:]) < -15


@pytest.mark.parametrize(
    ("fault", "rate"),
    [("right inverted", 44_100), ("left hisses", RATE), ("last of eight", 11_025)],
)
def test_a_recording_that_starts_at_its_first_sound_is_understood(moonshine, tmp_path, fault, rate):
    voice = synthesize("five", VOICE, rate=rate)
    voice = voice[np.flatnonzero(np.abs(voice) > 0.002)[0] :]
    soundfile.write(file := tmp_path / "five.wav", np.column_stack(FAULTS[fault](voice)), rate)
    [verdict] = verdicts(utterances(frames_of(file), moonshine, patience))
    assert (verdict.trust, as_typed(verdict)) == (Trust.ACT, "play 5")


@pytest.mark.parametrize("gain", [1, 0.5])
def test_ordinary_stereo_is_its_mean(gain):
    voice = said("six", "play the five")
    left, right = voice + hiss(voice, -40), gain * voice + hiss(voice, -55, 1)
    assert np.allclose(mixed(left, right), (left + right) / 2, atol=1e-6)


@pytest.mark.parametrize(("knock", "delay"), [(1, 0), (0, 4)], ids=["a knock", "spaced apart"])
def test_ordinary_stereo_that_misleads_at_first_settles_on_its_mean(knock, delay):
    first = said("six", "play the five")
    voice = np.concatenate([first, said("six", "nine")])
    left = voice + hiss(voice, -55) + knock * pop(voice, 0.3)
    right = np.roll(voice, delay) + hiss(voice, -55, 1)
    assert error(mixed(left, right)[len(first) :], (left + right)[len(first) :] / 2) < -60


def test_the_mix_holds_through_pauses_pops_and_a_change_of_the_louder_side():
    player, game = said("play the five"), np.concatenate([silence(30), said("Ada plays a nine")])
    left = np.concatenate([player, 0.7 * game, game, player]).astype(np.float32)
    right = -np.concatenate([0.7 * player, game, game, 0.7 * player]) + pop(left, 20)
    assert np.array_equal(mixed(left, right)[len(player) :], left[len(player) :])


def test_a_change_of_mix_does_not_click():
    hum = 0.5 * np.cos(2 * np.pi * 100 * np.arange(RATE) / RATE)
    sound = mixed(hum, -hum)
    assert np.allclose(sound[FRAME:], hum[FRAME:], atol=1e-6)
    assert np.abs(np.diff(sound, prepend=0)).max() < 1.1 * np.abs(np.diff(hum)).max()


@pytest.mark.parametrize(
    ("claimed", "accepted", "opened"),
    [(1, {1, 2}, 1), (2, {1, 2}, 2), (2, {1}, 1), (32, {1, 2, 32}, 2), (8, {8}, 8)],
)
def test_a_microphone_is_opened_in_stereo_if_it_can_be(monkeypatch, claimed, accepted, opened):
    def stream(_, channels, **__):
        if channels not in accepted:
            raise OSError("Invalid number of channels")
        return MagicMock(channels=channels)

    facts = {"name": "USB", "index": 0, "max_input_channels": claimed, "default_samplerate": 48e3}
    library = MagicMock(RawInputStream=stream, PortAudioError=OSError)
    library.query_devices = lambda *which: facts if which else []
    monkeypatch.setattr(portaudio, "load", lambda: library)
    assert Microphone("").channels == opened


def test_a_microphone_with_one_channel_inverted_is_understood(listen, card):
    rig = listen()
    rig.say = lambda text: card.speak(np.outer(synthesize(text, VOICE), [1, -1]))
    assert rig.understands()
