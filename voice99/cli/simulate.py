"""`voice99 simulate`: let bots play each other, and print how often each wins."""

import argparse
import random
import sys
import time
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing, suppress
from difflib import get_close_matches
from pathlib import Path

from voice99.bots import EVERY_LEVEL
from voice99.cli import INTERRUPTED, show
from voice99.errors import UserError
from voice99.game.rules import PLAYER_COUNTS, TOKEN_CHOICES, crowding
from voice99.simulation import Contest, Finish, results, usable_cores, wilson_interval
from voice99.store.record import Recorder
from voice99.store.rules_file import load_rules
from voice99.text.english import amount

GAMES = range(1, 100_000_001)
CORES = range(1, 62)  # Windows can't wait on more workers than this
_PROGRESS_SECONDS = 1.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--players",
        default="sharp,careful",
        metavar="LEVELS",
        help=f"2 to 6 of {', '.join(EVERY_LEVEL)}, with commas (default: %(default)s)",
    )
    add("--games", default="1000", metavar="N", help="how many games (default: %(default)s)")
    add(
        "--rules",
        default="milestones",
        help="a preset, an example or a TOML file (default: %(default)s)",
    )
    add("--tokens", type=int, metavar="N", help="3, 5, 7 or 9 each (default: as the rules say)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same games")
    add("--record", type=Path, metavar="FILE", help="add every game to this record")
    cores = min(usable_cores(), CORES[-1])
    add("--cores", default=cores, metavar="N", help="the most cores to use (default: all)")


def run(args: argparse.Namespace) -> int:
    contest = _contest(args)
    games = _number("--games", args.games, GAMES)
    cores = _number("--cores", args.cores, CORES)

    winners, plays, status = [0] * len(contest.levels), 0, 0
    started = time.perf_counter()
    try:
        with ExitStack() as stack:
            recorder = stack.enter_context(closing(Recorder(args.record))) if args.record else None
            played = stack.enter_context(closing(results(contest, games, cores)))
            for result in stack.enter_context(closing(_with_progress(played, games))):
                if recorder:
                    recorder.add(result.record)
                winners[result.winner] += 1
                plays += result.plays
    except KeyboardInterrupt:
        print(f"Stopped after {sum(winners):,} of {amount(games, 'game')}.", file=sys.stderr)
        status = INTERRUPTED
    if any(winners):
        seconds = time.perf_counter() - started
        show(*_report(contest, winners))
        # The speed goes to standard error, so that the same seed always gives the same output.
        speed = f"{plays / seconds:,.0f} plays a second"
        print(f"{amount(plays, 'play')} in {seconds:.1f} seconds: {speed}.", file=sys.stderr)
    return status


def _with_progress(played: Iterable[Finish], games: int) -> Generator[Finish, None, None]:
    """Pass the results on. On a terminal, count them in one line that rewrites itself."""
    is_watched = sys.stderr is not None and sys.stderr.isatty()
    shown, due = "", time.monotonic() + _PROGRESS_SECONDS
    try:
        for done, result in enumerate(played, start=1):
            yield result
            if is_watched and time.monotonic() >= due:
                shown, due = f"{done:,} of {games:,} games", time.monotonic() + _PROGRESS_SECONDS
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
    finally:
        if shown:
            blank = " " * (len(shown) + len("^C"))
            print(f"\r{blank}\r", end="", file=sys.stderr, flush=True)


def _contest(args: argparse.Namespace) -> Contest:
    levels, rules = _levels(args.players), load_rules(args.rules)
    if problem := crowding(rules, len(levels)):
        raise UserError(problem)
    if args.tokens not in (None, *TOKEN_CHOICES):
        raise UserError("--tokens takes 3, 5, 7 or 9. A rules file can set any other number.")
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    return Contest(rules, levels, args.tokens or rules.tokens, seed, recorded=bool(args.record))


def _levels(text: str) -> tuple[str, ...]:
    levels = tuple(text.casefold().replace(",", " ").split())
    for level in levels:
        if level not in EVERY_LEVEL:
            close = get_close_matches(level, EVERY_LEVEL, n=1)
            names = ", ".join(EVERY_LEVEL)
            advice = f"Did you mean {close[0]}?" if close else f"Choose from {names}."
            raise UserError(f"There is no bot called {level[:40]!r}. {advice}")
    if len(levels) not in PLAYER_COUNTS:
        raise UserError("--players takes 2 to 6 bots, as in: --players sharp,careful")
    return levels


def _number(option: str, text: str, allowed: range) -> int:
    with suppress(ValueError):
        if int(text) in allowed:
            return int(text)
    raise UserError(f"{option} takes a whole number from {allowed[0]} to {allowed[-1]:,}.")


def _report(contest: Contest, winners: list[int]) -> list[str]:
    games, tokens = sum(winners), amount(contest.tokens, contest.rules.token_name)
    lines = [
        f"{amount(games, 'game')} of {contest.rules.name}, {tokens} each, seed {contest.seed}."
    ]
    for player, (level, wins) in enumerate(zip(contest.levels, winners, strict=True), start=1):
        name = level if contest.levels.count(level) == 1 else f"{level} (player {player})"
        low, high = wilson_interval(wins, games)
        interval = f"95% confidence interval {low:.1%} to {high:.1%}"
        lines.append(f"{name}: {wins / games:.1%} ({amount(wins, 'win')}; {interval})")
    return lines
