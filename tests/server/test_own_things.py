"""A person's things follow them, and nothing but their own proof opens them."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from clients import finish
from databases import only_on, sql
from own_devices import Device, code_of, owners_link
from systems import windows_lacks

from kibitz.server.device_label import device_label
from kibitz.server.routes.people import TABLES_LISTED
from kibitz.table.state import hashed

PROGRESS = "progress.wizard"


def learned(*lessons, **drills):
    return {"kibitz": 2, "lessons": [*lessons], "drills": drills, "matches": [], "mistakes": []}


def refusal(server, path, **body):
    status, answer = server.request("POST", f"/api/{path}", body)
    assert 400 <= status < 500, answer
    return answer["code"]


def test_a_link_brings_a_persons_tables_matches_rules_and_progress_to_another_device(server):
    phone = Device(server, "Ann")
    table = phone.play_a_match()
    phone.keep("rules.wizard", {"players": 5})
    phone.keep(PROGRESS, learned("tricks"))
    tablet = Device(server, code=phone.link())
    assert (tablet.id, tablet.tables()) == (phone.id, [table])
    assert tablet.matches() == phone.matches() != []
    assert tablet.items() == {"rules.wizard": {"players": 5}, PROGRESS: learned("tricks")}
    tablet.ask("people/sync", {"name": " Anna\x1b "})
    assert re.fullmatch(r"Anna[^\x1b]*", phone.ask("people/sync", {})["name"])


def test_no_name_link_or_hosts_power_opens_another_persons_things(server):
    ann, host = Device(server, "Ann"), Device(server, "Ann")
    ann.play_a_match()
    ann.keep(PROGRESS, learned("tricks"))
    (match,) = ann.matches()
    Device(server, code=(used := ann.link()))
    replaced, _latest = ann.link(lasting=True), ann.link(lasting=True)
    expired = ann.link()
    sql(server.db, "UPDATE links SET expires = 1 WHERE code_hash = :code", code=hashed(expired))
    table = ann.sit(host.open_table("human", "human", "random"))
    with closing(ann.connect(table)) as socket:
        transfer = socket.do("transfer").latest["transfer"]["code"]

    for code in (used, replaced, expired, table, transfer, ann.id, "Ann", hashed(ann.secret), ""):
        body = {"code": code, "device": "x" * 32, "person": ann.id}
        for call in ("people/whose_link", "people/add_device", "people/merge", "owner/link"):
            assert host.refused(call, body) == "bad_code", (call, code)
    host.ask(
        "people/adopt",
        {
            "tokens": [f"profile:{ann.id}", ann.id],
            "passes": [{"table": table, "token": f"profile:{ann.id}"}],
        },
    )
    for device in ann.ask("people/devices")["devices"]:
        host.ask("people/end_device", {"id": device["id"]})
    taker = Device(server, "Ann")
    taker.ask(f"tables/{table}/transfers", {"code": transfer})

    for stranger in (host, taker):
        assert (stranger.matches(), stranger.items()) == ([], {})
        assert stranger.refused("coach/review", {"id": match}) == "not_found"
        assert match not in json.dumps(stranger.ask("people/data"))
    assert server.request("GET", "/api/people/data")[0] == 403
    assert len(ann.ask("people/devices")["devices"]) == 2


def test_a_link_that_works_once_lets_in_one_of_those_who_race_for_it(server):
    code = Device(server, "Ann").link()

    def add(number):
        body = {"code": code, "device": str(number) * 32}
        return server.request("POST", "/api/people/add_device", body)[0]

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(add, range(4)))
    assert sorted(answers) == [200, 403, 403, 403]
    assert add(answers.index(200)) == 200, "The winner may ask again, if its answer was lost."


def test_two_tabs_with_one_secret_make_one_person(server):
    with ThreadPoolExecutor(4) as threads:
        made = threads.map(lambda _: server.post("/api/people/new", device="t" * 32), range(4))
        assert len({answer["id"] for answer in made}) == 1


def test_ending_a_device_ends_its_socket_and_every_link_but_signing_out_ends_no_link(server):
    phone = Device(server, "Ann")
    lasting = phone.link(lasting=True)
    borrowed = Device(server, code=lasting)
    borrowed.ask("people/sign_out", {})
    lost = Device(server, code=lasting)
    table, once = phone.open_table("human", "human", "human"), lost.link()
    with closing(lost.connect(table)) as socket:
        (other,) = [one for one in phone.ask("people/devices")["devices"] if not one["own"]]
        phone.ask("people/end_device", {"id": other["id"]})
        socket.expect("error", code="bad_device")
    assert lost.refused("people/data") == borrowed.refused("people/data") == "bad_device"
    assert {refusal(server, "people/whose_link", code=code) for code in (lasting, once)} == {
        "bad_code"
    }
    assert phone.tables() == [table]


def test_an_unknown_device_is_told_from_an_ended_one_which_cannot_come_back(server):
    ended, unknown, other = Device(server, "Ann"), Device(server, "Ben"), Device(server, "Cy")
    ended.ask("people/forget", {})
    sql(server.db, "DELETE FROM devices WHERE profile_id = :id", id=unknown.id)
    assert (ended.refused("people/tables"), unknown.refused("people/tables")) == (
        "bad_device",
        "no_device",
    )
    assert refusal(server, "people/new", device=ended.secret) == "bad_device"
    assert (
        refusal(server, "people/add_device", code=other.link(), device=ended.secret) == "bad_code"
    )
    assert server.post("/api/people/new", device=unknown.secret)["id"] != unknown.id
    assert unknown.refused("people/sync", {"id": unknown.id}) == "no_device"


def test_two_devices_never_erase_each_others_progress(server):
    phone = Device(server, "Ann")
    tablet = Device(server, code=phone.link())
    version, _value = phone.keep(PROGRESS, learned("tricks", bidding=[1, 2]))
    base = {"version": version, "drills": {"bidding": [1, 2]}}
    phone.keep(PROGRESS, learned("tricks", "trump", bidding=[2, 3]), **base)
    later = learned("tricks", "bids", bidding=[1, 4])
    version, both = tablet.keep(PROGRESS, later, **base)
    assert (both["lessons"], both["drills"]) == (["tricks", "trump", "bids"], {"bidding": [2, 5]})
    assert tablet.keep(PROGRESS, None)[1] == both, "Only who has seen it can delete it."
    assert phone.ask("people/sync", {"known": {PROGRESS: version}})["items"] == {}
    assert phone.keep(PROGRESS, None, version=version)[1] is None


def test_a_device_that_proves_two_people_merges_them_and_loses_nothing(server):
    old, new = Device(server, "Ann"), Device(server, "")
    tables = {old.play_a_match(), new.play_a_match()}
    matches = {*old.matches(), *new.matches()}
    old.keep(PROGRESS, learned("tricks"))
    version, _value = new.keep(PROGRESS, learned("trump"))
    new.keep("rules.wizard", {"players": 5})
    assert new.ask("people/merge", {"code": (code := old.link())}) == {"id": old.id, "name": "Ann"}
    assert refusal(server, "people/whose_link", code=code) == "bad_code"
    for device in (old, new):
        assert (set(device.tables()), set(device.matches())) == (tables, matches)
        assert PROGRESS in device.ask("people/sync", {"known": {PROGRESS: version}})["items"]
        assert device.items()[PROGRESS]["lessons"] == ["tricks", "trump"]
        assert device.items()["rules.wizard"] == {"players": 5}


def test_house_rules_that_yield_in_a_merge_are_kept_under_a_name(server):
    ann, gran = Device(server, "Ann"), Device(server, "Gran")
    for key, hers in ("rules.mau-mau", {"hand_size": 7}), ("rules.wizard", {"players": 3}):
        ann.keep(key, {"players": 5})
        gran.keep(key, hers)
    gran.ask("people/merge", {"code": ann.link()})
    items = ann.items()
    (named,) = items.pop("named.mau-mau")
    assert (named["name"], named["rules"]["hand_size"]) == ("Gran", 7)
    assert items == {"rules.mau-mau": {"players": 5}, "rules.wizard": {"players": 5}}


def test_counts_that_are_equal_by_chance_are_added_up_in_a_merge(server):
    old, new = Device(server, "Ann"), Device(server)
    for second, device in enumerate([old, new]):
        device.keep(PROGRESS, learned(puzzles=[1, 1]) | {"puzzles": [[second, "", 1000, True]]})
    new.ask("people/merge", {"code": old.link()})
    assert old.items()[PROGRESS]["drills"] == {"puzzles": [2, 2]}


def test_named_rules_that_do_not_fit_together_are_refused_and_not_dropped(server):
    def named(letter):
        return [{"name": f"{letter}{number}", "rules": {}} for number in range(31)]

    old, new, key = Device(server, "Ann"), Device(server), "named.wizard"
    old.keep(key, named("a"))
    new.keep(key, named("b"))
    assert new.refused("people/merge", {"code": old.link()}) == "bad_request"
    assert new.refused("people/import", old.ask("people/data")) == "bad_request"
    changed = {"key": key, "value": json.dumps(named("c")), "version": 0}
    assert new.ask("people/sync", {"changed": changed})["refused"]
    assert (old.items()[key], new.items()[key]) == (named("a"), named("b"))


@pytest.mark.parametrize(
    ("puzzles", "later", "both"),
    [([], [1, 2], [1, 2]), ([[5, "", 1000, True]], [2, 3], [2, 3]), ([], [2, 3], [3, 5])],
)
def test_a_merge_adds_up_answers_unless_they_have_one_past(server, puzzles, later, both):
    old, new = Device(server, "Ann"), Device(server)
    old.keep(PROGRESS, learned(puzzles=[1, 2]) | {"puzzles": puzzles})
    new.keep(PROGRESS, learned(puzzles=later) | {"puzzles": puzzles})
    new.ask("people/merge", {"code": old.link()})
    assert old.items()[PROGRESS]["drills"] == {"puzzles": both}


def test_the_download_has_everything_but_secrets_and_forgetting_leaves_nothing(server):
    ann, ben = Device(server, "Annabelle"), Device(server, "Ben")
    table = ben.sit(ann.open_table("human", "human", "random"))
    with closing(ann.connect(table)) as one, closing(ben.connect(table)) as other:
        finish(one, other)
    ann.keep(PROGRESS, learned("tricks"))
    code, data = ann.link(lasting=True), ann.ask("people/data")
    assert (data["name"], data["progress"]) == ("Annabelle", {"wizard": learned("tricks")})
    assert [match["record"]["game"] for match in data["matches"]] == ["wizard"]
    stored = str([sql(server.db, f"SELECT * FROM {name}") for name in ("devices", "links")])
    for secret in (code, ann.secret):
        assert secret not in stored + server.log + json.dumps(data)
        assert hashed(secret) not in json.dumps(data)

    ann.ask("people/forget", {})
    assert ann.refused("people/data") == "bad_device"
    for name in ("profiles", "devices", "links", "profile_items"):
        assert ann.id not in str(sql(server.db, f"SELECT * FROM {name}"))
    assert len(ben.matches()) == 1
    assert "Annabelle" not in json.dumps([ben.ask("people/data"), ben.ask(f"tables/{table}")])


def test_only_the_latest_owners_link_looks_after_people_even_on_loopback(server):
    ann, twin = Device(server, "Ann"), Device(server, "Ann")
    earlier, code = code_of(owners_link(server)), code_of(owners_link(server))
    for wrong in ("", earlier, ann.secret, ann.link(lasting=True)):
        for call in ("people", "rename", "merge", "remove", "link"):
            body = {"code": wrong, "person": ann.id, "into": twin.id, "name": "X"}
            assert refusal(server, f"owner/{call}", **body) == "bad_code"
    assert refusal(server, "people/whose_link", code=code) == "bad_code"
    assert "#owner" not in server.log

    def as_owner(call, **body):
        return server.post(f"/api/owner/{call}", code=code, **body)

    as_owner("merge", person=twin.id, into=ann.id)
    assert refusal(server, "owner/merge", code=code, person=ann.id, into=twin.id) == "bad_request"
    as_owner("rename", person=ann.id, name="Anna")
    assert Device(server, code=code_of(as_owner("link", person=ann.id)["url"])).id == ann.id
    listed = {one["id"]: (one["name"], one["devices"]) for one in as_owner("people")["people"]}
    assert (listed[ann.id], listed.get(twin.id)) == (("Anna", 3), None)
    as_owner("remove", person=ann.id)
    assert twin.refused("people/devices") == "bad_device"
    assert refusal(server, "owner/link", code=code, person=ann.id) == "not_found"


def test_the_command_looks_after_people_while_their_server_runs(
    new_server, database_kind, kibitz_command
):
    with new_server(database_kind, heartbeat_seconds=0.2, new_people_per_hour=4) as server:

        def people(*words, code=0):
            return kibitz_command(["people", *words, "--db", server.db], code=code)

        ann, twin, ben = Device(server, "Ann"), Device(server, "ann"), Device(server, "Ben")
        table = ann.sit(ben.open_table("human", "human", "human"))
        assert re.findall(r"^[0-9a-f]{6}", people(), re.M) == [
            one.id[:6] for one in (ann, twin, ben)
        ]
        assert f"{ann.id}, {twin.id}" in people("link", "Ann", code=2)
        assert "--yes" in people("merge", twin.id[:6], ann.id, code=2)
        people("merge", twin.id[:6], ann.id, "--yes")
        people("rename", "Ann", "Anna")
        link = people("link", "anna", "--public-url", "https://example.org/cards")
        assert link.startswith("https://example.org/cards/#me/")
        assert Device(server, code=code_of(link)).tables() == twin.tables() == [table]
        assert refusal(server, "people/new") == "too_fast"
        assert "terminal" in people("owner", code=2)

        left = ann.sit(ben.open_table("human", "human", "human"))
        with closing(ann.connect(left)) as socket:
            socket.do("chat", text="Farewell")
            socket.send("leave")
            socket.expect("error", code="removed")

        def is_remembered():
            return re.search("Ann|Farewell", str(sql(server.db, "SELECT state FROM tables")))

        assert is_remembered()
        people("remove", "Anna", "--yes")
        assert ann.refused("people/tables") == "bad_device"
        deadline = time.monotonic() + 30
        while is_remembered():
            assert time.monotonic() < deadline
            time.sleep(0.05)


@only_on("sqlite")
@windows_lacks("pty and termios")
def test_a_terminal_gets_the_owners_link(server):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "kibitz", "people", "owner", "--db", server.db]
    subprocess.run(command, stdout=theirs, stderr=subprocess.DEVNULL, check=True, timeout=120)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        (code,) = re.findall(r"/#owner/([\w-]+)", terminal.read(4096).decode())
    assert "people" in server.post("/api/owner/people", code=code)


@pytest.mark.parametrize(
    ("agent", "label"),
    [
        ("Mozilla/5.0 (Linux; Android 14) Chrome/126.0 Mobile Safari/537.36", "Android, Chrome"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1", "iPhone, Safari"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/126.0 Safari/537.36 Edg/126.0", "Windows, Edge"),
        ("curl/8.5.0", ""),
    ],
)
def test_a_device_is_named_for_its_system_and_browser(agent, label):
    assert device_label(agent) == label


def test_an_unfinished_table_stays_listed_behind_many_finished_ones(server):
    ann = Device(server, "Ann")
    left, *later = (ann.open_table("human", "human", "poor") for _table in range(TABLES_LISTED + 2))
    for table in later:
        sql(server.db, "UPDATE tables SET finished = true WHERE id = :id", id=table)
    assert ann.tables() == [*later[:0:-1], left]
