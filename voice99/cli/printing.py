"""Printing for the commands that only print, and the handling of pipes on Windows."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from voice99.text.printable import showable


def show(*lines: str, between: str = "\n") -> None:
    """Print `lines`, with a stand-in for each letter that the output's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(*(showable(line, encoding) for line in lines), sep=between, flush=True)


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument that names no file."""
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
