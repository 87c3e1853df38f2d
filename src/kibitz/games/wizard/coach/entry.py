"""A Wizard position from real cards. The players are numbered in the order of bidding."""

from kibitz.base.errors import KibitzError
from kibitz.base.text import Name, Text, _, _c, _n
from kibitz.core.position_entry import PositionEntry
from kibitz.core.position_form import Form
from kibitz.core.view import View
from kibitz.games.wizard.coach.entered_tricks import Play, check_colours, seated, voids_after
from kibitz.games.wizard.facts import facts_of
from kibitz.games.wizard.notation import (
    COLOURS,
    DECLARED_CARDS,
    MOST_TRICKS,
    NUMBER_OF,
    card_of,
    colour_letter,
)
from kibitz.games.wizard.rules import WizardState
from kibitz.games.wizard.words.special_cards import WITHOUT_TRUMP
from kibitz.games.wizard.words.texts import COLOUR_NAMES

PHASES = {"blind": "bid", "card": "play"}
"""Those that are not called as their moves are."""
NO_TRUMP = "none"
SCORES = range(-9990, 10_000)


class WizardEntry(PositionEntry):
    own: int
    """The mover's place in the bidding, from 0. Answers for each player go by that order."""
    trick: list[str]
    played: list[str]
    gone: list[str]

    def ask(self, form: Form) -> None:
        self.pack = pack = self.whole_pack()
        self.largest = largest = max(self.rules["rounds"])
        implied = {"tricks": "card", "trick": "card", "others": "blind", "hand": "bid"}
        self.move = move = self.ask_move(form, self.moves(), implied)
        if not move:
            return
        self.in_play = move in ("card", "pass", "rebid")
        self.hand, self.others = [], []
        if move == "blind":
            count, help = range(self.players - 1, self.players), _("In the order of bidding.")
            self.others = form.cards("others", _("The others' cards"), pack, count, help)
        else:
            count = range(move != "rebid", largest + 1)
            self.hand = form.cards("hand", _("Your hand"), pack, count)
        self.ask_seat_and_trump(form)
        self.tricks, self.trick, self.played, self.gone = [0] * self.players, [], [], []
        if self.in_play:
            self.ask_play(form)
        else:
            earlier = self.own if self.rules["bidding"] == "open" and move != "trump" else 0
            self.ask_bids(form, range(earlier), 1 if self.others else len(self.hand) or largest)
        if move != "trump":
            self.turned_up = form.card("turned_up", _("Turned up"), pack, optional=True)
        self.scores = self.ask_scores(form, self.own, SCORES)
        self.bombed = "BO" in self.played + self.gone
        self.finished = sum(self.tricks) + self.bombed
        self.size = (1 if self.others else len(self.hand)) + self.finished
        rounds = [str(at) for at, size in enumerate(self.rules["rounds"], 1) if size == self.size]
        self.round = "".join(rounds[:1])
        if len(rounds) > 1:
            self.round = form.choice("round", _("Round"), {n: n for n in rounds}, default=rounds[0])
        self.knows_round = len(rounds) == 1 or "round" in form.given
        if len(rounds) > 1 and not self.knows_round:
            self.assumed.append(_("This is taken to be round {round}.", round=self.round))

    def situation(self, view: View) -> tuple[object, ...]:
        facts = facts_of(view)
        earlier = len(facts["have_bid"]) if self.rules["bidding"] == "open" else 0
        return facts["phase"], earlier, len(facts["trick"])

    def moves(self) -> dict[str, Text]:
        moves = {"bid": _("My bid"), "card": _("Which card to play"), "trump": _("Trump")}
        if self.rules["blind_one_card"] and 1 in self.rules["rounds"]:
            moves["blind"] = _("My blind bid")
        if "JU" in self.pack:
            moves["pass"] = _("Which card to pass")
        if "CL" in self.pack:
            moves["rebid"] = _("My bid after the cloud")
        return moves

    def ask_seat_and_trump(self, form: Form) -> None:
        self.trump, self.turned_up = NO_TRUMP, "Z"
        if self.move != "trump":
            colours = {**COLOUR_NAMES, NO_TRUMP: _c("trump", "none")}
            like = {colour: f"{colour}1" for colour in COLOURS}
            self.trump = form.choice("trump", _("Trump"), colours, like=like)
        elif self.rules["special_cards"]:
            self.turned_up = form.card("turned_up", _("Turned up"), self.pack)
        else:
            self.pack["Z"] -= 1
        places = {str(place): place for place in range(1, self.players + 1)}
        dealer = "1" if self.rules["dealer_leads"] else str(self.players)
        usual = dealer if self.move == "trump" and "WE" not in self.hand else None
        help = _("Player 1 bids first, and leads the first trick.")
        self.own = (
            int(form.choice("seat", _("Your place in the bidding"), places, help, usual) or 1) - 1
        )

    def ask_bids(self, form: Form, bidders: range, most: int) -> None:
        labels = [self.everybody(self.own)[bidder] for bidder in bidders]
        bids = form.numbers("bids", _("Bids"), labels, range(most + 1)) if labels else []
        self.bids = dict(zip(bidders, bids, strict=False))

    def ask_play(self, form: Form) -> None:
        players, pack, own = self.players, self.pack, self.own
        secret = self.rules["bidding"] == "secret"
        self.ask_bids(form, range(own, own + 1) if secret else range(players), self.largest)
        everybody, span = self.everybody(own), range(self.largest + 1)
        self.tricks = form.numbers("tricks", _("Tricks so far"), everybody, span)
        declared = [card for card in DECLARED_CARDS if card_of(card) in pack]
        ways = [card for card in pack if card not in ("SH", "JU", "CL", "WE")] + declared
        self.winner = own
        if self.move == "card":
            help = _("In the order of play. None if you lead.")
            self.trick = form.cards(
                "trick", _("This trick"), pack, range(players), help, offered=ways
            )
            self.winner = (own - len(self.trick)) % players
        elif self.move == "pass":
            names = {str(place): name for place, name in enumerate(everybody, 1)}
            self.winner = int(form.choice("leader", _("Who leads next?"), names) or 1) - 1
        optional = self.move == "card"
        count = range(0 if optional else players, MOST_TRICKS * players)
        help = _("Whole tricks in the order of play, up to the last one that was taken.")
        self.played = form.cards("played", _("Last tricks"), pack, count, help, optional, ways)
        help = _("Other cards that you remember from this round's tricks, in any order.")
        plain = [card for card in pack if card != "WE"]
        self.gone = form.cards(
            "gone", _("Cards gone"), pack, range(pack.total() + 1), help, True, plain
        )

    def view(self) -> View:
        self.check_round()
        self.check_trump()
        players, finished = self.players, int(self.round) - 1
        self.first_seat = first = finished % players
        own = (first + self.own) % players
        played, trick = self.plays(own)
        # From here on lists go by the view's seats.
        places = [(seat - first) % players for seat in range(players)]
        scores = [self.scores[place] for place in places]
        facts = {
            "seat": own,
            "round": finished,
            "phase": PHASES.get(self.move, self.move),
            "leader": first,
            "turned_up": self.turned_up or None,
            "trump": None if self.trump == NO_TRUMP else self.trump,
            "have_bid": [s for s in range(players) if self.in_play or places[s] in self.bids],
            "bids": [self.bids.get(place) for place in places],
            "tricks": [self.tricks[place] for place in places],
            "played": played,
            "trick": trick,
            "werewolf": own if "WE" in self.hand else None,
        }
        # The juggler's passing undoes what earlier tricks showed of the colours.
        cards = [card_of(card) for _seat, card in played]
        since = (cards.index("JU") // players + 1) * players if "JU" in cards else 0
        if self.move == "pass" or (not self.hand and since == len(cards)):
            since = 0
        elif since:
            check_colours(self.game, played[:since], first)
            facts["have_passed"] = list(range(players))
        held = [(own, card) for card in self.hand]
        check_colours(self.game, played[since:] + trick, first, held)
        facts["voids"] = voids_after(self.game, played[since:] + trick)
        state = self.restored(facts, own, scores, finished)
        assert isinstance(state, WizardState)
        self.check_bids(state, own)
        if self.move == "pass" or (
            not self.in_play and self.move != "trump" and not state.open_bids
        ):
            state.movers = state.everyone
        self.deal(state, own, [seat for seat, _card in trick])
        log = self.briefed(state)
        # All leave before any returns, or a second wizard would be taken for the first.
        for clue in (log.left, log.entered):
            for card in self.gone:
                clue(players, NUMBER_OF[card])
        # A view counts its rounds by the sheet.
        blank = dict.fromkeys(("bids", "tricks", "points"), [0] * players)
        log.sheet = [{**blank, "scores": scores}] * finished
        return self.seen_by(own, state, log)

    def check_round(self) -> None:
        if not self.round:
            reason = _n(
                "Your hand and the tricks so far make a round of {n} card. These rules have none.",
                "Your hand and the tricks so far make a round of {n} cards. These rules have none.",
                self.size,
            )
            raise KibitzError(reason)
        if self.size == 1 and self.rules["blind_one_card"] and self.move != "blind":
            raise KibitzError(_("A round of one card is blind: enter it as a blind bid."))
        if "WE" in self.hand + self.others and self.move != "trump":
            raise KibitzError(_("Whoever holds the werewolf swaps it first, and names the trump."))

    def check_trump(self) -> None:
        card = self.turned_up
        if self.pack["Z"] < 0:
            raise KibitzError(_("{card} is named more often than the pack has it.", card="Z"))
        if self.size * self.players == self.whole_pack().total():
            if card or self.trump != NO_TRUMP:
                raise KibitzError(_("No card is left to turn up: there is no trump."))
        elif card and card != "WE" and self.move != "trump":
            settled = NO_TRUMP if card in ("N", *WITHOUT_TRUMP) else colour_letter(card)
            if self.trump != settled and (settled or self.trump == NO_TRUMP):
                raise KibitzError(_("With {card} turned up, the trump is another.", card=card))

    def plays(self, own: int) -> tuple[list[Play], list[Play]]:
        """The known cards of finished tricks and those of the open one, each with its seat."""
        if not self.in_play:
            return [], []
        players, first = self.players, self.first_seat
        known, odd = divmod(len(self.played), players)
        unknown = self.finished - known
        if odd:
            raise KibitzError(_("The last tricks must be whole, with {n} cards each.", n=players))
        if unknown * players < len(self.gone):
            raise KibitzError(_("More cards are named as played than the tricks so far hold."))
        winner = (first + self.winner) % players
        trump = None if self.trump == NO_TRUMP else self.trump
        played, takers = seated(self.game, self.played, trump, winner)
        opener = played[0][0] if played else winner
        if not unknown and opener != first:
            reason = _(
                "By these cards {name} led the first trick, but player 1 does.",
                name=Name((opener - first) % players),
            )
            raise KibitzError(reason)
        if unknown and "BO" not in self.gone:
            takers.append(opener)
        for place, tricks in enumerate(self.tricks):
            if tricks < takers.count((first + place) % players):
                reason = _(
                    "Whoever takes a trick leads the next, so {name} must have more tricks.",
                    name=Name(place),
                )
                raise KibitzError(reason)
        last = [card_of(card) for card in self.played[-players:]]
        if self.move == "pass" and "JU" not in last:
            raise KibitzError(_("Cards are passed only after a trick with the juggler."))
        if self.move == "rebid" and ("CL" not in last or "BO" in last):
            raise KibitzError(_("A bid changes only after a trick with the cloud and no bomb."))
        if unknown * players > len(self.gone):
            self.assumed.append(
                _("The coach still reckons with played cards that you do not name.")
            )
        return played, [((winner + at) % players, card) for at, card in enumerate(self.trick)]

    def check_bids(self, state: WizardState, own: int) -> None:
        if any(bid > self.size for bid in self.bids.values()):
            raise KibitzError(_("In this round nobody can bid more than {size}.", size=self.size))
        if self.move == "trump" and state.trump_namer() != own:
            raise KibitzError(_("It is not you who names the trump here."))
        clouded = self.finished and "cloud" in self.rules["special_cards"]
        last = state.last_bidder()
        if (
            len(self.bids) == self.players
            and not clouded
            and state.barred_bid(last) == state.bids[last]
        ):
            reason = _("Under these rules the bids may not add up to {size}.", size=self.size)
            raise KibitzError(reason)

    def deal(self, state: WizardState, own: int, have_played: list[int]) -> None:
        players = self.players
        sizes = {s: self.size - self.finished - (s in have_played) for s in range(players)}
        rivals = [s % players for s in range(self.first_seat, self.first_seat + players)]
        rivals.remove(own)
        seen = {seat: [card] for seat, card in zip(rivals, self.others, strict=False)}
        for seat, cards in (seen or {own: self.hand}).items():
            self.put(state, seat, cards)
            del sizes[seat]
        # An unseen werewolf is in no hand, or it would have been shown.
        self.put(state, players, self.gone + ["WE"] * self.pack.pop("WE", 0))
        self.fill(state, self.pack, sizes, players)
