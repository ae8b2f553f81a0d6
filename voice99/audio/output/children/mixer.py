"""Sums sounds and speech into blocks of samples. It knows no device and no clock."""

import io
import math
import threading
from dataclasses import dataclass

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

_SILENCE = 0.004
_MARGIN_SECONDS = 0.002  # kept either side of a trimmed clip
_FADE_SECONDS = 0.005  # enough that a stop doesn't click
_WIDEST = 0.8  # so that one earbud still hears everyone


def decode(file: bytes, rate: int) -> Samples:
    """A WAV or AIFF file as mono samples at `rate`, without the silence at its ends."""
    frames, own_rate = soundfile.read(io.BytesIO(file), dtype="float32", always_2d=True)
    samples: Samples = frames.mean(axis=1)
    audible = np.flatnonzero(np.abs(samples) > _SILENCE)
    if not len(audible):
        return samples[:0]
    margin = round(_MARGIN_SECONDS * own_rate)
    samples = samples[max(0, audible[0] - margin) : audible[-1] + margin]
    return samples if own_rate == rate else soxr.resample(samples, own_rate, rate, "MQ")


@dataclass(frozen=True, slots=True)
class _Track:
    start: int
    samples: Samples
    gains: Samples  # one for each channel

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class Mixer:
    """Time is counted in frames. `mix` may run on another thread than the rest."""

    def __init__(self, rate: int, channels: int) -> None:
        self.rate = rate
        self.channels = channels
        self.frame = 0
        self._tracks: list[_Track] = []
        self._speech_end = 0
        self._lock = threading.Lock()

    @property
    def end(self) -> int:
        """The frame at which everything added so far is over."""
        with self._lock:
            return max(self.frame, self._speech_end, *(track.end for track in self._tracks))

    def add_sound(self, samples: Samples, volume: int, pan: float) -> None:
        """It starts at once, and doesn't hold up the speech."""
        with self._lock:
            self._add(self.frame, samples, volume, pan)

    def add_speech(self, samples: Samples, volume: int, pan: float, pause: float) -> None:
        """It follows the speech before it, and `pause` seconds of silence follow it."""
        with self._lock:
            start = max(self.frame, self._speech_end)
            self._add(start, samples, volume, pan)
            self._speech_end = start + len(samples) + round(pause * self.rate)

    def stop(self) -> None:
        fade = np.linspace(1, 0, round(_FADE_SECONDS * self.rate), dtype=np.float32)
        with self._lock:
            sounding = [track for track in self._tracks if track.start < self.frame]
            self._tracks, self._speech_end = [], 0
            for track in sounding:
                tail = track.samples[self.frame - track.start :][: len(fade)]
                self._tracks.append(_Track(self.frame, tail * fade[: len(tail)], track.gains))

    def mix(self, count: int) -> Samples | None:
        """The next `count` frames by channels, or None when there is nothing left to play."""
        with self._lock:
            tracks, start, end = self._tracks, self.frame, self.frame + count
            self._tracks, self.frame = [track for track in tracks if track.end > end], end
        if not tracks:
            return None
        block = np.zeros((count, self.channels), np.float32)
        for track in tracks:
            first, last = max(start, track.start), min(end, track.end)
            if first < last:
                samples = track.samples[first - track.start : last - track.start]
                block[first - start : last - start] += samples[:, None] * track.gains
        return np.clip(block, -1, 1, out=block)

    def _add(self, start: int, samples: Samples, volume: int, pan: float) -> None:
        if not volume or not len(samples):
            return
        angle = (max(-1.0, min(1.0, pan)) * _WIDEST + 1) * math.pi / 4
        sides = [math.cos(angle), math.sin(angle)] if self.channels == 2 else [math.sqrt(0.5)]
        # Squared, so that equal steps of the setting sound about equally large.
        gains = np.array(sides, np.float32) * (volume / 100) ** 2
        self._tracks.append(_Track(start, samples, gains.astype(np.float32)))
