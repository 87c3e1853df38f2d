"""Positions from games with real cards."""

import io
import random

import pytest
from entering import answers_of
from helpers import GAMES

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.checks.trial import random_game
from kibitz.core.position_entry import enter, form_for
from kibitz.core.position_form import read_answers
from kibitz.core.registry import game_class
from kibitz.core.view import View
from kibitz.games.wizard.notation import ORDINARY_CARDS
from kibitz.page.position_entry import Answered, questions
from kibitz.page.questions import Turn
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.position import ask_position
from kibitz.terminal.position_words import Wording, in_notation

BID = "hand=R13 Z B2 trump=G seat=2 bids=1"
CARD = "hand=R13 B2 trump=G seat=2 bids=1 1 0 0 tricks=1 0 0 0 trick=R4"
MAU = "hand=7H KS top=9C others=3"
JANOSCH = "hand=7H KS 2D offer=9C others=3"
FIGHT = "hand=2C KS JC decks=20 18 wounds=4S rival_wounds=-"
SPECIAL = {"preset": "anniversary"}


def entered(name, line, changes="", **rules):
    return enter(kibitz.game(name, **rules), read_answers(line) | read_answers(changes))


def real_positions(name, matches):
    """Some of the positions of random matches under random rules, with their answers."""
    kind = game_class(name)
    for seed in range(matches):
        rng = random.Random(seed)
        match = random_game(kind, rng, **kind.short_values).start(seed)
        for _move in range(120):
            if match.over:
                break
            view = match.view(rng.choice(match.to_move))
            is_usual = view.to_dict().get("phase") in ("play", "normal", "just_drew", None)
            if rng.random() < (0.08 if is_usual else 0.4):
                everything = rng.random() < 0.5
                if answers := answers_of(view, everything):
                    yield view, answers, everything
            match.play(view.seat, rng.choice(view.legal))


@pytest.mark.parametrize("name", GAMES)
def test_a_real_position_is_entered_with_its_hand_and_legal_moves(name):
    count = 0
    for real, answers, everything in real_positions(name, 60):
        view = enter(real.game, answers).view
        assert (view.hand, sorted(view.legal)) == (real.hand, sorted(real.legal)), answers
        assert View.from_dict(view.to_dict()) == view
        assert Turn.of(view) == Turn.of(real), answers
        if everything and name != "mau-mau":
            values = [sorted(c[:-1] for c in one.game.open_cards(one)) for one in (view, real)]
            assert values[0] == values[1], answers
        count += 1
    assert count > 80


@pytest.mark.parametrize("name", GAMES)
def test_damaged_answers_give_a_sound_view_or_a_reason(name):
    rng, outcomes = random.Random(1), {"view": 0, "refused": 0}
    junk = ["", "-", "0", "1", "2", "3", "-1", "99", "none", "x", "\0", "٣", "9" * 400, "JU:R"]
    for real, answers, _everything in real_positions(name, 25):
        game = real.game
        for _try in range(5):
            question = rng.choice(form_for(game, answers).questions)
            words = answers.get(question.key, "").split()
            word = rng.choice([*question.options] or junk[2:6] if rng.random() < 0.8 else junk)
            at = rng.randint(0, len(words))
            words[at : at + rng.choice([0, 1, 1, 1])] = [word] * (rng.random() < 0.9)
            damaged = answers | {question.key: " ".join(words)[:500]}
            drawn = questions(Answered(name, game.rules, damaged), Voice("de"))
            if drawn["ready"]:
                View.from_dict(enter(game, drawn["answers"]).view.to_dict())
            else:
                assert drawn["refusal"] or any(one["open"] for one in drawn["questions"])
            outcomes["view" if drawn["ready"] else "refused"] += 1
    assert min(outcomes.values()) > 20


