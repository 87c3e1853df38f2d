"""Whole matches, and the ways to make a move."""

import json

import pytest
from browsing import CUT_OFF, listed
from clients import finish, mover
from playwright.sync_api import expect

from kibitz.core.match import ranks_of
from kibitz.core.record import from_record

from .deals import SHORT, misfits, plain_cards

MOST_STEPS = 3000
HTML_NAME = "<img src=x onerror=a()>"
COUNT_FLIGHTS = """
    window.flights = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        window.flights++;
        return animate.apply(this, how);
    };
"""


def play_out(*people):
    for _step in range(MOST_STEPS):
        playing = [one for one in people if not one.has("dialog.result")]
        if not playing:
            return
        for one in playing:
            one.step()
    pytest.fail("The match does not end.")


@pytest.mark.parametrize("game", SHORT)
def test_two_people_finish_a_match_by_tapping_with_a_bot_where_it_has_a_seat(
    game, server, party, person
):
    seats = ["human", "human", "smart"][: 2 if game == "knife-fight" else 3]
    table = party(*seats, game=game, rules=SHORT[game])
    people = [person().sit({"id": table.id}, name) for name in ("Ann", HTML_NAME)]
    play_out(*people)

    match = from_record(server.get(table.path + "/record"))
    scores = table.connect().view["view"]["scores"]
    ranking = sorted(range(len(seats)), key=ranks_of(match).__getitem__)
    assert match.over
    for one in people:
        shown = one.page.locator(".podium li > b").all_text_contents()
        assert [int(text.split()[-1]) for text in shown] == [scores[seat] for seat in ranking]
        one.sees(HTML_NAME, ".podium")
        assert not one.has("img[src=x]")


def test_two_taps_lead_to_the_first_card_and_home_lists_the_game(person):
    ann = person().visit()
    expect(ann.page.locator(".tile")).to_have_count(4)
    ann.page.locator("[data-game=knife-fight]").get_by_text("Play the computer").tap()
    ann.tap_card(ann.page.locator(".hand .fits").first)
    ann.await_moves(1)

    ann.page.route("**/api/people/tables?*", lambda route: route.abort())
    ann.tap("All games")
    ann.sees("The server cannot be reached.", ".home")
    ann.page.unroute("**/api/people/tables?*")
    ann.excuse(CUT_OFF)
    ann.tap("Try again")
    ann.page.locator(listed("Continue")).get_by_role("button").tap()
    ann.await_moves(1)


def test_the_keyboard_alone_joins_a_table_and_finishes_a_match(party, person):
    table = party("human", "smart", "smart")
    ann = person().visit(f"t/{table.id}")
    keys = ann.page.keyboard
    ann.page.wait_for_selector(".join")
    for _stop in range(10):
        if not ann.has(".join input:focus"):
            keys.press("Tab")
    keys.type("Ann\n")
    for _step in range(MOST_STEPS):
        if ann.has("dialog.result"):
            break
        if ann.has(":is(.asking .offer, .hand .fits, dialog:not(.result) .primary):focus"):
            keys.press("Enter")
        ann.page.wait_for_timeout(150)
    ann.sees("Ann", ".podium")
    keys.press("Escape")
    expect(ann.page.locator("dialog")).to_have_count(0)


def test_arrows_go_round_the_cards_and_the_buttons(turn):
    ann = turn().player
    cards, last = ann.page.locator(".hand .card"), ann.page.locator(".offer").last
    steps = [("Left", last), ("Right", cards.first), ("Right", cards.nth(1))]
    for key, stop in steps:
        ann.page.keyboard.press(f"Arrow{key}")
        expect(stop).to_be_focused()


def test_a_card_dragged_to_the_table_is_played_and_one_dragged_aside_is_not(turn):
    ann, own, _rivals, _table, view = turn(such=plain_cards)
    code, mouse = plain_cards(view)[0], ann.page.mouse

    def drag(right, up):
        ann.card(code).hover(position={"x": 12, "y": 16})
        box = ann.card(code).bounding_box()
        mouse.down()
        mouse.move(box["x"] + 12 + right, box["y"] + 16 - up, steps=3)
        mouse.up()

    drag(50, 0)
    assert not ann.has(".pending")
    assert own.view["n"] == 0
    drag(0, 150)
    ann.await_moves(1)
    assert code not in own.view["view"]["hand"]


def test_playable_cards_are_marked_and_a_tap_on_another_says_why_it_does_not_fit(turn):
    ann, own, _rivals, _table, view = turn(such=lambda view: misfits(view) and plain_cards(view))
    code = misfits(view)[0]
    expect(ann.page.locator(".hand .fits")).to_have_count(len(view["hand"]) - len(misfits(view)))
    ann.tap_card(ann.card(code))
    assert own.refused("move", n=0, move=code) == "illegal_move"
    ann.sees("Follow the suit", ".notice")
    assert code not in ann.page.locator(".notice").inner_text()

    ann.tap_card(ann.card(plain_cards(view)[0]))
    ann.await_moves(1)


def test_in_confirm_mode_only_the_second_tap_plays(turn):
    ann, own, _rivals, _table, view = turn(such=plain_cards, size=(1280, 800))
    card = ann.card(plain_cards(view)[0])
    width = card.bounding_box()["width"]
    ann.tap("Menu", "Settings")
    ann.page.get_by_label("A second tap confirms a move").tap()
    ann.page.get_by_label("Large cards").tap()
    ann.tap("Close")
    assert card.bounding_box()["width"] > 1.2 * width

    ann.tap_card(card)
    ann.sees("Tap again to confirm.", ".prompt")
    assert own.view["n"] == 0
    ann.tap_card(card)
    ann.await_moves(1)


