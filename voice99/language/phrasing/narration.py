"""Turn the events of a game into sentences, at each level of talk: brief, normal and full."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from voice99.game import Card, Effect, Move, View, preview
from voice99.game.events import Drew, Event, Forfeited, Played, RoundBegan, Stuck, Won
from voice99.game.moves import Cause
from voice99.language.phrasing import words
from voice99.language.phrasing.sums import sum_of
from voice99.language.phrasing.words import Audience, card_name, loss, move_name, number
from voice99.player.settings import Talk
from voice99.text.english import an, capital, joined, listed

_RESHUFFLED = "The discards are shuffled into a new draw pile."
_REVERSED = "Reverse."


class Sentence(Struct, frozen=True):
    """One piece of news, with the sound that goes before it."""

    text: str
    sound: str | None = None
    seat: int | None = None  # the player it is about, which decides where it is heard in stereo
    gist: str = ""  # a short form with no total, said instead if the game has moved on
    vital: bool = False  # the gist is said even if the player cuts the sentence short


def narrate(to: Audience, events: Sequence[Event]) -> list[Sentence]:
    sentences: list[Sentence] = []
    for event, following in pairwise([*events, None]):
        match event:
            case Played():
                sentences.append(_play(to, event, following))
            case Drew(seat, card, asked=True) if seat == to.seat:
                sentences.append(Sentence(_draw(to, card), "card"))
            case Stuck():
                sentences.append(_stuck(to, event))
            case Forfeited(seat):
                text = f"{to.does(seat, 'are', 'is')} out of the game."
                sentences.append(Sentence(text, seat=seat, gist=text))
            case RoundBegan(round=count) if count > 1:
                in_full = f"New round, number {count}. {to.does(event.first, 'start', 'starts')}."
                opening = in_full if to.talk is Talk.FULL else "New round."
                sentences.append(Sentence(joined(opening, turned_up(to, event)), gist="New round."))
            case RoundBegan() if event.turned_up:
                sentences.append(Sentence(turned_up(to, event), "card"))
            case Won(seat):
                sentences.append(_win(to, seat))
    return sentences


def reason(to: Audience, event: Played | Stuck) -> str:
    """Why `event` cost tokens, as a clause: "Ada landed on 33"."""
    who = to.name(event.seat)
    if isinstance(event, Stuck):
        return f"{who} had no {'cards' if event.empty_hand else 'safe card'}"
    if event.outcome.total == event.outcome.mark and not event.outcome.safe:
        return f"{who} reached {event.outcome.mark}"
    did = {
        Cause.LANDED: "landed on",
        Cause.EXACT: "made exactly",
        Cause.PASSED: "passed",
        Cause.OVER: "went over",
    }
    assert event.outcome.cause is not None
    return f"{who} {did[event.outcome.cause]} {event.outcome.mark}"


def turned_up(to: Audience, began: RoundBegan) -> str:
    """Name the card that starts the round's total. Empty if the rules turn none up."""
    if began.turned_up is None:
        return ""
    card, total = card_name(to.rules, began.turned_up), number(began.total)
    if to.talk is Talk.BRIEF:
        return f"Turned up {card}, {total}."
    return f"{capital(an(card))} is turned up, so the total starts at {total}."


def own_play_opening(to: Audience, view: View, move: Move) -> str:
    """The first sentence said if the player makes `move`, for the voice to prepare in advance."""
    outcome = preview(view.rules, view.total, move)
    return _card_and_total(to, Played(view.turn, move, view.total, outcome, (), view.tokens))


def _play(to: Audience, play: Played, following: Event | None) -> Sentence:
    losses, turns = _losses(to, play), _turn_order(to, play)
    # At the brief level the draw is told with the hand, on the player's next turn.
    drew = following if isinstance(following, Drew) and to.talk is not Talk.BRIEF else None
    draw = _draw(to, drew.card) if drew and drew.seat == to.seat and not drew.asked else ""
    going_on = _going_on(to, play, play.outcome.resumes_at)
    reshuffle = ("Reshuffle." if to.talk is Talk.BRIEF else _RESHUFFLED) * play.reshuffled
    is_named = to.talk is not Talk.BRIEF or play.seat == to.seat
    untold = turns.removeprefix(_REVERSED).strip() if play.move.card == "R" and is_named else turns
    return Sentence(
        joined(_with_losses(to, play, losses), going_on, untold, reshuffle, draw),
        sound=_sound(to, play),
        seat=play.seat,
        gist=joined(f"{capital(reason(to, play))}." if losses else "", losses, turns, reshuffle),
        vital=_costs_listener(to, play) or (play.twice is not None and play.twice == to.seat),
    )


def _going_on(to: Audience, event: Played | Stuck, total: int | None) -> str:
    """Under the `play_on` rule, say the total that play resumes at, unless the game has ended."""
    learner_is_out = to.rules.learning and to.seat is not None and not event.tokens[to.seat]
    if total is None or learner_is_out or sum(map(bool, event.tokens)) < 2:
        return ""
    return f"Play goes on at {number(total)}."


def _with_losses(to: Audience, play: Played, losses: str) -> str:
    opening, subject = _card_and_total(to, play), f"{to.names[play.seat]} loses"
    if play.outcome.own_cost and to.talk is not Talk.FULL and losses.startswith(subject):
        return f"{opening[:-1]}, losing{losses.removeprefix(subject)}"  # to say the name once
    return joined(opening, losses)


