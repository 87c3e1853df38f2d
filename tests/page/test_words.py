"""The page speaks of cards as it draws them, and says how results came about. No browser."""

import json
import random
import re
from contextlib import closing

import pytest
from clients import Party, mover
from serving import Server

import kibitz
from kibitz.base.errors import IllegalMove, RulesError
from kibitz.base.text import LANGUAGES, Voice
from kibitz.coach.hint import hint
from kibitz.coach.judge import assess
from kibitz.coach.lessons import LessonTable
from kibitz.coach.report import review_page
from kibitz.coach.review import Graded, Review, choices_in
from kibitz.core.faces import RankName, SuitName
from kibitz.page import advice, catalog, learning
from kibitz.page.questions import Answer, Learner, LessonStep, Reader
from kibitz.page.refusals import DrawnRefusal
from kibitz.page.screen import Writer, describe

NAMES = ["Ann", "Ben", "Cy", "Di"]
READERS = [
    Reader(language, suits, 10**6) for language in LANGUAGES for suits in ("french", "german")
]
GAMES = ("wizard", "mau-mau", "janosch", "knife-fight")
SHORT = {"wizard": {"rounds": [1, 3]}, "janosch": {"max_rounds": 1, "call_limit": 30}}
RULES = [
    *((name, {"preset": preset}) for name in GAMES for preset in kibitz.game(name).presets),
    ("wizard", {"even_bids": "forbidden", "blind_one_card": True}),
    ("mau-mau", {"ace_round": "A", "direction_change": True, "players": 3}),
]
NOTATION = re.compile(
    r"\w:\w|\b(10|[2-9JQKA])[CSHD]\b|\b[RYGB]\d+\b|\bJK\b|\([A-Za-z]\)|\b[a-z]+_[a-z_]+\b"
    r"|\((next|free|open|hidden|secret|ends|any)\)|\bcanadian\b"
)
# What the page sends back or looks up, and never shows.
NOT_SHOWN = {
    *("view", "move", "best", "cards", "hands", "target", "target_zone", "key", "type", "faces"),
    *("progress", "source", "rules", "next", "code", "kind", "grade", "options", "against"),
}


def parts_of(answer):
    """Each piece of prose, and each plain string as words."""
    if isinstance(answer, str):
        yield "words", answer
    elif isinstance(answer, dict):
        for key in answer.keys() - NOT_SHOWN:
            yield from parts_of(answer[key])
    elif isinstance(answer, list | tuple):
        if len(answer) == 2 and answer[0] in ("words", "card", "name"):
            yield tuple(answer)
        else:
            for item in answer:
                yield from parts_of(item)


def check(game, answer_for):
    """No reader meets notation or another pack's names, and all are shown the same cards."""
    shown = []
    for reader in READERS:
        answer, voice = answer_for(reader), reader.voice([])
        answer = json.loads(answer) if isinstance(answer, bytes) else answer
        parts = list(parts_of(answer))
        words = "\n".join({text for kind, text in parts if kind == "words"})
        assert not NOTATION.search(words), (NOTATION.search(words), words)
        if game.rules.get("deck_size") == 32:
            other = Voice(reader.language, suits="german" if voice.suits == "french" else "french")
            names = [*(RankName(r, True) for r in "JQ"), *(SuitName(s, True) for s in "CD")]
            assert not re.search(rf"\b({'|'.join(map(other, names))})\b", words, re.I), words
        shown.append({text for kind, text in parts if kind == "card"})
        if "faces" in answer and "positions" not in answer:
            assert shown[-1] <= answer["faces"].keys()
    assert all(cards == shown[0] for cards in shown)


def played(name, rules, seed):
    """A short random match, before each move and at its end."""
    game, rng = kibitz.game(name, **SHORT.get(name, {}) | rules), random.Random(seed)
    match = game.start(seed)
    while not match.over:
        yield match
        seat = match.to_move[0]
        moves = match.legal(seat)
        match.play(seat, "call" if "call" in moves else rng.choice(moves[:3]))
    yield match


def refusals_of(match, rng):
    seat = match.to_move[0]
    view, moves = match.view(seat), match.game.moves
    near = [move for move in moves if ":" in move and set(move.split(":")) & set(view.hand)]
    tried = [*view.hand, " ".join(view.hand[:2]), *moves[-3:], *near[-4:], *rng.sample(moves, 3)]
    for move in [*tried, "nonsense"]:
        try:
            match.copy().play(seat, move)
        except IllegalMove as error:
            yield error


