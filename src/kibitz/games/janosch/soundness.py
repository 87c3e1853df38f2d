"""What holds in every view of Janosch, beyond its types, and the engine relies on."""

from kibitz.core.state import Rules
from kibitz.games.janosch.facts import ViewData


def soundness(rules: Rules, facts: ViewData) -> dict[str, bool]:
    seats, movers, rounds = range(rules["players"]), facts["to_move"], len(facts["sheet"])
    playing = [seat for seat in seats if not facts["out_after"][seat]]
    always = {
        "out_after": len(playing) > 1 and all(0 <= n <= rounds for n in facts["out_after"]),
        "starter": facts["starter"] in playing,
        "turns": facts["turns"] >= 0,
        "caller": facts["caller"] in (None, *seats),
    }
    if facts["over"]:
        return always
    held = [facts["hand_sizes"][seat] + len(facts["laid"]) * (seat in movers) for seat in seats]
    most = rules["hand_size"]
    return always | {
        "to_move": len(movers) == 1 and movers[0] in playing,
        "caller": facts["caller"] in (None, *playing) and facts["caller"] not in movers,
        "hand_sizes": all(0 < held[s] <= most if s in playing else not held[s] for s in seats),
        "stock_size": facts["stock_size"] > 0,
        "scores": all(0 <= facts["scores"][seat] < rules["score_limit"] for seat in playing),
        "sheet": rounds < rules["max_rounds"],
    }
