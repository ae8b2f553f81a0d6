import pytest

from voice99.audio import child_process


@pytest.fixture(autouse=True)
def _prompt_restarts(monkeypatch):
    """The game's pauses grow to eight seconds, which these tests would only sit through."""
    monkeypatch.setattr(child_process, "_PAUSES", (0.0, 0.1, 0.25, 0.5))
