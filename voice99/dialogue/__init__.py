"""The dialogue manager: words and updates in, effects out. No I/O and no clock."""
