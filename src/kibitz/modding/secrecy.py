"""What a new game hides besides cards: choices that seats make at once, and a seat's own data."""

from collections.abc import Iterable
from random import Random
from typing import Any

from kibitz.base.errors import ModError, RulesError
from kibitz.base.text import _, quoted
from kibitz.core.bits import NONE, has, mask_of
from kibitz.core.chance import Rng
from kibitz.core.log import copy_json
from kibitz.core.stack import Stack
from kibitz.core.state import Facts, Rules, State
from kibitz.modding.mod import failure
from kibitz.modding.places import Places

MOST_CHOICES = 100


class Secrecy(Places, own=True):
    open_names = (*Places.open_names, "make_moves", "guess_secrets")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.choices: dict[int, list[str]] = {}
        """For each seat that chooses at once, its moves so far. Empty while seats take turns."""
        self.choices_each = 0
        self.viewer = NONE
        """In a sample, the seat whose view it came from."""
        self.clear_secrets()

    def clear_secrets(self) -> None:
        self.own_data: list[dict[str, Any]] = [{} for _seat in range(self.players)]

    # Hooks

    def make_moves(self, moves: dict[int, list[str]]) -> None:
        """Carry out what the seats chose at once, now that all have."""
        raise self.missing("make_moves")

    def guess_secrets(self, seat: int, random: Random) -> dict[str, Any]:
        """Make up what a seat's secrets could be, for a sample whose cards are dealt."""
        return {}

    # What a mod may read and do

    @property
    def secrets(self) -> list[dict[str, Any]]:
        """For each seat, JSON data that it alone sees."""
        if not self.has_secrets():
            raise self.missing("guess_secrets")
        return self.own_data

    def at_once(self, seats: Iterable[int], count: int = 1) -> None:
        """Instead of a turn: each of these seats chooses `count` moves, unseen by the others."""
        choices: dict[int, list[str]] = {self.seat(seat): [] for seat in sorted(seats)}
        if not choices or count not in range(1, MOST_CHOICES + 1):
            reason = _("at_once needs a seat, and a count from 1 to {most}.", most=MOST_CHOICES)
            raise RulesError(reason)
        self.choices, self.choices_each, self.movers = choices, count, mask_of([*choices])

    def chosen(self, seat: int) -> list[str]:
        """What a seat has chosen so far, while seats choose at once."""
        return list(self.choices.get(seat, ()))

    # For Kibitz

    def missing(self, hook: str) -> ModError:
        return ModError(_("{name} needs {what}.", name=type(self).__name__, what=hook))

    def has_secrets(self) -> bool:
        return type(self).guess_secrets is not Secrecy.guess_secrets

    def note_choice(self, seat: int, move: str) -> None:
        own = self.choices[seat]
        own.append(move)
        if len(own) < self.choices_each:
            return
        self.movers &= ~(1 << seat)
        if self.log is not None:
            self.log.whisper({"type": "chose", "seat": seat}, seat, {"moves": own.copy()})
        if not self.movers:
            # The turn must not depend on who was quickest.
            moves, self.choices, self.movers = self.choices, {}, 1 << min(self.choices)
            self.make_moves(moves)

    def made_up_secrets(self, seat: int, rng: Rng) -> dict[str, Any]:
        guessed = self.guess_secrets(seat, Random(rng.below(1 << 30)))
        if not isinstance(guessed, dict):
            raise failure("guess_secrets", _("{value} is not a dict.", value=quoted(guessed)))
        return dict(copy_json(guessed))

    def guess(self, rng: Rng) -> None:
        if self.has_secrets():
            for seat in range(self.players):
                if seat != self.viewer:
                    self.own_data[seat] = self.made_up_secrets(seat, rng)
        for seat, own in self.choices.items():
            while len(own) < self.choices_each and not has(self.movers, seat):
                self.add_legal(seat, legal := Stack())
                own.append(self.game_class.moves[legal.items[rng.below(legal.size)]])

    def reopen_choices(self, seat: int) -> None:
        for rival in self.choices.keys() - {seat}:
            self.choices[rival] = []
            self.movers |= 1 << rival

    def copy_from(self, other: State) -> None:
        assert isinstance(other, Secrecy)
        super().copy_from(other)
        self.choices = {seat: own.copy() for seat, own in other.choices.items()}
        self.choices_each, self.viewer = other.choices_each, other.viewer
        self.own_data = copy_json(other.own_data)

    def facts(self, seat: int) -> dict[str, Any]:
        facts = super().facts(seat)
        if self.choices:
            seats, count = [*self.choices], self.choices_each
            facts["at_once"] = {"seats": seats, "count": count, "chosen": self.chosen(seat)}
        if seat != NONE and self.own_data[seat]:
            facts["secrets"] = copy_json(self.own_data[seat])
        return facts

    def restore(self, facts: Facts) -> None:
        super().restore(facts)
        self.viewer = NONE if facts["seat"] is None else facts["seat"]
        if "secrets" in facts:
            self.own_data[self.viewer] = {**copy_json(facts["secrets"])}
        if now := facts.get("at_once"):
            game, movers = self.game_class, self.movers
            self.at_once(now["seats"], now["count"])
            if movers & ~self.movers:
                raise ValueError("at_once")
            self.movers = movers
            for move in now["chosen"]:
                self.choices[self.viewer].append(game.moves[game.move_numbers[move]])
