"""What a room shows and says between games, and to a player who is out."""

import pytest

from tests.online.console import Player, table, vanish
from tests.online.people import assert_unbroken, play_to_the_end, until
from voice99.language.phrasing import turns
from voice99.table.room_messages import CountsAs, Phase


def test_after_a_game_the_board_has_the_settings_and_the_newcomers(simulate):
    async def scenario(world):
        ann, bob = await table(world, "Ann", "Bob", started=True)
        await play_to_the_end([ann.friend, bob.friend])
        await bob.enter("leave")
        await Player(world, "Cy").join(ann)
        await Player(world, "Di", spectator=True).join(ann)
        await ann.enter("hints off")
        board = ann.dialogue.board()
        assert {("Hints", "off"), ("Rules", "milestones")} < set(board.facts)
        notes = [(row.name, row.note) for row in board.players[1:]]
        assert notes == [("Bob", "left"), ("Cy", "next game"), ("Di", "watching")]
        assert board.prompt == 'Say "play again" when everyone is ready.'

    simulate(scenario)


@pytest.mark.parametrize(
    ("line", "words", "rules"),
    [
        ("classic with five tokens", "always has 9 tokens", "classic"),
        ("five tokens", "always has 9 tokens", "milestones"),
        ("classic, two sharp opponents", "add a bot", "classic"),
        ("classic, 3 players", "joins with the room code", "classic"),
    ],
)
def test_what_a_room_cannot_arrange_is_said(simulate, line, words, rules):
    async def scenario(world):
        ann, _ = await table(world, "Ann", "Bob")
        assert words in await ann.enter(line)
        assert ann.room.rules.name == rules
        await ann.enter("start")
        assert words in await ann.enter(line)
        assert "wait until this game is over" in await ann.enter("classic")

    simulate(scenario)


def test_a_skip_that_only_an_absent_player_holds_up_gives_the_way_out(simulate):
    async def scenario(world):
        ann, bob = await table(world, "Ann", "Bob")
        for line in ["add a sharp bot"] * 2 + ["start"]:
            await ann.enter(line)
        await vanish(bob)
        assert "away" not in await ann.enter("skip")
        ann.friend.autoplay()
        await until(lambda: not ann.room.view.tokens[0], 3600)
        assert "The leader can remove them." in await ann.enter("skip")
        for line in ("remove Bob", "yes", "skip"):
            await ann.enter(line)
        assert ann.room.phase is Phase.OVER

    simulate(scenario)


def test_a_player_who_is_out_can_skip_once_only_bots_are_left(simulate):
    async def scenario(world):
        (ann,) = await table(world, "Ann")
        for line in ["add a sharp bot"] * 3 + ["start"]:
            await ann.enter(line)
        assert "once only bots are left" in await ann.enter("skip")
        ann.friend.autoplay()
        await until(lambda: ann.heard(turns.SKIP_TO_THE_END), 3600)
        known = len(ann.lines)
        await ann.enter(ann.dialogue.board().options[0].command)
        assert (ann.room.phase, ann.room.counts_as[0]) == (Phase.OVER, CountsAs.LOSS)
        assert ("wins" in ann.since(known), len(ann.lines) - known < 10) == (True, True)
        assert_unbroken(ann.friend.plays())
        assert ann.heard(turns.SKIP_TO_THE_END) == 1

    simulate(scenario)
