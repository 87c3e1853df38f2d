"""What holds in every view of Mau-Mau, beyond its types, and the engine relies on."""

from kibitz.core.state import Rules
from kibitz.games.maumau.facts import ViewData
from kibitz.games.maumau.notation import packs_in_play, red_seven_in


def soundness(rules: Rules, facts: ViewData) -> dict[str, bool]:
    seats, cards = range(rules["players"]), packs_in_play(rules) * rules["deck_size"]
    over, phase, turn = facts["over"], facts["phase"], facts["turn"]
    holding = [seat for seat in seats if facts["hand_sizes"][seat]]
    has_drawn = phase == "just_drew" and facts["seat"] == turn
    promised, waiting = facts.get("promised", False), facts.get("waiting", [])
    can_return = red_seven_in(rules) is not None
    return {
        "promised": ("promised" in facts) == rules["several_cards"]
        and not (promised and (over or phase != "normal")),
        "waiting": ("waiting" in facts) == can_return and {*waiting} <= {*facts["out"]},
        "waiting_on_wild": ("waiting_on_wild" in facts) == can_return
        and {*facts.get("waiting_on_wild", [])} <= {*waiting},
        "red_seven_played": ("red_seven_played" in facts) == can_return
        and (not facts.get("red_seven_played") or (promised and facts["owed"] > 0)),
        "turn": turn in seats and (over or (facts["to_move"] == [turn] and turn in holding)),
        "out": sorted(facts["out"] + holding) == [*seats]
        and (over or len({*holding, *waiting}) > 1),
        "pile": bool(facts["pile"]),
        "phase": phase != "wishing" or facts["pile"][-1][:-1] == rules["wild_rank"],
        "drawn": (facts["drawn"] is not None) == has_drawn,
        "owed": facts["owed"] >= 0
        and (promised or bool(facts["owed"]) == (phase == "facing_penalty")),
        "ace_round_opener": facts["ace_round_opener"] in (None, *holding),
        "moves_made": over or 0 <= facts["moves_made"] < rules["move_limit"],
        "scores": over or all(0 <= n < max(1, rules["points_limit"]) for n in facts["scores"]),
        "suit_room": all(0 <= room <= cards for row in facts["suit_room"] for room in row),
    }
