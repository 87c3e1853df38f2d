"""An evening at one table, as its host and its guests go through it."""

from clients import finish, mover
from playwright.sync_api import expect

from .deals import SHORT


def await_table(socket, such):
    return socket.table if such(socket.table) else socket.expect("table", such)


def test_the_host_arranges_the_seats_and_starts_early_with_bots(party, device):
    table = party()
    _host, ben = table.seat("Ann", "Ben")
    ann = device(table)
    ann.tap("One more seat")
    ann.page.get_by_label("Seat 4").select_option(label="Ben")
    await_table(ben, lambda told: told["you"]["seat"] == 3)
    ann.tap("Start with bots in the open seats")
    expect(ann.page.locator(".plate")).to_have_count(4)
    assert [seat["kind"] == "human" for seat in ben.table["seats"]] == [True, False, False, True]


def test_a_missing_player_is_shown_and_a_bot_stands_in_until_they_return(party, device):
    table = party("human", "human", game="knife-fight")
    _host, ben = table.seat("Ann", "Ben")
    ann = device(table)
    ben.close()
    ann.sees("away", "[data-seat='1']")
    ann.tap("Let a bot play for Ben")
    ann.sees("a bot stands in", "[data-seat='1']")
    ann.page.wait_for_selector(".felt [data-from='1']")
    table.connect(table.tokens[1])
    expect(ann.page.get_by_role("group", name="Ben, here")).to_be_visible()


def test_a_removed_player_is_told_and_the_table_leaves_their_list(party, device):
    table = party("human", "human", game="mau-mau")
    table.seat("Ann", "Ben")
    ann, ben = device(table), device(table, 1)
    ben.tap("Menu")
    assert not ben.has("dialog :is(:text-is('Remove'), :text-is('Pause'), select)")
    ann.tap("Menu", "Remove")
    ann.sees("Remove Ben from the table?")
    ann.tap("Remove")
    ben.sees("You are no longer at this table.")
    assert ben.page.evaluate("localStorage['kibitz.passes']") == "[]"


def test_a_player_leaves_for_good_but_keeps_the_seat_if_the_server_cannot_hear_it(party, device):
    table = party()
    host, _ben = table.seat("Ann", "Ben")
    ben = device(table, 1)
    ben.tap("Menu")
    ben.context.set_offline(True)
    ben.sees("No connection.")
    ben.tap("Leave the table")
    ben.sees("The server cannot be reached.", "dialog")
    ben.context.set_offline(False)
    expect(ben.page.locator(".offline p")).to_have_count(0)
    ben.tap("Leave the table")
    expect(ben.page.locator(".tile")).to_have_count(4)
    await_table(host, lambda told: told["seats"][1]["person"] is None)


def test_the_host_pauses_and_then_stops_after_the_round(party, device):
    table = party(rules={"rounds": [1, 2, 3]})
    sockets = table.seat("Ann", "Ben", "Cy")
    ann = device(table)
    ann.tap("Menu", "Pause")
    ann.sees("The game is paused.")
    assert sockets[1].table["paused"]
    ann.tap("Go on", "Menu", "Stop after this round")
    ann.sees("Last round of the match")
    while sockets[0].table["phase"] == "playing":
        mover(*sockets).move()
    ann.page.wait_for_selector("dialog.result")
    ann.tap("Close", "Score sheet")
    expect(ann.page.locator(".sheet tbody tr")).to_have_count(1)
    ann.tap("Close", "Result", "Play again")
    expect(ann.page.locator("dialog")).to_have_count(0)
    expect(ann.page.locator(".hand .card")).to_have_count(1)


def test_the_host_sets_a_clock_and_switches_the_chat_off(party, device):
    table = party("human", "human", game="knife-fight")
    _host, ben = table.seat("Ann", "Ben")
    ann = device(table)
    ann.await_turn()
    ben.do("chat", text="<b>hello</b>")
    ann.sees("Ben: <b>hello</b>", ".notice")
    ann.tap("Chat")
    expect(ann.page.get_by_label("Message")).to_have_attribute("maxlength", "300")
    ann.page.get_by_label("Message").fill("<i>hi</i>")
    ann.tap("Send")
    ben.expect("chat", name="Ann", text="<i>hi</i>")
    ann.sees("<i>hi</i>", ".chat")

    ann.tap("Close", "Menu")
    ann.page.get_by_label("Turn clock").select_option("60")
    ann.page.get_by_role("checkbox", name="Chat").tap()
    ann.tap("Close")
    expect(ann.page.get_by_role("timer", name="seconds")).to_contain_text(" s")
    expect(ann.button("Chat")).to_have_count(0)
    assert ben.refused("chat", text="hello?") == "chat_off"


