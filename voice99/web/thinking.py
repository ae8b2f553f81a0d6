"""Runs a page's slow commands, such as hints and reviews, without holding up other rooms.

Such a command runs on a thread. On a server, that thread hands the heavy work to a child process,
because a busy thread would make the event loop wait for the interpreter's lock all the time.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from importlib import import_module
from typing import TypeVar

from voice99.language.commands import Aim, Ask, Command, Do, Several

T = TypeVar("T")


class Thinkers:
    """Two queues, one for hints and one for reviews, each with a thread and perhaps a process."""

    def __init__(self, *, in_processes: bool) -> None:
        self._in_processes = in_processes
        self._hints, self._reviews = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._lane = threading.local()

    async def carry_out(self, command: Command, job: Callable[[], None]) -> float:
        """Do the `job` that `command` asks for, and give the seconds that it kept anyone busy."""
        if command is Ask.REVIEW or isinstance(command, Several):
            lane = self._reviews
        elif command in (Ask.HINT, Do.TELL_ME) or isinstance(command, Aim):
            lane = self._hints
        else:
            began = time.thread_time()
            job()
            return time.thread_time() - began
        return await asyncio.get_running_loop().run_in_executor(lane, self._in_a_lane, job)

    def think(self, function: Callable[..., T], *arguments: object) -> T:
        """Call `function` in this thread's child process, or here if it has none."""
        process: ProcessPoolExecutor | None = getattr(self._lane, "process", None)
        if process is not None:
            try:
                return process.submit(function, *arguments).result()
            except (BrokenExecutor, OSError):
                self._lane.process = None  # the next command gets a new one
        return function(*arguments)

    def _in_a_lane(self, job: Callable[[], None]) -> float:
        if self._in_processes and getattr(self._lane, "process", None) is None:
            context = multiprocessing.get_context("spawn")
            self._lane.process = ProcessPoolExecutor(1, context, _set_up_the_child)
            self.think(os.getpid)  # wait for the child, so that its start is not counted as work
        began = time.monotonic()
        job()
        return time.monotonic() - began


def _set_up_the_child() -> None:
    def exit_with_the_server() -> None:
        server = multiprocessing.parent_process()
        assert server is not None
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # when the cores are busy, the rooms come first
    threading.Thread(target=exit_with_the_server, daemon=True).start()
    import_module("voice99.dialogue.playing.match")  # so that the first hint is as quick as any
