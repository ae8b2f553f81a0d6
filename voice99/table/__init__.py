"""The seats around a game, which take requests and give updates. It has no I/O and no clock."""
