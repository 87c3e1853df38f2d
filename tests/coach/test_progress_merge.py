"""A learner's progress on two devices becomes one."""

import json

import pytest

from kibitz.page import own_items

KEY, ROOM = "progress.wizard", 100_000


def progress(**parts):
    return own_items.checked(KEY, json.dumps({"kibitz": 1, **parts}), ROOM)


def joined(one, other, room=ROOM, **shared_drills):
    return json.loads(own_items.joined(KEY, one, other, room, shared_drills))


def mistake(key):
    return {"view": {"filler": "x" * 500}, "move": "Z", "key": key}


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
