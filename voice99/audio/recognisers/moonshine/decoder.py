"""Runs Moonshine's own encoder and decoder, to write down speech in any words."""

import importlib.util
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers import Guesses
from voice99.audio.recognisers.moonshine.ear import LEVEL, STRIDE, Frames, session
from voice99.audio.recognisers.spelling import plain
from voice99.audio.samples import RATE, Samples, at_level, silence

SILENCE_AFTER = 0.3  # seconds; without it, the decoder takes the words to be cut short
_START, _END = 1, 2
_TOKEN_COUNT = 32_768

_BEAM = 6
_TRIED = 18  # the most ways in which the beam is continued at each step
_BEHIND = 4.0  # a path whose log-probability is this far below a finished text is dropped
_TOKENS_A_SECOND = 6  # a limit, because the network sometimes repeats itself without end


def find_model(model: Path | None = None) -> Path:
    """The folder that was named, or else the one in Moonshine's package."""
    if model and not (model / "tokenizer.bin").is_file():
        raise UnusableError(f"there is no Moonshine model in {model}, so check that folder")
    # The package is not imported, because its large native library is not needed.
    if not model and (package := importlib.util.find_spec("moonshine_voice")) and package.origin:
        model = Path(package.origin).parent / "assets/tiny-en"
    if not (model and model.is_dir()):
        raise UnusableError(
            "the Moonshine model is not installed, so fetch Vosk with: voice99 models download vosk"
        )
    return model


class _Path(Struct, frozen=True):
    text: str = ""
    score: float = 0.0
    row: int = 0
    token: int = _START


class Decoder:
    def __init__(self, folder: Path) -> None:
        self.tokens = _read_tokens((folder / "tokenizer.bin").read_bytes())
        self._encoder = session(folder / "encoder_model.ort")
        self._decoder = session(folder / "decoder_model_merged.ort")

    def write(self, samples: Samples) -> Guesses:
        """The likeliest texts, found by a beam search."""
        sound = np.concatenate([at_level(samples, LEVEL), silence(SILENCE_AFTER)])[None]
        feed = {"input_values": sound, "attention_mask": np.ones(sound.shape, np.int64)}
        decoding = _Decoding(self._decoder, self._encoder.run(None, feed)[0])
        paths = [_Path()]
        found: dict[str, float] = {}
        for _ in range(5 + sound.size * _TOKENS_A_SECOND // RATE):
            scores = decoding.extend([path.row for path in paths], [path.token for path in paths])
            totals = (scores + np.array([[path.score] for path in paths], np.float32)).ravel()
            grown: dict[str, _Path] = {}
            for place in np.argpartition(-totals, _TRIED)[:_TRIED].tolist():
                (row, token), score = divmod(place, scores.shape[1]), float(totals[place])
                if token <= _END:
                    text = plain(paths[row].text).strip()
                    found[text] = float(np.logaddexp(found.get(text, -math.inf), score))
                else:
                    path = _Path(paths[row].text + self.tokens[token], score, row, token)
                    text = plain(path.text)
                    grown[text] = _merged(grown[text], path) if text in grown else path
            bar = max(found.values(), default=-math.inf) - _BEHIND
            hopeful = (path for path in grown.values() if path.score > bar)
            if not (paths := sorted(hopeful, key=lambda path: -path.score)[:_BEAM]):
                break
        return tuple(sorted(found.items(), key=lambda guess: -guess[1])[:_TRIED])


def _merged(one: _Path, other: _Path) -> _Path:
    """Join two paths that differ only in case or punctuation."""
    leader = max(one, other, key=lambda path: path.score)
    return replace(leader, score=float(np.logaddexp(one.score, other.score)))


class _Decoding:
    """Several transcriptions of one sound, growing side by side a token at a time."""

    def __init__(self, decoder: onnxruntime.InferenceSession, encoded: Frames) -> None:
        self._decoder = decoder
        self._begun = False
        self._mask = np.ones((1, encoded.shape[1] * STRIDE), np.int64)
        self._encoded = encoded
        self._memory = {
            entry.name: np.zeros((1, entry.shape[1], 0, entry.shape[3]), np.float32)
            for entry in self._decoder.get_inputs()
            if entry.name.startswith("past")
        }

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> NDArray[np.float32]:
        """Add a token to each of the last step's `rows`, and score each token that could follow.

        The first step adds `_START` to row 0. The scores are log-probabilities.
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
