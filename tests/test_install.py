"""The game as pip installs it, away from the checkout, with this environment's dependencies."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
import soundfile
from packaging.requirements import Requirement

from tests.support import sound_card

ROOT = Path(__file__).parents[1]
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--quiet")

SHIPPED = [
    "README.md",
    "ear.LICENSE",
    "ear.onnx.gz",
    "lexicon.txt",
    "manifest.toml",
    "reader.msgpack",
]

needs_sound = pytest.mark.skipif(not sound_card.available(), reason="needs PulseAudio")


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project, where someone has put a model in `models/`."""
    folder = tmp_path / "checkout"
    for name in ("voice99", "sounds"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "models" / "vosk-model" / "am").mkdir(parents=True)
    (folder / "models" / "vosk-model" / "am" / "final.mdl").write_text("weights")
    (folder / "models" / "voice.onnx").write_text("weights")
    for name in ("pyproject.toml", "README.md", ".gitignore", *(f"models/{n}" for n in SHIPPED)):
        shutil.copy(ROOT / name, folder / name)
    return folder


def install(source, checkout):
    """The new environment's `voice99`, once the checkout that it came from has gone."""
    folder = checkout.with_name("environment")
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = (folder / "bin" / "python", "-m", "pip")
    call(*pip, "install", "--ignore-installed", "--no-compile", *OFFLINE, source)
    shutil.rmtree(checkout)
    return folder / "bin" / "voice99"


@needs_sound
def test_a_wheel_holds_only_the_games_own_model_and_speaks_and_listens(checkout, tmp_path):
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", tmp_path, checkout)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        models = [name for name in archive.namelist() if "_data/models" in name]
    assert sorted(models) == [f"voice99/_data/models/{name}" for name in SHIPPED]
    assert wheel.stat().st_size < 13_000_000

    voice99 = install(wheel, checkout)
    with sound_card.SoundCard() as card, card.record() as speaker:
        report = call(voice99, "doctor", cwd="/", env=card.env)
        speaker.wait_for_sound(0.0)
    for part in ("Speaker", "Sounds", "Voice", "Moonshine", "Microphone"):
        assert f"\n{part}: OK." in report


@needs_sound
def test_an_install_from_git_finds_its_data(checkout, tmp_path):
    git = ("git", "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], ["-c", "commit.gpgsign=false", "commit", "-m", "All"]):
        call(*git, *command)
    voice99 = install(f"git+{checkout.as_uri()}", checkout)

    [sounds] = voice99.parents[1].glob("lib/*/site-packages/voice99/_data/sounds")
    assert {path.name for path in (ROOT / "sounds").iterdir() if path.suffix == ".wav"} == {
        path.name for path in sounds.glob("*.wav")
    }
    assert call(voice99, "models", cwd="/").count("Not installed") == 2
    soundfile.write(tmp_path / "said.wav", sound_card.synthesize("play five", "flite:rms"), 16_000)
    assert call(voice99, "hear", "said.wav", cwd=tmp_path) == "said.wav\tact\tplay 5\n"


@pytest.mark.parametrize(
    ("system", "machine", "version", "moonshine", "vosk"),
    [
        ("win32", "AMD64", "10.0.22631", True, "==0.3.45"),
        ("win32", "ARM64", "10.0.26100", True, "==0.3.45"),  # x64 Python on an Arm PC
        ("darwin", "arm64", "Darwin Kernel Version 23.6.0: Mon Jul 29", False, "==0.3.44"),
        ("darwin", "arm64", "Darwin Kernel Version 24.1.0: Thu Oct 10", True, "==0.3.44"),
        ("darwin", "x86_64", "Darwin Kernel Version 24.1.0: Thu Oct 10", False, "==0.3.44"),
        ("linux", "aarch64", "#1 SMP PREEMPT", True, "==0.3.45"),
        ("linux", "armv7l", "#1 SMP PREEMPT", False, "==0.3.45"),
    ],
)
def test_each_platform_asks_only_for_builds_that_exist(system, machine, version, moonshine, vosk):
    platform = {"sys_platform": system, "platform_machine": machine, "platform_version": version}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = {
        requirement.name: str(requirement.specifier)
        for requirement in map(Requirement, project["dependencies"])
        if requirement.marker is None or requirement.marker.evaluate(platform)
    }
    assert ("moonshine-voice" in wanted, "onnxruntime" in wanted) == (moonshine, moonshine)
    assert wanted["vosk"] == vosk
    assert ("prismatoid" in wanted) == (system == "win32")
