"""The scoreboard: who learns of which match, and how much can be asked of it."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from clients import Party, finish
from coached import ask, refusal, review
from counted import enter
from helpers import finish as play_out

import kibitz
from kibitz.core.match import notes_of
from kibitz.page.statistics_questions import MOST_TOKENS, Visitor
from kibitz.server.limits import Limits
from kibitz.server.scoreboard import ScoreboardAccess
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics
from kibitz.table.refusals import Refusal

SHORT = {"rounds": [1]}
SECRET = "=Secret<b>"


def call(server, name, tokens=(), **body):
    return server.request("POST", f"/api/scoreboard/{name}", {"tokens": list(tokens), **body})


def look(server, name, tokens=(), **body):
    return server.post(f"/api/scoreboard/{name}", tokens=list(tokens), **body)


def all_answers(server, tokens=()):
    """With questions that would hit, or nearly hit, what is private."""
    names = ("Pia", "Ben", "Tom", SECRET, SECRET[:-1])
    questions = [("overview", {}), ("csv", {}), ("matches", {}), ("matches", {"page": 1})]
    questions += [(name, {"game": "knife-fight"}) for name in ("csv", "matches")]
    questions += [(name, {"player": who}) for name in ("player", "matches") for who in names]
    return [call(server, name, tokens, **body) for name, body in questions]


def match_ids(server, tokens=(), **body):
    return [match["id"] for match in look(server, "matches", tokens, **body)["matches"]]


def terminal_match():
    match = kibitz.game("knife-fight").start(1)
    notes_of(match).update(names=["Tom", "Gnu"], seats=["human", "poor"])
    play_out(match)
    return match


def play_privately(server):
    """Two matches. After the first, Ben's seat moves to a new phone and Pia leaves."""
    table = Party(server, ["human"] * 3, rules=SHORT)
    host, ben, pia, _waiting = table.seat(SECRET, "Ben", "PIA", "Wanda")
    tokens = dict(zip(("host", "old phone", "left", "waited"), table.tokens, strict=True))
    finish(host, ben, pia)
    tokens["only waited"] = table.join("Otto", wait=True)
    ben.send("transfer")
    moved = server.post(table.path + "/transfers", code=ben.expect("transfer")["code"])
    tokens["new phone"] = moved["token"]
    host.do("remove", person=host.table["seats"][2]["person"]).do("start")
    finish(host, table.connect(tokens["new phone"]), table.connect(tokens["waited"]))
    table.close()
    return table, tokens


@pytest.fixture(scope="module")
def past(database_kind, new_server):
    """A public match, and then private ones. By now all their tables have expired."""
    with new_server(database_kind, keep_days=1e-9) as server:
        nothing = look(server, "overview")
        public = Party(server, ["human", "smart", "poor"], rules=SHORT, public=True)
        finish(*public.seat("pia"))
        public.close()
        before = all_answers(server)
        table, tokens = play_privately(server)
        with closing(Statistics.open(server.db)) as statistics:
            enter(statistics, terminal_match())
            ids = [match["id"] for match in statistics.matches(EVERYTHING)["matches"]]
        server.restart()
        assert server.request("GET", table.path)[1]["code"] == "no_table"
        ids = dict(zip(("terminal", "second", "first", "public"), ids, strict=True))
        yield SimpleNamespace(
            server=server, table=table, tokens=tokens, ids=ids, nothing=nothing, before=before
        )


def test_a_stranger_cannot_tell_that_private_matches_were_played(past):
    server, tokens = past.server, past.tokens
    assert (past.nothing["matches"], past.nothing["games"]) == (0, [])
    assert [row["name"] for row in past.before[0][1]["games"][0]["players"]] == ["pia"]
    review(server, id=past.ids["first"], tokens=[tokens["host"]], everybody=True)
    assert look(server, "player", [tokens["left"]], player="pia")["games"][0]["coach"]

    no_proof = ["", "guess", past.table.id, past.table.host_token, tokens["only waited"]]
    assert all_answers(server) == all_answers(server, no_proof) == past.before
    assert all_answers(server, [tokens["host"]]) != past.before


@pytest.mark.parametrize("which", ["first", "terminal"])
def test_to_a_stranger_a_private_match_is_like_one_that_does_not_exist(past, which):
    def answers(match_id):
        body = {"id": match_id, "tokens": [past.tokens["only waited"]], "move": 0}
        paths = ("scoreboard/record", "scoreboard/replay", "coach/review", "coach/position")
        found = [past.server.request("POST", f"/api/{path}", body) for path in paths]
        assert [(status, answer["code"]) for status, answer in found] == [(404, "not_found")] * 4
        return json.dumps(found).replace(match_id, "")

    assert answers(past.ids[which]) == answers("0" * 20) == answers(past.ids[which][:8])


@pytest.mark.parametrize(
    ("holder", "seen"),
    [
        ("host", ["second", "first"]),
        ("new phone", ["second", "first"]),
        ("old phone", ["first"]),
        ("left", ["first"]),
        ("waited", ["second"]),
        ("only waited", []),
    ],
)
def test_a_token_opens_the_matches_at_which_it_sat(past, holder, seen):
    tokens, wanted = [past.tokens[holder]], [past.ids[name] for name in (*seen, "public")]
    assert match_ids(past.server, tokens) == wanted
    assert look(past.server, "overview", tokens)["matches"] == len(wanted)
    for match_id in past.ids.values():
        assert (call(past.server, "record", tokens, id=match_id)[0] == 200) == (match_id in wanted)


