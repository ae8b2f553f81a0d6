"""The child process that owns the output device. It imports `playback` late, as that can fail."""

import sys

from voice99.audio import libraries
from voice99.audio.child_process import Failure, Parent
from voice99.audio.output import messages


def main(parent: Parent[messages.PlaybackOrder, messages.PlaybackNews]) -> None:
    """The arguments are the loopback's address and the name of the device to open."""
    try:
        with libraries.on_failure(libraries.reinstall("numpy", "soundfile", "soxr")):
            from voice99.audio.output.playback import Playback
        Playback(parent, *sys.argv[1:]).run()
    except libraries.UnusableError as error:
        parent.give_up(Failure(f"There is no sound, so the game goes on as text: {error}."))


if __name__ == "__main__":
    messages.PLAYBACK.serve(main)
