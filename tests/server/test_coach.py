"""The coach at a table and beside it: who gets help, what the record says, and what is kept."""

import json
from operator import itemgetter

import pytest
from clients import finish, mover
from coached import advice, ask, refusal, review
from databases import only_on

from kibitz import View
from kibitz.coach.hint import hint
from kibitz.coach.progress import Progress
from kibitz.core.registry import make_game

ALONE = ("human", "smart", "smart")


def coached(socket):
    return [seat["coached"] for seat in socket.table["seats"]]


def test_in_company_only_the_host_allows_the_coach_and_everybody_sees_it(server, party):
    table = party("human", "human", "smart")
    ann, ben = table.seat("Ann", "Ben")
    assert coached(ann) == [False, False, False]
    assert refusal(server, "advice", **advice(table, ben, 1)) == "not_coached"
    assert ben.refused("assisted") == "not_coached"
    assert ben.refused("coach", seat=1, allowed=True) == "not_host"
    assert ann.refused("coach", seat=2) == ann.refused("coach", seat=9) == "no_person"

    ann.do("coach", seat=1, allowed=True)
    assert coached(ben) == coached(table.connect(extras=True)) == [False, True, False]
    assert "recall" in ask(server, "advice", **advice(table, ben, 1))
    assert refusal(server, "advice", **advice(table, ann, 0)) == "not_coached"
    for stranger in ("guess", table.host_token):
        assert refusal(server, "advice", table=table.id, token=stranger, n=0) == "not_seated"
    ann.do("coach", seat=1, allowed=False)
    assert refusal(server, "advice", **advice(table, ben, 1)) == "not_coached"
    finish(ann, ben)
    assert server.get(table.path + "/record")["assisted"] == [1]


def test_a_hint_is_that_of_the_seats_view_and_is_noted_across_a_restart(server, party):
    table = party(*ALONE)
    (ann,) = table.seat("Ann")
    assert coached(ann) == [True, False, False]
    view = View.from_dict(mover(ann).view["view"])
    ranking = ask(server, "advice", **advice(table, ann))["ranking"]
    assert [row["move"] for row in ranking] == [row.move for row in hint(view).ranking]
    assert refusal(server, "advice", **advice(table, ann) | {"n": 7}) == "out_of_step"
    assert refusal(server, "advice", **advice(table, ann), move="pass") == "illegal_move"

    server.restart()
    ann = table.connect(table.tokens[0], host=table.host_token)
    finish(ann)
    finish(ann.do("start"))
    finish(ann.do("start").do("assisted"))
    records = [server.get(f"{table.path}/record?match={number}") for number in (1, 2, 3)]
    assert [record.get("assisted") for record in records] == [[0], None, [1]]


def test_the_tutor_gives_a_verdict_only_on_a_clear_mistake(server, party):
    table = party("human", "smart", "smart", "smart", rules={"rounds": [10]})
    (ann,) = table.seat("Ann")
    while "bid:10" not in mover(ann).view["view"]["legal"]:
        ann.move()
    verdict = ask(server, "advice", **advice(table, ann), move="bid:10")["verdict"]
    assert verdict["clear_mistake"]
    assert ask(server, "advice", **advice(table, ann), move=verdict["best"])["verdict"] is None


def test_in_company_a_review_opens_when_the_match_is_over(server, party):
    table = party("human", "human", "smart")
    ann, ben = table.seat("Ann", "Ben")
    ann.do("coach", seat=1)
    while not ann.view["view"]["sheet"]:
        mover(ann, ben).move()
    past = {"table": table.id, "token": table.tokens[1], "match": 1}
    assert refusal(server, "review", **past) == "in_play"
    assert refusal(server, "position", **past, move=0) == "in_play"
    assert ben.refused("play_on", match=1, move=0) == "not_coached"
    finish(ann, ben)

    *counts, own = review(server, **past)
    assert [player["name"] for player in own["players"]] == ["Ben"]
    assert counts[0] == {"done": 0, "of": len(own["moves"])}
    assert [line["done"] for line in counts] == [*range(len(own["moves"]) + 1)]
    assert sorted((line["move"] for line in counts[1:]), key=itemgetter("index")) == own["moves"]
    assert len(Progress(make_game("wizard", {}), own["progress"]).matches) == 1
    assert [one["seat"] for one in review(server, **past, everybody=True)[-1]["players"]] == [
        1,
        0,
        2,
    ]
    assert review(server, table=table.id, match=1)[-1]["progress"] is None
    assert "Ben" in review(server, **past, as_page=True)[-1]["page"]
    assert refusal(server, "review", **past | {"match": 2}) == "no_record"


