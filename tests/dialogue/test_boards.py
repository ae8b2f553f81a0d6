"""What the full console and the page are given to show is true."""

import pytest

from tests.dialogue.rig import Rig


@pytest.mark.parametrize(
    ("total", "tokens", "costs"),
    [
        (98, 3, ("you lose 2",)),
        (98, 2, ("puts you out",)),
        (98, 1, ("puts you out",)),
        (28, 2, ("others lose 1",)),
        (28, 1, ("you win",)),
        (0, 1, ()),
    ],
)
def test_a_card_says_what_it_would_really_cost(total, tokens, costs):
    assert Rig.playing("5H 6H 7H", total, tokens=tokens).dialogue.board().choices[0].costs == costs


@pytest.mark.parametrize(("total", "answer", "equation"), [(10, "15", "10 + 5 = 15"), (98, "", "")])
def test_a_sum_is_shown_only_beside_the_total_that_it_made(total, answer, equation):
    rig = Rig.playing("5H 6H 7H", total, "nuggets", speaks=True)
    rig.type("five", *answer.split())
    board = rig.dialogue.board()
    assert (board.equation, board.total) == (equation, int(answer or 0))
