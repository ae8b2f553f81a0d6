"""Scripted players, on any kind of link."""

import asyncio

from voice99.game import moves_of
from voice99.game.events import Played
from voice99.table.messages import PlayCard
from voice99.table.room_messages import Changed, LinkEnded, Phase, RoomUpdate


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found


class Person:
    def __init__(self, name):
        self.name, self.link = name, None
        self.reports, self.updates = [], []
        self.on_update = lambda update: None

    def hear(self, report):
        self.reports.append(report)
        if isinstance(report, RoomUpdate):
            self.updates.append(report)
            self.on_update(report)

    @property
    def code(self):
        return self.link.connection.roster.code

    @property
    def address(self):
        return self.link.connection.address

    @property
    def room(self):
        return self.updates[-1] if self.updates else None

    @property
    def view(self):
        return self.room and self.room.view

    @property
    def ending(self):
        return next((each.sentence for each in self.reports if isinstance(each, LinkEnded)), None)

    @property
    def over(self):
        return self.room is not None and self.room.phase is Phase.OVER

    def events(self, kind=object):
        """All that a record would hold."""
        batches = [(*(u.recap.missed if u.recap else ()), *u.events) for u in self.updates]
        return [event for batch in batches for event in batch if isinstance(event, kind)]

    def plays(self):
        return self.events(Played)

    def notices(self, kind):
        return [each for u in self.updates for each in u.notices if isinstance(each, kind)]

    def changes(self, change):
        return [each.name for each in self.notices(Changed) if each.change is change]

    def any_play(self):
        return PlayCard(self.view.turn_id, moves_of(self.view.rules, self.view.hand)[0])

    def send(self, request):
        self.link.send(request)

    async def ask(self, request):
        """The update that answers `request`."""
        seen = len(self.updates)
        self.send(request)
        return await until(
            lambda: next((u for u in self.updates[seen:] if u.answers is request), 0)
        )

    def autoplay(self):
        def play(update):
            if update.view and update.view.my_turn:
                self.send(self.any_play())

        self.on_update = play
        play(self.room)


async def in_step(people):
    """Wait until everyone sees the same game, with all of them present."""

    def public(person):
        return person.room.seats, person.view and person.view._replace(seat=0, hand=(), may_draw=0)

    def agreed():
        present = all(each.room and each.room.seats[each.room.seat].present for each in people)
        return present and all(public(each) == public(people[0]) for each in people)

    await until(agreed)


async def play_turns(people, count):
    for _ in range(count):
        await in_step(people)
        person = await until(lambda: next((each for each in people if each.view.my_turn), None))
        assert (await person.ask(person.any_play())).refusal is None
    await in_step(people)


async def play_to_the_end(people):
    for person in people:
        person.autoplay()
    await until(lambda: all(person.over for person in people), 3600)
    assert len({person.view.winner for person in people}) == 1


def assert_unbroken(plays):
    """Each play follows from the last: none is missing, and none came twice."""
    for before, after in zip(plays, plays[1:], strict=False):  # noqa: RUF007
        assert after.before in (before.outcome.total, 0)
        paid = tuple(map(sum, zip(after.tokens, after.lost, strict=True)))
        assert paid == before.tokens or after.before == 0
