"""`voice99 simulate`, in this process and as a real program with real workers."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from collections import Counter

import psutil
import pytest

from tests.game.positions import MILESTONES
from voice99 import simulation
from voice99.cli import main
from voice99.simulation import Contest, wilson_interval

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and terminals")


@pytest.fixture
def simulate(capsys):
    def run(options, *more):
        try:
            status = main(["simulate", *options.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def events_in(record):
    return [json.loads(line) for line in record.read_text().splitlines()]


def test_seats_rotate_and_the_wins_printed_are_those_recorded(simulate, tmp_path):
    record = tmp_path / "games.jsonl"
    options = "--players Sharp,careful,random --games 30 --tokens 3 --seed 5 --record"
    status, out, err = simulate(options, record)
    events = events_in(record)
    tables = [event["players"] for event in events if event["event"] == "game"]
    winners = [event["winner"] for event in events if event["event"] == "end"]
    assert status == 0
    assert tables == 10 * [
        ["sharp", "careful", "random"],
        ["careful", "random", "sharp"],
        ["random", "sharp", "careful"],
    ]
    assert out.startswith("30 games of milestones, 3 tokens each, seed 5.\n")
    for level, wins in Counter(map(list.__getitem__, tables, winners)).items():
        assert f"\n{level}: {wins / 30:.1%} ({wins} win" in out
    plays = sum(event["event"] == "play" for event in events)
    assert re.fullmatch(rf"{plays:,} plays in [\d.]+ seconds: [\d,]+ plays a second\.\n", err)


def test_a_level_given_twice_gets_a_line_for_each_player(simulate):
    _, out, _ = simulate("--players sharp,careful,careful --games 3 --rules nuggets")
    names = [line.split(":")[0] for line in out.splitlines()[1:]]
    assert names == ["sharp", "careful (player 2)", "careful (player 3)"]


def test_a_name_that_the_output_cannot_hold_does_not_lose_the_results(tmp_path, monkeypatch):
    (tmp_path / "rules.toml").write_text('name = "Zo\\u00eb"')
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["simulate", "--games=1", f"--rules={tmp_path / 'rules.toml'}"]) == 0
    assert sys.stdout.buffer.getvalue().startswith(b"1 game of Zoe, 5 tokens each")


def test_the_seed_that_is_printed_repeats_the_run(simulate):
    _, out, _ = simulate("--games 10")
    assert simulate("--games 10 --seed", re.search(r"seed (\d+)", out)[1])[1] == out


def test_output_and_record_are_the_same_with_workers(simulate, tmp_path, monkeypatch):
    monkeypatch.setattr(simulation, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(simulation, "WORTH_WORKERS_SECONDS", 0)
    options = "--players expert,random --games 12 --tokens 3 --seed 1 --cores"
    before = os.times()
    outputs = [simulate(options, cores, "--record", tmp_path / cores)[1] for cores in "13"]
    assert outputs[0] == outputs[1]
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()
    assert os.name != "posix" or os.times().children_user > before.children_user


def test_a_short_run_starts_no_workers(monkeypatch):
    monkeypatch.setattr(simulation.time, "perf_counter", iter(n / 50 for n in range(99)).__next__)
    monkeypatch.delattr(simulation, "in_workers")
    match = Contest(MILESTONES, ("random", "random"), 3, seed=1)
    assert len(list(simulation.results(match, 40, cores=8))) == 40


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--players sharp", "2 to 6"),
        ("--players " + "sharp," * 7, "2 to 6"),
        ("--players sharp,carefull", "Did you mean careful?"),
        ("--players sharp,zzz", "random, careful, sharp, expert"),
        ("--games 0", "--games"),
        ("--games many", "--games"),
        ("--tokens 0", "--tokens"),
        ("--cores 0", "--cores"),
        ("--seed x", "--seed"),
        ("--rules nugets", "Did you mean nuggets?"),
    ],
)
def test_a_bad_option_gets_one_line_and_leaves_no_record(simulate, tmp_path, options, words):
    status, out, err = simulate(options, "--record", tmp_path / "games.jsonl")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert not (tmp_path / "games.jsonl").exists()


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (50, 100, (0.4038, 0.5962))],
)
def test_wilson_intervals(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def long_run(tmp_path):
    """A run that has got going in two workers, with a terminal for its messages."""
    record, (terminal, messages) = tmp_path / "games.jsonl", os.openpty()
    command = [sys.executable, "-m", "voice99", "simulate", "--games=9999999", "--cores=2"]
    with subprocess.Popen(
        [*command, f"--record={record}"],
        stdout=subprocess.PIPE,
        stderr=messages,
        text=True,
        start_new_session=True,
    ) as program:
        try:
            assert re.match(rb"\r[\d,]+ of 9,999,999 games", os.read(terminal, 100))
            children = psutil.Process(program.pid).children
            eventually(lambda: sum("spawn_main" in str(c.cmdline()) for c in children()) == 2)
            started = children()
            os.set_blocking(terminal, False)
            yield program, started, record, lambda: os.read(terminal, 9999).decode()
            eventually(lambda: not any(map(alive, started)))
        finally:
            program.kill()
            os.close(terminal)
            os.close(messages)


@posix_only
def test_ctrl_c_reports_the_games_so_far_and_leaves_no_process(long_run):
    program, _, record, messages = long_run
    os.killpg(program.pid, signal.SIGINT)
    assert "sharp: " in program.communicate(timeout=60)[0]
    said = messages()
    assert (program.returncode, "Stopped after" in said, "Traceback" in said) == (130, True, False)
    assert events_in(record)[-1]["event"] == "end"


@posix_only
def test_workers_end_when_the_program_is_killed(long_run):
    program, children, *_ = long_run
    program.kill()
    assert eventually(lambda: not any(map(alive, children)))


@posix_only
def test_a_killed_worker_gets_a_sentence_and_not_a_hang(long_run):
    program, children, _, messages = long_run
    next(child for child in children if "spawn_main" in str(child.cmdline())).kill()
    assert program.wait() == 2
    assert "A worker process stopped" in messages()
