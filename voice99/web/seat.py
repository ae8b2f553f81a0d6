"""A browser's seat: runs its dialogue, and carries messages between that, the page and the room.

It is to a page what the session is to a terminal.
"""

import asyncio
import contextlib
import zlib
from collections.abc import AsyncIterator, Iterator
from functools import partial

from msgspec.structs import replace

from voice99.console.board import Board, option
from voice99.dialogue import effects
from voice99.dialogue.input.routing import UNSEEN, Stamp, is_about_a_card, needs_its_screen
from voice99.dialogue.manager import Dialogue
from voice99.dialogue.playing.boards import face_of
from voice99.dialogue.scenes.room import RoomScene
from voice99.dialogue.stage import Equipment
from voice99.dialogue.stage.speech import Priority
from voice99.errors import UserError
from voice99.game.presets import MILESTONES
from voice99.language.commands import Ask, Chat, Command, Do
from voice99.language.phrasing import rooms as wording
from voice99.online.client import ask_for_tables, checked_code
from voice99.online.client.mirror import Place, RoomMirror
from voice99.online.wire import protocol
from voice99.online.wire.addresses import AddressBook
from voice99.online.wire.channels import Channel, Handler, Tasks, relay
from voice99.online.wire.limits import Bucket, Limits
from voice99.online.wire.protocol import GoodbyeError, Hello, NewRoom, Snapshot
from voice99.player.settings import Settings
from voice99.table import codec
from voice99.table.room.naming import clean
from voice99.table.room_messages import Chatted, Phase, Reason, RoomRefusal, RoomUpdate
from voice99.web import messages
from voice99.web.messages import News, Preferences, Receipt, SpokenLine, Table, TakeSeat
from voice99.web.thinking import Thinkers

_EQUIPMENT = Equipment(
    has_microphone=False, in_browser=True, has_own_voice=lambda: False, learns_voices=lambda: False
)
_LONGEST_FIELD = 200
_MOMENTS_KEPT = 64  # a line may be typed over a whole lap of the table
_WORTH_SENDING_AGAIN = (RoomRefusal.TOO_FAST, RoomRefusal.CHAT_TOO_LONG)
_STATUS, _HINT = option("Game status", Ask.STATUS), option("Hint", Ask.HINT)
_DRAW = option("Draw", Do.DRAW)
_ALWAYS = (option("Repeat", Do.REPEAT), option("Help", Ask.HELP), option("Leave", Do.QUIT))
_LIMITS = Limits()
_Line = messages.Command | messages.Chat
# After a command, a seat rests this many times as long as the command took. So no seat can have
# more than a fifth of the server's time.
_REST = 4


def tell(browser: Channel, message: messages.Output) -> None:
    browser.send(codec.encode(message, messages.Output))


