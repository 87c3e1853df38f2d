"""A position from real cards in the full-screen app, at 80 by 24."""

import pytest
from driving import in_a_loop, shown

import kibitz
from kibitz.terminal.app.app import Kibitz
from kibitz.terminal.app.position_form import PositionForm

pytestmark = pytest.mark.slow


@in_a_loop
async def test_the_form_asks_what_the_answers_call_for_and_says_why_not():
    done = []
    async with Kibitz().run_test() as pilot:
        pilot.app.push_screen(PositionForm(kibitz.game("mau-mau"), {"hand": "7h ks"}, done.append))
        assert "Wish" not in await shown(pilot, "Type cards by name")
        await pilot.press(*"ks", "enter")
        await shown(pilot, "KS is named more often")
        await pilot.press("ctrl+u", *"jd", "enter")
        await shown(pilot, r"3\) hearts")
        await pilot.press("h", "enter")
        await shown(pilot, "Player 2 is next after you")
        await pilot.press("3", "enter")
        await shown(pilot, "may be in any hand")
        await pilot.press("enter")
        await pilot.pause()
    assert [one.answers for one in done] == [
        {"hand": "7H KS", "top": "JD", "wish": "H", "others": "3"}
    ]
    assert done[0].view.legal == ["7H", "draw"]
