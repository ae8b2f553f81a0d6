"""Turn keys and speech into commands, and pass each to the open question or the scene."""