IMPOSSIBLE = [
    ("wizard", BID, "hand=R13 R13", {}, "R13 is named more often"),
    ("wizard", BID, "hand=R14", {}, '"R14" is no card'),
    ("wizard", BID, "hand=DR", {}, "DR cannot be there"),
    ("wizard", BID, "", {"rounds": [1, 2]}, "at most 2 cards"),
    ("wizard", BID, "", {"rounds": [1, 5]}, "a round of 3 cards"),
    ("wizard", BID, "bids=4", {}, "1 number from 0 to 3"),
    ("wizard", BID, "turned_up=R2", {}, "the trump is another"),
    ("wizard", BID, "trumps=R", {}, "Did you mean trump?"),
    ("wizard", BID, "hand=WE", SPECIAL, "swaps it first"),
    ("wizard", BID, "hand=Z", {"blind_one_card": True}, "is blind"),
    ("wizard", BID, "hand=R1 R2 R3 R4 R5 R6 R7 R8 R9 R10", {"players": 6}, "there is no trump"),
    ("wizard", "move=trump hand=Z Z Z Z", "", {}, "Z is named more often"),
    ("wizard", "move=trump hand=R1 seat=1", "", {}, "not you who names"),
    ("wizard", CARD, "tricks=0 0 1 0", {}, "Player 1 must have more tricks"),
    ("wizard", CARD, "tricks=0 0 0 0 trick=-", {}, "Player 2 led the first trick"),
    ("wizard", CARD, "bids=4 0 0 0", {}, "more than 3"),
    ("wizard", CARD, "bids=1 1 1 0", {"even_bids": "forbidden"}, "may not add up to 3"),
    ("wizard", CARD, "played=B9 Y1 B3 B4", {}, "Player 2 did not follow blue"),
    ("wizard", CARD, "played=B9 B1 B3", {}, "must be whole"),
    ("wizard", CARD, "gone=B9 B1 B3 B4 B5", {}, "More cards are named"),
    ("wizard", CARD, "trick=JU", SPECIAL, "JU:R, JU:Y"),
    ("mau-mau", MAU, "hand=2H", {}, "2H cannot be there"),
    ("mau-mau", MAU, "top=KS", {}, "KS is named more often"),
    ("mau-mau", MAU, "top=JD", {}, r"\(wish\): This needs an answer"),
    ("mau-mau", MAU, "top=7D facing=8", {}, "Choose from none, 2, 4, 6 or took"),
    ("mau-mau", MAU, "others=30", {}, "does not have the cards"),
    ("mau-mau", MAU, "others=0", {"preset": "czech"}, "the round is over"),
    ("mau-mau", MAU, "top=AC opener=1", {"ace_round": "A"}, "holds another card"),
    ("janosch", JANOSCH, "offer=9C 3D", {}, "neither a set nor a run"),
    ("janosch", JANOSCH, "offer=JK 4D 3D", {}, "in its order"),
    ("janosch", JANOSCH, "laid=4C 4D 4H", {}, "more than 5 cards"),
    ("janosch", JANOSCH, "others=1 holds2=AC AD", {}, "fewer cards than you name"),
    ("janosch", JANOSCH, "caller=2 holds2=QD", {}, "cannot have called"),
    ("knife-fight", FIGHT, "hand=2C", {}, "at least 3 cards"),
    ("knife-fight", FIGHT, "wounds=JS", {}, "JS cannot be there"),
    ("knife-fight", FIGHT, "wounds=2C 2C", {}, "2C is named more often"),
    ("knife-fight", FIGHT, "decks=24 24", {}, "must be smaller"),
    ("knife-fight", FIGHT, "move=swap hand=2C 3C against=JC", {}, "no such choice"),
]


@pytest.mark.parametrize(("name", "line", "changes", "rules", "reason"), IMPOSSIBLE)
def test_an_impossible_position_is_refused_with_its_reason(name, line, changes, rules, reason):
    with pytest.raises(KibitzError, match=reason):
        entered(name, line, changes, **rules)


