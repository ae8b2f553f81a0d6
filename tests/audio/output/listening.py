"""Measures of what was recorded."""

import numpy as np

from tests.support.sound_card import AUDIBLE, RATE


def seconds_of_sound(samples):
    """Counted in hundredths, so that gaps from a busy machine change nothing."""
    size = RATE // 100
    level = np.abs(samples[: len(samples) // size * size]).reshape(-1, size * 2).max(axis=1)
    return np.count_nonzero(level > AUDIBLE) / 100


def energy(samples):
    """Of the left channel and of the right."""
    return np.square(samples, dtype=np.float64).sum(axis=0)


def strongest_pitch(samples, rate=RATE):
    mono = samples if samples.ndim == 1 else samples.mean(axis=1)
    return np.abs(np.fft.rfft(mono)).argmax() * rate / len(mono)