def _card_and_total(to: Audience, play: Played) -> str:
    outcome, mine = play.outcome, play.seat == to.seat
    card, total = card_name(to.rules, play.move.card), number(outcome.total)
    if outcome.own_cost:
        ending = f", {words.overstep(outcome)}."
    else:
        ending = "!" if outcome.others_cost else "."
    if to.talk is Talk.BRIEF:
        if not mine:
            return f"{to.names[play.seat]} {total}{ending}"
        return f"{capital(card)}." if ending == "." else f"{capital(card)} makes {total}{ending}"
    if to.rules.learning:
        equation = sum_of(to.rules, play.before, play.move).spoken
        plays = to.does(play.seat, "play", "plays")
        special = _to_a_learner(to.rules.effect(play.move.card), play)
        return f"{plays} {an(card)}{special}, so {equation}{ending}"
    result = words.result(play.move.card, play.before, outcome.total) + ending
    if to.talk is Talk.FULL:
        move = move_name(to.rules, play.move)
        return f"{to.does(play.seat, 'play', 'plays')} {move}, which {result}"
    # These cards are named for what they do, so there is no sum to tell.
    played = capital(card) if mine else f"{to.names[play.seat]} plays {card}"
    if play.move.card.rank in "PRS" and outcome.total == play.before:
        return f"{played}. Still {total}{ending}"
    if play.move.card.rank == "N" and outcome.total == 99:
        return played + ending
    return f"{capital(card)} {result}" if mine else f"{to.names[play.seat]}, {card} {result}"


def _turn_order(to: Audience, play: Played) -> str:
    """What a play did to the order of turns: "Reverse.", "Skips Ada."."""
    skip = "" if play.skipped is None else f"Skips {to.name(play.skipped)}."
    if play.twice is not None:
        more = " more" if play.twice == play.seat else ""
        extra = f"{to.does(play.twice, 'play', 'plays')} twice{more}."
    else:
        extra = f"{to.does(play.seat, 'play', 'plays')} again." if play.again else ""
    return joined(_REVERSED * play.reversed, skip, extra)


def _to_a_learner(effect: Effect, play: Played) -> str:
    """A clause that explains a special card before its sum is read out: ", which doubles"."""
    if effect.sets is not None:
        return f", which jumps straight to {number(effect.sets)}"
    if effect.halves_from is not None:
        return ", which halves" if effect.halves(play.before) else ", which doubles"
    if play.move.choice is not None:
        return f", counted as {number(play.move.choice)}"
    if effect.adds[0] == 0:
        return ", which adds nothing" if effect.reverses else ", which holds"
    return ", which takes away" if effect.adds[0] < 0 else ""


def _losses(to: Audience, event: Played | Stuck) -> str:
    losers = sorted((s for s, lost in enumerate(event.lost) if lost), key=lambda s: s != to.seat)
    if not losers:
        return ""
    tokens = loss(to.rules, max(event.lost))
    left = event.tokens[losers[0]] if to.seat in losers or losers[0] < to.team else 0
    if len(losers) == 1:
        text = f"{to.side_does(losers[0], 'lose', 'loses')} {tokens}"
        text += f", leaving {left}." if left else "."
    else:
        if len(losers) > 2 and to.talk is not Talk.FULL:
            text = f"Everyone else loses {tokens}."
        else:
            text = f"{capital(listed([to.name(seat) for seat in losers]))} lose {tokens}."
        text += f" You have {left}." if left else ""
    outs = (seat for seat in losers if seat >= to.team and not event.tokens[seat])
    return joined(text, *(f"{to.does(seat, 'are', 'is')} out." for seat in outs))


def _draw(to: Audience, card: Card) -> str:
    if to.overheard:
        return "Drew a card."
    name = card_name(to.rules, card)
    return f"You draw {an(name)}." if to.talk is Talk.FULL else f"Drew {name}."


def _costs_listener(to: Audience, event: Played | Stuck) -> bool:
    return to.seat is not None and event.lost[to.seat] > 0


def _sound(to: Audience, play: Played) -> str:
    if _costs_listener(to, play):
        return "loss"
    if any(play.lost):
        return "milestone"
    if play.reversed:
        return "reverse"
    return "card" if play.skipped is None else "skip"


def _stuck(to: Audience, stuck: Stuck) -> Sentence:
    lack = "no cards" if stuck.empty_hand else "no safe card"
    text = joined(f"{to.does(stuck.seat, 'are', 'is')} stuck, with {lack}.", _losses(to, stuck))
    mine = _costs_listener(to, stuck)
    resumes_at = stuck.total if to.rules.play_on and not stuck.empty_hand else None
    whole, sound = joined(text, _going_on(to, stuck, resumes_at)), "loss" if mine else "milestone"
    return Sentence(whole, sound, stuck.seat, gist=text, vital=mine)


def _win(to: Audience, winner: int) -> Sentence:
    if to.ending:
        return Sentence(to.ending, gist=to.ending, vital=True)
    text = f"{to.side_does(winner, 'win', 'wins')}!"
    is_ours = winner < to.team if to.team else to.seat in (winner, None)
    return Sentence(text, "win" if is_ours else "defeat", gist=text, vital=True)
