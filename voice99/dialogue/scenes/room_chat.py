"""A room's chat: sending it, hearing it, and reading it again."""

import textwrap
from collections.abc import Iterable

from voice99.dialogue.effects import ToRoom
from voice99.dialogue.playing.match import pan_of
from voice99.dialogue.stage import Stage
from voice99.language.commands import Ask, AskAbout, Chat, Command
from voice99.language.grammar.words import split
from voice99.language.phrasing import rooms
from voice99.table.room_messages import LONGEST_CHAT, Chatted, RoomRefusal, RoomUpdate, SendChat
from voice99.text.english import best_name, joined

_MOST_REREAD = 10


class RoomChat:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._unsent: list[str] = []  # refused messages, which a bare "chat" sends again

    def handle(self, command: Command, room: RoomUpdate, *, connected: bool) -> bool:
        match command:
            case Chat(text):
                self._send(text, connected=connected)
            case Ask.CHAT:
                self._reread(room, "")
            case AskAbout(Ask.CHAT, who):
                self._reread(room, who)
            case _:
                return False
        return True

    def answered(self, message: SendChat, refusal: RoomRefusal | None) -> None:
        if refusal is None:
            self._unsent = [each for each in self._unsent if each != message.text]  # typed afresh
            return
        # A page keeps a refused message in its field instead.
        way_out = "" if self._stage.equipment.in_browser else rooms.SEND_AGAIN.get(refusal, "")
        if way_out:
            self._unsent += textwrap.wrap(message.text, LONGEST_CHAT)
        self._stage.say.refuse(joined(rooms.REFUSALS[refusal], way_out))

    def hear(self, room: RoomUpdate, said: Chatted) -> None:
        say, names = self._stage.say, [seat.name for seat in room.seats]
        if said.name == room.name:
            say.aside(rooms.chat(room, said))
        elif self._stage.settings.read_chat:
            seat = names.index(said.name) if said.name in names else None
            say.chat(rooms.chat(room, said), pan_of(seat, room.seat, len(names)))

    def _send(self, text: str, *, connected: bool) -> None:
        texts = [text]
        if not text and self._unsent:
            texts, self._unsent = self._unsent, []
        if len(text) > LONGEST_CHAT:  # a huge one would break the connection
            self._unsent = []
            self.answered(SendChat(text), RoomRefusal.CHAT_TOO_LONG)
            return
        for each in texts:
            self._stage.emit(ToRoom(SendChat(each)))
        if not connected:
            self._stage.say.answer(rooms.CHAT_WAITS)

    def _reread(self, room: RoomUpdate, who: str) -> None:
        """Say the latest messages again: everyone's, or only those from `who`."""
        stage, chat = self._stage, room.chat
        if who:
            name = room.name if who == "i" else name_meant(who, [each.name for each in chat])
            chat = tuple(each for each in chat if each.name == name)
        only_the_last = stage.said.has("last", "just") and not stage.said.has("messages")
        for said in chat[-1 if only_the_last else -_MOST_REREAD :]:
            stage.say.answer(rooms.CHAT_AGAIN.format(name=said.name, text=said.text))
        if not chat:
            whom = "you" if who == "i" else who.title()
            stage.say.answer(rooms.NO_CHAT_FROM.format(name=whom) if who else rooms.NO_CHAT)


def name_meant(who: str, names: Iterable[str]) -> str | None:
    """The one of `names` that a command's words stand for. They may have lost a final s."""
    by_words = {" ".join(split(name)): name for name in names}
    return by_words.get(best_name(who, by_words) or "")
