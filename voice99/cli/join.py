"""`voice99 join`: take a seat in a friend's room."""

import argparse

from voice99.cli.launch import add_session_arguments, launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", nargs="+", metavar="CODE", help="the room code's words")
    parser.add_argument(
        "--server", metavar="HOST:PORT", help="where the room is, or a URL; not needed on a LAN"
    )
    parser.add_argument("--watch", action="store_true", help="listen as a spectator")
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from voice99.dialogue.effects import JoinRoom
    from voice99.session.rooms import RoomOptions

    room = RoomOptions(server=args.server, spectator=args.watch)
    return launch(args, JoinRoom(" ".join(args.code)), room=room)
