"""A learner's progress on two devices becomes one."""

import json
import zlib
from base64 import b64encode, b85encode
from random import Random

import pytest

import kibitz
from kibitz.coach.own_mistakes import position_key
from kibitz.coach.progress import MISTAKES_KEPT
from kibitz.page import learning, own_items
from kibitz.page.questions import Reader
from kibitz.server.limits import Limits

KEY, ROOM = "progress.wizard", 100_000


def progress(**parts):
    return own_items.checked(KEY, json.dumps({"kibitz": 1, **parts}), ROOM)


def joined(one, other, room=ROOM, **shared_drills):
    return json.loads(own_items.joined(KEY, one, other, room, shared_drills))


def mistake(key):
    unpackable = b85encode(Random(key).randbytes(400)).decode()
    return {"view": {"filler": unpackable}, "move": "Z", "key": key}


def reviewed(name, moves):
    return {"id": name, "skills": {"bidding": [moves, 1.0]}, "beaten": "", "noted_to": -1}


def test_answers_add_up_but_those_that_both_devices_knew_count_once():
    phone, tablet = progress(drills={"bidding": [3, 5]}), progress(drills={"bidding": [2, 6]})
    assert joined(phone, tablet)["drills"] == {"bidding": [5, 11]}
    assert joined(phone, tablet, bidding=(2, 4))["drills"] == {"bidding": [3, 7]}


def test_a_mistake_that_was_mended_on_one_device_does_not_come_back():
    phone = progress(mistakes=[mistake("a"), mistake("b")])
    tablet = progress(mistakes=[mistake("b"), mistake("c")], settled=["a"])
    both = joined(phone, tablet)
    assert [one["key"] for one in both["mistakes"]] == ["b", "c"]
    assert both["settled"] == ["a"]


def test_of_two_reviews_of_one_match_the_fuller_stays():
    phone = progress(matches=[reviewed("m", 9), reviewed("n", 1)])
    tablet = progress(matches=[reviewed("m", 2), reviewed("o", 1)])
    assert joined(phone, tablet)["matches"] == [
        reviewed("m", 9),
        reviewed("n", 1),
        reviewed("o", 1),
    ]


def test_what_is_joined_still_fits_into_a_question():
    phone, tablet = (progress(mistakes=[mistake(key) for key in keys]) for keys in ("ab", "cd"))
    assert len(joined(phone, tablet, room=1900)["mistakes"]) == 3


def test_a_browser_keeps_as_many_mistakes_as_the_terminal():
    match, bot, made = kibitz.game("wizard").start(seed=1), kibitz.bot("average", 1), []
    while not match.over:
        view = match.view(match.to_move[0])
        made.append({"view": view.to_dict(), "move": view.legal[0], "key": str(len(made))})
        match.play(view.seat, bot.choose(view))
    made, room = made[::2][-MISTAKES_KEPT:], Limits().progress_bytes
    whole = learning.read_progress(match.game, json.dumps({"kibitz": 2, "mistakes": made}))
    sent = json.dumps(learning.kept(whole, Reader("en", "", room)))
    stored = own_items.checked(KEY, sent, room)
    both = own_items.joined(KEY, stored, progress(lessons=["trump"]), room, {})
    imported = own_items.with_imported(KEY, progress(), both, room)
    assert own_items.mistakes_left_out(KEY, imported, both) == 0
    for text in sent, stored, both, imported:
        assert len(text) <= room
        assert learning.read_progress(match.game, text).mistakes == made


def test_packed_mistakes_open_as_they_were_stored():
    stored = progress(packed="eJyLrlYqy0wtV7KqrtVRys0vS1WyUopSqo0FAGaFB+E=")
    assert json.loads(stored)["mistakes"] == [{"view": {}, "move": "Z"}]


@pytest.mark.parametrize(
    "packed", ["", "é", "AAAA", b64encode(zlib.compress(b"[" + b" " * 100_000 + b"]")).decode()]
)
def test_packed_mistakes_that_are_damaged_or_grow_too_much_are_not_kept(packed):
    assert progress(packed=packed) is None


def test_where_room_is_short_the_latest_mistakes_of_both_devices_stay_but_a_file_yields():
    def keys(data):
        return {one["key"] for one in data["mistakes"]}

    phone, tablet = (progress(mistakes=list(map(mistake, own + "ab"))) for own in "pt")
    assert keys(joined(phone, tablet, room=1900)) == {"p", "t", "a"}
    assert keys(json.loads(own_items.with_imported(KEY, phone, tablet, 1900))) == {"p", "a", "b"}


@pytest.mark.parametrize(
    ("key", "text"),
    [
        (KEY, '{"kibitz": 99}'),
        (KEY, "[" * 50_000),
        (KEY, json.dumps({"kibitz": 1, "lessons": ["x" * ROOM]})),
        ("progress.chess", '{"kibitz": 1}'),
        ("rules.wizard", "[]"),
        ("rules.wizard", json.dumps({"preset": "x" * 20_000})),
        ("notes.wizard", "{}"),
    ],
    ids=["later", "deep", "large", "game", "list", "long", "kind"],
)
def test_what_no_device_could_use_is_not_kept(key, text):
    assert own_items.checked(key, text, ROOM) is None


def test_the_schedule_that_was_answered_last_stays_with_what_the_other_device_knows():
    earlier, later = {"seen": 5, "streak": 2, "deal": 2}, {"seen": 9, "streak": 0, "deal": 3}
    phone = progress(mistakes=[mistake("a") | earlier | {"theme": "ducking"}])
    tablet = progress(mistakes=[mistake("a") | later])
    for both in (joined(phone, tablet), joined(tablet, phone)):
        assert both["mistakes"] == [mistake("a") | later | {"theme": "ducking"}]


def test_a_mistake_without_a_key_is_one_with_its_answered_self_and_can_retire():
    old = {"view": {"hand": ["Z"]}, "move": "Z"}
    held = json.dumps({"kibitz": 1, "lessons": [], "drills": {}, "matches": [], "mistakes": [old]})
    for answered in (old | {"seen": 9, "streak": 1}, old | {"key": "a"}):
        assert joined(held, progress(mistakes=[answered]))["mistakes"] == [answered]
    assert joined(held, progress(settled=[position_key(old)]))["mistakes"] == []


def test_puzzles_of_both_devices_count_once_and_in_their_order():
    first, second, third = ([time, "ducking", 1200, True] for time in (1, 2, 3))
    both = joined(progress(puzzles=[first, third]), progress(puzzles=[first, second]))
    assert both["puzzles"] == [first, second, third]


def test_a_match_that_was_reviewed_again_keeps_its_themes():
    themed = reviewed("m", 9) | {"themes": {"ducking": [1, 1.0]}}
    phone, tablet = progress(matches=[themed]), progress(matches=[reviewed("m", 9)])
    assert joined(phone, tablet)["matches"] == joined(tablet, phone)["matches"] == [themed]
