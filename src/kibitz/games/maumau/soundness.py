"""What holds in every view of Mau-Mau, beyond its types, and the engine relies on."""

from kibitz.core.state import Rules
from kibitz.games.maumau.facts import ViewData
from kibitz.games.maumau.notation import packs_in_play


def soundness(rules: Rules, facts: ViewData) -> dict[str, bool]:
    seats, cards = range(rules["players"]), packs_in_play(rules) * rules["deck_size"]
    over, phase, turn = facts["over"], facts["phase"], facts["turn"]
    holding = [seat for seat in seats if facts["hand_sizes"][seat]]
    has_drawn = phase == "just_drew" and facts["seat"] == turn
    return {
        "turn": turn in seats and (over or (facts["to_move"] == [turn] and turn in holding)),
        "out": sorted(facts["out"] + holding) == [*seats] and (over or len(holding) > 1),
        "pile": bool(facts["pile"]),
        "phase": phase != "wishing" or facts["pile"][-1][:-1] == rules["wild_rank"],
        "drawn": (facts["drawn"] is not None) == has_drawn,
        "owed": facts["owed"] >= 0 and bool(facts["owed"]) == (phase == "facing_penalty"),
        "ace_round_opener": facts["ace_round_opener"] in (None, *holding),
        "moves_made": over or 0 <= facts["moves_made"] < rules["move_limit"],
        "scores": over or all(0 <= n < max(1, rules["points_limit"]) for n in facts["scores"]),
        "suit_room": all(0 <= room <= cards for row in facts["suit_room"] for room in row),
    }
