"""`voice99 host`: open a room, in this process or on a server."""

import argparse

from voice99.cli.launch import add_session_arguments, launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", metavar="ADDRESS", help="listen on this address only")
    parser.add_argument("--port", type=int, metavar="N", help="listen on this port")
    parser.add_argument("--server", metavar="HOST:PORT", help="open the room on a server, or a URL")
    parser.add_argument("--turn-seconds", type=int, metavar="N", help="time allowed for each turn")
    parser.add_argument(
        "--rules", metavar="R", default="milestones", help="a rule set's name, or a TOML file"
    )
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from voice99.dialogue.effects import HostRoom
    from voice99.session.rooms import RoomOptions
    from voice99.store.rules_file import load_rules

    room = RoomOptions(args.server, args.bind, args.port, args.turn_seconds)
    return launch(args, HostRoom(load_rules(args.rules)), room=room)
