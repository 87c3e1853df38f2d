"""Wizard on the score pad: the bids, what the bomb and the cloud did, then the tricks."""

from collections.abc import Iterator
from functools import partial

from kibitz.base.text import Name, Text, _
from kibitz.core.chance import Rng
from kibitz.core.game import Game
from kibitz.core.score_pad import NOBODY, YES_OR_NO, Answers, Deal, Line, Question, ScorePad
from kibitz.core.scorekeeping import Share
from kibitz.games.wizard.measures import breakdowns_of
from kibitz.games.wizard.rules import WizardState
from kibitz.games.wizard.special_cards import changed_bids
from kibitz.games.wizard.words.texts import tricks_of_bid


class WizardPad(ScorePad):
    state: WizardState

    def __init__(self, game: Game) -> None:
        super().__init__(game, WizardState(game.rules))
        self.rounds = len(game.rules["rounds"])
        self.special_cards: list[str] = game.rules["special_cards"]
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
        if "bomb" in self.special_cards:
            yield Question("bomb", _("Bomb"), _("Was the bomb played?"), YES_OR_NO)
        if "cloud" in self.special_cards:
            yield from self._cloud_questions(answers)
        bid = sum(self._bid(answers, seat) or 0 for seat in seats)
        for seat in seats:
            yield Question(
                f"tricks.{seat}",
                _("Tricks"),
                _("How many tricks for {name}?", name=Name(seat)),
                numbers,
                seat,
                partial(self._tricks_refusal, answers, seat),
                _("Bid in all: {sum} of {size}", sum=bid, size=size),
                self._bid(answers, seat),
            )

    def _cloud_questions(self, answers: Answers) -> Iterator[Question]:
        yield Question(
            "cloud",
            _("Cloud"),
            _("Who got the trick with the cloud?"),
            self.seat_or_nobody,
            refusal=partial(self._cloud_refusal, answers),
        )
        if (seat := answers.get("cloud", NOBODY)) in range(self.game.players):
            yield Question(
                "new_bid",
                _("New bid"),
                _("What does {name} change the bid to?", name=Name(seat)),
                {number: number for number in range(self.state.hand_size + 1)},
                refusal=partial(self._new_bid_refusal, answers.get(f"bid.{seat}")),
            )

    def score(self, answers: Answers) -> Line:
        seats = range(self.game.players)
        for seat in seats:
            self.state.bids[seat] = answers[
                "new_bid" if answers.get("cloud") == seat else f"bid.{seat}"
            ]
            self.state.tricks[seat] = answers[f"tricks.{seat}"]
        self.state.score_round()
        line = self.log.sheet[-1]
        return Line(line["points"], line["scores"], [tricks_of_bid(line, seat) for seat in seats])

    def note(self, answers: Answers, seat: int) -> str:
        numbers = answers.get(f"tricks.{seat}"), self._bid(answers, seat)
        tricks, bid = ("–" if number is None else number for number in numbers)
        return "" if tricks == bid == "–" else f"{tricks}/{bid}"

    def break_down(self, seat: int) -> dict[str, dict[int, Share]]:
        return breakdowns_of(self.log.sheet, self.game.rules["rounds"], seat)

    def _bid(self, answers: Answers, seat: int) -> int | None:
        """As it stands after the cloud."""
        first = answers.get(f"bid.{seat}")
        return answers.get("new_bid", first) if answers.get("cloud") == seat else first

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

    def _cloud_refusal(self, answers: Answers, seat: int) -> Text | None:
        if seat != NOBODY and answers.get("bomb") == self.state.hand_size == 1:
            return _("The bomb was in the only trick, so nobody got it.")
        return None

    def _new_bid_refusal(self, first: int | None, bid: int) -> Text | None:
        if first is None or bid in changed_bids(first, self.state.hand_size):
            return None
        return _("The cloud changes the bid of {bid} by exactly one.", bid=first)

    def _tricks_refusal(self, answers: Answers, seat: int, tricks: int) -> Text | None:
        others, clouded = self._others(answers, "tricks", seat), answers.get("cloud", NOBODY)
        if clouded == seat and not tricks:
            return _("{name} got the trick with the cloud, so has at least one.", name=Name(seat))
        total = tricks + sum(others.values())
        size = self.state.hand_size - (answers.get("bomb") == 1)
        if total == size and clouded not in (NOBODY, seat, *others):
            return _(
                "{name} got the trick with the cloud, so has at least one.", name=Name(clouded)
            )
        if total == size or (total < size and len(others) < self.game.players - 1):
            return None
        return _("The tricks add up to {sum}, but this round has {size}.", sum=total, size=size)
