"""How soon the game answers and falls silent, beside the floor and the stock way.

Usage: python -m benchmarks.latency [--trials 10] [--piper MODEL.onnx] [--only keys|voice|cpu]

Each program runs in a pseudo-terminal, and each time is taken at a virtual speaker. The game has
its full console and an open microphone. `benchmarks.yardsticks` has the other two programs; the
stock way needs aplay. Commands are spoken by flite's voices. It takes about three minutes.
"""

import argparse
import contextlib
import itertools
import random
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks import running
from benchmarks.running import Game, Program, shares, spread
from benchmarks.yardsticks import ANSWER, READY, STOP
from tests.playing.program import own_plays
from tests.support.sound_card import SoundCard, synthesize, wait_until

POSITION = ("--seed", "1", "--opponents", "careful", "--hand", "5H 3S 7D", "--total", "10")
CARDS = {"five": "5H", "three": "3S", "seven": "7D"}
VOICES = ("flite:rms", "flite:slt", "flite:awb", "flite:kal16")
LONG_SENTENCE = "On your turn you play one, and it changes the total."
ROOM_NOISE = 0.003  # -50 dB of full scale, while CPU is measured


class Bench:
    def __init__(self, card: SoundCard, trials: int) -> None:
        self.card, self.trials = card, trials
        self.speaker, self.microphone = card.record(), card.record("mouth")
        self._random = random.Random(99)

    def settle(self, quiet: float = 0.2) -> None:
        """Wait for silence, and a little more, so that no trial keeps step with the buffers."""
        self.speaker.wait_for_silence(time.perf_counter(), quiet)
        time.sleep(self._random.uniform(0, 0.04))

    def enter_to_sound(self, program: Program, line: str) -> float:
        program.type(line)
        self.settle()
        pressed = program.type("\r")
        return self.speaker.wait_for_sound(pressed) - pressed

    def key_to_silence(self, start: Callable[[], float], stop: Callable[[], float]) -> list[float]:
        """The key falls where the speech would go on with no gap, or a pause would flatter it."""
        began = self.speaker.wait_for_sound(start())
        time.sleep(1.5)
        heard = np.array(self.speaker.sounds(began)) - began
        gaps = np.flatnonzero(np.diff(heard) > 0.025)
        stretches = zip([0.0, *heard[gaps + 1]], [*heard[gaps], heard[-1]], strict=True)
        offset = next(first for first, last in stretches if last - first > 0.25) + 0.03
        stop()
        times = []
        for _ in range(self.trials):
            self.settle()
            began = self.speaker.wait_for_sound(start())
            time.sleep(max(0, began + offset + self._random.uniform(0, 0.04) - time.perf_counter()))
            pressed = stop()
            times.append(self.speaker.wait_for_silence(pressed, quiet=0.4) - pressed)
        return times

    def command_to_sound(self, words: str, voice: str) -> float | None:
        """From the last sound of the command at the microphone. None if nothing answers."""
        samples = synthesize(words, voice)
        loud = np.flatnonzero(np.abs(samples) > 0.02)
        self.settle(0.4)
        began = time.perf_counter()
        speech = samples[max(0, loud[0] - 800) : loud[-1]]
        threading.Thread(target=self.card.speak, args=[speech]).start()
        self.microphone.wait_for_sound(began)
        try:
            answered = self.speaker.wait_for_sound(began, timeout=4)
        except TimeoutError:
            return None
        return answered - self.microphone.wait_for_silence(began, quiet=0.2)

    def commands(self, prefix: str) -> list[tuple[str, str]]:
        pairs = zip(itertools.cycle(CARDS), itertools.cycle(VOICES))
        return [(prefix + name, voice) for name, voice in itertools.islice(pairs, self.trials)]

    def waiting_cpu(self, program: Program, seconds: int) -> dict[str, float]:
        noise = np.random.default_rng(0).normal(0, ROOM_NOISE, (seconds + 1) * 16_000)
        room = threading.Thread(target=self.card.speak, args=[noise])
        self.settle(0.5)
        room.start()
        time.sleep(1)
        used = program.cpu_percent(seconds)
        room.join()
        return used

    @contextlib.contextmanager
    def yardstick(self, name: str) -> Iterator[Program]:
        with Program(["-m", "benchmarks.yardsticks", name], self.card.env) as program:
            wait_until(lambda: READY.encode() in program.output, what=name)
            yield program


def show(row: str, figure: str) -> None:
    print(f"{row:<58}{figure}", flush=True)


def show_cpu(row: str, used: dict[str, float]) -> None:
    show(row, shares(used, "% of a core"))


def compare(row: str, times: list[float], others: list[float], name: str, target: float) -> None:
    ratio = ""
    if times and others:
        median, high = np.percentile(times, [50, 95]) / np.percentile(others, [50, 95])
        ratio = f", {median:.2f} / {high:.2f} times {name} (target {target})"
    show(row, spread(times) + ratio)


