"""Commands that mean the same wherever the player is, such as help, quitting and the settings."""

from collections.abc import Callable
from functools import partial

from voice99.console.board import Choice, option
from voice99.dialogue.questions import voices
from voice99.dialogue.questions.confirming import Doubt, YesOrNo
from voice99.dialogue.questions.menu import Guide
from voice99.dialogue.scenes import players
from voice99.dialogue.stage import Stage
from voice99.game.cards import RANK_NAMES
from voice99.language.commands import (
    AboutRooms,
    Adjust,
    Arrange,
    Ask,
    AskAbout,
    ChooseVoice,
    Command,
    Do,
    Explain,
    Join,
)
from voice99.language.phrasing import general, manual, progress, rooms, turns
from voice99.language.reader import SMALL_TALK, Bearing, usual_bearing
from voice99.language.typed import typed
from voice99.player.setting_kinds import KINDS, Kind, Scale
from voice99.player.settings import Settings
from voice99.table.messages import Refusal
from voice99.text.english import best_name, joined

_ONLINE = (
    *(Ask.ROOM_CODE, Ask.SPELL_CODE, Ask.TIMER, Ask.CHAT, Do.COPY_LINK),
    *(Do.OPEN_ROOM, Do.UNLIST_ROOM, Do.HINTS_ON, Do.HINTS_OFF),
)
_ANYWHERE = (
    *(*SMALL_TALK, Do.GUIDE, Do.REPEAT, Do.HUSH, Do.MUTE, Do.QUIT, Do.FORGET_VOICE),
    *(Ask.STATS, Ask.PROGRESS, Ask.RATING, Ask.SETTINGS, Ask.VOICES, Ask.DEVICES),
)
_NEED_A_MICROPHONE = (Do.MIC_ON, Do.MIC_OFF, Do.MIC_CHECK, Do.LEARN_VOICE)
_ABOUT_DEVICES = (Ask.KEYS, Ask.SETTINGS, Ask.VOICES, Ask.DEVICES, *_NEED_A_MICROPHONE)
_MICROPHONE_SETTINGS = ("microphone", "listening", "talk_over")
_DEVICE_SETTINGS = (*_MICROPHONE_SETTINGS, "voice", "speech", "speaker", "key_echo", "screen_text")
# "Nine" is left out, because it may be part of the name Ninety-Nine.
_CARD_WORDS = [f"{name}{s}" for name in RANK_NAMES.values() for s in ("", "s") if name != "nine"]


def handle(stage: Stage, command: Command) -> bool:
    match command:
        case Do.REPEAT:
            _repeat(stage)
        case Do.QUIT:
            _quit(stage)
        # The recogniser writes "hi" as "high".
        case _ if command is Do.HELLO or (stage.by_voice and stage.said.words == ("high",)):
            stage.say.answer(joined(general.HELLO, stage.awaited or stage.scene.help()))
        case Do.GUIDE:
            sections = manual.guide(stage.scene.rules, stage.scene.plays_as_a_team)
            Guide(stage, [*sections, (manual.WHAT_TO_SAY, _commands(stage))]).ask()
        case _ if command in _EXPLANATIONS:
            stage.say.answer(_EXPLANATIONS[command](stage))
        case _ if command in general.COURTESIES:
            stage.say.aside(general.COURTESIES[command])
        case Do.MUTE | Do.UNMUTE:
            _mute(stage, command is Do.MUTE)
        case Explain(card) if card.rank is not None:
            stage.say.answer(manual.explain(stage.scene.rules, card.rank, card.suits))
        case ChooseVoice(wish):
            voices.choose(stage, wish)
        case Ask.SETTINGS:
            has_keys = stage.browsing_settings = stage.equipment.has_keys
            stage.say.answer(general.all_settings(stage.settings, has_keys=has_keys))
        case Ask.VOICES | Ask.DEVICES:
            for setting in ("voice",) if command is Ask.VOICES else ("speaker", "microphone"):
                stage.say.answer(general.names_to_choose(setting, _names(stage, setting)))
        case Adjust(setting) if setting != "name":
            _adjust(stage, command)
        case _:
            return players.handle(stage, command)
    return True


