"""The limits and timeouts of online play, and a token bucket to enforce rates."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple


class Limits(NamedTuple):
    connections: int = 10_000
    connections_per_address: int = 200
    rooms: int = 50_000  # in the store, whichever workers opened them
    message_burst: int = 100  # on one connection
    messages_per_second: float = 50
    guesses_per_minute: int = 10  # wrong codes from one address
    rooms_per_minute: int = 30  # opened from one address
    listings_per_minute: int = 60  # lists of open tables sent to one address


HOST_LIMITS = Limits(connections=100, connections_per_address=50, rooms=1)  # for a player's room
# A player's room has one of only 1,600 codes, so it allows fewer wrong ones. Each pair is a burst,
# and then a rate per second. Whoever looks for another room on the network makes one wrong guess
# here, so the room's burst fits a whole class. It refills faster than one guesser can empty it.
GUESSES_FROM_AN_ADDRESS, GUESSES_AT_A_ROOM = (10, 1 / 60), (60, 3 / 60)
_ADDRESSES_REMEMBERED = 50_000


class Timings(NamedTuple):
    """All of these are in seconds."""

    ping_interval: float = 5.0
    ping_timeout: float = 8.0
    opening: float = 8.0  # the timeout for each of connecting, the hello and its answer
    probe: float = 1.5
    census: float = 0.5  # for a player to answer a ping, when a host counts who is there
    retry: float = 0.2
    longest_retry: float = 5.0
    alone: float = 15.0  # how long a guest who can reach nobody waits before becoming the host
    healing: float = 1.0  # between a host's searches for a second host of the same room
    hiccup: float = 1.0  # a shorter loss of the connection is not reported
    give_up: float = 600.0
    request_gap: float = 0.025  # between requests, to keep a script under the server's rate limit


class Bucket:
    """A token bucket, which allows a burst and then a steady rate."""

    __slots__ = ("_at", "_burst", "_level", "_now", "_rate")

    def __init__(self, burst: float, per_second: float) -> None:
        self._now = asyncio.get_running_loop().time
        self._burst, self._rate, self._level, self._at = burst, per_second, burst, self._now()

    def has_room(self) -> bool:
        before, self._at = self._at, self._now()
        self._level = min(self._burst, self._level + (self._at - before) * self._rate)
        return self._level >= 1

    def take(self) -> bool:
        allowed = self.has_room()
        self._level -= allowed
        return allowed

    def charge(self) -> None:
        """Take one even from an empty bucket, for something that has already happened."""
        self._level -= 1


def buckets_by_address(burst: int, per_second: float | None = None) -> Callable[[str], Bucket]:
    """A function that gives each recent address a bucket, which by default refills in a minute."""
    return lru_cache(_ADDRESSES_REMEMBERED)(lambda _: Bucket(burst, per_second or burst / 60))
