"""Trying out each part of the way in. What could crash or hang is tried in a child process."""

import contextlib
from collections.abc import Sequence

from voice99.audio import libraries
from voice99.audio.child_process import ChildLostError, ChildProcess
from voice99.audio.input.listener import HUNG_SECONDS, LOAD_SECONDS, loading_problem, start_child
from voice99.audio.input.messages import PROBE, LoadRecogniser, RecogniserLoaded, RecogniserUnusable
from voice99.audio.input.recognisers.interface import Phrases, Recogniser, UnusableError
from voice99.audio.input.recognisers.table import DRIVERS, Driver
from voice99.audio.loopback import SpeakerLoopback
from voice99.audio.reports import Finding, sentence
from voice99.errors import UserError
from voice99.player.settings import Settings

_SOME_PHRASES = {"play five": 0, "yes": 0, "no": 0}


def findings(settings: Settings, chosen: Sequence[Driver]) -> list[Finding]:
    """Each recogniser, the microphone and echo cancellation, for `voice99 doctor`."""
    others = [each for each in DRIVERS if all(each.name != one.name for one in chosen)]
    found: list[Finding] = []
    for driver in (*chosen, *others):
        match _try_loading(driver, _SOME_PHRASES):
            case RecogniserLoaded(shortcoming=problem):
                cause = ""
            case RecogniserUnusable(clause, cause):
                problem = sentence(clause)
        use = "Ready as a fallback." if any(each.works for each in found) else "In use."
        found.append(Finding(driver.title, not problem, problem or use, bool(found), cause))
    return [*found, _microphone(settings.microphone), _echo_cancellation()]


def first_that_works(
    drivers: Sequence[Driver], phrases: Phrases
) -> tuple[Driver, Recogniser, list[str]]:
    """Load a recogniser into this process. Also gives what was wrong with those before it."""
    problems: list[str] = []
    for driver in drivers:
        trial = _try_loading(driver, phrases) if driver.may_crash else None
        if isinstance(trial, RecogniserUnusable):
            problems.append(trial.problem)
            continue
        try:
            return driver, driver.load(phrases), problems
        except UnusableError as error:
            problems.append(str(error))
    raise UserError(sentence(problems[0]))


def _try_loading(driver: Driver, phrases: Phrases) -> RecogniserLoaded | RecogniserUnusable:
    try:
        with contextlib.closing(start_child(SpeakerLoopback())) as child:
            child.send(LoadRecogniser(driver, phrases))
            news = child.receive(LOAD_SECONDS)
    except ChildLostError as error:
        return RecogniserUnusable(loading_problem(driver, str(error)), str(error))
    assert isinstance(news, RecogniserLoaded | RecogniserUnusable)
    return news


def _microphone(name: str) -> Finding:
    try:
        with contextlib.closing(ChildProcess(PROBE, name)) as child:
            return child.receive(2 * HUNG_SECONDS)
    except ChildLostError:
        return Finding("Microphone", False, "The sound system does not answer, so restart it.")


def _echo_cancellation() -> Finding:
    try:
        from voice99.audio.input.utterances.echo import Canceller

        Canceller()
    except ImportError:
        fix = f"To talk over the game, {libraries.reinstall('pywebrtc-audio')}."
        return Finding("Echo cancellation", False, fix, optional=True)
    return Finding("Echo cancellation", True, "You can talk over the game.", optional=True)
