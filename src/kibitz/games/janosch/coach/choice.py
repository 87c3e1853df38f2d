"""What all of Janosch's reasons share: the facts of a position, and what the playouts measure."""

from typing import cast

from kibitz.base.text import Joined, Name, Text, Voice, _, _n
from kibitz.core.bits import NONE, members
from kibitz.core.cards import CARDS
from kibitz.core.claims import Fact, Forecast, Reason, decimal
from kibitz.core.coaching import WINS
from kibitz.core.reasons import Contrast
from kibitz.core.view import View
from kibitz.games.janosch.cards import Cards, minus, names_in, size_of, with_one
from kibitz.games.janosch.coach import outcomes
from kibitz.games.janosch.coach.counting import drawable, known_state, partners
from kibitz.games.janosch.coach.themes import ENDGAME, TOGETHER, WAIT
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.notation import DRAW, TAKE, is_discard
from kibitz.games.janosch.pack import pack_of
from kibitz.games.janosch.rules import FIXED_REBATE

LOW_CARD, HEAVY_CARD, FEW_CARDS = 3, 10, 3
LIKELY_END = 0.5
SHOWN_LOSS = 0.5
"""In points. Playouts that show less contradict a fault, so the coach should try more."""
LONG_ROUND = 4
"""In turns of each player."""


class Average(Fact):
    def say(self, voice: Voice) -> str:
        return voice(decimal(cast(float, self.value)))


def points(number: Fact | int) -> Text:
    return _n("{n} point", "{n} points", cast(int, number))


def left_by(view: View, *moves: str) -> Fact:
    """The hand's points after these discards and open pick-ups."""
    points_in = pack_of(view.game.rules).points_in
    left = points_in(view.hand)
    for move in moves:
        taken = move.removeprefix("take:")
        left += points_in([taken]) if taken != move else -points_in(move.split())
    return Fact("left", left, moves)


