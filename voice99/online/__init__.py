"""Rooms over websockets. Each folder imports only those after it:

- `client`: a player's seat in a room, and taking over as host. Start at its `enter`.
- `server`: runs rooms, for `voice99 serve` and for a hosting player alike.
- `wire`: the messages, and the network that carries them.
"""
