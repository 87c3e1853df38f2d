"""`kibitz play --plain`, `rules` and `replay` as real processes."""

import json
import subprocess
import sys
from contextlib import suppress

import pytest
from console_events import close_window, press_ctrl_c
from helpers import GAMES, finish, stacked
from systems import ON_WINDOWS

import kibitz
from kibitz.core.match import moves_of, notes_of

FIRST_MOVES = "1\n" * 3000
SHORT = {"wizard": "--set rounds=1-3", "janosch": "--set max_rounds=2 --set max_turns=30"}


def records(folder):
    return [json.loads(path.read_text(encoding="utf-8")) for path in folder.glob("*.json")]


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_is_played_kept_and_replayed(kibitz_command, home, name):
    shown = kibitz_command(f"play {name} --plain --seed 1 {SHORT.get(name, '')}", FIRST_MOVES)
    assert "The match is over." in shown
    assert records(home / "unfinished") == []
    [path] = (home / "finished").iterdir()
    match = kibitz.load(path)
    result = {"over": True, "scores": match.scores, "winners": match.winners}
    assert json.loads(kibitz_command(["replay", str(path), "--json"])) == result
    assert "The match is over." in kibitz_command("replay")


def test_saving_over_a_match_without_an_id_shelves_it(kibitz_command, home, tmp_path):
    game = kibitz.game("wizard", 3, rounds=[1])
    game.start(1).save(tmp_path / "a.json")
    for name, seed in [("b.json", 2), ("c.json", 3)]:
        finish(game.start(seed)).save(tmp_path / name)
    others = [kibitz.load(tmp_path / name).view(0) for name in ("b.json", "c.json")]
    kibitz_command("play --resume a.json --save b.json", "save b.json\nsave c.json\nquit\n")
    shelved = [kibitz.load(path).view(0) for path in (home / "finished").glob("*.json")]
    assert all(view in shelved for view in others)
    assert records(home / "unfinished") == []


def test_bare_kibitz_offers_the_games(kibitz_command):
    shown = kibitz_command("", "rules 2\nchess\n4\nquit\n")
    assert all(name in shown for name in GAMES)
    assert "Who takes the trick" in shown
    assert "There is no game" in shown
    assert "kibitz play --resume" in shown


@pytest.mark.parametrize("saving", ["", "--save mine.json"])
def test_a_resumed_game_goes_as_it_would_have(kibitz_command, tmp_path, saving):
    start = "play wizard --set rounds=4,4 --players human,random,random --seed 4"
    kibitz_command(f"{start} --save whole.json", FIRST_MOVES)
    kibitz_command(f"{start} {saving}", "1\n1\n")
    kibitz_command("play --resume", "1\nquit\n")
    kibitz_command("play --resume --save parts.json", FIRST_MOVES)
    whole, parts = (kibitz.load(tmp_path / name) for name in ("whole.json", "parts.json"))
    assert parts.over
    assert moves_of(parts) == moves_of(whole)
    assert notes_of(parts)["names"] == notes_of(whole)["names"]