def test_against_bots_a_round_is_reviewed_from_the_own_seat_alone(server, party):
    table = party(*ALONE, rules={"rounds": [2, 2]})
    (ann,) = table.seat("Ann")
    past = {"table": table.id, "token": table.tokens[0], "match": 1}
    assert review(server, **past)[-1]["code"] == "in_play"
    seen = []
    while not seen or not seen[-1]["sheet"]:
        seen.append(mover(ann).view["view"])
        ann.move()

    moves = review(server, **past)[-1]["moves"]
    shown = [ask(server, "position", **past, move=move["index"])["view"] for move in moves]
    assert shown == [view for view in seen[:-1] if len(view["legal"]) > 1]
    assert refusal(server, "position", **past, move=moves[0]["index"] + 1) == "bad_request"
    for more in ("everybody", "as_page"):
        assert review(server, **past, **{more: True})[-1]["code"] == "in_play"
    assert refusal(server, "review", table=table.id, match=1) == "in_play"


def test_playing_on_repeats_the_position_but_no_later_deal(server, party):
    table = party(*ALONE, rules={"rounds": [2, 2]})
    (ann,) = table.seat("Ann")
    first = mover(ann).view["view"]
    finish(ann)
    record, n = server.get(table.path + "/record"), ann.view["n"]
    index = [seat for seat, _move in record["moves"]].index(0)
    for wrong in ({"match": 2, "move": 0}, {"match": 1, "move": len(record["moves"])}):
        assert ann.refused("play_on", **wrong) == "out_of_step"

    ann.do("play_on", match=1, move=index).move().do("play_on", match=2, move=index)
    assert (ann.table["match"], ann.table["last_finished"]) == (3, 1)
    server.restart()
    ann = table.connect(table.tokens[0])
    assert (ann.view["view"], ann.view["n"]) == (first, n + 1)
    finish(ann)
    again = server.get(table.path + "/record")
    assert again["assisted"] == [0]
    assert again["shuffles"][0] == record["shuffles"][0]
    assert again["shuffles"][1] != record["shuffles"][1]
    assert server.request("GET", table.path + "/record?match=2")[0] == 404


@only_on("sqlite")
@pytest.mark.parametrize("game", ["mau-mau", "wizard", "janosch", "knife-fight"])
def test_every_lesson_is_played_without_the_server_keeping_anything(server, game):
    progress, lessons = None, make_game(game, {}).coaching().lessons()
    for lesson in lessons:
        for done, step in enumerate(lesson.steps):
            move = step.right.split(",")[0].strip()
            asked = {"lesson": lesson.key, "done": done, "move": move, "progress": progress}
            answer = ask(server, "lesson", game=game, **asked)
            assert answer["feedback"]["right"]
        progress = json.dumps(answer["progress"])
    for sent, finished in ((progress, True), (None, False)):
        overview = ask(server, "overview", game=game, progress=sent)
        assert [one["done"] for one in overview["lessons"]] == [finished] * len(lessons)
        assert overview["proposal"]["kind"] == ("opponent" if finished else "lesson")


@only_on("sqlite")
def test_what_a_device_sends_is_checked(server):
    view = make_game("wizard", {}).start(1).view(None).to_dict()
    learner = {"game": "wizard", "drill": "puzzles", "move": "bid:0"}
    for progress in ("", "[]", '{"kibitz": 3}', '{"kibitz": 1, "matches": [3]}', "[" * 5000):
        assert refusal(server, "overview", **learner, progress=progress) == "bad_progress"
    assert refusal(server, "overview", **learner, progress=" " * 300_000) == "too_large"
    for text in ("", "7", "{}", json.dumps(view | {"scores": "x"})):
        assert refusal(server, "answer", **learner, view=text) == "bad_request"
    assert refusal(server, "lesson", **learner, lesson="nope") == "bad_request"
    assert refusal(server, "drill", **learner, rules={"players": 99}) == "bad_rules"
    damaged = json.dumps({"kibitz": 1, "mistakes": [{"view": {"game": 1}, "move": "Z"}]})
    emptied = ask(server, "drill", game="wizard", drill="mistakes", progress=damaged)
    assert (emptied["position"], emptied["progress"]["mistakes"]) == (None, [])


def test_net_takes_a_seat_under_house_rules(server):
    wanted = {"game": "wizard", "rules": {"bidding": "secret"}, "seats": ["human"] + ["net"] * 3}
    assert server.request("POST", "/api/tables", wanted)[0] == 200
