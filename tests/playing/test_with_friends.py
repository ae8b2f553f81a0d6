"""Online games through the real `host` and `join` commands, on loopback."""

import json

import pytest

from tests.playing.by_ear import ByEar, winner_in
from tests.playing.program import QUIET, Running, best_move, events_in, own_plays, run
from tests.support.sound_card import SoundCard, available, wait_until

HOST = ["host", "--bind", "127.0.0.1", "--port", "0"]


def way_in(host):
    code = host.wait_for("Room code: ").removeprefix("Room code: ")
    return ["join", code, "--server", host.wait_for("Server: ").removeprefix("Server: ")]


def keep_playing(*players):
    for player in players:
        player.send("play for me\n" * 300)


def stats_of(name):
    return json.loads(run("stats", "--json", "--name", name).stdout)


def test_a_game_with_chat_a_spectator_and_a_record_of_what_one_seat_knows(tmp_path):
    record = tmp_path / "bob.jsonl"
    with Running(*HOST, *QUIET, "--name", "Ann") as ann:
        join = [*way_in(ann), *QUIET]
        with (
            Running(*join, "--name", "Bob", "--record", record) as bob,
            Running(*join, "--name", "Cy", "--watch") as cy,
        ):
            ann.wait_for("Bob joined.")
            ann.wait_for("Cy is watching.")
            bob.ask("start", "Only the leader")
            bob.send("chat \x1b[2Jplay five")
            assert "\x1b" not in ann.wait_for("Bob says: ")
            ann.ask("start", "with 9 tokens each")
            keep_playing(ann, bob)
            winner = ["Ann", "Bob"][winner_in(record)]
            cy.wait_for(f"{winner} wins!")
            assert not any("Drew" in line or "Your turn" in line for line in cy.lines)
            wait_until(lambda: stats_of(winner)["wins"] == 1)
    events = events_in(record)
    assert all(e["hands"][0] is None for e in events if e["event"] == "deal")
    assert {e["drew"] for e in own_plays(record, 0)} == {None}
    assert run("replay", record, "--silent").stdout.endswith(f"{winner} wins!\n")


def test_the_game_goes_on_when_the_host_is_killed_and_leaving_is_a_loss(tmp_path):
    record = tmp_path / "bob.jsonl"
    with (
        Running(*HOST, *QUIET, "--name", "Ann") as ann,
        Running(*way_in(ann), *QUIET, "--name", "Bob", "--record", record) as bob,
    ):
        ann.wait_for("Bob joined.")
        ann.send("start")
        dealt = bob.wait_for("Your hand").removesuffix(" It's Ann's turn.")
        ann.ask("total", "The total is")  # a piped line waits until her game is on disk
        ann.process.kill()
        bob.wait_for("You are hosting now")
        assert bob.wait_for("Server: ") != ann.wait_for("Server: ")
        bob.wait_for("Your turn")
        assert bob.ask("hand", "Your hand") == dealt
        bob.send(best_move(record, 1)[1])
        wait_until(lambda: own_plays(record, 1))
        bob.ask("leave", "It counts as a loss.")
        bob.send("yes")
        assert bob.process.wait(30) == 0
    assert [(stats_of(name)["games"], stats_of(name)["wins"]) for name in ("Ann", "Bob")] == [
        (1, 0)
    ] * 2


def test_a_removal_in_mid_game_is_confirmed_and_is_neither_a_win_nor_a_loss():
    with (
        Running(*HOST, *QUIET, "--name", "Ann") as ann,
        Running(*way_in(ann), *QUIET, "--name", "Bob") as bob,
    ):
        ann.wait_for("Bob joined.")
        ann.ask("start", "Your turn")
        ann.ask("remove bob", "Remove Bob?")
        ann.send("yes\nquit")
        assert (ann.process.wait(30), bob.process.wait(30)) == (0, 1)
    assert [stats_of(name)["games"] for name in ("Ann", "Bob")] == [0, 0]


def test_a_game_counts_once_with_its_milestones_across_a_restart_and_a_new_name(tmp_path):
    rules = tmp_path / "easy.toml"
    cards = "".join(f"{card} = 1\n" for card in [*"a23456789jqk", "ten"])
    rules.write_text(
        f"milestones = [2, 4]\n[cards]\n{cards}".replace("j = 1", "j = { adds = 1, skips = false }")
    )
    with Running(*HOST, *QUIET, "--name", "Ann", "--rules", rules) as ann:
        join = [*way_in(ann), *QUIET, "--name", "Bob"]
        with Running(*join) as bob:
            ann.wait_for("Bob joined.")
            ann.send("start\nplay for me")
            bob.wait_for("Your turn")
            bob.send("my name is Rob\nplay for me")
            bob.wait_for("makes 2!")
            bob.process.terminate()
            bob.wait_for("again to go on, or the game counts as a loss.")
            bob.process.wait(30)
        with Running(*join) as bob:
            bob.wait_for("Room code: ")
            bob.ask("leave", "It counts as a loss.")
            bob.send("yes")
            bob.process.wait(30)
    assert (stats_of("Bob")["games"], stats_of("Bob")["milestones"]) == (1, 1)
    assert stats_of("Rob")["games"] == 0


def test_a_room_that_is_not_there_is_one_clear_line():
    with Running(*HOST, *QUIET) as host:
        *_, address = way_in(host)
        result = run("join", "no such", "--server", address, *QUIET)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no such room" in result.stderr


@pytest.mark.skipif(not available(), reason="needs PulseAudio")
def test_an_online_game_by_voice(tmp_path):
    run(*QUIET, lines=["rate 350"])
    record, rules = tmp_path / "bob.jsonl", tmp_path / "quick.toml"
    rules.write_text("[penalties]\nlanding = 5\npassing = 5\nexact = 9\nover = 9\n")
    with (
        SoundCard() as card,
        Running(*HOST, *QUIET, "--name", "Ann", "--rules", rules) as ann,
        Running(*way_in(ann), "--name", "Bob", "--record", record, env=card.env) as bob,
    ):
        player = ByEar(card, bob)
        ann.wait_for("Bob joined.")
        ann.send("start")
        keep_playing(ann)
        assert player.play_to_the_end(record, seat=1)
        assert winner_in(record) in (0, 1)
        assert not any("played for you" in line for line in bob.lines)


def test_an_open_table_is_listed():
    with Running(*HOST, *QUIET, "--name", "Ann") as ann:
        _, code, *server = way_in(ann)
        assert ann.wait_for("Link: ") == f"Link: http://{server[1]}/#{code.replace(' ', '-')}"
        ann.ask("open the room", "The room is open")
        with Running("join", "--list", *server, *QUIET, "--name", "Bob") as bob:
            bob.wait_for(f"{code.capitalize()}: Ann's table")
            bob.send(code)
            ann.wait_for("Bob joined.")
