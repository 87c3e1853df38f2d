"""A wild card that ends the round wins at once, on every screen."""

import pytest
from helpers import play, stacked
from nmm import deal, line, serving

import kibitz


def last_jack(**rules):
    return stacked("mau-mau", "JH 9C 9D 10S", **{"hand_size": 1, "players": 3, **rules})


def on_the_plain_screen(kibitz_command, tmp_path, match, typed):
    match.save(tmp_path / "last.json")
    seats = "human,smart,smart"
    return kibitz_command(f"play --resume last.json --plain --players {seats}", typed)


@pytest.mark.parametrize("typed", ["JH", "j♥", "1", "JH:S"])
def test_the_plain_screen_asks_for_no_wish(kibitz_command, tmp_path, typed):
    shown = on_the_plain_screen(kibitz_command, tmp_path, last_jack(play_to_end=False), typed)
    assert "The match is over." in shown
    assert "wish" not in shown.lower()


def test_a_last_jack_still_wishes_while_others_play_on(kibitz_command, tmp_path):
    shown = on_the_plain_screen(kibitz_command, tmp_path, last_jack(play_to_end=True), "JH\nquit\n")
    assert "Wish a suit with" in shown


def test_every_wish_stays_legal_for_programs_and_in_records(tmp_path):
    match = last_jack(play_to_end=False)
    assert sorted(match.legal(0)) == ["JH:C", "JH:D", "JH:H", "JH:S", "draw"]
    play(match, "JH:S").save(tmp_path / "won.json")
    assert kibitz.load(tmp_path / "won.json").winners == [0]


def test_netmaumau_asks_for_no_wish(monkeypatch):
    deal(monkeypatch, "8S 8H JD 9C 9H 10D 10S")
    with serving("-c3 -AEast:E") as door:
        north = door.join("North")
        north.listen()
        north.reply("♠ 8")
        north.reply("♥ 8")
        assert "PLAYERWINS+|North" in north.reply("♦ J")
        assert "JACK" not in line(north.messages)
