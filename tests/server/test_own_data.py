"""One file takes a person's things to a server, where they touch nobody else, or to a device."""

import json
from contextlib import closing
from copy import deepcopy

import pytest
from clients import finish
from databases import only_on, sql
from own_devices import Device
from places import SAMPLES
from serving import Server

from kibitz.coach.progress import MISTAKES_KEPT
from kibitz.server.own_data.file import MOST_KIB, MOST_MATCHES
from kibitz.stats import exchange, upkeep
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.stats.statistics import Statistics
from kibitz.table.state import hashed

NOTHING_NEW = {"matches": 0, "pads": 0, "unfinished": 0, "items": 0}


class OnDevice(Server):
    """The application as the static site sets it up."""

    def program(self):
        code = """if True:
            import functools, runpy
            from kibitz.server.services import Services
            Services.__init__ = functools.partialmethod(Services.__init__, on_device=True)
            runpy.run_module("kibitz", run_name="__main__")"""
        return ["-c", code]


@pytest.fixture
def sample():
    return json.loads((SAMPLES / "person-1.json").read_bytes())


@pytest.fixture
def idle_server(new_server, database_kind):
    """Nobody is playing there, so no imported position can pass for one in play."""
    with new_server(database_kind) as server:
        yield server


def added(device, file):
    answer = device.ask("people/import", file)
    return {key: answer[key] for key in NOTHING_NEW}


def own_line(device):
    games = device.ask("scoreboard/overview", {})["games"]
    (line,) = [player for game in games for player in game["players"] if "you" in player]
    return line


def enter(device, pad, *entries):
    for entry in entries:
        seen = device.ask(pad)
        change = {"type": "enter", "key": seen["question"]["key"], "entry": entry}
        device.ask(f"{pad}/changes", {"id": f"{seen['n']}", "n": seen["n"], "change": change})


def new_pad(device, *entries):
    wanted = {"game": "wizard", "rules": {"rounds": [1]}, "names": ["Žofie", "Ben", "Cy"]}
    pad = f"pads/{device.ask('pads', wanted | {'dealer': 2, 'own': 0})['id']}"
    enter(device, pad, *entries)
    return pad


def play_on_one_phone(socket, moves=100):
    for _move in range(moves):
        if socket.table["phase"] != "playing":
            return
        while not (movers := [at for at in socket.view["view"]["to_move"] if at < 2]):
            if socket.table["phase"] != "playing":
                return
        socket.do("uncover", seat=movers[0]).move()


def fill(phone):
    """Gives the table that is left in play."""
    phone.keep("rules.wizard", {"players": 5})
    phone.keep("named.wizard", [{"name": "Sunday", "rules": {"players": 4}}])
    phone.keep("progress.wizard", json.loads((SAMPLES / "progress-2.json").read_bytes()))
    phone.play_a_match()
    for moves in 100, 2:
        table = phone.open_table("human", "human", "poor")
        with closing(phone.connect(table)) as socket:
            play_on_one_phone(socket.do("add_guest", name="Ben"), moves)
    for seat in range(2):
        review = "INSERT INTO reviews VALUES (:id, :seat, 'points', 3, 1.5)"
        sql(phone.server.db, review, id=phone.matches()[0], seat=seat)
    new_pad(phone, 1, 0, 0, 1)
    new_pad(phone, 1)
    return table


@pytest.mark.slow
@only_on("sqlite")
def test_a_fresh_device_gets_all_back_and_a_round_trip_adds_nothing(server, tmp_path):
    def statistics(device):
        careers = [device.ask("scoreboard/player", {"player": name}) for name in ("Žofie", "Ben")]
        return device.ask("scoreboard/overview", {}), careers

    with (
        OnDevice(tmp_path / "old", "--open-scoreboard") as old,
        OnDevice(tmp_path / "new", "--open-scoreboard") as new,
    ):
        phone, fresh, at_home = Device(old, "Žofie"), Device(new), Device(server)
        table = fill(phone)
        file = phone.ask("people/data")
        pads = [pad["id"] for pad in phone.ask("pads")["pads"]]
        for secret in phone.id, phone.secret, hashed(phone.secret), *phone.tables(), *pads:
            assert secret not in json.dumps(file)

        assert added(fresh, file) == {"matches": 2, "pads": 2, "unfinished": 1, "items": 3}
        assert own_line(phone)["rated"] == 2
        assert (statistics(fresh), fresh.items()) == (statistics(phone), phone.items())
        assert added(fresh, file) == added(phone, fresh.ask("people/data")) == NOTHING_NEW
        assert added(at_home, file) == {"matches": 2, "pads": 2, "unfinished": 0, "items": 3}
        assert added(phone, at_home.ask("people/data")) == NOTHING_NEW

        (going_on,) = fresh.tables()
        with closing(phone.connect(table)) as there, closing(fresh.connect(going_on)) as here:
            assert here.view["view"] == there.view["view"]
            play_on_one_phone(here)
            assert added(fresh, file) == NOTHING_NEW
            assert added(phone, fresh.ask("people/data"))["matches"] == 1
            play_on_one_phone(there)
        assert own_line(phone)["matches"] == own_line(fresh)["matches"] == 4, "It counts once."

        enter(fresh, f"pads/{fresh.ask('pads')['pads'][0]['id']}", 0, 0, 1)
        assert added(phone, fresh.ask("people/data"))["pads"] == 1
        assert [pad["finished"] for pad in phone.ask("pads")["pads"]] == [True, True]


