"""Phones that die, leave or are passed round."""

import json

from browsing import listed
from playwright.sync_api import expect


def invitation(table):
    return {"id": table.id, "host_token": table.host_token}


def ann_and_ben(party, person, **wanted):
    table = party("human", "human", **wanted)
    return (
        table,
        person().sit(invitation(table), "Ann", hosting=True),
        person().sit(invitation(table), "Ben"),
    )


def test_a_phone_is_replaced_in_mid_match(party, person):
    table, ann, ben = ann_and_ben(party, person, game="knife-fight")
    ben.await_turn()
    hand = ben.hand()
    ben.page.close()
    ann.sees("away", "[data-seat='1']")

    new = person().visit(f"t/{table.id}")
    new.tap("Get your seat back, or join")
    new.page.get_by_label("Your name").fill("Ben")
    new.sees("Ben already has a seat here. Is that you?")
    new.tap("Yes, ask for my seat")
    new.sees("The host is asked for your seat")
    assert new.hand() == []
    ann.tap("Ben asks for the seat back", "Give it to the new phone (Ben 2)")
    ann.sees("The host has given the seat of Ben to another device.", "main .notice")
    ann.sees("seat handed on", "[data-seat='1']")
    new.await_turn()
    assert new.hand() == hand
    new.move()
    ann.move()
    new.await_turn()

    ben.page = ben.new_tab()
    ben.visit(f"t/{table.id}").sees("The host has given the seat of Ben to another device.")
    assert ben.hand() == []


def test_the_host_leaves_a_paused_table_and_the_evening_goes_on(party, person):
    table = party(rules={"rounds": [1]})
    ann, ben = person().sit(invitation(table), "Ann", hosting=True), person()
    ben.sit(invitation(table), "Ben")
    cy = table.connect(table.join("Cy"), extras=True)
    ann.tap("Menu", "Pause")
    ben.sees("The game is paused.")
    ann.tap("Menu", "Leave the table")
    ben.sees("Ben is the host now.")
    ben.tap("Go on", "Menu")
    ben.tap("Remove", "Remove, and replace the invitation")
    cy.expect("error", code="removed")
    ben.tap("Invite")
    link = ben.page.get_by_role("textbox", name="Link").input_value()
    renewed = f"{ben.address}/t/{link.rpartition('/')[2]}"
    ben.tap("Close")
    expect(ben.page).to_have_url(renewed)
    ann.visit(f"t/{table.id}").sees("This invitation is no longer valid.")

    ben.visit().page.locator(listed("Continue")).get_by_role("button").tap()
    while not ben.has("dialog.result"):
        ben.step()
    ben.tap("Play again")
    expect(ben.page.locator(".hand .card")).to_have_count(1)


# Whose hand is on show, each time that changes, and each tap on the cover.
WATCH_HANDS = """window.shown = [];
new MutationObserver(() => {
    const own = document.querySelector(".hand .card") && document.querySelector(".plate.own .name");
    if (own && own.textContent !== shown.at(-1)) shown.push(own.textContent);
}).observe(document, { childList: true, subtree: true, characterData: true });"""


def test_three_people_finish_a_match_on_one_phone_and_see_only_their_own_cards(person):
    phone, holder, wrong, hands = (
        person(stored={"rules.wizard": {"rounds": [1, 2]}}),
        [None],
        [],
        set(),
    )

    def check(text):
        told = json.loads(text)
        if told["type"] == "view":
            for view in told["view"], told.get("closing", told)["view"]:
                hands.add(view["seat"])
                if view["seat"] not in (None, holder[0]) or (view["seat"] is None and view["hand"]):
                    wrong.append(view)
            if told["view"]["seat"] is None:
                holder[0] = None

    def note(text):
        if (sent := json.loads(text))["type"] == "uncover":
            holder[0] = sent["seat"]

    phone.page.on("websocket", lambda ws: (ws.on("framereceived", check), ws.on("framesent", note)))
    phone.page.add_init_script(WATCH_HANDS)
    phone.visit().page.locator("[data-game=wizard]").get_by_text("Play on one phone").tap()
    phone.page.locator("dialog .join input").fill("Ann")
    phone.tap("Sit down")
    phone.page.get_by_label("Another player").fill("Ben")
    phone.tap("Add")
    phone.sees("Ben", "dialog .rows")
    phone.page.get_by_label("Another player").fill("Cy")
    phone.tap("Start with these players")

    phone.page.locator(".uncover").tap()
    phone.await_turn()
    expect(phone.button("Chat")).to_have_count(0)
    phone.page.reload()
    asked = []
    while not phone.has("dialog.result"):
        if phone.has(".uncover") and not phone.has("dialog"):
            assert phone.hand() == []
            name = phone.page.locator(".uncover").inner_text().removeprefix("I am ")
            asked += [name] if asked[-1:] != [name] else []
            phone.page.locator(".uncover").tap()
            phone.await_turn()
            phone.move()
        phone.step()
    assert phone.page.evaluate("shown") == asked
    assert (set(asked), hands, wrong) == ({"Ann", "Ben", "Cy"}, {None, 0, 1, 2}, [])
    assert phone.hand() == []


def test_the_menu_says_a_bots_level(party, device):
    table = party("human", "level1", game="knife-fight")
    table.seat("Ann")
    ann = device(table)
    ann.tap("Menu")
    ann.sees("Level 1", "dialog .rows")
