"""The one asyncio loop that joins devices, dialogue and a table."""
