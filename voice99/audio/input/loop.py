"""The main loop of the listener's child, once the recogniser has loaded.

It keeps a microphone open, cuts its sound into frames, and passes each to the segmenter together
with what the speaker was playing. It also runs the "check microphone" command.
"""

import contextlib
import time
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from voice99.audio import portaudio
from voice99.audio.child_process import PROBATION_SECONDS, Failure, Parent
from voice99.audio.input import messages
from voice99.audio.input.echo import Canceller
from voice99.audio.input.microphone import Block, Microphone, no_sound_from
from voice99.audio.input.segmenter import Segmenter
from voice99.audio.libraries import UnusableError, reinstall
from voice99.audio.loopback import Loopback
from voice99.audio.recognisers import Guesses, Recogniser
from voice99.audio.reports import Heard, Notice, SpeechStarted
from voice99.audio.samples import FRAME, RATE, Downmix, Samples, decibels, frames_in, from_pcm

_DOZE_SECONDS = 0.1  # waking up costs more CPU than a frame does, so quiet is taken in batches
_CAUGHT_UP = 0.3  # a level check starts once the loop is fewer seconds behind the microphone
_RETRY_SECONDS = 1.0
_ECHO_SECONDS = 0.25  # the game's voice can be heard for this long after it has stopped
_QUIET = bytes(2 * FRAME)
_REFERENCE_LEAD = 0.04  # seconds; the canceller must be given each sound before its echo
_DRIFT = 0.1  # seconds by which the count of samples may drift from the clock
_RECHECK_BLOCKS = 50
_NO_CANCELLER = f"I can't listen while I speak. To talk over me, {reinstall('pywebrtc-audio')}."
_SPARES_HEADSET = "I listen with {}, because the headset's microphone would silence it."

# The limits of the level check. Levels are in decibels, and even a quiet room is above `_DEAD`.
_CHECK_FRAMES = frames_in(4.0)
_DEAD, _TOO_QUIET, _ABOVE_ROOM = -85.0, -42.0, 12.0
_FULL_SCALE, _CLIPPED_FRAMES = 0.98, 4

_Wanted = TypeVar("_Wanted")


