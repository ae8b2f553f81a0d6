"""Removes the game's own sound from what the microphone hears.

WebRTC's canceller leaves next to no echo, so its output is used to decide whether anyone is
speaking. But it also cuts pieces out of a voice that talks over the game, and its gentler first
stage is not exposed. So the recogniser gets its sound from a plain adaptive filter instead.
"""

from collections import deque
from itertools import islice

import numpy as np

from voice99.audio.samples import FRAME, KEPT, RATE, Samples, decibels, frames_in

_NOTHING = np.zeros(FRAME, np.float32)
_AUDIBLE = -60.0
_ECHO_LASTS = frames_in(0.5)  # the delay through both devices, plus the room's reverberation
_MOST_REMOVED = 9.0  # decibels; if WebRTC removes more than this, what is left is echo too
_MOST_ALIKE = 0.5  # a sound that correlates more strongly with the game's is an echo
_STEADINESS = 0.9995  # how much of the room's response stays the same from frame to frame


class Canceller:
    """Making one raises `ImportError` if pywebrtc-audio is missing."""

    def __init__(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._suppressor = EchoCanceller(sample_rate=RATE)
        self._filter = _Filter()
        self._played: deque[Samples] = deque([_NOTHING] * (KEPT + _ECHO_LASTS), KEPT + _ECHO_LASTS)
        self._since_played = _ECHO_LASTS
        self._powers: deque[tuple[float, float]] = deque(maxlen=3)  # without WebRTC, and with it

    @property
    def playing(self) -> bool:
        """Whether the game's sound may be reaching the microphone."""
        return self._since_played < _ECHO_LASTS

    def clean(self, frame: Samples, played: Samples | None) -> tuple[Samples, Samples]:
        """Return two cleaned frames: one for detecting a voice, and one for recognising it."""
        played = _NOTHING if played is None else played
        self._played.append(played)
        audible = played is not _NOTHING and decibels(_power(played)) > _AUDIBLE
        self._since_played = 0 if audible else self._since_played + 1
        if not self.playing:
            return frame, frame
        suppressed = self._suppressor.process(frame, played)
        filtered = self._filter.subtract(frame, played)
        self._powers.append((_power(filtered), _power(suppressed)))
        return suppressed, filtered

    def may_be_echo(self) -> bool:
        """Whether the newest frame is only what was left over from cancelling."""
        if not self.playing:
            return False
        before, after = np.sum(self._powers, axis=0)
        return decibels(before) - decibels(after) > _MOST_REMOVED

    def is_echo(self, sound: Samples, frames_ago: int) -> bool:
        """Whether `sound` is mostly the game's own, as happens just after the room changes."""
        start = max(len(self._played) - frames_ago - _ECHO_LASTS, 0)
        frames = islice(self._played, start, start + _ECHO_LASTS + len(sound) // FRAME)
        played = np.concatenate(list(frames)).astype(np.float64)
        if not played.any():
            return False
        size = 1 << len(played).bit_length()
        products = np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(sound, size).conj())
        totals = np.concatenate([[0], np.cumsum(played**2)])
        energies = totals[len(sound) :] - totals[: -len(sound)]  # the game's, at each delay
        likeness = products[: len(energies)] ** 2 / ((energies + 1e-3) * (sound @ sound) + 1e-12)
        return bool(likeness.max() > _MOST_ALIKE**2)


class _Filter:
    """A partitioned frequency-domain Kalman filter. It learns little while the player speaks."""

    def __init__(self) -> None:
        shape = (_ECHO_LASTS, FRAME + 1)
        self._played = np.zeros(shape, np.complex64)  # spectra, the newest first
        self._room = np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, 0.05, np.float32)
        self._noise = np.zeros(FRAME + 1, np.float32)
        self._last = _NOTHING

    def subtract(self, frame: Samples, played: Samples) -> Samples:
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._last, played]))
        self._last = played
        echo = np.fft.irfft((self._room * self._played).sum(axis=0))[FRAME:]
        left: Samples = (frame - echo).astype(np.float32)
        error = np.fft.rfft(np.concatenate([_NOTHING, left]))
        self._noise += (np.abs(error) ** 2 - self._noise) / 2
        power = np.abs(self._played) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._noise + 1e-6)
        change = np.fft.irfft(step * self._played.conj() * error)[:, :FRAME]
        self._room += np.fft.rfft(change, 2 * FRAME)
        self._doubt *= _STEADINESS * (1 - step * power / 4)
        self._doubt += (1 - _STEADINESS) * (np.abs(self._room) ** 2 + 1e-3)
        return left


def _power(frame: Samples) -> float:
    return float(frame @ frame) / FRAME
