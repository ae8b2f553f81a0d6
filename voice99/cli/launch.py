"""The options of each way to play, and the start of the voice.

The voice's child processes are started first, so that they load while the game is imported. This
module must therefore stay quick to import. Everything else is in `play`.
"""

import argparse
import gc
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from msgspec.structs import replace

from voice99.audio.recognisers import AUTO, DRIVERS, NAMES
from voice99.errors import UserError
from voice99.player.names import LONGEST_NAME
from voice99.store import settings_file
from voice99.text.printable import tidy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    # Only the online ways to play have these options, but `play.run` always reads them.
    parser.set_defaults(server=None, bind=None, port=None, turn_seconds=None, watch=False)
    match parser.get_default("subcommand"):
        case None:
            group = parser.add_argument_group("game options, any of which skips the set-up")
            game = group.add_argument
            game("--rules", metavar="R", help="milestones, nuggets, classic, actions or a file")
            _add_table_arguments(game)
            game("--hand", metavar="CARDS", help='your first hand, such as "5H AS TD"')
            game("--total", type=int, metavar="N", help="the first round's starting total")
        case "learn":
            _add_table_arguments(add)
            add("--level", metavar="N", help="move to level 1 to 6, or one each, such as 6,1")
        case "tutorial":
            add("--rules", metavar="R", help="a rule set's name, kids, or a TOML file")
        case "resume":
            either = parser.add_mutually_exclusive_group().add_argument
            which = "which game (default: 1, the newest)"
            either("number", nargs="?", type=int, default=1, metavar="N", help=which)
            either("--list", action="store_true", help="list the saved games, with their numbers")
            either("--delete", type=int, metavar="N", help="delete that saved game")
        case "host":
            add("--bind", metavar="ADDRESS", help="listen on this address only")
            add("--port", type=int, metavar="N", help="listen on this port")
            add("--server", metavar="HOST:PORT", help="open the room on a server, or a URL")
            add("--turn-seconds", type=int, metavar="N", help="time allowed for each turn")
            add("--rules", metavar="R", default="milestones", help="a rule set, or a TOML file")
        case "join":
            add("code", nargs="*", metavar="CODE", help="the room code's words")
            add("--list", action="store_true", help="choose among the open tables instead")
            add("--server", metavar="HOST:PORT", help="the room's address or URL, if not on a LAN")
            add("--watch", action="store_true", help="listen as a spectator")
    add("--name", help="your name, for statistics and online play")
    add("--record", type=Path, metavar="FILE", help="add the games to this record")
    add_output_arguments(parser)
    add_recogniser_arguments(parser)


def _add_table_arguments(add: Callable[..., object]) -> None:
    add("--opponents", metavar="LEVELS", help="1 to 5 of random, careful, sharp and expert")
    add("--players", metavar="NAMES", help="2 to 6 people here, such as Ann,Bob")
    add("--tokens", type=int, metavar="N", help="3, 5, 7 or 9 each")
    add("--seed", type=int, metavar="N", help="deal the same cards every time")


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--plain", action="store_true", help="only append lines, for screen readers and pipes")
    add("--silent", action="store_true", help="no speech, sounds or pauses")
    add("--no-mic", action="store_true", help="do not use the microphone")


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


def run(args: argparse.Namespace) -> int:
    settings, problems = settings_file.load()
    if args.subcommand == "resume" and (args.list or args.delete is not None):
        from voice99.cli import play

        return play.manage_saved_games(args, settings.name if args.name is None else args.name)
    if args.name is not None:
        settings = replace(settings, name=_checked_name(args.name))
    gc.disable()  # importing makes many objects and no garbage; `play.run` turns this back on
    speaker = None
    with ExitStack() as devices:
        if not args.silent:
            from voice99.audio.output.speaker import Speaker

            speaker = devices.enter_context(closing(Speaker(settings)))
        from voice99.cli import play

        return play.run(args, settings, problems, speaker)


def _checked_name(text: str) -> str:
    """Accept any printable name for the statistics. A room applies a stricter rule of its own."""
    name = tidy(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"A name has 1 to {LONGEST_NAME} characters. Give another with --name.")
    return name