def floor_keys(bench: Bench) -> tuple[list[float], list[float]]:
    starts, stops = [], []
    with bench.yardstick("floor") as floor:
        for _ in range(bench.trials):
            starts.append(bench.enter_to_sound(floor, "go"))
            pressed = floor.enter(STOP, pause=random.uniform(0.02, 0.06))
            stops.append(bench.speaker.wait_for_silence(pressed, quiet=0.15) - pressed)
    show("Floor: Enter to sound", spread(starts))
    show("Floor: key to silence", spread(stops))
    return starts, stops


def stock_keys(bench: Bench) -> None:
    with bench.yardstick("stock") as stock:
        starts = []
        for _ in range(bench.trials + 1):
            starts.append(bench.enter_to_sound(stock, "Five."))
            bench.settle(0.6)  # until aplay has played its trailing silence and gone
        show("Stock: Enter to sound", spread(starts[1:]))
    stops = []
    for _ in range(2):
        with bench.yardstick("stock") as stock:  # once stopped, it may never speak again
            bench.speaker.wait_for_sound(stock.enter(LONG_SENTENCE))
            pressed = stock.enter(STOP, pause=0.2)
            stops.append(bench.speaker.wait_for_silence(pressed, quiet=0.4) - pressed)
    show("Stock: key to silence (it says the whole sentence)", spread(stops))


def stock_voice(bench: Bench, only: str | None) -> list[float]:
    times = []
    with bench.yardstick("stock-listening") as stock:
        bench.enter_to_sound(stock, ANSWER)
        if only != "cpu":
            answers = [bench.command_to_sound(*command) for command in bench.commands("play ")]
            times = [seconds for seconds in answers if seconds is not None]
            show('Stock: end of "play five" to sound', spread(times))
        if only != "voice":
            show_cpu("Stock: waiting with the microphone open", bench.waiting_cpu(stock, 4))
    return times


def take_back(game: Game) -> list[str]:
    """Undo the play. Gives the cards that had been played."""
    played = [play["card"] for play in own_plays(game.record)]
    game.enter("oops" if played else "no")
    wait_until(lambda: not own_plays(game.record))
    time.sleep(0.2)
    return played


def game_keys(bench: Bench, game: Game, floor: tuple[list[float], list[float]]) -> None:
    times = []
    for name, _ in bench.commands(""):
        times.append(bench.enter_to_sound(game, name))
        assert take_back(game) == [CARDS[name]]
    compare("Game: Enter to sound, playing a card", times, floor[0], "the floor", 1.5)

    def stop() -> float:
        pressed = game.type("x")
        time.sleep(0.15)
        game.type("\x7f")
        return pressed

    times = bench.key_to_silence(lambda: game.enter("rules"), stop)
    compare("Game: key to silence", times, floor[1], "the floor", 1.5)

    # At a new rate nothing has been made ahead. The last is the usual rate again.
    times = [bench.enter_to_sound(game, f"rate {190 + n}") for n in reversed(range(bench.trials))]
    compare("Game: Enter to sound, a sentence never said before", times, floor[0], "the floor", 1.5)


def game_voice(bench: Bench, game: Game, floor: list[float], stock: list[float]) -> None:
    """The game says all it has to say before each command, so it is told to say it quickly."""
    game.enter("rate 450")
    bench.settle(2.0)
    for prefix in ("play ", ""):
        times = []
        for words, voice in bench.commands(prefix):
            seconds = bench.command_to_sound(words, voice)
            if take_back(game) == [CARDS[words.split()[-1]]] and seconds is not None:
                times.append(seconds)
        compare(f'Game: end of "{prefix}five" to sound', times, stock, "stock", 0.5)
        compare("  the same", times, floor, "the floor", 4)
        if len(times) < bench.trials:
            show("  not played at once, and so left out", str(bench.trials - len(times)))
    answers = [bench.command_to_sound("what's the total", voice) for _, voice in bench.commands("")]
    times = [seconds for seconds in answers if seconds is not None]
    compare("""Game: end of "what's the total" to sound""", times, floor, "the floor", 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--piper", type=Path, help="give the game this Piper voice")
    parser.add_argument("--only", choices=["keys", "voice", "cpu"])
    args = parser.parse_args()
    keys, voice, cpu = (args.only in (None, part) for part in ("keys", "voice", "cpu"))
    if not shutil.which("aplay"):
        parser.error("the stock way needs aplay, from alsa-utils")
    print("Times are the median / the 95th percentile.")
    with SoundCard() as card, running.home('voice = "piper"' if args.piper else "") as home:
        bench = Bench(card, args.trials)
        if args.piper:
            (home / "models").symlink_to(args.piper.resolve().parent)
        floor = floor_keys(bench) if keys or voice else ([], [])
        if keys:
            stock_keys(bench)
        stock = stock_voice(bench, args.only) if voice or cpu else []
        with running.game(card, home, *POSITION) as game:
            bench.speaker.wait_for_sound(game.launched)
            bench.settle(1.0)  # by the end of the greeting, the recogniser has loaded
            if keys:
                game_keys(bench, game, floor)
            if voice:
                game_voice(bench, game, floor[0], stock)
            if cpu:
                show_cpu("Game: waiting, microphone open, at first", bench.waiting_cpu(game, 9))
                show_cpu("Game: waiting, microphone open, after 10 s", bench.waiting_cpu(game, 10))


if __name__ == "__main__":
    main()
