from dataclasses import replace

import pytest

from voice99.game import PRESETS, Card, Move, moves_of
from voice99.game.events import Drew, Forfeited, Played, Won
from voice99.player.names import LONGEST_NAME
from voice99.table.messages import DrawCard, PlayCard, Refusal
from voice99.table.room import handle
from voice99.table.room.naming import clean, unique_name
from voice99.table.room.state import (
    MOST_SPECTATORS,
    Arrive,
    Depart,
    Member,
    Policy,
    Removal,
    Room,
    Roster,
    Step,
    Submit,
    Tick,
)
from voice99.table.room_messages import (
    Change,
    Changed,
    Chatted,
    ChooseRules,
    Leave,
    PlayedFor,
    PlayForMe,
    Reason,
    RemovePlayer,
    RoomRefusal,
    SeatBot,
    SendChat,
    Start,
    TimeWarning,
    Why,
)

POLICY = Policy()
RULES = PRESETS["milestones"]


class Table:
    """A room and a clock. Each person's key and connection are named after them."""

    def __init__(self, *names, turn_seconds=None, rules=RULES, hurried=True):
        self.room = Room(Roster("code", "id", rules, turn_seconds), 7, {})
        self.now, self.numbers, self.last = 0.0, 0, None
        for name in names:
            self.arrive(name, hurried=hurried)

    def do(self, happening):
        self.last = handle(self.room, happening, self.now, POLICY)
        if isinstance(self.last, Step):
            assert self.last.room.version == self.room.version + 1
            self.room = self.last.room
        return self.last

    def arrive(self, name, hurried=True, claim=None, **more):
        return self.do(Arrive(Member(name, name, **more), f"{name}/", hurried, claim))

    def ask(self, name, request):
        """The refusal, if any."""
        self.numbers += 1
        self.do(Submit(name, f"{name}/", self.numbers, request))
        return self.room.attendance[name].refusal if name in self.room.attendance else None

    def started(self):
        assert self.ask(self.names[0], Start()) is None
        return self

    def wait(self):
        self.now = self.room.due
        return self.do(Tick())

    def holding(self, total, *cards):
        game = self.room.game
        hands = (tuple(map(Card, cards)), *game.hands[1:])
        self.room = self.room._replace(game=game._replace(total=total, hands=hands))

    def any_play(self):
        game = self.room.game
        return PlayCard(game.turn_id, moves_of(game.rules, game.hands[game.turn])[0])

    def finish(self):
        while self.room.playing:
            self.ask(self.names[self.room.game.turn], self.any_play())

    @property
    def names(self):
        return [member.name for member in self.room.roster.seats]


@pytest.mark.parametrize("wish", [Start(), SeatBot(), RemovePlayer("Ann"), ChooseRules(RULES)])
def test_only_the_leader_arranges_the_room(wish):
    assert Table("Ann", "Bob").ask("Bob", wish) == RoomRefusal.NOT_LEADER


@pytest.mark.parametrize(
    ("wish", "refusal"),
    [
        (Start(), RoomRefusal.TOO_FEW),
        (SeatBot("genius"), RoomRefusal.NO_SUCH_BOT),
        (RemovePlayer("Zed"), RoomRefusal.NO_SUCH_PLAYER),
        (RemovePlayer("ann"), RoomRefusal.NOT_YOURSELF),
        (ChooseRules(replace(RULES, hand_size=40)), RoomRefusal.BAD_RULES),
        (PlayForMe(0), RoomRefusal.NO_GAME),
        (SendChat(" \x1b[0m"), RoomRefusal.CHAT_EMPTY),
        (SendChat("x" * 201), RoomRefusal.CHAT_TOO_LONG),
    ],
)
def test_a_refusal_changes_nothing(wish, refusal):
    table = Table("Ann")
    roster = table.room.roster
    assert table.ask("Ann", wish) == refusal
    assert (table.room.roster, table.last.notices) == (roster, ())


def test_a_room_seats_six_and_deals_nine_tokens_under_any_rules():
    table = Table("Ada")
    table.ask("Ada", ChooseRules(PRESETS["nuggets"]))
    assert [table.ask("Ada", SeatBot()) for _ in range(6)] == [None] * 5 + [RoomRefusal.ROOM_FULL]
    assert len(set(table.names)) == 6
    assert table.arrive("Gus") is Reason.FULL
    game = table.started().room.game
    assert (game.tokens, game.rules.name) == ((9,) * 6, "nuggets")
    assert table.ask("Ada", SeatBot()) == RoomRefusal.GAME_UNDER_WAY