def test_no_answer_holds_an_invitation_or_a_token(past):
    tokens = list(past.tokens.values())
    records = [call(past.server, "record", tokens, id=one) for one in past.ids.values()]
    text = json.dumps([all_answers(past.server, tokens), records])
    assert "Wanda" in text
    assert [secret for secret in (past.table.id, *tokens) if secret in text] == []


def test_a_match_is_replayed_and_reviewed_after_its_table_has_expired(past):
    server, asked = past.server, {"id": past.ids["first"], "tokens": [past.tokens["new phone"]]}
    record = look(server, "record", **asked)
    end = look(server, "replay", **asked, move=999, seat=1)
    assert (end["move"], end["view"]["over"]) == (len(record["moves"]), True)
    assert call(server, "replay", **asked, seat=3)[1]["code"] == "bad_request"
    reviewed = review(server, **asked, seat=1)[-1]
    assert [player["name"] for player in reviewed["players"]] == ["Ben"]
    assert ask(server, "position", **asked, move=reviewed["moves"][0]["index"])["view"]["seat"] == 1
    assert refusal(server, "position", **asked, move=999) == "bad_request"
    (coach,) = look(server, "player", asked["tokens"], player=" BEN ")["games"][0]["coach"]
    assert (coach["reviews"], coach["moves"]) == (1, len(reviewed["moves"]))


def test_a_name_is_no_formula_in_the_spreadsheet(past):
    text = look(past.server, "csv", [past.tokens["host"]])
    assert text.count(SECRET) == text.count("'" + SECRET) == 1


@pytest.mark.parametrize(
    ("name", "body", "code"),
    [
        ("overview", {"tokens": ["t" * 32] * (MOST_TOKENS + 1)}, "bad_request"),
        ("overview", {"tokens": ["t" * 100] * MOST_TOKENS}, "too_large"),
        ("overview", {"tokens": [7]}, "bad_request"),
        ("matches", {"page": -1}, "bad_request"),
        ("matches", {"page": 2**70}, "bad_request"),
        ("matches", {"game": "chess"}, "not_found"),
        ("player", {"player": "\ud800"}, "bad_request"),
        ("player", {"player": "' OR 1=1 --\0"}, "not_found"),
        ("record", {"id": "%"}, "not_found"),
    ],
)
def test_a_bad_question_is_refused(past, name, body, code):
    assert call(past.server, name, **body)[1]["code"] == code


def test_a_device_may_send_all_the_tokens_that_it_keeps(past):
    tokens = [f"{number:032}" for number in range(MOST_TOKENS - 1)] + [past.tokens["left"]]
    assert len(match_ids(past.server, tokens)) == 2


def test_slow_questions_hold_up_no_table_and_their_queue_and_rate_are_bounded():
    async def crowd():
        limits = Limits(scoreboard_queue=3, scoreboard_per_minute=4)
        access, done = ScoreboardAccess(None, limits, False), threading.Event()

        def slow(address="one"):
            return access.look_up(address, Visitor(), lambda _book, _scope: done.wait(30))

        waiting = [asyncio.create_task(slow()) for _each in range(3)]
        await asyncio.sleep(0)
        with pytest.raises(Refusal) as refused:
            await slow()
        done.set()
        assert (refused.value.code, await asyncio.gather(*waiting)) == ("server_full", [True] * 3)
        with pytest.raises(Refusal) as refused:
            await slow()
        assert (refused.value.code, await slow("another")) == ("too_fast", True)
        access.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright may have an event loop in this one.
        thread.submit(asyncio.run, crowd()).result()


def test_a_merge_shows_no_private_name_and_an_export_keeps_who_sees_what(
    new_server, database_kind, kibitz_command, tmp_path
):
    def seen(server, tokens=()):
        asked = [("overview", {}), ("matches", {}), ("csv", {}), ("player", {"player": "Fox"})]
        return [call(server, name, tokens, **body) for name, body in asked]

    with new_server(database_kind) as server, new_server(database_kind) as other:
        for name, public in (("Fox", True), ("Private Name", False)):
            table = Party(server, ["human", "smart", "poor"], rules=SHORT, public=public)
            finish(*table.seat(name))
            table.close()
        before, unknown = seen(server), call(server, "player", player="Private Name")
        kibitz_command(["stats", "merge", "Fox", "Private Name", "--db", server.db])
        assert (seen(server), call(server, "player", player="Private Name")) == (before, unknown)
        own = look(server, "player", table.tokens, player="Fox")
        assert (own["name"], own["games"][0]["matches"]) == ("Private Name", 2)

        kibitz_command(["stats", "export", "out", "--db", server.db])
        kibitz_command(["stats", "import", "out", "--db", other.db])
        assert (seen(other), seen(other, table.tokens)) == (before, seen(server, table.tokens))
        assert not any(table.id in path.read_text() for path in (tmp_path / "out").iterdir())

        kibitz_command(["stats", "delete", match_ids(server, table.tokens)[0], "--db", server.db])
        server.restart()
        assert seen(server, table.tokens) == before
        assert server.get(table.path)["phase"] == "finished"
