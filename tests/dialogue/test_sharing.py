"""Several people at one computer."""

from dataclasses import replace

import pytest

from tests.dialogue.rig import Rig
from voice99.dialogue.effects import Privacy
from voice99.game import PRESETS, Card, Position
from voice99.game.events import Played
from voice99.language import vocabulary
from voice99.language.phrasing import general, turns
from voice99.table.solo import Setup


def family(rules="milestones", bots=(), hand="5H 3C KD", total=10, **options):
    rig = Rig(**options)
    rules = PRESETS[rules] if isinstance(rules, str) else rules
    position = Position(tuple(map(Card, hand.split())), total)
    rig.open(Setup(rules, bots, 3, position, ("Ann", "Bob")))
    return rig


def all_plays(rig):
    return [event for event in rig.table.history if isinstance(event, Played)]


def test_a_hand_is_out_only_from_ready_until_the_play():
    rig = family()
    assert rig.lines[-1] == 'Ann, your turn at 10. Say "ready" for your cards.'
    assert rig.dialogue.board().choices == ()
    assert rig.type("ready") == "Ann, your turn at 10, with five, three, king."
    assert len(rig.dialogue.board().choices) == 3
    assert rig.storage.person == "Ann"
    assert (
        rig.type("five") == 'Ann, five makes 15. Bob, your turn at 15. Say "ready" for your cards.'
    )
    assert rig.dialogue.board().choices == ()
    assert [effect.on for effect in rig.of_kind(Privacy)] == [True, False]
    assert rig.storage.person == "Bob"
    assert not any("king" in line for line in rig.stage.say.lines)


PRYING = """five|hand|cards|hint|status|what if I play the king|what did I draw|what did I miss
|review|can I hit 15|make it 15|play for me|sort my hand|repeat|start|help|pass"""


@pytest.mark.parametrize("words", PRYING.split("|"))
def test_before_ready_nothing_names_or_plays_a_card(words):
    rig = family()
    told = rig.type(words)
    assert told
    assert not any(card in told for card in ("five", "three", "king"))
    assert all_plays(rig) == []


def test_a_stray_ready_shows_nobody_elses_hand():
    rig = family()
    rig.type("ready")
    assert "Ann's turn" in rig.type("ready")
    rig.begin_speech()
    rig.type("five")
    rig.end_speech("ready")
    assert rig.dialogue.board().choices == ()


def test_quitting_puts_the_hand_away():
    rig = family()
    rig.type("ready", "quit", "yes")
    assert [effect.on for effect in rig.of_kind(Privacy)] == [True, False]


def test_open_hands_drops_the_step():
    rig = family()
    assert "five, three, king" in rig.type("open hands", "yes")
    assert "Bob, your turn at 15, with" in rig.type("five")


OPENING = "open hands|Open hands?|turn on open hands|show all cards|can you open hands please"


@pytest.mark.parametrize("words", OPENING.split("|"))
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_opening_the_hands_asks_once_and_says_what_is_at_stake(words, answer):
    rig = family()
    assert rig.type(words) == general.SURE_TO_OPEN_HANDS
    assert rig.dialogue.board().choices == ()
    assert ("five, three, king" in rig.type(answer)) == rig.settings.open_hands == (answer == "yes")


def test_the_list_of_settings_asks_too_and_escape_is_a_no():
    rig = family()
    rig.type("settings")
    (entry,) = (each for each in rig.dialogue.board().options if each.label == "Open hands")
    rig.dialogue.keyboard.enter(entry.more)
    assert [each.label for each in rig.dialogue.board().options] == ["No", "Yes"]
    rig.dialogue.keyboard.escape()
    rig.type("yes")
    assert not rig.settings.open_hands


def test_a_later_yes_does_not_open_the_hands():
    rig = family()
    rig.type("open hands", "ready", "yes")
    assert not rig.settings.open_hands


def test_a_later_game_says_that_the_hands_are_open_before_it_reads_one():
    rig = family(open_hands=True, speaks=True)
    for _ in ("a new game", "a resumed one"):
        heard = " ".join(rig.listen())
        assert heard.index("Hands are open") < heard.index("five, three, king")
        rig.resume()


@pytest.mark.parametrize(
    "words",
    [
        "Ready?",
        "ready ?!",
        "I'm ready?",
        "okay, we're ready?",
        "ready\uff1f",
        "redy?",
        "ready please?",
    ],
)
def test_a_question_about_being_ready_is_put_to_the_person_on_turn(words):
    rig = family()
    assert rig.type("ready", "five", words) == "Bob, are you ready for your cards?"
    assert rig.dialogue.board().choices == ()
    assert rig.type("yes").startswith("Bob, your turn at 15, with")


