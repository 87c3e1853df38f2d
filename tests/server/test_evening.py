"""A table through an evening: the host's powers, presence, chat and rematches."""

import pytest
from clients import finish, mover

from kibitz.core.record import from_record

NAMES = ("Ann", "Ben", "Cid")


def seated(socket, key):
    return [seat[key] for seat in socket.table["seats"]]


def person(socket):
    return socket.table["you"]["person"]


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("start", {}),
        ("configure", {"game": "mau-mau"}),
        ("settings", {"chat": False}),
        ("pause", {"paused": True}),
        ("stop", {"stopping": True}),
        ("stand_in", {"seat": 0}),
        ("remove", {"person": 1}),
    ],
)
def test_only_the_host_has_the_hosts_powers(party, kind, values):
    table = party()
    _ann, ben = table.seat("Ann", "Ben")
    assert ben.refused(kind, **values) == "not_host"
    assert table.connect(host=party().host_token).refused(kind, **values) == "not_host"


def test_the_table_comes_first_and_only_to_those_who_ask(party):
    table = party("human", "smart", "smart")
    (ann,) = table.seat("Ann")
    assert [message["type"] for message in ann.heard[:2]] == ["table", "view"]
    plain = table.connect().sync()
    ann.do("chat", text="Hello")
    assert ann.table["spectators"] == 1
    assert {message["type"] for message in plain.sync().heard} == {"view", "pong"}


def test_the_host_starts_early_and_a_latecomer_gets_a_bots_seat_in_the_next_match(server, party):
    table = party("human", "human", "poor")
    (ann,) = table.seat("Ann")
    assert seated(ann.do("start"), "kind") == ["human", "smart", "poor"]
    assert ann.refused("start") == ann.refused("configure") == "in_play"
    assert server.request("POST", table.path + "/seats", {"name": "Ben"})[0] == 409
    (ben,) = table.seat("Ben")
    assert (ben.table["you"]["seat"], ben.view["view"]["hand"]) == (None, [])
    assert ann.table["waiting"] == [{"person": person(ben), "name": "Ben", "present": True}]
    finish(ann)
    assert seated(ann.do("start"), "name")[::2] == ["Ben", "Ann"]
    assert (ben.view["match"], ben.view["n"]) == (2, 0)
    finish(ann, ben)

    records = [server.get(f"{table.path}/record?match={number}") for number in (1, 2)]
    assert server.get(table.path + "/record") == records[1]
    winners = [[one["names"][seat] for seat in from_record(one).winners] for one in records]
    wins = sum("Ann" in names and len(names) < 3 for names in winners)
    assert {"name": "Ann", "wins": wins, "matches": 2} in ann.table["tally"]


def test_n_follows_a_person_to_another_seat_and_game(party):
    table = party()
    ann, ben, cid = table.seat(*NAMES)
    made = finish(ann, ben, cid)
    ann.do("configure", game="knife-fight", rules={}, seats=[person(cid), person(ann)])
    assert (ben.table["phase"], ben.table["you"]["seat"]) == ("lobby", None)
    assert "view" not in table.connect(table.tokens[0]).sync().latest
    ann.do("start")
    assert (ann.view["view"]["seat"], ann.view["n"], cid.view["n"]) == (1, made[0], made[2])
    assert ben.view["view"]["hand"] == []
    assert ann.move().view["n"] == made[0] + 1


def test_a_refused_configuration_changes_nothing(party):
    (ann,) = party().seat("Ann")
    before = ann.table
    assert ann.refused("configure", seats=[1, 1, "smart"]) == "bad_seats"
    assert ann.refused("configure", seats=[1, 9, "smart"]) == "no_person"
    assert ann.refused("configure", game="knife-fight") == "bad_rules"
    assert ann.do("settings", chat=False).do("settings", chat=True).table == before


