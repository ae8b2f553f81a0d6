"""Cuts a stream of sound into utterances, and has each recognised. Time is counted in frames.

Recognition starts early in each pause, so that its result is ready by the time that the pause has
proved long enough. How long that is depends on the words: a whole command needs less than "play
the...". If no phrase fits and the pause goes on, the words are written down freely.

Where other people are talking, there may be no pause. So a burst, which is a short stretch that is
much louder than the talk around it, is also recognised by itself.
"""

import math
from collections import deque
from collections.abc import Callable
from itertools import islice

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from voice99.audio.input.echo import Canceller
from voice99.audio.recognisers import UNKNOWN, Guesses, Recogniser, Recognition
from voice99.audio.recognisers.spelling import spelled
from voice99.audio.reports import Heard, SpeechStarted
from voice99.audio.samples import FRAME, KEPT, RATE, Samples, decibels, expanded, frames_in

# For measuring the level and the pitch of a frame.
_WINDOW = np.hanning(2 * FRAME).astype(np.float32)
_SIZE = 1024
_SPEECH_BAND = slice(150 * _SIZE // RATE, 6000 * _SIZE // RATE)
_PITCH_BAND = slice(70 * _SIZE // RATE, 1500 * _SIZE // RATE)
_PERIODS = slice(RATE // 450, RATE // 65)
_TAPER = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, _SIZE)) ** 2)
_SCALE = 2 / (_SIZE * float(_TAPER[0]))
_AUDIBLE = 6.0  # decibels above the room
_PERIODIC = 0.6
_FLOOR_FRAMES = frames_in(1.5)

# Levels, in decibels.
_QUIETEST = -66.0
_ONSET, _SUSTAIN = 9.0, 6.0  # an utterance starts, and goes on, this far above the room's noise
_RANGE = 30.0  # this far below its loudest frame, an utterance has paused
_FAINTEST_VOICE = -58.0
_IN_WAKE = 12.0  # this far below the utterance just ended, a sound is a breath or someone else
_BURST = 8.0  # this far below the loudest frame, a word's vowel is over
_PROMINENCE = 9.5  # the player's voice must stand out from other voices by this much
_USUAL_ROOM = -50.0  # the room is not measured while the game is deaf, so this may stand in
_NEAR = 18.0  # this far above the room's noise, a voice is close by
_FURTHER_OFF = 12.0  # this far below the last command, a voice is someone else's

# Lengths, in frames.
_VOICED = 3  # a sound is speech once this many of its frames have a pitch
_LEAD_IN = frames_in(0.2)
_LONGEST_CONSONANT = frames_in(0.3)
_PAUSE, _WRITING_PAUSE = frames_in(0.08), frames_in(0.3)
_TALK_PAUSE, _LONG_PAUSE = frames_in(0.6), frames_in(1.0)
_LONGEST = frames_in(4.5)
_ONE_WORD, _SHORT = frames_in(0.8), frames_in(1.5)
_AFTER_TALK = frames_in(6.0)  # for this long after talk, short words are taken as more of it
_APART = frames_in(2.0)  # a radio or a conversation seldom pauses for so long
_AFTER_GAP = frames_in(0.15)
_ALONE_BEFORE, _ALONE_AFTER = frames_in(0.7), frames_in(0.44)
_MARGIN_BEFORE, _MARGIN_AFTER = frames_in(0.16), frames_in(0.2)
_CUT_BEFORE, _CUT_AFTER = frames_in(0.12), frames_in(0.16)
_WEAK_ENDING = frames_in(0.3)
_READER_PAUSE, _READER_OVERRUN = frames_in(0.8), frames_in(20.0)

_CLEAR = math.log(0.5)  # a guess that is likelier than this is clear
_WELL_WRITTEN = 0.6  # written texts that add up to this count as all that can have been said


