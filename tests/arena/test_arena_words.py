"""The arena's figures say what they count, and which way is better."""

import pytest

import kibitz
from kibitz.arena import words


@pytest.mark.parametrize(
    ("name", "lowest_wins"),
    [("janosch", True), ("mau-mau", True), ("wizard", False), ("knife-fight", False)],
)
def test_it_is_said_where_points_are_bad(name, lowest_wins):
    game = kibitz.game(name)
    data = kibitz.compare(game, ["smart"] * game.players, games=game.players, seed=1)
    assert ("A lower score is better." in map(str, words.conclusions(game, data))) == lowest_wins


def test_a_measure_is_a_count_for_each_match_or_a_share():
    game = kibitz.game("janosch")
    data = {"players": [{"bot": "smart", "measures": {"calls": 3.6, "asafs": 0.147}}]}
    rows = [[*map(str, row)] for row in words.measure_rows(game, data)]
    assert rows == [["Bot", "Calls a match", "Asafs"], ["smart", "3.60", "14.7%"]]


def test_the_help_offers_bots_and_no_person(kibitz_command):
    said = kibitz_command("arena --help")
    assert "exec:COMMAND" in said
    assert "human" not in said


def test_the_arenas_csv_file_is_explained_to_stats(kibitz_command):
    assert "kibitz stats --csv > r.csv" in kibitz_command("stats --csv r.csv", code=2)
