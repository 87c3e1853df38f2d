"""The coach on a phone: lessons, hints, the tutor, a review and drills. axe checks each screen."""

import json
import re

from browsing import CUT_OFF
from clients import finish, mover
from playwright.sync_api import expect
from serving import Server

from kibitz.core.registry import make_game

# To bid every trick of so many is a blunder with nearly any hand.
CARDS = 5
FOLLY = f"bid:{CARDS}"
UNCHECKED = "The tutor could not check this move."
HOLD_THE_SUMMARY = """() => {
    const [real, held] = [fetch, new Promise((done) => (window.letThrough = done))];
    window.fetch = async (url, options) => {
        const response = await real(url, options);
        if (!url.includes("coach/review")) return response;
        const bytes = new Uint8Array(await response.arrayBuffer());
        const cut = bytes.lastIndexOf(10) + 1;
        return new Response(new ReadableStream({
            start: (stream) => stream.enqueue(bytes.slice(0, cut)),
            pull: (stream) => held.then(() => (stream.enqueue(bytes.slice(cut)), stream.close())),
        }));
    };
}"""


def bidding_alone(party, rounds=(CARDS,), **wanted):
    table = party("human", "smart", "smart", "smart", rules={"rounds": list(rounds)}, **wanted)
    (own,) = table.seat("Ann")
    while FOLLY not in mover(own).view["view"]["legal"]:
        own.move()
    return table, own


def tap_move(one, move):
    one.await_turn()
    offer = one.page.locator(f'.offer[data-move="{move}"]')
    one.tap_card(offer if offer.count() else one.card(move))


def fits_the_screen(one):
    return one.page.evaluate("""() => {
        const hand = document.querySelector(".hand").getBoundingClientRect();
        return hand.bottom <= innerHeight && document.documentElement.scrollWidth <= innerWidth;
    }""")


def test_a_lesson_explains_a_wrong_move_and_the_device_keeps_the_tick(audit, person):
    first, second, *_rest = make_game("wizard", {}).coaching().lessons()
    ann = person().visit()
    ann.page.locator("[data-game=wizard]").get_by_text("Learn").tap()
    audit(ann, ".proposal")
    ann.page.locator(".proposal").tap()
    ann.await_turn()
    ann.sees(str(first.title), "h1")
    assert fits_the_screen(ann)

    hand, rights = ann.hand(), [step.right.split(",")[0].strip() for step in first.steps]
    tap_move(ann, next(card[:-2] for card in hand if card[:-2] not in first.steps[0].right))
    audit(ann, ".feedback.wrong")
    assert ann.hand() == hand
    expect(ann.page.locator(".hand .picked")).to_have_count(0)
    for done, move in enumerate(rights):
        ann.await_moves(done)
        tap_move(ann, move)
    expect(ann.button("Next lesson")).to_be_focused()
    ann.page.keyboard.press("Enter")
    ann.sees(str(second.title), "h1")
    ann.tap("Back")
    ann.page.reload()
    ann.sees(str(second.title), ".proposal")
    assert ann.page.locator(".step.done").count() == 1


def test_damaged_progress_can_be_given_up_and_a_proposed_match_starts(person):
    ann = person(stored={"progress.wizard": {"kibitz": 99}}).visit("#learn/wizard")
    ann.tap("Start afresh")
    ann.sees("Next lesson", ".proposal")
    ann.excuse("status of 400")
    keys = [lesson.key for lesson in make_game("wizard", {}).coaching().lessons()]
    ann.remember("progress.wizard", {"kibitz": 1, "lessons": keys}).page.reload()
    ann.page.locator(".proposal").tap()
    ann.page.wait_for_selector(".board")
    seats = ann.server.get(f"/api/tables/{ann.page.url.rpartition('/')[2]}")["seats"]
    assert {seat["kind"] for seat in seats} == {"human", "level2"}


