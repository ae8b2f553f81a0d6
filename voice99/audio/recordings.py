"""Recordings, for measuring and training: reading them, degrading them, and hearing them."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import soundfile

from voice99.audio.input.segmenter import Segmenter
from voice99.audio.recognisers import Guesses, Recogniser
from voice99.audio.reports import Heard, SpeechStarted
from voice99.audio.samples import RATE, Downmix, Resampler, Samples, at_level, silence, speech_level
from voice99.errors import UserError

_RATES = range(1_000, 768_001)
_BEFORE, _AFTER = 0.3, 2.0  # seconds of silence, so that the last utterance ends


def frames_of(file: Path) -> Iterator[Samples]:
    """Read a sound file of any rate as frames. Raises `UserError` if it is unreadable."""
    try:
        with file.open("rb") as stream, soundfile.SoundFile(stream) as sound:
            rate = sound.samplerate
            if rate not in _RATES:
                raise UserError(f"{file} claims {rate} samples a second, which can't be speech.")
            downmix = Downmix(rate, sound.channels)
            while len(block := sound.read(rate, "float32", always_2d=True)):
                yield from downmix.frames(np.clip(np.nan_to_num(block), -1, 1))
            yield from downmix.frames(np.zeros((rate // 10, sound.channels), np.float32))
    except OSError as error:
        raise UserError(f"{file} can't be read: {error.strerror}.") from error
    except (soundfile.SoundFileError, TypeError) as error:  # a .raw file raises TypeError
        raise UserError(f"{file} is not a sound file. Use WAV, FLAC, Ogg or MP3.") from error


def read(file: Path) -> Samples:
    """The whole file at `RATE`, without the silence that `frames_of` ends with."""
    return np.trim_zeros(np.concatenate([silence(0), *frames_of(file)]), "b")


def with_chatter(voice: Samples, talk: Samples, below: float, seed: int) -> Samples:
    """Mix `voice` with a random stretch of `talk` that is `below` decibels quieter."""
    loud = np.flatnonzero(np.abs(talk) > np.abs(talk).max() / 10)
    talk = talk[loud[0] : loud[-1] + 1]
    start = np.random.default_rng(seed).integers(len(talk))
    stretch = np.resize(np.roll(talk, -start), len(voice))
    return voice + stretch * np.float32(voice.std() / (stretch.std() + 1e-9) / 10 ** (below / 20))


def in_room(voice: Samples, response: Samples) -> Samples:
    """Add a room's impulse response to `voice`. It keeps its level, and grows by 0.3 seconds."""
    size = 1 << (len(voice) + len(response) + RATE).bit_length()
    mixed = np.fft.irfft(np.fft.rfft(voice, size) * np.fft.rfft(response, size))
    return at_level(mixed[: len(voice) + RATE * 3 // 10].astype(np.float32), speech_level(voice))


def framed(samples: Samples) -> list[Samples]:
    return Resampler(RATE).frames(np.concatenate([samples, silence(0.02)]))


def utterances(
    frames: Iterable[Samples], recogniser: Recogniser, patience: Callable[[Guesses], float]
) -> list[Heard]:
    """Find and recognise each utterance in a recording, just as for the microphone."""
    reports: list[SpeechStarted | Heard] = []
    segmenter = Segmenter(recogniser, patience, reports.append)
    for frame in chain(framed(silence(_BEFORE)), frames, framed(silence(_AFTER))):
        segmenter.hear(frame)
    return [report for report in reports if isinstance(report, Heard)]


def speaker_of(file: Path) -> str:
    """The speaker in a name such as SPEAKER_1.wav or five_SPEAKER_1.wav."""
    return re.sub(r"(_nohash)?_\d+$", "", file.stem).rpartition("_")[2].partition("-")[0]


def is_held_out(speaker: str) -> bool:
    """Whether this is one of the three speakers in ten that training can leave out."""
    return zlib.crc32(speaker.encode()) // 32 % 10 < 3
