"""Measures the bots: the expert's targets, each level and rival against the last, and speed.

Usage: python benchmarks/ladder.py [targets] [levels] [rivals] [speed] [--games N] [--seed N]
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import log10
from statistics import fmean

from voice99 import bots
from voice99.bots.coach import advise, turning_points
from voice99.bots.ladder import RIVALS, TOKENS
from voice99.game import PRESETS, apply, new_game, view_of
from voice99.game.events import seen_by
from voice99.simulation import Contest, play, results, usable_cores, wilson_interval

MILESTONES = PRESETS["milestones"]
TARGET_TOKENS = 9


def wins_of(match: Contest, games: int, cores: int) -> int:
    return sum(result.winner == 0 for result in results(match, games, cores))


def win_rate(match: Contest, games: int, cores: int) -> str:
    return share(wins_of(match, games, cores), games)


def share(wins: int, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def targets(args: argparse.Namespace) -> None:
    games = args.games or 2000
    print(f"milestones, {TARGET_TOKENS} tokens, {games} games each")
    for table in (("expert", "careful"), ("expert", "careful", "careful", "careful")):
        rate = win_rate(Contest(MILESTONES, table, TARGET_TOKENS, args.seed), games, args.cores)
        print(f"  expert against {len(table) - 1} careful: {rate}", flush=True)


def levels(args: argparse.Namespace) -> None:
    games = args.games or 1000
    for rules in PRESETS.values():
        print(f"{rules.name}, {rules.tokens} tokens, two players, {games} games each")
        for weaker, stronger in pairwise(bots.LEVELS):
            match = Contest(rules, (stronger, weaker), rules.tokens, args.seed)
            rate = win_rate(match, games, args.cores)
            print(f"  {stronger} against {weaker}: {rate}", flush=True)


def rivals(args: argparse.Namespace) -> None:
    """Each step's win rate, and the gap in Elo points that it implies."""
    games = args.games or 2000
    for tokens in (TOKENS, 3, 9):
        print(f"the ladder, {tokens} tokens, {games} games each")
        for weaker, stronger in pairwise(RIVALS):
            match = Contest(MILESTONES, (stronger.level, weaker.level), tokens, args.seed)
            wins = wins_of(match, games, args.cores)
            # Half a game on each side keeps the gap finite after a clean sweep.
            gap = 400 * log10((wins + 0.5) / (games - wins + 0.5))
            pair = f"{stronger.name} against {weaker.name}"
            print(f"  {pair}: {share(wins, games)}, {gap:+.0f} points", flush=True)


def speed(args: argparse.Namespace) -> None:
    """Speed is measured in CPU time, so that a busy machine makes little difference."""
    print("speed, in milestones")
    for players in (2, 4, 6):
        moves, hints, reviews = [], [], []
        for game in range(5):
            rng = random.Random(game)
            state, history = new_game(MILESTONES, players, TARGET_TOKENS, args.seed + game)
            while state.winner is None:
                view = view_of(state, state.turn)
                if view.seat == 0:
                    moves.append(milliseconds(partial(bots.choose, "expert", view, rng)))
                    hints.append(milliseconds(partial(advise, view)))
                state, events = apply(state, bots.choose("sharp", view, rng))
                history += events
            events_seen = seen_by(0, history)
            reviews.append(milliseconds(partial(turning_points, MILESTONES, 0, events_seen)))
        print(
            f"  {players} players: expert move {fmean(moves):.1f} ms (slowest {max(moves):.0f}), "
            f"slowest hint {max(hints):.0f} ms, slowest review {max(reviews):.0f} ms"
        )
    match = Contest(MILESTONES, ("careful",) * 4, TARGET_TOKENS, args.seed)
    started = time.process_time()
    plays = sum(play(match, number).plays for number in range(500))
    print(f"  four careful bots: {plays / (time.process_time() - started):,.0f} plays a second")


def milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def main() -> None:
    # Speed comes first, so that the slowest move includes the very first.
    parts = {part.__name__: part for part in (speed, targets, levels, rivals)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--games", type=int, help="for each pairing")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--cores", type=int, default=usable_cores())
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name, part in parts.items():
        if name in args.parts or not args.parts:
            part(args)


if __name__ == "__main__":
    main()
