"""The last few seconds from the microphone: each frame, its level, and whether it was voiced."""

from collections import deque
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from voice99.audio.samples import FRAME, RATE, Samples, decibels, frames_in

KEPT = frames_in(7.0)

_WINDOW = np.hanning(2 * FRAME).astype(np.float32)
_SIZE = 1024
_SPEECH_BAND = slice(150 * _SIZE // RATE, 6000 * _SIZE // RATE)
_PITCH_BAND = slice(70 * _SIZE // RATE, 1500 * _SIZE // RATE)
_PERIODS = slice(RATE // 450, RATE // 65)
_TAPER = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, _SIZE)) ** 2)
_SCALE = 2 / (_SIZE * float(_TAPER[0]))
_AUDIBLE = 6.0  # decibels above the room
_PERIODIC = 0.6
_FLOOR_FRAMES = frames_in(1.5)


class History:
    """Frames are numbered from the first that was ever added. Only the last `KEPT` are held."""

    def __init__(self) -> None:
        self.now = 0  # the number of the next frame
        self.floor = 0.0  # the room's noise, which is the lowest recent level, as speech has gaps
        self._frames: deque[Samples] = deque(maxlen=KEPT)
        self._levels: deque[float] = deque(maxlen=KEPT)
        self._voiced: deque[bool] = deque(maxlen=KEPT)
        self._recent: deque[float] = deque(maxlen=_FLOOR_FRAMES)
        self._last = np.zeros(FRAME, np.float32)
        self._expected: deque[tuple[Samples, Samples, float]] = deque()  # with spectrum and power

    def expect(self, frames: list[Samples]) -> None:
        """Measure the frames that will be added next, since together they take far less CPU.

        The results are dropped if `add` gets another frame, such as one with its echo removed.
        """
        rows = np.array([self._last, *frames])
        windows = np.concatenate([rows[:-1], rows[1:]], axis=1) * _WINDOW
        spectra = np.abs(np.fft.rfft(windows, _SIZE)) ** 2
        powers = spectra[:, _SPEECH_BAND].sum(axis=1) * _SCALE
        self._expected = deque(zip(frames, spectra, powers, strict=True))

    def add(self, frame: Samples, kept: Samples, *, counts: bool = True) -> float:
        """Measure `frame`, and store `kept` for the recogniser. Returns the level of speech in it.

        Pass `counts=False` for the zeros that replace ignored sound, or they would lower `floor`.
        """
        if not self._expected or self._expected[0][0] is not frame:
            self.expect([frame])
        _, spectrum, power = self._expected.popleft()
        level = decibels(power)
        self._last = frame
        self._frames.append(kept)
        self._levels.append(level)
        if counts:
            self._recent.append(level)
            self.floor = min(self._recent)
        self._voiced.append(counts and level > self.floor + _AUDIBLE and _has_pitch(spectrum))
        self.now += 1
        return level

    def levels(self, start: int, end: int) -> NDArray[np.float64]:
        return np.array(list(islice(self._levels, *self._places(start, end))))

    def voiced(self, start: int, end: int) -> NDArray[np.bool_]:
        return np.array(list(islice(self._voiced, *self._places(start, end))))

    def sound(self, start: int, end: int) -> Samples:
        return np.concatenate(list(islice(self._frames, *self._places(start, end))))

    def _places(self, start: int, end: int) -> tuple[int, int]:
        oldest = self.now - len(self._frames)
        return max(start - oldest, 0), max(end - oldest, 0)


def _has_pitch(spectrum: NDArray[np.floating]) -> bool:
    """Whether the sound repeats at the pitch of a voice, as vowels do and clatter does not."""
    low = np.zeros_like(spectrum)
    low[_PITCH_BAND] = spectrum[_PITCH_BAND]
    likeness = np.fft.irfft(low)  # the sound's correlation with itself at each delay
    best = (likeness[_PERIODS] / _TAPER[_PERIODS]).max()
    return bool(best > _PERIODIC * likeness[0] / _TAPER[0])
