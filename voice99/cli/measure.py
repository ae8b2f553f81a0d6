"""Measure how well a recogniser hears a folder of recordings, through the microphone's path."""

import argparse
from itertools import groupby
from pathlib import Path

from voice99.audio.recognisers import drivers
from voice99.cli import hear
from voice99.cli.launch import add_recogniser_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="recordings such as commands/five/*.wav, other-words/*/*.wav, talk/*.wav, noise/*.wav",
    )
    add_recogniser_arguments(parser)
    parser.add_argument(
        "--hand", metavar="CARDS", help='hold these, such as "5H AS TD", and not random hands'
    )
    parser.add_argument(
        "--held-out", action="store_true", help="only the speakers that were not trained on"
    )
    parser.add_argument("--misses", action="store_true", help="also list each clip that went wrong")


def run(args: argparse.Namespace) -> int:
    from voice99.cli.measuring import find_clips, summary, trials

    hand = None if args.hand is None else hear.held_ranks(args.hand)
    clips = find_clips(args.folder, held_out=args.held_out)
    # There is no fallback, as the figures must be those of the recogniser that was asked for.
    driver, recogniser = hear.load(drivers(args.recogniser, args.model)[:1])
    print(f"Measuring {driver.title} on {len(clips)} clips.", flush=True)
    for _, same in groupby(trials(args.folder, clips, recogniser), lambda trial: trial.group):
        group = list(same)
        for trial in group if args.misses else ():
            if not trial.right() if trial.wanted else trial.reacts():
                verdict = hear.outcome(trial.verdicts)
                print(trial.file, verdict.trust, hear.as_typed(verdict), sep="\t")
        print("\n".join(summary(group, hand)), flush=True)
    return 0
