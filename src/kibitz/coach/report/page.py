"""The page: the result, the course of the match, luck and skill, and the mistakes."""

from collections.abc import Sequence
from pathlib import Path

from kibitz.base.text import Joined, Name, Text, Voice, _, printable
from kibitz.coach.grades import GRADE_NAMES
from kibitz.coach.report.drawing import HtmlWriter, sign
from kibitz.coach.report.graph import Graph, anchor, line_sample, seat_look
from kibitz.coach.report.markup import Html, tag
from kibitz.coach.review import Graded, Review
from kibitz.coach.telling import DEAREST, FAULTLESS, NO_CHOICES, place_of, review_title, theme_line
from kibitz.coach.words import cost, move_name
from kibitz.core.game import Game
from kibitz.core.house_rules import rule_in_words
from kibitz.core.match import ranks_of
from kibitz.matches.result import result_in_words

NUMBERED = 10
"""So many of the dearest moves are numbered in the graph. Later inaccuracies are folded away."""
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def review_page(review: Review, names: Sequence[str], voice: Voice) -> str:
    """A whole HTML document, with no script and nothing to fetch."""
    page = _Page(review, voice.with_names([printable(name) for name in names]))
    return f"<!doctype html>\n{tag('html', page.head(), page.body(), lang=voice.language)}\n"


class _Page:
    def __init__(self, review: Review, voice: Voice) -> None:
        self.review = review
        self.voice = voice
        self.writer = HtmlWriter(review.game, voice)
        self.title = review_title(review, ": ")
        self.faults = review.dearest()

    def head(self) -> Html:
        style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
        return tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
            tag("title", self.voice(self.title)),
            tag("style", Html(style)),
        )

    def body(self) -> Html:
        principle = _(
            "Each choice is judged by what its player could know then, "
            "never by the hidden cards or by how it turned out."
        )
        sections = self._result(), self._course(), self._summaries(), self._mistakes()
        return tag("body", tag("main", *sections), self.writer.say("footer", principle))

    def _result(self) -> Html:
        match, game, say = self.review.match, self.review.game, self.writer.say
        ranks = ranks_of(match)
        standings = [
            tag(
                "li",
                say("span", Name(seat)),
                say("b", match.scores[seat]),
                class_="winner" if seat in match.winners else None,
            )
            for seat in sorted(range(game.players), key=ranks.__getitem__)
        ]
        unfinished = _("This match is unfinished.")
        outcome = result_in_words(match.view(None)) if match.over else unfinished
        rules = [game.presets[game.rules["preset"]].title, *_house_rules(game)]
        return tag(
            "header",
            say("h1", self.title),
            say("p", Joined(rules, " · "), "aside"),
            say("p", outcome, "outcome"),
            tag("ol", *standings, class_="standings", aria_label=self.voice(_("Score"))),
        )

    def _course(self) -> Html | None:
        if not self.review.moves:
            return None
        title, graph = _("The course of the match"), Graph(self.review)
        marked = [
            (one, self.voice(Joined([place_of(one), *self._cost(one)], ", ")))
            for place, one in enumerate(self.faults, 1)
            if _is_prominent(place, one)
        ]
        legend = [
            tag("li", line_sample(seat), self.writer.prose(Name(seat)))
            for seat in self.review.seats
        ]
        caption = [
            _("The chance to win, as each player could judge it at the time."),
            _("The numbers below are the rounds.") if graph.rounds else None,
            _("Each dot leads to a move that cost something.") if marked else None,
        ]
        return tag(
            "section",
            self.writer.say("h2", title),
            tag(
                "div",
                tag("ul", *legend, class_="legend"),
                tag("div", graph.draw(self.voice(title), marked, NUMBERED)),
                self.writer.say("p", Joined(caption), "aside"),
                class_="panel plot",
            ),
        )

    def _summaries(self) -> Html:
        panels = map(self._summary, self.review.seats)
        heading = self.writer.say("h2", _("Luck and skill"))
        legend = self.writer.say("p", self.review.legend(), "aside")
        return tag("section", heading, tag("div", *panels, class_="summaries"), legend)

    def _summary(self, seat: int) -> Html:
        head, *lines = self.review.in_words(seat)
        grades = self.review.summary(seat).grades
        shares = [
            tag("span", class_=grade, style=f"flex: {grades[grade]}", title=self.voice(name))
            for grade, name in GRADE_NAMES.items()
            if grades[grade]
        ]
        return tag(
            "div",
            self.writer.say("p", head, "tally"),
            tag("div", *shares, class_="shares", aria_hidden="true"),
            *(self.writer.say("p", line) for line in lines),
            class_="panel",
        )

    def _mistakes(self) -> Html:
        entries = [self._mistake(place, one) for place, one in enumerate(self.faults, 1)]
        none = None if entries else FAULTLESS if self.review.moves else NO_CHOICES
        return tag(
            "section", self.writer.say("h2", DEAREST), *entries, self.writer.say("p", none, "panel")
        )

    def _mistake(self, place: int, one: Graded) -> Html:
        (choice, verdict), say = one, self.writer.say
        grade, loss = self._cost(one)
        head = tag(
            "summary",
            say("span", place, f"place {seat_look(choice.seat)}"),
            say("h3", place_of(one)),
            tag("span", say("span", grade, f"grade {verdict.grade}"), " ", say("b", loss)),
        )
        played = _("Played: {move}", move=move_name(choice.view, verdict.move))
        better = _("Better: {move}", move=move_name(choice.view, verdict.best))
        advice = tag(
            "div",
            tag("p", sign("played"), say("span", played), class_="move"),
            tag("p", sign("better"), say("span", better), class_="move"),
            *(say("p", reason) for reason in verdict.reasons),
            say("p", theme_line(self.review.game, verdict.theme), "aside"),
            class_="advice",
        )
        return tag(
            "details",
            head,
            tag("div", self.writer.position(choice.view, verdict), advice, class_="case"),
            id=anchor(one),
            class_="panel",
            open="" if _is_prominent(place, one) else None,
        )

    def _cost(self, one: Graded) -> tuple[Text, Text]:
        loss = cost(self.review.game, one.verdict.loss)
        return GRADE_NAMES[one.verdict.grade], loss


def _house_rules(game: Game) -> list[Text]:
    changed = game.house_rules()
    return [rule_in_words(game, option) for option in game.options if option.name in changed]


def _is_prominent(place: int, one: Graded) -> bool:
    return place <= NUMBERED or one.verdict.is_clear_mistake
