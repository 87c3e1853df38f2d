"""Every game keeps every promise of the contract, under random options."""

import pytest
from helpers import GAMES

from kibitz.checks.promises import PROMISES
from kibitz.checks.trial import Trial
from kibitz.core.registry import game_class


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("promise", PROMISES, ids=lambda promise: promise.check.__name__)
@pytest.mark.parametrize("name", GAMES)
def test_a_game_keeps_its_promise(name, promise, seed):
    promise.check(Trial(game_class(name), seed))
