"""The rules in words. The sentences are built from `Rules`, so house rules are explained too."""

from collections.abc import Callable

from voice99.game import Card, Effect, Rules
from voice99.game.cards import SUIT_NAMES
from voice99.game.moves import safe_moves
from voice99.language.commands import Ask, Command, Do, Topic, ways
from voice99.language.phrasing.words import card_name, does, going_over, loss, number, rank_name
from voice99.text.english import amount, an, capital, joined, listed, plural

RESHUFFLING = "When the draw pile runs out, the discards are shuffled into a new one."
TEAM = "You are a team against the bot. You share your nuggets, and win together."
WHAT_TO_SAY = "What to say"
_HEADINGS = {
    Topic.ASK: "To ask: {}, what if I play the five, what does the nine do.",
    Topic.STEER: "To steer: {}.",
    Topic.ONLINE: 'In the room: "chat" and a message, {}.',
    Topic.SPEECH: "For speech: {}.",
    Topic.MICROPHONE: "For the microphone: {}.",
}
_KEYS = (
    "On the keyboard, Up and Down go through your hand, Enter plays, Escape goes back,"
    " Page Up repeats what was said, and typing stops the speech."
)


def commands(works: Callable[[Command], bool], rules: Rules) -> str:
    """The commands that work where the player is, by topic."""
    example = '"skip"' if "S" in rules.deck else '"ace as eleven"'
    parts = [f'To play, name a card: "play five", {example}, "ten down".']
    for topic, heading in _HEADINGS.items():
        named = {
            **{change: w.named for change, w in ways().items() if w.topic == topic.name.lower()},
            **{each: str(each) for each in (*Ask, *Do) if each.declaration.topic is topic},
        }
        if names := ", ".join(name for command, name in named.items() if works(command)):
            parts.append(heading.format(names.replace(" i ", " I ")))
    return joined(*parts, _KEYS if works(Ask.KEYS) else "")


def summary(rules: Rules, *, as_a_team: bool = False) -> str:
    return joined(_turns(rules), _costs(rules), _special_cards(rules), winning(rules, as_a_team))


def gist(rules: Rules, *, with_tutorial: bool, as_a_team: bool = False) -> str:
    """A short answer to "how do I play", which leaves out the special cards and the costs."""
    aim = f"Take turns to add a card to one total, which must not {going_over(rules)}."
    tutorial = ', or "tutorial" to learn by playing' if with_tutorial else ""
    return joined(aim, winning(rules, as_a_team), f'Say "rules" for the rest{tutorial}.')


def how_to_play(rules: Rules, *, says_totals: bool, as_a_team: bool = False) -> str:
    """The short introduction to nuggets and to the kids game."""
    price = loss(rules, rules.over_cost)
    return joined(
        f"Everyone adds cards to one total, which must not {going_over(rules)}.",
        'On your turn, name a card, like "play five".',
        "Then say the new total." if says_totals else "",
        f"If you can't stay at {rules.highest_total} or under, you lose {price}.",
        winning(rules, as_a_team),
    )


def guide(rules: Rules, as_a_team: bool = False) -> list[tuple[str, str]]:
    """The detailed guide, as titled sections."""
    danger = "reaching" if rules.reaching_loses else "going over"
    goal = joined(f"Keep the total from {danger} {rules.limit}.", winning(rules, as_a_team))
    sections = [
        ("The goal", goal),
        ("Taking a turn", _turns(rules)),
        ("The cards", joined(_plain_cards(rules), _special_cards(rules))),
        (f"Losing {plural(rules.token_name)}", _costs(rules)),
    ]
    if rules.learning:
        sums = joined(
            "After you name a card, say the new total, or say both together.",
            'A wrong total costs nothing: you get a hint. Say "tell me" for the answer.',
            'Say "totals off" to play without sums.',
        )
        sections.append(("The sums", sums))
    return [*sections, ("Tips", _tips(rules))]


def explain(rules: Rules, rank: str, suits: str = "") -> str:
    """Say what the cards of one rank do, or only those of `suits` if any are given."""
    cards = [card for card in rules.deck if card.is_called(rank, suits)]
    return _describe(rules, cards) or f"This game has no {plural(rank_name(rank))}."


def _describe(rules: Rules, cards: list[Card]) -> str:
    def subject(card: Card) -> str:
        odd = _odd_suit(rules, card, cards)
        return f"Any {rank_name(card.rank)} but {odd}" if odd else f"The {card_name(rules, card)}"

    effects = {subject(card): rules.effect(card) for card in cards}
    return joined(*(f"{name} {does(rules, effect)}." for name, effect in effects.items()))


def _odd_suit(rules: Rules, card: Card, among: list[Card]) -> str:
    """If `among` has three cards of this rank that act like `card`, name the suit that differs."""
    of_rank = {each for each in rules.deck if each.rank == card.rank}
    odd = [each for each in of_rank if rules.effect(each) != rules.effect(card)]
    has_the_rest = all(each in among or each in odd for each in of_rank)
    return SUIT_NAMES.get(odd[0].suit, "") if len(odd) == 1 and has_the_rest else ""


