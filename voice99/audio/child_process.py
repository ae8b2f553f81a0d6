"""Child processes for the libraries that can hang, crash or write over the screen.

A `Program` names a child's module, the orders that it takes and the news that it sends, so that
both ends are type-checked against one declaration. The game holds a `ChildProcess`, usually through
a `Supervisor` that replaces it when it fails, and the child holds a `Parent`.

A child ignores Ctrl-C, and exits as soon as its parent has gone. When it has no news, it sends None
as a sign of life. Messages are pickled, which is safe because both ends are the same code and the
pipes are private.
"""

import contextlib
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import IO, Any, Generic, NamedTuple, NoReturn, TypeVar

# Two of the reasons for which a child is lost.
HUNG = "it stopped answering"
OWN_FAULT = "the game itself went wrong"

_BEAT_SECONDS = 1.0
_PAUSES = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0)  # seconds before each restart in a row
_STEADY_SECONDS = 10.0  # after a child has lived this long, the pauses start from the first again
PROBATION_SECONDS = 30.0

Order = TypeVar("Order")
News = TypeVar("News")
Post = Callable[[Callable[[], None]], None]  # runs a function on the thread that owns a supervisor


class Failure(NamedTuple):
    """News, from any child, that its library or its device can't be used."""

    problem: str  # what to tell the player; empty if the child knows no reason
    cause: str = ""  # a library's own words, for a bug report


class ChildLostError(Exception):
    """The child crashed, hung or was closed, and no longer runs."""


class Program(NamedTuple, Generic[Order, News]):
    module: str  # the child runs this as its main module, which calls `serve`

    def serve(self, main: "Callable[[Parent[Order, News]], None]") -> NoReturn:
        """Run `main`, then exit with no clean-up, which could block on a frozen sound server."""
        parent: Parent[Any, Any] = Parent()
        try:
            main(parent)
        except Exception as error:
            parent.send(ChildLostError(f"{type(error).__name__}: {error}"))
            os._exit(1)
        os._exit(0)


class ChildProcess(Generic[Order, News]):
    """The game's end of the pipes to one running child. Sending never blocks."""

    def __init__(
        self, program: Program[Order, News], *arguments: str, inherit: Sequence[int] = ()
    ) -> None:
        self._inbox: queue.SimpleQueue[News | ChildLostError | None] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        try:
            self._process = _start_python(program.module, arguments, inherit)
        except OSError as error:
            raise ChildLostError(f"it could not be started: {error.strerror}") from error
        self.pid = self._process.pid
        _in_background(self._read)
        _in_background(self._write)

    def send(self, order: Order) -> None:
        self._outbox.put(pickle.dumps(order))

    def receive(self, timeout: float) -> News:
        """Wait for the child's next news. If it is silent for `timeout`, it is killed as hung."""
        while (news := self._next(timeout)) is None:
            pass
        if isinstance(news, ChildLostError):
            self.close()
            self._inbox.put(news)
            raise news
        return news

    def abandon(self, reason: str) -> None:
        """Make `receive` kill this child and raise `ChildLostError`."""
        self._inbox.put(ChildLostError(reason))

    def close(self) -> None:
        self._outbox.put(b"")
        self._process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1.0)

    def _next(self, timeout: float) -> News | ChildLostError | None:
        # This process may have been suspended, by Ctrl-Z or a closed lid, while the child was well.
        # The second wait gives the pipe time to catch up.
        for seconds in (timeout, 0.2):
            with contextlib.suppress(queue.Empty):
                return self._inbox.get(timeout=seconds)
        return ChildLostError(HUNG)

    def _read(self) -> None:
        assert self._process.stdout
        _read_all(self._process.stdout, self._inbox.put)
        self.abandon("it ended unexpectedly")

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()


class Parent(Generic[Order, News]):
    """The child's end of the pipes. Any thread may send.

    After its first news, the child must call `receive` regularly, as that sends its signs of life.
    """

    def __init__(self) -> None:
        self._inbox: queue.SimpleQueue[Order] = queue.SimpleQueue()
        self._sending = threading.Lock()
        self._last_sent = math.inf
        # The pipes move to private descriptors, so that no library can print into them.
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        _in_background(self._read)

    def send(self, news: News | None) -> None:
        with self._sending, contextlib.suppress(OSError):
            self._last_sent = time.monotonic()
            self._output.write(pickle.dumps(news))
            self._output.flush()

    def receive(self, timeout: float = _BEAT_SECONDS) -> Order | None:
        """The next order, or None after `timeout`. Keep that below the supervisor's `silence`."""
        if time.monotonic() + timeout - self._last_sent >= _BEAT_SECONDS:
            self.send(None)
        try:
            return self._inbox.get(timeout=timeout)
        except queue.Empty:
            return None

    def give_up(self, news: News) -> NoReturn:
        """Report why this child can't work, then idle, since a replacement would fail too."""
        self.send(news)
        while True:
            self.receive()

    def _read(self) -> None:
        _read_all(self._input, self._inbox.put)
        os._exit(0)


