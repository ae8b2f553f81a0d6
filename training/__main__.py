"""Retrains the phoneme model on a CPU, and writes it to `models/`.

Usage: python -m training DATA_FOLDER [--work FOLDER]

`models/README.md` says what the data folder holds. Each stage is kept in the work folder, so a run
that is stopped goes on where it was.
"""

import argparse
import pickle
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from training import corpus, examples, fitting, pronouncing
from voice99.audio.recognisers.moonshine import phonemes
from voice99.audio.recognisers.moonshine.phonemes import Floats
from voice99.paths import bundled


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__.splitlines()[0])
    parser.add_argument(
        "data", type=Path, nargs="?", help="without it, only the lexicon is updated"
    )
    parser.add_argument("--work", type=Path, metavar="FOLDER", help="about 6 GB of features")
    parser.add_argument("--batches", type=int, default=22, help=f"of {examples.BATCH} examples")
    parser.add_argument("--epochs", type=int, default=8)
    args = parser.parse_args()
    if args.data and not (args.data / "sentences.tsv").is_file():
        parser.error(f"{args.data} has no sentences.tsv. See models/README.md for its layout")
    lexicon = pronouncing.update_lexicon()
    if args.data is None:
        return
    with tempfile.TemporaryDirectory() as scratch:
        work = args.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        print(f"Aligned {len(corpus.sentences(args.data, work))} sentences.", flush=True)
        with ProcessPoolExecutor() as pool:
            files = list(pool.map(partial(examples.batch, args.data, work), range(args.batches)))
            parts = list(pool.map(partial(fitting.cases, args.data, work), range(fitting.PARTS)))
        network = _network(files, args.epochs, work / "network.npz")
        likeness = fitting.likeness_weight(args.data, work)
    model = fitting.fit(network, lexicon, [case for part in parts for case in part], likeness)
    model.save(bundled("models") / phonemes.WEIGHTS)


def _network(files: list[Path], epochs: int, kept: Path) -> dict[str, Floats]:
    if not kept.exists():
        from training.network import train

        material = [example for file in files for example in pickle.loads(file.read_bytes())]
        np.savez(kept, allow_pickle=False, **train(material, epochs))
    return dict(np.load(kept))


if __name__ == "__main__":
    main()
