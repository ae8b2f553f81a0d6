"""Retrains the ear, and writes it to `models/`.

Usage: python -m training DATA_FOLDER [--hold-out] [--work FOLDER]

`models/README.md` says what the data folder holds.
"""

import argparse
import os
import tempfile
from pathlib import Path

from training import pronouncing
from voice99.audio.recognisers.moonshine import decoder, ear
from voice99.paths import bundled


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__.splitlines()[0])
    parser.add_argument(
        "data", type=Path, nargs="?", help="without it, only the lexicon is updated"
    )
    parser.add_argument(
        "--hold-out", action="store_true", help="leave out some speakers and rhymes, to measure on"
    )
    parser.add_argument(
        "--work", type=Path, metavar="FOLDER", help="keeps 2 GB of prepared clips for the next run"
    )
    parser.add_argument("--steps", type=int, default=20_000, help="each of 30 seconds of sound")
    args = parser.parse_args()
    if args.data and not (args.data / "sentences.tsv").is_file():
        parser.error(f"{args.data} has no sentences.tsv. See models/README.md for its layout")
    pronouncing.update_lexicon()
    if args.data is None:
        return
    from training import corpus, examples, fitting, network  # only these need torch and Piper

    with tempfile.TemporaryDirectory() as scratch:
        work = args.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        speech = corpus.gather(args.data, work)
    speech = examples.held_in(speech) if args.hold_out else speech
    moonshine = decoder.find_model()
    trained = network.Network(moonshine)
    fitting.train(trained, speech, moonshine, args.steps, workers=(os.cpu_count() or 1) // 4)
    trained.save(bundled("models") / ear.WEIGHTS)


if __name__ == "__main__":
    main()
