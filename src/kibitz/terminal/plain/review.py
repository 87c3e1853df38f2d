"""A review in lines."""

import sys

from kibitz.base import charts
from kibitz.base.spelling import whole_number
from kibitz.base.text import Joined, Name, _, _n
from kibitz.coach import telling
from kibitz.coach.drills import MISTAKES
from kibitz.coach.review import Review
from kibitz.terminal.plain.bar import watched
from kibitz.terminal.plain.console import Console, writes_unicode
from kibitz.terminal.plain.pasting import to_paste
from kibitz.terminal.plain.prompt import Prompt
from kibitz.terminal.plain.table import show_position
from kibitz.terminal.review_scope import ReviewScope
from kibitz.terminal.reviewing import brings_drill, note_progress, review_of

MOST_SHOWN = 10


def make_review(console: Console, scope: ReviewScope, jobs: int | None = None) -> Review:
    """With a progress bar. The learner's progress is noted."""
    with watched() as watch:
        review = review_of(scope, watch, jobs)
    if trouble := note_progress(scope, review):
        print(console.voice(trouble), file=sys.stderr)
    return review


def show_review(console: Console, scope: ReviewScope, review: Review) -> None:
    console.heading(telling.review_title(review, ", "))
    if not review.moves:
        console.say(telling.NO_CHOICES)
        return
    glyphs = charts.UNICODE if writes_unicode() else charts.ASCII
    console.say(telling.COURSE)
    for seat in review.seats:
        head, *rest = review.in_words(seat)
        console.say()
        console.say(head)
        for line in telling.graph(review, seat, min(console.width, 78), glyphs):
            print(line.rstrip())
        for sentence in rest:
            console.say(sentence, "  ")
    dearest = review.dearest()
    console.say()
    console.say(telling.DEAREST if dearest else telling.FAULTLESS)
    for number, one in enumerate(dearest[:MOST_SHOWN], 1):
        console.heading(Joined([f"{number})", telling.place_of(one)]))
        show_position(console, one.choice.view, {})
        console.say(telling.graded_move(one.choice.view, one.verdict))
        console.say(Joined(one.verdict.reasons), "  ")
    if rest_of_them := dearest[MOST_SHOWN:]:
        console.heading(_n("{n} smaller one", "{n} smaller ones", len(rest_of_them)))
        for number, one in enumerate(rest_of_them, MOST_SHOWN + 1):
            told = telling.graded_move(one.choice.view, one.verdict)
            console.say(Joined([f"{number})", Joined([telling.place_of(one), told], ": ")]))
    if brings_drill(scope, review):
        command = to_paste("learn", review.game.name, "--drill", MISTAKES)
        console.say()
        console.advise(_("Drill your mistakes: {command}", command=command))


def review_in_lines(console: Console, scope: ReviewScope) -> int | None:
    """If the reader wants to play on from a mistake, gives how many moves came before it."""
    review = make_review(console, scope)
    show_review(console, scope, review)
    dearest = review.dearest()
    while dearest and scope.play_on:
        console.say()
        console.say(_("To play on from a mistake, type its number. Enter alone goes on as it is."))
        asking = Prompt(console, scope.match.view(None))
        if not (typed := asking.ask(Name(scope.seats[0]))):
            break
        if (number := whole_number(typed) or 0) in range(1, len(dearest) + 1):
            return dearest[number - 1].choice.number
    return None