def test_the_last_winner_sets_the_rules_if_the_table_so_chose(party):
    rules = {"free_draw": False}  # Or these players keep drawing, and a match drags on.
    table = party("human", "human", game="mau-mau", rules=rules, winner_rules=True)
    ann, ben = table.seat("Ann", "Ben")
    finish(ann, ben)
    while ben.view["view"]["winners"] != [ben.view["view"]["seat"]]:
        assert ben.refused("configure") == "not_host"
        finish(ann.do("start"), ben)
    assert ben.table["you"]["sets_rules"]
    assert ben.do("configure", rules={"preset": "prsi"}).table["rules"]["preset"] == "prsi"
    ann.do("settings", winner_rules=False)
    assert ben.refused("configure") == "not_host"


def test_a_bot_stands_in_for_somebody_who_left_in_mid_choice_until_they_return(party):
    table = party("human", "human", game="knife-fight")
    ann, ben = table.seat("Ann", "Ben")
    ben.close()
    ann.expect("table", lambda told: told["phase"] == "playing" and not told["seats"][1]["present"])
    ann.send("stand_in", seat=1)
    ann.expect("view", lambda told: told["view"]["to_move"] == [0])
    assert seated(ann, "stand_in") == [False, True]
    assert table.connect(table.tokens[1]).view["n"] >= 1
    assert (seated(ann, "stand_in"), seated(ann, "present")) == ([False, False], [True, True])


def test_any_player_may_seat_a_bot_for_an_absent_one_while_the_host_is_away(party):
    table = party()
    ann, ben, _cid = table.seat(*NAMES)
    ben.sync()
    ann.close()
    ben.expect("table", lambda told: not told["seats"][0]["present"])
    assert ben.refused("stand_in", seat=2) == "not_host"
    assert table.connect().refused("stand_in", seat=0) == "not_host"
    assert ben.refused("stand_in", seat=-1) == "no_person"
    assert seated(ben.do("stand_in", seat=0), "stand_in") == [True, False, False]


def test_bots_play_on_for_whoever_is_removed_or_leaves(party):
    table = party()
    ann, ben, cid = table.seat(*NAMES)
    ann.do("remove", person=person(ben))
    cid.send("leave")
    for socket in (ben, cid, table.connect(table.tokens[1])):
        socket.expect("error", code="removed", fatal=True)
    assert seated(ann, "kind") == ["human", "smart", "smart"]
    finish(ann)
    assert not {"Ben", "Cid"} & set(seated(ann.do("start"), "name"))


def test_leaving_the_lobby_frees_the_seat(party):
    table = party()
    ann, ben = table.seat("Ann", "Ben")
    ben.send("leave")
    ben.expect("error", code="removed")
    table.join("Cid")
    assert seated(ann, "name") == ["Ann", "Cid", None]


def test_a_seat_moves_to_another_device_once(server, party):
    table = party()
    ann, ben = table.seat("Ann", "Ben")
    for seat, socket in enumerate((ann, ben)):
        code = socket.do("transfer").latest["transfer"]["code"]
        assert server.request("POST", table.path + "/transfers", {"code": code[::-1]})[0] == 403
        moved = server.post(table.path + "/transfers", code=code)
        assert server.request("POST", table.path + "/transfers", {"code": code})[0] == 403
        socket.expect("error", code="moved", fatal=True)
        table.connect(table.tokens[seat]).expect("error", code="moved")
        you = table.connect(moved["token"], host=moved.get("host_token"), extras=True).table["you"]
        assert (moved["seat"], you["seat"], you["host"]) == (seat, seat, socket is ann)
    assert table.connect(host=table.host_token).refused("start") == "not_host"


def test_a_pause_holds_moves_and_the_clock(party):
    players = party(clock=600).seat(*NAMES)
    ann, player = players[0], mover(*players)
    assert 0 < ann.table["seconds_left"] <= 615
    assert ann.do("pause", paused=True).table["seconds_left"] is None
    assert player.refused("move", n=0, move=player.view["view"]["legal"][0]) == "paused"
    ann.do("pause", paused=False)
    assert players[1].expect("view")["n"] == 0
    assert player.move().view["n"] == 1


def test_the_clock_makes_one_move_at_a_time_and_only_while_somebody_is_there(server, party):
    table = party("human", "human", "human", clock=0.01)
    tokens = [table.join() for _seat in range(3)]
    assert server.get(table.path)["seconds_left"] is None
    player = table.connect(tokens[0], extras=True)
    assert player.expect("view", over=True)["n"] >= 5
    assert seated(player, "stand_in") == [False] * 3


