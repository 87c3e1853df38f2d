"""The analysis board on a server: what it opens, and when it counts as a hint."""

import json

from clients import finish, mover
from coached import ask, refusal, review
from entering import answers_of
from own_devices import Device

import kibitz
from kibitz.core.record import to_record
from kibitz.core.view import View

BID = {"hand": "R13 Z B2 N", "trump": "G", "seat": "2", "bids": "1"}


def entered(server, game="wizard", rules=None, answers=BID):
    start = {"game": game, "rules": rules or {"players": 3}, "answers": answers}
    return ask(server, "board_of_start", entered=start)["link"]


def test_a_finished_match_opens_and_a_tried_move_gets_the_reviews_grade(server, party):
    table = party("human", "smart", "smart", rules={"rounds": [2]})
    (ann,) = table.seat("Ann")
    past = {"table": table.id, "token": table.tokens[0], "match": 1}
    mover(ann).move()
    status, answer = server.request("POST", "/api/coach/board_of_match", past | {"move": 0})
    assert (status, answer["message"][:21]) == (400, "Only a finished match")
    finish(ann)
    choice = review(server, **past)[-1]["moves"][0]
    opened = ask(server, "board_of_match", **past, move=choice["index"])
    tried = ask(server, "board", **opened, move=choice["move"])
    assert tried["steps"] == ["back", "match"]
    last = ask(server, "board_advice", link=tried["link"], names=opened["names"])["last"]
    assert last["name"] == "Ann"
    assert last["verdict"].items() <= choice.items()
    assert ask(server, "board", link=tried["link"], step="match")["link"] == opened["link"]
    assert "Ann" not in str(ask(server, "board", link=tried["link"]))


def test_in_a_match_with_people_the_board_counts_as_a_hint(server, party):
    table, link = party("human", "human", "smart"), entered(server)
    ann, ben = table.seat("Ann", "Ben")
    for call in ("board", "board_advice"):
        status, answer = server.request(
            "POST", f"/api/coach/{call}", {"link": link, "tokens": table.tokens[1:]}
        )
        assert (status // 100, answer["code"]) == (4, "not_coached")
        assert "Ann, Ben" in answer["message"]
    other_game = entered(
        server, "mau-mau", {"players": 2}, {"hand": "7H KS", "top": "KC", "others": "3"}
    )
    assert not ask(server, "board", link=other_game, tokens=table.tokens)["is_hint"]

    ann.do("coach", seat=1, allowed=True)
    assert ask(server, "board", link=link, tokens=table.tokens[1:])["is_hint"]
    assert refusal(server, "board", link=link, tokens=table.tokens[:1]) == "not_coached"
    finish(ann, ben)
    assert server.get(table.path + "/record")["assisted"] == [1]
    assert not ask(server, "board", link=link, tokens=table.tokens)["is_hint"]


def test_a_lasting_person_is_known_on_each_device_and_free_again_after_leaving(server):
    ann, link = Device(server, "Ann"), entered(server)
    ann.open_table("human", "smart", "smart")
    assert not ann.ask("coach/board", {"link": link})["is_hint"]
    table_id = Device(server, "Ben").sit(ann.open_table("human", "human", "smart"))
    tablet = Device(server, code=ann.link())
    assert tablet.refused("coach/board", {"link": link}) == "not_coached"
    socket = ann.connect(table_id)
    assert socket.refused("leave") == "removed"
    socket.close()
    assert not tablet.ask("coach/board", {"link": link})["is_hint"]


def test_a_second_browser_gets_no_advice_on_a_turn_that_is_in_play(server, party):
    rules = {"players": 5, "rounds": [4]}
    link = entered(server, rules={"players": 5})
    alone = party("human", *["smart"] * 4, rules=rules)
    mover(*alone.seat("Cy"))
    assert ask(server, "board_advice", link=link)["next"]["ranking"]
    table = party("human", "human", *["smart"] * 3, rules=rules)
    sockets = table.seat("Ann", "Ben")
    live = View.from_dict(mover(*sockets).view["view"])
    link = entered(server, rules=rules, answers=answers_of(live, False))
    assert refusal(server, "board_advice", link=link) == "in_play"
    last_bid = entered(server, rules=rules, answers=BID | {"seat": "5", "bids": "1 1 0 0"})
    assert ask(server, "board_advice", link=last_bid)["next"]["ranking"]
    finish(*sockets)
    assert ask(server, "board_advice", link=link)["next"]["ranking"]


def test_a_match_that_is_made_up_and_imported_gets_no_advice_on_a_turn_in_play(server, party):
    rules = {"players": 6, "rounds": [3]}
    sockets = party("human", "human", *["smart"] * 4, rules=rules).seat("Ann", "Ben")
    live = View.from_dict(mover(*sockets).view["view"])
    match = kibitz.game("wizard", **rules).start(1)
    while not match.over:
        match.play(match.to_move[0], match.legal(match.to_move[0])[0])
    seats = ["human" if seat == live.seat else "smart" for seat in range(6)]
    record = to_record(match) | {"seats": seats, "names": [*"ABCDEF"]}
    second = Device(server, "Ann")
    file = second.ask("people/data") | {"matches": [{"record": record, "seat": live.seat}]}
    assert second.ask("people/import", file)["matches"] == 1
    past = {"id": second.matches()[0], "seat": live.seat}
    assert second.refused("coach/play_on", past | {"move": 0}) == "in_play"
    assert json.loads(second.ask("coach/review", past))["code"] == "in_play"
    finish(*sockets)
    assert second.ask("coach/play_on", past | {"move": 0})["id"]
