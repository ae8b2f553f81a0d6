"""`voice99 serve`, as a process."""

import asyncio
import json
import sys

import pytest

from tests.online.people import in_step, until
from tests.online.stage import LOOPBACK, free_port, needs_signals, needs_valkey, staged
from voice99.errors import UserError
from voice99.table.room_messages import Leave, SendChat, Start

SERVE = ("-m", "voice99", "serve")
pytestmark = needs_signals


async def health(address):
    reader, writer = await asyncio.open_connection(*address.split(":"))
    writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    status = int((await reader.readline()).split()[1])
    writer.close()
    return status


@staged
async def test_it_lets_a_game_finish_after_sigterm_and_logs_no_secret(stage, home):
    options = ("--port", "0", "--drain-seconds", "600")
    process, address = await stage.python_server("-X", "importtime", *SERVE, *options)
    assert await health(address) == 200
    ann, bob = await stage.friends("Ann", "Bob", server=address)
    idle = await stage.host("Cy", server=address)
    await ann.ask(SendChat("a private word"))
    await ann.ask(Start())
    tokens = [json.loads(file.read_text())["value"]["token"] for file in home.glob("seats/*.json")]

    process.terminate()
    assert "shutting down" in await until(lambda: idle.ending)
    assert await health(address) == 503
    with pytest.raises(UserError, match="shutting down"):
        await stage.host("Di", server=address)
    assert (await ann.ask(ann.any_play())).refusal is None
    await bob.ask(Leave())
    log = (await process.stderr.read()).decode()
    assert await process.wait() == 0
    await until(lambda: ann.over and ann.ending)

    assert len(tokens) == 3
    assert not [word for word in (*tokens, ann.code, "private word", "Traceback") if word in log]
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "websockets" in imported
    assert not imported & {"voice99.audio", "numpy", "sounddevice", "zeroconf", "prompt_toolkit"}


@needs_valkey
@staged
async def test_with_a_store_sigterm_hands_the_games_to_the_next_worker(stage):
    await stage.valkey(port := free_port())
    options = ("--store", f"valkey://{LOOPBACK}:{port}", "--port", str(free_port()))
    process, address = await stage.python_server(*SERVE, *options)
    ann, bob = await stage.friends("Ann", "Bob", server=address)
    view = (await ann.ask(Start())).view
    process.terminate()
    assert await process.wait() == 0
    await stage.python_server(*SERVE, *options)
    await until(lambda: any(update.recap for update in ann.updates))
    await in_step([ann, bob])
    assert next(update.view for update in ann.updates if update.recap).tokens == view.tokens


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--store", "postgres://x"), "needs a URL"),
        (("--store", "valkey://:hunter2@127.0.0.1:{port}"), "can't use the store"),
        (("--bind", "nowhere"), "can't listen"),
    ],
)
@staged
async def test_bad_options_get_one_line(stage, options, cause):
    words = [word.format(port=free_port()) for word in options]
    process = await stage.process(sys.executable, *SERVE, "--port", "0", *words)
    (line,) = (await process.stderr.read()).decode().splitlines()
    assert (await process.wait(), cause in line, "hunter2" in line) == (2, True, False)