class History:
    """The last `KEPT` frames, numbered from the first ever added, with their levels and voicing."""

    def __init__(self) -> None:
        self.now = 0  # the number of the next frame
        self.floor = 0.0  # the room's noise, which is the lowest recent level, as speech has gaps
        self._frames: deque[Samples] = deque(maxlen=KEPT)
        self._levels: deque[float] = deque(maxlen=KEPT)
        self._voiced: deque[bool] = deque(maxlen=KEPT)
        self._recent: deque[float] = deque(maxlen=_FLOOR_FRAMES)
        self._last = np.zeros(FRAME, np.float32)
        self._expected: deque[tuple[Samples, Samples, float]] = deque()  # with spectrum and power

    def expect(self, frames: list[Samples]) -> None:
        """Measure the frames that will be added next, since together they take far less CPU.

        The results are dropped if `add` gets another frame, such as one with its echo removed.
        """
        rows = np.array([self._last, *frames])
        windows = np.concatenate([rows[:-1], rows[1:]], axis=1) * _WINDOW
        spectra = np.abs(np.fft.rfft(windows, _SIZE)) ** 2
        powers = spectra[:, _SPEECH_BAND].sum(axis=1) * _SCALE
        self._expected = deque(zip(frames, spectra, powers, strict=True))

    def add(self, frame: Samples, kept: Samples, *, counts: bool = True) -> float:
        """Measure `frame`, and store `kept` for the recogniser. Returns the level of speech in it.

        Pass `counts=False` for the zeros that replace ignored sound, or they would lower `floor`.
        """
        if not self._expected or self._expected[0][0] is not frame:
            self.expect([frame])
        _, spectrum, power = self._expected.popleft()
        level = decibels(power)
        self._last = frame
        self._frames.append(kept)
        self._levels.append(level)
        if counts:
            self._recent.append(level)
            self.floor = min(self._recent)
        self._voiced.append(counts and level > self.floor + _AUDIBLE and _has_pitch(spectrum))
        self.now += 1
        return level

    def levels(self, start: int, end: int) -> NDArray[np.float64]:
        return np.array(list(islice(self._levels, *self._places(start, end))))

    def voiced(self, start: int, end: int) -> NDArray[np.bool_]:
        return np.array(list(islice(self._voiced, *self._places(start, end))))

    def sound(self, start: int, end: int) -> Samples:
        return np.concatenate(list(islice(self._frames, *self._places(start, end))))

    def _places(self, start: int, end: int) -> tuple[int, int]:
        oldest = self.now - len(self._frames)
        return max(start - oldest, 0), max(end - oldest, 0)


def _has_pitch(spectrum: NDArray[np.floating]) -> bool:
    """Whether the sound repeats at the pitch of a voice, as vowels do and clatter does not."""
    low = np.zeros_like(spectrum)
    low[_PITCH_BAND] = spectrum[_PITCH_BAND]
    likeness = np.fft.irfft(low)  # the sound's correlation with itself at each delay
    best = (likeness[_PERIODS] / _TAPER[_PERIODS]).max()
    return bool(best > _PERIODIC * likeness[0] / _TAPER[0])


class _Utterance(Struct):
    start: int
    end: int  # just past its last loud frame
    peak: float
    cut: bool = False  # its start was not heard
    voiced: int = 0
    announced: int = 0  # the frame at which it was announced as speech, if it has been
    heard: Recognition | None = None  # what the sound up to `end` was recognised as
    written: Guesses | None = None  # free transcriptions, once it is known if any are needed
    wait: int = _PAUSE  # the frames of quiet that will end it
    rambling: bool = False  # an earlier part of it was already found not to be a command
    burst: float = -math.inf  # the peak level since a burst was last tried
    burst_end: int = 0


