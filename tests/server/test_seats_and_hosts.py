"""Lasting people at tables: their seats, the host's role, invitations and shared devices."""

import json
from contextlib import ExitStack, closing

import pytest
from clients import Party, Socket, finish, mover

NAMES = ("Ann", "Ben", "Cid")


class Device:
    """A lasting person's."""

    def __init__(self, server, sockets, name):
        self.server, self._sockets, self.secret = server, sockets, None
        self.secret = self.post("/api/people/new", name=name)["device"]

    def request(self, path, body=None):
        headers = {"Kibitz-Device": self.secret} if self.secret else {}
        return self.server.request("GET" if body is None else "POST", path, body, headers)

    def post(self, path, **body):
        status, answer = self.request(path, body)
        assert status == 200, answer
        return answer

    def open(self, seats=("human",) * 3, game="wizard"):
        rules = {"rounds": [1, 2]} if game == "wizard" else None
        return self.post("/api/tables", game=game, rules=rules, seats=seats)["id"]

    def connect(self, table, on=None, **hello):
        socket = Socket(on or self.server, table, device=self.secret, extras=True, **hello)
        return self._sockets.enter_context(closing(socket))

    def sit(self, table, **body):
        self.post(f"/api/tables/{table}/seats", wait=True, **body)
        return self.connect(table).sync()

    def matches(self):
        return self.post("/api/scoreboard/matches")["matches"]


@pytest.fixture
def device(server):
    with ExitStack() as sockets:
        yield lambda name="", on=server: Device(on, sockets, name)


@pytest.fixture
def three(device):
    """The table's id, its people's devices and their sockets. Ann is the host."""
    devices = [device(name) for name in NAMES]
    table = devices[0].open()
    return table, devices, [one.sit(table) for one in devices]


def until(socket, such):
    return socket.table if such(socket.table) else socket.expect("table", such)


def go_away(socket, witness):
    seat = socket.table["you"]["seat"]
    socket.close()
    until(witness, lambda told: not told["seats"][seat]["present"])


def person(socket):
    return socket.table["you"]["person"]


def news(socket):
    return [one["text"] for one in socket.table.get("news", ())]


def names(socket):
    return [seat["name"] for seat in socket.table["seats"]]


def test_a_person_hosts_and_sits_once_with_no_token_and_under_their_own_name(device):
    ann = device("Ann")
    made = ann.post("/api/tables", game="mau-mau", seats=["human"] * 3)
    tab = ann.connect(made["id"]).sync()
    for name in ("Ann", "Ben"):
        assert ann.post(f"/api/tables/{made['id']}/seats", name=name) == {"seat": 0}
    assert "host_token" not in made
    assert (names(tab), tab.table["you"]["host"]) == (["Ann", None, None], True)
    assert len(tab.do("start").view["view"]["hand"]) >= 5
    assert device("Ann").connect(made["id"]).view["view"]["hand"] == []


def test_a_rename_reaches_the_table_and_a_forgotten_person_leaves_no_name(server, three):
    table, (_ann, bens, _cid), (ann, ben, cid) = three
    ben.do("chat", text="my address")
    bens.post("/api/people/sync", name="Benno", known={})
    until(ann, lambda told: told["seats"][1]["name"] == "Benno")
    finish(ann, ben, cid)
    assert server.get(f"/api/tables/{table}/record")["names"] == ["Ann", "Benno", "Cid"]
    bens.post("/api/people/forget")
    ben.expect("error", fatal=True)
    heard = json.dumps(all_that_a_spectator_hears(server, table))
    assert not any(word in heard for word in ("Benno", "my address"))


def all_that_a_spectator_hears(server, table):
    with closing(Socket(server, table, extras=True, screen=True)) as watcher:
        return watcher.sync().heard


def test_an_ended_device_loses_its_socket(three):
    table, (_ann, bens, _cid), (_host, ben, _other) = three
    (own,) = bens.request("/api/people/devices")[1]["devices"]
    bens.post("/api/people/end_device", id=own["id"])
    ben.expect("error", code="bad_device", fatal=True)
    bens.connect(table).expect("error", code="bad_device")


def test_a_released_devices_seat_and_role_become_its_persons(party, device):
    table, ann = party(), device("Ann")
    old, _ben, _cid = table.seat(*NAMES)
    hand = old.view["view"]["hand"]
    held = {"table": table.id, "token": table.tokens[0], "host": table.host_token}
    ann.post("/api/people/adopt", tokens=[], passes=[held])
    old.expect("error", code="moved")
    new = ann.connect(table.id)
    assert (new.view["view"]["hand"], new.table["you"]["host"]) == (hand, True)
    assert table.connect(host=table.host_token).refused("pause") == "not_host"


def test_a_transfer_moves_one_seat_and_opens_no_match(server, device, three):
    table, _devices, sockets = three
    finish(*sockets)
    code = sockets[1].do("transfer").latest["transfer"]["code"]
    token = server.post(f"/api/tables/{table}/transfers", code=code)["token"]
    sockets[1].expect("error", code="moved")
    seen = server.post("/api/scoreboard/matches", tokens=[token])["matches"]
    assert seen == server.post("/api/scoreboard/matches")["matches"]
    code, dee = sockets[0].do("transfer").latest["transfer"]["code"], device("Dee")
    assert dee.post(f"/api/tables/{table}/transfers", code=code) == {"seat": 0}
    assert dee.connect(table).table["you"]["host"]
    assert dee.matches() == seen


