"""Standard output, and what else a command changes for the whole process and must put back."""

import errno
import gc
import io
import logging
import os
import signal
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


@contextmanager
def restored() -> Iterator[None]:
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    collects, frozen, interval = gc.isenabled(), gc.get_freeze_count(), sys.getswitchinterval()
    log_level, log_handlers = logging.root.level, list(logging.root.handlers)
    if sys.platform != "win32":
        import resource

        open_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        yield
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)
        (gc.enable if collects else gc.disable)()
        if gc.get_freeze_count() > frozen:
            gc.unfreeze()
        sys.setswitchinterval(interval)
        logging.root.setLevel(log_level)
        logging.root.handlers[:] = log_handlers
        if sys.platform != "win32":
            resource.setrlimit(resource.RLIMIT_NOFILE, open_files)
