"""`kibitz tournament`."""

import json
from collections import Counter
from itertools import combinations

import pytest
from places import SAMPLES

import kibitz
from kibitz.arena import schedule, standings
from kibitz.arena.entrant import Entrant
from kibitz.arena.tournament import Tournament
from kibitz.workers.pool import Pool

SAMPLE = SAMPLES / "tournament-1.json"


def tournament(entrants, seats, kind, best_of=1):
    game = (
        kibitz.game("wizard", players=seats, rounds=[1])
        if seats > 2
        else kibitz.game("knife-fight")
    )
    names = [chr(ord("A") + number) for number in range(entrants)]
    return Tournament(game, names, [Entrant("poor")] * entrants, kind, best_of, seed=1)


def finish(event):
    list(event.play(Pool(), None, None, None))
    return standings.report(event)


@pytest.mark.parametrize(("entrants", "seats"), [(2, 2), (25, 2), (2, 4), (6, 4), (14, 4), (30, 6)])
def test_in_a_round_robin_all_meet_and_all_play_equally_often(entrants, seats):
    groups = schedule.round_robin(entrants, seats)
    met = {pair for group in groups for pair in combinations(group, 2)}
    assert met == set(combinations(range(entrants), 2))
    assert len(set(Counter(entrant for group in groups for entrant in group).values())) == 1
    assert {len(set(group)) for group in groups} == {min(seats, entrants)}


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("entrants", [2, 3, 5, 8, 17])
def test_a_knockout_puts_out_all_but_one(entrants, seats):
    event = tournament(entrants, seats, "knockout")
    size, data = event.size(), finish(event)
    losers = [n for t in data["tables"] for n in t["entrants"] if n not in t["winners"]]
    assert sorted(losers + data["winners"]) == event.names
    assert (len(data["winners"]), len(data["tables"])) == (1, size)


def test_a_series_ends_once_it_is_decided_and_a_knockout_breaks_ties():
    (league,), (cup,) = (tournament(2, 2, k, 4).fixtures() for k in ("round-robin", "knockout"))
    first, second = [0, 1], [1, 0]
    assert league.winners([first] * 2) == []
    assert league.winners([first] * 3) == [0]
    assert league.winners([first, second] * 2) == [0, 1]
    assert cup.winners([first, second] * 2) == []
    assert cup.winners([first, second] * 2 + [second]) == [1]
    assert cup.winners([[0, 0]] * 24) == [0]


def test_the_bracket_is_drawn_with_its_bye():
    event = tournament(3, 2, "knockout")
    event.results = {"1-2": [[1, 0]]}
    assert standings.bracket_lines(event, plain=False) == [
        "A ────────── A ────────┐",
        "                       ├─ ?",
        "B (0) ────┐            │",
        "          ├─ C ────────┘",
        "C (1) ────┘",
    ]


def test_a_stopped_tournament_goes_on_to_the_same_result(kibitz_command, tmp_path):
    event = tournament(5, 3, "knockout", best_of=3)
    next(event.play(Pool(), None, None, None))
    event.store(tmp_path / "cup.json")
    resumed = json.loads(kibitz_command("tournament --resume cup.json --json --jobs 2"))
    assert resumed == finish(tournament(5, 3, "knockout", best_of=3))


def test_format_1_is_still_read_and_damage_is_noticed(tmp_path):
    event = Tournament.restore(SAMPLE, [])
    assert len(event.results) == 1
    assert finish(event)["finished"]
    sample = json.loads(SAMPLE.read_text())
    ((table, matches),) = sample["results"].items()
    for damage in (
        {"results": {"1": [[0]]}},
        {"results": {table: matches[:1] * (sample["best_of"] + 21)}},
        {"best_of": 1000},
    ):
        (tmp_path / "cup.json").write_text(json.dumps(sample | damage))
        with pytest.raises(kibitz.KibitzError, match="damaged"):
            Tournament.restore(tmp_path / "cup.json", [])


def test_entrants_who_share_a_place_are_listed_by_rating():
    event = tournament(3, 3, "round-robin", best_of=1)
    event.results = {"1": [[0, 2, 1]]}
    rows = standings.report(event)["standings"]
    assert [(row["place"], row["name"]) for row in rows] == [(1, "A"), (2, "C"), (2, "B")]


def test_the_stronger_bot_tops_the_standings_and_the_ratings(kibitz_command, tmp_path):
    command = "tournament wizard --set rounds=3,4 --players random,random,smart --best-of 21"
    shown = kibitz_command(f"{command} --seed 1 --csv table.csv --save games")
    assert "smart wins the tournament!" in shown
    _header, *rows = [line.split(",") for line in (tmp_path / "table.csv").read_text().splitlines()]
    assert [row[1] for row in rows] in (
        ["smart", "random", "random 2"],
        ["smart", "random 2", "random"],
    )
    assert float(rows[0][7]) > max(float(rows[1][7]), float(rows[2][7]))
    assert len(list((tmp_path / "games").iterdir())) == int(rows[0][6])


def test_a_human_stops_in_the_middle_of_a_match_and_goes_on(kibitz_command, home):
    command = "tournament wizard --set rounds=2 --players human,poor --names North --best-of 1"
    assert "--resume" in kibitz_command(f"{command} --seed 1", "1\nquit\n", code=130)
    (path,) = (home / "tournament" / "matches").iterdir()
    before = json.loads(path.read_text())["moves"]
    data = json.loads(kibitz_command("tournament --resume --json", "1\n" * 9))
    assert data["finished"]
    assert {row["name"] for row in data["standings"]} == {"North", "poor"}
    assert json.loads(path.read_text())["moves"][: len(before)] == before != []


def test_a_shared_win_rates_both_alike(kibitz_command, tmp_path):
    """openskill 6.1 moves the ratings of those who tie."""
    kibitz_command("tournament knife-fight --players smart,poor --best-of 1 --state run.json")
    stored = json.loads((tmp_path / "run.json").read_text())
    (tmp_path / "run.json").write_text(json.dumps({**stored, "results": {"1": [[0, 0]]}}))
    data = json.loads(kibitz_command("tournament --resume run.json --json"))
    assert [row["rating"] for row in data["standings"]] == pytest.approx([25, 25])


def test_one_entrant_is_too_few(kibitz_command):
    assert "at least two" in kibitz_command("tournament wizard --players smart", code=2)
