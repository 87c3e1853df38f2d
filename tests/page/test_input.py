"""Input is meant, every command is answered, and Back, reload and links work."""

import json
import os
import random
import re

import pytest
from browsing import CORNER, CUT_OFF, listed
from clients import finish, mover
from playwright.sync_api import expect

from .deals import SHORT

SMALL = (320, 568)
LOOK_MS = 450
# More seeds, and every game: KIBITZ_HASTY_MATCHES=3
MATCHES = int(os.environ.get("KIBITZ_HASTY_MATCHES", "0"))
HASTY = [(game, seed) for game in SHORT for seed in range(MATCHES)] or [("wizard", 0)]
# Notes each command that goes out. Only a gesture's first can be meant, and only from its target.
NOTE_COMMANDS = """() => {
    Object.assign(window, { sent: [], gesture: 0, stroke: 0, began: 0, late: 0, hit: null });
    window.aimed = null;
    const count = (event) => {
        if (!stroke++) began = event.timeStamp;
        late = event.timeStamp - began;
        hit = event.target;
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, count, true);
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        const { type } = JSON.parse(text);
        const meant = aimed?.contains(hit) && !sent.some((one) => one.gesture === gesture);
        if (!["ping", "pong"].includes(type)) sent.push({ type, gesture, stroke, late, meant });
        send.call(this, text);
    };
}"""
NEXT_TARGET = """() => {
    gesture++;
    stroke = 0;
    const steps = document.querySelector("dialog") ? ["dialog footer .primary"] : [
        ".asking [data-move=call]", ".hand:not(:has(.picked)) .fits",
        ".asking .offer[data-move]:not(.standing)"];
    const target = steps.map((step) => document.querySelector(step)).find(Boolean);
    (window.aimed = target)?.focus();
    return target?.getBoundingClientRect().toJSON();
}"""


@pytest.mark.parametrize(("game", "seed"), HASTY)
def test_double_taps_and_held_keys_make_no_unmeant_move(game, seed, party, device):
    seats = ["human", "smart", "smart"][: 2 if game == "knife-fight" else 3]
    table = party(*seats, game=game, rules=SHORT[game])
    (own,) = table.seat("Ann")
    ann, chance = device(table, size=SMALL).hurry(), random.Random(seed)
    page = ann.page
    page.evaluate(NOTE_COMMANDS)
    for _gesture in range(400):
        page.wait_for_timeout(LOOK_MS)
        if own.table["match"] == 2:
            break
        if not (box := page.evaluate(NEXT_TARGET)):
            continue
        how = chance.choice(["tap", "tap", "key", "held key"])
        # A second tap on a picked card puts it back, as it should.
        if game == "janosch" and ann.has(".hand .card:focus"):
            how = "held key"
        for gap in (chance.randrange(30, 200), 0):
            if how == "tap":
                page.touchscreen.tap(box["x"] + CORNER["x"], box["y"] + CORNER["y"] + 8)
            else:
                (page.keyboard.press if how == "key" else page.keyboard.down)("Enter")
            page.wait_for_timeout(gap)
        if how == "held key":
            page.wait_for_timeout(LOOK_MS)
            page.keyboard.down("Enter")
            page.keyboard.up("Enter")
        # A busy machine can stretch a double tap into two taps.
        limit = float("inf") if how == "held key" else 400
        sent = page.evaluate("sent.filter((one) => one.gesture === gesture)")
        assert [one for one in sent if not one["meant"] and 0 < one["late"] < limit] == []
    assert own.table["match"] == 2


def test_quick_taps_pick_several_cards_and_a_sent_discard_cannot_be_cancelled(turn):
    def sets(view):
        return [move.split() for move in view["legal"] if " " in move and "JK" not in move]

    ann, *_rest, view = turn("janosch", such=sets, size=SMALL)
    ann.page.locator("[data-stock]").tap()
    ann.sees("You cannot draw now.", ".notice")
    ann.hurry().page.wait_for_timeout(LOOK_MS)
    for code in sets(view)[0]:
        ann.tap_card(ann.card(code))
    expect(ann.page.locator(".hand .picked")).to_have_count(len(sets(view)[0]))
    ann.context.set_offline(True)
    ann.page.wait_for_timeout(LOOK_MS)
    ann.page.evaluate("hurried = false")
    ann.page.locator(".offer[data-move]:not(.standing)").first.tap()
    ann.sees("Sending your move")
    expect(ann.button("Cancel")).to_have_count(0)
    ann.excuse(CUT_OFF)


def test_a_barred_bid_says_why_and_after_a_result_the_focus_is_on_the_next_thing(turn):
    rules = {"rounds": [2, 1], "even_bids": "forbidden"}
    ann, own, rivals, _table, view = turn(
        "wizard", rules, lambda view: len(view["legal"]) == 2, moves=2, size=SMALL
    )
    (barred,) = {"bid:0", "bid:1", "bid:2"} - set(view["legal"])
    ann.sees(f"Not {barred[-1]}: the bids may not add up to 2.")
    while not own.view["view"]["sheet"] or mover(own, *rivals) is not own:
        mover(own, *rivals).move()
    ann.button("Next round").press("Enter")
    expect(ann.page.locator(".offer:not(.standing)").first).to_be_focused()


