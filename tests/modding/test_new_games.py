"""A new game's hidden choices, passed cards and secrets, and Hearts, which has them all."""

import random

import pytest
from helpers import hands, play, refusal, stacked
from places import ROOT

import kibitz
from kibitz import mods
from kibitz.checks import hiding, secrecy
from kibitz.checks.promises import PROMISES, breach
from kibitz.checks.trial import random_move
from kibitz.core import registry
from kibitz.core.chance import Rng
from kibitz.core.match import state_of
from kibitz.core.mod_loading import load_file
from kibitz.core.view import dealer_of

HEARTS = ROOT / "examples" / "hearts.py"
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
A_SUIT_EACH = " ".join(rank + suit for suit in "CDSH" for rank in RANKS)


@pytest.fixture
def hearts():
    """Seat 0 holds the clubs, 1 the diamonds, 2 the spades and 3 the hearts."""
    load_file(str(HEARTS))
    return stacked("hearts", A_SUIT_EACH)


def story(match, seat):
    told = map(match.game.narrate, match.view(seat).to_dict()["events"])
    return [str(text) for text in told if text]


def passed(match, cards="3C 4C 5C  2D 3D 4D  2S 3S QS  2H 3H 4H"):
    return play(match, cards)


def test_choices_stay_hidden_until_all_are_made(hearts):
    other = hearts.copy()
    for match, cards in ((hearts, ["2D", "3D", "4D"]), (other, ["AD", "KD", "QD"])):
        for card in cards:
            match.play(1, card)
    hearts.play(3, "AH")
    assert hearts.to_move == [0, 2, 3]
    assert all(hearts.view(seat) == other.view(seat) for seat in (0, 2, None))
    assert story(hearts, 0)[-1] == "Player 2 has chosen."
    assert "secretly chooses" in story(hearts, 1)[-1]
    assert "Your choice" in str(hearts.game.table(hearts.view(3)).hand_note)
    assert "already chosen" in refusal(hearts, 3, "AH")


def test_a_sample_makes_up_a_rivals_choice_and_search_takes_it_back(hearts):
    play(hearts, "2C 3C 4C")
    state = dealer_of(hearts.view(1)).deal(Rng(1))
    assert len({*state.chosen(0)} & {*state.cards_of(0)}) == 3
    state.reopen_choices(1)
    assert (state.chosen(0), state.movers) == ([], 0b1111)


def test_only_giver_and_receiver_know_a_passed_card(hearts):
    passed(hearts)
    assert "QS" in hearts.view(3).hand

    def holders(seat):
        samples = [state_of(hearts.view(seat).sample(seed)) for seed in range(20)]
        return {at for state in samples for at in range(4) if "QS" in state.cards_of(at)}

    assert (holders(2), holders(0)) == ({3}, {1, 2, 3})
    assert "Player 3 passes 3 cards to Player 4, face down." in story(hearts, 0)
    assert "Player 3 passes 3 cards to Player 4, face down." not in story(hearts, 3)
    assert hearts.view(2).to_dict()["secrets"] == {"Passed": ["2S", "3S", "QS"]}
    assert "secrets" not in hearts.view(None).to_dict()
    assert str(hearts.game.table(hearts.view(2)).hand_note).startswith("Passed: ")


def test_hearts_opens_with_the_two_of_clubs_and_holds_points_back(hearts):
    passed(hearts)
    assert hearts.view(0).to_dict()["piles"]["Trick"] == ["2C"]
    assert hearts.legal(1) == ["3C", "4C", "5C"]
    play(hearts, "3C AS")
    assert hearts.legal(3) == ["2S", "3S"], "no points in the first trick"
    play(hearts, "2S")
    [last] = [zone for zone in hearts.game.table(hearts.view(1)).zones if zone.past]
    assert (last.cards, last.seats) == (["2C", "3C", "AS", "2S"], [0, 1, 2, 3])
    play(hearts, "4C KS 3S AC")
    assert not any("H" in card for card in hearts.legal(0))
    play(hearts, "KC 5C JS AH")
    assert "2H" in hearts.legal(0), "hearts are broken"


def test_shooting_the_moon_and_the_ways_of_passing():
    load_file(str(HEARTS))
    match = kibitz.game("hearts", limit=200).start(1, [A_SUIT_EACH.split()] * 4)
    for receiver in (1, 3, 2):
        passed(match)
        assert "3C" in match.view(receiver).hand
        before = len(match.view(0).to_dict()["sheet"])
        while state_of(match).round == before:
            match.play(match.to_move[0], match.legal(match.to_move[0])[0])
    assert match.to_move == [1], "the fourth round has no passing"
    while state_of(match).round == 3:
        match.play(match.to_move[0], match.legal(match.to_move[0])[0])
    assert match.view(0).to_dict()["sheet"][3]["points"] == [0, 26, 26, 26]


@pytest.mark.slow
def test_hearts_keeps_the_contract(hearts, monkeypatch):
    monkeypatch.setattr(type(hearts.game), "short_values", {"limit": [20]})
    assert [str(why) for p in PROMISES if (why := breach(p, type(hearts.game), 1))] == []


