"""Nothing that a learner did is dropped or counted twice."""

import json
import subprocess
import sys

import pytest
from helpers import play, stacked

ROUNDS = 7


def thrown_away(rounds=ROUNDS):
    """In each round of one card seat 0 holds the only wizard, and bids 0."""
    deals = ["Z R2 R3 G7"] * rounds
    match = stacked("wizard", *deals, players=3, rounds=[1] * rounds)
    while not match.over:
        play(match, match.legal(match.to_move[0])[0])
    return match


@pytest.fixture
def reviewed(kibitz_command, tmp_path, home):
    """Reviews a match with these notes, and gives the progress."""

    def run(match, **notes):
        match.save(tmp_path / "a.json")
        record = json.loads((tmp_path / "a.json").read_bytes())
        record |= {"seats": ["human", "smart", "smart"], "names": ["Ann", "Ben", "Cy"], **notes}
        (tmp_path / "a.json").write_text(json.dumps(record))
        kibitz_command("review a.json --seat 1 --json --jobs 1")
        return json.loads((home / "progress" / "wizard.json").read_bytes())

    return run


def bids_counted(progress):
    return [one["skills"]["bidding"][0] for one in progress["matches"]]


def streaks(progress):
    return [one.get("streak") for one in progress["mistakes"]]


@pytest.mark.parametrize("notes", [{"id": "one"}, {}])
def test_every_mistake_of_a_match_is_kept_once(reviewed, notes):
    for _again in range(2):
        progress = reviewed(thrown_away(), **notes)
        assert (len(progress["mistakes"]), bids_counted(progress)) == (ROUNDS, [ROUNDS])


def test_in_a_copy_only_new_moves_count_and_no_mended_mistake_returns(reviewed, kibitz_command):
    match = thrown_away(2)
    reviewed(match, id="one")
    kibitz_command("learn wizard --drill mistakes", "bid:1\n\nbid:1\n\n")
    progress = reviewed(match, id="two", origin="one", copied_moves=11)
    assert (streaks(progress), bids_counted(progress)) == ([0, 0], [2])
    progress = reviewed(thrown_away(3), id="three", origin="one", copied_moves=12)
    assert (streaks(progress), bids_counted(progress)) == ([None, 0, 0], [2, 1])


def test_copied_moves_count_once_if_the_copy_is_reviewed_first(reviewed):
    for _again in range(2):
        progress = reviewed(thrown_away(3), id="two", origin="one", copied_moves=12)
        assert (len(progress["mistakes"]), bids_counted(progress)) == (3, [2, 1])
    progress = reviewed(thrown_away(3), id="three", origin="one", copied_moves=17)
    assert (len(progress["mistakes"]), bids_counted(progress)) == (3, [2, 1])
    progress = reviewed(thrown_away(2), id="one")
    assert (len(progress["mistakes"]), bids_counted(progress)) == (3, [2, 1])


def test_a_mistake_mended_under_the_first_release_stays_mended(reviewed, home):
    old = {"id": "one", "skills": {"bidding": [2, 16.0]}, "beaten": "", "noted_to": 11}
    (home / "progress").mkdir(parents=True)
    (home / "progress" / "wizard.json").write_text(json.dumps({"kibitz": 1, "matches": [old]}))
    for notes in ({"id": "one"}, {"id": "two", "origin": "one", "copied_moves": 11}):
        progress = reviewed(thrown_away(2), **notes)
        assert (progress["mistakes"], bids_counted(progress)) == ([], [2])


def test_terminals_that_write_at_once_lose_nothing(home):
    program = """
import kibitz
from kibitz.store.files.progress_file import ProgressFile
progress_file = ProgressFile(kibitz.game("wizard"))
print(flush=True)
input()
for _each in range(50):
    progress_file.change(lambda progress: progress.note_answer("bidding", True))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    terminals = [subprocess.Popen([sys.executable, "-c", program], **pipes) for _each in range(3)]
    for terminal in terminals:
        terminal.stdout.readline()
    for terminal in terminals:
        terminal.stdin.write(b"\n")
    for terminal in terminals:
        terminal.communicate(timeout=120)
    progress = json.loads((home / "progress" / "wizard.json").read_bytes())
    assert progress["drills"] == {"bidding": [150, 150]}
