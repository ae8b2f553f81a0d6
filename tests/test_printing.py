"""The commands that print and are done, on outputs that can't take everything."""

import io
import sys

import pytest

from voice99.cli import main


def test_a_path_that_the_output_cannot_hold_is_still_listed(home, monkeypatch):
    (home / "models" / "Zoë" / "am").mkdir(parents=True)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["models"]) == 0
    assert b"Zoe" in sys.stdout.buffer.getvalue()


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("command", ["models", "stats", "simulate --games 1"])
def test_a_closed_output_is_no_error(command, stream, monkeypatch):
    monkeypatch.setattr(sys, stream, None)
    assert main(command.split()) == 0
