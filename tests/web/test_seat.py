"""A page's seat, over real websockets."""

import asyncio
import json
import re
import threading
from dataclasses import replace

import psutil

from tests.online.people import until
from tests.online.stage import LOOPBACK, free_port, needs_signals, needs_valkey, staged
from tests.online.worker import BRISK
from tests.web.pages import Page, two_pages
from voice99.dialogue.input import voice
from voice99.dialogue.playing import match
from voice99.dialogue.playing.boards import face_of
from voice99.game import PRESETS, Effect
from voice99.game.cards import RANKS
from voice99.language import vocabulary
from voice99.language.phrasing import listening, rooms
from voice99.online.server.valkey_store import ValkeyStore
from voice99.online.wire.limits import Limits
from voice99.table.room.state import Policy
from voice99.table.room_messages import Start
from voice99.web import seat

FIVES = replace(PRESETS["classic"], effects=dict.fromkeys(RANKS, Effect((5,))))


async def beside_a_console(stage, rules=FIVES, policy=Policy(away_grace=600), **options):  # noqa: B008
    """Ann hosts and has played, and it is the turn of Bob's page."""
    ann = await stage.host(rules=rules, policy=policy, **options)
    bob = await Page(stage, "Bob", ann.code).open(ann.address)
    await ann.ask(Start())
    await ann.ask(ann.any_play())
    await bob.hears("Your turn")
    return ann, bob


@staged
async def test_a_page_plays_a_game_and_is_sent_no_other_hand(stage):
    rules = replace(FIVES, effects=dict.fromkeys(RANKS, Effect((30,))))
    ann, bob = await beside_a_console(stage, rules, Policy(tokens=1))
    sent = set(re.findall(r'"([2-9TJQKA][CDHS])\\?"', json.dumps(bob.messages)))
    assert sent == set(bob.hand)
    assert tuple(bob.table["last_card"]) == face_of(ann.view.played[-1])
    ann.autoplay()
    while not bob.table["winner"]:
        await bob.play()
        await until(lambda: bob.table["my_turn"] or bob.table["winner"])
    assert bob.table["winner"] == "Ann wins!"
    assert {"turn", "defeat"} <= {each["sound"] for each in bob.speech}
    await bob.send("command", text="leave", moment=bob.table["moment"])
    assert (await until(lambda: bob.ended))["then"] == "forget"


@staged
async def test_a_page_takes_a_request_in_own_words(stage):
    _, bob = await beside_a_console(stage)
    await bob.send("command", text="remind me which cards I am holding\ufffc", moment=0)
    await bob.hears("Your hand")


@staged
async def test_a_tap_never_plays_on_a_turn_that_the_page_had_not_shown(stage):
    ann, bob = await beside_a_console(stage)
    shown = bob.table["moment"]
    await bob.play()
    await until(lambda: ann.view.my_turn)
    known = len(bob.lines)
    await ann.ask(ann.any_play())
    await bob.hears("Your turn", known)
    for moment in (shown, 1):
        await bob.say(bob.first_card, "nothing was played", moment)
    assert int(bob.board["total"]) == 15


@staged
async def test_the_answer_to_a_sum_that_has_closed_plays_no_card(stage):
    _, bob = await beside_a_console(stage, replace(FIVES, learning=True))
    await bob.say(bob.first_card, "What's the total?")
    assert bob.board["wants_number"]
    asked = bob.table["moment"]
    await bob.say("back", "Kept.")
    await bob.say("10", "nothing was played", asked)
    await bob.say(bob.first_card, "What's the total?")
    await bob.say("10", "")
    await until(lambda: bob.board["equation"] == "5 + 5 = 10")


@staged
async def test_a_page_that_was_away_gets_its_seat_its_settings_and_a_recap(stage):
    quick = Policy(telling_a_play=0, telling_a_deal=0, away_grace=0)
    ann, bob = await beside_a_console(stage, policy=quick)
    await bob.say("sort my hand", "kept in order")
    bob.socket.transport.abort()
    await until(lambda: ann.view.total == 10)
    known = len(bob.lines)
    await bob.open(ann.address)
    assert bob.lines[known] == "Connected again."
    assert "makes 10" in await bob.hears("Meanwhile:")
    assert [card[0] for card in bob.hand] == sorted((card[0] for card in bob.hand), key=RANKS.index)

    again = Page(stage, "Bob")
    again.sit = {**bob.sit, "run": "b", "settings": "{", "place": "[]"}
    assert len((await again.open(ann.address)).board["players"]) == 2
    assert "another window" in (await until(lambda: bob.ended))["sentence"]


