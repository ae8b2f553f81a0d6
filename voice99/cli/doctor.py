"""Try each part of the game, and say how to fix any that fails.

Its lines are also all that a bug report needs.
"""

import argparse
import locale
import os
import platform
import re
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from msgspec.structs import asdict

from voice99 import __version__, paths
from voice99.audio import checks
from voice99.audio.recognisers import Driver, drivers
from voice99.audio.reports import Finding
from voice99.cli.launch import add_recogniser_arguments
from voice99.console import streams
from voice99.language import network
from voice99.player.settings import Settings
from voice99.store import database, settings_file
from voice99.store.text_file import reason


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_recogniser_arguments(parser)


def run(args: argparse.Namespace) -> int:
    output = streams.Output()
    output.line(f"voice99 {__version__}, Python {platform.python_version()}, {platform.platform()}")
    failed = []
    for finding in _findings(drivers(args.recogniser, args.model)):
        # The verdict comes early, so that a listener can skip the rest of the line.
        verdict = "OK" if finding.works else "optional" if finding.optional else "PROBLEM"
        cause = f" ({finding.cause})" if finding.cause and not finding.works else ""
        output.line(f"{finding.part}: {verdict}. {finding.detail}{cause}")
        if not finding.works and not finding.optional:
            failed.append(finding.part)
    output.line(f"To put right: {', '.join(failed)}." if failed else "Ready to play.")
    return 1 if failed else 0


def _findings(chosen: list[Driver]) -> Iterator[Finding]:
    settings, problems = settings_file.load()
    place = f"They are kept in {settings_file.path()}.{_changes_in(settings)}"
    yield Finding("Settings", not problems, " ".join(problems) or place)
    yield _data_folder()
    yield _terminal()
    yield _installation()
    yield _libraries()
    yield _reader()
    yield from checks.output_findings(settings)
    yield from checks.input_findings(settings, chosen)


def _changes_in(settings: Settings) -> str:
    """The changed settings, without the player's name, as these lines may be posted in public."""
    usual = asdict(Settings(name=settings.name))
    changes = [f"{k} {v}" for k, v in asdict(settings).items() if v != usual[k]]
    return f" Changed: {', '.join(changes)}." if changes else ""


def _data_folder() -> Finding:
    folder = paths.data_dir()
    elsewhere = "Put that right, or set VOICE99_HOME to another folder."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"Is there room?")
        database.examine()
    except OSError as error:
        problem = f"{folder} can't be written: {reason(error)}. {elsewhere}"
    except database.UnavailableError as error:
        problem = f"{database.path()} can't be used: {error}. {elsewhere}"
    except database.UnreadableError as error:
        problem = f"{database.path()} is {error}. Move it aside, and the game will start another."
    else:
        return Finding("Data folder", True, f"Games and statistics are kept in {folder}.")
    return Finding("Data folder", False, problem)


def _terminal() -> Finding:
    if streams.has_keyboard() and streams.has_screen():
        detail = "It can show the table. For a screen reader, use --plain."
    else:
        detail = "It can't show the table, so the game prints plain lines."
    kind = os.environ.get("TERM_PROGRAM") or os.environ.get("TERM") or "of no stated kind"
    kind = "Windows Terminal" if "WT_SESSION" in os.environ else kind
    columns, rows = shutil.get_terminal_size()
    encoding = getattr(sys.stdout, "encoding", None)
    return Finding("Terminal", True, f"{detail} It is {kind}, {columns} by {rows}, in {encoding}.")


def _installation() -> Finding:
    build = sysconfig.get_platform()
    how = "It brings its own Python" if paths.is_packaged() else f"Python is {sys.executable}"
    detail = (
        f"The game is in {Path(paths.__file__).parents[1]}. {how}, built for {build}. "
        f"The machine is {platform.machine()}, and its text is in {locale.getencoding()}."
    )
    if build in ("win32", "win-arm64"):
        fix = "Sound and screen readers need the x64 build of Python, even on an Arm PC."
        return Finding("Installation", False, f"{fix} {detail}")
    return Finding("Installation", True, detail)


def _reader() -> Finding:
    if network.trained():
        return Finding("Own words", True, "Requests are understood in your own words.")
    fault = f"models/{network.WEIGHTS} is missing or damaged, so only listed commands work."
    return Finding("Own words", False, f"{fault} Install the game again.")


def _libraries() -> Finding:
    versions = {}
    with suppress(metadata.PackageNotFoundError):  # a checkout that pip has not installed
        for requirement in metadata.requires("voice99") or ():
            name = re.split(r"[^\w-]", requirement)[0]
            if not re.search(r"extra == .(dev|package|train)", requirement):
                with suppress(metadata.PackageNotFoundError):
                    versions[name] = metadata.version(name)
    listed = ", ".join(f"{name} {version}" for name, version in versions.items())
    return Finding("Libraries", True, f"{listed or 'Their versions are not known'}.")
