"""`voice99 resume`: go on with the saved game."""

import argparse

from voice99.cli.launch import add_session_arguments, launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from voice99.dialogue.effects import ResumeTable

    return launch(args, ResumeTable())
