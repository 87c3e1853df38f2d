"""Checks one line of `tests/cases`. It needs no pytest, so that it runs in a browser too."""

import json
from contextlib import suppress

from helpers import hands

import kibitz
from kibitz.core.record import from_record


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
        with suppress(kibitz.IllegalMove):
            match.play(seat, move)
            raise AssertionError(f"{case['name']}: {move} was not refused")
