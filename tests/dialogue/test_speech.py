"""What is said, in what order, when speech is slower than the game."""

from tests.dialogue.rig import Rig
from voice99.game.events import Played
from voice99.language.phrasing import general


def bot_plays(rig):
    return sum(isinstance(event, Played) and event.seat > 0 for event in rig.table.history)


def before_a_loss():
    """The player's six is being read out, and it has cost them a token."""
    rig = Rig.playing("6H 7C KD", 28, speaks=True)
    rig.listen()
    rig.type("six")
    return rig


def test_a_bot_moves_when_the_last_sentence_ends():
    rig = Rig.playing("5H 7C KD", speaks=True)
    rig.listen()
    rig.type("five")
    assert bot_plays(rig) == 0
    rig.finish()
    assert bot_plays(rig) == 1


def test_opponents_are_heard_from_their_own_sides():
    rig = Rig.playing("5H 7C KD", 40, "nuggets", speaks=True, say_totals=False)
    rig.type("five")
    rig.listen()
    pans = {say.text.split()[0]: say.pan for say in rig.said if " play" in say.text}
    assert pans["L"] < 0 == pans["You"] < pans["R"]


def test_the_answer_comes_first_and_no_older_total_follows():
    rig = Rig.playing("KH QC 8S", 95, speaks=True)
    rig.listen()
    rig.type("king", "total")
    answer, *rest = rig.listen()
    assert answer == "The total is 0."
    assert rest[:2] == ["You went over 99. You lose 2 tokens, leaving 3.", "New round."]
    assert not any("105" in text for text in rest)
    assert any("King makes 105" in line for line in rig.lines)


def test_any_key_stops_the_speech_again_and_again():
    rig = Rig.playing("5H 7C KD", 40, speaks=True)
    rig.listen()
    for _ in range(10):
        rig.type("rules")
        rig.key()
        assert rig.saying is None
        rig.type("total")
        assert rig.listen() == ["The total is 40."]


def test_a_loss_that_was_cut_short_is_said_again_but_only_once():
    rig = before_a_loss()
    rig.key()
    rig.fire("hush")
    assert "lose a token" in rig.saying.text
    rig.key()
    assert not any("You passed" in text for text in rig.listen())


def test_stop_silences_and_never_quits():
    rig = Rig.playing("5H 7C KD", speaks=True)
    rig.listen()
    rig.type("rules")
    rig.say("stop", over_game=True)
    assert (rig.saying, rig.listen(), rig.exit_status) == (None, [], None)


def test_the_player_may_play_before_the_prompt_and_then_it_is_not_said():
    rig = Rig.playing("5H 7C KD", speaks=True)
    rig.type("five")
    assert rig.plays == ["5H"]
    assert not any("at 0" in text for text in rig.listen())


def test_a_notice_a_move_and_a_question_together_are_all_heard():
    rig = before_a_loss()
    rig.stage.say.notify("The microphone has stopped.")
    rig.type("quit")
    assert [text[:12] for text in rig.listen()] == ["Quit? The ga", "You passed 3", "The micropho"]


def test_repeat_gives_the_last_passage_and_skips_a_misunderstanding():
    rig = Rig.playing("5H 7C KD", 40)
    assert rig.type("total", "gibberish", "repeat") == "The total is 40."
    assert rig.type("") == "The total is 40."


def test_page_up_steps_back_through_what_was_said():
    rig = Rig.playing("5H 7C KD", 40, speaks=True)
    rig.type("total", "turn")
    heard = []
    for step in (1, 1, -1):
        rig.key()
        rig.dialogue.keyboard.look_back(step)
        rig.settle()
        heard.append(rig.saying.text)
    assert heard == ["It's your turn.", "The total is 40.", "It's your turn."]


def test_goodbye_is_heard_before_the_exit():
    rig = Rig.playing(speaks=True)
    rig.type("quit", "yes")
    assert (rig.saying.text, rig.exit_status) == (general.GOODBYE, None)
    rig.finish()
    assert rig.exit_status == 0


def test_the_prompt_gives_the_total_when_the_last_play_was_cut_off():
    rig = Rig.playing("5H 9C 6S", 0, bots=1, speaks=True)
    rig.listen()
    rig.type("five")
    while rig.table.game.turn != 0:
        rig.finish()
    rig.key()
    assert rig.listen()[-1].startswith(f"Your turn at {rig.table.game.total}, with")
