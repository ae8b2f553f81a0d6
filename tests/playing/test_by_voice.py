"""The main job: a whole game with the screen off, on a real sound server, recogniser and voice."""

import re
import signal
import time

import pytest

from tests.playing.by_ear import ByEar, winner_in
from tests.playing.likeness import likeness
from tests.playing.program import QUIET, Running, events_in, own_plays, run
from tests.support.sound_card import SoundCard, available, synthesize, wait_until
from voice99.language.vocabulary import LESSON_ROUNDS, TAUGHT_WORDS
from voice99.store import voice_file

pytestmark = pytest.mark.skipif(not available(), reason="needs PulseAudio")

OWN_PLAY = re.compile(r"(?!.*, or )\w+ (makes|keeps) [^.!]*[.!]")  # and not "One makes 32, or…"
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

        player.say("play again", lambda: sum(e["event"] == "game" for e in events_in(record)) > 1)


def test_a_name_that_sounds_like_a_card_answers_who_is_playing():
    for name in ("Nina", "Leo"):
        run(*QUIET, lines=[f"my name is {name}", "quit"])
    with SoundCard() as card, Running("--silent", env=card.env) as game:
        game.wait_for("Who is playing")
        player = ByEar(card, game, lambda words, _: synthesize(words, "flite:rms"))
        player.hear_out = lambda: None  # the game is silent
        player.say("Nina", lambda: any(line.startswith("Hello, Nina") for line in game.lines))


def test_a_voice_is_learned_kept_by_name_and_forgotten(home):
    with SoundCard() as card, Running("--name", "Ann", "--silent", env=card.env) as game:
        player = ByEar(card, game)
        player.say("learn my voice", lambda: "Ace." in game.lines)
        player.say("ace", lambda: "Two." in game.lines)
        player.say("two", lambda: "Three." in game.lines)
        for _ in range(len(TAUGHT_WORDS) * LESSON_ROUNDS - 2):
            game.send("skip")
        game.wait_for("I know your voice now")
        assert [each.word for each in wait_until(lambda: voice_file.load("ann"))] == ["ace", "two"]
        game.ask("my name is Bob", "Hello, Bob")
        game.ask("forget my voice", "nothing stored")
        voice_file.path("Ann").write_text("cut sho")
        game.ask("my name is Ann", "Your voice file is damaged")
        game.ask("forget my voice", "forgotten")
        assert not voice_file.path("Ann").exists()


def test_a_card_spoken_while_the_game_was_stopped_is_not_played_when_it_goes_on(tmp_path):
    record = tmp_path / "game.jsonl"
    options = ["--hand", "5H 7S 9D", "--record", record, "--silent"]
    with SoundCard() as card, Running(*options, env=card.env) as game:
        player = ByEar(card, game)
        player.say("what's the total", lambda: "The total is 0." in game.lines)
        game.process.send_signal(signal.SIGSTOP)
        card.speak(synthesize("play five", "flite:rms"))
        time.sleep(2.5)
        game.process.send_signal(signal.SIGCONT)
        game.wait_for("Did you say five?")
        assert own_plays(record) == []


def test_the_set_up_by_voice():
    with SoundCard(echo=20) as card, Running(env=card.env) as game:
        player = ByEar(card, game)
        player.speaker.wait_for_sound(0)
        player.say("three tokens", lambda: "3 tokens each" in game.lines[-1])
        player.say("start", lambda: any("Your turn" in line for line in game.lines))
        assert "You, Ada and Ben, with 3 tokens each." in game.lines
