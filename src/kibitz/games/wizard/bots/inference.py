"""What the rivals' bids suggest about their hands and their skill."""

import math

from kibitz.core.view import View
from kibitz.games.wizard.facts import facts_of
from kibitz.games.wizard.notation import CARDS, colour_letter

FAITH_IN_BIDS = 6.0
WEAK_SHARE = 0.62
"""Of its bids a network makes about 71%. Rivals who make less than this are played by `smart`."""
ROUNDS_TO_JUDGE_BY = 4


def rival_model(view: View) -> str | None:
    sheet, rivals = facts_of(view)["sheet"], set(range(view.game.players)) - {view.seat}
    made = [line["bids"][seat] == line["tricks"][seat] for line in sheet for seat in rivals]
    if len(sheet) < ROUNDS_TO_JUDGE_BY:
        return None
    return "smart" if sum(made) < WEAK_SHARE * len(made) else None


def odds(view: View) -> dict[int, list[float]]:
    """Whoever needs many tricks holds high cards."""
    facts, found = facts_of(view), {}
    if facts["open_hands"] != [[]] * view.game.players:
        return {}
    strengths = [_strength(card, facts["trump"]) for card in CARDS]
    for seat, bid in enumerate(facts["bids"]):
        if bid is not None and seat != view.seat and (held := facts["hand_sizes"][seat]):
            # The card that is winning the open trick may be the one that it was bid on.
            needed = max(0, bid - facts["tricks"][seat] - (seat == facts["winning"]))
            excess = (needed - held / view.game.players) / (held + 0.5)
            found[seat] = [math.exp(FAITH_IN_BIDS * min(excess, 0.7) * s) for s in strengths]
    return found


def _strength(card: str, trump: str | None) -> float:
    """Roughly the card's chance of a trick."""
    if colour_letter(card) is None:
        return float(card in ("Z", "DR", "SH"))
    height = int(card[1:]) / 13
    return 0.25 + 0.6 * height**2 if card[0] == trump else (0.45 if trump else 0.8) * height**4
