"""Linux's system packages: installed as root, and otherwise only after asking."""

import ctypes.util
import os
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from launcher.shell import Shell, ask, say

_INSTALL = {
    "apt-get": "env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends"
    " --no-remove -o DPkg::Lock::Timeout=60",
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
    "zypper": "zypper --non-interactive install",
}


class Need(NamedTuple):
    present: Callable[[], bool]
    packages: tuple[str, str, str, str]  # for each manager, in order; empty where it has none


def _program(*names: str) -> Callable[[], bool]:
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])
    return lambda: any(shutil.which(name, path=path) for name in names)


def _library(name: str) -> Callable[[], bool]:
    return lambda: ctypes.util.find_library(name) is not None


def _file(pattern: str) -> Callable[[], bool]:
    return lambda: any(any(Path("/usr").glob(f"{lib}/{pattern}")) for lib in ("lib*", "lib/*"))


VENV = (Need(lambda: False, (f"python3.{sys.version_info.minor}-venv", "", "", "")),)
PLAY = (
    Need(_library("portaudio"), ("libportaudio2", "portaudio", "portaudio", "libportaudio2")),
    Need(_program("espeak-ng"), ("espeak-ng",) * 4),
    Need(
        _file("alsa-lib/libasound_module_pcm_pulse.so"),
        ("libasound2-plugins", "alsa-plugins-pulseaudio", "alsa-plugins", "alsa-plugins-pulse"),
    ),
)
TEST = (
    *PLAY,
    Need(_program("pulseaudio"), ("pulseaudio",) * 4),
    Need(
        _program("pactl"), ("pulseaudio-utils", "pulseaudio-utils", "libpulse", "pulseaudio-utils")
    ),
    Need(_program("flite"), ("flite",) * 4),
    Need(_program("speech-dispatcher"), ("speech-dispatcher",) * 4),
    Need(
        _file("speech-dispatcher*/**/sd_espeak-ng"),
        ("speech-dispatcher-espeak-ng", "speech-dispatcher-espeak-ng", "", ""),
    ),
    Need(_program("valkey-server", "redis-server"), ("redis-server", "valkey", "valkey", "valkey")),
    Need(_program("ip"), ("iproute2", "iproute", "iproute2", "iproute2")),
    Need(_program("openssl"), ("openssl",) * 4),
    Need(_program("ps"), ("procps", "procps-ng", "procps-ng", "procps")),
    Need(_program("git"), ("git",) * 4),
)


def provide(needs: Sequence[Need], shell: Shell) -> bool:
    """Install what is missing. False if that needed a permission that could not be asked for."""
    if sys.platform != "linux":
        return True
    missing = [need for need in needs if not need.present()]
    manager = next((name for name in _INSTALL if shutil.which(name)), None)
    column = list(_INSTALL).index(manager) if manager else 0
    packages = [need.packages[column] for need in missing if need.packages[column]]
    listed = " ".join(packages)
    if not packages:
        return True
    if manager is None:
        say(f"Some system packages are missing. Install what Debian calls {listed}.")
        return True
    by_hand = f"To install them, run as root: {manager} {_verb(manager)} {listed}"
    prefix = []
    if os.geteuid() != 0:
        if not (sys.stdin and sys.stdin.isatty() and shutil.which("sudo")):
            say(f"Some system packages are missing. {by_hand}")
            return False
        if not ask(f"These system packages are missing: {listed}. Install them with sudo?"):
            say(f"Going on without them. {by_hand}")
            return True
        prefix = ["sudo"]
        if not shell.succeeds([*prefix, "true"]):  # so that a wrong password is asked for once
            say(f"That was not allowed. {by_hand}")
            return False
    say(f"Installing system packages: {listed}.")
    if not _install(manager, packages, prefix, shell):
        say(f"Not all of them could be installed: see {shell.log}. {by_hand}")
    return True


def _verb(manager: str) -> str:
    return "-S" if manager == "pacman" else "install"


def _install(manager: str, packages: list[str], prefix: list[str], shell: Shell) -> bool:
    if manager == "apt-get":
        shell.succeeds([*prefix, "apt-get", "update"])
    command = [*prefix, *_INSTALL[manager].split()]
    if shell.succeeds([*command, *packages]):
        return True
    # One package that this distribution lacks must not keep the others out.
    failed = [package for package in packages if not shell.succeeds([*command, package])]
    return not failed
