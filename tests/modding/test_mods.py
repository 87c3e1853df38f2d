"""Mods: the examples, the hooks, and who may load one."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import GAMES, finish, hands, play, refusal, stacked, views
from places import ROOT

import kibitz
from kibitz import mods
from kibitz.checks import hiding, playing, secrecy
from kibitz.checks.promises import PROMISES, breach
from kibitz.core import registry
from kibitz.core.mod_loading import load_file
from kibitz.matches.bot_ratings import bot_ratings

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples"
SEDMA, ROYAL_TAX = str(EXAMPLES / "sedma.py"), str(EXAMPLES / "royal_tax.py")
HEARTS = str(EXAMPLES / "hearts.py")


def breaches(name, matches=2):
    kind = registry.game_class(name)
    return [promise.check for promise in PROMISES if breach(promise, kind, matches)]


def story(match):
    return [str(match.game.narrate(event)) for event in match.view(None).to_dict()["events"]]


class Higher(mods.CardGame):
    """Each lays a card; the first in the alphabet wins."""

    pack = ["A", "B", "C", "D", "E", "F", "G", "H"]
    piles = {"Laid": 4}
    seats = range(2, 3)

    def set_up(self):
        self.draw(0, 2)
        self.draw(1, 2)

    def moves_of(self, seat):
        return self.cards_of(seat)

    def make_move(self, seat, move):
        self.lay(seat, move, "Laid")
        self.turn = seat + 1
        if len(laid := self.pile("Laid")) == 4:
            self.end_round([laid[2] < laid[3], laid[3] < laid[2]])


@pytest.mark.parametrize(("path", "most"), [(ROYAL_TAX, 40), (SEDMA, 200), (HEARTS, 200)])
def test_an_example_is_short_and_uses_only_public_names(path, most):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    assert len(lines) < most
    assert [line.split()[1] for line in lines if " import " in line] == ["kibitz.mods"]


def test_the_guide_shows_the_house_rule_as_it_is():
    guide = (EXAMPLES.parent / "docs" / "add-a-game.md").read_text(encoding="utf-8")
    assert Path(ROYAL_TAX).read_text(encoding="utf-8").split("\n", 2)[2] in guide


def test_a_king_taxes_the_others_and_cannot_be_the_last_card():
    load_file(ROYAL_TAX)
    match = stacked("royal-tax", "KH KS  9C 10C  9D 10D  9H", players=3, hand_size=2, tax=2)
    play(match, "KH")
    assert [len(hand) for hand in hands(match)] == [1, 4, 4]
    assert "Player 1 collects the tax." in story(match)
    play(match, "draw draw")
    assert refusal(match, 0, "KS") == "Nobody may go out with a king."


def test_a_seat_whose_only_fitting_card_is_banned_draws_and_may_still_hold_it():
    load_file(ROYAL_TAX)
    match = stacked("royal-tax", "KH  9C  9H  10C", hand_size=1, free_draw=False)
    assert match.legal(0) == ["draw"]
    play(match, "draw")
    assert any("KH" in match.view(1).sample(seed).view(0).hand for seed in range(200))


def test_a_seven_takes_sedmas_trick_unless_the_leader_goes_on():
    load_file(SEDMA)
    match = play(stacked("sedma", "AH AS 8C 9C  7H 10S 8D 9D"), "AH 7H")
    assert match.legal(0) == ["AS", "stop"]
    play(match, "AS 8D stop")
    assert match.view(None).to_dict()["extras"]["points"] == [20, 0]
    assert sum(finish(match).scores) == 90


def test_only_a_game_with_a_rule_of_thumb_has_bots_that_are_marked_above_chance():
    load_file(SEDMA)

    class Aimless(Higher):
        name = "aimless"

    marks, lacking = (bot_ratings(kibitz.game(name)) for name in ("sedma", "aimless"))
    assert marks["random"] < marks["poor"] < marks["smart"]
    assert lacking["random"] == lacking["smart"] < lacking["search"]


def test_search_plays_a_new_game_well_in_worker_processes():
    load_file(SEDMA)
    result = kibitz.compare("sedma", ["search@40", "random"], games=40, seed=1, jobs=2)
    assert result["players"][0]["win_rate_ci"][0] > 0.5


@pytest.mark.parametrize(("name", "path"), [("sedma", SEDMA), ("royal-tax", ROYAL_TAX)])
def test_a_mods_game_is_played_saved_and_graded(name, path, kibitz_command, tmp_path):
    flags = ["--mod", path]
    kibitz_command(["play", name, *flags, "--seed", "1", "--save", "a.json"], typed="1\n" * 300)
    record = json.loads((tmp_path / "a.json").read_text())
    assert record["mods"] == [Path(path).stem]
    assert json.loads(kibitz_command([*flags, "replay", "a.json", "--json"]))["over"]
    assert f'not loaded: "{Path(path).stem}"' in kibitz_command("replay a.json", code=2)
    load_file(path)
    from kibitz.coach.judge import assess

    view = kibitz.game(name).start(3).view(0)
    assert assess(view, view.legal[-1]).best in view.legal


def test_a_record_never_loads_the_mod_that_it_names(kibitz_command, tmp_path):
    (tmp_path / "trap.py").write_text("open('ran', 'w')")
    for named in (["trap"], ["trap.py"], "trap", {"trap": 1}, [["trap"]]):
        (tmp_path / "a.json").write_text(json.dumps({"kibitz": 1, "game": "wizard", "mods": named}))
        with pytest.raises(kibitz.RecordError, match=r"needs a mod .*trap"):
            kibitz.load(tmp_path / "a.json")
    kibitz_command("replay a.json", code=2)
    assert not (tmp_path / "ran").exists()


@pytest.fixture
def installed(tmp_path):
    """A broken package and a sound one, as an installer leaves them."""
    site = tmp_path / "site"
    (site / "some-1.dist-info").mkdir(parents=True)
    (site / "some-1.dist-info" / "METADATA").write_text("Name: some\nVersion: 1\n")
    entries = "[kibitz.games]\nbroken = broken\nsedma = sedma\n"
    (site / "some-1.dist-info" / "entry_points.txt").write_text(entries)
    (site / "broken.py").write_text("open('ran', 'w')\n1 / 0")
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(site), str(EXAMPLES)])}


def test_an_installed_mod_needs_no_flag_and_a_broken_one_stops_nothing(installed, tmp_path):
    for arguments in (
        ["-m", "kibitz", "rules"],
        ["-c", "import kibitz; print(kibitz.game('sedma'))"],
    ):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, env=installed, cwd=tmp_path, capture_output=True, text=True)
        assert "sedma" in done.stdout
        assert "broken cannot be loaded: ZeroDivisionError" in done.stderr
        assert "(broken.py, line 2)" in done.stderr


@pytest.mark.parametrize("module", ["mau_mau", "janosch", "knife_fight"])
def test_the_classic_commands_never_look_for_mods(module, installed, tmp_path):
    code = f"from kibitz.classic.{module} import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", code]
    done = subprocess.run(
        command, env=installed, cwd=tmp_path, input="", capture_output=True, text=True
    )
    assert "kibitz.games." in done.stderr
    assert "mod_loading" not in done.stderr
    assert not (tmp_path / "ran").exists()


def test_a_preset_keeps_its_games_network_and_names_its_mod():
    class Grandma(mods.Preset):
        game, name = "mau-mau", "grandma"
        rules = {"preset": "czech", "hand_size": 6}

    game = kibitz.game("mau-mau", preset="grandma")
    assert game.rules == kibitz.game("mau-mau", preset="czech", hand_size=6).rules | {
        "preset": "grandma"
    }
    view = game.start(1).view(0)
    assert view.to_dict()["mods"] == ["tests"]
    assert kibitz.bot("net").choose(view) in view.legal
    assert "mods" not in kibitz.game("mau-mau").start(1).view(0).to_dict()


def test_each_game_has_hooks_that_keep_the_contract():
    class Costly(mods.MauMau):
        name = "costly"

        def card_cost(self, card, usual):
            return 100 * usual

        def card_played(self, seat, card):
            if card == self.discards[-1] == "9H":
                self.skip_next_seat()

        def forbids(self, seat, move):
            return "No clubs." if "C" in move else None

    class Generous(mods.Wizard):
        name = "generous"

        def bid_points(self, bid, tricks, usual):
            return usual + 1000

        def forbids(self, seat, move):
            return "Be bold." if move == "bid:0" else None

    class Harsh(mods.Janosch):
        name = "harsh"

        def hand_cost(self, seat, usual):
            return usual + 1000

    class Stubborn(mods.KnifeFight):
        name = "stubborn"

        def forbids(self, seat, move):
            return "Never."

    assert max(finish(kibitz.game("costly").start(1)).scores) >= 100
    assert play(stacked("costly", "9H 8S  7C 8C  10H", hand_size=2), "9H").to_move == [0]
    assert min(finish(kibitz.game("generous", rounds=[2]).start(1)).scores) > 900
    assert "bid:0" not in stacked("generous", "Z Z Z Z R1", rounds=[1]).legal(0)
    assert min(finish(kibitz.game("harsh").start(1)).scores) >= 1000
    assert finish(kibitz.game("stubborn").start(1)).over
    assert [breaches(name, 1) for name in ("costly", "generous", "harsh", "stubborn")] == [[]] * 4


def test_every_way_to_move_a_card_keeps_the_contract():
    class Busy(Higher):
        name = "busy"
        pack = ["A", "A", "B", "B", "C", "D", "E", "F", "G"]
        moves = ["ask", "fish", "pick"]
        lowest_wins = True
        options = [
            mods.Option("long", False, "Whether to go on."),
            mods.Option("wanted", "A", "What to ask for.", ["A", "B"]),
        ]

        def set_up(self):
            super().set_up()
            self.turn_up("Laid")
            self.extras["left"] = 30 if self.rules["long"] else 12

        def moves_of(self, seat):
            return [*self.cards_of(seat), "ask", "fish", *["pick"] * bool(self.pile("Laid"))]

        def make_move(self, seat, move):
            wanted = self.rules["wanted"]
            if move == "fish":
                self.restock("Laid", keep=1)
                self.draw(seat)
            elif move == "pick":
                self.take(seat, self.pile("Laid")[-1], "Laid")
            elif move == "ask" and wanted in self.cards_of(1 - seat):
                self.give(1 - seat, wanted, seat)
            elif move == "ask":
                self.lacks(1 - seat, [wanted])
            else:
                self.lay(seat, move, "Laid")
            self.turn, self.extras["left"] = seat + 1, self.extras["left"] - 1
            if not self.extras["left"]:
                self.end_round([len(self.cards_of(0)), len(self.cards_of(1))], self.round == 1)

    assert breaches("busy", 4) == []
    match = play(stacked("busy", "A A  C D  E"), "fish pick ask")
    assert all("A" not in match.view(None).sample(seed).view(1).hand for seed in range(30))
    assert finish(match).scores[match.winners[0]] == min(match.scores)


def test_the_contract_finds_a_leak_a_peek_and_stray_data():
    class Leaky(Higher):
        name = "leaky"

        def set_up(self):
            super().set_up()
            self.say(self.cards_of(1)[0])

    class Peeking(Higher):
        name = "peeking"

        def rule_of_thumb(self, seat, moves):
            return moves[0] if "A" in self.cards_of(1 - seat) else moves[-1]

    class Stray(Higher):
        name = "stray"

        def make_move(self, seat, move):
            self._last = move
            super().make_move(seat, move)

    assert breaches("leaky", 12) == [hiding.hides_unseen_cards]
    assert breaches("peeking", 12) == [hiding.bots_do_not_peek, secrecy.shows_only_the_view]
    assert breaches("stray") == [playing.saves_and_copies]


def test_a_failing_hook_is_named_and_leaves_the_match_as_it_was():
    class Clumsy(Higher):
        name = "clumsy"

        def make_move(self, seat, move):
            self.lay(seat, move, "Laid")
            self.lay(seat, move, "Laid")

    match = kibitz.game("clumsy").start(1)
    before = views(match)
    with pytest.raises(kibitz.KibitzError, match=r"make_move: The card .* \(test_mods.py, line"):
        match.play(0, match.legal(0)[0])
    assert views(match) == before


def test_a_match_that_never_ends_stops_a_bot():
    class Endless(Higher):
        name = "endless"

        def make_move(self, seat, move):
            pass

    with pytest.raises(kibitz.KibitzError, match="does not end"):
        kibitz.bot("search").choose(kibitz.game("endless").start(1).view(0))


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("class A(MauMau): name = 'wizard'", 'The name "wizard" is taken'),
        ("class A(MauMau): name = 'My Game'", "no good name"),
        ("class A(MauMau): name = 'a'; card_plaid = 1", "Did you mean card_played?"),
        ("class A(MauMau): name = 'a'; deal = 1", '"deal" is no hook'),
        ("class A(Wizard): name = 'a'; options = [Option('rounds', True, '')]", "is taken"),
        ("class A(Wizard): name = 'a'; options = [Option('b', 5, '', range(3))]", "from 0 to 2"),
        ("class A(CardGame): name = 'a'", "A needs pack"),
        ("class A(Preset): game, name, rules = 'wizard', 'official', {'players': 3}", "is taken"),
        ("class A(Preset): game, name, rules = 'wizard', 'b', {'plaiers': 3}", "mean players?"),
        ("class A(MauMau): pass", "adds no game"),
        ("class A(", "SyntaxError"),
        ("raise SystemExit", "cannot be loaded"),
    ],
)
def test_a_bad_mod_is_refused_with_the_reason(source, complaint, tmp_path):
    (tmp_path / "mod.py").write_text("from kibitz.mods import *\n" + source)
    with pytest.raises(kibitz.KibitzError) as caught:
        load_file(str(tmp_path / "mod.py"))
    assert complaint in str(caught.value)
    assert registry.game_names() == GAMES


def test_a_pickled_match_brings_its_mod_along():
    load_file(ROYAL_TAX)
    match = finish(kibitz.game("royal-tax", preset="tyrant").start(1))
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).scores)"
    done = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(match), capture_output=True
    )
    assert json.loads(done.stdout) == match.scores


def test_the_table_is_told_when_a_ban_lapses(kibitz_command, tmp_path):
    (tmp_path / "no_red.py").write_text(
        "from kibitz.mods import Wizard\n"
        "class NoRed(Wizard):\n"
        "    name = 'no-red'\n"
        "    def forbids(self, seat, move):\n"
        "        return 'No red.' if move[0] == 'R' else None\n",
        encoding="utf-8",
    )
    record = {
        "kibitz": 1,
        "game": "no-red",
        "rules": {"players": 3, "rounds": [1]},
        "names": ["Ann", "Ben", "Cy"],
        "seats": ["human", "smart", "smart"],
        "shuffles": [["R13", "G2", "B2", "Y7"]],
        "moves": [[seat, "bid:0"] for seat in range(3)],
    }
    (tmp_path / "red.json").write_text(json.dumps(record), encoding="utf-8")
    shown = kibitz_command("play --mod no_red.py --resume red.json --plain", "R13\n")
    assert "You have only banned moves" in shown
    assert "Ann has only banned moves" in shown
    assert shown.count("the ban lapses") == 2
