"""Turns the dialogue's `Board` and the player's settings into the messages that the page draws."""

from collections.abc import Sequence

from voice99.console.board import Board, Choice
from voice99.language.commands import Ask, CardRef, Do, Play
from voice99.language.phrasing import rooms
from voice99.language.typed import typed
from voice99.player.settings import Settings
from voice99.table import codec
from voice99.table.room_messages import Phase, RoomUpdate
from voice99.text.english import joined
from voice99.web.messages import Button, CardButton, CardResult, Preferences, Table

_STATUS, _HINT = Button("Game status", Ask.STATUS), Button("Hint", Ask.HINT)
_DRAW = Button("Draw", Do.DRAW)
_ALWAYS = (Button("Repeat", Do.REPEAT), Button("Help", Ask.HELP), Button("Leave", Do.QUIT))


def table_of(board: Board, room: RoomUpdate, moment: int, *, asking: bool) -> Table:
    view = room.view
    return Table(
        moment=moment,
        code=room.code,
        total=board.total,
        limit=board.limit,
        milestones=board.milestones,
        last_card=view.played[-1] if view and view.played else "",
        facts=board.facts,
        players=board.players,
        equation=board.equation,
        winner=rooms.winner(room),
        prompt=board.prompt,
        my_turn=view is not None and view.my_turn,
        cards=_cards(board.choices),
        asking=asking,
        # A question about a card's value also takes a number, but it is answered with buttons.
        wants_number=board.wants_number and not any(each.card for each in board.options),
        options=tuple([Button(o.label, o.command, _result(o), o.costly) for o in board.options]),
        actions=_actions(room),
        link=board.link,
    )


def preferences_of(settings: Settings) -> Preferences:
    return Preferences(
        codec.pack(settings).decode(),
        rate=settings.rate / Settings().rate,
        speech_volume=settings.speech_volume / 100,
        sound_volume=settings.sound_volume / 100,
    )


def _cards(choices: Sequence[Choice]) -> tuple[CardButton, ...]:
    ways: dict[str, list[Choice]] = {}
    for choice in choices:
        ways.setdefault(choice.card, []).append(choice)
    return tuple([_card(card, each) for card, each in ways.items()])


def _card(card: str, ways: Sequence[Choice]) -> CardButton:
    return CardButton(
        card,
        spoken=joined(*(way.spoken for way in ways)),
        # The command names no value, so the dialogue asks for one if the card has two.
        command=typed(Play(CardRef(card[0], card[1]))),
        results=tuple([CardResult(_result(way), way.costly) for way in ways]),
    )


def _result(choice: Choice) -> str:
    """Say what the choice leads to, with each cost on a line of its own."""
    lead = f"{choice.sum} = " if choice.sum else "→\N{NO-BREAK SPACE}"
    return "\n".join([lead + choice.result, *choice.costs]) if choice.result else ""


def _actions(room: RoomUpdate) -> tuple[Button, ...]:
    view = room.view
    plays = view is not None and view.seat is not None and room.phase is Phase.PLAYING
    hint = [_HINT] if plays and room.hints else []
    draw = [_DRAW] if plays and room.rules.manual_draw else []
    return (_STATUS, *draw, *hint, *_ALWAYS)
