"""What people ask at a table. Within a string, a bar separates the wordings."""

import pytest
from msgspec.structs import replace

from tests.dialogue.outcomes import mentions, open_question
from tests.dialogue.rig import Rig
from voice99.language import vocabulary
from voice99.language.hearing import bare
from voice99.language.phrasing import general

# The key words of each answer, after "five" from "5H 3C KD" at 20, and the ways to ask for it.
# The first way is also listened for.
ANSWERS = {
    "draw pile … 40": """how many cards are left|deck|how many cards are in the deck
        |cards remaining|is the draw pile empty|how big is the deck|are there any cards left""",
    "Ada … 3 cards": "how many cards does Ada have|how many cards has ada got left",
    "everyone … 3 cards": "how many cards does everyone have|how many cards do I have",
    "played so far … five": "what cards have been played|which cards are gone|discards|what's been"
    " played",
    "Ben played": "top card|what did Ben just play|what was the last card|what was Ben's last move",
    "you … five … 25": "what did I play|what card did I just play",
    "you drew": "what did I draw|which card did I get|what's my new card",
    "2 plays … Ada … Ben": "last two moves|what were the last 2 plays|show me the last two cards",
    "to make 66": """how far to sixty six|can I hit 66|what do I need for 66|how far is 66
        |how many more to 66|make it 66?|which card makes 66""",
    "more to make": "what do I need|how far to the next milestone",
    "more to make 99": "how much room is left|how far to the limit",
    "fives … one": "|how many fives have been played|has the five been played",
    "rules … milestones": "what game is this|which rules are we using|what are we playing",
    "Ada … careful bot … Ben": "who am I playing|who are my opponents",
    "milestones … 33 and 66": "what's a milestone|what are milestones|what's special about 33",
    "rate … 190": "options|settings menu",
    "next game … 2 sharp bots": "harder|harder bots|this is too easy",
    "next game … 2 random bots": "easier bots|the bots are too good|make it easier",
    "your turn": "what's the total and whose turn is it|total, turn|hand and tokens and turn",
    "welcome": "thanks|thank you very much",
    "thank you": "good game|well played",
    "speed 4": "no pauses|bots faster|make the bots play faster",
    "volume 100 … highest": "max volume|volume max|set the volume to maximum",
    "volume 80": "volume down by ten|turn the volume down 10|lower the volume by 10 percent",
    "three of clubs … king of diamonds": "read suits|what suits do I have",
    "nobody … Zed": "|how many cards does Zed have",
    'say "set up"': "|play to 20|let's play to 20 please|two players",
}


@pytest.mark.parametrize(("answer", "wordings"), ANSWERS.items())
def test_each_kind_is_answered_and_plays_nothing(answer, wordings):
    listened_for, *others = (words.strip() for words in wordings.split("|"))
    for words in filter(None, (listened_for, *others)):
        rig = Rig.playing("5H 3C KD", 20)
        rig.type("five")
        assert mentions(rig.type(words), *answer.split(" … ")), words
        assert rig.plays == ["5H"]
    if listened_for:
        rig = Rig.playing("5H 3C KD", 20)
        rig.type("five")
        assert listened_for.lower() in vocabulary.sentences()
        assert mentions(rig.say(bare(listened_for)), *answer.split(" … "))


def test_two_questions_get_both_answers():
    told = Rig.playing("5H 3C KD", 20).type("what's the total and how many cards are left")
    assert mentions(told, "total", 20, "draw pile", 43)


def test_the_distance_names_the_card_that_covers_it():
    told = Rig.playing("5H 3C KD", 28).type("how far to 33")
    assert mentions(told, "5 more", 33, "five")


@pytest.mark.parametrize(
    ("hand", "total", "words", "played"),
    [
        ("5H 3C KD", 28, "make it 33", "5H"),
        ("AH 3C KD", 22, "go for 33", "AH 11"),
        ("5H 3C KD", 10, "play the lowest", "3C"),
        ("5H 3C KD", 10, "play my highest card", "KD"),
        ("9H 8C KD", 95, "play the safe one", "9H"),
        ("9H 8C KD", 40, "nine, pass to you", "9H"),
        ("4H 8C KD", 40, "four, back on you", "4H"),
        ("JH 8C 3D", 40, "jack, skip you", "JH"),
        ("JH 8C 3D", 40, "eight, your turn Ada", "8C"),
        ("JH 8C 3D", 40, "eight, forty eight", "8C"),
        ("JH 8C 3D", 25, "go for the milestone", "8C"),
    ],
)
def test_a_card_is_played_by_its_effect_or_with_a_call(hand, total, words, played):
    for way in (Rig.type, Rig.say):
        rig = Rig.playing(hand, total)
        way(rig, words)
        assert rig.plays == [played]


@pytest.mark.parametrize(
    ("hand", "total", "words", "question", "told"),
    [
        ("5H 3C KD", 20, "make it 33", None, "no card"),
        ("JH KD 3C", 23, "make it 33", "doubt J", "jack"),
        ("5H TD 3C", 5, "make it ten", "doubt 5", "five"),
        ("9H 3C KD", 10, "play the lowest", "doubt 9", "nine"),
        ("9H 3C KD", 10, "play the safe one", "doubt 9", "nine"),
        ("9H 8C KD", 95, "play the highest", "confirm K", "king"),
        ("5H 3C KD", 28, "play the best card", "doubt 5", "five"),
        ("5H 3C KD", 28, "no, make it 33", "doubt 5", "five"),
        ("5H 3C KD", 28, "don't make it 33", None, general.NOT_UNDERSTOOD),
    ],
)
def test_in_any_doubt_the_card_is_named_and_not_played(hand, total, words, question, told):
    rig = Rig.playing(hand, total)
    assert mentions(rig.type(words), told)
    assert (rig.plays, open_question(rig)) == ([], question)


def test_a_sorted_hand_is_read_and_counted_in_its_order():
    rig = Rig.playing("KD 3C 5H", 10)
    assert mentions(rig.type("sort my hand"), "three", "five", "king")
    rig.type("play the first card")
    assert rig.plays == ["3C"]


def test_the_draw_pile_is_announced_once_when_low_and_once_when_out():
    rig = Rig.playing("9H 3C 5H", 0, bots=1)
    game = rig.table.game
    rig.table = replace(rig.table, game=game._replace(draw_pile=game.draw_pile[:4]))
    rig.resume()
    told = rig.type("nine") + rig.type("three")
    assert (told.count("running low"), told.count("is empty")) == (1, 1)
    assert mentions(told, "running low", "is empty", "empty hand", "3 tokens")


def test_a_no_before_an_order_does_not_give_it():
    assert "Paused" not in Rig.playing().type("no pause please") + Rig.playing().type("no wait")
    assert "Quit" not in Rig.playing().type("no quit")


def test_a_hand_that_is_sorted_during_a_question_is_counted_as_it_is_read():
    rig = Rig.playing("QH AC 5D", 10, "classic")
    assert mentions(rig.type("ace", "sort my hand", "back"), "ace", "five", "queen")
    rig.type("play the last card")
    assert rig.plays == ["QH"]
