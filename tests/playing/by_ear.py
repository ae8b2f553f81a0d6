"""A player with no screen and no keys: they wait for silence, then speak."""

import time

from tests.playing.program import best_move, events_in, own_plays
from tests.support.sound_card import synthesize, wait_until

VOICES = ("flite:rms", "flite:slt", "flite:awb")
TRIES = 9


class ByEar:
    def __init__(self, card, game, utter=synthesize):
        self.card, self.game, self._utter = card, game, utter
        self.speaker = card.record()
        self.repeats = 0

    def hear_out(self):
        self.speaker.wait_for_silence(time.perf_counter(), quiet=0.45, timeout=120)

    def say(self, words, until):
        """Say `words` until they work, as a person would. Gives when they were last said."""
        meant = words
        for attempt in range(TRIES):
            self.hear_out()
            known = len(self.game.lines)
            self.card.speak(self._utter(words, VOICES[attempt % len(VOICES)]))
            said_at = time.perf_counter()
            try:
                wait_until(lambda known=known: until() or self.game.lines[known:], 4)
                wait_until(until, 0.5)
                return said_at
            except TimeoutError:
                self.repeats += 1
            shorter, last = meant.removeprefix("play "), self.game.lines[-1]
            if last.startswith("Did you say"):
                words = "yes" if last.startswith(f"Did you say {shorter}?") else "no"
            else:
                words = shorter if words == meant else meant
        raise AssertionError(f"{meant!r} was never understood:\n" + "\n".join(self.game.lines))

    def play_to_the_end(self, record, seat=0):
        """Play every turn by voice, and give when. Each card must be the one that was meant."""
        moments, prompts = [], 0
        while True:
            wait_until(lambda prompts=prompts: self._prompts() > prompts or self._over(), 120)
            if self._over():
                return moments
            prompts = self._prompts()
            self.hear_out()
            move, words = best_move(record, seat)
            made = len(own_plays(record, seat))
            said_at = self.say(words, lambda made=made: len(own_plays(record, seat)) > made)
            play = own_plays(record, seat)[made]
            assert (play["card"][0], play["choice"]) == (move.card.rank, move.choice), (
                self.game.lines
            )
            moments.append(said_at)

    def _prompts(self):
        return sum(line.startswith("Your turn") for line in self.game.lines)

    def _over(self):
        return any(line.endswith((" win!", " wins!")) for line in self.game.lines)


def winner_in(record):
    return wait_until(lambda: [e for e in events_in(record) if e["event"] == "end"])[0]["winner"]
