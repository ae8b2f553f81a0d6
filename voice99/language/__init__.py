"""Understands the player's words, and holds the game's own sentences."""
