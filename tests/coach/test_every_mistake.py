"""Every mistake and blunder gets a reason from its game, and what that claims is true."""

from importlib import import_module
from itertools import islice

import pytest
from claim_checks import Position, random_positions
from helpers import GAMES

from kibitz.coach import judge
from kibitz.coach.grades import BLUNDER, MISTAKE
from kibitz.coach.words import by_result
from kibitz.core.claims import Reason

MISTAKES = 12
SHORT_ROUNDS = {
    "mau-mau": {"hand_size": [2, 3, 4], "decks": [0], "move_limit": [40]},
    "wizard": {"rounds": [[3, 4], [5, 2]]},
}


def mistakes(name):
    for view in random_positions(name, 22, players=[2, 2, 3], **SHORT_ROUNDS.get(name, {})):
        judgement = judge.Judgement(view)
        for move in list(judgement.trials.priors)[1:3]:
            if judgement.grade(move).name in (MISTAKE, BLUNDER):
                yield judgement, move


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_every_mistake_has_a_checked_reason(name, monkeypatch):
    monkeypatch.setattr(judge, "WORK_TO_CHOOSE", 1500)
    monkeypatch.setattr(judge, "MOST_WORK_A_MOVE", 3000)
    monkeypatch.setattr(judge, "by_result", lambda *_both: "only the result")
    reckon = import_module(name.replace("-", "") + "_reckoning").RECKON
    for judgement, move in islice(mistakes(name), MISTAKES):
        view, reasons = judgement.view, judgement.verdict(move).reasons
        assert {type(reason) for reason in reasons} == {Reason}, (move, view.to_dict())
        result = by_result(view, *map(judgement.forecast, (judgement.best, move)))
        position = Position(view, reckon, 1)
        for reason in (*reasons, result):
            position.check(reason)
