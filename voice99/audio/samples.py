"""Arithmetic on sound. All that the listener hears is turned into mono float32 at `RATE`."""

import math

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
FRAME = 320  # samples; sound is processed in these steps of 20 ms
KEPT = 7 * RATE // FRAME  # frames; the listener can look back this far

_SILENCE = 1e-10
_EXPANSION = 1.5  # decibels that `expanded` takes off for each decibel below its knee

# For `Downmix`. Each sound that rises above the room votes for the mixes that it is loud in.
_ABOVE_ROOM = 3.0  # times the room's power
_LOUD = 0.003  # a sound of this power gets half a vote, and none gets more than one
_ROOM_STEPS, _VOTES = 16, 50  # how many steps of the room's sound, and votes, are remembered
_DEAF, _SCANT, _ENOUGH = 0.01, 1 / 3, 2 / 3  # shares of what the best mix gets


def frames_in(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def from_pcm(data: bytes) -> Samples:
    return np.frombuffer(data, np.int16).astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()


def decibels(power: float) -> float:
    return 10 * math.log10(power + _SILENCE)


def speech_level(samples: Samples) -> float:
    """The level in decibels while there is sound, so that pauses do not lower it."""
    frames = np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME)
    power = np.square(frames).mean(axis=1)
    return decibels(power[power >= power.max() / 100].mean())


def at_level(samples: Samples, level: float) -> Samples:
    return samples * np.float32(10 ** ((level - speech_level(samples)) / 20))


def at_speed(samples: Samples, speed: float) -> Samples:
    """Change the speed as a tape would, so that slower is also deeper."""
    changed: Samples = soxr.resample(samples, round(RATE * speed, -2), RATE, quality="MQ")
    return changed


def expanded(samples: Samples, knee: float) -> Samples:
    """Turn down whatever is more than `knee` decibels below the loudest moment."""
    step = FRAME // 2
    power = np.square(np.pad(samples, (0, -len(samples) % step))).reshape(-1, step).mean(axis=1)
    smooth = np.convolve(np.pad(power, 7), np.hanning(15), "valid") + _SILENCE
    below = np.minimum(0, 10 * np.log10(smooth / smooth.max()) + knee)
    centres = (np.arange(len(power)) + 0.5) * step
    gain = np.interp(np.arange(len(samples)), centres, 10 ** (below * _EXPANSION / 20))
    quieter: Samples = (samples * gain).astype(np.float32)
    return quieter


class Resampler:
    """Turns a stream at any rate into whole frames at `RATE`."""

    def __init__(self, rate: float) -> None:
        # Higher qualities hold sound back for longer, and speech gains nothing from them.
        self._stream = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        self._rest = silence(0)

    def frames(self, samples: Samples) -> list[Samples]:
        if self._stream:
            samples = self._stream.resample_chunk(samples)
        if len(self._rest):
            samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % FRAME
        self._rest = samples[whole:]
        return list(samples[:whole].reshape(-1, FRAME))


class Downmix:
    """Makes frames of the channels' mean or, if that keeps losing sound, of the best channel."""

    def __init__(self, rate: float, channels: int) -> None:
        self._resampler, self._step = Resampler(rate), rate * FRAME / RATE
        self._mixes = np.vstack([np.full(channels, 1 / channels), np.eye(channels)], dtype="f4")
        self._room, self._votes = np.zeros((2, channels + 1))  # for each mix
        self._chosen = 0  # the mean; this must seldom change, as that moves the echo's path

    def frames(self, samples: Samples) -> list[Samples]:
        rows = samples.reshape(-1, self._mixes.shape[1])
        steps = np.array_split(rows, round(len(rows) / self._step) or 1)
        return [frame for step in steps for frame in self._resampler.frames(self._mono(step))]

    def _mono(self, step: Samples) -> Samples:
        mixed, old = self._mixes @ step.T, self._chosen
        if not self._room.any():  # at first all sound counts as the room's, so hiss gets no vote
            self._room += step.sum(axis=1).var()
        power = mixed.var(axis=1)
        rise = np.maximum(power - _ABOVE_ROOM * self._room, 0)
        self._room += (power - self._room) / _ROOM_STEPS
        if rise.any():
            self._vote(rise, was_misled=power[old] < _DEAF * rise.max())
        if self._chosen != old:  # it fades over, since a cut would click
            mixed[old] += (mixed[self._chosen] - mixed[old]) * np.linspace(0, 1, len(step))
        return np.asarray(mixed[old])

    def _vote(self, rise: NDArray[np.float64], *, was_misled: bool) -> None:
        vote = rise / (rise.max() + _LOUD)
        self._votes = vote + self._votes * (1 / 4 if was_misled else 1 - vote.max() / _VOTES)
        shares = self._votes / self._votes.max()
        if shares[0] > _ENOUGH:
            self._chosen = 0
        elif shares[self._chosen] < _SCANT:
            self._chosen = int(shares.argmax())
