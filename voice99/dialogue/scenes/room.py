"""An online room: its lobby, chat and turn timer, around the same `Match` as offline."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from voice99.console.board import Board
from voice99.dialogue.effects import CopyLink, FindTables, ToRoom, Write
from voice99.dialogue.input.routing import is_about_a_card
from voice99.dialogue.playing.match import Match, PlayerMove
from voice99.dialogue.questions.confirming import Doubt, YesOrNo
from voice99.dialogue.questions.seats import SeatQuestions, invites_a_yes
from voice99.dialogue.scenes.arranging import played_to
from voice99.dialogue.scenes.room_board import room_board
from voice99.dialogue.scenes.room_chat import RoomChat, name_meant
from voice99.dialogue.stage import Scene, Stage
from voice99.errors import UserError
from voice99.game import PRESETS, View
from voice99.game.events import RoundBegan
from voice99.language import commands
from voice99.language.commands import AddBot, Arrange, Ask, Command, Do, Reclaim, Remove
from voice99.language.hearing import bare
from voice99.language.phrasing import answers, progress, rooms, turns
from voice99.language.phrasing.narration import Sentence
from voice99.language.reader import Bearing
from voice99.player.progress import Progress
from voice99.table import room_messages as messages
from voice99.table.messages import Refusal, Update
from voice99.table.room_messages import LinkReport, Phase, RoomRefusal, RoomRequest, RoomUpdate
from voice99.table.solo import SolvedPlay
from voice99.text.english import best_name, joined, plural

_ABOUT_THE_ROOM = (
    *(Ask.ROOM_CODE, Ask.SPELL_CODE, Ask.PLAYERS, Ask.STATUS, Ask.TIMER, Ask.TABLES),
    *(Ask.CHAT, Do.COPY_LINK),
)
_SKIPS = (Do.SKIP, Do.TO_THE_END)
_CHANGES_THE_ROOM = (
    *(Do.START, Do.PLAY_AGAIN, Do.READY, AddBot()),
    *(Do.HINTS_ON, Do.HINTS_OFF, Do.OPEN_ROOM, Do.UNLIST_ROOM),
)


class RoomScene(Scene):
    match: Match | None = None
    can_wait = False

    def __init__(self, stage: Stage, first: RoomUpdate, *, returning: bool = False) -> None:
        """A `returning` player was here a moment ago, so the room is not introduced again."""
        self._stage, self._room, self._returning = stage, first, returning
        self._deadline: float | None = None
        self._connected = True
        self._left = False  # the player has quit, or the link has ended
        self._chat, self._seats = RoomChat(stage), SeatQuestions(stage, first, returning=returning)

    def begin(self) -> None:
        stage, first = self._stage, self._room
        if self._returning:
            stage.say.notify(rooms.CONNECTED_AGAIN)
        else:
            stage.say.answer(rooms.CODE.format(code=first.code))
            if first.leads:
                self._show_address()
            stage.say.notify(joined(rooms.who_is_here(first), rooms.set_up(first)))
            if stage.settings.name not in ("", first.name):
                stage.say.notify(rooms.called(first, stage.settings.name))
            untold = (messages.Chatted, messages.SeatAsked)  # the rest is in the introduction
            first = replace(first, notices=tuple(n for n in first.notices if isinstance(n, untold)))
        self._update(first, arriving=True)

    @property
    def waits_for_player(self) -> bool:
        room = self._room
        between_games = room.phase is Phase.OVER or (room.phase is Phase.LOBBY and room.leads)
        return self._connected and (self.my_turn or between_games)

    @property
    def link(self) -> str:
        """The address at which a browser joins this room."""
        return rooms.link(self._stage.room_address, self._room.code)

    def follow(self, report: LinkReport) -> None:
        stage = self._stage
        match report:
            case messages.LinkLost():
                self._connected = False
                self._seats.follow(self._room, connected=False)
                stage.next_turn()
                stage.say.notify(rooms.CONNECTION_LOST, "warning")
            case messages.LinkBack():
                self._connected = True
                stage.say.notify(rooms.CONNECTED_AGAIN)
            case messages.LinkEnded(sentence):
                self._left = True
                if stage.exit_status is None:
                    stage.leave(sentence, status=1)
            case RoomUpdate():
                self._update(report)

    def handle(self, command: Command) -> bool:
        stage, room = self._stage, self._room
        if invites_a_yes(command):
            self._seats.give_way()
        if self._chat.handle(command, room, connected=self._connected):
            return True
        try:
            request = self._request_for(command)
        except UserError as error:
            stage.say.refuse(str(error))
            return True
        if not self._connected and (request is not None or is_about_a_card(command)):
            stage.say.refuse(rooms.NOT_CONNECTED)
        elif request is not None:
            if isinstance(request, messages.PlayForMe):
                stage.next_turn()  # this closes any open question about the turn, as a play does
            if isinstance(command, Arrange) and (left_out := rooms.not_arranged(command)):
                stage.say.notify(left_out)
            self._send(request)
        elif isinstance(command, Remove):
            self._remove(command.who)
        elif command is Do.COPY_LINK:
            stage.emit(CopyLink(self.link))
        elif command is Ask.TABLES:
            stage.emit(FindTables())
        elif (reply := self._reply_to(command)) is not None:
            stage.say.answer(reply)
        elif self.match is not None:
            return self.match.handle(command)
        elif isinstance(command, commands.Questions) or is_about_a_card(command):
            stage.say.answer(joined(rooms.REFUSALS[RoomRefusal.NO_GAME], rooms.what_next(room)))
        else:
            return False
        return True

    def bearing(self, command: Command) -> Bearing:
        room = self._room
        if command in _ABOUT_THE_ROOM:
            return Bearing.HARMLESS
        if (command in _SKIPS and room.may_skip) or (command == Reclaim() and room.free_seats):
            return Bearing.WEIGHTY
        is_allowed = room.leads or command is Do.READY
        if room.phase is not Phase.PLAYING and is_allowed and command in _CHANGES_THE_ROOM:
            return Bearing.WEIGHTY  # it affects everyone in the room
        return super().bearing(command)

    def quiet(self) -> None:
        self._seats.quiet()

    def rename(self, name: str, change: Callable[[], None]) -> None:
        said = self._stage.said
        if said.text and said.has("am"):  # "I'm Australian" may have been meant for the chat
            Doubt(self._stage, rooms.SURE_TO_RENAME.format(name=name), change).check()
        else:
            change()

    def setting_changed(self, setting: str) -> None:
        super().setting_changed(setting)
        if setting == "name" and self._stage.settings.name != self._room.name:
            self._send(messages.Rename(self._stage.settings.name))
        if not self._stage.settings.read_chat:
            self._stage.say.queue.drop_chat()

    def quit_question(self, opening: str) -> str | None:
        stranding = rooms.STRANDS_THE_PAGES if self._room.leaving_strands_pages else ""
        if self._is_in_the_game:
            return joined(stranding, rooms.SURE_TO_LEAVE)
        return joined(stranding, rooms.LEAVE_ANYWAY) if stranding else None

    def parting_note(self) -> str | None:
        is_missed = self._is_in_the_game and not self._left
        return rooms.PARTING_NOTE.format(code=self._room.code) if is_missed else None

    def quit(self) -> None:
        self._left = True
        self._send(messages.Leave())

    def help(self) -> str:
        room = self._room
        if self.match is not None and room.phase is Phase.PLAYING:
            return joined(self.match.help(), rooms.HELP_IN_A_GAME, rooms.HELP)
        role = rooms.HELP_FOR_THE_LEADER if room.seat == room.leader else rooms.HELP_FOR_A_GUEST
        return joined(rooms.what_next(room), role, rooms.HELP)

    def reminder(self) -> str:
        if self.match is not None and self._room.phase is Phase.PLAYING:
            return self.match.reminder() if self._connected else ""
        return rooms.what_next(self._room) if self.waits_for_player else ""

    def board(self) -> Board:
        return room_board(self._room, self.match.board() if self.match else None, self.link)

    @property
    def _is_in_the_game(self) -> bool:
        view = self._room.view
        if view is None or view.winner is not None or view.seat is None:
            return False
        return view.tokens[view.seat] > 0

    def _send(self, request: RoomRequest) -> None:
        self._stage.emit(ToRoom(request))

    def _play(self, move: PlayerMove) -> None:
        """The room knows nothing of sums, so they are counted on this computer."""

        def tell(change: tuple[Progress, Progress]) -> None:
            for sentence in progress.news(*change):
                self._stage.say.tell(sentence)

        self._seats.give_way()
        self._send(move.play if isinstance(move, SolvedPlay) else move)
        if isinstance(move, SolvedPlay):
            self._stage.store(lambda storage: storage.note_sum(move.attempt), tell)

    def _show_address(self) -> None:
        """These lines are for copying, so they are not spoken."""
        server = rooms.SERVER.format(address=self._stage.room_address)
        for line in (server, rooms.LINK.format(url=self.link)):
            self._stage.emit(Write(line, is_spoken=False))

    def _update(self, room: RoomUpdate, *, arriving: bool = False) -> None:
        stage, was = self._stage, self._room
        self._room, self.rules = room, room.rules
        self.only_watching = room.seat is None and room.phase is Phase.PLAYING
        self._deadline = None if room.seconds_left is None else stage.now + room.seconds_left
        if stage.exit_status is not None:
            return
        if room.parting is not None:  # the link is about to end, and will say why
            if was.phase is Phase.PLAYING and (winner := rooms.winner(room)):
                stage.say.notify(winner)
            return
        self._seats.follow(room, connected=True)
        refusal = room.refusal if isinstance(room.refusal, RoomRefusal) else None
        if isinstance(room.answers, messages.SendChat):
            self._chat.answered(room.answers, refusal)
        elif refusal is not None:
            stage.say.refuse(rooms.refusal(room, refusal))
        elif isinstance(room.answers, messages.Rename):
            stage.say.notify(rooms.called(room, room.answers.name))
        for notice in room.notices:
            self._notice(notice)
        if messages.Changed(room.name, messages.Change.HOSTS) in room.notices:
            self._show_address()
        if room.missed_the_start:
            stage.say.notify(rooms.MISSED_THE_START)
        if room.view is None:
            self.match = None
        else:
            self._follow_game(room, room.view, self.match if room.game_id == was.game_id else None)
        stage.say.queue.make_chat_wait(self.my_turn)
        if room.may_skip and (arriving or not was.may_skip):
            stage.say.notify(turns.SKIP_TO_THE_END)
        is_new = arriving or was.phase is Phase.PLAYING or (room.leads and not was.leads)
        if room.phase is not Phase.PLAYING and is_new:
            stage.say.prompt(rooms.what_next(room))
        is_a_stranger = arriving and room.recap is None and room.seat is None
        if is_a_stranger and room.free_seats and not room.namesake:
            stage.say.notify(rooms.seats_to_ask_for(room))

    def _follow_game(self, room: RoomUpdate, view: View, same_game: Match | None) -> None:
        """Narrate the next moves, or open a new game, or sum up what the player has missed."""
        stage = self._stage
        missed = room.recap.missed if room.recap else ()
        refusal = room.refusal if isinstance(room.refusal, Refusal) else None
        if same_game and room.recap is None and same_game.view.seat == view.seat:
            same_game.ending, same_game.gives_hints = rooms.ending(room), room.hints
            skipped = messages.Skipped() in room.notices
            same_game.follow(Update(room.seats, view, room.events, refusal), quietly=skipped)
            if skipped:
                same_game.narrate(room.events[-1:])
            return
        known = same_game.history if same_game else []
        if known and room.recap and not room.recap.whole:
            known = []
            stage.say.notify(rooms.CUT_OFF)
        if self._returning and self.match is None and room.recap:
            known = list(room.recap.earlier)
        update = Update(room.seats, view, (*known, *missed, *room.events))
        match = self.match = Match(stage, update, self._play)
        match.ending, match.gives_hints = rooms.ending(room), room.hints
        to = match.audience
        if room.recap is None and any(isinstance(event, RoundBegan) for event in room.events):
            stage.questions.close_all()
            stage.say.notify(answers.opening(to, messages.ONLINE_TOKENS))
            match.narrate(room.events)
            if view.seat is not None and not view.my_turn:
                hand = "" if to.overheard else answers.hand(to, match.view)
                stage.say.tell(Sentence(joined(hand, answers.turn(to, view)), gist=hand))
        else:
            recap = answers.recap(to, (*missed, *room.events))
            says_hand = not view.my_turn and not to.overheard
            standing = answers.status(to, view, with_hand=says_hand and not room.new_hand)
            standing = answers.ended(to, view) if match.over else standing
            text = joined(rooms.MEANWHILE if recap else "", recap, standing)
            stage.say.tell(Sentence(text, gist=answers.tokens(to, view)))
            if room.new_hand and not match.over:
                hand = answers.hand(to, match.view) if says_hand else ""
                stage.say.notify(joined(rooms.NEW_HAND, hand))
        match.prompt()

    def _notice(self, notice: messages.Notice) -> None:
        stage, room = self._stage, self._room
        match notice:
            case messages.Chatted():
                self._chat.hear(room, notice)
            case messages.TimeWarning(seat) if seat == room.seat:
                stage.floor.give_back()
                stage.say.interrupt(rooms.TIME_WARNING, "tick")
            case _ if text := rooms.news(room, notice):
                stage.say.notify(text)

    def _request_for(self, command: Command) -> RoomRequest | None:
        """The room decides whether the player may ask. An impossible wish raises `UserError`."""
        room, view = self._room, self._room.view
        between_games = room.phase is not Phase.PLAYING
        match command:
            case Reclaim(who):
                return messages.AskForSeat(_owner_meant(room, who))
            case Do.SKIP if self._stage.by_voice and self._is_in_the_game:
                return None  # it is table talk, such as about a jack
            case Do.SKIP | Do.TO_THE_END if not between_games:
                return messages.SkipToTheEnd()
            case Do.PLAY_FOR_ME if view is not None and view.my_turn:
                return messages.PlayForMe(view.turn_id)
            case Do.START | Do.PLAY_AGAIN:
                return messages.Start()
            case Do.READY if between_games and not room.leads:  # from the leader, it means "start"
                return messages.Ready()
            case AddBot(level):
                return messages.SeatBot(level) if level else messages.SeatBot()
            case Arrange(rules=name, limit=limit) if between_games and (name or limit is not None):
                rules = PRESETS[name] if name else room.rules
                return messages.ChooseRules(rules if limit is None else played_to(rules, limit))
            case commands.TurnTimer(seconds):
                return messages.ChooseTimer(seconds)
            case Do.HINTS_ON | Do.HINTS_OFF:
                return messages.AllowHints(command is Do.HINTS_ON)
            case Do.OPEN_ROOM | Do.UNLIST_ROOM:
                return messages.ListRoom(command is Do.OPEN_ROOM)
        return None

    def _reply_to(self, command: Command) -> str | None:
        room = self._room
        match command:
            case Ask.ROOM_CODE:
                code = rooms.CODE.format(code=room.code)
                return joined(f"{code}.", rooms.SERVER.format(address=self._stage.room_address))
            case Ask.SPELL_CODE:
                return rooms.spelled(room.code)
            case Ask.PLAYERS:
                return rooms.who_is_here(room)
            case Ask.STATUS if self.match is None:
                return joined(rooms.who_is_here(room), rooms.set_up(room), rooms.what_next(room))
            case Do.PLAY_FOR_ME if self.match is not None:
                return answers.turn(self.match.audience, self.match.view)
            case Ask.TIMER:
                due = self._deadline if self.my_turn else None
                return rooms.time_left(room, None if due is None else due - self._stage.now)
            case Arrange() if room.phase is not Phase.PLAYING:
                return rooms.not_arranged(command) or rooms.WHAT_CAN_CHANGE
            case Arrange(rules=word) if word == plural(room.rules.token_name):
                return None  # "nuggets" asks how many everyone has
            case Arrange() if not self._stage.by_voice:  # speech may be mere table talk
                return rooms.not_arranged(command) or rooms.REFUSALS[RoomRefusal.GAME_UNDER_WAY]
            case Do.SET_UP:
                return rooms.WHAT_CAN_CHANGE
            case commands.Difficulty() | commands.Place():
                return rooms.NO_LEVELS
            case commands.Challenge():
                return rooms.NOT_ONLINE[Do.LADDER]
            case commands.Join():
                return rooms.NOT_ONLINE[Do.HOST]
        return rooms.NOT_ONLINE.get(command)

    def _remove(self, who: str) -> None:
        room, names = self._room, self._room.names
        by_number = {str(number): name for number, name in enumerate(names, start=1)}
        # The whole name is looked for first, as "Player 2" need not sit in the second seat.
        whole = [name for name in names if bare(self._stage.said.text).endswith(f" {bare(name)}")]
        exact = max(whole, key=len, default=None)
        name = exact or by_number.get(who) or best_name(who, names) or who
        remove = partial(self._send, messages.RemovePlayer(name))
        # Ask first, unless the whole name was typed. In mid-game, always ask: it can't be undone.
        risky = self._stage.by_voice or not exact or room.phase is Phase.PLAYING
        if risky and name in names and name != room.name and room.seat == room.leader:
            YesOrNo(self._stage, rooms.sure_to_remove(room, name), remove).ask_briefly()
        else:
            remove()


def _owner_meant(room: RoomUpdate, who: str) -> str:
    """Whose seat the player is asking for. Raises `UserError` if they need to name it."""
    free = room.free_seats
    owner = name_meant(who, free) or name_meant(who, room.names) or room.namesake
    if owner or not free:
        return owner  # the room says why, if it can't be had
    # A leader needs nobody's yes, so a stray "that's me" must not take a friend's seat.
    if who or len(free) > 1 or room.leads:
        raise UserError(rooms.seats_to_ask_for(room))
    return free[0]
