"""Rooms over websockets. A player's side starts at `client`, and a server's at `server`."""
