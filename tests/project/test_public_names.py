"""Programs rely on these names and signatures. They may grow, but never change or go."""

import inspect
from operator import attrgetter
from pathlib import Path

import pytest
from helpers import LADDER
from places import ROOT

import kibitz
from kibitz import mods

TYPES = ["Bot", "Game", "Match", "View"]
ERRORS = ["IllegalMove", "KibitzError", "RecordError", "RulesError"]
SIGNATURES = {
    "game": "(name, players=None, preset=None, **options)",
    "bot": "(name, seed=None)",
    "load": "(path)",
    "play_out": "(view, samples=100, *, policy='smart', moves=None, seed=None)",
    "hint": "(view, *, language='en')",
    "review": "(match, seat=None, *, language='en')",
    "compare": "(game, bots, games=1000, seed=None, jobs=1, *, versus=None, sprt=False, "
    "margin=0.05, move_time=None, save=None)",
    "env": "(name, players=None, preset=None, *, render_mode=None, max_steps=None, **options)",
    "Bot.choose": "(self, view)",
    "Game.start": "(self, seed=None, shuffles=())",
    "Match.legal": "(self, seat)",
    "Match.play": "(self, seat, move)",
    "Match.view": "(self, seat)",
    "Match.copy": "(self)",
    "Match.save": "(self, path)",
    "View.to_dict": "(self)",
    "View.from_dict": "(data)",
    "View.sample": "(self, seed=None)",
}
PRESETS = {
    "mau-mau": ["german", "czech", "prsi", "basic", "family"],
    "wizard": ["official", "learning-wizard"],
    "janosch": ["classic", "yaniv"],
    "knife-fight": ["classic"],
}
MATCH_VALUES = {"to_move": list, "over": bool, "scores": list, "winners": list}
VIEW_VALUES = {"seat": int, "hand": list, "legal": list}


def test_the_package_exports_exactly_the_public_names():
    functions = [name for name in SIGNATURES if "." not in name]
    assert sorted(kibitz.__all__) == sorted(TYPES + ERRORS + functions)


@pytest.mark.parametrize(("name", "expected"), SIGNATURES.items())
def test_a_signature_stays(name, expected):
    parameters = inspect.signature(attrgetter(name)(kibitz)).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    assert str(inspect.Signature(bare)) == expected


@pytest.mark.parametrize("name", ERRORS)
def test_one_except_clause_catches_every_error(name):
    assert issubclass(getattr(kibitz, name), kibitz.KibitzError)


@pytest.mark.parametrize(("name", "presets"), PRESETS.items())
def test_the_games_and_presets_stay(name, presets):
    def preset_of(game):
        return game.start(seed=1).view(0).to_dict()["rules"]["preset"]

    assert preset_of(kibitz.game(name)) == presets[0]
    assert [preset_of(kibitz.game(name, preset=preset)) for preset in presets] == presets


@pytest.mark.parametrize("name", PRESETS)
def test_matches_and_views_give_plain_values(name):
    match = kibitz.game(name).start(seed=1)
    view = match.view(0)
    assert {key: type(getattr(match, key)) for key in MATCH_VALUES} == MATCH_VALUES
    assert {key: type(getattr(view, key)) for key in VIEW_VALUES} == VIEW_VALUES
    keys = {"game", "rules", "sheet", "events", "memory", *MATCH_VALUES, *VIEW_VALUES}
    assert keys <= set(view.to_dict())


@pytest.mark.parametrize("name", [*LADDER, "search@9", "net", "master@9"])
def test_the_bots_stay(name):
    view = kibitz.game("janosch").start(seed=1).view(0)
    assert kibitz.bot(name, seed=1).choose(view) in view.legal


MOD_NAMES = {
    "": "name title options rules players round extras cards_of score_of say",
    "MauMau": "forbids card_played card_cost discards wished_suit rivals_of force_draw "
    "skip_next_seat",
    "Wizard": "forbids bid_points",
    "Janosch": "forbids hand_cost",
    "KnifeFight": "forbids",
    "CardGame": "seats pack piles moves lowest_wins set_up moves_of make_move rule_of_thumb prompt "
    "counters draw turn_up lay take give sweep restock lacks pile stock_size turn end_round "
    "pass_cards at_once chosen make_moves secrets guess_secrets",
}


@pytest.mark.parametrize("base", list(MOD_NAMES)[1:])
def test_what_mods_use_stays_and_is_in_the_guide(base):
    assert sorted(mods.__all__) == sorted([*filter(None, MOD_NAMES), "Option", "Preset"])
    kind, names = getattr(mods, base), f"{MOD_NAMES['']} {MOD_NAMES[base]}".split()
    state = kind({"players": 2} if base == "CardGame" else kind.game_base().rules)
    assert {*dir(state), *kind.open_names} >= set(names) >= set(kind.open_names)
    guide = (ROOT / "docs" / "add-a-game.md").read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}" not in guide] == []


def test_no_module_can_replace_a_public_name():
    modules = {path.stem for path in Path(kibitz.__file__).parent.iterdir()}
    assert not modules & set(kibitz.__all__)


def test_the_manual_has_every_public_name():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in kibitz.__all__ if f"`kibitz.{name}" not in manual] == []
