"""A person's things outlive a browser's storage, and the server's address."""

import json

from browsing import listed
from clients import finish
from databases import sql
from own_devices import Device, code_of, owners_link
from places import SAMPLES
from playwright.sync_api import expect
from serving import Server

LEARNED = {"kibitz": 1, "lessons": ["tricks"]}


def stored(one, key):
    return json.loads(one.page.evaluate("(key) => localStorage[`kibitz.${key}`] ?? 'null'", key))


def shown_link(one):
    link = one.page.locator(".own-link input").input_value()
    one.tap("Close")
    return link


def has_lessons_done(one, count):
    one.visit("#learn/wizard").page.wait_for_selector(".step")
    expect(one.page.locator(".step.done")).to_have_count(count)


def test_the_server_comes_back_under_another_address(person, tmp_path, audit):
    with Server(tmp_path) as server:
        ann = person(on=server).visit()
        ann.page.get_by_label("Your name").fill("Ann")
        ann.page.locator("[data-game=wizard]").get_by_text("House rules").tap()
        ann.page.get_by_label("Players").select_option("5")
        ann.tap("Done")
        ann.page.locator("[data-game=wizard]").get_by_text("Play the computer").tap()
        ann.await_turn()
        hand = ann.hand()
        has_lessons_done(ann.remember("progress.wizard", LEARNED), 1)
        ann.visit().tap("You and your devices", "Make my link")
        audit(ann, ".own-link .qr")
        saved = shown_link(ann)
        bens = Device(server, "Ben")
        bens.play_a_match()
        ann.page.close()

        # A browser takes another port for another site, and so starts with empty storage.
        earlier = server.port
        while server.port == earlier:
            server.kill()
            server.port = 0
            server.start()
        ann, ben, owner = (person(on=server) for _ in range(3))
        ann.visit().tap("Played here before?")
        ann.page.get_by_label("Link").fill(saved)
        ann.tap("Open", "Go on as Ann")
        ann.page.locator(listed("Continue")).get_by_role("button").tap()
        ann.await_turn()
        assert ann.hand() == hand
        assert stored(ann, "rules.wizard")["players"] == 5
        has_lessons_done(ann, 1)

        # Ben saved no link, and has typed his name again before he asks the owner.
        ben.visit().page.get_by_label("Your name").fill("Benny")
        ben.tap("You and your devices")
        ben.sees("this device")
        owner.page.goto(owners_link(server, owner.address))
        audit(owner, ".tables .button")
        assert owner.page.url.endswith("/#owner")
        owner.page.reload()
        owner.page.get_by_text(f"Ben ({bens.id[:6]})").tap()
        owner.tap("Make their link")
        ben.page.goto(link := shown_link(owner))
        ben.sees("This is Ben's link, but this device is Benny's.")
        assert code_of(link) not in ben.page.url
        ben.tap("Both are me: merge them")
        ben.sees("between matches", listed("Continue"))
        expect(ben.page.get_by_label("Your name")).to_have_value("Ben")
        has_lessons_done(ben, 0)

        # Ann ends the device of the old address, and Ben's is ended from his other one.
        ann.visit("#me").tap("End")
        expect(ann.page.locator(".rows li")).to_have_count(1)
        audit(ann, ".rows li")
        ben.remember("progress.wizard", LEARNED)
        bens.ask("people/end_device", {"id": bens.ask("people/devices")["devices"][-1]["id"]})
        ben.page.reload()
        ben.sees("This device has been signed out")
        assert (stored(ben, "me"), stored(ben, "progress.wizard")) == (None, None)
        ben.tap("Start afresh")
        expect(ben.page.get_by_label("Your name")).to_have_value("")
        ben.excuse("403")


def test_a_restored_or_exchanged_database_costs_a_device_nothing(person, server):
    def comes_back(*lessons):
        """Gives the person that it is then."""
        ann.visit("#me").page.reload()
        ann.sees("this device")
        ann.page.wait_for_function(
            "() => JSON.parse(localStorage['kibitz.synced.progress.wizard'] ?? '{}')?.version > 0"
        )
        ann.tap("Add a device")
        tablet = Device(server, code=code_of(shown_link(ann)))
        assert tablet.ask("people/sync", {})["name"] == "Ann"
        assert tablet.items()["progress.wizard"]["lessons"] == [*lessons]
        assert stored(ann, "progress.wizard")["lessons"] == [*lessons]
        return tablet.id

    ann = person(stored={"prefs": {"name": "Ann"}, "progress.wizard": LEARNED})
    first = comes_back("tricks")
    sql(server.db, "DELETE FROM profile_items WHERE profile_id = :id", id=first)
    assert comes_back("tricks") == first

    sql(server.db, "DELETE FROM devices WHERE profile_id = :id", id=first)
    ann.remember("progress.wizard", LEARNED | {"lessons": ["trump"]})
    second = comes_back("trump")
    assert second != first

    sql(server.db, "UPDATE devices SET profile_id = :a WHERE profile_id = :b", a=first, b=second)
    assert comes_back("tricks", "trump") == first
    ann.excuse("403")


def test_what_a_released_device_kept_becomes_its_persons(person, party, server):
    sample = json.loads((SAMPLES / "device-1.json").read_bytes())
    kept = {key.removeprefix("kibitz."): value for key, value in sample.items()}
    past, going_on = party("human", "random", "random"), party()
    finish(*past.seat("Žofie"))
    kept["tokens"] += past.tokens
    kept["passes"].append(
        [going_on.id, {"token": going_on.join("Žofie"), "host": going_on.host_token}]
    )

    phone = person(stored=kept).visit()
    phone.sees("Žofie", listed("Continue"))
    assert (stored(phone, "passes"), stored(phone, "tokens")) == ([], [])
    phone.tap("You and your devices", "Add a device")
    tablet = Device(server, code=code_of(shown_link(phone)))
    (table,) = tablet.ask("people/tables")["tables"]
    assert (table["id"], table["you"]["seat"], table["you"]["host"]) == (going_on.id, 0, True)
    assert len(tablet.matches()) == 1
    assert server.post("/api/scoreboard/matches", tokens=past.tokens)["matches"] == []
    kept["progress.wizard"]["kibitz"] = 2  # It is stored in today's format.
    assert tablet.items() == {key: kept[key] for key in ("rules.mau-mau", "progress.wizard")}

    with phone.page.expect_download() as download:
        phone.tap("Download my data")
    assert json.loads(download.value.path().read_bytes())["name"] == "Žofie"
    phone.tap("Forget me")
    phone.sees("This server has forgotten you.")
    assert tablet.refused("people/tables") == "bad_device"

    phone.tap("Start afresh")
    phone.visit("#me")
    chooser = phone.page.locator("input[type=file]")
    chooser.set_input_files(SAMPLES / "pad-1.json")
    phone.sees("pad-1.json: This is not a file from")
    assert "400" in phone.errors.pop()
    phone.tap("Close")
    chooser.set_input_files(download.value.path())
    phone.sees("This was added to your things.")
    assert stored(phone, "prefs")["name"] == "Žofie"
    assert stored(phone, "progress.wizard") == kept["progress.wizard"]
