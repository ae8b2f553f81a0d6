"""Trains the network, on a graphics card if there is one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, IterableDataset

from training.augment import Surroundings
from training.clips import Corpus
from training.examples import Mix
from training.network import Network, untouched
from voice99.audio.recognisers.moonshine.decoder import SILENCE_AFTER
from voice99.audio.recognisers.moonshine.phonemes import Sounds
from voice99.audio.samples import RATE

_ENCODER_RATE, _OWN_RATE, _DECAY = 1.3e-4, 5e-4, 0.05
_WARMING_UP, _COOLING = 0.02, 0.9  # the shares of the steps in which the rates rise, and fall
_SUSPECT = 8.0  # a clip with a loss past this may be mislabelled, so it counts for less and less
_TOLD_EVERY = 100
_CONTRAST, _FAITHFULNESS = 1.5, 0.1  # the weights of the two losses beside CTC's
_CHECKED = slice(None, None, 8)  # the rows whose imprints are compared with Moonshine's own

_Rivals = Mapping[int, Sequence[Sounds]]
_Batch = tuple[Tensor, Sequence[Sounds], _Rivals]


class _Batches(IterableDataset[_Batch]):  # type: ignore[misc, unused-ignore]
    def __init__(self, corpus: Corpus) -> None:
        self._mix = Mix(corpus)

    def __iter__(self) -> Iterator[_Batch]:
        for rows, sounds, rivals in self._mix.batches(torch.initial_seed()):
            yield torch.from_numpy(rows), sounds, rivals


def train(network: Network, corpus: Corpus, moonshine: Path, steps: int, workers: int) -> None:
    fast = torch.cuda.is_available()
    device = torch.device("cuda" if fast else "cpu")
    batches = iter(DataLoader(_Batches(corpus), None, num_workers=workers, collate_fn=tuple))
    around, original = Surroundings(corpus, device), untouched(moonshine, device)
    network.to(device).train()
    own = [each for name, each in network.named_parameters() if not name.startswith("encoder")]
    groups = [{"params": network.encoder.parameters(), "lr": _ENCODER_RATE}, {"params": own}]
    optimiser = torch.optim.AdamW(groups, _OWN_RATE, (0.9, 0.98), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: min((n + 1) / steps / _WARMING_UP, 1, (1 - n / steps) / _COOLING)
    )
    losses = []
    for step, (clean, sounds, rivals) in enumerate(islice(batches, steps), 1):
        rows = around.vary(clean.to(device), torch.tensor([*map(bool, sounds)], device=device))
        with torch.autocast(device.type, torch.bfloat16, enabled=fast):
            scores, imprints = network(rows)
            wanted = original(functional.pad(rows[_CHECKED], (0, round(SILENCE_AFTER * RATE))))
        loss = _mishearing(scores, sounds, rivals)
        optimiser.zero_grad()
        (loss + _drift(imprints[_CHECKED], wanted) * _FAITHFULNESS).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % _TOLD_EVERY == 0:
            print(f"Step {step} of {steps}: loss {fmean(losses[-_TOLD_EVERY:]):.3f}", flush=True)


def _mishearing(scores: Tensor, sounds: Sequence[Sounds], rivals: _Rivals) -> Tensor:
    """The loss for each frame, so that batches of long and short clips weigh the same."""
    right = _chances(scores, sounds)
    losses = _confusion(scores, right, rivals) * _CONTRAST - right
    return (losses / _SUSPECT).log1p().sum() * _SUSPECT / scores[..., 0].numel()


def _chances(scores: Tensor, sounds: Sequence[Sounds]) -> Tensor:
    """The log-probability that each row spells its sounds, by CTC."""
    spelling = torch.tensor([*b"".join(sounds)], dtype=torch.long, device=scores.device)
    lengths, counts = [scores.shape[1]] * len(sounds), [*map(len, sounds)]
    return -functional.ctc_loss(
        scores.transpose(0, 1), spelling, lengths, counts, reduction="none", zero_infinity=True
    )


def _confusion(scores: Tensor, right: Tensor, rivals: _Rivals) -> Tensor:
    """How well each short word's rivals did beside it. CTC alone minds all mistakes equally."""
    if not rivals:
        return torch.zeros_like(right)
    rows = torch.tensor([row for row, words in rivals.items() for _ in words], device=scores.device)
    wrong = _chances(scores[rows], [word for words in rivals.values() for word in words])
    odds = (wrong - right[rows]).clamp(max=30).exp()
    return torch.zeros_like(right).index_add(0, rows, odds).log1p()


def _drift(imprints: Tensor, wanted: Tensor) -> Tensor:
    """How far the imprints are from Moonshine's own, with which stored voices were made."""
    wanted = wanted[:, : imprints.shape[1]].float()
    return functional.mse_loss(imprints.float(), wanted) / wanted.var(dim=(0, 1)).mean()
