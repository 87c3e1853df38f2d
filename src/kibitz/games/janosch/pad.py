"""Janosch on the score pad: who called, then each hand."""

from collections.abc import Iterator
from functools import partial

from kibitz.base.text import Joined, Name, Text, _, _c
from kibitz.core.bits import NONE, members, next_member
from kibitz.core.cards import JOKER, NUMBER_OF, RANKS
from kibitz.core.game import Game
from kibitz.core.score_pad import NOBODY, Answers, Deal, Line, Pack, Question, Rank, ScorePad
from kibitz.games.janosch.cards import copies_of, jokers_in
from kibitz.games.janosch.rules import JanoschState
from kibitz.games.janosch.words.texts import outcome


class EnteredHands(JanoschState):
    answers: Answers

    def hand_points(self, seat: int) -> int:
        return self.answers[f"hand.{seat}"]


class JanoschPad(ScorePad):
    state: EnteredHands

    def __init__(self, game: Game) -> None:
        super().__init__(game, EnteredHands(game.rules))
        worth, cards = self.state.weight, self.state.pack.cards
        ranks = {
            name: Rank(f"{name}S", worth(NUMBER_OF[f"{name}S"]), copies_of(cards, rank))
            for rank, name in enumerate(RANKS)
        }
        ranks["JK"] = Rank("JK", worth(JOKER), jokers_in(cards[0]))
        self.pack = Pack(ranks, self.state.pack.hand_size)

    def deal(self) -> Deal:
        return Deal(self._playing()[-1], self.state.starter, self.state.pack.hand_size)

    def questions(self, answers: Answers) -> Iterator[Question]:
        label, callers = _c("noun", "Call"), self.seat_or_nobody
        yield Question("caller", label, _("Who called?"), callers, None, self._caller_refusal)
        caller = answers.get("caller")
        for seat in sorted(self._playing(), key=lambda seat: seat != caller):
            prompt = _("What does {name} hold?", name=Name(seat))
            refusal = partial(self._hand_refusal, seat, seat == caller)
            yield Question(f"hand.{seat}", _c("of cards", "Hand"), prompt, None, seat, refusal)

    def score(self, answers: Answers) -> Line:
        state, playing, caller = self.state, self._playing(), answers["caller"]
        state.answers = answers
        if caller == NOBODY:
            state.caller = NONE
            state.end_round(playing[state.max_turns % len(playing)])
        else:
            state.caller = caller
            state.end_round(next_member(state.playing, caller))
        line = self.log.sheet[-1]
        call = _("Asaf") if line["asaf"] else _c("noun", "Call")
        notes: list[Text | str] = [
            Joined([call if seat == caller else None, "↓" if seat in line["halved"] else None])
            for seat in range(self.game.players)
        ]
        return Line(line["points"], line["scores"], notes, outcome(state.rules, line))

    def note(self, answers: Answers, seat: int) -> Text:
        call = _c("noun", "Call") if answers.get("caller") == seat else None
        return Joined([call, answers.get(f"hand.{seat}")])

    def _playing(self) -> list[int]:
        """From the starter on."""
        playing = members(self.state.playing)
        return [seat for seat in self.seats_from(self.state.starter) if seat in playing]

    def _caller_refusal(self, caller: int) -> Text | None:
        if caller == NOBODY or caller in self._playing():
            return None
        return _("{name} is out of the match.", name=Name(caller))

    def _hand_refusal(self, seat: int, has_called: bool, points: int) -> Text | None:
        if not has_called or points <= self.state.call_limit:
            return None
        return _(
            "{name} cannot have called with {points}: the call limit is {limit}.",
            name=Name(seat),
            points=points,
            limit=self.state.call_limit,
        )
