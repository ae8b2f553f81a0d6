"""Files that earlier releases stored in real play must open whole.

Each folder of fixtures is named for the commit of its release, since both called themselves
0.1.0. Its `reported.json` holds what that release read back from the files.
"""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from msgspec.structs import asdict

from tests.playing.program import QUIET, run
from tests.store import games
from voice99.cli import main
from voice99.learning.levels import at_level
from voice99.online.client.seat_file import SeatFile
from voice99.player.settings import Settings
from voice99.store import database, settings_file, voice_file
from voice99.store.archive import Archive
from voice99.store.record import Recorder
from voice99.store.record_reader import read_record
from voice99.store.rules_file import load_rules
from voice99.table import codec
from voice99.table.solo import TakeBack, handle


class Release:
    def __init__(self, commit):
        self.folder = Path(__file__).parent / "fixtures" / commit
        self.reported = json.loads((self.folder / "reported.json").read_text(encoding="utf-8"))

    def install(self, name, place):
        """Copy one of its files to `place`, which may be a folder."""
        folder = place.parent if place.suffix else place
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(self.folder / name, place))


FIRST, SECOND = Release("aa9f1cf"), Release("49ed3d4")
each_release = pytest.mark.parametrize("release", [FIRST, SECOND], ids=["first", "second"])


def as_reported(value, reported):
    """`value` as JSON, without the fields that have been added since."""
    if isinstance(value, dict):
        return {key: as_reported(value[key], each) for key, each in reported.items()}
    if isinstance(value, list):
        return [as_reported(*pair) for pair in zip(value, reported, strict=True)]
    return value


def assert_same(value, reported):
    assert as_reported(json.loads(codec.encode(value)), reported) == reported


@each_release
def test_settings(release, home):
    release.install("settings.toml", home)
    settings, problems = settings_file.load()
    reported = release.reported["settings"]
    assert problems == []
    assert as_reported(asdict(settings), reported) == reported
    unchanged = {key for key, value in reported.items() if getattr(Settings(), key) == value}
    assert unchanged <= {"voice", "speaker", "microphone"}


@each_release
def test_a_rules_file(release):
    assert_same(load_rules(str(release.folder / "rules.toml")), release.reported["rules"])


@each_release
def test_a_seat(release, home):
    release.install("seat.json", home / "seats" / release.reported["seat_file"])
    ticket = SeatFile.for_room(release.reported["seat"]["code"], "Zoë")
    ticket.release()
    assert_same(ticket.saved, release.reported["seat"])


def version_and_columns():
    columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    with closing(sqlite3.connect(database.path())) as db:
        return db.execute("PRAGMA user_version").fetchone(), set(db.execute(columns))


@each_release
def test_playing_on_leaves_a_database_that_its_release_would_not_move_aside(release, home):
    release.install("games.sqlite3", home)
    version, columns = version_and_columns()
    archive = Archive()
    assert not archive.first_start()
    archive.save(games.finish(games.table()), "Newcomer")
    archive.learn("Learner", partial(at_level, level=3))
    archive.close()
    assert archive.notices() == []
    assert (archive.stats("Newcomer").overall.games, archive.progress("Learner").level) == (1, 3)
    assert {"Newcomer", "Learner"} < set(archive.known_players())
    assert version_and_columns()[0] == version
    assert version_and_columns()[1] >= columns


@each_release
def test_the_doctor_and_the_statistics_do_not_change_a_database(release, home):
    before = release.install("games.sqlite3", home).read_bytes()
    database.examine()
    assert main(["stats"]) == 0
    assert database.path().read_bytes() == before


@each_release
def test_someone_who_had_only_saved_a_game_is_a_known_player(release, home):
    release.install("games.sqlite3", home)
    with closing(sqlite3.connect(database.path())) as db, db:
        db.execute("UPDATE saves SET player = 'dad'")
    assert {"Zoë", "Dad"} <= set(Archive().known_players())