def test_a_hint_by_key_and_the_tutor(audit, party, device):
    table, own = bidding_alone(party)
    ann, before = device(table), own.view["n"]
    ann.await_turn()
    ann.page.keyboard.press("h")
    expect(ann.page.locator(".ranking li")).to_have_count(CARDS + 1)
    assert fits_the_screen(ann)
    audit(ann, ".offer.advised")
    ann.sees("a match is not rated for you", ".coach")
    ann.page.get_by_label("Tutor").check()
    ann.tap("To remember")
    expect(ann.page.locator(".ranking")).to_have_count(0)

    tap_move(ann, FOLLY)
    ann.tap("Show me why")
    audit(ann, "dialog .said p")
    ann.tap("Think again")
    assert own.view["n"] == before
    tap_move(ann, FOLLY)
    ann.tap("Play it anyway")
    ann.await_moves(before + 1)
    assert not ann.has(".coach")


def test_a_slow_tutor_lets_no_move_through_unless_the_player_says_so(party, device):
    table, own = bidding_alone(party)
    ann, before, held = device(table, prefs={"tutor": True}), own.view["n"], []
    ann.sees("Tutor: on (match not rated)", ".pills")
    ann.page.route("**/coach/advice*", lambda route: held.append(route))
    tap_move(ann, FOLLY)
    ann.sees("The tutor is still thinking.", "dialog")
    held[0].continue_()
    ann.sees(f"You chose:??a bid of {CARDS}", "dialog")
    ann.tap("Think again")
    assert own.view["n"] == before
    tap_move(ann, FOLLY)
    ann.tap("Play it unchecked")
    ann.await_moves(before + 1)
    ann.excuse(CUT_OFF)


def test_a_long_hint_shows_its_move_and_its_rival_on_a_small_phone(party, device):
    table, _own = bidding_alone(party, rounds=(10,))
    ann = device(table, size=(360, 640))
    ann.await_turn()
    ann.tap("Hint (H)")
    objection = ann.page.locator(".said b", has_text="is worse")
    for shown in (ann.page.locator(".advice"), objection):
        expect(shown).to_be_in_viewport(ratio=1)
    rival = re.match(r"Why (a bid of \d+) is worse \((.+)\)", objection.inner_text())
    rows = ann.page.locator(".ranking li:visible")
    assert rows.count() <= 5
    expect(rows.filter(has_text=rival[2])).to_contain_text(rival[1])
    ann.page.get_by_text("more moves").tap()
    expect(rows).to_have_count(11)
    assert fits_the_screen(ann)


def test_a_move_is_called_unchecked_when_the_tutor_fails(party, device):
    table, own = bidding_alone(party)
    ann, before = device(table, prefs={"tutor": True}, size=(320, 568)), own.view["n"]
    ann.page.route("**/coach/advice*", lambda route: route.fulfill(status=503))
    tap_move(ann, FOLLY)
    ann.sees(UNCHECKED, ".notice")
    ann.await_moves(before + 1)
    ann.excuse("status of 503")


def test_a_review_shows_its_mistakes_before_its_summary_and_leads_to_their_theme(party, device):
    table, own = bidding_alone(party)
    finish(own.do("move", n=own.view["n"], move=FOLLY))
    ann = device(table, size=(360, 640))
    ann.page.evaluate(HOLD_THE_SUMMARY)
    ann.tap("Review the last match")
    ann.page.locator(".early .row", has_text=f"a bid of {CARDS}").tap()
    ann.sees("Better:", ".coach")
    assert not ann.has(".summary")
    ann.page.evaluate("window.letThrough()")
    ann.page.wait_for_selector(".coach .practice")
    theme = ann.page.locator(".coach .theme").inner_text().removeprefix("Theme: ")
    ann.tap("Overview")
    ann.page.get_by_role("group", name=theme).get_by_text("Lesson").tap()
    ann.sees(theme, "h1")


