"""Takes the game's own sound out of the microphone's, with WebRTC's echo canceller."""

from collections import deque

import numpy as np

from voice99.audio.input.samples import FRAME, RATE, Samples, decibels, frames_in

_NOTHING = np.zeros(FRAME, np.float32)
_AUDIBLE = -60.0
_ECHO_LASTS = frames_in(0.5)  # the delay through both devices, and the room's ring
_MOST_REMOVED = 6.0  # decibels


class Canceller:
    """Making one raises `ImportError` where the library is missing."""

    def __init__(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._canceller = EchoCanceller(sample_rate=RATE)
        self._since_played = _ECHO_LASTS
        self._powers: deque[tuple[float, float]] = deque(maxlen=3)  # before and after

    @property
    def playing(self) -> bool:
        """Whether the game's sound may be reaching the microphone."""
        return self._since_played < _ECHO_LASTS

    def clean(self, frame: Samples, played: Samples | None) -> Samples:
        played = _NOTHING if played is None else played
        self._since_played = 0 if decibels(_power(played)) > _AUDIBLE else self._since_played + 1
        cleaned = self._canceller.process(frame, played)
        self._powers.append((_power(frame), _power(cleaned)))
        return cleaned if self.playing else frame

    def may_be_echo(self) -> bool:
        """Whether the newest frame is only what was left over from cancelling."""
        before, after = np.sum(self._powers, axis=0)
        return self.playing and decibels(before) - decibels(after) > _MOST_REMOVED


def _power(frame: Samples) -> float:
    return float(frame @ frame) / FRAME
