"""How the kids game adapts to simulated learners, alone and in teams, and how long it lasts.

Usage: python -m benchmarks.learners
"""

import random
from itertools import product
from statistics import fmean, median

from tests.dialogue.rig import Rig, play_safely
from tests.learning import learners
from voice99.learning.levels import LEVEL_NUMBERS
from voice99.player.progress import SumKind
from voice99.player.settings import Settings

CHILDREN, GAMES, SETTLING = 20, 6, 3
SECONDS_TO_CHOOSE, SECONDS_TO_ANSWER, SLIPS = 4, 6, 0.2
TRIOS = ((1, 1, 1), (1, 3, 5), (6, 4, 2))


def settling() -> None:
    for known in range(len(LEVEL_NUMBERS) + 1):
        chances = learners.knows_up_to(known)
        careers = [learners.career(chances, GAMES, seed) for seed in range(CHILDREN)]
        reached = sorted(learners.last_level(each[:SETTLING]) for each in careers)
        shares = sorted(learners.share_right(each[SETTLING:]) for each in careers)
        games = [game for each in careers for game in each]
        unasked, asked = sum(g.unasked for g in games), sum(len(g.attempts) for g in games)
        print(
            f"Sure of {known} levels: at level {median(reached):g} ({reached[0]} to {reached[-1]})"
            f" after {SETTLING} games, then {fmean(shares):.0%} right"
            f" ({shares[0]:.0%} to {shares[-1]:.0%});"
            f" wins {fmean(g.table.game.winner == 0 for g in games):.0%};"
            f" not asked {unasked / (unasked + asked):.0%}"
        )


def crossing() -> None:
    for name, kinds in (("nothing", ()), ("crossing a ten", (SumKind.CROSSING,))):
        chances = learners.fails_only_at(*kinds)
        careers = (learners.career(chances, SETTLING, seed, level=4) for seed in range(CHILDREN))
        share = learners.share_crossing([game for each in careers for game in each])
        print(f"Fails at {name}, from level 4: {share:.0%} of sums cross a ten")


def minutes(levels: tuple[int, ...], seed: int) -> float:
    people = learners.NAMES[: len(levels)] if levels[1:] else ()
    rig, rng = Rig.learning(*levels, people=people, seed=seed), random.Random(seed)
    turns = 0
    while not rig.table.over:
        play_safely(rig, rng, slips=SLIPS)
        turns += 1
    thinking = turns * SECONDS_TO_CHOOSE + (len(rig.inputs_at) - turns) * SECONDS_TO_ANSWER
    return len(rig.since(0).split()) / Settings().rate + thinking / 60


def length(levels: tuple[int, ...]) -> str:
    times = sorted(minutes(levels, seed) for seed in range(CHILDREN))
    return f"{median(times):.1f} minutes ({times[0]:.1f} to {times[-1]:.1f})"


def team(levels: tuple[int, ...]) -> None:
    """The children are sure of their own level in half of the games, and new to it in half."""
    games = [g for short in (0, 1) for g in learners.team_games(levels, CHILDREN, short_by=short)]
    seats = range(len(levels))
    wins = ", ".join(f"{fmean(g.table.has_won(seat) for g in games):.0%}" for seat in seats)
    fitting = ", ".join(f"{learners.share_fitting(games, seat):.0%}" for seat in seats)
    print(f"Levels {levels}: win {wins}; sums that fit {fitting}; {length(levels)}")


def main() -> None:
    settling()
    crossing()
    for level in LEVEL_NUMBERS:
        print(f"From level {level}: {length((level,))}")
    for levels in (*product(LEVEL_NUMBERS, repeat=2), *TRIOS):
        team(levels)


if __name__ == "__main__":
    main()
