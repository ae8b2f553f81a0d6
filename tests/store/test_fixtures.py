"""A file in each stored format. Add one for a new format, and never change an old one."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.store import games
from voice99.game import DECK, PRESETS, Card, Effect
from voice99.game.events import Won
from voice99.online.client.seat_file import SavedSeat, SeatFile
from voice99.online.wire.protocol import key_of
from voice99.player.progress import Statistics, Tally
from voice99.player.settings import Listening, Settings, Speech, Talk
from voice99.store import database, settings_file, voice_file
from voice99.store.archive import Archive
from voice99.store.record_reader import read_record
from voice99.store.rules_file import load_rules
from voice99.table.contests import Score, Standing
from voice99.table.messages import Seat
from voice99.table.solo import Contest, Setup

FIXTURES = Path(__file__).parent / "fixtures"


def install(name, place):
    place.parent.mkdir()
    shutil.copyfile(FIXTURES / name, place)


def test_settings_version_1():
    install("settings-1.toml", settings_file.path())
    expected = Settings(
        name="Zoë",
        talk=Talk.BRIEF,
        rate=300,
        speech_volume=80,
        sound_volume=40,
        voice="English (Scotland)",
        speech=Speech.OWN,
        speaker="Headphones",
        microphone="USB",
        listening=Listening.WAKE_WORD,
        talk_over=False,
        say_totals=False,
        hand_on_request=True,
        read_chat=False,
    )
    assert settings_file.load() == (expected, [])


def test_record_format_1():
    whole, house, one_seat = read_record(FIXTURES / "record-1.jsonl")
    assert (whole.rules, whole.names, whole.tokens) == (PRESETS["milestones"], ("You", "Ada"), 3)
    assert (len(whole.events), whole.events[-1]) == (17, Won(0))
    assert (house.rules.name, house.rules.hand_size, house.rules.manual_draw) == ("ours", 2, True)
    assert house.names == ("Zoë", "Ben", "Cleo")
    assert Counter(type(event).__name__ for event in house.events) == Counter(
        RoundBegan=1, Dealt=3, Played=4, Forfeited=1, Drew=1, Stuck=1, Won=1
    )
    assert (one_seat.rules, len(one_seat.events)) == (PRESETS["nuggets"], 11)


@pytest.mark.parametrize("version", [1, 2])
def test_database(version):
    install(f"games-{version}.sqlite3", database.path())
    archive = Archive()
    assert not archive.first_start()
    assert archive.stats("zoë") == Statistics(
        "Zoë",
        Tally(3, 2, 3, 12, 10),
        streak=0,
        best_streak=2,
        by_rules={"milestones": Tally(2, 1, 3), "nuggets": Tally(1, 1, 0, 12, 10)},
        by_opponents={
            "sharp": Tally(2, 1, 3),
            "person": Tally(1, 1, 2),
            "random": Tally(1, 1, 0, 12, 10),
        },
    )
    table = archive.unfinished("Zoë")
    game = table.game
    assert table.seats == (Seat("You"), Seat("Ada", "careful"), Seat("Ben", "sharp"))
    assert (game.rules, game.total, game.tokens) == (PRESETS["milestones"], 57, (2, 2, 3))
    assert game.hands[0] == ("JD", "7D", "KH")
    assert sorted(games.joined([*game.hands, game.draw_pile, game.played])) == sorted(DECK)
    assert (len(table.history), table.checkpoint.history_length) == (22, 20)
    archive.save(games.finish(table), "Zoë")
    assert archive.stats("Zoë").overall.games == 4
    archive.close()
    assert archive.notices() == []


def test_saved_games_of_format_3_with_scores_and_last_tables_of_format_1():
    install("games-2-saves-3.sqlite3", database.path())
    archive = Archive()
    assert archive.known_players() == ["", "Leo", "Mia", "Zoë"]
    assert archive.standing("Zoë") == Standing(rating=808, change=8, games=1, beaten=1)
    assert archive.scores("Zoë")[1] == Score("2027-01-02", "cricket", False, tokens=0, plays=20)
    assert archive.last_table("Zoë") == Setup(PRESETS["actions"], ("expert",), 7)
    actions, ladder = archive.saved_games("Zoë")
    assert (actions.game.rules, ladder.contest) == (PRESETS["actions"], Contest())
    (team,) = archive.saved_games("")
    assert (team.team, team.game.total, team.learners[0].right) == (2, 77, 1)
    archive.save(games.finish(ladder), "Zoë")
    assert archive.standing("Zoë").games == 2
    archive.close()
    assert archive.notices() == []


def test_a_rules_file_of_version_1_opens_whole():
    rules = load_rules(str(FIXTURES / "rules-1.toml"))
    assert (rules.name, rules.hand_size, rules.milestones) == ("Sunday rules", 4, (25, 50, 75))
    assert rules.over_cost == 3
    assert [rules.effect(Card(code)) for code in ("9H", "7H", "QH", "KS", "KH", "8H")] == [
        Effect((9,)),
        Effect((0,)),
        Effect((10, -10)),
        Effect(sets=50),
        Effect((10,)),
        Effect((8,), reverses=True),
    ]


def test_a_voice_of_format_1_opens_whole(home):
    (home / "voiceprints").mkdir(parents=True)
    shutil.copy(FIXTURES / "voice-1.json", home / "voiceprints" / "2752b88686847fa5.json")
    kept = [(each.word, each.frames, each.surprise) for each in voice_file.load("zoë")]
    assert kept == [("five", bytes(range(144)) * 4, 2.5), ("yes", bytes(288), 0)]


def test_a_seat_of_format_1_is_taken_up_again(home):
    token = "0123456789abcdef" * 2
    (home / "seats").mkdir(parents=True)
    shutil.copy(FIXTURES / "seat-1.json", home / "seats" / f"{key_of(token)}.json")
    ticket = SeatFile.for_room("lemon tiger", "zoë")
    ticket.release()
    assert ticket.saved == SavedSeat(
        token, "lemon tiger", "Zoë", "room-one", ("ws://127.0.0.1:9999",)
    )
