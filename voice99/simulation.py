"""Games between bots. A game depends only on the seed and its number, so any process can run it."""

import multiprocessing
import os
import random
import signal
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from math import sqrt
from typing import NamedTuple

from msgspec import Struct

from voice99 import bots
from voice99.errors import UserError
from voice99.game import Rules, apply, new_game, view_of
from voice99.store.record import game_lines

TRIAL_SECONDS = 0.2  # it takes this long to learn the pace of the games
WORTH_WORKERS_SECONDS = 1.0  # less work than this would be done before the workers had started
_Z_95 = 1.959964


class Contest(Struct, frozen=True):
    rules: Rules
    levels: tuple[str, ...]  # one for each player
    tokens: int
    seed: int
    recorded: bool = False


class Finish(NamedTuple):
    winner: int  # which of the contest's players, wherever they sat
    plays: int
    record: str


def play(contest: Contest, number: int) -> Finish:
    """Play game `number`. The seats rotate, so that each player goes first equally often."""
    first = number % len(contest.levels)
    levels = contest.levels[first:] + contest.levels[:first]
    rng = random.Random(f"{contest.seed}/{number}")
    state, history = new_game(contest.rules, len(levels), contest.tokens, rng.getrandbits(64))
    plays = 0
    while state.winner is None:
        move = bots.choose(levels[state.turn], view_of(state, state.turn), rng)
        state, events = apply(state, move)
        history += events
        plays += 1
    record = game_lines(contest.rules, levels, contest.tokens, history) if contest.recorded else ""
    return Finish((state.winner + first) % len(levels), plays, record)


def results(contest: Contest, games: int, cores: int) -> Generator[Finish, None, None]:
    """Each game's result, in order. Close the generator to stop early.

    The first games are played here, and their pace tells whether workers are worth starting.
    """
    started = time.perf_counter()
    for number in range(games):
        seconds = time.perf_counter() - started
        is_long = seconds * (games - number) > WORTH_WORKERS_SECONDS * number
        if cores > 1 and seconds >= TRIAL_SECONDS and is_long:
            yield from in_workers(contest, range(number, games), cores)
            return
        yield play(contest, number)


def in_workers(contest: Contest, numbers: range, cores: int) -> Iterator[Finish]:
    """Deal the games out to workers, like cards, and collect the results in the same order."""
    shares = [numbers[first::cores] for first in range(min(cores, len(numbers)))]
    with ExitStack() as cleanup:
        try:
            workers = [_start_worker(contest, share, cleanup) for share in shares]
            for receive in islice(cycle(workers), len(numbers)):
                yield receive()
        except (EOFError, OSError):
            raise UserError(
                "A worker process stopped or could not start. Try again with --cores 1."
            ) from None


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval for a win rate. Unlike the textbook one, it holds near 0 and 1."""
    middle = wins + _Z_95**2 / 2
    spread = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max((middle - spread) / scale, 0.0), min((middle + spread) / scale, 1.0)


def _start_worker(contest: Contest, numbers: range, cleanup: ExitStack) -> Callable[[], Finish]:
    """Start playing these games, and give a function that waits for the next result."""
    # Workers are spawned on every system, so that what is tested on one also runs on the others.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    cleanup.enter_context(ours)
    process = context.Process(target=_work, args=(contest, numbers, theirs.send), daemon=True)
    # Only the parent should see Ctrl-C. Outside Windows, a child that is started while the parent
    # ignores it also ignores it, even before its own code runs.
    with theirs, ExitStack() as undo:
        with suppress(ValueError):  # only the main thread can set a signal handler
            usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
            undo.callback(signal.signal, signal.SIGINT, usual)
        process.start()
        cleanup.callback(process.join)
        cleanup.callback(process.terminate)
    return ours.recv


def _work(contest: Contest, numbers: range, send: Callable[[Finish], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):  # the parent has gone, however it died
        for number in numbers:
            send(play(contest, number))
