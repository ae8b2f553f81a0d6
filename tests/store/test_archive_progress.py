"""Progress at sums, on disk and through the real storage."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from msgspec.structs import replace

from tests.playing.program import QUIET, run
from tests.store.test_releases import FIRST
from voice99.cli import main
from voice99.game import moves_of
from voice99.learning.levels import after_sum, at_level
from voice99.player.progress import Attempt, Progress, SumKind
from voice99.session.storage import Storage
from voice99.store import database
from voice99.store.archive import Archive
from voice99.table.messages import PlayCard
from voice99.table.solo import KIDS_SETUP, SolvedPlay, TakeBack

MISS = Attempt(SumKind.CROSSING, 47, "plus", 8, 55, right=False, answer=45)
miss = partial(after_sum, attempt=MISS, moves_level=False)


def solve(storage, news):
    view = news.update.view
    play = PlayCard(view.turn_id, moves_of(view.rules, view.hand)[0])
    return storage.games.handle(SolvedPlay(play, MISS))


def test_the_first_releases_database_gains_progress(home, capsys):
    FIRST.install("games.sqlite3", home)
    archive = Archive()
    assert archive.progress("Zoë") == Progress()
    archive.learn("ZOË", miss)
    assert archive.notices() == []
    main(["stats", "--json", "--name", "zoë"])
    stats = json.loads(capsys.readouterr().out)
    progress = stats.pop("progress")
    assert stats == FIRST.reported["stats"]
    assert progress["kinds"] == {"crossing": {"asked": 1, "right": 0, "grasp": "growing"}}
    assert (progress["level"], progress["missed"][0]["answer"]) == (1, 45)
    main(["stats", "--name", "zoë"])
    assert "Missed lately: 47 plus 8, answered 45." in capsys.readouterr().out


def test_a_released_game_of_nuggets_counts_its_next_sum(home):
    FIRST.install("games.sqlite3", home)
    with closing(Storage("Zoë", None, 1)) as storage:
        learning = [each.update.view.rules.learning for each in storage.games.saved_games()]
        solve(storage, storage.games.resume(learning.index(True)))
        assert storage.archive.progress(storage.person).missed == (MISS,)


def test_a_sum_counts_once_through_undoing_quitting_and_resuming():
    with closing(Storage("Sam", None, 1)) as storage:
        solve(storage, storage.games.open(KIDS_SETUP))
        storage.games.handle(TakeBack())
    with closing(Storage("Sam", None, 1)) as storage:
        news = solve(storage, storage.games.resume())
    assert (news.setup.adapts, news.saved, news.learners[0].asked) == (True, True, 1)
    assert Archive().progress("sam") == news.learners[0]


def test_each_person_keeps_their_own_under_their_name():
    setup = replace(KIDS_SETUP, people=("Mum", "Sam"), opponents=(), levels=(6, 3))
    with closing(Storage("", None, 1)) as storage:
        news = solve(storage, storage.games.open(setup))
    archive = Archive()
    kept = [archive.progress(name) for name in ("Mum", "Sam", "")]
    assert [(each.level, each.asked) for each in kept] == [(6, 1), (3, 0), (1, 0)]
    assert news.update.view.rules.limit == 99
    assert set(filter(archive.has_record, archive.known_players())) == {"Mum", "Sam"}


def test_a_new_name_in_mid_game_keeps_both_players_progress():
    Archive().learn("Ann", partial(at_level, level=5))
    with closing(Storage("", None, 1)) as storage:  # only a player with no name takes a game along
        news = storage.games.open(KIDS_SETUP)
        storage.save_settings({"name": "Ann"})
        solve(storage, news)
    assert (Archive().progress("Ann").level, Archive().progress("")) == (5, Progress())


def test_sums_done_while_the_file_is_out_of_reach_are_added_to_it_later(monkeypatch):
    def busy(*_):
        raise database.UnavailableError("another program is using it")

    archive = Archive()
    Archive().learn("Sam", miss)
    with monkeypatch.context() as patch:
        patch.setattr(database, "transact", busy)
        archive.learn("Sam", miss)
        assert archive.progress("Sam").asked == 1
    archive.close()
    assert Archive().progress("Sam").asked == 2


@pytest.mark.parametrize(
    ("learned", "fault"),
    [(b"{", "damaged"), (b'{"format":1,"value":{}}', "damaged"), (b'{"format":9}', "newer")],
)
def test_progress_that_cannot_be_read_is_kept_aside(home, learned, fault):
    archive = Archive()
    archive.learn("Sam", miss)
    with closing(sqlite3.connect(database.path())) as db, db:
        db.execute("UPDATE progress SET learned = ?", (learned,))
    assert archive.progress("Sam") == Progress()
    (notice,) = archive.notices()
    assert fault in notice
    assert [file.read_bytes() for file in home.glob("progress-kept-*")] == [learned]


def test_the_learn_command():
    options = ("learn", "--players", "Mum,Sam", "--level", "6,3", "--seed", 1, *QUIET)
    said = run(*options, lines=["easier sums", "progress"]).stdout
    assert "Mum is at level 6: totals below zero. Sam is at level 3" in said
    assert "Mum is at level 5: totals up to 99. No sums yet." in said


@pytest.mark.parametrize("level", ["0", "7", "two", "1,2", ""])
def test_a_level_that_there_is_not_is_refused(level, capsys):
    assert main(["learn", "--level", level, *QUIET]) == 2
    assert "from 1 to 6 for each player" in capsys.readouterr().err
