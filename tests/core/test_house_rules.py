"""Choosing, naming and sharing rules, below the screens."""

import json
import random

import pytest
from helpers import GAMES

import kibitz
from kibitz.checks.trial import random_game
from kibitz.core.house_rules import briefing, form_groups
from kibitz.core.options import Subset
from kibitz.core.registry import game_class, make_game
from kibitz.core.rules_file import rules_in_link, rules_in_text, rules_link, rules_text
from kibitz.page import catalog, own_items
from kibitz.store.files import named_rules
from kibitz.terminal.cli.flags import GameFlags

NAME = 'Babi & "Děda" #1 👩\u200d👧'
PETS = Subset("pets", {"cat": "Cat", "dog": "Dog", "eel": "Eel"}, "Pets", "")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("EEL, cat", ["cat", "eel"]),
        (["dog", "dog"], ["dog"]),
        ("all", ["cat", "dog", "eel"]),
        ("none", []),
        ("cat,cow", None),
        ("none,cat", None),
        ([["cat"]], None),
        (True, None),
    ],
)
def test_a_subset_is_read_in_any_order_and_case(typed, meant):
    assert PETS.convert(typed) == meant
    assert meant is None or PETS.convert(PETS.spell(meant)) == meant


@pytest.mark.parametrize("name", GAMES)
def test_any_rules_come_back_whole_from_a_link_and_a_file(name):
    rng = random.Random(1)
    for _try in range(40):
        game = random_game(game_class(name), rng)
        for read in rules_in_link(rules_link(game, NAME)), rules_in_text(rules_text(game, NAME)):
            assert (make_game(read.game, read.rules), read.name) == (game, NAME)


def test_a_link_that_is_cut_off_anywhere_is_refused():
    link = rules_link(kibitz.game("mau-mau", 3, "prsi", hand_size=6), "Ours")
    for length in range(len(link)):
        with pytest.raises(kibitz.RulesError):
            rules_in_link(link[:length])


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b"#" * 70_000, "larger than"),
        (b'game = "wizard"\nname = [1]', "Line 2: The rules' name"),
        (b'game = "prsi"\nhand_size = 20', "the deal needs"),
    ],
    ids=range(5),
)
def test_a_bad_upload_says_what_is_wrong(file, reason):
    with pytest.raises(kibitz.RulesError, match=reason):
        catalog.opened(catalog.RulesToOpen(file))


@pytest.mark.parametrize("name", GAMES)
def test_a_form_has_each_option_once_and_the_usual_ones_first(name):
    game = kibitz.game(name)
    shown = [option for group in form_groups(game) for option in group.names]
    assert sorted(["players", *shown]) == sorted(option.name for option in game.options)
    usual = [option for option in game.usual_options if option != "players"]
    assert shown[: len(usual)] == usual


def test_a_newcomer_is_told_the_preset_and_the_changes_but_not_the_length():
    assert briefing(kibitz.game("wizard", 3, rounds=[1, 2])) == []
    title, rule = map(str, briefing(kibitz.game("mau-mau", 3, "prsi", hand_size=6)))
    assert title == "Played here: Prší"
    assert rule.startswith("- Cards dealt: 6. ")
    assert "." not in str(briefing(kibitz.game("mau-mau", stack_penalty=False))[1])


def test_commands_find_a_preset_and_kept_rules_by_name_and_read_a_link():
    ours = kibitz.game("mau-mau", 3, "prsi", hand_size=6)
    assert GameFlags("Prší", "3", settings=("hand_size=6",)).game() == ours
    named_rules.keep(kibitz.game("mau-mau"), "U babičky")
    named_rules.keep(ours, "U Babičky")
    assert GameFlags(rules_file="u babicky").game() == ours
    assert GameFlags(rules_file=f"http://cards.test/{rules_link(ours)}").game() == ours
    named_rules.keep(kibitz.game("wizard"), "U babičky")
    assert GameFlags("prsi", rules_file="u babicky").game() == ours
    with pytest.raises(kibitz.RulesError, match="Several games"):
        GameFlags(rules_file="u babicky").game()


def test_two_devices_named_rules_join_and_none_is_lost():
    def item(**sizes):
        named = [{"name": name, "rules": {"players": size}} for name, size in sizes.items()]
        return own_items.checked("named.wizard", json.dumps(named), 0)

    both = own_items.joined("named.wizard", item(A=3, B=4), item(A=3, B=5, C=6), 0, {})
    assert both == item(**{"A": 3, "B": 4, "B 2": 5, "C": 6})
    assert own_items.checked("named.wizard", '[{"name": ""}]', 0) is None
    assert own_items.checked("rules.mau-mau.prsi", "{}", 0) == "{}"
    assert own_items.checked("rules.mau-mau.other", "{}", 0) is None