@pytest.mark.slow
def test_on_a_server_an_import_is_unrated_and_only_its_persons(server, sample, tmp_path):
    ann, ben = Device(server, "Ann"), Device(server, "Ben")
    table = ben.sit(ann.open_table("human", "human", "poor"))
    with closing(ann.connect(table)) as one, closing(ben.connect(table)) as other:
        finish(one, other)
    ann.open_table("human", "poor", "poor")
    ann.keep("rules.wizard", {"players": 3})
    ann.keep("progress.wizard", {"kibitz": 2, "lessons": ["trump"], "drills": {"bids": [1, 2]}})
    assert ann.ask("people/data")["unfinished"] == []
    assert added(ann, ann.ask("people/data")) == NOTHING_NEW

    with closing(Statistics.open(server.db)) as statistics:

        def what_others_see():
            scopes = EVERYTHING, Scope(frozenset([f"profile:{ben.id}"]), everything=True)
            whole = [(statistics.overview(one), statistics.matches(one)) for one in scopes]
            return whole, ben.ask("scoreboard/player", {"player": "Ben"}), ben.ask("pads")

        before, line = what_others_see(), own_line(ann)
        answer = ann.ask("people/import", sample)
        assert (answer["matches"], answer["pads"], answer["only_on_device"]) == (2, 2, 1)
        assert added(ann, sample) == added(ann, ann.ask("people/data")) == NOTHING_NEW
        enter(ann, f"pads/{ann.ask('pads')['pads'][0]['id']}", 0, 0, 1)
        upkeep.rebuild(statistics, str, max)
        assert what_others_see() == before
        now = own_line(ann)
        assert (now["name"], now["matches"], now["coach"][0]["reviews"]) == ("Ann", 5, 1)
        assert (now["rated"], now["rating"]) == (1, line["rating"])
        listed = ann.ask("scoreboard/matches", {})["matches"]
        assert [one["rated"] for one in listed].count(True) == 1
        on_open_scoreboard = Scope(frozenset([f"profile:{ann.id}"]), everything=True)
        assert statistics.overview(on_open_scoreboard)["matches"] == before[0][0][0]["matches"] + 4

        exchange.export(statistics, str(tmp_path / "out"), max, str)
        with closing(Statistics.open(f"sqlite:///{tmp_path / 'other.db'}")) as moved:
            exchange.import_files(moved, [str(tmp_path / "out")], str, max)
            for scope in EVERYTHING, on_open_scoreboard:
                assert moved.overview(scope) == statistics.overview(scope)

    items = ann.items()
    assert items["rules.wizard"] == {"players": 3}
    progress = items["progress.wizard"]
    assert {*progress["lessons"]} == {"trump", *sample["progress"]["wizard"]["lessons"]}
    assert progress["drills"] == sample["progress"]["wizard"]["drills"] | {"bids": [1, 2]}
    ann.ask("people/forget", {})
    kept = str(sql(server.db, "SELECT id FROM results"))
    assert [one["id"] in kept for one in listed] == [one["rated"] for one in listed]


@pytest.mark.slow
def test_a_copy_of_anothers_match_neither_claims_nor_reveals_it(idle_server):
    server = idle_server
    ann, eve = Device(server, "Ann"), Device(server, "Eve")
    ann.play_a_match()
    stolen, (original,) = ann.ask("people/data"), ann.matches()
    stolen["matches"][0]["reviews"] = [{"seat": 0, "unit": "points", "moves": 1, "loss": 99}]
    before = ann.ask("scoreboard/overview", {})
    assert added(eve, stolen)["matches"] == 1
    (copy,) = eve.matches()
    assert eve.refused("scoreboard/match", {"id": original}) == "not_found"
    assert ann.refused("scoreboard/match", {"id": copy}) == "not_found"
    with closing(eve.connect(eve.ask("coach/play_on", {"id": copy, "move": 1})["id"])) as socket:
        finish(socket)
    assert (len(eve.matches()), own_line(eve)["matches"]) == (2, 1)
    assert ann.ask("scoreboard/overview", {}) == before
    twin = Device(server)
    eve.ask("people/merge", {"code": twin.link()})
    assert added(twin, stolen)["matches"] == 0


