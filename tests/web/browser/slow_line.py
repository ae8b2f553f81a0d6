"""A line with real delay between a browser and a room. Throttling may miss websockets."""

import asyncio
import contextlib
import threading
import time
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"


class SlowLine:
    """A TCP proxy to a link on loopback. Open its own `link` in place of that one."""

    def __init__(self, link, round_trip=0.12):
        self.round_trip = round_trip  # in seconds. A test may change it at any time
        self._port, self._flowing, self._is_cut = urlsplit(link).port, asyncio.Event(), False
        self._writers = set()
        self._flowing.set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, LOOPBACK, 0))
        port = self._server.sockets[0].getsockname()[1]
        self.link = link.replace(f":{self._port}", f":{port}", 1)

    def freeze(self):
        """Hold everything back, both ways, but keep the connections open."""
        self._run(self._become(flowing=False, cut=False))

    def cut(self):
        """Drop every connection with all that it holds, and refuse new ones."""
        self._run(self._become(flowing=True, cut=True))

    def mend(self):
        """End a freeze, which delivers what was held back, or end a cut."""
        self._run(self._become(flowing=True, cut=False))

    def close(self):
        self.cut()
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _become(self, *, flowing, cut):
        self._is_cut = cut
        for writer in self._writers if cut else ():
            writer.transport.abort()
        self._flowing.set() if flowing else self._flowing.clear()

    async def _stop(self):
        self._server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _connect(self, from_browser, to_browser):
        writers = {to_browser}
        with contextlib.suppress(OSError):
            from_room, to_room = await asyncio.open_connection(LOOPBACK, self._port)
            writers.add(to_room)
            self._writers |= writers
            if not self._is_cut:
                ways = self._carry(from_browser, to_room), self._carry(from_room, to_browser)
                await asyncio.gather(*ways)
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _carry(self, reader, writer):
        on_the_way = asyncio.Queue()

        async def take():
            with contextlib.suppress(OSError):
                while data := await reader.read(65536):
                    on_the_way.put_nowait((time.monotonic() + self.round_trip / 2, data))
            on_the_way.put_nowait(None)

        async def deliver():
            while parcel := await on_the_way.get():
                due, data = parcel
                await asyncio.sleep(due - time.monotonic())
                await self._flowing.wait()
                if not writer.is_closing():
                    writer.write(data)
            await self._flowing.wait()
            writer.close()

        await asyncio.gather(take(), deliver())
