import os
import queue
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.sound_card import wait_until
from voice99.audio.worker import Message, Supervisor, Worker, WorkerLostError, serve

PARENT = f"""
import time
from voice99.audio.worker import Message, Worker
worker = Worker({__name__!r})
try:
    print(worker.receive(30)["pid"], flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    worker.send(Message("still here"))
    print(worker.receive(30).kind, flush=True)
    worker.send(Message("hang"))
    time.sleep(60)
"""


def echo(parent):
    """The child of these tests."""
    parent.send(Message("hello", pid=os.getpid()))
    while message := parent.receive():
        os.write(1, b"noise")
        os.write(2, b"noise")
        if message.kind == "raise":
            raise ValueError("no good")
        if message.kind == "exit":
            os._exit(3)
        if message.kind == "hang":
            signal.pause()
        parent.send(message)


def is_running(pid):
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return status.stdout.strip()[:1] not in ("", "Z")


@pytest.fixture
def worker():
    worker = Worker(__name__)
    assert worker.receive(30)["pid"] == worker.pid
    yield worker
    worker.close()


def test_messages_cross_whole_and_the_childs_noise_goes_nowhere(capfd, worker):
    payload = bytes(range(256)) * 4000
    worker.send(Message("big", payload, text="Zoë\n\ud800"))
    reply = worker.receive(30)
    assert (reply.kind, reply.payload, reply["text"]) == ("big", payload, "Zoë\n\ud800")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("fault", "timeout", "reason"),
    [("raise", 30, "ValueError: no good"), ("exit", 30, "ended"), ("hang", 0, "stopped answering")],
)
def test_a_lost_child_is_explained_and_gone(worker, fault, timeout, reason):
    worker.send(Message(fault))
    with pytest.raises(WorkerLostError, match=reason):
        worker.receive(timeout)
    wait_until(lambda: not is_running(worker.pid))


def test_sending_to_a_frozen_child_does_not_wait(worker):
    os.kill(worker.pid, signal.SIGSTOP)
    worker.send(Message("big", bytes(5_000_000)))
    os.kill(worker.pid, signal.SIGCONT)
    assert len(worker.receive(30).payload) == 5_000_000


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


def test_a_supervisor_replaces_its_child_until_it_is_closed():
    events = queue.Queue()
    supervisor = Supervisor(lambda: Worker(__name__), events.put, events.put, silence=None)
    supervisor.start()
    first = events.get(timeout=30)["pid"]
    supervisor.send(Message("exit"))
    assert events.get(timeout=30) == "it ended unexpectedly"
    second = events.get(timeout=30)["pid"]
    assert second != first
    supervisor.close()
    wait_until(lambda: not is_running(second))
    assert events.empty()


if __name__ == "__main__":
    serve(echo)
