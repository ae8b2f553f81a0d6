"""How soon the game first speaks, how much memory it takes, and whether that grows.

Usage: python -m benchmarks.footprint [--launches 5] [--games 10]

The game runs in a pseudo-terminal with its full console, its voice and an open microphone, on a
virtual sound card. The games are played by keys at the top rate, while a voice asks for the total
every few seconds so that the recogniser works too. It takes about three minutes.
"""

import argparse
import contextlib
import itertools
import threading
import time

import psutil

from benchmarks import running
from benchmarks.running import Game, Program, shares, spread
from tests.playing.program import best_move, events_in, own_plays
from tests.support.sound_card import SoundCard, synthesize, wait_until

MEGABYTE = 1e6


def first_words(card: SoundCard, launches: int, *options: str) -> list[float]:
    """One more launch goes first and is not counted, since it may have to compile the source."""
    times = []
    with card.record() as speaker:
        for _ in range(launches + 1):
            with running.home() as home, running.game(card, home, *options) as game:
                times.append(speaker.wait_for_sound(game.launched) - game.launched)
            speaker.wait_for_silence(time.perf_counter(), quiet=0.3)
    return times[1:]


def memory(program: Program, kind: str = "rss") -> dict[str, float]:
    """RSS counts a library that processes share once for each; PSS divides it among its users."""
    sizes = {}
    for name, process in program.processes().items():
        with contextlib.suppress(psutil.Error):
            info = process.memory_info() if kind == "rss" else process.memory_full_info()
            sizes[name] = getattr(info, kind) / MEGABYTE
    return sizes


def games_ended(game: Game) -> int:
    return sum(event["event"] == "end" for event in events_in(game.record))


def play_one_game(game: Game) -> float:
    """Gives the most memory that was in use."""
    ended, peak = games_ended(game), 0.0
    while games_ended(game) == ended:
        peak = max(peak, sum(memory(game).values()))
        played = len(own_plays(game.record))
        # A play out of turn is refused, and typing it lets the bot go ahead.
        game.enter(best_move(game.record)[1])
        with contextlib.suppress(TimeoutError):
            wait_until(lambda played=played: len(own_plays(game.record)) > played, 0.3)
        known = len(events_in(game.record))
        with contextlib.suppress(TimeoutError):
            wait_until(lambda known=known: len(events_in(game.record)) > known, 1)
    return peak


def ask_now_and_then(card: SoundCard, done: threading.Event) -> None:
    questions = [synthesize("what is the total", f"flite:{voice}") for voice in ("rms", "slt")]
    for question in itertools.cycle(questions):
        if done.wait(3):
            return
        card.speak(question)


def play_games(card: SoundCard, count: int) -> None:
    options = ["--seed", "1", "--opponents", "sharp", "--tokens", "3"]
    done = threading.Event()
    asker = threading.Thread(target=ask_now_and_then, args=[card, done])
    with (
        running.home('rate = 450\ntalk = "brief"') as home,
        running.game(card, home, *options) as game,
    ):
        wait_until(lambda: events_in(game.record))
        time.sleep(3)
        asker.start()
        try:
            peaks, totals = [], []
            for number in range(1, count + 1):
                peaks.append(play_one_game(game))
                sizes = memory(game)
                totals.append(sum(sizes.values()))
                print(f"After game {number}: {shares(sizes, ' MB')}", flush=True)
                dealt = len(events_in(game.record))
                game.enter("play again")
                wait_until(lambda dealt=dealt: len(events_in(game.record)) > dealt + 1)
        finally:
            done.set()
            asker.join()
        print(f"Plays made: {sum(e['event'] == 'play' for e in events_in(game.record))}")
        print(f"Highest sum of RSS: {max(peaks + totals):.0f} MB (target 250)")
        print(f"Sum of PSS at the end: {shares(memory(game, 'pss'), ' MB')}")
        print(f"Growth from the first game to the last: {totals[-1] - totals[0]:+.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--launches", type=int, default=5)
    parser.add_argument("--games", type=int, default=10)
    args = parser.parse_args()
    print("Times are the median / the 95th percentile.")
    with SoundCard() as card:
        for name, options in [("the first start", []), ("a game", ["--seed", "1"])]:
            times = first_words(card, args.launches, *options)
            print(f"Launch to the first words of {name}: {spread(times)} (target 1000)", flush=True)
        if args.games:
            play_games(card, args.games)


if __name__ == "__main__":
    main()
