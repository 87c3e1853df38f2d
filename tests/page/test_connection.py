"""The page when the network, the server or the seat is not as it was."""

import re
from types import SimpleNamespace

import pytest
from browsing import CUT_OFF, HOST, listed
from clients import mover
from playwright.sync_api import expect

from .deals import plain_cards
from .proxy import Proxy

OFFLINE = "No connection."
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


def mid_trick(turn):
    """Three bids and one card are made."""
    return turn("wizard", {"rounds": [3]}, moves=4)


def table_as_shown(one):
    return one.hand(), one.page.locator(".pills, .plate, .felt").all_inner_texts()


def sockets_opened(one):
    opened = []
    one.page.on("websocket", lambda socket: opened.append(socket))
    return opened


def stop_time(one):
    """Timers then run only as far as the test says."""
    one.page.clock.install(time=0)
    one.page.reload()
    one.page.wait_for_selector(".board, .message[role=alert]")
    one.page.clock.pause_at(one.page.evaluate("Date.now()") / 1000 + 3)


def test_a_reload_in_mid_trick_restores_everything(turn):
    ann = mid_trick(turn).player
    before = table_as_shown(ann)
    ann.page.reload()
    ann.await_turn()
    assert table_as_shown(ann) == before
    expect(ann.page.locator(".felt [data-from]")).to_have_count(1)
    ann.move()
    ann.await_moves(2)


def test_a_move_made_offline_is_shown_as_pending_and_played_once(turn):
    ann, own, *_rest = mid_trick(turn)
    ann.context.set_offline(True)
    ann.sees(OFFLINE)
    for card in ann.page.locator(".hand .fits").all():
        ann.tap_card(card)
    expect(ann.page.locator(".hand .pending")).to_have_count(1)
    assert own.view["n"] == 1

    ann.context.set_offline(False)
    ann.await_moves(2)
    expect(ann.page.locator(".pending, .offline p, .notice p")).to_have_count(0)
    assert (own.view["n"], len(ann.hand())) == (2, 2)
    ann.excuse(CUT_OFF)


def test_after_a_server_restart_in_mid_trick_play_goes_on_with_no_reload(server, turn):
    ann, _own, _rivals, table, _view = mid_trick(turn)
    hand = ann.hand()
    ann.page.evaluate("window.sameVisit = true")
    server.kill()
    try:
        ann.sees(OFFLINE)
        assert ann.hand() == hand
        ann.tap_card(ann.page.locator(".hand .fits").first)
    finally:
        server.start()
    ann.await_moves(2)
    mover(*[table.connect(token) for token in table.tokens]).move()
    ann.page.wait_for_selector("button.pill")
    assert ann.page.evaluate("window.sameVisit")
    ann.excuse(CUT_OFF)


def test_a_socket_that_dies_silently_is_noticed_and_a_move_that_arrived_is_not_repeated(
    party, device
):
    table = party("human", "human", game="knife-fight")
    own, ben = table.seat("Ann", "Ben")
    ann = device(table)
    line = SimpleNamespace(dead=False, refusing=False)

    def relay(socket):
        if line.refusing:
            socket.send('{"type": "error", "code": "unavailable", "message": "No database."}')
        else:
            socket.connect_to_server().on_message(lambda text: line.dead or socket.send(text))

    ann.page.route_web_socket("**/socket", relay)
    stop_time(ann)
    line.dead = True
    ann.tap_card(ann.page.locator(".hand .fits").first)
    ann.sees("Sending your move")
    ben.move()
    ann.page.clock.run_for(8000)
    ann.sees(OFFLINE)
    assert own.view["n"] == 1

    line.refusing = True
    ann.page.evaluate(WAKE)
    ann.sees("No database.", ".notice")
    ann.sees(OFFLINE)
    ann.sees("Sending your move")

    line.dead = line.refusing = False
    ann.page.evaluate(WAKE)
    ann.page.clock.resume()
    ann.await_moves(1)
    expect(ann.page.locator(".pending, .offline p")).to_have_count(0)
    assert own.view["n"] == 1
    ann.excuse(CUT_OFF)


def test_a_page_that_wakes_or_changes_network_checks_its_line_at_once(turn):
    ann = turn().player
    opened = sockets_opened(ann)
    stop_time(ann)
    with opened[-1].expect_event("framesent", lambda text: "ping" in text):
        ann.page.evaluate(WAKE)
    with ann.page.expect_websocket():
        ann.page.evaluate("dispatchEvent(new Event('online'))")
    expect(ann.page.locator(".offline p")).to_have_count(0)


def test_one_seat_in_two_tabs_works_in_both(turn):
    ann, _own, (ben,), table, _view = turn("knife-fight")
    opened, first, second = sockets_opened(ann), ann.page, ann.new_tab()
    second.goto(f"{ann.address}/t/{table.id}")
    for moves, tab in enumerate([second, first], 1):
        ann.page = tab
        ann.await_turn()
        ann.move()
        ben.move()
        for each in (first, second):
            expect(each.locator(".board")).to_have_attribute("data-n", str(moves))
    assert opened == []


def expect_no_retry(one):
    opened = sockets_opened(one)
    one.page.clock.run_for(60_000)
    one.page.evaluate(WAKE)
    one.page.evaluate("dispatchEvent(new Event('online'))")
    one.page.wait_for_timeout(200)
    assert opened == []


def test_a_bad_token_is_named_and_not_tried_again_and_the_player_can_join_anew(party, person):
    table = party()
    ann = person(stored={"passes": [[table.id, {"token": "stale"}]]})
    ann.page.clock.install()
    ann.visit(f"t/{table.id}").sees("This table does not know you.")
    expect_no_retry(ann)
    ann.tap("Back to the table", "Sit down")
    expect(ann.page.locator(".join")).to_have_count(0)
    table.connect(extras=True).expect("table", lambda told: told["seats"][0]["present"])


