"""The short form of benchmarks/fuzz.py, proof that its checks can fail, and what it has found."""

import json
import re
from contextlib import closing
from functools import reduce
from typing import get_args

import fuzz_files
import fuzz_http
import fuzz_netmaumau
import fuzz_shared
import fuzz_sockets
import fuzz_watched
import pytest
from fuzzing import Broken, Target, fuzz
from helpers import GAMES

import kibitz
from kibitz.base.files import read_text
from kibitz.server.app import make_app
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics
from kibitz.store.files import inbox
from kibitz.table.protocol import Message

pytestmark = pytest.mark.slow

WITHOUT_SERVER = fuzz_files.TARGETS | fuzz_shared.TARGETS
INPUTS = {"rules": 30, "views": 60, "records": 10, "imports": 5, "inbox": 9}
INPUTS |= {
    "positions": 60,
    "person": 10,
    "http": 50,
    "sockets": len(fuzz_sockets.MESSAGES),
}
USUAL_INPUTS = 20


def check(name, target):
    tally = fuzz(target, range(INPUTS.get(name, USUAL_INPUTS)))
    assert tally.faults == {}
    assert tally.taken > 0
    assert tally.refused > 0


@pytest.mark.parametrize("name", WITHOUT_SERVER)
def test_a_damaged_input_works_or_gets_a_clear_error(name, home):
    home.mkdir()
    with WITHOUT_SERVER[name](home) as target:
        check(name, target)


def test_a_damaged_netmaumau_message_works_or_is_refused(home):
    with fuzz_netmaumau.netmaumau(home) as target:
        check("nmm", target)


def test_a_damaged_call_or_message_works_or_gets_a_clear_error(tmp_path):
    with fuzz_watched.WatchedServer(tmp_path) as server:
        with fuzz_http.http(server) as target:
            check("http", target)
            served = [*routes(make_app(None).routes)]
            assert ("POST", "/api/coach/review") in served
            served.remove(("GET", "/api/tables/.+/socket"))  # It reads nothing, and always refuses.
            for method, pattern in served:
                calls = [path for used, path, *_ in target.samples if used == method]
                assert any(re.fullmatch(pattern, path) for path in calls), pattern
        with fuzz_http.person_files(server) as target:
            check("person", target)
        with fuzz_sockets.sockets(server) as target:
            check("sockets", target)


def test_every_kind_of_message_has_a_sample():
    kinds = {kind.__struct_config__.tag for kind in get_args(Message)}
    assert {message["type"] for _, message in fuzz_sockets.MESSAGES} == kinds - {"ping", "pong"}


def test_a_traceback_in_the_log_is_noticed(tmp_path):
    (tmp_path / "server.log").write_text("Traceback (most recent call last):\n")
    with pytest.raises(Broken, match="the log"):
        fuzz_watched.WatchedServer(tmp_path).check_log()


def routes(found):
    for route in found:
        for method in getattr(route, "methods", set()) - {"HEAD"}:
            yield method, re.sub(r"\{.*?\}", ".+", route.path)


def refuse(reason):
    raise kibitz.KibitzError(reason)


@pytest.mark.parametrize(
    ("feed", "caps", "fault"),
    [
        (lambda bad: bad and {}[bad], {}, "KeyError"),
        (lambda bad: bad and refuse("\x1b[2J"), {}, "An unclear error"),
        (lambda bad: bad and refuse("x" * 5000), {}, "An unclear error"),
        (lambda bad: bytearray(bad * 2**21), {"most_mib": 1}, "Too much memory"),
        (lambda bad: None, {"most_seconds": -1}, "Too slow"),
    ],
)
def test_each_kind_of_fault_is_noticed(feed, caps, fault):
    (found,) = fuzz(Target([0], lambda _sample, _rng: 1, feed), [0], **caps).faults
    assert found.startswith(fault)


@pytest.mark.parametrize(
    "answer", ["Bad Request", {"detail": []}, {"type": "error", "code": "coach_failed"}]
)
def test_an_answer_without_a_clear_error_is_noticed(answer):
    feed = lambda bad: bad and fuzz_watched.raise_refusal(answer, "a route")  # noqa: E731
    assert [*fuzz(Target([0], lambda _sample, _rng: 1, feed), [0]).faults] == ["Broken at a route"]


