"""Words in and words out: the one grammar, and the game's sentences."""
