import sys
from pathlib import Path

import pytest

from voice99.audio import libraries
from voice99.audio.libraries import UnusableError
from voice99.audio.recognisers import driver

NO_DLL = "DLL load failed while importing onnxruntime_pybind11_state: module not found"


@pytest.mark.parametrize("name", ["Ann", "José 九"])
def test_any_folder_has_a_name_in_ascii(name, tmp_path):
    folder, before = tmp_path / name, Path.cwd()
    folder.mkdir()
    with libraries.ascii_path(folder) as path:
        assert path.isascii()
        assert folder.samefile(path)
    assert Path.cwd() == before


@pytest.mark.parametrize(
    ("error", "packaged", "fix"),
    [
        (NO_DLL, False, "install the latest Microsoft Visual C\\+\\+ Redistributable"),
        ("No module named 'flatbuffers'", False, "reinstall the Python package onnxruntime"),
        (NO_DLL, True, "unzip the game again"),
    ],
)
def test_the_fix_for_onnxruntime_fits_the_fault(error, packaged, fix, tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text(f"raise ImportError({error!r})")
    monkeypatch.syspath_prepend(tmp_path)
    moonshine = "voice99.audio.recognisers.moonshine"
    for module in ("onnxruntime", *(f"{moonshine}.{m}" for m in ("recogniser", "decoder", "ear"))):
        monkeypatch.delitem(sys.modules, module, raising=False)
    if packaged:
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(UnusableError, match=fix) as failure:
        driver("moonshine").load({"yes": 0})
    assert libraries.cause_of(failure.value) == f"ImportError: {error}"
