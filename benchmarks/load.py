"""How much one worker carries, how it compares with bare websockets, and what a crash costs.

    python benchmarks/load.py

It takes under five minutes, talks only to loopback, and needs Linux for its memory and processor
figures. The last part needs valkey-server or redis-server. The players here are a minimal client,
so that the server is what limits the rate.
"""

import argparse
import asyncio
import contextlib
import json
import os
import random
import resource
import secrets
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Coroutine, Iterator
from pathlib import Path

import msgspec
from websockets.asyncio.server import ServerConnection, broadcast, serve

from voice99.game import PRESETS, Card, moves_of, preview
from voice99.online.server import collect_garbage_by_the_clock
from voice99.online.server.store import NEWS_KEPT
from voice99.online.wire.limits import Timings
from voice99.online.wire.protocol import PROTOCOL
from voice99.table import codec

LOOPBACK = "127.0.0.1"
SEATS = 4
RULES = PRESETS["milestones"]
NEW_ROOM = {"rules": json.loads(codec.encode(RULES))}
TIMINGS = Timings()
HANDSHAKE = (
    "GET /{} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{}\r\n"
)
TEXT, PING, PONG = 1, 9, 10


class Game(msgspec.Struct):
    total: int
    turn: int
    turn_id: int
    winner: int | None


class Shared(msgspec.Struct):
    version: int
    game: Game | None


class Own(msgspec.Struct):
    hand: list[str]


class Snapshot(msgspec.Struct):
    """As much of one as it takes to play."""

    shared: Shared
    own: Own
    roster: dict | None = None


read_snapshot = msgspec.json.Decoder(Snapshot).decode


