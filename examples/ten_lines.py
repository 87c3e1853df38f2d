"""A Wizard bot: it bids its strong cards, then plays high until the bid is made."""


class TenLines:
    def choose(self, view):
        facts = view.to_dict()
        power = {"Z": 40, facts["trump"]: 14} | {str(number): number for number in range(14)}
        worth = {m: power.get(m[0], 0) + power.get(m[1:], 0) for m in [*view.hand, *view.legal]}
        if facts["phase"] == "play":
            hungry = facts["tricks"][view.seat] < facts["bids"][view.seat]
            return (max if hungry else min)(view.legal, key=worth.get)
        bid = f"bid:{sum(worth[card] > 18 or worth[card] == 13 for card in view.hand)}"
        return bid if bid in view.legal else view.legal[0]
