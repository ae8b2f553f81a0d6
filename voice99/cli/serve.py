"""`voice99 serve`: run rooms for other people, with no player and no sound."""

import argparse
import asyncio
import contextlib
import logging
import signal
import sys

from voice99.errors import UserError
from voice99.online.server import ServerWorker, collect_garbage_by_the_clock
from voice99.online.server.store import MemoryStore, Store
from voice99.online.wire.addresses import DEFAULT_PORT, listening_address, url_of
from voice99.online.wire.limits import Limits, Timings
from voice99.table.room.state import Policy
from voice99.web.site import WebSite
from voice99.web.thinking import Thinkers

_LIMITS = {
    "connections": "open connections to this worker",
    "connections_per_address": "open connections from one address",
    "rooms": "rooms in the store",
    "rooms_per_minute": "rooms opened in a minute from one address",
    "guesses_per_minute": "wrong codes in a minute from one address",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bind", metavar="ADDRESS", default="127.0.0.1", help="listen here (default: %(default)s)"
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: 9999; 0 takes a free one")
    parser.add_argument("--store", metavar="URL", help="share the rooms, as in valkey://HOST:PORT")
    parser.add_argument(
        "--behind-proxy", action="store_true", help="take addresses from X-Forwarded-For"
    )
    parser.add_argument(
        "--drain-seconds",
        type=_count,
        metavar="N",
        default=25,
        help="after SIGTERM, how long games may take to finish (default: %(default)s)",
    )
    for name, meaning in _LIMITS.items():
        parser.add_argument(
            f"--max-{name.replace('_', '-')}",
            type=_count,
            metavar="N",
            default=Limits._field_defaults[name],
            help=f"{meaning} (default: %(default)s)",
        )


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    _allow_many_sockets(args.max_connections)
    asyncio.run(_serve(args))
    return 0


async def _serve(args: argparse.Namespace) -> None:
    address = listening_address(args.bind, DEFAULT_PORT if args.port is None else args.port)
    limits = Limits(**{name: getattr(args, f"max_{name}") for name in _LIMITS})
    store = _store(args.store)
    site = WebSite(on_a_server=True, thinkers=Thinkers(in_processes=True))
    site.warm_up()
    worker = ServerWorker(
        store, limits, Timings(), Policy(), behind_proxy=args.behind_proxy, site=site
    )
    loop = asyncio.get_running_loop()
    signals: asyncio.Queue[int] = asyncio.Queue()
    for number in (signal.SIGTERM, signal.SIGINT):
        with contextlib.suppress(ValueError):  # only the main thread has signals
            signal.signal(number, lambda got, _: loop.call_soon_threadsafe(signals.put_nowait, got))
    collector = asyncio.create_task(collect_garbage_by_the_clock())
    try:
        print(f"Listening on {url_of(await worker.start(address))}", flush=True)
        if await signals.get() == signal.SIGTERM:
            logging.info("Draining")
            ways_out = [asyncio.create_task(worker.drain()), asyncio.create_task(signals.get())]
            await asyncio.wait(ways_out, timeout=args.drain_seconds, return_when="FIRST_COMPLETED")
    finally:
        collector.cancel()
        await worker.close()
    logging.info("Stopped")


def _store(url: str | None) -> Store:
    if url is None:
        return MemoryStore()
    try:
        from voice99.online.server.valkey_store import ValkeyStore
    except ImportError:
        raise UserError(
            "--store needs the valkey package. Install it with: pip install valkey"
        ) from None
    return ValkeyStore(url)


def _allow_many_sockets(connections: int) -> None:
    """Raise the limit on open files, which many systems set to only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = connections + 200
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to 999999999")
    return int(text)
