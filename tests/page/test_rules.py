"""A family's rules, from the home page to another family's table."""

from playwright.sync_api import expect

SMALL = (320, 568)


def test_rules_are_chosen_named_shared_and_told_to_whoever_joins(person, tmp_path):
    ann, ben = person(size=SMALL).visit(), person(size=SMALL)
    tile = ann.page.locator("[data-game=mau-mau]")
    dealt = ann.page.get_by_label("Cards dealt")
    ann.tap("Prší")
    tile.get_by_text("House rules").tap()
    dealt.fill("6")
    dealt.blur()
    ann.tap("Back to: 4")
    expect(dealt).to_have_value("4")
    expect(ann.page.locator(".changed")).to_have_count(0)
    dealt.fill("5")
    dealt.blur()
    ann.sees("Cards dealt", ".changed")
    ann.page.get_by_label("Name of these rules").fill("<b>Gran</b>")
    ann.tap("Keep under this name")
    ann.sees("<b>Gran</b>", "dialog .switches")
    ann.tap("Show the link")
    ann.page.wait_for_function("() => document.querySelector('.keeping .qr')?.naturalWidth")
    expect(ann.page.locator(".keeping .qr")).to_be_in_viewport(ratio=0.99)
    link = ann.page.get_by_label("Link", exact=True).input_value().partition("#")[2]
    with ann.page.expect_download() as download:
        ann.tap("Download a rule file")
    download.value.save_as(tmp_path / "ours.toml")
    ann.tap("Done", "Mau-Mau")
    tile.get_by_text("House rules").tap()
    expect(ann.page.locator(".rule:not(.changed)", has=dealt)).to_have_count(1)
    ann.tap("Close", "Prší")

    ben.visit("#" + link[:-20]).sees("cut off", "dialog")
    ben.tap("Close")
    (tmp_path / "bad.toml").write_text('game = "prsi"\nhand_sise = 5')
    ben.page.locator("[type=file]").set_input_files(tmp_path / "bad.toml")
    ben.sees("bad.toml: Line 2: There is no option", "dialog")
    ben.tap("Close")
    ben.page.locator("[type=file]").set_input_files(tmp_path / "ours.toml")
    ben.sees("Cards dealt: 5", "dialog")
    expect(ben.page).to_have_url(f"{ben.address}/#{link}")
    assert ben.page.evaluate("localStorage['kibitz.named.mau-mau']") is None
    ben.tap("Keep and use")
    ben.sees("Prší", "[data-game=mau-mau] h2")
    ben.excuse("status of 400")

    tile.get_by_text("Play with friends").tap()
    ann.sees("Cards dealt: 5", ".unusual")
    ann.sees("Your rules “<b>Gran</b>”", ".lobby")
    table = ann.page.url.rpartition("/")[2]
    ben.visit(f"t/{table}").sees("Cards dealt: 5", ".unusual")
    ann.tap("Change game or rules")
    expect(ann.button("<b>Gran</b>")).to_have_attribute("aria-pressed", "true")
    ann.tap("Undo all changes")
    expect(dealt).to_have_value("4")
    ann.tap("Done")
    ben.sees("The rules have changed", ".lobby")
    expect(ann.page.locator(".own-rules")).to_have_count(0)
    ben.visit()
    ann.page.locator(".join input").fill("Ann")
    ann.tap("Sit down", "Start with bots in the open seats")
    ann.page.wait_for_selector(".board")
    cy = person(size=SMALL).visit(f"t/{table}")
    cy.sees("Rules at this table", "dialog")
    cy.tap("Got it")
    expect(cy.page.locator("dialog")).to_have_count(0)
    assert not ann.has("dialog")

    secret = ben.page.evaluate("JSON.parse(localStorage['kibitz.me']).device")
    _status, own = ben.server.request("POST", "/api/people/sync", {}, {"Kibitz-Device": secret})
    assert "<b>Gran</b>" in own["items"]["named.mau-mau"]["value"]


def test_the_form_says_so_while_named_rules_are_too_many_to_follow_their_person(person):
    named = [{"name": f"Set {size}", "rules": {"hand_size": size}} for size in range(61, 0, -1)]
    ann = person(size=SMALL).visit()
    ann.page.evaluate(
        "(named) => localStorage['kibitz.named.mau-mau'] = JSON.stringify(named)", named
    )
    ann.visit().page.locator("[data-game=mau-mau]").get_by_text("House rules").tap()
    ann.sees("too many sets of rules", ".keeping")
    ann.tap("Delete")
    expect(ann.page.locator(".keeping")).not_to_contain_text("too many")