def test_a_table_that_is_gone_is_named_and_not_tried_again(person):
    ann = person(stored={"passes": [["gone", {"token": "old"}]]})
    ann.page.clock.install()
    ann.visit("t/gone").sees("This table does not exist")
    expect_no_retry(ann)
    assert ann.page.evaluate("localStorage['kibitz.passes']") == "[]"
    ann.tap("All games")
    expect(ann.page.locator(".tile")).to_have_count(4)


def test_behind_a_proxy_the_page_its_socket_and_its_links_keep_to_the_prefix(server, person):
    with Proxy(server.port, "/family/cards") as proxy:
        ann = person(on=proxy)
        ann.address += proxy.prefix
        ann.visit().page.locator("[data-game=wizard]").get_by_text("Play with friends").tap()
        assert ann.page.get_by_label("Link", exact=True).input_value() == ann.page.url
        assert ann.page.url.startswith(f"http://{HOST}:{proxy.port}/family/cards/t/")
        ann.page.reload()
        ann.page.wait_for_function("() => document.querySelector('.qr')?.naturalWidth > 0")
        ann.tap("Sit down")
        expect(ann.page.locator(".join")).to_have_count(0)
        ann.tap("Start with bots in the open seats")
        ann.await_turn()
        ann.tap("All games")
        expect(ann.page).to_have_url(ann.address + "/")
        ann.page.wait_for_selector(listed("Continue"))
        ann.page.close()


@pytest.mark.parametrize("header", ["Upgrade", "Host"])
def test_a_header_that_the_proxy_drops_is_named_on_the_page_and_in_the_log(
    server, party, person, header
):
    table = party()
    with Proxy(server.port, "/cards", drops=header) as proxy:
        ann = person(on=proxy)
        ann.address += proxy.prefix
        ann.visit(f"t/{table.id}").sees(f"must pass on the {header}")
        assert re.search(f"WARNING .* pass on the {header}", server.log)
        proxy.drops = None
        ann.sees("Sit down")
        ann.page.close()
    ann.excuse(CUT_OFF + "|status of 403")


def test_the_terminal_names_a_proxy_that_drops_the_upgrade(server, party, kibitz_command):
    with Proxy(server.port, "/cards", drops="Upgrade") as proxy:
        link = f"http://127.0.0.1:{proxy.port}/cards/t/{party().id}"
        assert "must pass on the Upgrade" in kibitz_command(f"join {link} --plain", code=2)


def test_no_socket_is_tried_until_the_server_answers_again(server, turn):
    ann = turn().player
    opened, probes = sockets_opened(ann), []
    ann.page.on("requestfailed", lambda request: probes.append(request))
    server.kill()
    try:
        while len(probes) < 2:
            ann.page.wait_for_event("requestfailed")
        assert opened == []
    finally:
        server.start()
    expect(ann.page.locator(".offline p")).to_have_count(0)
    assert len(opened) == 1
    ann.excuse(CUT_OFF)


def test_the_page_and_a_spectator_s_are_sent_no_card_of_a_rival_s(turn, person):
    ann, _own, (ben,), table, view = turn(such=plain_cards)
    watcher, heard = person(), {}
    for one in (ann, watcher):
        frames = heard[one] = []
        one.page.on("websocket", lambda s, to=frames: s.on("framereceived", lambda f: to.append(f)))
        one.visit(f"t/{table.id}").page.wait_for_selector(".board")
    played = plain_cards(view)[0]
    ann.tap_card(ann.card(played))
    ann.await_moves(1)
    watcher.page.wait_for_selector(f'.felt [data-card^="{played}"]')

    def known(one, cards):
        everything = "".join(heard[one]) + one.page.content()
        shown = {card for card in cards if re.search(f'"{card}["#]', everything)}
        # A suit's sign is drawn from a fixed card of that suit, wherever that card may be.
        return shown - set(re.findall(r'"like":"(\w+)"', everything)).intersection(his)

    his, hers = ben.view["view"]["hand"], view["hand"]
    assert known(ann, his + hers) == set(hers)
    assert known(watcher, [*his, played]) == {played}
    assert not watcher.has(".hand")


def test_a_committed_card_shows_only_its_back(turn):
    ann, _own, (ben,), _table, _view = turn("knife-fight")
    ben.move()
    laid = ann.page.locator(".felt [data-from]")
    expect(laid.locator(".back")).to_have_count(1)
    assert laid.get_attribute("aria-label").endswith("face-down card")
    assert laid.get_attribute("data-card").startswith("??")


def test_a_command_just_after_sitting_down_waits_for_the_new_socket(person, server):
    ann, held = person(), []
    line = SimpleNamespace(slow=False)

    def relay(socket):
        server_end = socket.connect_to_server()
        socket.on_message(
            lambda text: held.append((server_end, text)) if line.slow else server_end.send(text)
        )

    ann.page.route_web_socket("**/socket", relay)
    ann.visit().tap("Play with friends")
    ann.page.locator(".join input").fill("Ann")

    def await_sent(kind):
        while not any(f'"{kind}"' in text for _end, text in held):
            assert not ann.has(".notice p")
            ann.page.wait_for_timeout(40)

    line.slow = True
    ann.tap("Sit down")
    await_sent("hello")
    ann.page.get_by_label("Turn clock").select_option("60")
    await_sent("settings")
    line.slow = False
    for server_end, text in held:
        server_end.send(text)
    expect(ann.page.get_by_label("Turn clock")).to_have_value("60")
    assert server.get(f"/api/tables/{ann.page.url.rpartition('/')[2]}")["settings"]["clock"] == 60
