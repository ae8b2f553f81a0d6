"""Varies a batch of clips, as if each came from another speaker, room and microphone."""

import random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.clips import Corpus
from voice99.audio.recognisers.moonshine.ear import LEVEL
from voice99.audio.samples import FRAME, RATE, Samples, at_level, at_speed

_ROOMS = 1500
_WINDOW = 512
_ENVELOPE = 28  # this many terms of the cepstrum hold the resonances, and not the pitch
# By how many decibels a microphone may differ, at each 500 Hz from 0 to 8,000.
_COLOURS = (10, 3, 3, 3, 3, 4, 4, 4, 5, 6, 7, 7, 8, 8, 9, 10, 10)


class Surroundings:
    def __init__(self, corpus: Corpus, device: torch.device) -> None:
        def stream(clips: list[Samples]) -> Tensor:
            return torch.from_numpy(np.concatenate([at_level(c, 0) for c in clips])).to(device)

        chance = random.Random(0)
        rooms = [np.pad(_room(corpus.rooms, chance), (0, RATE))[:RATE] for _ in range(_ROOMS)]
        self._rooms = torch.from_numpy(np.stack(rooms)).to(device)
        self._noises = stream([clip.samples for clip in corpus.noises])
        self._voices = stream([each.cut(each.words).samples for each in corpus.sentences[::4]])

    def vary(self, rows: Tensor, has_words: Tensor) -> Tensor:
        rows = _levelled(self._in_rooms(_in_other_voices(rows)), 0)
        hiss = _filtered(torch.randn_like(rows), _colours(rows) * 2)
        for other, share, below in (
            (_stretches(self._noises, rows), 0.35, (10, 35)),
            (_levelled(hiss, 0), 0.15, (15, 45)),
            (_stretches(self._voices, rows) * has_words[:, None], 0.08, (10, 25)),
        ):
            rows = rows + other * _sometimes(rows, share) / 10 ** (_between(rows, *below) / 20)
        rows = _levelled(_filtered(rows, _colours(rows) * _sometimes(rows, 0.55)), 0)
        rows = torch.where(_sometimes(rows, 0.06), rows.clamp(-1.5, 1.5), rows)
        return _levelled(_narrowed(rows), LEVEL)

    def _in_rooms(self, rows: Tensor) -> Tensor:
        rooms = self._rooms[torch.randint(_ROOMS, (len(rows),), device=rows.device)]
        size = 1 << (rows.shape[1] + RATE).bit_length()
        wet = torch.fft.irfft(torch.fft.rfft(rows, size) * torch.fft.rfft(rooms, size))
        return torch.where(_sometimes(rows, 0.42), wet[:, : rows.shape[1]], rows)


def _room(measured: list[Samples], chance: random.Random) -> Samples:
    """An impulse response: direct sound, a few early echoes, and a tail whose treble dies first."""
    if measured and chance.random() < 0.12:
        return at_speed(chance.choice(measured), chance.uniform(0.7, 1.4))
    noise, seconds = np.random.default_rng(chance.getrandbits(32)), chance.uniform(0.15, 1.3)
    time = np.arange(round(seconds * RATE)) / RATE
    bright = noise.normal(size=len(time))
    dull = np.convolve(noise.normal(size=len(time)), np.hanning(chance.randint(5, 15)), "same")
    tail = bright * 1e-3 ** (time / seconds / 0.6) + dull / dull.std() * 1e-3 ** (time / seconds)
    tail[noise.integers(30, 600, 8)] *= 6
    tail[: chance.randint(10, 120)] = 0
    tail *= 10 ** (chance.uniform(-10, 14) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return np.asarray(tail, np.float32)


def _in_other_voices(rows: Tensor) -> Tensor:
    """Move the resonances and leave the pitch. Then make patches of the sound louder or softer."""
    window = torch.hann_window(_WINDOW, device=rows.device)
    spectra = torch.stft(rows, _WINDOW, window=window, return_complex=True)
    cepstra = torch.fft.irfft((spectra.abs() + 1e-3).log(), dim=1)
    cepstra[:, _ENVELOPE : 1 - _ENVELOPE] = 0
    envelope = torch.fft.rfft(cepstra, dim=1).real
    bins = spectra.shape[1]
    places = torch.arange(bins, device=rows.device) * _between(rows, -0.15, 0.15).exp()
    moved = envelope.gather(
        1, places.round().long().clamp(max=bins - 1)[..., None].expand_as(envelope)
    )
    patches = torch.randn(len(rows), 1, 10, rows.shape[1] // 1600, device=rows.device) * 0.4
    patches = functional.interpolate(patches, spectra.shape[1:], mode="bilinear")[:, 0]
    gains = (moved - envelope).clamp(-2.5, 2.5) * _sometimes(rows, 0.5)[..., None]
    gains += patches * _sometimes(rows, 0.25)[..., None]
    return torch.istft(spectra * gains.exp(), _WINDOW, window=window, length=rows.shape[1])


def _colours(rows: Tensor) -> Tensor:
    """A random frequency response for each row, in decibels, like that of a cheap microphone."""
    spread = torch.tensor(_COLOURS, device=rows.device)
    return (torch.randn(len(rows), len(spread), device=rows.device) - 0.5) * spread


def _narrowed(rows: Tensor) -> Tensor:
    """Cut off the treble of some rows, as a Bluetooth headset does."""
    hertz = torch.linspace(0, RATE / 2, 161, device=rows.device)
    above = (hertz - _between(rows, 3200, 4000)).clamp(min=0)
    return _filtered(rows, -(above / 5).clamp(max=80) * _sometimes(rows, 0.25))


def _filtered(rows: Tensor, decibels: Tensor) -> Tensor:
    spectra = torch.fft.rfft(rows)
    gains = functional.interpolate(decibels[:, None], spectra.shape[1], mode="linear")[:, 0]
    filtered: Tensor = torch.fft.irfft(spectra * 10 ** (gains / 20))
    return filtered


def _stretches(stream: Tensor, rows: Tensor) -> Tensor:
    windows = stream.unfold(0, rows.shape[1], FRAME)
    return windows[torch.randint(len(windows), (len(rows),), device=rows.device)]


def _levelled(rows: Tensor, level: float) -> Tensor:
    """`at_level` for each row."""
    power = rows.view(len(rows), -1, FRAME).square().mean(dim=2)
    loud = power >= power.amax(dim=1, keepdim=True) / 100
    gains = (10 ** (level / 10) * loud.sum(dim=1) / ((power * loud).sum(dim=1) + 1e-10)).sqrt()
    return rows * gains[:, None]


def _between(rows: Tensor, least: float, most: float) -> Tensor:
    return torch.empty(len(rows), 1, device=rows.device).uniform_(least, most)


def _sometimes(rows: Tensor, share: float) -> Tensor:
    return _between(rows, 0, 1) < share
