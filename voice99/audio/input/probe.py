"""A child process that opens the microphone for a moment, and tells its parent how that went."""

import sys

from voice99.audio import portaudio
from voice99.audio.input.microphone import Microphone, NoMicrophoneError
from voice99.audio.input.samples import Samples, frames_in
from voice99.audio.worker import Message, Parent, serve


def main(parent: Parent) -> None:
    try:
        microphone = Microphone(sys.argv[1])
    except NoMicrophoneError as error:
        parent.send(Message("closed", problem=str(error)))
        return
    frames: list[Samples] = []
    while len(frames) < frames_in(0.3):
        if not microphone.alive:
            return
        frames += [frame for frame, _ in microphone.frames(timeout=0.1)]
    parent.send(
        Message(
            "open",
            name=microphone.name,
            stand_in=microphone.is_stand_in,
            devices=portaudio.device_names("input"),
            silent=not any(frame.any() for frame in frames),
        )
    )


if __name__ == "__main__":
    serve(main)
