"""Gathers the recordings of a data folder, which `models/README.md` lays out."""

import csv
import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

from training import synthetic
from training.alignment import align
from training.clips import Clip, Corpus, Sentence
from training.pronouncing import pronounce
from voice99.audio.recordings import read, speaker_of

_WORD_FOLDERS = ("commands", "other-words", "more-words")
_OLDEST_CHILD = 12
_SYNTHETIC_CLIPS = 15_500

_Job = TypeVar("_Job")
_Made = TypeVar("_Made")
_Recording = tuple[Path, str, str, bool]  # its file, speaker and transcript, and if it is a child's


def gather(data: Path, work: Path) -> Corpus:
    """The slow parts are kept in `work`, so that they are made only once."""
    sentences = _kept(work / "sentences.pickle", _sentence, _recordings(data))
    return Corpus(
        sentences=[sentence for sentence in sentences if sentence.words],
        words=[
            Clip(read(file), pronounce([file.parent.name]), speaker_of(file))
            for folder in _WORD_FOLDERS
            for file in sorted(data.glob(f"{folder}/*/*"))
        ],
        synthetic=_kept(work / "synthetic.pickle", synthetic.clip, range(_SYNTHETIC_CLIPS)),
        noises=[Clip(read(file), b"", speaker_of(file)) for file in sorted(data.glob("noise/*"))],
        # The last room is kept back, to measure with.
        rooms=[read(file) for file in sorted(data.glob("rooms/*"))[:-1]],
    )


def _kept(file: Path, make: Callable[[_Job], _Made], jobs: Iterable[_Job]) -> list[_Made]:
    if not file.exists():
        with ProcessPoolExecutor() as pool:
            file.write_bytes(pickle.dumps(list(pool.map(make, jobs, chunksize=8))))
    made: list[_Made] = pickle.loads(file.read_bytes())
    return made


def _recordings(data: Path) -> list[_Recording]:
    """Those in `sentences.tsv`, and those in `reading`, which have no transcript."""
    with (data / "sentences.tsv").open(encoding="utf-8-sig") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return [
        (data / row["file"], row["speaker"], row["words"], int(row["age"] or 99) <= _OLDEST_CHILD)
        for row in rows
    ] + [(file, speaker_of(file), "", False) for file in sorted(data.glob("reading/*"))]


def _sentence(recording: _Recording) -> Sentence:
    file, speaker, transcript, child = recording
    samples = read(file)
    transcript = transcript or next(iter(dict(synthetic.moonshine().write(samples))), "")
    return Sentence(samples, speaker, child, align(samples, transcript))
