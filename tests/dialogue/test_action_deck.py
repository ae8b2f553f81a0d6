"""What is said and shown with the action deck, jokers and equal cards."""

import pytest

from tests.console.test_layout import draw, text
from tests.dialogue.rig import Rig
from tests.game.positions import ACTIONS, TWO_PACKS, cards, move
from voice99.game import Position, apply, new_game, view_of
from voice99.language.phrasing import manual, previews
from voice99.language.phrasing.narration import narrate
from voice99.language.phrasing.words import Audience
from voice99.player.settings import Talk


def playing(hand, total=54, rules="actions", **options):
    return Rig.playing(hand, total, rules, **options)


@pytest.mark.parametrize(
    ("card", "talk", "to_the_player", "to_another"),
    [
        ("P", Talk.NORMAL, "Pass. Still 54.", "Al plays pass. Still 54."),
        ("R", Talk.NORMAL, "Reverse. Still 54.", "Al plays reverse. Still 54."),
        ("S", Talk.NORMAL, "Skip. Still 54. Skips Bo.", "Al plays skip. Still 54. Skips you."),
        ("N", Talk.NORMAL, "Ninety-nine.", "Al plays ninety-nine."),
        ("-", Talk.NORMAL, "Minus ten makes 44.", "Al, minus ten makes 44."),
        ("R", Talk.BRIEF, "Reverse.", "Al 54. Reverse."),
    ],
)
def test_a_play_is_told_without_a_silly_sum(card, talk, to_the_player, to_another):
    game, _ = new_game(ACTIONS, 3, 3, 1, Position(cards(f"{card} P P"), 54))
    play = apply(game, move(card))[1][:1]
    told = [narrate(Audience(ACTIONS, ("Al", "Bo", "Cy"), seat, talk), play) for seat in (0, 1)]
    assert [each.text for [each] in told] == [to_the_player, to_another]


def test_only_one_of_two_equal_cards_is_new():
    view = view_of(new_game(ACTIONS, 2, 3, 1, Position(cards("5 P 5")))[0], 0)
    to = Audience(ACTIONS, ("Al", "Bo"), 0, Talk.BRIEF, with_suits=True)
    prompt = previews.prompt(to, view, with_total=False, drawn=view.hand[0])
    assert prompt == "You: five, pass, drew five."


@pytest.mark.parametrize(
    ("hand", "rules", "words", "played"),
    [
        ("5 5 P", ACTIONS, "five", "5"),
        ("5 5 P", ACTIONS, "the five of hearts", "5"),
        ("1 9 N", ACTIONS, "one", "1"),
        ("1 9 N", ACTIONS, "99", "N"),
        ("- - 5", ACTIONS, "ten", "-"),
        ("+ - 5", ACTIONS, "ten down", "-"),
        ("5H 5H X", TWO_PACKS, "five of hearts", "5H"),
        ("5H 5H X", TWO_PACKS, "joker", "X"),
    ],
)
def test_a_card_is_played_with_no_question(hand, rules, words, played):
    rig = playing(hand, 40, rules)
    rig.type(words)
    assert rig.plays == [played]


@pytest.mark.parametrize(("answer", "played"), [("minus ten", "-"), ("plus", "+")])
def test_a_ten_that_could_be_either_is_asked_about(answer, played):
    rig = playing("+ - 5")
    assert 'Say "plus ten" or "minus ten"' in rig.type("ten")
    rig.type(answer)
    assert rig.plays == [played]


@pytest.mark.parametrize(
    ("hand", "rules", "words"),
    [
        ("+ 5 5", ACTIONS, "minus ten"),
        ("9 9 5", ACTIONS, "99"),
        ("X 5C 6C", TWO_PACKS, "the heart"),
    ],
)
def test_a_card_that_is_not_held_costs_no_other(hand, rules, words):
    rig = playing(hand, 40, rules)
    rig.type(words)
    assert rig.plays == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what does skip do", "The skip leaves the total as it is and skips the next player."),
        ("what does the ten do", "The plus ten adds 10. The minus ten takes away 10."),
        ("what does the king do", "This game has no kings."),
        ("what if i play the king", "This game has no kings."),
        ("what if i play ninety nine", "The ninety-nine sets the total to 99."),
        ("has the five been played", "Of the four fives, none have been played."),
    ],
)
def test_questions_about_cards(question, answer):
    assert playing("N 5 5").type(question) == answer


def test_a_second_pack_is_counted():
    assert "Of the eight fives" in playing("5H 5H X", rules=TWO_PACKS).type(
        "has the five been played"
    )


def test_the_guide_names_every_card_and_no_other():
    guide = " ".join(section for _, section in manual.guide(ACTIONS))
    for name in ("plus ten", "minus ten", "pass", "reverse", "skip", "ninety-nine"):
        assert f"The {name} " in guide
    assert not {"ace", "jack", "suit", "Most"} & set(guide.split())
    assert "a skip or a ninety-nine for when the total is high" in guide


def test_the_screen_draws_each_card_and_its_line_plays_it():
    hand = "R R + - N P S 1"
    board = playing(hand).stage.scene.board()
    for card, choice in zip(hand.split(), board.choices, strict=True):
        rig = playing(hand)
        on_the_page = playing(hand)
        rig.type(choice.command), on_the_page.type(f"play {choice.face[0]}")
        assert rig.plays == on_the_page.plays == [card]
    screen = text(draw(playing("R R -").stage.scene.board()))
    assert (screen.count("│Rev  │"), screen.count("│-10  │")) == (2, 1)


def test_the_tutorial_is_left_by_its_own_words_even_with_a_skip_in_hand():
    rig = Rig.at_menu()
    assert 'Say "skip tutorial" to leave it.' in rig.type("actions", "tutorial")
    assert "with three, seven, skip." in rig.type("next", "next", "next")
    assert rig.type("skip tutorial").startswith('Say "start" to play actions')