def test_the_table_checks_every_move():
    table = Table("Ann", "Bob").started()
    table.arrive("Cy")
    game = table.room.game
    bobs = moves_of(RULES, game.hands[1])[0]
    assert table.ask("Bob", PlayCard(game.turn_id, bobs)) == Refusal.NOT_YOUR_TURN
    assert table.ask("Bob", PlayForMe(game.turn_id)) == Refusal.NOT_YOUR_TURN
    assert table.ask("Ann", PlayCard(game.turn_id, bobs)) == Refusal.ILLEGAL
    assert table.ask("Ann", PlayCard(game.turn_id, Move(game.hands[0][0], 50))) == Refusal.ILLEGAL
    assert table.ask("Ann", DrawCard()) == Refusal.NOTHING_TO_DRAW
    assert table.ask("Cy", table.any_play()) == RoomRefusal.NOT_SEATED
    assert table.do(Submit("Ann", "an old connection", 99, table.any_play())) is None
    assert table.room.game == game


def test_a_repeated_request_keeps_its_first_answer():
    table = Table("Ann")
    assert table.ask("Ann", Start()) == RoomRefusal.TOO_FEW
    table.arrive("Bob")
    assert table.do(Submit("Ann", "Ann/", table.numbers, Start())) is None
    assert table.room.attendance["Ann"].refusal == RoomRefusal.TOO_FEW


def test_the_warning_comes_once_and_then_a_card_is_played():
    table = Table("Ann", "Bob", turn_seconds=30).started()
    table.now = 19.9
    assert table.do(Tick()) is None
    assert (table.wait().notices, table.now) == ((TimeWarning(0),), 20)
    table.ask("Bob", SendChat("hurry"))
    table.do(Depart("Ann/"))
    table.arrive("Ann")
    step = table.wait()
    assert (step.notices, table.now) == ((PlayedFor(0, step.events[0].move, Why.TIME_UP),), 30)


def test_no_warning_comes_after_the_turn_or_with_a_short_timer():
    table = Table("Ann", "Bob", turn_seconds=30).started()
    table.now = 19
    table.ask("Ann", table.any_play())
    table.now = 20
    assert table.do(Tick()) is None
    assert isinstance(Table("Ann", "Bob", turn_seconds=10).started().wait().notices[0], PlayedFor)


@pytest.mark.parametrize("timer_wins", [True, False])
def test_a_move_that_races_the_timer_plays_one_card(timer_wins):
    table = Table("Ann", "Bob", turn_seconds=5).started()
    play, table.now = table.any_play(), 5
    if timer_wins:
        table.do(Tick())
    assert table.ask("Ann", play) == (Refusal.TOO_LATE if timer_wins else None)
    assert table.do(Tick()) is None
    assert len(table.room.game.played) == 1


@pytest.mark.parametrize("hurried", [True, False])
def test_bots_and_the_timer_wait_for_the_narration_only_if_someone_listens(hurried):
    table = Table("Ann", turn_seconds=5, hurried=hurried)
    table.ask("Ann", SeatBot())
    assert table.started().room.due == 5 + (0 if hurried else POLICY.telling_a_deal)
    table.holding(0, "5H")
    table.ask("Ann", table.any_play())
    assert table.room.due == (0 if hurried else POLICY.telling_a_play)
    assert table.wait().events[0].seat == 1


@pytest.mark.parametrize(
    ("total", "hand", "move"),
    [
        (30, ("KH", "9C", "5D"), Move("9C")),
        (28, ("2H", "9C", "5D"), Move("5D")),
        (95, ("KH", "TC", "8D"), Move("TC", -10)),
    ],
)
def test_the_stand_in_plays_the_cheapest_safe_card(total, hand, move):
    table = Table("Ann", "Bob").started()
    table.holding(total, *hand)
    table.ask("Ann", PlayForMe(table.room.game.turn_id))
    assert table.last.notices == (PlayedFor(0, move, Why.ASKED),)


def test_the_stand_in_leaves_nobody_a_card_short():
    table = Table("Ann", "Bob", rules=replace(RULES, manual_draw=True)).started()
    table.holding(0, "3H", "5H", "6H")
    table.ask("Ann", table.any_play())
    table.room = table.room._replace(game=table.room.game._replace(turn=0))
    table.ask("Ann", PlayForMe(table.room.game.turn_id))
    assert [type(event) for event in table.last.events] == [Drew, Played, Drew]


def test_an_absent_player_gets_a_moment_and_the_lead_passes_on_and_back():
    table = Table("Ann", "Bob").started()
    assert table.do(Depart("Ann/")).notices == (
        Changed("Ann", Change.AWAY),
        Changed("Bob", Change.LEADS),
    )
    assert (table.wait().notices[0].why, table.now) == (Why.AWAY, POLICY.away_grace)
    assert table.arrive("Ann").notices == (
        Changed("Ann", Change.BACK),
        Changed("Ann", Change.LEADS),
    )


