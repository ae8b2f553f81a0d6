"""Several workers on a real Valkey or Redis."""

import signal

import pytest

from tests.online.people import assert_unbroken, in_step, play_to_the_end, play_turns, until
from tests.online.stage import LOOPBACK, free_port, needs_signals, needs_valkey, staged
from tests.online.worker import BRISK
from voice99.errors import UserError
from voice99.online.server.store import StoreError
from voice99.online.server.valkey_store import ValkeyStore
from voice99.table.room_messages import Change, Leave, PlayedFor, SeatBot, Start

pytestmark = needs_valkey
STEADY = BRISK._replace(lease=60)


class DeafStore(ValkeyStore):
    async def _listen(self, observer):
        """Every publish is lost."""


class CountingStore(ValkeyStore):
    failed_commits = 0

    async def commit(self, room, news):
        try:
            return await super().commit(room, news)
        except StoreError:
            self.failed_commits += 1
            raise


async def store_url(stage):
    await stage.valkey(port := free_port())
    return f"valkey://{LOOPBACK}:{port}"


async def split_table(stage, first, second, **options):
    ann = await stage.host(server=first, **options)
    bob = await stage.join("Bob", ann.code, second)
    await ann.ask(SeatBot())
    await ann.ask(Start())
    await in_step([ann, bob])
    return ann, bob


async def finish(*people):
    await play_to_the_end(people)
    assert people[0].plays() == people[1].plays()
    assert_unbroken(people[0].plays())


@staged
async def test_workers_share_a_room_its_bots_and_its_timer(stage):
    url = await store_url(stage)
    workers = [await stage.worker(ValkeyStore(url, STEADY)) for _ in range(3)]
    ann, bob = await split_table(stage, *workers[:2], turn_seconds=1)
    await until(lambda: bob.notices(PlayedFor))
    await finish(ann, bob)
    for person in (ann, bob):
        await person.ask(Leave())
    with pytest.raises(UserError, match="no room"):
        await stage.join("Cy", ann.code, workers[2])


@staged
async def test_lost_publishes_lose_nothing(stage):
    url = await store_url(stage)
    workers = [await stage.worker(DeafStore(url, STEADY._replace(upkeep=0.03))) for _ in range(2)]
    await finish(*await split_table(stage, *workers))


@needs_signals
@pytest.mark.parametrize("moment", ["before", "after"])
@staged
async def test_a_worker_dies_around_a_commit(stage, moment):
    url = await store_url(stage)
    process, doomed = await stage.python_server("-m", "tests.online.worker", url, moment)
    survivor = await stage.worker(ValkeyStore(url, STEADY))
    ann, bob = await split_table(stage, doomed, survivor)
    play = ann.any_play()
    ann.send(play)
    assert await process.wait() == -signal.SIGKILL
    # As a load balancer would, give the dead worker's address to a live one.
    await stage.worker(ValkeyStore(url, STEADY), port=int(doomed.split(":")[1]))
    answer = await until(lambda: next((u for u in ann.updates if u.answers is play), None))
    assert answer.refusal is None
    await finish(ann, bob)
    assert bob.plays()[0].move == play.move


@needs_signals
@staged
async def test_a_dead_workers_players_are_marked_away(stage):
    url = await store_url(stage)
    process, doomed = await stage.python_server("-m", "tests.online.worker", url, "before")
    _, bob = await split_table(stage, doomed, await stage.worker(ValkeyStore(url, STEADY)))
    process.kill()
    assert await until(lambda: bob.changes(Change.AWAY)) == ["Ann"]


@pytest.mark.parametrize("persists", [True, False], ids=["with its data", "empty"])
@staged
async def test_the_store_restarts(stage, tmp_path, persists):
    port, keeping = free_port(), ("--appendonly", "yes", "--appendfsync", "always")
    options = ("--dir", str(tmp_path), *(keeping if persists else ()))
    store = await stage.valkey(port, *options)
    stores = [CountingStore(f"valkey://{LOOPBACK}:{port}", STEADY) for _ in range(2)]
    ann, bob = await split_table(stage, *[await stage.worker(each) for each in stores])
    await play_turns([ann, bob], 1)
    store.kill()
    await until(lambda: not any(each.healthy for each in stores))
    bob.send(bob.any_play())
    await until(lambda: stores[1].failed_commits)
    await stage.valkey(port, *options)
    await finish(ann, bob)
    assert not any(update.recap for update in ann.updates + bob.updates)
