"""The command line: the only place where real devices are built."""

import errno
import sys
from collections.abc import Sequence

from voice99.cli import process_state
from voice99.cli.parser import SUBCOMMANDS, module_of, parser_for
from voice99.cli.printing import is_closed_pipe, pipes_in_utf8
from voice99.errors import UserError
from voice99.text.printable import tidy

_BAD_INPUT = 2
_INTERRUPTED = 130
_SWITCHES = ("--plain", "--silent", "--no-mic")  # these may come before a subcommand


@process_state.restored()
@pipes_in_utf8()
def main(arguments: Sequence[str] | None = None) -> int:
    """Run `voice99` with `arguments`, or with those of this process, and give its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    place = next((i for i, word in enumerate(words) if word not in _SWITCHES), 0)
    name = words.pop(place).lower() if words and words[place].lower() in SUBCOMMANDS else None
    try:
        try:
            status: int = module_of(name).run(parser_for(name).parse_args(words))
        except UserError as error:
            _complain(str(error), aloud=_speaks(name) and "--silent" not in words)
            return _BAD_INPUT
        if sys.stdout is not None:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if error.errno != errno.ENOSPC and not is_closed_pipe(error):
            raise
        from voice99.console.streams import discard

        discard(sys.stdout)
        if is_closed_pipe(error):
            return 0  # whoever was reading has had enough
        _complain("The disk is full. Free some space, then try again.", aloud=False)
        return _BAD_INPUT
    return status


def _speaks(name: str | None) -> bool:
    return name is None or SUBCOMMANDS[name].speaks


def _complain(message: str, *, aloud: bool) -> None:
    line = tidy(message)
    print(f"voice99: {line}", file=sys.stderr, flush=True)
    if aloud:
        from voice99.cli.aloud import read_aloud
        from voice99.language.phrasing.narration import Sentence

        read_aloud([(Sentence(line), 0.0)])