def bearing(stage: Stage, command: Command) -> Bearing:
    """Judge a guessed command, as `Scene.bearing` does, but for the whole dialogue."""
    question = stage.questions.latest
    offered = [choice.command for choice in question.options()] if question else []
    if needs_the_installed_game(stage, command):
        fits = False
    elif _needs_a_microphone(command):
        fits = stage.equipment.has_microphone
    elif isinstance(command, Adjust):
        fits = getattr(stage.settings, command.setting) != command.value
    elif command in (Do.NO, Do.BACK):
        fits = question is not None or stage.browsing_settings
    elif command is Do.UNMUTE:
        fits = stage.say.muted
    elif isinstance(command, ChooseVoice):
        fits = stage.equipment.has_own_voice()
    elif command in _ANYWHERE or command in _EXPLANATIONS or typed(command) in offered:
        fits = True
    else:
        return stage.scene.bearing(command)
    return usual_bearing(command) if fits else Bearing.NONE


def out_of_place(stage: Stage, command: Command) -> str | None:
    """The reason why `command` does nothing here, or None if it may have been mere table talk."""
    if isinstance(command, Join):
        return general.JOIN_FROM_THE_MENU
    if is_for_a_room(command):
        return general.ONLY_ONLINE
    if command is Do.TO_THE_END or (command is Do.SKIP and not stage.by_voice):
        return general.NOTHING_TO_SKIP
    if isinstance(command, Arrange) and (command.people or not stage.by_voice):
        return general.ARRANGE_IN_THE_MENU
    if command is Do.UNDO:
        return turns.REFUSALS[Refusal.NOTHING_TO_UNDO]
    if command is Do.PAUSE:
        return general.TAKE_YOUR_TIME
    if command is Do.COUNT_WITH_ME and stage.scene.my_turn and stage.asks_sums(stage.scene.rules):
        return progress.NO_SUM_YET
    if command in (Do.TELL_ME, Do.COUNT_WITH_ME):
        return stage.help()
    return None


def is_for_a_room(command: Command) -> bool:
    command = command.ask if isinstance(command, AskAbout) else command
    return isinstance(command, AboutRooms) or command in _ONLINE


def needs_the_installed_game(stage: Stage, command: Command) -> bool:
    """Whether the player is in a browser, and `command` is about keys or devices."""
    is_about_them = command in _ABOUT_DEVICES or _sets_one_of(command, _DEVICE_SETTINGS)
    return stage.equipment.in_browser and (is_about_them or isinstance(command, ChooseVoice))


def _needs_a_microphone(command: Command) -> bool:
    return command in _NEED_A_MICROPHONE or _sets_one_of(command, _MICROPHONE_SETTINGS)


def _sets_one_of(command: Command, settings: tuple[str, ...]) -> bool:
    return isinstance(command, Adjust) and command.setting in settings


def _commands(stage: Stage) -> str:
    """List the commands that the player's equipment and kind of game allow."""
    have = stage.equipment
    elsewhere = _ONLINE if stage.scene.can_wait else (*rooms.NOT_ONLINE, Do.SAVED_GAMES, Ask.RATING)

    def works(command: Command) -> bool:
        if command in elsewhere or needs_the_installed_game(stage, command):
            return False
        if _needs_a_microphone(command) or command is Do.FORGET_VOICE:
            return have.has_microphone
        if command is Ask.STATS:
            return not have.in_browser
        return have.has_keys or command is not Ask.KEYS

    return manual.commands(works, stage.scene.rules)


def _help(stage: Stage) -> str:
    speech = rooms.BROWSER_SPEECH_HELP if stage.equipment.in_browser else general.SPEECH_HELP
    return joined(stage.help(), speech, general.MORE_HELP)


def _rules(stage: Stage) -> str:
    """Return the rules in full if the player said "rules" or named a card, and else in brief."""
    scene, said = stage.scene, stage.said
    is_about_cards = said.has("card", "cards") and not said.has("game")
    if is_about_cards or said.has("rules", "rule", *_CARD_WORDS):
        return manual.summary(scene.rules, as_a_team=scene.plays_as_a_team)
    has_tutorial = scene.bearing(Do.TUTORIAL) is not Bearing.NONE
    return manual.gist(scene.rules, with_tutorial=has_tutorial, as_a_team=scene.plays_as_a_team)


_EXPLANATIONS: dict[Command, Callable[[Stage], str]] = {
    Ask.HELP: _help,
    Ask.RULES: _rules,
    Ask.COMMANDS: _commands,
    Ask.KEYS: lambda stage: general.KEYS_HELP if stage.equipment.has_keys else general.NO_KEYS,
    Do.TIMES_TABLES: lambda _: general.NO_TIMES_TABLES,
    Ask.GAME: lambda stage: manual.the_game(stage.scene.rules),
    Ask.MILESTONE: lambda stage: manual.a_milestone(stage.scene.rules),
    Ask.TOKEN: lambda stage: manual.a_token(stage.scene.rules, stage.scene.plays_as_a_team),
}


