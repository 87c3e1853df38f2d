"""Games with known answers: our own (model-labelled), and other programs' from KIBITZ_CASES."""

import os
from pathlib import Path

import pytest
from cases import check
from places import ROOT


def cases_in(folder):
    for path in sorted(Path(folder).glob("*.jsonl")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            yield pytest.param(line, id=f"{path.stem}:{number}")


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
