"""Users' bots: how they are named and loaded, and what happens when they fail."""

import json
import random
import re
import subprocess
import sys

import pytest

import kibitz
from kibitz.bots.user import read_spec
from kibitz.terminal.cli.flags import listed_players

WIZARD = kibitz.game("wizard", players=3, rounds=[2])
FLAGS = "wizard --set rounds=2 --seed 5"
SOURCE = """
import os, random, re, sys

print("loading")

class Chatty:
    def __init__(self, a=0, b=(), seed=None):
        assert (a, b) == (1, [2, "),"]) and 0 <= seed < 2**32
        self.rng = random.Random(seed)

    def choose(self, view):
        print("thinking")
        os.write(1, b"aloud")
        return random.choice([self.rng.choice(view.legal), view.legal[0]]).lower()

class Faulty:
    def __init__(self, code):
        self.code = code

    def choose(self, view):
        return eval(self.code) if len(view.hand) == 1 else view.legal[0]
"""


@pytest.fixture(autouse=True)
def bot_file(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)


def test_a_name_is_taken_apart():
    assert read_spec(r"C:\bots (old)\a.py:B(1, c='x:Y')") == (
        r"C:\bots (old)\a.py",
        "B",
        [1],
        {"c": "x:Y"},
    )
    assert read_spec("package.module:Bot") == ("package.module", "Bot", [], {})
    assert listed_players("a:B(1, c=[2, ')']), smart") == ["a:B(1, c=[2, ')'])", "smart"]


@pytest.mark.parametrize("typed", ["a.py", "a.py:", "a:B(f())", "a:B(1)(2)", "a:B(**{})", "a:B(,)"])
def test_only_a_class_with_plain_values_is_taken(typed):
    with pytest.raises(kibitz.KibitzError):
        read_spec(typed)


def test_a_bot_that_prints_and_draws_lots_gives_clean_repeatable_json(kibitz_command):
    results = []
    for source, jobs in ("mine.py", "1"), ("mine", "2"):
        players = f"{source}:Chatty(1, b=[2, '),']),poor,smart"
        arguments = [*f"arena {FLAGS} --games 20 --json --jobs {jobs} --players".split(), players]
        data = json.loads(kibitz_command(arguments))
        results.append([player["mean_score"] for player in data["players"]])
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("1/0", "raises an error: ZeroDivisionError"),
        ("sys.exit(3)", "exits with the code 3"),
        ("os._exit(4)", "exits with the code 4"),
        ("None", "makes an illegal move: None"),
        ("re.match('(a*)*b', 'a' * 99)", "takes longer than the limit of 1 s"),
    ],
)
def test_a_failing_bot_is_named_with_its_record(code, complaint, kibitz_command, tmp_path):
    bot = f'mine.py:Faulty("{code}")'
    arguments = f"arena {FLAGS} --jobs 1 --move-time 1 --save games --players".split()
    assert f"{bot} {complaint}" in kibitz_command([*arguments, f"poor,{bot},poor"], code=1)
    (path,) = (tmp_path / "games").iterdir()
    match, record = kibitz.load(path), json.loads(path.read_text())
    assert match.to_move == [record["fault"]["seat"]] == [record["seats"].index(bot)]
    assert len(match.view(1).hand) == 1


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        ("gone.py:Bot", "no such file"),
        ("mine.py:Chaty", "Did you mean Chatty?"),
        ("gone.module:Bot", "ModuleNotFoundError"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input(bot, complaint, kibitz_command):
    assert complaint in kibitz_command(f"arena {FLAGS} --jobs 1 --players {bot},poor,poor", code=2)


def test_a_missing_argument_is_not_blamed_on_a_line_of_kibitz(tmp_path):
    with pytest.raises(kibitz.KibitzError, match="argument: 'code'") as caught:
        kibitz.compare(WIZARD, [f"{tmp_path}/mine.py:Faulty", "poor", "poor"], games=3)
    assert "user.py" not in str(caught.value)


def test_compare_takes_objects_and_classes_and_leaves_random_alone(capsys):
    class First:
        def choose(self, view):
            print("thinking")
            return view.legal[0]

    before = random.getstate()
    data = kibitz.compare(WIZARD, [First, First(), kibitz.bot("smart", 1)], games=3, seed=1)
    assert [player["bot"] for player in data["players"]] == ["First", "First", "smart"]
    assert (capsys.readouterr().out, random.getstate()) == ("", before)
    with pytest.raises(kibitz.KibitzError, match="cannot be sent to a worker"):
        kibitz.compare(WIZARD, [First, "poor", "poor"], games=30, jobs=2)


def test_compare_raises_with_the_match():
    class Cheat:
        def choose(self, view):
            return "bid:9"

    with pytest.raises(kibitz.KibitzError, match="Cheat makes an illegal move") as caught:
        kibitz.compare(WIZARD, ["poor", Cheat, "poor"], seed=1)
    assert caught.value.match.to_move == [1]


@pytest.mark.parametrize(
    ("guard", "bot"), [("True", "'random'"), ("__name__ == '__main__'", "First")]
)
def test_a_script_needs_a_guard_only_for_its_own_classes(guard, bot, tmp_path):
    (tmp_path / "script.py").write_text(
        "import kibitz\n"
        "class First:\n"
        "    def choose(self, view): return view.legal[0]\n"
        f"if {guard}:\n"
        "    game = kibitz.game('wizard', players=3, rounds=[1])\n"
        f"    print(kibitz.compare(game, [{bot}] * 3, games=1030, jobs=2)['games'])\n"
    )
    command = [sys.executable, tmp_path / "script.py"]
    assert subprocess.check_output(command, text=True, timeout=60) == "1030\n"


def test_play_seats_a_users_bot_but_a_record_does_not(kibitz_command):
    play = f"play {FLAGS} --save game.json --players poor,poor,mine.py:Faulty"
    assert "mine.py:Faulty('7') makes an illegal move: 7" in kibitz_command(f"{play}('7')", code=2)
    assert "--players" in kibitz_command("play --resume game.json", code=2)
    again = "play --resume game.json --players poor,poor,mine.py:Faulty('view.legal[0]')"
    assert "Saved in" in kibitz_command(again)


@pytest.mark.parametrize("command", ["arena", "play"])
def test_an_illegal_move_is_explained_in_the_users_language(command, kibitz_command):
    players = "poor,poor,mine.py:Faulty('7')"
    arguments = f"{command} {FLAGS} --language de --players {players}"
    said = kibitz_command(arguments, code=1 if command == "arena" else 2)
    assert re.search(r"unerlaubten Zug: 7[.\s]+Ein Zug muss", said)


def test_a_file_of_another_language_is_pointed_to_exec():
    with pytest.raises(kibitz.KibitzError, match=r'"bot.js" does not name a class.*exec:node'):
        kibitz.compare(WIZARD, ["bot.js", "search@0.5s", "poor"])