class Coins(mods.CardGame):
    """Both hide a coin, then pass a card, then play one."""

    pack = ["A", "B", "C", "D", "E", "F", "G", "H"]
    piles = {"Laid": 2}
    moves = ["left", "right"]
    seats = range(2, 3)

    def set_up(self):
        self.extras["step"] = "hide"
        self.draw(0, 3)
        self.draw(1, 3)
        self.at_once([0, 1])

    def moves_of(self, seat):
        return self.moves if self.extras["step"] == "hide" else self.cards_of(seat)

    def make_moves(self, moves):
        if self.extras["step"] == "hide":
            for seat, [hand] in moves.items():
                self.secrets[seat]["Coin"] = hand
            self.extras["step"] = "pass"
            self.at_once([0, 1])
        else:
            self.pass_cards((seat, card, 1 - seat) for seat, [card] in moves.items())

    def make_move(self, seat, move):
        self.lay(seat, move, "Laid")
        self.turn = seat + 1
        if len(self.pile("Laid")) == 4:
            self.end_round([self._is_left(0), self._is_left(1)])

    def guess_secrets(self, seat, random):
        return {} if self.extras["step"] == "hide" else {"Coin": random.choice(self.moves)}

    def _is_left(self, seat):
        return self.secrets[seat].get("Coin") == "left" or self.chosen(seat) == ["left"]


def _also(hook, leak):
    def leaking(self, *arguments):
        getattr(Coins, hook)(self, *arguments)
        leak(self, *arguments)

    return {hook: leaking}


def _ends(self, seat, moves):
    return moves[-self._is_left(1 - seat)]


LEAKS = {
    "prompt": {"prompt": lambda self, seat: str(self._is_left(1 - seat))},
    "counters": {"counters": lambda self, seat: {"Coin": self._is_left(seat or 0)}},
    "moves_of": {
        "moves_of": lambda self, s: (
            Coins.moves_of(self, s)[self._is_left(1 - s) :][:1] or self.cards_of(s)
        )
    },
    "rule_of_thumb": {"rule_of_thumb": _ends},
    "a choice in a prompt": {"prompt": lambda self, seat: str(self.chosen(1 - seat))},
    "a secret in words": _also("make_move", lambda self, s, _move: self.say(self._is_left(s))),
    "a secret in extras": _also(
        "make_move", lambda self, s, _: self.extras.update(x=self._is_left(s))
    ),
    "a kept choice": _also("make_moves", lambda self, moves: self.say("left" in moves[0])),
    "a passed card": _also("make_moves", lambda self, moves: self.say(moves[1][0] in "ACEG")),
}


def test_an_honest_game_with_secrets_keeps_the_contract():
    kind = type("Honest", (Coins,), {"name": "honest"}).game_class
    assert [str(why) for promise in PROMISES if (why := breach(promise, kind, 4))] == []


@pytest.mark.parametrize("leak", LEAKS)
def test_the_contract_finds_a_secret_or_a_choice_that_gets_out(leak):
    type("Leaky", (Coins,), {"name": "leaky", **LEAKS[leak]})
    check = (
        secrecy.tells_no_secret
        if "make" in next(iter(LEAKS[leak]))
        else secrecy.shows_only_the_view
    )
    [promise] = [promise for promise in PROMISES if promise.check is check]
    why = str(breach(promise, registry.game_class("leaky"), 12))
    assert why.split()[-1] in (*LEAKS[leak], "secrets"), why


def test_secrets_need_their_hook():
    class Careless(mods.CardGame):
        name, pack = "careless", ["A"]
        moves_of = make_move = Coins.moves_of

        def set_up(self):
            self.secrets[0]["Coin"] = "left"

    with pytest.raises(kibitz.KibitzError, match="Careless needs guess_secrets"):
        kibitz.game("careless").start(1)


def test_features_tell_what_a_seat_knows_of_a_rivals_hand(hearts):
    twin = passed(hearts.copy(), "3C 4C 5C  2D 3D 4D  2S 3S KS  2H 3H 4H")
    passed(hearts)
    assert hiding.features_of(twin, 1) == hiding.features_of(hearts, 1)
    play(hearts, "3C AS")
    view = hearts.view(2).to_dict()
    assert view["holds"] == [[3, "2S"], [3, "3S"], [3, "QS"]]
    assert view["lacks"][2] == [rank + "C" for rank in RANKS]
    assert hearts.view(0).to_dict()["holds"] == [[1, "4C"], [1, "5C"]]


def test_what_a_seat_is_said_to_know_is_true_however_twins_move():
    class Restless(mods.CardGame):
        name, pack, piles = "restless", [*"AABBCCDEFG"], {"Laid": 1}
        seats, moves = range(3, 4), ["pass", "give", "take", "draw", "ask"]

        def set_up(self):
            self.extras["left"] = 40
            for seat in range(3):
                self.draw(seat, 2)

        def moves_of(self, seat):
            return [*self.moves, *self.cards_of(seat)]

        def make_move(self, seat, move):
            hands, left = [self.cards_of(s) for s in range(3)], (seat + 1) % 3
            if move == "pass":
                self.pass_cards((s, hands[s][-1], (s + 1) % 3) for s in (seat, left) if hands[s])
            elif move == "give" and hands[seat]:
                self.give(seat, hands[seat][0], left)
            elif move == "take" and self.pile("Laid"):
                self.take(seat, self.pile("Laid")[0], "Laid")
            elif move == "draw":
                self.draw(seat)
            elif move == "ask":
                self.lacks(left, {*"ABC"} - {*hands[left]})
            elif move in hands[seat]:
                self.lay(seat, move, "Laid")
            self.turn, self.extras["left"] = left, self.extras["left"] - 1
            if not self.extras["left"]:
                self.end_round([0, 0, 0])

    claims = 0
    for seed in range(10):
        match, rng = kibitz.game("restless").start(seed), random.Random(seed)
        while not match.over:
            seat, _move = random_move(match, rng)
            view, held = match.view(seat).to_dict(), hands(match)
            for holder, card in view.get("holds", []):
                assert view["holds"].count([holder, card]) <= held[holder].count(card)
                claims += 1
            assert not any({*a} & {*b} for a, b in zip(view.get("lacks", []), held, strict=False))
    assert claims > 100
