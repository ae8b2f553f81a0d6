"""The real recordings of a data folder, which `models/README.md` lays out."""

import csv
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from training.alignment import Alignment, Span, align
from training.clips import Clip
from training.pronouncing import pronounce
from voice99.audio.recognisers.moonshine.decoder import END, START, Decoding
from voice99.audio.recognisers.moonshine.recogniser import load_network
from voice99.audio.recordings import read, speaker_of
from voice99.audio.samples import RATE, Samples

_WORD_FOLDERS = ("commands", "other-words", "more-words")
_OLDEST_CHILD = 12


@dataclass(frozen=True, slots=True)
class Sentence:
    samples: Samples
    speaker: str
    child: bool
    alignment: Alignment

    def cut(self, spans: list[Span], before: float = 0.0, after: float = 0.0) -> Clip:
        """A clip of these words, with `before` and `after` seconds of sound around them."""
        start = max(0, spans[0].start - round(before * RATE))
        samples = self.samples[start : spans[-1].end + round(after * RATE)]
        words = [span.word for span in spans]
        return Clip(samples, " ".join(words), pronounce(words), self.speaker, self.child)


def single_words(data: Path) -> list[Clip]:
    return [
        Clip(read(file), file.parent.name, pronounce([file.parent.name]), speaker_of(file))
        for folder in _WORD_FOLDERS
        for file in sorted(data.glob(f"{folder}/*/*"))
    ]


def noises(data: Path) -> list[Clip]:
    return [Clip(read(file), "", b"", speaker_of(file)) for file in sorted(data.glob("noise/*"))]


def sentences(data: Path, work: Path) -> list[Sentence]:
    """The sentences in `sentences.tsv`, and those in `reading`, which Moonshine transcribes."""
    kept = work / "sentences.pickle"
    if not kept.exists():
        with (data / "sentences.tsv").open(encoding="utf-8-sig") as table:
            jobs = [
                (
                    data / row["file"],
                    row["speaker"],
                    row["words"],
                    int(row["age"] or 99) <= _OLDEST_CHILD,
                )
                for row in csv.DictReader(table, delimiter="\t")
            ]
        jobs += [(file, speaker_of(file), "", False) for file in sorted(data.glob("reading/*"))]
        with ProcessPoolExecutor() as pool:
            aligned = list(pool.map(_sentence, *zip(*jobs, strict=True), chunksize=8))
        kept.write_bytes(pickle.dumps([sentence for sentence in aligned if sentence]))
    found: list[Sentence] = pickle.loads(kept.read_bytes())
    return found


def _sentence(file: Path, speaker: str, transcript: str, child: bool) -> Sentence | None:
    samples = read(file)
    alignment = align(samples, transcript or _transcribe(samples))
    return Sentence(samples, speaker, child, alignment) if alignment else None


def _transcribe(samples: Samples) -> str:
    network = moonshine()
    decoding = Decoding(network, network.encode(samples))
    scores, text = decoding.extend([0], [START]), ""
    for _ in range(len(samples) * 8 // RATE):
        if (token := int(np.argmax(scores))) == END:
            break
        scores, text = decoding.extend([0], [token]), text + network.tokens[token]
    return " ".join("".join(c if c.isalnum() or c == "'" else " " for c in text.lower()).split())


moonshine = cache(load_network)
