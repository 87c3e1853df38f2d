"""The analysis board, and its link."""

import base64
import json
import zlib

import msgspec
import pytest

import kibitz
from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.coach.board import (
    Board,
    Position,
    board_of_answers,
    board_of_match,
    board_of_view,
    outlook,
)
from kibitz.coach.hint import hint
from kibitz.coach.judge import assess
from kibitz.coach.position_link import MARK, MOST_BYTES, MOST_LETTERS, board_in, link_to
from kibitz.core.chance import Rng
from kibitz.core.match import moves_of, notes_of, rewound

SHORT = {
    "wizard": {"rounds": [3, 2]},
    "mau-mau": {"players": 4, "hand_size": 7},
    "janosch": {"players": 3},
    "knife-fight": {},
}


def finished(name, seed=1):
    match, player = kibitz.game(name, **SHORT[name]).start(seed), kibitz.bot("random", seed)
    while not match.over:
        match.play(match.to_move[0], player.choose(match.view(match.to_move[0])))
    return match


def step(position, name):
    return Position(position.steps()[name])


def packed(data, version=1):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return f"{MARK}{version}.{base64.urlsafe_b64encode(zlib.compress(data)).decode()}"


@pytest.mark.parametrize("name", SHORT)
def test_any_moves_can_be_tried_from_a_match_and_the_link_brings_all_back(name):
    match, rng = finished(name), Rng(1)
    line = moves_of(match)
    for at in (0, len(line) // 2, len(line) - 1):
        start = position = Position(board_of_match(match, at))
        assert position.view == rewound(match, at).view(line[at][0])
        for _move in range(15):
            if legal := position.view.legal:
                before, position = position, Position(position.after(legal[rng.below(len(legal))]))
        assert position.last[0] == before.view
        assert Position(board_in(link_to(position.board))).view == position.view
        assert step(step(position, "back"), "forward").view == position.view
        assert step(position, "match").board == start.board
        assert step(step(start, "forward"), "back").board == start.board


def test_a_new_shuffle_is_said_to_be_made_up():
    match = finished("wizard")
    position = Position(board_of_match(match, 0))
    while not position.view.to_dict()["sheet"]:
        assert position.caution() is None
        position = Position(position.after(position.view.legal[-1]))
    assert str(position.caution()) == "The new shuffle is made up."


def test_a_move_after_a_step_back_replaces_the_rest_and_an_illegal_one_says_why():
    position = Position(board_of_match(finished("wizard"), 0))
    while "bid:0" not in position.view.legal:
        position = step(position, "forward")
    tried = Position(Position(position.after("BID:0")).after("bid:1"))
    assert Position(step(step(tried, "back"), "back").after("bid:2")).made == (
        (position.seat, "bid:2"),
    )
    with pytest.raises(IllegalMove, match="3"):
        position.after("bid:9")


def test_each_of_several_seats_that_are_to_move_can_go_first():
    position = Position(board_of_match(finished("knife-fight"), 0))
    other = step(position, "seat")
    assert other.seat != position.seat
    assert other.after(other.view.legal[0]).tried[0][0] == other.seat


@pytest.mark.parametrize("name", SHORT)
def test_from_a_view_the_other_cards_are_made_up_and_can_be_dealt_again(name):
    match = finished(name)
    view = rewound(match, 2).view(moves_of(match)[2][0])
    position = Position(board_in(link_to(board_of_view(view))))
    assert (position.view, position.caution(), position.hands()) == (view, None, {})
    position = Position(position.after(view.legal[0]))
    assert "made up" in str(position.caution())
    again = step(position, "deal")
    assert (again.made, again.board.deal) == (position.made, 1)
    assert step(again, "back").view == view
    if name != "knife-fight":  # There all begin with the same cards.
        rival = (view.seat + 1) % view.game.players
        assert again.match.view(rival).hand != position.match.view(rival).hand


def test_the_coach_says_on_the_board_what_it_says_in_a_hint_and_a_review():
    match = finished("wizard")
    position = Position(board_of_match(match, 2))
    view, seen = position.view, outlook(position.view)
    assert [one[:3] for one in seen.advice.ranking] == [one[:3] for one in hint(view).ranking]
    best, *_others, worst = seen.advice.ranking
    assert seen.win_chance == pytest.approx(assess(view, best.move).win_chance, abs=0.1)
    assert assess(*Position(position.after(worst.move)).last).grade == worst.grade
    last = Position(board_of_match(match, len(moves_of(match)) - 1)).view
    assert (outlook(last).win_chance > 0.5) == (last.seat in match.winners)


def test_an_unfinished_match_is_refused_even_in_a_link():
    match = finished("wizard")
    with pytest.raises(KibitzError, match="Only a finished match"):
        board_of_match(rewound(match, 5))
    data = msgspec.to_builtins(board_of_match(match))
    del data["start"]["record"]["moves"][5:]
    with pytest.raises(KibitzError, match="Only a finished match"):
        Position(board_in(packed(data)))


def test_a_link_names_nobody_and_survives_being_wrapped():
    match = finished("wizard")
    notes_of(match).update(names=["Ann", "Ben", "Cy"], id="a" * 32, started="2026-01-01")
    board = board_of_match(match, 3)
    assert set(board.start.record) == {"game", "rules", "shuffles", "moves"}
    link = link_to(board)
    assert board_in(f"https://cards.example/x/{link[:50]} │\n│ {link[50:]}.") == board


def test_a_cut_or_changed_link_is_refused():
    link = link_to(board_of_match(finished("wizard"), 3))
    changed = [
        link[:at] + "AB"[link[at] == "A"] + link[at + 1 :] for at in range(30, len(link) - 2)
    ]
    outcomes = set()
    for damaged in [link[:at] for at in range(len(link))] + changed:
        try:
            outcomes.add(link_to(board_in(damaged)))  # A few bits of packed data mean nothing.
        except KibitzError as error:
            outcomes.add(str(error))
    assert outcomes - {link} == {"This link to a position is cut off or damaged. Ask for it again."}


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        (packed({}, version=2), "newer Kibitz"),
        (packed(b" " * (MOST_BYTES + 1)), "too large"),
        (f"{MARK}1.{'A' * MOST_LETTERS}", "too large"),
        (packed(b"[" * 100_000), "damaged"),
        (packed({"start": {"type": "match", "record": {}}, "at": -1}), "damaged"),
        (packed({"start": {"type": "match", "record": {"game": "chess"}}}), "chess"),
        (packed({"start": {"type": "view", "view": {}}}), "not a view"),
        (f"{MARK}1.žluť", "damaged"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_link_is_refused_with_its_reason(link, reason):
    with pytest.raises(KibitzError, match=reason):
        Position(board_in(link))


def test_impossible_moves_and_positions_are_refused_with_their_reason():
    start = board_of_match(finished("wizard")).start
    for board, reason in [
        (Board(start, at=999), "ends after move"),
        (Board(start, tried=((7, "Z"),)), "no seat 7"),
        (board_of_answers(kibitz.game("wizard"), {"hand": "R13 R13", "trump": "G"}), "R13"),
    ]:
        with pytest.raises(KibitzError, match=reason):
            Position(board_in(link_to(board)))
