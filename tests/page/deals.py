"""Short rules, and what a test may want of a Mau-Mau hand."""

SHORT = {
    "mau-mau": {"hand_size": 2, "move_limit": 15},
    "wizard": {"rounds": [1, 2]},
    "janosch": {"call_limit": 50, "max_rounds": 2},
    "knife-fight": {"suits": 1, "bleed_divisor": 1},
}


def plain_cards(view):
    """Those that fit, ask nothing more, and pass the turn on."""
    return [card for card in view["hand"] if card in view["legal"] and card[0] not in "78J"]


def misfits(view):
    return [card for card in view["hand"] if not any(card in move for move in view["legal"])]


def wishing_cards(view):
    return [card for card in view["hand"] if sum(card in move for move in view["legal"]) > 1]
