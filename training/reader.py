"""Retrains the reader of requests on a CPU, and writes it to `models/`.

Usage: python -m training.reader [FILE ...]

It learns from `training/requests.tsv` and from each FILE of the same form: a label, a tab
and a sentence. A label is a command's plainest wording, "-" for none, or several with "|" between.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
import torch
from torch import nn

from training.sentences import NAMES, OWN, Example, examples
from voice99.language.grammar.words import split
from voice99.language.network import (
    NO_COMMAND,
    STRANGE,
    VERSION,
    WEIGHTS,
    Layer,
    Network,
    features,
    is_whole,
    rows_of,
)
from voice99.language.reader import requests
from voice99.paths import bundled

_FEATURES, _WIDTH, _HIDDEN = 26_000, 64, 192  # these sizes keep the file under 2 MB
_WORD_BONUS = 5  # a whole word is kept in preference to other features that are as common
_EPOCHS, _BATCH, _RATE, _DECAY = 48, 256, 0.01, 0.3
_FEATURES_DROPPED, _DROPPED = 0.55, 0.15  # shares dropped in training, so no one word decides
_SMOOTHING = 0.1  # label smoothing, so that the network is not sure of everything
# The sentences of each extra FILE are few beside those of `requests.tsv`, so they are repeated.
_REQUEST_REPEATS, _OTHER_REPEATS = 5, 2


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.reader", description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE")
    try:
        material = list(examples(OWN))
        for each in (each for file in parser.parse_args().files for each in examples(file)):
            material += [each] * (_OTHER_REPEATS if NO_COMMAND in each.labels else _REQUEST_REPEATS)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    size = (bundled("models") / WEIGHTS).write_bytes(msgspec.msgpack.encode(train(material)))
    print(f"Wrote models/{WEIGHTS}, of {size} bytes.")


def train(material: Sequence[Example]) -> Network:
    torch.manual_seed(99)
    labels = [NO_COMMAND, *requests()]
    by_sentence = {each.sentence: sorted(features(split(each.sentence))) for each in material}
    rows, found = (
        _commonest(by_sentence.values()),
        [by_sentence[each.sentence] for each in material],
    )
    inputs = nn.utils.rnn.pad_sequence([torch.tensor(rows_of(f, rows)) for f in found], True, -1)
    lengths = torch.tensor([[math.sqrt(len(each))] for each in found])
    is_right = torch.tensor([[label in each.labels for label in labels] for each in material])

    vectors = nn.EmbeddingBag(len(rows), _WIDTH, mode="sum")
    nn.init.normal_(vectors.weight, std=0.02)
    hidden, output = nn.Linear(_WIDTH, _HIDDEN), nn.Linear(_HIDDEN, len(labels))
    layers = nn.Sequential(nn.Dropout(_DROPPED), hidden, nn.ReLU(), nn.Dropout(_DROPPED), output)
    optimiser = torch.optim.AdamW(layers.parameters(), fused=True)
    optimiser.add_param_group({"params": vectors.parameters(), "weight_decay": _DECAY})
    steps = _EPOCHS * math.ceil(len(material) / _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.1)
    for batch in (b for _ in range(_EPOCHS) for b in torch.randperm(len(material)).split(_BATCH)):
        chosen = inputs[batch]
        kept = (chosen >= 0) & (torch.rand(chosen.shape) >= _FEATURES_DROPPED)
        sums = vectors(chosen[kept], kept.sum(1).cumsum(0) - kept.sum(1))
        scores = layers(sums / lengths[batch] / (1 - _FEATURES_DROPPED)).log_softmax(1)
        right = scores.masked_fill(~is_right[batch], -math.inf).logsumexp(1)
        optimiser.zero_grad()
        (-(1 - _SMOOTHING) * right.mean() - _SMOOTHING * scores.mean()).backward()
        optimiser.step()
        schedule.step()

    table, unit = _in_bytes(vectors.weight)
    layered = _layer(hidden, unit), _layer(output, 1)
    return Network(VERSION, labels, rows, table.numpy().tobytes(), *layered, set(NAMES))


def _commonest(found: Iterable[list[str]]) -> dict[str, int]:
    counts = Counter(feature for each in found for feature in each)
    ranked = sorted(counts, key=lambda each: -counts[each] * (_WORD_BONUS if is_whole(each) else 1))
    return {feature: row for row, feature in enumerate((STRANGE, *ranked[:_FEATURES]))}


def _in_bytes(weights: Any) -> tuple[Any, float]:
    """The weights as whole numbers that each fit in a byte, and what a weight of 1 is worth."""
    unit = float(weights.detach().abs().max()) / 127
    return (weights.detach() / unit).round().to(torch.int8), unit


def _layer(linear: Any, input_unit: float) -> Layer:
    weights, unit = _in_bytes(linear.weight)
    return Layer(weights.tolist(), unit * input_unit, linear.bias.tolist())


if __name__ == "__main__":
    main()
