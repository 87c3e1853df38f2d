"""Who may do what with a score pad, and what becomes of it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from kibitz.pad.state import new_pad
from kibitz.server.limits import Limits
from kibitz.server.pads import Pads
from kibitz.store.sql import pads, profiles
from kibitz.store.sql.store import Store
from kibitz.table.refusals import Refusal

NAMES = ["Ann", "Ben", "Cy"]


class Device:
    def __init__(self, server, name):
        self.server = server
        self.headers = {"Kibitz-Device": server.post("/api/people/new", name=name)["device"]}

    def ask(self, path, body=None):
        """The answer, or the refusal."""
        method = "GET" if body is None else "POST"
        return self.server.request(method, f"/api/{path}", body, self.headers)[1]

    def new_pad(self):
        wanted = {"game": "wizard", "rules": {"rounds": [1]}, "names": NAMES, "dealer": 2, "own": 0}
        return f"pads/{self.ask('pads', wanted)['id']}"

    def change(self, pad, kind, **change):
        n = self.ask(pad)["n"]
        return self.ask(
            f"{pad}/changes", {"id": f"{n}", "n": n, "change": {"type": kind, **change}}
        )

    def finish(self, pad):
        for entry in 1, 0, 0, 1:
            self.change(pad, "enter", key=self.ask(pad)["question"]["key"], entry=entry)

    def counted(self):
        found = self.ask("scoreboard/matches", {})["matches"]
        return [[seat["score"] for seat in one["seats"]] for one in found if one["real_cards"]]


def test_only_the_keeper_writes_and_each_person_claims_one_column(server):
    ann, ben, eve = (Device(server, name) for name in ("Ann", "Benno", "Ann"))
    pad = ann.new_pad()
    seen = server.get(f"/api/{pad}")
    assert (seen["you"], seen["claimed"]) == ({"keeper": False, "seat": None}, [0])
    assert server.get(f"/api/{pad}?version={seen['version']}") is None
    assert "<svg" in server.get(f"/api/{pad}/qr.svg")
    assert server.request("POST", f"/api/{pad}/claim", {"seat": 1})[0] == 403
    assert ben.ask(f"{pad}/claim", {"seat": 1})["you"]["seat"] == 1
    refused = [
        ben.change(pad, "enter", key="bid.0", entry=1),
        ben.ask(f"{pad}/claim", {"seat": 2}),
        ben.ask(f"{pad}/discard", {}),
        eve.ask(f"{pad}/claim", {"seat": 0}),
        eve.ask(f"{pad}/release", {"seat": 1}),
    ]
    assert {one["code"] for one in refused} == {"not_allowed"}
    assert eve.ask(f"{pad}/claim", {"seat": 3})["code"] == "bad_request"
    assert (eve.ask(pad)["claimants"], ann.ask(pad)["claimants"]["1"]) == ({}, "Benno")
    assert [len(one.ask("pads")["pads"]) for one in (ann, ben, eve)] == [1, 1, 0]
    assert ann.change(pad, "enter", key="bid.0", entry=2)["message"].startswith("What does Ann")
    assert ann.ask(f"{pad}/release", {"seat": 1})["claimed"] == [0]
    assert ann.ask(f"{pad}/discard", {}) == {}
    assert ann.ask(pad)["code"] == ann.ask("pads/%00")["code"] == "not_found"


def test_an_entry_that_arrives_several_times_at_once_is_made_once(server):
    ann = Device(server, "Ann")
    pad, sent = ann.new_pad(), {"type": "enter", "key": "bid.0", "entry": 1}
    with ThreadPoolExecutor(4) as pool:
        again = [{"id": "x", "n": 0, "change": sent}] * 4
        answers = list(pool.map(ann.ask, [f"{pad}/changes"] * 4, again))
    assert [(one["n"], one["version"]) for one in answers] == [(1, 2)] * 4


def test_the_statistics_follow_each_correction_and_claim(server):
    ann, ben = Device(server, "Ann"), Device(server, "Ben")
    pad = ann.new_pad()
    ann.finish(pad)
    assert (ann.counted(), ben.counted()) == ([[30, 20, 20]], [])
    ben.ask(f"{pad}/claim", {"seat": 1})
    entries = ann.ask(pad)["rounds"][0]["entries"]
    ann.change(pad, "correct", round=0, entries=entries | {"bid.1": 1})
    assert ann.counted() == ben.counted() == [[30, -10, 20]]
    assert ann.ask(f"{pad}/discard", {})["code"] == "out_of_step"
    ann.ask(f"{pad}/release", {"seat": 1})
    assert ben.counted() == []
    ann.change(pad, "undo")
    assert ann.counted() == []


@pytest.fixture
def store(database_url):
    opened = Store(database_url)
    yield opened
    opened.close()


def add(link, pad_id, keeper, finished, *claimants):
    claims = {seat: profile.id for seat, profile in enumerate(claimants)}
    pad = new_pad("wizard", {}, NAMES, 2, 0)[0]
    pads.add(link, pads.StoredPad(pad_id, 1, keeper.id, finished, pad, claims))


def test_a_merged_person_keeps_one_column_and_a_forgotten_one_leaves_no_name(store):
    with store.engine.begin() as link:
        ann, twin, ben = (profiles.create(link, name) for name in ("Ann", "Ann", "Ben"))
        add(link, "shared", twin, True, ann, ben, twin)
        add(link, "alone", twin, True, twin)
        add(link, "unfinished", ann, False, ann, ben)
        pads.merge(link, ann, twin)
        assert [(one.keeper, one.seat_of(ann)) for one in pads.of_profile(link, ann)] == [
            (ann.id, 0)
        ] * 3
        assert pads.of_profile(link, twin) == []
        pads.forget(link, ann)
        (left,) = pads.of_profile(link, ben)
        assert (left.pad.names, left.claims, left.keeper) == (["", "Ben", "Cy"], {1: ben.id}, "")
        assert pads.load(link, "alone") is None


def test_a_pad_goes_only_if_it_is_unfinished_and_its_room_is_needed(store):
    with store.engine.begin() as link:
        ann = profiles.create(link, "Ann")
        add(link, "left", ann, False, ann)
        add(link, "finished", ann, True)

    async def run():
        pad = new_pad("wizard", {}, NAMES, 2, 0)[0]
        with pytest.raises(Refusal, match="is full"):
            await Pads(store, Limits(tables=1)).create(pad, ann, None, "here")
        brief = Pads(store, Limits(keep_days=1e-9, tables=2))
        assert [one.id for one in await brief.of(ann, 1)] == ["left"]
        for _pad in range(2):
            assert "left" in [one.id for one in await brief.of(ann, 9)]
            await brief.create(pad, ann, None, "here")
            brief.tidy()
        return [one.id for one in await brief.of(ann, 9)]

    assert asyncio.run(run())[2:] == ["finished"]
