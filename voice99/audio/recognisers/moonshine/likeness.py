"""Measures how much an utterance is like the examples that a player gave in "learn my voice".

Two runs of frames are aligned by dynamic time warping, and compared by angle. Only a close match
counts, and it counts for most where the example itself was misheard. So a player whose "five" is
already clear gains little from it, and their "fine" does not turn into "five".
"""

import numpy as np

from voice99.audio.recognisers.moonshine.ear import STRIDE, Frames
from voice99.audio.samples import Samples
from voice99.player.voiceprint import FRAME_WIDTH, MOST_FRAMES, Voiceprint

_SCALE = 14  # makes the numbers fit a byte; stored voices depend on this value
_QUIET = 10 ** (-22 / 10)  # a frame with less than this share of the peak power is silence
_FAR = 0.5  # the distance at which a match stops counting
_LEAST_NEED, _NEED_BY_SURPRISE = 0.25, 0.25
_STRIDES = (0.0, 0.0, 0.0, 0.1)  # the cost of moving on 0, 1, 2 or 3 frames in the example
_SLACK = 3  # frames at each end of an example that may go unmatched


def imprint_of(frames: Frames, samples: Samples) -> bytes:
    """The frames as bytes, trimmed of silence. Empty if the words are too long to keep."""
    power = np.square(samples[: len(samples) // STRIDE * STRIDE]).reshape(-1, STRIDE).mean(axis=1)
    loud = np.flatnonzero(power > max(power.max() * _QUIET, 2 * np.percentile(power, 10)))
    words = frames[max(loud[0] - 2, 0) : loud[-1] + 2] if len(loud) else frames[:0]
    as_bytes = np.clip(np.round(words * _SCALE), -127, 127).astype(np.int8).tobytes()
    return as_bytes if len(words) <= MOST_FRAMES else b""


class KnownVoice:
    def __init__(self, voiceprint: Voiceprint) -> None:
        self._words = [imprint.word for imprint in voiceprint]
        self._need = {
            each.word: _LEAST_NEED + each.surprise * _NEED_BY_SURPRISE
            for each in sorted(voiceprint, key=lambda each: each.surprise)
        }
        examples = [_unpacked(imprint.frames) for imprint in voiceprint]
        # The player's average frame is subtracted, since it can't tell one word from another.
        self._usual = np.concatenate(examples).mean(axis=0) if examples else np.float32(0)
        self._lengths = np.array([len(example) for example in examples], int)
        longest = self._lengths.max(initial=0)
        self._examples = np.zeros((len(examples), longest, FRAME_WIDTH), np.float32)
        for row, example in zip(self._examples, examples, strict=True):
            row[: len(example)] = self._directions(example)

    def likeness(self, imprint: bytes) -> dict[str, float]:
        """Each word's `closeness`, weighted by how badly its examples were misheard."""
        return {word: near * self._need[word] for word, near in self.closeness(imprint).items()}

    def closeness(self, imprint: bytes) -> dict[str, float]:
        """A number up to 1 for each learned word that `imprint` resembles at all."""
        if not (imprint and self._words):
            return {}
        found: dict[str, float] = {}
        for word, distance in zip(self._words, self._distances(imprint), strict=True):
            if distance < _FAR:
                found[word] = max(found.get(word, 0.0), 1 - distance / _FAR)
        return found

    def _distances(self, imprint: bytes) -> list[float]:
        said = self._directions(_unpacked(imprint))
        costs = np.moveaxis(1 - self._examples @ said.T, 2, 0)  # by frame, example and its frame
        places = np.arange(costs.shape[2])
        totals = np.where(places < _SLACK, costs[0], np.inf)
        for cost in costs[1:]:
            earlier = np.pad(totals, ((0, 0), (len(_STRIDES), 0)), constant_values=np.inf)
            ways = [
                earlier[:, len(_STRIDES) - stride :][:, : len(places)] + price
                for stride, price in enumerate(_STRIDES)
            ]
            totals = np.min(ways, axis=0) + cost
        from_end = self._lengths[:, None] - places
        at_end = np.where((from_end > 0) & (from_end <= _SLACK), totals, np.inf)
        distances: list[float] = (at_end.min(axis=1) / len(said)).tolist()
        return distances

    def _directions(self, frames: Frames) -> Frames:
        centred = frames - self._usual
        directions: Frames = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6)
        return directions


def _unpacked(imprint: bytes) -> Frames:
    return np.frombuffer(imprint, np.int8).reshape(-1, FRAME_WIDTH).astype(np.float32)