@pytest.mark.parametrize("stop", [subprocess.Popen.kill, close_window, press_ctrl_c])
def test_a_kill_a_closed_window_or_ctrl_c_loses_no_move(tmp_path, stop):
    command = [sys.executable, "-m", "kibitz", "play", "janosch", "--save", "a.json"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        process.stdin.write("1\n")
        process.stdin.flush()
        next(line for line in process.stdout if ") draw" in line)
        stop(process)
        if ON_WINDOWS:  # Ctrl-C ends no read of a pipe there, but it ends the program that writes.
            with suppress(OSError):
                process.stdin.close()
        assert process.stderr.read().strip() == ""
    assert stop is not press_ctrl_c or process.returncode == 130
    assert len(moves_of(kibitz.load(tmp_path / "a.json"))) == 1


def test_commands_work_at_every_prompt_and_a_refusal_says_why(kibitz_command, tmp_path):
    stacked("wizard", "R3 G2  R5 Y1  B1 B2  G7", players=3, rounds=[2]).save(tmp_path / "a.json")
    commands = "help\nrules\nscores\nsave My copy.json\n"
    typed = commands + "\n" + commands + "9\nbid:7\nquit\n"
    shown = kibitz_command("play --resume a.json --players human,human,smart", typed)
    assert shown.count("Show this list") == shown.count("Who takes the trick") == 2
    assert shown.count("Saved in My copy.json") == 2
    assert "No move in the list has the number 9." in shown
    assert "You must bid from 0 to 2" in shown
    assert not kibitz.load(tmp_path / "My copy.json").over


def test_humans_at_one_keyboard_do_not_see_each_others_cards(kibitz_command, tmp_path):
    stacked("knife-fight", "2C 3C 4C", "5S 6S 7S").save(tmp_path / "a.json")
    arguments = "play --resume a.json --players human,human --names North,East"
    shown = kibitz_command(arguments, "\n2C\n\nquit\n")
    before, north, east = shown.split("Pass the keyboard to ")
    assert not any(card in before for card in ("2C", "5S"))
    assert "2C" in north
    assert "5S" not in north
    assert "5S" in east
    assert "2C" not in east


def test_names_go_to_the_humans_and_stay_text(kibitz_command, home):
    name = "[/b]{0}\x1b[2J"
    shown = kibitz_command(["play", "janosch", "--players", "smart,human", "--names", name])
    assert "[/b]{0}?[2J (you)" in shown
    assert "\x1b" not in shown
    assert len(set(records(home / "unfinished")[0]["names"])) == 2


def test_a_record_never_loads_a_bot(kibitz_command, tmp_path):
    (tmp_path / "mine.py").write_text("open('ran', 'w')")
    record = {"kibitz": 1, "game": "janosch", "seats": ["human", "mine.py:Bot"]}
    (tmp_path / "a.json").write_text(json.dumps(record))
    assert "--players" in kibitz_command("play --resume a.json", code=2)
    assert not (tmp_path / "ran").exists()


def test_a_game_goes_on_when_it_cannot_be_saved(kibitz_command, home):
    home.write_text("a file where the folder should be")
    shown = kibitz_command("play knife-fight --seed 1", FIRST_MOVES)
    assert "Not saved." in shown
    assert "The match is over." in shown


def test_rules_explain_the_house_rules_in_force(kibitz_command, tmp_path):
    (tmp_path / "ours.toml").write_text('game = "wizard"\neven-bids = forbidden\nplayers = 3\n')
    shown = " ".join(kibitz_command("rules --rules ours.toml --players 5").split())
    assert "The last bidder may not make the bids add up" in shown
    assert "players = 5" in shown
    assert "rounds = 1-12" in shown
    assert "may not make the bids add up" not in " ".join(kibitz_command("rules wizard").split())


@pytest.mark.parametrize(
    ("arguments", "environment", "word"),
    [
        ("rules wizard --language de", {}, "Stich"),
        ("rules mau-mau --language de", {}, "Unter"),
        ("rules mau-mau --preset prsi", {"LANGUAGE": "", "LC_ALL": "cs_CZ.UTF-8"}, "svršek"),
        ("rules mau-mau --preset prsi --language=cs", {"PYTHONIOENCODING": "ascii"}, "svrsek"),
        ("--language de play --help", {}, "Optionen"),
    ],
)
def test_the_language_comes_from_the_flag_or_the_locale(
    kibitz_command, arguments, environment, word
):
    assert word in kibitz_command(arguments, **environment)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("play wizzard", "Did you mean wizard?"),
        ("play wizard --players human,smrat,smart", "Did you mean smart?"),
        ("play wizard --players 9", "from 2 to 6"),
        ("play wizard --set rounds", "NAME=VALUE"),
        ("play wizard --seed x", "seed"),
        ("play wizard --names a,A", "given twice"),
        ("play wizard --language fr", "en, de or cs"),
        ("play wizard --save no/such/folder.json", "no such file or folder"),
        ("play wizard --colour", "--help"),
        ("play --resume", "no unfinished game"),
        ("replay missing.json", "missing.json"),
        ("rules --rules .", "Error: ."),
    ],
)
def test_bad_input_exits_with_2_and_says_why(kibitz_command, arguments, reason):
    assert reason in kibitz_command(arguments, code=2)


def test_a_closed_pipe_is_no_error_to_show():
    command = [sys.executable, "-m", "kibitz", "play", "janosch", "--players", "random,random"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_several_cards_are_typed_in_one_line(kibitz_command, tmp_path):
    cards = "JH JS JD 9C  KC KH KS QC  10H"
    stacked("mau-mau", cards, hand_size=4, several_cards=True).save(tmp_path / "a.json")
    shown = kibitz_command("play --resume a.json --plain", "jh 9c\njh jd js:d\nquit\n")
    assert "You cannot play 9C together with JH." in shown
    assert moves_of(kibitz.load(tmp_path / "a.json"))[:3] == [
        (0, "JH:more"),
        (0, "JD:more"),
        (0, "JS:D"),
    ]
