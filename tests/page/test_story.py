"""A round is shown to its end, then its result, and only then the new deal."""

from clients import mover
from playwright.sync_api import expect

SMALL = (320, 568)
TWO_ROUNDS = {"rounds": [1, 2]}
# Every state that the page goes through, as its heading and what lies on top.
WATCH = """() => {
    window.seen = [];
    new MutationObserver(() => {
        const has = (selector) => document.querySelector(selector);
        const top = has("dialog") ? "result" : has("[data-won-by]") ? "trick" : "";
        const now = `${has("h1 small").textContent} ${top}`.trim();
        if (seen.at(-1) !== now) seen.push(now);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
FIGURES = """() => {
    const room = document.querySelector(".dialog-body").getBoundingClientRect();
    const boxes = [...document.querySelectorAll(".sheet td > *, .sheet tfoot td")].map((part) => {
        const range = document.createRange();
        range.selectNodeContents(part);
        return range.getBoundingClientRect();
    });
    const touch = (a, b) => Math.abs(a.y - b.y) < 4 && a.x <= b.x && a.right + 4 > b.x;
    return {
        cut: boxes.filter((box) => box.right > room.right).length,
        touching: boxes.filter((a) => boxes.some((b) => a !== b && touch(a, b))).length,
    };
}"""


def play_rounds(sockets, rounds):
    while (due := mover(*sockets)) and len(due.view["view"]["sheet"]) < rounds:
        due.move()


def test_the_last_trick_and_the_result_come_before_the_new_deal(party, device):
    table = party(rules=TWO_ROUNDS)
    sockets = table.seat("Ann", "Ben", "Cy")
    ann = device(table, size=SMALL)
    ann.sees("Round 1 of 2")
    ann.page.evaluate(WATCH)
    play_rounds(sockets, 1)
    ann.sees("The round is over.", "dialog")
    assert ann.hand() == []
    ann.tap("Next round")
    ann.sees("Round 2 of 2")
    order = ["Round 1 of 2 trick", "Round 1 of 2 result", "Round 2 of 2"]
    assert ann.page.evaluate("seen")[-3:] == order
    assert len(ann.hand()) == 2


def test_a_result_waits_for_whoever_was_away_until_they_close_it(party, device):
    table = party(rules=TWO_ROUNDS)
    play_rounds(table.seat("Ann", "Ben", "Cy"), 1)
    ann = device(table)
    ann.sees("The round is over.", "dialog")
    ann.page.reload()
    ann.tap("Next round")
    ann.sees("Round 2 of 2")
    ann.page.reload()
    ann.page.wait_for_selector(".board")
    assert len(ann.hand()) == 2


def test_each_closes_their_own_result_when_the_host_goes_on(party, device):
    table = party(rules={"rounds": [1]})
    sockets = table.seat("Ann", "Ben", "Cy")
    play_rounds(sockets, 1)
    ben = device(table, 1)
    result = ben.page.locator("dialog .podium").inner_text()
    sockets[0].do("configure", game="mau-mau")
    ben.sees("Go on", "dialog")
    expect(ben.page.locator("dialog")).not_to_contain_text("has begun")
    sockets[0].do("start")
    ben.sees("Mau-Mau", "h1")
    ben.sees("The next match has begun.", "dialog footer")
    assert ben.page.locator("dialog .podium").inner_text() == result
    ben.tap("Go on")
    expect(ben.page.locator(".hand .card")).to_have_count(len(sockets[1].view["view"]["hand"]))


def test_a_match_that_ended_meanwhile_shows_its_result_before_the_next(party, device):
    table = party(rules={"rounds": [1]})
    sockets = table.seat("Ann", "Ben", "Cy")
    ben = device(table, 1)
    ben.page.wait_for_selector(".board")
    ben.page.goto("about:blank")
    play_rounds(sockets, 1)
    scores = sorted(sockets[0].view["view"]["scores"], reverse=True)
    sockets[0].do("start")
    ben.visit(f"t/{table.id}")
    expect(ben.page.locator("dialog .podium li > b")).to_have_text([f"Score {n}" for n in scores])
    ben.tap("Go on")
    expect(ben.page.locator(".hand .card")).to_have_count(1)


def test_a_result_shows_the_clock_and_closes_before_the_ordinary_time(party, device):
    table = party(rules=TWO_ROUNDS, clock=60)
    sockets = table.seat("Ann", "Ben", "Cy")
    play_rounds(sockets, 1)
    one = device(table, sockets.index(mover(*sockets)), size=SMALL)
    one.page.clock.install()
    one.page.reload()
    expect(one.page.locator("dialog [role=timer]")).to_be_in_viewport()
    one.page.clock.run_for(3500)
    assert one.has("dialog")
    for _second in range(12):
        if one.has("dialog"):
            one.page.clock.run_for(1000)
    assert not one.has("dialog")
    assert int(one.page.get_by_role("timer").inner_text().split()[0]) >= 59
    one.tap("Rules")
    expect(one.page.locator("dialog [role=timer]")).to_be_in_viewport()


def test_the_table_is_told_who_left(party, device):
    table = party()
    sockets = table.seat("Ann", "Ben", "Cy")
    ann = device(table)
    ann.sees("Ben", ".board")
    sockets[1].send("leave")
    ann.sees("Ben has left.")


def test_six_columns_of_three_digits_stand_apart_on_a_small_phone(party, device):
    table = party("human", *["smart"] * 5, rules={"rounds": [1] * 14})
    play_rounds(table.seat("Maximiliane"), 13)
    one = device(table, size=SMALL)
    one.tap("Next round", "Score sheet")
    assert max(map(int, one.page.locator(".sheet tfoot td").all_inner_texts())) >= 100
    assert one.page.evaluate(FIGURES) == {"cut": 0, "touching": 0}
