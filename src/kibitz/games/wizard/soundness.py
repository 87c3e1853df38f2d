"""What holds in every view of Wizard, beyond its types, and the engine relies on."""

from kibitz.core.state import Rules
from kibitz.games.wizard.facts import ViewData
from kibitz.games.wizard.notation import card_of


def soundness(rules: Rules, facts: ViewData) -> dict[str, bool]:
    players, size, phase = rules["players"], facts["hand_size"], facts["phase"]
    seats, have_bid, tricks = range(players), facts["have_bid"], facts["tricks"]
    order = [seat for seat, _card in facts["played"] + facts["trick"]]
    in_turn = [(order[at - at % players] + at) % players for at in range(len(order))]
    bids = {seat: bid for seat, bid in enumerate(facts["bids"]) if bid is not None}
    cards = [card_of(card) for _seat, card in facts["played"]]
    # A position that was entered by hand may lack the cards of its first tricks.
    listed = facts["hand_sizes"][0] + order.count(0)
    unlisted = size - listed
    is_played_out = len(order) == listed * players and phase != "rebid"
    missing = unlisted + len(order) // players - sum(tricks)
    may_be_bombed = unlisted > 0 and "bomb" in rules["special_cards"] and "BO" not in cards
    return {
        "leader": facts["leader"] == facts["round"] % players,
        "phase": len(have_bid) == players
        if phase not in ("trump", "bid")
        else not (order or unlisted),
        "have_bid": {*have_bid} <= {*seats} and not (phase == "trump" and have_bid),
        "bids": len(facts["bids"]) == players
        and all(seat in have_bid and 0 <= bid <= size for seat, bid in bids.items()),
        "played": order == in_turn and facts["over"] == is_played_out,
        "hand_sizes": unlisted >= 0
        and facts["hand_sizes"] == [listed - order.count(seat) for seat in seats],
        "tricks": len(tricks) == players
        and min(tricks) >= 0
        and missing in ("BO" in cards, "BO" in cards or may_be_bombed),
        "to_move": facts["over"] or _are_to_move(rules, facts),
    } | _special_cards(rules, facts, cards, listed)


def _special_cards(
    rules: Rules, facts: ViewData, played: list[str], tricks: int
) -> dict[str, bool]:
    players, phase, passed = rules["players"], facts["phase"], facts.get("passed")
    just_taken = [] if facts["trick"] else played[-players:]
    have_passed, werewolf = facts.get("have_passed", []), facts.get("werewolf")
    # There is no passing after the last trick.
    juggled = "JU" in played[: (tricks - 1) * players]
    if phase == "pass":
        has_chosen = facts["seat"] in have_passed
        passing = juggled and "JU" in just_taken and (passed in facts["hand"]) == has_chosen
    else:
        passing = have_passed == list(range(players)) * juggled
    return {
        "turned_up": bool(facts["turned_up"] or phase != "trump" or not rules["special_cards"]),
        "trick": phase != "rebid" or ("CL" in just_taken and "BO" not in just_taken),
        "have_passed": passing and {*have_passed} <= {*range(players)},
        "passed": passed is None or facts["seat"] in have_passed,
        "werewolf": werewolf is None
        or (werewolf in range(players) and (phase == "trump") != (facts["turned_up"] == "WE")),
    }


def _are_to_move(rules: Rules, facts: ViewData) -> bool:
    players, movers, have_bid = rules["players"], facts["to_move"], facts["have_bid"]
    if facts["phase"] == "trump":
        werewolf = facts.get("werewolf")
        return movers == [facts["dealer"] if werewolf is None else werewolf]
    if facts["phase"] == "pass":
        return movers == [seat for seat in range(players) if seat not in facts["have_passed"]]
    if facts["phase"] != "bid":
        trick = facts["trick"]
        return len(movers) == 1 and (not trick or movers[0] == (trick[-1][0] + 1) % players)
    in_order = [(facts["leader"] + step) % players for step in range(players)]
    waiting = [seat for seat in in_order if seat not in have_bid]
    if rules["bidding"] == "open":
        return waiting == in_order[len(have_bid) :] and movers == waiting[:1]
    return movers == sorted(waiting)
