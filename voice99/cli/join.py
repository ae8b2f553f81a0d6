"""`voice99 join`: take a seat in a friend's room."""

import argparse

from voice99.cli.launch import add_session_arguments, launch
from voice99.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", nargs="*", metavar="CODE", help="the room code's words")
    parser.add_argument("--list", action="store_true", help="choose among the open tables instead")
    parser.add_argument(
        "--server", metavar="HOST:PORT", help="where the room is, or a URL; not needed on a LAN"
    )
    parser.add_argument("--watch", action="store_true", help="listen as a spectator")
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from voice99.dialogue.effects import JoinRoom
    from voice99.language.commands import Ask
    from voice99.session.openings import ShowMenu
    from voice99.session.rooms import RoomOptions

    if bool(args.code) == args.list:
        raise UserError("Give either a room code, such as lemon tiger, or --list.")
    room = RoomOptions(server=args.server, spectator=args.watch)
    opening = ShowMenu(Ask.TABLES) if args.list else JoinRoom(" ".join(args.code))
    return launch(args, opening, room=room)