def first_view(name):
    match = kibitz.game(name).start(1)
    return match.view(match.to_move[0]).to_dict()


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        *((name, "seat", 2**26) for name in GAMES),
        ("wizard", "events", [{"n": 0, "type": "played", "seat": -9, "card": "Z"}]),
        ("wizard", "events", [{"n": 0, "type": "played", "seat": 0, "card": "\x1b[2J"}]),
        ("wizard", "leader", 2),
        ("wizard", "tricks", [5, 0, 0, 0]),
        ("wizard", "to_move", []),
        ("mau-mau", "direction", 0),
        ("mau-mau", "moves_made", -(10**7)),
        ("mau-mau", "scores", [500, 0]),
        ("janosch", "starter", 9),
        ("janosch", "turns", -5),
        ("knife-fight", "scores", [1, 1]),
        ("knife-fight", "phase", "swap"),
        ("knife-fight", "sheet", [{"points": [0, 0], "scores": [9, 9], "cards": ["2C", 0.5]}]),
        ("knife-fight", "sheet", [{"points": [0, 0], "scores": [9, 9], "cards": ["2C"] * 3}]),
        ("janosch", "sheet", [{"points": [0], "scores": [0]}]),
    ],
)
def test_a_view_that_no_match_could_give_is_refused(name, key, value):
    with pytest.raises(kibitz.KibitzError, match=f'"{key}" is missing or wrong'):
        kibitz.View.from_dict(first_view(name) | {key: value})


@pytest.mark.parametrize("name", GAMES)
def test_a_view_with_a_card_twice_is_refused(name):
    data = first_view(name)
    (layers, claims), *_ = data["memory"]["readings"][0]
    layers.append("1")
    claims[-1][2] += 1
    with pytest.raises(kibitz.KibitzError, match='"memory"'):
        kibitz.View.from_dict(data)


def test_a_view_with_an_event_that_cannot_be_told_is_refused():
    with pytest.raises(kibitz.KibitzError, match='"card"'):
        kibitz.View.from_dict(
            first_view("wizard") | {"events": [{"n": 0, "type": "played", "seat": 0}]}
        )


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"source": "terminal"', '"source": null'),
        ('"ended": 1', '"ended": -9999999991'),
        ('"score": 20, ', ""),
        ('"rank": 1', '"rank": "1"'),
        ('"East"', r'"\u001b[2J"'),
        ('"mark": 1170', '"mark": 1e300'),
        ('"record": "{', r'"record": "{\ud800'),
        ('"kibitz": 1', '"kibitz": ' + "[" * 5000),
    ],
    ids=range(8),
)
def test_a_damaged_result_stays_in_the_inbox_and_spoils_no_other(good, bad):
    text = json.dumps(fuzz_files.sample("inbox-1-match.result"))
    assert good in text
    inbox.folder().mkdir(parents=True)
    (inbox.folder() / "good.result").write_text(text.replace("5cc98d", "5cc98e"))
    (inbox.folder() / "bad.result").write_text(text.replace(good, bad, 1))
    with closing(Statistics.open(None)) as statistics:
        assert statistics.overview(EVERYTHING)["matches"] == 1
    assert [path.name for path in inbox.folder().iterdir()] == ["bad.result"]


def test_a_small_file_takes_little_memory_however_high_the_limit():
    def feed(path):
        read_text(path, most_kib=64 * 1024)

    target = Target([fuzz_files.SAMPLES / "rules-1.toml"], lambda path, _rng: path, feed)
    assert fuzz(target, [0], most_mib=1).faults == {}


def test_a_value_that_python_cannot_print_is_still_refused():
    for value in ([2, 16**5000], reduce(lambda inner, _: [inner], range(20_000), [])):
        # Newer Pythons can print the deep list, which is then cut short.
        with pytest.raises(kibitz.RulesError, match=r"rounds must be .*, not \[{,60}\.\.\."):
            kibitz.game("wizard", rounds=value)


@pytest.mark.parametrize("word", ["NaN", "Infinity", "-Infinity"])
def test_a_number_that_json_lacks_is_named_with_its_line(tmp_path, word):
    path = tmp_path / "record.json"
    path.write_text(f'{{"kibitz": 1, "id": "NaN", "game": "wizard",\n"seed": {word}}}')
    with pytest.raises(kibitz.RecordError, match=rf"Line 2: .*\({word.lstrip('-')}\)"):
        kibitz.load(path)
