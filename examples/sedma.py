"""A new game with hidden hands: kibitz play sedma --mod examples/sedma.py"""

from kibitz.mods import CardGame, Option

RANKS = ["7", "8", "9", "10", "J", "Q", "K", "A"]
HAND_SIZE = 4


def rank(card: str) -> str:
    return card[:-1]


def worth(cards: list[str]) -> int:
    return 10 * sum(rank(card) in ("10", "A") for card in cards)


class Sedma(CardGame):
    """Take tricks with aces and tens in them. Sevens beat everything.

    Everybody holds four cards. The leader plays any card, and so do the others in turn: suits do
    not count. The trick belongs to whoever last played a seven or the rank that was led.

    When all have played, the leader may go on with such a card, and all play again. Or the leader
    stops. Then the trick's owner takes it, all fill up their hands, and the owner leads.

    Each ace and each ten is worth 10 points, and so is the last trick. The most points win.
    """

    name = "sedma"
    title = "Sedma"
    seats = range(2, 5)
    pack = [each + suit for each in RANKS for suit in "CSHD"]
    piles = {"Trick": 16, "Last trick": 16, "Taken": 0}
    moves = ["stop"]
    options = [Option("rounds", 1, "How many rounds a match has.", range(1, 11))]

    def set_up(self) -> None:
        self.extras["points"] = [0] * self.players
        self._open_trick(self.round % self.players)

    def moves_of(self, seat: int) -> list[str]:
        hand = self.cards_of(seat)
        if self._lap_is_over(seat):
            # Even a leader who cannot go on must say so, or the turn would betray the hand.
            return [card for card in hand if self._takes(card)] + ["stop"]
        return hand

    def make_move(self, seat: int, move: str) -> None:
        if move == "stop":
            self._close_trick()
            return
        self.lay(seat, move, "Trick")
        if self._takes(move):
            self.extras["owner"] = seat
        self.turn = seat + 1
        if not self.cards_of(self.turn):
            self._close_trick()

    def rule_of_thumb(self, seat: int, moves: list[str]) -> str:
        trick = self.pile("Trick")
        if not trick:
            ranks = [rank(card) for card in moves]
            return max(moves, key=lambda card: (rank(card) != "7", ranks.count(rank(card))))
        takers = [move for move in moves if move != "stop" and self._takes(move)]
        if takers and self.extras["owner"] != seat:
            cheapest = min(takers, key=lambda card: rank(card) == "7")
            if worth(trick) or rank(cheapest) != "7":
                return cheapest
        if "stop" in moves:
            return "stop"
        return min(moves, key=lambda card: (rank(card) == "7", worth([card])))

    def prompt(self, seat: int) -> str:
        if self._lap_is_over(seat):
            return "Go on with a seven or the rank that you led, or stop."
        return "Play any card."

    def counters(self, seat: int | None) -> dict[str, object]:
        return {} if seat is None else {"Taken": self.extras["points"][seat]}

    def _takes(self, card: str) -> bool:
        return rank(card) in ("7", rank(self.pile("Trick")[0]))

    def _lap_is_over(self, seat: int) -> bool:
        return seat == self.extras["leader"] and bool(self.pile("Trick"))

    def _open_trick(self, leader: int) -> None:
        self.extras["leader"] = self.extras["owner"] = self.turn = leader
        # All draw alike, so with three players two cards stay in the stock.
        each = min(HAND_SIZE - len(self.cards_of(leader)), self.stock_size // self.players)
        for step in range(self.players):
            self.draw((leader + step) % self.players, each)

    def _close_trick(self) -> None:
        owner, points = self.extras["owner"], self.extras["points"]
        points[owner] += worth(self.pile("Trick"))
        self.say("{name} takes the trick.", owner)
        self.sweep("Last trick", "Taken")
        self.sweep("Trick", "Last trick")
        self._open_trick(owner)
        if not self.cards_of(owner):
            points[owner] += 10
            self.end_round(points, last=self.round + 1 == self.rules["rounds"])
