"""Words in and words out: the one grammar, the reader, and the game's sentences."""
