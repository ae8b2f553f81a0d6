"""Seats around a game: requests in, updates out. No I/O and no clock."""
