"""Clips, which are sound files held in memory: reading them, writing them and speeding them up."""

import io

import numpy as np
import soundfile
import soxr

from voice99.audio.samples import Samples

_SILENCE = 0.004
_MARGIN_SECONDS = 0.002  # kept on either side of a trimmed clip
_HOP_SECONDS = 0.01
_SEARCH_SECONDS = 0.007  # in each direction, which in all is more than one period of a low voice


def read(clip: bytes) -> tuple[Samples, int]:
    """A WAV or AIFF file as mono samples, and their rate."""
    frames, rate = soundfile.read(io.BytesIO(clip), dtype="float32", always_2d=True)
    return frames.mean(axis=1), rate


def decode(clip: bytes, rate: int) -> Samples:
    """A clip as mono samples at `rate`, without the silence at its ends."""
    samples, own_rate = read(clip)
    audible = np.flatnonzero(np.abs(samples) > _SILENCE)
    if not len(audible):
        return samples[:0]
    margin = round(_MARGIN_SECONDS * own_rate)
    samples = samples[max(0, audible[0] - margin) : audible[-1] + margin]
    return samples if own_rate == rate else soxr.resample(samples, own_rate, rate, "MQ")


def as_wav(samples: Samples, rate: int) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format="WAV", subtype="PCM_16")
    return file.getvalue()


def quicken(samples: Samples, rate: int, speed: float) -> Samples:
    """Speech made `speed` times as fast at the same pitch.

    Short stretches of it are overlapped, each shifted to where its wave agrees with the last one's.
    """
    hop, search = round(_HOP_SECONDS * rate), round(_SEARCH_SECONDS * rate)
    size = 2 * hop
    window = np.hanning(size + 1)[:-1].astype(np.float32)
    source = np.pad(samples, (search + hop, search + 2 * size + round(hop * speed)))
    hops = round(len(samples) / speed / hop) + 1
    result = np.zeros(hops * hop + size, np.float32)
    taken = search - hop
    for index in range(hops):
        # What would have followed the last stretch is the pattern for the next one.
        pattern = source[taken + hop : taken + hop + size]
        earliest = round(index * hop * speed)
        likeness = np.correlate(source[earliest : earliest + 2 * search + size], pattern)
        taken = earliest + int(likeness.argmax())
        result[index * hop : index * hop + size] += window * source[taken : taken + size]
    return result[hop:]
