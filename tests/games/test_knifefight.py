"""Knife Fight's rules, refusals, table and guide."""

import pytest
from helpers import play, refusal, stacked

import kibitz
from kibitz.base.text import Voice
from kibitz.core.table_layout import FACE_DOWN


def fight(first, second, moves="", **rules):
    return play(stacked("knife-fight", first, second, **rules), moves)


def facts(match, seat=None):
    return match.view(seat).to_dict()


def story(match, seat):
    return [str(match.game.narrate(event)) for event in facts(match, seat)["events"]]


# My card, yours, my wounds, your wounds, and who must move again in this round.
CELLS = [
    ("4C", "7S", [], ["4C"], []),
    ("AC", "10S", [], ["AC"], []),
    ("7C", "7S", [], [], []),
    ("4C", "JS", [], [], []),
    ("4C", "QS", [], ["4C"], []),
    ("4C", "KS", [], [], ["you"]),
    ("4C", "JK", ["4C"], [], []),
    ("JC", "JS", [], [], []),
    ("JC", "QS", [], [], []),
    ("JC", "KS", [], [], []),
    ("JC", "JK", [], [], []),
    ("QC", "QS", [], [], []),
    ("QC", "KS", [], [], ["you"]),
    ("QC", "JK", ["QC"], [], []),
    ("KC", "KS", [], [], ["I", "you"]),
    ("KC", "JK", [], [], ["I"]),
    ("JK", "JK", [], [], []),
]


@pytest.mark.parametrize("me", [0, 1])
@pytest.mark.parametrize(("mine", "yours", "my_wounds", "your_wounds", "feinting"), CELLS)
def test_each_pair_of_cards_from_either_seat(me, mine, yours, my_wounds, your_wounds, feinting):
    cards = [mine, yours] if me == 0 else [yours, mine]
    seen = facts(fight(*cards, " ".join(cards)))
    assert [seen["wounds"][me], seen["wounds"][1 - me]] == [my_wounds, your_wounds]
    if feinting:
        assert seen["phase"] == "feint"
        assert seen["to_move"] == sorted(me if who == "I" else 1 - me for who in feinting)
    else:
        assert len(seen["sheet"]) == 1


@pytest.mark.parametrize(("rival", "wound"), [("5C", "5C"), ("QC", "QC"), ("JK", "KH")])
def test_a_last_king_is_a_plain_thirteen(rival, wound):
    match = fight("KC KS KH", rival, f"KC {rival} KS KH", suits=3)
    assert facts(match)["wounds"] == [[wound], []]


def test_two_last_kings_do_nothing():
    match = fight("KC KS KH", "KC KS KH", "KC KC KS KS KH KH", suits=3)
    assert match.scores == [34, 34]


def test_a_queen_swaps_even_for_a_worse_wound():
    match = fight("5C QC", "2C 9C", "5C 2C  QC 9C swap:2C")
    assert facts(match)["wounds"] == [["9C"], []]


def test_a_queen_after_a_feint_swaps_too():
    match = fight("9C KC QC", "8C 2C", "9C 8C  KC 2C QC swap:8C")
    assert facts(match)["damage"] == [2, 0]


def test_two_alike_wounds_are_one_move_and_only_one_is_swapped():
    match = fight("2C 9C QC", "JK 2C 5C", "2C JK  9C 2C  QC 5C")
    assert match.legal(0) == ["swap:2C"]
    assert facts(play(match, "swap:2C"))["wounds"][0] == ["2C", "5C"]


def test_played_and_bled_cards_are_gone():
    match = fight("4C 5C 6C 7C", "9S 8S 7S  6S  AS 2S", "4C 9S")
    assert facts(match)["gone"] == [["4C"], ["AS", "2S", "9S"]]


def test_the_sheet_shows_what_a_round_cost():
    line = facts(fight("4C", "9S", "4C 9S"))["sheet"][0]
    assert line == {"points": [-1, -3], "scores": [23, 21], "damage": [0, 4], "cards": ["4C", "9S"]}


@pytest.mark.parametrize(("suits", "deck"), [(1, 11), (2, 24), (3, 37), (4, 51)])
def test_the_suits_set_the_size_of_the_decks(suits, deck):
    assert kibitz.game("knife-fight", suits=suits).start(0).scores == [deck, deck]


@pytest.mark.parametrize(
    ("option", "value"), [("players", 3), ("suits", 0), ("suits", 5), ("bleed_divisor", 0)]
)
def test_an_option_out_of_range_is_refused_by_name(option, value):
    with pytest.raises(kibitz.RulesError, match=option):
        kibitz.game("knife-fight", **{option: value})


def test_a_stacked_card_must_be_in_the_suits_played():
    with pytest.raises(kibitz.RulesError, match="7H"):
        fight("7H", "")


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "3S", "You do not hold three of spades."),
        ("", "swap:2C", "You can swap a wound only when your queen meets a number card."),
        ("5C 2C QC 9C", "6C", "Your queen must swap a wound first. Try swap:2C."),
        ("5C 2C QC 9C", "swap:9C", "Your damage pile does not hold nine of clubs."),
        ("5C", "6C", "It is not your turn."),
    ],
)
def test_a_refusal_says_why(moves, move, reason):
    assert refusal(fight("5C QC 6C", "2C 9C", moves), 0, move) == reason


def test_a_round_is_told_with_only_the_seats_own_secrets():
    match = fight("4C 5C 6C 7C", "9S 8S 7S  6S  AS 2S", "4C 9S")
    assert story(match, 1) == [
        "Player 1 plays a card face down.",
        "Player 2 plays nine of spades face down.",
        "Player 1 shows four of clubs, and Player 2 shows nine of spades.",
        "Player 2 takes four of clubs as a wound and now has 4 damage.",
        "Player 1 draws 1 card.",
        "Player 2 draws six of spades.",
        "Player 2 bleeds 2 cards: ace of spades and two of spades.",
        "Cards left in the decks: Player 1 has 23, Player 2 has 21.",
    ]


def test_the_table_shows_a_face_down_card_to_its_player_alone():
    match = fight("4C", "9S", "4C")
    shown = [match.game.table(match.view(seat)).zones[0].cards for seat in (0, 1, None)]
    assert shown == [["4C"], [FACE_DOWN], [FACE_DOWN]]


def test_the_table_shows_the_deck_as_a_gauge_and_the_coming_bleed():
    match = fight("4C", "9S", "4C 9S")
    counters = match.game.table(match.view(0)).players[1].counters
    assert [(counter.key, counter.value, counter.full) for counter in counters] == [
        ("deck", 21, 24),
        ("damage", 4, 0),
        ("bleed", 2, 0),
    ]


def test_a_feint_names_the_card_to_beat():
    match = fight("KC", "9S", "KC 9S")
    assert "nine of spades" in str(match.game.table(match.view(0)).prompt)


def test_the_guide_follows_the_options():
    guide = kibitz.game("knife-fight", suits=4, bleed_divisor=6).guide()
    text = " ".join(Voice()(sentence) for section in guide for sentence in section.sentences)
    assert "54 cards" in text
    assert "two jokers" in text
    assert "7 damage costs 2 cards" in text
