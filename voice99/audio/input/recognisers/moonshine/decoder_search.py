"""Beam searches through Moonshine's decoder: one held to the game's phrases, and one free."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from voice99.audio.input.recognisers.interface import Guesses
from voice99.audio.input.recognisers.moonshine.decoder import (
    END,
    STRIDE,
    Decoding,
    Frames,
    MoonshineNetwork,
)
from voice99.audio.input.recognisers.phrasebook import Phrasebook, plain, spelled
from voice99.audio.input.samples import RATE

_BEAM = 8
_TOKENS_TRIED = 100  # after each path
_HOPELESS = -10.0  # log-probability
_BEHIND = 6.0  # a path this far below a finished phrase is dropped
_FREE_BEAM, _FREE_TRIED, _FREE_BEHIND = 6, 18, 4.0  # the same, with no phrases to hold it
_TOKENS_A_SECOND = 6  # the network sometimes repeats itself without end


@dataclass(frozen=True, slots=True)
class _Path:
    text: str
    score: float
    free: bool  # it has always taken the likeliest token, in the phrasebook or not
    row: int = 0
    token: int = 0


def search(network: MoonshineNetwork, book: Phrasebook, frames: Frames) -> dict[str, float]:
    """The probability of each phrase that was found, and of the likeliest text of all."""
    decoding = Decoding(network, frames)
    scores = decoding.begin()
    paths = [_Path("", 0.0, free=True)]
    found: dict[str, float] = {}
    for _ in range(_most_tokens(frames)):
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
        paths = sorted(hopeful, key=lambda path: (not path.free, -path.score))[:_BEAM]
        if not paths:
            break
        scores = decoding.extend([path.row for path in paths], [path.token for path in paths])
    return found


def write_freely(network: MoonshineNetwork, frames: Frames) -> Guesses:
    """The likeliest texts, whatever the game lists."""
    decoding = Decoding(network, frames)
    scores, paths = decoding.begin(), [_Path("", 0.0, free=True)]
    found: dict[str, float] = {}
    for _ in range(_most_tokens(frames)):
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
        scores = decoding.extend([path.row for path in paths], [path.token for path in paths])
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
    """Paths that differ only in case or punctuation go on as one."""
    leader = max(one, other, key=lambda path: (path.free, path.score))
    return replace(leader, score=float(np.logaddexp(one.score, other.score)))
