"""Records and rules files, as people write and damage them."""

import errno
import json
import os

import pytest
from helpers import GAMES, finish, game_in_file, hands, play, stacked, views
from places import SAMPLES

import kibitz
from kibitz.core.rules_file import read_named_rules, write_rules

RECORD = """{"kibitz": 1, "game": "wizard",
 "rules": {"players": 3, "rounds": [1], "dealer_leads": true},
 "names": ["Sever", "Východ", "Západ"],
 "shuffles": [["R13", "Z", "B2", "G7"]],
 "moves": [[0, "bid:1"], [1, "bid:1"], [2, "bid:0"], [0, "R13"], [1, "Z"], [2, "B2"]]}
"""
RULES = 'game = "mau-mau"\npreset = "prsi"\nhand_size = 4 # comment\nplay_drawn = true\n'


@pytest.fixture
def written(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "night.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("case", [str, str.upper])
def test_any_encoding_newline_and_letter_case_reads_the_same(written, encoding, newline, case):
    clean = views(kibitz.load(written(RECORD))), game_in_file(written(RULES))
    record = case(RECORD).replace("TRUE", "true").replace("\n", newline)
    assert views(kibitz.load(written(record, encoding))) == clean[0]
    assert game_in_file(written(case(RULES).replace("\n", newline), encoding)) == clean[1]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("_", "-"),
        ("3,", '"3",'),
        ("true", '"yes"'),
        ("true", "yes"),
        ("true", "True"),
        ("[0,", '["0",'),
        (": 1,", ': "1",'),
    ],
)
def test_loosely_typed_records_read_the_same(written, clean, typed):
    expected = views(kibitz.load(written(RECORD)))
    assert views(kibitz.load(written(RECORD.replace(clean, typed)))) == expected


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("_", "-"),
        ("4", '"4"'),
        ("true", "yes"),
        ("true", '"yes"'),
        ('"', ""),
        ("mau-mau", "Mau_Mau"),
    ],
)
def test_loosely_typed_rules_read_the_same(written, clean, typed):
    expected = kibitz.game("mau-mau", preset="prsi", hand_size=4, play_drawn=True)
    assert game_in_file(written(RULES.replace(clean, typed))) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (RECORD[:-30], "Line 5: The file is cut off"),
        (RECORD.replace('"names":', '"names"'), "Line 3: This is not valid JSON at column 10"),
        (RECORD.replace('[1, "Z"]', '[1, "N"]'), 'Move 5, [1, "N"]: You do not hold N.'),
        (RECORD.replace('[1, "Z"]', '"Z"'), "Move 5"),
        (RECORD.replace('"G7"', '"B2"'), "Shuffle 1: B2 is dealt too often"),
        (RECORD.replace('"G7"', '"7H"'), 'Shuffle 1: "7H" is not a card'),
        (RECORD.replace('"kibitz": 1', '"kibitz": 2'), "format version 2"),
        (RECORD.replace("rounds", "round"), "Did you mean rounds?"),
        (RECORD.replace('"moves"', '"move"'), "Did you mean moves?"),
        (RECORD.replace('"names"', '"Game"'), "given twice"),
        (RECORD.replace('"Sever", ', ""), "names must be a list of 3"),
        (RECORD.replace(": 3", ": " + "9" * 5000), "number is too long"),
        (RECORD.replace('"names"', '"players": 4, "names"'), '"players" belongs under "rules"'),
        (RECORD.replace('"names"', '"mods": ["double"], "names"'), "needs a mod"),
        (RECORD.replace('"names"', '"x": 1e999, "names"'), "number is too long"),
        ("[]", "not a Kibitz record"),
        (" \n", "empty"),
        ("[" * 100_000, "deeper than the limit of 20"),
        (" " * (17 << 20), "larger than the limit"),
    ],
    ids=range(19),
)
def test_a_bad_record_names_the_file_and_the_place(written, text, reason):
    with pytest.raises(kibitz.RecordError) as caught:
        kibitz.load(written(text))
    assert "night.txt: " in str(caught.value)
    assert reason in str(caught.value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (RULES.replace("hand_size", "handsise"), 'Line 3: There is no option "handsise". Did you'),
        (RULES.replace("4", "0"), "Line 3: hand_size must be"),
        (RULES.replace("mau-mau", "maumao"), "Line 1: There is no game"),
        (RULES[:30], "Line 2: The file is cut off"),
        (RULES + "hand_size = 5\n", "Line 5: This is not valid TOML"),
        (RULES + "a" + ".a" * 20_000 + " = 1", "nested too deeply"),
        (RULES[17:], "Name the game"),
    ],
    ids=range(7),
)
def test_a_bad_rules_file_names_the_file_and_the_place(written, text, reason):
    with pytest.raises(kibitz.RulesError) as caught:
        read_named_rules(written(text))
    assert "night.txt: " in str(caught.value)
    assert reason in str(caught.value)