def rules_for(name, rules, reader):
    answer = catalog.rules(catalog.RulesQuestion(name, rules), reader.voice([]))
    form = [[o["label"], o["help"], *dict(o["choices"]).values()] for o in answer["options"]]
    form += [[o["shown"], o["usual_shown"], *dict(o["parts"]).values()] for o in answer["options"]]
    groups = [title for title, _names in answer["groups"]]
    return answer | {"form": form, "groups": groups, "unusual_options": []}


@pytest.mark.parametrize(("name", "rules"), RULES)
def test_rules_tables_and_refusals_hold_no_notation(name, rules):
    game, rng = kibitz.game(name, **rules), random.Random(0)
    check(game, lambda reader: rules_for(name, rules, reader))
    for number, match in enumerate(played(name, rules, 1)):
        if number > 30 and not match.over:
            continue
        view = match.view(0 if match.over else match.to_move[0])
        errors = [] if match.over else list(refusals_of(match, rng))
        check(game, lambda r, view=view: describe(view, NAMES, r.language, -1, r.suits))
        check(
            game,
            lambda r, errors=errors: [DrawnRefusal(e, r.voice(NAMES), game).drawn for e in errors],
        )


@pytest.mark.parametrize("name", GAMES)
def test_lessons_hold_no_notation(name):
    game = kibitz.game(name)
    check(game, lambda reader: learning.overview(Learner(name), reader))
    for lesson in game.coaching().lessons():
        for done, step in enumerate(lesson.steps):
            asked = LessonStep(name, lesson=lesson.key, done=done)
            check(game, lambda reader, asked=asked: learning.lesson(asked, reader))
            match = LessonTable(type(game), lesson, done).match
            refusals = [error.reason for error in refusals_of(match, random.Random(0))]
            texts = [step.why, *step.wrong.values(), *refusals]
            check(game, lambda r, texts=texts: [*map(Writer(game, r.voice(NAMES)).prose, texts)])


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_hints_hold_no_notation(name, monkeypatch):
    views = [m.view(m.to_move[0]) for m in played(name, {}, 2) if not m.over]
    for view in random.Random(0).sample(views, min(8, len(views))):
        found = hint(view)
        monkeypatch.setattr(advice, "hint", lambda _view, found=found: found)
        check(view.game, lambda reader, view=view: advice.advise(view, None, NAMES, reader))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rules"), [*((name, {}) for name in GAMES), RULES[-2]])
def test_reviews_and_reports_hold_no_notation(name, rules):
    *_earlier, match = played(name, rules, 2)
    choices = choices_in(match, [0], 0)[:3]
    graded = [Graded(one, assess(one.view, one.move)._replace(grade="blunder")) for one in choices]
    review = Review(match, [0], graded, 0)

    def told(reader):
        writer = Writer(match.game, reader.voice(NAMES))
        page = review_page(review, NAMES, reader.voice(NAMES)).partition("<body>")[2]
        moves = [advice.verdict_of(writer, one.view, verdict) for one, verdict in graded]
        return [moves, re.sub("<[^>]*>", " ", page)]

    check(match.game, told)


def test_a_drill_refuses_in_the_pages_words():
    view = kibitz.game("wizard", rounds=[3]).start(1)
    view = view.view(view.to_move[0])
    asked = Answer("wizard", drill="bidding", view=json.dumps(view.to_dict()), move=view.hand[0])
    with pytest.raises(DrawnRefusal) as refused:
        learning.answer(asked, READERS[0])
    reason = "Bid first. Cards are played once everybody has bid."
    assert (refused.value.reason, refused.value.drawn["prose"]) == (reason, [("words", reason)])


def test_the_form_offers_the_ranks_of_the_pack_as_its_cards_name_them():
    def wild_ranks(rules, suits):
        answer = catalog.rules(catalog.RulesQuestion("mau-mau", rules), Voice("de", suits=suits))
        return next(dict(o["choices"]) for o in answer["options"] if o["name"] == "wild_rank")

    assert [wild_ranks({}, "german").get(rank) for rank in "2JQ"] == [None, "Unter", "Ober"]
    assert wild_ranks({}, "french")["J"] == wild_ranks({"deck_size": 52}, "german")["J"] == "Bube"
    with pytest.raises(RulesError, match="Wert Unter"):
        wild_ranks({"skip_rank": "J"}, "german")


