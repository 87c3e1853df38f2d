"""A position from real cards, entered by taps."""

import pytest
from playwright.sync_api import expect

# Each word is one tap: on a card, on a key, or with > on a question. _ stands for a space.
TAPS = {
    "wizard": "My_bid R13 Z B2 G7 Y4 OK green 3 1 2",
    "mau-mau": "7H KS JD 9C OK 9H 3",
    "janosch": "What_to_discard,_or_whether_to_call 2C 2D KS 9H JK 5D OK 4",
    "knife-fight": "Which_card_to_play 2C KS JC 20 18 4S OK No_cards",
}


@pytest.fixture
def server(idle_server):
    return idle_server


def tap(one, words):
    for word in words.split():
        form = one.page.locator(".position-questions[aria-busy=false]")
        form.wait_for()
        card = form.locator(f'[data-card="{word}"]')
        if word[0] == ">":
            form.locator(f"[data-question={word[1:]}] .position-row").tap()
        elif card.count():
            card.tap()
        else:
            keys = form.locator(".position-keys")
            keys.get_by_role("button", name=word.replace("_", " "), exact=True).tap()


def test_a_typical_position_of_each_game_takes_few_taps(person):
    ann = person(size=(360, 640)).visit("#analyse/wizard")
    for game, words in TAPS.items():
        ann.page.get_by_role("combobox", name="Game").select_option(game)
        tap(ann, words)
        expect(ann.button("Ask the coach")).to_be_in_viewport()
    ann.tap("Ask the coach")
    ann.page.wait_for_selector(".ranking")


def test_picked_cards_are_kept_when_another_question_is_tapped(person):
    ann = person(size=(360, 640)).visit("#analyse/wizard")
    tap(ann, "My_bid R13 Z B2 >seat 1 green")
    expect(ann.button("Ask the coach")).to_be_visible()


def test_an_impossible_position_is_refused_and_corrected(person, audit):
    ann = person(size=(360, 640)).visit("#analyse/wizard")
    tap(ann, "Which_card_to_play R13 B2 OK green 2 1 1 0 0 0 0 1 0")
    expect(ann.page.locator("[data-question=trick] [data-card=R13]")).to_be_disabled()
    audit(ann, ".position-cards")
    tap(ann, "R4 OK")
    ann.sees("Player 1 must have more tricks")
    expect(ann.button("Ask the coach")).to_have_count(0)
    tap(ann, ">tricks 1 0 0 0")
    ann.sees("The scores are taken to be level.")
    expect(ann.button("Ask the coach")).to_be_visible()
