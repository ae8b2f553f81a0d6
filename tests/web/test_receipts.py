"""A page learns what became of each typed line, even if the connection was lost meanwhile."""

from tests.online.people import until
from tests.online.stage import staged
from tests.web.pages import Page
from voice99.language.phrasing.rooms import NOT_ANSWERED
from voice99.table.room_messages import Start


async def typed(page, number, text, kind="chat"):
    """Whether the line was taken."""
    await page.send(kind, text=text, number=number, moment=page.table["moment"])
    await until(lambda: number in page.receipts)
    return page.receipts[number]


async def comes_back(page, address, lines):
    """The receipts for `lines`, by number, to a page that missed all since it last sat down."""
    page.socket.transport.abort()
    page.receipts.clear()
    unanswered = [{"number": number, "text": text} for number, text in lines.items()]
    return (await page.open(address, unanswered=unanswered)).receipts


@staged
async def test_a_line_is_taken_unless_it_is_too_long_or_too_soon(stage):
    ann = await Page(stage, "Ann").open(await stage.worker())
    assert await typed(ann, 10, "players", "command")
    assert await typed(ann, 20, "add a bot", "command")
    assert not await typed(ann, 30, "so " * 70)
    assert not await typed(ann, 40, "chat " + "so " * 70, "command")
    assert not await typed(ann, 50, "start " * 60, "command")
    for number in range(60, 66):
        await ann.send("chat", text="hello", number=number)
    await until(lambda: 65 in ann.receipts)
    assert [ann.receipts[number] for number in range(60, 66)] == [True] * 5 + [False]


@staged
async def test_a_line_begun_before_a_reconnection_is_kept_unless_it_is_done_or_is_a_play(stage):
    ann = await Page(stage, "Ann").open(await stage.worker())
    for number, text in enumerate(("add a bot", "players", "faster", "play the five"), start=1):
        await ann.send("command", text=text, number=number, moment=0)
    await until(lambda: len(ann.receipts) == 4)
    assert ann.receipts == {1: False, 2: True, 3: True, 4: True}


@staged
async def test_a_page_that_comes_back_learns_which_lines_arrived(stage):
    ann = await Page(stage, "Ann").open(address := await stage.worker())
    await typed(ann, 10, "add a bot", "command")
    assert await comes_back(ann, address, {10: "add a bot"}) == {10: True}
    assert NOT_ANSWERED not in ann.lines
    await typed(ann, 20, "hello")
    assert await comes_back(ann, address, {20: "hello", 30: "lost"}) == {20: True, 30: False}
    assert NOT_ANSWERED in ann.lines


@staged
async def test_a_new_host_knows_which_lines_the_old_one_took(stage):
    ann, cy = await stage.friends("Ann", "Cy")
    bob = await Page(stage, "Bob", ann.code).open(ann.address)
    await typed(bob, 10, "ready", "command")
    await until(lambda: cy.room.ready)
    heir = bob.whereabouts["heirs"][0].removeprefix("ws://")
    await ann.link.close()
    while await comes_back(bob, heir, {10: "ready", 20: "lost"}) == {}:
        pass
    assert bob.receipts == {10: True, 20: False}


@staged
async def test_someone_who_only_watches_learns_it_too(stage):
    ann, _ = await stage.friends("Ann", "Cy")
    await ann.ask(Start())
    bob = await Page(stage, "Bob", ann.code).open(ann.address)
    await typed(bob, 10, "hello")
    before = dict(bob.sit)
    await typed(bob, 20, "<b>  hi")
    bob.sit = before
    await bob.socket.close()
    await until(lambda: not ann.room.spectators)
    assert await comes_back(bob, ann.address, {20: "<b>  hi", 30: "hello"}) == {20: True, 30: False}
