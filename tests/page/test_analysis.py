"""The analysis board in a browser."""

import pytest
from clients import finish
from playwright.sync_api import expect

import kibitz
from kibitz.coach.board import board_of_answers
from kibitz.coach.position_link import link_to


@pytest.fixture
def server(idle_server):
    return idle_server


def test_a_replay_leads_to_the_board_whose_link_opens_elsewhere(party, device, person, audit):
    table = party("human", "smart", "smart", rules={"rounds": [2]})
    finish(*table.seat("Ann"))
    ann = device(table).visit(f"t/{table.id}?open=replay")
    ann.tap("Try moves")
    ann.sees("chance to win", ".coach")
    ann.sees("Ann", ".board")
    ann.tap("Coach's move")
    ann.sees("best", ".verdict")
    ann.sees("Tried: 1 of 1", "h1")
    audit(ann, ".chance")
    ann.tap("Share this position")
    link = ann.page.get_by_label("Link", exact=True).input_value()
    ann.tap("Close")

    ben = person().visit(link[link.index("#") :])
    ben.sees("Tried: 1 of 1", "h1")
    assert ben.hand() == ann.hand()
    expect(ben.page.locator("body")).not_to_contain_text("Ann")
    ben.tap("Back to the match")
    ben.sees("Before move 1 of", "h1")
    ben.tap("One move forward")
    ben.sees("Before move 2 of", "h1")
    ann.tap("Close")
    expect(ann.button("Close the replay")).to_be_visible()


def test_an_entered_position_is_played_on_edited_and_refused_if_damaged(person):
    answers = {"hand": "R13 Z B2", "trump": "G", "seat": "2", "bids": "1"}
    link = link_to(board_of_answers(kibitz.game("wizard"), answers))
    ann = person().visit(link)
    ann.sees("To move: Player 2", ".coach")
    ann.page.locator("[data-move='bid:3']").tap()
    ann.sees("blunder", ".verdict")
    ann.sees("Cards that Player 2 (you) had not seen are made up.", ".coach")
    before, address = ann.hand(), ann.page.url
    ann.tap("Deal again")
    ann.page.wait_for_function("(address) => location.href !== address", arg=address)
    expect(ann.card(before[0])).to_have_count(0)
    ann.tap("Edit", "Ask the coach")
    ann.sees("The position as given", "h1")
    ann.visit(link[:-9]).sees("cut off or damaged")
    ann.excuse("status of 4")
