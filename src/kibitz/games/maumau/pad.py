"""Mau-Mau on the score pad: who went out and with what, then each hand that is left."""

from collections.abc import Iterator
from functools import partial

from kibitz.base.text import Joined, Name, Text, _, _c
from kibitz.core.cards import NUMBER_OF
from kibitz.core.faces import RankName
from kibitz.core.game import Game
from kibitz.core.score_pad import (
    NOBODY,
    YES_OR_NO,
    Answers,
    Deal,
    Line,
    Pack,
    Question,
    Rank,
    ScorePad,
)
from kibitz.games.maumau.notation import ranks_in_pack
from kibitz.games.maumau.rules import MauMauState
from kibitz.games.maumau.words.texts import round_note


class EnteredHands(MauMauState):
    answers: Answers

    def hand_points(self, seat: int) -> int:
        return self.answers.get(f"hand.{seat}", 0)


class MauMauPad(ScorePad):
    state: EnteredHands
    unseen_measures = ("cards_drawn",)

    def __init__(self, game: Game) -> None:
        self.rules = game.rules
        super().__init__(game, EnteredHands(self.rules))
        self.pack = Pack({rank: self._rank(f"{rank}S") for rank in ranks_in_pack(self.rules)})
        self.rounds = 1 if game.is_one_deal() else None
        self.places = game.players - 1 if self.state.play_to_end else 1
        """How many seats go out before a round ends."""
        self.most_out = game.players if self.state.red_seven else self.places
        """Others may empty their hands while a seat waits for the red seven."""

    def deal(self) -> Deal:
        starter = self.state.starter()
        return Deal(self.seats_from(starter)[-1], starter, self.state.cards_dealt)

    def questions(self, answers: Answers) -> Iterator[Question]:
        out = self._out(answers)
        for place in range(min(len(out) + 1, self.most_out)):
            yield Question(
                f"out.{place}",
                _("Went out"),
                _("Who went out next?") if place else _("Who went out first?"),
                self.seat_or_nobody,
                refusal=partial(_out_twice, out[:place]),
            )
        if len(out) < self.most_out and f"out.{len(out)}" not in answers:
            return
        if len(out) >= self.places and self.state.wild_doubles and self.state.wilds:
            rank = RankName(self.rules["wild_rank"], self.rules["deck_size"] == 32)
            prompt = _("Did a wild card ({rank}) end the round?", rank=rank)
            yield Question("doubled", _("Doubled"), prompt, YES_OR_NO)
        for seat in self.seats_from(self.state.starter()):
            if seat not in out:
                prompt = _("What does {name} hold?", name=Name(seat))
                if not self.state.card_points:
                    prompt = _("How many cards does {name} hold?", name=Name(seat))
                yield Question(f"hand.{seat}", _c("of cards", "Hand"), prompt, None, seat)

    def score(self, answers: Answers) -> Line:
        self.state.answers = answers
        self.state.out.refill(self._out(answers))
        self.state.score_round(bool(answers.get("doubled")))
        line, held = self.log.sheet[-1], self.state.hand_points
        notes: list[Text | str] = [
            self._place(answers, seat) or (f"{held(seat)}×2" if line["doubled"] else "")
            for seat in range(self.game.players)
        ]
        return Line(line["points"], line["scores"], notes, round_note(line))

    def note(self, answers: Answers, seat: int) -> Text:
        return Joined([self._place(answers, seat), answers.get(f"hand.{seat}")])

    def _rank(self, card: str) -> Rank:
        holding_it = MauMauState(self.rules)
        holding_it.add_card(0, NUMBER_OF[card])
        return Rank(card, holding_it.hand_points(0), 4 * holding_it.packs)

    def _out(self, answers: Answers) -> list[int]:
        """In the order in which they went out."""
        out: list[int] = []
        while len(out) < self.most_out and answers.get(f"out.{len(out)}", NOBODY) != NOBODY:
            out.append(answers[f"out.{len(out)}"])
        return out

    def _place(self, answers: Answers, seat: int) -> str | None:
        out = self._out(answers)
        if seat not in out:
            return None
        return f"{out.index(seat) + 1}." if self.places > 1 or len(out) > 1 else "★"


def _out_twice(earlier: list[int], seat: int) -> Text | None:
    return _("{name} has gone out already.", name=Name(seat)) if seat in earlier else None