def test_a_review_keeps_the_lesson_that_another_tab_finished_meanwhile(party, device):
    table, own = bidding_alone(party)
    finish(own.do("move", n=own.view["n"], move=FOLLY))
    ann, held = device(table, size=(320, 568)), []
    reviewing, lesson = ann.page, make_game("wizard", {}).coaching().lessons()[0]
    reviewing.route(
        "**/coach/review*", lambda route: route.continue_() if held else held.append(route)
    )
    ann.tap("Review the last match")

    ann.page = ann.new_tab()
    ann.visit(f"#learn/wizard/lesson/{lesson.key}")
    for done, step in enumerate(lesson.steps):
        ann.await_moves(done)
        tap_move(ann, step.right.split(",")[0].strip())
    ann.sees("Lesson finished.")
    held[0].continue_()
    reviewing.wait_for_selector(".summary")
    ann.tap("Back")
    ann.sees("From 1 reviewed match")
    assert ann.page.locator(".step.done").count() == 1


def test_a_mistake_that_could_be_in_play_is_passed_over_and_kept(tmp_path, party, person):
    with Server(tmp_path) as server:
        _table, own = bidding_alone(party, on=server)
        other = make_game("wizard", {"players": 3, "rounds": [1]}).start(1)
        views = [own.view["view"], other.view(other.to_move[0]).to_dict()]
        mistakes = [{"view": view, "move": view["legal"][0]} for view in views]
        stored = {"progress.wizard": {"kibitz": 1, "mistakes": mistakes}}
        ann = person(on=server, stored=stored, size=(320, 568)).visit(
            "#learn/wizard/drill/mistakes"
        )
        tap_move(ann, FOLLY)
        ann.sees("It is kept for later.")
        ann.tap("Next position")
        tap_move(ann, views[1]["legal"][0])
        ann.sees("In the match you chose")
        progress = json.loads(ann.page.evaluate("localStorage['kibitz.progress.wizard']"))
        assert progress["mistakes"][0] == mistakes[0]
        ann.excuse("status of 409")


def test_in_company_the_host_allows_the_coach_in_plain_sight(party, device):
    table = party("human", "human", "smart")
    table.seat("Ann", "Ben")
    ann, ben = device(table), device(table, 1)
    ben.page.wait_for_selector(".hand")
    assert not ben.has("[aria-label^=Hint]")
    ann.tap("Menu")
    ann.page.get_by_label("Hints and tutor for Ben").tap()
    ann.sees("with the coach", '[data-seat="1"]')
    ben.tap("Hint (H)")
    ben.page.wait_for_selector(".said p:not(.thinking, .error)")
    assert not ann.has("[aria-label^=Hint]")


def test_a_review_leads_to_the_mistake_to_playing_on_and_to_a_drill(audit, party, device):
    table, own = bidding_alone(party, rounds=(CARDS, 1))
    ann, first = device(table), own.view["view"]
    ann.await_turn()
    hand = ann.hand()
    own.do("move", n=own.view["n"], move=FOLLY)
    while not mover(own).view["view"]["sheet"]:
        own.move()
    ann.tap("Review this round")
    audit(ann, ".summary")
    ann.sees(f"a bid of {CARDS}", ".review ol >> nth=0")
    ann.tap("Close the review")

    finish(own)
    ann.tap("Review the last match", "Review the others too")
    expect(ann.page.locator(".summary")).to_have_count(4)
    with ann.page.expect_download() as saved:
        ann.tap("Download as a page")
    assert "Ann" in saved.value.path().read_text(encoding="utf-8")
    ann.page.locator(".review .row", has_text=f"a bid of {CARDS}").first.tap()
    audit(ann, ".coach .verdict")
    assert ann.hand() == hand
    ann.tap("Play on from here")
    ann.await_turn()
    assert (own.view["match"], own.view["view"]) == (2, first)

    ann.visit("#learn/wizard")
    audit(ann, ".chart")
    ann.page.get_by_text("Your own mistakes").tap()
    ann.await_turn()
    ann.move()
    audit(ann, ".ranking")
    ann.sees("In the match you chose")
    progress = json.loads(ann.page.evaluate("localStorage['kibitz.progress.wizard']"))
    assert (len(progress["matches"]), progress["drills"]) == (1, {})
    assert sum("seen" in one for one in progress["mistakes"]) == 1
