"""Choosing a voice by what it is like, fetching the natural one, and the first start's check."""

import re
from collections.abc import Callable, Collection

from voice99.dialogue.effects import FetchVoice
from voice99.dialogue.questions.confirming import YesOrNo
from voice99.dialogue.stage import Stage
from voice99.errors import UserError
from voice99.language.commands import Adjust, ChooseVoice, Command, Do, Questions, Talking, Trait
from voice99.language.hearing import bare
from voice99.language.phrasing import general
from voice99.language.reader import SMALL_TALK
from voice99.text.english import best_name, joined

# How each trait shows in a voice's description. Piper gives no gender, only the speaker's name.
_SIGNS = {
    Trait.WOMAN: "female|-(alba|amy|cori|jenny_dioco|kathleen|kristin|lessac|ljspeech)-",
    Trait.MAN: "(?<!fe)male|-(alan|bryce|danny|joe|john|norman|ryan)-",
    Trait.BRITISH: "en[-_]gb",
    Trait.AMERICAN: "en[-_]us",
    Trait.NICER: "onnx|premium|enhanced",  # Piper's, and the better ones of macOS
}
# Anywhere else, these are too vague to count as a yes.
_PRAISE = re.compile(
    r"((its|thats|it is|sounds|much|very) )*(fine|good|great|better|perfect|comfortable)|it is"
)


class _AboutTheVoice(YesOrNo):
    """It stays open while the speech is adjusted, and closes once the player moves on."""

    def outlives(self, command: Command) -> bool:
        is_an_aside = isinstance(command, Adjust | ChooseVoice | Questions | Talking)
        return is_an_aside or command in (Do.YES, Do.NO, Do.BACK, Do.REPEAT, *SMALL_TALK)


class _ComfortCheck(_AboutTheVoice):
    def take(self, command: Command) -> bool:
        return super().take(Do.YES if _PRAISE.fullmatch(bare(self.stage.said.text)) else command)


def check_comfort(stage: Stage, go_on: Callable[[], None]) -> None:
    """Ask whether the speech suits the player, and call `go_on` unless they move on themselves."""

    def improve() -> None:
        question.open()
        stage.say.answer(general.WAYS_TO_ADJUST)
        choose(stage, [Trait.NICER])

    def ask() -> None:
        if stage.scene is scene and not stage.questions:
            (question.ask if stage.equipment.has_own_voice() else go_on)()

    question = _ComfortCheck(stage, general.COMFORTABLE, go_on, improve, general.YES_GOES_ON)
    question.help, scene = general.COMFORT_HELP, stage.scene
    # Only when the greeting has been said is it known whether a screen reader said it, or nobody.
    stage.when_quiet.append(ask)


def choose(stage: Stage, wish: Collection[Trait]) -> None:
    """Change to the next voice that fits `wish`, or say how to get one."""
    voices = {
        name: {trait for trait, sign in _SIGNS.items() if re.search(sign, description.lower())}
        for name, description in stage.equipment.voices().items()
    }
    fitting = [name for name, traits in voices.items() if traits.issuperset(wish)]
    now = best_name(stage.settings.voice, voices) or next(iter(voices), "")
    if not stage.equipment.has_own_voice():
        stage.say.refuse(general.NOT_MY_VOICE)
    elif Trait.NICER in wish and stage.is_fetching_voice:
        stage.say.answer(general.FETCHING)
    elif Trait.NICER in wish and not any(Trait.NICER in traits for traits in voices.values()):
        _offer_download(stage)
    elif fitting:
        # A British man's voice gives way to a British woman's, if there is one.
        likest = max(fitting, key=lambda name: len(voices[name] & voices[now]))
        name = fitting[(fitting.index(now) + 1) % len(fitting)] if now in fitting else likest
        only = general.ONLY_SUCH_VOICE if name == now else ""
        stage.change_setting("voice", name, joined(general.name_chosen("voice", name), only))
    else:
        stage.say.refuse(general.NO_SUCH_VOICE)
    stage.ask_again()


def _offer_download(stage: Stage) -> None:
    def fetch() -> None:
        stage.is_fetching_voice = True
        stage.emit(FetchVoice())
        stage.say.answer(general.FETCHING)
        if isinstance(check := stage.questions.latest, _ComfortCheck):
            check.take(Do.YES)  # left open, it would hold up the news of the download

    try:
        offer = general.FETCH_OFFER.format(megabytes=stage.equipment.natural_voice_megabytes())
        _AboutTheVoice(stage, offer, fetch).ask()
    except UserError as obstacle:
        stage.say.refuse(joined(str(obstacle), general.TRY_OTHER_VOICES))


def follow_download(stage: Stage, percent: int, problem: str) -> None:
    """Keep the latest news of the download for a lull. Mere progress also waits out a turn."""

    def tell_progress() -> None:
        if not stage.scene.my_turn:
            stage.in_a_lull = None
            stage.say.aside(general.FETCH_PROGRESS.format(percent=percent))

    def finish() -> None:
        stage.is_fetching_voice, stage.in_a_lull = False, None
        if problem:
            stage.say.notify(general.FETCH_FAILED.format(problem=problem))
        else:
            stage.say.answer(general.FETCHED)
            choose(stage, [Trait.NICER])

    stage.in_a_lull = finish if problem or percent == 100 else tell_progress
