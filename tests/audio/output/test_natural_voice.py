"""The speaker fetches the natural voice from a server of the test's own, and speaks in it."""

import io
import os
import textwrap
import zipfile

import pytest
from msgspec.structs import replace

from tests.audio.output.listening import strongest_pitch
from tests.audio.output.test_piper import RUNTIME, STAND_IN, TONE
from tests.audio.test_models import WEIGHTS, hub  # noqa: F401
from tests.support.sound_card import wait_until
from voice99 import paths
from voice99.audio import download
from voice99.audio.models import download_folder
from voice99.audio.reports import VoiceDownload
from voice99.errors import UserError

WHEEL = "piper_tts-1.0-py3-none-any.whl"


@pytest.fixture
def server(hub, monkeypatch):  # noqa: F811
    """It has a voice, and Piper's library for the real pip to fetch, as Python lacks it."""
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("piper/__init__.py", textwrap.dedent(STAND_IN))
        about = "piper_tts-1.0.dist-info"
        archive.writestr(
            f"{about}/METADATA", "Metadata-Version: 2.1\nName: piper-tts\nVersion: 1.0"
        )
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr(f"{about}/RECORD", "")
    library = download.Library(hub.source(WHEEL, wheel.getvalue()).url, len(WEIGHTS))
    sources = (
        hub.source("en_US-tone-medium.onnx", WEIGHTS * 10),
        hub.source("en_US-tone-medium.onnx.json", b'{"sample_rate": 22050}'),
    )
    model = replace(download.find("piper"), sources=sources, library=library)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")  # so that pip asks no other server
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "catalogue", lambda: [model])
    monkeypatch.setattr(download, "find_spec", lambda name: name != "piper")
    return hub


def news(rig):
    return [report for report in rig.reports if isinstance(report, VoiceDownload)]


def test_the_voice_comes_with_its_library_and_speaks_with_no_restart(server, plant, card, start):
    plant("onnxruntime", RUNTIME)
    rig = start()
    assert rig.speaker.natural_voice_megabytes() == 2
    rig.speaker.fetch_natural_voice()
    wait_until(lambda: VoiceDownload(100) in news(rig))
    assert [report.percent for report in news(rig)] == [25, 50, 75, 100]
    assert "Piper tone" in rig.speaker.voices()
    rig.configure(voice="Piper tone")
    assert strongest_pitch(rig.hear(card.record(), "Hello.")) == pytest.approx(TONE, rel=0.03)


def test_a_damaged_library_leaves_no_voice_behind(server, start):
    server.files[f"/{WHEEL}"] = server.files[f"/{WHEEL}"][::-1]
    rig = start()
    rig.speaker.fetch_natural_voice()
    wait_until(lambda: any("pip install" in report.problem for report in news(rig)))
    assert list(download_folder().iterdir()) == []


def test_quitting_half_way_leaves_nothing(server, start, monkeypatch):
    rig, chunks = start(), download._chunks

    def until_the_player_quits(url):
        for chunk in chunks(url):
            yield chunk
            wait_until(lambda: not news(rig) or rig.speaker._is_closed)

    monkeypatch.setattr(download, "_chunks", until_the_player_quits)
    rig.speaker.fetch_natural_voice()
    wait_until(lambda: news(rig))
    rig.speaker.close()
    wait_until(lambda: not list(download_folder().iterdir()))
    assert max(report.percent for report in news(rig)) == 25


def test_a_library_that_python_has_is_not_fetched(server, monkeypatch):
    monkeypatch.setattr(download, "find_spec", lambda name: True)
    model = download.usable("piper")
    assert model.needed == list(model.sources)


def test_a_voice_that_could_not_speak_here_is_not_fetched(monkeypatch):
    monkeypatch.setattr(download, "find_spec", lambda name: None)
    with pytest.raises(UserError, match="pip install onnxruntime"):
        download.usable("piper")
    monkeypatch.setattr(paths, "is_packaged", lambda: True)
    with pytest.raises(UserError, match="install the game with Python"):
        download.usable("piper")
