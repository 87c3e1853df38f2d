"""Wizard's special cards on a small phone."""

from clients import mover

RULES = {"special_cards": ["juggler"], "rounds": [20]}


def test_the_juggler_is_given_a_colour_and_then_a_card_is_passed(turn):
    def leads_juggler(view):
        return "JU:R" in view["legal"]

    player, own, rivals, _table, _view = turn("wizard", RULES, leads_juggler, 3, size=(320, 568))
    before = player.moves_made()
    player.tap_card(player.card("JU"))
    player.page.locator('[data-move="JU:G"]').tap()
    player.await_moves(before + 1)
    player.page.get_by_role("img", name="juggler, green").first.wait_for()
    for _card in range(2):
        mover(own, *rivals).move()
    player.sees("The juggler: choose a card for")
    player.move()
    player.sees("You pass")


def test_the_lobby_leads_to_what_a_special_card_does(party, device):
    table = party(rules={"special_cards": ["dragon"]})
    table.seat("Ann")
    ann = device(table, size=(320, 568))
    ann.sees("dragon", ".unusual")
    ann.tap("How to play")
    ann.sees("These cards join the pack", "dialog")
