"""The loudspeaker, as the game's process sees it."""

from voice99.audio.output.part import Part, Post, State
from voice99.audio.tap import Tap
from voice99.audio.worker import Message

_LOST = "The sound has stopped working. The game goes on as text while I try to bring it back."
_NO_ANSWER = (
    "The sound system doesn't answer, so the game goes on as text. "
    "Restart it, or check the system's sound settings."
)
_NO_DEVICE = (
    "I can't find a speaker, so the game goes on as text. "
    "Plug one in, or check the system's sound settings."
)


class Player(Part):
    """Plays one utterance: `begin`, any number of `add_speech`, `end`."""

    recovery = "The sound is back."

    def __init__(self, post: Post, tap: Tap, device: str) -> None:
        self.devices: list[str] = []
        self.device_in_use = ""
        self.damaged_sounds: list[str] | None = None  # until they have been read
        self.playing = False
        self._tap = tap
        self._device = device
        self._take = 0  # tells the end of this utterance from a late word about the last one
        super().__init__(post, "playback", tap.address, silence=4.0, inherit=tap.handles)

    def choose(self, device: str) -> None:
        if device != self._device:
            self._device = device
            self._child.send(Message("device", name=device))

    def begin(self, sound: str | None, volume: int, pan: float) -> None:
        self._take += 1
        self.playing = self.state is State.READY
        self._send(Message("begin", sound=sound, volume=volume, pan=pan))

    def add_speech(self, clip: bytes, volume: int, pause: float) -> None:
        self._send(Message("speech", clip, volume=volume, pause=pause))

    def end(self) -> None:
        self._send(Message("end", take=self._take))

    def stop(self) -> None:
        self._send(Message("stop"))
        self.playing = False

    def _send(self, message: Message) -> None:
        if self.playing:
            self._child.send(message)

    def _received(self, message: Message) -> None:
        match message.kind:
            case "hello":
                self.damaged_sounds = message["damaged_sounds"]
                self._child.send(Message("device", name=self._device))
            case "open":
                self.state = State.READY
                self.devices, self.device_in_use = message["devices"], message["name"]
                self.problem = None if message["found"] else _stand_in(message["wanted"])
            case "done" if message["take"] == self._take:
                self.playing = False
            case "stalled":
                self._break(_LOST)
            case "no device":
                self._break(_NO_DEVICE)
            case "no library":
                self._break(f"There is no sound, so the game goes on as text: {message['fix']}.")

    def _lost(self, reason: str) -> None:
        self._break(_NO_ANSWER if self.state is State.STARTING else _LOST)

    def _break(self, problem: str) -> None:
        if self.state is not State.BROKEN:
            self.state, self.problem, self.playing = State.BROKEN, problem, False
            self._tap.mixer_talks_until(0.0)


def damaged_sounds(names: list[str]) -> str:
    which = f"The {names[0]} sound is" if len(names) == 1 else f"{len(names)} sounds are"
    return f"{which} missing or damaged, so the game goes on without: reinstall voice99."


def _stand_in(wanted: str) -> str:
    return f"I can't use the speaker called {wanted}, so I use the default one until it is there."
