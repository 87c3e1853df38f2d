"""A drill answers for the positions that the coach set, and for none of a match in play."""

import json

import pytest
from clients import finish, mover
from coached import ask, refusal, review
from databases import only_on
from helpers import GAMES
from places import SAMPLES


def answer_to(found, **learner):
    view = found["position"]["view"]
    return learner | {"view": json.dumps(view), "move": view["legal"][0], "source": found["source"]}


@pytest.mark.parametrize("drill", ["puzzles", "bidding", "mistakes", "Mistakes", "ducking"])
def test_a_view_of_a_match_in_play_gets_no_answer(server, party, drill):
    table = party("human", "human", "smart")
    sockets = table.seat("Ann", "Ben")
    finish(*sockets)
    sockets[0].do("start")
    own = mover(*sockets).view["view"]
    sources = [{}, {"seed": 1}, {"id": "0"}]
    sources += [
        {"table": table.id, "match": match, "move": at} for match in (1, 2) for at in (0, 1)
    ]
    expected = {"in_play" if drill.lower() == "mistakes" else "bad_request"}
    expected |= {"in_play"} if drill == "ducking" else set()  # A theme has both kinds.
    for view in (own, own | {"scores": [10, 0, 0]}):
        move = view["legal"][0]
        progress = json.dumps({"kibitz": 1, "mistakes": [{"view": view, "move": move}]})
        asked = {"game": "wizard", "drill": drill, "view": json.dumps(view), "move": move}
        codes = {
            refusal(server, "answer", **asked, progress=progress, source=one) for one in sources
        }
        assert codes == expected
        assert refusal(server, "answer", **asked, progress=progress, deal=1) in expected
    finish(*sockets)


@only_on("sqlite")
@pytest.mark.parametrize("game", GAMES)
def test_a_position_that_one_server_set_is_answered_by_another(
    server, new_server, database_kind, game
):
    learner = {"game": game, "drill": "puzzles"}
    found = ask(server, "drill", **learner)
    with new_server(database_kind) as other:
        answer = ask(other, "answer", **answer_to(found, **learner))
    assert answer["progress"]["drills"]["puzzles"][1] == 1


@pytest.mark.parametrize("reviewed", ["round", "match", "scoreboard"])
def test_a_reviewed_mistake_is_answered_beside_a_like_turn_and_after_a_restart(
    server, party, reviewed
):
    def bidding(*seats):
        table = party(*seats, rules={"rounds": [5, 1]})
        (own,) = table.seat("Ann")
        while "bid:5" not in mover(own).view["view"]["legal"]:
            own.move()
        return table, own

    table, ann = bidding("human", "smart", "smart", "smart")
    ann.do("move", n=ann.view["n"], move="bid:5")
    while not mover(ann).view["view"]["sheet"]:
        ann.move()
    past = {"table": table.id, "token": table.tokens[0], "match": 1}
    if reviewed != "round":
        finish(ann)
    if reviewed == "scoreboard":
        stored = server.post("/api/scoreboard/matches", tokens=table.tokens)["matches"][0]["id"]
        past = {"id": stored, "seat": 0, "tokens": table.tokens}
    progress = json.dumps(review(server, **past)[-1]["progress"])
    rival, _own = bidding("human", "smart", "smart", "smart")
    server.restart()

    learner = {"game": "wizard", "drill": "mistakes", "progress": progress}
    asked = answer_to(ask(server, "drill", **learner), **learner)
    assert ask(server, "answer", **asked)["remarks"]
    assert refusal(server, "answer", **asked | {"source": {}}) == "in_play"
    finish(rival.connect(rival.tokens[0]))


@only_on("sqlite")
def test_the_mistakes_of_the_first_release_are_answered(new_server, database_kind):
    with new_server(database_kind) as server:
        for game in GAMES:
            progress = (SAMPLES / "home-1" / "progress" / f"{game}.json").read_text("utf-8")
            learner = {"game": game, "drill": "mistakes", "progress": progress}
            found = ask(server, "drill", **learner)
            assert ask(server, "answer", **answer_to(found, **learner))["remarks"]


@only_on("sqlite")
def test_a_mistake_that_is_dealt_afresh_is_answered_with_the_cards_shown(new_server, database_kind):
    kept = json.loads((SAMPLES / "progress-2.json").read_bytes())
    kept["mistakes"][0]["seen"] = 1
    learner = {"game": "wizard", "drill": "mistakes", "progress": json.dumps(kept)}
    with new_server(database_kind) as server:
        found = ask(server, "drill", **learner)
        shown, original = found["position"]["view"], found["original"]
        assert shown["hand"] != original["hand"] == kept["mistakes"][0]["view"]["hand"]
        asked = answer_to(found, **learner) | {"view": json.dumps(original), "deal": found["deal"]}
        answer = ask(server, "answer", **asked)
    assert sorted(one["move"] for one in answer["ranking"]) == sorted(shown["legal"])
    assert answer["progress"]["mistakes"][0]["seen"] > 1
