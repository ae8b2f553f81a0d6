"""A browser's seat: carries messages between the page, its dialogue and the room."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from voice99.errors import UserError
from voice99.language.phrasing import rooms as wording
from voice99.online.wire import protocol
from voice99.online.wire.channels import Channel, Tasks
from voice99.online.wire.limits import Bucket, Limits
from voice99.online.wire.protocol import GoodbyeError, Snapshot, receive_reply
from voice99.table import codec
from voice99.table.room_messages import ListedTable, Reason
from voice99.web.conversation import Conversation
from voice99.web.messages import Command, Input, Output, Ping, Pong, Sit
from voice99.web.thinking import Thinkers

_LIMITS = Limits()
# After a command, a seat rests this many times as long as the command took. So no seat can have
# more than a fifth of the server's time.
_REST = 4


def tell(browser: Channel, message: Output) -> None:
    browser.send(codec.encode(message))


class PageSeat:
    """Lasts for one connection. The page itself keeps all that is needed to come back."""

    def __init__(
        self,
        browser: Channel,
        room: Channel,
        sit: Sit,
        thinkers: Thinkers,
        find_tables: Callable[[], Awaitable[list[ListedTable]]],
    ) -> None:
        self._browser, self._room, self._find_tables = browser, room, find_tables
        self._talk = Conversation(sit, self._start_listing, thinkers.think)
        self._thinkers = thinkers
        self._loop = asyncio.get_running_loop()
        self._one_at_a_time = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None  # for the dialogue's next timer
        self._tasks = Tasks()

    async def serve(self) -> None:
        """Serve until `GoodbyeError`, `ChannelClosedError` or `UserError` is raised."""
        self._room.send(codec.encode(self._talk.hello(), protocol.Opening))
        try:
            sides = [self._tasks.spawn(self._hear_room()), self._tasks.spawn(self._hear_page())]
            ended, _ = await asyncio.wait(sides, return_when=asyncio.FIRST_COMPLETED)
            errors = [side.exception() for side in sides if side in ended]
            raise next(filter(None, errors))
        finally:
            self._set_alarm(None)
            await self._tasks.cancel()

    async def _hear_room(self) -> None:
        while True:
            if isinstance(reply := await receive_reply(self._room), Snapshot):
                async with self._changing():
                    self._talk.room_says(reply)

    async def _hear_page(self) -> None:
        pace = Bucket(_LIMITS.message_burst, _LIMITS.messages_per_second)
        while True:
            data = await self._browser.receive()
            if not pace.take():
                raise GoodbyeError(Reason.TOO_FAST)
            if not self._talk.is_seated:
                tell(self._browser, Pong())  # a new host is still gathering the players
            elif spent := await self._obey(data):
                await asyncio.sleep(spent * _REST)

    async def _obey(self, data: bytes) -> float:
        """Act on one message from the page. If it was a command, give the seconds that it took."""
        try:
            message = codec.decode(data, Input)
        except codec.MalformedError:
            async with self._changing():
                self._talk.dialogue.stage.say.refuse(wording.MALFORMED)
            return 0
        if isinstance(message, Ping):
            tell(self._browser, Pong())
            return 0
        async with self._changing():
            job = partial(self._talk.page_says, message)
            if isinstance(message, Command):
                command = self._talk.dialogue.foresee(message.text)
                return await self._thinkers.carry_out(command, job)
            job()
            return 0

    @contextlib.asynccontextmanager
    async def _changing(self) -> AsyncIterator[None]:
        """Lock the conversation for one change, then send what results to the page and the room."""
        async with self._one_at_a_time:
            self._talk.dialogue.stage.now = self._loop.time()
            yield
            if news := self._talk.news():
                tell(self._browser, news)
            if request := self._talk.mirror.next_request():
                self._room.send(codec.encode(request))
            self._set_alarm(self._talk.dialogue.stage.timers.next_deadline)

    def _set_alarm(self, deadline: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if deadline is not None:
            self._alarm = self._loop.call_at(
                deadline, lambda: self._tasks.spawn(self._ring(deadline))
            )

    async def _ring(self, deadline: float) -> None:
        async with self._changing():
            self._talk.dialogue.stage.timers.fire(deadline)

    def _start_listing(self) -> None:
        self._tasks.spawn(self._list_tables())

    async def _list_tables(self) -> None:
        dialogue = self._talk.dialogue
        try:
            report = partial(dialogue.found_tables, await self._find_tables())
        except UserError as error:
            report = partial(dialogue.stage.say.refuse, str(error))
        async with self._changing():
            report()