class Segmenter:
    """`patience` gives the seconds of silence that end an utterance with these guesses."""

    def __init__(
        self,
        recogniser: Recogniser,
        patience: Callable[[Guesses], float],
        report: Callable[[SpeechStarted | Heard], None],
        canceller: Canceller | None = None,
    ) -> None:
        self._recogniser = recogniser
        self._patience = patience
        self._report = report
        self._canceller = canceller
        self.history = History()
        self._utterance: _Utterance | None = None
        self._cut_until = 0  # an utterance that is first heard by this frame has lost its start
        self._reader_until = self._reader_limit = 0  # see `mind_reader`
        self._talk_until = self._apart_from = 0
        self._players_level = _QUIETEST  # the peak of the last command
        self._wake = (0, _FAINTEST_VOICE)  # a frame, and how loud a voice must be until then

    def hear(self, frame: Samples, played: Samples | None = None, *, deaf: bool = False) -> None:
        """Take in one frame, and what the speaker `played` meanwhile.

        While `deaf`, nothing is recognised and an unfinished utterance is dropped.
        """
        frame, kept = self._canceller.clean(frame, played) if self._canceller else (frame, frame)
        if deaf:
            frame = kept = np.zeros_like(frame)
        level = self.history.add(frame, kept, counts=not deaf)
        utterance = self._utterance
        now = self.history.now
        if deaf:
            self._cut_until = now + 2
            if utterance:
                self._write(utterance)
                self._finish(utterance.heard)
        elif utterance is None:
            if level > max(self.history.floor + _ONSET, _QUIETEST):
                cut = now <= max(self._cut_until, self._reader_until)
                self._utterance = _Utterance(now - 1, now, level, cut=cut)
                self._sound(self._utterance, level)
        elif level > max(self.history.floor + _SUSTAIN, utterance.peak - _RANGE, _QUIETEST):
            self._sound(utterance, level)
        else:
            self._pause(utterance)

    def mind_reader(self, frame: Samples, *, expected: bool) -> None:
        """Call this before `hear`, with whether a screen reader is estimated to be talking.

        It may be slower than that. So a voice that runs on from there is not trusted until it has
        paused for `_READER_PAUSE`, or has gone on for so long that it must be something else.
        """
        now = self.history.now
        if expected:
            self._reader_limit = now + _READER_OVERRUN
        elif now >= min(self._reader_until, self._reader_limit):
            return
        room = min(self.history.floor, _USUAL_ROOM) if expected else self.history.floor
        if decibels(float(frame.var())) > max(room + _NEAR, _FAINTEST_VOICE):
            self._reader_until = now + _READER_PAUSE

    def interrupt(self) -> None:
        """Drop the unfinished utterance, because some sound has been lost at this point."""
        self._finish(None)
        self._cut_until = self.history.now + _AFTER_GAP

    def _sound(self, utterance: _Utterance, level: float) -> None:
        now = self.history.now
        if utterance.heard is not None and utterance.end - utterance.start > _SHORT:
            utterance.rambling = utterance.wait == _TALK_PAUSE
        utterance.end, utterance.heard, utterance.wait = now, None, _PAUSE
        utterance.written = None
        if not utterance.announced:
            self._await_voice(utterance, level)
        elif now - utterance.announced > _SHORT and self._stands_out(level):
            # The player has begun over other people's talk. Announce a new utterance, because a
            # command is checked against the turn in which it began.
            self._report(Heard(()))
            self._announce(utterance)
            utterance.cut = False
        utterance.peak = max(utterance.peak - 0.1, level)  # a bang is forgotten in a few seconds
        utterance.burst = max(utterance.burst, level)
        if level > utterance.burst - _BURST:
            utterance.burst_end = now
        elif now - utterance.burst_end >= _ALONE_AFTER:
            self._try_burst(utterance)

    def _await_voice(self, utterance: _Utterance, level: float) -> None:
        now = self.history.now
        if not utterance.voiced:
            utterance.start = max(utterance.start, now - _LONGEST_CONSONANT)
        if level < _FAINTEST_VOICE or (now < self._wake[0] and level < self._wake[1]):
            return
        if self._canceller and self._canceller.may_be_echo():
            return
        utterance.voiced += int(self.history.voiced(now - 1, now)[0])
        if utterance.voiced >= _VOICED:
            self._announce(utterance)

    def _announce(self, utterance: _Utterance) -> None:
        utterance.announced = self.history.now
        self._report(SpeechStarted(over_game=bool(self._canceller and self._canceller.playing)))

    def _stands_out(self, level: float) -> bool:
        now = self.history.now
        return bool(level > self.history.levels(now - _SHORT, now - 4).max() + _PROMINENCE / 2)

    def _pause(self, utterance: _Utterance) -> None:
        quiet = self.history.now - utterance.end
        if quiet < (_TALK_PAUSE if utterance.rambling else _PAUSE):
            return
        if utterance.announced and utterance.heard is None:
            utterance.heard = self._recognise(utterance)
            utterance.wait = self._wait_after(utterance.heard)
        if quiet >= min(utterance.wait, _WRITING_PAUSE):
            self._write(utterance)
        if quiet >= utterance.wait:
            self._finish(utterance.heard)

    def _try_burst(self, utterance: _Utterance) -> None:
        """End the utterance if its last burst is a command, as other voices may never pause."""
        utterance.burst = -math.inf
        now = self.history.now
        burst = self._burst(max(utterance.start, now - _LONGEST), now)
        if not utterance.announced or not burst or now - burst[1] < _ALONE_AFTER:
            return
        if burst[0] - utterance.start <= _LONGEST_CONSONANT and now > self._talk_until:
            return  # after silence, it may be only the stressed first word of a sentence
        alone = self._recognise_burst(*burst)
        if self._is_complete(alone):
            whole = self._recognise_all(max(utterance.start, burst[0] - _ALONE_BEFORE), now)
            self._finish(whole if _is_clear(whole) and self._is_complete(whole) else alone)
            self._cut_until = now + _ALONE_AFTER  # what follows may be the same sentence's end

    def _recognise(self, utterance: _Utterance) -> Recognition:
        start, end = utterance.start, utterance.end
        whole = self._recognise_all(start, end) if end - start <= _LONGEST else Recognition()
        burst = self._burst(max(start, end - _LONGEST), end)
        if not burst or (_is_clear(whole) and self._is_complete(whole)):
            return whole
        alone = self._recognise_burst(*burst)
        return alone if self._is_complete(alone) else whole

    def _write(self, utterance: _Utterance) -> None:
        """Transcribe freely, once, if no phrase fits. A long pause is waited out meanwhile."""
        if not (heard := utterance.heard) or utterance.written is not None:
            return
        utterance.written = ()
        is_short = utterance.end - utterance.start <= _ONE_WORD
        is_one_word = is_short and not any(" " in words for words, _ in heard.guesses[:2])
        fits = utterance.wait != _TALK_PAUSE and (is_one_word or _is_clear(heard))
        if fits or not heard.guesses:
            return
        sound = self._players_sound(utterance.start - _LEAD_IN, utterance.end + _CUT_AFTER)
        written = () if sound is None else self._recogniser.write(sound)
        utterance.heard = heard._replace(guesses=_filled_in(heard.guesses, written))
        utterance.wait = self._wait_after(utterance.heard)
        utterance.written = () if utterance.cut else written

    def _burst(self, start: int, end: int) -> tuple[int, int] | None:
        """Find a short stretch that is much louder than the other voices around it."""
        levels, voiced = self.history.levels(start, end), self.history.voiced(start, end)
        peak = levels.max()
        loud = np.flatnonzero(levels > peak - _BURST)
        first, last = int(loud[0]), int(loud[-1]) + 1
        places = np.arange(len(levels))
        before = places < first - _MARGIN_BEFORE
        around = levels[before | (places >= last + _MARGIN_AFTER)]
        # What closely follows may be the same word's weak ending, as in "forward".
        others = voiced & (levels > peak - _RANGE) & (before | (places >= last + _WEAK_ENDING))
        if last - first > _SHORT or others.sum() < _VOICED or around.max() > peak - _PROMINENCE:
            return None
        return start + first, start + last

    def _recognise_all(self, start: int, end: int) -> Recognition:
        sound = self._players_sound(start - _LEAD_IN, end + _PAUSE)
        return Recognition() if sound is None else self._recogniser.recognise(sound)

    def _recognise_burst(self, start: int, end: int) -> Recognition:
        if (sound := self._players_sound(start - _CUT_BEFORE, end + _CUT_AFTER)) is None:
            return Recognition()
        return self._recogniser.recognise(expanded(sound, _BURST))

    def _players_sound(self, start: int, end: int) -> Samples | None:
        """The sound of these frames, or None if it is only the game's echo."""
        sound = self.history.sound(start, end)
        frames_ago = self.history.now - max(start, 0)
        return None if self._canceller and self._canceller.is_echo(sound, frames_ago) else sound

    def _wait_after(self, heard: Recognition) -> int:
        return frames_in(self._patience(heard.guesses))

    def _is_complete(self, heard: Recognition) -> bool:
        """Whether it is a whole command, rather than talk or an opening such as "play the"."""
        wait = self._wait_after(heard)
        return wait != _TALK_PAUSE and wait < _LONG_PAUSE

    def _finish(self, heard: Recognition | None) -> None:
        utterance, self._utterance = self._utterance, None
        if not utterance or not utterance.announced:
            return
        guesses, frames = heard or Recognition()
        now, is_short = self.history.now, utterance.end - utterance.start <= _SHORT
        loud = max(self.history.floor + _NEAR, self._players_level - _FURTHER_OFF)
        near = bool(guesses) and is_short and utterance.peak > loud and now > self._talk_until
        apart = bool(guesses) and utterance.peak > loud and utterance.start > self._apart_from
        if utterance.wait >= _TALK_PAUSE and utterance.end - utterance.start > _ONE_WORD:
            self._apart_from = utterance.end + _APART
        if utterance.wait < _TALK_PAUSE and _is_clear(Recognition(guesses)):
            self._players_level = utterance.peak
        elif not is_short:
            self._talk_until = now + _AFTER_TALK
        self._wake = (now + _SHORT, utterance.peak - _IN_WAKE)
        if utterance.cut:  # the lost words may have been "don't"
            guesses, frames = tuple((f"{UNKNOWN} {words}", score) for words, score in guesses), b""
        self._report(Heard(guesses, near, frames, utterance.written or (), apart))


def _filled_in(guesses: Guesses, written: Guesses) -> Guesses:
    """Share out the chance of unlisted words among the texts that were written."""
    chances = {words: math.exp(score) for words, score in guesses}
    unlisted = chances.get(UNKNOWN, 0.0)
    total = max(sum(math.exp(score) for _, score in written), _WELL_WRITTEN)
    for text, score in written:
        if unlisted and (words := spelled(text)):
            # Free writing easily takes a rhyme for a card, so a word alone is marked as doubtful.
            words = words if " " in words else f"{UNKNOWN} {words}"
            share = unlisted * math.exp(score) / total
            chances[words] = chances.get(words, 0.0) + share
            chances[UNKNOWN] -= share
    ranked = sorted(chances.items(), key=lambda guess: -guess[1])
    return tuple((words, math.log(chance)) for words, chance in ranked if chance > 0)


def _is_clear(heard: Recognition) -> bool:
    return any(score > _CLEAR and words != UNKNOWN for words, score in heard.guesses)