def test_a_seat_that_the_host_gives_away_brings_no_past_and_is_unrated(server, device, three):
    table, devices, (ann, ben, cid) = three
    finish(ann, ben, cid)
    ann.do("start")
    seat = ben.table["you"]["seat"]
    hand, new_phone = ben.view["view"]["hand"], device("ben")
    public = len(new_phone.matches())
    new = new_phone.sit(table, returning=True)
    assert ann.refused("give_seat", seat=seat, person=person(new)) == "present"
    go_away(ben, ann)
    assert [one["claims"] for one in ann.table["waiting"]] == [seat]
    assert cid.refused("give_seat", seat=seat, person=person(cid)) == "not_host"
    ann.do("give_seat", seat=seat, person=person(new))
    assert (new.view["view"]["hand"], cid.table["seats"][seat]["given"]) == (hand, True)
    assert news(cid) == ["The host has given the seat of Ben to another device."]
    assert devices[1].connect(table).view["view"]["hand"] == []
    assert len(new_phone.matches()) == public
    finish(ann, new, cid)
    assert server.get(f"/api/tables/{table}/record")["stand_ins"] == [seat]
    assert [len(one.matches()) - public for one in (new_phone, *devices)] == [1, 2, 1, 2]


def test_a_namesake_claims_a_seat_unless_they_say_that_they_are_another(party):
    table = party("human", "human", game="mau-mau")
    host, north = table.seat("South", "North")
    go_away(north, host)
    table.join("North", wait=True)
    table.join("North", wait=True, returning=False)
    assert [one.get("claims") for one in host.table["waiting"]] == [1, None]
    assert host.refused("give_seat", seat=1, person=3) == "no_person"  # Not connected.
    assert host.refused("give_seat", seat=1, person=1) == "bad_seats"  # It may be a bot.
    new = table.connect(table.tokens[2]).sync()
    assert names(host.do("give_seat", seat=1, person=3)) == ["South", "North"]
    assert new.view["view"]["seat"] == 1
    table.connect(table.tokens[1]).expect("error", code="moved")


def test_a_host_who_takes_a_rivals_hand_is_seen_and_unrated_until_the_end(server, three):
    table, devices, (ann, ben, cid) = three
    go_away(ben, ann)
    ann.do("give_seat", seat=1, person=person(ann))
    assert news(cid) == ["Ben now plays on the device of Ann."]
    assert (ann.table["you"]["seats"], ann.view["view"]["hand"]) == ([0, 1], [])
    ben = devices[1].connect(table).sync()
    assert (ben.view["view"]["seat"], ann.view["view"]["seat"]) == (1, 0)
    assert news(ben) == news(cid)
    assert [seat["given"] for seat in ben.table["seats"]] == [False, True, False]
    finish(ann, ben, cid)
    assert server.get(f"/api/tables/{table}/record")["stand_ins"] == [0, 1]


def test_the_role_is_handed_over_and_passes_on_when_the_host_leaves(party):
    table = party()
    ann, ben, cid = table.seat(*NAMES)
    assert ben.refused("make_host", person=person(ben)) == "not_host"
    ann.do("pause").do("make_host", person=person(cid))
    assert (ann.refused("pause"), ann.table["host"]) == ("not_host", person(cid))
    assert table.connect(host=table.host_token).refused("pause") == "not_host"
    ann.close()
    until(cid, lambda told: not told["seats"][0]["present"])
    cid.send("leave")
    until(ben, lambda told: told["you"]["host"])
    assert news(ben) == ["Cid is the host now.", "Ben is the host now."]
    assert not ben.do("pause", paused=False).table["paused"]


def test_a_moment_away_does_not_cost_the_role(party):
    table = party()
    ann, ben, _cid = table.seat(*NAMES)
    go_away(ann, ben)
    assert (ben.refused("pause"), news(ben)) == ("not_host", [])


def test_an_absent_hosts_role_passes_on_and_returns_unless_they_were_removed(
    new_server, database_kind
):
    with ExitStack() as running:
        first = running.enter_context(new_server(database_kind, host_seconds=0.2))
        second = first
        if database_kind == "postgresql":
            second = type(first)(first.folder / "b", db=first.db, host_seconds=0.2)
            running.enter_context(second)
        table = running.enter_context(closing(Party(first, ["human"] * 2, "mau-mau")))
        (ann,), token = table.seat("Ann"), table.join("Ben")
        ben = running.enter_context(closing(Socket(second, table.id, token=token, extras=True)))
        ann.do("pause").close()
        until(ben, lambda told: told["you"]["host"])
        assert not ben.do("pause", paused=False).table["paused"]

        ann = table.connect(table.tokens[0], host=table.host_token, extras=True)
        assert ann.table["you"]["host"]
        until(ben, lambda told: not told["you"]["host"])
        ann.close()
        until(ben, lambda told: told["you"]["host"])
        ben.do("remove", person=1)
        assert table.connect(host=table.host_token).refused("pause") == "not_host"


