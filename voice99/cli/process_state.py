"""Restores the process-wide settings that a command changes, for a program that calls `main`."""

import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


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
