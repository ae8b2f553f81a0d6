"""Reads a request in the player's own words, where the grammar has found no command."""
