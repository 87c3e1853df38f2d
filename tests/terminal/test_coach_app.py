"""The coach in the full-screen app, at 80 by 24."""

import threading

import pytest
from driving import in_a_loop, seated, shown
from helpers import finish, play, stacked, sure_trick

import kibitz
from kibitz.coach.judge import assess
from kibitz.coach.lessons import moves_in
from kibitz.core.claims import Reason
from kibitz.core.match import moves_of, notes_of
from kibitz.store.files import saved_games
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal import reviewing
from kibitz.terminal.app import coached
from kibitz.terminal.app.app import Kibitz
from kibitz.terminal.app.course import CourseScreen
from kibitz.terminal.app.lesson import LessonScreen
from kibitz.terminal.app.pages import Page
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.review import ReviewScreen
from kibitz.terminal.review_scope import of_record

pytestmark = pytest.mark.slow

WIZARD = kibitz.game("wizard")
THEME = next(iter(WIZARD.coaching().themes))


def themed(verdict):
    return verdict._replace(reasons=[Reason(one, theme=THEME) for one in verdict.reasons])


@pytest.fixture(autouse=True)
def instant_bots(home):
    home.mkdir()
    (home / "settings.json").write_text('{"pace": "instant"}')


@in_a_loop
async def test_the_menu_leads_to_a_lesson_that_is_tried_again_and_ticked():
    lesson = WIZARD.coaching().lessons()[0]
    async with Kibitz().run_test() as pilot:
        await pilot.press("3", "2", "enter", "enter")
        screen = pilot.app.screen
        wrong = next(m for m in screen.view().legal if m not in moves_in(lesson.steps[0].right))
        await pilot.press(str(screen.view().hand.index(wrong) + 1))
        await shown(pilot, "✗ .*Try")
        for step in lesson.steps:
            screen.picker.suggest(moves_in(step.right)[0])
            await pilot.press("enter")
            await shown(pilot, "✓ Right")
            await pilot.press("enter")
        await pilot.press("q")
        await shown(pilot, f"✓  1 {lesson.title}")


@in_a_loop
async def test_when_all_is_learned_enter_starts_the_proposed_match():
    keys = [lesson.key for lesson in WIZARD.coaching().lessons()]
    ProgressFile(WIZARD).change(lambda progress: progress.lessons.extend(keys))
    async with Kibitz("de", lambda _app: CourseScreen(WIZARD)).run_test() as pilot:
        assert "…" not in await shown(pilot, f"✓ {len(keys)}")
        await pilot.press("enter")
        assert [seat.kind for seat in pilot.app.screen.session.seats] == ["human", *["level2"] * 3]


@in_a_loop
async def test_a_hint_freezes_nothing_and_enter_plays_its_move(monkeypatch):
    seat, may_answer, real = seated(sure_trick()), threading.Event(), coached.hint_for
    monkeypatch.setattr(coached, "hint_for", lambda view: may_answer.wait(30) and real(view))
    async with Kibitz(opening=seat).run_test() as pilot:
        await pilot.press("h", "0")
        await shown(pilot, "The coach thinks")
        may_answer.set()
        await shown(pilot, "Hint: a bid of 1")
        await pilot.press("enter", "enter")
    assert moves_of(seat.table.match)[0] == (0, "bid:1")
    assert notes_of(kibitz.load(seat.file.path))["assisted"] == [0]


@pytest.mark.parametrize(
    "match",
    [
        stacked("mau-mau", "JH 7D JC  8S 9S 10S  10D", hand_size=3),
        stacked("janosch", "5H 6H JK JK 5C  KC QS 9D 8C 4S  3D"),
    ],
)
def test_enter_plays_any_move_that_was_suggested(match):
    view = match.view(0)
    for move in view.legal:
        picker = Picker(view.game.table(view), view.hand)
        picker.suggest(move)
        assert picker.press("enter") == move


