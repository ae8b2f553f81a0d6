"""Moonshine's two networks on plain onnxruntime, and its tokens."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from voice99.audio.input.samples import Samples

START, END = 1, 2
_TOKEN_COUNT = 32_768


class Network:
    def __init__(self, folder: Path) -> None:
        self.tokens = _read_tokens((folder / "tokenizer.bin").read_bytes())
        self.encoder = _session(folder / "encoder_model.ort")
        self.decoder = _session(folder / "decoder_model_merged.ort")

    def tokenise(self, pieces: Sequence[str]) -> list[int]:
        # The first entries spell out raw bytes, which the network does not use for plain text.
        ids = {piece: token for token, piece in enumerate(self.tokens) if piece in pieces}
        return [ids[piece] for piece in pieces]


class Decoding:
    """Several transcriptions of one sound, growing side by side a token at a time."""

    def __init__(self, network: Network, samples: Samples) -> None:
        self._decoder = network.decoder
        self._mask = np.ones((1, len(samples)), np.int64)
        feed = {"input_values": samples[None], "attention_mask": self._mask}
        self._encoded = network.encoder.run(None, feed)[0]
        self._memory = {
            entry.name: np.zeros((1, entry.shape[1], 0, entry.shape[3]), np.float32)
            for entry in self._decoder.get_inputs()
            if entry.name.startswith("past")
        }

    def begin(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """One row of log-probabilities, for the token after these."""
        return self._run([[START, *tokens]], self._memory, first=True)

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> NDArray[np.float32]:
        """The same for each of the last step's `rows`, followed by its token."""
        memory = {
            name: past if "encoder" in name else past[rows] for name, past in self._memory.items()
        }
        return self._run([[token] for token in tokens], memory, first=False)

    def _run(
        self, tokens: list[list[int]], memory: dict[str, NDArray[np.float32]], *, first: bool
    ) -> NDArray[np.float32]:
        feed = {
            "input_ids": np.array(tokens, np.int64),
            "encoder_hidden_states": self._encoded,
            "encoder_attention_mask": self._mask,
            "use_cache_branch": np.array([not first]),
        }
        logits, *present = self._decoder.run(None, feed | memory)
        for name, past in zip(memory, present, strict=True):
            if first or "encoder" not in name:
                self._memory[name] = past
        scores: NDArray[np.float32] = logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return scores


def _session(file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # idle threads would spin
    options.enable_cpu_mem_arena = False  # it would keep the longest utterance's memory for good
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])


def _read_tokens(data: bytes) -> list[str]:
    """Each token is its length, in one byte or two, and then its text."""
    tokens, at = [], 0
    while at < len(data):
        length, at = data[at], at + 1
        if length >= 128:
            length, at = length - 128 + data[at] * 128, at + 1
        tokens.append(data[at : at + length].decode(errors="replace").replace("\u2581", " "))
        at += length
    if len(tokens) != _TOKEN_COUNT:
        raise ValueError(f"{len(tokens)} tokens")
    return tokens
