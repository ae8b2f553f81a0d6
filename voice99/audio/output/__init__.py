"""Everything that the player hears. The game uses it through `speaker.Speaker`.

The speaker's `parts` supervise `playback_child`, `voice_child` and `reader_child`, and `messages`
has what passes between them.
"""

SOUNDS = (
    "turn",
    "card",
    "milestone",
    "loss",
    "reverse",
    "skip",
    "warning",
    "unclear",
    "win",
    "defeat",
    "listening",
    "right",
    "tick",
    "chat",
    "streak",
    "level",
    "star",
    "rocket",
    "bridge",
    "diver",
    "crown",
)
