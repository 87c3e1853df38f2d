"""The fullest screens fit the smallest phones. `scripts/layouts` measures all the others too."""

import pytest
from layouts import FAULTS, SMALLEST, PlaywrightWindow, Survey

SCREENS = {
    "wizard-19-bids": "de",
    "wizard-20-trick": "en",
    "wizard-six-trick": "de",
    "wizard-six-menu": "cs",
    "mau-mau-wish": "cs",
    "janosch-draw": "de",
    "janosch-groups": "de",
    "knife-fight-wounds": "cs",
    "mau-mau-hint": "de",
    "pad-wizard": "de",
    "lesson-knife-fight-queen": "de",
}
# A style that spoils the layout, and the fault that must then be found.
SPOILERS = {
    (".hand .card", "marginRight", "-45px"): "corner covered",
    (".hand", "translate", "0 60px"): "off the screen",
    (".offer", "pointerEvents", "none"): "cannot be hit",
    (".prompt", "translate", "0 30px"): "overlaps",
    (".counter", "maxWidth", "12px"): "text cut",
    (".plate .name", "maxWidth", "7px"): "name cut",
    (".prompt span", "width", "20px"): "word broken",
    (".board", "minHeight", "900px"): "the page scrolls",
}
RESTYLE = """([selector, property, value]) => {
    for (const element of document.querySelectorAll(selector)) element.style[property] = value;
}"""
BOXES = """() => [".seats", ".felt", ".hand"].map(
    (part) => JSON.stringify(document.querySelector(part).getBoundingClientRect()))"""


@pytest.mark.parametrize(("screen", "language"), SCREENS.items())
def test_a_full_screen_fits_the_smallest_phone(person, server, screen, language):
    one = person()
    one.address = server.url
    survey = Survey(PlaywrightWindow(one.page), server, SMALLEST, [language])
    survey.screens()[screen]()
    assert (survey.measured, survey.faults) == (4, [])


def test_each_kind_of_fault_is_found(turn):
    page = turn("wizard", {"rounds": [20]}, size=SMALLEST[0]).player.page
    for (selector, style, value), fault in SPOILERS.items():
        assert page.evaluate(FAULTS) == []
        page.evaluate(RESTYLE, [selector, style, value])
        assert fault in str(page.evaluate(FAULTS))
        page.evaluate(RESTYLE, [selector, style, ""])


def test_the_focused_card_hides_nothing(turn):
    page = turn("wizard", {"rounds": [20]}, moves=4, size=(1280, 800)).player.page
    page.locator(".hand .card").nth(7).focus()
    page.keyboard.press("ArrowRight")
    page.wait_for_selector(".hand .card:focus-visible")
    assert page.evaluate(FAULTS) == []


def test_the_table_stays_put_as_the_prompt_and_the_buttons_go(turn):
    ann, own, *_rest = turn("wizard", {"rounds": [5]}, size=SMALLEST[0])
    before = ann.page.evaluate(BOXES)
    own.move()
    ann.sees("Waiting for", ".prompt")
    assert ann.page.evaluate(BOXES) == before
