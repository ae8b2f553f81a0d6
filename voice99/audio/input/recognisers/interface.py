"""Old names, until `cli/launch.py` has switched."""

from voice99.audio.recognisers import Guesses, Phrases

__all__ = ["Guesses", "Phrases"]