def test_only_a_socket_with_a_screen_gets_its_errors_as_prose(tmp_path):
    with Server(tmp_path) as server, closing(Party(server, rules={"rounds": [3]})) as party:
        sockets = [party.connect(party.join(name), screen=True) for name in NAMES[:3]]
        token = party.tokens[sockets.index(page := mover(*sockets))]
        card = page.view["view"]["hand"][0]
        errors = []
        for socket in (page, party.connect(token)):
            socket.send("move", n=socket.view["n"], move=card)
            errors.append(socket.expect("error"))
    drawn, plain = errors
    assert plain["message"] == "You must bid from 0 to 3 tricks, as in bid:0."
    prose = [["words", "Bid first. Cards are played once everybody has bid."]]
    assert drawn == plain | {"prose": prose, "faces": {}}
    assert plain.keys() == {"type", "code", "message"}


def screen_after(name, rules, shuffles, moves):
    match = kibitz.game(name, **rules).start(0, [cards.split() for cards in shuffles])
    for move in moves.split(", "):
        match.play(match.to_move[0], move)
    return describe(match.view(0), NAMES, "en", -1)


def said(prose):
    return "".join(text for _kind, text in prose)


def test_the_barred_bid_is_named():
    rules = {"players": 3, "rounds": [2], "even_bids": "forbidden"}
    match = kibitz.game("wizard", **rules).start(0, [["R1", "R2", "R3", "R4", "R5", "R6", "G1"]])
    for move in ("bid:1", "bid:0"):
        assert describe(match.view(match.to_move[0]), NAMES, "en", -1)["hand_note"] is None
        match.play(match.to_move[0], move)
    note = describe(match.view(match.to_move[0]), NAMES, "en", -1)["hand_note"]
    assert said(note) == "Not 1: the bids may not add up to 2."


def test_a_feints_king_is_drawn_until_the_next_round_is_over():
    decks = ["8C 9S 10S 5C", "KS 7S 2C 6C"]
    clash = screen_after("knife-fight", {}, decks, "8C, KS")["zones"][0]
    assert (clash["cards"], clash["seats"]) == (["8C", "KS"], [0, 1])
    clash, last = screen_after("knife-fight", {}, decks, "8C, KS, 7S, 9S")["zones"]
    assert (clash["cards"], last["cards"], last["seats"]) == (["9S"], ["8C", "KS", "7S"], [0, 1, 1])
    assert said(last["note"]) == "Ben feints. Ann takes 7S as a wound and now has 7 damage."


@pytest.mark.parametrize(
    ("moves", "note"),
    [
        ("10S, 9C, QS, 8C, swap:9C", "Ann swaps the wound 9C for 8C and now has 8 damage."),
        ("QS, 8C", "Ann has no wound to swap, and so takes 8C."),
    ],
)
def test_a_queens_swap_is_said_as_one(moves, note):
    screen = screen_after("knife-fight", {}, ["10S QS 2C", "9C 8C 3S"], moves)
    assert said(screen["zones"][1]["note"]) == note


def test_a_fight_ends_with_its_cause():
    decks = ["8C 9S 7S 9C 10S 10C", "9C 10C 9S 7C"]
    moves = "8C, 9C, 9S, 10C, 7S, 9S"
    assert screen_after("knife-fight", {}, decks, moves)["ending"]["note"] is None
    note = screen_after("knife-fight", {}, decks, moves + ", 9C, 7C")["ending"]["note"]
    assert said(note) == "Ben bleeds out: with 24 damage, the deck is empty."


@pytest.mark.parametrize(
    ("rules", "moves", "details", "note"),
    [
        (
            {},
            "KS KH KD KC, take:JK",
            ["4 + 30", "3"],
            "Ann gets 4 for the hand and 30 as a penalty.",
        ),
        ({}, "3S, take:JK", ["4 → 0", "40"], "The caller's hand does not count."),
        ({"halving": True, "penalty": 96}, "KS KH KD KC, take:JK", ["4 + 96", "3"], "100 to 50."),
    ],
)
def test_janoschs_result_gives_each_sum(rules, moves, details, note):
    deal = ["AS AD JK AC AH KS KH KD KC 3S JK"]
    ending = screen_after("janosch", rules, deal, "call, " + moves)["ending"]
    assert ending["details"] == details
    assert said(ending["note"]).endswith(note)


@pytest.mark.parametrize(("name", "rules"), [row for row in RULES if row[0] in GAMES[:2]])
def test_a_results_sum_gives_its_points(name, rules):
    *_earlier, match = played(name, rules, 3)
    ending = describe(match.view(0), NAMES, "en", -1)["ending"]
    for detail, points in zip(ending["details"], ending["points"], strict=True):
        if detail or name == "wizard":
            assert eval(detail.rpartition(": ")[2].replace("×", "*")) == points
