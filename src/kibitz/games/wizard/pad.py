"""Wizard on the score pad: each seat's bid, then each seat's tricks."""

from collections.abc import Iterator
from functools import partial

from kibitz.base.text import Name, Text, _
from kibitz.core.chance import Rng
from kibitz.core.game import Game
from kibitz.core.score_pad import Answers, Deal, Line, Question, ScorePad
from kibitz.core.scorekeeping import Share
from kibitz.games.wizard.measures import breakdowns_of
from kibitz.games.wizard.rules import WizardState
from kibitz.games.wizard.words.texts import tricks_of_bid


class WizardPad(ScorePad):
    state: WizardState

    def __init__(self, game: Game) -> None:
        super().__init__(game, WizardState(game.rules))
        self.rounds = len(game.rules["rounds"])
        self.state.chance = Rng(0)  # It deals cards, which nobody looks at.

    def deal(self) -> Deal:
        self.state.deal()
        return Deal(self.state.dealer(), self.state.leader, self.state.hand_size)

    def questions(self, answers: Answers) -> Iterator[Question]:
        size, seats = self.state.hand_size, self.seats_from(self.state.leader)
        numbers = {number: number for number in range(size + 1)}
        for seat in seats:
            bids = self._others(answers, "bid", seat)
            yield Question(
                f"bid.{seat}",
                _("Bid"),
                _("What does {name} bid?", name=Name(seat)),
                numbers,
                seat,
                partial(self._bid_refusal, seat, bids),
                _("Bid so far: {sum} of {size}", sum=sum(bids.values()), size=size),
                # Under the Canadian rule, the players went by the totals that they saw.
                stands=True,
            )
        bid = sum(answers.get(f"bid.{seat}", 0) for seat in seats)
        for seat in seats:
            yield Question(
                f"tricks.{seat}",
                _("Tricks"),
                _("How many tricks for {name}?", name=Name(seat)),
                numbers,
                seat,
                partial(self._tricks_refusal, self._others(answers, "tricks", seat)),
                _("Bid in all: {sum} of {size}", sum=bid, size=size),
                answers.get(f"bid.{seat}"),
            )

    def score(self, answers: Answers) -> Line:
        seats = range(self.game.players)
        for seat in seats:
            self.state.bids[seat] = answers[f"bid.{seat}"]
            self.state.tricks[seat] = answers[f"tricks.{seat}"]
        self.state.score_round()
        line = self.log.sheet[-1]
        return Line(line["points"], line["scores"], [tricks_of_bid(line, seat) for seat in seats])

    def note(self, answers: Answers, seat: int) -> str:
        tricks, bid = (answers.get(f"{kind}.{seat}", "–") for kind in ("tricks", "bid"))
        return "" if tricks == bid == "–" else f"{tricks}/{bid}"

    def break_down(self, seat: int) -> dict[str, dict[int, Share]]:
        return breakdowns_of(self.log.sheet, seat)

    def _others(self, answers: Answers, kind: str, seat: int) -> dict[int, int]:
        keys = {other: f"{kind}.{other}" for other in range(self.game.players) if other != seat}
        return {other: answers[key] for other, key in keys.items() if key in answers}

    def _bid_refusal(self, seat: int, others: dict[int, int], bid: int) -> Text | None:
        if len(others) < self.game.players - 1:
            return None
        for other, theirs in others.items():
            self.state.bids[other] = theirs
        if bid != self.state.barred_bid(seat):
            return None
        return _(
            "{name} may not bid {bid}: the bids would add up to the hand size, {size}.",
            name=Name(seat),
            bid=bid,
            size=self.state.hand_size,
        )

    def _tricks_refusal(self, others: dict[int, int], tricks: int) -> Text | None:
        total, size = tricks + sum(others.values()), self.state.hand_size
        if total == size or (total < size and len(others) < self.game.players - 1):
            return None
        return _("The tricks add up to {sum}, but this round has {size}.", sum=total, size=size)
