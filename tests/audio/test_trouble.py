from types import SimpleNamespace

from voice99.audio import trouble
from voice99.audio.trouble import STEADY_SECONDS, Trouble


def test_after_a_relapse_a_recovery_is_told_only_once_it_has_lasted(monkeypatch):
    part, told = Trouble(), []

    def at(second, problem):
        monkeypatch.setattr(trouble, "time", SimpleNamespace(monotonic=lambda: second))
        told.extend(filter(None, [part.news(problem, "back")]))

    for second in range(100):
        at(second, [None, "hung", None, "gone"][second % 4])
    assert told == ["hung", "back", "gone", "hung"]
    at(100, None)
    at(100 + STEADY_SECONDS, None)
    at(1000, "gone")
    at(1001, None)
    assert told[4:] == ["back", "gone", "back"]
