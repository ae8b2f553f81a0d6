import argparse
import itertools
import json
import random

import pytest
from msgspec.structs import replace

from tests.store import games
from voice99.cli import stats as stats_command
from voice99.game.events import Played
from voice99.player.progress import Result, Statistics, Tally
from voice99.store import settings_file
from voice99.store.archive import Archive
from voice99.table.solo import Sums, TakeBack, handle


@pytest.fixture
def archive():
    archive = Archive()
    yield archive
    archive.close()
    assert archive.notices() == []


def result(game_id, won, player="Ann", **fields):
    return replace(Result(game_id, player, "milestones", ("person",), won), **fields)


def test_reading_makes_no_files(archive, home):
    assert archive.unfinished("") is None
    assert archive.stats("Ann") == Statistics("Ann")
    assert not home.exists()


def test_only_the_first_start_is_the_first():
    assert [Archive().first_start() for _ in range(2)] == [True, False]


def test_the_players_newest_game_comes_back_whole(archive):
    older, newer = games.table("older"), games.advance(games.advance(games.table("newer")))
    archive.save(newer, "Zoë")
    archive.save(older, "Zoë")
    archive.save(newer, "Zoë")
    archive.save(games.table("other"), "Ben")
    assert archive.unfinished(" ZOE\u0308 ") == newer
    assert archive.unfinished("Ben").id == "other"
    assert archive.unfinished("") is None
    archive.discard("newer")
    assert archive.unfinished("Zoë") == older


def test_a_game_being_played_is_not_another_copys_to_take(archive):
    other = Archive()
    other.save(games.table(), "")
    assert archive.unfinished("") is None
    archive.discard("game")
    other.close()
    assert archive.unfinished("") == games.table()
    assert other.unfinished("") is None


def test_a_finished_game_is_one_result_and_an_undo_takes_it_back(archive):
    end = replace(games.finish(games.table(tokens=30)), sums=Sums(5, 4))
    hits = sum(isinstance(e, Played) and e.seat == 0 and e.lost[1] > 0 for e in end.history)
    tally = Tally(1, end.game.winner == 0, hits, 5, 4)
    assert hits
    for _ in range(2):
        archive.save(end, "Ann")
    assert archive.unfinished("Ann") is None
    assert archive.stats("ann") == Statistics(
        "Ann", tally, tally.wins, tally.wins, {"milestones": tally}, {"random": tally}
    )
    undone = handle(end, TakeBack())
    archive.save(undone, "Ann")
    assert archive.stats("Ann") == Statistics("Ann")
    assert archive.unfinished("Ann") == undone


def test_being_out_is_a_loss_though_the_bots_play_on(archive):
    table = games.table(opponents=("careful",) * 3)
    archive.save(replace(table, game=table.game._replace(tokens=(0, 3, 3, 3))), "")
    assert archive.stats("").overall == Tally(games=1)
    assert archive.unfinished("") is None


def test_streaks_and_counts_follow_any_corrections(archive):
    rng, truth = random.Random(1), {}
    for _ in range(60):
        game_id, won = str(rng.randrange(15)), rng.random() < 0.7
        truth[game_id] = won
        archive.add_result(result(game_id, won))
        archive.add_result(result(game_id, not won, player="Ben"))
        runs = [len(list(run)) * won for won, run in itertools.groupby(truth.values())]
        stats = archive.stats("ANN")
        assert stats.overall == Tally(len(truth), sum(truth.values()))
        assert (stats.streak, stats.best_streak) == (runs[-1], max(runs))


def test_a_game_that_is_removed_while_under_way_leaves_nothing_behind(archive):
    archive.add_result(result("a", False), under_way=True)
    archive.remove_result("a")
    assert archive.first_start()  # this is false if the database has any flag or result


def test_a_game_under_way_is_left_out_until_it_ends(archive):
    other = Archive()
    archive.add_result(result("a", True))
    archive.add_result(result("b", False, rules="classic", milestones=2), under_way=True)
    other.add_result(result("c", True))
    other.add_result(result("d", False, player="Ben"), under_way=True)
    two = Tally(2, 2)
    for copy in (archive, other):
        assert copy.stats("Ann") == Statistics(
            "Ann", two, 2, 2, {"milestones": two}, {"person": two}
        )
        assert not copy.has_record("Ben")
    archive.add_result(result("b", False))
    other.close()
    stats = other.stats("Ann")
    assert (stats.overall, stats.streak, stats.best_streak) == (Tally(3, 2), 1, 1)
    assert archive.stats("Ben").overall == Tally(1)


def test_a_name_stays_text(archive):
    name = "Bobby'); DROP TABLE results;--"
    archive.add_result(result("a", True, player=name + "\x1b\udcff"))
    assert archive.known_players() == [name]


def test_the_stats_command(archive, capsys):
    archive.add_result(result("a", True, opponents=("sharp", "sharp", "person"), milestones=1))
    archive.add_result(result("b", False, rules="nuggets", sums_asked=9, sums_right=7))
    archive.add_result(result("a", False, player="Ben"))
    settings_file.save({"name": "ann"})
    assert stats_command.run(argparse.Namespace(name=None, json=False)) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Ann: 1 win in 2 games, 50 percent; 1 milestone hit; 7 of 9 sums right.",
        "Wins in a row: 0 now, 1 at best.",
        "With milestones rules: 1 win in 1 game, 100 percent; 1 milestone hit.",
        "With nuggets rules: 0 wins in 1 game, 0 percent; 7 of 9 sums right.",
        "Against people: 1 win in 2 games, 50 percent.",
        "Against sharp bots: 1 win in 1 game, 100 percent.",
        "For other players, add --name: Ben.",
    ]
    stats_command.run(argparse.Namespace(name="BEN", json=True))
    tally = {"games": 1, "wins": 0, "milestones": 0, "sums_asked": 0, "sums_right": 0}
    assert json.loads(capsys.readouterr().out) == {
        "format": 1,
        "player": "Ben",
        **tally,
        "streak": 0,
        "best_streak": 0,
        "by_rules": {"milestones": tally},
        "by_opponents": {"person": tally},
    }