class PageSeat:
    """Lasts for one connection. The page itself keeps all that is needed to come back."""

    def __init__(
        self, browser: Channel, room: Channel, sit: TakeSeat, thinkers: Thinkers, rooms: Handler
    ) -> None:
        self._browser, self._room, self._sit = browser, room, sit
        self._thinkers, self._rooms, self._paced = thinkers, rooms, sit.paced
        settings, self._place = Settings(), None
        with contextlib.suppress(codec.MalformedError):
            settings = codec.unpack(sit.settings, Settings)
        with contextlib.suppress(codec.MalformedError):
            self._place = codec.unpack(sit.place, Place)
        settings = replace(settings, name=sit.name[:_LONGEST_FIELD].strip())
        self._dialogue = Dialogue(settings, replace(_EQUIPMENT, think=thinkers.think))
        self._stage = self._dialogue.stage
        self._stage.room_address = sit.site[:_LONGEST_FIELD]
        self._mirror = RoomMirror(protocol.key_of(sit.token), self._place)
        self._stamps: dict[int, Stamp] = {}  # by the moment under which the page was shown each
        self._line_numbers: dict[int, int] = {}  # by the `id` of each line's unanswered request
        self._untold = News()  # gathered here, so that each change is one message
        self._update: RoomUpdate | None = None  # the latest; None until the room's welcome
        self._updated_at = 0.0
        self._shown: Table | None = None
        self._sounding = 0  # the last utterance that was sent to the page
        self._loop = asyncio.get_running_loop()
        self._one_at_a_time = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None  # for the dialogue's next timer
        self._tasks = Tasks()

    async def serve(self) -> None:
        """Serve until `GoodbyeError`, `ChannelClosedError` or `UserError` is raised."""
        self._room.send(codec.encode(self._hello(), protocol.Opening))
        try:
            await asyncio.gather(*map(self._tasks.spawn, (self._hear_room(), self._hear_page())))
        finally:
            self._set_alarm(None)
            await self._tasks.cancel()

    def _hello(self) -> Hello:
        """The page's hello to the room. Raises `UserError` if it gave an impossible code."""
        sit, place = self._sit, self._mirror.place
        return Hello(
            protocol.PROTOCOL,
            sit.token,
            code="" if sit.code is None else checked_code(sit.code),
            new_room=NewRoom(MILESTONES) if sit.code is None else None,
            name=self._stage.settings.name,
            run=sit.run,
            room_id=place.room_id,
            bookmark=place.bookmark,
            claim=place.claim,
            joined=place.joined,
            page=True,
        )

    @contextlib.asynccontextmanager
    async def _changing(self) -> AsyncIterator[None]:
        """Lock the dialogue for one change, then send what results to the page and the room."""
        async with self._one_at_a_time:
            self._stage.now = self._loop.time()
            yield
            if news := self._news():
                tell(self._browser, news)
            if request := self._mirror.next_request():
                self._room.send(codec.encode(request))
            self._set_alarm(self._stage.timers.next_deadline)

    def _set_alarm(self, when: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if when is not None:
            self._alarm = self._loop.call_at(when, lambda: self._tasks.spawn(self._ring(when)))

    async def _ring(self, deadline: float) -> None:
        async with self._changing():
            self._stage.timers.fire(deadline)

    # What comes in

    async def _hear_room(self) -> None:
        while True:
            snapshot = await protocol.receive(self._room, Snapshot)
            async with self._changing():
                self._on_snapshot(snapshot)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        stage, mirror = self._stage, self._mirror
        for update in mirror.take(snapshot, first=self._update is None):
            self._update, self._updated_at = update, stage.now
            self._untold.answers |= update.answers is not None
            if self._dialogue.has_begun:
                self._dialogue.room_changed(update)
                if number := self._line_numbers.pop(id(update.answers), 0):
                    self._acknowledge(Receipt(number, update.refusal not in _WORTH_SENDING_AGAIN))
            else:
                stage.enter(RoomScene(stage, update, returning=self._place is not None))
                earlier = _earlier_receipts(self._sit, snapshot.own, update)
                self._acknowledge(*earlier, if_kept=wording.NOT_ANSWERED)
        self._untold.whereabouts = _whereabouts(mirror)

    async def _hear_page(self) -> None:
        pace = Bucket(_LIMITS.message_burst, _LIMITS.messages_per_second)
        while True:
            data = await self._browser.receive()
            if not pace.take():
                raise GoodbyeError(Reason.TOO_FAST)
            try:
                message = codec.decode(data, messages.Input)
            except codec.MalformedError:
                message = None
            # Before the room's welcome, a new host is still gathering the players.
            if self._update is None or isinstance(message, messages.Ping):
                tell(self._browser, messages.Pong())
            elif isinstance(message, _Line):
                await self._on_line(message)
            else:
                async with self._changing():
                    self._on_page(message)

    async def _on_line(self, line: _Line) -> None:
        async with self._changing():
            is_chat = isinstance(line, messages.Chat)
            command = Chat(line.text) if is_chat else self._dialogue.foresee(line.text)
            spent = await self._thinkers.carry_out(command, partial(self._on_page, line))
            asked = [each for each in self._stage.effects if isinstance(each, effects.ToRoom)]
            self._untold.answers |= not asked
            if asked:
                self._line_numbers[id(asked[0].request)] = line.number
            elif line.number:
                self._acknowledge(Receipt(line.number, not self._is_worth_keeping(line, command)))
        await asyncio.sleep(spent * _REST)

    def _is_worth_keeping(self, line: _Line, command: Command) -> bool:
        """Whether a line that asked nothing of the room was refused, and may be sent again."""
        if isinstance(line, messages.Chat) or isinstance(command, Chat):
            return True
        # It was begun before a reconnection. A play is not kept, or a second Enter would make it.
        is_stale = line.moment not in self._stamps and not is_about_a_card(command)
        return (is_stale and needs_its_screen(command)) or len(line.text) > wording.LONGEST_COMMAND

    def _on_page(self, message: messages.Input | None) -> None:
        dialogue = self._dialogue
        match message:
            case None:
                self._stage.say.refuse(wording.MALFORMED)
            case messages.Command(text) if len(text) > wording.LONGEST_COMMAND:
                self._stage.say.refuse(wording.COMMAND_TOO_LONG)
            case messages.Command(text, moment):
                dialogue.keyboard.line_started(self._stamps.get(moment, UNSEEN))
                dialogue.keyboard.line(text)
            case messages.Chat(text):
                dialogue.keyboard.chat(text[: wording.LONGEST_COMMAND])
            case messages.Pace(paced):
                self._paced = paced
                dialogue.spoken(self._sounding)
            case messages.Spoken(utterance):
                dialogue.spoken(utterance)
            case messages.Copied(worked):
                dialogue.link_copied(worked)
                self._untold.answers = True

    # What goes out

    def _acknowledge(self, *receipts: Receipt, if_kept: str = wording.KEPT) -> None:
        """Someone who can't see the field must be told that it is not empty."""
        self._untold.receipts += receipts
        if not all(receipt.taken for receipt in receipts):
            self._stage.say.notify(if_kept)

    def _news(self) -> News | None:
        """Carry out the dialogue's effects, and give whatever the page has not yet been sent."""
        dialogue, stage, room = self._dialogue, self._stage, self._update
        # Ignore `Exit` and wait for the room's goodbye, or a request to leave could be lost.
        while batch := [each for each in dialogue.effects() if not isinstance(each, effects.Exit)]:
            for effect in batch:
                self._perform(effect)
        has_news = self._untold != News()
        if room is None or (self._mirror.waiting and not has_news):
            return None  # the room's answer is about to change the table again
        asking = stage.questions.latest is not None
        table = _table_of(dialogue.board(), room, self._moment(room), asking=asking)
        changed, self._shown = table != self._shown, table
        if not changed and not has_news:
            return None
        left = room.seconds_left and max(room.seconds_left - (stage.now - self._updated_at), 0)
        untold, self._untold = self._untold, News()
        untold.table, untold.seconds_left = table if changed else None, left
        return untold

    def _moment(self, room: RoomUpdate) -> int:
        """Number the turn and the question on show.

        The same ones get the same number on any connection, so a line that was begun before a
        reconnection is refused only if they have really changed.
        """
        stamp, view = Stamp.of(self._stage), room.view
        turn = view and (view.turn_id, view.total, view.hand, view.winner)
        question = stamp.question and (stamp.question.text, stamp.question.rank)
        moment = zlib.crc32(repr((room.game_id, turn, question)).encode())
        self._stamps.pop(moment, None)  # so that it is the last to be forgotten
        self._stamps[moment] = stamp
        if len(self._stamps) > _MOMENTS_KEPT:
            del self._stamps[next(iter(self._stamps))]
        return moment

    def _perform(self, effect: effects.Effect) -> None:
        """Effects that are not handled here need devices or files, which a page does not have."""
        untold = self._untold
        match effect:
            case effects.Write(line):
                untold.lines += (line,)
            case effects.Say():
                self._say(effect)
            case effects.StopSpeech():
                untold.hush, untold.speech = True, ()
            case effects.ToRoom(request):
                self._mirror.queue(request, at_least=self._line_numbers.get(id(request), 0))
            case effects.FindTables():
                self._tasks.spawn(self._list_tables())
            case effects.CopyLink(link):
                untold.copy = link
            case effects.ChangeSettings(settings):
                untold.preferences = _preferences_of(settings)

    def _say(self, say: effects.Say) -> None:
        current = self._stage.say.queue.current
        urgent = current is not None and current.priority is Priority.URGENT
        pan = 0.0 if self._stage.settings.mono else say.pan
        self._untold.speech += (SpokenLine(say.utterance, say.text, say.sound, pan, urgent),)
        self._sounding = say.utterance
        if not self._paced:  # a screen reader has its own queue, and never says when it is done
            self._dialogue.spoken(say.utterance)

    async def _list_tables(self) -> None:
        try:
            async with relay(self._browser, self._rooms) as channel:
                report = partial(self._dialogue.found_tables, await ask_for_tables(channel))
        except UserError as error:
            report = partial(self._stage.say.refuse, str(error))
        async with self._changing():
            report()


def _table_of(board: Board, room: RoomUpdate, moment: int, *, asking: bool) -> Table:
    view = room.view
    plays = view is not None and view.seat is not None and room.phase is Phase.PLAYING
    hint = [_HINT] if plays and room.hints else []
    draw = [_DRAW] if plays and room.rules.manual_draw else []
    return Table(
        moment=moment,
        board=board,
        code=room.code,
        last_card=face_of(view.played[-1]) if view and view.played else ("", ""),
        winner=wording.winner(room),
        my_turn=view is not None and view.my_turn,
        asking=asking,
        actions=(_STATUS, *draw, *hint, *_ALWAYS),
    )


def _earlier_receipts(sit: TakeSeat, own: protocol.Own, welcome: RoomUpdate) -> Iterator[Receipt]:
    """Receipts for lines sent on an earlier connection, which the room now no longer reads."""
    last_taken = own.answered - (own.refusal in _WORTH_SENDING_AGAIN)
    # The room forgets a spectator's numbers, but their chat is among what they have missed.
    chat = [each for each in welcome.notices if isinstance(each, Chatted)]
    said = tuple(each.text for each in chat if each.name == welcome.name and not own.answered)
    for line in sit.unanswered:
        yield Receipt(line.number, line.number <= last_taken or clean(line.text).endswith(said))


def _preferences_of(settings: Settings) -> Preferences:
    return Preferences(
        codec.pack(settings).decode(),
        name=settings.name,
        rate=settings.rate / Settings().rate,
        speech_volume=settings.speech_volume / 100,
        sound_volume=settings.sound_volume / 100,
    )


def _whereabouts(mirror: RoomMirror) -> messages.Whereabouts:
    roster, place = mirror.roster, codec.pack(mirror.place).decode()
    assert roster is not None
    host, seated = roster.host, roster.seat_of(mirror.key) is not None
    heirs = None if host is None else tuple(AddressBook().contacts(roster, host, None).values())
    return messages.Whereabouts(place, roster.id, heirs, seated)
