"""Saved games as the session and `voice99 resume` reach them."""

from contextlib import closing

import pytest

from tests.playing.program import QUIET, run
from tests.store import games
from voice99.cli import main
from voice99.errors import UserError
from voice99.game import PRESETS, new_game, view_of
from voice99.game.events import seen_by
from voice99.session.storage import Storage
from voice99.store import database
from voice99.store.record import Recorder
from voice99.store.record_reader import read_record
from voice99.table.messages import Seat
from voice99.table.room_messages import ONLINE_TOKENS, Phase, RoomUpdate
from voice99.table.solo import Setup, TakeBack


def setup(rules):
    return Setup(PRESETS[rules], ("random",), 3)


def leave_games(*names, plays=1):
    for rules in names:
        with closing(Storage("", None, 1)) as storage:
            news = storage.games.open(setup(rules))
            for _ in range(plays):
                news = storage.games.handle(games.request(news))


def rules_of(updates):
    return [each.update.view.rules.name for each in updates]


@pytest.fixture
def storage():
    with closing(Storage("", None, 1)) as storage:
        yield storage
    assert storage.archive.notices() == []


def test_an_older_game_can_be_reached_and_becomes_the_newest(storage):
    leave_games("milestones", "classic", "nuggets")
    assert rules_of(storage.games.saved_games()) == ["nuggets", "classic", "milestones"]
    assert rules_of([storage.games.resume(2), storage.games.resume()]) == ["milestones"] * 2
    assert rules_of(Storage("", None, 1).games.saved_games()) == ["nuggets", "classic"]
    storage.close()
    assert rules_of(Storage("", None, 1).games.saved_games()) == [
        "milestones",
        "nuggets",
        "classic",
    ]


def test_a_place_means_the_game_that_was_listed_there(storage):
    leave_games("milestones", "classic")
    storage.games.saved_games()
    leave_games("nuggets")
    assert rules_of(storage.games.discard(1)) == ["nuggets", "classic"]


def test_deleting_the_game_on_offer_offers_the_next(storage):
    leave_games("milestones", "classic")
    storage.games.find_saved()
    storage.games.discard(0)
    assert rules_of([storage.games.resume()]) == ["milestones"]
    assert storage.archive.stats(storage.person).overall.games == 0


def test_a_game_that_another_copy_has_taken_since_is_left_to_it(storage):
    leave_games("classic")
    storage.games.saved_games()
    with closing(Storage("", None, 1)) as other:
        other.games.resume()
        for attempt in (storage.games.resume, storage.games.discard):
            with pytest.raises(UserError, match="another copy"):
                attempt(0)
    assert rules_of(storage.games.saved_games()) == ["classic"]


def test_a_deal_with_no_play_gives_way_to_the_next_game(storage):
    leave_games("classic")
    leave_games("milestones", "milestones", "nuggets", plays=0)
    assert rules_of(storage.games.saved_games()) == ["nuggets", "classic"]
    storage.games.resume(1)
    assert rules_of(storage.games.saved_games()) == ["classic"]


def test_a_game_whose_last_play_was_taken_back_is_kept(storage):
    leave_games("classic", plays=3)
    storage.games.resume()
    storage.games.handle(TakeBack())
    storage.games.open(setup("nuggets"))
    assert rules_of(storage.games.saved_games()) == ["nuggets", "classic"]


def test_a_game_that_the_person_is_out_of_is_not_called_saved(storage):
    news = storage.games.open(Setup(PRESETS["classic"], ("careful",) * 3, 1))
    while news.update.view.tokens[0] and not news.over:
        assert news.saved
        news = storage.games.handle(games.request(news))
    assert (news.over, news.saved, storage.games.save()) == (False, False, False)


@pytest.mark.parametrize("others_since", [0, 1])
def test_a_kill_between_the_record_and_the_save_leaves_one_game(tmp_path, others_since):
    record, kills = tmp_path / "record.jsonl", []
    with closing(Storage("", Recorder(record), 1)) as storage:
        news = storage.games.open(setup("classic"))
        while not news.over:
            saved = database.path().read_bytes()
            news = storage.games.handle(TakeBack() if len(kills) == 4 else games.request(news))
            kills.append((saved, record.read_bytes()))
    assert len(kills) > 6
    for saved, recorded in [*kills[:6], kills[-1]]:
        database.path().write_bytes(saved)
        record.write_bytes(recorded)
        for _ in range(others_since):
            with closing(Storage("Ben", Recorder(record), 2)) as other:
                other.games.open(setup("classic"))
        with closing(Storage("", Recorder(record), None)) as storage:
            news = storage.games.resume()
        *others, resumed = read_record(record)
        assert len(others) == others_since
        assert seen_by(0, resumed.events) == news.update.events


def test_the_command_lists_deletes_and_resumes(capsys):
    leave_games("milestones", "classic", "nuggets")
    for words in (["--delete", "2"], ["--list"]):
        assert main(["resume", *words, *QUIET]) == 0
    assert [line.partition(", at a")[0] for line in capsys.readouterr().out.splitlines()] == [
        "Deleted: classic against random, in round 1",
        "Game 1: nuggets against random, in round 1",
        "Game 2: milestones against random, in round 1",
    ]
    assert "Welcome back" in run("resume", 2, *QUIET).stdout
    assert rules_of(Storage("", None, 1).games.saved_games()) == ["milestones", "nuggets"]


@pytest.mark.parametrize("words", [["0"], ["2"], ["--delete", "0"], ["--delete=-1"]])
def test_a_number_that_is_no_games_changes_nothing(capsys, words):
    leave_games("classic")
    assert main(["resume", *words, *QUIET]) == 2
    assert "There is no saved game number" in capsys.readouterr().err
    assert rules_of(Storage("", None, 1).games.saved_games()) == ["classic"]


def watched(game_id, seed, *, dealt=True):
    """An update for the spectator of an online game that has just begun."""
    rules, seats = PRESETS["classic"], (Seat("Ann"), Seat("Bob"))
    state, events = new_game(rules, 2, ONLINE_TOKENS, seed)
    game = {"game_id": game_id, "view": view_of(state, None)}
    events = seen_by(None, events) if dealt else ()
    return RoomUpdate("CODE", "Cy", seats, None, 0, rules, Phase.PLAYING, events=events, **game)


def test_online_games_of_the_same_players_are_recorded_apart(tmp_path):
    with closing(Storage("", Recorder(tmp_path / "record"), 1)) as storage:
        for room in (watched("one", 1), watched("one", 1, dealt=False), watched("two", 2)):
            storage.note_room(room)
    assert [len(game.events) for game in read_record(tmp_path / "record")] == [1, 1]


def test_a_return_to_a_room_adds_nothing_to_the_offline_game_in_the_record(tmp_path):
    with closing(Storage("", Recorder(tmp_path / "record"), 1)) as storage:
        storage.note_room(watched("one", 1, dealt=False))
        storage.games.open(setup("milestones"))
        storage.note_room(watched("one", 1))
    _, offline, online = read_record(tmp_path / "record")
    assert (offline.events, online.names) == (storage.games.table.history, ("Ann", "Bob"))
