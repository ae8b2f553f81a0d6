"""Network addresses: reading those that people type, and checking those that a host hands out."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import ifaddr

from voice99.errors import UserError
from voice99.table.room.state import Address, Roster

DEFAULT_PORT = 9999
EVERY_INTERFACE = "0.0.0.0"
PORTS = range(65536)
STANDBY_PORTS = range(1024, 65536)
_MOST_CONTACTS = 64  # the most standby addresses that a guest will ever accept for one room
_VIRTUAL_ADAPTER = re.compile(r"(?i)virtual|vmware|^(vbox|vmnet|virbr|docker|br-|bridge\d)")
_VPN_ADAPTER = re.compile(r"(?i)vpn|tunnel|wireguard|tailscale|^(u?tun|tap|wg|ppp|ipsec)[\d-]")
_FAR_AWAY = ("203.0.113.1", 9)  # an address that is kept for examples, so it is on no real network
_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}


def server_url(text: str) -> str:
    """The URL for HOST, HOST:PORT or a URL."""
    text = text.strip()
    bare = "://" not in text
    try:
        parts = urlsplit(f"ws://{text}" if bare else text)
        port, name = parts.port, parts.hostname or ""
        name.encode("idna")
        usable = name and port != 0 and text.isprintable() and " " not in text
        if usable and parts.scheme in _SCHEMES and not parts.fragment and "@" not in parts.netloc:
            netloc = f"{parts.netloc}:{DEFAULT_PORT}" if bare and port is None else parts.netloc
            return parts._replace(scheme=_SCHEMES[parts.scheme], netloc=netloc).geturl()
    except ValueError:
        pass
    raise UserError(
        "That is not a server's address. Give a host and a port, such as 192.0.2.7:9999,"
        " or a URL that starts with ws:// or wss://."
    )


def listening_address(bind: str, port: int = DEFAULT_PORT) -> Address:
    if port not in PORTS:
        raise UserError(f"There is no port {port}. Choose one from 1 to {PORTS[-1]}.")
    try:
        ip = ipaddress.ip_address("127.0.0.1" if bind == "localhost" else bind)
        return Address(str(ip), port)
    except ValueError:
        raise UserError(
            f"I can't listen on {bind!r}. Give one of this computer's IP addresses,"
            f" such as 127.0.0.1, or {EVERY_INTERFACE} for all of them."
        ) from None


def url_of(address: Address) -> str:
    ip = f"[{address.ip}]" if ":" in address.ip else address.ip
    return f"ws://{ip}:{address.port}"


def shown(url: str) -> str:
    """`url` as a friend would give it to --server."""
    parts = urlsplit(url)
    return parts.netloc if parts.scheme == "ws" and parts.port and not parts.path else url


def is_loopback(host: str) -> bool:
    return host == "localhost" or _scope(host) == "loopback"


def reachable_ips(bound: str) -> list[str]:
    """The addresses at which others can reach a listener that is bound to `bound`."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    return (lan_ips() or ["127.0.0.1"]) if ":" not in bound else ["::1"]


def lan_ips() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the home network first."""
    adapters = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not is_loopback(each.ip)
    }
    usual = _default_routes_ip()

    def doubts(ip: str) -> tuple[bool, ...]:
        # A VPN takes over the default route, but the phones in the room are not on it.
        is_local = not ip.startswith("169.254.") and not _VPN_ADAPTER.search(adapters[ip])
        is_virtual = bool(_VIRTUAL_ADAPTER.search(adapters[ip]))
        return not is_local, ip != usual, is_virtual, not ip.startswith("192.168.")

    return sorted(adapters, key=doubts)


def _default_routes_ip() -> str | None:
    """Connecting a UDP socket sends nothing, but makes the system choose an adapter."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as unused:
            unused.connect(_FAR_AWAY)
            return str(unused.getsockname()[0])
    except OSError:
        return None


def origin(ip: str) -> str:
    """The address that rate limits count `ip` as. For IPv6 it is the /64, which one home has."""
    try:
        address = ipaddress.ip_address(ip)
    except ValueError:
        return ip
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
    return ip


class AddressBook:
    """Decides which of the standby addresses in a host's roster are safe to connect to.

    Each must be an IP address of the same kind as the host's own, so that a host on the Internet
    can't point at a home network, nor one on the LAN at this computer.
    """

    def __init__(self) -> None:
        self._known: set[Address] = set()

    def contacts(self, roster: Roster, own_key: str, host_ip: str | None) -> dict[str, str]:
        """The other players' URLs, by key. `host_ip` is None if this program made the roster."""
        found = {}
        for member in roster.seats:
            address = member.standby
            if address is None or member.key == own_key or address.port not in STANDBY_PORTS:
                continue
            scope = _scope(address.ip)
            if scope is None or (host_ip is not None and scope != _scope(host_ip)):
                continue
            if address in self._known or len(self._known) < _MOST_CONTACTS:
                self._known.add(address)
                found[member.key] = url_of(address)
        return found


def _scope(ip: str) -> str | None:
    try:
        address = ipaddress.ip_address(ip)
    except ValueError:
        return None
    if address.is_loopback:
        return "loopback"
    if address.is_multicast or address.is_unspecified or address.is_reserved or "%" in ip:
        return None
    if address.is_link_local:
        return "link"
    return "private" if address.is_private else "global" if address.is_global else "shared"
