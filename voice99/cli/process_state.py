"""Sets the process up for a command, and restores it afterwards for a program that calls `main`."""

import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def borrowed() -> Iterator[None]:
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
