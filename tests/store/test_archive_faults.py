"""Real kills, real second processes, and really full or read-only disks."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.store import games
from voice99.cli import main
from voice99.player.progress import Result, Tally
from voice99.store import database
from voice99.store.archive import Archive

ROOT = Path(__file__).parents[2]
PRELUDE = """
import json, subprocess, sys
from pathlib import Path
from tests.store import games
from voice99 import paths
from voice99.player.progress import Result
from voice99.store.archive import Archive
archive, home = Archive(), paths.data_dir()
"""


def start(script, *arguments, prefix=()):
    command = [*prefix, sys.executable, "-c", PRELUDE + script, *arguments]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def sql(statement):
    with closing(sqlite3.connect(database.path())) as db, db:
        db.execute(statement)


def fill():
    archive = Archive()
    archive.add_result(Result("won", "", "milestones", ("sharp",), True))
    archive.save(games.table(), "")
    archive.close()


def test_a_kill_at_any_moment_loses_no_saved_play():
    script = """
table = archive.unfinished("") or games.table(tokens=900)
while True:
    table = games.advance(table)
    archive.save(table, "")
    print(table.game.turn_id, flush=True)
"""
    expected = games.table(tokens=900)
    for delay in (0, 0.003, 0.007, 0.02):
        with start(script) as player:
            saved = [player.stdout.readline()]
            assert Archive().unfinished("") is None
            time.sleep(delay)
            player.kill()
            saved += player.stdout.read().split()
        archive = Archive()
        table = archive.unfinished("")
        archive.close()
        assert table.game.turn_id - int(saved[-1]) in (0, 1)
        while expected.game.turn_id < table.game.turn_id:
            expected = games.advance(expected)
        assert table == expected
        assert archive.notices() == []


def test_a_game_under_way_is_a_loss_once_its_process_dies():
    script = """
archive.add_result(Result("game", "", "classic", ("person",), False), under_way=True)
print(flush=True)
__import__("threading").Event().wait()
"""
    with start(script) as player:
        player.stdout.readline()
        while_alive = Archive().stats("").overall
        player.kill()
    assert (while_alive, Archive().stats("").overall) == (Tally(), Tally(games=1))


def test_copies_that_start_and_write_together_lose_nothing():
    script = """
for number in range(25):
    archive.save(games.table(sys.argv[1], seed=number), "")
    archive.add_result(Result(f"{sys.argv[1]}{number}", "", "classic", ("person",), True))
print(archive.notices())
"""
    copies = [start(script, name) for name in "abc"]
    assert [copy.communicate()[0] for copy in copies] == ["[]\n"] * 3
    stats = Archive().stats("")
    assert (stats.overall.games, stats.best_streak) == (75, 75)
    heirs = [Archive() for _ in copies]
    assert {heir.unfinished("").id for heir in heirs} == set("abc")


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda _: sql("DROP TABLE saves"), "damaged"),
        (lambda _: sql("PRAGMA application_id = 7"), "damaged"),
        (lambda _: sql("PRAGMA user_version = 3"), "from a newer version"),
    ],
    ids=["garbage", "cut", "table gone", "another program's", "newer"],
)
def test_an_unreadable_file_is_kept_aside_and_named(home, harm, said):
    kept = {}
    for _ in range(2):
        fill()
        harm(database.path())
        harmed = database.path().read_bytes()
        archive = Archive()
        archive.save(games.table("new"), "")
        [notice] = archive.notices()
        assert said in notice
        kept[Path(notice.partition("kept as ")[2].removesuffix("."))] = harmed
        assert archive.unfinished("") == games.table("new")
        archive.close()
    assert {path: path.read_bytes() for path in home.glob("games-kept-*")} == kept
    assert len(kept) == 2


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"total":0', '"total":9', "damaged"),
        ("{", "", "damaged"),
        ('"format":3', '"format":4', "newer"),
    ],
)
def test_an_unreadable_save_is_kept_aside_and_the_rest_stand(home, old, new, said):
    fill()
    sql(f"UPDATE saves SET game = replace(game, '{old}', '{new}')")
    archive = Archive()
    assert [archive.unfinished(""), archive.unfinished("")] == [None, None]
    [notice], [kept] = archive.notices(), home.glob("game-kept-*")
    assert said in notice
    assert str(kept) in notice
    assert '"seats"' in kept.read_text()
    assert archive.stats("").overall.wins == 1


def test_no_flipped_bytes_stop_the_game_or_change_a_saved_one():
    fill()
    whole, rng = database.path().read_bytes(), random.Random(0)
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(60):
        data = bytearray(whole)
        for place in rng.sample(used, 2):
            data[place] = rng.randrange(256)
        database.path().write_bytes(data)
        archive = Archive()
        assert archive.unfinished("") in (None, games.table())
        archive.stats("")
        archive.add_result(Result("next", "", "milestones", ("sharp",), True))
        archive.close()


@pytest.fixture
def on_a_small_disk(home):
    """Runs a script whose home is a disk of 256 kilobytes, in a mount namespace of its own."""
    home.mkdir()
    mount = 'mount -t tmpfs -o size=256k tmpfs "$0" && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, home]
    if not shutil.which("unshare") or subprocess.call([*prefix, "true"]):
        pytest.skip("can't make a private mount here")
    return lambda script: json.loads(start(script, prefix=prefix).communicate()[0])


def test_a_full_disk_is_announced_once_and_caught_up_with(on_a_small_disk):
    said, kept, record = on_a_small_disk("""
