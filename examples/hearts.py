"""A new game with cards passed face down: kibitz play hearts --mod examples/hearts.py"""

from kibitz.mods import CardGame, Option

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = {suit: [rank + suit for rank in RANKS] for suit in "CDSH"}
PACK = [card for cards in SUITS.values() for card in cards]
HEIGHT = {card: RANKS.index(card[:-1]) for card in PACK}
POINTS = {card: 13 if card == "QS" else int(card[-1] == "H") for card in PACK}
PASSES = [(1, "to the left"), (3, "to the right"), (2, "across"), (0, "")]
ALL_POINTS = 26


def of_suit(cards: list[str], suit: str) -> list[str]:
    return [card for card in cards if card[-1] == suit]


def winning(trick: list[str]) -> str:
    return max(of_suit(trick, trick[0][-1]), key=HEIGHT.get)


class Hearts(CardGame):
    """Avoid the hearts and the queen of spades, or take them all.

    Everybody gets 13 cards and passes three of them face down: to the left, in the next round to
    the right, then across, and in the fourth round not at all.

    The two of clubs leads. Follow suit if you can. The highest card of the suit that was led takes
    the trick and leads next. Unless you hold nothing else, you may not play points in the first
    trick, nor lead a heart before one has been played.

    Each heart costs 1 point, and the queen of spades 13. Whoever takes all 26 shoots the moon: the
    others get them instead. When somebody reaches 100 points, the fewest win.
    """

    name = "hearts"
    title = "Hearts"
    seats = range(4, 5)
    pack = PACK
    piles = {"Trick": 4, "Last trick": 4, "Taken": 0}
    lowest_wins = True
    options = [Option("limit", 100, "The score that ends the match.", range(1, 201))]

    def set_up(self) -> None:
        step = PASSES[self.round % 4][0]
        self.extras.update(passing=step > 0, broken=False, points=[0] * 4)
        for seat in range(4):
            self.draw(seat, 13)
            self.secrets[seat].clear()
        if step:
            self.at_once(range(4), count=3)
        else:
            self._lead_two_of_clubs()

    def moves_of(self, seat: int) -> list[str]:
        hand, trick = self.cards_of(seat), self.pile("Trick")
        if self.extras["passing"]:
            chosen = self.chosen(seat)
            return [card for card in hand if card not in chosen]
        return self._wanted(hand, trick) or self._allowed(hand, trick) or hand

    def make_moves(self, moves: dict[int, list[str]]) -> None:
        self.pass_cards(
            (seat, card, self._receiver(seat)) for seat, cards in moves.items() for card in cards
        )
        for seat, cards in moves.items():
            self.secrets[seat]["Passed"] = cards
        self.extras["passing"] = False
        self._lead_two_of_clubs()

    def make_move(self, seat: int, move: str) -> None:
        trick = self.pile("Trick")
        if trick and move[-1] != trick[0][-1]:
            self.lacks(seat, SUITS[trick[0][-1]])
        if not self._wanted([move], trick) and not self._allowed([move], trick):
            self.lacks(seat, self._allowed(PACK, trick))
        self.lay(seat, move, "Trick")
        self.turn = seat + 1
        if move[-1] == "H" and not self.extras["broken"]:
            self.extras["broken"] = True
            self.say("Hearts are broken.")
        if len(trick) == 3:
            self._close_trick([*trick, move], leader=self.turn)

    def guess_secrets(self, seat: int, random) -> dict[str, list[str]]:
        receiver = self._receiver(seat)
        if self.extras["passing"] or receiver == seat:
            return {}
        played = self.pile("Trick") + self.pile("Last trick") + self.pile("Taken")
        return {"Passed": random.sample(self.cards_of(receiver) + played, 3)}

    def prompt(self, seat: int) -> str:
        if self.extras["passing"]:
            number, where = len(self.chosen(seat)) + 1, PASSES[self.round % 4][1]
            return f"Pass three cards {where}: choose card {number}."
        return "Follow suit if you can." if self.pile("Trick") else "Lead a card."

    def counters(self, seat: int | None) -> dict[str, object]:
        return {} if seat is None else {"Taken": self.extras["points"][seat]}

    def rule_of_thumb(self, seat: int, moves: list[str]) -> str:
        """Shed danger, duck where it can, and drive out the queen. It never tries for the moon."""
        hand, trick = self.cards_of(seat), self.pile("Trick")
        if self.extras["passing"]:
            return max(moves, key=lambda card: self._danger(card, moves, queen_is_out=True))
        gone = {*hand, *trick, *self.pile("Last trick"), *self.pile("Taken")}
        if not trick:
            return min(moves, key=lambda card: self._risk_of_leading(card, hand, gone))
        if moves[0][-1] != trick[0][-1]:
            return max(moves, key=lambda card: self._danger(card, hand, "QS" not in gone))
        under = [card for card in moves if HEIGHT[card] < HEIGHT[winning(trick)]]
        over = [card for card in moves if card != "QS"] or moves
        if "QS" in under:
            return "QS"
        is_last = len(trick) == 3
        if len(hand) == 13 or (is_last and not any(POINTS[card] for card in trick + over[-1:])):
            return over[-1]  # The trick is free, so a high card can go.
        if under:
            return under[-1]
        return over[-1] if is_last else over[0]

    def _danger(self, card: str, hand: list[str], queen_is_out: bool) -> float:
        if card == "QS" or (card in ("KS", "AS") and queen_is_out):
            return 100 + POINTS[card]
        if card[-1] == "S" and (queen_is_out or "QS" in hand):
            return HEIGHT[card] - 20  # Low spades guard against the queen.
        return HEIGHT[card] + 2 * POINTS[card] - len(of_suit(hand, card[-1]))

    def _risk_of_leading(self, card: str, hand: list[str], gone: set[str]) -> float:
        out = [other for other in SUITS[card[-1]] if other not in gone]
        lower = sum(HEIGHT[other] < HEIGHT[card] for other in out)
        risk = lower / len(out) if out else 2
        if card == "QS" or (card in ("KS", "AS") and "QS" in out):
            return risk + 3 * bool(lower or not out)
        if card[-1] == "S":
            risk += 0.5 * ("QS" in hand) - 0.5 * ("QS" in out)
        return risk + 0.02 * len(of_suit(hand, card[-1]))

    def _wanted(self, cards: list[str], trick: list[str]) -> list[str]:
        return of_suit(cards, trick[0][-1]) if trick else []

    def _allowed(self, cards: list[str], trick: list[str]) -> list[str]:
        """For a seat that need not follow suit."""
        if not self.pile("Last trick"):
            return [card for card in cards if not POINTS[card]]
        if not trick and not self.extras["broken"]:
            return [card for card in cards if card[-1] != "H"]
        return cards

    def _receiver(self, seat: int) -> int:
        return (seat + PASSES[self.round % 4][0]) % 4

    def _lead_two_of_clubs(self) -> None:
        # It is laid at once. A turn with only this move would betray a card that is still hidden.
        self.make_move(next(seat for seat in range(4) if "2C" in self.cards_of(seat)), "2C")

    def _close_trick(self, trick: list[str], leader: int) -> None:
        self.turn = leader + trick.index(winning(trick))
        points = self.extras["points"]
        points[self.turn] += sum(POINTS[card] for card in trick)
        self.say("{name} takes the trick.", self.turn)
        self.sweep("Last trick", "Taken")
        self.sweep("Trick", "Last trick")
        if self.cards_of(self.turn):
            return
        if ALL_POINTS in points:
            self.say("{name} shoots the moon.", points.index(ALL_POINTS))
            points = [ALL_POINTS - taken for taken in points]
        highest = max(self.score_of(seat) + points[seat] for seat in range(4))
        self.end_round(points, last=highest >= self.rules["limit"])
