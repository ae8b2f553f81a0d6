"""Finds a room on the local network from its code alone, by multicast DNS.

Nothing else depends on it: where multicast is blocked, players give an address instead.
"""

import asyncio
import contextlib
import hashlib
import ipaddress
import secrets
from typing import TYPE_CHECKING

from voice99.online.wire.addresses import is_loopback, url_of
from voice99.online.wire.protocol import MOST_LISTED
from voice99.table.room.state import Address

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

SERVICE = "_voice99._tcp.local."
SEARCH_SECONDS = 4.0
BROWSE_SECONDS = 1.5
_MOST_ADDRESSES = 8


async def advertise(code: str, address: Address) -> None:
    """Tell the local network where the room is, until cancelled."""
    ips = [ip for ip in reachable_ips(address.ip) if not is_loopback(ip) and ":" not in ip]
    if not ips:
        return
    from zeroconf import Error, ServiceInfo

    server = f"voice99-{secrets.token_hex(4)}.local."
    info = ServiceInfo(SERVICE, _name(code), address.port, server=server, parsed_addresses=ips)
    with contextlib.suppress(OSError, Error):
        async with _zeroconf(ips) as zeroconf:
            # After a takeover, the old host's record may still be in caches.
            await zeroconf.async_register_service(info, cooperating_responders=True)
            await asyncio.Event().wait()


async def find(code: str, seconds: float = SEARCH_SECONDS) -> list[str]:
    """The URLs at which the room's host says that it listens."""
    ips = lan_ips()
    if not ips:
        return []
    from zeroconf import DNSQuestionType, Error
    from zeroconf.asyncio import AsyncServiceInfo

    info = AsyncServiceInfo(SERVICE, _name(code))
    with contextlib.suppress(OSError, Error):
        async with _zeroconf(ips) as zeroconf:
            # A multicast answer reaches every program that shares the port on this computer.
            await info.async_request(zeroconf.zeroconf, seconds * 1000, DNSQuestionType.QM)
    return _urls(info)


async def find_all(seconds: float = BROWSE_SECONDS) -> list[str]:
    """The URLs of all rooms on the network, listed or not. Each host must be asked which it is."""
    ips = lan_ips()
    if not ips:
        return []
    from zeroconf import DNSQuestionType, Error
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo

    names: set[str] = set()
    infos: list[AsyncServiceInfo] = []
    with contextlib.suppress(OSError, Error):
        async with _zeroconf(ips) as zeroconf:
            handlers = [lambda name, **_: names.add(name)]
            own, multicast = zeroconf.zeroconf, DNSQuestionType.QM
            async with AsyncServiceBrowser(own, SERVICE, handlers, question_type=multicast):
                await asyncio.sleep(seconds)
            infos = [AsyncServiceInfo(SERVICE, name) for name in sorted(names)[:MOST_LISTED]]
            await asyncio.gather(*(i.async_request(own, seconds * 1000, multicast) for i in infos))
    return [url for info in infos for url in _urls(info)]


def reachable_ips(bound: str) -> list[str]:
    """The addresses at which others can reach a listener that is bound to `bound`."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    return (lan_ips() or ["127.0.0.1"]) if ":" not in bound else ["::1"]


def lan_ips() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the home network first."""
    import ifaddr

    ips = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    usable = [ip for ip in ips if isinstance(ip, str) and not is_loopback(ip)]
    return sorted(usable, key=lambda ip: (ip.startswith("169.254."), not ip.startswith("192.168.")))


def _zeroconf(ips: list[str]) -> "AsyncZeroconf":
    from zeroconf.asyncio import AsyncZeroconf

    return AsyncZeroconf(interfaces=ips)


def _urls(info: "AsyncServiceInfo") -> list[str]:
    found = [ip for ip in info.parsed_addresses() if not is_loopback(ip)][:_MOST_ADDRESSES]
    return [url_of(Address(ip, info.port)) for ip in found if info.port]


def _name(code: str) -> str:
    """A digest, so that a glance at the network's services does not give the code away."""
    return f"{hashlib.sha256(code.encode()).hexdigest()[:20]}.{SERVICE}"
