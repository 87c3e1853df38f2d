"""What holds in every view of Knife Fight, beyond its types, and the engine relies on."""

from collections import Counter

from kibitz.core.bits import count
from kibitz.core.state import Rules
from kibitz.games.knifefight.facts import ViewData
from kibitz.games.knifefight.notation import HAND_SIZE, pack_of


def soundness(rules: Rules, facts: ViewData) -> dict[str, bool]:
    seats, movers, phase = range(rules["players"]), facts["to_move"], facts["phase"]
    down, up = facts["face_down"], [card is not None for card in facts["face_up"]]
    held = [facts["hand_sizes"][seat] + down[seat] for seat in seats]
    owned = [held[seat] + facts["scores"][seat] + len(facts["gone"][seat]) for seat in seats]
    wounds, gone = (Counter(c for row in facts[key] for c in row) for key in ("wounds", "gone"))
    if facts["over"]:
        in_step = not any(up + down)
    elif phase == "swap":
        in_step = len(movers) == 1 and all(up) and not any(down)
    else:
        in_step = all((s in movers) + down[s] + up[s] == 1 for s in seats)
    return {
        "scores": owned == [count(pack_of(rules["suits"]))] * len(seats)
        and (facts["over"] or min(facts["scores"]) > 0),
        "hand_sizes": max(held) <= HAND_SIZE,
        "phase": in_step and not (phase == "play" and any(up)),
        "face_up": all(facts["face_up"][seat] in (None, *facts["gone"][seat]) for seat in seats),
        "wounds": wounds <= gone,
        "sheet": all(len(line["cards"]) == len(seats) for line in facts["sheet"]),
    }
