"""Standard output, for the commands that print and are done, and Windows' ways with pipes."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from voice99.text.printable import showable


def show(*lines: str, between: str = "\n") -> None:
    """The output may lack some letters of a name or a path, or be closed altogether."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(*(showable(line, encoding) for line in lines), sep=between, flush=True)


def is_closed_pipe(error: OSError) -> bool:
    """To Windows it is an invalid argument, as a bad file name is, but with no file named."""
    is_windows_kind = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return error.errno == errno.EPIPE or is_windows_kind


@contextmanager
def pipes_in_utf8() -> Iterator[None]:
    """On Windows, Python writes to a pipe or a file in a code page that lacks most letters."""
    with ExitStack() as undo:
        if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
            for stream in {sys.stdout, sys.stderr} & {sys.__stdout__, sys.__stderr__}:
                if isinstance(stream, io.TextIOWrapper):
                    undo.callback(_encode_as, stream, stream.encoding)
                    _encode_as(stream, "utf-8")
        yield


def _encode_as(stream: io.TextIOWrapper, encoding: str) -> None:
    with suppress(OSError, ValueError):  # it flushes first, and the pipe may have closed
        stream.reconfigure(encoding=encoding, errors=stream.errors)
