"""A Wizard bot: it bids its strong cards, then plays high until the bid is made."""


class TenLines:
    def choose(self, view):
        facts = view.to_dict()
        power = {"Z": 40, "N": 0, facts["trump"]: 14}
        worth = {card: power.get(card[0], 0) + int(card[1:] or 0) for card in view.hand}
        if facts["phase"] == "play":
            hungry = facts["tricks"][view.seat] < facts["bids"][view.seat]
            return (max if hungry else min)(view.legal, key=worth.get)
        bid = f"bid:{sum(worth[card] > 18 or worth[card] == 13 for card in view.hand)}"
        return bid if bid in view.legal else view.legal[0]
