"""The player's side of a room: it sends their requests, and reports what happens."""

import asyncio
import contextlib
from collections.abc import Callable

from voice99.online.client.connection import Connection
from voice99.online.wire.channels import ChannelClosedError, Tasks
from voice99.online.wire.protocol import SEAT_IS_GONE, TEMPORARY, GoodbyeError
from voice99.table.codec import MalformedError
from voice99.table.room_messages import (
    LinkBack,
    LinkEnded,
    LinkLost,
    LinkReport,
    Reason,
    Rename,
    RoomRequest,
)

NONSENSE = "The other side sent something that this game does not understand, so I have hung up."
_GAVE_UP = (
    "I could not get back to the room. Check your network, then join again with the same code."
)
_LAST_REQUESTS_SECONDS = 2.0

Report = Callable[[LinkReport], None]


class Link:
    """Takes a connection that is open, and reports on its room until the player leaves it."""

    def __init__(self, connection: Connection, report: Report) -> None:
        self.connection, self._report = connection, report
        self._mirror, self._timings = connection.mirror, connection.timings
        self._may_send, self._all_answered = asyncio.Event(), asyncio.Event()
        self._ended = False
        self._tasks = Tasks()
        self._tasks.spawn(self._stay_in_the_room())
        self._tasks.spawn(self._send_requests())

    def send(self, request: RoomRequest) -> None:
        if not self._ended:
            if isinstance(request, Rename):
                self.connection.seat_file.add_name(request.name)
            self._mirror.queue(request)
            self._all_answered.clear()
            self._may_send.set()

    async def close(self) -> None:
        """Hang up, once the last requests have had a moment to get through."""
        if self._mirror.waiting and not self._ended:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._all_answered.wait(), _LAST_REQUESTS_SECONDS)
        self._ended = True
        await self._tasks.cancel()
        await self.connection.close(for_good=self._mirror.parting is Reason.LEFT)

    async def _stay_in_the_room(self) -> None:
        sentence, for_good = _GAVE_UP, False
        try:
            while True:
                await self._report_updates()
                if reason := self._mirror.parting:
                    raise GoodbyeError(reason)
                await self._reconnect()
        except GoodbyeError as error:
            sentence, for_good = str(error), error.reason in SEAT_IS_GONE
        except MalformedError:
            sentence = NONSENSE
        except TimeoutError:
            pass
        self._ended = True
        self._all_answered.set()
        self._report(LinkEnded(sentence))
        await self.connection.close(for_good=for_good)

    async def _report_updates(self) -> None:
        """Report what the room sends, until the connection is lost."""
        updates = self.connection.welcome
        try:
            while True:
                for update in updates:
                    self._report(update)
                (self._may_send if self._mirror.waiting else self._all_answered).set()
                updates = await self.connection.receive()
        except (ChannelClosedError, GoodbyeError) as error:
            if isinstance(error, GoodbyeError) and error.reason not in TEMPORARY:
                raise
        finally:
            self.connection.hang_up()

    async def _send_requests(self) -> None:
        while await self._may_send.wait():
            self._may_send.clear()
            if self.connection.send_next_request():
                await asyncio.sleep(self._timings.request_gap)

    async def _reconnect(self) -> None:
        """The player hears of a lost connection only if it is not back within a moment."""
        reconnecting = self._tasks.spawn(self.connection.reconnect())
        back_at_once, _ = await asyncio.wait([reconnecting], timeout=self._timings.hiccup)
        if not back_at_once:
            self._report(LinkLost())
        await reconnecting
        if not back_at_once:
            self._report(LinkBack())