def test_the_host_stops_after_this_round_or_thinks_again(server, party):
    for stopping, rounds in ((True, 1), (False, 2)):
        table = party("human", "smart", "smart")
        (ann,) = table.seat("Ann")
        assert ann.do("stop", stopping=True).table["stopping"]
        finish(ann.do("stop", stopping=stopping))
        assert len(ann.view["view"]["sheet"]) == rounds
        assert from_record(server.get(table.path + "/record")).scores == ann.view["view"]["scores"]
    (ann,) = party("human", "smart", game="knife-fight").seat("Ann")
    assert not ann.table["can_stop"]
    assert ann.refused("stop", stopping=True) == "cannot_stop"


def test_chat_reaches_all_and_latecomers_until_the_host_switches_it_off(party):
    table = party()
    ann, ben = table.seat("Ann", "Ben")
    ben.do("chat", text="<i>hi</i>").do("chat", text="again")
    ann.expect("chat", name="Ben", text="<i>hi</i>", id=1)
    watcher = table.connect(extras=True).sync()
    assert [told["id"] for told in watcher.heard if told["type"] == "chat"] == [1, 2]
    assert watcher.refused("chat", text="He has a wizard") == "not_seated"
    assert ben.refused("chat", text="x" * 301) == ben.refused("chat", text=" ") == "bad_chat"
    for _remark in range(40):
        ben.send("chat", text="more")
    ben.expect("error", code="too_fast")
    assert ann.do("settings", chat=False).refused("chat", text="hush") == "chat_off"


def test_only_tables_that_chose_to_be_public_are_listed(server, party):
    def listed():
        return {table["id"] for table in server.get("/api/tables")["tables"]}

    private, public = party(), party(public=True)
    assert listed() & {private.id, public.id} == {public.id}
    public.connect(host=public.host_token).do("settings", public=False)
    assert public.id not in listed()


def first_to_move(server, table, match):
    record = server.get(f"{table.path}/record?match={match}")
    return record["names"][record["moves"][0][0]]


@pytest.mark.parametrize(
    ("game", "rules"),
    [("wizard", {"rounds": [1]}), ("mau-mau", {"free_draw": False}), ("janosch", {})],
)
def test_who_begins_moves_on_with_each_match(server, party, game, rules):
    table = party("human", "smart", "poor", game=game, rules=rules)
    (ann,) = table.seat("Ann")
    names = seated(ann, "name")
    for match in range(3):
        assert seated(ann, "name") == names[match:] + names[:match]
        assert [names[place] for place in seated(ann, "place")] == seated(ann, "name")
        finish(ann.do("stop", stopping=True) if game == "janosch" else ann)
        if match:
            ann.do("configure", seats=[s["person"] or s["kind"] for s in ann.table["seats"]])
        ann.do("start")
    assert {first_to_move(server, table, match) for match in (1, 2, 3)} == set(names)


def test_a_match_that_is_played_on_keeps_its_seats_and_counts_once(server, party):
    table = party("human", "smart", "poor")
    (ann,) = table.seat("Ann")
    names = seated(ann, "name")
    mover(ann.move() if mover(ann) else ann)
    finish(ann.do("play_on", match=1, move=1))
    first, tally = server.get(table.path + "/record"), ann.table["tally"]
    for match in (2, 3):
        finish(ann.do("play_on", match=match, move=len(first["moves"]) - 1))
    last = server.get(table.path + "/record")
    assert (last["origin"], last["copied_moves"]) == (first["origin"], len(first["moves"]) - 1)
    assert (last["names"], ann.table["tally"]) == (names, tally)
    assert [line["matches"] for line in tally] == [1, 1, 1]
    (career,) = server.post("/api/scoreboard/player", tokens=table.tokens, player="Ann")["games"]
    assert [one["matches"] for one in (career, *career["rivals"])] == [1, 1, 1]
    finish(ann.do("start"))
    assert [line["matches"] for line in ann.table["tally"]] == [2, 2, 2]
