"""Games on `nmm-server` over real sockets: whole ones for each flag, and stacked corners."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from nmm import deal, is_in_order, line, said, serving, stored

from kibitz.bots.ladder import bot
from kibitz.classic.netmaumau import lobby
from kibitz.classic.netmaumau.settings import Settings
from kibitz.classic.netmaumau.wire import CARDS
from kibitz.core.record import from_record
from kibitz.games.maumau.game import MauMau

pytestmark = pytest.mark.usefixtures("seeded_bots")


@pytest.fixture
def seeded_bots(monkeypatch):
    monkeypatch.setattr(lobby, "bot", lambda kind: bot(kind.replace("master", "master@16"), 1))


def play_all(door, humans, whims=0.0):
    clients = [door.join(f"Žofie {seat}") for seat in range(humans)]
    with ThreadPoolExecutor(humans) as pool:
        list(pool.map(lambda seat: clients[seat].play(seat, whims), range(humans)))
    return clients


@pytest.mark.parametrize(
    ("flags", "seats", "rules"),
    [
        ("", "human master", {"play_to_end": True, "hand_size": 5, "decks": 1}),
        ("-AEast:e -AWest:H -d -aq -c6", "human poor master", {"ace_round": "Q", "hand_size": 6}),
        ("-p2 -AEast -a --decks 3 -c12", "human human", {"ace_round": "A", "decks": 3}),
        ("-p2 -c15 -W", "human human", {"hand_size": 15}),
        ("-p3 -d", "human " * 3, {"play_to_end": False, "direction_change": True}),
        ("-udp4 --ace-round=king", "human " * 4, {"play_to_end": True, "ace_round": "K"}),
        ("-up8 -c3", "human " * 8, {"decks": 2}),
    ],
)
def test_clients_see_the_game_that_is_stored(flags, seats, rules, monkeypatch):
    deal(monkeypatch)
    with serving(flags) as door:
        clients = play_all(door, seats.count("human"), whims=0.2)
        record = stored(door)
        assert door.join("Next").next() == ["PLAYERJOINED", "Next", "-"]
    match, names = from_record(record), record["names"]
    assert record["seats"] == seats.split()
    assert rules.items() <= record["rules"].items()
    turned_up = next(fields[0] for word, *fields in clients[0].messages if word == "INITIALCARD")
    moves = record["moves"][turned_up.endswith("J") :]  # The first wish plays no card.
    cards = [(names[seat], move.partition(":")[0]) for seat, move in moves]
    played = [[name, said(card)] for name, card in cards if card not in ("draw", "pass")]
    facts = match.view(None).to_dict()
    for seat, client in enumerate(clients):
        told = client.messages
        assert is_in_order(told)
        assert [fields for word, *fields in told if word == "PLAYEDCARD"] == played
        assert sorted(client.hand.elements()) == sorted(map(said, match.view(seat).hand))
        assert client.sizes.items() <= dict(zip(names, facts["hand_sizes"], strict=True)).items()
        winners = [fields[0] for word, *fields in told if word.startswith("PLAYERWINS")]
        assert winners == [names[seat] for seat in facts["out"]]


def opening(door):
    """North joins and hears the deal. The rest of what it is told, up to the first question."""
    north = door.join("North")
    return north, line(north.listen()[4:])


def two_players(door):
    north, east = door.join("North"), door.join("East")
    north.listen()
    return north, east


@pytest.mark.parametrize(
    ("card", "told"),
    [
        ("JS", "JACKCHOICE"),
        ("7S", "TURN|1|OPENCARD|♠ 7|PLAYCARD|♠ A|PLAYCARDEND|2"),
        ("8S", "TURN|1|SUSPENDS|North|NEXTPLAYER|East|"),
        ("9S", "DIRCHANGE|TURN|1|OPENCARD|♠ 9|PLAYCARD|♠ A|PLAYCARDEND|0"),
        ("AC", "TURN|1|OPENCARD|♣ A|PLAYCARD|♠ A|PLAYCARDEND|0"),
    ],
)
def test_a_turned_up_card_acts(card, told, monkeypatch):
    deal(monkeypatch, f"AS KH QH 10D KD QD 10H 9H 9D {card}")
    with serving("-c3 -d -a -AEast:E -AWest:E") as door:
        assert opening(door)[1].startswith(told)


def test_all_hear_the_first_wish(monkeypatch):
    deal(monkeypatch, "AS KH QH 10D KD QD JS")
    with serving("-c3 -p2") as door:
        north, east = two_players(door)
        assert north.reply("♠") == "JACKSUIT|♠|TURN|1|OPENCARD|♠ J|PLAYCARD|♠ A|PLAYCARDEND|0"
        north.answer("♠ A")
        assert line(east.listen()[4:]).startswith(
            "JACKSUIT|♠|TURN|1|NEXTPLAYER|North|JACKMODEOFF|STATS|North|2|ENDSTATS|PLAYEDCARD"
        )


TAKEN = "STATS|ENDSTATS|GETCARDS|♣ 9|♠ 9|CARDSGOT|PLAYERPICKSCARDS|North|TAKECOUNT|2|"
AGAIN = "OPENCARD|♠ 7|PLAYCARD|♠ 9|♠ A|♥ 7|PLAYCARDEND|0"


@pytest.mark.parametrize(
    ("answer", "told", "owed_by_east"),
    [
        ("ILLEGAL CARD", TAKEN + AGAIN, None),
        ("♥ K", TAKEN + "CARDREJECTED|North|♥ K|" + AGAIN, None),
        ("♦ 7", "CARDREJECTED|North|♦ 7|OPENCARD|♠ 7|PLAYCARD|♠ A|♥ 7|PLAYCARDEND|2", None),
        ("♠ A", TAKEN + "STATS|ENDSTATS|CARDACCEPTED|♠ A|PLAYEDCARD|North|♠ A|NEXTPLAYER", "0"),
        ("SUSPEND", TAKEN + "SUSPENDS|North|NEXTPLAYER", "0"),
        ("♥ 7", "STATS|ENDSTATS|CARDACCEPTED|♥ 7|PLAYEDCARD|North|♥ 7|NEXTPLAYER", "4"),
    ],
)
def test_answers_to_a_penalty(answer, told, owed_by_east, monkeypatch):
    deal(monkeypatch, "AS KH 7H 10D KD QD 7S 9C 9S")
    with serving("-c3 -p2") as door:
        north, east = two_players(door)
        north.answer(answer)
        if owed_by_east:
            assert east.listen()[-1][-1] == owed_by_east
            east.close()
        assert line(north.listen()).startswith(told)


def test_taking_a_penalty_that_is_not_owed_brings_the_question_again(monkeypatch):
    deal(monkeypatch, "AS AS KH 10D KD QD 9S")
    with serving("-c3 --decks=2") as door:
        north, _ = opening(door)
        assert north.reply("ILLEGAL CARD") == "OPENCARD|♠ 9|PLAYCARD|♠ A|♠ A|PLAYCARDEND|0"


def test_an_ace_round_is_opened_continued_and_closed(monkeypatch):
    deal(monkeypatch, "AS AH AD 9C 10D KD QD 9D 9S 10C KC")
    with serving("-c4 -a -AEast:E") as door:
        north, _ = opening(door)
        for card in ("♠ A", "♥ A"):
            assert north.reply(card) == "ACEROUND"
            assert north.reply("TRUE").startswith("ACEROUNDSTARTED|North|STATS|ENDSTATS|CARDACC")
        assert north.reply("♣ 9").startswith("CARDREJECTED")
        assert north.reply("♦ A").startswith("ACEROUNDENDED|North|STATS")


def test_with_nothing_to_draw_a_card_that_fits_must_be_played(monkeypatch):
    red, black = ([c for c in CARDS if c[-1] in two and c[:-1] != "9"] for two in ("HD", "CS"))
    deal(monkeypatch, " ".join([*red, "9D", *black, "9S", "9H"]))
    with serving("-p2 -c15") as door:
        north, east = two_players(door)
        north.answer("SUSPEND")
        east.listen()
        assert east.reply("SUSPEND").startswith("MESSAGE|No card is left to draw")
        east.answer("♠ 9")
        north.listen()
        north.answer("SUSPEND")
        assert north.next() == ["TALONSHUFFLED"]


def test_a_winner_may_leave_and_the_game_goes_on(monkeypatch):
    deal(monkeypatch, "8S 8H 8C 9S")
    monkeypatch.setattr(
        Settings, "game", lambda _: MauMau({"players": 3, "hand_size": 1, "play_to_end": True})
    )
    with serving("-up3") as door:
        north, east, south = map(door.join, ["North", "East", "South"])
        north.listen()
        north.answer("♠ 8")
        while north.next() != ["PLAYERWINS+", "North"]:
            pass
        north.send("Goodbye")
        assert north.listen()[-1] == ["ERROR", "Nothing was asked."]
        south.listen()
        assert south.reply("♣ 8").endswith("PLAYERLOST|East|2|PLAYERWINS+|South|BYE")
        assert is_in_order(east.play())
        assert door.ask("SCORES NORM 0") == ["North=2", "South=0", "East=-2", "SCORESEND"]


@pytest.mark.parametrize(
    ("seats", "cards", "ending"),
    [
        (2, "AS AH AD 9D 9H 9C KS 7S", "PLAYERLOST|P0|34|PLAYERWINS+|P1|BYE"),
        (3, "AS AH AD 7D 7H 7C KS KH KD 7S", "ends as it stands.|PLAYERWINS|P1"),
    ],
)
def test_a_game_that_reaches_the_move_limit_ends_properly(seats, cards, ending, monkeypatch):
    deal(monkeypatch, cards)
    game = Settings.game
    monkeypatch.setattr(Settings, "game", lambda it: MauMau({**game(it).rules, "move_limit": 1}))
    with serving(f"-c3 -p{seats}") as door:
        first, *_ = [door.join(f"P{seat}") for seat in range(seats)]
        first.listen()
        assert first.reply("SUSPEND").endswith(ending)


def test_computers_pause_after_their_turn(monkeypatch):
    deal(monkeypatch)
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(0))
    with serving("-D2.5 -AEast:E") as door:
        told = door.join("North").play()
    turns = [m for m in told if m[0] in ("PLAYEDCARD", "PLAYERPICKSCARD") and m[1] == "East"]
    assert set(pauses) == {2.5}
    assert len(turns) - 1 <= len(pauses) <= len(turns)
