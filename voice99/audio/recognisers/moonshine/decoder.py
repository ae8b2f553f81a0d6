"""Runs Moonshine's encoder and decoder on onnxruntime, and searches the decoder for likely texts.

There are two beam searches: `search` keeps to the game's phrases, and `write_freely` does not.
"""

import math
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from voice99.audio.recognisers import Guesses
from voice99.audio.recognisers.phrasebook import Phrasebook, plain, spelled
from voice99.audio.samples import RATE, Samples, at_level, silence

Frames = NDArray[np.float32]  # the encoder's output, with a row for each `STRIDE` samples

STRIDE = 384
WIDTH = 288  # the numbers that each layer adds to a frame
# The decoder needs only the last layer. Earlier ones keep more of the sound, for our own network.
_LAYERS = (
    *(f"/layers.{number}/input_layernorm/LayerNormalization_output_0" for number in (2, 4)),
    "last_hidden_state",
)
START, END = 1, 2
_TOKEN_COUNT = 32_768
_LEVEL = -22.0
_SILENCE_AFTER = 0.3  # seconds; without it, the decoder takes the words to be cut short
_NUMBER = struct.Struct("<I")
_MODEL, _GRAPH, _OUTPUTS = 1, 7, 6  # each field's place in its table, from the schema ort.fbs

_BEAM = 8
_TOKENS_TRIED = 100  # the most tokens with which each path is continued
_HOPELESS = -10.0  # a path with a lower log-probability is dropped
_BEHIND = 6.0  # so is one that is this far below a finished phrase
_FREE_BEAM, _FREE_TRIED, _FREE_BEHIND = 6, 18, 4.0  # the limits for `write_freely`
_TOKENS_A_SECOND = 6  # a limit, because the network sometimes repeats itself without end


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
        self._begun = False
        self._mask = np.ones((1, len(frames) * STRIDE), np.int64)
        self._encoded = np.ascontiguousarray(frames[None, :, -WIDTH:])
        self._memory = {
            entry.name: np.zeros((1, entry.shape[1], 0, entry.shape[3]), np.float32)
            for entry in self._decoder.get_inputs()
            if entry.name.startswith("past")
        }

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> NDArray[np.float32]:
        """Add a token to each of the last step's `rows`, and score each token that could follow.

        The first step adds `START` to row 0. The scores are log-probabilities.
        """
        first, self._begun = not self._begun, True
        memory = {
            name: past if "encoder" in name else past[rows] for name, past in self._memory.items()
        }
        feed = {
            "input_ids": np.array(tokens, np.int64)[:, None],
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
    """Patch a model so that it outputs its inner layers, since onnxruntime has no call for that.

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


class _Path(Struct, frozen=True):
    text: str
    score: float
    free: bool  # it took the likeliest token at every step, so it may leave the phrasebook
    row: int = 0
    token: int = START


def search(network: MoonshineNetwork, book: Phrasebook, frames: Frames) -> dict[str, float]:
    """The probability of each phrase that was found, and of the likeliest text of all."""
    decoding = Decoding(network, frames)
    paths = [_Path("", 0.0, free=True)]
    found: dict[str, float] = {}
    for _ in range(_most_tokens(frames)):
        scores = decoding.extend([path.row for path in paths], [path.token for path in paths])
        grown: dict[str, _Path] = {}
        for path in _steps(paths, scores, network.tokens):
            text = plain(path.text)
            if path.token != END:
                if path.free or book.continues(text):
                    grown[text] = _merged(grown[text], path) if text in grown else path
            elif path.free or not text or book.holds(text):
                found[spelled(text)] = found.get(spelled(text), 0.0) + math.exp(path.score)
        bar = math.log(max(found.values(), default=0.0) + math.exp(_HOPELESS)) - _BEHIND
        hopeful = (path for path in grown.values() if path.score > bar)
        if not (paths := sorted(hopeful, key=lambda path: (not path.free, -path.score))[:_BEAM]):
            break
    return found


def write_freely(network: MoonshineNetwork, frames: Frames) -> Guesses:
    """The likeliest texts, whether or not they are among the game's phrases."""
    decoding = Decoding(network, frames)
    paths = [_Path("", 0.0, free=True)]
    found: dict[str, float] = {}
    for _ in range(_most_tokens(frames)):
        scores = decoding.extend([path.row for path in paths], [path.token for path in paths])
        totals = (scores + np.array([[path.score] for path in paths], np.float32)).ravel()
        grown: dict[str, _Path] = {}
        for place in np.argpartition(-totals, _FREE_TRIED)[:_FREE_TRIED].tolist():
            (row, token), score = divmod(place, scores.shape[1]), float(totals[place])
            if token <= END:
                text = plain(paths[row].text).strip()
                found[text] = float(np.logaddexp(found.get(text, -math.inf), score))
            else:
                path = _Path(paths[row].text + network.tokens[token], score, True, row, token)
                text = plain(path.text)
                grown[text] = _merged(grown[text], path) if text in grown else path
        bar = max(found.values(), default=-math.inf) - _FREE_BEHIND
        hopeful = (path for path in grown.values() if path.score > bar)
        if not (paths := sorted(hopeful, key=lambda path: -path.score)[:_FREE_BEAM]):
            break
    return tuple(sorted(found.items(), key=lambda guess: -guess[1])[:_FREE_TRIED])


def _most_tokens(frames: Frames) -> int:
    return 5 + len(frames) * STRIDE * _TOKENS_A_SECOND // RATE


def _steps(paths: list[_Path], scores: NDArray[np.float32], tokens: list[str]) -> Iterator[_Path]:
    for row, (path, following) in enumerate(zip(paths, scores, strict=True)):
        best = int(following.argmax())
        likely = np.flatnonzero(following > _HOPELESS - path.score)
        likely = likely[np.argsort(-following[likely])[:_TOKENS_TRIED]]
        for token in likely.tolist() or [best] * path.free:
            text = path.text if token <= END else path.text + tokens[token]
            score = path.score + float(following[token])
            yield _Path(text, score, path.free and token == best, row, token)


def _merged(one: _Path, other: _Path) -> _Path:
    """Join two paths that differ only in case or punctuation."""
    leader = max(one, other, key=lambda path: (path.free, path.score))
    return replace(leader, score=float(np.logaddexp(one.score, other.score)))