@pytest.mark.slow
def test_what_two_merged_people_have_both_imported_counts_once(server, sample):
    def things(device):
        line, drills = own_line(device), device.items()["progress.wizard"]["drills"]
        return line["matches"], line["coach"], drills, len(device.ask("pads")["pads"])

    ann, twin = Device(server, "Ann"), Device(server)
    ann.keep("progress.wizard", {"kibitz": 2, "lessons": ["only hers"]})
    unreviewed = [one | {"reviews": []} for one in sample["matches"]]
    added(ann, sample | {"matches": unreviewed})
    added(twin, sample)
    once = things(twin)
    twin.ask("people/merge", {"code": ann.link()})
    assert things(ann) == once
    assert added(ann, sample) == NOTHING_NEW

    player, importer = Device(server, "Ben"), Device(server)
    player.play_a_match()
    played = player.matches()
    added(importer, player.ask("people/data"))
    player.ask("people/merge", {"code": importer.link()})
    assert (importer.matches(), own_line(importer)["rated"]) == (played, 1)


@pytest.mark.slow
@only_on("sqlite")
def test_mistakes_for_which_there_is_no_room_are_counted_and_can_come_later(server, sample):
    def progress(keys, settled=()):
        mistakes = [{"view": {}, "move": key, "key": key} for key in keys]
        return {"kibitz": 2, "mistakes": mistakes, "settled": settled}

    def left_out(device):
        file = sample | {"matches": [], "progress": {"wizard": progress(["a", "b", "c", "0"])}}
        return device.ask("people/import", file)["mistakes_left_out"]

    full, mended = Device(server), Device(server)
    full.keep("progress.wizard", progress(map(str, range(MISTAKES_KEPT - 1))))
    mended.keep("progress.wizard", progress(map(str, range(1, MISTAKES_KEPT - 2)), ["0"]))
    assert (left_out(full), left_out(full), left_out(mended)) == (2, 2, 0)


def changed(data, value, *path):
    data = inner = deepcopy(data)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return data


@pytest.mark.slow
@only_on("sqlite")
def test_a_bad_file_is_named_and_imports_nothing(server, sample):
    device, text = Device(server), json.dumps(sample, indent=1, ensure_ascii=False)
    bad = [
        (b"", "empty"),
        (text[:-200].encode(), "truncated"),
        (b"game = 'wizard'", "not a file from"),
        (sample["matches"][0]["record"], "not a file from"),
        ({"kibitz_person": 2}, "newer Kibitz"),
        (changed(sample, [0, "Z9"], "matches", 1, "record", "moves", 2), '"matches" 2: Move 3'),
        (changed(sample, 2, "matches", 0, "seat"), '"seat"'),
        (changed(sample, sample["unfinished"], "matches"), "not finished"),
        (changed(sample, ["Ann"], "pads", 1, "pad", "names"), '"pads" 2'),
        (changed(sample, 2, "pads", 0, "pad", "kibitz"), "newer Kibitz"),
        (changed(sample, 7, "progress", "wizard"), "progress.wizard"),
        (changed(sample, [{"record": 0, "seat": 0}] * (MOST_MATCHES + 1), "matches"), "10000"),
    ]
    for file, cause in bad:
        status, answer = device.request("people/import", file)
        assert (status, cause in answer["message"]) == (400, True), answer
    headers = {"Kibitz-Device": device.secret, "Content-Length": str(MOST_KIB * 1024 + 1)}
    assert server.request("POST", "/api/people/import", b"{", headers)[0] == 413
    assert server.request("POST", "/api/people/import", sample)[0] == 403
    untouched = device.ask("people/data")
    assert [key for key in untouched if untouched[key]] == ["kibitz_person", "devices"]

    of_a_mod = changed(sample, ["royal_tax"], "matches", 0, "record", "mods")
    answer = device.ask("people/import", of_a_mod)
    assert (answer["matches"], answer["need_mods"]) == (1, 1)
    assert added(device, text.replace("\n", "\r\n").encode("utf-16"))["matches"] == 1
    assert device.ask("people/sync", {})["name"] == "Žofie"
