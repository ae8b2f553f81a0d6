"""The doctor's own lines and verdict. The audio parts have their own tests."""

import pytest

from voice99.audio.input import checks as input_checks
from voice99.audio.output import checks as output_checks
from voice99.audio.reports import Finding
from voice99.cli import main
from voice99.store import database, settings_file


@pytest.fixture
def doctor(monkeypatch, capsys):
    def doctor(*findings):
        monkeypatch.setattr(output_checks, "findings", lambda *_: findings)
        monkeypatch.setattr(input_checks, "findings", lambda *_: [])
        return main(["doctor"]), capsys.readouterr().out.splitlines()

    return doctor


def test_only_a_needed_part_fails_the_check(doctor):
    piper = Finding("Piper voice", False, "Download it.", optional=True)
    status, lines = doctor(piper)
    assert (status, lines[-2:]) == (0, ["Piper voice: optional. Download it.", "Ready to play."])
    status, lines = doctor(piper, Finding("Speaker", False, "Plug one in."))
    assert (status, lines[-2:]) == (1, ["Speaker: PROBLEM. Plug one in.", "To put right: Speaker."])


def test_damaged_files_are_named_and_left_alone(doctor, home):
    home.mkdir()
    damaged = dict.fromkeys([settings_file.path(), database.path()], b"[damaged" * 20)
    for path, data in damaged.items():
        path.write_bytes(data)
    status, lines = doctor()
    assert (status, lines[-1]) == (1, "To put right: Settings, Data folder.")
    assert {path: path.read_bytes() for path in home.iterdir()} == damaged


def test_an_unwritable_data_folder_has_a_way_out(doctor, home):
    home.write_text("in the way")
    status, lines = doctor()
    assert status == 1
    assert "set VOICE99_HOME" in lines[2]
