"""Trains the phoneme network with the CTC loss. Only this file needs torch."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch.nn import functional

from training.examples import Example
from voice99.audio.recognisers.moonshine.decoder import WIDTH
from voice99.audio.recognisers.moonshine.phonemes import DILATIONS, PHONEMES, Floats

_WIDTH = 192
_FRAMES_A_STEP = 2400
_RATE, _DECAY = 0.003, 0.1
_DROPOUT = 0.15
_MASKED = 0.03  # the share of frames at which a gap of two frames begins
# This share of examples gets only the last layer, as the earlier ones also reveal who is speaking.
_LAST_LAYER_ALONE = 0.25

Weights = dict[str, torch.Tensor]


def train(examples: Sequence[Example], epochs: int) -> dict[str, Floats]:
    torch.manual_seed(0)
    chance = random.Random(0)
    weights = _fresh(examples[0].frames.shape[1])
    plan = [list(_batches(examples, chance)) for _ in range(epochs)]
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, total_steps=sum(map(len, plan)), pct_start=0.1
    )
    # Drawing a new mask for every step would take a third of the time.
    kept = (torch.rand(8_000_000) > _DROPOUT) / (1 - _DROPOUT)

    def dropout(rows: torch.Tensor) -> torch.Tensor:
        start = chance.randrange(len(kept) - rows.numel())
        return rows * kept[start : start + rows.numel()].view_as(rows)

    for epoch, batches in enumerate(plan, 1):
        losses = []
        for batch in batches:
            frames = torch.zeros(len(batch), len(batch[-1].frames), batch[0].frames.shape[1])
            for row, example in zip(frames, batch, strict=True):
                row[: len(example.frames)] = torch.from_numpy(example.frames)
            lengths = torch.tensor([len(example.frames) for example in batch])
            present = (torch.arange(frames.shape[1]) < lengths[:, None])[..., None]
            gaps = torch.rand(*frames.shape[:2], 1) < _MASKED
            rows = dropout(_normalised(frames)).mul_(~(gaps | gaps.roll(1, 1)))
            rows[torch.rand(len(batch)) < _LAST_LAYER_ALONE, :, :-WIDTH] = 0
            hidden = _layer(weights, "first", rows)
            for number, step in enumerate(DILATIONS):
                window = _window(_normalised(hidden) * present, step)
                hidden = hidden + dropout(_layer(weights, f"convolution {number}", window).relu())
            loss = _loss(_layer(weights, "last", _normalised(hidden)), lengths, batch)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 5.0)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Epoch {epoch} of {epochs}: loss {np.mean(losses):.3f}", flush=True)
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def _fresh(inputs: int) -> Weights:
    shapes = {"first": (inputs, _WIDTH), "last": (_WIDTH, len(PHONEMES))}
    shapes |= {f"convolution {number}": (3 * _WIDTH, _WIDTH) for number in range(len(DILATIONS))}
    weights = {}
    for name, (rows, columns) in shapes.items():
        weights[name] = (torch.randn(rows, columns) / (2 * rows) ** 0.5).requires_grad_()
        weights[f"{name} bias"] = torch.zeros(columns, requires_grad=True)
    return weights


def _batches(examples: Sequence[Example], chance: random.Random) -> Iterator[list[Example]]:
    """Group examples of similar length, to save padding. Each batch ends with its longest."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: len(each.frames) + chance.random() * 4):
        if len(batches[-1]) * len(example.frames) > _FRAMES_A_STEP:
            batches.append([])
        batches[-1].append(example)
    chance.shuffle(batches)
    return (sorted(batch, key=lambda each: len(each.frames)) for batch in batches)


def _layer(weights: Weights, name: str, rows: torch.Tensor) -> torch.Tensor:
    return functional.linear(rows, weights[name].T, weights[f"{name} bias"])


def _normalised(rows: torch.Tensor) -> torch.Tensor:
    return functional.layer_norm(rows, rows.shape[-1:])


def _window(rows: torch.Tensor, step: int) -> torch.Tensor:
    padded = functional.pad(rows, (0, 0, step, step))
    return torch.cat([padded[:, : -2 * step], rows, padded[:, 2 * step :]], dim=2)


def _loss(scores: torch.Tensor, lengths: torch.Tensor, batch: Sequence[Example]) -> torch.Tensor:
    """The loss for each 40 frames, so that batches of long and short examples weigh the same."""
    sounds = torch.tensor(
        [sound for example in batch for sound in example.sounds], dtype=torch.long
    )
    counts = torch.tensor([len(example.sounds) for example in batch])
    by_time = scores.log_softmax(2).transpose(0, 1)
    total = functional.ctc_loss(
        by_time, sounds, lengths, counts, reduction="sum", zero_infinity=True
    )
    return total * 40 / _FRAMES_A_STEP
