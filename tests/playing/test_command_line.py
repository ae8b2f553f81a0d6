"""The command line that scripts rely on."""

import json
import subprocess
import sys

import pytest

from tests.playing.program import QUIET, VOICE99, Running, events_in, own_plays, run

POSITION = ["--hand", "5H AS TD", "--total", "28", "--seed", "1"]
EVERY_CARD = [*"23456789jqk", "a 1", "10-"]


def test_a_position_is_played_from_a_pipe_and_recorded(tmp_path):
    record = tmp_path / "game.jsonl"
    result = run(
        *QUIET, *POSITION, "--opponents", "Careful, sharp", "--record", record, lines=["5"]
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "Five makes 33! Ada and Ben lose a token." in result.stdout
    assert "\x1b" not in result.stdout
    game, deal, play, *_, end = events_in(record)
    assert game.pop("id")
    assert game == {
        "event": "game",
        "format": 1,
        "rules": "milestones",
        "players": ["You", "Ada", "Ben"],
        "tokens": 5,
    }
    assert (deal["hands"][0], deal["total"], deal["first"]) == (["5H", "AS", "TD"], 28, 0)
    assert (play["card"], play["total"], play["tokens"]) == ("5H", 33, [5, 4, 4])
    assert end == {"event": "end", "winner": None}


def test_a_whole_game_from_a_pipe_is_the_same_for_a_seed_and_can_be_replayed(tmp_path):
    lines = [line for card in EVERY_CARD for line in (card, "yes")] * 40
    records = [tmp_path / "one.jsonl", tmp_path / "two.jsonl"]
    for record in records:
        played = run(*QUIET, "--seed", 7, "--tokens", 3, "--record", record, lines=lines)
    one, two = ([event | {"id": None} for event in events_in(each)] for each in records)
    assert one == two
    assert events_in(records[0])[-1]["winner"] is not None
    story = run("replay", records[0], "--silent").stdout.splitlines()[1:]
    assert story[-1].endswith(("wins!", "win!"))
    assert [line for line in played.stdout.splitlines() if line in story] == story
    assert "of 2 games." in run(*QUIET, lines=["stats"]).stdout


def test_start_is_enough_and_the_tutorial_is_offered_once():
    assert '"tutorial"' in run(*QUIET).stdout
    second = run(*QUIET, lines=["start"]).stdout
    assert '"tutorial"' not in second
    assert "Your turn at 0" in second


def test_an_undone_play_leaves_the_record(tmp_path):
    record = tmp_path / "game.jsonl"
    run(*QUIET, *POSITION, "--record", record, lines=["5", "oops", "a1"])
    assert [play["card"] for play in own_plays(record)] == ["AS"]


def test_a_killed_game_is_offered_and_resumes_at_the_same_position(tmp_path):
    with Running(*QUIET, *POSITION) as game:
        game.ask("5", "Your turn.")
        status = game.ask("status", "The total")
    assert "You have a saved game" in run(*QUIET).stdout
    record = tmp_path / "game.jsonl"
    resumed = run("resume", *QUIET, "--record", record, lines=["status"]).stdout
    assert "Last time: Five makes 33!" in resumed
    assert resumed.endswith(f"{status}\n")
    assert [play["card"] for play in own_plays(record)] == ["5H"]


def test_with_nothing_to_resume_it_says_so():
    result = run("resume", *QUIET)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no saved game" in result.stderr


def test_resume_names_a_damaged_file_that_it_has_kept_aside(home):
    home.mkdir()
    (home / "games.sqlite3").write_text("not a database at all, just some words")
    result = run("resume", *QUIET)
    (kept,) = home.glob("games-kept-*")
    assert kept.name in result.stderr


def test_settings_are_remembered():
    run(*QUIET, lines=["faster", "brief"])
    assert "The rate is 215" in run(*QUIET, lines=["settings"]).stdout


def test_damaged_settings_are_named_and_left_alone(home):
    home.mkdir()
    settings = home / "settings.toml"
    settings.write_text("rate = [[[\n")
    result = run(*QUIET, *POSITION, lines=["faster", "5"])
    assert (result.returncode, result.stderr) == (0, "")
    assert "settings.toml" in result.stdout.splitlines()[0]
    assert "Five makes 33!" in result.stdout
    assert settings.read_text() == "rate = [[[\n"


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["--rules", "nugets"], "nuggets"),
        (["--opponents", "genius"], "careful"),
        (["--opponents", ""], "1 to 5"),
        (["--opponents", "sharp," * 6], "1 to 5"),
        (["--tokens", "4"], "3, 5, 7 or 9"),
        (["--seed", "abc"], "--seed"),
        (["--hand", "5H 5H AS"], "5H more often"),
        (["--hand", "5H XX AS"], '"XX"'),
        (["--hand", "5H"], "3 cards"),
        (["--total", "99"], "0 to 98"),
        (["--total", "-1"], "0 to 98"),
        (["--rules", "nuggets", "--total", "100"], "-999 to 99"),
        (["--name", "\x1b"], "--name"),
        (["--oponents", "sharp"], "Did you mean --opponents?"),
        (["simulat"], "Did you mean simulate?"),
    ],
)
def test_a_wrong_option_is_one_clear_line_and_touches_nothing(arguments, names, tmp_path, home):
    record = tmp_path / "game.jsonl"
    result = run(*arguments, *QUIET, "--record", record)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert names in result.stderr
    assert not record.exists()
    assert not home.exists()


