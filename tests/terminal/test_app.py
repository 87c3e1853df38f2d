"""The full-screen app, driven by its keys and the mouse at 80 by 24."""

import json
import re
import threading

import pytest
from driving import in_a_loop, make, seated, shown
from helpers import GAMES, finish, game_in_file, hands, play, stacked

import kibitz
from kibitz.classic.knife_fight import own_menu
from kibitz.core.match import moves_of, notes_of
from kibitz.matches.replay import Replay
from kibitz.matches.series import Series
from kibitz.seats import local, local_games
from kibitz.table.commands import TakeBack
from kibitz.terminal.app.app import Kibitz
from kibitz.terminal.app.menu import Menu
from kibitz.terminal.app.pages import Page
from kibitz.terminal.app.table import TableScreen

pytestmark = pytest.mark.slow

SHORT = {"wizard": {"rounds": [1, 2]}, "janosch": {"max_rounds": 2, "max_turns": 4}}


@pytest.fixture(autouse=True)
def instant_bots(home):
    home.mkdir()
    (home / "settings.json").write_text('{"pace": "instant"}')


async def seen(pilot):
    """The screen's text, once the bots have moved."""
    await pilot.pause()
    screen = pilot.app.screen
    while isinstance(screen, TableScreen) and screen.is_active and not screen.picker:
        if screen.session.over or screen.session.pass_to is not None:
            break
        await pilot.pause(0.01)
    await pilot.pause()
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def click_on(pilot, text, lowest=True):
    lines = list(enumerate((await seen(pilot)).split("\n")))
    y, line = next(found for found in lines[:: -1 if lowest else 1] if text in found[1])
    await pilot.click(offset=(line.index(text), y))


async def play_to_the_end(pilot, seat, key="enter"):
    while not seat.table.match.over:
        await seen(pilot)
        if not seat.table.match.over:
            await pilot.press(key)
    return await seen(pilot)


@pytest.mark.parametrize("name", GAMES)
@in_a_loop
async def test_each_game_is_played_to_its_end_by_keys(name, home):
    seat = seated(kibitz.game(name, **SHORT.get(name, {})).start(3))
    async with Kibitz(opening=seat).run_test() as pilot:
        assert re.search("wins!|draw|share", await play_to_the_end(pilot, seat))
    assert kibitz.load(next((home / "finished").iterdir())).scores == seat.table.match.scores


@in_a_loop
async def test_three_keys_lead_to_the_first_card_and_q_keeps_the_game():
    async with Kibitz().run_test() as pilot:
        await pilot.press("2", "3", "enter")
        await seen(pilot)
        await pilot.press("enter")
        before = hands(pilot.app.screen.seat.table.match)
        await pilot.press("Q")
        assert re.search("Continue +Janosch", await seen(pilot))
        await pilot.press("1")
        assert hands(pilot.app.screen.seat.table.match) == before


@in_a_loop
async def test_the_form_sets_rules_seats_and_names_saves_them_and_remembers(tmp_path):
    async with Kibitz().run_test() as pilot:
        await pilot.press("2", "2")
        await pilot.pause()
        pilot.app.screen.query_one("#file").value = str(tmp_path / "ours.toml")
        for keys in ("down right", "down left", "down down [ / x down left", "down " * 4 + "left"):
            await pilot.press(*keys.split())
            await pilot.pause()
        (tmp_path / "ours.toml").write_text("older rules")
        await click_on(pilot, "Save rules as")
        assert "This file exists" in await seen(pilot)
        assert (tmp_path / "ours.toml").read_text() == "older rules"
        await pilot.pause(0.3)  # A button takes no second click while it shows the first.
        await click_on(pilot, "Save rules as")
        await click_on(pilot, "Start")
        assert "[/x" in await seen(pilot)
        seat = pilot.app.screen.seat
    wanted = kibitz.game("wizard", 3, "learning-wizard", rounds=list(range(2, 21, 2)))
    assert seat.table.match.game == game_in_file(tmp_path / "ours.toml") == wanted
    assert notes_of(seat.table.match)["seats"] == ["human", "level3", "level4"]
    async with Kibitz().run_test() as pilot:
        await pilot.press("2", "2", "enter")
        await seen(pilot)
        assert pilot.app.screen.seat.table.match.game == wanted


