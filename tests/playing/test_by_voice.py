"""The main job: a whole game with the screen off, on a real sound server, recogniser and voice."""

import re

import pytest

from tests.playing.by_ear import ByEar, winner_in
from tests.playing.likeness import likeness
from tests.playing.program import Running
from tests.support.sound_card import SoundCard, available

pytestmark = pytest.mark.skipif(not available(), reason="needs PulseAudio")

OWN_PLAY = re.compile(r"\w+ (makes|keeps) [^.!]*[.!]")
ANSWER_SECONDS = 6


def assert_heard(recording, sentence, *unsaid, at_least=0.8):
    match = likeness(recording, sentence)
    assert match > at_least, sentence
    assert match > max(likeness(recording, other) for other in unsaid), sentence


def test_a_whole_game_by_voice(tmp_path):
    record = tmp_path / "game.jsonl"
    options = ["--opponents", "careful", "--tokens", 3, "--seed", 23, "--record", record]
    with SoundCard(echo=20) as card, Running(*options, env=card.env) as game:
        player = ByEar(card, game)
        player.speaker.wait_for_sound(0)
        moments = player.play_to_the_end(record)
        player.hear_out()

        replies = [found[0] for line in game.lines if (found := OWN_PLAY.match(line))]
        for moment, reply in zip(moments, replies, strict=True):
            answer = player.speaker.samples(moment - 1, moment + ANSWER_SECONDS)
            assert_heard(answer, reply, re.sub(r"\d+", "177", reply))
        endings = ["You win!", "Ada wins!"]
        winner = endings.pop(winner_in(record))
        assert winner in game.lines
        # The closing tune plays under these words.
        assert_heard(player.speaker.samples(moments[-1]), winner, *endings, at_least=0.6)


def test_the_set_up_by_voice():
    with SoundCard(echo=20) as card, Running(env=card.env) as game:
        player = ByEar(card, game)
        player.speaker.wait_for_sound(0)
        player.say("three tokens", lambda: "3 tokens each" in game.lines[-1])
        player.say("start", lambda: any("Your turn" in line for line in game.lines))
        assert "You, Ada and Ben, with 3 tokens each." in game.lines
