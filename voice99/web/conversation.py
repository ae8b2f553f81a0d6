"""The dialogue behind one browser's seat. It does no I/O: `seat` carries its messages.

It takes in the room's snapshots and the page's input, and gives out the news for the page.
"""

import contextlib
import secrets
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from voice99.dialogue import effects
from voice99.dialogue.input.routing import Stamp
from voice99.dialogue.manager import Dialogue
from voice99.dialogue.scenes.room import RoomScene
from voice99.dialogue.stage import Equipment, Stage
from voice99.dialogue.stage.speech import Priority
from voice99.game.presets import MILESTONES
from voice99.language.phrasing import rooms
from voice99.online.client import checked_code
from voice99.online.client.mirror import RoomMirror
from voice99.online.wire.addresses import AddressBook
from voice99.online.wire.protocol import PROTOCOL, Hello, NewRoom, Snapshot, key_of
from voice99.player.settings import Settings
from voice99.table import codec
from voice99.table.room.state import Bookmark, HeldHand, Roster
from voice99.table.room_messages import RoomUpdate
from voice99.web import messages, views
from voice99.web.messages import News, Sit, SpokenLine, Table, Whereabouts

_EQUIPMENT = Equipment(
    has_microphone=False, in_browser=True, has_own_voice=lambda: False, learns_voices=lambda: False
)
_LONGEST_FIELD = 200
_MOMENTS_KEPT = 8
_NO_TURN = -1  # a turn id that never matches, so the dialogue refuses the input as late