def test_back_closes_what_is_on_top_and_a_reload_or_a_link_keeps_it(party, device):
    table = party("human", "human", "smart")
    finish(*table.seat("Ann", "Ben"))
    ann = device(table, size=SMALL)
    page, dialog, address = ann.page, ann.page.locator("dialog"), f"{ann.address}/t/{table.id}"
    page.wait_for_function("() => document.querySelector('dialog') && history.state?.unaddressed")
    page.go_back()
    expect(dialog).to_have_count(0)
    ann.tap("Menu", "Settings")
    ann.sees("Large cards")
    page.reload()
    ann.sees("Large cards")
    page.goto(f"{address}?open=review+1")
    page.get_by_text("Every choice").tap()
    page.locator(".review details .row").last.tap()
    page.wait_for_selector(".coach .verdict")
    ann.tap("Rules")
    page.reload()
    page.wait_for_selector("dialog section")
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    page.wait_for_selector(".coach .verdict")
    page.go_back()
    expect(page.locator(".summary")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page).to_have_url(address)

    ann.visit().sees("between matches", listed("Continue"))
    ann.tap("How to play")
    page.wait_for_selector("dialog section")
    page.go_back()
    expect(dialog).to_have_count(0)
    expect(page).to_have_url(ann.address + "/")


def test_the_rules_form_holds_the_start_and_saves_what_it_shows(party, device):
    table = party(game="mau-mau")
    (own,) = table.seat("Ann")
    ann = device(table, size=SMALL)
    ann.tap("Change game or rules")
    ann.page.get_by_label("Length").select_option("1")
    expect(ann.page.locator("[aria-busy]")).to_have_count(0)
    ann.page.locator("dialog select").nth(1).select_option(index=1)
    expect(ann.page.locator("[aria-busy]")).to_have_count(0)
    expect(ann.page.get_by_label("Length")).to_have_value("1")
    table.seat("Ben", "Cy")
    ann.page.get_by_label("Cards dealt").fill("12")
    ann.tap("Done")
    expect(ann.page.locator("dialog .error")).not_to_be_empty()
    assert own.table["phase"] == "lobby"
    ann.page.get_by_label("Packs").first.fill("2")
    ann.tap("Done")
    expect(ann.page.locator(".hand .card")).to_have_count(12)
    ann.excuse("status of 400")


def test_chat_has_a_badge_waits_for_the_connection_and_keeps_a_refused_line(party, device):
    table = party()
    host, _ben = table.seat("Ann", "Ben")
    ben = device(table, 1, size=SMALL)
    host.do("chat", text="hello")
    ben.page.locator(".badged").tap()
    ben.context.set_offline(True)
    field = ben.page.get_by_label("Message")
    field.fill("on my way")
    ben.tap("Send")
    ben.sees("on my way", ".sending")
    ben.context.set_offline(False)
    host.expect("chat", text="on my way")
    expect(ben.page.locator(".sending")).to_have_count(0)
    field.evaluate("(field) => field.removeAttribute('maxlength')")
    field.fill("a" * 301)
    ben.tap("Send")
    ben.sees("1 to 300 letters", "dialog")
    expect(field).to_have_value("a" * 301)
    ben.tap("Close")
    assert not ben.has(".badged")
    ben.excuse(CUT_OFF)


def test_another_s_transfer_link_asks_first_and_loses_no_seat(party, device):
    table = party("human", "human", game="knife-fight")
    _ann, ben = table.seat("Ann", "Ben")
    ann, asked = device(table), []
    ann.page.on("dialog", lambda question: asked.append(question.message))
    ann.page.goto(f"{ann.page.url}#{ben.do('transfer').latest['transfer']['code']}")
    expect(ann.page).not_to_have_url(re.compile("#"))
    assert "You sit here as Ann" in asked[0]
    ann.tap("Menu", "Play as Ann")
    expect(ann.page.locator("dialog")).to_have_count(0)
    ((_id, kept),) = json.loads(ann.page.evaluate("localStorage['kibitz.passes']"))
    assert (kept["token"], kept["others"][0]["name"]) == (table.tokens[0], "Ben")


def test_a_coach_that_hangs_is_given_up_and_can_be_asked_again(person):
    ann, held = person(), []
    ann.page.clock.install()
    ann.page.route("**/coach/*", lambda route: route.continue_() if held else held.append(route))
    with ann.page.expect_request("**/coach/*"):
        ann.visit("#learn/wizard")
    ann.page.clock.run_for(36_000)
    ann.sees("takes too long")
    ann.tap("Try again")
    ann.page.wait_for_selector(".proposal")
