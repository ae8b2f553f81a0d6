"""A page has a new dialogue at each connection, and is still told what it has missed."""

from tests.online.people import until
from tests.online.stage import staged
from tests.web.pages import Page, two_pages
from voice99.language.phrasing import rooms
from voice99.table.room_messages import Change, Leave, SendChat, Start


async def sleep(page):
    await page.socket.close()
    await page.reading


@staged
async def test_a_page_that_slept_through_the_start_hears_why_it_watches_and_the_chat(stage):
    ann, _ = await stage.friends("Ann", "Bob")
    cy = await Page(stage, "Cy", ann.code).open(ann.address)
    await ann.ask(SendChat("one"))
    await cy.hears("Ann says: one")
    await sleep(cy)
    await until(lambda: ann.changes(Change.AWAY))
    await ann.ask(SendChat("two"))
    await ann.ask(Start())
    for _ in range(2):
        await cy.open(ann.address)
        await cy.say("read the chat", "Ann said: one")
        await sleep(cy)
    assert rooms.MISSED_THE_START in cy.lines
    assert [line for line in cy.lines if " says: " in line] == ["Ann says: one", "Ann says: two"]


@staged
async def test_a_page_that_slept_through_a_takeover_hears_of_it_and_of_its_new_hand(stage):
    ann, bob = await stage.friends("Ann", "Bob")
    cy = await Page(stage, "Cy", ann.code).open(ann.address)
    await ann.ask(Start())
    await until(lambda: cy.hand)
    await sleep(cy)
    await until(lambda: ann.changes(Change.AWAY))
    await ann.link.close()
    await until(lambda: bob.changes(Change.HOSTS))
    # With one card that is surely gone, no deal can chance to give the same hand back.
    old_hand = cy.hand
    cy.sit["place"] = cy.sit["place"].replace(old_hand[0], bob.view.hand[0])
    await cy.open(bob.address)
    await cy.hears("Bob is hosting now.")
    assert "Your hand: " in await cy.hears(rooms.NEW_HAND)


@staged
async def test_a_page_asks_for_its_seat_and_a_page_gives_it(stage):
    address = await stage.worker()
    ann, old = await two_pages(stage, address)
    await sleep(old)
    await ann.hears("Bob lost connection.")
    bob = await Page(stage, "Bob", ann.table["code"]).open(address)
    await bob.hears("Is that your seat?")
    await bob.say("yes", "I have asked Ann.")
    await ann.hears("Give Bob the second the seat?")
    assert (len(ann.hand), bob.hand) == (3, [])
    await ann.say("yes", "has the seat")
    await until(lambda: bob.hand == old.hand)
    await old.open(address)
    assert ("gave your seat" in old.ended["sentence"], old.ended["then"]) == (True, "forget")


@staged
async def test_pages_are_told_when_their_only_host_goes(stage):
    for last_words in ([Leave()], []):
        ann = await stage.host()
        bob = await Page(stage, "Bob", ann.code).open(ann.address)
        await until(lambda ann=ann: ann.changes(Change.JOINED)[1:])
        for request in last_words:
            ann.send(request)
        await ann.link.close()
        await bob.reading
        assert bob.ended["sentence"].startswith("The host has left.")
        assert "leader" not in " ".join(bob.lines)
