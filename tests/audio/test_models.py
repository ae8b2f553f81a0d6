import argparse
import hashlib
import io
import os
import random
import signal
import stat
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from msgspec.structs import replace

from voice99 import paths
from voice99.audio import download
from voice99.audio.download import Model, Source
from voice99.audio.models import download_folder, installed
from voice99.cli import models as command
from voice99.errors import UserError

WEIGHTS = random.Random(0).randbytes(200_000)


def archive(*extra):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in [("tiny/am/final.mdl", WEIGHTS), *extra]:
            file.writestr(name, content)
    return data.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path not in self.server.files:
            self.send_error(404)
            return
        data = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", len(data) + self.server.shortfall)
        self.end_headers()
        self.wfile.write(data)
        self.server.hang_up.wait(60)

    def log_message(self, *_):
        pass


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.shortfall, self.hang_up = {}, 0, threading.Event()
        self.hang_up.set()

    def source(self, name, data, sent=None):
        self.files[f"/{name}"] = data if sent is None else sent
        url = f"http://127.0.0.1:{self.server_port}/{name}"
        return Source(url, len(data), hashlib.sha256(data).hexdigest())

    def model(self, data, sent=None):
        return Model("tiny", "vosk", "a test", "none", (self.source("tiny.zip", data, sent),))

    def stall(self):
        self.shortfall = 1
        self.hang_up.clear()

    def handle_error(self, *_):
        pass


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    """An empty `models/`, whatever the developer keeps in the real one."""
    folder = tmp_path / "models"
    folder.mkdir()
    (folder / "manifest.toml").write_bytes((paths.bundled("models") / "manifest.toml").read_bytes())
    monkeypatch.setattr(paths, "bundled", lambda _: folder)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return folder


@pytest.fixture
def hub():
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        hub.hang_up.set()
        hub.shutdown()


def refused(model, message, home):
    with pytest.raises(UserError, match=message):
        download.install(model, lambda _: None)
    assert [path.name for path in home.parent.rglob("*")] == [home.name, "models"]


def run(*arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return command.run(parser.parse_args(arguments))


def test_the_manifest_pins_every_file():
    assert download.find(" Vosk").name == "vosk-model-small-en-us-0.15"
    assert download.find("EN_US-LJSPEECH-MEDIUM").kind == "piper"
    for source in (source for model in download.catalogue() for source in model.sources):
        assert source.url.startswith("https://")
        assert len(bytes.fromhex(source.sha256)) == 32
    with pytest.raises(UserError, match="Choose vosk or piper"):
        download.find("../x")


def test_list_download_and_remove(hub, monkeypatch, capsys):
    voice = (hub.source("amy.onnx", WEIGHTS), hub.source("amy.onnx.json", b"{}"))
    models = [hub.model(archive()), Model("amy", "piper", "a voice", "none", voice)]
    monkeypatch.setattr(download, "catalogue", lambda: models)
    run()
    assert capsys.readouterr().out.count("Not installed") == 2
    for arguments in (["vosk"], ["piper"], ["vosk", "--force"]):
        run("download", *arguments)
        progress = capsys.readouterr().err
        assert progress.endswith("100 percent\n")
        assert "\r" not in progress
    assert installed("vosk") == [download_folder() / "tiny"]
    assert installed("piper") == [download_folder() / "amy" / "amy.onnx"]
    assert (installed("vosk")[0] / "am" / "final.mdl").read_bytes() == WEIGHTS
    run("download", "vosk")
    assert "already installed" in capsys.readouterr().out
    run("list")
    assert capsys.readouterr().out.count("Installed in") == 2
    run("remove", "vosk")
    run("remove", "amy")
    assert list(download_folder().iterdir()) == []


def test_models_put_in_place_by_hand_are_found(checkout):
    for folder in ("a/am", "wrapped/b/conf", ".unfinished-1/c/am", "photos"):
        (checkout / folder).mkdir(parents=True)
    (checkout / "a" / "am" / "final.mdl").touch()
    (checkout / "amy.onnx").touch()
    assert installed("vosk") == [checkout / "a", checkout / "wrapped" / "b"]
    assert installed("piper") == [checkout / "amy.onnx"]


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda data: data[:-1], "cut short"),
        (lambda data: data * 9, "larger than it should be"),
        (lambda data: data[::-1], "wrong checksum"),
    ],
)
def test_a_bad_download_leaves_nothing(hub, home, harm, message):
    refused(hub.model(archive(), sent=harm(archive())), message, home)


def link():
    member = zipfile.ZipInfo("tiny/link")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ([("../../../escaped", "x")], "outside its folder"),
        ([("tiny\\..\\..\\escaped", "x")], "outside its folder"),
        ([("/escaped", "x")], "outside its folder"),
        ([("C:escaped", "x")], "outside its folder"),
        ([(link(), "..")], "a link"),
        ([("tiny/zeros", bytes(5_000_000))], "far more than a model needs"),
        ([(f"tiny/{number}", "") for number in range(1000)], "far more than a model needs"),
    ],
)
def test_a_bad_archive_leaves_nothing(hub, home, members, message):
    refused(hub.model(archive(*members)), message, home)


def test_what_is_not_an_archive_leaves_nothing(hub, home):
    refused(hub.model(WEIGHTS), "damaged", home)


def test_a_missing_second_file_leaves_nothing(hub, home):
    voice = (hub.source("amy.onnx", WEIGHTS), hub.source("amy.onnx.json", b"{}"))
    del hub.files["/amy.onnx.json"]
    refused(replace(hub.model(b""), sources=voice), "error 404", home)


def test_a_stalled_or_absent_server_leaves_nothing(hub, home, monkeypatch):
    monkeypatch.setattr(download, "STALL_SECONDS", 0.2)
    hub.stall()
    model = hub.model(archive())
    refused(model, "stalled", home)
    hub.shutdown()
    hub.socket.close()
    refused(model, "can't be reached", home)


def test_a_failed_download_keeps_the_installed_model(hub):
    folder = download.install(hub.model(archive()), lambda _: None)
    with pytest.raises(UserError):
        download.install(hub.model(archive(), sent=b"oops"), lambda _: None)
    assert (folder / "am" / "final.mdl").read_bytes() == WEIGHTS


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_download_leaves_nothing(hub, name):
    hub.stall()
    script = f"""
import argparse, signal
from voice99.audio import download
from voice99.audio.download import Model, Source
from voice99.cli import models
signal.signal(signal.SIGINT, signal.default_int_handler)
download.catalogue = lambda: [{hub.model(archive())!r}]
models.run(argparse.Namespace(action="download", name="vosk", force=True))
"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
        assert b"percent" in process.stderr.readline()
        process.send_signal(getattr(signal, name))
        process.communicate()
    assert installed("vosk") == []
    if name == "SIGKILL":  # what it leaves is hidden, and a later download sweeps it up
        [leftover] = download_folder().iterdir()
        os.utime(leftover, (0, 0))
        with pytest.raises(UserError):
            download.install(hub.model(b"small", sent=b"too large"), lambda _: None)
    assert list(download_folder().iterdir()) == []


def test_removing_from_a_forbidden_folder_says_so(monkeypatch):
    def forbidden(_):
        raise PermissionError(13, "Permission denied")

    model = download.find("vosk")
    with monkeypatch.context() as patch:
        patch.setattr(type(download_folder()), "exists", forbidden)  # a chmod would not stop root
        with pytest.raises(UserError, match="Permission denied"):
            download.remove(model)
