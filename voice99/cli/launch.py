"""What every way of playing shares: its options, and building the session on real devices."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from voice99.audio.input.recognisers.interface import Guesses, Phrases
from voice99.audio.input.recognisers.table import AUTO, DRIVERS, NAMES, drivers
from voice99.errors import UserError
from voice99.player.names import LONGEST_NAME
from voice99.player.settings import Settings
from voice99.text.printable import tidy

if TYPE_CHECKING:
    from voice99.audio.input.listener import MicrophoneListener
    from voice99.audio.output.speaker import GameSpeaker
    from voice99.session.openings import Opening
    from voice99.session.rooms import RoomOptions


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plain", action="store_true", help="only append lines, for screen readers and pipes"
    )
    parser.add_argument("--silent", action="store_true", help="no speech, sounds or pauses")
    parser.add_argument("--no-mic", action="store_true", help="do not use the microphone")


def add_recogniser_arguments(parser: argparse.ArgumentParser) -> None:
    titles = ", ".join(each.title for each in DRIVERS)
    parser.add_argument(
        "--recogniser",
        type=str.lower,
        choices=NAMES,
        default=AUTO,
        help=f"{AUTO} is the first whose model is installed, of {titles}",
    )
    parser.add_argument(
        "--model",
        type=Path,
        metavar="DIR",
        help=f"the folder of its model, which for {AUTO} is {DRIVERS[0].title}'s",
    )


def add_session_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="your name, for statistics and online play")
    parser.add_argument("--record", type=Path, metavar="FILE", help="add the games to this record")
    add_output_arguments(parser)
    add_recogniser_arguments(parser)


def launch(
    args: argparse.Namespace,
    opening: "Opening",
    *,
    seed: int | None = None,
    room: "RoomOptions | None" = None,
) -> int:
    from voice99.store import settings_file
    from voice99.store.record import Recorder

    settings, problems = settings_file.load()
    if args.name is not None:
        settings = replace(settings, name=_checked_name(args.name))
    recorder = Recorder(args.record) if args.record else None
    speaker = None
    if not args.silent:
        from voice99.audio.output.speaker import GameSpeaker

        speaker = GameSpeaker(settings)  # first, so that its processes load beside the rest
    listener = None if args.no_mic else _listener(args, settings, speaker)

    import asyncio

    from voice99.console import open_console
    from voice99.language import vocabulary
    from voice99.session.devices import Devices
    from voice99.session.loop import Session
    from voice99.session.rooms import RoomOptions
    from voice99.session.storage import Storage

    async def play() -> int:
        devices = Devices(open_console(args.plain, vocabulary.completions()), speaker, listener)
        storage = Storage(settings.name, recorder, seed)
        return await Session(settings, devices, storage, room or RoomOptions()).run(
            opening, problems
        )

    return asyncio.run(play())


def _checked_name(text: str) -> str:
    """Statistics may be kept under any such name. It is a room that has a stricter rule."""
    name = tidy(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"A name has 1 to {LONGEST_NAME} characters. Give another with --name.")
    return name


def _listener(
    args: argparse.Namespace, settings: Settings, speaker: "GameSpeaker | None"
) -> "MicrophoneListener":
    """It opens the microphone at once, so the grammar is imported only when it is needed."""
    from voice99.audio.input.listener import MicrophoneListener

    def phrases() -> Phrases:
        from voice99.language import vocabulary

        return vocabulary.phrases()

    def patience(guesses: Guesses) -> float:
        from voice99.language import pauses

        return pauses.patience(guesses)

    chosen, loopback = drivers(args.recogniser, args.model), speaker.loopback if speaker else None
    return MicrophoneListener(
        settings, chosen, phrases=phrases, patience=patience, loopback=loopback
    )
