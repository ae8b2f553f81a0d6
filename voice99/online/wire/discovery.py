"""Finds the rooms on the local network, by multicast DNS. Their names are random.

Nothing else depends on it: where multicast is blocked, players give an address instead.
zeroconf is slow to load, so import this module only where it is used.
"""

import asyncio
import contextlib
import secrets
from collections.abc import Awaitable, Callable

from zeroconf import DNSQuestionType, Error, ServiceInfo, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from voice99.online.wire.addresses import is_loopback, lan_ips, reachable_ips, url_of
from voice99.online.wire.channels import Tasks
from voice99.table.room.state import Address

SERVICE = "_voice99._tcp.local."
SEARCH_SECONDS = 4.0  # for one room, which is usually found at once
BROWSE_SECONDS = 1.5  # for all of them
_MOST_ROOMS = 50
_MOST_ADDRESSES = 8
# A multicast answer reaches every program that shares the port on this computer.
_MULTICAST = DNSQuestionType.QM


async def advertise(address: Address) -> None:
    """Tell the local network that there is a room at `address`, until cancelled."""
    ips = [ip for ip in reachable_ips(address.ip) if not is_loopback(ip) and ":" not in ip]
    if not ips:
        return
    name = f"voice99-{secrets.token_hex(8)}"
    info = ServiceInfo(
        SERVICE, f"{name}.{SERVICE}", address.port, server=f"{name}.local.", parsed_addresses=ips
    )
    with contextlib.suppress(OSError, Error):
        async with AsyncZeroconf(ips) as zeroconf:
            # The name is unique, so there is no need to spend a second on checking that.
            await zeroconf.async_register_service(info, cooperating_responders=True)
            await asyncio.Event().wait()


async def visit_rooms(visit: Callable[[str], Awaitable[None]], seconds: float) -> None:
    """Call `visit` with each URL that is advertised in this time, and wait for all the calls."""
    names: set[str] = set()
    visits = Tasks()

    async def look_up(zeroconf: Zeroconf, name: str) -> None:
        info = AsyncServiceInfo(SERVICE, name)
        await info.async_request(zeroconf, BROWSE_SECONDS * 1000, _MULTICAST)
        ips = [ip for ip in info.parsed_addresses() if not is_loopback(ip)][:_MOST_ADDRESSES]
        await asyncio.gather(*(visit(url_of(Address(ip, info.port))) for ip in ips if info.port))

    def found(zeroconf: Zeroconf, name: str, **_: object) -> None:
        if name not in names and len(names) < _MOST_ROOMS:
            names.add(name)
            visits.spawn(look_up(zeroconf, name))

    if not (own_ips := lan_ips()):
        return
    with contextlib.suppress(OSError, Error):
        async with AsyncZeroconf(own_ips) as own:
            browser = AsyncServiceBrowser(own.zeroconf, SERVICE, [found], question_type=_MULTICAST)
            try:
                async with browser:
                    await asyncio.sleep(seconds)
                await visits.wait()
            finally:
                await visits.cancel()
