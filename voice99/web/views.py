"""Turns the dialogue's `Board` and the player's settings into the messages that the page draws."""

from voice99.console.board import Board, option
from voice99.language.commands import Ask, Do
from voice99.language.phrasing import rooms
from voice99.player.settings import Settings
from voice99.table import codec
from voice99.table.room_messages import Phase, RoomUpdate
from voice99.web.messages import Preferences, Table

_STATUS, _HINT = option("Game status", Ask.STATUS), option("Hint", Ask.HINT)
_DRAW = option("Draw", Do.DRAW)
_ALWAYS = (option("Repeat", Do.REPEAT), option("Help", Ask.HELP), option("Leave", Do.QUIT))


def table_of(board: Board, room: RoomUpdate, moment: int, *, asking: bool) -> Table:
    view = room.view
    plays = view is not None and view.seat is not None and room.phase is Phase.PLAYING
    hint = [_HINT] if plays and room.hints else []
    draw = [_DRAW] if plays and room.rules.manual_draw else []
    return Table(
        moment=moment,
        board=board,
        code=room.code,
        last_card=view.played[-1] if view and view.played else "",
        winner=rooms.winner(room),
        my_turn=view is not None and view.my_turn,
        asking=asking,
        actions=(_STATUS, *draw, *hint, *_ALWAYS),
    )


def preferences_of(settings: Settings) -> Preferences:
    return Preferences(
        codec.pack(settings).decode(),
        rate=settings.rate / Settings().rate,
        speech_volume=settings.speech_volume / 100,
        sound_volume=settings.sound_volume / 100,
    )
