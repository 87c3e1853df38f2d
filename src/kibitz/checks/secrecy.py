"""Promises about what a new game's own code may give away: secrets, and choices made face down."""

from collections.abc import Iterator
from typing import Any, cast

from kibitz.checks.trial import Trial, hold
from kibitz.core.chance import Rng
from kibitz.core.match import Match, state_of
from kibitz.modding.card_game import CardGame
from kibitz.modding.mod import SAID

STOPS_A_KIND = 8


def shows_only_the_view(trial: Trial) -> None:
    """Screens ask a sample, so a hook that peeks would show what was made up."""
    for match in _positions(trial):
        real, seats = _state(match), range(trial.game.players)
        for seat in seats:
            sample = _state(match.view(seat).sample(trial.rng.randrange(1000)))
            hold(all(sample.counters(s) == real.counters(s) for s in [None, *seats]), "counters")
            if seat in match.to_move:
                hold(sample.prompt(seat) == real.prompt(seat), "prompt")
                hold({*sample.moves_of(seat)} == {*real.moves_of(seat)}, "moves_of")
            if len(moves := match.legal(seat)) > 1:
                picks = [state.rule_of_thumb(seat, moves.copy()) for state in (real, sample)]
                hold(picks[0] == picks[1], "rule_of_thumb")


def tells_no_secret(trial: Trial) -> None:
    """Make the same move with another secret, and another move, and compare what all are told."""
    for match in _positions(trial):
        for seat in match.to_move:
            move = trial.rng.choice(match.legal(seat))
            played = _after(match.copy(), seat, move)
            if _state(played).round == _state(match).round:  # A round's end may show anything.
                _try_other_secrets(trial, match, seat, move, played)
                _try_other_move(trial, match, seat, played)


def _try_other_secrets(trial: Trial, match: Match, seat: int, move: str, played: Match) -> None:
    for holder, secrets in enumerate(_state(match).own_data):
        if not secrets:
            continue
        twin, kept = match.copy(), _state(played).own_data[holder]
        made_up = _state(twin).made_up_secrets(holder, Rng(trial.rng.randrange(1000)))
        hold(made_up.keys() >= secrets.keys(), "guess_secrets")
        # To take a secret out of `secrets` is to reveal it.
        _state(twin).own_data[holder].update({key: made_up[key] for key in secrets if key in kept})
        if move in twin.legal(seat):
            hold(_after(twin, seat, move).view(None) == played.view(None), "secrets")


def _try_other_move(trial: Trial, match: Match, seat: int, played: Match) -> None:
    twin = _after(match.copy(), seat, trial.rng.choice(match.legal(seat)))
    one, other, at_once = _state(played), _state(twin), _state(match).choices
    (words, rest), (other_words, other_rest) = _told(played), _told(twin)
    passes_others = [*map(sorted, one.hands)] != [*map(sorted, other.hands)]
    stays_hidden = at_once and (one.own_data != other.own_data or one.choices != other.choices)
    if rest == other_rest and (passes_others or stays_hidden):
        hold(words == other_words, "make_moves" if at_once else "make_move")


def _told(match: Match) -> tuple[object, dict[str, Any]]:
    """What a spectator gets: the mod's own words and data, and all else."""
    rest = match.view(None).to_dict()
    log = _state(match).log
    assert log is not None
    told = [{**entry.public, "n": 0} for entry in log.entries if entry.public]
    rest["events"] = [event for event in told if event["type"] not in (SAID, "moved")]
    return (told, rest.pop("extras", None)), rest


def _positions(trial: Trial) -> Iterator[Match]:
    """Some of each kind, as few of all moves are a last choice or the first after a new secret."""
    if not issubclass(trial.game.state_class, CardGame):
        return
    stops: dict[object, int] = {}
    secrets: object = None
    for match in trial.positions(stops=10**6):
        state = _state(match)
        left = sum(state.choices_each - len(own) for own in state.choices.values())
        kind = min(left, 2), secrets != (secrets := repr(state.own_data))
        stops[kind] = stops.get(kind, 0) + 1
        if not match.over and trial.rng.randrange(stops[kind]) < STOPS_A_KIND:
            yield match


def _after(match: Match, seat: int, move: str) -> Match:
    match.play(seat, move)
    return match


def _state(match: Match) -> CardGame:
    return cast(CardGame, state_of(match))