def _in_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _read_all(pipe: IO[bytes], take: Callable[[Any], None]) -> None:
    """Read until the other end has gone. Unpickling a cut message can raise any exception."""
    with contextlib.suppress(Exception), pipe:
        while True:
            take(pickle.load(pipe))


def _start_python(
    module: str, arguments: Sequence[str], inherit: Sequence[int]
) -> subprocess.Popen[bytes]:
    python = sys.executable
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(folder for folder in sys.path if folder),
        "OPENBLAS_NUM_THREADS": "1",  # OpenBLAS's threads would burn CPU while numpy loads
    }
    # A process group of its own keeps the terminal's Ctrl-C away from the child.
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        if sys.prefix != sys.base_prefix:
            # A virtual environment's python.exe only starts the real one. Start the real one
            # directly, as `multiprocessing` does, so that killing our process kills the child.
            environment["__PYVENV_LAUNCHER__"] = python
            python = vars(sys)["_base_executable"]
    else:
        apart = {"process_group": 0, "pass_fds": inherit}
    return subprocess.Popen(
        [python, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment,
        **apart,
    )


class ChildState(Enum):
    STARTING = auto()  # it should be ready soon, so wait for it
    READY = auto()
    BROKEN = auto()  # the game must go on without it


class Trouble:
    """Decides when to tell the player that a part has failed, and that it works again.

    Each fault is told once. If a part fails again soon after a recovery, it must then work for
    `PROBATION_SECONDS` before the next recovery is told, or the news could go on for ever.
    """

    def __init__(self) -> None:
        self._told: set[str] = set()  # the faults told since the last recovery
        self._has_relapsed = False
        self._works_since = -math.inf

    def news(self, problem: str | None, recovery: str) -> str | None:
        """What to say now, if anything, of a part that has this problem or none."""
        now = time.monotonic()
        if problem:
            if not self._told:
                self._has_relapsed = now - self._works_since < PROBATION_SECONDS
            is_new, self._works_since = problem not in self._told, math.inf
            self._told.add(problem)
            return problem if is_new else None
        self._works_since = min(self._works_since, now)
        if not self._told or (self._has_relapsed and now - self._works_since < PROBATION_SECONDS):
            return None
        self._told, self._works_since = set(), now
        return recovery


class Supervisor(ABC, Generic[Order, News]):
    """Keeps one child running, and starts another whenever it crashes or falls silent.

    A child has `patience` seconds to send its first news, and may then be silent for `silence`.
    `_received` and `_lost` run through `post`, or else on the supervisor's own thread. If the
    game's code raises, the child is replaced, because it may be waiting for an answer.
    """

    recovery: str  # the sentence that announces the end of a `problem`

    def __init__(
        self, post: Post = lambda work: work(), *, silence: float, patience: float = 30.0
    ) -> None:
        self.state = ChildState.STARTING
        self.problem: str | None = None  # a sentence for the player, while something is wrong
        self.trouble = Trouble()
        self.child: ChildProcess[Order, News] | None = None
        self._post = post
        self._silence, self._patience = silence, patience
        self._closed = threading.Event()
        self._spawning = threading.Lock()

    def supervise(self, delay: float = 0.0) -> None:
        """Start the first child after `delay` seconds, and keep one running until `close`."""
        _in_background(partial(self._supervise, delay))

    def close(self) -> None:
        with self._spawning:
            self._closed.set()
            if child := self.child:
                child.close()

    @abstractmethod
    def _spawn(self) -> ChildProcess[Order, News]: ...

    def _greet(self) -> None:
        """Send a new child whatever it needs before it can send news. This may block."""

    @abstractmethod
    def _received(self, news: News) -> None: ...

    @abstractmethod
    def _lost(self, reason: str) -> None: ...

    def _send(self, order: Order) -> None:
        """Send an order, or drop it if no child is running."""
        if child := self.child:
            child.send(order)

    def _guarded(self, work: Callable[[], None]) -> None:
        child = self.child
        try:
            work()
        except Exception:
            if child:
                child.abandon(OWN_FAULT)

    def _supervise(self, pause: float) -> None:
        failures = 0
        while not self._closed.wait(pause):
            started = time.monotonic()
            try:
                self._run_child()
            except Exception as error:
                self.child = None
                reason = str(error) if isinstance(error, ChildLostError) else OWN_FAULT
                self._post(partial(self._tell_lost, reason))
            failures = 0 if time.monotonic() - started > _STEADY_SECONDS else failures + 1
            pause = _PAUSES[min(failures, len(_PAUSES) - 1)]

    def _run_child(self) -> None:
        with self._spawning:
            if self._closed.is_set():
                return
            child = self.child = self._spawn()
        self._guarded(self._greet)
        timeout = self._patience
        while True:
            self._post(partial(self._guarded, partial(self._received, child.receive(timeout))))
            timeout = self._silence

    def _tell_lost(self, reason: str) -> None:
        if not self._closed.is_set():
            with contextlib.suppress(Exception):  # nothing may stop the next child from starting
                self._lost(reason)
