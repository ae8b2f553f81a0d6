"""The command line: the only place where real devices are built.

Each subcommand has a module with `add_arguments(parser)` and `run(args)`. Only the module of the
subcommand that was asked for is imported, which keeps the start quick.
"""

import argparse
import errno
import gc
import importlib
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType
from typing import NoReturn

from voice99 import __version__
from voice99.errors import UserError
from voice99.text.printable import showable, tidy

SUBCOMMANDS = {
    "resume": "go on with the saved game",
    "learn": "play the kids game, whose sums follow your level",
    "tutorial": "learn the game in three minutes",
    "host": "open a room for friends",
    "join": "join a friend's room by its code",
    "replay": "narrate a game record",
    "stats": "show your statistics",
    "simulate": "play bots against each other",
    "models": "list, download or remove speech models",
    "doctor": "check the speaker, microphone and recognisers",
    "hear": "show what recordings or sentences would do as commands",
    "measure": "measure a recogniser on a folder of recordings",
    "serve": "run rooms for others, with no player",
}
_WAYS_TO_PLAY = (None, "resume", "learn", "tutorial", "host", "join")  # all are in `launch`
_SPEAKING = (*_WAYS_TO_PLAY, "replay")  # their error messages are spoken too
_SWITCHES = ("--plain", "--silent", "--no-mic")  # these may come before a subcommand
_BAD_INPUT = 2
INTERRUPTED = 130  # the exit status after Ctrl-C


@contextmanager
def _process_set_up() -> Iterator[None]:
    """Set the process up for a command, and restore it afterwards for a program that called us."""
    frozen, log_handlers = gc.get_freeze_count(), list(logging.root.handlers)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    with ExitStack() as undo:
        undo.callback(gc.enable if gc.isenabled() else gc.disable)
        undo.callback(sys.setswitchinterval, sys.getswitchinterval())
        undo.callback(logging.root.setLevel, logging.root.level)
        if sys.platform != "win32":
            from resource import RLIMIT_NOFILE, getrlimit, setrlimit

            undo.callback(setrlimit, RLIMIT_NOFILE, getrlimit(RLIMIT_NOFILE))
        elif "PYTHONIOENCODING" not in os.environ:
            # On Windows, Python writes to a pipe or a file in a code page that lacks most letters.
            for stream in {sys.stdout, sys.stderr} & {sys.__stdout__, sys.__stderr__}:
                if isinstance(stream, io.TextIOWrapper):
                    undo.callback(_encode_as, stream, stream.encoding)
                    _encode_as(stream, "utf-8")
        try:
            yield
        finally:
            logging.root.handlers[:] = log_handlers
            if gc.get_freeze_count() > frozen:
                gc.unfreeze()
            for number, handler in handlers.items():
                if signal.getsignal(number) != handler:  # only the main thread may set one
                    signal.signal(number, handler)


def _encode_as(stream: io.TextIOWrapper, encoding: str) -> None:
    with suppress(OSError, ValueError):  # it flushes first, and the pipe may have closed
        stream.reconfigure(encoding=encoding, errors=stream.errors)


@_process_set_up()
def main(arguments: Sequence[str] | None = None) -> int:
    """Run `voice99` with `arguments`, or with those of this process, and give its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    place = next((i for i, word in enumerate(words) if word not in _SWITCHES), 0)
    name = words.pop(place).lower() if words and words[place].lower() in SUBCOMMANDS else None
    try:
        try:
            status: int = _module_of(name).run(parser_for(name).parse_args(words))
        except UserError as error:
            _complain(str(error), aloud=name in _SPEAKING and "--silent" not in words)
            return _BAD_INPUT
        if sys.stdout is not None:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if error.errno != errno.ENOSPC and not is_closed_pipe(error):
            raise
        from voice99.console.streams import discard_output

        discard_output()
        if is_closed_pipe(error):
            return 0  # the reader of the pipe wants no more, which is no failure
        _complain("The disk is full. Free some space, then try again.", aloud=False)
        return _BAD_INPUT
    return status


def parser_for(name: str | None) -> argparse.ArgumentParser:
    """Build the parser of one subcommand, or with no name, that of the game itself."""
    if name is None:
        others = "\n".join(f"  {each:<10}{summary}" for each, summary in SUBCOMMANDS.items())
        parser = _Parser(
            prog="voice99",
            description="The card game Ninety-Nine, played by ear.",
            epilog=f"other commands, each with its own --help:\n{others}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        parser.add_argument("--version", action="version", version=f"voice99 {__version__}")
    else:
        description = f"{SUBCOMMANDS[name].capitalize()}."
        parser = _Parser(prog=f"voice99 {name}", description=description, allow_abbrev=False)
    parser.set_defaults(subcommand=name)
    _module_of(name).add_arguments(parser)
    return parser


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Give one line, where argparse would print a whole usage block."""
        import difflib

        _, unrecognised, words = message.partition("unrecognized arguments: ")
        known = [*self._option_string_actions, *(SUBCOMMANDS if self.prog == "voice99" else ())]
        near = difflib.get_close_matches(words.split(" ")[0], known, 1) if unrecognised else []
        way_out = f"Did you mean {near[0]}?" if near else f'See "{self.prog} --help".'
        if near and near[0] == words.split(" ")[0]:
            way_out = f'Put it first: "voice99 {near[0]}".'
        raise UserError(f"{message[:1].upper()}{message[1:300].rstrip('.')}. {way_out}")


def _module_of(name: str | None) -> ModuleType:
    return importlib.import_module(f"voice99.cli.{'launch' if name in _WAYS_TO_PLAY else name}")


def _complain(message: str, *, aloud: bool) -> None:
    line = tidy(message)
    print(f"voice99: {line}", file=sys.stderr, flush=True)
    if aloud:
        from voice99.cli.aloud import read_aloud
        from voice99.language.phrasing.narration import Sentence

        read_aloud([(Sentence(line), 0.0)])


def show(*lines: str, between: str = "\n") -> None:
    """Print `lines`, with a stand-in for each letter that the output's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(*(showable(line, encoding) for line in lines), sep=between, flush=True)


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument that names no file."""
    is_windows_kind = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return error.errno == errno.EPIPE or is_windows_kind
