"""A Janosch position from real cards. The mover is player 1."""

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Name, _
from kibitz.core.cards import numbers_of
from kibitz.core.position_entry import PositionEntry
from kibitz.core.position_form import Form
from kibitz.core.view import View
from kibitz.games.janosch.bots.inference import MOST_LAPS
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.pack import pack_of

NOBODY = "none"


class JanoschEntry(PositionEntry):
    def ask(self, form: Form) -> None:
        self.pack = pack = self.whole_pack()
        moves = {"discard": _("What to discard, or whether to call"), "take": _("What to pick up")}
        move = self.ask_move(form, moves, {"laid": "take", "hand": "discard"})
        if not move:
            return
        most, takes, rivals = self.rules["hand_size"], move == "take", range(1, self.players)
        help = _("Without the cards that you have just discarded.") if takes else None
        self.hand = form.cards(
            "hand", _("Your hand"), pack, range(not takes, most + 1 - takes), help
        )
        self.laid = []
        if takes:
            self.laid = form.cards("laid", _("Just discarded"), pack, range(1, most + 1))
        count = range(1, most + 1 + self.rules["slap_down"])
        self.offer = form.cards("offer", _("Previous discard"), pack, count)
        self.sizes = form.numbers(
            "others",
            _("How many cards the others hold"),
            self.everybody()[1:],
            range(1, most + 1),
            _("Player 2 is next after you, in the direction of play."),
        )
        self.caller = NOBODY
        if self.rules["final_turns"]:
            nobody = {NOBODY: _("nobody")}
            seats = {str(seat + 1): Name(seat) for seat in rivals}
            self.caller = form.choice("caller", _("Who called?"), nobody | seats, default=NOBODY)
        label, span = _("Your turns so far in this round"), range(100)
        self.laps = sum(form.numbers("turns", label, [_("You")], span, default=0))
        if "turns" not in form.given:
            self.assumed.append(_("This is taken to be your first turn of the round."))
        help = _("Cards taken from the discards, and still held.")
        self.shown: list[list[str]] = [[]]
        for seat in rivals:
            label = _("Known cards: {name}", name=Name(seat))
            self.shown.append(
                form.cards(f"holds{seat + 1}", label, pack, range(most + 1), help, True)
            )
        help = _("Earlier discards that you remember, in any order.")
        self.gone = form.cards("gone", _("Cards gone"), pack, range(pack.total() + 1), help, True)
        self.scores = self.ask_scores(form, 0, range(self.rules["score_limit"]))

    def situation(self, view: View) -> tuple[object, ...]:
        facts = facts_of(view)
        return bool(facts["laid"]), *sorted(card[:-1] for card in facts["offer"])

    def view(self) -> View:
        players, most = self.players, self.rules["hand_size"]
        if len(self.hand) + len(self.laid) > most:
            reason = _("With your discard you would have held more than {most} cards.", most=most)
            raise KibitzError(reason)
        caller = None if self.caller == NOBODY else int(self.caller) - 1
        facts = {
            "shown": self.shown,
            "offer": self.discard(self.offer),
            "laid": self.laid and self.discard(self.laid),
            "buried": self.gone,
            "caller": caller,
            # More would tell the coach nothing, and might end the round.
            "turns": min(self.laps, MOST_LAPS) * players,
            "starter": 0,
            "out_after": [0] * players,
        }
        state = self.restored(facts, 0, self.scores)
        self.put(state, 0, self.hand)
        hidden = {}
        for seat, size in enumerate(self.sizes, 1):
            self.put(state, seat, self.shown[seat])
            hidden[seat] = size - len(self.shown[seat])
            if hidden[seat] < 0:
                raise KibitzError(_("{name} holds fewer cards than you name.", name=Name(seat)))
        self.fill(state, self.pack, hidden, players)
        if self.pack.total() == sum(hidden.values()):
            raise KibitzError(_("No card is left for the stock, so it has been reshuffled."))
        if caller is not None:
            self.check_call(caller, hidden[caller])
        log = self.briefed(state)
        if self.laps and caller != players - 1:
            log.tell({"type": "discarded", "seat": players - 1, "cards": facts["offer"]})
        self.assumed.append(_("Cards that you did not name may be in any hand, or in the stock."))
        return self.seen_by(0, state, log)

    def discard(self, cards: list[str]) -> list[str]:
        """As the engine spells it."""
        move = self.game.read_move(" ".join(cards))
        if move is not None:
            return self.game.moves[move].split()
        if pack_of(self.rules).discards_of(numbers_of(cards)):
            reason = _("Name the run {cards} in its order, from the lowest.", cards=Joined(cards))
        else:
            reason = _("{cards} is neither a set nor a run.", cards=Joined(cards))
        raise KibitzError(reason)

    def check_call(self, caller: int, hidden: int) -> None:
        points_in = pack_of(self.rules).points_in
        lowest = sorted(points_in([card]) for card in self.pack.elements())[:hidden]
        if points_in(self.shown[caller]) + sum(lowest) > self.rules["call_limit"]:
            reason = _(
                "{name} cannot have called: that hand counts more than {limit}.",
                name=Name(caller),
                limit=self.rules["call_limit"],
            )
            raise KibitzError(reason)
