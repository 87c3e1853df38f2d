"""What a rival's play suggests about its hidden cards: people shed high cards and keep low ones."""

import math

from kibitz.core.cards import CARDS
from kibitz.core.view import View
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.pack import pack_of

SHEDDING_A_LAP = 0.06
MOST_LAPS = 8
ABOVE_LAST_DISCARD = 0.3


def odds(view: View) -> dict[int, list[float]]:
    facts, found = facts_of(view), {}
    pack = pack_of(view.game.rules)
    worths = [pack.points_in([card]) for card in CARDS]
    laps = min(MOST_LAPS, facts["turns"] / view.game.players)
    discarded: dict[int, int] = {}
    drew: dict[int, bool] = {}
    for event in facts["events"]:
        if event["type"] == "dealt":
            discarded, drew = {}, {}
        elif event["type"] == "discarded":
            discarded[event["seat"]] = pack.points_in(event["cards"])
        elif event["type"] in ("drew", "slapped", "took"):
            drew[event["seat"]] = event["type"] == "drew"
    for seat, points in discarded.items():
        hidden = facts["hand_sizes"][seat] - len(facts["shown"][seat])
        if seat == view.seat or hidden < 1:
            continue
        kept = [
            math.exp(-SHEDDING_A_LAP * laps * worth) * (ABOVE_LAST_DISCARD if worth > points else 1)
            for worth in worths
        ]
        fresh, mean = drew.get(seat, False) / hidden, sum(kept) / len(kept)
        found[seat] = [fresh + (1 - fresh) * weight / mean for weight in kept]
    return found
