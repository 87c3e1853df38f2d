"""A device's progress holds each reviewed move and mistake once."""

import json

import pytest
from clients import finish, mover
from coached import ask, review
from databases import only_on

CARDS = 5
FOLLY = f"bid:{CARDS}"


def play_rounds(own, rounds):
    """To bid every trick of so many is a blunder with nearly any hand."""
    while own.table["phase"] == "playing" and len(own.view["view"]["sheet"]) < rounds:
        legal = mover(own).view["view"]["legal"]
        own.do("move", n=own.view["n"], move=FOLLY if FOLLY in legal else legal[0])
        mover(own)


class Learner:
    def __init__(self, party, rounds):
        self.table = party("human", "smart", "smart", "smart", rules={"rounds": [CARDS] * rounds})
        (self.own,) = self.table.seat("Ann")
        self.progress = None

    def review(self, match=1, **more):
        past = {"table": self.table.id, "token": self.table.tokens[0], "match": match}
        sent = self.progress and json.dumps(self.progress)
        answer = review(self.table.server, **past, **more, progress=sent)[-1]
        self.progress = answer["progress"]
        return answer

    def bids_counted(self):
        return [one["skills"]["bidding"][0] for one in self.progress["matches"]]


@pytest.fixture
def ann(party):
    return Learner(party, rounds=3)


@only_on("sqlite")
def test_rounds_and_their_match_are_reviewed_in_any_order(ann):
    play_rounds(ann.own, 2)
    for _again in range(2):
        ann.review(first_round=1)
        assert ann.bids_counted() == [1]
    play_rounds(ann.own, 3)
    ann.review(first_round=2)
    assert ann.bids_counted() == [2]
    for _again in range(2):
        mistakes = [one for one in ann.review()["moves"] if one["clear_mistake"]]
        assert (len(ann.progress["mistakes"]), ann.bids_counted()) == (len(mistakes), [3])
    assert {one["view"]["round"] for one in ann.progress["mistakes"]} == {0, 1, 2}


@only_on("sqlite")
def test_an_answer_counts_though_a_review_has_put_other_mistakes_first(server, ann):
    play_rounds(ann.own, 1)
    ann.review()
    learner = {"game": "wizard", "drill": "mistakes"}
    found = ask(server, "drill", **learner, progress=json.dumps(ann.progress))
    play_rounds(ann.own, 3)
    ann.review()
    asked = {"view": json.dumps(found["position"]["view"]), "source": found["source"]}
    asked |= {"move": found["position"]["view"]["legal"][0], "progress": json.dumps(ann.progress)}
    mistakes = ask(server, "answer", **learner, **asked)["progress"]["mistakes"]
    assert [one["source"] for one in mistakes if "seen" in one] == [found["source"]]


@only_on("sqlite")
def test_playing_on_counts_only_the_new_moves(server, ann):
    play_rounds(ann.own, 3)
    first = ann.review()
    mistakes = ann.progress["mistakes"]
    ann.progress |= {"mistakes": [], "settled": [one["key"] for one in mistakes]}
    moves = server.get(ann.table.path + "/record")["moves"]
    ann.own.do("play_on", match=1, move=len(moves) - 1)
    finish(ann.own)
    ann.review(match=2)
    assert (ann.progress["mistakes"], ann.bids_counted()) == ([], [3])

    last_bid = [one["index"] for one in first["moves"] if one["move"] == FOLLY][-1]
    ann.own.do("play_on", match=2, move=last_bid)
    finish(ann.own)
    ann.review(match=3)
    assert ann.bids_counted() == [3, 1]
    assert {one["view"]["round"] for one in ann.progress["mistakes"]} <= {2}
