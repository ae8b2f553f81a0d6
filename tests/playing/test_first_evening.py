"""A newcomer's first evening, by voice alone, in words that the manual does not list."""

import time
from contextlib import suppress

import pytest

from tests.playing.by_ear import VOICES, ByEar
from tests.playing.program import Running
from tests.support.sound_card import SoundCard, available, synthesize, wait_until
from voice99.language.commands import Talking
from voice99.language.grammar import parse

pytestmark = pytest.mark.skipif(not available(), reason="needs PulseAudio")

LESSONS = ("five", "five", "six", "ace as eleven", "two", "nine")
APART = 2.1  # seconds, so that it is no run of talk


def test_from_launch_to_good_night(tmp_path):
    record = tmp_path / "game.jsonl"
    options = ["--record", record, "--silent"]  # `test_by_voice` has the game's own speech
    with SoundCard() as card, Running(*options, env=card.env) as game:
        player = ByEar(card, game)

        def request(words, reply):
            """Words that draw no reply at all are said again. A wrong reply fails."""
            assert parse(words, spoken=True).command == Talking()
            for voice in VOICES:
                time.sleep(APART)
                known = len(game.lines)
                card.speak(synthesize(words, voice))
                with suppress(TimeoutError):
                    wait_until(lambda known=known: game.lines[known:], 10)
                    break
            game.wait_for(reply, known, timeout=20)

        player.say("hello", lambda: any("I'm here" in line for line in game.lines))
        request("I've never played this before", "Lesson 1")
        request("you're talking too fast", "Rate 165")
        for number, card_name in enumerate(LESSONS, start=2):
            mark = f"Lesson {number}" if number <= len(LESSONS) else 'Say "start" to play mile'
            player.say(f"play {card_name}", lambda m=mark: any(m in each for each in game.lines))
        player.say("one opponent", lambda: "1 careful bot" in game.lines[-1])
        player.say("three tokens", lambda: "3 tokens" in game.lines[-1])
        del game.lines[:]
        request("I would like to begin the game now", "Your turn")
        request("remind me which cards I am holding", "Your hand")
        player.play_to_the_end(record)
        request("that's enough for tonight", "Stop for tonight?")
        player.say("yes please", lambda: "Goodbye." in game.lines)
        assert game.process.wait(20) == 0
