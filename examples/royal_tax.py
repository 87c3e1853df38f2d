"""A Mau-Mau house rule, and a preset for it: kibitz play royal-tax --mod examples/royal_tax.py"""

from kibitz.mods import MauMau, Option, Preset


class RoyalTax(MauMau):
    """Mau-Mau in which a king taxes everybody else.

    Whoever plays a king makes all the others draw. Nobody may go out with a king.
    """

    name = "royal-tax"
    title = "Royal Tax"
    options = [Option("tax", 1, "How many cards a king makes each rival draw.", range(1, 4))]

    def card_played(self, seat: int, card: str) -> None:
        if card.startswith("K"):
            self.say("{name} collects the tax.", seat)
            for rival in self.rivals_of(seat):
                self.force_draw(rival, self.rules["tax"])

    def forbids(self, seat: int, move: str) -> str | None:
        if move.startswith("K") and len(self.cards_of(seat)) == 1:
            return "Nobody may go out with a king."
        return None


class Tyrant(Preset):
    game = "royal-tax"
    name = "tyrant"
    title = "Tyrant"
    rules = {"preset": "czech", "tax": 3}