class ListeningLoop:
    def __init__(
        self,
        parent: Parent[messages.ListenOrder, messages.ListenNews],
        recogniser: Recogniser,
        loopback: Loopback,
    ) -> None:
        self._parent = parent
        self._recogniser = recogniser
        self._loopback = loopback
        self._canceller: Canceller | None = None
        with contextlib.suppress(ImportError):
            self._canceller = Canceller()
        self._segmenter = Segmenter(recogniser, self._patience, self._report, self._canceller)
        self._check: list[Samples] | None = None  # the frames of a level check in progress
        self._check_wanted = False
        self._speaking = False
        self._settings = messages.ListenSettings(False, "", False)
        self._obey(self._await(messages.ListenSettings))
        self._ready_at, self._block_at = time.time(), 0.0

    def run(self, microphone: Microphone | None) -> None:
        while True:
            try:
                microphone = microphone or Microphone(self._settings.microphone)
            except UnusableError as error:
                self._parent.send(Failure(str(error)))
                self._obey(self._parent.receive(_RETRY_SECONDS))
            else:
                if not self._listen(microphone):
                    self._parent.send(Failure(""))
                    return
                self._segmenter.interrupt()
                microphone.close()
                microphone = None
            with contextlib.suppress(UnusableError):
                portaudio.rescan()

    def _listen(self, microphone: Microphone) -> bool:
        """Listen until a device must be opened again. False means that the stream has failed."""
        framer, was_refused, next_report = _Framer(microphone), False, 0.0
        self._segmenter.interrupt()
        while self._settings.microphone == microphone.wanted:
            if self._is_idle() and not microphone.is_behind:
                time.sleep(_DOZE_SECONDS)
            blocks = microphone.blocks(timeout=0.1)
            if microphone.has_gap:  # only a new stream is sure to hold no sound from before the gap
                return True
            if not blocks and not microphone.vitals.alive:
                return microphone.hotplug.has_changed()  # it was only unplugged
            if blocks and time.monotonic() > next_report:
                next_report = time.monotonic() + PROBATION_SECONDS + 1
                self._tell_working(microphone)
            if microphone.seems_refused and not was_refused:
                was_refused = True
                self._parent.send(Notice(no_sound_from(microphone.name)))
            while order := self._parent.receive(0):
                self._obey(order)
            if self._check_wanted and time.time() - self._block_at < _CAUGHT_UP:
                self._check, self._check_wanted = [], False
            timed = [(*each, block.wall_time) for block in blocks for each in framer.frames(block)]
            if len(timed) > 1 and self._settings.on:
                self._segmenter.history.expect([frame for frame, _, _ in timed])
            for frame, began, wall_time in timed:
                self._block_at = wall_time
                self._take(frame, began)
            if self._check and len(self._check) >= _CHECK_FRAMES:
                self._parent.send(messages.LevelChecked(judge_level(self._check, microphone.name)))
                self._check = None
            if microphone.hotplug.is_stale() and self._is_idle():
                return True
        return True

    def _tell_working(self, microphone: Microphone) -> None:
        """Say so once sound comes, and again now and then, since a recovery may have to last."""
        missing = microphone.wanted if microphone.is_stand_in else ""
        self._parent.send(messages.InputOpened(list(portaudio.devices("input")), missing))
        if microphone.spares_headset:
            self._parent.send(Notice(_SPARES_HEADSET.format(microphone.name)))
        if self._settings.talk_over and not self._canceller:
            self._parent.send(Notice(_NO_CANCELLER))

    def _is_idle(self) -> bool:
        return self._check is None and not (self._speaking or self._loopback.talking(_ECHO_SECONDS))

    def _take(self, frame: Samples, began: float) -> None:
        # Frames may be processed late, so ask whether the game was talking when this one began.
        tail = time.perf_counter() - began + _ECHO_SECONDS
        game_talks = self._loopback.talking(tail)
        reader_talks = self._loopback.reader_talking(tail)
        self._segmenter.mind_reader(frame, expected=reader_talks)
        drowned, played = False, _QUIET
        if game_talks:
            can_cancel = self._settings.talk_over and self._canceller is not None
            drowned = reader_talks or not can_cancel
            played = self._loopback.read(round((began + _REFERENCE_LEAD) * RATE), FRAME)
        deaf = drowned or not self._settings.on or self._check is not None
        self._segmenter.hear(frame, from_pcm(played) if played != _QUIET else None, deaf=deaf)
        if self._check is not None and not game_talks:
            self._check.append(frame)

    def _patience(self, guesses: Guesses) -> float:
        self._parent.send(messages.SpeechPaused(guesses))
        return self._await(messages.PauseLength).seconds

    def _report(self, report: SpeechStarted | Heard) -> None:
        self._speaking = isinstance(report, SpeechStarted)
        # Words said while the recogniser loaded count as ending when it became ready. Otherwise
        # the game would take them for speech that was held up by a suspension.
        at = self._block_at if self._speaking else max(self._block_at, self._ready_at)
        self._parent.send(replace(report, at=at))
        if self._recogniser.shortcoming:  # a part that loads late may just have failed
            self._parent.send(Notice(self._recogniser.shortcoming))

    def _await(self, kind: type[_Wanted]) -> _Wanted:
        while not isinstance(order := self._parent.receive(), kind):
            self._obey(order)
        return order

    def _obey(self, order: messages.ListenOrder | None) -> None:
        match order:
            case messages.ListenSettings():
                if new := [each for each in order.also if each not in self._settings.also]:
                    self._recogniser.add(new)
                self._settings = order
            case messages.CheckLevel():
                self._check_wanted = True
            case messages.KnowVoice(voiceprint):
                self._recogniser.know(voiceprint)


class _Framer:
    """Turns the microphone's blocks into frames at `RATE`, each with the time when it began."""

    def __init__(self, microphone: Microphone) -> None:
        self._downmix = Downmix(microphone.rate, microphone.channels)
        self._next: float | None = None  # when the next frame began
        self._lags: list[float] = []

    def frames(self, block: Block) -> list[tuple[Samples, float]]:
        frames = self._downmix.frames(from_pcm(block.data))
        start = self._timed(block.arrived - len(frames) * FRAME / RATE)
        self._next = start + len(frames) * FRAME / RATE
        return [(frame, start + at * FRAME / RATE) for at, frame in enumerate(frames)]

    def _timed(self, by_clock: float) -> float:
        """Count samples, to keep the echo's delay steady. Use the clock only to correct drift."""
        if self._next is None:
            return by_clock
        self._lags.append(by_clock - self._next)
        if len(self._lags) < _RECHECK_BLOCKS:
            return self._next
        lag, self._lags = min(self._lags), []  # the block with the least delay tells the most
        return self._next if -_DRIFT / 4 < lag < _DRIFT / 2 else self._next + lag


def judge_level(frames: list[Samples], device: str) -> str:
    """Tell the player if their speech shows a microphone to be dead, quiet, clipping or fine."""
    levels = [decibels(float(frame.var())) for frame in frames]
    room, voice = np.percentile(levels, [10, 95])
    if max(levels) < _DEAD:
        return no_sound_from(device)
    if sum(np.sum(np.abs(frame) >= _FULL_SCALE) > 2 for frame in frames) >= _CLIPPED_FRAMES:
        return f"Your voice is clipping on {device}. Lower its input volume or move back."
    if voice < _TOO_QUIET:
        return f"Your voice is too quiet on {device}. Raise its input volume or move in."
    if voice < room + _ABOVE_ROOM:
        return f"Your voice does not stand out from the noise on {device}. Move closer."
    return f"Your voice is clear on {device}."
