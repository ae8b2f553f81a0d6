"""Moonshine's two networks on plain onnxruntime, and its tokens."""

import importlib.util
import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from voice99.audio.input.samples import Samples, at_level, silence

Frames = NDArray[np.float32]  # what the encoder makes of a sound: a row for each `STRIDE` samples

STRIDE = 384
WIDTH = 288  # of each layer in a frame
# The last layer serves the decoder, and has already made up its mind. The earlier ones have not.
_LAYERS = (
    *(f"/layers.{number}/input_layernorm/LayerNormalization_output_0" for number in (2, 4)),
    "last_hidden_state",
)
START, END = 1, 2
_TOKEN_COUNT = 32_768
_LEVEL = -22.0
_SILENCE_AFTER = 0.3  # seconds, without which the decoder takes the words as cut short
_NUMBER = struct.Struct("<I")
_MODEL, _GRAPH, _OUTPUTS = 1, 7, 6  # each field's place in its table, from the schema ort.fbs


class MoonshineNetwork:
    def __init__(self, folder: Path) -> None:
        self.tokens = _read_tokens((folder / "tokenizer.bin").read_bytes())
        self.encoder = session(with_outputs((folder / "encoder_model.ort").read_bytes(), _LAYERS))
        self.decoder = session(folder / "decoder_model_merged.ort")

    def encode(self, samples: Samples) -> Frames:
        sound = np.concatenate([at_level(samples, _LEVEL), silence(_SILENCE_AFTER)])[None]
        feed = {"input_values": sound, "attention_mask": np.ones(sound.shape, np.int64)}
        frames: Frames = np.hstack([layer[0] for layer in self.encoder.run(None, feed)])
        return frames


class Decoding:
    """Several transcriptions of one sound, growing side by side a token at a time."""

    def __init__(self, network: MoonshineNetwork, frames: Frames) -> None:
        self._decoder = network.decoder
        self._mask = np.ones((1, len(frames) * STRIDE), np.int64)
        self._encoded = np.ascontiguousarray(frames[None, :, -WIDTH:])
        self._memory = {
            entry.name: np.zeros((1, entry.shape[1], 0, entry.shape[3]), np.float32)
            for entry in self._decoder.get_inputs()
            if entry.name.startswith("past")
        }

    def begin(self) -> NDArray[np.float32]:
        """One row of log-probabilities, for the first token."""
        return self._run([[START]], self._memory, first=True)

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


def bundled_model() -> Path | None:
    """Found without importing the package, whose own native library is large and not needed."""
    package = importlib.util.find_spec("moonshine_voice")
    folder = Path(package.origin).parent / "assets/tiny-en" if package and package.origin else None
    return folder if folder and folder.is_dir() else None


def session(model: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # idle threads would spin
    options.enable_cpu_mem_arena = False  # it would keep the longest utterance's memory for good
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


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


def with_outputs(model: bytes, names: Sequence[str]) -> bytes:
    """The model, made to give out values from its inner layers. onnxruntime has no call for that.

    The file is a FlatBuffer, in which a reference is a distance forwards, so a new list of outputs
    can be put at the end and the graph pointed at it.
    """
    outputs = 0
    for place in (_MODEL, _GRAPH, _OUTPUTS):
        outputs = _field(model, _follow(model, outputs), place)
    data = bytearray(model) + bytes(-len(model) % _NUMBER.size)
    _NUMBER.pack_into(data, outputs, len(data) - outputs)
    data += _NUMBER.pack(len(names))
    slots = range(len(data), len(data) + _NUMBER.size * len(names), _NUMBER.size)
    data += bytes(_NUMBER.size * len(names))
    for slot, name in zip(slots, names, strict=True):
        _NUMBER.pack_into(data, slot, len(data) - slot)
        data += _NUMBER.pack(len(name)) + name.encode() + bytes(4 - len(name) % 4)
    return bytes(data)


def _follow(data: bytes, at: int) -> int:
    return at + int(_NUMBER.unpack_from(data, at)[0])


def _field(data: bytes, table: int, place: int) -> int:
    layout = table - struct.unpack_from("<i", data, table)[0]
    return table + int(struct.unpack_from("<H", data, layout + 4 + 2 * place)[0])