def test_a_room_with_no_player_present_pauses_and_later_closes():
    table = Table("Ann", turn_seconds=5)
    table.ask("Ann", SeatBot())
    game = table.started().room.game
    table.arrive("Cy", wants_seat=False)
    table.do(Depart("Ann/"))
    table.now = 500
    assert table.do(Tick()) is None
    table.arrive("Ann")
    assert (table.room.game, table.room.due) == (game, 505)
    table.do(Depart("Ann/"))
    table.now = 700
    table.do(Depart("Cy/"))  # a spectator's coming or going does not keep the room open
    assert (table.wait().room.closed, table.now) == (True, 500 + POLICY.vacancy)
    assert table.arrive("Ann") is None


def test_leaving_is_one_loss_and_final():
    table = Table("Ann", "Bob").started()
    table.ask("Ann", Leave())
    assert table.last.events == (Forfeited(0, (0, 9)), Won(1))
    assert table.last.notices == (Changed("Ann", Change.LEFT), Changed("Bob", Change.LEADS))
    assert table.do(Submit("Ann", "Ann/", 50, Leave())) is None
    assert table.arrive("Ann") is Reason.LEFT
    table.ask("Bob", Leave())
    assert (table.last.events, table.room.closed) == ((), True)


def test_a_removed_player_stays_out():
    table = Table("Ann", "Bob")
    table.ask("Ann", RemovePlayer("BOB"))
    assert (table.names, table.arrive("Bob")) == (["Ann"], Reason.REMOVED)


def test_only_removals_from_a_game_are_noted_and_only_for_that_game():
    table = Table("Ann", "Bob", "Cy", "Di")
    table.ask("Ann", SeatBot())
    table.started().arrive("Ed")
    table.room = table.room._replace(game=table.room.game._replace(tokens=(2, 9, 0, 9, 9)))
    table.do(Depart("Bob/"))
    for name in ("Ed", "Cy", "Bob", "Ada"):  # watching, out, away, a bot
        assert table.ask("Ann", RemovePlayer(name)) is None
    assert table.room.roster.removals == (
        Removal(1, 0, (2, 9, 0, 9, 9)),
        Removal(4, 0, (2, 0, 0, 9, 9)),
    )
    table.finish()
    assert table.started().room.roster.removals == ()


def test_a_bot_and_a_person_never_sound_alike():
    table = Table("Adah")
    table.ask("Adah", SeatBot())
    table.arrive("Benn")
    assert table.names == ["Adah", "Ben", "Benn the second"]


def test_the_next_game_seats_those_waiting_and_not_those_away():
    table = Table("Ann", "Bob", "Cy").started()
    assert table.arrive("Di").notices == (Changed("Di", Change.WATCHING),)
    table.arrive("Ed", wants_seat=False)
    table.finish()
    before = table.room
    table.do(Depart("Bob/"))
    assert table.started().names == ["Ann", "Cy", "Di"]
    assert table.room.roster.game_id != before.roster.game_id
    assert table.room.game.turn_id > before.game.turn_id
    assert table.room.game.seed != before.game.seed


def test_spectators_have_a_limit():
    table = Table("Ann", "Bob").started()
    answers = [table.arrive(f"fan{number}") for number in range(MOST_SPECTATORS + 1)]
    assert answers.index(Reason.FULL) == MOST_SPECTATORS


def test_chat_is_cleaned_and_rationed():
    table = Table("Ann")
    table.ask("Ann", SendChat("good\x1b[2J\nluck", 7))
    assert table.last.notices == (Chatted("Ann", "good luck", 7, table.room.version),)
    assert (table.ask("Ann", SendChat("good luck", 7)), table.last.notices) == (None, ())
    assert [table.ask("Ann", SendChat("hi")) for _ in range(4)] == [None] * 3 + ["too fast"]
    table.now = 10
    assert table.ask("Ann", SendChat("hi")) is None


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("\x1b]0;title\x07a\x1b[31mb\x9b\x00\x01", "ab"),
        ("<volume level='0'/>", "\u2039volume level='0'/\u203a"),
        ("[[[slnc 9999]]", "[ [ [slnc 9999]]"),
        ("[\u200b[volm 0]]", "[ [volm 0]]"),
        ("\u202eevil\u2028twin\udc80", "evil twin"),
        ("Zoë 李 'O\"); DROP TABLE x;--", "Zoë 李 'O\"); DROP TABLE x;--"),
    ],
)
def test_text_stays_text(text, cleaned):
    assert clean(text) == cleaned == clean(cleaned)


def test_no_two_names_are_alike():
    assert unique_name("sam", ["Sam"]) == "sam the second"
    assert unique_name("You", []) == unique_name(" ... ", []) == "Guest"
    names = []
    for _ in range(30):
        names.append(unique_name("x" * 50, names))
    assert len(set(names)) == 30
    assert max(map(len, names)) == LONGEST_NAME
