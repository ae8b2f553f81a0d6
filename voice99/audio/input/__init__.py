"""From the microphone to guesses at what was said."""