@pytest.mark.parametrize("answers", [None, [], {"hand": 3}, {1: ""}, {"hand": "Z " * 300}])
def test_what_is_no_set_of_answers_is_refused(answers):
    with pytest.raises(KibitzError, match="answer"):
        enter(kibitz.game("wizard"), answers)


def test_the_sevens_that_made_a_penalty_grow_are_in_no_hand():
    for facing, piles in {"2": ["7C"], "4": ["7S", "7C"], "6": ["7S", "7D", "7C"]}.items():
        found = entered("mau-mau", MAU, f"top=7C facing={facing}")
        assert found.view.to_dict()["pile"] == piles
    assert "taken to hold 7S and 7D" in " ".join(map(str, found.assumed))
    named = entered("mau-mau", MAU, "top=7C facing=4 gone=7D")
    assert named.view.to_dict()["pile"] == ["7D", "7C"]


def test_any_spelling_of_cards_is_read():
    assert entered("mau-mau", MAU, "hand=♥7, k♠ 10 d").answers["hand"] == "7H KS 10D"
    assert entered("wizard", BID, "trump=green hand=r 13,z").answers == read_answers(
        "hand=R13 Z trump=G seat=2 bids=1"
    )


def test_cards_that_were_not_named_stay_unknown_and_named_ones_are_in_no_hand():
    found = entered("wizard", CARD, "gone=Z Z Z Z")
    facts, rival = found.view.to_dict(), (found.view.seat + 1) % 4
    assert (facts["played"], facts["turned_up"], facts["events"]) == ([], None, [])
    dealt = {card for seed in range(300) for card in found.view.sample(seed).view(rival).hand}
    assert set(ORDINARY_CARDS) - dealt == {"R13", "B2", "R4", "Z"}
    assert str(found.names[found.view.seat]) == "Player 2"


def test_the_last_tricks_show_who_lacks_a_colour():
    view = entered("wizard", CARD, "played=B9 B1 Y3 B4").view
    assert view.to_dict()["voids"][(view.seat + 1) % 4] == ["B"]


def test_what_is_assumed_is_said():
    assert "level" in str(entered("wizard", BID).assumed)
    assert entered("wizard", BID, "scores=20 30 -10 20").assumed == []
    assert len(entered("knife-fight", FIGHT).assumed) == 2
    assert entered("knife-fight", FIGHT, "decks=23 23 gone=9C").assumed == []


def test_the_terminal_asks_for_what_is_missing_and_lets_it_be_corrected(monkeypatch, capsys):
    lines = ["purple", "g", "2", "1", "turned_up=R2", "", "trump", "r", ""]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
    found = ask_position(Console(Voice()), kibitz.game("wizard"), {"hand": "Z B2"})
    assert found.answers == read_answers("hand=Z B2 trump=R seat=2 bids=1 turned_up=R2")
    said = capsys.readouterr().out
    assert '"purple" is not one of the possible answers' in said
    assert "the trump is another" in said
    with pytest.raises(KibitzError, match=r"\(trump\): This needs an answer"):
        ask_position(Console(Voice()), kibitz.game("wizard"), {"hand": "Z B2"})


@pytest.mark.parametrize("language", ["de", "cs"])
@pytest.mark.parametrize("name", GAMES)
def test_the_terminal_reads_cards_and_choices_as_it_shows_them(name, language):
    voice = Voice(language)
    for real, answers, _everything in list(real_positions(name, 6))[::3]:
        for question in form_for(real.game, answers).questions:
            wording, answer = Wording(real.game, voice, question), question.answer or ""
            assert wording.read(wording.shown(answer)) == answer
            if question.kind == "cards":
                names = [real.game.face(card, voice).name for card in answer.split()]
                assert wording.read(" ".join(names)) == answer


