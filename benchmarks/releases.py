"""Compares the speed of several checkouts: launch, Enter to sound, and CPU while waiting.

Usage: python -m benchmarks.releases FOLDER [FOLDER ...] [--rounds 5]

`git worktree add FOLDER COMMIT` makes such a folder. This Python must have the packages that each
one needs. A machine's speed drifts, so the checkouts take turns in every round. A round takes
about half a minute for each checkout.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks import running
from benchmarks.latency import CARDS, POSITION, Bench, take_back
from tests.support.sound_card import SoundCard

Figures = dict[str, list[float]]


def measure(bench: Bench, checkout: Path, figures: Figures, *, launch_only: bool) -> None:
    for opening, options in [("the menu", ()), ("a game", POSITION)]:
        bench.settle(0.3)
        with (
            running.home() as home,
            running.game(bench.card, home, *options, checkout=checkout) as game,
        ):
            waited = bench.speaker.wait_for_sound(game.launched) - game.launched
            figures[f"Launch to the first words of {opening}, ms"].append(1000 * waited)
            if options and not launch_only:
                measure_play(bench, game, figures)


def measure_play(bench: Bench, game: running.Game, figures: Figures) -> None:
    bench.settle(1.0)  # by the end of the greeting, the recogniser has loaded
    for name, _ in bench.commands(""):
        figures["Enter on a card to the first sound, ms"].append(
            1000 * bench.enter_to_sound(game, name)
        )
        assert take_back(game) == [CARDS[name]]
    bench.settle(1.0)
    time.sleep(2)  # the sentences that may come next are still being made
    figures["Waiting with the microphone open, % of a core"].append(
        sum(bench.waiting_cpu(game, 8).values())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--launch-only", action="store_true")
    args = parser.parse_args()
    results: dict[Path, Figures] = {each.resolve(): defaultdict(list) for each in args.checkouts}
    with SoundCard() as card:
        bench = Bench(card, trials=6)
        for checkout in results:  # the first launch compiles the source, and is not counted
            measure(bench, checkout, defaultdict(list), launch_only=True)
        for _ in range(args.rounds):
            for checkout, figures in results.items():
                measure(bench, checkout, figures, launch_only=args.launch_only)
    for checkout, figures in results.items():
        print(checkout.name)
        for row, values in figures.items():
            low, median, high = np.percentile(values, [25, 50, 75])
            print(f"  {row}: {median:.1f} (quartiles {low:.1f} and {high:.1f}, n={len(values)})")


if __name__ == "__main__":
    main()
