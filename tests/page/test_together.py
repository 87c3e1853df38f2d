"""Several cards that are picked together, and sent as one move each."""

from browsing import CUT_OFF
from playwright.sync_api import expect

RULES = {"preset": "basic", "deck_size": 32, "hand_size": 12, "several_cards": True}


def of_rank(view, card):
    return [held for held in view["hand"] if held[:-1] == card[:-1] and held != card]


def first_of_three(view):
    fitting = [card for card in view["hand"] if card in view["legal"]]
    return next((card for card in fitting if len(of_rank(view, card)) > 1), None)


def test_cards_picked_together_while_offline_are_each_played_once_and_in_order(turn):
    ann, own, _rivals, _table, view = turn(rules=RULES, such=first_of_three, size=(320, 568))
    first = first_of_three(view)
    cards = [first, *of_rank(view, first)[1::-1]]
    ann.context.set_offline(True)
    ann.sees("No connection.")
    for card in cards:
        ann.tap_card(ann.card(card))
    expect(ann.page.locator(".hand .picked")).to_have_count(3)
    ann.page.locator(".offer.together").tap()
    expect(ann.page.locator(".hand .pending")).to_have_count(1)

    ann.context.set_offline(False)
    ann.await_moves(3)
    assert (own.view["n"], own.view["view"]["pile"][1:]) == (3, cards)
    ann.excuse(CUT_OFF)


def test_a_card_with_no_partner_is_one_tap(turn):
    def single(view):
        return next((c for c in view["legal"] if c in view["hand"] and not of_rank(view, c)), None)

    ann, own, *_rest, view = turn(rules=RULES, such=single, prefs={"confirm": False})
    ann.tap_card(ann.card(single(view)))
    ann.await_moves(1)
    assert own.view["view"]["pile"][-1] == single(view)


def test_the_lesson_on_several_cards_is_finished_by_taps(person):
    ann = person(stored={"rules.mau-mau": {"several_cards": True}})
    ann.visit("#learn/mau-mau/lesson/several")
    for card in ("9H", "9S"):
        ann.tap_card(ann.card(card))
    ann.page.locator(".offer.together").tap()
    ann.sees("Lesson finished.")
