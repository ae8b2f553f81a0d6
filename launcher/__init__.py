"""What `run.py` does. It uses the standard library alone, and is no part of the installed game."""
