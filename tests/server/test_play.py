"""The part of the protocol that every client needs."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from clients import Socket, finish, mover
from places import ROOT
from websockets.exceptions import ConnectionClosed

import kibitz
from kibitz.core.record import from_record

SHORT_GAMES = [
    ("mau-mau", {}, 2),
    ("wizard", {"rounds": [1, 2]}, 3),
    ("janosch", {"max_rounds": 1}, 2),
    ("knife-fight", {}, 2),
]


@pytest.mark.parametrize(("game", "rules", "players"), SHORT_GAMES)
def test_a_plain_client_plays_a_match_and_every_view_is_the_engines(
    server, party, game, rules, players
):
    table = party("human", *["smart"] * (players - 1), game=game, rules=rules)
    player = table.connect(table.join("Ann"))
    assert server.request("GET", table.path + "/record")[1]["code"] == "no_record"
    bot, n = kibitz.bot("smart", seed=1), 0
    while not (message := player.expect("view"))["over"]:
        if message["view"]["legal"] and message["n"] == n:
            player.send("move", n=n, move=bot.choose(kibitz.View.from_dict(message["view"])))
            n += 1

    record = server.get(table.path + "/record")
    assert "seed" not in record
    assert (record["names"][0], record["seats"][:2]) == ("Ann", ["human", "smart"])
    match = from_record(record | {"moves": []})
    views = [match.view(0).to_dict()]
    for seat, move in record["moves"]:
        match.play(seat, move)
        views.append(match.view(0).to_dict())
    assert match.over
    assert {message["type"] for message in player.heard} == {"view"}
    assert [message["view"] for message in player.heard] == views[-len(player.heard) :]
    assert message["n"] == n == sum(seat == 0 for seat, _move in record["moves"])


def test_a_move_sent_twice_is_played_once_and_one_from_the_future_is_refused(party):
    player = mover(*party().seat("Ann", "Ben", "Cid"))
    move = player.view["view"]["legal"][0]
    assert player.refused("move", n=1, move=move) == "out_of_step"
    player.send("move", n=0, move=move)
    first = player.expect("view")
    player.send("move", n=0, move=move)
    assert player.expect("view") == first
    assert first["n"] == 1


def test_every_refusal_is_answered_in_the_clients_language_and_changes_nothing(party):
    table = party()
    ann, ben = table.seat("Ann", "Ben")
    assert ann.refused("move", n=0, move="bid:0") == "not_playing"
    players = [ann, ben, *table.seat("Cid")]
    player = mover(*players)
    before = player.view
    assert player.refused("move", n=0, move="bid:19") == "illegal_move"
    assert player.refused("move", n="0", move="bid:0") == "bad_message"
    assert player.refused("dance") == "bad_message"
    assert player.refused("hello") == "bad_message"
    for junk in ("{", "[]", "null", b"\xff", "[" * 5000):
        player.raw.send(junk)
        assert player.expect("error")["code"] == "bad_message"
    assert table.connect().refused("move", n=0, move="bid:0") == "not_seated"

    rival = table.connect(table.tokens[players.index(player) - 1], language="de")
    rival.send("move", n=0, move="bid:0", seat=before["view"]["seat"])
    assert "nicht" in rival.expect("error", code="illegal_move")["message"]
    assert table.connect(table.tokens[players.index(player)]).view == before


def test_two_tabs_on_one_seat_both_work(party):
    table = party("human", "smart", "smart")
    token = table.join()
    tabs = [table.connect(token), table.connect(token)]
    while mover(tabs[0]):
        tabs[0].move()
        tabs.reverse()
    assert tabs[0].view == tabs[1].view
    assert tabs[0].view["n"] >= 5


def test_a_bad_token_or_a_missing_table_is_fatal(server, party):
    table, other = party(), party()
    for socket, code in [
        (table.connect(other.join()), "bad_token"),
        (table.connect(table.host_token), "bad_token"),
        (Socket(server, "A" * 16), "no_table"),
        (Socket(server, "%00"), "no_table"),
    ]:
        socket.expect("error", code=code, fatal=True)
        with pytest.raises(ConnectionClosed):
            socket.receive()


def test_those_who_join_at_once_each_get_a_seat_or_hear_that_the_table_is_full(server, party):
    table = party()
    with ThreadPoolExecutor(8) as threads:
        joins = [
            threads.submit(server.request, "POST", table.path + "/seats", {"name": "Ann"})
            for _guest in range(8)
        ]
    answers = [join.result() for join in joins]
    assert sorted(body["seat"] for status, body in answers if status == 200) == [0, 1, 2]
    assert [body["code"] for status, body in answers if status == 409] == ["table_full"] * 5
    assert [seat["name"] for seat in server.get(table.path)["seats"]] == ["Ann", "Ann 2", "Ann 3"]


def test_no_side_door_shows_a_card_that_the_view_hides(server, party):
    table = party(rules={"rounds": [10]}, public=True)
    players = [table.connect(table.join(), screen=True) for _seat in range(3)]
    watcher = table.connect(host=table.host_token, screen=True)
    mover(*players).move()
    hands = [set(player.view["view"]["hand"]) - {"Z", "N"} for player in players]
    assert (watcher.view["view"]["hand"], watcher.view["n"]) == ([], 0)
    doors = ["/api/tables", table.path, table.path + "/record", table.path + "/replay?match=1"]
    public = json.dumps([watcher.heard, *(server.request("GET", door) for door in doors)])
    for player, own in zip(players, hands, strict=True):
        told = json.dumps(player.heard) + public
        assert {card for hand in hands for card in hand if f'"{card}"' in told} == own
        assert '"seed"' not in told
        assert not any(token in told for token in [*table.tokens, table.host_token])


def test_a_committed_card_is_secret_and_does_not_void_the_rivals_move(party):
    told = []
    for choice in (0, -1):
        ann, ben = party("human", "human", game="knife-fight").seat("Ann", "Ben")
        before = ben.view
        cards = [move for move in ann.view["view"]["legal"] if ":" not in move]
        ann.do("move", n=0, move=cards[choice])
        after = ben.view["view"]
        # The two tables have different deals, and so different memories. No known card is Ann's.
        assert {place for place, _card in after.pop("memory")["known"]} == {1}
        told.append({key: value for key, value in after.items() if value != before["view"][key]})
        ben.do("move", n=before["n"], move=before["view"]["legal"][0])
        assert ben.view["n"] == 1
    assert told[0] == told[1]
    assert told[0]["to_move"] == [1]


def test_a_client_cannot_choose_the_deal(server):
    wanted = {"game": "wizard", "seats": ["human", "smart", "smart"], "seed": 1}
    hands = []
    for _table in range(2):
        table_id = server.post("/api/tables", **wanted, rules={"rounds": [15]})["id"]
        socket = Socket(server, table_id, **server.post(f"/api/tables/{table_id}/seats"))
        hands.append(socket.view["view"]["hand"])
        socket.close()
    assert hands[0] != hands[1]
    assert server.request("POST", "/api/tables", wanted | {"rules": {"seed": 1}})[0] == 400


def test_a_finished_match_can_be_replayed(server, party):
    table = party("human", "smart", "smart")
    (ann,) = table.seat("Ann")
    finish(ann)
    replay = table.path + "/replay?match=1"
    assert server.get(replay + "&move=0&seat=0") != server.get(replay + "&move=3&seat=0")
    assert server.request("GET", replay + "&seat=3")[0] == 400
    assert server.request("GET", table.path + "/record?match=2")[0] == 404
    assert table.connect(table.tokens[0], screen=True).view["screen"]
    assert "screen" not in ann.view


@pytest.mark.parametrize(
    ("body", "code", "word"),
    [
        ({"game": "wizzard"}, "bad_rules", "wizard"),
        ({"game": "wizard", "rules": {"players": 4}, "seats": ["human"] * 3}, "bad_rules", "4"),
        ({"game": "wizard", "seats": []}, "bad_rules", "players"),
        ({"game": "mau-mau", "seats": ["human", "my_bot.py:Bot"]}, "bad_seats", "no bot"),
        ({"game": "mau-mau", "seats": ["human", "search@60s"]}, "bad_seats", "5 seconds"),
        ({"game": "mau-mau", "seats": ["human", "search@999999"]}, "bad_seats", "20000"),
        ({"game": "mau-mau", "settings": {"clock": -1}}, "bad_request", "clock"),
        ({"game": "wizard", "rules": {"\ud800": 1}}, "bad_request", "JSON"),
        ({}, "bad_request", "game"),
        (b"{", "bad_request", "JSON"),
        (b"\xff\xfe\xfd", "bad_request", ""),
        (b"[" * 9000, "bad_request", ""),
        (b" " * 20_000, "too_large", "16384"),
    ],
    ids=range(13),
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(server, body, code, word):
    status, answer = server.request("POST", "/api/tables", body)
    assert 400 <= status < 500
    assert answer["code"] == code
    assert word in answer["message"]


def test_a_name_is_tidied_but_stays_text(server, party):
    table = party()
    table.join(" <b>Žofie</b>\x1b ")
    table.join("")
    names = [seat["name"] for seat in server.get(table.path)["seats"]]
    assert names[0] == "<b>Žofie</b>?"
    assert names[1].isalpha()
    assert names[2] is None
    assert server.request("POST", table.path + "/seats", {"name": "x" * 25})[0] == 400


def test_the_manuals_client_plays_its_match(server, capsys):
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    example = page.split("```python slow\n")[1].split("```")[0]
    exec(example.replace(":8000", f":{server.port}"), {})
    assert len(json.loads(capsys.readouterr().out)) == 3