@in_a_loop
async def test_the_form_says_why_rules_cannot_be_played():
    async with Kibitz().run_test() as pilot:
        await pilot.press("2", "2")
        await pilot.pause()
        pilot.app.screen.query_one("#option-rounds").value = "16"
        await pilot.press("enter")
        assert "at most 15" in await seen(pilot)


@in_a_loop
async def test_a_wish_is_chosen_by_mouse_and_can_be_cancelled():
    match = stacked("mau-mau", "JH 7C 9D  8S 9S 10S  10D", hand_size=3)
    async with Kibitz(opening=seated(match)).run_test() as pilot:
        await click_on(pilot, "│7 ")
        assert "You cannot play 7♣ on 10♦." in await seen(pilot)
        await click_on(pilot, "J ")
        await pilot.press("escape")
        assert moves_of(match) == []
        await click_on(pilot, "J ")
        await click_on(pilot, "hearts")
        assert moves_of(match)[0] == (0, "JH:H")
        assert re.search("Wish +♥ +hearts", await seen(pilot))


@in_a_loop
async def test_a_last_jack_wins_with_one_click():
    match = stacked("mau-mau", "JH 8S 10D", hand_size=1)
    async with Kibitz(opening=seated(match)).run_test() as pilot:
        await click_on(pilot, "J ")
        assert match.winners == [0]


@in_a_loop
async def test_wizards_colours_are_letters_and_no_suits():
    match = stacked("wizard", "R1 Y2 G3 B4", rounds=[4])
    async with Kibitz(opening=seated(match)).run_test() as pilot:
        screen = await seen(pilot)
        assert all(f"│{colour} " in screen for colour in "RYGB")
        assert not re.search("[♥♦♣♠]", screen)


@in_a_loop
async def test_several_cards_are_picked_and_a_joker_is_placed():
    match = stacked("janosch", "5H 6H JK 2C KD  KC QS 9D 8C 4S  3D")
    async with Kibitz(opening=seated(match)).run_test() as pilot:
        hand = match.view(0).hand
        await pilot.press(*(str(hand.index(card) + 1) for card in ("5H", "6H", "JK")), "enter")
        assert moves_of(match) == []
        assert "Discard JK★ 5♥ 6♥" in await seen(pilot)
        await pilot.press("enter")
        await click_on(pilot, "│3 ")
        assert [move for _, move in moves_of(match)][1] == "take:3D"
        assert moves_of(match)[0][1] in ("JK 5H 6H", "5H 6H JK")


@pytest.mark.parametrize(("players", "cards"), [(3, 20), (6, 10)])
@in_a_loop
async def test_the_fullest_wizard_tables_fit_in_german(players, cards):
    match = kibitz.game("wizard", players, rounds=[cards]).start(2)
    async with Kibitz("de", seated(match)).run_test() as pilot:
        assert "…" not in await seen(pilot)
        await pilot.press("1", "0")
        await pilot.press("enter") if not moves_of(match) else None
        screen = await seen(pilot)
        assert moves_of(match)[0] == (0, "bid:10")
        assert "…" not in screen
        assert all(name in screen for name in pilot.app.screen.seat.table.names)
        assert sum(line.count("╭") + line.count("┏") for line in screen.split("\n")[-8:]) == cards
        await pilot.resize_terminal(160, 48)
        assert "Punkte" in (await seen(pilot))[:400]


