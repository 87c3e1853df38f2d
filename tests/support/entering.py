"""What a player would answer about the position of a real view."""

from kibitz.core.position_entry import form_for
from kibitz.games.wizard.notation import card_of


def answers_of(view, everything):
    """With `everything` also the optional answers. None for a moment that cannot be entered."""
    facts, game = view.to_dict(), view.game
    known = KNOWN[game.name](facts, game)
    if known is None:
        return None
    known = {
        key: " ".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in known.items()
    }
    essential = {"move", "drawn", "caller", "round", "scores", "rival_hand"}
    if game.name == "wizard" and not everything:
        # The bomb's trick is nobody's, so only the bomb itself tells of it.
        played = [card for _seat, card in facts["played"]]
        listed = game.players if known["move"] in ("pass", "rebid") else 0
        known["played"] = " ".join(played[len(played) - listed :])
        known["gone"] = "BO" * ("BO" in played[: len(played) - listed])
        essential |= {"played", "gone"}
    return {
        question.key: known[question.key]
        for question in form_for(game, known).questions
        if question.key in known
        and (everything or question.default is None or question.key in essential)
    }


def _wizard(facts, game):
    players, own, phase = game.players, facts["seat"], facts["phase"]
    order = [(facts["leader"] + step) % players for step in range(players)]
    blind = game.rules["blind_one_card"] and facts["hand_size"] == 1
    if blind and phase != "bid":
        return None
    played = [card for _seat, card in facts["played"]]
    known = {
        "move": "blind" if blind else {"play": "card"}.get(phase, phase),
        "hand": facts["hand"],
        "others": [card for seat in order for card in facts["open_hands"][seat]],
        "trump": facts["trump"] or "none",
        "seat": order.index(own) + 1,
        "bids": [facts["bids"][seat] for seat in order if facts["bids"][seat] is not None],
        "tricks": [facts["tricks"][seat] for seat in order],
        "trick": [card for _seat, card in facts["trick"]],
        "played": played,
        "turned_up": card_of(facts["turned_up"] or ""),
        "scores": [facts["scores"][seat] for seat in order],
        "round": facts["round"] + 1,
    }
    if phase == "pass":
        won = [event["seat"] for event in facts["events"] if event["type"] == "trick_won"]
        known["leader"] = order.index(won[-1]) + 1
    return known


def _mau_mau(facts, game):
    own, phase, players = facts["seat"], facts["phase"], game.players
    order = [(own + step * facts["direction"]) % players for step in range(players)]
    hand, waiting = list(facts["hand"]), facts.get("waiting", [])
    if facts["drawn"]:
        hand.remove(facts["drawn"])
    within_a_move = facts["called_mau"] or facts.get("promised")
    if within_a_move or len(waiting) not in (0, len(facts["out"])):
        return None
    opener = facts["ace_round_opener"]
    facing = {"facing_penalty": facts["owed"], "took_penalty": "took", "facing_skip": "skip"}
    return {
        "hand": hand,
        "top": facts["pile"][-1],
        "wish": "mine" if phase == "wishing" else facts["wish"] or "none",
        "facing": facing.get(phase, "none"),
        "opener": "none" if opener is None else order.index(opener) + 1,
        "others": [facts["hand_sizes"][seat] for seat in order[1:]],
        "waiting": "yes" if waiting else "no",
        "drawn": facts["drawn"] or "",
        "gone": facts["pile"][:-1][:99],
        "scores": [facts["scores"][seat] for seat in order],
    }


def _janosch(facts, game):
    if any(facts["out_after"]):
        return None
    order = [(facts["seat"] + step) % game.players for step in range(game.players)]
    return {
        "move": "take" if facts["laid"] else "discard",
        "hand": facts["hand"],
        "laid": facts["laid"],
        "offer": facts["offer"],
        "others": [facts["hand_sizes"][seat] for seat in order[1:]],
        "caller": "none" if facts["caller"] is None else order.index(facts["caller"]) + 1,
        "turns": min(99, facts["turns"] // game.players),
        **{f"holds{place}": facts["shown"][seat] for place, seat in enumerate(order, 1)},
        "gone": facts["buried"],
        "scores": [facts["scores"][seat] for seat in order],
    }


def _knife_fight(facts, game):
    own, rival = facts["seat"], 1 - facts["seat"]
    shown = [event["cards"][rival] for event in facts["events"] if event["type"] == "revealed"]
    gone = list(facts["gone"][rival])
    if facts["phase"] != "play":
        gone.remove(shown[-1])
    return {
        "move": facts["phase"],
        "hand": facts["hand"],
        "against": shown[-1:],
        "decks": [facts["scores"][own], facts["scores"][rival]],
        "rival_hand": facts["hand_sizes"][rival] + facts["face_down"][rival],
        "wounds": facts["wounds"][own],
        "rival_wounds": facts["wounds"][rival],
        "gone": facts["gone"][own],
        "rival_gone": gone,
    }


KNOWN = {"wizard": _wizard, "mau-mau": _mau_mau, "janosch": _janosch, "knife-fight": _knife_fight}
