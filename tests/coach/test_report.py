"""The review's page. Its verdicts are made up here, so that no test waits for the coach."""

import re
from html.parser import HTMLParser
from itertools import cycle
from typing import NamedTuple

import pytest
from helpers import GAMES, finish, play, stacked

import kibitz
from kibitz.base.text import Joined, Name, Voice
from kibitz.coach.judge import Verdict
from kibitz.coach.report import review_page
from kibitz.coach.review import Graded, Review, choices_in

NAMES = ["Ann", "Ben", "Cyril", "Dora"]
SHORT = {"wizard": {"rounds": [2, 5]}, "janosch": {"max_rounds": 2, "max_turns": 6}}
GRADES = [
    ("best", 0),
    ("inaccuracy", 0.03),
    ("mistake", 0.07),
    ("inaccuracy", 0.02),
    ("blunder", 0.3),
]


class Element(NamedTuple):
    tag: str
    attributes: dict
    children: list

    def all(self, tag=None, class_=None):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                classes = child.attributes.get("class", "").split()
                found += [child] * (tag in (None, child.tag) and class_ in (None, *classes))
                found += child.all(tag, class_)
        return found

    @property
    def text(self):
        return "".join(child if isinstance(child, str) else child.text for child in self.children)


class Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {}, [])]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, dict(attributes), [])
        self.open[-1].children.append(element)
        if tag != "meta":
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def page_of(review, names=NAMES, language="en"):
    parser = Parser()
    parser.feed(review_page(review, names[: review.game.players], Voice(language)))
    (document,) = parser.open
    return document


def reviewed(match, seats=None, grades=GRADES):
    seats, moves = seats or range(match.game.players), []
    for choice, (grade, loss) in zip(choices_in(match, seats), cycle(grades)):
        other = next(move for move in choice.view.legal if move != choice.move)
        skill = match.game.coaching().skill(choice.view)
        reasons = [Joined(["Because of", Name(choice.seat), "at", choice.number])]
        verdict = Verdict(
            choice.move, other if loss else choice.move, loss, grade, skill, 0.25, reasons
        )
        moves.append(Graded(choice, verdict))
    return Review(match, seats, moves)


def whole_review(name):
    return reviewed(finish(kibitz.game(name, **SHORT.get(name, {})).start(1)))


def card_names(element, class_="card"):
    return [
        card.attributes["aria-label"]
        for card in element.all("span", class_)
        if "role" in card.attributes
    ]


@pytest.mark.parametrize("name", GAMES)
def test_the_dearest_mistakes_come_first_each_with_its_hand_and_reason(name):
    review = whole_review(name)
    entries = page_of(review).all("details")
    assert len(entries) > 3
    for entry, (choice, _verdict) in zip(entries, review.dearest(), strict=True):
        assert f"Because of {NAMES[choice.seat]} at {choice.number}" in entry.text
        held = [review.game.face(card, Voice()).name for card in choice.view.hand]
        assert card_names(entry.all(class_="hand")[0]) == held


@pytest.mark.parametrize("name", GAMES)
def test_the_graph_has_a_line_a_seat_and_links_every_clear_mistake_to_an_open_entry(name):
    review = whole_review(name)
    page = page_of(review)
    lines = [line.attributes["points"].split() for line in page.all("polyline")]
    assert [len(line) for line in lines] == [len(review.course(seat)) for seat in review.seats]
    ends = [line[-1] for line in lines]
    share = 100 / len(review.match.winners)
    assert ends == [f"100.00,{100 - share * (s in review.match.winners):.1f}" for s in review.seats]
    links = {link.attributes["href"] for link in page.all("a")}
    assert links == {
        "#" + e.attributes["id"] for e in page.all("details") if "open" in e.attributes
    }
    assert links >= {f"#move-{c.number}" for c, verdict in review.moves if verdict.is_clear_mistake}


def test_a_position_shows_what_the_seat_saw_and_marks_both_moves():
    match = stacked("wizard", "R7 B5 G12  R9 B8 G3  Z Z R4  Y1", players=3, rounds=[3])
    play(match, "bid:1 bid:0 bid:2  R7 R9 Z")
    entry = page_of(reviewed(match, [2], [("best", 0), ("blunder", 12.5)])).all("details")[0]
    assert card_names(entry) == ["yellow 1", "red 7", "red 9", "red 4", "wizard", "wizard"]
    assert card_names(entry, "winning") == ["red 9"]
    assert card_names(entry, "played") == ["wizard"]
    assert card_names(entry, "better") == ["red 4"]
    assert "blunder costs 12.5 points" in entry.text
    assert [card_names(move, "chip") for move in entry.all(class_="move")] == [
        ["wizard"],
        ["red 4"],
    ]


def test_the_page_gives_the_result_and_a_summary_for_each_reviewed_seat():
    match = stacked("wizard", "R7 R9 R4 Y1", players=3, rounds=[1])
    review = reviewed(play(match, "bid:1 bid:1 bid:0  R7 R9 R4"), [0, 2])
    page, voice = page_of(review), Voice(names=NAMES)
    assert page.all(class_="outcome")[0].text == "Ben wins!"
    assert [row.text for row in page.all("ol")[0].all("li")] == ["Ben30", "Cyril20", "Ann-10"]
    told = [voice(line) for seat in (0, 2) for line in review.in_words(seat)]
    assert [line.text for line in page.all(class_="summaries")[0].all("p")] == told


@pytest.mark.parametrize("name", GAMES)
def test_a_match_with_no_move_yet_has_a_page(name):
    page = page_of(reviewed(kibitz.game(name).start(1)))
    assert "This match is unfinished." in page.text
    assert page.all("svg") == page.all("details") == []


def test_names_stay_text():
    names = ["</title><script>", '"><img src=x>', "&amp;\ud800", "Z"]
    review = whole_review("wizard")
    page, plain = page_of(review, names), page_of(review)
    assert [element.tag for element in page.all()] == [element.tag for element in plain.all()]
    assert {name.text for name in page.all("bdi")} == {*names[:2], "&amp;?", "Z"}


def test_the_page_fetches_and_runs_nothing():
    page = page_of(whole_review("mau-mau"))
    attributes = {name for element in page.all() for name in element.attributes}
    assert not page.all("script") + page.all("link")
    assert not [name for name in attributes if name == "src" or name.startswith("on")]
    assert not re.search(r"url\(|@import", page.all("style")[0].text)


def test_the_page_speaks_the_language_of_the_voice():
    page = page_of(whole_review("mau-mau"), language="de")
    assert page.all("html")[0].attributes["lang"] == "de"
    assert page.all("h2")[0].text == "Der Verlauf der Partie"
    assert any("Eichel" in name for name in card_names(page))
