"""An evening with real cards."""

import csv

from browsing import CUT_OFF, listed
from playwright.sync_api import expect

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo"]
ROUNDS = 10


def totals(one):
    return one.page.locator(".pad-sheet tfoot td")


def test_a_whole_wizard_evening_is_scored(person, audit):
    ann = person(size=(320, 568)).visit()
    ann.page.locator("[data-game=wizard]").get_by_role("button", name="Score pad").tap()
    for count in 5, 6:
        ann.tap("Add a player")
        expect(ann.page.locator(".pad-names input")).to_have_count(count)
    for number, name in enumerate(NAMES, 1):
        ann.page.get_by_role("textbox", name=f"Player {number}").fill(name)
    ann.page.get_by_label("Deals first").select_option(label="Flo")
    audit(ann, ".pad-setup")
    ann.tap("Start", "Share")
    link = ann.page.get_by_role("textbox", name="Link").input_value()
    ann.tap("Close")

    ben = person().visit(link[link.index("#") :])
    ben.tap("Claim your column")
    ben.page.locator("dialog li", has_text="Ben").get_by_role("button").tap()
    expect(ben.page.locator(".pad-sheet .own")).to_have_text("Ben")

    # In each round Ann bids and takes every trick, and the others none.
    for size in range(1, ROUNDS + 1):
        order = [NAMES[(size - 1 + step) % 6] for step in range(6)]
        ann.sees(f"{order[-1]} deals {size} card")
        for name in order:
            if (size, name) == (2, "Di"):
                ann.page.route("**/changes*", lambda route: route.abort())
                ann.tap("What does Di bid? 0")
                ann.sees("No connection")
                ann.page.reload()
                ann.page.unroute("**/changes*")
            else:
                ann.tap(f"What does {name} bid? {size if name == 'Ann' else 0}")
        for name in order[: min(order.index("Ann") + 1, 5)]:
            ann.tap(f"How many tricks for {name}? {size if name == 'Ann' else 0}")
        if size == 3:
            expect(totals(ben)).to_have_text(["120", *["60"] * 5])
            audit(ann, ".pad-keys")
    ann.sees("Ann wins!")
    ann.sees("only for those who claim their column", ".pad-desk")

    # It was Ben who took the first trick.
    ann.page.locator(".pad-sheet button").first.tap()
    ann.tap("How many tricks for Ann? 0")
    ann.sees("The tricks add up to 0, but this round has 1.", "dialog")
    expect(ann.button("Save")).to_be_disabled()
    audit(ann, "dialog .wrong")
    ann.page.get_by_role("group", name="Tricks").get_by_role("button", name="Ben").tap()
    ann.tap("How many tricks for Ben? 1", "Save")
    for one in ann, ben:
        expect(totals(one)).to_have_text(["710", "170", *["200"] * 4])
    assert not ben.has(".pad-sheet button, .pad-key")

    with ben.page.expect_download() as saved:
        ben.tap("Download as CSV")
    rows = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert len(rows) == ROUNDS * len(NAMES)
    assert [rows[1][key] for key in ("name", "bid", "tricks", "points")] == ["Ben", "0", "1", "-10"]

    ben.tap("All games")
    ben.sees("Ann, Ben, Cy, Di, Ed, Flo", listed("Score pads"))
    ben.tap("Statistics")
    ben.sees("real cards", ".matches")
    ann.excuse(CUT_OFF)
