"""Everything that the player hears. The game uses it through `speaker.Speaker`.

The speaker's `parts` supervise `playback_child`, `voice_child` and `reader_child`, and `messages`
has what passes between them.
"""

SOUNDS = (
    *("turn", "card", "milestone", "loss", "reverse", "skip", "win", "defeat"),  # in any game
    *("warning", "unclear", "listening"),  # about the player's input
    *("tick", "chat"),  # in a room
    *("right", "streak", "level", "star", "rocket", "bridge", "diver", "crown"),  # in the kids game
)
