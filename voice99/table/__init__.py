"""Runs a game for its players: takes their requests, and gives each what they may see.

It has no I/O and no clock.
"""
