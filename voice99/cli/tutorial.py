"""`voice99 tutorial`: learn by playing set positions."""

import argparse

from voice99.cli.launch import add_session_arguments, launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from voice99.session.openings import ShowTutorial

    return launch(args, ShowTutorial())
