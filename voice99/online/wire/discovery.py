"""Finds a room on the local network from its code alone, by multicast DNS.

Nothing else depends on it: where multicast is blocked, players give an address instead.
zeroconf is slow to load, so import this module only where it is used.
"""

import asyncio
import contextlib
import hashlib
import secrets

from zeroconf import DNSQuestionType, Error, ServiceInfo
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from voice99.online.wire.addresses import is_loopback, lan_ips, reachable_ips, url_of
from voice99.online.wire.protocol import MOST_LISTED
from voice99.table.room.state import Address

SERVICE = "_voice99._tcp.local."
SEARCH_SECONDS = 4.0
BROWSE_SECONDS = 1.5
_MOST_ADDRESSES = 8
# A multicast answer reaches every program that shares the port on this computer.
_MULTICAST = DNSQuestionType.QM


async def advertise(code: str, address: Address) -> None:
    """Tell the local network where the room is, until cancelled."""
    ips = [ip for ip in reachable_ips(address.ip) if not is_loopback(ip) and ":" not in ip]
    if not ips:
        return
    server = f"voice99-{secrets.token_hex(4)}.local."
    info = ServiceInfo(SERVICE, _name(code), address.port, server=server, parsed_addresses=ips)
    with contextlib.suppress(OSError, Error):
        async with AsyncZeroconf(ips) as zeroconf:
            # After a takeover, the old host's record may still be in caches.
            await zeroconf.async_register_service(info, cooperating_responders=True)
            await asyncio.Event().wait()


async def find(code: str) -> list[str]:
    """The URLs at which the room's host says that it listens."""
    with contextlib.suppress(OSError, Error):
        if ips := lan_ips():
            async with AsyncZeroconf(ips) as zeroconf:
                return await _urls_of(zeroconf, [_name(code)], SEARCH_SECONDS)
    return []


async def find_all() -> list[str]:
    """The URLs of all rooms on the network, listed or not. Each host must be asked which it is."""
    names: set[str] = set()
    note = [lambda name, **_: names.add(name)]
    with contextlib.suppress(OSError, Error):
        if ips := lan_ips():
            async with AsyncZeroconf(ips) as zeroconf:
                own = zeroconf.zeroconf
                async with AsyncServiceBrowser(own, SERVICE, note, question_type=_MULTICAST):
                    await asyncio.sleep(BROWSE_SECONDS)
                return await _urls_of(zeroconf, sorted(names)[:MOST_LISTED], BROWSE_SECONDS)
    return []


async def _urls_of(zeroconf: AsyncZeroconf, names: list[str], seconds: float) -> list[str]:
    async def look_up(name: str) -> list[str]:
        info = AsyncServiceInfo(SERVICE, name)
        await info.async_request(zeroconf.zeroconf, seconds * 1000, _MULTICAST)
        ips = [ip for ip in info.parsed_addresses() if not is_loopback(ip)][:_MOST_ADDRESSES]
        return [url_of(Address(ip, info.port)) for ip in ips if info.port]

    return [url for urls in await asyncio.gather(*map(look_up, names)) for url in urls]


def _name(code: str) -> str:
    """A digest, so that a glance at the network's services does not give the code away."""
    return f"{hashlib.sha256(code.encode()).hexdigest()[:20]}.{SERVICE}"
