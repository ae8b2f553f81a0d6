"""The doctor's own lines and verdict. The audio parts have their own tests."""

import sysconfig
from importlib import metadata

import pytest

from voice99.cli import doctor as command
from voice99.cli import main
from voice99.cli.doctor import Finding
from voice99.store import database, settings_file


@pytest.fixture
def doctor(monkeypatch, capsys):
    def doctor(*findings):
        monkeypatch.setattr(command, "output_findings", lambda *_: findings)
        monkeypatch.setattr(command, "input_findings", lambda *_: [])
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


def test_it_prints_what_a_bug_report_needs_but_not_the_players_name(doctor, home):
    home.mkdir()
    settings_file.path().write_text('name = "Zebedee"\nrate = 300\n')
    voice = Finding("Voice", False, "Add one.", cause="COMError: not implemented")
    report = "\n".join(doctor(voice)[1])
    assert "Changed: rate 300.\n" in report
    assert "Zebedee" not in report
    assert f"built for {sysconfig.get_platform()}." in report
    assert f"numpy {metadata.version('numpy')}," in report
    assert "pytest " not in report
    assert "Voice: PROBLEM. Add one. (COMError: not implemented)" in report


def test_a_python_for_arm_is_named(doctor, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    status, lines = doctor()
    assert (status, lines[-1]) == (1, "To put right: Installation.")
