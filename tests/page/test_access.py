"""axe-core finds nothing on any screen or dialog, in light or in dark."""

from browsing import listed
from clients import finish, mover

from .deals import wishing_cards


def test_home_and_the_lobby(audit, party, person):
    party(public=True)
    ann = person().visit()
    audit(ann, listed("Public tables"))
    dialogs = {"Settings": ".toggle", "How to play": "section", "House rules": ".field"}
    for name, ready in dialogs.items():
        ann.tap(name)
        audit(ann, f"dialog {ready}")
        ann.tap("Close")
    ann.tap("Play with friends")
    audit(ann, ".lobby")
    ann.tap("Change game or rules")
    audit(ann, "dialog .field")


def test_a_table_and_its_dialogs(audit, turn):
    ann, own, rivals, _table, _view = turn("wizard", {"rounds": [1, 2]}, size=(1280, 800))
    audit(ann, ".offer")
    while not own.view["view"]["sheet"]:
        mover(own, *rivals).move()
    audit(ann, "dialog .podium")
    ann.sees("1/2 means 1 trick for a bid of 2.", "dialog")
    ann.tap("Next round")
    rivals[0].do("chat", text="Well played")
    dialogs = {
        ("Score sheet",): ".sheet",
        ("Chat",): ".chat p",
        ("Menu",): ".rows",
        ("Menu", "Invite"): ".qr",
        ("Menu", "What happened"): "li",
        ("Menu", "Move to another device"): ".qr",
    }
    for taps, ready in dialogs.items():
        ann.tap(*taps)
        audit(ann, f"dialog {ready}")
        ann.tap("Close")
    finish(own, *rivals)
    ann.page.reload()
    audit(ann, "dialog.result")
    ann.tap("Replay the last match")
    audit(ann, ".replay")


def test_a_trick_and_the_last_one(audit, turn):
    ann = turn("wizard", {"rounds": [3]}, moves=8).player
    audit(ann, ".felt [data-from]")
    ann.page.locator("button.pill").tap()
    audit(ann, "dialog .card")


def test_the_suit_chooser_with_no_connection(audit, turn):
    ann, *_rest, view = turn(such=wishing_cards)
    ann.tap_card(ann.card(wishing_cards(view)[0]))
    ann.context.set_offline(True)
    audit(ann, ".offline p")


def test_picking_cards_and_drawing(audit, turn):
    ann = turn("janosch").player
    ann.tap_card(ann.page.locator(".hand .fits").first)
    audit(ann, ".picked")
    ann.move()
    audit(ann, ".felt button")


def test_a_reveal_as_a_spectator_sees_it_and_a_refusal(audit, party, person):
    table = party("human", "human", game="knife-fight")
    host, ben = table.seat("Ann", "Ben")
    host.move()
    ben.move()
    cy = person().visit(f"t/{table.id}")
    audit(cy, ".gauge")
    cy.tap("Join the next match")
    audit(cy, "dialog .join")
    cy.tap("Join the next match")
    cy.sees("Waiting for a seat")
    # Joining opens a new socket, and only one that is open hears of the removal.
    cy.page.reload()
    cy.sees("Waiting for a seat")
    host.do("remove", person=host.table["waiting"][0]["person"])
    audit(cy, ".message[role=alert]")