@in_a_loop
async def test_a_slow_bot_freezes_nothing_and_keys_typed_meanwhile_play_no_card(monkeypatch):
    seat, may_answer = seated(kibitz.game("janosch").start(1), "smart human"), threading.Event()

    asked = []

    class Slow:
        def choose(self, view):
            asked.append(view)
            may_answer.wait(30)
            return view.legal[0]

    monkeypatch.setattr(local, "bot", lambda name, seed: Slow())
    async with Kibitz(opening=seat).run_test() as pilot:
        await pilot.press("1", "enter", "enter", "s", "enter", "?")
        assert isinstance(pilot.app.screen, Page)
        may_answer.set()
        await pilot.press("enter")
        await seen(pilot)
        assert [seat for seat, _ in moves_of(seat.table.match)] == [0, 0]
        assert len(asked) == 2


@in_a_loop
async def test_humans_at_one_keyboard_see_only_their_own_cards_and_cannot_take_back():
    seat = seated(stacked("knife-fight", "2C 3C 4C", "5S 6S 7S"), "human human")
    async with Kibitz(opening=seat).run_test() as pilot:
        assert not re.search("[♣♠]", await seen(pilot))
        await pilot.press("enter")
        assert set(re.findall("[♣♠]", await seen(pilot))) == {"♣"}
        await pilot.press("1", "u")
        assert not re.search("[♣♠]", await seen(pilot))
        await pilot.press("enter")
        assert set(re.findall("[♣♠]", await seen(pilot))) == {"♠"}
        assert moves_of(seat.table.match) == [(0, "2C")]


@in_a_loop
async def test_a_move_is_taken_back_and_the_record_says_so():
    seat = seated(kibitz.game("knife-fight").start(3))
    before = hands(seat.table.match)
    async with Kibitz(opening=seat).run_test() as pilot:
        await pilot.press("1")
        await seen(pilot)
        await pilot.press("u")
    assert hands(kibitz.load(seat.file.path)) == before
    assert json.loads(seat.file.path.read_text("utf-8"))["assisted"] == [0]


def test_after_a_take_back_in_a_resumed_game_other_cards_can_be_reshuffled(tmp_path):
    match = stacked("mau-mau", "", preset="czech", hand_size=14)
    while len(match._shuffles.made) < 4:
        play(match, match.legal(match.to_move[0])[len(moves_of(match)) % 2 - 1])
    match.save(tmp_path / "a.json")
    seat = local_games.resume(tmp_path / "a.json")
    while seat.table.can_take_back(seat.table.state.people[0]):
        make(seat, TakeBack())
    assert finish(seat.table.match, seed=5).over


@in_a_loop
async def test_a_series_moves_the_seats_on_and_ends_when_it_is_decided():
    game = kibitz.game("knife-fight", suits=1)
    seat = local_games.new_game(game, ["human", "smart"], ["North", "East"], seed=1, best_of=3)
    wins = {"North": 0, "East": 0}
    async with Kibitz(opening=seat).run_test() as pilot:
        for number in range(3):
            assert seat.table.names[number % 2] == "North"
            screen = await play_to_the_end(pilot, seat, "1")
            if len(seat.table.match.winners) == 1:
                wins[seat.table.names[seat.table.match.winners[0]]] += 1
            assert all(f"{name} {won}" in screen for name, won in wins.items())
            if Series.of(seat.table.match).decided:
                break
            await pilot.press("n")
            await seen(pilot)
    assert "series" in screen
    assert number == 2 or max(wins.values()) == 2


@in_a_loop
async def test_a_replay_steps_by_move_and_round_open_or_as_one_seat():
    match = stacked("wizard", "R13 Y12 B11 G7", "", "", players=3, rounds=[1, 1, 1])
    notes_of(finish(match))["names"] = ["Z", "\x1b[2J", "[/]"]
    replay = Replay(match)
    async with Kibitz(opening=replay).run_test() as pilot:
        screen = await seen(pilot)
        assert all(text in screen for text in ("Z    R13", "?[2J Y12", "[/]  B11"))
        await pilot.press("v")
        assert not re.search("12|11", await seen(pilot))
        for key, position in [("right", 1), ("down", 6), ("left", 5), ("up", 0)]:
            await pilot.press(key)
            assert replay.position == position
        await pilot.press("end")
        assert replay.match.over


