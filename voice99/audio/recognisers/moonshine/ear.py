"""The game's own network, which turns sound into phonemes. `training` makes it and its lexicon."""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers.moonshine.phonemes import Floats, read_lexicon
from voice99.audio.samples import Samples, at_level
from voice99.paths import bundled

WEIGHTS, LEXICON = "ear.onnx.gz", "lexicon.txt"  # gzip is used for its checksum
LEVEL = -22.0  # decibels; the networks are given all sound at this level
STRIDE = 384  # the samples in each frame that they give

Frames = NDArray[np.float32]


class Ear:
    """Raises `UnusableError` if a file is bad, as a lexicon is that lacks a `needed` word."""

    def __init__(self, needed: Iterable[str] = ()) -> None:
        file = bundled("models") / WEIGHTS
        try:
            if not (weights := gzip.decompress(file.read_bytes())):
                raise EOFError
            file = file.with_name(LEXICON)
            self.lexicon = read_lexicon(file)
            if not self.lexicon.keys() >= set(needed):
                raise EOFError
        except (OSError, EOFError, KeyError, ValueError, zlib.error) as error:
            fault = "missing" if isinstance(error, FileNotFoundError) else "damaged"
            raise UnusableError(f"the game's file {file.name} is {fault}") from None
        self._network = session(weights)
        self._network._model_bytes = None  # it keeps these 11 MB only to change device later

    def hear(self, samples: Samples) -> tuple[Floats, Frames]:
        """For each frame, the log-probability of each phoneme, and the numbers of an imprint."""
        scores, frames = self._network.run(None, {"sound": at_level(samples, LEVEL)[None]})
        return scores[0], frames[0]


def session(model: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # idle threads would spin
    options.enable_cpu_mem_arena = False  # it would keep the longest utterance's memory for good
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
