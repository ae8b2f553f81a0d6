"""Old names, until `cli/launch.py` has switched."""

from voice99.audio.recognisers import AUTO, DRIVERS, NAMES, drivers

__all__ = ["AUTO", "DRIVERS", "NAMES", "drivers"]
