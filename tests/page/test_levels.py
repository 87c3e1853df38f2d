from clients import finish
from playwright.sync_api import expect

import kibitz
from kibitz.matches.levels import level_marks, levels_alike

GAME = kibitz.game("knife-fight")
CHOICE = "[data-game=knife-fight] select"


def losses(count):
    lost = {"preset": GAME.rules["preset"], "rivals": [[level_marks(GAME)["level2"], -1]]}
    return {"kibitz": 1, "results": [{"id": str(number), **lost} for number in range(count)]}


def bots_at(one):
    seats = one.server.get(f"/api/tables/{one.page.url.rpartition('/')[2]}")["seats"]
    return [seat["kind"] for seat in seats if seat["kind"] != "human"]


def test_a_released_choice_becomes_a_level_and_the_home_page_proposes_another(audit, person):
    stored = {"prefs": {"level": "smart"}, "progress.knife-fight": losses(12)}
    kim = person(stored=stored).visit()
    expect(kim.page.locator(CHOICE)).to_have_value(levels_alike(GAME)["smart"])
    audit(kim, ".suitable")
    kim.tap("Play level 1")
    kim.page.wait_for_selector(".board")
    assert bots_at(kim) == ["level1"]
    expect(kim.visit().page.locator(CHOICE)).to_have_value("level1")


def test_a_lost_match_ends_with_a_lower_level_one_tap_away(party, person):
    for _attempt in range(50):
        table = party("human", "level2", game="knife-fight", rules={"suits": 1})
        (socket,) = table.seat("Kim")
        finish(socket)
        if socket.view["view"]["winners"] == [1]:
            break
    passes = [[table.id, {"token": table.tokens[0], "host": table.host_token}]]
    kim = person(stored={"passes": passes, "progress.knife-fight": losses(11)})
    kim.visit(f"t/{table.id}").sees("level 1 suits you", "dialog.result")
    kim.page.reload()  # The match counts once, or this would be the thirteenth.
    kim.tap("Play level 1")
    kim.await_turn()
    assert bots_at(kim) == ["level1"]
