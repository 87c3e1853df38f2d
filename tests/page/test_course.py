"""The course on a phone: the rules to learn, and five minutes' practice on a theme."""

import json

import pytest
from places import SAMPLES
from playwright.sync_api import expect

from kibitz.core.registry import make_game


@pytest.fixture
def server(idle_server):
    return idle_server


def test_the_learner_picks_which_rules_to_learn_and_keeps_their_house_rules(person):
    named = [{"name": "Granny's", "rules": {"preset": "prsi"}}]
    stored = {"named.mau-mau": named, "rules.mau-mau": {"hand_size": 6}}
    ann = person(stored=stored).visit("#learn/mau-mau")
    ann.page.get_by_label("Rules to learn").select_option(label="Granny's")
    ann.page.reload()
    lessons = make_game("mau-mau", {"preset": "prsi"}).coaching().lessons()
    expect(ann.page.locator("ol .row")).to_contain_text([str(one.title) for one in lessons])
    with ann.page.expect_request("**/coach/lesson*") as asked:
        ann.page.locator(".proposal").tap()
    assert asked.value.post_data_json["rules"] == {"preset": "prsi"}
    ann.sees("(you)", ".plate.own")
    assert json.loads(ann.page.evaluate("localStorage['kibitz.rules.mau-mau']")) == {"hand_size": 6}


def test_a_practice_sets_a_mistake_afresh_and_ends_after_five_minutes(audit, person):
    progress = json.loads((SAMPLES / "progress-2.json").read_bytes())
    progress["mistakes"][0]["seen"] = 1
    ann = person(stored={"progress.wizard": progress}).visit("#learn/wizard")
    audit(ann, ".proposal")
    ann.page.get_by_text("Practise for five minutes: Counting your tricks").tap()
    ann.sees("with the suits exchanged")
    assert not ann.card("G13").count()
    ann.tap_card(ann.page.locator('.offer[data-move="bid:1"]'))
    ann.sees("This position comes back in about 3 days.")
    ann.page.evaluate("() => { const later = Date.now() + 300000; Date.now = () => later; }")
    ann.tap("Next position")
    ann.sees("solved: 1 of 1", ".message")
