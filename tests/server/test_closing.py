"""What a round's end and a leaving mean on the wire."""

import pytest
from clients import finish, mover

import kibitz
from kibitz.core.record import from_record
from kibitz.core.view import View
from kibitz.matches.outcome import outcome_of

NAMES = ("Ann", "Ben", "Cid")
SEVERAL_ROUNDS = {"wizard": {"rounds": [2, 3]}, "janosch": {}, "mau-mau": {"points_limit": 500}}


def strings_in(data):
    if isinstance(data, dict | list):
        parts = [*data, *data.values()] if isinstance(data, dict) else data
        return {text for part in parts for text in strings_in(part)}
    return {data} if isinstance(data, str) else set()


def play_a_round(sockets):
    bot = kibitz.bot("smart", seed=1)
    while not (told := (due := mover(*sockets)).view)["view"]["sheet"]:
        due.do("move", n=told["n"], move=bot.choose(View.from_dict(told["view"])))


@pytest.mark.parametrize("game", SEVERAL_ROUNDS)
def test_a_closing_view_comes_once_if_asked_for_and_shows_no_unseen_card(party, game):
    table = party(game=game, rules=SEVERAL_ROUNDS[game])
    plain = table.seat(*NAMES)
    asking = [table.connect(token, closing=True).sync() for token in [*table.tokens, None]]
    play_a_round(plain)
    mover(*plain).move()
    assert not any("closing" in message for socket in plain for message in socket.heard)
    for socket in asking:
        views = [message for message in socket.sync().heard if message["type"] == "view"]
        (ending,) = [message for message in views if "closing" in message]
        closing = View.from_dict(ending["closing"]["view"])
        assert (closing.seat, closing.legal) == (ending["view"]["seat"], [])
        assert closing.to_dict()["scores"] == ending["view"]["scores"]
        # The new deal does not count as seen.
        events = ending["view"]["events"]
        last = next(event["n"] for event in events if event["type"] == "round_over")
        earlier = [message["view"] for message in views[: views.index(ending)]]
        seen = strings_in([earlier, [event for event in events if event["n"] <= last]])
        assert strings_in(ending["closing"]) & set(closing.game.cards) <= seen
    assert table.connect(closing=True).view["closing"] == ending["closing"]
    drawn = table.connect(screen=True).view["closing"]
    assert (drawn["view"]["over"], drawn["view"]["winners"]) == (False, [])
    assert drawn["screen"]["verdict"] is None


def test_only_a_first_turn_in_a_deal_has_time_for_reading(party):
    sockets = party(rules={"rounds": [1, 1]}, clock=600).seat(*NAMES)
    moved = set()
    while due := mover(*sockets):
        turn = due, len(due.view["view"]["sheet"])
        most = 600 if turn in moved else 615
        assert most - 15 < due.table["seconds_left"] <= most
        moved.add(turn)
        due.move()


def test_the_bot_has_the_result_of_whoever_was_removed(server, party):
    table = party()
    ann, ben, cid = table.seat(*NAMES)
    seat = ben.table["you"]["seat"]
    ann.do("remove", person=ben.table["you"]["person"])
    taken = cid.table["seats"][seat]
    assert taken["replaces"] == "Ben" != taken["name"]
    screen = table.connect(screen=True).view["screen"]
    assert screen["players"][seat]["name"] == taken["name"]
    finish(ann, cid)
    assert {line["name"] for line in ann.table["tally"]} == {"Ann", "Cid", taken["name"]}
    record = server.get(table.path + "/record")
    assert "Ben" not in record["names"]
    assert outcome_of(from_record(record))["seats"][seat]["bot"]


def test_being_left_with_bots_does_not_open_the_cards(party):
    ann, ben = party("human", "human", "smart").seat("Ann", "Ben")
    ann.do("remove", person=ben.table["you"]["person"])
    assert not ann.table["you"]["alone"]
