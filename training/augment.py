"""Varies a clip, as if it came from another speaker, room and microphone."""

import random
from dataclasses import dataclass

import numpy as np
import soxr

from training.clips import Clip
from voice99.audio.recordings import in_room
from voice99.audio.samples import FRAME, RATE, Samples, at_level, at_speed, silence

_LEVEL = -22.0


@dataclass(frozen=True, slots=True)
class Surroundings:
    rooms: list[Samples]  # impulse responses
    noises: list[Samples]
    voices: list[Samples]


def vary(
    clip: Clip, around: Surroundings, chance: random.Random, *, gently: bool = False
) -> Samples:
    """With `gently`, the speed is unchanged, and each degradation is a third as likely."""

    def happens(share: float) -> bool:
        return chance.random() < (share / 3 if gently else share)

    noise = np.random.default_rng(chance.getrandbits(32))
    sound = at_speed(clip.samples, 1.0 if gently else _speed(clip, chance))
    sound = np.concatenate([silence(0.3), _trimmed(sound, 38, 0.02, 0.02), silence(0.4)])
    if happens(0.45):
        measured = around.rooms and chance.random() < 0.15
        room = chance.choice(around.rooms) if measured else _room(chance, noise)
        sound = in_room(sound, at_speed(room, chance.uniform(0.8, 1.25)))
    # Keep a little sound before and after the loud part, as the segmenter does.
    sound = _trimmed(sound, 30, chance.uniform(0.12, 0.28), chance.uniform(0.04, 0.2))
    sound = at_level(sound, _LEVEL)
    if happens(0.5):
        if chance.random() < 0.4:  # the segmenter may take in a passing noise along with the words
            sound = np.pad(sound, (chance.randrange(RATE // 3), chance.randrange(RATE // 2)))
        sound += _stretch(chance.choice(around.noises), len(sound), chance.uniform(10, 35), chance)
    if clip.words and happens(0.1):
        sound += _stretch(chance.choice(around.voices), len(sound), chance.uniform(11, 25), chance)
    if happens(0.5):
        sound = _coloured(sound, noise)
    if happens(0.05):
        sound = np.clip(sound, *np.percentile(sound, (2, 98)))
    if happens(0.2):
        sound = soxr.resample(soxr.resample(sound, RATE, 8000), 8000, RATE, quality="LQ")
    return sound.astype(np.float32)


def _speed(clip: Clip, chance: random.Random) -> float:
    """When played faster, an adult's voice has a child's pitch and resonances."""
    if clip.child:
        return chance.uniform(0.82, 1.12)
    return chance.uniform(1.12, 1.35) if chance.random() < 0.22 else chance.uniform(0.85, 1.12)


def _trimmed(sound: Samples, below: float, before: float, after: float) -> Samples:
    power = np.square(np.pad(sound, (0, -len(sound) % FRAME))).reshape(-1, FRAME).mean(axis=1)
    loud = np.flatnonzero(power >= power.max() / 10 ** (below / 10))
    start, end = loud[0] * FRAME - round(before * RATE), (loud[-1] + 1) * FRAME
    return sound[max(start, 0) : end + round(after * RATE)]


def _room(chance: random.Random, noise: np.random.Generator) -> Samples:
    """An impulse response: direct sound, a few early echoes, and a tail whose treble dies first."""
    seconds = chance.uniform(0.15, 0.8)
    time = np.arange(round(seconds * RATE)) / RATE
    bright = noise.normal(size=len(time))
    dull = np.convolve(noise.normal(size=len(time)), np.hanning(chance.randint(5, 15)), "same")
    tail = bright * 1e-3 ** (time / seconds / 0.6) + dull / dull.std() * 1e-3 ** (time / seconds)
    tail[noise.integers(30, 600, 8)] *= 6
    tail[: chance.randint(10, 120)] = 0
    tail *= 10 ** (chance.uniform(-10, 12) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return np.asarray(tail, np.float32)


def _stretch(sound: Samples, length: int, below: float, chance: random.Random) -> Samples:
    looped = np.resize(np.roll(sound, chance.randrange(len(sound))), length)
    return at_level(looped, _LEVEL - below)


def _coloured(sound: Samples, noise: np.random.Generator) -> Samples:
    """Apply a random frequency response, as a cheap microphone would."""
    size = 1 << len(sound).bit_length()
    corners = (0, 150, 300, 600, 1200, 2400, 4000, 6000, 8000)
    spread = np.array((12, 8, 4, 3, 3, 4, 5, 8, 10))
    gains = np.interp(np.fft.rfftfreq(size, 1 / RATE), corners, noise.normal(-spread / 2, spread))
    coloured = np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (gains / 20))
    return coloured[: len(sound)].astype(np.float32)
