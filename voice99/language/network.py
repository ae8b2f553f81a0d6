"""The reader's trained network, which gives the probability of each label for some words.

Each feature of the words has a short vector. Their sum goes through two layers and a softmax.
That is little enough work for plain Python, so a server needs no numpy.
"""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import pairwise
from operator import mul
from typing import NamedTuple

import msgspec

from voice99.paths import bundled
from voice99.text.numbers import spelled

WEIGHTS = "reader.msgpack"  # the file's name in `models`
VERSION = 1  # the version of that file's format, and of the features that it was trained on
NO_COMMAND = "-"  # the label for words that are not meant for the game
STRANGE = "<>"  # the feature that stands for any word that was not learned
_LETTER_RUNS = (3, 4, 5)  # the lengths of the runs of letters that let a misspelt word be known
_SOUNDS_ALIKE = str.maketrans("bdgvzcqjmx", "ptkfskkcns", "aeiouyhw")  # so "coat" is near "code"


class Layer(NamedTuple):
    weights: list[list[float]]  # a row for each output, in whole numbers to keep the file small
    unit: float  # what a weight of 1 is worth
    biases: list[float]

    def of(self, inputs: Sequence[float]) -> list[float]:
        sums = (sum(map(mul, inputs, row)) for row in self.weights)
        return [each * self.unit + bias for each, bias in zip(sums, self.biases, strict=True)]


class Network(NamedTuple):
    version: int
    labels: list[str]
    rows: dict[str, int]  # the row of `vectors` that belongs to each feature
    vectors: bytes  # signed bytes, one row after another
    hidden: Layer
    output: Layer
    names: set[str]  # common first names, some of which are also everyday words


def features(words: Sequence[str]) -> set[str]:
    """The words, their runs of letters and of consonants, and pairs of words at most one apart."""
    plain = spelled(words).split()
    marked = [f"<{word}>" for word in plain]
    runs = ((word, size) for word in marked for size in _LETTER_RUNS)
    sounds = (word.replace("gh", "").translate(_SOUNDS_ALIKE) for word in plain)
    sound = "".join(re.sub(r"(.)\1", r"\1", each) for each in sounds)
    return {
        *marked,
        *(f"#{sound[at : at + 4]}" for at in range(len(sound) - 3)),
        *(word[at : at + size] for word, size in runs for at in range(len(word) - size + 1)),
        *map(" ".join, pairwise(("^", *plain, "$"))),
        *map(" _ ".join, zip(plain, plain[2:], strict=False)),
    }


def rows_of(found: Collection[str], rows: Mapping[str, int]) -> list[int]:
    """The rows to add up. A whole word counts twice, and an unknown one counts as `STRANGE`."""
    words = (rows.get(each, rows[STRANGE]) for each in found if is_whole(each))
    return [*(rows[each] for each in found if each in rows), *words]


def is_whole(feature: str) -> bool:
    return feature[0] + feature[-1] == "<>"


def chances(words: Sequence[str]) -> dict[str, float]:
    """The probability of each label. Empty if the weights are missing or damaged."""
    if not (network := trained()):
        return {}
    found, width = features(words), len(network.hidden.weights[0])
    signed = memoryview(network.vectors).cast("b")
    rows = (signed[row * width : (row + 1) * width] for row in rows_of(found, network.rows))
    vector = [sum(column) / math.sqrt(len(found)) for column in zip(*rows, strict=True)]
    scores = network.output.of([max(each, 0.0) for each in network.hidden.of(vector)])
    top = max(scores)
    odds = [math.exp(score - top) for score in scores]
    total = sum(odds)
    return {label: each / total for label, each in zip(network.labels, odds, strict=True)}


def strangeness(words: Sequence[str]) -> int:
    """How unlike the training sentences these words are. A new word counts 3, and a new pair 2."""
    rows = network.rows if (network := trained()) else {}
    new_pairs = sum(" ".join(pair) not in rows for pair in pairwise(("^", *words, "$")))
    return 3 * sum(not is_a_word(word) for word in words) + 2 * new_pairs


def is_a_word(word: str) -> bool:
    """Whether the reader learned this word, in which case it is not taken for a typo."""
    return (network := trained()) is not None and f"<{word}>" in network.rows


def may_be_a_name(word: str) -> bool:
    return not (network := trained()) or word in network.names or not is_a_word(word)


@cache
def trained() -> Network | None:
    """The network, or None if it can't be read. It is loaded on first use, never at start-up."""
    try:
        network = msgspec.msgpack.decode((bundled("models") / WEIGHTS).read_bytes(), type=Network)
    except (OSError, msgspec.DecodeError):
        return None
    return network if network.version == VERSION else None