def _mute(stage: Stage, muted: bool) -> None:
    """Muting is not saved, so that the game is never silent at its next start."""
    stage.say.queue.clear()
    stage.say.muted = False
    stage.say.answer(general.MUTED if muted else general.UNMUTED)
    stage.say.muted = muted


def _repeat(stage: Stage) -> None:
    question, text = stage.questions.latest, joined(*stage.say.passage)
    if question and question.reminder not in text and question.text not in text:
        text = joined(text, question.reminder)
    stage.say.aside(text or general.NOTHING_SAID)


def _quit(stage: Stage) -> None:
    def go() -> None:
        stage.scene.quit()
        stage.say.queue.clear()
        stage.leave(joined(general.FETCH_STOPPED * stage.is_fetching_voice, general.GOODBYE))

    said = stage.said
    opening = general.is_that_it(Do.QUIT, said) if said.guessed else general.QUIT
    question = stage.scene.quit_question(opening)
    if question or said.guessed or stage.by_voice:  # words can be misheard or misread
        YesOrNo(stage, question or opening, go).ask_briefly()
    else:
        go()


def _adjust(stage: Stage, command: Adjust) -> None:
    """Change a setting, which is a number on a scale, one of a few modes, or a name."""
    kind = KINDS[command.setting]
    if isinstance(kind, Scale):
        _move_on_scale(stage, command, kind)
    elif kind.modes:
        _choose_mode(stage, command, kind)
    else:
        _choose_by_name(stage, command)


def settings_menu(settings: Settings) -> list[Choice]:
    """List every setting that Left and Right can change. Enter does what Right does."""
    choices = []
    for key, kind in KINDS.items():
        modes = list(kind.modes)
        if kind.up and kind.down:
            less, more = kind.down.typed, kind.up.typed
        elif modes:
            place = modes.index(getattr(settings, key))
            less, more = (kind.modes[modes[(place + way) % len(modes)]].typed for way in (-1, 1))
        else:
            continue
        label, value = general.setting_entry(key, settings)
        choices.append(Choice(label, value, f"{label}: {value}", more, less=less, more=more))
    return [*choices, option("Back")]


def _move_on_scale(stage: Stage, command: Adjust, scale: Scale) -> None:
    allowed = scale.by_command
    now: int = getattr(stage.settings, command.setting)
    if isinstance(command.value, bool):
        wanted = (now or getattr(Settings(), command.setting)) if command.value else 0
    elif isinstance(command.value, int):
        wanted = command.value
    else:
        step = scale.step if command.by is None else command.by
        wanted = min(max(now + command.step * step, allowed[0]), allowed[-1])
    reply = general.on_scale(scale, wanted, allowed)
    if wanted in allowed:
        stage.change_setting(command.setting, wanted, reply)
    else:
        stage.say.refuse(reply)


def _choose_mode(stage: Stage, command: Adjust, kind: Kind) -> None:
    modes = list(kind.modes)
    start = getattr(stage.settings, command.setting) if command.value is None else command.value
    mode = modes[min(max(modes.index(start) + command.step, 0), len(modes) - 1)]
    change = partial(stage.change_setting, command.setting, mode, kind.modes[mode].reply)
    if command.setting == "open_hands" and mode and not stage.settings.open_hands:
        stage.browsing_settings = False  # so that the arrow keys and Escape answer the question
        Doubt(stage, general.SURE_TO_OPEN_HANDS, change).ask_briefly("warning")
    else:
        change()


def _choose_by_name(stage: Stage, command: Adjust) -> None:
    setting, names = command.setting, _names(stage, command.setting)
    if command.value is None:
        now = best_name(getattr(stage.settings, setting), names)
        place = (names.index(now) if now else 0) + command.step
        name = names[place % len(names)] if names else None
    else:
        name = str(command.value) and best_name(str(command.value), names)
    if name is None:
        stage.say.refuse(general.names_to_choose(setting, names, after_a_miss=True))
    else:
        stage.change_setting(setting, name, general.name_chosen(setting, name))


def _names(stage: Stage, setting: str) -> list[str]:
    have = stage.equipment
    names = {"voice": have.voices, "speaker": have.speakers, "microphone": have.microphones}
    return list(names[setting]())
