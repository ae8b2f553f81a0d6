"""A small network from the encoder's frames to phonemes, and the files that `training` makes."""

import zipfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice99.audio.input.recognisers.moonshine.decoder import Frames
from voice99.audio.input.recognisers.moonshine.lexicon import Sounds, read_lexicon
from voice99.paths import bundled

FORMAT = 1
WEIGHTS, LEXICON = "ear.npz", "lexicon.txt"
STAGES = ("alone", "pooled")  # without the decoder's opinion, and with it
DILATIONS = (1, 2, 4, 1, 2)  # of its convolutions, each three frames wide

Floats = NDArray[np.float32]


class PhonemeModelError(Exception):
    """The message is a sentence for the player."""


@dataclass(frozen=True, slots=True)
class PhonemeModel:
    network: dict[str, Floats]
    pooling: dict[str, dict[str, float]]  # for each of `STAGES`, the weight of each clue
    lexicon: dict[str, Sounds]

    def save(self, file: Path) -> None:
        arrays = {f"network/{name}": each.astype(np.float16) for name, each in self.network.items()}
        for stage, weights in self.pooling.items():
            arrays |= {f"{stage}/{clue}": np.array(weight) for clue, weight in weights.items()}
        np.savez_compressed(file, allow_pickle=False, format=np.array(FORMAT), **arrays)


def load(needed: Iterable[str] = ()) -> PhonemeModel:
    """`needed` are words that a whole lexicon has."""
    folder = bundled("models")
    file = folder / WEIGHTS
    try:
        with np.load(file) as archive:
            if archive["format"] != FORMAT:
                raise ValueError(archive["format"])
            parts: dict[str, dict[str, Floats]] = {"network": {}} | {stage: {} for stage in STAGES}
            for key in archive.keys() - {"format"}:
                part, name = key.split("/")
                parts[part][name] = archive[key].astype(np.float32)
        file = folder / LEXICON
        lexicon = read_lexicon(file)
        if not lexicon.keys() >= set(needed):
            raise EOFError
    except FileNotFoundError:
        raise PhonemeModelError(_poorer(file, "is missing")) from None
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise PhonemeModelError(_poorer(file, "is damaged")) from None
    pooling = {stage: {clue: float(w) for clue, w in parts[stage].items()} for stage in STAGES}
    return PhonemeModel(parts["network"], pooling, lexicon)


def _poorer(file: Path, fault: str) -> str:
    return f"The game's file {file.name} {fault}, so I will hear less well until you reinstall it."


def phoneme_scores(weights: Mapping[str, Floats], frames: Frames) -> Floats:
    """For each frame, the log-probability of each of `lexicon.PHONEMES`."""

    def layer(name: str, rows: Floats) -> Floats:
        return rows @ weights[name] + weights[f"{name} bias"]

    hidden = layer("first", _normalised(frames))
    for number, step in enumerate(DILATIONS):
        rows = np.pad(_normalised(hidden), ((step, step), (0, 0)))
        window = np.hstack([rows[: -2 * step], rows[step:-step], rows[2 * step :]])
        hidden = hidden + np.maximum(layer(f"convolution {number}", window), 0)
    scores = layer("last", _normalised(hidden))
    scores -= np.logaddexp.reduce(scores, axis=1, keepdims=True)
    return scores


def _normalised(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    scaled: Floats = centred / np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5)
    return scaled
