"""What holds in every view of Wizard, beyond its types, and the engine relies on."""

from kibitz.core.state import Rules
from kibitz.games.wizard.facts import ViewData


def soundness(rules: Rules, facts: ViewData) -> dict[str, bool]:
    players, size, phase = rules["players"], facts["hand_size"], facts["phase"]
    seats, have_bid, tricks = range(players), facts["have_bid"], facts["tricks"]
    order = [seat for seat, _card in facts["played"] + facts["trick"]]
    in_turn = [(order[at - at % players] + at) % players for at in range(len(order))]
    bids = {seat: bid for seat, bid in enumerate(facts["bids"]) if bid is not None}
    return {
        "leader": facts["leader"] == facts["round"] % players,
        "phase": len(have_bid) == players if phase == "play" else not order,
        "have_bid": {*have_bid} <= {*seats} and not (phase == "trump" and have_bid),
        "bids": len(facts["bids"]) == players
        and all(seat in have_bid and 0 <= bid <= size for seat, bid in bids.items()),
        "played": order == in_turn and facts["over"] == (len(order) == size * players),
        "hand_sizes": facts["hand_sizes"] == [size - order.count(seat) for seat in seats],
        "tricks": len(tricks) == players
        and min(tricks) >= 0
        and sum(tricks) == len(order) // players,
        "to_move": facts["over"] or _are_to_move(rules, facts),
    }


def _are_to_move(rules: Rules, facts: ViewData) -> bool:
    players, movers, have_bid = rules["players"], facts["to_move"], facts["have_bid"]
    if facts["phase"] == "trump":
        return movers == [facts["dealer"]]
    if facts["phase"] == "play":
        trick = facts["trick"]
        return len(movers) == 1 and (not trick or movers[0] == (trick[-1][0] + 1) % players)
    in_order = [(facts["leader"] + step) % players for step in range(players)]
    waiting = [seat for seat in in_order if seat not in have_bid]
    if rules["bidding"] == "open":
        return waiting == in_order[len(have_bid) :] and movers == waiting[:1]
    return movers == sorted(waiting)
