"""The session's link to an online room. Online play is imported only when it is first used."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from voice99.dialogue.effects import FindTables, HostRoom, JoinRoom
from voice99.table.room_messages import (
    LinkReport,
    ListedTable,
    RoomOptions,
    RoomRequest,
    RoomUpdate,
)

if TYPE_CHECKING:
    from voice99.online.client import Link


def copy_to_clipboard(text: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True


class RoomLink:
    def __init__(self, options: RoomOptions) -> None:
        self._options = options
        self._link: Link | None = None
        self._unanswered = 0  # the number of requests that the room has yet to answer
        self._has_listened = False
        self.searching = False  # a search for open tables is under way
        self.opening = False  # a room was requested, and has not yet answered or failed to open

    @property
    def is_open(self) -> bool:
        return self._link is not None

    @property
    def address(self) -> str:
        """Where friends can find the room. A takeover changes it."""
        return self._link.connection.address if self._link else ""

    @property
    def busy(self) -> bool:
        return self.opening or self.searching or self._unanswered > 0

    def may_meet_firewall(self, wish: HostRoom | JoinRoom | FindTables) -> bool:
        """Whether Windows may be about to show its firewall prompt. It is true at most once."""
        options = self._options
        listens = options.server is None or (isinstance(wish, JoinRoom) and not options.spectator)
        first, self._has_listened = not self._has_listened, self._has_listened or listens
        return sys.platform == "win32" and listens and first

    async def tables(self) -> list[ListedTable]:
        from voice99.online import client

        return await client.tables(self._options.server)

    async def open(
        self,
        wish: HostRoom | JoinRoom,
        report: Callable[[LinkReport], None],
        *,
        name: str,
        hurried: bool,
    ) -> None:
        from voice99.online import client
        from voice99.web.site import WebSite

        options = replace(self._options, name=name, hurried=hurried)
        room = wish.code if isinstance(wish, JoinRoom) else wish.rules
        # A guest needs the web site too, in case it takes over from the host.
        self._link = await client.enter(room, options, report, WebSite(on_a_server=False))

    def send(self, request: RoomRequest) -> None:
        if self._link is not None:
            self._unanswered += 1
            self._link.send(request)

    def note(self, report: LinkReport) -> None:
        self.opening = False
        if isinstance(report, RoomUpdate) and report.answers is not None:
            self._unanswered = max(self._unanswered - 1, 0)

    async def close(self) -> None:
        if self._link is not None:
            await self._link.close()