from voice99.errors import UserError
from voice99.store import settings_file
from voice99.store.record import Recorder
table, said = games.table(tokens=50), []
archive.save(table, "")
settings_file.save({"rate": 100})
recorder = Recorder(home / "record")
recorder.follow(games.recorded(table)._replace(events=()))
subprocess.call(["dd", "if=/dev/zero", f"of={home}/filler"], stderr=subprocess.DEVNULL)
end = games.finish(table)
whole = games.recorded(end)
for attempt in (lambda: settings_file.save({"rate": 200}), lambda: recorder.follow(whole)):
    try:
        attempt()
    except UserError as error:
        said.append(str(error))
for later in (games.advance(table), end):
    archive.save(later, "")
kept = [archive.unfinished("") == table, settings_file.load()[0].rate]
(home / "filler").unlink()
archive.close()
kept.append(archive.stats("").overall.games)
print(json.dumps([said + archive.notices(), kept, (home / "record").read_text()]))
""")
    assert [sentence.rpartition(": ")[2] for sentence in said] == [
        "no space left on device.",
        "no space left on device.",
        "the disk is full.",
    ]
    assert kept == [True, 100, 1]
    assert json.loads(record)["event"] == "game"


def test_a_read_only_disk_is_announced_once_and_can_still_be_read(on_a_small_disk):
    [said], turn_id = on_a_small_disk("""
archive.save(games.advance(games.table()), "")
archive.close()
subprocess.check_call(["mount", "-o", "remount,ro,bind", home])
table = archive.unfinished("")
for _ in range(3):
    archive.save(games.advance(table), "")
archive.close()
print(json.dumps([archive.notices(), table.game.turn_id]))
""")
    assert said.endswith("it is read-only.")
    assert turn_id == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("mount -o remount,ro,bind {home}", "it is read-only."),
        ("dd if=/dev/zero of={home}/filler", "the disk is full."),
    ],
)
def test_a_file_of_the_first_release_is_read_where_it_cannot_be_written(
    on_a_small_disk, command, cause
):
    counts, [said], is_unchanged = on_a_small_disk(f"""
data = Path("tests/store/fixtures/aa9f1cf/games.sqlite3").read_bytes()
(home / "games.sqlite3").write_bytes(data)
subprocess.call(f"{command}".split(), stderr=subprocess.DEVNULL)
counts = [archive.stats("Zoë").overall.games, len(archive.saved_games("Zoë"))]
counts += [archive.progress("Zoë").asked, len(archive.notices())]
counts.append(archive.save(games.table(), "Zoë"))
print(json.dumps([counts, archive.notices(), (home / "games.sqlite3").read_bytes() == data]))
""")
    assert (counts, is_unchanged) == ([4, 3, 0, 0, False], True)
    assert said.endswith(cause)


def test_only_a_position_that_is_on_disk_is_called_saved(on_a_small_disk):
    said = on_a_small_disk("""
from voice99.session.storage import Storage
from voice99.table.solo import DEFAULT_SETUP, LetBotPlay
storage, said = Storage("", None, 1), []
def note(update):
    said.append([update.saved, storage.games.handle(LetBotPlay(-1)).saved, storage.games.save()])
    return update
news = note(storage.games.open(DEFAULT_SETUP))
subprocess.call(["dd", "if=/dev/zero", f"of={home}/filler"], stderr=subprocess.DEVNULL)
note(storage.games.handle(games.request(news)))
note(storage.games.resume())
(home / "filler").unlink()
news = note(storage.games.resume())
storage.close()
subprocess.check_call(["mount", "-o", "remount,ro,bind", home])
storage = Storage("", None, 1)
note(storage.games.find_saved())
note(storage.games.handle(games.request(news)))
note(storage.games.open(DEFAULT_SETUP))
print(json.dumps(said))
""")
    assert said == [[saved] * 3 for saved in (True, False, False, True, True, False, False)]


def test_a_home_that_is_a_file_is_announced_once(home):
    home.write_text("in the way")
    archive = Archive()
    assert not archive.first_start()
    archive.save(games.table(), "")
    archive.close()
    assert len(archive.notices()) == 1


def test_a_file_in_the_place_of_the_folder_is_called_that(home):
    home.write_text("in the way")
    archive = Archive()
    archive.first_start()
    assert archive.notices()[0].endswith(": a file is in the place of its folder.")


def test_statistics_that_are_out_of_reach_are_not_given_as_zeros(capsys):
    database.path().mkdir(parents=True)
    assert main(["stats", "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "can't be read: it can't be opened" in err
