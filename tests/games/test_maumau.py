"""Mau-Mau: the rules that recorded games cannot show."""

import pytest
from helpers import hands, play, refusal, stacked

import kibitz
from kibitz.base.text import Voice
from kibitz.games.maumau.facts import MauMauFacts
from kibitz.games.maumau.game import MauMau
from kibitz.games.maumau.rules import MauMauState

POWERS = {"german": "7 8 J", "family": "7 8 J", "czech": "7 A Q", "prsi": "7 A Q"}


def deal(cards, **rules):
    """Hands, the turned-up card and the top of the stock, parted by slashes."""
    *held, _turned_up, _stock = parts = cards.split("/")
    size = len(held[0].split())
    return stacked("mau-mau", " ".join(parts), players=len(held), hand_size=size, **rules)


def facts(match, seat=None):
    return match.view(seat).to_dict()


def story(match, seat=None):
    return [str(match.game.narrate(event)) for event in facts(match, seat)["events"]]


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"skip_rank": "7"}, "draw_rank and skip_rank"),
        ({"wild_rank": "9", "direction_change": True}, "direction_change and wild_rank"),
        ({"preset": "czech", "ace_round": "A"}, "skip_rank and ace_round"),
        ({"draw_rank": "2"}, "draw_rank is 2"),
        ({"hand_size": 16}, "needs 33 cards, but there are only 32"),
        ({"players": 7, "decks": 1}, "needs 36 cards"),
        ({"players": 33}, "from 2 to 32"),
        ({"ace_round": "J"}, "ace_round must be"),
        ({"deck_size": 36}, "32 or 52"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_by_name(rules, named):
    with pytest.raises(kibitz.RulesError, match=named):
        kibitz.game("mau-mau", **rules)


def test_the_facts_are_the_documented_ones():
    state = kibitz.game("mau-mau").start(1)._state
    assert set(state.facts(0)) == MauMauFacts.__required_keys__
    state = kibitz.game("mau-mau", several_cards=True, red_seven_returns=True).start(1)._state
    assert set(state.facts(0)) == set(MauMauFacts.__annotations__)


def test_a_hand_is_shown_by_suit_with_the_ace_high():
    assert hands(deal("AS 7H KS AC / 8C 9C 10C QC / KD /"))[0] == ["AC", "KS", "AS", "7H"]


@pytest.mark.parametrize(
    ("rules", "before", "move", "reason"),
    [
        ({}, "", "QD", "You do not hold queen of diamonds (QD). Your cards are JC KS"),
        ({}, "", "KS", "Follow the suit hearts or the rank ten. You can play"),
        ({}, "", "JC", "JC:C, JC:S, JC:H or JC:D"),
        ({}, "", "AH:S", "You cannot wish a suit with ace of hearts (AH)"),
        ({}, "", "AH:round", "opens no ace round"),
        ({}, "", "pass", "play a card or draw one"),
        ({}, "", "mau", "nobody calls mau"),
        ({}, "JC:S", "JD:H", "A wild card cannot be played on another."),
        ({}, "JC:S", "AD", "The wish is spades. You can play nine of spades (9S)."),
        ({}, "7H", "JD:H", "another seven, or draw 2 cards. None of your cards fits"),
        ({}, "7H draw", "draw", "already drawn"),
        ({"free_draw": False}, "", "draw", "only when no card fits. You can play jack of clubs"),
        ({"play_drawn": True}, "draw", "AH", "only the card that you drew"),
        ({"mau_penalty": 1}, "", "mau", "You hold 5 cards."),
        ({"ace_round": "A"}, "AH:round", "9H", "only the rank ace fits"),
        ({"ace_round": "A"}, "AH:round", "AD:round", "Only Player 1 can continue"),
        ({"ace_round": "A"}, "AH:round AD", "AS:round", "you need a second card"),
        ({"skip_rank": "A", "answer_skip": True}, "AH", "draw", "Pass the skip on"),
    ],
)
def test_a_refusal_says_why(rules, before, move, reason):
    match = play(deal("7H AH AS KS JC / JD AD AC 9S 9H / 10H / 8C 9C", **rules), before)
    assert reason in refusal(match, match.to_move[0], move)


def test_after_mau_a_card_must_follow():
    match = play(deal("9H KS / 9C KC / 10H /", preset="family"), "mau")
    assert match.legal(0) == ["9H"]
    assert "must play a card" in refusal(match, 0, "draw")


def test_the_mau_button_stands_whether_or_not_it_is_due():
    match = deal("9H KS QS / 9C KC QC / 10H /", preset="family")
    assert [a.move for a in match.game.table(match.view(0)).actions if a.standing] == ["mau"]


@pytest.mark.parametrize("preset", POWERS)
def test_a_turned_up_seven_hits_the_starter(preset):
    match = deal("9C KS / 9D KD / 7H /", preset=preset)
    if preset != "czech":
        assert match.legal(0) == ["draw"]
        play(match, "draw")
    assert facts(match)["hand_sizes"] == [4, 2]
    assert match.to_move == [1 if preset in ("czech", "prsi") else 0]


@pytest.mark.parametrize("preset", POWERS)
def test_a_turned_up_skip_hits_the_starter(preset):
    match = deal(f"9H KS / 9D KD / {POWERS[preset][2]}H /", preset=preset)
    if preset == "prsi":
        assert match.legal(0) == ["pass"]
        play(match, "pass")
    assert match.to_move == [1]


@pytest.mark.parametrize(
    ("preset", "card", "legal"),
    [
        ("german", "JH", "JH:C JH:S JH:H JH:D"),
        ("family", "JH", "JH:C JH:S JH:H JH:D"),
        ("czech", "QH", "9H draw"),
        ("prsi", "QH", "9H draw"),
        *[("basic", card, "9H") for card in ("7H", "8H", "JH", "QH", "AH")],
    ],
)
def test_a_turned_up_wild_asks_for_a_wish_only_in_the_german_games(preset, card, legal):
    assert deal(f"9H KS / 9D KD / {card} /", preset=preset).legal(0) == legal.split()


@pytest.mark.parametrize(
    ("presets", "move", "cost"),
    [
        ("german family", "7H", 6 + 3 + 4),
        ("german family", "8H", 6),
        ("german family", "JH:S", 12),
        ("czech prsi basic", "7H", 1),
        ("czech prsi basic", "AH", 1),
        ("czech prsi", "QH:S", 1),
        ("basic", "JH", 1),
    ],
)
def test_a_special_card_played_last(presets, move, cost):
    for preset in presets.split():
        match = play(deal(f"{move[:2]} / KS / 10H / 9C 10C", preset=preset), move)
        assert (match.winners, match.scores) == ([0], [0, cost])


def test_a_new_round_clears_the_wish_and_the_penalty():
    for last in ("JH:S", "7H"):
        rounds = f"{last[:2]} KS 10H", "9C 9D 10D"
        match = play(stacked("mau-mau", *rounds, hand_size=1, points_limit=500), last)
        assert (facts(match)["wish"], facts(match)["owed"]) == (None, 0)
        assert match.legal(1) == ["9D", "draw"]


def test_seats_rank_in_the_order_in_which_they_go_out():
    match = play(deal("KS / 9H / KH / 10H / 8C", preset="czech"), "draw 9H KH")
    assert [match._state.rank(seat) for seat in range(3)] == [2, 0, 1]


def test_only_the_drawer_is_told_the_cards_of_a_penalty():
    match = play(deal("7H KS / 9D KD / 10H / 8C 9C", preset="czech"), "7H")
    assert story(match, 0)[-1] == "Player 2 draws 2 cards."
    assert story(match, 1)[-1] == "Player 2 draws eight of clubs (8C) and nine of clubs (9C)."


def test_the_table_shows_what_is_demanded():
    def counters(moves):
        cards = "7H JC 9H AH AS / 9D KD QD 8D 7D / 9C KC QC 8C 7C / 10H /"
        match = play(deal(cards, direction_change=True, ace_round="A"), moves)
        return {each.key: str(each.value) for each in match.game.table(match.view(None)).counters}

    assert counters("7H 7D") == {"owed": "4", "direction": "clockwise"}
    assert counters("JC:S")["wish"] == "spades"
    assert counters("9H")["direction"] == "anticlockwise"
    assert counters("AH:round")["ace_round"] == "Player 1"


def test_only_the_short_pack_has_german_suits():
    voice = Voice(suits="german")
    assert kibitz.game("mau-mau").face("QD", voice).name == "ober of bells"
    assert kibitz.game("mau-mau", deck_size=52).face("QD", voice).name == "queen of diamonds"


def test_the_guide_teaches_only_the_rules_in_force():
    def titles(preset):
        return {str(section.title) for section in kibitz.game("mau-mau", preset=preset).guide()}

    assert titles("family") - titles("german") == {"Calling mau"}
    assert "Wild cards" in titles("german") - titles("basic")


def test_a_mod_can_give_a_card_a_new_power():
    class CruelKings(MauMauState):
        def use_power(self, seat, card):
            super().use_power(seat, card)
            if MauMau.cards[card] == "KS":
                self.draw_cards(self.next_seat(seat), 5)

    class Modded(MauMau):
        state_class = CruelKings

    match = Modded({"hand_size": 2}).start(0, [["KS", "9C", "9D", "10D", "10S"]])
    assert facts(play(match.copy(), "KS"))["hand_sizes"] == [1, 7]
