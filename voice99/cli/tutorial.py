"""`voice99 tutorial`: learn by playing set positions."""

import argparse
from dataclasses import replace

from voice99.cli.launch import add_session_arguments, launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", metavar="R", help="milestones, nuggets, classic, kids, or a TOML file"
    )
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from voice99.language.commands import Do
    from voice99.session.openings import ShowMenu
    from voice99.store.rules_file import load_rules
    from voice99.table.solo import DEFAULT_SETUP, KIDS_SETUP

    if args.rules is None:
        return launch(args, ShowMenu(Do.TUTORIAL))
    if args.rules.lower() in ("kids", "kids game", "learn"):
        return launch(args, ShowMenu(Do.TUTORIAL, KIDS_SETUP))
    rules = load_rules(args.rules)
    opponents = DEFAULT_SETUP.opponents[: rules.most_players - 1]
    setup = replace(DEFAULT_SETUP, rules=rules, opponents=opponents, tokens=rules.tokens)
    return launch(args, ShowMenu(Do.TUTORIAL, setup))