def test_a_file_that_is_no_record_is_not_overwritten(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes")
    result = run(*QUIET, "--seed", 1, "--record", notes)
    assert (result.returncode, notes.read_text()) == (2, "my notes")


def test_a_reader_that_stops_reading_causes_no_traceback():
    game = subprocess.Popen(
        [*VOICE99, *QUIET, "--seed", "1"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    game.stdout.close()
    game.stdout = None
    _, errors = game.communicate(b"status\n" * 50, timeout=60)
    assert (game.returncode, errors) == (0, b"")


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["serve", "--help"],
        ["simulate", "--players", "sharp,random", "--games", "2"],
        QUIET,
    ],
)
def test_no_audio_library_is_loaded_where_none_is_needed(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "voice99", *arguments]
    result = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "argparse" in loaded
    assert not loaded & {"numpy", "sounddevice", "pyttsx3", "vosk", "onnxruntime", "prompt_toolkit"}


def test_each_name_has_its_own_saved_game():
    run(*QUIET, *POSITION, lines=["5", "my name is Ann"])
    assert "Welcome back" not in run(*QUIET, lines=["my name is Bob", "continue"]).stdout
    assert "Welcome back" in run(*QUIET, lines=["my name is Ann", "continue"]).stdout
    assert "Welcome back" in run(*QUIET, "resume").stdout


@pytest.mark.parametrize("by_option", [True, False])
def test_another_name_leaves_the_game_with_its_player(by_option):
    naming = ["--name", "Ann"] if by_option else []
    run(*QUIET, "--name", "Bob", "--rules", "classic", lines=["play for me"])
    run(*QUIET, lines=["my name is Ann"])
    told = run(*QUIET, *POSITION, *naming, lines=["5", "my name is Bob"]).stdout
    assert "saved for Ann" in told
    assert "You have a saved game of classic" in told
    for name, rules in (("Ann", "milestones"), ("Bob", "classic")):
        (game,) = run("resume", "--list", *QUIET, "--name", name).stdout.splitlines()
        assert rules in game
    assert run(*QUIET, lines=["stats"]).stdout.count("Ann, you" if by_option else "Bob, you") == 1


@pytest.mark.parametrize(
    "lines",
    [
        ["tutorial", "my name is Bob", "skip", "continue"],
        ["saved games", "my name is Bob", "continue"],
        ["saved games", "delete", "my name is Bob", "yes"],
    ],
)
def test_the_next_player_can_neither_take_nor_delete_a_saved_game(lines):
    run(*QUIET, *POSITION, "--name", "Ann", lines=["5"])
    run(*QUIET, "--name", "Bob", "--rules", "classic", lines=["play for me"])
    run(*QUIET, "--name", "Ann", lines=lines)
    for name, rules in (("Ann", "milestones"), ("Bob", "classic")):
        (game,) = run("resume", "--list", *QUIET, "--name", name).stdout.splitlines()
        assert rules in game


@pytest.mark.parametrize(
    ("rules", "option", "told"),
    [
        ("limit = 200", ["--total", "130"], "Your turn at 130"),
        ("limit = 50", ["--total", "80"], "from 0 to 50"),
        ("limit = 50\nreaching_loses = true", ["--total", "50"], "from 0 to 49"),
        ("turn_up = true", ["--total", "7"], "each. Your turn at 7"),
        ("tokens = 4", ["--tokens", "4"], "4 tokens each"),
        ("hand_size = 2", ["--hand", "5H 2C 3D"], "2 cards"),
    ],
)
def test_an_option_is_held_to_the_rules_in_use(rules, option, told, tmp_path):
    (file := tmp_path / "house.toml").write_text(f'preset = "classic"\n{rules}\n')
    result = run(*QUIET, "--rules", file, "--seed", "1", *option)
    assert told in " ".join((result.stdout + result.stderr).split())


def test_nuggets_can_start_far_below_zero():
    assert "at minus 150" in run(*QUIET, "--rules", "nuggets", "--total", "-150").stdout


def test_piped_help_offers_no_keys():
    told = run(*QUIET, lines=["all commands", "keyboard help", "settings"]).stdout
    assert "saved games" in told
    assert [word for word in ("Down", "Escape", "F5", "check microphone") if word in told] == []


@pytest.mark.parametrize(("lines", "penalty"), [(["3", "draw"], False), (["3"], True)])
def test_a_script_can_draw_after_its_last_card_or_pay_for_it(lines, penalty, tmp_path):
    rules = tmp_path / "short.toml"
    rules.write_text("manual_draw = true\nhand_size = 1\n")
    result = run(*QUIET, "--rules", rules, "--hand", "3H", "--seed", 1, lines=lines)
    assert ("stuck, with no cards. You lose 3 tokens" in result.stdout) == penalty


def test_hear_names_a_file_with_no_header(tmp_path):
    (tmp_path / "five.raw").write_bytes(bytes(100))
    result = run("hear", tmp_path / "five.raw")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_older_saved_games_are_reached_and_deleted_from_the_menu():
    for rules in ("classic", "milestones"):
        run(*QUIET, "--rules", rules, "--hand", "5H 3C 9D", "--seed", 1, lines=["five"])
    told = run(*QUIET, lines=["saved games", "delete", "yes", "continue"]).stdout
    assert "Game 1 of 2: milestones" in told
    assert "Game 1 of 1: classic" in told
    assert "Welcome back" in told


def test_a_shared_game_is_saved_recorded_and_counted_for_each_person(tmp_path):
    record, turn = tmp_path / "game.jsonl", ["ready", "play for me"]
    options = [*QUIET, "--record", record]
    run(*options, "--players", "Ann, Bob", "--tokens", 3, "--seed", 1, lines=turn)
    assert "Bob, your turn" in run("resume", *options, lines=turn * 60).stdout
    (game,) = (event for event in events_in(record) if event["event"] == "game")
    assert game["players"] == ["Ann", "Bob"]
    stats = [json.loads(run("stats", "--json", "--name", name).stdout) for name in game["players"]]
    assert sorted((each["games"], each["wins"]) for each in stats) == [(1, 0), (1, 1)]


def test_a_game_that_skips_the_menu_says_whose_it_is_once_several_are_known():
    run(*QUIET, lines=["my name is Ann"])
    assert "Playing as" not in run(*QUIET, *POSITION).stdout
    run(*QUIET, lines=["my name is Bob"])
    for options in (POSITION, ["resume"]):
        assert run(*options, *QUIET).stdout.startswith("Playing as Bob.")
    assert "Playing as" not in run(*QUIET, *POSITION, "--name", "Ann").stdout