class Player(asyncio.Protocol):
    headers = ""

    def __init__(self, table: "Table", port: int) -> None:
        self.table, self.port = table, port
        self.hello = {"type": "hello", "protocol": PROTOCOL, "token": secrets.token_hex(16)}
        self.snapshot: Snapshot | None = None
        self.heard: list[bytes] = []
        self.heard_at, self.number, self.unanswered = 0.0, 0, b""

    async def connect(self) -> None:
        self.buffer, self.upgraded = b"", False
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, LOOPBACK, self.port)
        self.transport.write(HANDSHAKE.format(id(self.table), self.headers).encode())

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        size = len(payload)
        length = bytes([128 + size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        if self.upgraded and not self.transport.is_closing():
            self.transport.write(bytes([128 + opcode]) + length + bytes(4) + payload)

    def ping(self) -> None:
        self.send(b"ping", PING)

    def data_received(self, data: bytes) -> None:
        data = self.buffer + data
        if not self.upgraded and b"\r\n\r\n" in data:
            self.upgraded, data = True, data.partition(b"\r\n\r\n")[2]
            self.send(msgspec.json.encode(self.hello))
            if self.unanswered:
                self.send(self.unanswered)
        while self.upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            if data[0] & 15 == TEXT:
                self.hear(data[start:end])
            elif data[0] & 15 == PING:
                self.send(data[start:end], PONG)
            data = data[end:]
        self.buffer = data

    def hear(self, message: bytes) -> None:
        self.snapshot = read_snapshot(message)
        self.table.roster = self.snapshot.roster or self.table.roster
        if self.table.keeps_messages:
            self.heard.append(message)
        if not self.heard_at and self.position != self.table.position:
            self.heard_at, self.unanswered = time.perf_counter(), b""
            self.table.one_more_has_heard()

    def connection_lost(self, _: Exception | None) -> None:
        table = self.table
        if table.spare_port and self.port != table.spare_port and self.snapshot:
            bookmark = {"era": table.roster["era"], "version": self.snapshot.shared.version}
            self.hello |= {"new_room": None, "code": table.roster["code"], "bookmark": bookmark}
            self.port, self.returning = table.spare_port, asyncio.create_task(self.connect())

    @property
    def position(self) -> int | None:
        game = self.snapshot.shared.game if self.snapshot else None
        return game.turn_id if game else -1


class Table:
    """Four players. A move is over when all of them have heard it."""

    player = Player

    def __init__(self, ports: list[int], *, keeps_messages: bool = False) -> None:
        self.players = [self.player(self, ports[seat % len(ports)]) for seat in range(SEATS)]
        self.keeps_messages, self.spare_port = keeps_messages, 0
        self.roster: dict = {}
        self.position: int | None = None
        self.played: list[tuple[int, str]] = []
        self.replies: list[float] = []

    async def open(self) -> None:
        for player in self.players:
            player.hello |= {"code": self.roster["code"]} if self.roster else {"new_room": NEW_ROOM}
            self.expect(1)
            await player.connect()
            await self.all_heard

    def expect(self, count: int) -> None:
        self.awaited, self.all_heard = count, asyncio.get_running_loop().create_future()

    def one_more_has_heard(self) -> None:
        self.awaited -= 1
        if not self.awaited and not self.all_heard.done():
            self.all_heard.set_result(None)

    async def move(self) -> None:
        game = self.players[0].snapshot.shared.game
        if game is None or game.winner is not None:
            mover, request = self.players[0], {"type": "start"}
        else:
            mover = self.players[game.turn]
            moves = moves_of(RULES, map(Card, mover.snapshot.own.hand))
            card, choice = max(moves, key=lambda move: preview(RULES, game.total, move).gain)
            move = {"card": str(card), "choice": choice}
            request = {"type": "play_card", "turn_id": game.turn_id, "move": move}
            self.played.append((game.turn, str(card)))
        self.position = mover.position
        for player in self.players:
            player.heard_at = 0.0
        self.expect(SEATS)
        mover.number += 1
        mover.unanswered = msgspec.json.encode({"number": mover.number, "request": request})
        sent_at = time.perf_counter()
        mover.send(mover.unanswered)
        await self.all_heard
        self.replies.append(mover.heard_at - sent_at)

    async def play(self, seconds: float, every: float) -> None:
        end = time.perf_counter() + seconds
        due = time.perf_counter() + random.uniform(0, every)
        while max(due, time.perf_counter()) < end:
            if every:
                await asyncio.sleep(due - time.perf_counter())
                due += every
            await self.move()

    def plays_heard_by(self, player: Player) -> list[tuple[int, str]]:
        plays = []
        for snapshot in map(json.loads, player.heard):
            events = [*snapshot.get("recap", {}).get("missed", []), *snapshot["events"]]
            plays += [(e["seat"], e["move"]["card"]) for e in events if e["type"] == "played"]
        return plays


class Page(Player):
    """A browser with a screen reader. It taps what it is offered, and knows nothing else."""

    headers = "Origin: http://localhost\r\nSec-WebSocket-Protocol: voice99.page\r\n"

    def __init__(self, table: "Table", port: int) -> None:
        super().__init__(table, port)
        self.hello |= {"type": "take_seat", "run": "", "site": ""}
        self.shown: dict = {}
        self.answer: asyncio.Future | None = None

    def hear(self, message: bytes) -> None:
        news, self.heard_at = msgspec.json.decode(message), time.perf_counter()
        self.shown = news.get("table") or self.shown
        if news.get("lines") and self.answer and not self.answer.done():
            self.answer.set_result(time.perf_counter())

    def ping(self) -> None:
        """Only after a silence, as the page does."""
        if time.perf_counter() - self.heard_at > 4:
            self.send(b'{"type":"ping"}')

    def listen(self) -> asyncio.Future:
        self.answer = asyncio.get_running_loop().create_future()
        return self.answer

    async def tap(self, command: str) -> float:
        """How long the answer took."""
        answer, sent_at = self.listen(), time.perf_counter()
        tap = {"type": "command", "text": command, "moment": self.shown["moment"]}
        self.send(msgspec.json.encode(tap))
        return await answer - sent_at


class PageTable(Table):
    """A move is one tap: a card, a value, a yes, or one time in ten a question."""

    player = Page

    async def open(self) -> None:
        for page, name in zip(self.players, ("Ann", "Bob", "Cy", "Di"), strict=True):
            page.hello |= {"name": name, "code": self.players[0].shown.get("code")}
            welcome = page.listen()
            await page.connect()
            await welcome

    async def move(self) -> None:
        page = next((each for each in self.players if each.shown["my_turn"]), self.players[0])
        shown = page.shown
        if shown["asking"]:
            commands = [each["command"] for each in shown["board"]["options"]]
            command = "yes" if "yes" in commands else commands[0]
        elif not shown["my_turn"]:
            command = "start" if shown["board"]["options"] else "status"
        elif random.random() < 0.1:
            command = random.choice(("status", "hint"))
        else:
            command = (
                "play " + min(shown["board"]["choices"], key=lambda way: way["costly"])["card"]
            )
        self.replies.append(await page.tap(command))


@contextlib.asynccontextmanager
async def tables_on(ports: list[int], count: int, kind: type[Table] = Table, **options: bool):
    async def keep_pinging() -> None:
        """As real clients do."""
        while True:
            for tenth in range(100):
                await asyncio.sleep(TIMINGS.ping_interval / 100)
                for player in players[tenth::100]:
                    player.ping()

    tables = [kind(ports, **options) for _ in range(count)]
    players = [player for table in tables for player in table.players]
    for at in range(0, count, 50):
        await asyncio.wait_for(asyncio.gather(*(t.open() for t in tables[at : at + 50])), 60)
    pinging = asyncio.create_task(keep_pinging())
    try:
        yield tables
    finally:
        pinging.cancel()
        for player in players:
            player.table.spare_port = 0
            player.transport.close()


async def play(tables: list[Table], seconds: float, every: float = 0) -> list[float]:
    """Every reply's time, in order of size."""
    for table in tables:
        table.replies.clear()
    await asyncio.wait_for(asyncio.gather(*(t.play(seconds, every) for t in tables)), seconds + 30)
    return sorted(reply for table in tables for reply in table.replies)


@contextlib.contextmanager
def running(*command: str) -> Iterator[subprocess.Popen]:
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def server(*command: str) -> Iterator[tuple[subprocess.Popen, int]]:
    with running(sys.executable, *command) as process:
        yield process, int(process.stdout.readline().rpartition(":")[2])


def worker(*options: str):
    # Every player here has the same address, so the limits for one address are lifted.
    lifted = ("--max-connections-per-address", "100000", "--max-rooms-per-minute", "100000")
    return server("-m", "voice99", "serve", "--port", "0", *lifted, *options)


def cpu_seconds(*processes: subprocess.Popen) -> float:
    stats = [Path(f"/proc/{each.pid}/stat").read_text().rpartition(")")[2] for each in processes]
    ticks = sum(int(field) for stat in stats for field in stat.split()[11:13])
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: subprocess.Popen) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def spread(replies: list[float]) -> str:
    median, p99 = (1000 * replies[int(len(replies) * share)] for share in (0.5, 0.99))
    return (
        f"median {median:.1f} ms, 99th percentile {p99:.1f} ms, worst {1000 * replies[-1]:.0f} ms"
    )


async def steady(rooms: int, seconds: float) -> None:
    with worker() as (process, port):
        async with tables_on([port], rooms) as tables:
            await play(tables, 2, every=2)
            before = cpu_seconds(process)
            replies = await play(tables, seconds, every=2)
            load = (cpu_seconds(process) - before) / seconds
            print(f"One worker, {rooms} rooms, a move every 2 s in each ({len(replies)} moves)")
            print(f"  replies: {spread(replies)}")
            print(f"  {load:.0%} of a core, {peak_megabytes(process):.0f} MB")
            # A room keeps its recent history, so it grows during its first few hundred moves.
            for _ in range(12):
                await play(tables, seconds / 5)
                if (aged := min(len(table.played) for table in tables)) >= NEWS_KEPT:
                    break
            print(f"  {peak_megabytes(process):.0f} MB after {aged} moves or more in each room")


async def pages(seats: int, seconds: float, every: float) -> None:
    async def keep_reviewing(page: Page) -> None:
        while True:
            await page.tap("review")

    with worker() as (process, port):
        print(f"One worker, {seats} browser seats, a tap every {every:g} s at each table")
        async with contextlib.AsyncExitStack() as stack:
            tables, sizes = [], [peak_megabytes(process)]
            for _ in range(4):
                more = tables_on([port], seats // SEATS // 4, PageTable)
                tables += await stack.enter_async_context(more)
                await play(tables, 2 * every, every)
                sizes.append(peak_megabytes(process))
            before = cpu_seconds(process)
            replies = await play(tables, seconds, every)
            load = (cpu_seconds(process) - before) / seconds
            print(f"  replies to {len(replies)} taps: {spread(replies)}")
            print(f"  {load:.0%} of a core, {peak_megabytes(process):.0f} MB")
            print(f"  MB empty, and with each quarter: {', '.join(f'{mb:.0f}' for mb in sizes)}")

            [pest] = await stack.enter_async_context(tables_on([port], 1, PageTable))
            while not pest.players[0].shown["winner"]:
                await pest.move()
                await asyncio.sleep(0.02)
            pests = [asyncio.create_task(keep_reviewing(page)) for page in pest.players]
            replies = await play(tables, seconds, every)
            for task in pests:
                task.cancel()
            print(f"  while {SEATS} more ask for reviews without a pause: {spread(replies)}")


async def flat_out(process: subprocess.Popen, tables: list[Table], seconds: float) -> list[float]:
    before, began = cpu_seconds(process), time.perf_counter()
    moves = len(await play(tables, seconds))
    return [moves / (time.perf_counter() - began), moves / (cpu_seconds(process) - before)]


async def beside_bare(seconds: float) -> None:
    with worker() as (process, port), tempfile.TemporaryDirectory() as folder:
        async with tables_on([port], 1, keeps_messages=True) as [table]:
            while not (game := table.players[0].snapshot.shared.game) or game.winner is None:
                await table.move()
        count = len(table.replies)
        script = [[each.heard[0].decode() for each in table.players]]
        script += [[p.heard[at - count].decode() for p in table.players] for at in range(count)]
        Path(folder, "game").write_text(json.dumps(script))
        size = sum(len(message) for move in script[1:] for message in move) / count
        bare = (__file__, "--bare", f"{folder}/game")
        with server(*bare) as sending, server(*bare, "--broadcast") as broadcasting:
            rivals = {"voice99": (process, port), "bare, send": sending}
            rivals["bare, broadcast"] = broadcasting
            async with contextlib.AsyncExitStack() as stack:
                loads = [
                    (each, await stack.enter_async_context(tables_on([its_port], 200)))
                    for each, its_port in rivals.values()
                ]
                # In turns, so that all three meet the same weather.
                rounds = [[await flat_out(*load, seconds / 12) for load in loads] for _ in range(5)]
    print(f"Flat out, 200 rooms, {size:.0f} bytes sent for each move (medians of 5 rounds)")
    medians = [
        [statistics.median(figures) for figures in zip(*results, strict=True)]
        for results in zip(*rounds, strict=True)
    ]
    for name, (rate, per_cpu) in zip(rivals, medians, strict=True):
        shares = f" (voice99 has {medians[0][0] / rate:.0%} and {medians[0][1] / per_cpu:.0%})"
        figures = f"{rate:.0f} moves a second, {per_cpu:.0f} for each second of its CPU"
        print(f"  {name}: {figures}{shares * (name != 'voice99')}")


async def serve_bare(script: list[list[str]], broadcasts: bool) -> None:
    """Answers each request with the next four messages of a recorded game, and does no more."""
    rooms: dict[str, tuple[list[ServerConnection], Iterator[list[str]]]] = {}

    def moves() -> Iterator[list[str]]:
        while True:
            yield from script[1:]

    async def replay(connection: ServerConnection) -> None:
        seats, game = rooms.setdefault(connection.request.path, ([], moves()))
        await connection.recv()
        await connection.send(script[0][len(seats)])
        seats.append(connection)
        while await connection.recv(decode=False):
            for seat, message in zip(seats, next(game), strict=True):
                if broadcasts:
                    broadcast((seat,), message)
                else:
                    await seat.send(message)

    pings = {"ping_interval": TIMINGS.ping_interval, "ping_timeout": TIMINGS.ping_timeout}
    async with serve(replay, LOOPBACK, 0, compression=None, **pings) as bare:
        print(f":{bare.sockets[0].getsockname()[1]}", flush=True)
        await bare.serve_forever()


async def two_workers(rooms: int, seconds: float) -> bool:
    program = shutil.which("valkey-server") or shutil.which("redis-server")
    if program is None:
        print("Two workers: skipped, as there is no valkey-server or redis-server")
        return True
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    store = ("--store", f"valkey://{LOOPBACK}:{port}")
    with running(program, "--bind", LOOPBACK, "--port", str(port), "--save", "") as valkey:
        next(line for line in valkey.stdout if "Ready to accept" in line)
        with worker(*store) as (doomed, first), worker(*store) as (survivor, second):
            async with tables_on([first, second], rooms, keeps_messages=True) as tables:
                await play(tables, 2, every=2)
                before = cpu_seconds(doomed, survivor), cpu_seconds(valkey)
                calm = await play(tables, seconds / 2, every=2)
                in_workers = 1000 * (cpu_seconds(doomed, survivor) - before[0]) / len(calm)
                in_store = 1000 * (cpu_seconds(valkey) - before[1]) / len(calm)
                for table in tables:
                    table.spare_port = second
                asyncio.get_running_loop().call_later(seconds / 8, doomed.kill)
                rough = await play(tables, seconds / 2, every=2)
    wrong = sum(t.plays_heard_by(player) != t.played for t in tables for player in t.players)
    print(f"Two workers on {Path(program).name}, {rooms} rooms, each with players on both")
    print(f"  replies: {spread(calm)}")
    print(f"  CPU for a move: {in_workers:.2f} ms in the workers, {in_store:.2f} ms in the store")
    print(f"  with one worker killed: {spread(rough)}")
    print(f"  {sum(len(t.played) for t in tables)} cards; {wrong} players missed or repeated any")
    return not wrong


def run(work: Coroutine):
    """With the worker's own care over garbage, for the players and the bare server alike."""

    async def beside_the_collector():
        collector = asyncio.create_task(collect_garbage_by_the_clock())
        try:
            return await work
        finally:
            collector.cancel()

    return asyncio.run(beside_the_collector())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=1000)
    parser.add_argument("--seats", type=int, default=1000, help="in browsers")
    parser.add_argument("--pace", type=float, default=2, help="seconds between a table's taps")
    parser.add_argument("--seconds", type=float, default=24, help="for each measurement")
    parser.add_argument("--only", choices=("steady", "pages", "bare", "valkey"))
    parser.add_argument("--bare", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--broadcast", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    # Some parts use a quarter of the seats or of the rooms, which must be at least one table.
    if args.seats < 4 * SEATS or args.rooms < 4:
        parser.error(f"give at least {4 * SEATS} seats and 4 rooms")
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    if args.bare:
        run(serve_bare(json.loads(args.bare.read_text()), args.broadcast))
    if args.only in (None, "steady"):
        run(steady(args.rooms, args.seconds))
    if args.only in (None, "pages"):
        run(pages(args.seats, args.seconds, args.pace))
    if args.only in (None, "bare"):
        run(beside_bare(args.seconds))
    if args.only in (None, "valkey"):
        return 0 if run(two_workers(args.rooms // 4, args.seconds)) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
