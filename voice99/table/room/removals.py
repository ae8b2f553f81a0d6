"""What a game counts as for each seat. Removing a player never improves the leader's record."""

from collections.abc import Sequence

from voice99.table.room.state import Removal
from voice99.table.room_messages import CountsAs, concedes

__all__ = ["concedes", "counts_as"]


def counts_as(
    seat: int, tokens: Sequence[int], winner: int | None, removals: Sequence[Removal]
) -> CountsAs | None:
    """None while it is undecided."""
    made = [each for each in removals if each.by == seat]
    if any(concedes(each.tokens, seat, each.seat) for each in made):
        return CountsAs.LOSS
    if any(each.seat == seat for each in removals):
        return CountsAs.NOTHING
    if seat != winner:
        return None if tokens[seat] else CountsAs.LOSS
    called_off = any(sum(map(bool, each.tokens)) == 2 for each in removals)
    return CountsAs.NOTHING if made or called_off else CountsAs.WIN
