"""What a pad's entries come to. It is worked out afresh from the first round each time."""

from typing import NamedTuple

from msgspec.structs import replace

from kibitz.base.text import Text, _
from kibitz.core.score_pad import Deal, Line
from kibitz.pad.rounds import Asked, answers_of, ask, entries_of, next_question
from kibitz.pad.state import Entries, Pad, blank_scorer


class Round(NamedTuple):
    """One that cannot be reached, as the match is over or an earlier one is wrong, has no deal."""

    entries: Entries
    deal: Deal | None = None
    asked: list[Asked] = []
    line: Line | None = None
    problem: Text | None = None
    """What the correction of an earlier round has made impossible here."""


class Sheet:
    def __init__(self, pad: Pad) -> None:
        self.pad = pad
        self.scorer = blank_scorer(pad)
        self.rounds: list[Round] = []
        self.blocked = False
        """A round has a problem that keeps it, and all after it, from counting."""
        for number, entries in enumerate(pad.rounds, 1):
            latest = number == len(pad.rounds)
            self.rounds.append(Round(entries) if self.blocked else self._take(entries, latest))
            self.blocked |= bool(self.rounds[-1].problem and not self.rounds[-1].line)
        self.lines = [one.line for one in self.rounds if one.line]
        state = self.scorer.state
        self.finished = not self.blocked and (state.over or pad.stopped)
        if not self.finished and len(self.lines) == len(self.rounds):
            self.rounds.append(self._take({}, latest=True))
        seats = range(len(pad.names))
        self.totals = [state.scores[seat] for seat in seats]
        self.ranks = [state.rank(seat) for seat in seats]

    @classmethod
    def before(cls, pad: Pad, number: int) -> "Sheet":
        """As it was when that round, counted from 0, was dealt."""
        return cls(replace(pad, rounds=pad.rounds[:number], stopped=False))

    @property
    def in_play(self) -> int | None:
        """The round that takes the next entry."""
        return None if self.finished or self.blocked else len(self.rounds) - 1

    def _take(self, entries: Entries, latest: bool) -> Round:
        scorer = self.scorer
        if scorer.state.over:
            return Round(entries, problem=_("The match was over before this round."))
        deal, asked = scorer.deal(), ask(scorer, entries)
        problem = next((one.fault for one in asked if one.fault), None)
        if entries.keys() - entries_of(asked).keys():
            problem = problem or _("It has an entry for somebody who was out by then.")
        elif all(one.counts for one in asked):
            return Round(entries, deal, asked, scorer.score(answers_of(entries, scorer)), problem)
        elif latest and all(one.counts or one.entry is None for one in asked):
            return Round(entries, deal, asked)
        elif problem is None and (missing := next_question(asked)):
            problem = _("An entry is missing: {question}", question=missing.prompt)
        return Round(entries, deal, asked, None, problem)
