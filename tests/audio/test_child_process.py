import contextlib
import os
import queue
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from tests.audio.echo_child import ECHO
from tests.support.sound_card import wait_until
from voice99.audio import child_process
from voice99.audio.child_process import OWN_FAULT, ChildLostError, ChildProcess, Supervisor

PARENT = f"""
import os, sys, time
sys.path.append(os.getcwd())
from voice99.audio.child_process import ChildProcess, Program
process = ChildProcess(Program({ECHO.module!r}))
try:
    print(process.receive(30), flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    process.send("still here")
    print(process.receive(30), flush=True)
    process.send("hang")
    time.sleep(60)
"""


def is_running(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def process():
    process = ChildProcess(ECHO)
    assert process.receive(30) == process.pid
    yield process
    process.close()


def test_messages_cross_whole_and_the_childs_noise_goes_nowhere(capfd, process):
    payload = bytes(range(256)) * 4000
    process.send(("big", payload, "Zoë\n\ud800"))
    reply = process.receive(30)
    assert reply == ("big", payload, "Zoë\n\ud800")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("fault", "timeout", "reason"),
    [("raise", 30, "ValueError: no good"), ("exit", 30, "ended"), ("hang", 0, "stopped answering")],
)
def test_a_lost_child_is_explained_and_gone(process, fault, timeout, reason):
    process.send(fault)
    with pytest.raises(ChildLostError, match=reason):
        process.receive(timeout)
    wait_until(lambda: not is_running(process.pid))


def test_sending_to_a_frozen_child_does_not_wait(process):
    psutil.Process(process.pid).suspend()
    process.send(bytes(5_000_000))
    psutil.Process(process.pid).resume()
    assert len(process.receive(30)) == 5_000_000


def test_a_child_ends_when_its_parent_is_killed():
    command, root = [sys.executable, "-c", PARENT], Path(__file__).parents[2]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as game:
        try:
            child = int(game.stdout.readline())
        finally:
            game.kill()
    wait_until(lambda: not is_running(child))


@pytest.mark.skipif(sys.platform != "linux", reason="needs process groups and GNU env")
def test_a_child_outlives_ctrl_c_but_not_its_parent():
    root = Path(__file__).parents[2]
    environment = {**os.environ, "PYTHONPATH": str(root)}
    command = ["env", "--default-signal=INT", sys.executable, "-c", PARENT]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=environment, process_group=0
    ) as game:
        try:
            child = int(game.stdout.readline())
            os.killpg(game.pid, signal.SIGINT)
            assert game.stdout.readline() == b"still here\n"
        finally:
            game.kill()
    wait_until(lambda: not is_running(child))


class Watcher(Supervisor):
    """Queues each piece of news and each loss, and raises once in each of the `failing` steps."""

    def __init__(self, *failing):
        self.events = queue.Queue()
        self._failing = list(failing)
        super().__init__(silence=30)
        self.supervise()

    def _step(self, name):
        if name in self._failing:
            self._failing.remove(name)
            raise ValueError(name)

    def _spawn(self):
        self._step("spawn")
        return ChildProcess(ECHO)

    def _greet(self):
        self._step("greet")

    def _received(self, news):
        self._step("received")
        self.events.put(news)

    def _lost(self, reason):
        self.events.put(reason)
        self._step("lost")


def test_a_supervisor_replaces_its_child_until_it_is_closed():
    supervisor = Watcher()
    events = supervisor.events
    first = events.get(timeout=30)
    supervisor._send("exit")
    assert events.get(timeout=30) == "it ended unexpectedly"
    second = events.get(timeout=30)
    assert second != first
    supervisor.close()
    wait_until(lambda: not is_running(second))
    assert events.empty()


@pytest.mark.parametrize("failing", ["spawn", "greet", "received", "received lost"])
def test_an_exception_in_any_step_does_not_end_the_supervision(failing):
    with contextlib.closing(Watcher(*failing.split())) as supervisor:
        while supervisor.events.get(timeout=30) != OWN_FAULT:
            pass
        assert supervisor.events.get(timeout=30) == supervisor.child.pid


def test_after_a_relapse_a_recovery_is_told_only_once_it_has_lasted(monkeypatch):
    part, told = child_process.Trouble(), []

    def at(second, problem):
        monkeypatch.setattr(child_process, "time", SimpleNamespace(monotonic=lambda: second))
        told.extend(filter(None, [part.news(problem, "back")]))

    for second in range(100):
        at(second, [None, "hung", None, "gone"][second % 4])
    assert told == ["hung", "back", "gone", "hung"]
    at(100, None)
    at(100 + child_process.PROBATION_SECONDS, None)
    at(1000, "gone")
    at(1001, None)
    assert told[4:] == ["back", "gone", "back"]
