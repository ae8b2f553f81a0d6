"""Goes once `cli.play` gives the session its `RoomOptions` directly."""

from voice99.table.room_messages import RoomOptions


def RoomLink(options: RoomOptions) -> RoomOptions:  # noqa: N802
    return options
