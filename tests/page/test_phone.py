"""Small screens, thumbs, and plain http."""

import re

from clients import mover
from playwright.sync_api import expect

from .deals import plain_cards, wishing_cards

# For each card, whether its rank and the suit sign below that are on the screen and uncovered.
UNCOVERED = """(cards) => cards.map((card) => {
    const hits = (x, y) => document.elementFromPoint(x, y)?.closest(".card") === card;
    const art = card.querySelector("svg").getScreenCTM();
    const corners = [[9, 12], [38, 12], [11, 70], [36, 70]];
    const points = corners.map(([x, y]) => new DOMPoint(x, y).matrixTransform(art));
    const middle = new DOMPoint(23, 40).matrixTransform(art);
    let width = 0;
    for (let x = 0; x < innerWidth; x++) width += hits(x, middle.y);
    return { readable: points.every(({ x, y }) => hits(x, y)), width, rank: 38 * art.a };
})"""


def test_plain_http_needs_nothing_that_only_secure_pages_have(party, device):
    table = party()
    table.join("Ann")
    ann = device(table)
    assert ann.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    link = ann.page.get_by_label("Link", exact=True).input_value()
    assert link == f"{ann.address}/t/{table.id}"
    ann.tap("Copy")
    ann.sees("Copied")
    ann.tap("Menu", "Settings")
    ann.page.get_by_label("Sounds").tap()
    ann.tap("Close", "Start with bots in the open seats")
    ann.await_turn()
    ann.move()


def test_twenty_cards_at_360_pixels_can_each_be_read_and_hit(turn):
    ann = turn("wizard", {"rounds": [20]}, moves=4).player
    cards = ann.page.locator(".hand .card").evaluate_all(UNCOVERED)
    assert len(cards) == 20
    assert [c for c in cards if not (c["readable"] and c["width"] >= 24 and c["rank"] >= 16)] == []
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert ann.page.evaluate(size) == [360, 740]


def test_a_double_tap_makes_one_move_even_when_another_is_due_at_once(turn):
    ann, own, (ben,), _table, _view = turn("knife-fight")
    ben.move()
    ann.page.wait_for_selector(".felt [data-from]")
    ann.page.clock.install(time=0)
    ann.page.clock.pause_at(3600)
    card = ann.page.locator(".hand .fits").first
    ann.tap_card(card)
    ann.await_moves(1)
    ann.hurry().tap_card(card)
    assert not ann.has(".pending")
    assert own.view["n"] == 1
    ann.page.clock.run_for(1000)
    ann.tap_card(card)
    ann.await_moves(2)


def test_a_long_press_selects_nothing_and_only_pinching_zooms(turn):
    ann = turn().player
    card = ann.page.locator(".hand .card").first
    expect(card).to_have_css("user-select", "none")
    expect(card).to_have_css("touch-action", re.compile("pinch-zoom|manipulation"))
    expect(ann.page.locator(".offer").first).to_have_css("touch-action", "manipulation")
    menu = "(card) => card.dispatchEvent(new Event('contextmenu', { cancelable: true }))"
    assert card.evaluate(menu) is False
    viewport = ann.page.locator("meta[name=viewport]").get_attribute("content")
    assert not re.search("user-scalable|maximum-scale", viewport)


def test_a_cancelled_chooser_leaves_the_hand_as_it_was(turn):
    ann, own, _rivals, _table, view = turn(such=wishing_cards)
    hand, card = ann.hand(), ann.card(wishing_cards(view)[0])
    suits = ann.page.locator(".offer:not(.standing):has(.sign)")
    ann.tap_card(card)
    expect(suits).to_have_count(4)
    ann.tap("Cancel")
    expect(ann.page.locator(".picked")).to_have_count(0)

    card.press("Enter")
    expect(suits.first).to_be_focused()
    ann.page.keyboard.press("Escape")
    expect(suits).to_have_count(0)
    expect(card).to_be_focused()
    assert (ann.hand(), own.view["n"]) == (hand, 0)
    ann.tap_card(card)
    suits.last.tap()
    ann.await_moves(1)


