"""Games with known answers: our own (model-labelled), and other programs' from KIBITZ_CASES."""

import json
import os
from pathlib import Path

import pytest
from helpers import hands
from places import ROOT

import kibitz
from kibitz.core.record import from_record


def cases_in(folder):
    for path in sorted(Path(folder).glob("*.jsonl")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            yield pytest.param(line, id=f"{path.stem}:{number}")


def check(line):
    case = json.loads(line)
    moves = case["record"]["moves"]
    match = from_record({**case["record"], "moves": []})
    for (seat, move), legal in zip(moves, case.get("legal") or [None] * len(moves), strict=True):
        assert legal is None or sorted(match.legal(seat)) == sorted(legal), case["name"]
        match.play(seat, move)
    for key, expected in case.get("expect", {}).items():
        if key == "hands":
            assert list(map(sorted, hands(match))) == list(map(sorted, expected)), case["name"]
        else:
            assert getattr(match, key) == expected, case["name"]
    for seat, move in case.get("refused", []):
        with pytest.raises(kibitz.IllegalMove):
            match.play(seat, move)


@pytest.mark.parametrize("line", list(cases_in(ROOT / "tests" / "cases")))
def test_corner(line):
    check(line)


FOLDER = os.environ.get("KIBITZ_CASES")
NO_FOLDER = pytest.mark.skip(reason="KIBITZ_CASES names no folder of other programs' games")


@pytest.mark.parametrize(
    "line", list(cases_in(FOLDER)) if FOLDER else [pytest.param("", marks=NO_FOLDER)]
)
def test_another_programs_game(line):
    check(line)