def _names(rules: Rules, cards: list[Card]) -> list[str]:
    """The fewest names that cover `cards`."""

    def name(card: Card) -> str:
        if all(each in cards for each in rules.deck if each.rank == card.rank):
            return rank_name(card.rank)
        if odd := _odd_suit(rules, card, cards):
            return f"{rank_name(card.rank)} of any suit but {odd}"
        return card_name(rules, card)

    return list(dict.fromkeys(map(name, cards)))


def _any_of(rules: Rules, cards: list[Card]) -> str:
    return listed([an(name) for name in _names(rules, cards)], "or")


def is_plain(rules: Rules, card: Card) -> bool:
    """Whether the card only adds its face value, and so needs no explaining."""
    face_value = int(card.rank) if card.rank.isdigit() else 10
    return card.rank in "123456789TJQK" and rules.effect(card) == Effect((face_value,))


def _plain_cards(rules: Rules) -> str:
    plain = [card for card in rules.deck if is_plain(rules, card)]
    faces = _names(rules, [card for card in plain if card.rank in "JQK"])
    numbers = [card in plain for card in rules.deck if card.rank in "123456789T"]
    return joined(
        f"{'Number' if all(numbers) else 'Most number'} cards add their number." * any(numbers),
        f"The {listed(faces)} {'adds' if len(faces) == 1 else 'add'} 10." if faces else "",
    )


def _special_cards(rules: Rules) -> str:
    special = _describe(rules, [card for card in rules.deck if not is_plain(rules, card)])
    return joined(special, _playing_twice(rules))


def _playing_twice(rules: Rules) -> str:
    if not any(rules.effect(card).next_plays_twice for card in rules.deck):
        return ""
    passers = [
        card
        for card in rules.deck
        if rules.handover(rules.effect(card), rules.most_players, True).steps
    ]
    names = _any_of(rules, passers)
    return f"When you must play twice, start with {names} to pass that on to another player."


def _turns(rules: Rules) -> str:
    draws = (
        'Say "draw" before you play again, or you stay a card short.'
        if rules.manual_draw
        else "Then you draw a new one."
    )
    floor = (
        "The total can go below zero."
        if rules.lowest_total is None
        else f"The total never drops below {number(rules.lowest_total)}."
    )
    return joined(
        "A card is turned up to start the total of each round." if rules.turn_up else "",
        f"You hold {amount(rules.hand_size, 'card')}.",
        "On your turn you play one, and it changes the total.",
        draws,
        RESHUFFLING if rules.reshuffle else "",
        floor,
    )


def _costs(rules: Rules) -> str:
    def cost(count: int) -> str:
        return amount(count, rules.token_name) if count else "nothing"

    ending = "" if rules.play_on else ", ending the round"
    sentences = []
    if rules.milestones:
        marks = listed([number(mark) for mark in rules.milestones], "or")
        sentences += [
            f"Land on {marks} from below, and everyone else loses {cost(rules.landing_cost)}.",
            f"Jump past {marks}, and you lose {cost(rules.passing_cost)}.",
        ]
    if rules.exact_cost:
        price = cost(rules.exact_cost)
        sentences.append(f"Make exactly {rules.limit}, and everyone else loses {price}{ending}.")
    over = going_over(rules) + " or more" * rules.reaching_loses
    sentences.append(f"{capital(over)}, and you lose {cost(rules.over_cost)}{ending}.")
    if rules.play_on:
        sentences.append("That card does not count, and play goes on at the same total.")
    if not rules.must_play:
        sentences.append("With no safe card you are stuck, which costs the same.")
    if rules.manual_draw or (rules.must_play and not rules.reshuffle):
        sentences.append(f"Having no cards on your turn costs {cost(rules.empty_hand_cost)}.")
    if rules.learning:
        sentences.append(f"Lost {plural(rules.token_name)} go into the pot.")
    return joined(*sentences)


def winning(rules: Rules, as_a_team: bool = False) -> str:
    return TEAM if as_a_team else f"The last player with {plural(rules.token_name)} wins."


def _tips(rules: Rules) -> str:
    escapes = [move.card for move in safe_moves(rules, rules.highest_total, rules.deck)]
    flexible = [card for card in rules.deck if len(rules.effect(card).values) > 1]
    scores = rules.milestones or rules.exact_cost
    return joined(
        "Count before you play.",
        f"Keep {_any_of(rules, escapes)} for when the total is high." if escapes else "",
        f"Save {_any_of(rules, flexible)} to land exactly." if flexible and scores else "",
        'Say "hint" when you want advice.',
    )


def the_game(rules: Rules) -> str:
    return (
        f"This is Ninety-Nine, by the rules called {rules.name}."
        f' Keep the total at {rules.highest_total} or under. Say "rules" for more.'
    )


def a_milestone(rules: Rules) -> str:
    if not rules.milestones:
        return f"These rules have no milestones. Just stay at {rules.highest_total} or under."
    marks = listed([str(mark) for mark in rules.milestones])
    return joined(
        f"{'The milestones are' if len(rules.milestones) > 1 else 'The milestone is'} {marks}.",
        "Land on one from below, and everyone else loses"
        f" {amount(rules.landing_cost, rules.token_name)}.",
        f"Jump past one, and you lose {amount(rules.passing_cost, rules.token_name)}.",
    )


def a_token(rules: Rules, as_a_team: bool) -> str:
    return (
        f"{capital(an(rules.token_name))} is what you pay when a play goes against you."
        f" With none left you are out. {winning(rules, as_a_team)}"
    )