def test_the_first_releases_record(capsys):
    recorded = list(read_record(FIRST.folder / "record.jsonl"))
    for game, reported in zip(recorded, FIRST.reported["record"], strict=True):
        assert_same(game, reported)
    assert_same(recorded[1].rules, FIRST.reported["rules"])
    assert main(["replay", str(FIRST.folder / "record.jsonl"), "--silent"]) == 0
    assert "Game 5, milestones." in capsys.readouterr().out


def test_the_first_releases_statistics(capsys, home):
    FIRST.install("games.sqlite3", home)
    assert main(["stats", "--json", "--name", "zoë"]) == 0
    assert json.loads(capsys.readouterr().out) == FIRST.reported["stats"]


def test_the_first_releases_saved_games_play_on(home):
    FIRST.install("games.sqlite3", home)
    archive = Archive()
    tables = archive.saved_games("Zoë")
    assert_same(tables[1].game.rules, FIRST.reported["rules"])
    for table, reported in zip(tables, FIRST.reported["saved"], strict=True):
        assert_same(table.game, reported["game"])
        assert_same(table.sums, reported["sums"])
        assert len(table.history) == reported["events"]
        undone = handle(table, TakeBack()).game
        assert {"total": undone.total, "hand": [*undone.hands[0]]} == reported["undo_to"]
        archive.save(games.finish(table), "Zoë")
    assert archive.stats("Zoë").overall.games == FIRST.reported["stats"]["games"] + 3
    archive.close()
    assert archive.notices() == []


def test_the_first_releases_saved_games_stand_once_in_their_record(home):
    FIRST.install("games.sqlite3", home)
    record = FIRST.install("record.jsonl", home)
    before = list(read_record(record))
    with closing(Recorder(record)) as recorder:
        for table in Archive().saved_games("Zoë"):
            recorder.follow(games.recorded(table), table.id, resumed=True)
    assert sorted(read_record(record), key=repr) == sorted(before, key=repr)


def test_the_second_releases_record(capsys):
    record = SECOND.folder / "record.jsonl"
    assert_same(list(read_record(record))[-1].rules, SECOND.reported["rules"])
    assert main(["replay", str(record), "--silent"]) == 0
    assert capsys.readouterr().out.splitlines() == SECOND.reported["replay"]


@pytest.mark.parametrize("name", SECOND.reported["stats"])
def test_the_second_releases_statistics_and_progress(name, capsys, home):
    SECOND.install("games.sqlite3", home)
    assert main(["stats", "--json", "--name", name]) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out), printed.err) == (SECOND.reported["stats"][name], "")


def test_the_second_releases_saved_games(home):
    SECOND.install("games.sqlite3", home)
    archive = Archive()
    for name, reported in SECOND.reported["saved"].items():
        for table, expected in zip(archive.saved_games(name), reported, strict=True):
            assert_same(table, expected)
    assert archive.notices() == []


@pytest.mark.parametrize(
    ("arguments", "said"), SECOND.reported["resume"], ids=["kids", "house rules", "shared"]
)
def test_the_second_releases_games_resume_in_their_record(arguments, said, home):
    SECOND.install("games.sqlite3", home)
    record = SECOND.install("record.jsonl", home)
    before = list(read_record(record))
    lines = ["ready", "hand"] if "ready" in " ".join(said) else ["hand"]
    resumed = run("resume", *arguments, "--record", record, *QUIET, lines=lines)
    assert resumed.stdout.splitlines() == said
    assert sorted(read_record(record), key=repr) == sorted(before, key=repr)


def test_the_second_releases_learned_voice(home):
    SECOND.install("voice.json", home / "voiceprints" / SECOND.reported["voice_file"])
    learned = [
        [each.word, hashlib.sha256(each.frames).hexdigest(), each.surprise]
        for each in voice_file.load("zoë")
    ]
    assert learned == SECOND.reported["voice"]