@in_a_loop
async def test_settings_change_the_language_at_once_and_are_kept():
    async with Kibitz().run_test() as pilot:
        await pilot.press("6", "1", "1", "q")
        assert "Regeln" in await seen(pilot)
    assert Kibitz().voice.language == "de"


@pytest.mark.parametrize("text", ["[", "[]", '{"pace": [], "last wizard": {"rules": {"x": 1}}}'])
@in_a_loop
async def test_damaged_settings_are_passed_over(home, text):
    (home / "settings.json").write_text(text)
    async with Kibitz().run_test() as pilot:
        await pilot.press("2", "2", "enter")
        await pilot.pause()
        assert isinstance(pilot.app.screen, TableScreen)


@in_a_loop
async def test_knife_fight_has_its_classic_keys():
    async with Kibitz(menu=own_menu).run_test() as pilot:
        await pilot.press("3")
        assert isinstance(pilot.app.screen, Page)
        await pilot.press("q", "2", "4", "1")
        await seen(pilot)
        match = pilot.app.screen.seat.table.match
        assert match.scores == [51, 51]
        middle = match.view(0).hand[1]
        await pilot.press("2", "Q")
        assert moves_of(match)[0] == (0, middle)
        assert isinstance(pilot.app.screen, Menu)
        await pilot.press("4")
    assert pilot.app.return_code == 0


@in_a_loop
async def test_the_new_deal_shows_only_once_the_rounds_result_is_closed():
    match = stacked("wizard", "R13 Y12 B11 G7", "", players=3, rounds=[1, 2])
    async with Kibitz(opening=seated(match)).run_test() as pilot:
        table = pilot.app.screen
        while "The round is over." not in await seen(pilot):
            table.make_move(table.session.view.legal[0])
        assert "Round  Score" in await seen(pilot)
        behind = "\n".join(strip.text for strip in table._compositor.render_strips())
        assert "Round 1 of 2" in behind
        await pilot.press("enter")
        assert "Round 2 of 2" in await seen(pilot)


@in_a_loop
async def test_several_cards_are_picked_together_and_the_wish_is_asked_last():
    cards = "9C JS JH JD  KC KH KS QC  10H"
    seat = seated(stacked("mau-mau", cards, hand_size=4, several_cards=True))
    async with Kibitz(opening=seat).run_test() as pilot:
        await seen(pilot)
        await pilot.press("3", "4", "2")
        assert "The last one goes on top." in await seen(pilot)
        await pilot.press("enter")
        await shown(pilot, "How do you play it")
        await pilot.press("1")
        await seen(pilot)
    assert moves_of(seat.table.match)[:3] == [(0, "JH:more"), (0, "JD:more"), (0, "JS:C")]


@in_a_loop
async def test_the_form_marks_changes_undoes_them_and_keeps_rules_under_a_name():
    async with Kibitz().run_test(size=(80, 70)) as pilot:
        await pilot.press("2")
        await click_on(pilot, "Prší")
        await pilot.pause()
        form = pilot.app.screen
        form.query_one("#option-hand_size").value = "6"
        assert re.search("Cards dealt +6 +usually: 4", await seen(pilot))
        form.query_one("#rules-name").focus()
        await pilot.press("G", "enter", "ctrl+r")
        assert "usually" not in await seen(pilot)
        await pilot.press("down", "right")
        assert re.search("Your rules +G.*Cards dealt +6 +usually: 4", await seen(pilot), re.S)
        assert form.read().game == kibitz.game("mau-mau", preset="prsi", hand_size=6)


@in_a_loop
async def test_the_form_has_a_field_for_each_special_card():
    async with Kibitz().run_test(size=(80, 70)) as pilot:
        await pilot.press("2", "2")
        await pilot.pause()
        pilot.app.screen.query_one("#option-special_cards--fairy").focus()
        await pilot.press("right")
        assert re.search("fairy +yes.*usually: no", await seen(pilot), re.I)
        assert pilot.app.screen.read().game.rules["special_cards"] == ["fairy"]
