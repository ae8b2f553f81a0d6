"""Runs the game on this computer: one asyncio loop that joins devices, dialogue and a table."""
