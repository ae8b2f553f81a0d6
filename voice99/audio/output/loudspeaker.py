"""The loudspeaker, as the game's process sees it. `playback_child` does the playing."""

from voice99.audio.child_process import ChildProcess, ChildState, Failure, Post, Supervisor
from voice99.audio.loopback import Loopback
from voice99.audio.output import messages
from voice99.audio.output.messages import PLAYBACK, PlaybackNews, PlaybackOrder

_NO_ANSWER = (
    "The sound system doesn't answer, so the game goes on as text. "
    "Restart it, or check the system's sound settings."
)
_STAND_IN = "I can't use the speaker called {}, so I use the default one until it is there."


class Loudspeaker(Supervisor[PlaybackOrder, PlaybackNews]):
    """To play an utterance, call `begin`, then `add_speech` for each clip, then `end`."""

    recovery = "The sound is back."

    def __init__(self, post: Post, loopback: Loopback, device: str) -> None:
        super().__init__(post, silence=4.0)
        self.devices: list[str] = []
        self.device_in_use = ""
        self.sounds_problem: str | None = None  # empty once they have all been found whole
        self.playing = False
        self._loopback = loopback
        self._device = device
        self._take = 0
        self.supervise()

    def choose(self, device: str) -> None:
        if device != self._device:
            self._device = device
            self._send(messages.UseDevice(device))

    def begin(self, sound: str | None, volume: int, pan: float) -> None:
        self._take += 1
        self.playing = self.state is ChildState.READY
        self._play(messages.BeginPlayback(sound, volume, pan))

    def add_speech(self, clip: bytes, volume: int, pause: float) -> None:
        self._play(messages.AddSpeech(clip, volume, pause))

    def end(self) -> None:
        self._play(messages.EndPlayback(self._take))

    def stop(self) -> None:
        self._play(messages.FallSilent())
        self.playing = False

    def _play(self, order: PlaybackOrder) -> None:
        if self.playing:
            self._send(order)

    def _spawn(self) -> ChildProcess[PlaybackOrder, PlaybackNews]:
        loopback = self._loopback
        return ChildProcess(PLAYBACK, loopback.address, self._device, inherit=loopback.handles)

    def _received(self, news: PlaybackNews) -> None:
        match news:
            case messages.SoundsRead(problem):
                self.sounds_problem = problem
                self._send(messages.UseDevice(self._device))  # it may have changed since `_spawn`
            case messages.OutputOpened(name, devices, missing):
                self.state, self.device_in_use, self.devices = ChildState.READY, name, devices
                self.problem = _STAND_IN.format(missing) if missing else None
            case messages.EndPlayback(take) if take == self._take:
                self.playing = False
            case Failure(problem):
                self._break(problem)

    def _lost(self, reason: str) -> None:
        self._break(_NO_ANSWER if self.state is ChildState.STARTING else messages.SOUND_STOPPED)

    def _break(self, problem: str) -> None:
        if self.state is not ChildState.BROKEN:
            self.state, self.problem, self.playing = ChildState.BROKEN, problem, False
            self._loopback.mixer_talks_until(0.0)