@staged
async def test_bad_input_is_refused_in_words_and_a_flood_is_cut_off(stage):
    ann = await Page(stage, "Ann").open(await stage.worker())
    await ann.say("start " * 60, "Too long")
    for junk in ("{", '{"type":"command","text":5}', '{"type":"sit"}', b"\xff"):
        known = len(ann.lines)
        await ann.socket.send(junk)
        await ann.hears("could not read", known)
    await ann.send("chat", text="hello " * 100)
    await ann.hears("at most 200 characters")
    ann.socket.transport.write(b'\x81\x8f\0\0\0\0{"type":"ping"}' * 3000)
    assert (await until(lambda: ann.ended))["then"] == "retry"


@staged
async def test_every_command_gets_an_answer(stage, monkeypatch):
    monkeypatch.setattr(seat, "_LIMITS", Limits(message_burst=10_000))
    monkeypatch.setattr(seat, "_REST", 0)
    _, bob = await beside_a_console(stage)
    for words in sorted({*vocabulary.completions()} - {"quit", "stop", "copy the link"}):
        await bob.say(words, "")
    assert bob.ended is None


@staged
async def test_a_slow_hint_holds_up_no_other_seat(stage, monkeypatch):
    thinking, may_finish, advise = threading.Event(), threading.Event(), match.advise

    def slowly(view):
        thinking.set()
        assert may_finish.wait(60)
        return advise(view)

    monkeypatch.setattr(match, "advise", slowly)
    ann, bob = await two_pages(stage, await stage.worker())
    hint = asyncio.create_task(ann.say("hint", ""))
    await until(thinking.is_set)
    await bob.say("chat take your time", "Sent:")
    assert not hint.done()
    may_finish.set()
    await hint


@staged
async def test_the_browsers_voice_is_given_one_utterance_at_a_time(stage):
    ann = await Page(stage, "Ann").open(await stage.worker(), paced=True)
    (first,) = ann.speech
    await ann.send("spoken", utterance=first["utterance"])
    await until(lambda: len(ann.speech) == 2)
    await ann.say("spell the code", ", ")
    assert ann.messages[-1]["speech"][0]["text"] == ann.lines[-1]


@staged
async def test_the_clock_runs_and_its_warning_is_urgent(stage):
    policy = Policy(telling_a_play=0, telling_a_deal=0, warning=599.9)
    _, bob = await beside_a_console(stage, policy=policy, turn_seconds=600)
    await bob.hears("10 seconds left.")
    assert [each["text"] for each in bob.speech if each["urgent"]] == ["10 seconds left."]
    assert 0 < bob.messages[-1]["seconds_left"] <= 600


@staged
async def test_the_dialogues_timers_run_for_a_page(stage, monkeypatch):
    monkeypatch.setattr(voice, "REMINDER_SECONDS", 0.01)
    _, bob = await beside_a_console(stage)
    await bob.hears(listening.STILL_HERE)


@staged
async def test_a_page_is_told_that_nothing_is_stored_for_it(stage):
    _, bob = await beside_a_console(stage)
    await bob.say("stats", rooms.NO_STATISTICS)
    await bob.say("forget my voice", listening.NOTHING_TO_FORGET)


@needs_valkey
@staged
async def test_with_a_store_a_page_may_land_on_any_worker(stage):
    await stage.valkey(port := free_port())
    url = f"valkey://{LOOPBACK}:{port}"
    one, other = [await stage.worker(ValkeyStore(url, BRISK._replace(lease=60))) for _ in range(2)]
    ann, bob = await two_pages(stage, one, other)
    await ann.say("open the room", "The room is open")
    await bob.say("list tables", "Ann's table, milestones, 2 players, in a game")
    hand = bob.hand
    await bob.socket.close()
    assert (await bob.open(one)).hand == hand
    await ann.say("hide the room", "The room is hidden")
    await bob.say("list tables", "No table is open")


@needs_signals
@staged
async def test_a_server_thinks_in_processes_that_are_replaced_and_end_with_it(stage):
    def thinkers():
        everyone = psutil.process_iter(["ppid", "cmdline"])
        children = [each for each in everyone if each.info["ppid"] == process.pid]
        return [each for each in children if "spawn_main" in str(each.info["cmdline"])]

    process, address = await stage.python_server("-m", "voice99", "serve", "--port", "0")
    ann, _ = await two_pages(stage, address)
    hint = await ann.say("hint", "")
    thinkers()[0].kill()
    for _ in range(2):
        assert await ann.say("hint", "") == hint
    assert len(thinkers()) == 1
    process.kill()
    assert b"Traceback" not in await process.stderr.read()  # which the children hold open


@staged
async def test_a_page_that_comes_back_still_knows_what_was_played(stage):
    ann, bob = await beside_a_console(stage)
    bob.socket.transport.abort()
    await bob.open(ann.address)
    await bob.send("command", text="what did Ann just play", moment=0)
    await bob.hears("making 5.")


@staged
async def test_the_chat_field_sends_words_that_would_be_a_command(stage):
    _, bob = await beside_a_console(stage)
    await bob.send("chat", text="off")
    await bob.hears("Sent: off")