@pytest.mark.parametrize("words", ["are you ready", "is he ready", "i'm not ready", "who's ready"])
def test_spoken_talk_of_being_ready_is_listened_for_and_shows_nothing(words):
    rig = family()
    assert words in vocabulary.phrases()
    rig.say(words)
    assert rig.dialogue.board().choices == ()


@pytest.mark.parametrize("words", ["sort my hand", "read suits"])
def test_a_setting_does_not_read_out_a_hand_that_is_read_only_on_request(words):
    assert "three" not in family(hand_on_request=True).type("ready", words)


def test_a_player_who_says_their_name_takes_nothing_over():
    rig = family(name="Ann")
    assert rig.type("my name is Bob") == turns.NAMES_ARE_SET
    assert rig.settings.name == "Ann"


def test_oops_goes_back_to_whoever_played_with_their_hand_hidden():
    rig = family(bots=("careful",))
    rig.type("ready", "five", "ready", "play for me")
    assert "Bob, your turn at 15" in rig.type("oops")
    assert rig.dialogue.board().choices == ()
    assert len(all_plays(rig)) == 1


def test_a_manual_draw_goes_to_whoever_has_just_played():
    rig = family(replace(PRESETS["classic"], manual_draw=True))
    assert "Ann draws" in rig.type("ready", "five", "draw")
    assert list(map(len, rig.table.game.hands)) == [3, 3]


@pytest.mark.parametrize("rules", ["milestones", "nuggets"])
@pytest.mark.parametrize("bots", [(), ("careful",)])
def test_a_whole_game_and_its_rematch(rules, bots):
    rig = family(rules, bots)
    while not rig.table.over:
        before = len(all_plays(rig))
        rig.type("ready", "play for me")
        assert len(all_plays(rig)) > before
    assert " You " not in f" {rig.since(0)}"
    table = rig.table
    rig.type("ready")
    assert rig.table is table
    assert rig.type("play again").startswith("Ann")


def test_each_persons_sums_are_their_own():
    rig = family("nuggets")
    rig.type("ready", "five makes 15")
    assert [(each.asked, each.right) for each in rig.table.all_sums] == [(1, 1), (0, 0)]


@pytest.mark.parametrize(
    ("lines", "seats"),
    [
        (["two players", "start"], ["Blue", "Green"]),
        (["pass and play", "Jack and Mary Ann", "start"], ["Jack", "Mary Ann"]),
        (["play with my sister", "start"], ["Blue", "Sister"]),
        (["players Ada, Bob & Cy", "one sharp bot", "start"], ["Ada", "Bob", "Cy", "Ben"]),
        (["two players", "just me", "start"], ["You", "Ada", "Ben"]),
        (["players Ann and Anne", "seven players", "start"], ["You", "Ada", "Ben"]),
    ],
)
def test_the_menu_seats_people(lines, seats):
    rig = Rig.at_menu()
    rig.type(*lines)
    assert [seat.name for seat in rig.table.seats] == seats


def test_play_for_me_works_alone_too_and_never_goes_over_with_a_safe_card():
    rig = Rig.playing("KH 9C 8S", 95)
    rig.type("play for me")
    assert rig.plays == ["9C"]


def test_the_next_persons_no_does_not_replay_the_last_persons_card():
    rig = family()
    for words in ("ready", "five", "ready", "no king", "no"):
        rig.say(words)
    assert [play.move.card for play in all_plays(rig)] == ["5H"]


def test_a_players_name_is_not_taken_for_a_card():
    rig = Rig()
    position = Position(tuple(map(Card, ["JH", "3C", "5D"])))
    rig.open(Setup(PRESETS["classic"], (), 3, position, ("Ann", "Jack")))
    rig.type("ready")
    assert rig.say("jack your turn") == "Did you say jack?"
    rig.say("play the jack")
    assert len(all_plays(rig)) == 1


def test_a_loss_and_a_win_are_told_by_name():
    rig = family("classic", hand="QH 9C 7D", total=90)
    assert rig.type("ready", "queen", "yes", "why").startswith("Ann lost 1 token because Ann went")
    while not rig.table.over:
        rig.type("ready", "play for me")
    assert "You" not in rig.type("status") + rig.type("what did I miss")
    assert rig.type("review").startswith("Ann, ")


def test_a_person_with_no_cards_is_told_to_draw():
    rig = family(replace(PRESETS["classic"], manual_draw=True), total=0)
    assert 'Ann, you have no cards. Say "draw".' in rig.type(*["ready", "play for me"] * 5)


def test_names_can_come_one_at_a_time():
    rig = Rig.at_menu()
    rig.type("three players", "Ann and Bob", "Cy", "start")
    assert [seat.name for seat in rig.table.seats] == ["Ann", "Bob", "Cy"]