def test_between_matches_the_game_changes_and_a_latecomer_gets_a_seat(party, device, person):
    table = party("human", "human", game="knife-fight", rules=SHORT["knife-fight"])
    sockets = table.seat("Ann", "Ben")
    cy = person().visit(f"t/{table.id}")
    cy.tap("Got it", "Join the next match")
    cy.page.get_by_label("Your name").fill("Cy")
    cy.tap("Join the next match")
    cy.sees("Waiting for a seat", ".pills")
    finish(*sockets)

    ann = device(table)
    ann.tap("Change game or rules")
    ann.page.wait_for_selector("dialog .field")
    ann.sees("This evening", ".lobby")
    cy.tap("Go on")
    cy.sees("Game and rules", ".lobby > :first-child")
    cy.sees("Players", ".lobby > :nth-child(2)")
    ann.page.locator("dialog select").first.select_option("wizard")
    ann.tap("Done")
    ann.sees("Wizard", "h1")
    ann.tap("Menu", "Statistics")
    ann.page.wait_for_selector(".standings")
    assert not ann.has(".call button")
    table.connect(table.tokens[0], host=table.host_token).do("start")
    ann.tap("A match is on at your table.")
    expect(ann.page.locator(".hand .card")).to_have_count(1)
    expect(cy.page.locator(".hand .card")).to_have_count(1)
    assert not cy.has("dialog")
    assert [seat["name"] for seat in sockets[0].table["seats"]] == ["Ben", "Cy", "Ann"]


def test_the_winner_sets_the_rules_if_the_table_so_chose(party, device):
    rules = {"hand_size": 1, "move_limit": 4}
    for _match in range(100):
        table = party("human", "human", game="mau-mau", rules=rules, winner_rules=True)
        host, guest = table.seat("Ann", "Ben")
        finish(host, guest)
        if guest.table["you"]["sets_rules"]:
            break
    ben = device(table, 1)
    ben.tap("Change game or rules")
    ben.sees("You won, so you set the rules.")
    ben.page.get_by_label("Cards dealt").fill("6")
    ben.tap("Done")
    ben.sees("6", ".tags")
    assert host.table["rules"]["hand_size"] == 6


def transfer_link(one):
    one.tap("Menu", "Move to another device")
    one.page.wait_for_selector("dialog .qr")
    return one.page.get_by_label("Link", exact=True).input_value()


def test_a_seat_moves_to_another_device_and_back(turn, person):
    phone = turn().player
    tablet, hand = person(), phone.hand()
    tablet.page.goto(transfer_link(phone))
    tablet.await_turn()
    assert tablet.hand() == hand
    assert "#" not in tablet.page.url
    phone.sees("Your seat is now on another device.")

    # The phone still shows this table, so the link changes only the end of its address.
    phone.page.goto(transfer_link(tablet))
    phone.await_turn()
    assert phone.hand() == hand


def test_a_transfer_link_opened_on_the_same_device_keeps_the_seat(turn):
    ann = turn().player
    link, first = transfer_link(ann), ann.page
    ann.page = ann.new_tab()
    ann.page.goto(link)
    ann.await_turn()
    expect(first.locator(".message")).to_contain_text("another device")
    ann.page.reload()
    ann.await_turn()


def test_a_change_of_game_makes_room_for_those_who_wait_and_is_no_news_to_the_host(party, device):
    table = party("human", "human", game="knife-fight", rules={"suits": 1})
    sockets = table.seat("Ann", "Ben")
    for name in "Cy", "Dee":
        table.server.post(table.path + "/seats", name=name, wait=True)
    finish(*sockets)
    ann = device(table)
    ann.tap("Change game or rules")
    ann.page.get_by_role("combobox", name="Game").select_option("wizard")
    ann.tap("Done")
    expect(ann.page.get_by_label("Seat 4")).to_be_visible()

    ann.tap("Change game or rules")
    for game in "knife-fight", "prsi":
        ann.page.get_by_role("combobox", name="Game").select_option(game)
    ann.page.get_by_label("Cards dealt").fill("3")
    ann.tap("Done")
    ann.sees("Cards dealt: 3", ".lobby")
    ann.tap("Start")
    expect(ann.page.locator(".hand .card")).to_have_count(3)
    assert table.server.get(table.path)["waiting"] == []
    assert not ann.has("dialog")


def test_whoever_leaves_a_match_hears_of_the_bot_and_their_seat_is_open_afterwards(party, device):
    table = party("human", "human", game="knife-fight", rules=SHORT["knife-fight"])
    table.seat("Ann", "Ben")
    ann, ben = device(table), device(table, 1)
    questions = []
    ben.page.on("dialog", lambda question: questions.append(question.message))
    ben.tap("Menu", "Leave the table")
    expect(ben.page.locator(".tile")).to_have_count(4)
    assert "the result is the bot's" in questions[0]
    while not ann.has("dialog.result"):
        ann.step()
    ann.tap("Change game or rules", "Done")
    expect(ann.page.get_by_label("Seat 2").locator(":checked")).to_have_text("Open seat")


def test_whoever_looks_back_is_called_to_the_next_match(party, device):
    table = party("human", "human", game="knife-fight", rules=SHORT["knife-fight"])
    finish(*table.seat("Ann", "Ben"))
    ben = device(table, 1, size=(320, 568))
    ben.tap("Replay the last match")
    ben.sees("Knife Fight", "h1")
    assert not ben.has(".call button")
    host = table.connect(table.tokens[0], host=table.host_token)
    host.do("configure", game="janosch")
    host.do("start")
    ben.sees("Your turn", ".call")
    expect(ben.page.locator("h1")).to_have_text("Kibitz")
    expect(ben.button("Your turn")).to_be_in_viewport(ratio=1)
    ben.tap("Your turn")
    ben.await_turn()
    assert not ben.has("dialog")
