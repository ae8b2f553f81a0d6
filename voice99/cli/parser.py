"""Builds the parser of one subcommand, so that no other's module is even imported."""

import argparse
import difflib
import importlib
from types import ModuleType
from typing import NamedTuple, NoReturn

from voice99 import __version__
from voice99.errors import UserError


class Subcommand(NamedTuple):
    summary: str
    speaks: bool = False  # so its mistakes are spoken too


SUBCOMMANDS = {
    "resume": Subcommand("go on with the saved game", speaks=True),
    "learn": Subcommand("play the kids game, whose sums follow your level", speaks=True),
    "tutorial": Subcommand("learn the game in three minutes", speaks=True),
    "host": Subcommand("open a room for friends", speaks=True),
    "join": Subcommand("join a friend's room by its code", speaks=True),
    "replay": Subcommand("narrate a game record", speaks=True),
    "stats": Subcommand("show your statistics"),
    "simulate": Subcommand("play bots against each other"),
    "models": Subcommand("list, download or remove speech models"),
    "doctor": Subcommand("check the speaker, microphone and recognisers"),
    "hear": Subcommand("show what recordings or sentences would do as commands"),
    "measure": Subcommand("measure a recogniser on a folder of recordings"),
    "serve": Subcommand("run rooms for others, with no player"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, where argparse would print a whole usage block."""
        _, unrecognised, words = message.partition("unrecognized arguments: ")
        known = [*self._option_string_actions, *(SUBCOMMANDS if self.prog == "voice99" else ())]
        near = difflib.get_close_matches(words.split(" ")[0], known, 1) if unrecognised else []
        way_out = f"Did you mean {near[0]}?" if near else f'See "{self.prog} --help".'
        if near and near[0] == words.split(" ")[0]:
            way_out = f'Put it first: "voice99 {near[0]}".'
        raise UserError(f"{message[:1].upper()}{message[1:300].rstrip('.')}. {way_out}")


def module_of(name: str | None) -> ModuleType:
    """Each has `add_arguments(parser)` and `run(args)`. With no name, it is the game itself."""
    return importlib.import_module(f"voice99.cli.{name or 'play'}")


def parser_for(name: str | None) -> argparse.ArgumentParser:
    if name is None:
        others = "\n".join(f"  {each:<10}{it.summary}" for each, it in SUBCOMMANDS.items())
        parser = _Parser(
            prog="voice99",
            description="The card game Ninety-Nine, played by ear.",
            epilog=f"other commands, each with its own --help:\n{others}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        parser.add_argument("--version", action="version", version=f"voice99 {__version__}")
    else:
        description = f"{SUBCOMMANDS[name].summary.capitalize()}."
        parser = _Parser(prog=f"voice99 {name}", description=description, allow_abbrev=False)
    module_of(name).add_arguments(parser)
    return parser
