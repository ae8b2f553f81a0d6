"""List, download and remove speech models."""

import argparse
import signal
import sys
from contextlib import suppress
from functools import cache

from voice99.audio import download
from voice99.audio.models import download_folder, installed
from voice99.cli import show
from voice99.errors import UserError

_NEXT_STEP = {
    "vosk": "The game will listen with it from now on.",
    "piper": 'To hear it, say "a nicer voice" in the game.',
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


def _show_progress(percent: int) -> None:
    """Print whole lines, as a screen reader reads every change."""
    print(f"{percent} percent", file=sys.stderr, flush=True)


def _list() -> None:
    others = [*installed("vosk"), *installed("piper")]
    for model in download.catalogue():
        copies = model.copies()
        others = [path for path in others if path not in copies]
        absent = f"Not installed. To get it: voice99 models download {model.kind}"
        state = f"Installed in {copies[0]}" if copies else absent
        size = f"{model.megabytes} megabytes"
        show(f"{model.kind}: {model.description}, {model.name}, {size}. {state}")
    for path in others:
        show(f"Also installed: {path}")


def _download(name: str, *, afresh: bool) -> None:
    model = download.usable(name)
    if not afresh and model.copies():
        show(f"{model.name} is already installed. To download it afresh, add --force.")
        return
    show(f"Downloading {model.name}, {model.megabytes} megabytes. Licence: {model.licence}.")
    # Treat SIGTERM like Ctrl-C, so that the unfinished download is removed.
    with suppress(ValueError):  # only the main thread has signals
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    download.install(model, cache(_show_progress))  # each percentage is shown once
    show(f"Installed in {download_folder()}. {_NEXT_STEP[model.kind]}")
