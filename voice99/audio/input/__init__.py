"""From the microphone to guesses at what was said. The game uses it through `listener.Listener`.

The rest runs in `listen_child`. There, `loop` passes the sound of `microphone` to `segmenter`,
which removes the game's `echo`, finds utterances, and has each recognised.
"""
