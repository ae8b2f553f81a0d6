"""Printing for the commands that only print."""

import errno
import sys

from voice99.text.printable import showable


def show(*lines: str, between: str = "\n") -> None:
    """Print `lines`, with a stand-in for each letter that the output's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(*(showable(line, encoding) for line in lines), sep=between, flush=True)


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument that names no file."""
    is_windows_kind = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return error.errno == errno.EPIPE or is_windows_kind