@pytest.mark.parametrize("name", GAMES)
def test_written_rules_read_back(name, tmp_path):
    write_rules(kibitz.game(name), tmp_path / "rules.toml")
    assert game_in_file(tmp_path / "rules.toml") == kibitz.game(name)


def test_a_save_holds_every_option_and_keeps_unknown_keys(written):
    path = written(RECORD.replace('"names"', '"Place": {"room": "kitchen"}, "names"'))
    kibitz.load(path).save(path)
    record = json.loads(path.read_text(encoding="utf-8"))
    assert record["Place"] == {"room": "kitchen"}
    assert record["names"][1] == "Východ"
    every = kibitz.game("wizard", 3, rounds=[1], dealer_leads=True).rules
    assert record["rules"] | {"even_bids_from": 1, "special_cards": []} == every
    assert "special_cards" not in record["rules"]  # It came after the first release, and is off.
    assert len(record["shuffles"][0]) == 60
    assert "seed" not in record


def test_an_unfinished_save_keeps_the_shuffles_that_were_stacked_for_later(tmp_path):
    stacked("wizard", "R1 R2 R3 R4", "G1 G2 G3", players=3, rounds=[1, 1]).save(tmp_path / "a")
    match = play(kibitz.load(tmp_path / "a"), "bid:0 bid:0 bid:0 R1 R2 R3")
    assert hands(match) == [["G1"], ["G2"], ["G3"]]


def test_a_full_disk_leaves_the_earlier_save_whole(tmp_path, monkeypatch):
    match, path = kibitz.game("knife-fight").start(1), tmp_path / "night.json"
    match.save(path)
    before = path.read_bytes()

    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(kibitz.RecordError, match=r"night.json: Not saved. The disk is full"):
        finish(match).save(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_the_samples_of_each_released_format_open():
    assert kibitz.load(SAMPLES / "record-1-finished.json").scores == [-10, 30, 20]
    unfinished = kibitz.load(SAMPLES / "record-1-unfinished.json")
    assert hands(unfinished) == [["7C"], ["8S", "9S"]]
    assert finish(unfinished).over
    rules = game_in_file(SAMPLES / "rules-1.toml")
    assert rules == kibitz.game("mau-mau", preset="prsi", hand_size=5)


def test_a_comma_may_follow_the_last_item_but_names_keep_theirs(written):
    text = RECORD.replace('"B2"]]}', '"B2"],\n],}').replace("Sever", "a,]")
    match = kibitz.load(path := written(text))
    match.save(path)
    assert match.over
    assert json.loads(path.read_text(encoding="utf-8"))["names"][0] == "a,]"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("game = mau-mau\npreset = Prší", kibitz.game("mau-mau", preset="prsi")),
        ("game\u00a0=\u00a0wizard\nplayers\u00a0= 5", kibitz.game("wizard", players=5)),
        ("game = wizard\nrounds = 10", kibitz.game("wizard", rounds=[10])),
    ],
)
def test_accents_no_break_spaces_and_a_lone_number_read_as_meant(written, typed, clean):
    assert game_in_file(written(typed)) == clean


def test_a_record_may_nest_twenty_deep_and_no_more(tmp_path):
    path, record = tmp_path / "deep.json", '{{"kibitz": 1, "game": "wizard", "mine": {}}}'
    path.write_text(record.format("[" * 19 + "]" * 19))
    assert not kibitz.load(path).over
    path.write_text(record.format("[" * 20 + "]" * 20))
    with pytest.raises(kibitz.RecordError, match="deeper than the limit of 20"):
        kibitz.load(path)
