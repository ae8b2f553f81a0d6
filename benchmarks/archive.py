"""Times saving and statistics with many games on file: python benchmarks/archive.py [GAMES]"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from sqlite3 import Connection
from statistics import median

from voice99.bots import LEVELS
from voice99.game import PRESETS, moves_of
from voice99.player.progress import Result
from voice99.store import database
from voice99.store.archive import Archive, put_result
from voice99.table.messages import PlayCard
from voice99.table.solo import LetBotPlay, Setup, SoloTable, handle, open_table


def main(games: int) -> None:
    database.transact(lambda db: fill(db, games), print)
    archive = Archive()
    counted = archive.stats("Ann").overall.games
    print(f"{counted:,} games of one player, {database.path().stat().st_size / 1e6:.0f} MB")
    report("statistics", lambda: archive.stats("Ann"))
    correction = Result("0", "Ann", "classic", ("person",), won=True)
    report("correcting the oldest result", lambda: archive.add_result(correction))
    table = after_plays(100)
    report("saving a game of 100 plays", lambda: archive.save(table, "Ann"))
    command = [sys.executable, "-c", "from voice99.cli import main; main()", "stats", "--name=Ann"]
    report("voice99 stats, launch to exit", lambda: subprocess.check_output(command), runs=10)
    archive.close()
    if notices := archive.notices():
        sys.exit(notices[0])


def fill(db: Connection, games: int) -> None:
    """The product's own inserts, in one transaction so as not to wait for the disk each time."""
    rng = random.Random(0)
    for number in range(games):
        opponents = tuple(rng.choices(list(LEVELS), k=rng.randint(1, 5)))
        rules = rng.choice(list(PRESETS))
        put_result(db, Result(str(number), "Ann", rules, opponents, rng.random() < 0.5, 2))


def after_plays(plays: int) -> SoloTable:
    table = open_table(Setup(PRESETS["milestones"], ("careful",) * 3, 99), 0, "game")
    for _ in range(plays):
        game = table.game
        mine = PlayCard(game.turn_id, moves_of(game.rules, game.hands[game.turn])[0])
        following = handle(table, LetBotPlay(game.turn_id) if game.turn else mine)
        assert isinstance(following, SoloTable)
        table = following
    return table


def report(what: str, action: Callable[[], object], runs: int = 100) -> None:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    print(f"{what}: median {median(times):.1f} ms, slowest {max(times):.1f} ms, {runs} runs")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICE99_HOME"] = home
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
