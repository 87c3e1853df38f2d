"""Every command is answered, and a device is told which ones it may send."""

from clients import finish, mover

OFFERS = {
    "chat": {"text": "hi"},
    "transfer": {},
    "hold": {"holding": False},
    "settings": {},
    "pause": {"paused": False},
    "stop": {"stopping": False},
    "configure": {},
    "start": {},
}


def test_a_command_with_an_id_is_answered_by_it(party):
    (ann,) = party().seat("Ann")
    ann.send("settings", clock=30, id=7)
    ann.expect("done", id=7)
    assert ann.latest["table"]["settings"]["clock"] == 30
    for kind, code in [("pause", "not_playing"), ("dance", "bad_message")]:
        ann.send(kind, id="x")
        ann.expect("error", id="x", code=code)
    ann.do("settings", clock=0).do("chat", text="hi", id={"not": "an id"})
    assert [message["id"] for message in ann.heard if message["type"] == "done"] == [7]


def test_a_chat_line_that_is_sent_again_is_added_once(party):
    table = party()
    (ann,) = table.seat("Ann")
    ann.do("chat", text="hi", id="a").do("chat", text="hi", id="b")
    again = table.connect(table.tokens[0], extras=True).do("chat", text="hi", id="a")
    assert again.latest["done"]["id"] == "a"
    assert [message["type"] for message in again.heard].count("chat") == 2


def test_just_what_is_not_offered_is_refused(party):
    table = party()
    ann, ben = table.seat("Ann", "Ben")
    watcher = table.connect(extras=True)
    for _phase in ("lobby", "playing"):
        for socket in (watcher, ben, ann):
            for kind, values in OFFERS.items():
                if kind in socket.table["you"]["may"]:
                    socket.do(kind, **values)
                else:
                    assert socket.refused(kind, **values)
    seat_of_ann = next(at for at, seat in enumerate(ann.table["seats"]) if seat["name"] == "Ann")
    assert ben.table["you"]["may_stand_in"] == []
    ann.close()
    ben.expect("table", lambda told: told["you"]["may_stand_in"] == [seat_of_ann])
    ben.do("stand_in", seat=seat_of_ann)


def test_a_full_table_waits_until_the_host_lets_go_or_is_gone(party):
    for release in (lambda host: host.do("hold", holding=False), lambda host: host.close()):
        table = party()
        (ann,) = table.seat("Ann")
        ann.do("hold")
        ben, _cy = table.seat("Ben", "Cy")
        assert ben.table["phase"] == "lobby"
        release(ann)
        ben.expect("table", phase="playing")


def test_a_bot_that_filled_a_seat_gives_way_after_a_change_of_rules(party):
    table = party("human", "smart", "human", rules={"rounds": [1]})
    (ann,) = table.seat("Ann")
    ann.do("start")
    (late,) = table.seat("Ben")
    finish(ann)
    ann.do("configure", seats=[seat["person"] or seat["kind"] for seat in ann.table["seats"]])
    ann.do("start")
    assert late.table["you"]["seat"] is not None


def test_an_earlier_match_against_bots_goes_on_at_a_new_table(party):
    table = party("human", "smart", "smart")
    (ann,) = table.seat("Ann")
    finish(ann)
    ann.do("start")
    asked = {"table": table.id, "match": 1, "move": 0, "name": "Ann"}
    made = table.server.post("/api/coach/play_on", **asked)
    first = table.server.get(table.path + "/record?match=1")
    table.id = made["id"]
    copy = table.connect(made["token"], extras=True)
    assert mover(copy).table["you"]["alone"]
    finish(copy)
    record = table.server.get(f"/api/tables/{made['id']}/record")
    assert (record["origin"], record["assisted"]) == (first["id"], [0])
    assert record["shuffles"][0] == first["shuffles"][0]
