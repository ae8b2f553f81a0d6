import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real settings and saves. As at a first start, the folder is not there."""
    folder = tmp_path_factory.mktemp("user") / "voice99"
    monkeypatch.setenv("VOICE99_HOME", str(folder))
    return folder