def test_a_rival_s_move_keeps_the_selection_and_the_focus(turn):
    ann, _own, (ben,), _table, _view = turn("knife-fight", prefs={"confirm": True})
    card = ann.page.locator(".hand .card").nth(2)
    ann.tap_card(card)
    card.focus()
    ben.move()
    ann.page.wait_for_selector(".felt [data-from]")
    expect(card).to_have_attribute("aria-pressed", "true")
    expect(card).to_be_focused()


def test_the_focus_stays_where_the_player_put_it_when_the_turn_comes(party, device):
    table = party(rules={"rounds": [5]})
    sockets = table.seat("Ann", "Ben", "Cy")
    while not (first := mover(*sockets)).view["view"]["legal"][0].startswith("bid"):
        first.move()
    ann = device(table, (sockets.index(first) + 1) % 3)
    card = ann.page.locator(".hand .card").nth(2)
    card.press("Shift")
    first.move()
    ann.await_turn()
    ann.page.wait_for_timeout(200)
    expect(card).to_be_focused()


def test_a_trick_stays_to_be_read_and_can_be_shown_again(turn):
    ann, own, *_rest = turn("wizard", {"rounds": [3]}, moves=5)
    ann.page.clock.install(time=0)
    ann.page.clock.pause_at(3600)
    ann.page.wait_for_timeout(300)
    own.move()
    trick = ann.page.locator(".felt [data-won-by]")
    expect(trick).to_have_count(3)
    names = [card.get_attribute("aria-label") for card in trick.all()]
    ann.page.clock.run_for(1000)
    expect(trick).to_have_count(3)
    ann.page.clock.run_for(1000)
    expect(trick).to_have_count(0)

    ann.page.locator("button.pill").tap()
    again = ann.page.locator("dialog .card")
    expect(again).to_have_count(3)
    assert [card.get_attribute("aria-label") for card in again.all()] == names


def test_the_tab_s_title_says_whose_turn_it_is(party, device):
    table = party("human", "human", game="knife-fight")
    host, ben = table.seat("Ann", "Ben")
    ann, own_turn = device(table), re.compile("Your turn")
    expect(ann.page).to_have_title(own_turn)
    host.do("pause")
    expect(ann.page).not_to_have_title(own_turn)
    host.do("pause", paused=False).move()
    ann.sees("Waiting for Ben.")
    expect(ann.page).not_to_have_title(own_turn)
    ben.move()
    expect(ann.page).to_have_title(own_turn)


def test_suits_trump_and_selection_differ_by_shape(turn):
    def has_every_colour(view):
        return {card[0] for card in view["hand"]} >= set("RGBY")

    rules = {"rounds": [19]}
    ann, *_rest, view = turn("wizard", rules, has_every_colour, 4, prefs={"confirm": True})
    outline = "(sign) => [...sign.querySelectorAll('path')].map((p) => p.getAttribute('d')).join()"
    samples = {card[0]: card for card in view["hand"] if card[0] in "RGBY"}
    shapes = {ann.card(card).locator("g").first.evaluate(outline) for card in samples.values()}
    assert len(shapes) == 4
    trump = ann.page.locator(".pill-trump")
    assert re.search(r"\w", trump.locator("b").inner_text())

    card, mark = (
        ann.page.locator(".hand .fits").first,
        "(c) => getComputedStyle(c, '::after').content",
    )
    assert card.evaluate(mark) == "none"
    ann.tap_card(card)
    ann.page.wait_for_selector(".picked")
    assert card.evaluate(mark) == '"✓"'


def test_cards_are_named_buttons_and_moves_are_announced(turn):
    ann, _own, _rivals, table, view = turn(such=plain_cards)
    faces = table.connect(table.tokens[view["seat"]], screen=True).view["screen"]["faces"]
    hand = ann.page.get_by_role("group", name="Your hand")
    for code in view["hand"]:
        expect(hand.get_by_role("button", name=faces[code]["name"], exact=True)).to_have_count(1)
    played = plain_cards(view)[0]
    ann.tap_card(ann.card(played))
    ann.sees(faces[played]["name"], ".board [role=status]")