@pytest.mark.parametrize(
    ("name", "language", "line", "key", "typed", "meant"),
    [
        ("mau-mau", "cs", MAU, "hand", "Sv♥ sp zaludy, 7 ku 8S", "QH JC 7D 8S"),
        ("mau-mau", "de", MAU, "hand", "Herz Ober U♣ 7sch 10 grün", "QH JC 7D 10S"),
        ("mau-mau", "de", "hand=7H top=JC", "wish", "sc", "D"),
        ("wizard", "de", BID, "hand", "Zauberer Z 1 rot gelb 12 R 2", "Z Z R1 Y12 R2"),
        ("wizard", "de", BID, "trump", "gr", "G"),
        ("knife-fight", "de", FIGHT, "move", "2", "feint"),
        ("knife-fight", "en", FIGHT, "hand", "j k 10", "JC KC 10C"),
        ("knife-fight", "de", FIGHT, "hand", "Q Q 7", "QC QS 7C"),
        ("knife-fight", "en", FIGHT + " gone=9C", "hand", "9 A JK", "9S AC JK"),
        ("janosch", "en", JANOSCH, "hand", "A 3", "A 3"),
        ("wizard", "cs", BID, "seat", "2", "2"),
        ("wizard", "de", BID, "trump", "g", "g…"),
    ],
)
def test_the_terminal_takes_the_readers_own_words(name, language, line, key, typed, meant):
    game = kibitz.game(name)
    (question,) = (one for one in form_for(game, read_answers(line)).questions if one.key == key)
    assert Wording(game, Voice(language), question).read(typed) == meant


def test_no_round_is_named_that_nobody_has_given():
    for name, line in [("knife-fight", FIGHT), ("janosch", JANOSCH), ("mau-mau", MAU)]:
        assert str(entered(name, line, players=2).heading) == "Entered position"
    assert entered("wizard", BID).heading is None
    twice = entered("wizard", BID, rounds=[3, 3])
    assert twice.heading
    assert "taken to be round 1" in str(twice.assumed)
    assert entered("wizard", BID, "round=2", rounds=[3, 3]).heading is None


@pytest.mark.parametrize(
    ("name", "line", "same", "other"),
    [
        ("wizard", BID, "trump=R scores=10 0 0 0", "seat=3 bids=1 1"),
        ("wizard", CARD, "trick=B4", "seat=3 trick=R4 R5"),
        ("mau-mau", MAU, "top=9D others=4", "top=10C"),
        ("janosch", JANOSCH, "offer=9D turns=3", "offer=8C"),
        ("knife-fight", FIGHT, "wounds=4C decks=19 18", "wounds=5S"),
    ],
)
def test_a_turn_is_told_from_another_by_open_facts_but_not_by_suits(name, line, same, other):
    rules = {} if name == "wizard" else {"players": 2}
    turn, alike, unlike = (Turn.of(entered(name, line, x, **rules).view) for x in ("", same, other))
    assert turn == alike != unlike


def test_answers_given_at_once_may_be_ranks_alone():
    given = {"hand": "3 3 K", "decks": "18 17", "wounds": "4", "rival_wounds": "3"}
    read = in_notation(kibitz.game("knife-fight"), Voice("en"), given)
    assert (read["hand"], read["wounds"]) == ("3C 3S KC", "4C")
    assert enter(kibitz.game("knife-fight"), read).view.hand == ["3C", "3S", "KC"]
    for typed, meant in [("3 3C x", "3S 3C x"), ("J K", "JC KC"), ("JK 3 -", "JK 3C -")]:
        assert (
            in_notation(kibitz.game("knife-fight"), Voice("en"), {"hand": typed})["hand"] == meant
        )


def test_a_wound_comes_from_the_own_deck_where_the_rivals_is_accounted_for():
    given = read_answers(
        "hand=AC 9S QS decks=19 18 wounds=8S rival_wounds=4C rival_gone=JK 2S 4S 9C 9S QC"
    )
    gone = enter(kibitz.game("knife-fight"), given).view.to_dict()["gone"]
    assert ("8S" in gone[0], "8S" in gone[1]) == (True, False)
