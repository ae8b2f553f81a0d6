"""The game knows who is playing, and keeps each player's things apart."""

import pytest

from tests.dialogue.rig import Rig
from voice99.store.archive import Archive
from voice99.table.solo import KIDS_SETUP


def evening(*lines, **options):
    rig = Rig.launched(**options)
    rig.type(*lines)
    rig.storage.close()
    return rig


@pytest.fixture
def family():
    evening("my name is Dad", "classic, one expert bot")
    evening("my name is Leo", "kids game", "harder")


def test_a_lone_player_is_greeted_and_finds_their_last_table():
    evening("my name is Dad", "classic, one expert bot, seven tokens")
    rig = Rig.launched()
    assert rig.lines[0].startswith("Ninety-Nine. Hello, Dad.")
    assert "classic against 1 expert bot, with 7 tokens" in rig.lines[0]
    rig.type("start")
    assert (rig.table.game.rules.name, rig.table.seats[1].bot) == ("classic", "expert")


@pytest.mark.parametrize("answer", ["dad", "Dad", "I'm Dad", "my name is DAD"])
def test_one_word_says_who_is_playing(family, answer):
    rig = Rig.launched()
    assert rig.lines == ["Ninety-Nine. Who is playing: Leo, Dad or someone new?"]
    reply = rig.type(answer)
    assert reply.startswith("Hello, Dad. Say")
    assert "classic against 1 expert bot" in reply
    assert not rig.stage.questions


def test_start_starts_at_once_and_says_for_whom(family):
    rig = Rig.launched()
    assert rig.type("start").startswith("Playing as Leo.")
    assert rig.table.adapts


def test_the_kids_game_waits_to_hear_whose_sums_they_are(family):
    evening("my name is Mia")
    rig = Rig.launched(game=KIDS_SETUP)
    assert rig.table is None
    assert "Level 2" in rig.type("leo")
    assert rig.storage.games.player == "Leo"


def test_a_mistyped_word_makes_no_new_player_without_a_yes(family):
    rig = Rig.launched()
    assert rig.type("zoe") == "Is Zoe a new player?"
    assert "Who is playing" in rig.type("no")
    assert set(Archive().known_players()) == {"Dad", "Leo"}
    assert "Hello, Zoe." in rig.type("zoe", "yes")


def test_a_new_player_does_not_get_another_players_table(family):
    rig = evening("dad", "switch player", "my name is Zoe")
    assert "milestones against 2 careful bots" in rig.replies[-1]


def test_switching_in_a_game_keeps_it_for_its_player(family):
    rig = evening("dad", "start", "play for me", "switch player", "yes", "leo")
    assert "kids game" in rig.replies[-1]
    assert len(Archive().saved_games("Dad")) == 1
    assert not Archive().saved_games("Leo")


def test_the_player_who_gave_no_name_can_come_back_as_the_guest():
    evening("classic", "my name is Sam", "nuggets")
    rig = Rig.launched()
    assert "Who is playing" not in rig.lines[0]
    assert "classic" in rig.type("switch player", "guest")
    assert rig.settings.name == ""


def test_asking_about_another_player_changes_nothing(family):
    rig = Rig.launched()
    rig.type("dad")
    assert "Leo is at level 2" in rig.type("how is Leo doing")
    assert "Nobody called Bob" in rig.type("how is Bob doing")
    assert rig.settings.name == "Dad"


def test_the_people_of_a_shared_game_become_known_but_not_the_stand_ins():
    evening("two players", "start")
    evening("players Ann and Bob", "start")
    assert set(Rig.launched().stage.known) == {"Ann", "Bob", "Guest"}


def test_the_guest_who_played_last_is_among_the_answers():
    evening("players Ann and Bob", "start")
    assert "Who is playing: Guest, " in Rig.launched().lines[0]


def test_an_age_does_not_say_who_is_playing(family):
    rig = Rig.launched(game=KIDS_SETUP)
    assert "A new player types their name" in rig.type("I'm nine")
    assert Archive().progress("Leo").level == 2


@pytest.fixture
def regular():
    """Someone with no name, a rating, a level and a saved game."""
    evening("ladder", "play the lowest", "yes", "play again", "yes")
    evening("kids game", "harder", "classic", "start", "play for me")


def test_a_regular_who_gives_a_name_keeps_everything(regular):
    rig = Rig.launched()
    rating = rig.type("what's my rating")
    assert "down" in rating
    assert rig.type("my name is Sam").endswith("Were the games played so far, with no name, yours?")
    assert "You have a saved game of classic" in rig.type("yes")
    assert rig.type("what's my rating") == rating
    assert (Archive().progress("Sam").level, rig.stage.known) == (2, ("Sam",))


def test_a_newcomer_leaves_the_guest_their_rating(regular):
    rig = evening("my name is Leo", "no")
    assert "starts at" in rig.type("what's my rating")
    assert "Guest's rating is 776" in rig.type("how is Guest doing")
    assert "yours?" not in evening("guest", "switch player", "zoe", "yes").since(0)


def test_a_parent_whose_last_table_was_the_childrens_hears_their_own_rating():
    rig = evening("my name is Dad", "players Ann and Bob")
    assert rig.type("what's my rating").startswith("Your rating starts")
    assert "Bob is at level 1" in rig.type("progress")


@pytest.mark.parametrize("give", [Rig.type, Rig.say])
def test_known_players_join_a_shared_game_by_name(family, give):
    evening("my name is Mia")
    rig = Rig.launched()
    rig.type("dad", "two players")
    give(rig, "leo")
    assert "for Leo and Mia" in give(rig, "mia")
    assert rig.settings.name == "Dad"


def test_a_guest_with_only_a_saved_game_can_bring_it_to_their_name():
    evening("start", "play for me")
    rig = evening("my name is Sam", "yes")
    assert "You have a saved game of milestones" in rig.lines[-1]
    assert rig.stage.known == ("Sam",)


def test_a_child_with_no_table_of_their_own_stays_at_the_one_they_shared():
    evening("my name is Dad", "players Ann and Bob", "kids game", "start")
    assert "the kids game for Ann and Bob" in Rig.launched().type("bob")


def test_a_grown_ups_tokens_do_not_lengthen_the_kids_game():
    evening("nine tokens")
    rig = Rig.launched()
    assert "with 3 nuggets each" in rig.type("kids game")
    rig.type("five nuggets")
    assert "with 5 nuggets each" in rig.type("level 2")


@pytest.mark.parametrize(
    "words", ["my name is Mia and I am 7", "I'm Mia and I'm seven", "I'm Mia, I'm six years old"]
)
def test_an_age_is_no_part_of_a_name(words):
    assert evening(words).settings.name == "Mia"
