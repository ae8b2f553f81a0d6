"""List, download and remove speech models."""

import argparse
import importlib.util
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from voice99 import paths
from voice99.audio import download
from voice99.audio.models import PIPER_NEEDS_PYTHON, download_folder, installed
from voice99.cli import show
from voice99.errors import UserError

_PROGRESS_SECONDS = 3.0  # at least this long between lines
_NEXT_STEP = {
    "vosk": "The game will listen with it from now on.",
    "piper": 'To hear it, say "next voice" in the game until it comes up.',
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        type=str.lower,
        choices=("list", "download", "remove"),
        default="list",
        help="what to do (default: list)",
    )
    parser.add_argument("name", nargs="?", help="vosk, piper, or a model's full name")
    parser.add_argument("--force", action="store_true", help="download an installed model afresh")


def run(args: argparse.Namespace) -> int:
    if args.action == "list":
        _list()
    elif args.action == "download":
        _download(args.name or "vosk", afresh=args.force)
    elif args.name:
        model = download.find(args.name)
        removed = [f"Removed {place}" for place in download.remove(model)]
        show(*removed or [f"{model.name} is not installed."])
    else:
        raise UserError("Say which model to remove, as in: voice99 models remove vosk")
    return 0


def _progress(total: int) -> Callable[[int], None]:
    """Print a download's progress in a few whole lines, as a screen reader reads every change."""
    done, shown, quiet_until = 0, 0, time.monotonic()

    def add(size: int) -> None:
        nonlocal done, shown, quiet_until
        done += size
        tenths = 10 * done // total
        if tenths > shown and (tenths == 10 or time.monotonic() >= quiet_until):
            print(f"{10 * tenths} percent", file=sys.stderr, flush=True)
            shown, quiet_until = tenths, time.monotonic() + _PROGRESS_SECONDS

    return add


def _list() -> None:
    others = [*installed("vosk"), *installed("piper")]
    for model in download.catalogue():
        copies = model.copies()
        others = [path for path in others if path not in copies]
        absent = f"Not installed. To get it: voice99 models download {model.kind}"
        state = f"Installed in {copies[0]}" if copies else absent
        show(f"{model.kind}: {model.description}, {model.name}, {_megabytes(model.size)}. {state}")
    for path in others:
        show(f"Also installed: {path}")


def _download(name: str, *, afresh: bool) -> None:
    model = download.find(name)
    if model.kind == "piper" and paths.is_packaged():
        raise UserError(PIPER_NEEDS_PYTHON)
    if not afresh and model.copies():
        show(f"{model.name} is already installed. To download it afresh, add --force.")
        return
    show(f"Downloading {model.name}, {_megabytes(model.size)}. Licence: {model.licence}.")
    # Treat SIGTERM like Ctrl-C, so that the unfinished download is removed.
    with suppress(ValueError):  # only the main thread has signals
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    download.install(model, _progress(model.size))
    show(f"Installed in {download_folder()}. {_NEXT_STEP[model.kind]}")
    if importlib.util.find_spec(model.kind) is None:
        extra = ".[piper]" if model.kind == "piper" else model.kind
        show(f'It needs a library too. In the game\'s folder, run: pip install "{extra}"')


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} megabytes"