@in_a_loop
async def test_the_tutor_warns_explains_and_gives_way_and_the_round_is_reviewed():
    seat = seated(sure_trick())
    async with Kibitz(opening=seat).run_test() as pilot:
        await pilot.press("t", "0")
        assert "Better" not in await shown(pilot, "Careful: a bid of 0")
        await pilot.press("enter")
        assert moves_of(seat.table.match) == []
        await pilot.press("0")
        await shown(pilot, "Careful")
        await pilot.press("w")
        await shown(pilot, "Better: a bid of 1")
        await pilot.press("p")
        await shown(pilot, "Lead a card")
        await pilot.press("enter")
        await shown(pilot, "A Review")
        await pilot.press("a")
        await shown(pilot, "(?s)Review · Wizard · Round 1.*North: 1 choice")
        await pilot.press("d")
        await shown(pilot, "How many tricks")
        await pilot.press("1")
        await shown(pilot, "In the match you chose a bid of 0")
        await pilot.press("q")
        assert "D Drill" not in await shown(pilot, "North: 1 choice")
        await pilot.press("enter", "p")
        await shown(pilot, "How many tricks")
    assert moves_of(kibitz.load(seat.file.path)) == []
    assert Kibitz().tutor


@in_a_loop
async def test_a_replay_is_reviewed_played_on_from_and_drilled():
    seat = seated(finish(play(sure_trick(), "bid:0")))
    seat.file.write(seat.table.match)
    record = seat.file.path.read_bytes()
    async with Kibitz().run_test() as pilot:
        await pilot.press("4", "a")
        await shown(pilot, "Blunder: a bid of 0")
        await pilot.press("down", "enter")
        while "Round 1" not in (await shown(pilot, "Mistake"))[:20]:
            await pilot.press("right")
        await pilot.press("p")
        await shown(pilot, "H Hint")
        await pilot.press("q", "3", "2", "enter")
        await shown(pilot, "How many tricks")
        await pilot.press("1")
        assert "solved:" not in await shown(pilot, "In the match you chose")
    assert seat.file.path.read_bytes() == record
    [(_path, branch)] = saved_games.matches_in(saved_games.UNFINISHED)
    assert (branch.view(0).hand, notes_of(branch)["assisted"]) == (["Z"], [0])


@in_a_loop
async def test_a_review_shows_a_mistake_before_it_is_done_and_leads_to_its_theme(monkeypatch):
    match, may_go_on = finish(play(sure_trick(), "bid:0 bid:0 bid:0")), threading.Event()

    def assess_slowly(view, move):
        assert view.seat == 0 or may_go_on.wait(30)
        return themed(assess(view, move))

    monkeypatch.setattr(reviewing, "assess", assess_slowly)
    screen = ReviewScreen(lambda: of_record(match, range(3)), jobs=1)
    async with Kibitz(opening=lambda _app: screen).run_test() as pilot:
        assert "Skill" not in await shown(pilot, "(?s)Mistakes so far.*Blunder: a bid of 0.*Theme")
        may_go_on.set()
        await shown(pilot, "Skill")
        await pilot.press("enter")
        await shown(pilot, "(?s)L Lesson .*D Drill .*B Try.*Q Back")
        await pilot.press("l")
        await shown(pilot, str(WIZARD.coaching().themes[THEME])[:20])
        assert LessonScreen in map(type, pilot.app.screen_stack)


@in_a_loop
async def test_new_game_allows_one_of_two_people_the_coach_for_all_to_see():
    async with Kibitz(tutor=True).run_test() as pilot:
        await pilot.press("2", "4")
        await pilot.pause()
        form = pilot.app.screen
        form.query_one("#seat-1").value, form.query_one("#name-1").value = "coached", "East"
        await pilot.press("enter")
        await shown(pilot, "With the coach: East")
        table = pilot.app.screen
        await pilot.press("enter", "h", "k", "a", "1")
        assert len(moves_of(table.seat.table.match)) == 1
        await pilot.press("enter", "k")
        assert isinstance(pilot.app.screen, Page)
    assert notes_of(table.seat.table.match)["assisted"] == [1]
