"""A few whole transcripts, which pin the wording. The other tests assert what happened.

A line that begins with ">" is typed, and one with "~" is mumbled. The rest is what the game says.
"""

from tests.dialogue.rig import Rig
from tests.game.positions import EXTRA_TURNS


def check(rig, transcript):
    """Give the game the transcript's input, and compare all the words whatever the line breaks."""
    actual = [rig.since(0)]
    for line in map(str.strip, transcript.splitlines()):
        if line.startswith(">"):
            actual += [line, rig.type(line[2:])]
        elif line.startswith("~"):
            actual += [line, rig.say({line[2:]: 0.2})]
    assert " ".join(actual).split() == transcript.split()


def test_questions_about_the_game():
    check(
        Rig.playing("5H 4C KD", 28),
        """
        You, Ada and Ben, with 5 tokens each. Your turn at 28, with five, four, king. Warning: king
        passes 33.
        > status
        The total is 28. It's your turn. You have 5 tokens, Ada has 5, Ben has 5. Your hand: five,
        four, king.
        > cards
        The five makes 33, everyone else loses a token. The four makes 32 and reverses. The king
        makes 38, past 33, and costs you a token.
        > what if i play the two
        You have no two. The two makes 56, past 33, and costs you a token.
        > what does the jack do
        The jack adds 10 and skips the next player.
        > direction
        Play goes clockwise: you, then Ada, then Ben.
        > how far to 33
        From 28, it takes 5 more to make 33. Your five does it.
        > hint
        Five makes 33, and everyone else pays.
        > what's the total and how many cards are left
        The total is 28. The draw pile has 43 cards.
        > what did i miss
        Nothing has been played yet. It's your turn.
        > king
        King makes 38, past 33. You lose a token, leaving 4. Drew king. Ada, nine keeps 38. Ben,
        queen makes 48. Your turn. Five, four, king.
        > why
        You lost 1 token because you passed 33: a king took the total from 28 to 38.
        > what did i play
        You played a king, making 38.
        > what did i draw
        You drew a king.
        > who am i playing
        You are playing Ada, a careful bot; Ben, a careful bot. You have 4 tokens, Ada has 5, Ben
        has 5.
        """,
    )


def test_choosing_a_card():
    check(
        Rig.playing("AH TC 9D", 40),
        """
        You, Ada and Ben, with 5 tokens each. Your turn at 40, with ace, ten, nine.
        > two
        You have no two. Ace, ten, nine.
        > play fifteen
        There is no card called 15. Which card? Ace, ten, nine.
        > pass
        You can't pass, but your nine keeps the total. Which card? Ace, ten, nine.
        > ace as five
        Nothing was played. The ace adds 1 or adds 11, as you choose.
        > ace
        One makes 41, or eleven makes 51. Which?
        > total
        The total is 40. One or eleven?
        > yes
        Say one or eleven, or "back" to keep the card.
        > back
        Kept. Ace, ten, nine.
        > ten
        Plus makes 50, or minus makes 30. Which?
        > back
        Kept. Ace, ten, nine.
        ~ nine
        Did you say nine?
        > no
        Kept. Ace, ten, nine.
        > no
        No question is open, so nothing has changed. Try "help".
        > don't play the nine
        I didn't understand that. Try "help".
        """,
    )


def test_going_over():
    check(
        Rig.playing("KH 9C 8S", 95),
        """
        You, Ada and Ben, with 5 tokens each. Your turn at 95, with king, nine, eight. Warning: king
        and eight go over.
        > king
        King makes 105, over 99, and costs you 2 tokens. Your nine is safe. Play it anyway?
        ~ yes
        Was that a yes? Play the king anyway?
        > that's enough for tonight
        Stop for tonight? The game is saved for next time.
        > no
        All right. Play the king anyway?
        > no
        Kept. King, nine, eight.
        ~ eight
        Eight makes 103, over 99, and costs you 2 tokens. Your nine is safe. Play it anyway?
        > no
        Kept. King, nine, eight.
        ~ nine
        Did you say nine?
        > yes
        Nine keeps 95. Drew king. Ada, nine keeps 95. Ben, king makes 105, over 99, losing 2 tokens.
        New round. Your turn at 0, with two, seven, nine.
        > I didn't mean to play that card
        Take it back?
        > yes
        Taken back. Your turn at 95, with king, nine, eight. Warning: king and eight go over.
        """,
    )


def test_a_sum_in_nuggets():
    check(
        Rig.playing("7H KS KH", 48, "nuggets", tokens=3),
        """
        You, L and R, with 3 nuggets each. Your turn at 48, with seven, black king, red king.
        > king
        Which one? Say "black king" or "red king".
        > back
        Kept. Seven, black king, red king.
        > seven
        48 plus 7. What's the total?
        > hint
        First add 2 to reach 50, then 5 more. What's the total?
        > 45
        Not quite. The ones are right, but you go past 50. Check the tens. Try again, or say "tell
        me".
        > 54
        Not quite. Let's do it together. Start at 48, and count on 7. 49. 50. 51. 52. 53. 54. You
        say the last one.
        > count with me
        Start at 48, and count on 7. 49. 50. 51. 52. 53. 54. You say the last one.
        > 55
        Right! Seven makes 55. Drew queen. L plays a jack, so 55 plus 10 is 65. R plays a red king,
        so 65 plus 10 is 75. Your turn. Black king, red king, queen.
        """,
    )


def test_house_rules():
    check(
        Rig.playing("QH AH 5H", 10, EXTRA_TURNS),
        """
        You, Ada and Ben, with 5 tokens each. Your turn at 10, with queen, ace, five.
        > rules
        You hold 3 cards. On your turn you play one, and it changes the total. Then you draw a new
        one. The total never drops below 0. Go over 99, and you lose 1 token, ending the round.
        Having no cards on your turn costs 3 tokens. The ace adds 1 and gives you another turn. The
        four leaves the total as it is and reverses the direction. The nine leaves the total as it
        is. The ten takes away 10. The jack adds 10 and skips the next player. The queen leaves the
        total as it is and makes the next player play twice. The king sets the total to 99. When you
        must play twice, start with a four, a jack or a queen to pass that on to another player. The
        last player with tokens wins.
        > cards
        The queen keeps 10, and the next player plays twice. The ace makes 11, and you play again.
        The five makes 15.
        > ace
        Ace makes 11. You play again. Drew king. Your turn. Queen, five, king.
        > queen
        Queen keeps 11. Ada plays twice. Drew jack. Ada, jack makes 21. Skips Ben. You play twice.
        Your turn. Five, king, jack.
        """,
    )
