"""Jokers, a second pack and the action deck, in rules files and in records."""

import json
from collections import Counter

import pytest

from tests.game.positions import ACTIONS, HOUSE, MILESTONES, TWO_PACKS, random_game
from voice99.errors import UserError
from voice99.game import DECK, Card, Effect, new_game
from voice99.store.record import game_lines
from voice99.store.record_reader import read_record
from voice99.store.rules_file import load_rules


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
        return load_rules(str(tmp_path / "ours.toml"))

    return load


def test_a_file_adds_a_pack_and_jokers_that_jump_to_its_limit(load):
    rules = load('preset = "classic"\npacks = 2\njokers = 3\nlimit = 50\nhand_size = 17')
    assert Counter(rules.deck) == {**dict.fromkeys(DECK, 2), "X": 3}
    assert (rules.effect(Card("X")), rules.most_players) == (Effect(sets=50), 6)


def test_a_joker_does_not_win_a_round_of_milestones_at_once(load):
    assert load("jokers = 2").effect(Card("X")) == Effect()


@pytest.mark.parametrize(
    ("key", "card"),
    [
        *(("one", "1"), ("5", "5"), ("plus ten", "+"), ('"+10"', "+"), ("Minus-10", "-")),
        *(("passes", "P"), ("skip", "S"), ("ninety-nine", "N"), ("99", "N"), ("jokers", "X")),
        ('"-10"', "-"),
    ],
)
def test_a_file_changes_a_card_with_no_suit(load, key, card):
    rules = load(f'preset = "actions"\njokers = 1\n[cards]\n{key} = 20')
    assert {each for each in rules.deck if rules.effect(each).values == (20,)} == {card}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("packs = 3", "packs must be a whole number from 1 to 2"),
        ("jokers = true", "jokers must be a whole number from 0 to 8"),
        ("decks = 2", "Did you mean packs"),
        ("joker = 2", "Did you mean jokers"),
        ("[cards]\njoker = 0", "cards.joker is not in the deck. Add a line .* jokers = 2"),
        ("[cards]\nskip = 0", "cards.skip is not in the deck. It has ace, two"),
        ('preset = "actions"\n[cards]\nten = 0', "not in the deck. It has .* plus_ten, minus_ten"),
        ('preset = "actions"\n[cards]\nred_five = 0', "cards.red_five is not in the deck"),
    ],
)
def test_a_mistake_about_the_deck_is_named(load, text, message):
    with pytest.raises(UserError, match=message):
        load(text)


def recorded(rules):
    history = new_game(rules, 3, 3, 7)[1]
    history += [event for *_, events in random_game(rules, 3, 7) for event in events]
    return tuple(history), game_lines(rules, "abc", 3, history)


@pytest.mark.parametrize(
    ("rules", "version"), [(MILESTONES, 1), (HOUSE, 2), (ACTIONS, 3), (TWO_PACKS, 3)]
)
def test_a_record_reads_back_and_has_the_oldest_format_that_holds_it(tmp_path, rules, version):
    history, text = recorded(rules)
    (tmp_path / "record").write_text(text, encoding="utf-8")
    [game] = read_record(tmp_path / "record")
    assert (game.rules, game.events) == (rules, history)
    assert json.loads(text.splitlines()[0])["format"] == version


def test_a_record_cannot_use_a_card_from_another_deck(tmp_path):
    text = recorded(ACTIONS)[1].replace('"P"', '"KH"')
    (tmp_path / "record").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match="'KH' is not a card of this deck"):
        list(read_record(tmp_path / "record"))