def test_a_replaced_invitation_opens_nothing_and_disturbs_no_player(server, party, device):
    table = party()
    ann, ben = table.seat("Ann", "Ben")
    cids, bens = device("Cid"), device("Ben")
    cid, watcher = cids.sit(table.id), table.connect(extras=True).sync()
    finish(ann, ben, cid)
    ann.do("settings", public=True)
    ann.do("remove", person=person(ben), new_invitation=True).do("chat", text="At last")
    ben.expect("error", code="removed")
    watcher.expect("error", code="no_table", fatal=True)
    new = cid.table["id"]
    assert cid.table["url"] == table.url.replace(table.id, new) != table.url
    assert new not in json.dumps([ben.heard, watcher.heard, server.get("/api/tables")])

    past = {"table": table.id, "match": 1, "move": 0, "token": table.tokens[1]}
    calls = [(table.path + end, None) for end in ("", "/record", "/replay", "/qr.svg")]
    calls += [(table.path + "/seats", {"wait": True}), (table.path + "/transfers", {"code": ""})]
    calls += [("/api/qr", {"text": table.url}), (f"{table.path}{'A' * 12}/record", None)]
    calls += [(f"/api/coach/{job}", past) for job in ("position", "review", "play_on")]
    calls += [("/api/coach/advice", {"table": table.id, "n": 0})]
    for path, body in calls:
        assert bens.request(path, body)[0] == 404, path
    bens.connect(table.id).expect("error", code="no_table")

    assert cids.request(table.path)[1]["id"] == new
    assert cids.request(table.path + "/record")[1] == server.get(f"/api/tables/{new}/record")
    assert cids.connect(table.id).table["you"]["name"] == "Cid"
    assert table.connect(table.tokens[0], extras=True).table["you"]["name"] == "Ann"
    assert bens.sit(new).table["you"]["name"] == "Ben"


def share(device, game, *guests):
    ann = device("Ann")
    table = ann.open(["human"] * (1 + len(guests)), game)
    phone = ann.sit(table)
    for name in guests:
        phone.do("add_guest", name=name)
    return ann, table, phone


@pytest.mark.parametrize("game", ["wizard", "knife-fight"])
def test_a_shared_device_gets_a_hand_only_from_uncovering_to_the_end_of_that_turn(device, game):
    ann, table, phone = share(device, game, *NAMES[1 : 3 if game == "wizard" else 2])
    tab, told_missed = ann.connect(table, closing=True), False
    while not (covered := phone.view)["over"]:
        assert (covered["view"]["seat"], covered["view"]["hand"]) == (None, [])
        assert phone.refused("move", n=0, move="bid:0") == "not_seated"
        seat, since = covered["pass_to"], len(phone.heard)
        told_missed |= bool(phone.do("uncover", seat=seat).view.get("missed"))
        while phone.view["view"]["legal"]:
            phone.move()
        views = [told["view"] for told in phone.heard[since:] if told["type"] == "view"]
        assert {view["seat"] for view in views} == {seat, None}
    seen = [told for told in tab.sync().heard if told["type"] == "view"]
    assert {one["view"]["seat"] for told in seen for one in (told, told.get("closing", told))} == {
        None
    }
    assert told_missed


def test_a_shared_device_gets_hints_only_for_the_uncovered_hand(device):
    ann, table, phone = share(device, "wizard", "Ben", "Cid")
    for seat in range(3):
        phone.do("coach", seat=seat)

    def with_hints():
        asked = {seat: {"table": table, "n": 0, "seat": seat} for seat in (0, 1, 2, None)}
        answers = {seat: ann.request("/api/coach/advice", asked[seat])[0] for seat in asked}
        return {seat: status for seat, status in answers.items() if status != 403}

    assert with_hints() == {}
    seat = phone.view["pass_to"]
    phone.do("uncover", seat=seat)
    assert with_hints() == {seat: 200}


def test_guests_come_and_go_with_their_phone_and_can_get_their_own(device):
    anns, bens = device("Ann"), device("Ben")
    table = anns.open(["human"] * 5)
    ann, ben = anns.sit(table), bens.sit(table)
    assert device().connect(table).refused("add_guest", name="X") == "not_seated"
    for name in ("Cid", "Dee"):
        ben.do("add_guest", name=name)
    assert ben.refused("remove", person=person(ann)) == "not_host"
    ben.do("remove", person=4).do("add_guest", name="Eve")
    assert [seat["shares"] for seat in ann.do("start").table["seats"]] == [None, None, 2, 2, None]
    cid = device("Cid").sit(table, returning=True)
    ann.do("give_seat", seat=2, person=person(cid))
    assert (ben.table["you"]["seats"], cid.view["view"]["seat"]) == ([1, 3], 2)
    ann.do("remove", person=person(ben))
    ben.expect("error", code="removed")
    kinds = [seat["kind"] for seat in ann.table["seats"]]
    assert kinds == ["human", "smart", "human", "smart", "smart"]
    assert mover(ann, cid)