class Moments:
    """Numbers each turn and question shown, so that a late tap can't act on the next one."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._latest = secrets.randbits(48)  # random, so an earlier connection's can't match
        self._stamps: dict[int, Stamp] = {}

    def now(self) -> int:
        stamp = Stamp.of(self._stage)
        if self._stamps.get(self._latest) != stamp:
            self._latest += 1
            self._stamps[self._latest] = stamp
            self._stamps.pop(self._latest - _MOMENTS_KEPT, None)
        return self._latest

    def stamp(self, moment: int) -> Stamp:
        """What was shown at `moment`. The answer 5 to a closed question must not play a five."""
        stamp = self._stamps.get(moment, Stamp(_NO_TURN, None))
        is_open = stamp.question in (None, self._stage.questions.latest)
        return stamp if is_open else Stamp(_NO_TURN, stamp.question)


class Place(NamedTuple):
    """Where a page was in a room. The page keeps it, to rejoin at any worker or new host."""

    room_id: str
    bookmark: Bookmark | None
    claim: HeldHand | None


class Conversation:
    def __init__(
        self, sit: Sit, find_tables: Callable[[], None], think: Callable[..., object]
    ) -> None:
        self._sit, self._find_tables, self._paced = sit, find_tables, sit.paced
        settings, self.place = Settings(), None
        with contextlib.suppress(codec.MalformedError):
            settings = codec.unpack(sit.settings, Settings)
        with contextlib.suppress(codec.MalformedError):
            self.place = codec.unpack(sit.place, Place)
        settings = replace(settings, name=sit.name[:_LONGEST_FIELD].strip())
        self.dialogue = Dialogue(settings, replace(_EQUIPMENT, think=think))
        self.dialogue.stage.room_address = sit.site[:_LONGEST_FIELD]
        self.mirror = RoomMirror(key_of(sit.token))
        self._moments = Moments(self.dialogue.stage)
        self._untold = News()  # gathered here, so that each change is one message
        self._room: RoomUpdate | None = None
        self._heard_at = 0.0
        self._shown: Table | None = None
        self._heirs: tuple[str, ...] | None = None
        self._sounding = 0  # the last utterance that was sent to the page

    @property
    def is_seated(self) -> bool:
        return self._room is not None

    def hello(self) -> Hello:
        """The page's hello to the room. Raises `UserError` if it gave an impossible code."""
        sit = self._sit
        room_id, bookmark, claim = self.place or (None, None, None)
        return Hello(
            PROTOCOL,
            sit.token,
            code="" if sit.code is None else checked_code(sit.code),
            new_room=NewRoom(MILESTONES) if sit.code is None else None,
            name=self.dialogue.stage.settings.name,
            run=sit.run,
            room_id=room_id,
            bookmark=bookmark,
            claim=claim,
            page=True,
        )

    def room_says(self, snapshot: Snapshot) -> None:
        stage, mirror, first = self.dialogue.stage, self.mirror, self._room is None
        for update in mirror.take(snapshot, first=first):
            self._room, self._heard_at = update, stage.now
            if self.dialogue.has_begun:
                self.dialogue.room_changed(update)
            else:
                stage.enter(RoomScene(stage, update, returning=self.place is not None))
        assert mirror.roster is not None
        if snapshot.roster is not None:
            self._heirs = _heirs(snapshot.roster)
        room_id = mirror.roster.id
        place = codec.pack(Place(room_id, mirror.bookmark, mirror.claim)).decode()
        self._untold.whereabouts = Whereabouts(place, room_id, self._heirs)

    def page_says(self, message: messages.Input) -> None:
        dialogue = self.dialogue
        match message:
            case messages.Command(text) if len(text) > rooms.LONGEST_COMMAND:
                dialogue.stage.say.refuse(rooms.COMMAND_TOO_LONG)
            case messages.Command(text, moment):
                dialogue.keyboard.line_started(self._moments.stamp(moment))
                dialogue.keyboard.line(text)
            case messages.Chat(text):
                dialogue.keyboard.chat(text[: rooms.LONGEST_COMMAND])
            case messages.Pace(paced):
                self._paced = paced
                dialogue.spoken(self._sounding)
            case messages.SpeechDone(utterance):
                dialogue.spoken(utterance)
            case messages.Copied(worked):
                dialogue.link_copied(worked)

    def news(self) -> News | None:
        """Carry out the dialogue's effects, and give whatever the page has not yet been sent."""
        dialogue, room = self.dialogue, self._room
        # Ignore `Exit` and wait for the room's goodbye, or a request to leave could be lost.
        while batch := [each for each in dialogue.effects() if not isinstance(each, effects.Exit)]:
            for effect in batch:
                self._perform(effect)
        has_news = self._untold != News()
        if room is None or (self.mirror.waiting and not has_news):
            return None  # the room's answer is about to change the table again
        stage = dialogue.stage
        asking = stage.questions.latest is not None
        table = views.table_of(dialogue.board(), room, self._moments.now(), asking=asking)
        changed, self._shown = table != self._shown, table
        if not changed and not has_news:
            return None
        left = room.seconds_left and max(room.seconds_left - (stage.now - self._heard_at), 0)
        untold, self._untold = self._untold, News()
        untold.table, untold.seconds_left = table if changed else None, left
        return untold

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
                self.mirror.queue(request)
            case effects.FindTables():
                self._find_tables()
            case effects.CopyLink(link):
                untold.copy = link
            case effects.ChangeSettings(settings):
                untold.preferences = views.preferences_of(settings)

    def _say(self, say: effects.Say) -> None:
        current = self.dialogue.stage.say.queue.current
        urgent = current is not None and current.priority is Priority.URGENT
        pan = 0.0 if self.dialogue.stage.settings.mono else say.pan
        self._untold.speech += (SpokenLine(say.utterance, say.text, say.sound, pan, urgent),)
        self._sounding = say.utterance
        if not self._paced:  # a screen reader has its own queue, and never says when it is done
            self.dialogue.spoken(say.utterance)


def _heirs(roster: Roster) -> tuple[str, ...] | None:
    """The addresses of the players who could take the room over, or None on a server."""
    if roster.host is None:
        return None
    return tuple(AddressBook().contacts(roster, roster.host, None).values())