def test_several_cards_are_picked_and_laid_together(turn):
    def sets(view):
        return [move.split() for move in view["legal"] if " " in move and "JK" not in move]

    ann, own, _rivals, _table, view = turn("janosch", such=sets)
    cards = sets(view)[0]
    for code in cards:
        ann.tap_card(ann.card(code))
    expect(ann.page.locator(".hand .picked")).to_have_count(len(cards))
    ann.page.locator(".offer[data-move]:not(.standing)").first.tap()
    ann.await_moves(1)
    assert set(own.view["view"]["hand"]).isdisjoint(cards)
    expect(ann.page.locator(".heap-stock button")).to_have_count(1)
    expect(ann.page.locator(".heap-offer button").first).to_be_visible()
    assert not ann.has(".heap-laid button")


def test_cards_fly_unless_reduced_motion_is_asked_for(turn):
    ann, own, (ben,), _table, _view = turn("knife-fight")
    ann.page.evaluate(f"() => {{ {COUNT_FLIGHTS} }}")
    for moves, motion in enumerate(["reduce", "no-preference"], 1):
        assert ann.page.evaluate("flights") == 0
        ann.page.emulate_media(reduced_motion=motion)
        ben.move()
        own.move()
        ann.await_moves(moves)
    assert ann.page.evaluate("flights") > 0


def test_a_replay_labels_a_pile_beside_an_open_hand(party, device):
    table = party("human", "human", game="knife-fight", rules={"suits": 1})
    moves = sum(finish(*table.seat("Ann", "Ben")))
    ann = device(table)
    ann.tap("Replay the last match")
    ann.page.get_by_role("slider").fill(str(moves))
    ann.await_moves(moves)
    hurt = ann.page.locator(".plate", has=ann.page.get_by_role("group", name="Wounds")).first
    expect(hurt.locator(".held small")).to_have_text(["Holds", "Wounds"])


def test_a_finished_match_is_replayed_and_downloaded(server, party, device):
    table = party()
    moves = sum(finish(*table.seat("Ann", "Ben", "Cy")))
    ann = device(table)
    with ann.page.expect_download() as download:
        ann.tap("Download the record")
    assert json.loads(download.value.path().read_bytes()) == server.get(table.path + "/record")

    ann.tap("Replay the last match")
    ann.sees(f"Move 0 of {moves}")
    expect(ann.page.locator(".held")).to_have_count(3)
    ann.tap("One move forward")
    ann.await_moves(1)
    ann.page.keyboard.press("ArrowRight")
    ann.await_moves(2)
    ann.page.get_by_label("Seat", exact=True).select_option("1")
    expect(ann.page.locator(".hand .card")).to_have_count(1)
    expect(ann.page.locator(".held")).to_have_count(0)
    ann.page.get_by_role("slider").fill(str(moves))
    ann.await_moves(moves)
    ann.tap("Close the replay")
    expect(ann.button("Play again")).to_be_visible()


def test_house_rules_are_remembered_and_impossible_ones_are_refused(person):
    ann = person().visit()
    tile = ann.page.locator("[data-game=mau-mau]")
    tile.get_by_text("House rules").tap()
    hand_size = ann.page.get_by_label("Cards dealt")
    hand_size.fill("many")
    ann.tap("Done")
    ann.sees("many", "dialog .error")
    ann.sees("“Cards dealt” must be", "dialog .error")
    expect(hand_size).to_have_attribute("inputmode", "numeric")
    hand_size.fill("9")
    ann.tap("Done")
    expect(ann.page.locator("dialog")).to_have_count(0)

    ann.page.reload()
    tile.get_by_text("Play with friends").tap()
    ann.sees("9", ".tags")
    ann.sees("You have not sat down", ".lobby")
    table = ann.server.get("/api/tables/" + ann.page.url.rpartition("/")[2])
    assert table["rules"]["hand_size"] == 9  # Too many for four, so the table stays smaller.
    ann.excuse("status of 400")


def test_each_player_reads_the_table_in_their_own_language(party, device):
    table = party("human", "human", game="knife-fight")
    mover(*table.seat("Ann", "Ben")).move()

    def expect_language(one, language):
        told = table.connect(table.tokens[1], language=language, screen=True).view
        faces = told["screen"]["faces"]
        card = told["view"]["hand"][0]
        expect(one.card(card)).to_have_accessible_name(faces[card]["name"])
        expect(one.page.locator("html")).to_have_attribute("lang", language)
        return faces[card]["name"]

    german, czech = device(table, 1, locale="de-AT"), device(table, 1, locale="cs")
    names = {expect_language(german, "de"), expect_language(czech, "cs")}
    czech.page.locator(".bar .icon-button").last.tap()
    czech.tap(czech.server.get("/api/texts?language=cs")["Settings"])
    czech.page.locator("dialog select").first.select_option("en")
    names.add(expect_language(czech, "en"))
    expect_language(german, "de")
    assert len(names) == 3


def test_a_last_jack_wins_with_one_tap(turn):
    ann, _own, _rivals, _table, view = turn(rules={"hand_size": 1}, such=holds_a_jack_that_fits)
    ann.tap_card(ann.card(view["hand"][0]))
    ann.await_moves(1)
    expect(ann.page.locator("dialog.result")).to_be_visible()


def holds_a_jack_that_fits(view):
    return f"{view['hand'][0]}:S" in view["legal"]