class Choice(Contrast):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.state = state = known_state(view)
        self.pack, self.hand = state.pack, state.hands[self.seat]
        numbers = view.game.move_numbers
        self.good, self.bad = numbers[better.move], numbers[worse.move]
        self.peers = [numbers[peer.move] for peer in better.peers if peer.move != "call"]
        self.loss = better.lead - worse.lead
        self.unseen = drawable(view)
        self.total = Fact("unseen", len(self.unseen))
        self.rivals = [seat for seat in members(state.playing) if seat != self.seat]
        self.sizes = facts_of(view)["hand_sizes"]
        self.can_plan = state.caller == NONE and (
            state.turns + len(self.rivals) + 1 < state.max_turns
        )
        """False if the seat cannot expect another turn."""

    def worth(self, move: int) -> int:
        """The points of a discard. A card's number is the move that discards it."""
        return 0 if move == NONE else self.pack.points_shed[move]

    def left(self, move: int) -> Cards:
        """The hand after a discard or an open pick-up."""
        if is_discard(move):
            return minus(self.hand, self.pack.cards_of[move])
        return with_one(self.hand, move - TAKE)

    def counts(self, move: int) -> Fact:
        return Fact("worth", self.worth(move), (self.pack.moves[move],))

    def group(self, group: int, *moves: str) -> Fact:
        """A set or run that the hand holds after the moves."""
        return Fact("group", self.pack.moves[group], (self.pack.moves[group], *moves))

    def loose(self, card: int, *others: int) -> Fact:
        """The card completes nothing with the hand, even with one of the others."""
        return Fact("loose", True, tuple(CARDS[one] for one in (card, *others)))

    def cards_of(self, seat: int) -> Text:
        size = Fact("cards", self.sizes[seat], (seat,))
        return _n("{n} card", "{n} cards", cast(int, size))

    def last_turn(self) -> Text:
        if self.state.caller == NONE:
            return _("The round is running out of turns, so it is too late to collect cards.")
        name = Name(self.state.caller)
        return _("{name} has called, so what you hold after this turn counts.", name=name)

    def ready_rivals(self) -> list[int]:
        """Those whose whole hand is known, and light enough to call."""
        shown, limit = self.state.shown, self.state.call_limit
        known = (seat for seat in self.rivals if size_of(shown[seat]) == self.sizes[seat])
        return [seat for seat in known if self.pack.points_of(shown[seat]) <= limit]

    def hurry(self) -> Text | None:
        """Why there is no time to collect cards."""
        if min(self.figures(outcomes.ENDS_SOON)) < LIKELY_END:
            return None
        shown, limit = self.state.shown, self.state.call_limit
        if ready := self.ready_rivals():
            return _(
                "Watch what the others pick up: {name} holds just {cards}, light enough to "
                "call. So points come first now.",
                name=Name(ready[0]),
                cards=Fact("whole hand", names_in(shown[ready[0]]), (ready[0],)),
            )
        light = [seat for seat in self.rivals if self.pack.points_of(shown[seat]) <= limit]
        rival = min(light or self.rivals, key=self.sizes.__getitem__)
        if self.sizes[rival] > FEW_CARDS:
            return None
        if self.sizes[rival] * HEAVY_CARD <= limit:
            return _(
                "Time is short, so points come first: with a limit of {limit} almost any hand may "
                "call, and {often} the round is over before you have had two more turns.",
                limit=Fact("limit", limit),
                often=self.worse.chance(outcomes.ENDS_SOON),
            )
        return _(
            "Time is short, so points come first: {name} holds only {held}, and {often} the round "
            "is over before you have had two more turns.",
            name=Name(rival),
            held=self.cards_of(rival),
            often=self.worse.chance(outcomes.ENDS_SOON),
        )

    def threat(self, held: int) -> Text | None:
        """The sign that another hand is light: few cards, light pick-ups, or a long round."""
        shown = self.state.shown

        def likely_points(seat: int) -> int:
            return self.pack.points_of(shown[seat]) + 2 * (self.sizes[seat] - size_of(shown[seat]))

        rival = min(self.rivals, key=likely_points)
        known, cards = names_in(shown[rival]), self.cards_of(rival)
        seen = self.pack.points_of(shown[rival])
        if known and likely_points(rival) <= held + 2 and seen <= (LOW_CARD + 1) * len(known):
            return _(
                "Look at the others before you call: {name} holds {held}, with {cards} picked up.",
                name=Name(rival),
                held=cards,
                cards=Fact("shown", known, (rival,)),
            )
        if seen <= held and self.sizes[rival] <= FEW_CARDS:
            return _(
                "Look at the others before you call: {name} is down to {held}.",
                name=Name(rival),
                held=cards,
            )
        if (laps := self.state.turns // (len(self.rivals) + 1)) < LONG_ROUND:
            return None
        return _(
            "Late in a round the others are light too: each has had {turns} turns or more.",
            turns=Fact("laps", laps),
        )

    def risky_call(self, held: int) -> Reason | None:
        """Only where the penalty for a later call makes up half of the loss."""
        blanks = self.likelier(outcomes.ASAF, -1)
        if not blanks or -self.gain(outcomes.ASAF) * int(self.state.penalty) < max(
            1, self.loss / 2
        ):
            return None
        words = _(
            "Reaching the limit is not enough: {worse} leads to a call that is beaten {b}, "
            "and {better} {a}.",
            **blanks,
        )
        return Reason(Joined([words, self.threat(held)]), theme=WAIT)

    def rebate(self) -> Reason | None:
        """Only where it weighs more than the round's points."""
        lead = self.gain(outcomes.RIVALS_POINTS) - self.gain(outcomes.OWN_POINTS)
        own, theirs = self.gain(outcomes.REBATE), -self.gain(outcomes.RIVAL_REBATE)
        if own * FIXED_REBATE > lead and (blanks := self.likelier(outcomes.REBATE)):
            total, every = int(self.state.scores[self.seat]), self.state.rebate_every
            words = _(
                "Exactly {points} more would bring your total to a rebate. You earn one {a} "
                "after {better}, and {b} after {worse}.",
                points=points(Fact("to rebate", every - total % every)),
                **blanks,
            )
        elif theirs * FIXED_REBATE / len(self.rivals) > lead and (
            blanks := self.likelier(outcomes.RIVAL_REBATE, -1)
        ):
            words = _(
                "Mind the others' totals: a rival earns the rebate {a} after {better}, "
                "but {b} after {worse}.",
                **blanks,
            )
        else:
            return None
        return Reason(words, theme=ENDGAME)

    def over_limit(self, card: int) -> Fact:
        return Fact("over limit", self.worth(card) > self.state.call_limit, (CARDS[card],))

    def beats_call(self, theme: str | None = ENDGAME) -> Reason | None:
        """Only where the caller's penalty makes up much of the difference."""
        swing = self.gain(outcomes.BEATS_CALL) * int(self.state.penalty) / len(self.rivals)
        blanks = self.likelier(outcomes.BEATS_CALL)
        if not blanks or swing < max(1, self.loss / 3, -self.gain(outcomes.OWN_POINTS)):
            return None
        words = _(
            "Play for Asaf, which costs the caller {penalty} extra: you beat a call {a} after "
            "{better}, and {b} after {worse}.",
            penalty=points(Fact("penalty", int(self.state.penalty))),
            **blanks,
        )
        return Reason(words, theme=theme)

    def race(self, theme: str | None = None) -> Reason | None:
        blanks = self.likelier(outcomes.CALLS_SOON)
        if not blanks or self.gain(outcomes.CALLS_SOON) < 0.05 or self.gain(outcomes.HOLDS) <= 0:
            return None
        words = _(
            "What differs is speed: you call within three turns {a} after {better}, "
            "and {b} after {worse}.",
            **blanks,
        )
        return Reason(words, theme=theme)

    def partners(self) -> Reason | None:
        hands = [self.left(move) for move in (self.good, self.bad, *self.peers) if move != DRAW]
        one, other, *peers = (partners(self.pack, hand, self.unseen) for hand in hands)
        if one < other + 2 or any(count <= other for count in peers):
            return None
        words = _(
            "Keep the cards that are likelier to find partners: {a} unseen cards make a set or "
            "a run with your hand after {better}, and {b} after {worse}.",
            a=Fact("partners", one, (self.better.move,)),
            b=Fact("partners", other, (self.worse.move,)),
            **self.names,
        )
        return Reason(words, theme=TOGETHER)

    def measured(self, theme: str | None = None) -> Reason | None:
        """What differs most in the playouts, where no count explains it."""
        own, theirs = -self.gain(outcomes.OWN_POINTS), self.gain(outcomes.RIVALS_POINTS)
        is_call = "call" in (self.better.move, self.worse.move)
        if (
            self.gain(outcomes.ASAF) * int(self.state.penalty) < -1
            and not is_call
            and (blanks := self.likelier(outcomes.ASAF, -1))
        ):
            words = _(
                "A later call of yours is beaten {a} after {better}, and {b} after {worse}.",
                **blanks,
            )
        elif not is_call and (cause := self.beats_call(theme) or self.race(theme)):
            return cause
        elif own + theirs >= SHOWN_LOSS:
            a, b = (one.mean(outcomes.OWN_POINTS) for one in (self.better, self.worse))
            c, d = (one.mean(outcomes.RIVALS_POINTS) for one in (self.better, self.worse))
            words = _(
                "In trial games you get {a} points on average after {better}, and a rival {c}. "
                "After {worse} you get {b}, and a rival {d}.",
                **self.names | {"a": a, "b": b, "c": c, "d": d},
            )
        elif blanks := self.likelier(WINS):
            words = _(
                "The totals decide here: you win the match {a} after {better}, "
                "and {b} after {worse}.",
                **blanks,
            )
        else:
            return None
        return Reason(words, theme=theme)


def first_two(*reasons: Reason | None) -> list[Reason]:
    return [reason for reason in reasons if reason][:2]
