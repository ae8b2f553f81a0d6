import signal

import pytest

# A shell's background job ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real settings and saves. As at a first start, the folder is not there."""
    folder = tmp_path_factory.mktemp("user") / "voice99"
    monkeypatch.setenv("VOICE99_HOME", str(folder))
    return folder
